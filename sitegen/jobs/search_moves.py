"""The index of moves and names. Pagefind drops case and signs, to which `62R` and `62r`, or `21$` and `21`, are one.

The theme's search.js reads these files, and docs/search.md describes them.
"""

from __future__ import annotations

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping

from sitegen.jobs.facts import SearchText

# The script is sent these two, so the pattern must be JavaScript as well.
_MOVE = re.compile(
    r"(?:[A-ZА-Я][a-zа-я]?)?[a-h]?[1-8]?[x-]?[a-h][1-8](?:=?[A-Z])?[+#]?|(?:O-O(?:-O)?|0-0(?:-0)?)[+#]?"
    r"|[1-6]{2}[^0-9\s]{1,3}|(?:bar|[0-9]{1,2})\*?/(?:off|[0-9]{1,2})[0-9/*()of]*"
)
_PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe", "'": "", "’": ""}
_AROUND_A_MOVE = re.compile(r"^[(\[“‘\"']*(?:\d+(?:\.+|…)|\.{3}|…)?|[!?.,;:\]”’\"']+$")
_PAGES_IN_A_FILE = 50
_PLACES_IN_A_FILE = 2_000
_MOST_TERM_FILES = 128

# The pages that have a term, by number, each with the term's anchor and move number there.
_Places = dict[int, str]


def index_files(texts: Mapping[str, SearchText], has_prose: bool) -> Iterator[tuple[str, str]]:
    """The name and text of each file. `texts` is by the path of each page's file."""
    paths = sorted(texts, key=lambda path: (not texts[path].kind, texts[path].is_game, path))
    terms: dict[str, _Places] = defaultdict(dict)
    for number, path in enumerate(paths):
        for term, place in _terms(texts[path]):
            terms[term].setdefault(number, place)

    file_count = min(_MOST_TERM_FILES, 1 + sum(map(len, terms.values())) // _PLACES_IN_A_FILE)
    shares: list[dict[str, _Places]] = [{} for _ in range(file_count)]
    for term in sorted(terms):
        shares[_hash(term) % file_count][term] = terms[term]
    for number, share in enumerate(shares):
        yield f"terms-{number}.json", _json(_packed(share))

    rows = [_row(path, texts[path]) for path in paths]
    for number, first in enumerate(range(0, len(rows), _PAGES_IN_A_FILE)):
        yield f"pages-{number}.json", _json(rows[first : first + _PAGES_IN_A_FILE])
    about = {
        "termFiles": file_count,
        "pagesInAFile": _PAGES_IN_A_FILE,
        "namePages": sum(bool(text.kind) for text in texts.values()),
        "hasProse": has_prose,
        "move": _MOVE.pattern,
        "plainLetters": _PLAIN_LETTERS,
    }
    yield "index.json", _json(about)


def _terms(page: SearchText) -> Iterator[tuple[str, str]]:
    """Moves as they are spelt, and the words of names after a space, which no move has."""
    for line in filter(None, page.moves.split("\n")):
        spelling, _, place = line.partition("\t")
        yield spelling, place
    for note in page.notes:
        yield from ((move, f"{note.anchor}\t") for move in _moves_in(note.text))
    yield from ((move, "\t") for move in _moves_in(f"{page.title} {page.text}"))
    names = f"{page.title} {page.text}" if page.is_game else page.title
    yield from ((f" {word}", "\t") for word in _plain_words(names))


def _moves_in(text: str) -> Iterator[str]:
    for word in text.split():
        if word.endswith((")", ").", "),")) and "(" not in word[1:]:
            word = word.replace(")", "")
        if _MOVE.fullmatch(bare := _AROUND_A_MOVE.sub("", word[:40])):
            yield bare


def _plain_words(text: str) -> list[str]:
    letters = (char for char in unicodedata.normalize("NFKD", text).lower() if unicodedata.category(char)[0] != "M")
    return re.findall(r"[^\W_]+", "".join(_PLAIN_LETTERS.get(char, char) for char in letters))


def _hash(term: str) -> int:
    """Names that begin alike share a file, and so does a move with its checks."""
    key = term[:3] if term.startswith(" ") else re.sub("[+#!?]", "", term)
    value = 0
    for char in key:
        value = (value * 31 + ord(char)) % 65_521
    return value


def _packed(terms: Mapping[str, _Places]) -> dict[str, object]:
    """Most games have the same anchors, so a file spells each once."""
    places: dict[str, int] = {}
    packed = {
        term: [(page, places.setdefault(place, len(places))) for page, place in pages.items()]
        for term, pages in terms.items()
    }
    return {"terms": packed, "places": [place.split("\t") for place in places]}


def _row(path: str, page: SearchText) -> tuple[str, str, str]:
    return re.sub(r"(^|/)index\.html$", r"\1", path), page.title, page.text if page.is_game else page.kind


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
