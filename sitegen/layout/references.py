"""What `{move}`, `{alt}`, `{fig}` and `{moves}` stand for. Resolving one changes nothing, so order does not matter."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from sitegen.blocks.block import Block
from sitegen.blocks.fence import DIAGRAM, GAME
from sitegen.blocks.reading import BlockReader, Broken, read_line
from sitegen.games.record import Ply, Record
from sitegen.layout.alternatives import alternative_anchors
from sitegen.layout.moves import move_list, move_node, number_in_prose, text_of
from sitegen.layout.nodes import AlternativeNode, InlineNode, LinkNode, NoteContext
from sitegen.problems import AuthorError, Mistake, Problems, quoted
from sitegen.source import Source


class ResolvedReference(NamedTuple):
    node: InlineNode
    text: str  # for where there can be no markup, as in a heading


class References(NamedTuple):
    """Among the blocks of a page, once they have all been read and laid out."""

    reader: BlockReader
    alternatives: Mapping[str, Ply]

    def resolve(self, role: str, source: Source, context: NoteContext | None, problems: Problems) -> ResolvedReference:
        """A fault goes to `problems`, and the text stays as it was written."""
        text = " ".join(source.text.split())
        try:
            if role == "alt":
                return self._alternative(source, context, problems)
            if role == "move":
                return self._move(text, context)
            if role == "fig":
                return self._figure(text)
            return self._moves(text)
        except Mistake as mistake:
            problems.append(mistake.at(source.at(0, len(source.text))).problem)
        except AuthorError as error:
            problems.append(error.problem)
        except Broken:
            pass
        return ResolvedReference(LinkNode(text), text)

    def _move(self, text: str, context: NoteContext | None) -> ResolvedReference:
        block, ply = self.reader.find(text, self.reader.blocks[context.block_id] if context else None)
        if ply is None:
            hint = f"name a move, as {block.id}: and the move; or use {{moves}} or {{fig}}"
            raise Mistake(f"{block.id} is a whole block", hint)
        anchor = block.anchor(ply) if block.kind == GAME else block.id
        move = move_node(block, ply, number=number_in_prose(block, ply), anchor=anchor)
        return ResolvedReference(move, f"{move.number} {text_of(move.spans)}".strip())

    def _named(self, name: str, kind: str) -> Block:
        block = self.reader.blocks.get(name)
        if block and block.kind == kind:
            return block
        if self.reader.is_broken(name):
            raise Broken
        hint = self.reader.suggest_id(name, kind) or f"give a {kind} fence this id"
        raise Mistake(f"this page has no {kind} {quoted(name)}", hint)

    def _figure(self, name: str) -> ResolvedReference:
        block = self._named(name, DIAGRAM)
        label = block.words("figure", number=block.number)
        return ResolvedReference(LinkNode(label, name), label)

    def _moves(self, name: str) -> ResolvedReference:
        node = move_list(self._named(name, GAME))
        return ResolvedReference(node, node.separator.join(text_of(move.spans) for move in node.moves))

    def _alternative(self, source: Source, context: NoteContext | None, problems: Problems) -> ResolvedReference:
        if context is None:
            hint = "use it in a > note below a move"
            raise Mistake("{alt} is an alternative to a move, and there is none here", hint)
        block = self.reader.blocks[context.block_id]
        plies = _read_alternative(block, source, context, problems).plies
        moves = []
        for ply, anchor in zip(plies, alternative_anchors(plies, context, self.alternatives), strict=True):
            number = number_in_prose(block, ply, opening=ply is plies[0])
            link = anchor if anchor in self.alternatives else ""
            moves.append(move_node(block, ply, in_full=True, number=number, anchor=link))
        return ResolvedReference(AlternativeNode(tuple(moves)), " ".join(move.spelled_out for move in moves))


def _read_alternative(block: Block, source: Source, context: NoteContext, problems: Problems) -> Record:
    """Raises Broken, once its faults are in `problems`."""
    found = Problems()
    record = read_line(block, source, context.position, found)
    if not record and found and _is_a_reply(block, source, context):
        hint = "an {alt} is played instead of the noted move; for a reply, put the note below the next move"
        found[-1] = found[-1]._replace(hint=f"{found[-1].hint}\n{hint}".strip())
    problems.extend(found)
    if not record:
        raise Broken
    if record.intro or record.closing or record.marks or any(ply.remarks for ply in record.plies):
        hint = "put the comment after the closing backtick, and each other line in an {alt} of its own"
        problems.warn(source.at(0, len(source.text)), "an {alt} shows only its moves and signs", hint)
    return record


def _is_a_reply(block: Block, source: Source, context: NoteContext) -> bool:
    found = Problems()
    noted = next(block.matching(context.anchor), None)
    return bool(noted and read_line(block, source, noted.after, found) and not found)
