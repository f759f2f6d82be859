"""The search page on a phone: moves, names and notes, the address, and a bad connection."""

import pytest
from hands import PHONE, Hands
from helpers import Site, fence
from playwright.sync_api import expect

pytest.importorskip("pagefind")

GREEK_GIFT = "1. e4 e6 2. d4 d5 3. Nc3 Nf6 4. e5 Nfd7 5. Nf3 Bb4 6. Bd3 O-O 7. Bxh7+ {A thunderbolt.} Kxh7 1-0"
VIENNA = '[Event "Vienna"]\n[White "Ødegård"]\n[Black "Berg"]\n[Opening "French Defence"]\n[Result "1-0"]\n\n'
BLITZ = "".join(
    f'[Event "Blitz"]\n[Round "{number}"]\n[White "A"]\n[Black "B"]\n\n1. a3 a6 2. c4 *\n\n' for number in range(23)
)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("search"))
    files = {
        "sitegen.toml": 'search = true\n[languages.nl]\ntitle = "Club"',
        "games/index.md": "---\narchive: '*.pgn'\n---\n# Games",
        "games/club.pgn": f"{VIENNA}{GREEK_GIFT}\n\n{BLITZ}",
        "slot.md": "# Slot\n\nA lone K.\n\n" + fence("backgammon", "21$\n62R\n> A *hasty* run.\n31P\n> Solid."),
        "split.md": "# Split\n\n" + fence("backgammon", "21S 62S"),
        "split.nl.md": "# Splitsen\n\nTekst.",
        "secret.md": "---\ndraft: true\n---\n" + fence("chess", "1. Na3"),
    }
    site.add(files).build()
    return site


@pytest.fixture
def page(club, host, visit):
    return visit(host(club.output) + "search/", **PHONE)


def search(page, query, count):
    page.get_by_role("status").evaluate("(status) => status.replaceChildren()")
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(f": {count}")
    return page.locator(".entries a").evaluate_all("(links) => links.map((link) => link.pathname + link.hash)")


def open_hit(hands, point):
    """Not `follow`, which takes the note of the reader's place in the history for the navigation."""
    hands.tap(point, settle=False)
    hands.page.wait_for_url("**/games/**")


def test_moves_match_exactly_and_open_at_the_move(page):
    assert search(page, "62R", 1) == ["/slot/#game-2"]
    assert search(page, "21$", 1) == ["/slot/#game-1"]
    assert search(page, "7.Bxh7!", 1) == search(page, "Berg Bxh7+", 1) == search(page, "Bxh7+", 1)
    hands = Hands(page)
    open_hit(hands, hands.centre(".entries li"))
    assert hands.anchor == "#game-7w"
    expect(page.locator(".sg-viewer")).to_contain_text("xh7+")


def test_players_events_and_openings_come_before_their_games(page):
    for query, section in {"Odegard": "players", "vienna": "events", "French def": "openings"}.items():
        assert search(page, query, 2)[0].startswith(f"/games/{section}/")


def test_no_hit_is_invented_or_taken_from_a_draft(page):
    for query in ("Kasparov", "62r", "bxh7+", "Bxh7#", "Na3", "constructor"):
        assert search(page, query, 0) == []


def test_a_word_opens_at_its_note(page):
    assert search(page, "hasty", 1) == ["/slot/#game-2"]
    assert search(page, "solid", 1) == ["/slot/#game-3"]
    assert search(page, "thunder", 1)[0].endswith("#game-7w")
    assert search(page, "lone", 1) == ["/slot/"]


def test_back_and_reload_keep_the_query_and_the_place_in_the_list(page):
    hands = Hands(page)
    assert len(search(page, "c4", 23)) == 20
    assert page.url.endswith("/search/?q=c4")
    hands.tap(hands.bring("button[name=more]"))
    last = page.locator(".entries li").nth(22)
    open_hit(hands, hands.bring(last))
    hands.back()
    expect(last).to_be_in_viewport()
    hands.reload()
    expect(page.locator(".entries li")).to_have_count(23)


@pytest.mark.parametrize("file", ["search.js", "pagefind.js", "terms-0.json"])
def test_a_file_that_fails_once_gives_a_message_and_the_next_try_works(page, file):
    page.route(f"**/{file}*", lambda route: route.abort(), times=1)
    page.goto(page.url + "?q=hasty")
    expect(page.get_by_role("status")).to_contain_text("could not be loaded")
    assert search(page, "hasty", 1) == ["/slot/#game-2"]


def test_a_translated_search_page_finds_what_is_untranslated(page):
    page.goto(page.url.replace("/search/", "/nl/search/"))
    assert search(page, "hasty", 1) == ["/slot/#game-2"]
    assert search(page, "tekst", 1) == ["/nl/split/"]
