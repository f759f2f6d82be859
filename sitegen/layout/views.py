"""Where a block gets a board, and what each board shows."""

from __future__ import annotations

from sitegen.blocks.block import Block
from sitegen.blocks.fence import DIAGRAM, QUIZ
from sitegen.games.protocol import View
from sitegen.games.record import Mark, Note, Ply, Remark, Table


def asks_for_board(block: Block, ply: Ply) -> bool:
    """Whether the annotator called for a board at this ply, or drew on one."""
    return block.boards != "none" and (ply.diagram or bool(ply.marks))


def main_line_has_board(block: Block, ply: Ply) -> bool:
    if block.boards != "notes":
        return block.boards == "all"
    ends_the_game = ply is block.record.plies[-1] and block.show != "before"
    return ends_the_game or ply.illegal or asks_for_board(block, ply) or any(map(_is_in_sight, ply.remarks))


def _is_in_sight(remark: Remark) -> bool:
    return isinstance(remark, Note) or (isinstance(remark, Table) and not remark.folded)


def shows_start(block: Block) -> bool:
    if block.boards == "none":
        return False
    if block.record.diagram or start_view(block).marks:
        return True
    return block.show == "after" and _starts_midway(block)


def _starts_midway(block: Block) -> bool:
    """A file gives such a start in a tag that is named as the game's IDs are."""
    tagged = any(name in block.record.tags for name in block.game.identify(block.record.start))
    return tagged or "position" in block.options or "range" in block.options


def shows_end(block: Block) -> bool:
    return block.boards != "none" or block.record.pending is not None


def start_view(block: Block) -> View:
    return View(block.record.start, marks=(*block.record.marks, *block.marks))


def end_view(block: Block) -> View | None:
    """The final position, where no move's board shows it."""
    record = block.record
    if record.pending is not None:
        return View(record.end)
    if not record.plies or block.show != "before":
        return None
    if record.outcome and record.outcome.how == "passed":  # a pass moves nothing
        return None
    return View(record.end)


def ply_views(block: Block, ply: Ply, name: str) -> dict[str, View]:
    """The one or two boards that show a ply, by the names of their files."""
    if block.show == "both":
        return {name: block.view(ply, played=False), f"{name}-after": block.view(ply, played=True)}
    return {name: block.view(ply)}


def diagram_views(block: Block) -> dict[str, View]:
    """A diagram shows its last move, or its position if it has no move or ends in a question."""
    record = block.record
    if not record.plies or record.pending is not None:
        return {block.id: View(record.end, marks=_marks_on_end(block))}
    views = ply_views(block, record.plies[-1], block.id)
    return {name: view._replace(marks=(*view.marks, *block.marks)) for name, view in views.items()}


def diagram_view(block: Block) -> View:
    return diagram_views(block)[block.id]


def question_view(block: Block) -> View:
    """An answer knows the roll even when the question does not give it."""
    position = block.answers[0].plies[0].before if block.answers else block.record.end
    return View(position, marks=_marks_on_end(block))


def _marks_on_end(block: Block) -> tuple[Mark, ...]:
    record = block.record
    if not record.plies:
        return (*record.marks, *block.marks)
    if record.pending is None:
        return (*record.plies[-1].marks, *block.marks)
    return block.marks


def telling_view(block: Block) -> View:
    """The one board that stands for the block, as on a sharing card."""
    plies = block.record.plies
    if block.kind == QUIZ:
        return question_view(block)
    if block.kind == DIAGRAM or not plies:
        return diagram_view(block)
    # A race ends on a nearly empty board, so a game shown move by move is caught in its middle.
    usual = plies[len(plies) // 3] if block.show == "before" else plies[-1]
    return block.view(next((ply for ply in plies if ply.diagram), usual))
