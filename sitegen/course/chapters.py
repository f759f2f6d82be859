"""What a course knows about each chapter, and the title and address that its lesson gets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten

from sitegen.blocks.block import Block
from sitegen.blocks.data import position_id
from sitegen.blocks.summary import chapter_title, known, partial_date
from sitegen.games.record import Note
from sitegen.jobs.job import digest
from sitegen.names import portable
from sitegen.source import slugify
from sitegen.words import Words

_LONGEST_NAME = 60  # in an address
_LONGEST_SUMMARY = 160
_SIDES = {"white": "first", "black": "second"}


@dataclass(frozen=True)
class Chapter:
    """Empty strings stand for what is unknown."""

    part: int  # which of its batch's texts it is in
    # Where it is in a text of several games: either its own characters, or else the number that `game:` takes.
    span: tuple[int, int] | None
    game_number: int
    title: str
    name: str  # for its address
    distinctions: tuple[str, ...]  # players, event, round and date, for chapters of one title
    summary: str
    orientation: str
    header_print: str
    moves_print: str


def chapter_of(block: Block, part: int, span: tuple[int, int] | None, game_number: int) -> Chapter:
    record = block.record
    tags = {name: known(value) for name, value in record.tags.items()}
    title = name = chapter_title(record)
    if record.standing and record.plies:
        title, name = block.words("game_number", number=record.standing.number), f"game-{record.standing.number}"
    distinctions = (
        " – ".join(filter(known, record.players)),
        tags.get("Event", "").strip(),
        block.words("round_number", number=tags["Round"]) if tags.get("Round") else "",
        partial_date(tags.get("Date", "")),
    )
    start = position_id(block, record.start if record.plies else record.end)
    opening_note = next((remark.text for remark in (*record.intro, *record.closing) if isinstance(remark, Note)), "")
    return Chapter(
        part=part,
        span=span,
        game_number=game_number,
        title=title,
        name=slugify(name)[:_LONGEST_NAME].strip("-"),
        distinctions=distinctions,
        summary=shorten(opening_note, _LONGEST_SUMMARY, placeholder="…"),
        orientation=_SIDES.get(tags.get("Orientation", "").strip().lower(), ""),
        header_print=digest(repr((start, record.players, [tags.get(tag) for tag in ("Event", "Round", "Date")])))[:6],
        moves_print=digest(repr([ply.move for ply in record.plies]))[:6],
    )


def lesson_names(chapters: Sequence[Chapter]) -> list[str]:
    """The last part of each address. Only exact copies are told apart by their order."""
    names = [portable(chapter.name) or f"lesson-{chapter.header_print}" for chapter in chapters]
    names = _told_apart(names, [chapter.header_print if chapter.name else "" for chapter in chapters], "{}-{}")
    names = _told_apart(names, [chapter.moves_print for chapter in chapters], "{}-{}")
    return _numbered(names, "{}-{}")


def lesson_titles(chapters: Sequence[Chapter], words: Words) -> list[str]:
    titles = _without_shared_prefix([chapter.title for chapter in chapters])
    titles = [title or words("lesson_number", number=number) for number, title in enumerate(titles, 1)]
    for facts in zip(*(chapter.distinctions for chapter in chapters), strict=True):
        # A fact is added only where it differs among the chapters of one title.
        variants = Counter(title for title, _ in set(zip(titles, facts, strict=True)))
        telling = [fact if variants[title] > 1 else "" for title, fact in zip(titles, facts, strict=True)]
        titles = _told_apart(titles, telling, "{}, {}")
    return _numbered(titles, "{} ({})")


def _without_shared_prefix(titles: list[str]) -> list[str]:
    """`Rook endings: Lucena` is `Lucena` in a course where every title starts so."""
    parts = [title.partition(": ") for title in titles]
    if len(parts) > 1 and len({prefix for prefix, _, _ in parts}) == 1 and all(rest for _, _, rest in parts):
        return [rest for _, _, rest in parts]
    return titles


def _told_apart(names: Sequence[str], additions: Sequence[str], pattern: str) -> list[str]:
    counts = Counter(names)
    return [
        pattern.format(name, addition) if addition and counts[name] > 1 else name
        for name, addition in zip(names, additions, strict=True)
    ]


def _numbered(names: Sequence[str], pattern: str) -> list[str]:
    seen, numbered = Counter[str](), []
    for name in names:
        seen[name] += 1
        numbered.append(name if seen[name] == 1 else pattern.format(name, seen[name]))
    return numbered
