"""Finds the keys that a fence accepts, but that have no effect on what it holds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from sitegen.blocks.block import Block
from sitegen.blocks.fence import GAME, QUIZ, Fence
from sitegen.games.protocol import Game
from sitegen.games.record import all_plies
from sitegen.options import Options, Value
from sitegen.problems import AuthorError, Problems
from sitegen.source import Source


def report_ignored_keys(fence: Fence, own: Options, blocks: Sequence[Block], problems: Problems) -> None:
    """`own` has the fence's keys without the defaults, which are meant for whichever blocks they suit."""
    if not own or not blocks or any(block.record.stopped for block in blocks):
        return
    if len(blocks) == 1 and not fence.body.recorded:
        for key, reason in _idle_layout_keys(blocks[0]):
            if key in own:
                problems.notice(own[key].where, f"{key} has no effect here: {reason}", "remove this key")
    for key in ("solver", "set"):
        if key in own and not blocks[0].puzzle:
            message = f"{key} has no effect here: it is for a quiz with a file and no answers"
            problems.notice(own[key].where, message, "remove this key")
    for key in _overruled_setup_keys(blocks[0], own):
        message = f"{key} has no effect here: the game's own record says how it starts"
        problems.notice(own[key].where, message, "remove this key, or change the record")


def _idle_layout_keys(block: Block) -> Iterator[tuple[str, str]]:
    """Each with the reason."""
    record = block.record
    if block.kind == GAME and record.plies:
        return
    if not record.plies and block.kind != QUIZ:
        yield "show", "there is no move to show"
        yield "start", "there is no move to open at"
    records = [record, *(answer.record for answer in block.answers)]
    plies = [ply for part in records for ply in all_plies(part.plies)]
    asks_for_boards = any(part.marks or part.diagram for part in records) or any(
        ply.marks or ply.diagram for ply in plies
    )
    if not asks_for_boards:
        yield "boards", "only a game with moves has a board for each"
        # The layout also decides how annotated moves and the players' names are set.
        if not all(record.players) and not any(ply.remarks or ply.glyphs or ply.illegal for ply in plies):
            yield "layout", "there is no text of moves to lay out"


def _overruled_setup_keys(block: Block, own: Options) -> Iterator[str]:
    """A game from a file keeps its own start. A key that only repeats what the file says does no harm."""
    game, record = block.game, block.record
    keys = [key for key in ("position", *game.setup_keys) if key in own]
    if not keys or "range" in own:
        return
    ids = game.identify(record.start)
    if not ids or not ("file" in own or record.standing or any(name in record.tags for name in ids)):
        return
    as_recorded = {"position": Value(next(iter(ids.values())))}
    for key in keys:
        asked = {name: own[name] for name in keys} if key == "position" else {**as_recorded, key: own[key]}
        if _start_ids(game, asked) != _start_ids(game, as_recorded):
            yield key


def _start_ids(game: Game, keys: Mapping[str, Value]) -> Mapping[str, str] | None:
    """Of the position that these keys set up, if they do."""
    try:
        return game.identify(game.read(Source(""), Options(keys), Problems())[0].start)
    except AuthorError:
        return None
