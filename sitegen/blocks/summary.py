"""What is said about a game in words, the same in HTML, feeds and print."""

from __future__ import annotations

import re
from itertools import takewhile

from sitegen.blocks.block import Block
from sitegen.games.record import Record
from sitegen.words import Words

RESULTS = {"1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½", "0-0": "0–0"}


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


def chapter_title(record: Record) -> str:
    """What to call a game in a list: its chapter's name, or else its players, or else its event."""
    tags = {name: " ".join(known(value).split()) for name, value in record.tags.items()}
    if name := tags.get("ChapterName") or tags.get("ChapterTitle"):
        return name
    event = tags.get("Event", "")
    # Lichess's older exports have no tag for the chapter, and call the event "Study: Chapter".
    if "/study/" in tags.get("Site", "") and (name := event.partition(": ")[2]):
        return name
    return " – ".join(filter(known, record.players)) or event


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
