"""The parts of a draft that come from a file's own analysis: quizzes, marks, `at` lines and the report."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sitegen.blocks.at_lines import IncludedGame, at_line
from sitegen.blocks.block import Block
from sitegen.blocks.data import position_id
from sitegen.blocks.report import ListedMistake, Report
from sitegen.games.annotation import escape_markdown, tagged
from sitegen.games.record import Number, Ply, Record, Table
from sitegen.games.review import SIGNS, markdown_note, signed

_CHOICES = 4
_VERDICTS = dict(zip(SIGNS, ("a dubious move", "a mistake", "a blunder"), strict=True))


def at_lines(blocks: Sequence[Block], mistakes: Sequence[ListedMistake]) -> list[str]:
    """One for each ply with a mistake, in the order of play. It shows a board, and the author writes under it."""
    lines = []
    for number, block in enumerate(blocks, 1):
        anchors = {mistake.judged.ply.anchor for mistake in mistakes if mistake.block is block}
        game = IncludedGame(number, block.record, block)
        lines += [at_line(game, ply) for ply in block.record.plies if ply.anchor in anchors]
    return lines


def marked(block: Block, mistakes: Sequence[ListedMistake]) -> Record:
    """With a sign and a note at each mistake. A fence has no way to write the file's tables."""
    plies = {ply.anchor: ply for ply in block.record.plies}
    for mistake in mistakes:
        if mistake.block is block:
            ply = plies[mistake.judged.ply.anchor]
            glyphs = ply.glyphs if mistake.is_missed_double else signed(ply, mistake.judged.sign)
            best = f" Best: {escape_markdown(mistake.best)}." if mistake.best else ""
            note = markdown_note(f"Played: {_played(mistake)} ({mistake.loss}).{best}")
            plies[ply.anchor] = ply._replace(glyphs=glyphs, remarks=(*ply.remarks, note))
    return replace(block.record, plies=tuple(plies.values()))


def report_markdown(report: Report, block_ids: dict[Block, str]) -> Iterator[str]:
    """The figures, the mistakes with links to their boards, and the method."""
    yield _table([("Player", *map(_name, report.players)), *report.figures()], "|---|--:|--:|")
    rows = [("Where", "Player", "Played", "Best", "Loss")]
    for mistake in report.mistakes():
        block, ply = mistake.block, mistake.judged.ply
        link = f"[{mistake.place}](#{block_ids[block]}-{ply.anchor})"
        rows.append((link, _name(block.player(ply.side)), _played(mistake), _name(mistake.best), mistake.loss))
    if len(rows) > 1:
        yield _table(rows, "|---|---|---|---|--:|")
    yield escape_markdown(report.method())


def quiz_body(mistake: ListedMistake, file: str) -> str:
    """Empty where the analysis does not say enough to ask the question. `file` is empty if it cannot be included."""
    block, (ply, decision, is_cube) = mistake.block, mistake.judged
    has_equities = any(isinstance(table, Table) and "equity" in table.columns for table in ply.remarks)
    if file and is_cube and has_equities and not mistake.is_missed_double:
        # The file's table then supplies all the cube's answers, with their equities.
        game = block.record.standing.number if block.record.standing else 1
        span = f"{ply.number}-{ply.number}"
        return tagged([("file", file), ("game", str(game)), ("range", span), ("choices", "shown")])
    position, played = ply.before, ply.move
    if mistake.is_missed_double:
        index = block.record.plies.index(ply)
        if index == 0:
            return ""
        position, played = block.record.plies[index - 1].after, "no double"
    if decision.best in ("", played):
        return ""
    notes = {} if is_cube else dict(_other_candidates(ply, decision.best))
    notes |= {decision.best: "", played: played_note(mistake.judged.sign, decision.loss)}
    lines = [f"position: {position_id(block, position)}", ""]
    # In the order of their text, which gives nothing away.
    for move, note in sorted(notes.items()):
        lines.append(f"- [{'x' if move == decision.best else ' '}] {move.capitalize() if is_cube else move}")
        if note:
            lines.append(f"> {note}")
    return "\n".join(lines)


def played_note(sign: str, loss: float | None = None) -> str:
    """Under the wrong answer that the player chose."""
    cost = "" if loss is None else f" that loses {loss:.3f}"
    return f"This was played in the game: {_VERDICTS[sign]}{cost}."


def _other_candidates(ply: Ply, best: str) -> list[tuple[str, str]]:
    """Plays that lose something, each with its loss."""
    found = []
    for table in ply.remarks:
        if isinstance(table, Table) and "error" in table.columns:
            for row in table.rows:
                error = row.cells[table.columns.index("error")]
                is_worse = isinstance(error, Number) and error.text.startswith("-") and error.text.strip("-0.")
                if row.ply and row.ply.move not in (best, ply.move) and is_worse:
                    assert isinstance(error, Number)
                    found.append((row.ply.move, f"Loses {error.text[1:]}"))
    return found[: _CHOICES - 2]


def _played(mistake: ListedMistake) -> str:
    block, ply = mistake.block, mistake.judged.ply
    caption = "".join(span.text for span in block.presenter.caption(ply))
    return escape_markdown(block.words("no_double") if mistake.is_missed_double else caption) + mistake.judged.sign


def _name(text: str) -> str:
    return escape_markdown(" ".join(text.split()))


def _table(rows: Sequence[Sequence[str]], rule: str) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([head, rule, *body])
