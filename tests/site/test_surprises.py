"""What an author wrote has its effect, or gets one message: misspelt and idle keys, dates in names, backslashes."""

from xml.etree import ElementTree

import pytest
from helpers import fence

import sitegen
from sitegen.cli import main

FEN = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
MATCH = " 3 point match\n Game 1\n A : 0      B : 0\n  1) 31: 8/5 6/5        64: 24/14\n"
LONG = f"summary: {'word ' * 500}\n"


def problems_of(site, text, name="p.md"):
    return site.add({name: text, "m.mat": MATCH}).problems()


@pytest.mark.parametrize(
    ("key", "meant", "severity"),
    [("dtae", "date", "warning"), ("tgas", "tags", "warning"), ("titel", "title", "warning"),
     ("data", "date", "notice"), ("slog", "slug", "notice"), ("tok", "toc", "notice")],
)  # fmt: skip
def test_a_misspelt_key(site, key, meant, severity):
    (problem,) = problems_of(site, f"---\n{key}: 2026-01-01\n---\nText")
    assert (problem.severity, problem.where.line) == (severity, 2) and f"did you mean {meant}?" in problem.hint


def test_keys_of_a_sites_own_get_no_message(site):
    assert not problems_of(site, "---\nvenue: Hall\nweight: 3\nrating: 1800\nextra:\n  dtae: x\n---\nText")


@pytest.mark.parametrize("name", ["2024-06-24-night.md", "2024-6-24.md", "2024_06_24 night/index.md"])
def test_a_date_in_the_name(site, name):
    (problem,) = problems_of(site, "---\nlayout: post\ntitle: T\n---\nBody", name)
    assert problem.severity == "notice" and "date: 2024-06-24" in problem.hint
    assert not problems_of(site, "---\ndate: 2024-06-24\n---\nBody", name)


def test_a_season_is_no_date(site):
    assert not problems_of(site, "Body", "2024-25-01-league.md")


@pytest.mark.parametrize("more", ["", LONG], ids=["short", "long"])
def test_backslashes_in_front_matter(site, more):
    def page(title):
        return f'---\ntitle: "{title}"\ndate: 2020-01-01\n{more}---\nText.'

    (problem,) = problems_of(site, page(r"C:\archive\events"))
    assert (problem.severity, problem.where.line) == ("warning", 2) and "single quotes" in problem.hint
    site.build(strict=False, base_url="https://example.org/")
    ElementTree.parse(site.output / "feed.xml")
    for title in (r"\ud83d", r"\UFFFFFFFF", r"\U00110000", r"C:\Users", r"C:\games"):
        (problem,) = problems_of(site, page(title))
        assert (problem.severity, problem.where.line) == ("error", 2) and "single quotes" in problem.hint
    assert "😀" in site.page(page(r"\ud83d\ude00"))


@pytest.mark.parametrize(
    "body",
    ["https://lichess.org/abcdefgh", "id: a\n\n<http://example.org/g>", "lichess.org/abcdefgh", "www.example.org/g/1",
     "file: https://example.org/g.pgn", "position: https://example.org/p", "url: https://example.org/g"],
)  # fmt: skip
def test_a_web_address_in_a_fence(site, body):
    (problem,) = problems_of(site, fence("chess", body))
    assert problem.severity == "error" and "export the PGN" in problem.hint


def test_a_web_address_may_be_the_site_or_in_a_note(site):
    assert not problems_of(site, fence("chess", "site: https://example.org/\n> https://example.org/\n1. e4"))


@pytest.mark.parametrize(
    ("name", "key", "body"),
    [
        ("chess-diagram", "boards: all", "1. e4 e5"),
        ("chess-diagram", "layout: table", "1. e4 e5"),
        ("chess-diagram", "show: both", f"position: {FEN}"),
        ("chess-quiz", "boards: none", "- [x] e4"),
        ("chess", "start: e4", ""),
        ("chess", "turn: black", f'[FEN "{FEN}"]\n1. e4'),
        ("chess", f"position: {FEN.replace('4P3', '3PP3')}", f'[FEN "{FEN}"]\n1. e4'),
        ("backgammon", "length: 7", "file: m.mat"),
        ("backgammon", "cube: 2 top", MATCH),
    ],
)
def test_a_key_with_no_effect_gets_a_notice_that_is_true(site, name, key, body):
    without = site.add({"m.mat": MATCH}).page("---\nsummary: S\n---\n" + fence(name, body))
    assert site.page("---\nsummary: S\n---\n" + fence(name, f"{key}\n{body}")) == without
    (problem,) = site.problems()
    assert (problem.severity, problem.where.line) == ("notice", 5)
    assert problem.message.startswith(f"{key.partition(':')[0]} has no effect")


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("chess-diagram", "show: both\n1. e4"),
        ("chess-diagram", "layout: table\n1. e4 {Best.} e5"),
        ("backgammon", "length: 3\ncube: none\nfile: m.mat"),
        ("backgammon", "length: 5\nscore: 1-2\nturn: top\n31P"),
    ],
)
def test_a_key_that_works_or_repeats_the_file_gets_none(site, name, body):
    assert not problems_of(site, "---\nboards: all\n---\n" + fence(name, body))


@pytest.mark.parametrize("pair", ["event=Open", "white=Ann", "boards=all", "show=both", f"position={FEN}"])
def test_a_key_that_a_picture_ignores(tmp_path, capsys, pair):
    key, value = pair.split("=")
    assert main(["diagram", FEN, "-o", str(tmp_path / "a.svg"), "--set", pair, "--set", "arrows=e2-e4"]) == 0
    said = capsys.readouterr().err
    assert f"notice: {key} " in said and said.count("notice") == 1
    with pytest.warns(UserWarning, match=key):
        assert sitegen.diagram(FEN, keys={key: value}).svg() == sitegen.diagram(FEN).svg()


@pytest.mark.parametrize(
    ("name", "text", "key"), [("g.pgn", "1. e4 *", "orientation=top"), ("p.md", fence("chess", "1. e4"), "game=1")]
)
def test_a_key_that_convert_ignores(site, capsys, name, text, key):
    assert main(["convert", str(site.write(name, text)), "--to", "pgn", "--set", key, "--strict"]) == 0
    assert f"{key.partition('=')[0]} has no effect" in capsys.readouterr().err


def test_a_picture_cannot_show_both_boards():
    with pytest.warns(UserWarning, match="a picture holds one board"):
        sitegen.diagram("1. e4", keys={"show": "both"})


def test_a_tag_is_not_looked_up_as_wording(site):
    html = site.page(fence("chess", '[Conditions "months"]\n\n1. e4'))
    assert "months" in html and "January" not in html


def test_variations_in_a_diagram_and_in_an_answer_are_shown(site):
    answer = "- [x] 1. Rxg3 Bxg3 (1... Bxe1 2. Rh3+ Bh4 3. g4#) 2. Nf3 {A quiet move.} Bxh2 3. g4#"
    html = site.page(
        fence("chess-diagram", "1. e4 e5 (1... c5 {The Sicilian.}) 2. Nf3")
        + fence("chess-quiz", f"position: 8/6R1/7p/5K1k/8/6p1/5bPP/4N3 w - - 0 1\n\n{answer}")
    )
    shown = html.partition('<script type="application/json"')[0]
    assert all(text in shown for text in ("c5", "The Sicilian.", "xe1", "h3+", "A quiet move."))
