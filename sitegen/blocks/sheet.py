"""One page's blocks, and the references between them. This is all that a host needs.

A host adds every fence first, so that references can look ahead. Then it renders each fence's blocks,
renders the Prose among the fragments itself, and puts `page_data` after it all.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sitegen.blocks import summary
from sitegen.blocks.block import Block, Context, Fragment
from sitegen.blocks.boards import Boards, Picture
from sitegen.blocks.fence import DIAGRAM, GAME, QUIZ, Fence
from sitegen.blocks.figure_html import figure_html
from sitegen.blocks.game_html import GameHtml, branch_point, move_list, score_sheet
from sitegen.blocks.includes import Folder
from sitegen.blocks.markup import Markup
from sitegen.blocks.plain import Piece, Plain
from sitegen.blocks.quiz_html import question_view, quiz_html
from sitegen.blocks.reading import Broken, Reader, read_line
from sitegen.drawing.card import card
from sitegen.drawing.palettes import choose_palette
from sitegen.games.protocol import View
from sitegen.games.record import Ply
from sitegen.options import Value
from sitegen.problems import AuthorError, Mistake, Problems, quoted, suggest
from sitegen.source import Source, slugify
from sitegen.words import Words

STATIC = Path(__file__).with_name("static")


class Reference(NamedTuple):
    html: str
    text: str


class Sheet:
    """`files` is the address of the folder for the page's downloads. Without one, each is held in its link."""

    def __init__(
        self,
        problems: Problems,
        words: Words,
        defaults: tuple[Mapping[str, Value], ...] = (),
        folder: Folder | None = None,
        files: str = "",
    ) -> None:
        self.problems, self._words, self._files = problems, words, files
        self._reader = Reader(problems, words, defaults, folder)
        self._boards = Boards(words)
        self._markup = Markup(self._boards, words)
        self.downloads: dict[str, Callable[[], str]] = {}

    @property
    def blocks(self) -> list[Block]:
        return list(self._reader.blocks.values())

    def reserves(self, anchor: str) -> bool:
        return anchor in self._reader.anchors

    def add(self, fence: Fence) -> list[Block]:
        return self._reader.read(fence)

    def html(self, blocks: Sequence[Block]) -> Iterator[Fragment]:
        """One fence's blocks."""
        is_match = len(blocks) > 1 and all(block.record.standing and block.kind == GAME for block in blocks)
        if is_match:
            yield score_sheet(blocks, self._markup) + f'<div class="sg">{self._download(blocks)}</div>'
        for block in blocks:
            download = self._download([block]) if block.kind == GAME and not is_match else ""
            if block.kind == QUIZ:
                yield from quiz_html(block, self._markup)
            elif block.kind == DIAGRAM or not block.record.plies:
                yield from figure_html(block, self._markup, download)
            else:
                yield from GameHtml(block, self._markup).render(download)
                self._open_at_start(block)

    def plain(self, blocks: Sequence[Block]) -> Iterator[Piece]:
        for block in blocks:
            yield from Plain(block, self._markup).render()

    def page_data(self) -> str:
        return self._boards.page_data()

    def pictures(self, which: str) -> dict[str, Picture]:
        """By file name. `which` is moves, shown or none."""
        return (
            {}
            if which == "none"
            else self._boards.shown
            if which == "shown"
            else self._boards.moves | self._boards.shown
        )

    def _open_at_start(self, block: Block) -> None:
        if start := block.options.get("start"):
            found = self._look_up(start._replace(text=f"{block.id}: {start.text}"))
            self._boards.replay(block)["start"] = found and found[1] and block.anchor(found[1])

    def _download(self, blocks: Sequence[Block]) -> str:
        game, records = blocks[0].game, [block.record for block in blocks]
        if not game.download or not (records[0].plies or records[0].tags or len(records) > 1):
            return ""
        name = f"{blocks[0].id}.{game.download}"
        self.downloads[name] = lambda: game.writers()[game.download](records, Problems())
        label = escape(self._words("download", format=game.download.upper()))
        address = (
            self._files + quote(name)
            if self._files
            else f"data:text/plain;charset=utf-8,{quote(self.downloads[name]())}"
        )
        return f'<p class="sg-download"><a href="{escape(address)}" download="{name}">{label}</a></p>'

    def reference(self, role: str, source: Source, context: Context | None) -> Reference:
        """What `{role}` with the text of `source` stands for. A fault goes to `problems`, and the text stays."""
        text = " ".join(source.text.split())
        try:
            if role == "alt":
                return self._alternative(source, context)
            if role == "move":
                return self._move(text, context)
            return self._figure(text) if role == "fig" else self._moves(text)
        except Mistake as mistake:
            self.problems.append(mistake.at(source.at(0, len(source.text))).problem)
        except AuthorError as error:
            self.problems.append(error.problem)
        except Broken:
            pass
        return Reference(escape(text), text)

    def _move(self, text: str, context: Context | None) -> Reference:
        block, ply = self._reader.find(text, context.block if context else None)
        if ply is None:
            raise Mistake(
                f"{block.id} is a whole block", f"name a move, as {block.id}: and the move; or use {{moves}} or {{fig}}"
            )
        html = self._markup.move(block, ply, opening=True if block.game.numbers_moves else None)
        label = block.name(ply) if block.game.numbers_moves else summary.text_of(block.presenter.label(ply))
        return Reference(self._markup.link(block.anchor(ply) if block.kind == GAME else block.id, html), label)

    def _named(self, name: str, kind: str) -> Block:
        choices = [block.id for block in self.blocks if block.kind == kind]
        if name not in choices:
            if self._reader.is_broken(name):
                raise Broken
            raise Mistake(
                f"this page has no {kind} {quoted(name)}", suggest(name, choices) or f"give a {kind} fence this id"
            )
        return self._reader.blocks[name]

    def _figure(self, name: str) -> Reference:
        label = self._words("figure", number=self._named(name, DIAGRAM).number)
        return Reference(f'<a href="#{name}">{escape(label)}</a>', label)

    def _moves(self, name: str) -> Reference:
        block = self._named(name, GAME)
        html = move_list(block, self._markup)
        labels = (summary.text_of(block.presenter.label(ply)) for ply in block.record.plies)
        return Reference(f'<span class="sg-string">{html}</span>', block.game.separator.join(labels))

    def _alternative(self, source: Source, context: Context | None) -> Reference:
        if context is None:
            raise Mistake(
                "{alt} is an alternative to a move, and there is none here", "use it in a > note below a move"
            )
        block, markup = context.block, self._markup
        found = Problems()
        plies = read_line(block, source, context.position, found)
        if not plies and found and _is_a_reply(source, context):
            hint = "an {alt} is played instead of the noted move; for a reply, put the note below the next move"
            found[-1] = found[-1]._replace(hint=f"{found[-1].hint}\n{hint}".strip())
        self.problems += found
        if not plies:
            raise Broken
        numbered = block.game.numbers_moves
        moves = [markup.move(block, ply, True, (ply is plies[0]) if numbered else None) for ply in plies]
        text = " ".join(summary.text_of(block.presenter.caption(ply)) for ply in plies)
        if not self._boards.has_frame(context.anchor):
            return Reference(f'<span class="sg-alt">{" ".join(moves)}</span>', text)
        anchors, previous = list[str](), branch_point(markup, context)
        for index, ply in enumerate(plies):
            stem = anchors[-1] if anchors else f"{context.anchor}-alt"
            anchor = f"{stem}-{slugify(ply.move) or 'none'}"
            is_new = not self._boards.has_frame(anchor)
            if is_new:
                markup.add_frames(block, [anchor], [ply], previous)
            moves[index] = markup.link(anchor, moves[index], is_new, "sg-move sg-alt")
            anchors.append(previous := anchor)
        return Reference(" ".join(moves), text)

    def card(self, choice: Value | None = None) -> Picture | None:
        """The page's sharing card: the position that `choice` names, or else a likely one."""
        block, ply = (choice and self._look_up(choice)) or (next(iter(self.blocks), None), None)
        if block is None:
            return None
        view = block.view(ply) if ply else _key_view(block)
        palette = choose_palette(block.options, block.game.colors)
        return Picture(card(block.presenter.scene(view), palette), block.presenter.describe(view))

    def _look_up(self, value: Value) -> tuple[Block, Ply | None] | None:
        try:
            return self._reader.find(value.text)
        except Mistake as mistake:
            self.problems.append(mistake.at(value.where).problem)
        except Broken:
            pass
        return None


def _is_a_reply(source: Source, context: Context) -> bool:
    block, found = context.block, Problems()
    noted = next(block.matching(context.anchor), None)
    return bool(noted and read_line(block, source, noted.after, found) and not found)


def _key_view(block: Block) -> View:
    plies = block.record.plies
    if block.kind == QUIZ:
        return question_view(block)
    if block.kind == DIAGRAM or not plies:
        return next(iter(summary.figure_views(block).values()))
    # A race ends on a nearly empty board, so a game shown move by move is caught in its middle.
    usual = plies[len(plies) // 3] if block.show == "before" else plies[-1]
    return block.view(next((ply for ply in plies if ply.diagram), usual))
