"""Games and positions that stand on no page: a file to convert, or a position to draw."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from sitegen.blocks.block import Block
from sitegen.blocks.fence import DIAGRAM, GAME, TAG_KEYS, Fence, FenceType
from sitegen.blocks.game_choice import chosen_numbers
from sitegen.blocks.reading import BlockReader
from sitegen.blocks.shared_files import SplitFile
from sitegen.games.game_files import game_of, split_file
from sitegen.games.protocol import Game
from sitegen.games.registry import games
from sitegen.options import Options, Value, key_name
from sitegen.problems import AuthorError, Location, Problems, is_our_fault, quoted, suggest
from sitegen.source import Source
from sitegen.words import Words

_GIVEN = Location("<keys>")
_NOT_IN_A_PICTURE = ("id", "boards", "layout", "comments", "link_moves", *TAG_KEYS)


class PictureKind(NamedTuple):
    """What a picture can hold besides one board, which decides the keys that it has a use for."""

    has_text: bool = False  # a caption and names
    has_moves: bool = False  # written out
    is_animated: bool = False


_BARE_BOARD = PictureKind()


def _named(name: str) -> Game:
    if name not in games():
        raise AuthorError(_GIVEN, f"there is no game {quoted(name)}", suggest(name, games()))
    return games()[name]


def _keys(keys: Mapping[str, object]) -> dict[str, Value]:
    return {key_name(key): Value(str(value), _GIVEN) for key, value in keys.items()}


def read_blocks(source: Source, game: str | None, keys: Mapping[str, object], problems: Problems) -> list[Block]:
    """Raises AuthorError if the text is no game's."""
    fence = Fence(FenceType(_named(game) if game else game_of(source), GAME), source, source.at(), _keys(keys))
    found = Problems()
    blocks = BlockReader(found, Words()).read(fence)
    if source.recorded and "game" not in fence.keys and any(map(is_our_fault, found)):
        # Read one by one, a fault of ours costs only the game that it is in.
        found = Problems()
        reader, blocks = BlockReader(found, Words()), []
        for part in split_file(fence.type.game, source):
            blocks += reader.read(fence._replace(body=part, where=part.at()))
    problems += found
    return blocks


def _likely_games(position: str) -> list[Game]:
    """Those that recognise it. If none does, each gets a try."""
    recognising = [game for game in games().values() if game.recognises(position)]
    return recognising or list(games().values())


def _picture_keys(game: Game, keys: Mapping[str, object], problems: Problems, picture: PictureKind) -> dict[str, Value]:
    """Those that a lone picture can use. The others are reported."""
    usable, idle = {}, list(_NOT_IN_A_PICTURE)
    if not picture.has_text:
        idle += ("caption", "players")
    if not picture.has_moves:
        idle += game.text_keys
    for key, value in _keys(keys).items():
        if key in idle:
            hint = f"leave it out, or use a {game.name}-diagram fence on a page"
            problems.notice(_GIVEN, f"{key} has no effect here: a picture holds only the board", hint)
        else:
            usable[key] = value
    return usable


def _report_overruled(block: Block, keys: Mapping[str, Value], problems: Problems, picture: PictureKind) -> None:
    if not block.record.plies:
        if "position" in keys:
            problems.notice(_GIVEN, "position has no effect here: the position is given already", "leave it out")
    elif block.show == "both" and not picture.is_animated:
        hint = "draw one picture with show=before, and another with show=after"
        problems.notice(_GIVEN, "show cannot be both here: a picture holds one board", hint)


def read_file_diagram(
    source: Source, game: str | None, keys: Mapping[str, object], problems: Problems, picture: PictureKind
) -> list[Block]:
    """A game file, as a diagram fence shows it. Raises AuthorError if it is no game's."""
    kind = FenceType(_named(game) if game else game_of(source), DIAGRAM)
    fence = Fence(kind, source, source.at(), _picture_keys(kind.game, keys, problems, picture))
    parts = [source] if kind.game.splits_into_matches or source.data else split_file(kind.game, source)
    count = 0
    if len(parts) > 1:
        # Only the game that is drawn is read, so the rest of a large file costs no time and no messages.
        others = dict(fence.keys)
        choice = Options({"game": others.pop("game")} if "game" in others else {})
        numbers = chosen_numbers(len(parts), lambda: SplitFile(parts).descriptions, choice, problems)
        fence, count = fence._replace(body=parts[numbers[0]], where=parts[numbers[0]].at(), keys=others), len(numbers)
    blocks = BlockReader(problems, Words()).read(fence)
    if (count := max(count, len(blocks))) > 1:
        problems.notice(source.at(), f"only the first of {count} games is drawn", "choose with --set game=2")
    return blocks


def read_diagram(
    position: str, game: str | None, keys: Mapping[str, object], problems: Problems, picture: PictureKind = _BARE_BOARD
) -> list[Block]:
    """`position` is what the key of that name takes, or moves. Raises AuthorError if it is not clear whose."""
    source, attempts = Source(position, "<position>"), []
    for candidate in [_named(game)] if game else _likely_games(position):
        kind, found = FenceType(candidate, DIAGRAM), Problems()
        usable = _picture_keys(candidate, keys, ignored := Problems(), picture)
        given = {**usable, "position": Value(position, source.at(0, len(position)))}
        blocks = BlockReader(found, Words()).read(Fence(kind, Source(""), source.at(), given))
        if found.failed() and candidate.recognises(position):
            moves = BlockReader(as_moves := Problems(), Words()).read(Fence(kind, source, source.at(), usable))
            # A first move that needs one of the diagram's keys is still a move.
            needs_key = any(f"{key}:" in problem.hint for problem in as_moves for key in candidate.diagram_keys)
            keys_imply_moves = "position" in usable or "range" in usable
            if not as_moves.failed() or needs_key or keys_imply_moves or any(block.record.plies for block in moves):
                blocks, found = moves, as_moves
        if not found.failed():
            found += ignored
            _report_overruled(blocks[0], usable, found, picture)
        attempts.append((blocks, found))
    fitting = [attempt for attempt in attempts if not attempt[1].failed()]
    if len(fitting) > 1:
        raise AuthorError(
            source.at(), f"{quoted(position)} could be from several games", f"name one: {', '.join(games())}"
        )
    for _, found in fitting or attempts:
        problems += found
    return fitting[0][0] if fitting else []
