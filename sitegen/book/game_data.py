"""Games and diagrams as data for `typst/games.typ`."""

from __future__ import annotations

from sitegen.book.typesetting import Data, Setting
from sitegen.layout.nodes import Node, Picture, Prose
from sitegen.render.page_games import Reference
from sitegen.render.plain import plain_pieces


def node_data(node: Node, setting: Setting) -> Data:
    data = []
    for piece in plain_pieces([node]):
        if isinstance(piece, Prose):
            data.append(setting.prose(piece))
        elif isinstance(piece, Picture):
            data.append(setting.picture(piece))
        else:
            data.append({"kind": "paragraph", "body": piece.text})
    return data


def reference_data(reference: Reference, setting: Setting) -> Data:
    return reference.text
