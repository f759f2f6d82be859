"""Tables as on GitHub. mistune's own rule gives up on a table if one row differs from the rest."""

from __future__ import annotations

import re

import mistune
from mistune.core import BlockState
from mistune.plugins import table as mistune_table

from sitegen.markdown.fences import Token, untagged
from sitegen.markdown.reporter import report

_HEAD = r"^ {0,3}(?P<table_titles>\S[^\n]*+)\n(?P<table_dashes>[ \t:-]*+\|[ \t|:-]*+)$"
_TABLE_HEAD = re.compile(_HEAD, re.MULTILINE)
_PIPE = re.compile(r"(?<!\\)\|")
_DASHES = re.compile(r"(:?-+:?)?")
_OTHER_BLOCKS = ["fenced_code", "atx_heading", "thematic_break", "block_quote", "list", "block_html", "ref_link"]
_MOST_PADDED = 100  # columns; filling up every row of a wider table could make a small file into a huge page


def tables(md: mistune.Markdown) -> None:
    md.block.register("table", _HEAD, _parse_table)
    md.block.register("raw_html", None, _parse_html_or_table)
    md.block.block_quote_rules.append("table")
    md.block.list_rules.append("table")
    if md.renderer:
        md.renderer.register("table_head", mistune_table.render_table_head)
        md.renderer.register("table_body", mistune_table.render_table_body)
        md.renderer.register("table_row", mistune_table.render_table_row)
        md.renderer.register("table_cell", mistune_table.render_table_cell)


def _parse_html_or_table(block: mistune.BlockParser, match: re.Match[str], state: BlockState) -> int | None:
    """mistune tries one rule on a line, and `<b>Name</b> | Score` starts like a block of HTML."""
    if end := block.parse_raw_html(match, state):
        return end
    head = _TABLE_HEAD.match(state.src, state.cursor)
    return _parse_table(block, head, state) if head else None


def _parse_table(block: mistune.BlockParser, head: re.Match[str], state: BlockState) -> int | None:
    titles, dashes = _cells(head["table_titles"]), _cells(head["table_dashes"])
    if not all(map(_DASHES.fullmatch, dashes)) or not ("|" in head["table_titles"] or any(dashes)):
        return None
    if len(titles) != len(dashes):
        if all(dashes) and "|" in head["table_titles"]:
            message = f"this table is shown as text: its heading has {len(titles)} cells and its dashes {len(dashes)}"
            hint = "give the line of dashes one --- for each heading"
            report(state.env, "warning", head["table_titles"], message, hint)
        return None

    alignments = [_alignment(cell) for cell in dashes]
    lines = _body_lines(block, state, head, len(titles))
    rows = []
    for line in lines:
        cells = _cells(line)
        if any(cells[len(titles) :]):
            message = "this row has more cells than the heading row, and the rest are not shown"
            hint = r"add a heading, or write \| for a | within a cell"
            report(state.env, "warning", untagged(line).strip(), message, hint)
        rows.append({"type": "table_row", "children": _cell_tokens(cells, alignments, is_head=False)})
    heading = {"type": "table_head", "children": _cell_tokens(titles, alignments, is_head=True)}
    state.append_token({"type": "table", "children": [heading, {"type": "table_body", "children": rows}]})
    return head.end() + 1 + sum(map(len, lines))


def _body_lines(block: mistune.BlockParser, state: BlockState, head: re.Match[str], width: int) -> list[str]:
    """Down to the last line that has a pipe. Text straight under that is a paragraph."""
    other_block = block.compile_sc(_OTHER_BLOCKS)
    has_outer_pipes = head["table_titles"].startswith("|")
    lines: list[str] = []
    position, row_count = head.end() + 1, 0
    while (line := state.get_line(position)).strip():
        # Without outer pipes, a full row may well start like a list: `1. Ann | 5`.
        if other_block.match(state.src, position) and (has_outer_pipes or len(_cells(line)) != width):
            break
        if row_count < len(lines) and (next_head := _TABLE_HEAD.match(state.src, position)) and "-" in next_head[2]:
            break
        lines.append(line)
        position += len(line)
        if "|" in line:
            row_count = len(lines)
    return lines[:row_count]


def _cells(line: str) -> list[str]:
    cells = _PIPE.split(line.strip().removeprefix("|"))
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return [cell.strip().replace("\\|", "|") for cell in cells]


def _alignment(dashes: str) -> str | None:
    if dashes.startswith(":"):
        return "center" if dashes.endswith(":") else "left"
    return "right" if dashes.endswith(":") else None


def _cell_tokens(cells: list[str], alignments: list[str | None], is_head: bool) -> list[Token]:
    if len(alignments) <= _MOST_PADDED:
        cells = cells + [""] * (len(alignments) - len(cells))
    return [
        {"type": "table_cell", "text": cell, "attrs": {"align": alignment, "head": is_head}}
        for cell, alignment in zip(cells, alignments, strict=False)
    ]
