"""Finds the shape of a deep tree: which of its lines are labelled branches, as in an opening book."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from sitegen.blocks.block import Block
from sitegen.games.record import Note, Ply, Remark, Variation, all_plies

# A line is labelled if it holds this share of the tree, which keeps the index near one page at any size.
_BRANCH_SHARE = 1 / 80
_SHORTEST_BRANCH = 6
_LONGEST_LABEL = 5
_DIGITS = "123456789"


class Branch(NamedTuple):
    """The moves from one fork to the next, where `branches` go on. The first of those continues the same line."""

    label: str  # such as B12; empty for the trunk
    plies: tuple[Ply, ...]  # without the variations that became branches
    branches: tuple[Branch, ...]
    intro: tuple[Note, ...] = ()


def size(plies: Sequence[Ply]) -> int:
    return sum(1 for _ in all_plies(plies))


def is_tree(block: Block) -> bool:
    """Unless the author chose a layout, a tree is a record that is nearly all side lines, with lines inside them."""
    if block.layout == "tree" or block.options.is_chosen("layout"):
        return block.layout == "tree"
    record = block.record
    side_lines = [variation.plies for ply in record.plies for variation in ply.variations]
    if not any(ply.variations for plies in side_lines for ply in plies):
        return False
    # A game that was played to a result stays a game, however thorough its annotator.
    fewest, times_the_main_line = (2000, 20) if record.result or record.outcome else (150, 4)
    return sum(map(size, side_lines)) >= max(fewest, times_the_main_line * len(record.plies))


def trunk(plies: tuple[Ply, ...]) -> Branch:
    return _branch("", Variation(plies), max(_SHORTEST_BRANCH, size(plies) * _BRANCH_SHARE))


def all_branches(branch: Branch) -> Iterator[Branch]:
    yield branch
    for inner in branch.branches:
        yield from all_branches(inner)


def _branch(label: str, line: Variation, shortest: float) -> Branch:
    marks = _DIGITS if label else ascii_uppercase
    # A labelled branch's first move has had its fork.
    first = 1 if label else 0
    forks = range(first, len(line.plies)) if len(label) < _LONGEST_LABEL else ()
    for index in forks:
        ply = line.plies[index]
        remarks = list(_side_by_side(ply.remarks))
        labelled = _largest(remarks, shortest, most=len(marks) - 1)
        if labelled:
            kept = tuple(remark for at, remark in enumerate(remarks) if at not in labelled)
            onward = Variation((ply._replace(remarks=kept), *line.plies[index + 1 :]))
            choices = zip(marks, (onward, *labelled.values()), strict=False)
            branches = tuple(_branch(label + mark, choice, shortest) for mark, choice in choices)
            return Branch(label, line.plies[:index], branches, line.intro)
    return Branch(label, line.plies, (), line.intro)


def _side_by_side(remarks: Sequence[Remark]) -> Iterator[Remark]:
    """A variation on the first move of a variation is one more choice at the same fork."""
    for remark in remarks:
        if isinstance(remark, Variation) and remark.plies and remark.plies[0].variations:
            first, *rest = remark.plies
            own = tuple(inner for inner in first.remarks if not isinstance(inner, Variation))
            yield remark._replace(plies=(first._replace(remarks=own), *rest))
            yield from _side_by_side(first.variations)
        else:
            yield remark


def _largest(remarks: Sequence[Remark], shortest: float, most: int) -> dict[int, Variation]:
    """The variations that deserve a label, by their places among the remarks, in the author's order."""
    variations = {at: remark for at, remark in enumerate(remarks) if isinstance(remark, Variation)}
    sizes = {at: size(variation.plies) for at, variation in variations.items()}
    largest = sorted(sizes, key=lambda at: -sizes[at])[:most]
    return {at: variations[at] for at in sorted(largest) if sizes[at] >= shortest}
