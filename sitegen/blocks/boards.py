"""Everything drawn on one page: inline boards, picture files, and the scenes that the replay board shows."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from sitegen.blocks.block import Block
from sitegen.drawing.scene import Placed, Scene, Sprite
from sitegen.drawing.svg import definitions, svg_inline
from sitegen.games.protocol import View
from sitegen.words import Words

_VIEWER_WORDS = (
    "first", "previous", "next", "last", "flip", "menu", "copy_link", "copy", "copied", "save_picture",
    "replay_board", "right", "wrong", "not_an_answer", "choose_from_list", "answer_on_board", "try_again",
)  # fmt: skip


class Picture(NamedTuple):
    scene: Scene
    description: str


class _Numbering(dict[Placed, int]):
    def __missing__(self, item: Placed) -> int:
        self[item] = len(self)
        return self[item]


class Boards:
    def __init__(self, words: Words) -> None:
        self._words = words
        self._sprites: dict[Sprite, None] = {}
        self._places = _Numbering()
        self._replays: dict[str, dict[str, Any]] = {}
        self._frame_numbers: dict[str, int] = {}
        # By the name of their files: those on the page, and every main-line move.
        self.shown: dict[str, Picture] = {}
        self.moves: dict[str, Picture] = {}

    @staticmethod
    def picture(block: Block, view: View) -> Picture:
        return Picture(block.presenter.scene(view), block.presenter.describe(view))

    def inline(self, picture: Picture, name: str = "") -> str:
        """The board as HTML. With a `name` it gets files too."""
        self.define(*picture.scene.sprites())
        if name:
            self.shown[name] = picture
        return svg_inline(*picture)

    def define(self, *sprites: Sprite) -> None:
        self._sprites.update(dict.fromkeys(sprites))

    def replay(self, block: Block) -> dict[str, Any]:
        """The block's entry in the page's data, which makes it a replay board."""
        return self._replays.setdefault(block.id, {"frames": []})

    def has_frame(self, anchor: str) -> bool:
        return anchor in self._frame_numbers

    def add_frame(self, block: Block, anchor: str, after: str, view: View, label: str, speech: str) -> Picture:
        """One step of the replay board, which follows the frame `after`. The first to follow a frame is its next."""
        picture, frames = self.picture(block, view), self.replay(block)["frames"]
        self._frame_numbers[anchor] = len(frames)
        scene = picture.scene
        places = [self._places[item] for item in (Placed(scene.background, 0, 0), *scene.placed)]
        ids = block.game.identify(view.position)
        self.replay(block).setdefault("ids", list(ids))
        frames.append(
            [anchor, self._frame_numbers.get(after, -1), label, speech, picture.description, [*ids.values()], places]
        )
        return picture

    def before(self, block: Block, anchor: str) -> str:
        """The anchor of the frame that a ply's frame follows, which an alternative to it follows too."""
        frames = self.replay(block)["frames"]
        number = self._frame_numbers.get(anchor, 0)
        return str(frames[max(frames[number][1], 0)][0])

    def page_data(self) -> str:
        """The artwork and the replay data, to stand once on the page after everything else is rendered."""
        sprites = list(dict.fromkeys(item.sprite for item in self._places))
        self.define(*sprites, *(sprite.twin for sprite in sprites if sprite.twin))
        if not self._sprites:
            return ""
        html = f'<svg class="sg-defs" width="0" height="0" aria-hidden="true">{definitions(self._sprites)}</svg>'
        if not self._replays:
            return html
        numbers = {sprite: number for number, sprite in enumerate(sprites)}
        data: Mapping[str, Any] = {
            "sprites": [
                [s.id, s.width, s.height, s.turns, +s.directed, +s.slides, s.twin and s.twin.id] for s in sprites
            ],
            "places": [[numbers[sprite], x, y] for sprite, x, y in self._places],
            "words": {key: self._words(key) for key in _VIEWER_WORDS},
            "blocks": self._replays,
        }
        # With no < in it, nothing in a name can end the script element.
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
        return f'{html}<script type="application/json" class="sg-data">{text}</script>'
