"""Turns a page's fences into Blocks: ids, starting positions, included files and quiz answers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from sitegen.blocks.answers import ANSWER_BOX, add_analysed_answers, add_listed_answers, asks_for_analysed_answers
from sitegen.blocks.at_lines import IncludedGame, add_notes
from sitegen.blocks.block import Block, find_ply, parse_players
from sitegen.blocks.fence import (
    DIAGRAM,
    GAME,
    QUIZ,
    TAG_KEYS,
    Fence,
    default_keys,
    defaults_for,
    known_keys,
    read_keys,
    refuse_web_address,
)
from sitegen.blocks.ignored_keys import report_ignored_keys
from sitegen.blocks.includes import Folder, chosen_games, included_records, within_range
from sitegen.blocks.marks import read_marks
from sitegen.blocks.own_artwork import ArtworkFolders
from sitegen.blocks.puzzles import games_with_solutions, make_puzzles
from sitegen.games.game_files import read_records
from sitegen.games.record import Ply, Position, Record, all_plies
from sitegen.options import Options, Value
from sitegen.problems import AuthorError, Location, Mistake, Problems, our_fault, quoted, suggest
from sitegen.source import Source, slugify
from sitegen.spellings import Spellings
from sitegen.words import Words

_RESULTS = {
    "1-0": "1-0",
    "0-1": "0-1",
    "1/2-1/2": "1/2-1/2",
    "½-½": "1/2-1/2",
    "draw": "1/2-1/2",
    "0-0": "0-0",
    "*": "",
}


class Broken(Exception):
    """The block referred to has errors of its own, which have been reported."""


class BlockReader:
    """Reads the fences of one page, in order, and finds what a reference to them names."""

    def __init__(
        self,
        problems: Problems,
        words: Words,
        defaults: tuple[Mapping[str, Value], ...] = (),
        folder: Folder | None = None,
    ) -> None:
        self._problems, self._words, self._defaults, self._folder = problems, words, defaults, folder
        self._counts: Counter[str] = Counter()
        self._figures = 0
        self.artwork = ArtworkFolders(folder, defaults[0] if defaults else {})
        self._broken: set[str] = set()
        self.blocks: dict[str, Block] = {}
        self.anchors: dict[str, Block] = {}
        # What searches of the whole page have given, since the last fence was read.
        self._found: dict[str, tuple[Block, Ply] | Mistake | Broken] = {}
        self._ids: dict[str, Spellings] = {}

    def for_trial(self, problems: Problems) -> BlockReader:
        """A reader with the page's defaults and files, whose blocks are no part of the page."""
        folder = replace(self._folder, parts=[]) if self._folder else None
        return BlockReader(problems, self._words, self._defaults, folder)

    def read(self, fence: Fence) -> list[Block]:
        """A block for each game in the fence, or none if an error leaves nothing to show."""
        known = known_keys(fence.type)
        own, body = (Options(), fence.body) if fence.body.recorded else read_keys(fence.body, known, self._problems)
        for key, value in fence.keys.items():
            if key not in known:
                self._problems.error(value.where, f"unknown key {quoted(key)}", suggest(key, known))
        own = Options({**fence.keys, **own, **fence.overriding_keys})
        try:
            refuse_web_address(own, body)
            return self._read(fence, own, body)
        except AuthorError as error:
            self._problems.append(error.problem)
        except Broken:
            pass
        except Exception as error:
            self._problems.append(our_fault(error, fence.where))
        finally:
            self._found.clear()
            self._ids.clear()
        self._broken.add(own.text("id") or self._default_id(fence.type.kind))
        return []

    def _read(self, fence: Fence, own: Options, body: Source) -> list[Block]:
        game, kind = fence.type
        options = defaults_for(game, self._defaults)
        if kind == DIAGRAM:
            options.update(Options.of(game.diagram_keys))
        if len(starts := [key for key in ("position", "from", "file") if key in own]) > 1:
            raise own.error(starts[1], f"{starts[0]} and {starts[1]} both say where to start", "keep one of them")
        start, players = self._continue(fence, own, options) if "from" in own else (None, ("", ""))
        options.update(own)
        self.artwork.load(game, options, self._problems, given=fence.keys)
        answers = list(ANSWER_BOX.finditer(body.text)) if kind == QUIZ else []
        moves = body.part(0, answers[0].start()) if answers else body
        if "file" in own:
            chosen = included_records(game, options, self._folder, self._problems)
        else:
            chosen = chosen_games(read_records(game, moves, options, self._problems, start), options, self._problems)
        are_puzzles = kind == QUIZ and "file" in own and not answers
        if are_puzzles and all(asks_for_analysed_answers(game, one.record, options) for one in chosen):
            are_puzzles = False
        if are_puzzles:
            chosen = games_with_solutions(chosen, options, self._problems)
        records = [one.record for one in chosen]
        records = [replace(record, players=record.players if any(record.players) else players) for record in records]
        blocks = self._blocks(fence, own, options, [within_range(record, options) for record in records])
        if "file" in own:
            included = [IncludedGame(one.number, one.record, block) for one, block in zip(chosen, blocks, strict=True)]
            add_notes(included, moves, "id" in own, self._problems)
        if are_puzzles:
            make_puzzles(blocks, options)
        elif kind == QUIZ and len(blocks) > 1 and (answers or "file" not in own):
            hint = "choose one with game: 1"
            raise AuthorError(fence.where, "a quiz is about one position, but there are several", hint)
        elif answers:
            add_listed_answers(blocks[0], records[0], body, answers, self._problems)
        elif kind == QUIZ:
            for block in blocks:
                add_analysed_answers(block, self._problems)
        for block in blocks:
            _seat_solver(block)
        if "start" in own:
            self._open_at(blocks, own["start"])
        report_ignored_keys(fence, own, blocks, self._problems)
        return blocks

    def _continue(self, fence: Fence, own: Options, options: Options) -> tuple[Position, tuple[str, str]]:
        """The position that `from` names. The earlier block's look and letters carry on too."""
        block, ply = own.parsed("from", self.find)
        if block.game is not fence.type.game:
            raise own.error("from", f"{block.id} is a {block.game.name} block", "name a block of the same game")
        if block.record.stopped and not ply:
            raise Broken
        for key in default_keys(block.game):
            if key in block.game.setup_keys:
                options.pop(key, None)
            elif key in block.options and key not in ("boards", "show", "layout"):
                options[key] = block.options[key]
        return (ply.after if ply else block.record.end), block.record.players

    def find(self, text: str, within: Block | None = None) -> tuple[Block, Ply | None]:
        """The block or move that `id`, `id: move` or `move` names. Raises Mistake, or Broken."""
        name, _, move = (part.strip() for part in text.partition(":"))
        if name in self.blocks and not move:
            return self.blocks[name], None
        if name in self._broken:
            raise Broken
        if name in self.blocks:
            return self._find_among([self.blocks[name]], move, may_be_in_broken=False)
        if text in self.anchors:
            return self._find_among([self.anchors[text]], text)
        if within and not self._looks_like_an_id(text) and next(within.matching(text), None):
            return self._find_among([within], text)
        if text not in self._found:
            try:
                self._found[text] = self._find_on_page(text)
            except (Mistake, Broken) as fault:
                self._found[text] = fault
        found = self._found[text]
        if isinstance(found, Exception):
            raise found.with_traceback(None)
        return found

    def _looks_like_an_id(self, text: str) -> bool:
        name, colon, _ = (part.strip() for part in text.partition(":"))
        is_word = re.fullmatch(r"[^\W\d][^\W\d_]{2,}[\w-]*", name)
        return bool(is_word and name not in self.anchors and (colon or name.islower()))

    def _find_on_page(self, text: str) -> tuple[Block, Ply]:
        blocks = list(self.blocks.values())
        if self._looks_like_an_id(text):
            name = text.partition(":")[0].strip()
            cut_short = any(block.record.stopped and name.startswith(f"{block.id}-") for block in blocks)
            if not any(next(block.matching(text), None) for block in blocks) and not (self._broken or cut_short):
                raise Mistake(f"there is no block {quoted(name)}", self.suggest_id(name))
        else:
            # A figure often repeats a move of the game, and the game is what is meant.
            blocks = [block for block in blocks if block.kind == GAME and next(block.matching(text), None)] or blocks
        return self._find_among(blocks, text)

    def _find_among(self, blocks: list[Block], text: str, may_be_in_broken: bool = True) -> tuple[Block, Ply]:
        try:
            return find_ply(blocks, text, prefer_main_line=True)
        except Mistake:
            if any(block.record.stopped for block in blocks) or (self._broken and may_be_in_broken):
                raise Broken from None
            raise

    def suggest_id(self, name: str, kind: str = "") -> str:
        """A hint from the ids of one kind of block, or else from every id and anchor."""
        if kind not in self._ids:
            of_kind = (block.id for block in self.blocks.values() if block.kind == kind)
            self._ids[kind] = Spellings(of_kind if kind else [*self.blocks, *self.anchors])
        return self._ids[kind].suggest(name)

    def look_up(self, value: Value) -> tuple[Block, Ply | None] | None:
        """Like `find`, for the value of a key. A fault is reported, and gives None."""
        try:
            return self.find(value.text)
        except Mistake as mistake:
            self._problems.append(mistake.at(value.where).problem)
        except Broken:
            pass
        return None

    def _open_at(self, blocks: list[Block], start: Value) -> None:
        for block in blocks:
            if block.record.plies and (found := self.look_up(start._replace(text=f"{block.id}: {start.text}"))):
                _, ply = found
                block.opens_at = block.anchor(ply) if ply else ""

    def last_in_fence(self, where: Location) -> Block | None:
        return next((block for block in reversed(self.blocks.values()) if block.where == where), None)

    def is_broken(self, name: str) -> bool:
        return name in self._broken

    def _default_id(self, kind: str) -> str:
        self._counts[kind] += 1
        return _numbered(kind, self._counts[kind])

    def _blocks(self, fence: Fence, own: Options, options: Options, records: list[Record]) -> list[Block]:
        game, kind = fence.type
        name = own.text("id")
        if name and not (re.fullmatch(r"[^\W_][\w-]*", name) and len(name) <= 60):
            hint = f"use letters, digits and hyphens, such as {slugify(name)[:40] or 'opening'}"
            raise own.error("id", f"{quoted(name)} cannot be an id", hint)
        words = self._words.including(game.wording)
        presenter = game.presenter(options, words)
        look = (
            options.choice("boards", ("all", "notes", "none")),
            options.choice("show", ("after", "before", "both")),
            options.choice("layout", ("steps", "book", "table", "tree")),
        )
        options.flag("link_moves")  # a wrong value is reported even if there is no comment
        blocks = []
        for number, record in enumerate(records, 1):
            block = Block(
                _numbered(name, number) if name else self._default_id(kind),
                kind,
                game,
                _described(record, options),
                options,
                presenter,
                words,
                fence.where,
                *look,
            )
            block.marks = read_marks(options, presenter, record.start)
            if kind == DIAGRAM:
                self._figures += 1
            block.number = self._figures
            self._register(block)
            blocks.append(block)
        return blocks

    def _register(self, block: Block) -> None:
        anchors = [block.id, f"{block.id}-end", f"{block.id}-after", *map(block.anchor, all_plies(block.record.plies))]
        # Pictures are files, and Windows and macOS do not tell capitals apart.
        taken = self.anchors.get(block.id.lower()) or next(filter(None, map(self.anchors.get, anchors)), None)
        if taken:
            where = block.options["id"].where if "id" in block.options else block.where
            message = f"the id {block.id} clashes with the block {taken.id} on line {taken.where.line}"
            raise AuthorError(where, message, "give one of them another id")
        self.blocks[block.id] = block
        self.anchors.update(dict.fromkeys([block.id.lower(), *anchors], block))


def _seat_solver(block: Block) -> None:
    """The solver of a quiz sits at the bottom."""
    if block.answers and "orientation" not in block.options and block.answers[0].plies[0].side:
        block.presenter = block.game.presenter(Options(block.options | {"orientation": Value("second")}), block.words)


def _numbered(name: str, number: int) -> str:
    """`game`, `game2` and so on. After a digit an underscore keeps the number apart."""
    if number == 1:
        return name
    return f"{name}_{number}" if name[-1].isdigit() else f"{name}{number}"


def _described(record: Record, options: Options) -> Record:
    """With the names, tags and result that the fence's keys give."""
    if options.text("players"):
        record = replace(record, players=options.parsed("players", parse_players))
    if options.text("result"):
        result = Options(
            options | {"result": options["result"]._replace(text=options.text("result").replace("–", "-"))}
        )
        record = replace(record, result=_RESULTS[result.choice("result", list(_RESULTS))])
    tags = {key.capitalize(): options.text(key) for key in TAG_KEYS if key in options}
    return replace(record, tags={**record.tags, **tags}) if tags else record
