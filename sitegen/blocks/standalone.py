"""Games and positions that stand on no page: a file to convert, or a position to draw."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from sitegen.blocks.block import Block
from sitegen.blocks.fence import DIAGRAM, GAME, TAG_KEYS, Fence, FenceType, known_keys
from sitegen.blocks.game_choice import Descriptions, chosen_numbers, describe_record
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

# Gives a page's blocks. It takes keys that win over a fence's own, by the line that the fence opens on.
PageReader = Callable[[Problems, Mapping[int, Mapping[str, Value]]], list[Block]]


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


def read_page_diagram(
    read: PageReader, name: str, game: str | None, keys: Mapping[str, object], problems: Problems, picture: PictureKind
) -> list[Block]:
    """One of a page's blocks, as the page shows it. Raises AuthorError if there is none."""
    blocks = [block for block in read(problems, {}) if not game or block.game is _named(game)]
    if problems.failed():
        return []
    if not blocks:
        raise AuthorError(Location(name), "there are no games on this page", "name a page with a game, or a game file")
    block = _chosen_block(blocks, _keys(keys).get("game"), Location(name), problems)
    given = _picture_keys(block.game, keys, problems, picture)
    given.pop("game", None)
    known = known_keys(FenceType(block.game, block.kind))
    for key in given:
        if key not in known:
            raise AuthorError(_GIVEN, f"unknown key {quoted(key)}", suggest(key, known))
    if not given:
        return [block]
    found = Problems()
    changed = [other for other in read(found, {block.where.line: given}) if other.id == block.id]
    # A range may cut off a move that the page's text refers to, which does the picture no harm.
    is_sound = bool(changed) and not changed[0].record.stopped
    problems += [problem for problem in found if problem.where.file == _GIVEN.file or not is_sound]
    return changed


def _chosen_block(blocks: list[Block], choice: Value | None, page: Location, problems: Problems) -> Block:
    """With no choice, a game comes before the diagrams and quizzes that lead up to it."""
    if choice:
        described = Descriptions(describe_record(block.record) for block in blocks)
        numbers = chosen_numbers(len(blocks), lambda: described, Options({"game": choice}), problems)
    else:
        numbers = sorted(range(len(blocks)), key=lambda number: blocks[number].kind != GAME)
    if len(numbers) > 1:
        message = f"only number {numbers[0] + 1} of the page's {len(blocks)} games and positions is drawn"
        problems.notice(page, message, f"choose another with --set game={numbers[1] + 1}")
    return blocks[numbers[0]]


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
