"""Matchsticks: a game with its own binary format, engine, wording and colours, from public names alone.

Two players take one to three matches from a heap in turn, and whoever takes the last one wins.
A position is the size of the heap and the side to move.
"""

import re
import subprocess
from dataclasses import replace

from sitegen.plugin import (
    NOTE,
    BinaryFormat,
    Engine,
    Game,
    Mistake,
    Ply,
    Presenter,
    Record,
    Review,
    Scene,
    Slip,
    Sprite,
    TextFormat,
    choose_colors,
    find_program,
    read_note,
    rectangle,
    sign_for,
    signed,
)

START = (10, 0)
HEADING = "Matchsticks"  # the first line of a text file
MAGIC = b"\x89STK\0"  # opens each game of a binary file; then come the heap, the side, and a byte for each move


def parse_position(text):
    if not (match := re.fullmatch(r"(\d\d?)/([01])", text)):
        raise Mistake("cannot read this position", "write the heap and the side to move, as 10/0")
    return int(match[1]), int(match[2])


def take(position, count, number):
    heap, side = position
    if not 1 <= count <= min(3, heap):
        raise Mistake(f"cannot take {count} from {heap}", "take one, two or three")
    return Ply(str(number), side, f"x{count}", position, (heap - count, 1 - side), action=count, number=number)


def read_binary(source, options, problems):
    return [_read_binary_game(data, source) for data in split_binary(source.data)]


def _read_binary_game(data, source):
    if len(data) < len(MAGIC) + 2:
        raise Mistake("this file is cut short", "save it again")
    heap, side, *counts = data.removeprefix(MAGIC)
    plies = []
    for number, count in enumerate(counts, 1):
        plies.append(take(plies[-1].after if plies else (heap, side), count, number))
    return Record("matchsticks", (heap, side), tuple(plies), tags={"Event": f"Heap of {heap}"}, where=source.at())


def split_binary(data):
    return [MAGIC + game for game in data.split(MAGIC)[1:]]


def write_binary(records, problems):
    return b"".join(MAGIC + bytes([*record.start, *(ply.action for ply in record.plies)]) for record in records)


def write_moves(record):
    return " ".join(ply.move + "".join(glyph.sign for glyph in ply.glyphs) for ply in record.plies)


def write_text(records, problems):
    return "".join(f"{HEADING}\n{write_moves(record)}\n" for record in records)


def write_fence(records, problems):
    (record,) = records
    return "position: {}/{}\n\n".format(*record.start) + write_moves(record)


class Oracle:
    """Runs a program that is given a heap, and prints how many to take: 0 if every move loses."""

    unit = "Wins thrown away"
    decimals = 0

    def __init__(self, effort):
        self._program = find_program(effort.program, ["matchstick-oracle"], "install the oracle")

    def method(self):
        return "The oracle, which plays perfectly."

    def review(self, record, problems, advance):
        plies, slips = [], []
        for ply in record.plies:
            best = int(subprocess.check_output([self._program, str(ply.before[0])]))
            if best and best != ply.action:
                sign = sign_for(1, (0.25, 0.5, 1))
                slips.append(Slip(ply.side, 1, sign, ply.before, ply.move, f"x{best}"))
                ply = ply._replace(glyphs=signed(ply, sign))
            plies.append(ply)
            advance(1)
        return Review(replace(record, plies=tuple(plies)), slips)


class MatchsticksPresenter(Presenter):
    def __init__(self, colors, words):
        self._colors, self._words = colors, words

    def scene(self, view):
        sticks = [rectangle(8 + 12 * index, 20, 4, 80, self._colors["stick"]) for index in range(view.position[0])]
        return Scene(Sprite(rectangle(0, 0, 240, 120, self._colors["paper"]) + "".join(sticks), 240, 120), ())

    def describe(self, view):
        return self._words("matches_left", count=view.position[0])


class Matchsticks(Game):
    name = "matchsticks"
    file_formats = (
        TextFormat("sticks", "a list of takes", lambda text: text.startswith(HEADING), write_text),
        BinaryFormat(
            "stk",
            "a matchsticks database",
            lambda data, name: data.startswith(MAGIC),
            read=read_binary,
            write=write_binary,
            split=split_binary,
        ),
    )
    engine = Engine("the oracle", Oracle)
    wording = {  # noqa: RUF012
        "en": {"matches_left": "{count} matches left"},
        "nl": {"matches_left": "nog {count} lucifers"},
    }
    colors = {"stick": "#c08040", "paper": "#123456"}  # noqa: RUF012

    def read(self, source, options, problems, start=None):
        start = start or (options.parsed("position", parse_position) if "position" in options else START)
        plies, intro, stopped = [], [], None
        for token in re.finditer(rf"(?m)(?P<note>{NOTE})|x(?P<count>\d)[?!]*|(?P<heading>^{HEADING})|\S+", source.text):
            if token["note"] and plies:
                plies[-1] = plies[-1]._replace(remarks=(*plies[-1].remarks, read_note(source, *token.span())))
            elif token["note"]:
                intro.append(read_note(source, *token.span()))
            elif not token["heading"]:
                try:
                    ply = take(plies[-1].after if plies else start, int(token["count"] or 0), len(plies) + 1)
                except Mistake as mistake:
                    stopped = source.at(*token.span())
                    problems.error(stopped, mistake.message, mistake.hint)
                    break
                plies.append(ply._replace(glyphs=signed(ply, token[0][2:])))
        return [Record(self.name, start, tuple(plies), intro=tuple(intro), stopped=stopped, where=source.at())]

    def identify(self, position):
        return {"Heap": "{}/{}".format(*position)}

    def presenter(self, options, words):
        return MatchsticksPresenter(choose_colors(options, self.colors), words)

    def writers(self):
        return {**super().writers(), "fence": write_fence}
