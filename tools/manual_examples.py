"""Finds the examples in a page of the manual, and carries them out as a reader would.

A fence with a `title` is saved as that file, a `markdown` fence without one as a page, and an `sh` fence is run.
"""

import contextlib
import io
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from sitegen import cli

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
EXAMPLE = re.compile(r'(?ms)^(`{3,})(\w+)(?: title="([^"]+)")?\n(.*?)^\1$')


@dataclass(frozen=True)
class Example:
    language: str
    title: str
    body: str
    start: int
    end: int

    @property
    def file(self) -> str:
        """Where it is saved, counted from the reader's current folder. Empty if it is not saved."""
        if not self.title and self.language == "markdown":
            return f"content/example-{self.start}.md"
        return self.title


def find_examples(text: str) -> list[Example]:
    return [Example(found[2], found[3] or "", found[4], *found.span()) for found in EXAMPLE.finditer(text)]


class Reader:
    """Someone at a terminal. `folder` follows their `cd`."""

    def __init__(self, folder: Path, has_engine: bool = False) -> None:
        self.folder = folder
        self.has_engine = has_engine

    def follow(self, example: Example) -> str:
        """Returns what its commands printed on standard output."""
        if example.file:
            file = self.folder / example.file
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(example.body, "utf-8")
        if example.language == "sh":
            return "".join(self.type(line) for line in example.body.splitlines())
        return ""

    def type(self, line: str) -> str:
        program, *arguments = shlex.split(line, comments=True)
        if program == "cd":
            self.folder /= arguments[0]
            return ""
        if program != "sitegen":
            raise ValueError(f"{line}: only cd and sitegen can be run; put other commands in a console fence")
        if arguments[0] == "serve" or ("--analyse" in arguments and not self.has_engine):
            return ""
        printed, complaints = io.StringIO(), io.StringIO()
        with contextlib.chdir(self.folder), contextlib.redirect_stdout(printed), contextlib.redirect_stderr(complaints):
            status = cli.main(arguments)
        if status != 0:
            raise RuntimeError(f"{line} failed:\n{complaints.getvalue()}")
        return printed.getvalue()
