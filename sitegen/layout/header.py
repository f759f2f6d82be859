"""What stands above and below a block's text: the players and facts, the ending and the download."""

from __future__ import annotations

from collections.abc import Sequence

from sitegen.blocks import summary
from sitegen.blocks.block import Block
from sitegen.layout.names import PageNames
from sitegen.layout.nodes import DownloadNode, EndingNode, HeaderNode, Player
from sitegen.problems import Problems


def header(block: Block) -> HeaderNode | None:
    record = block.record
    title, facts = summary.title(block), summary.facts(record, block.words)
    if not title and not facts:
        return None
    players: tuple[Player, ...] = ()
    if block.layout == "steps" and all(record.players):  # the steps name players, and the board shows colours
        players = tuple(Player(block.player(side), block.presenter.side_name(side)) for side in (0, 1))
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
        names.download_file(blocks[0], game.download), blocks[0].words("download", format=game.download.upper()), text
    )
