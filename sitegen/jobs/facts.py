"""What a job tells the jobs that need it. Facts are kept in the cache, so they hold only plain values."""

from __future__ import annotations

from typing import NamedTuple


class SearchNote(NamedTuple):
    anchor: str
    move: str
    text: str


class SearchText(NamedTuple):
    title: str
    language: str
    text: str
    moves: str = ""  # a line for each: spelling, anchor and number, between tabs. One string is quick to cache.
    notes: tuple[SearchNote, ...] = ()
    is_game: bool = False  # of an archive; `text` is then its event, date, opening and result
    kind: str = ""  # for the page of a player, event or opening, the word for those


class PageName(NamedTuple):
    title: str
    address: str


class Mentions(NamedTuple):
    """A page, with the addresses that it links to and the games that it includes, as `file#number`."""

    page: PageName
    targets: tuple[str, ...]


class Facts(NamedTuple):
    card: str = ""  # the address of the page's sharing card
    thumbnail: str = ""  # of a smaller picture for lists, if it has one
    feed_html: str = ""
    search: SearchText | None = None
    mentions: Mentions | None = None
    # The pages that mention each game of an archive, by the game's address.
    mentioned_by: dict[str, tuple[PageName, ...]] | None = None
    # What an archive or a course learnt of each game in a batch: its `Entry` or `Chapter`, by field name.
    entries: tuple[dict[str, object], ...] = ()
    puzzles: tuple[int, ...] = ()  # the games of a large puzzle set, by their numbers in its file


NO_FACTS = Facts()
