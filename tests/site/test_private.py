"""Nothing of a draft or a future post reaches the output."""

import gzip
from datetime import UTC, datetime
from urllib.parse import quote

import pytest
from helpers import fence, snapshot

DRAFT = "---\ndraft: true\n---\n"
FUTURE = "---\ndate: 2999-01-01\n---\n"
SECRET = '[White "Secret"]\n[Black "B"]\n\n1. e4 e5 *\n'
CLUB = '[White "Club"]\n[Black "B"]\n\n1. d4 d5 *\n'
EVERY_GAME = "---\narchive: '**/*.pgn'\n---\n"


def leaks(site):
    return [path for path, data in snapshot(site.output).items() if b"secret" in (path.encode() + data).lower()]


@pytest.mark.parametrize("head", [DRAFT, FUTURE, "---\npublished: false\n---\n", "+++\npublished = false\n+++\n"])
@pytest.mark.parametrize("page", ["prep/index.md", "prep/notes.md", "prep.md"])
def test_a_held_back_pages_folder_is_private(site, head, page):
    site.add({"sitegen.toml": 'base_url = "https://example.org/"', "all.md": EVERY_GAME, "club.pgn": CLUB})
    site.add({page: head + "Secret", "prep/prep.pgn": SECRET, "prep/photos/a.jpg": "secret"})
    site.build(drafts=True)
    assert {"prep/prep.pgn", "prep/photos/a.jpg"} < set(leaks(site))
    site.build()
    assert leaks(site) == []
    assert "Club" in site.html("all")


USES = [
    "![](../files/my%20(1).pgn)",
    '[![x](../club.pgn)](<../files/my (1).pgn> "Title")',
    "[x][1]\n\n[1]: /files/my%20%281%29.pgn?raw",
    '<a href="../files/my (1).pgn">x</a>',
    fence("chess", "file: ..\\files\\my (1).pgn"),
    "> ```chess\n> File: ../files/my (1).pgn\n> ```",
]


@pytest.mark.parametrize("use", USES)
def test_a_file_is_private_until_a_published_page_uses_it(site, use):
    site.add({"posts/s.md": DRAFT + use, "files/my (1).pgn": SECRET, "files/other.pdf": "x", "club.pgn": CLUB})
    site.write("sitegen.toml", "raw_html = true")
    site.write("posts/p.md", f"About my (1).pgn.\n\n<!--\n{use}\n-->\n")
    site.build()
    assert leaks(site) == []
    assert (site.output / "files/other.pdf").exists()
    site.write("posts/p.md", use)
    site.build()
    assert "files/my (1).pgn" in leaks(site)


@pytest.mark.parametrize("name", ["Müller.jpg", "Иванов.jpg", "a b.c.jpg"])
def test_a_shared_picture_stays_public_whatever_its_name(site, name):
    site.add({"s.md": f"{DRAFT}![](<{name}>)", name: "secret"}).build()
    assert leaks(site) == []
    site.page(f"![]({quote(name)})")
    assert leaks(site) == [name]


def test_cards_archives_and_namesakes_of_a_draft(site):
    site.write("s.md", "---\ndraft: true\ncard: a.jpg\narchive: games/*\nextra: {cover: b.jpg}\n---\n")
    site.add(dict.fromkeys(["a.jpg", "b.jpg", "a.jpg.1", "s.pgn", "s.md.pdf", "games/x.pgn"], SECRET)).build()
    assert leaks(site) == []


def test_what_the_rest_of_the_site_needs_stays_public(site):
    site.write("sitegen.toml", '[[menu]]\ntitle = "Rules"\nurl = "rules.pdf"')
    site.add({"index.md": DRAFT + "[Rules](rules.pdf)", "a/index.md": "Text", "a/index.nl.md": DRAFT})
    site.add({"b/index.md": DRAFT, "b/c/index.md": "![](../shared.jpg)"})
    site.add({"own.html": '<img src="b/logo.png">', "p.md": "An arrow <!-- and ![](b/late.png)"})
    kept = ["b/logo.png", "b/late.png", "CNAME", "rules.pdf", "a/x.jpg", "b/shared.jpg", "b/c/x.jpg"]
    site.add(dict.fromkeys(kept, "x")).build(strict=False)
    assert set(kept) < set(snapshot(site.output))


def test_a_wildcard_does_not_publish_a_drafts_game(site):
    site.add({"all.md": EVERY_GAME, "club.pgn": CLUB, "x.pgn": SECRET, "s.md": DRAFT + fence("chess", "file: x.pgn")})
    (notice,) = site.build().problems
    assert "left out of the archive" in notice.message
    assert leaks(site) == []


def test_a_draft_that_quotes_an_archive_leaves_it_whole(site):
    site.add({"club/index.md": EVERY_GAME, "club/x.pgn": CLUB, "s.md": DRAFT + fence("chess", "file: club/x.pgn")})
    (notice,) = site.build().problems
    assert "club/x.pgn is public" in notice.message
    assert (site.output / "club/x.pgn").exists()


@pytest.mark.parametrize("drafts", [False, True])
def test_backups_are_not_copied(site, drafts):
    endings = [".save", ".save.1", ".old", ".rej", ".autosave", ".crswap", ".swx", ",v", "_2024", ".txt", ".~1~", "2"]
    site.add({f"s.md{ending}": "secret" for ending in endings} | {"gone.md.7": "secret", "x.pgn.old": "secret"})
    site.add({"s.md": DRAFT, "p.md": "[Old rules](rules.old)", "rules.old": "x", "sums.md5": "x"}).build(drafts=drafts)
    assert leaks(site) == []
    assert {"rules.old", "sums.md5"} < set(snapshot(site.output))


@pytest.mark.parametrize("key", ["draft: true", "Draft = yes", "published: false", "date: 2999-01-01"])
@pytest.mark.parametrize(
    "shape",
    [
        " ---\n@\n---",
        "    ---\n    @\n    ---",
        "----\ntitle: T\ntags:\n- a\n@\n----",
        "--\n@\n--",
        "—\n@\n—",
        "\\---\n\n@\n\n\\---",
        "---\xa0\n@\n---",
        "\u200b---\n@\n---",
        "---yaml\n@\n---",
        "<!-- a\nb\nc\nd\ne\nf -->\n---\n@\n---",
        "# Title\n\n---\n@\n---",
        "title: T\n@\n---",
        "---\ntitle: T\n---\n---\n@\n---",
    ],
)
def test_front_matter_that_is_slightly_off_holds_back(site, shape, key):
    site.write("s.md", shape.replace("@", key) + "\nSecret\n")
    assert site.attempt(strict=False).problems.failed(True)
    assert leaks(site) == []


@pytest.mark.parametrize(
    "text",
    [
        "---\npublished: 2024-01-01\npublisher: Us\n---\n",
        "---\npublished: true\n---\n",
        "```yaml\n---\ndraft: true\n---\n```",
        "Write this:\n\n    ---\n    draft: true\n    ---",
        "Date: 2999-01-01\n\nCome and play.",
        "# Open\n\n---\n\nDate: 2999-01-01\nPlace: the club",
        "---\ntitle: Open\n---\nDate: 2999-01-01\n\n---\n\nCome and play.",
    ],
)
def test_text_that_only_resembles_a_draft_is_published(site, text):
    assert site.page(text)
    assert not site.problems()


def test_another_generators_draft_gets_a_notice(site):
    (notice,) = site.add({"p.md": "---\nstatus: draft\n---\n"}).build().problems
    assert "draft: true" in notice.hint


def test_search_has_nothing_of_a_draft(site):
    pytest.importorskip("pagefind")
    site.add({"sitegen.toml": "search = true", "all.md": EVERY_GAME, "club.pgn": CLUB})
    site.add({"prep/index.md": DRAFT + "Secret", "prep/prep.pgn": SECRET}).build()
    indexed = b"".join(gzip.decompress(file.read_bytes()) for file in site.output.rglob("*.pf_fragment"))
    assert b"Club" in indexed
    assert b"Secret" not in indexed


@pytest.mark.parametrize("theme", ["journal", "club"])
def test_a_draft_that_is_shown_is_marked(site, theme):
    site.add({"sitegen.toml": f'theme = "{theme}"', "a.md": DRAFT, "b/index.md": "---\npublished: no\n---"})
    site.add({"c.md": "Text", "index.md": DRAFT}).build(drafts=True)
    assert ["<strong>Draft</strong>" in site.html(page) for page in ("a", "b", "", "c")] == [True, True, True, False]


def test_a_build_knows_when_the_next_post_is_due(site):
    site.add({"a.md": FUTURE, "b.md": "---\ndate: 2998-01-01\ndraft: true\n---"})
    report = site.add({"c.md": "---\ndate: 3000-01-01\n---"}).build()
    assert (report.next_due, report.is_overdue()) == (datetime(2998, 12, 31, 10, tzinfo=UTC), False)
    assert site.build(drafts=True).next_due is None
