"""The `game` key: which of a file's games are meant, by number or by words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from sitegen.blocks.word_index import WordIndex
from sitegen.games.record import Record
from sitegen.options import Options
from sitegen.problems import Mistake, Problems, listed, quoted

_NUMBERS = re.compile(r"[\d\s,–-]+")
_TAG = re.compile(r'\[\s*(\w+)\s*["“”„](.{0,4000}?)["“”]\s*\]')
_NOT_AFTER_A_LETTER, _NOT_BEFORE_A_LETTER = r"(?<![^\W_])", r"(?![^\W_])"


class Description(NamedTuple):
    """The words by which a game can be named."""

    players: tuple[str, ...] = ()
    header: str = ""
    text: str = ""  # how the game begins in its file, comments included


class Descriptions:
    """Of all the games in a file, ready for many searches."""

    def __init__(self, games: Iterable[Description]) -> None:
        self.games = list(games)
        self.headers = WordIndex([game.header for game in self.games])
        self.texts = WordIndex([game.text for game in self.games])


def describe_record(record: Record) -> Description:
    tags = (f"{name} {value}" for name, value in record.tags.items())
    return Description(record.players, " ".join((*record.players, *tags)))


def describe_text(text: str) -> Description:
    """From the tags alone, so that the games which are not chosen need not be replayed."""
    tags = _TAG.findall(text[:5000])
    if not tags:
        return Description(header=text[:1000])
    players = tuple(value for name, value in tags if name.lower() in ("white", "black"))
    return Description(players, " ".join((*players, *map(" ".join, tags))), text[:1000])


def chosen_numbers(total: int, describe: Callable[[], Descriptions], options: Options, problems: Problems) -> list[int]:
    """Counted from 0. `game` holds numbers such as `3` or `1-2, 5`, or words found in one game's header."""
    text = options.text("game")
    if not text:
        return list(range(total))
    if not _NUMBERS.fullmatch(text):
        return [_named_game(describe(), options, problems)]
    spans = options.parsed("game", lambda text: [parse_span(part, total) for part in text.split(",")])
    if any(first < 1 or last > total for first, last in spans):
        raise options.error("game", f"there is no game {text}", f"the games are numbered 1 to {total}")
    return list(dict.fromkeys(number for first, last in spans for number in range(first - 1, last)))


def _named_game(described: Descriptions, options: Options, problems: Problems) -> int:
    text, where = options["game"]
    words = [word for word in re.findall(r"\w[\w.]*", text) if word not in ("vs", "vs.")]
    exact = _with_whole_words(words, described.headers)
    in_text = exact or _with_whole_words(words, described.texts)
    found = in_text or _with_parts(words, described.headers) or _with_parts(words, described.texts)
    if len(found) != 1:
        hint = f"choose by number: {listed(str(number + 1) for number in found)}" if found else "check the names"
        raise options.error("game", f"{quoted(text)} fits {len(found)} games", hint)
    (number,) = found
    players = " – ".join(filter(None, described.games[number].players))
    name = f"game {number + 1} ({players})" if players else f"game {number + 1}"
    hint = f"if that is the game, write game: {number + 1}, or whole words from its names and tags"
    if not in_text:
        # A player's name cut short, as in Kasp, is hardly an accident.
        is_short_name = _fitting([_NOT_AFTER_A_LETTER + re.escape(word) for word in words], [players], [0])
        report = problems.notice if is_short_name else problems.warn
        report(where, f"{quoted(text)} is only part of a word in {name}", hint)
    elif not exact:
        problems.notice(where, f"{quoted(text)} is in the text of {name}, but not in its names or tags", hint)
    return number


def _with_whole_words(words: Sequence[str], index: WordIndex) -> list[int]:
    spaced = [word for word in words if not _is_unspaced(word)]
    candidates = index.candidates(whole=spaced, parts=filter(_is_unspaced, words))
    return _fitting([_whole_word(word) for word in words], index.texts, candidates)


def _with_parts(words: Sequence[str], index: WordIndex) -> list[int]:
    return _fitting([re.escape(word) for word in words], index.texts, index.candidates(whole=(), parts=words))


def _is_unspaced(word: str) -> bool:
    """In a script that puts no spaces between words."""
    return unicodedata.east_asian_width(word[0]) == "W"


def _whole_word(word: str) -> str:
    if _is_unspaced(word):
        return re.escape(word)
    return _NOT_AFTER_A_LETTER + re.escape(word) + ("" if word.endswith(".") else _NOT_BEFORE_A_LETTER)


def _fitting(patterns: Sequence[str], texts: Sequence[str], candidates: Iterable[int]) -> list[int]:
    compiled = [re.compile(pattern, re.IGNORECASE) for pattern in patterns]
    return [number for number in candidates if _in_order(compiled, texts[number])]


def _in_order(patterns: Sequence[re.Pattern[str]], text: str) -> bool:
    offset = 0
    for pattern in patterns:
        if not (match := pattern.search(text, offset)):
            return False
        offset = match.end()
    return True


def parse_span(text: str, most: int) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{0,6})\s*([-–]?)\s*(\d{0,6})", text.strip())
    if not match or not (match[1] or match[3]) or (match[3] and not match[2]):
        raise Mistake(f"cannot read {quoted(text)}", "write a number, or two with a hyphen: 12-25")
    first = int(match[1] or 1)
    last = int(match[3] or max(most, first)) if match[2] else first
    if first > last:
        raise Mistake(f"{text} runs backwards", f"did you mean {last}-{first}?")
    return first, last
