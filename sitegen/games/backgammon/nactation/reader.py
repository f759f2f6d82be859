"""From a symbol to the play it names, and how sure that reading is."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from sitegen.games.backgammon.nactation.areas import Family, areal_family, is_mixed_run
from sitegen.games.backgammon.nactation.numerals import numeral_family
from sitegen.games.backgammon.nactation.ranking import Ranking
from sitegen.games.backgammon.nactation.styles import Styles
from sitegen.games.backgammon.nactation.symbols import Symbol
from sitegen.games.backgammon.notation import format_play
from sitegen.games.backgammon.rules.plays import BAR, OFF, Board, Dice, Play, format_dice, legal_plays
from sitegen.problems import Mistake, listed

EARLY, OLD, NEW = "2010", "2012", "2013"

_STYLES = "PHXK$W&@T"
_AREAL = "RUBSZCEDONJAIFGMYQ"
_CORRECTED = "$RT@"  # the families that sitegen's first release read otherwise
_STAND_INS = {"S": "Z", "Z": "S", "R": "U", "U": "R"}
_UNSUPPORTED_DOTS = {"G": "D", "M": "J", "Y": "I"}


class Reading(NamedTuple):
    play: Play
    doubt: str = ""  # why it may be wrong
    rivals: tuple[Play, ...] = ()  # what else may have been meant, the likeliest first
    other_release: Play | None = None  # where the first release was sure of one play and today's rules give another


class _Members(NamedTuple):
    plays: list[Play]
    doubt: str = ""
    entries_left_out: bool = False
    family: str = ""  # when another family stands in


class Roll:
    """The legal plays of one roll, sorted into families.

    With `first_release`, by the rules of sitegen's first release, which wrote strings that people have stored.
    """

    def __init__(self, board: Board, dice: Dice, first_release: bool = False) -> None:
        self.board, self.dice, self.first_release = board, dice, first_release
        self.plays = legal_plays(board, dice)
        self.styles = Styles(board, self.plays, first_release)
        self._doublet = dice[0] == dice[1]
        self._areal: dict[tuple[bool, bool], dict[Family | None, list[Play]]] = {}
        self._families: dict[tuple[str, str, bool, bool], tuple[Ranking, str]] = {}

    def read(self, symbol: Symbol | None, edition: str = "") -> Reading:
        """Raises Mistake, listing what can be played, if the symbol names no play."""
        if symbol is None or symbol.family not in _CORRECTED or edition == EARLY:
            return self._by_own_rules(symbol, edition)
        try:
            other = rolled(self.board, self.dice, not self.first_release)._by_own_rules(symbol, edition)
        except Mistake:
            return self._by_own_rules(symbol, edition)
        try:
            own = self._by_own_rules(symbol, edition)
        except Mistake:
            if self.first_release:
                raise
            return other
        first = own if self.first_release else other
        if first.doubt:
            return own
        # What was read with no warning must not get one now.
        return own._replace(doubt="", other_release=other.play if other.play != own.play else None)

    def _by_own_rules(self, symbol: Symbol | None, edition: str) -> Reading:
        if symbol is None or symbol.char in "^<>":
            return Reading(self._forced(symbol))
        token = f"{format_dice(self.dice)}{symbol}"
        if not self.plays:
            raise Mistake(f"{token} cannot be played: nothing can move", f"write the roll alone: {token[:2]}")
        is_old = edition in (EARLY, OLD)
        # Before 2011 a hit did not raise a play's rank (post 53529), though there too U is the hitting 24/20*.
        hits_count = edition != EARLY or symbol.family in _STYLES + "U"
        reading = self._read(symbol, is_old, hits_count)
        if reading is None and edition != NEW and (other := self._read(symbol, old=not is_old)):
            year = NEW if is_old else OLD
            reading = other._replace(doubt=f"only the {year} edition gives it a meaning here")
        elif reading and not edition and (self._doublet or symbol.family in "$W&F"):
            old = self._read(symbol, old=True)
            if old and old.play is not reading.play:
                reading = Reading(reading.play, f"the {OLD} edition reads it otherwise", (old.play, *reading.rivals))
        if reading is None:
            raise self._refusal(token, symbol)
        if len(self.plays) == 1:
            return Reading(reading.play)
        rivals = [play for play in dict.fromkeys(reading.rivals) if play is not reading.play]
        # A doubt always names a runner-up, even when the play is alone in its family.
        rivals = rivals or [play for play in self.plays[:2] if play is not reading.play]
        return reading._replace(rivals=tuple(rivals))

    def _forced(self, symbol: Symbol | None) -> Play:
        token, char = f"{format_dice(self.dice)}{symbol or ''}", symbol.char if symbol else ""
        on_bar = self.board.mine[BAR]
        if char and not on_bar:
            raise Mistake(f"{token} is about entering, but no checker is on the bar", self.choices())
        if not self.plays:
            if char == ">":
                raise Mistake(f"{token} cannot be played: nothing can enter", f"write {token[:2]}^")
            return Play((), self.board)
        if char == "^":
            raise Mistake(f"{token} says that nothing can enter, but something can", self.choices())
        plays = [play for play in self.plays if not char or bool(play.result.mine[BAR]) == (char == "<")]
        if len(plays) != 1:
            raise Mistake(f"{token} does not say which of {len(self.plays)} legal plays was made", self.choices())
        return plays[0]

    def _read(self, symbol: Symbol, old: bool, hits_count: bool = True) -> Reading | None:
        ranking, doubt = self.family(symbol.family, symbol.form, old, hits_count)
        plays, rank = ranking.plays, symbol.rank
        if rank >= len(plays):
            return None
        neighbours = (*plays[rank + 1 : rank + 4], *reversed(plays[:rank]))
        if not doubt and len(plays) > 1:
            if symbol.form == "." and not self._doublet:
                doubt = "the dot says that the sensible member of the family is meant, whatever its rank"
            elif not symbol.family.isdigit() and any(play.result.mine[OFF] > self.board.mine[OFF] for play in plays):
                doubt = "no published rule ranks plays that bear off"
        if rival := ranking.rival(rank):
            return Reading(plays[rank], doubt or rival[0], (rival[1], *neighbours))
        twins = [play for form in ("", "_", ".") for play in self._by_area(old).get((symbol.family, form), [])]
        if not doubt and symbol.family in "FGMY" and not symbol.form and len(twins) > len(plays):
            # Published strings print these letters plain whether or not they were underlined.
            underlined = self.family(symbol.family, "_", old)[0].plays[:1]
            if underlined and underlined[0] not in plays:
                return Reading(plays[rank], "its underline may have been lost", (*underlined, *neighbours))
        return Reading(plays[rank], doubt, (*neighbours, *twins[:4]))

    def family(self, name: str, form: str, old: bool, hits_count: bool = True) -> tuple[Ranking, str]:
        """The family in order, and why its membership is in doubt if it is."""
        key = name, form, old, hits_count
        if key not in self._families:
            members = self._members(name, form if self._doublet else "", old)
            family = members.family or name
            ranking = Ranking(members.plays, family, self.styles, old, members.entries_left_out, hits_count)
            self._families[key] = ranking, members.doubt
        return self._families[key]

    def _members(self, name: str, form: str, old: bool) -> _Members:
        if name.isdigit():
            return _Members(numeral_family(int(name), self.board, self.plays, self.styles))
        if name in _STYLES:
            return self._style_members(name)
        if name == "F" and old and not form:
            return _Members(list(filter(self.styles.test("F"), self.plays)), "Float names only part of the roll")
        if name not in _AREAL:
            return _Members([])
        members = self._areal_members(name, form, old, entries_left_out=False)
        if not members.plays and self.board.mine[BAR]:
            members = self._areal_members(name, form, old, entries_left_out=True)
        if name == "R" and not self.first_release:
            members = self._wider_runs(members, form)
        if members.doubt or not self._doublet:
            return members
        if len(self.plays[0].steps) < 4:
            return members._replace(doubt="no published rule covers a roll that cannot be played in full")
        if name == "Q" or (form == "." and name in "FGMY"):
            return members._replace(doubt=f"no published example shows what {name}{form} means")
        return members

    def _wider_runs(self, runs: _Members, form: str) -> _Members:
        if not self._doublet:
            # With no true Run, R is the checker that runs on into the outer board (post 111699).
            return runs if runs.plays else _Members(list(filter(self.styles.runs_one_checker, self.plays)))
        mixed = [play for play in self.plays if is_mixed_run(play.steps)]
        if not mixed:
            return runs
        if form:
            return _Members(mixed, f"no published example shows what R{form} means")
        only_mixed = runs.family or runs.entries_left_out
        return _Members(mixed if only_mixed else runs.plays + mixed)

    def _style_members(self, name: str) -> _Members:
        if plays := list(filter(self.styles.test(name), self.plays)):
            # P is published for 33 and above, where the whole roll makes one point.
            thin = self._doublet and (name in "X$W&T" or (name == "P" and self.dice[0] < 3))
            return _Members(plays, f"no published rule says what {name} means for this doublet" if thin else "")
        if name == "@" and not self.first_release:
            # With no anchor to make, @ reaches the opponent's outer board (post 185119).
            outer = list(filter(self.styles.makes_outer_anchor, self.plays))
            if outer:
                return _Members(outer)
        if name in "@K" or (name == "P" and self._doublet):
            plays = list(filter(self.styles.test(name, loosely=True), self.plays))
            return _Members(plays, f"{name} accounts for only part of this roll")
        return _Members([])

    def _areal_members(self, name: str, form: str, old: bool, entries_left_out: bool) -> _Members:
        families = self._by_area(old, entries_left_out)
        if form == "." and name in _UNSUPPORTED_DOTS:
            return _Members(families.get((_UNSUPPORTED_DOTS[name], "_"), []))
        if plays := families.get((name, form)):
            mixed = entries_left_out and name not in "RUDJI"
            doubt = "no published rule says how to name the rest of a doublet after entering" if mixed else ""
            return _Members(plays, doubt, entries_left_out)
        forms = [plays for other in ("", "_", ".") if (plays := families.get((name, other)))]
        if len(forms) == 1:  # an underline or dot is easily lost in plain text
            return _Members(forms[0], "it is written with a mark that fits no play" if form else "", entries_left_out)
        if name == "B" and not self._doublet and not entries_left_out:
            plays = families.get(("S", ""), []) + families.get(("Z", ""), [])
            return _Members(plays, "B stood for any split only in texts from before 2012")
        stand_in = _STAND_INS.get(name, "")
        if stand_in in ("S", "Z") and self._doublet and not old:
            stand_in = ""
        return _Members(families.get((stand_in, ""), []), "", entries_left_out, stand_in)

    def _by_area(self, old: bool, entries_left_out: bool = False) -> dict[Family | None, list[Play]]:
        key = old and self._doublet, entries_left_out
        if key not in self._areal:
            families = self._areal[key] = {}
            for play in self.plays:
                steps = [step for step in play.steps if step.origin != BAR] if entries_left_out else play.steps
                families.setdefault(areal_family(steps, self.dice, old), []).append(play)
        return self._areal[key]

    def choices(self) -> str:
        return f"legal plays: {listed(map(format_play, self.plays), 12)}"

    def _refusal(self, token: str, symbol: Symbol) -> Mistake:
        name = symbol.family
        if name == "L":
            lifts = listed(map(format_play, filter(self.styles.test("L"), self.plays))) or "none"
            hint = f"plays that lift a blot: {lifts}\nwrite the one meant as {token} = play"
            return UnsettledSymbol(f"{token} cannot be read: L (Lift) names only part of a play", hint)
        if name in "FQ" and not self._doublet:
            return UnsettledSymbol(f"{token} cannot be read: {name} has no published meaning here", self.choices())
        if not (name in _AREAL + _STYLES or name.isdigit()):
            return Mistake(f"{symbol.char} is not a Nactation symbol", self.choices())
        if members := self.family(name, symbol.form, False)[0].plays:
            message = f"{token} asks for rank {symbol.rank + 1}, but the {name} family has only {len(members)} here"
            return Mistake(message, f"in order: {listed(map(format_play, members))}")
        forms = [f"{token[:2]}{symbol.char}{form}" for form in "_." if (name, form) in self._by_area(False)]
        if forms:
            return UnsettledSymbol(f"{token} could be underlined or dotted", f"write {' or '.join(forms)}")
        return Mistake(f"{token} cannot be played: no legal play is in the {name} family", self.choices())


class UnsettledSymbol(Mistake):
    """A real symbol that the rules cannot turn into one play. Writing the play beside it is no disagreement."""


rolled = lru_cache(maxsize=128)(Roll)
