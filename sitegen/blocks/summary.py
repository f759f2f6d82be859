"""What is said about a game in words, the same in HTML, feeds and print."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from sitegen.blocks.block import Block
from sitegen.games.protocol import Span, View
from sitegen.games.record import Note, Ply, Record, Table
from sitegen.words import Words

RESULTS = {"1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½"}


def text_of(spans: Sequence[Span]) -> str:
    return "".join(span.text for span in spans)


def known(value: str) -> str:
    """Empty for PGN's ways of saying unknown."""
    return value if value.strip("?-. ") else ""


def partial_date(text: str) -> str:
    """As much as is known, as `2026-03-14`, `2026-03` or `2026`. Other spellings stand as they are."""
    if not (match := re.fullmatch(r"([\d?]{4})[./-]([\d?]{1,2})[./-]([\d?]{1,2})", text)):
        return known(text)
    return "-".join(part.zfill(2) for part in takewhile(str.isdecimal, match.groups()))


def title(block: Block) -> str:
    record = block.record
    if any(record.players):
        return " – ".join(name or "?" for name in record.players)
    return record.tags.get("ChapterName") or record.tags.get("ChapterTitle") or ""


def facts(record: Record, words: Words) -> list[str]:
    """Event, place, date, opening and so on, as far as they are known."""
    tags = {name: known(value) for name, value in record.tags.items()}
    found = []
    if standing := record.standing:
        length = words("match_to", length=standing.length) if standing.length else words("money_play")
        found += [
            words("game_number", number=standing.number),
            length,
            "{}–{}".format(*standing.score),
            words(standing.remark),
        ]
    found += [tags.get("Event", ""), tags.get("Site", ""), partial_date(tags.get("Date", ""))]
    found.append(tags.get("Round", "") and words("round_number", number=tags["Round"]))
    found.append(" ".join(filter(None, (tags.get("ECO"), tags.get("Opening")))))
    found.append(words(record.conditions.key) if record.conditions else tags.get("Conditions", ""))
    found.append(tags.get("Annotator", "") and words("notes_by", name=tags["Annotator"]))
    return list(dict.fromkeys(filter(None, found)))


def ending(block: Block, words: Words) -> str:
    record = block.record
    if record.stopped:
        return words("record_stops", move=block.name(record.plies[-1])) if record.plies else words("record_unreadable")
    if outcome := record.outcome:
        won = words.counted("wins_points", outcome.points, player=block.player(outcome.winner), points=outcome.points)
        return f"{won} ({words(outcome.how)})" if outcome.how else won
    return "" if "range" in block.options else RESULTS.get(record.result, "")


def has_board(block: Block, ply: Ply, main_line: bool = True) -> bool:
    """Whether the text shows a board at this ply."""
    if block.boards == "none" or not main_line:
        return block.boards != "none" and (ply.diagram or bool(ply.marks))
    noted = any(isinstance(remark, Note) or (isinstance(remark, Table) and not remark.folded) for remark in ply.remarks)
    last = ply is block.record.plies[-1] and block.show != "before"
    return block.boards == "all" or noted or last or ply.diagram or ply.illegal or bool(ply.marks)


def shows_start(block: Block) -> bool:
    set_up = "position" in block.options or "FEN" in block.record.tags or "range" in block.options
    asked_for = block.record.diagram or start_view(block).marks
    return block.boards != "none" and bool(asked_for or (set_up and block.show == "after"))


def shows_end(block: Block) -> bool:
    return block.boards != "none" or block.record.pending is not None


def start_view(block: Block) -> View:
    return View(block.record.start, marks=(*block.record.marks, *block.marks))


def end_view(block: Block) -> View | None:
    """The final position, where no move's board shows it."""
    record = block.record
    if record.pending is None and not (record.plies and block.show == "before"):
        return None
    unchanged = record.pending is None and record.outcome and record.outcome.how == "passed"
    return None if unchanged else View(record.end)


def ply_views(block: Block, ply: Ply, name: str) -> dict[str, View]:
    """The one or two boards that show a ply, by the names of their files."""
    if block.show == "both":
        return {name: block.view(ply, played=False), f"{name}-after": block.view(ply, played=True)}
    return {name: block.view(ply)}


def figure_views(block: Block) -> dict[str, View]:
    """A figure shows its last move, or its position if it has no move or ends in a question."""
    record = block.record
    if not record.plies or record.pending is not None:
        return {block.id: View(record.end, marks=(*(() if record.plies else record.marks), *block.marks))}
    views = ply_views(block, record.plies[-1], block.id)
    return {name: view._replace(marks=(*view.marks, *block.marks)) for name, view in views.items()}
