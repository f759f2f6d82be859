"""`sitegen diagram`: one position as a picture, or a game as an animation."""

from __future__ import annotations

import os
from argparse import Namespace
from pathlib import Path

from sitegen.blocks.block import Block
from sitegen.blocks.standalone import PictureKind, read_diagram, read_file_diagram, read_page_diagram
from sitegen.cli import console
from sitegen.cli.output_file import write_file
from sitegen.drawing.svg import svg_file
from sitegen.games.game_files import read_game_file
from sitegen.layout.lone_picture import LonePicture, steps
from sitegen.layout.views import diagram_view
from sitegen.problems import Location, Problems
from sitegen.source import tidy

_WIDTH = 720
_ANIMATION_WIDTH = 480  # which keeps a long game under the megabyte that many forums allow


def diagram(arguments: Namespace) -> int:
    ending, problems = Path(arguments.output).suffix.lower(), Problems()
    if ending not in (".svg", ".png", ".gif"):
        arguments.usage_error("the file's name must end in .svg or .png, or in .gif for an animation")
    if arguments.pace and ending != ".gif":
        arguments.usage_error("--pace is for an animation: the file's name must end in .gif")
    kind = PictureKind(has_text=True, has_moves=arguments.moves, is_animated=ending == ".gif")
    with problems.caught(), problems.guarded(Location("<position>")):
        position, keys = arguments.position, console.fence_keys(arguments)
        if Path(position).suffix[1:].isalpha() and os.path.isfile(position):
            blocks = _read_file(position, arguments.game, keys, problems, kind)
        else:
            blocks = read_diagram(tidy(position).strip(), arguments.game, keys, problems, kind)
        if not problems.failed():
            write_file(arguments.output, _drawn(blocks[0], ending, arguments, problems))
    console.print_problems(problems)
    return int(problems.failed())


def _read_file(name: str, game: str | None, keys: dict[str, str], problems: Problems, kind: PictureKind) -> list[Block]:
    from sitegen.cli.page_file import holds_a_page, page_file

    source = read_game_file(Path(name), name)
    if holds_a_page(source):
        return read_page_diagram(page_file(source, name, problems).blocks, name, game, keys, problems, kind)
    return read_file_diagram(source, game, keys, problems, kind)


def _drawn(block: Block, ending: str, arguments: Namespace, problems: Problems) -> bytes:
    picture = LonePicture(block, arguments.players, arguments.moves)
    picture.check(problems)
    if ending == ".gif":
        from sitegen.drawing.gif import Frame, gif_file

        if not block.record.plies:
            problems.notice(block.where, "there are no moves, so the picture stands still", "give moves or a game file")
        frames = [Frame(picture.scene(view), seconds) for view, seconds in steps(block, arguments.pace)]
        return gif_file(frames, arguments.width or _ANIMATION_WIDTH)
    view, width = diagram_view(block), arguments.width or _WIDTH
    if ending == ".png":
        from sitegen.drawing.png import png_file

        return png_file(picture.scene(view), width)
    return svg_file(picture.scene(view), width, picture.description(view)).encode()
