"""What stands above and below a block's text: the players and facts, the ending and the download."""

from __future__ import annotations

from collections.abc import Sequence

from sitegen.blocks import summary
from sitegen.blocks.block import Block
from sitegen.layout.names import PageNames
from sitegen.layout.nodes import DownloadNode, EndingNode, HeaderNode, Player
from sitegen.layout.saved_names import saved_name
from sitegen.problems import Problems


def header(block: Block) -> HeaderNode | None:
    record = block.record
    title, facts = summary.title(block), summary.facts(record, block.words)
    if not title and not facts:
        return None
    players: tuple[Player, ...] = ()
    # The steps name players, and the board shows colours.
    if any(record.players) and (block.layout == "steps" or block.game.names_sides):
        players = tuple(Player(record.players[side] or "?", block.presenter.side_name(side)) for side in (0, 1))
    result = "" if record.outcome else summary.RESULTS.get(record.result, "")
    return HeaderNode(title, players, result, tuple(facts))


def ending(block: Block) -> EndingNode | None:
    if text := summary.ending(block, block.words):
        return EndingNode(text, stopped=bool(block.record.stopped))
    return None


def download(blocks: Sequence[Block], names: PageNames) -> DownloadNode | None:
    game, records = blocks[0].game, [block.record for block in blocks]
    if not game.download or not (records[0].plies or records[0].tags or len(records) > 1):
        return None
    text = game.writers()[game.download](records, Problems())
    return DownloadNode(
        name=names.download_file(blocks[0], game.download),
        label=blocks[0].words("download", format=game.download.upper()),
        text=text,
        saved_as=f"{saved_name(blocks[0], whole_match=len(blocks) > 1)}.{game.download}",
    )
