"""A fence's name and its `key: value` lines."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sitegen.games.protocol import Game
from sitegen.games.record import FENCE_TAGS
from sitegen.games.registry import games
from sitegen.options import Options, Value, key_name
from sitegen.problems import AuthorError, Location, Problems, nearest, quoted, suggest
from sitegen.source import Source

GAME, DIAGRAM, QUIZ = "game", "diagram", "quiz"

# Keys that settings and front matter can give defaults for, besides each game's own.
SHARED_KEYS = (
    "boards",
    "show",
    "layout",
    "orientation",
    "palette",
    "colors",
    "comments",
    "link_moves",
    "players",
    "encoding",
)
TAG_KEYS = tuple(tag.lower() for tag in FENCE_TAGS)
_OWN_KEYS = ("id", "position", "from", "file", "game", "range", "caption", "arrows", "highlight", *TAG_KEYS)
_KIND_KEYS = {GAME: ("result", "start", "report"), DIAGRAM: (), QUIZ: ("question", "choices", "solver", "set")}

# A key is followed by a space, or is short: a GNU ID or Kt:e5 is not a key.
_KEY_LINE = re.compile(r"[ \t]*([A-Za-z][A-Za-z_]{1,19})[ \t]*:(?:(?<=[a-zA-Z]{3}:)(?<![A-Za-z]{14}:)|[ \t\xa0]|$)(.*)")

_WEB_ADDRESS = re.compile(r"[ \t]*(<?(?:https?://|www\.|[a-z][a-z\d-]+\.(?:com|org|net)/)\S+)", re.IGNORECASE)
_EXPORT_HINT = "export the PGN or the match file from that site, and paste it here or save it beside the page for file:"


class FenceType(NamedTuple):
    game: Game
    kind: str


class Fence(NamedTuple):
    type: FenceType
    body: Source
    where: Location  # of its opening line
    keys: Mapping[str, Value] = {}  # given some other way than in the body, which may then be a game file
    overriding_keys: Mapping[str, Value] = {}  # these win over the body's


def fence_types() -> dict[str, FenceType]:
    types: dict[str, FenceType] = {}
    for name, game in games().items():
        types |= {name: FenceType(game, GAME)} | {f"{name}-{kind}": FenceType(game, kind) for kind in (DIAGRAM, QUIZ)}
        types |= {alias: types[meant] for alias, meant in game.aliases.items()}
    return types


def fence_type(info: str, where: Location, problems: Problems) -> FenceType | None:
    """What a fence's info string asks for. A near miss gets a warning, since it would be shown as code."""
    name, _, rest = info.strip().replace("\t", " ").partition(" ")
    types = fence_types()
    if found := types.get(name.lower().strip("{}.")):
        if kind := rest and nearest(rest.strip(" -"), (DIAGRAM, QUIZ), cutoff=0.75):
            joined = f"{found.game.name}-{kind}"
            problems.error(where, "a fence's name is one word", f"did you mean {joined}?")
            return types[joined]  # so that its keys and answers are not reported too
        if rest.strip():
            problems.error(where, f"{quoted(rest.strip())} is on the fence's opening line", "start it on the next line")
        return found
    if len(name) > 3 and (meant := nearest(name, types, cutoff=0.8)):
        problems.warn(
            where, f"{quoted(name)} is not a kind of game block, so it is shown as code", f"did you mean {meant}?"
        )
    return None


def default_keys(game: Game) -> tuple[str, ...]:
    return (*SHARED_KEYS, *game.keys, *game.setup_keys)


def host_defaults(values: Mapping[str, object], file: str, problems: Problems) -> dict[str, Value]:
    """A layer of defaults from another program's settings, where a game's name may hold a table of its own."""
    flat: dict[str, Value] = {}
    for key, value in values.items():
        nested = {f"{key}.{name}": inner for name, inner in value.items()} if isinstance(value, dict) else {key: value}
        flat |= {key_name(name): Value(str(inner), Location(file)) for name, inner in nested.items()}
    known = (
        [prefix + key for name, game in games().items() for prefix in ("", f"{name}.") for key in default_keys(game)]
        if flat
        else []
    )
    for key in flat.keys() - known:
        problems.error(Location(file), f"unknown default {quoted(key)}", suggest(key, known))
    return flat


def defaults_for(game: Game, layers: tuple[Mapping[str, Value], ...]) -> Options:
    """Later layers win. Within one, `chess.palette` wins over `palette`."""
    options = Options.of(game.defaults)
    for layer in layers:
        for prefix in ("", f"{game.name}."):
            options.update({key: layer[prefix + key] for key in default_keys(game) if prefix + key in layer})
    return options


def default_encoding(layers: tuple[Mapping[str, Value], ...]) -> Value | None:
    """For a file that is no game's, or whose game is not known yet. Later layers win."""
    return next((layer["encoding"] for layer in reversed(layers) if "encoding" in layer), None)


def known_keys(fence: FenceType) -> tuple[str, ...]:
    diagram_keys = fence.game.diagram_keys if fence.kind == DIAGRAM else ()
    return (*_OWN_KEYS, *_KIND_KEYS[fence.kind], *diagram_keys, *default_keys(fence.game))


def read_keys(source: Source, known: Sequence[str], problems: Problems) -> tuple[Options, Source]:
    """A fence's own keys, and the text after them."""
    options = Options()
    for offset, line in source.lines():
        if not line.strip():
            continue
        if _WEB_ADDRESS.match(line) or not (match := _KEY_LINE.fullmatch(line)):
            return options, source.part(offset)
        key, value = key_name(match[1]), match[2].strip()
        where = source.at(offset + match.start(1), offset + match.end(1))
        if key not in known:
            problems.error(where, f"unknown key {quoted(match[1])}", _hint_for_key(key, value, known))
        elif key in options:
            problems.error(where, f"{key} is given twice", "keep one of the two lines")
        elif value:
            start = offset + match.start(2) + match[2].index(value)
            options[key] = Value(_unquoted(value), source.at(start, start + len(value)))
    return options, source.part(len(source.text))


def _hint_for_key(key: str, value: str, known: Sequence[str]) -> str:
    for kind, keys in _KIND_KEYS.items():
        if key in keys:
            return f"it belongs in a {kind} fence"
    for game in games().values():
        if key in game.diagram_keys:
            return f"it belongs in a {game.name}-{DIAGRAM} fence"
    if _WEB_ADDRESS.match(value) and not nearest(key, known, cutoff=0.75):
        return _EXPORT_HINT
    return suggest(key, known)


def refuse_web_address(own: Options, body: Source) -> None:
    """Raises AuthorError for a link where the game should be, which other sites would turn into a board."""
    places = [own[key].where for key in ("file", "position", "from") if re.match(r"<?https?://", own.text(key))]
    if not body.recorded and (match := _WEB_ADDRESS.match(body.text)):
        places.append(body.at(*match.span(1)))
    if places:
        raise AuthorError(places[0], "this is a web address, and sitegen fetches nothing from the web", _EXPORT_HINT)


def _unquoted(value: str) -> str:
    """People who know YAML put quotes round values."""
    match = re.fullmatch(r"""["“]([^"“”]*)["”]|['‘]([^'‘’]*)['’]""", value)
    return (match[1] or match[2] or "") if match else value
