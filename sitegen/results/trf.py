"""FIDE's Tournament Report File, which pairing programs write. Its fields stand in fixed columns."""

from __future__ import annotations

import re

from sitegen.problems import Problems, quoted
from sitegen.results.pairings import Pairing, Score
from sitegen.results.sheet import add_once
from sitegen.source import Source

_NUMBER, _NAME = slice(4, 8), slice(14, 47)
_FIRST_ROUND, _ROUND_WIDTH = 91, 10
_TEAM_NAME, _TEAM_PLAYERS = slice(4, 36), slice(36, None)
_ROUND = re.compile(r"\s*(\d*)\s*([wb-]?)\s*([10=+wdlhfuz-]?)\s*")
_POINTS = {"1": 1, "w": 1, "+": 1, "f": 1, "u": 1, "=": 0.5, "d": 0.5, "h": 0.5, "0": 0, "l": 0, "-": 0, "z": 0}
_SAVE_AGAIN = "save the file again from the pairing program"


def is_trf(source: Source) -> bool:
    return bool(re.search(r"(?m)^001 [ \d]{3}\d ", source.text))


def read_trf(source: Source, problems: Problems) -> list[Pairing]:
    lines = source.lines()
    players = [(offset, line) for offset, line in lines if line.startswith("001 ")]
    names: dict[int, str] = {}
    for _, line in players:
        if line[_NUMBER].strip().isdecimal():
            number, name = int(line[_NUMBER]), line[_NAME].strip()
            names[number] = name if name and name not in names.values() else f"{name} ({number})".strip()
    team_of = {
        int(number): line[_TEAM_NAME].strip()
        for _, line in lines
        if line.startswith("013 ")
        for number in re.findall(r"\d{1,4}", line[_TEAM_PLAYERS])
    }
    event = next((line[4:].strip() for _, line in lines if line.startswith("012 ")), "")
    began = next((line[4:].strip() for _, line in lines if line.startswith("042 ")), "")
    games: dict[tuple[object, ...], Pairing] = {}
    own_points: dict[tuple[str, str], float] = {}
    for offset, line in players:
        if not line[_NUMBER].strip().isdecimal():
            problems.warn(source.at(offset), "this player has no number", _SAVE_AGAIN)
            continue
        number = int(line[_NUMBER])
        for count, start in enumerate(range(_FIRST_ROUND, len(line), _ROUND_WIDTH), 1):
            cell = line[start : start + _ROUND_WIDTH].rstrip()
            if not cell:
                continue
            where, match = source.at(offset + start, offset + start + len(cell)), _ROUND.fullmatch(cell.lower())
            opponent = int(match[1] or 0) if match else 0
            if not match or (opponent and opponent not in names):
                problems.warn(where, f"{quoted(cell.strip())} is not a result against a player", _SAVE_AGAIN)
                continue
            code, teams = match[3], (team_of.get(number, ""), team_of.get(opponent, ""))
            points = own_points[names[number], str(count)] = _POINTS.get(code, 0)
            pairing = Pairing(names[number], names.get(opponent, ""), None, where, str(count), "", teams, event=event)
            if not opponent:
                pairing = pairing._replace(score=Score(points, 0, False), is_requested_bye=code not in ("u", "+", "1"))
            elif code:
                pairing = pairing._replace(score=Score(points, 1 - points, code not in "+-"))
            key = (count, *sorted(pairing[:2]))
            if (
                opponent
                and code
                and key in games
                and not points
                and not own_points.get((pairing.second, str(count)), 1)
            ):
                games[key] = games[key]._replace(score=Score(0, 0, False))  # both lost
            else:
                add_once(games, key, pairing.turned if opponent and match[2] == "b" else pairing, problems)
    return [game._replace(began=began) for game in games.values()]
