"""Turns the anchors of chapters into labels for the whole book. Typst stops at a label that is missing or repeated."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sitegen.book.manuscript import Target
from sitegen.book.typesetting import Data


def resolve_links(chapters: Sequence[Data], index: Data) -> None:
    """Each `anchor` and `to` becomes a label, or None if nothing links to it, or it leads nowhere.

    A `to` is an anchor of its own chapter, or a Target.
    """
    places: dict[Target, Data] = {}
    links: list[tuple[Data, Target]] = []
    for number, chapter in enumerate(chapters):
        places[Target(number)] = chapter
        for node in dicts_in(chapter):
            if "anchor" in node:
                if node["anchor"] and "kind" in node:
                    places.setdefault(Target(number, node["anchor"]), node)
                node["anchor"] = None
            if "to" in node:
                if to := node["to"]:
                    links.append((node, to if isinstance(to, Target) else Target(number, to)))
                node["to"] = None
    for node in dicts_in(index):
        if "to" in node:
            links.append((node, node["to"] if node["to"] in places else Target(node["to"].chapter)))
    for node, target in links:
        if target in places:
            node["to"] = places[target]["anchor"] = f"{target.chapter + 1}:{target.anchor}"


def dicts_in(data: Data) -> Iterator[dict[str, Data]]:
    waiting, seen = [data], set()
    while waiting:
        item = waiting.pop()
        if isinstance(item, dict):
            if id(item) not in seen:
                seen.add(id(item))
                waiting += reversed(item.values())
                yield item
        elif isinstance(item, list | tuple):
            waiting += reversed(item)
