"""To Markdown, a paragraph that starts with `1. e4` is a list. This gives it back, with the author's numbers."""

from __future__ import annotations

import re

import mistune
from mistune.core import BlockState

from sitegen.blocks.prose import are_numbered_moves, starts_with_move
from sitegen.markdown.fences import Token

_MOVE_LINES = "sitegen_move_lines"  # in the token of a list that is none


def move_paragraphs(md: mistune.Markdown) -> None:
    md.block.register("list", None, _parse_list)


def _parse_list(block: mistune.BlockParser, match: re.Match[str], state: BlockState) -> int:
    """Only marks the list: mistune would join the next paragraph to one that we made here."""
    before = len(state.tokens)
    end = block.parse_list(match, state)
    if not match["list_2"][0].isdigit() or not starts_with_move(match["list_3"].lstrip()):
        return end
    token = next((token for token in state.tokens[before:] if token["type"] == "list"), None)
    if token is None:
        return end
    # The tokens keep only the first number, and moves need not count up by one.
    number = rf"(?m)^ {{0,{len(match['list_1']) + 2}}}(\d{{1,9}}[.)])(?=\s)"
    numbers = re.findall(number, state.src[match.start() : end])
    texts = [_only_paragraph(item) for item in token["children"]]
    lines = list(zip(numbers, texts, strict=False))
    if len(lines) == len(texts) and are_numbered_moves(lines):
        token[_MOVE_LINES] = [f"{number} {text}" for number, text in lines]
    return end


def _only_paragraph(item: Token) -> str:
    """Empty if more is indented under it, as in a real list."""
    blocks = [block for block in item["children"] if block["type"] != "blank_line"]
    if len(blocks) == 1 and blocks[0]["type"] in ("paragraph", "block_text"):
        return str(blocks[0]["text"]).strip()
    return ""


def with_move_paragraphs(blocks: list[Token]) -> list[Token]:
    """Each list of moves becomes paragraphs, in which a move that started a line still does."""
    result = []
    for block in blocks:
        if _MOVE_LINES not in block:
            result.append(block)
        elif block["tight"]:
            result.append({"type": "paragraph", "text": "  \n".join(block[_MOVE_LINES])})
        else:
            result += [{"type": "paragraph", "text": line} for line in block[_MOVE_LINES]]
    return result
