"""Renders a theme's templates, and turns a mistake in one into its file and line."""

from __future__ import annotations

import re
import traceback
from collections.abc import Callable, Mapping, MutableMapping
from functools import cached_property, partial
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from sitegen.problems import AuthorError, Location, suggest
from sitegen.source import read_source
from sitegen.theme.folders import BUILT_IN, GAME_BLOCKS, Theme


class _Environment(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """`page.items` means the key where there is one, and a missing key suggests the likely one."""
        if type(obj) is dict:
            if attribute in obj:
                return obj[attribute]
            if not hasattr(obj, attribute):
                return self.undefined(f"there is no variable {attribute!r} here; {suggest(attribute, obj)}")
        return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own ChainMap is slow to copy, which it does for every page and include."""
        return {**self.globals, **(d or {})}


class Templates:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._environment = _Environment(
            loader=jinja2.FunctionLoader(self._load),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            cache_size=-1,
        )
        # The theme's own markup for parts of games, by file name.
        self.block_overrides: Mapping[str, Callable[[Mapping[str, Any]], str]] = {
            name.removeprefix(GAME_BLOCKS): partial(self.render, name, asked_at=Location(label))
            for name, (_, label) in theme.templates.items()
            if name.startswith(GAME_BLOCKS)
        }

    @cached_property
    def reads_extra_image(self) -> bool:
        """Whether the site's own templates use `image:`, so that a lead picture of ours would show it twice."""
        own = {path for path, _ in self._theme.templates.values() if not path.is_relative_to(BUILT_IN)}
        return any(re.search(rb"extra\W+(get\W+)?image\b", path.read_bytes()) for path in own)

    def _load(self, name: str) -> tuple[str, str, None] | None:
        if name not in self._theme.templates:
            return None
        path, label = self._theme.templates[name]
        return read_source(path, label).text, label, None

    def render(self, name: str, variables: Mapping[str, Any], asked_at: Location) -> str:
        """Raises AuthorError."""
        try:
            return self._environment.get_template(name).render(variables) + "\n"
        except AuthorError:
            raise
        except jinja2.TemplateSyntaxError as error:
            where = self._place(error.filename or name, error.lineno)
            raise AuthorError(
                where, f"template mistake: {error.message}", "check the {% %} and {{ }} on this line"
            ) from None
        except Exception as error:  # a template is the site's own code, and can raise anything
            labels = {label for _, label in self._theme.templates.values()}
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in labels]
            where = self._place(frames[-1].filename, frames[-1].lineno or 1) if frames else asked_at
            if isinstance(error, jinja2.TemplateNotFound):
                raise AuthorError(
                    where, f"there is no template {error.name}", suggest(str(error.name), self._theme.templates)
                ) from None
            if isinstance(error, RecursionError):
                hint = 'to change part of a built-in template, extend it by its full name, such as "journal/page.html"'
                raise AuthorError(where, "this template includes or extends itself", hint) from None
            raise AuthorError(where, f"template mistake: {error}", "docs/themes.md lists the variables") from None

    def _place(self, label: str, line: int) -> Location:
        for path, name in self._theme.templates.values():
            if name == label:
                source = read_source(path, label)
                return source.at(source.lines()[min(line, len(source.lines())) - 1][0])
        return Location(label, line)
