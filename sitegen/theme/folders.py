"""Where a theme's files are: a site's own changes first, then the theme, then the themes it extends."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from sitegen.content.fields import parse_toml
from sitegen.content.files import list_files
from sitegen.options import Value
from sitegen.problems import AuthorError, Problems, quoted, suggest
from sitegen.render import BLOCK_TEMPLATES
from sitegen.source import read_source

THEMES = "themes"
GAME_BLOCKS = "game_blocks/"
# The theme's stylesheets and sitegen.css in one, each with the marked sections that it leaves out. The script looks
# for a link that ends in sitegen.css.
JOINED_STYLESHEETS = {"post-sitegen.css": ("lists", "archive tables"), "list-sitegen.css": ("archive tables",)}

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the themes inside the package; a checkout has them beside it.
BUILT_IN = _PACKAGE / THEMES if (_PACKAGE / THEMES).is_dir() else _PACKAGE.parent / THEMES


@dataclass(frozen=True)
class Theme:
    templates: dict[str, tuple[Path, str]]  # by name, each with what messages call it
    static: dict[str, Path]
    # The parts of JOINED_STYLESHEETS, in order. Empty when the site's own files may count on the separate ones.
    joined_styles: list[Path] = field(default_factory=list)

    @property
    def assets(self) -> list[str]:
        return [*self.static, *JOINED_STYLESHEETS] if self.joined_styles else list(self.static)


def find_theme(site: Path, chosen: Value, problems: Problems) -> Theme:
    """Raises AuthorError for a theme that does not exist."""
    theme, seen = Theme({}, {}), []
    name: Value | None = chosen
    while name and name.text not in seen:
        seen.append(name.text)
        candidates = [root / name.text for root in dict.fromkeys([site / THEMES, BUILT_IN])]
        folders = list(filter(os.path.isdir, candidates))  # Path.is_dir raises for a name that is too long
        if not folders or not re.fullmatch(r"[\w-]+", name.text):
            names = {path.name for root in (site / THEMES, BUILT_IN) for path in root.glob("*") if path.is_dir()}
            raise AuthorError(name.where, f"there is no theme {quoted(name.text)}", suggest(name.text, sorted(names)))
        for folder in folders:
            _add(theme, folder, name.text, problems)
        name = next(filter(None, map(_parent, folders)), None)
    theme.joined_styles.extend(_styles_to_join(theme, seen[::-1]))
    # So that a theme's template for a part of a game can include or extend ours.
    for path in sorted(BLOCK_TEMPLATES.iterdir()):
        full_name = f"sitegen/{GAME_BLOCKS}{path.name}"
        theme.templates[full_name] = (path, full_name)
    return theme


def _styles_to_join(theme: Theme, names: list[str]) -> list[Path]:
    styles = [theme.static[f"{name}.css"] for name in names if f"{name}.css" in theme.static]
    files = [*styles, *(path for path, _ in theme.templates.values())]
    is_unchanged = all(file.is_relative_to(BUILT_IN) for file in files)
    return styles if is_unchanged and not theme.static.keys() & {"sitegen.css", *JOINED_STYLESHEETS} else []


def _add(theme: Theme, folder: Path, name: str, problems: Problems) -> None:
    for kind in ("templates", "static"):
        label = f"{THEMES}/{name}/{kind}"
        for path in list_files(folder / kind, label, problems) if (folder / kind).is_dir() else ():
            if kind == "static":
                theme.static.setdefault(path, folder / kind / path)
            else:
                theme.templates.setdefault(path, (folder / kind / path, f"{label}/{path}"))
                # The built-in theme comes last and keeps this name, so an override can extend what it replaces.
                theme.templates[f"{name}/{path}"] = (folder / kind / path, f"{label}/{path}")


def _parent(folder: Path) -> Value | None:
    if not (folder / "theme.toml").is_file():
        return None
    source = read_source(folder / "theme.toml", f"{THEMES}/{folder.name}/theme.toml")
    parent = parse_toml(source).get("extends")
    return Value(str(parent), source.at(source.text.find("extends"))) if parent else None
