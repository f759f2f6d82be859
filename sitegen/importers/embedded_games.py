"""Games and positions in an old site's text, as fences: shortcodes, a viewer's HTML or script, front matter, XGIDs.

Each fence is read as the build would read it. One that does not read is listed and kept as text.
"""

from __future__ import annotations

import html
import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from sitegen.blocks.fence import Fence, fence_types
from sitegen.blocks.reading import BlockReader
from sitegen.problems import Location, Problems
from sitegen.source import Source, tidy
from sitegen.words import Words

_FEN = re.compile(r"(?:[1-8pnbrqkPNBRQK]{1,8}/){7}[1-8pnbrqkPNBRQK]{1,8}(?: [wb](?: [-\w]+){0,4})?")
_XGID = re.compile(r"XGID=[-a-pA-P]{26}(?::-?\w+){8,9}")
_PGN_START = re.compile(r'\s*(?:\[[A-Z]\w+\s+"|(?:\{[^{}]*\}\s*)?1\.\s*(?:[a-h][34]|N[acfh]3)\b)')

_SHORTCODE = re.compile(
    r"(?<!\[)\[(?P<name>(?:ct|rpb)?pgn(?:4web|v|_compat)?|fen(?:_compat)?|chessboard|xgid)(?P<attributes>\s[^\[\]]*)?\]"
    r"(?:(?P<body>(?:(?!\[(?P=name)(?:\]|\s+\w+=)).)*?)\[/(?P=name)\])?",
    re.I | re.S,
)
_TEMPLATE_TAG = re.compile(
    r"(?:\{\{[<%]|\{%-?)\s*(?P<name>(?:chess|pgn|fen|xgid|lpv)[\w-]*)(?P<attributes>[^{}]*?)(?:[>%]\}\}|-?%\})"
    r"(?:(?P<body>(?:(?!\{\{[<%]|\{%).)*)(?:\{\{[<%]\s*/|\{%-?\s*end)(?P=name)\s*(?:[>%]\}\}|-?%\}))?",
    re.I | re.S,
)
_BLOCK = re.compile(r"<!--\s*wp:rpb-chessboard/(?:pgn|fen)\s+(\{.*?\})\s*/-->", re.S)
_ELEMENT = re.compile(
    r"""<(?P<name>div|span|p|pre|textarea|pgn|fen|[a-z]+-[a-z-]+)(?P<attributes>(?:\s(?:[^<>"']|"[^"]*"|'[^']*')*)?)>"""
    r"(?P<body>(?:[^<]|<(?:br\s*/?|/?code)>)*)</(?P=name)>",
    re.I,
)
_VIEWER_WORD = re.compile(r"pgn|\bfen\b|chess|cbreplay|cbdiagram|xgid", re.I)
_SCRIPT = re.compile(r"<script\b[^>]*>(.*?)</script>", re.I | re.S)
_STRING = r"""`[^`]*`|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_JOINED_STRINGS = re.compile(rf"(?:{_STRING})(?:\s*\+\s*(?:{_STRING}))*", re.S)
_XGID_LINE = re.compile(rf"(?:^[ \t]*|<p>)(?:<code>|`)?({_XGID.pattern})(?:</code>|`)?(?:</p>|[ \t]*$)", re.M)
_CODE = re.compile(r"^[ \t]*(`{3,}|~{3,}).*?^[ \t]*\1|`[^`\n]+`", re.M | re.S)
_HTML_CODE = re.compile(r"<code\b.*?</code>|<!--.*?-->", re.I | re.S)
_ATTRIBUTE = re.compile(r"""(?:([\w-]+)\s*=\s*)?(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")

_STRAIGHT = str.maketrans({"“": '"', "”": '"', "„": '"', "″": '"', "«": '"', "»": '"', "\xa0": " "})
_MOVE_SIGNS = str.maketrans({"…": "...", "–": "-", "—": "--", "×": "x"})
_COLORS = {"G": "green", "R": "red", "B": "blue", "Y": "yellow"}
_FILE_ATTRIBUTES = ("url", "src", "file", "pgnfile", "pgndata", "pd")


class EmbeddedGame(NamedTuple):
    start: int
    end: int
    markdown: str  # a fence, with no blank lines around it; empty if the game is not in the text


class _Candidate(NamedTuple):
    start: int
    end: int
    body: str
    attributes: Mapping[str, str] = {}


def find_games(text: str, where: Location, problems: Problems, *, is_html: bool = False) -> list[EmbeddedGame]:
    """In order, and never overlapping. `where` is the text's first line. Examples in code are left alone."""
    code = [match.span() for match in (_HTML_CODE if is_html else _CODE).finditer(text)]
    found: list[EmbeddedGame] = []
    for candidate in sorted(_candidates(text), key=lambda candidate: candidate.start):
        if found and candidate.start < found[-1].end:
            continue
        if any(start < candidate.start < end for start, end in code):
            continue
        line = max(where.line, 1) + text.count("\n", 0, candidate.start)
        markdown = game_fence(candidate.body, candidate.attributes, Location(where.file, line), problems)
        found.append(EmbeddedGame(candidate.start, candidate.end, markdown))
    return found


def replace_games(
    text: str,
    where: Location,
    problems: Problems,
    *,
    is_html: bool = False,
    stand_in: Callable[[str], str] | None = None,
) -> str:
    """The text with fences for its games.

    `stand_in` gives a word to put in a fence's place, so that later steps cannot spoil it. Lines then keep their
    numbers.
    """
    parts, done = [], 0
    for game in find_games(text, where, problems, is_html=is_html):
        if stand_in:
            replacement = stand_in(game.markdown) + "\n" * text.count("\n", game.start, game.end)
        else:
            replacement = f"\n\n{game.markdown}\n\n"
        parts += [text[done : game.start], replacement]
        done = game.end
    return "".join(parts) + text[done:]


def front_matter_games(values: Mapping[str, object], where: Location, problems: Problems) -> dict[str, str]:
    """Fences, by the key that held each game or position, whatever that key is called."""
    fences = {}
    for key, value in values.items():
        if key not in ("title", "description", "summary", "excerpt") and (games := list(_games_in(value))):
            fences[key] = "\n\n".join(game_fence(game, values, where, problems) for game in games)
    return fences


def _games_in(value: object) -> Iterator[str]:
    if isinstance(value, str) and is_game(value):
        yield value
    elif isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _games_in(inner)


def is_game(text: str) -> bool:
    """Whether it looks like PGN, a FEN or an XGID."""
    text = text.translate(_STRAIGHT).strip()
    return bool(_PGN_START.match(text) or _FEN.fullmatch(text) or _XGID.fullmatch(text))


def game_fence(text: str, attributes: Mapping[str, object], where: Location, problems: Problems) -> str:
    """A fence for PGN, a FEN or an XGID, with the keys that a viewer's attributes stand for."""
    given = {
        str(name).lower().removeprefix("data-"): str(value).strip()
        for name, value in attributes.items()
        if isinstance(value, str | int)
    }
    text = _straightened(text)
    position = given.get("fen") or given.get("position") or given.get("xgid") or ""
    if not text:
        text, position = position, ""
    if not text:
        address = next((given[name] for name in _FILE_ATTRIBUTES if given.get(name)), "")
        message = f"the game in {address} is not part of this page" if address else "this board has no game in it"
        problems.warn(where, message, "save the game beside the page, and name it in a chess fence with file:")
        return f"[{address.rpartition('/')[2]}](<{address}>)" if address else ""

    keys = _keys(given)
    if _XGID.fullmatch(f"XGID={text.removeprefix('XGID=')}"):
        name, moves, keys["position"] = "backgammon-diagram", "", f"XGID={text.removeprefix('XGID=')}"
    elif _FEN.fullmatch(" ".join(text.split())):
        name, moves, keys["position"] = "chess-diagram", "", " ".join(text.split())
    else:
        name, moves = "chess", text
        if _FEN.fullmatch(position) and "[FEN " not in text:
            keys["position"] = position
    key_lines = "\n".join(f"{key}: {value}" for key, value in keys.items())
    body = f"{key_lines}\n\n{moves}".strip()

    found = Problems()
    source = Source(body)
    with found.caught():
        BlockReader(found, Words()).read(Fence(fence_types()[name], source, source.at()))
    if error := next((problem for problem in found if problem.severity == "error"), None):
        hint = f"correct it, then change the fence's name from text to {name}"
        problems.warn(where, f"this game does not read, so it is kept as text: {error.message}", hint)
        name = "text"
    ticks = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    return f"{ticks}{name}\n{body}\n{ticks}"


def _keys(given: Mapping[str, str]) -> dict[str, str]:
    keys = {}
    flipped = any(given.get(name, "").lower() in ("true", "1", "yes") for name in ("flip", "flipped", "reverse"))
    if flipped or given.get("orientation", "").lower() == "black":
        keys["orientation"] = "black"
    if caption := given.get("caption"):
        keys["caption"] = " ".join(caption.split())
    # RPB Chessboard writes marks as PGN comments do: Ge4 and Rg1f3.
    if squares := re.findall(r"([GRBY])([a-h][1-8])", given.get("csl", "")):
        keys["highlight"] = ", ".join(f"{square} {_COLORS[color]}" for color, square in squares)
    if arrows := re.findall(r"([GRBY])([a-h][1-8])([a-h][1-8])", given.get("cal", "")):
        keys["arrows"] = ", ".join(f"{start}-{end} {_COLORS[color]}" for color, start, end in arrows)
    return keys


def _straightened(text: str) -> str:
    """Undoes a blog's typography, except in comments, where it belongs."""
    parts = re.split(r"(\{[^{}]*\})", re.sub(r"\[pgndiagram[^\[\]]*\]", "[#]", tidy(text)))
    parts[::2] = [part.translate(_STRAIGHT).translate(_MOVE_SIGNS) for part in parts[::2]]
    text = "\n".join(line.strip() for line in "".join(parts).splitlines())
    text = re.sub(r'"\]\s*(?=\[[A-Z])', '"]\n', text)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _without_markup(text: str) -> str:
    text = re.sub(r"<br\s*/?>\n?|</(?:p|div)>", "\n", text, flags=re.I)
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>|<!--.*?-->", "", text))


def _attributes(text: str) -> dict[str, str]:
    """A value with no name is listed under its place: "0", "1"."""
    if '"' not in text and "'" not in text:
        text = html.unescape(text).translate(_STRAIGHT)
    matches = enumerate(_ATTRIBUTE.findall(text))
    return {name.lower() or str(place): html.unescape("".join(value)) for place, (name, *value) in matches}


def _from_tag(match: re.Match[str]) -> _Candidate:
    written = match["attributes"] or ""
    attributes = _attributes(written)
    body = _without_markup(match["body"] or "").strip()
    if not body:
        games = [value for value in (*attributes.values(), written.strip()) if is_game(value)]
        body = next((game for game in games if _PGN_START.match(game)), games[0] if games else "")
    return _Candidate(match.start(), match.end(), body, attributes)


def _candidates(text: str) -> Iterator[_Candidate]:
    for match in _SHORTCODE.finditer(text):
        candidate = _from_tag(match)
        # Without these, it is a word in brackets, or a PGN's own [FEN "…"] tag.
        if match["body"] is not None or "=" in (match["attributes"] or ""):
            yield candidate
    for match in _TEMPLATE_TAG.finditer(text):
        if (candidate := _from_tag(match)).body:
            yield candidate
    for match in _ELEMENT.finditer(text):
        if _VIEWER_WORD.search(match["name"] + match["attributes"]) and is_game((candidate := _from_tag(match)).body):
            yield candidate
    for match in _BLOCK.finditer(text):
        yield from _from_block(match)
    for match in _SCRIPT.finditer(text):
        yield from _from_script(match)
    for match in _XGID_LINE.finditer(text):
        yield _Candidate(match.start(), match.end(), match[1])


def _from_block(match: re.Match[str]) -> Iterator[_Candidate]:
    try:
        values = json.loads(match[1])
    except ValueError:
        return
    yield _Candidate(match.start(), match.end(), str(values.get("pgn", "")), values)


def _from_script(match: re.Match[str]) -> Iterator[_Candidate]:
    """The script is not run: its strings are looked at. Several games share out its span."""
    script = match[1]
    strings = [script] if is_game(script) else [_string_value(found) for found in _JOINED_STRINGS.findall(script)]
    games = [string for string in dict.fromkeys(strings) if is_game(string)]
    # A list of lines that the script joins is one game.
    if sum(bool(re.fullmatch(r'\[\w+ ".*"\]', game.strip())) for game in games) > 1:
        first = strings.index(games[0])
        games = ["\n".join(line for line in strings[first:] if re.match(r"\s*[\[\d{(]|.*\d\.", line))]
    attributes = {"orientation": "black"} if re.search(r"""orientation["']?\s*:\s*["']black""", script) else {}
    if len(games) == 2 and sum(bool(_FEN.fullmatch(game)) for game in games) == 1:
        position, moves = sorted(games, key=lambda game: not _FEN.fullmatch(game))
        games, attributes = [moves], {**attributes, "fen": position}
    for place, game in enumerate(games):
        start = match.start() + place
        yield _Candidate(start, match.end() if place == len(games) - 1 else start + 1, game, attributes)


def _string_value(joined: str) -> str:
    text = "".join(string[1:-1] for string in re.findall(_STRING, joined, re.S))
    escapes = {"n": "\n", "r": "", "t": " ", "\n": " "}
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), text)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub(r"\\(.)", lambda match: escapes.get(match[1], match[1]), text, flags=re.S)
