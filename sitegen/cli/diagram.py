"""`sitegen diagram`: one position as a picture."""

from __future__ import annotations

import os
from argparse import Namespace
from pathlib import Path

from sitegen.api import Board
from sitegen.blocks.standalone import read_diagram, read_file_diagram
from sitegen.cli import console
from sitegen.cli.output_file import write_file
from sitegen.games.game_files import read_game_file
from sitegen.layout.views import diagram_view
from sitegen.problems import Location, Problems
from sitegen.source import tidy


def diagram(arguments: Namespace) -> int:
    output, problems = Path(arguments.output), Problems()
    if output.suffix.lower() not in (".svg", ".png"):
        arguments.usage_error("the file's name must end in .svg or .png")
    with problems.caught(), problems.guarded(Location("<position>")):
        position, keys = arguments.position, console.fence_keys(arguments)
        if Path(position).suffix[1:].isalpha() and os.path.isfile(position):
            blocks = read_file_diagram(read_game_file(Path(position), position), arguments.game, keys, problems)
        else:
            blocks = read_diagram(tidy(position).strip(), arguments.game, keys, problems)
        if not problems.failed():
            board = Board(blocks[0], diagram_view(blocks[0]))
            data = (
                board.png(arguments.width) if output.suffix.lower() == ".png" else board.svg(arguments.width).encode()
            )
            write_file(arguments.output, data)
    console.print_problems(problems)
    return int(problems.failed())
