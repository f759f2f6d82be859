"""Parses an SGF file into lines of nodes, each with its comments and its place in the file. No rule is checked."""

from __future__ import annotations

import re
from typing import NamedTuple

from sgfmill import sgf_grammar

from sitegen import limits
from sitegen.games.annotation import SIGN_CODES, glyph
from sitegen.games.backgammon.formats.sgf_nodes import COLORS, Node, first_value
from sitegen.games.lines import Line, TooLarge, Written, check_depth
from sitegen.games.record import Note
from sitegen.problems import AuthorError, Location, Problems
from sitegen.source import Source

SAVE_AGAIN = "save the match again from GNU Backgammon"

_TEXTS = ("GC", "N", "C")  # the game's comment, the node's name and the node's comment
_SEARCH_AHEAD = 200_000


class PlacedNode(NamedTuple):
    node: Node
    color: str  # of the player who moves, or empty in a node that sets up or only comments
    where: Location


class SgfGame(NamedTuple):
    line: Line[PlacedNode]  # starts with the root node
    where: Location


def parse(source: Source, problems: Problems) -> list[SgfGame]:
    """Raises AuthorError for a file that is not well-formed SGF."""
    try:
        trees = sgf_grammar.parse_sgf_collection(source.text.encode())
    except ValueError as error:
        where = source.at(len(source.text.rstrip()) - 1)
        raise AuthorError(where, f"this SGF file is damaged: {error}", SAVE_AGAIN) from None
    if len(trees) < len(re.findall(r"(?m)^.{0,12}GM\[6", source.text)):  # sgfmill passes over text between games
        problems.error(source.at(), "the start of a game is damaged, so that game is left out", SAVE_AGAIN)
    parser = _Parser(source, problems)
    return [parser.game(tree) for tree in trees]


class _Parser:
    """sgfmill keeps no positions, so nodes are visited in the order of the file and looked for in its text."""

    def __init__(self, source: Source, problems: Problems) -> None:
        self._source, self._problems = source, problems
        self._offset = 0
        self._where = source.at()
        self._nodes = 0

    def game(self, tree: sgf_grammar.Coarse_game_tree) -> SgfGame:
        self._nodes = 0
        where = self._locate("GM[6")
        return SgfGame(self._line(tree, 0), where)

    def _locate(self, text: str) -> Location:
        found = self._source.text.find(text, self._offset, self._offset + _SEARCH_AHEAD)
        if found >= 0:
            self._offset = found + len(text)
            self._where = self._source.at(found, self._offset)
        return self._where

    def _line(self, tree: sgf_grammar.Coarse_game_tree, depth: int) -> Line[PlacedNode]:
        """A line goes on through each fork's first branch. The other branches replace that one's first node."""
        line = Line[PlacedNode]()
        forks = []
        while True:
            line.moves += [self._written(properties) for properties in tree.sequence]
            if not tree.children:
                break
            forks.append((len(line.moves), tree.children[1:]))
            tree = tree.children[0]
        for index, branches in reversed(forks):  # the latest fork's branches come first in the file
            for branch in branches:
                try:
                    self._check_size(depth + 1)
                except TooLarge as mistake:
                    self._problems.warn(self._where, f"a variation is left out: {mistake.message}", mistake.hint)
                    return line
                line.moves[index].add_variation(self._line(branch, depth + 1))
        return line

    def _check_size(self, depth: int) -> None:
        check_depth(depth)
        if self._nodes > limits.PLIES_IN_A_GAME:
            raise TooLarge(f"a game can have at most {limits.PLIES_IN_A_GAME} plies", "split it into several games")

    def _written(self, properties: dict[str, list[bytes]]) -> Written[PlacedNode]:
        self._nodes += 1
        node = {
            key: [sgf_grammar.text_value(value).decode(errors="replace") for value in values]
            for key, values in properties.items()
        }
        color = next((color for color in COLORS if color in node), "")
        where = self._locate(f"{color}[{first_value(node, color)}]") if color else self._where
        written = Written(PlacedNode(node, color, where))
        for key in _TEXTS:
            for text in node.get(key, ()):
                if text.strip():
                    written.annotated().notes.append(Note(text.strip()))
        # The signs for bad moves are read with the analysis that gives them.
        if "TE" in node:
            written.annotated().glyphs.append(glyph(SIGN_CODES["!!" if first_value(node, "TE") == "2" else "!"]))
        if "IT" in node:
            written.annotated().glyphs.append(glyph(SIGN_CODES["!?"]))
        return written
