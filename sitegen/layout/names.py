"""The anchors and picture files of one page, of which no two may share a name."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count

from sitegen.blocks.block import Block
from sitegen.names import folded, portable
from sitegen.problems import Problems


class PageNames:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self.anchors: dict[str, Block] = {}
        # Windows and macOS do not tell capitals apart, so the keys have none.
        self._files: dict[str, tuple[str, str]] = {}

    def claim_anchors(self, block: Block, anchors: Iterable[str]) -> None:
        """Reports an id that spells another block's anchor, such as quiz-answer1."""
        shared = [anchor for anchor in anchors if self.anchors.setdefault(anchor, block) is not block]
        if shared:
            other = self.anchors[shared[0]]
            where = block.options["id"].where if "id" in block.options else block.where
            message = f"the anchor {shared[0]} is also in the block {other.id} on line {other.where.line}"
            self._problems.error(where, message, "give one of them another id")

    def picture_file(self, block: Block, name: str) -> str:
        return self._file(block, name, "")

    def download_file(self, block: Block, extension: str) -> str:
        return self._file(block, block.id, f".{extension}")

    def _file(self, block: Block, name: str, ending: str) -> str:
        """The name itself for the first to ask for it, and with a number for the others."""
        file, numbers = portable(name) + ending, count(2)
        while self._files.setdefault(folded(file), (block.id, name)) != (block.id, name):
            # A move's own anchor never has two hyphens running.
            file = f"{name}--{next(numbers)}{ending}"
        return file
