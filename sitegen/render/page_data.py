"""What stands once on a page, after its text: the boards' artwork, and the data that the script steps through."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from sitegen.drawing.scene import Placed, Sprite
from sitegen.drawing.svg import definitions
from sitegen.layout.boards import Frame, ReplayBoard
from sitegen.render.frame_columns import frame_columns
from sitegen.render.guess_data import GUESS_WORDS, GuessTables
from sitegen.render.move_data import MoveTables
from sitegen.render.puzzle_data import PUZZLE_WORDS, puzzle_data
from sitegen.words import Words

# Up to here, packing would save a few kilobytes at the cost of time in every build.
_MOST_WHOLE_FRAMES = 400

_SCRIPT_WORDS = (
    "first", "previous", "next", "last", "flip", "menu", "copy_link", "copy", "copied", "save_picture",
    "replay_board", "autoplay", "pause", "back_to_game", "main_line", "choose_line",
)  # fmt: skip
_QUIZ_WORDS = (
    "right", "wrong", "the_answer", "not_an_answer", "choose_from_list", "answer_on_board", "answer_from_list",
    "quiz_board", "left_to_play", "hop", "take_back", "try_again",
)  # fmt: skip


class _Places(dict[Placed, int]):
    """Numbers each placed sprite, since most of them stand in many frames."""

    def __missing__(self, item: Placed) -> int:
        self[item] = len(self)
        return self[item]


def page_data(replays: Sequence[ReplayBoard], sprites_in_text: Iterable[Sprite], words: Words) -> str:
    places = _Places()
    move_tables = MoveTables(places)
    blocks = {replay.block_id: _replay_data(replay, places, move_tables) for replay in replays}
    guess_tables = GuessTables(places)
    for replay in replays:
        if replay.guessing:
            guess_tables.add(replay.block_id, replay.guessing, [frame.anchor for frame in replay.frames])
    in_text = list(sprites_in_text)
    # The script flips the diagrams in the text too.
    sprites = list(dict.fromkeys([*(item.sprite for item in places), *in_text])) if replays else []
    artwork = [*in_text, *sprites, *(sprite.twin for sprite in sprites if sprite.twin)]
    if not artwork:
        return ""
    html = f'<svg class="sg-defs" width="0" height="0" aria-hidden="true">{definitions(artwork)}</svg>'
    if not replays:
        return html
    numbers = {sprite: number for number, sprite in enumerate(sprites)}
    data: dict[str, Any] = {
        "sprites": [_sprite_data(sprite) for sprite in sprites],
        "places": [{"sprite": numbers[sprite], "x": x, "y": y} for sprite, x, y in places],
        "words": {key: words(key) for key in _SCRIPT_WORDS},
        "blocks": blocks,
        **move_tables.shared(),
        **guess_tables.shared(),
    }
    if any(replay.guessing for replay in replays):
        data["words"] |= {key: words(key) for key in GUESS_WORDS}
    if any(replay.quiz for replay in replays):
        data["words"] |= {key: words(key) for key in _QUIZ_WORDS}
    if any(replay.puzzle for replay in replays):
        data["words"] |= {key: words(key) for key in (*_QUIZ_WORDS, *PUZZLE_WORDS)}
    if any(replay.lines_of for replay in replays):
        data["words"]["back_to_text"] = words("back_to_text")
    # With no < in it, nothing in a name can end the script element.
    text = msgspec.json.encode(data, enc_hook=str).decode().replace("<", "\\u003c")
    return f'{html}<script type="application/json" class="sg-data">{text}</script>'


def _sprite_data(sprite: Sprite) -> dict[str, Any]:
    data = {"id": sprite.id, "width": sprite.width, "height": sprite.height, "turns": sprite.turns}
    occasional = {"directed": sprite.directed, "slides": sprite.slides, "twin": sprite.twin and sprite.twin.id}
    return data | {name: value for name, value in occasional.items() if value}


def _replay_data(replay: ReplayBoard, places: _Places, move_tables: MoveTables) -> dict[str, Any]:
    numbers = {frame.anchor: number for number, frame in enumerate(replay.frames)}
    frames = [_frame_data(frame, numbers.get(frame.previous, -1), places) for frame in replay.frames]
    data: dict[str, Any] = {"main": replay.main_frames}
    if len(frames) > _MOST_WHOLE_FRAMES:
        data["columns"] = frame_columns(frames)
    else:
        data["frames"] = frames
    if replay.saved_as:
        data["savedAs"] = replay.saved_as
    if replay.lines_of:
        data |= {"parts": ["prose"], "linesOf": replay.lines_of}
    if replay.start:
        data["start"] = replay.start
    if replay.puzzle:
        data["parts"] = ["quiz", "puzzle"]
        data["puzzle"] = puzzle_data(replay.puzzle, move_tables)
    if quiz := replay.quiz:
        data["parts"] = ["quiz"]
        data["quiz"] = {
            "moves": quiz.moves and move_tables.add(quiz.moves),
            "answerFrames": quiz.answer_frames,
            "undecided": quiz.undecided,
        }
    return data


def _frame_data(frame: Frame, previous: int, places: _Places) -> dict[str, Any]:
    scene = frame.picture.scene
    data: dict[str, Any] = {
        "anchor": frame.anchor,
        "previous": previous,
        "label": frame.label,
        "speech": frame.speech,
        "description": frame.picture.description,
        "ids": dict(frame.position_ids),
        "places": [places[Placed(scene.background, 0, 0)], *map(places.__getitem__, scene.placed)],
    }
    if any(span.style for span in frame.caption):
        data["styled"] = [[span.text, *span.style] for span in frame.caption]
    if frame.repeats:
        data["repeats"] = frame.repeats
    return data
