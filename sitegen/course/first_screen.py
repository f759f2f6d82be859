"""Orders a lesson for a phone, whose first screen has room for a board and little else."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from sitegen.layout.nodes import BoardNode, GameNode, HeaderNode, LinkedText, Node, NoteNode
from sitegen.render.web_addresses import split_at_addresses

_LONGEST_QUESTION = 300  # characters; more would push the board off the screen


def question_first(nodes: Iterable[Node]) -> Iterator[Node]:
    """The teacher's opening words go above the board, and the study's web addresses below the text."""
    for node in nodes:
        if not isinstance(node, GameNode):
            yield node
            continue
        first = next((part for part in node.body if not isinstance(part, BoardNode)), None)
        if isinstance(first, NoteNode) and _can_stand_above(first):
            yield first
            node = node._replace(body=tuple(part for part in node.body if part is not first))
        yield _with_addresses_last(node)


def _can_stand_above(note: NoteNode) -> bool:
    """One with moves to play through stays in the text, where the board follows it."""
    has_moves = any(isinstance(text, LinkedText) and text.links for text in note.paragraphs)
    return not has_moves and 0 < sum(map(len, note.paragraphs)) <= _LONGEST_QUESTION


def _with_addresses_last(game: GameNode) -> GameNode:
    if not game.header or not (sources := tuple(filter(_has_address, game.header.facts))):
        return game
    header = game.header._replace(facts=tuple(fact for fact in game.header.facts if fact not in sources))
    foot = HeaderNode("", (), "", sources)
    return game._replace(header=header if header.title or header.facts else None, body=(*game.body, foot))


def _has_address(fact: str) -> bool:
    return any(address for _, address in split_at_addresses(fact))
