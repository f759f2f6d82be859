"""A spreadsheet of results: a row for each game, or a crosstable."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sitegen.problems import AuthorError, Location, Mistake, Problems, quoted
from sitegen.results.pairings import Pairing, Score, is_nobody, name_key, read_delay, read_own_score, read_score

# Each kind of column, by its heading in small letters with no spaces. Two of a kind are the two sides.
_HEADINGS = {
    "round": r"round|rd|rnd|r|runde|ronde|ronda|stage|week",
    "board": r"board|bd|brett|échiquier|tablero|bord",
    "date": r"date|datum|fecha",
    "event": r"event|tournament",
    "game": r"link",
    "team": r"(home|away|white|black)?(team|club|mannschaft|équipe|equipo)[12ab]?",
    "venue": r"home|away|heim|gast",
    "name": r"(home|away|white|black)?(player|name)[12ab]?|white|black|opponent|winner|loser|weiss|schwarz"
    r"|blancs|noirs|blancas|negras|wit|zwart|(spieler|joueur|jugador|speler)[12]?|nom|nombre|naam",
    "result": r"(home|away|white|black)?(result|score)[12ab]?|res|ergebnis|résultat|resultado|uitslag",
}
_SECOND_SIDE = re.compile(r"away|gast|black|schwarz|noirs|negras|zwart|loser|opponent")
_ROUND = re.compile(r"(?i)(?:round|runde|ronde|ronda|rd|rnd|r)?\.? ?(\d{1,3})(?:\.? ?(?:rd|runde)?\.?)")
_ROUND_TITLE = re.compile(r"(?i)(round|runde|ronde|ronda|rd|r)?\.? ?\d|.*final(s|es?)?$|third place")
_RESULT_LAST = re.compile(r"(?P<row>\d{1,4}) ?(?P<side>[wbs]) ?(?P<result>[10½=+-]|0[.,]5)")
_RESULT_FIRST = re.compile(r"(?P<result>[wld+=-]) ?(?P<side>[wb]?) ?(?P<row>\d{1,4})")
_BYES = {"bye": 1.0, "-1": 1.0, "1": 1.0, "+": 1.0, "-½": 0.5, "½": 0.5, "h": 0.5, "-0": 0.0, "0": 0.0, "-": 0.0}
_LONGEST_FIGURE = 7
_LAYOUT_HINT = "head the columns Round, White, Black, Result; or, for a crosstable, Name, 1, 2, 3 and so on"


class Row(NamedTuple):
    where: Location
    cells: Sequence[str]


def read_sheet(rows: Sequence[Row], problems: Problems) -> list[Pairing]:
    """The first row has the headings. Raises AuthorError if they are of no known layout."""
    head, body = rows[0], [row for row in rows[1:] if row.cells != rows[0].cells]
    headings = [re.sub(r"[\W_]", "", cell.casefold()) for cell in head.cells]
    columns = {
        kind: sorted(
            (column for column, heading in enumerate(headings) if re.fullmatch(pattern, heading)),
            key=lambda column: bool(_SECOND_SIDE.match(headings[column])),
        )
        for kind, pattern in _HEADINGS.items()
    }
    if len(columns["name"]) < 2:
        columns["name"] = next(
            (columns[kind] for kind in ("venue", "team") if len(columns[kind]) == 2), columns["name"]
        )
    sides_are_teams = columns["name"] == columns["team"]
    if len(columns["team"]) != 2:
        columns["team"] = columns["venue"]
    if len(columns["team"]) != 2 or columns["team"] == columns["name"]:
        columns["team"] = []
    known = {column for found in columns.values() for column in found}
    if len(columns["name"]) == 2 and (columns["result"] or "winner" in headings):
        _report_unshown(head, body, known, problems)
        games = _games(body, columns, "winner" in headings, problems)
        return [game._replace(is_team_match=sides_are_teams) for game in games]
    if len(columns["name"]) == 3 and "winner" in headings:
        _report_unshown(head, body, known, problems)
        columns["winner"] = [headings.index("winner")]
        columns["name"].remove(headings.index("winner"))
        return list(_games(body, columns, False, problems))
    return _crosstable(head, body, columns["name"], problems)


def _report_unshown(head: Row, rows: Sequence[Row], known: set[int], problems: Problems) -> None:
    """A secretary's sheet may hold phone numbers or remarks, and readers can download it."""
    unshown = [
        quoted(heading)
        for column, heading in enumerate(head.cells)
        if column not in known and _holds_more_than_figures(column, rows)
    ]
    if unshown:
        message = f"the page does not show {', '.join(unshown)}, but this file is published whole"
        problems.notice(head.where, message, "if that is private, delete the column from this copy")


def _holds_more_than_figures(column: int, rows: Sequence[Row]) -> bool:
    """Totals, ratings and titles are short, and have no words in small letters."""
    # A cell that is alone in its row names a round.
    cells = (row.cells[column] for row in rows if sum(map(bool, row.cells)) > 1)
    return any(len(cell) > _LONGEST_FIGURE or re.search("[a-z]{3}", cell) for cell in cells)


def _round_name(text: str) -> str:
    match = _ROUND.fullmatch(text) or re.fullmatch(r"(\d{1,3})[.,]\d+", text)  # 3.12 is board 12 of round 3
    return str(int(match[1])) if match else text


def _games(
    rows: Sequence[Row], columns: dict[str, list[int]], winner_first: bool, problems: Problems
) -> Iterator[Pairing]:
    round_name, teams = "", ["", ""]
    for where, cells in rows:
        given = {kind: [" ".join(cells[column].split()) for column in found] for kind, found in columns.items()}
        filled = list(filter(None, cells))
        if len(filled) == 1 and _ROUND_TITLE.match(filled[0]):
            round_name = _round_name(filled[0])
            continue
        # Merged cells are saved with their text in the first row alone.
        round_name = _round_name("".join(given["round"][:1])) or round_name
        teams = given["team"] if any(given["team"]) else teams
        first, second = ("" if is_nobody(name) else name for name in given["name"])
        written = "-".join(given["result"][:2]) if all(given["result"][:2]) else "".join(given["result"][:2])
        if not (first or second or (written and any(teams))):
            if written:
                problems.warn(where, "this result has no players", "add their names, or remove the row")
            continue
        if len(filled) == 1:
            hint = "for a bye, write bye as the opponent"
            problems.warn(where, f"{quoted(filled[0])} stands alone in its row, so it is left out", hint)
            continue
        is_bye = not (first and second) and not any(teams)
        try:
            score = None if is_bye and written.lower() == "bye" else read_score(written)
            if winner := "".join(given.get("winner", [])):
                score = _won_by(winner, first, second, score)
            elif winner_first and not is_bye:
                score = _won_by(first, first, second, score)
        except Mistake as mistake:
            problems.warn(where, mistake.message, mistake.hint)
            score = None
        board, date, event, game = ("".join(given[kind][:1]) for kind in ("board", "date", "event", "game"))
        pairing = Pairing(first, second, score, where, round_name, board, (teams[0], teams[1]), date, event, game)
        pairing = pairing._replace(delay=read_delay(written))
        if is_bye:
            if not first and written not in ("1", "0"):
                pairing = pairing.turned
            points = pairing.score.points if pairing.score else 1
            pairing = pairing._replace(
                first=first or second, second="", score=Score(points, 0, False), is_requested_bye=points < 1
            )
        yield pairing


def _won_by(winner: str, first: str, second: str, score: Score | None) -> Score:
    if name_key(winner) not in (name_key(first), name_key(second)):
        raise Mistake(f"the winner {quoted(winner)} is neither player", f"write {first} or {second}")
    score = score or Score(1, 0)
    best_first = score if score.first >= score.second else score.turned
    return best_first if name_key(winner) == name_key(first) else best_first.turned


def _crosstable(head: Row, rows: Sequence[Row], name_columns: Sequence[int], problems: Problems) -> list[Pairing]:
    with_words = (
        column for column in range(len(head.cells)) if any(re.search(r"[^\W\d]{2}", row.cells[column]) for row in rows)
    )
    name_column = name_columns[0] if name_columns else next(with_words, 0)
    rows = [row for row in rows if row.cells[name_column]]
    names = [row.cells[name_column] for row in rows]
    numbers = {name_key(name): number for number, name in enumerate(names, 1)}
    # Rows that are sorted by score may keep their starting numbers.
    labels = [row.cells[0].rstrip(".") for row in rows]
    is_numbered = sorted(labels) == sorted(str(number) for number in range(1, len(rows) + 1))
    name_of = dict(zip(map(int, labels), names, strict=True)) if is_numbered else dict(enumerate(names, 1))
    columns = {}
    for column, heading in enumerate(head.cells):
        if match := _ROUND.fullmatch(heading):
            columns[column] = name_of.get(int(match[1]), "")
        elif name_key(heading) in numbers:
            columns[column] = names[numbers[name_key(heading)] - 1]
    if len(columns) < 2:
        raise AuthorError(head.where, "these headings do not say where the players and results are", _LAYOUT_HINT)
    for column in range(min(columns), max(columns)):
        if column not in columns:
            message = f"the column {quoted(head.cells[column])} is no player's, so it is left out"
            problems.warn(head.where, message, "spell it as in the player's row")
    _report_unshown(head, rows, {name_column, *range(min(columns), max(columns) + 1)}, problems)
    is_swiss = any(_swiss_cell(row.cells[column]) for row in rows for column in columns)
    found: dict[tuple[object, ...], Pairing] = {}
    for name, (where, cells) in zip(names, rows, strict=True):
        for column, opponent in columns.items():
            try:
                if is_swiss:
                    met = _in_round(name, cells[column], _round_name(head.cells[column]), name_of, where)
                else:
                    met = _against(name, opponent, cells[column], where)
            except Mistake as mistake:
                problems.warn(where, mistake.message, mistake.hint)
                continue
            for count, pairing in enumerate(met):
                add_once(found, (count, pairing.round, *sorted(pairing[:2])), pairing, problems)
    return list(found.values())


def add_once(
    found: dict[tuple[object, ...], Pairing], key: tuple[object, ...], pairing: Pairing, problems: Problems
) -> None:
    """For files that have each game in both players' rows."""
    known = found.setdefault(key, pairing)
    score = (pairing if pairing.first == known.first else pairing.turned).score
    if (known.score, score) == (Score(0, 1, False), Score(1, 0, False)):  # each row has a loss by forfeit
        found[key] = known._replace(score=Score(0, 0, False))
    elif known.score != score:
        message = f"{known.first} – {known.second} has another result in line {known.where.line}"
        problems.warn(pairing.where, message, f"make the two rows agree; {known.score or 'none'} is counted")


def _swiss_cell(cell: str) -> re.Match[str] | None:
    plain = cell.lower()
    return None if plain in _BYES else _RESULT_LAST.fullmatch(plain) or _RESULT_FIRST.fullmatch(plain)


def _in_round(name: str, cell: str, round_name: str, name_of: dict[int, str], where: Location) -> list[Pairing]:
    if not cell:
        return []
    if (points := _BYES.get(cell.lower().replace(" ", ""))) is not None:
        return [Pairing(name, "", Score(points, 0, False), where, round_name, is_requested_bye=points < 1)]
    match = _swiss_cell(cell)
    if not match or int(match["row"]) not in name_of:
        hint = "write the opponent's number, the colour and the result, as in 5w1 or 3b½"
        raise Mistake(f"{quoted(cell)} is not a result against one of these players", hint)
    result = match["result"]
    if match.re is _RESULT_FIRST:  # here a sign is a game that was played
        result = {"+": "1", "-": "0"}.get(result, result)
    pairing = Pairing(name, name_of[int(match["row"])], read_own_score(result), where, round_name)
    return [pairing.turned if match["side"] in ("b", "s") else pairing]


def _against(name: str, opponent: str, cell: str, where: Location) -> list[Pairing]:
    if name == opponent or cell in ("", "."):
        return []
    if not opponent:
        raise Mistake(f"{quoted(cell)} is in a column that has no player's row", "add the row, or remove the column")
    # A double round robin has two results in a cell.
    is_several = re.fullmatch(r"[10½=](?: ?[10½=]){1,3}|[10½=+-] [10½=+-]", cell)
    scores = map(read_own_score, cell.replace(" ", "") if is_several else [cell])
    return [Pairing(name, opponent, score, where) for score in scores if score]
