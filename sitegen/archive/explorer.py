"""The job that writes an opening explorer: its script, and its index in pieces small enough to load at each step.

The pieces are scripts and not JSON, so that they load from a folder on disk as well.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sitegen.archive.explorer_index import Reached, Visit, key_of, positions_reached
from sitegen.archive.game_page import game_fence, games_for_file_page
from sitegen.archive.move_tree import PlayedLine, percentage
from sitegen.blocks.data import position_id
from sitegen.content.pages import Page
from sitegen.drawing.scene import Placed
from sitegen.drawing.svg import definitions
from sitegen.games.protocol import View
from sitegen.games.record import Position
from sitegen.games.registry import games
from sitegen.jobs.facts import Facts
from sitegen.jobs.job import Job, JobContext, JobOutput, digest
from sitegen.options import Options, Value
from sitegen.problems import Problem, Problems, our_fault
from sitegen.render.assets import explorer_script
from sitegen.source import Source
from sitegen.theme.variables import Data, relative

_USUAL_PIECE_BYTES = 12_000
_MOST_PIECE_BYTES = 40_000
_GAMES_AT_FIRST = 10
_GAMES_IN_MORE = 100
_WORDS = (
    "first", "previous", "flip", "start", "games", "score", "games_found", "show_more", "explorer_move",
    "explorer_paste", "explorer_find", "explorer_depth", "explorer_not_reached", "explorer_not_an_id",
    "explorer_failed",
)  # fmt: skip

EXPLORER_SCRIPT = "explorer.js"


@dataclass(frozen=True, kw_only=True)
class ExplorerJob(Job):
    page: Page  # the openings page
    game: str
    lines: tuple[PlayedLine, ...]

    @property
    def folder(self) -> str:
        """The dot keeps it apart from the page of any opening."""
        return f"{self.page.address}explorer.{self.game}/"

    @property
    def name(self) -> str:
        return f"{self.folder}{EXPLORER_SCRIPT}"

    def fault(self, error: Exception) -> Problem:
        """A warning, since the plain tree remains."""
        return our_fault(error, self.owner, "warning")

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        game, words = games()[self.game], context.words(self.page.language)
        reached = positions_reached(self.lines, game.id_patterns)
        start = next(iter(reached))
        fence = game_fence(context, self.page, self.game, Source(""))
        fence = fence._replace(overriding_keys={"position": Value(reached[start].position_id)})
        reader = games_for_file_page(context, self.page, self.game, JobOutput(read=output.read)).reader
        block = reader.read(fence)[0]

        addresses = {line.page.address: relative(line.page.address, self.folder) for line in self.lines}
        places: dict[Placed, int] = {}
        records: dict[str, Data] = {}
        pieces: dict[str, str] = {}
        for key, here in reached.items():
            position = self._read(here.position_id)
            scene = block.presenter.scene(View(position))
            board = [places.setdefault(item, len(places)) for item in (Placed(scene.background, 0, 0), *scene.placed)]
            rows = [_game_row(visit, addresses) for visit in here.visits.values()]
            records[key] = _record(here, game.id_patterns) | {"board": board, "games": rows[:_GAMES_AT_FIRST]}
            for number, first in enumerate(range(_GAMES_AT_FIRST, len(rows), _GAMES_IN_MORE)):
                records[key]["more"] = digest(key)
                pieces[f"{digest(key)}-{number}"] = _json(rows[first : first + _GAMES_IN_MORE])
            if (other_seat := game.opening_position(position, 1)) != game.opening_position(position, 0):
                records.setdefault(key_of(position_id(block, other_seat), game.id_patterns), {"sameAs": key})

        split = _split(records)
        pieces |= {str(number): text for number, text in enumerate(split)}
        sprites = list(dict.fromkeys(item.sprite for item in places))
        index = {
            "game": self.game,
            "start": start,
            "pieces": len(split),
            "depth": max(len(line.opening.moves) for line in self.lines),
            "idName": next(iter(game.identify(block.record.start))),
            "idPatterns": game.id_patterns,
            "artwork": definitions([*sprites, *(sprite.twin for sprite in sprites if sprite.twin)]),
            "sprites": {
                sprite.id: [sprite.width, sprite.height, sprite.turns, sprite.directed, (sprite.twin or sprite).id]
                for sprite in sprites
            },
            "places": [[sprite.id, x, y] for sprite, x, y in places],
            "words": {key: words(key) for key in _WORDS},
        }
        # A piece of another build numbers its places differently, and would draw a wrong board.
        version = digest(_json([index["places"], len(split), len(self.lines)]))[:8]
        output.add(self.name, explorer_script(_json(index | {"version": version})))
        for name, text in pieces.items():
            output.add(f"{self.folder}{name}.js", f'document.currentScript.deliver("{version}",{text});\n')

    def _read(self, written: str) -> Position:
        return games()[self.game].read(Source(""), Options({"position": Value(written)}), Problems())[0].start


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _game_row(visit: Visit, addresses: Mapping[str, str]) -> list[str]:
    line = visit.line
    link = f"{addresses[line.page.address]}#{line.opening.anchors[visit.depth]}"
    return [line.page.title, line.opening.result, line.occasion, link]


def _record(here: Reached, patterns: Sequence[str]) -> Data:
    line, depth = here.usual_way()
    opening, moves = line.opening, []
    for (move, leads_to), visits in sorted(here.moves.items(), key=lambda item: (-len(item[1]), item[0])):
        score = percentage(visit.line.points(visit.depth) for visit in visits.values())
        first = next(iter(visits.values()))
        moves.append([move, leads_to, len(visits), score, first.line.opening.numbers[first.depth]])
    return {
        "count": len(here.visits),
        "moves": moves,
        "line": [f"{opening.numbers[ply]} {opening.moves[ply]}".strip() for ply in range(depth)],
        "before": key_of(opening.positions[depth - 1], patterns) if depth else None,
    }


def _split(records: Mapping[str, Data]) -> list[str]:
    """JSON objects. A key's CRC-32 says which one has it, so the script needs no table of contents."""
    members = [(zlib.crc32(key.encode()), f"{_json(key)}:{_json(record)}") for key, record in records.items()]
    count = 1 + sum(len(text) for _, text in members) // _USUAL_PIECE_BYTES
    while True:
        groups: list[list[str]] = [[] for _ in range(count)]
        for checksum, text in members:
            groups[checksum % count].append(text)
        pieces = ["{" + ",".join(group) + "}" for group in groups]
        if max(map(len, pieces)) <= _MOST_PIECE_BYTES or count >= len(members):
            return pieces
        count += 1 + count // 8
