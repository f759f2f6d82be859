"""A whole position: checkers, dice, cube and score, with the rules of the cube and of scoring."""

from __future__ import annotations

from typing import NamedTuple

from sitegen.games.backgammon.rules.plays import BAR, CHECKERS, NACKGAMMON, OFF, START, Board, Checkers, Dice
from sitegen.games.record import Outcome
from sitegen.problems import Mistake

MAX_CUBE = 1 << 15


class State(NamedTuple):
    """Side 0 is the first player named, who sits at the bottom and is XGID's upper-case player."""

    sides: tuple[Checkers, Checkers] = (START, START)
    turn: int = 0  # stays with the doubler while a double waits
    dice: Dice | None = None
    cube: int = 1
    owner: int | None = None
    offers: int = 0  # 1 while a double waits for its answer, 2 for a beaver, 3 for a raccoon
    score: tuple[int, int] = (0, 0)
    length: int = 0
    crawford: bool = False
    jacoby: bool = False
    beavers: bool = False
    cube_limit: int = 10  # as a power of two
    plies: int = 0
    passed: Outcome | None = None
    mid_roll: bool = False  # a diagram has shown part of a roll, so nothing can be played from here

    @property
    def board(self) -> Board:
        return Board(self.sides[self.turn], self.sides[1 - self.turn])

    @property
    def actor(self) -> int:
        """Who must act next."""
        return (self.turn + self.offers) % 2

    def with_board(self, board: Board) -> State:
        return self._replace(sides=(board.theirs, board.mine) if self.turn else (board.mine, board.theirs))

    def is_opening(self) -> bool:
        return not self.plies and self.cube == 1 and self.sides in ((START, START), (NACKGAMMON, NACKGAMMON))

    def outcome(self) -> Outcome | None:
        """Who has won, if the game is over."""
        for winner, side in enumerate(self.sides):
            if side[OFF] == CHECKERS:
                loser = self.sides[1 - winner]
                if loser[OFF] or (self.jacoby and self.owner is None and not self.length):
                    return Outcome(winner, self.cube)
                if any(loser[19:]):
                    return Outcome(winner, 3 * self.cube, "backgammon_win")
                return Outcome(winner, 2 * self.cube, "gammon")
        return self.passed


def after_play(state: State, result: Board) -> State:
    return state.with_board(result)._replace(turn=1 - state.turn, dice=None, plies=state.plies + 1)


def check_double(state: State) -> None:
    """Raises Mistake if the player on roll may not double."""
    if state.owner not in (None, state.turn):
        raise Mistake("the other player owns the cube", "is a turn missing before this double?")
    if state.crawford:
        raise Mistake("there is no doubling in the Crawford game", "check the score, or set crawford: no")
    if state.is_opening():
        raise Mistake("nobody can double before the opening roll", "write the opening play first")


def after_cube(state: State, action: str) -> State:
    """Raises Mistake for an answer to no double, or a double where an answer is due."""
    answers = {
        0: ("double", "no double"),
        1: ("take", "pass", "beaver"),
        2: ("take", "pass", "raccoon"),
        3: ("take", "pass"),
    }
    if action not in answers[state.offers]:
        if not state.offers:
            raise Mistake(f"there is no double to {action}", "write the double first, as C")
        raise Mistake("the last double has not been answered", f"write {' or '.join(answers[state.offers])}")
    if state.cube >= MAX_CUBE:
        raise Mistake(f"the cube cannot go past {MAX_CUBE}")
    following = state._replace(plies=state.plies + 1, dice=None)
    if action == "no double":
        return following
    if action == "pass":
        return following._replace(offers=0, passed=Outcome(1 - state.actor, state.cube, "passed"))
    if action == "take":
        return following._replace(offers=0, cube=state.cube * 2, owner=1 - state.turn)
    return following._replace(offers=state.offers + 1, cube=state.cube * (2 if state.offers else 1))


def check_checkers(sides: tuple[Checkers, Checkers]) -> None:
    """Raises Mistake if no game could be played from here."""
    for side, name in zip(sides, ("bottom", "top"), strict=True):
        if sum(side) > CHECKERS:
            raise Mistake(f"the {name} player has {sum(side)} checkers", f"each player has at most {CHECKERS}")
    check_shared_points(sides)


def check_shared_points(sides: tuple[Checkers, Checkers]) -> None:
    for point in range(1, BAR):
        if sides[0][point] and sides[1][BAR - point]:
            hint = f"each side counts from its own home: one player's {point} is the other's {BAR - point}"
            raise Mistake(f"both players have checkers on the bottom player's {point} point", hint)
