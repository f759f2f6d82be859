"""The one way in: the blocks of a fence to their layout."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sitegen.blocks.block import Block
from sitegen.blocks.fence import DIAGRAM, GAME, QUIZ
from sitegen.games.record import Ply
from sitegen.layout.boards import BlockBoards, ReplayBoard
from sitegen.layout.diagram import lay_out_diagram
from sitegen.layout.game import lay_out_game
from sitegen.layout.header import download
from sitegen.layout.names import PageNames
from sitegen.layout.nodes import DownloadNode, Node, Picture, ScoreSheetNode
from sitegen.layout.quiz import lay_out_quiz
from sitegen.layout.report import report_nodes
from sitegen.layout.tables import score_table
from sitegen.layout.text_lines import line_board
from sitegen.problems import Location, Problems


class FenceLayout(NamedTuple):
    nodes: tuple[Node, ...]
    replays: tuple[ReplayBoard, ...]
    shown: tuple[Picture, ...]  # the pictures in the text
    main_line: tuple[Picture, ...]  # one for every main-line move of a game
    downloads: tuple[DownloadNode, ...]
    alternatives: Mapping[str, Ply]  # what the notes name with {alt}, by anchor
    where: Location = Location("<page>")  # of the fence


def lay_out_fence(blocks: Sequence[Block], names: PageNames | None = None) -> FenceLayout:
    """`names` is the page's, where the fence has others around it."""
    names = names or PageNames(Problems())
    is_match = len(blocks) > 1 and all(block.record.standing and block.kind == GAME for block in blocks)
    parts = [_lay_out_block(block, names, offers_download=not is_match) for block in blocks]
    # A match's report goes with its score sheet. A lone game is read before it is judged.
    parts.insert(0 if is_match else len(parts), FenceLayout(report_nodes(blocks), (), (), (), (), {}))
    if is_match:
        match_file = download(blocks, names)
        score_sheet = ScoreSheetNode(score_table(blocks, blocks[0].words), match_file)
        parts.insert(0, FenceLayout((score_sheet,), (), (), (), (match_file,) if match_file else (), {}))
    return joined(parts)


def joined(parts: Sequence[FenceLayout]) -> FenceLayout:
    return FenceLayout(
        nodes=tuple(node for part in parts for node in part.nodes),
        replays=tuple(replay for part in parts for replay in part.replays),
        shown=tuple(picture for part in parts for picture in part.shown),
        main_line=tuple(picture for part in parts for picture in part.main_line),
        downloads=tuple(file for part in parts for file in part.downloads),
        alternatives={anchor: ply for part in parts for anchor, ply in part.alternatives.items()},
    )


def _lay_out_block(block: Block, names: PageNames, offers_download: bool) -> FenceLayout:
    boards = BlockBoards(block, names)
    game_file = download([block], names) if offers_download and block.kind == GAME else None
    node: Node
    replay, main_line = None, []
    if block.kind == QUIZ:
        node, replay = lay_out_quiz(block, boards)
    elif block.kind == DIAGRAM or not block.record.plies:
        node = lay_out_diagram(block, boards, game_file)
        replay = line_board(block, boards, "notes") if boards.frames else None
    else:
        node, replay = lay_out_game(block, boards, game_file)
        main_line = [boards.as_file(boards.frames[block.anchor(ply)].picture) for ply in block.record.plies]
    names.claim_anchors(block, boards.anchors)
    shown = list(boards.shown.values())
    if block.has_file_for_each_move:
        shown += main_line
    return FenceLayout(
        nodes=(node,),
        replays=(replay,) if replay else (),
        shown=tuple(shown),
        main_line=tuple(main_line),
        downloads=(game_file,) if game_file else (),
        alternatives=boards.alternatives,
    )
