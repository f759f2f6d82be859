"""A game as HTML: its header, its move list, and its text with boards, notes and variations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape

from sitegen.blocks import summary
from sitegen.blocks.block import Block, Context, Fragment
from sitegen.blocks.boards import Picture
from sitegen.blocks.graph import evaluation_graph
from sitegen.blocks.markup import Markup
from sitegen.games.record import Note, Ply, Remark, Table, Variation


def header(block: Block, markup: Markup) -> str:
    names, facts = escape(summary.title(block)), summary.facts(block.record, markup.words)
    if block.layout == "steps" and all(block.record.players):  # the steps name players, and the board shows colours
        sides = (
            f"{escape(block.player(side))} <small>({escape(block.presenter.side_name(side))})</small>"
            for side in (0, 1)
        )
        names = " – ".join(sides)
    result = "" if block.record.outcome else summary.RESULTS.get(block.record.result, "")
    html = f'<p class="sg-players">{names}{f" <span>{result}</span>" * bool(result)}</p>' * bool(names)
    html += f'<p class="sg-facts">{escape(" · ".join(facts))}</p>' * bool(facts)
    return html and f'<div class="sg-head">{html}</div>'


def score_sheet(blocks: Sequence[Block], markup: Markup) -> str:
    """A match's games, each linked, with the score after it."""
    words, rows = markup.words, []
    for block in blocks:
        standing, outcome = block.record.standing, block.record.outcome
        assert standing, "only a match has a score sheet"
        cells = ""
        for side, score in enumerate(standing.score):
            won = outcome and outcome.winner == side and outcome.points
            cells += f"<td><b>{score + won}</b> <small>+{won}</small></td>" if won else f"<td>{score}</td>"
        remarks = (words(outcome.how) if outcome else words("unfinished"), words(standing.remark))
        link = f'<a href="#{block.id}">{escape(words("game_number", number=standing.number))}</a>'
        rows.append(f'<tr><th scope="row">{link}</th>{cells}<td>{escape(", ".join(filter(None, remarks)))}</td></tr>')
    names = (words("game"), blocks[0].player(0), blocks[0].player(1), words("result"))
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in names)
    return f'<div class="sg sg-sheet">{markup.scrolling_table("score_sheet", head, rows)}</div>'


class GameHtml:
    def __init__(self, block: Block, markup: Markup) -> None:
        self._block, self._markup, self._boards, self._words = block, markup, markup.boards, markup.words
        self._pictures: dict[str, Picture] = {}

    def render(self, download: str) -> Iterator[Fragment]:
        """`download` is a link to put at the foot, or empty."""
        block, record, markup = self._block, self._block.record, self._markup
        self._add_main_frames()
        yield f'<div class="sg sg-game sg-{block.layout}" id="{block.id}">{header(block, markup)}'
        if caption := markup.keyed_prose(block, "caption"):
            yield from ('<p class="sg-facts">', *caption, "</p>")
        yield f'<div class="sg-body"><div class="sg-stage">{self._move_list()}</div><div class="sg-text">'
        if summary.shows_start(block):
            yield self._figure(self._boards.inline(self._pictures[block.id], block.id), escape(self._words("start")))
        yield from self._remarks(record.intro, Context(block, record.start, block.id))
        yield from self._steps() if block.layout == "steps" else self._line(record.plies, 0)
        end = f"{block.id}-end"
        if end in self._pictures and summary.shows_end(block):
            board, label = self._boards.inline(self._pictures[end], end), markup.link(end, escape(self._end_label()))
            yield f'<figure class="sg-step" id="{end}"><div class="sg-boards">{board}</div>'
            yield f'<figcaption><p class="sg-caption">{label}</p></figcaption></figure>'
        yield from self._remarks(record.closing, Context(block, record.end, end))
        if ending := summary.ending(block, self._words):
            yield f'<p class="{"sg-stopped" if record.stopped else "sg-result"}">{escape(ending)}</p>'
        yield f"{evaluation_graph(block, self._words)}{download}</div></div></div>"

    def _end_label(self) -> str:
        return self._words("final_position" if self._block.record.pending is None else "position_to_play")

    def _add_main_frames(self) -> None:
        block, plies, start = self._block, self._block.record.plies, self._words("start")
        self._pictures[block.id] = self._boards.add_frame(block, block.id, "", summary.start_view(block), start, start)
        anchors = [block.anchor(ply) for ply in plies]
        self._pictures |= self._markup.add_frames(block, anchors, plies, block.id)
        self._boards.moves |= {anchor: self._pictures[anchor] for anchor in anchors}
        if view := summary.end_view(block):
            end, label = f"{block.id}-end", self._end_label()
            self._pictures[end] = self._boards.add_frame(block, end, anchors[-1], view, label, label)
        self._boards.replay(block)["main"] = len(self._pictures)

    def _move_list(self) -> str:
        block, markup = self._block, self._markup
        plies = block.record.plies
        if block.layout != "steps" and block.boards != "all" and not any(ply.remarks for ply in plies):
            return ""  # the text is the move list
        label = escape(self._words("moves"))
        return f'<p class="sg-line" role="group" aria-label="{label}">{move_list(block, markup)}</p>'

    def _boards_of(self, ply: Ply) -> str:
        block, anchor = self._block, self._block.anchor(ply)
        if block.show != "both":
            return self._boards.inline(self._pictures[anchor], anchor)
        views = summary.ply_views(block, ply, anchor)
        return "".join(self._boards.inline(self._boards.picture(block, view), name) for name, view in views.items())

    def _figure(self, boards: str, caption: str, anchor: str = "") -> str:
        target = f' id="{anchor}"' if anchor else ""
        inside = f'<div class="sg-boards">{boards}</div><figcaption>{caption}</figcaption>'
        return f'<figure class="sg-inset"{target}>{inside}</figure>'

    def _context(self, ply: Ply) -> Context:
        return Context(self._block, ply.before, self._block.anchor(ply))

    def _steps(self) -> Iterator[Fragment]:
        """Each ply by itself, in full, beside its board."""
        block, markup = self._block, self._markup
        for ply in block.record.plies:
            anchor, number = block.anchor(ply), block.presenter.number(ply, True)
            who = f'<span class="sg-who">{escape(f"{number} {block.player(ply.side)}".strip())}</span>'
            link = markup.link(anchor, markup.move(block, ply, full=True))
            caption = f'<p class="sg-caption">{who} {link}{markup.flag(ply)}</p>'
            if summary.has_board(block, ply):
                yield f'<figure class="sg-step" id="{anchor}"><div class="sg-boards">{self._boards_of(ply)}</div>'
                yield f"<figcaption>{caption}"
                yield from (*self._remarks(ply.remarks, self._context(ply)), "</figcaption></figure>")
            else:
                yield from (
                    f'<div class="sg-step" id="{anchor}">{caption}',
                    *self._remarks(ply.remarks, self._context(ply)),
                    "</div>",
                )

    def _line(self, plies: Sequence[Ply], depth: int, lead: str = "") -> Iterator[Fragment]:
        """Runs of moves, broken wherever there is something to show or say. `lead` opens the first run."""
        block, markup = self._block, self._markup
        run: list[tuple[Ply, str]] = []
        opening = True
        for ply in plies:
            anchor, has_board = block.anchor(ply), summary.has_board(block, ply, not depth)
            tabled = block.layout == "table" and not depth
            html = markup.link(
                anchor, markup.move(block, ply, opening=None if tabled else opening), not has_board
            ) + markup.flag(ply)
            remarks = list(ply.remarks)
            # Inside a variation a short comment runs on with the moves, as in a book.
            while depth and remarks and (aside := _aside(remarks[0])):
                html += f" {aside}"
                del remarks[0]
            run.append((ply, html))
            opening = bool(ply.remarks or has_board)
            if remarks or has_board or ply is plies[-1]:
                yield (
                    _move_table(block, run)
                    if tabled
                    else f'<p class="sg-moves">{lead}{" ".join(html for _, html in run)}</p>'
                )
                run, lead = [], ""
            if has_board:
                moment = self._words("after_move", move="\0") if block.show == "after" else "\0"
                yield self._figure(
                    self._boards_of(ply), escape(moment).replace("\0", markup.move(block, ply, True, True)), anchor
                )
            yield from self._remarks(remarks, self._context(ply), depth)

    def _remarks(self, remarks: Sequence[Remark], context: Context, depth: int = 0) -> Iterator[Fragment]:
        block, markup = self._block, self._markup
        for remark in remarks:
            if isinstance(remark, Note):
                yield from markup.note(remark, context)
            elif isinstance(remark, Table):
                yield self._table(remark, context)
            else:
                anchors = map(block.anchor, remark.plies)
                self._pictures |= markup.add_frames(block, anchors, remark.plies, branch_point(markup, context))
                yield from self._variation(remark, context, depth + 1)

    def _variation(self, variation: Variation, context: Context, depth: int) -> Iterator[Fragment]:
        yield '<div class="sg-variation">'
        asides = [_aside(note) for note in variation.intro]
        if not all(asides):
            yield from self._remarks(variation.intro, context)
        yield from self._line(variation.plies, depth, "".join(f"{aside} " for aside in asides) * all(asides))
        yield "</div>"

    def _table(self, table: Table, context: Context) -> str:
        anchors = []
        for rank, row in enumerate(table.rows, 1):
            if row.ply:
                anchors.append(f"{context.anchor}-choice{rank}")
                self._markup.add_frames(self._block, anchors[-1:], [row.ply], branch_point(self._markup, context))
        return self._markup.table(self._block, table, anchors, are_targets=True)


def branch_point(markup: Markup, context: Context) -> str:
    """The frame that an alternative follows."""
    if context.anchor == f"{context.block.id}-end":
        return context.anchor
    return markup.boards.before(context.block, context.anchor)


def _aside(remark: Remark) -> str:
    if isinstance(remark, Note) and not remark.markdown and "\n" not in remark.text:
        return f'<span class="sg-aside">{escape(remark.text)}</span>'
    return ""


def move_list(block: Block, markup: Markup) -> str:
    """The main line with every move linked: a Nactation string, or numbered moves."""
    plies, separator = block.record.plies, block.game.separator
    numbered = block.game.numbers_moves
    links = (
        markup.link(block.anchor(ply), markup.move(block, ply, opening=(ply is plies[0]) if numbered else None))
        for ply in plies
    )
    return (separator if numbered else f"{escape(separator)}<wbr>").join(links)


def _move_table(block: Block, run: list[tuple[Ply, str]]) -> str:
    rows: list[list[str]] = []
    for ply, html in run:
        if not rows or ply.side == 0 or rows[-1][2]:
            rows.append([escape(block.presenter.number(ply, True)), "", ""])
        rows[-1][1 + ply.side] = html + f' <small class="sg-clock">{escape(ply.clock)}</small>' * bool(ply.clock)
    body = "".join(
        f'<tr><th scope="row">{number}</th><td>{left or "…"}</td><td>{right}</td></tr>' for number, left, right in rows
    )
    return f'<table class="sg-moves"><tbody>{body}</tbody></table>'
