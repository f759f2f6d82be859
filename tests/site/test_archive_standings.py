import re
from html import unescape

import pytest

INDEX = "---\narchive: '*.pgn'\n---\n"
SWISS = [
    "1 A E 1-0", "1 F B 0-1", "1 C G 1-0", "1 D BYE 1-0",
    "2 B A 0-1", "2 D C 1-0", "2 E F 1-0", "2 bye G 0-1",
    "3 A D 1/2-1/2", "3 G B 0-1", "3 C E 1-0", "3 F BYE 1-0",
]  # fmt: skip
THREE = ["1 A B 1-0", "2 B C 1-0", "3 C A 0-1"]


def pgn(lines, date="2026.03.02", event="Cup", **more):
    text = ""
    for line in lines:
        tags = {"Event": event, "Date": date}
        tags |= zip(("Round", "White", "Black", "Result"), line.split(), strict=True)
        text += "".join(f'[{name} "{value}"]\n' for name, value in (tags | more).items()) + f"\n{tags['Result']}\n\n"
    return text


def rows(html):
    body = re.findall("<tbody>(.*?)</tbody>", html, re.DOTALL)[0]
    cells = (re.findall(r"<t[dh]\b[^>]*>(.*?)</t[dh]>", row, re.DOTALL) for row in body.split("</tr>")[:-1])
    return [[unescape(re.sub("<.*?>", "", cell)) for cell in row] for row in cells]


def build(site, text):
    return site.add({"a/index.md": INDEX, "a/g.pgn": text}).build()


def test_a_swiss_with_byes_has_the_values_of_fides_checker(site):
    build(site, pgn(SWISS[:1], TieBreaks="BH/C1, Buchholz, SB, DE, wins") + pgn(SWISS[1:]))
    table = rows(site.html("a/events/cup"))
    assert [row[:8] for row in table] == [
        ["1", "D", "2½", "4.5", "6", "4.75", "0", "2"],
        ["2", "A", "2½", "4.5", "5.5", "4.25", "0", "2"],
        ["3", "B", "2", "3.5", "4.5", "2", "0", "2"],
        ["4 (=3)", "C", "2", "3.5", "4.5", "2", "0", "2"],
        ["5", "E", "1", "4.5", "5.5", "1", "0", "1"],
        ["6", "G", "1", "4", "5", "1", "0", "1"],
        ["7", "F", "1", "3", "4", "1", "0", "1"],
    ]
    assert table[0][8] == "1\xa0(bye)"
    assert {path.name for path in site.output.glob("a/players/*/")} == set("abcdefg")


@pytest.mark.parametrize(("result", "tags"), [("+/-", {}), ("1-0", {"Termination": "forfeit"})])
def test_a_forfeit_is_no_game_won(site, result, tags):
    build(site, pgn([f"1 A B {result}"], TieBreaks="WIN, WON", **tags) + pgn(THREE[1:]))
    assert rows(site.html("a/events/cup"))[0] == ["1", "A", "2", "2", "1", "×", "+", "1"]


def test_a_round_robin_in_progress_can_say_so(site):
    build(site, pgn(["1 A B 1-0", "1 C D 1-0"], EventType="tourn (rapid)"))
    assert rows(site.html("a/events/cup"))[0] == ["1", "A", "1", "0", "×", "", "1", ""]


def test_an_unknown_tie_break_is_reported(site):
    (problem,) = build(site, pgn(THREE[:1], TieBreaks="Bucholz")).problems
    assert "Bucholz" in problem.message


def test_one_name_in_three_years_is_three_events(site):
    build(site, "".join(pgn(THREE, f"{year}.03.02") for year in (2023, 2024, 2025)))
    editions = ["Cup (2025)", "Cup (2024)", "Cup (2023)"]
    assert [row[0] for row in rows(site.html("a/events"))] == editions
    assert [row[0] for row in rows(site.html("a/events/cup"))] == editions
    assert rows(site.html("a/events/cup/2024"))[0][:3] == ["1", "A", "2"]


def test_seasons_run_over_new_year_and_end_when_round_one_returns(site):
    dates = ["2024.10.01", "2025.01.15", "2025.06.01", "2025.09.01", "2025.12.01", "2026.02.01"]
    build(site, "".join(pgn([line], date) for line, date in zip(THREE * 2, dates, strict=True)))
    assert [row[:2] for row in rows(site.html("a/events"))] == [["Cup (2025)", "3"], ["Cup (2024)", "3"]]


def test_games_that_are_no_tournament_get_no_ranking(site):
    events = {
        "Casual game": THREE,
        "Evening": ["? A B 1-0", "? C D 1-0", "? A E 0-1"],
        "Mine": ["1 A B 1-0", "2 C A 1-0", "3 A D 1-0"],
        "Knockout": ["1 A B 1-0", "1 C D 1-0", "2 A C 0-1"],
        "Single": ["1 A B 1-0"],
        "Cup": THREE,
    }
    build(site, "".join(pgn(lines, event=event) for event, lines in events.items()))
    pages = list(site.output.glob("a/events/*/"))
    assert len(pages) == len(events)
    assert [page.name for page in pages if "Standings" in site.html(page)] == ["cup"]
