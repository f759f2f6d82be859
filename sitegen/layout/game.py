"""A game: its header, its move list and its text, with a frame for every move."""

from __future__ import annotations

from collections.abc import Iterator

from sitegen.blocks.block import Block
from sitegen.games.protocol import Span
from sitegen.layout import views
from sitegen.layout.boards import BlockBoards, ReplayBoard
from sitegen.layout.branches import is_tree
from sitegen.layout.graph import evaluation_graph
from sitegen.layout.guessing import guessing
from sitegen.layout.header import ending, header
from sitegen.layout.moves import flagged, move_list, move_node
from sitegen.layout.nodes import BoardNode, DownloadNode, GameNode, MoveNode, Node, NoteContext, StepNode
from sitegen.layout.saved_names import saved_name
from sitegen.layout.step_rows import compacted
from sitegen.layout.text import BlockText
from sitegen.layout.tree import TreeText


def lay_out_game(block: Block, boards: BlockBoards, download: DownloadNode | None) -> tuple[GameNode, ReplayBoard]:
    layout = "tree" if is_tree(block) else block.layout
    text = TreeText(block, boards) if layout == "tree" else BlockText(block, boards, block.id)
    _add_main_frames(text)
    main_frames = len(boards.frames)
    caption = text.keyed_prose("caption")
    foot = (ending(block), evaluation_graph(block), download)
    body = (*_body(text), *(node for node in foot if node))
    moves = None if layout == "tree" or _text_is_the_move_list(block) else move_list(block)
    node = GameNode(block.id, layout, header(block), caption, moves, body)
    scenes = {anchor: frame.picture.scene for anchor, frame in boards.frames.items()}
    to_guess = guessing(block, text.words, scenes, {anchor: frame.previous for anchor, frame in boards.frames.items()})
    return node, ReplayBoard(
        block.id,
        tuple(boards.frames.values()),
        main_frames,
        block.opens_at,
        saved_as=saved_name(block),
        guessing=to_guess,
    )


def _text_is_the_move_list(block: Block) -> bool:
    return block.layout != "steps" and block.boards != "all" and not any(ply.remarks for ply in block.record.plies)


def _add_main_frames(text: BlockText) -> None:
    block, plies, start = text.block, text.block.record.plies, text.words("start")
    text.boards.add_frame(block.id, "", views.start_view(block), start, start)
    text.add_frames(plies, block.id)
    if view := views.end_view(block):
        is_over = block.record.pending is None or block.record.outcome
        label = text.words("final_position" if is_over else "position_to_play")
        text.boards.add_frame(f"{block.id}-end", block.anchor(plies[-1]), view, label, label)


def _body(text: BlockText) -> Iterator[Node]:
    block, record, boards = text.block, text.block.record, text.boards
    if views.shows_start(block):
        yield BoardNode(boards.show_frame(block.id), lead=text.words("start"))
    yield from text.remarks(record.intro, NoteContext(block.id, record.start, block.id, block.id))
    if isinstance(text, TreeText):
        yield text.index()
        yield from text.branches(_close(text))
        return
    if block.layout == "steps":
        yield from compacted(block, list(_steps(text)))
    else:
        yield from text.line(record.plies, is_main_line=True)
    yield from _close(text)


def _close(text: BlockText) -> Iterator[Node]:
    """What follows the main line's last move."""
    block, record, boards = text.block, text.block.record, text.boards
    end = f"{block.id}-end"
    if end in boards.frames and views.shows_end(block):
        label = boards.frames[end].label
        yield StepNode(end, "", "", MoveNode((Span(label),), label, anchor=end), boards.show_frame(end))
    follows = end if end in boards.frames else block.anchor(record.plies[-1])
    yield from text.remarks(record.closing, NoteContext(block.id, record.end, end, follows))


def _steps(text: BlockText) -> Iterator[StepNode]:
    block = text.block
    for ply in block.record.plies:
        anchor = block.anchor(ply)
        move = flagged(move_node(block, ply, in_full=True, anchor=anchor), block, ply)
        pictures = text.pictures(ply) if views.main_line_has_board(block, ply) else ()
        body = tuple(text.remarks(ply.remarks, text.context(ply)))
        yield StepNode(anchor, block.presenter.number(ply, True), block.player(ply.side), move, pictures, body)
