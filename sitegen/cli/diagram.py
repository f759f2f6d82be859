"""`sitegen diagram`: one position as a picture."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from sitegen.api import Board
from sitegen.blocks.standalone import read_diagram
from sitegen.cli import console
from sitegen.cli.output_file import write_file
from sitegen.layout.views import diagram_view
from sitegen.problems import Location, Problems
from sitegen.source import tidy


def diagram(arguments: Namespace) -> int:
    output, problems = Path(arguments.output), Problems()
    if output.suffix.lower() not in (".svg", ".png"):
        arguments.usage_error("the file's name must end in .svg or .png")
    with problems.caught(), problems.guarded(Location("<position>")):
        blocks = read_diagram(tidy(arguments.position).strip(), arguments.game, console.fence_keys(arguments), problems)
        if not problems.failed():
            board = Board(blocks[0], diagram_view(blocks[0]))
            data = (
                board.png(arguments.width) if output.suffix.lower() == ".png" else board.svg(arguments.width).encode()
            )
            write_file(arguments.output, data)
    console.print_problems(problems)
    return int(problems.failed())
