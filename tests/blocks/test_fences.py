import json
import re
from html import unescape

import pytest
from helpers import CORPUS, SCHOLAR, TERAO, cli_here, fence, needs_corpus

TWO_GAMES = (
    '[White "Ann"]\n[Black "Bob"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 {A *pin*} *\n\n'
    '[White "Cas"]\n[Black "Ann"]\n\n1. d4 d5 *\n'
)


def converted(site, text):
    done = cli_here("convert", site.write("p.md", text), "--to", "json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["games"]


def test_a_bare_string_is_a_whole_post(site):
    html = site.page(fence("backgammon", f"players: Terao, Cameron\n{TERAO}"))
    anchors = [f"game-{number}" for number in range(1, 27)]
    assert re.findall(r'href="#([^"]+)"', re.search('class="sg-line".*?</p>', html)[0]) == anchors
    assert re.findall(r'<figure class="sg-step" id="([^"]+)"><div class="sg-boards"><svg', html) == anchors
    files = {path.name for path in (site.output / "p" / "boards").iterdir()}
    assert files == {f"{anchor}.{kind}" for anchor in anchors for kind in ("svg", "png")}
    assert "21$ = 13/11 6/5" in html


def test_json_has_the_shape_of_the_design(site):
    text = fence("nactation", "players: Terao, Cameron\n21$\n> A *slot*.\nC-P") + fence("chess", "1. e4 (1. d4) e5")
    backgammon, chess = converted(site, text)
    assert (backgammon["id"], backgammon["players"], chess["id"]) == ("game", ["Terao", "Cameron"], "game2")
    assert backgammon["plies"][0] == {
        "anchor": "game-1",
        "move": "13/11 6/5",
        "roll": "21",
        "nactation": "21$",
        "position": "XGID=-b---AD-C--AeD---c-e----B-:0:0:-1:00:0:0:0:0:10",
        "side": 0,
        "notes": ["A *slot*."],
        "variations": [],
    }
    assert [(ply["move"], ply["roll"]) for ply in backgammon["plies"][1:]] == [("double", None), ("pass", None)]
    assert chess["plies"][0]["variations"][0][0]["anchor"] == "game2-1w-d4"


@pytest.mark.parametrize(
    ("text", "place", "said"),
    [
        ("---\ntitle: T\n---\n\n" + fence("backgammon", "65R = 24/12"), (6, 7), "did you mean 24/13?"),
        ("- item\n\n  ```chess\n  1. e4 e6 2. Ke3\n  ```\n", (4, 15), "not a legal move"),
        ("> quote\n>\n> 1. ```chess\n>    1. e5\n>    ```\n", (4, 9), "did you mean e4?"),
        ("~~~chess\n1. e5\n~~~\n", (2, 4), "not a legal move"),
        (fence("chess", "whit: Ann\n1. e4"), (2, 1), "did you mean white?"),
        (fence("chess", "boards: al\n1. e4"), (2, 9), "did you mean all?"),
        (fence("chess", "1. e4\nwhite: Ann"), (3, 1), "top of the fence"),
        ("text\n\n```chess\n1. e4\n", (3, 1), "never closed"),
        ("```chess\n1. e4\n\n" + fence("chess", "1. d4"), (1, 1), "never closed"),
        ("text\n\n```\ncode\n", (3, 1), "never closed"),
        (fence("chess", "file: gmes.pgn"), (2, 7), "did you mean games.pgn?"),
        (fence("chess", "file: ../sitegen.toml"), (2, 7), "outside content/"),
        (fence("chess", "file: games.pgn\ngame: 3"), (3, 7), "numbered 1 to 2"),
        (fence("chess", "file: games.pgn\ngame: Ann"), (3, 7), "fits 2 games"),
        (fence("chess", "file: games.pgn\nat 3. Bc4"), (3, 4), "did you mean 3. Bb5?"),
        (fence("backgammon", "file: games.pgn"), (2, 7), "use a chess fence"),
        (fence("chess", "id: a\n1. e4") + fence("chess", "id: A\n1. d4"), (6, 5), "clashes"),
        (fence("chess", "id: ../x\n1. e4"), (2, 5), "cannot be an id"),
        (fence("chess", "from: nowhere\n1. e4"), (2, 7), "no block"),
        (fence("chess-diagram", "highlight: e9"), (2, 12), "no square"),
        (fence("backgammon-diagram", "arrows: 13/27"), (2, 9), "no point"),
        (fence("chess-quiz", "- [x] e4\n- [ ] e5"), (3, 7), "not a legal move"),
        (fence("chess-quiz", "- [ ] e4"), (1, 1), "no right answer"),
        (fence("chess", "1. e4\n> Or {alt}`1. e5`."), (3, 15), "not a legal move"),
        (fence("backgammon", "31P\n> Or {alt}`42P`."), (3, 12), "the roll here is 31"),
        ("See {move}`Nf3`.\n" + fence("chess", "1. Nf3 e6 2. Ng1 e5 3. Nf3"), (1, 12), "game-1w (1. Nf3), game-3w"),
        ("A\n\nSee {fig}`one`.\n" + fence("chess-diagram", "id: once"), (3, 11), "did you mean once?"),
        (fence("chess", "1. e4\n> Then {alt}`1... c5`."), (3, 19), "instead of the noted move"),
        ("{alt}`e4`", (1, 7), "in a > note"),
    ],
)
def test_faults_give_line_column_cause_and_fix(site, text, place, said):
    (problem,) = site.add({"p.md": text, "games.pgn": TWO_GAMES}).problems()
    assert (problem.severity, *problem.where[:3]) == ("error", "content/p.md", *place)
    assert said in str(problem)


def test_a_misspelt_fence_name_is_a_warning(site):
    (problem,) = site.add({"p.md": fence("backgamon", "31P")}).problems()
    assert (problem.severity, problem.hint) == ("warning", "did you mean backgammon?")


def test_a_fence_shown_as_an_example_is_left_alone(site):
    html = site.page("````text\n```chess\n1. e5 {move}`x`\n```\n````\n\n    ```chess\n    1. e5\n    ```\n")
    assert html.count("```chess\n1. e5") == 2
    assert "sg-game" not in html


def test_an_included_game_takes_a_range_and_notes(site):
    site.write("games.pgn", TWO_GAMES)
    text = fence("chess", "file: games.pgn\ngame: Ann - Bob\nrange: 2-3\n\nat 2... Nc6\n> Guards **e5**.")
    (game,) = converted(site, text)
    assert [(ply["anchor"], ply["notes"]) for ply in game["plies"]] == [
        ("game-2w", []),
        ("game-2b", ["Guards **e5**."]),
        ("game-3w", ["A *pin*"]),
    ]
    html = site.page(text)
    assert "<strong>e5</strong>" in html
    assert "A *pin*" in html
    assert "<em>pin</em>" in site.page(fence("chess", "file: games.pgn\ncomments: markdown"))
    assert [game["id"] for game in converted(site, fence("chess", "id: club\nfile: games.pgn"))] == ["club", "club2"]


def test_from_carries_on_after_prose(site):
    text = fence("chess", "id: a\nletters: nl\n1. e4 e5 2. Pf3") + fence("chess", "id: b\nfrom: a\n2... Pc6")
    _, second, third = converted(site, text + fence("chess", "from: a: 1. e4\n1... c5"))
    assert (second["plies"][0]["anchor"], second["plies"][0]["move"], third["plies"][0]["move"]) == (
        "b-2b",
        "Nc6",
        "c5",
    )


def test_references_look_ahead(site):
    prose = "{move}`3. Qh5` {move}`b: 65R` {fig}`two` {moves}`b`\n\n"
    blocks = fence("chess", SCHOLAR) + fence("backgammon", "id: b\n21$-65R")
    html = site.page(prose + blocks + fence("chess-diagram", "") + fence("xgid", "id: two\nroll: 31"))
    paragraph = re.search(r'<p><a class="sg-move".*', html)[0]
    assert re.findall('href="#([^"]+)"', paragraph) == ["game-3w", "b-2", "two", "b-1", "b-2"]
    assert ">Fig. 2<" in paragraph


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("8/5*(2) 6/3* and 24/20*13/7*", "<p>8/5*(2) 6/3* and 24/20*13/7*</p>"),
        ("8/4(2)*, or 6/2(2)*. Then 6/5*/4* or bar/21*.", "<p>8/4(2)*, or 6/2(2)*. Then 6/5*/4* or bar/21*.</p>"),
        (
            "**24/20** and **13/7*/1** and **13/7***",
            "<strong>24/20</strong> and <strong>13/7*/1</strong> and <strong>13/7*</strong>",
        ),
        ("*Best is 24/20* here*", "<em>Best is 24/20* here</em>"),
        ("*Play 24/20*", "<em>Play 24/20</em>"),
        ("`8/5*` and 21$ … 21$", "<code>8/5*</code> and 21$ … 21$"),
        ("12. Nf3 is strong", "<p>12. Nf3 is strong</p>"),
        ("1. Buy a board", "<li>Buy a board</li>"),
    ],
)
def test_bare_notation_survives_markdown(site, markdown, html):
    assert html in site.page(markdown)


def test_italic_bold_and_underlined_symbols_are_set_properly(site):
    html = site.page(fence("backgammon", "61P-66O_") + fence("backgammon", "32D-51$-21*D*"))
    assert "66<u>O</u>" in html
    assert "21<i>D</i>" in html


@pytest.mark.parametrize(("boards", "count"), [("all", 7), ("notes", 2), ("none", 0)])
def test_which_boards_are_shown(site, boards, count):
    assert (
        site.page(fence("chess", f"boards: {boards}\n" + SCHOLAR.replace("Bc4", "Bc4 [#]"))).count(
            '<svg class="sg-board"'
        )
        == count
    )


@pytest.mark.parametrize(("files", "count"), [("moves", 14), ("shown", 2), ("none", 0)])
def test_which_files_are_written(site, files, count):
    site.write("sitegen.toml", f'[images]\nfiles = "{files}"')
    site.page(fence("chess", SCHOLAR))
    assert len(list(site.output.glob("p/boards/*"))) == count


def test_printing_is_set_apart_from_reading_by_site_page_and_block(site):
    site.write("sitegen.toml", 'print = "de"')
    assert ">Sf3<" in site.page(fence("chess", "letters: nl\nPf3")).replace("\xa0", ">")
    assert "Cg1-f3" in site.page("---\nchess:\n  print: fr long\n---\n" + fence("chess", "1. Nf3"))
    assert "sg-figurine" in site.page(fence("chess", "print: figurines\n1. Nf3"))


def test_a_match_has_a_score_sheet_and_marks_its_illegal_play(site):
    rows = " Game {0}\n A : {1}     B : 0\n  1) 31: 8/5 6/{2}\n      Wins 1 point\n"
    site.add(
        {
            "m.txt": " 5 point match\n" + rows.format(1, 0, 5) + rows.format(2, 1, 4),
            "p.md": fence("backgammon", "file: m.txt"),
        }
    )
    (warning,) = site.build(strict=False).problems
    html = site.html("p")
    assert warning.where[:2] == ("content/m.txt", 8)
    assert re.findall('href="#([^"]+)"', re.search("sg-sheet.*?</table>", html)[0]) == ["game", "game2"]
    assert html.count('class="sg-illegal"') == 1


def test_an_evaluation_graph_links_to_the_moves(site):
    html = site.page(fence("chess", "1. e4 {[%eval 0.3]} e5 {[%eval 0.2]} 2. Ke2 {[%eval #-9]}"))
    assert re.findall('href="#([^"]+)"', re.search("sg-graph.*?</figure>", html)[0]) == [
        "game-1w",
        "game-1b",
        "game-2w",
    ]


@needs_corpus
def test_a_real_annotated_file_builds_with_its_comments_and_variations(site):
    site.write("wcc.pgn", (CORPUS / "chess/lichess-wcc2023-annotated.pgn").read_bytes())
    html = site.page(fence("chess", "file: wcc.pgn"))
    anchors = re.findall(r' id="(game\d?-\d+[wb][^"]*)"', html)
    assert len(anchors) == len(set(anchors)) == 1503
    assert len(list(site.output.glob("p/boards/*.png"))) == 216
    comments = re.findall(r"\{(.*?)\}", (site.folder / "content/wcc.pgn").read_text(), re.DOTALL)
    words = [word for comment in comments for word in re.sub(r"\[%.*?\]", "", comment).split()]
    shown = re.findall('class="sg-(?:note">(.*?)</div>|aside">(.*?)</span>)', html)
    assert unescape(re.sub("</?p>", " ", " ".join(map("".join, shown)))).split() == words


def test_an_anchor_past_a_typo_adds_no_second_error(site):
    site.write("p.md", "---\ncard: game-2b\n---\n{move}`game-2b`\n\n" + fence("chess", "1. e4 e5 2. Ke3 Nc6"))
    assert [problem.message for problem in site.problems()] == ["Ke3 is not a legal move for White"]
