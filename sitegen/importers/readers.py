"""Tells which generator made a site, and has it read."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path

from sitegen.importers.model import OldSite
from sitegen.problems import AuthorError, Location

# The first that fits counts. Jekyll sites need no settings file, and Hugo's may have a name that others use too.
_MARKS = (
    ("jekyll", ("_config.yml", "_config.yaml", "_config.toml", "_posts")),
    ("hugo", ("hugo.*", "config.toml", "config.yaml", "config.yml", "config.json", "config/_default")),
    ("jekyll", ("_layouts", "index.md", "index.markdown")),
)
_HINT = (
    "give the folder with Jekyll's _config.yml or Hugo's hugo.toml, or the .xml file from WordPress's Tools > Export"
)


def read_old_site(source: Path) -> OldSite:
    """Each generator's module has a `read(source: Path) -> OldSite`. Raises AuthorError."""
    site: OldSite = import_module(f"sitegen.importers.{_generator(source)}").read(source)
    return site


def _generator(source: Path) -> str:
    if source.is_file():
        if source.suffix.lower() in (".yml", ".yaml", ".toml", ".md", ".zip"):
            raise AuthorError(Location(str(source)), "this file is not a site", _HINT)
        return "wordpress"
    if not source.is_dir():
        raise AuthorError(Location(str(source)), "there is no such file or folder", _HINT)
    for generator, marks in _MARKS:
        if any(any(source.glob(mark)) for mark in marks):
            return generator
    raise AuthorError(Location(str(source)), "this folder holds neither a Jekyll nor a Hugo site", _HINT)
