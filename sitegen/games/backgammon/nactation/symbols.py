"""What a symbol's letter, case and type style stand for, and how they are typed."""

from __future__ import annotations

from typing import NamedTuple

from sitegen.problems import Mistake, quoted

SYMBOL = r"\*{0,3}[A-Za-z0-9$%&@#^<>][_\u0332]?(?:\.(?![\d.]))?\*{0,3}"

# Families whose ranks are not told by case alone.
_LADDERS = {"U": "UVuv", "$": "$%", "@": "@#"}
_FAMILY_OF = {char: family for family, ladder in _LADDERS.items() for char in ladder}


class Symbol(NamedTuple):
    char: str
    form: str = ""  # "_" underlined or "." dotted
    emphasis: int = 0  # 1 italic, 2 bold, 3 both: as many as the asterisks that spell it

    @property
    def family(self) -> str:
        return _FAMILY_OF.get(self.char, self.char.upper())

    @property
    def rank(self) -> int:
        """Counted from 0."""
        ladder = _ladder(self.family)
        return self.emphasis * len(ladder) + ladder.index(self.char)

    def __str__(self) -> str:
        return "*" * self.emphasis + self.char + self.form + "*" * self.emphasis


def _ladder(family: str) -> str:
    return _LADDERS.get(family) or (family + family.lower() if family.isalpha() else family)


def symbol_for(family: str, rank: int, form: str = "") -> Symbol | None:
    """None past the ranks that have a published symbol."""
    ladder = _ladder(family)
    emphasis, step = divmod(rank, len(ladder))
    if len(ladder) == 1:
        highest = 0
    elif family in _LADDERS:
        highest = 1
    else:
        highest = 3
    return Symbol(ladder[step], form, emphasis) if emphasis <= highest else None


def parse_symbol(text: str) -> Symbol:
    """`text` matches SYMBOL."""
    core = text.strip("*")
    emphasis = text.index(core)
    if len(text) - len(core) != 2 * emphasis:
        raise Mistake(f"the asterisks in {quoted(text)} do not pair up", f"write {core}, *{core}* or **{core}**")
    return Symbol(core[0], core[1:2].replace("\u0332", "_"), emphasis)
