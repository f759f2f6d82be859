"""`sitegen convert --to markdown`, with or without an engine."""

from __future__ import annotations

import os
import signal
import sys
from argparse import Namespace
from pathlib import Path

from sitegen.blocks.block import Block
from sitegen.blocks.draft_markdown import write_draft
from sitegen.cli import console
from sitegen.cli.faults import written_despite_faults
from sitegen.content.pages import name_as_title
from sitegen.content.settings import FILES, load_settings
from sitegen.games.protocol import Game
from sitegen.games.review import Effort, Review, Reviewer
from sitegen.options import key_name
from sitegen.problems import Mistake, Problems, our_fault


def draft(arguments: Namespace, blocks: list[Block], problems: Problems) -> str:
    """If an engine fails, the draft is still written, with whatever was reviewed until then."""
    if not blocks:
        return ""
    reviews: dict[Block, tuple[Reviewer, Review]] = {}
    if arguments.analyse:
        # Being told to stop must unwind like Ctrl-C, so that the engine is stopped too.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
        engines = _engines(Path(arguments.file), problems)
        with console.progress_bar(sum(len(block.record.plies) for block in blocks)) as advance:
            for game in dict.fromkeys(block.game for block in blocks):
                program = arguments.engine or engines.get(key_name(game.name), "")
                effort = Effort(program, arguments.depth, arguments.nodes)
                reviews |= _review(game, effort, [block for block in blocks if block.game is game], problems, advance)
    # Standard input and a typed string have no name.
    untitled = name_as_title(Path(arguments.file).stem).strip() if os.path.isfile(arguments.file) else ""

    def write(sound: list[Block]) -> str:
        return write_draft(sound, untitled or "Game", reviews, arguments.quiz, problems)

    return written_despite_faults(write, blocks, problems) or ""


def _review(
    game: Game, effort: Effort, blocks: list[Block], problems: Problems, advance: console.Advance
) -> dict[Block, tuple[Reviewer, Review]]:
    reviews, block = {}, blocks[0]
    try:
        reviewer = game.reviewer(effort)
        for block in blocks:
            reviews[block] = reviewer, reviewer.review(block.record, problems, advance)
    except Mistake as mistake:
        problems.append(mistake.at(block.record.where._replace(excerpt="")).problem)
    except Exception as error:
        problems.append(our_fault(error, block.record.where))
    return reviews


def _engines(file: Path, problems: Problems) -> dict[str, str]:
    """From the settings of the site that the command is run in, or else of the one that holds the file."""
    for folder in (Path.cwd(), *(parent.parent for parent in file.absolute().parents if parent.name == "content")):
        if any((folder / name).is_file() for name in FILES):
            with problems.caught():
                return dict(load_settings(folder, problems).engines)
    return {}
