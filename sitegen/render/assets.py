"""Joins and minifies the sources in static/ into the scripts and stylesheets that pages load.

script/ and style/ make sitegen.js and sitegen.css. Each optional part has a folder, whose files are joined in the
order of their names. All scripts are written as if they shared one scope.
"""

from __future__ import annotations

import hashlib
import json
import re
import tempfile
from collections.abc import Iterable, Mapping
from functools import cache
from html import escape
from pathlib import Path

from sitegen.render import STATIC

# A part may use the top-level names of script/ and of the parts before it. A block's data names those that it needs;
# the menu is fetched when it is opened.
PARTS = (
    "menu",
    "columns",
    "prose",
    "quiz",
    "puzzle",
    "guess",
)
SITE_ASSETS = tuple(
    f"{stem}.{suffix}" for stem in ("sitegen", *(f"sitegen-{part}" for part in PARTS)) for suffix in ("css", "js")
)

_SCRIPTS = (
    "helpers",
    "parts",
    "board",
    "lines",
    "view",
    "replay",
    "address",
    "keys",
)  # start.js comes last, after any parts
_STYLES = ("base", "moves", "game", "replay", "figures", "graph", "quiz", "print")
_LICENCE = "/* sitegen's game blocks. MIT licence. */\n"
_DECLARATION = re.compile(r"^(?:const|class|function|async function) (\w+)", re.MULTILINE)


def site_asset(name: str) -> str:
    """The text of one of SITE_ASSETS."""
    stem, _, suffix = name.partition(".")
    part = stem.partition("-")[2]
    if suffix == "css":
        return _stylesheet(_part_source(part, "css") if part else _core_style())
    if part:
        taken = _names_used(_core_script() + _parts_source(PARTS[: PARTS.index(part)], "js"), [part])
        source = _part_source(part, "js")
        given = _names_used(source, PARTS[PARTS.index(part) + 1 :])
        body = f"const {{ {taken} }} = shared;\n{source}\nObject.assign(shared, {{ {given} }});"
        return _script(f'document.currentScript.runPart = (shared) => {{ "use strict";\n{body}\n}};')
    return _main_script(f"const shared = {{ {_names_used(_core_script(), PARTS)} }};")


def photo_asset(name: str) -> str:
    """A file of static/photos/. These need nothing of the game blocks', since most pages with photos have no game."""
    source = _joined([STATIC / "photos" / name])
    return _stylesheet(source) if name.endswith(".css") else _script(f'(() => {{ "use strict";\n{source}}})();')


def explorer_script(data: str) -> str:
    """An archive's explorer for one game, with its style. `data` is JSON."""
    style = json.dumps(_stylesheet(_part_source("explorer", "css")))
    source = _script(f'(index, style) => {{ "use strict";\n{_part_source("explorer", "js")}}}')
    return f"({source})({data}, {style});\n"


@cache
def embed_code(label: str) -> str:
    """Small enough to stand in the few pages that have a player, so that it needs nothing of a theme."""
    script = _script(f'(() => {{ "use strict";\n{_part_source("embed", "js")}}})();')
    style = json.dumps(_stylesheet(_part_source("embed", "css")))
    # A <style> is valid only in the head.
    add_style = f'document.head.appendChild(document.createElement("style")).textContent={style};'
    return f'<script data-label="{escape(label)}">{add_style}{script}</script>'


def joined_stylesheet(theme_styles: Iterable[Path], left_out: Iterable[str]) -> str:
    """The theme's stylesheets and then sitegen.css, which compress far better as one, less the sections named."""
    source = _joined(theme_styles)
    for section in left_out:
        source = re.sub(rf"/\* Only for {section}\. \*/.*?/\* End of {section}\. \*/", "", source, flags=re.DOTALL)
    return _stylesheet(source + _core_style())


def complete_files() -> dict[str, Path]:
    """sitegen.css and sitegen.js with every part inside them, for programs that copy or inline only those two."""
    from platformdirs import user_cache_path

    texts = {
        "sitegen.css": _stylesheet(_core_style() + _parts_source(PARTS, "css")),
        "sitegen.js": _main_script(_parts_source(PARTS, "js")),
    }
    version = hashlib.sha256(repr(texts).encode()).hexdigest()[:16]
    try:
        return _saved(texts, user_cache_path("sitegen", appauthor=False) / f"assets-{version}")
    except OSError:  # a server's account may have no home to write in
        return _saved(texts, Path(tempfile.mkdtemp(prefix="sitegen-")))


def _saved(texts: Mapping[str, str], folder: Path) -> dict[str, Path]:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        file = folder / name
        if not file.exists() or file.read_bytes() != text.encode():
            # Renamed into place, since another process may be reading it.
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                Path(scratch, name).write_bytes(text.encode())
                Path(scratch, name).replace(file)
    return {name: folder / name for name in texts}


def _joined(files: Iterable[Path]) -> str:
    return "".join(file.read_text(encoding="utf-8") + "\n" for file in files)


def _core_script() -> str:
    return _joined(STATIC / "script" / f"{name}.js" for name in _SCRIPTS)


def _core_style() -> str:
    return _joined(STATIC / "style" / f"{name}.css" for name in _STYLES)


def _part_source(part: str, suffix: str) -> str:
    return _joined(sorted((STATIC / part).glob(f"*.{suffix}")))


def _parts_source(parts: Iterable[str], suffix: str) -> str:
    return "".join(_part_source(part, suffix) for part in parts)


def _names_used(source: str, parts: Iterable[str]) -> str:
    """Those of the source's top-level names that the parts mention, with commas between them."""
    mentioned = set(re.findall(r"\w+", _parts_source(parts, "js")))
    return ", ".join(name for name in _DECLARATION.findall(source) if name in mentioned)


def _main_script(before_start: str) -> str:
    start = _joined([STATIC / "script" / "start.js"])
    return _script(f'(() => {{ "use strict";\n{_core_script()}{before_start}\n{start}}})();')


def _script(source: str) -> str:
    from rjsmin import jsmin

    return f"{_LICENCE}{jsmin(source)}\n"


def _stylesheet(source: str) -> str:
    from rcssmin import cssmin

    # Inside nested at-rules rcssmin drops the space of `.a :is(b)`, which makes it another selector.
    spelt_out = re.sub(r"(?<=[\w)\]*])\s+:(?=[a-z:])", " *:", source)
    return f"{_LICENCE}{cssmin(spelt_out)}\n"
