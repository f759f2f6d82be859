"""Noughts and crosses: a whole game for sitegen, from public names alone.

A move is a square, a1 to c3. A position is nine of x, o and a dot, from the top left.
"""

import re

from sitegen.plugin import (
    NOTE,
    Box,
    Game,
    Mistake,
    Placed,
    Ply,
    Presenter,
    Record,
    Scene,
    Sprite,
    lettering,
    read_note,
    rectangle,
)

HEADING = "Noughts and crosses"  # the first line of a file
SQUARES = [file + rank for rank in "321" for file in "abc"]
BOXES = {name: Box(8 + index % 3 * 80, 8 + index // 3 * 80, 72, 72) for index, name in enumerate(SQUARES)}
CELLS = "".join(rectangle(*box, "#ffffff") for box in BOXES.values())
BOARD = Sprite(rectangle(0, 0, 248, 248, "#444444") + CELLS, 248, 248)
SIGNS = {sign: Sprite(lettering(sign.upper(), 36, 36, 60, "#222222"), 72, 72) for sign in "xo"}
HIGHLIGHT = Sprite(rectangle(0, 0, 72, 72, "#ffcc00", 0.4), 72, 72)


def parse_position(text):
    if not re.fullmatch("[xo.]{9}", text):
        raise Mistake("cannot read this position", "write nine of x, o and a dot")
    return text


def play(position, square):
    if square not in SQUARES or position[index := SQUARES.index(square)] != ".":
        free = [name for name, sign in zip(SQUARES, position, strict=True) if sign == "."]
        raise Mistake(f"{square} is not a free square", f"choose from: {' '.join(free)}")
    number = 10 - position.count(".")
    side = (number - 1) % 2
    after = position[:index] + "xo"[side] + position[index + 1 :]
    return Ply(str(number), side, square, position, after, number=number)


class NoughtsPresenter(Presenter):
    def scene(self, view):
        if strays := [mark.place for mark in view.marks if mark.place not in BOXES]:
            raise Mistake(f"there is no square {strays[0]}", "squares run from a1 to c3")
        lit = [Placed(HIGHLIGHT, *BOXES[mark.place][:2]) for mark in view.marks]
        signs = [Placed(SIGNS[sign], *BOXES[name][:2]) for name, sign in self._taken(view.position)]
        return Scene(BOARD, (*lit, *signs))

    def describe(self, view):
        return ", ".join(f"{sign} on {name}" for name, sign in self._taken(view.position)) or "An empty grid"

    def _taken(self, position):
        return [(name, sign) for name, sign in zip(SQUARES, position, strict=True) if sign != "."]


class Noughts(Game):
    name = "noughts"

    def read(self, source, options, problems, start=None):
        start = start or (options.parsed("position", parse_position) if "position" in options else "." * 9)
        plies, intro, stopped = [], [], None
        for token in re.finditer(rf"(?m)(?P<note>{NOTE})|(?P<heading>\A{HEADING})|\S+", source.text):
            if token["heading"]:
                continue
            if token["note"] and plies:
                plies[-1] = plies[-1]._replace(remarks=(*plies[-1].remarks, read_note(source, *token.span())))
            elif token["note"]:
                intro.append(read_note(source, *token.span()))
            else:
                try:
                    plies.append(play(plies[-1].after if plies else start, token[0]))
                except Mistake as mistake:
                    stopped = source.at(*token.span())
                    problems.error(stopped, mistake.message, mistake.hint)
                    break
        return [Record(self.name, start, tuple(plies), intro=tuple(intro), stopped=stopped, where=source.at())]

    def recognises(self, text):
        return text.startswith(HEADING)

    def identify(self, position):
        return {"Grid": position}

    def presenter(self, options, words):
        return NoughtsPresenter()
