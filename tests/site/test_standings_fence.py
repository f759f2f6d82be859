import re

import pytest

from tests.helpers import fence

HEAD = "Round,White,Black,Result\n"


def built(site, text, keys="", name="a.csv", file=None):
    site.add({"a.md": fence("standings", f"file: {file or name}\n{keys}"), name: text})
    site.build()
    return site.html("a")


def points(html):
    return dict(re.findall(r'class="sg-place">[^<]*</span> ([^<]*)</td><td>([^<]*)<', html))


def game(white, black, result, round_number, event="Open"):
    tags = {"Event": event, "Round": round_number, "White": white, "Black": black, "Result": result}
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n1. e4 e5 {result}\n\n"


def trf_line(number, name, *rounds):
    return f"001 {number:4}      {name}".ljust(91) + "  ".join(f"{cell:>8}" for cell in rounds) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "1,Ann,Bob,1-0\n2,Cy,ann,½–½\n3,Bob,Cy,+/-\n",
        "Our cup;;;\nRunde;Schwarz;Weiß;Ergebnis\n1;Bob;Ann;1:0\n2;Ann;Cy;0,5:0,5\n3;Cy;Bob;+:-\n",
        "Player 1\tScore\tPlayer 2\tScore\nAnn\t7\tBob\t5\nCy\t3\tAnn\t3\nCy\t0\tBob\t11\n",
        "No,Name,1,2,3,Total\n1,Ann,X,1,½,9\n2,Bob,0,X,+,9\n3,Cy,=,-,X,9\n",
        ",Ann,Bob,Cy\nAnn,,7-2,1/2\nBob,2-7,,1\nCy,,,\n",
        "No,Name,R1,R2,R3\n1,Ann,2w1,3b½,\n2,Bob,1b0,,3w1\n3,Cy,,1w½,2b0\n",
    ],
)
def test_one_event_however_it_is_saved(site, text):
    assert points(built(site, text)) == {"Ann": "1½", "Bob": "1", "Cy": "½"}


def test_a_report_file_with_byes_and_a_double_forfeit(site):
    text = trf_line(1, "Ann", "2 w 1", "3 b -", "0000 - H") + trf_line(2, "Bob", "1 b 0", "0000 - Z", "3 w =")
    html = built(site, text + trf_line(3, "Cy", "0000 - U", "1 w -", "2 b ="), "format: swiss", "a.trf")
    assert points(html) == {"Ann": "1½", "Bob": "½", "Cy": "1½"}
    assert "<td>Cy</td><td>−/−</td><td>Ann</td>" in html


def test_several_game_files(site):
    site.add({"r2.pgn": game("Bob", "Ann", "1/2-1/2", 2)})
    assert points(built(site, game("Ann", "Bob", "1-0", 1), name="r1.pgn", file="r*.pgn")) == {"Ann": "1½", "Bob": "½"}


def test_a_result_links_to_its_own_game_alone(site):
    games = game("Ann", "Bob", "1-0", 1) + game("Bob", "Ann", "1-0", 2, "Blitz")
    site.add({"games/index.md": "---\narchive: '*.pgn'\n---\n", "games/all.pgn": games})
    html = built(site, HEAD + "1,Ann,Bob,1-0\n2,Bob,Ann,1-0\n", "event: Open")
    assert re.findall(r'games/([a-z-]+)-r1[^"]*">1–0<', html) == ["ann-bob-open"]
    assert "blitz" not in html


def test_boards_make_a_match_whoever_has_white(site):
    text = "Round,White team,Black team,White,Black,Result\n1,Ely,Rye,A,B,1-0\n1,Rye,Ely,C,D,0-1\n2,Rye,Ely,B,A,\n"
    html = built(site, text)
    assert points(html) == {"Ely": "2", "Rye": "0"}
    assert ">2–0</th>" in html


def test_a_bracket_puts_each_tie_beside_the_one_that_it_leads_to(site):
    html = built(site, HEAD + "Semi,A,B,7-1\nSemi,C,D,2-7\nThird place,B,C,7-0\nFinal,D,A,9-8\n")
    assert re.findall(r"<span>(?:<strong>)?([A-D])\b", html) == list("CDABDA")
    assert "Winner: D" in html


@pytest.mark.parametrize(
    ("row", "keys", "said"),
    [
        ("2,Ann Lee,Bob,won", "", "is not a result"),
        ("2,Ann Lee,Bob,07-May", "", "took it for a date"),
        ("2,Anne Lee,Bob,1-0", "", "did you mean Ann Lee?"),
        ("1,Ann Lee,Cy,1-0", "format: swiss", "already plays"),
        ("2,Bob,Cy,1-0", "format: knockout", "plays on after losing"),
    ],
)
def test_a_slip_is_reported_with_its_row(site, row, keys, said):
    site.add({"a.md": fence("standings", f"file: a.csv\n{keys}"), "a.csv": f"{HEAD}1,Ann Lee,Bob,1-0\n{row}\n"})
    (problem,) = map(str, site.attempt().problems)
    assert "a.csv:3" in problem
    assert said in problem


def test_a_row_may_be_a_rounds_title(site):
    html = built(site, "Winner,Loser,Score\nSemi-finals,,\nAnn,Bob,7-1\nFinal,,\nCy,Ann,2-9\n")
    assert re.findall("<summary>(.*?)<", html) == ["Semi-finals", "Final"]
    assert "Winner: Cy" in html


def test_a_double_forfeit_in_a_crosstable(site):
    assert points(built(site, "Name,1,2\nAnn,x,-\nBob,-,x\n")) == {"Ann": "0", "Bob": "0"}


def test_the_files_that_a_drafts_pattern_matches_are_private(site):
    draft = "---\ndraft: true\n---\n" + fence("standings", "file: cup/*.csv")
    site.add({"a.md": draft, "b.md": "Text", "cup/1.csv": HEAD, "other.csv": HEAD})
    site.build()
    assert [path.name for path in site.output.rglob("*.csv")] == ["other.csv"]


def test_a_stray_round_of_a_swiss_is_reported(site):
    rows = HEAD + "1.0,Ann,Bob,1-0\n1,Cy,Bye.,\n#REF!,Cy,Ann,1-0\n"
    site.add({"a.md": fence("standings", "file: a.csv\nformat: swiss"), "a.csv": rows})
    (problem,) = site.attempt().problems
    assert (problem.where.line, problem.message) == (4, "'#REF!' is not a round's number")


def test_whole_matches_between_teams_are_a_league(site):
    html = built(site, "Home team,Away team,Result\nNorth,South,2½-1½\n")
    assert points(html) == {"North": "2", "South": "0"} and "Board points" in html


def test_teams_with_a_final_are_a_knockout(site):
    assert "Winner: North" in built(site, "Round,Home team,Away team,Result\nFinal,North,South,2½-1½\n")
