"""Counts the misread tokens that the second opinion catches, and the right ones that it flags.

python tools/measure_second_opinion.py tests/data/nactation-vectors*.tsv
"""

import csv
import sys
from collections import Counter

from sitegen.games.backgammon.engine.second_opinion import first_blunder
from sitegen.games.backgammon.game import Backgammon
from sitegen.games.backgammon.notation import find_play, format_play, parse_play
from sitegen.games.engine_memory import EngineMemory
from sitegen.games.record import Record
from sitegen.options import Options
from sitegen.problems import Problems
from sitegen.source import Source


def outcomes(row):
    """Each heading that the row counts under. Its history is spelled out, so only its own token is judged."""
    text, problems = f"{row['history'].replace('|', ' ')} {row['roll']}{row['symbol']}", Problems()
    (record,) = Backgammon().read(Source(text), Options(), problems)
    if problems.failed(strict=True):
        yield "refused, or read with a warning"
        return
    ply = record.plies[-1]
    published = find_play(ply.before.board, ply.action.dice, parse_play(row["play"]))
    reading = "right" if ply.before.with_board(published.result).sides == ply.after.sides else "wrong"
    yield f"read {reading}"
    if notice := first_blunder(Record("backgammon", ply.before, (ply,)), EngineMemory()):
        yield f"read {reading}, and flagged"
        if notice.message.endswith(f"the sound play is {format_play(published)}"):
            yield f"read {reading}, and flagged with the published play"


if __name__ == "__main__":
    counts = Counter()
    for path in sys.argv[1:]:
        with open(path, encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                counts.update(outcomes(row))
    for heading, count in sorted(counts.items()):
        print(f"{count:4} {heading}")
