"""A game file as a set of puzzles, with no page to name it."""

from __future__ import annotations

from dataclasses import replace

from sitegen.blocks.block import Block
from sitegen.blocks.fence import QUIZ, Fence, FenceType
from sitegen.blocks.includes import Folder
from sitegen.games.game_files import game_of, read_game_file
from sitegen.layout.fence import FenceLayout
from sitegen.layout.nodes import QuizNode
from sitegen.options import Value
from sitegen.render.page_games import PageGames
from sitegen.source import Source


def puzzles_of_file(file: Value, folder: Folder, games: PageGames) -> FenceLayout:
    """Raises AuthorError if the file is no game's."""
    game = game_of(read_game_file(folder.find(file), file.where.file, games.encoding))
    layout = games.add(Fence(FenceType(game, QUIZ), Source("", file.where.file), file.where, {"file": file}))
    whole_games = {block.id for block in games.blocks if _is_whole_game(block)}
    if whole_games:
        message = (
            f"left out for not starting from a set-up position: {len(whole_games)} of the {len(games.blocks)} games"
        )
        hint = "let an engine find puzzles in whole games: sitegen convert FILE --analyse --quiz"
        games.problems.warn(file.where, message, hint)
    puzzles = (node for node in layout.nodes if isinstance(node, QuizNode) and node.id not in whole_games)
    return layout._replace(nodes=tuple(puzzles))


def _is_whole_game(block: Block) -> bool:
    """Only a game from the usual start has an opening."""
    return bool(block.puzzle and block.game.opening(replace(block.record, plies=block.answers[0].plies)))
