"""Keeps a fault of ours in writing one game from costing the other games of its file."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from sitegen.blocks.block import Block
from sitegen.problems import Problems, our_fault

T = TypeVar("T")


def written_despite_faults(write: Callable[[list[Block]], T], blocks: list[Block], problems: Problems) -> T | None:
    """What `write` makes of the blocks, less those that it fails on. None if that leaves nothing."""
    try:
        return write(blocks)
    except Exception as error:
        fault = our_fault(error, blocks[0].where)
    sound = []
    for block in blocks:
        with problems.guarded(block.record.where):
            write([block])
            sound.append(block)
    if len(sound) == len(blocks):  # it fails only on several together
        problems.append(fault)
        return None
    return written_despite_faults(write, sound, problems) if sound else None
