"""Writes eXtreme Gammon files, by the offsets of the published layout."""

import struct
import zlib

from sitegen.games.backgammon.rules.plays import legal_plays

NOT_ANALYSED = -1000.0
CHANCES = (0.01, 0.12, 0.45, 0.55, 0.17, 0.02)  # from losing a backgammon to winning one


def _record(kind, *fields):
    record = bytearray(2560)
    record[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into(f"<{layout}", record, offset, *values)
    return bytes(record)


def counts(mine, theirs):
    return [-theirs[25], *(mine[point] - theirs[25 - point] for point in range(1, 25)), mine[25]]


def _player(side):
    return -1 if side else 1


def _cube(state):
    return 0 if state.owner is None else _player(state.owner) * (state.cube.bit_length() - 1)


def match_header(length=7, players=("Ann", "Bob"), variation=0, jacoby=False, comments=(-1, -1), version=30):
    fields = [(92, "llBBB", length or 99999, variation, True, jacoby, jacoby), (128, "d", 45000.5)]
    fields += [(552, "l4s", version, b"DMLI"), (576, "ll", *comments), (612, "l", 10)]
    for name, legacy, unicode in zip(players, (9, 50), (880, 1138), strict=True):
        fields += [(legacy, "41p", name.encode("cp1252", "replace")), (unicode, "256s", name.encode("utf-16-le"))]
    return _record(0, *fields)


def game_header(score=(0, 0), crawford=False, comments=(-1, -1), automatic_doubles=0):
    return _record(1, (12, "llB", *score, crawford), (56, "lll", *comments, automatic_doubles))


def cube(state, double=0, answers=(-1, -1, -1), equities=None, errors=(0, 0), rollout=-1, comment=-1):
    fields = [(12, "6l26b", _player(state.turn), double, *answers, _cube(state), *counts(*state.sides))]
    if equities:
        fields += [(92, "l", 3), (124, "10f", *CHANCES, 0.2, *equities)]
    else:
        errors = (NOT_ANALYSED, NOT_ANALYSED)
    return _record(2, *fields, (200, "d", errors[0]), (216, "dl", errors[1], rollout), (292, "l", comment))


def move(state, dice, result=None, steps=(), candidates=(), error=0, luck=0, rollouts=(), comment=-1):
    """`result` is the board after it, from the mover's side. A candidate is a board, a level and an equity."""
    points = [point - 1 for step in steps for point in step[:2]] + [-1] * 8
    level = 3 if candidates else -1
    fields = [(9, "26b", *counts(*state.sides)), (64, "l8l2ll", _player(state.turn), *points[:8], *dice, _cube(state))]
    if result:
        fields += [(35, "26b", *counts(*result)), (2308, "B", True)]
    for rank, (board, depth, equity) in enumerate(candidates):
        fields += [(192 + 26 * rank, "26b", *counts(*board)), (1280 + 4 * rank, "h", depth)]
        fields += [(1408 + 28 * rank, "7f", *CHANCES, equity)]
    fields += [(188, "l", len(candidates)), (2312, "dd", error if candidates else NOT_ANALYSED, luck)]
    fields += [(2344, "32lll", *[*rollouts, *[-1] * 32][:32], level, level), (2524, "l", comment)]
    return _record(3, *fields)


def game_footer(winner, points, termination):
    return _record(4, (24, "lll", _player(winner), points, termination))


def entries_of(record, candidates=0):
    """A game that has no beaver. Its candidates are the first legal plays, with made-up equities."""
    start, plies = record.start, record.plies
    yield game_header(start.score, start.crawford)
    for ply, following in zip(plies, [*plies[1:], None], strict=True):
        if ply.move == "double":
            yield cube(ply.before, 1, (int(following.move == "take"), -1, -1))
        elif dice := ply.action.dice:
            plays = legal_plays(ply.before.board, dice)[:candidates]
            listed = [(play.result, 2, -rank / 100) for rank, play in enumerate(plays)]
            yield cube(ply.before)
            yield move(ply.before, dice, ply.after._replace(turn=ply.side).board, ply.action.steps, listed)
    if outcome := record.outcome:
        yield game_footer(outcome.winner, outcome.points, 101 if outcome.how == "resignation" else 1)


def rtf(text):
    return rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}" + b"\x01\x02" + rb"\pard " + text + b"\\par\x01\x02}"


def packed(parts, sizes=None):
    """`sizes` overrides what the index says that a part unpacks to."""
    body = index = b""
    for name, contents in parts.items():
        squeezed, size = zlib.compress(contents, 1), (sizes or {}).get(name, len(contents))
        fields = (name.encode(), b"", size, len(squeezed), len(body), zlib.crc32(contents), 0, 1)
        index += struct.pack("<256p256plllLBBxx", *fields)
        body += squeezed
    index = zlib.compress(index)
    trailer = struct.pack("<Llllll12x", zlib.crc32(body + index), len(parts), 1, len(index), len(body), 1)
    return struct.pack("<4sll", b"RGMH", 1, 8232).ljust(8232, b"\0") + body + index + trailer


def xg_file(*records, comments=(), trials=()):
    rollouts = b"".join(struct.pack("<84xl", count).ljust(2184, b"\0") for count in trials)
    lines = b"".join(rtf(comment) + b"\r\n" for comment in comments)
    return packed({"temp.xg": b"".join(records), "temp.xgr": rollouts, "temp.xgc": lines})


def match_file(records, candidates=0):
    entries = [entry for record in records for entry in entries_of(record, candidates)]
    return xg_file(match_header(records[0].start.length, records[0].players), *entries)
