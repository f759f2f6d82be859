"""The numeral families: a digit names the point where the free part of the play ends."""

from __future__ import annotations

from collections.abc import Sequence

from sitegen.games.backgammon.nactation.styles import Styles, blots
from sitegen.games.backgammon.rules.plays import OFF, Board, Play, journeys


def numeral_family(digit: int, board: Board, plays: Sequence[Play], styles: Styles) -> list[Play]:
    bearing_off = any(play.result.mine[OFF] > board.mine[OFF] for play in plays)
    if bearing_off:
        plays = _most_off(board, plays)
    endings = []
    for play in plays:
        ends = [trip[-1].to for trip in journeys(styles.unforced(play))]
        # Checkers taken off are a given, and the digit is about what is left of the roll.
        endings.append((play, [end for end in ends if end != OFF] or ([OFF] if bearing_off else [])))
    for point in (digit, digit + 10, digit + 20):
        reaching = [(play, ends) for play, ends in endings if point in ends]
        for checkers in range(1, 5):
            if meeting := [play for play, ends in reaching if ends == [point] * checkers]:
                return meeting
        if reaching:
            return [play for play, _ in reaching]
    return []


def _most_off(board: Board, plays: Sequence[Play]) -> list[Play]:
    contact = board.has_contact()
    merits = [(blots(play) if contact else 0, -play.result.mine[OFF]) for play in plays]
    best = min(merits)
    return [play for play, merit in zip(plays, merits, strict=True) if merit == best]
