"""`sitegen convert`: a game file, or a page's games, in another format."""

from __future__ import annotations

import json
import os
import re
import sys
from argparse import Namespace
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from sitegen.blocks.block import Block
from sitegen.blocks.data import block_data
from sitegen.blocks.fence import fence_types
from sitegen.blocks.includes import Folder
from sitegen.blocks.loose import read_blocks
from sitegen.blocks.sheet import Sheet
from sitegen.cli import console
from sitegen.content.files import CONTENT, is_page
from sitegen.content.settings import Settings, load_settings
from sitegen.games.registry import games
from sitegen.markdown.fences import fence_names
from sitegen.problems import Location, Problems
from sitegen.source import Source, decode, read_source
from sitegen.words import Words


def convert(arguments: Namespace) -> int:
    if arguments.analyse and arguments.to != "markdown":
        arguments.usage_error("--analyse works with --to markdown")
    if not arguments.analyse and (arguments.quiz or arguments.engine or arguments.nodes or arguments.depth is not None):
        arguments.usage_error("--quiz, --engine, --depth and --nodes need --analyse")
    problems, blocks, path = Problems(), list[Block](), Path(os.path.abspath(arguments.file))
    content = next((folder for folder in path.parents if folder.name == CONTENT), None)
    # Only a page depends on settings. A file's faults are reported without those of the site around it.
    settings = Settings()
    with problems.caught():
        source = _source(arguments.file)
        if _is_page(source):
            settings = load_settings(content.parent, problems) if content else settings
            blocks = _page_blocks(
                source, Folder(content or path.parent, path.parent, CONTENT * bool(content)), settings, problems
            )
        else:
            blocks = read_blocks(replace(source, recorded=True), None, console.fence_keys(arguments), problems)
    if arguments.to == "json":
        print(json.dumps({"games": list(map(block_data, blocks))}, ensure_ascii=False))
    elif arguments.to == "markdown":
        from sitegen.cli.draft import draft

        print(draft(arguments, blocks, problems), end="")
    else:
        print(_written(blocks, arguments.to, Location(arguments.file), problems), end="")
    console.print_problems(problems)
    return int(problems.failed(arguments.strict))


def _source(name: str) -> Source:
    if name == "-":
        return Source(decode(sys.stdin.buffer.read(), "<input>"), "<input>")
    if not os.path.exists(name) and re.match(r"[-+]?[1-6]{2}\S*-[1-6]{2}", name):  # a Nactation string, typed in place
        return Source(name, "<string>")
    return read_source(Path(name), name)


def _is_page(source: Source) -> bool:
    if fence_names(source.text) & fence_types().keys():
        return is_page(source.name) or not source.text.lstrip().startswith(("[", "(", ";"))
    return is_page(source.name) and (
        source.text.startswith(("---", "+++", "#"))
        or not any(game.recognises(source.text) for game in games().values())
    )


def _page_blocks(source: Source, folder: Folder, settings: Settings, problems: Problems) -> list[Block]:
    from sitegen.content.pages import front_matter, page_defaults
    from sitegen.markdown.page import PageDocument, Setting

    fields, body = front_matter(source, problems)
    sheet = Sheet(problems, Words(), (settings.defaults, page_defaults(fields)[0]), folder)
    PageDocument(body, Setting(sheet, folder, Words(), lambda url, _: url, raw_html=True))
    return sheet.blocks


def _written(blocks: list[Block], to: str, where: Location, problems: Problems) -> str:
    texts = []
    for game, same in groupby(blocks, lambda block: block.game):
        if write := game.writers().get(to):
            texts.append(write([block.record for block in same], problems))
    others = sorted({block.game.name for block in blocks if to not in block.game.writers()})
    if others or not (blocks or problems.failed()):
        formats = [name for block in blocks for name in block.game.writers() if name != "fence"]
        report = problems.notice if texts else problems.error
        message = f"{' and '.join(others)} cannot be written as {to}" if others else "there are no games here"
        report(where, message, f"choose from: {', '.join(dict.fromkeys([*formats, 'json', 'markdown']))}")
    return "\n".join(texts) if to != "nactation" else "".join(texts)
