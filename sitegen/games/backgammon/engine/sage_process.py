"""The program that holds bgsage. It answers each line of JSON on its input with one on its output.

It is run by its path, and imports nothing of sitegen, so that it starts quickly.
"""

from __future__ import annotations

import json
import os
import sys
from functools import cache
from typing import Any


@cache
def _analyzer(level: str) -> Any:
    from bgsage import BgBotAnalyzer

    return BgBotAnalyzer(eval_level=level)


def _answer(level: str, about: str, arguments: dict[str, Any]) -> Any:
    if about == "cube":
        cube = _analyzer(level).cube_action(**arguments)
        return [cube.equity_nd, cube.equity_dt]
    return [[move.board, move.equity, move.probs.win] for move in _analyzer(level).checker_play(**arguments).moves]


def main() -> None:
    # Whatever the library prints must not be taken for an answer.
    with open(os.dup(1), "w", encoding="ascii") as answers:
        os.dup2(2, 1)
        for line in sys.stdin:
            try:
                reply = {"answer": _answer(**json.loads(line))}
            except Exception as error:
                reply = {"error": f"{type(error).__name__}: {error}"}
            print(json.dumps(reply), file=answers, flush=True)


if __name__ == "__main__":
    main()
