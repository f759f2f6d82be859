"""Finds the examples in a page of the manual, and carries them out as a reader would.

A fence with a `title` is saved as that file, a `markdown` fence without one as a page, and an `sh` fence is run.
"""

import contextlib
import io
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

from sitegen import cli

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
EXAMPLE = re.compile(r'(?ms)^(`{3,})(\w+)(?: title="([^"]+)")?\n(.*?)^\1$')


@dataclass(frozen=True)
class Example:
    number: int
    language: str
    title: str
    body: str
    fence: str  # as it stands in the page

    @property
    def file(self) -> str:
        """Where it is saved, counted from the reader's current folder. Empty if it is not saved."""
        if not self.title and self.language == "markdown":
            return f"content/example-{self.number}.md"
        return self.title


def find_examples(text: str) -> list[Example]:
    matches = enumerate(EXAMPLE.finditer(text), 1)
    return [Example(number, found[2], found[3] or "", found[4], found[0]) for number, found in matches]


def has_stockfish() -> bool:
    return bool(shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games"))


class Reader:
    """Someone at a terminal. `folder` follows their `cd`."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder

    def follow(self, example: Example) -> str:
        """Returns what the terminal showed."""
        if example.file:
            file = self.folder / example.file
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(example.body, "utf-8")
        if example.language == "sh":
            return "".join(self.type(line) for line in example.body.splitlines())
        return ""

    def type(self, line: str) -> str:
        """Passes over `serve`, which never ends, and `--analyse` where there is no engine."""
        program, *arguments = shlex.split(line, comments=True)
        if program == "cd":
            self.folder /= arguments[0]
            return ""
        if program != "sitegen":
            raise ValueError(f"{line}: only cd and sitegen can be run; put other commands in a console fence")
        if arguments[0] == "serve" or ("--analyse" in arguments and not has_stockfish()):
            return ""
        # With a buffer under it, as a terminal has: `convert` writes bytes.
        screen = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True)
        with contextlib.chdir(self.folder), contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
            status = cli.main(arguments)
        screen.seek(0)
        if status != 0:
            raise RuntimeError(f"{line} failed:\n{screen.read()}")
        return screen.read()
