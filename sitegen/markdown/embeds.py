"""Videos and Lichess boards. Each is a plain link, which a script turns into a player when a reader asks."""

from __future__ import annotations

import re
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

_LINK_ON_ITS_OWN_LINE = re.compile(r'^<a href="([^"]+)">((?:https?://|www\.)[^<\s]+)</a>(?=(?:<br />)?$)', re.MULTILINE)
_LICHESS_PAGES = ("analysis", "training", "practice", "streamer", "insights", "features", "settings", "timeline")


class Embed(NamedTuple):
    host: str  # as readers know it
    page: str  # where a link leads
    player: str  # what a frame loads

    def link(self, href: str = "", text: str = "") -> str:
        """`href` and `text` are HTML."""
        href, text = href or escape(self.page), text or escape(self.page)
        return f'<a href="{href}" data-sg-embed="{escape(self.player)}" data-sg-host="{self.host}">{text}</a>'


def find_embed(address: str) -> Embed | None:
    """For the address of a page or of a player."""
    try:
        url = urlsplit(address.strip())
    except ValueError:
        return None
    if url.scheme not in ("http", "https", ""):
        return None
    host, path = re.sub(r"^(www|m|player)\.", "", url.netloc.lower()), url.path.strip("/")
    query = dict(parse_qsl(url.fragment) + parse_qsl(url.query))
    if host == "youtu.be":
        return _youtube(f"embed/{path}", query)
    if host in ("youtube.com", "youtube-nocookie.com"):
        return _youtube(path, query)
    if host == "vimeo.com":
        return _vimeo(path, query)
    return _lichess(path, url.fragment) if host == "lichess.org" else None


def with_embeds(paragraph: str) -> str:
    """Marks each address that has a line of the paragraph to itself."""

    def marked(link: re.Match[str]) -> str:
        embed = find_embed(unescape(link[1]))
        return embed.link(link[1], link[2]) if embed else link[0]

    if not paragraph.startswith("<a ") and "\n<a " not in paragraph:
        return paragraph
    return _LINK_ON_ITS_OWN_LINE.sub(marked, paragraph)


def _seconds(time: str) -> int:
    """Of `90`, `90s` or `1m30s`."""
    units = {"h": 3600, "m": 60, "s": 1, "": 1}
    return sum(int(number) * units[unit] for number, unit in re.findall(r"([0-9]{1,6})([hms]?)", time))


def _youtube(path: str, query: dict[str, str]) -> Embed | None:
    player = "https://www.youtube-nocookie.com/embed/"
    playlist = {"list": query["list"]} if "list" in query else {}
    if playlist and path in ("playlist", "embed/videoseries"):
        listed = urlencode(playlist)
        return Embed("YouTube", f"https://www.youtube.com/playlist?{listed}", f"{player}videoseries?{listed}")
    named = f"v/{query.get('v')}" if path == "watch" else path
    if not (video := re.fullmatch(r"(?:embed|shorts|live|v)/([A-Za-z0-9_-]{11})", named)):
        return None
    start = _seconds(query.get("t") or query.get("start", ""))
    page = f"https://www.youtube.com/watch?v={video[1]}" + (f"&t={start}" if start else "")
    options = {"autoplay": "1", **playlist} | ({"start": str(start)} if start else {})
    return Embed("YouTube", page, f"{player}{video[1]}?{urlencode(options)}")


def _vimeo(path: str, query: dict[str, str]) -> Embed | None:
    if not (video := re.fullmatch(r"(?:video/|channels/[\w-]+/)?([0-9]+)(?:/([0-9a-f]+))?", path)):
        return None
    key = video[2] or re.sub(r"\W", "", query.get("h", ""))  # of an unlisted video
    page, player = f"https://vimeo.com/{video[1]}", f"https://player.vimeo.com/video/{video[1]}?autoplay=1&dnt=1"
    if key:
        page, player = f"{page}/{key}", f"{player}&h={key}"
    start = f"#t={seconds}s" if (seconds := _seconds(query.get("t", ""))) else ""
    return Embed("Vimeo", page + start, player + start)


def _lichess(path: str, fragment: str) -> Embed | None:
    site, name = "https://lichess.org", "[A-Za-z0-9]{8}"
    ply = f"#{fragment}" if fragment.isalnum() else ""
    if study := re.fullmatch(rf"study/(?:embed/)?({name}(?:/{name})?)", path):
        return Embed("Lichess", f"{site}/study/{study[1]}{ply}", f"{site}/study/embed/{study[1]}{ply}")
    if path in ("training/frame", "tv/frame"):
        return Embed("Lichess", f"{site}/{path.removesuffix('/frame')}", f"{site}/{path}")
    # A player's own link to a game has four more characters.
    game = re.fullmatch(rf"(?:embed/(?:game/)?)?({name})(?:[A-Za-z0-9]{{4}})?(/white|/black)?", path)
    if not game or game[1] in _LICHESS_PAGES:
        return None
    which = f"{game[1]}{game[2] or ''}{ply}"
    return Embed("Lichess", f"{site}/{which}", f"{site}/embed/game/{which}")
