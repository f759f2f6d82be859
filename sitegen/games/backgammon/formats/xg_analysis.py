"""The analysis in an eXtreme Gammon file, as tables and as judged decisions."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite

from xgparse.xgstruct import CubeEntry, MoveEntry

from sitegen.games.backgammon.formats.chances import chances_cell
from sitegen.games.backgammon.formats.clipboard import cube_verdict
from sitegen.games.backgammon.formats.xg_boards import board_from, play_to
from sitegen.games.backgammon.notation import format_play
from sitegen.games.backgammon.replay import spelled_ply
from sitegen.games.backgammon.rules.plays import Board, Play
from sitegen.games.backgammon.rules.state import State
from sitegen.games.record import Cell, Decision, Number, Percentage, Row, Table, Wording
from sitegen.problems import Mistake

_LEVELS = {
    **{level: f"{level + 1}-ply" for level in range(7)},
    12: "3-ply red",
    100: "Rollout",
    998: "Book",
    999: "Book",
    1000: "XG Roller",
    1001: "XG Roller+",
    1002: "XG Roller++",
}
# XG writes -1000 for a figure that it has not worked out.
_LARGEST_EQUITY = 100
# As XG counts decisions, a choice is none if less than the first hangs on it, and "no double" is obvious
# if it is right by the second, or if the equity is below the third.
_NO_DIFFERENCE = 0.0001
_OBVIOUS = 0.2
_HOPELESS = -0.9


def _are_known(*figures: float) -> bool:
    return all(isfinite(figure) and abs(figure) < _LARGEST_EQUITY for figure in figures)


def _equity(value: float) -> Number:
    return Number(f"{value:+.3f}")


def _wins_and_losses(evaluation: Sequence[float]) -> tuple[Percentage, Percentage]:
    lose_backgammon, lose_gammon, lose, win, gammon, backgammon = (f"{100 * share:z.1f}" for share in evaluation[:6])
    return chances_cell(win, gammon, backgammon), chances_cell(lose, lose_gammon, lose_backgammon)


def _trials_of(rollout: int, trials: Sequence[int]) -> int:
    return max(trials[rollout], 0) if 0 <= rollout < len(trials) else 0


def _level(code: int, trials: int) -> str:
    return "Rollout" if trials else _LEVELS.get(code, "")


def luck_of(entry: MoveEntry) -> float | None:
    return entry.err_luck if entry.analyze_l >= 0 and _are_known(entry.err_luck) else None


class PlayAnalysis:
    """The candidates for the roll in `state`, in XG's order: the deeper evaluations first."""

    def __init__(self, entry: MoveEntry, state: State, trials: Sequence[int]) -> None:
        self._entry, self._state, self._trials = entry, state, trials
        listed = entry.data_moves.eval[: max(entry.data_moves.n_moves, 0)] if entry.analyze_m >= 0 else ()
        self._evaluations = list(listed) if all(_are_known(*evaluation) for evaluation in listed) else []

    def _result(self, rank: int) -> Board:
        return board_from(self._entry.data_moves.pos_played[rank])

    def _play(self, rank: int) -> Play:
        assert self._state.dice
        if play := play_to(self._state.board, self._state.dice, self._result(rank)):
            return play
        raise Mistake(f"its candidate {rank + 1} is no legal play")

    def decision(self) -> Decision | None:
        """Raises Mistake if the best candidate is illegal."""
        if not self._evaluations or not _are_known(self._entry.err_move):
            return None
        equities = [evaluation[6] for evaluation in self._evaluations]
        counts = max(equities) - min(equities) >= _NO_DIFFERENCE
        return Decision(max(0.0, -self._entry.err_move), counts, format_play(self._play(0)))

    def table(self, shown: int, played: Board | None) -> Table | None:
        """The first candidates, and the one that was played. Raises Mistake if one is illegal."""
        assert self._state.dice
        rows, trials = [], set()
        for rank, evaluation in enumerate(self._evaluations):
            chosen = self._result(rank) == played
            # XG lists a play that was made even if it was illegal.
            is_illegal = chosen and not play_to(self._state.board, self._state.dice, self._result(rank))
            if is_illegal or (rank >= shown and not chosen):
                continue
            rolled = _trials_of(self._entry.rollout_index_m[rank], self._trials)
            trials.add(rolled)
            level = _level(self._entry.data_moves.eval_level[rank].level, rolled)
            error: Cell = _equity(evaluation[6] - self._evaluations[0][6]) if rank else ""
            cells = (level, _equity(evaluation[6]), error, *_wins_and_losses(evaluation))
            rows.append(Row(cells, spelled_ply(self._state, self._state.dice, self._play(rank)), chosen))
        if not rows:
            return None
        counts = " / ".join(str(count) for count in sorted(trials - {0}, reverse=True))
        footnotes = (("trials", Number(counts)),) if counts else ()
        return Table("candidates", ("level", "equity", "error", "wins", "losses"), tuple(rows), footnotes, folded=True)

    @property
    def has_rivals(self) -> bool:
        return len(self._evaluations) > 1


class CubeAnalysis:
    """The three equities of a cube decision, for the player on roll."""

    def __init__(self, entry: CubeEntry, trials: Sequence[int]) -> None:
        self._entry, found = entry, entry.doubled
        self._no_double, self._take, self._pass = found.equ_b, found.equ_double, found.equ_drop
        self._double = min(self._take, self._pass)
        self.trials = _trials_of(entry.rollout_index_d, trials)
        self.exists = any(found.eval_nd) and _are_known(self._no_double, self._take, self._pass, *found.eval_nd)

    @property
    def is_double(self) -> bool:
        return self.exists and self._double > self._no_double

    def of_doubler(self) -> Decision | None:
        if not self.exists or not _are_known(self._entry.err_cube):
            return None
        loss = abs(self._entry.err_cube)  # XG stores this error as positive, and the others as negative
        obvious = self._no_double - self._double >= _OBVIOUS or self._no_double < _HOPELESS
        counts = self._entry.double == 1 or loss > 0 or not obvious
        return Decision(loss, counts, "double" if self.is_double else "no double")

    def of_taker(self) -> Decision | None:
        if not self.exists or not _are_known(self._entry.err_take):
            return None
        return Decision(abs(self._entry.err_take), True, "take" if self._take <= self._pass else "pass")

    def table(self) -> Table:
        equities = {"no_double": self._no_double, "double_take": self._take, "double_pass": self._pass}
        best = "no_double"
        if self.is_double:
            best = "double_take" if self._take <= self._pass else "double_pass"
        rows = []
        for action, equity in equities.items():
            error: Cell = "" if action == best else _equity(equity - equities[best])
            rows.append(Row((Wording(action), _equity(equity), error), chosen=action == best))
        footnotes: list[tuple[str, Cell]] = [("verdict", Wording(cube_verdict(*equities.values())))]
        if level := _level(self._entry.doubled.level, self.trials):
            footnotes.append(("level", level))
        if self.trials:
            footnotes.append(("trials", Number(str(self.trials))))
        wins, losses = _wins_and_losses(self._entry.doubled.eval_nd)
        footnotes += [("wins", wins), ("losses", losses)]
        return Table("cube_action", ("action", "equity", "error"), tuple(rows), tuple(footnotes), folded=True)
