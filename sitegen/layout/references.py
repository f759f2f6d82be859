"""What `{move}`, `{fig}`, `{moves}` and the lines of `{alt}`, `{line}` and `{threat}` stand for."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sitegen.blocks.answers import read_line
from sitegen.blocks.block import Block
from sitegen.blocks.fence import DIAGRAM, GAME
from sitegen.blocks.prose import LENIENT_ROLES, LINKED_MOVE, looks_like_moves, opening_turn
from sitegen.blocks.reading import BlockReader, Broken
from sitegen.games.protocol import Span
from sitegen.games.record import Ply, Position
from sitegen.layout.alternatives import alternative_anchors, branch_of
from sitegen.layout.moves import move_list, move_node, number_in_prose, text_of
from sitegen.layout.nodes import AlternativeNode, InlineNode, LinkNode, MoveNode, NoteContext, UnreadRoleNode
from sitegen.layout.text_lines import TextLines, start_in_text
from sitegen.problems import AuthorError, Location, Mistake, Problems, quoted
from sitegen.source import Source

_NAME = re.compile(r"\s*([^\W_][\w-]*):\s+")


class ResolvedReference(NamedTuple):
    node: InlineNode
    text: str  # for where there can be no markup, as in a heading


class References(NamedTuple):
    """Among the blocks of a page, once they have all been read and laid out."""

    reader: BlockReader
    alternatives: Mapping[str, Ply]
    text_lines: TextLines | None = None  # None where there can be no link
    above: Location | None = None  # the nearest fence

    def resolve(self, role: str, source: Source, context: NoteContext | None, problems: Problems) -> ResolvedReference:
        """A fault goes to `problems`, and the text stays as it was written."""
        if role not in LENIENT_ROLES:
            return self._resolve(role, source, context, problems)
        found = Problems()
        resolved = self._resolve(role, source, context, found)
        if isinstance(resolved.node, AlternativeNode):
            problems.extend(found)
            return resolved
        name = _NAME.match(source.text)
        is_meant = looks_like_moves(source.text) or (name and looks_like_moves(source.text[name.end() :]))
        report = problems.warn if is_meant and self.reader.blocks else problems.notice
        for problem in found:
            report(problem.where, f"{problem.message}, so this {{{role}}} is shown as text", problem.hint)
        return ResolvedReference(UnreadRoleNode(role, source.text), f"{{{role}}}{source.text}")

    def _resolve(self, role: str, source: Source, context: NoteContext | None, problems: Problems) -> ResolvedReference:
        text = " ".join(source.text.split())
        try:
            if role == LINKED_MOVE:
                anchor, _, text = text.partition(" ")
                move = MoveNode((Span(text),), text, anchor=anchor if anchor in self.alternatives else "")
                return ResolvedReference(AlternativeNode((move,)), text)
            if role == "alt" or role in LENIENT_ROLES:
                return self._line(role, source, context, problems)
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

    def _line(self, role: str, source: Source, context: NoteContext | None, problems: Problems) -> ResolvedReference:
        block, named, moves = self._subject(role, source, context)
        in_note = context is not None and moves is source
        if context and in_note:
            branch = branch_of(block, role, context)
            position = branch.position
        else:
            position = start_in_text(block, role, moves.text, named)
        found = Problems()
        record = read_line(block, moves, position, found)
        if not record:
            if (name := _NAME.match(moves.text)) and name[1][:3].isalpha() and len(name[1]) > 2:
                self._refuse_name(name[1])
            if found:
                hint = _where_it_starts(block, role, moves, context if in_note else None)
                found[-1] = found[-1]._replace(hint=f"{found[-1].hint}\n{hint}".strip())
            problems.extend(found)
            raise Broken
        plies, turn = record.plies, opening_turn(moves.text)
        # The number chooses the position, so with a wrong one the board would be wrong too.
        number_counts = block.game.numbers_moves and not (in_note and role == "alt")
        if number_counts and turn and turn != (plies[0].number, plies[0].side):
            message = f"this {{{role}}} would start with {block.name(plies[0])}, which is numbered otherwise here"
            raise Mistake(message, "correct the number, or name the block that it is played in, as id: and the moves")
        problems.extend(found)
        if record.intro or record.closing or record.marks or any(ply.remarks for ply in plies):
            one = f"an {{{role}}}" if role == "alt" else f"a {{{role}}}"
            hint = f"put the comment after the closing backtick, and each other line in {one} of its own"
            problems.warn(moves.at(0, len(moves.text)), f"{one} shows only its moves and signs", hint)
        if in_note:
            anchors = alternative_anchors(plies, branch.stem, self.alternatives)
            return _line_node(block, plies, [anchor if anchor in self.alternatives else "" for anchor in anchors])
        if self.text_lines is None:
            return _line_node(block, plies, [""] * len(plies))
        return _line_node(block, plies, *self.text_lines.add(block, plies))

    def _subject(self, role: str, source: Source, context: NoteContext | None) -> tuple[Block, Ply | None, Source]:
        """The block that a line is played in, the move that it names if any, and its moves."""
        named, moves, match = None, source, _NAME.match(source.text)
        name = match[1] if match and not match[1].isdecimal() else ""  # 31: is a roll
        if match and (name in self.reader.blocks or name in self.reader.anchors or self.reader.is_broken(name)):
            block, named = self.reader.find(name)
            moves = source.part(match.end())
        elif context:
            return self.reader.blocks[context.block_id], None, source
        elif self.above is None:
            if len(name) > 2:
                self._refuse_name(name)
            hint = "put it below a game or diagram or in a > note, or name one, as id: and the moves"
            raise Mistake(f"there is no position above this {{{role}}} to play it from", hint)
        elif found := self.reader.last_in_fence(self.above):
            block = found
        else:
            raise Broken
        if block.record.stopped:
            raise Broken
        return block, named, moves

    def _refuse_name(self, name: str) -> None:
        raise Mistake(f"there is no block {quoted(name)}", self.reader.suggest_id(name) or "give a fence this id")


def _line_node(
    block: Block, plies: Sequence[Ply], anchors: list[str], targets: Sequence[str] = ()
) -> ResolvedReference:
    moves, words = [], []
    for ply, anchor in zip(plies, anchors, strict=True):
        number = number_in_prose(block, ply, opening=ply is plies[0])
        move = move_node(block, ply, in_full=True, number=number, anchor=anchor)
        moves.append(move._replace(is_target=anchor in targets))
        signs = "".join(sign.text if sign.judges_the_move else f" {sign.text}" for sign in move.signs)
        words.append(f"{number} {move.spelled_out}{signs}".strip())
    return ResolvedReference(AlternativeNode(tuple(moves)), " ".join(words))


def _where_it_starts(block: Block, role: str, moves: Source, context: NoteContext | None) -> str:
    """A hint for a line that cannot be played."""
    if context is None:
        return f"it is played in the block {block.id}, on line {block.where.line}; name another as id: and the moves"
    if role == "alt" and context.noted and _is_legal(block, moves, context.noted.after):
        return "an {alt} is played instead of the noted move; for a reply, write {line}"
    if role != "alt" and _is_legal(block, moves, context.position):
        return f"a {{{role}}} is played after the noted move; for a move instead of it, write {{alt}}"
    if role == "line":
        return "a {line} starts with the reply; if the same side moves again, write {threat}"
    return ""


def _is_legal(block: Block, moves: Source, position: Position) -> bool:
    found = Problems()
    return bool(read_line(block, moves, position, found) and not found)
