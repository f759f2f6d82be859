"""Defaults for fence keys, as settings and front matter give them."""

from __future__ import annotations

from collections.abc import Collection

from sitegen.content.fields import Fields
from sitegen.options import Value


def block_defaults(fields: Fields, others: Collection[str]) -> tuple[dict[str, Value], list[str]]:
    """The defaults among the keys `others`, and the names that are allowed there.

    A key stands alone for every game, or in a table named after one game, which gives `chess.palette`.
    """
    if not others:  # spares a site with none the cost of loading the games
        return {}, []
    from sitegen.blocks.fence import default_keys
    from sitegen.games.registry import games

    defaults, allowed = dict[str, Value](), list[str]()
    for name, game in games().items():
        keys, table = default_keys(game), fields.table(name)
        table.refuse_others(keys)
        defaults |= {key: fields.value(key) for key in keys if key in others and key in fields}
        defaults |= {f"{name}.{key}": table.value(key) for key in keys if key in table}
        allowed += [name, *keys]
    return defaults, allowed
