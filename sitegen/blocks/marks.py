"""The `arrows` and `highlight` keys."""

from __future__ import annotations

import re

from sitegen.drawing.palettes import MARK_COLORS
from sitegen.games.protocol import Presenter, View
from sitegen.games.record import Mark, Position
from sitegen.options import Options
from sitegen.problems import Mistake, quoted


def read_marks(options: Options, presenter: Presenter, position: Position) -> tuple[Mark, ...]:
    """Raises AuthorError for a mark that the board cannot show."""
    marks: list[Mark] = []
    for key in ("highlight", "arrows"):
        if options.text(key):
            try:
                marks += _parse(options.text(key), key == "arrows")
                presenter.scene(View(position, marks=tuple(marks)))
            except Mistake as mistake:
                raise mistake.at(options[key].where) from None
    return tuple(marks)


def _parse(text: str, arrows: bool) -> list[Mark]:
    marks: list[Mark] = []
    for group in re.sub(r" board\b", "-board", text.lower().replace("–", "-")).split(","):
        words = group.split()
        color = words.pop() if len(words) > 1 and words[-1] in MARK_COLORS else ""
        for word in words:
            ends = re.fullmatch(r"(\w+)(?:->|[-/>→])(\w+)\*?|([a-z]\d)([a-z]\d)", word) if arrows else None
            if arrows and not ends:
                hint = f"write its two ends, as g1-f3 or 13/7, then one of {', '.join(MARK_COLORS)} if you like"
                raise Mistake(f"cannot read the arrow {quoted(word)}", hint)
            marks.append(Mark(ends[1] or ends[3], ends[2] or ends[4], color) if ends else Mark(word, "", color))
    return marks
