"""eXtreme Gammon's boards, cubes and plays as ours."""

from __future__ import annotations

from collections.abc import Sequence

from sitegen.games.backgammon.notation import Leg
from sitegen.games.backgammon.rules.plays import BAR, CHECKERS, OFF, Board, Dice, Play, legal_plays
from sitegen.games.backgammon.rules.state import MAX_CUBE, State, check_checkers
from sitegen.problems import Mistake


def side_of(player: int) -> int:
    """XG's first player is 1, and the second -1."""
    if player not in (1, -1):
        raise Mistake("the file names a third player")
    return 0 if player == 1 else 1


def board_from(counts: Sequence[int]) -> Board:
    """26 counts, positive for one player: the other's bar, the points from 1 to 24, and that player's bar."""
    mine = [count if count > 0 else 0 for count in counts[1:BAR]] + [abs(counts[BAR])]
    theirs = [-count if count < 0 else 0 for count in counts[BAR - 1 : OFF : -1]] + [abs(counts[0])]
    return Board((max(CHECKERS - sum(mine), 0), *mine), (max(CHECKERS - sum(theirs), 0), *theirs))


def placed(state: State, counts: Sequence[int], cube: int, automatic_doubles: int) -> State:
    """With the checkers and the cube that a record gives, both for the first player. Raises Mistake."""
    board = board_from(counts)
    sides = (board.mine, board.theirs)
    check_checkers(sides)
    if CHECKERS in (board.mine[OFF], board.theirs[OFF]):
        raise Mistake("a player has no checkers on the board")
    # XG leaves automatic doubles out of the cube, which is a power of two with its owner's sign.
    power = abs(cube) + automatic_doubles
    if not 0 <= automatic_doubles <= power < MAX_CUBE.bit_length():
        raise Mistake(f"the cube cannot go past {MAX_CUBE}")
    owner = None if cube == 0 else int(cube < 0)
    return state._replace(sides=sides, cube=1 << power, owner=owner)


def dice_from(dice: Sequence[int]) -> Dice | None:
    return (max(dice), min(dice)) if 1 <= min(dice) <= max(dice) <= 6 else None


def legs_from(moves: Sequence[int]) -> list[Leg]:
    """Pairs of points counted from 0, up to an origin that is negative. Anything below 0 is off."""
    legs = []
    for origin, to in zip(moves[::2], moves[1::2], strict=True):
        if not 0 <= origin < BAR or to >= BAR - 1 or origin == to:
            break
        legs.append(Leg((origin + 1, max(to + 1, OFF))))
    return legs


def play_to(board: Board, dice: Dice, result: Board) -> Play | None:
    """The legal play that leads to `result`."""
    plays = legal_plays(board, dice) or (Play((), board),)
    return next((play for play in plays if play.result == result), None)
