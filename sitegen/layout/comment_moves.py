"""`link_moves`: finds the runs of moves in a comment, and links those whose starting position is certain."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sitegen.blocks.answers import read_line
from sitegen.blocks.block import Block
from sitegen.blocks.prose import (
    CODE_SPAN,
    LINKED_MOVE,
    Run,
    are_numbered_moves,
    mentions_a_move,
    numbered_runs,
    rolled_plays,
)
from sitegen.games.record import Ply, Position
from sitegen.layout.alternatives import Branch, add_line, branch_of, has_own_boards
from sitegen.layout.boards import BlockBoards
from sitegen.layout.nodes import LinkedText, MoveLink, NoteContext
from sitegen.problems import AuthorError, Mistake, Problems
from sitegen.source import Source

_MOST_RUNS = 40  # in one comment, since each is tried from the ends of those before it
_THREAT = re.compile(r"threat|dreig|droh|menac|amenaz", re.IGNORECASE)
_GOES_ON = re.compile(r"[!?]*,?\s+then\s+")
_SENTENCE_END = re.compile(r"(?<![.\d])[.!?]\s+(?=[^\W\d_a-z])")
# Code, references, links, web addresses, tags and headings.
_MARKUP = re.compile(rf"{CODE_SPAN}|\[[^\[\]]*\](?:\([^()]*\))?|\w+://\S+|<[^<>\n]*>|(?m:^(?:#|    ).*)")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_LIST_ITEM = re.compile(r"(?m)^ *(\d+\.) +(.*)")


class _Linked(NamedTuple):
    run: Run
    end: Branch  # for a run that goes on from this one


def linked_comment(block: Block, boards: BlockBoards, text: str, context: NoteContext) -> str:
    """The same text, as a LinkedText if it has moves to link."""
    links = _links(block, boards, _blanked(_ADDRESS, text), context)
    return LinkedText(text, links) if links else text


def linked_note(
    block: Block, boards: BlockBoards, note: Source, context: NoteContext
) -> tuple[Source, tuple[str, ...]]:
    """Markdown with each linked move in a role, which every host knows how to set, and the anchors that are new."""
    if not block.options.flag("link_moves"):
        return note, ()
    visible = _blanked(_MARKUP, note.text)
    if (items := _LIST_ITEM.findall(visible)) and not are_numbered_moves(items):
        visible = re.sub(r"(?m)^ *\d+\. ", lambda match: "_" * len(match[0]), visible)
    links = _links(block, boards, visible, context)
    text, done = "", 0
    for link in links:
        inside = f"{link.anchor} {note.text[link.start : link.end]}"
        role = f"\\ :{LINKED_MOVE}:`{inside}`\\ " if note.name.endswith(".rst") else f"{{{LINKED_MOVE}}}`{inside}`"
        text += note.text[done : link.start] + role
        done = link.end
    return replace(note, text=text + note.text[done:]), tuple(link.anchor for link in links if link.is_target)


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Nothing that matches is linked. A move in it, as in an `{alt}`, still casts doubt on the runs after it."""

    def blank(match: re.Match[str]) -> str:
        return ("...a1" if mentions_a_move(match[0]) else "").ljust(len(match[0]), "¤")[: len(match[0])]

    return pattern.sub(blank, text)


def _links(block: Block, boards: BlockBoards, text: str, context: NoteContext) -> tuple[MoveLink, ...]:
    if not block.options.flag("link_moves") or not (context.follows or has_own_boards(block)):
        return ()
    comment = _Comment(block, boards, text, context)
    return tuple(comment.numbered_links() if block.game.numbers_moves else comment.roll_links())


class _Comment:
    def __init__(self, block: Block, boards: BlockBoards, text: str, context: NoteContext) -> None:
        self._block, self._boards, self._text, self._context = block, boards, text, context
        self._linked: list[_Linked] = []
        self._unlinked: list[Run] = []

    def roll_links(self) -> Iterator[MoveLink]:
        """With no numbers, only the roll can place a play: another way to play the noted one."""
        noted, branch = self._context.noted, branch_of(self._block, "alt", self._context)
        for run in rolled_plays(self._text):
            if noted and self._block.game.matches(noted, run.text[:2]) and (plies := self._read(run, branch.position)):
                yield from self._link(run, plies, branch)

    def numbered_links(self) -> Iterator[MoveLink]:
        previous = None
        for run in numbered_runs(self._text)[:_MOST_RUNS]:
            branch = self._only_start(run, previous)
            if branch and (plies := self._read(run, branch.position)):
                yield from self._link(run, plies, branch)
            else:
                self._unlinked.append(run)
            previous = run

    def _only_start(self, run: Run, previous: Run | None) -> Branch | None:
        """None if its number fits no position that the comment is about, or more than one."""
        lead = self._text[previous.end if previous else 0 : run.start]
        continued = [linked for linked in self._linked if linked.run.turns[-1] == run.turns[0].previous()]
        if previous and _GOES_ON.fullmatch(lead):
            return continued[-1].end if continued and continued[-1].run is previous else None
        sentence = _SENTENCE_END.split(lead)[-1]
        # Either may be the move that the run answers.
        if mentions_a_move(sentence) or any(other.turns[0] < run.turns[0] for other in self._unlinked):
            return None
        starts = [linked.end for linked in continued]
        roles = ["alt", "line"]
        if _THREAT.search(sentence) and not previous:
            roles.append("threat")
        for role in roles:
            try:
                branch = branch_of(self._block, role, self._context)
            except Mistake:
                continue
            if self._block.game.turn_of(branch.position) == run.turns[0]:
                starts.append(branch)
        # "Or 5. d4 exd4 6. c3, and not 6. e5" branches off within the earlier run.
        is_within_another = any(run.turns[0] in linked.run.turns[1:] for linked in self._linked)
        if not starts or is_within_another or any(start.position != starts[0].position for start in starts):
            return None
        return starts[0]

    def _read(self, run: Run, position: Position) -> Sequence[Ply]:
        """Empty unless every move is legal, and every number, capture and check is as written."""
        faults = Problems()
        try:
            record = read_line(self._block, Source(run.text), position, faults)
        except AuthorError:
            return ()
        if not record or faults or len(record.plies) != len(run.spans) or any(ply.illegal for ply in record.plies):
            return ()
        if run.turns and run.turns != tuple((ply.number, ply.side) for ply in record.plies):
            return ()
        return record.plies

    def _link(self, run: Run, plies: Sequence[Ply], branch: Branch) -> Iterator[MoveLink]:
        anchors, new = add_line(self._block, self._boards, plies, branch)
        self._linked.append(_Linked(run, Branch(plies[-1].after, anchors[-1], anchors[-1])))
        for (start, end), anchor in zip(run.spans, anchors, strict=True):
            yield MoveLink(start, end, anchor, anchor in new)
