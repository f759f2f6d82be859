"""A game file as a course."""

import re
from html import unescape
from urllib.parse import unquote
from urllib.request import urlopen

import pytest
from helpers import CORPUS, ROOT, cli_here, eventually, needs_corpus

from sitegen.render.web_addresses import linked

COURSE = "---\ntitle: Endings\ncourse: study.pgn\n{}---\nWelcome.\n"
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:7:10"


def chapter(moves="1. e4 *", **tags):
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n\n"


def lichess(name, moves="1. e4 *", **tags):
    return chapter(moves, Event=f"Rook endings: {name}", Site="https://lichess.org/study/abcdefgh", **tags)


def contents(site, text, keys="", **options):
    """Builds a course of this text. Returns each lesson's title by its address."""
    site.add({"c.md": COURSE.format(keys), "study.pgn": text}).build(**options)
    return {address: unescape(title) for address, title in re.findall(r'<h3><a href="(.*?)">(.*?)</a>', site.html("c"))}


def test_titles_come_from_the_chapter_the_event_or_the_players(site):
    text = chapter(ChapterName="Lucena <b>", White="A", Black="B") + lichess("Philidor")
    text += chapter(White="Ann", Black="Bo", Event="Club") + chapter(Event="Vancura", White="?") + chapter(Event="?")
    assert list(contents(site, text).values()) == ["Lucena <b>", "Philidor", "Ann – Bo", "Vancura", "Lesson 5"]
    assert "<h1>Lucena &lt;b&gt;</h1>" in site.html("c/lucena-b")
    html = site.html("c/philidor")
    assert re.findall(r'rel="(prev|next)" href="(.*?)"', html) == [("prev", "../lucena-b/"), ("next", "../ann-bo/")]
    assert "Lesson 2 of 5" in html
    assert 'aria-current="page">Philidor' in html


def test_addresses_survive_reordering(site):
    parts = [lichess("Same", "1. e4 {one} *"), lichess("Same", "1. d4 {two} *"), chapter("1. c4 {three} *", Event="?")]
    parts += [chapter(f"1. g3 {{round {n}}} *", White="A", Black="B", Round=n) for n in (1, 2)] + [lichess("CON")]

    def notes(text):
        return {
            address: re.findall('sg-note"><p>(.*?)<', site.html(f"c/{address}")) for address in contents(site, text)
        }

    before = notes("".join(parts))
    assert len(before) == len(parts)
    assert notes("".join(reversed(parts))) == before
    assert "A – B, Round 2" in contents(site, "".join(parts)).values()


def test_exact_copies_both_get_a_page(site):
    assert list(contents(site, lichess("Same") * 2).values()) == ["Same", "Same (2)"]


def test_a_chapter_is_seen_from_its_own_side(site):
    def board(address):
        return re.search(r"<svg.*?</svg>", site.html(address).partition("<article")[2], re.DOTALL)[0]

    contents(site, lichess("W") + lichess("B", Orientation="black"))
    white, black = board("c/w"), board("c/b")
    contents(site, lichess("W", Orientation="white") + lichess("B"), "orientation: black\n")
    assert white != black
    assert (board("c/w"), board("c/b")) == (white, black)


def test_a_match_and_a_list_of_positions(site):
    assert contents(site, (ROOT / "content/archive/gnubg-1.mat").read_text()) == {
        f"game-{number}/": f"Game {number}" for number in (1, 2, 3)
    }
    lessons = contents(site, "".join(f"{XGID.format(roll)}\n> About {roll}\n" for roll in (21, 31, 41)))
    assert [re.findall(r"<p>About (\d+)", site.html(f"c/{address}")) for address in lessons] == [["21"], ["31"], ["41"]]
    reordered = contents(site, "".join(f"{XGID.format(roll)}\n" for roll in (41, 31, 21)))
    assert list(reordered) == list(lessons)[::-1]


def test_links_the_sitemap_and_search(site):
    pytest.importorskip("pagefind")
    site.write("sitegen.toml", 'base_url = "https://example.org/"\nsearch = true\n')
    site.write("p.md", "[one](study.pgn#2) [two](c/a/#game-1w)")
    contents(site, lichess("A") + lichess("B"))
    assert re.findall(r'href="\.\./(c/.+?)"', site.html("p")) == ["c/b/", "c/a/#game-1w"]
    assert "https://example.org/c/b/" in (site.output / "sitemap.xml").read_text()
    assert '"page_count": 4' in (site.output / "pagefind/pagefind-entry.json").read_text()
    site.write("p.md", "[one](study.pgn#3) [two](c/a/#game-9w)")
    assert [problem.severity for problem in site.problems()] == ["error", "error"]


def test_an_edit_rewrites_only_its_lesson(site):
    contents(site, lichess("A") + lichess("B") + lichess("C"))
    before = (site.output / "c/b/index.html").stat().st_mtime_ns
    contents(site, lichess("A", "1. e4\n{New words} *") + lichess("B") + lichess("C"))
    assert "New words" in site.html("c/a")
    assert (site.output / "c/b/index.html").stat().st_mtime_ns == before
    contents(site, lichess("B") + lichess("C"))
    assert not (site.output / "c/a").exists()


def test_a_draft_holds_back_its_lessons_and_its_file(site):
    site.add({"index.md": "Home", "c.md": COURSE.format("draft: true\n"), "study.pgn": lichess("A")}).build()
    assert not (site.output / "c").exists()
    assert not (site.output / "study.pgn").exists()
    site.build(drafts=True)
    assert "Draft" in site.html("c/a")


def test_the_preview_follows_the_file(site, preview):
    site.add({"c.md": COURSE.format(""), "study.pgn": lichess("A") + lichess("B")})
    address = preview()
    assert "Lesson 2 of 2" in urlopen(f"{address}c/b/").read().decode()
    site.write("study.pgn", lichess("B", "1. d4 {Changed} *") + lichess("A"))
    eventually(lambda: "Changed" in urlopen(f"{address}c/b/").read().decode())


@pytest.mark.parametrize(
    ("files", "place", "words"),
    [
        ({"stuby.pgn": lichess("A")}, ("content/c.md", 3), "did you mean stuby.pgn"),
        ({"study.pgn": lichess("A") + lichess("B", "1. e5 *")}, ("content/study.pgn", 9), "e5"),
        ({"study.pgn": "Dear all,"}, ("content/study.pgn", 1), "found no game"),
    ],
)
def test_a_fault_is_reported_once_at_its_place(site, files, place, words):
    (problem,) = site.add({"c.md": COURSE.format(""), **files}).problems()
    assert (problem.where.file, problem.where.line) == place
    assert words in str(problem)


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("See https://a.org/x?b=1&c=2.", ["https://a.org/x?b=1&c=2"]),
        ("(at http://a.org/b), or www.c.org!", ["http://a.org/b", "https://www.c.org"]),
        ("HERE:https://a.org/Lucena_(chess), too", ["https://a.org/Lucena_(chess)"]),
        ('https://a.org/"onclick="x <b>', ["https://a.org/"]),
        ("javascript:alert(1) 1.e4 e5.com https:// www.", []),
    ],
)
def test_web_addresses_become_links_and_the_text_stays(text, addresses):
    html = str(linked(text))
    assert list(map(unescape, re.findall(r'href="(.*?)"', html))) == addresses
    bare = re.sub(r'<a href="[^"]*" rel="nofollow">|</a>', "", html)
    assert "<" not in bare
    assert unescape(bare) == text


def test_chapters_have_their_titles_in_archives_and_drafts(site):
    study = site.write("study.pgn", lichess("Lucena") + lichess("Philidor", "1. d4 *"))
    site.add({"a.md": "---\narchive: study.pgn\n---\n"}).build()
    assert "Unknown – Unknown" not in site.html("a")
    assert re.search(r'href="unknown-unknown-rook-endings-lucena-\w+/">Lucena<', site.html("a"))
    draft = cli_here("convert", study, "--to", "markdown").stdout
    assert re.findall(r"(?m)^(?:title:|##) (.*)", draft) == ['"Rook endings"', "Lucena", "Philidor"]


@needs_corpus
@pytest.mark.parametrize(("name", "chapters", "total"), [("charles-xii", 4, 7), ("endgames", 64, 564)])
def test_every_comment_of_a_lichess_study_is_in_its_lesson(site, name, chapters, total):
    text = (CORPUS / "chess" / f"lichess-study-{name}.pgn").read_text("utf-8")
    lessons, counted = contents(site, text), 0
    assert len(lessons) == chapters
    for address, written in zip(lessons, text.split("[Event ")[1:], strict=True):
        html = site.html(f"c/{unquote(address)}").partition("<article")[2]
        shown = "".join(unescape(re.sub(r"(?s)<script.*?</script>|<[^>]*>", "", html)).split())
        comments = [
            "".join(re.sub(r"\[%.*?\]", "", comment).split()) for comment in re.findall(r"\{([^}]*)\}", written)
        ]
        for comment in filter(None, comments):
            assert shown.count(comment) >= comments.count(comment), (address, comment)
            counted += 1
    assert counted == total
