"""How backgammon plies look and sound on a page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from sitegen.drawing.palettes import choose_palette
from sitegen.drawing.scene import Box, Placed, Scene, Sprite
from sitegen.games.backgammon.board import artwork
from sitegen.games.backgammon.board.picture import Layout, draw
from sitegen.games.backgammon.formats.starting_position import SIDES
from sitegen.games.backgammon.nactation.symbols import parse_symbol
from sitegen.games.backgammon.notation import format_legs, format_point
from sitegen.games.backgammon.replay import Turn
from sitegen.games.backgammon.rules.plays import BAR, OFF, Board, format_dice, next_steps, pips
from sitegen.games.backgammon.rules.state import State, after_play
from sitegen.games.protocol import Hop, Presenter, Span, View
from sitegen.games.record import Ply
from sitegen.options import Options
from sitegen.words import Words

_COLORS = ("white", "black")
# A symbol's style, by the number of asterisks round it.
_EMPHASIS = {0: "", 1: "i", 2: "b", 3: "ib"}


class _PartPlayed(NamedTuple):
    board: Board
    dice: tuple[int, ...]  # still to play


class BackgammonPresenter(Presenter):
    stacks_pieces = True

    def __init__(self, options: Options, words: Words) -> None:
        self._words = words
        self._turned = options.choice("orientation", (*SIDES, "first", "second")) in ("top", "second")
        self._nactates = "nactation" not in options or options.flag("nactation")
        self._layout = Layout(
            choose_palette(options),
            home_left=options.choice("home", ("right", "left")) == "left",
            dark_side=1 if options.choice("color", _COLORS) == "white" else 0,
            shows_cube=options.text("cube").lower() != "none",
        )
        self._on_point = cache(lambda point, count: words("on_point", count=count, point=point))

    def scene(self, view: View) -> Scene:
        state: State = view.position
        ply = view.ply
        if ply is None:
            scene = draw(self._layout, state, state.turn, state.dice, (), view.marks)
        else:
            if ply.after.offers:  # a double is shown being offered
                state = ply.after
            legs = () if view.played else ply.action.legs
            scene = draw(self._layout, state, ply.before.turn, ply.before.dice, legs, view.marks)
        return scene.turned() if self._turned else scene

    def describe(self, view: View) -> str:
        state: State = view.position
        words, sentences = self._words, []
        for side, checkers in enumerate(state.sides):
            stacks = [self._on_point(p, checkers[p]) for p in range(24, OFF, -1) if checkers[p]]
            if checkers[BAR]:
                stacks.append(words("on_bar", count=checkers[BAR]))
            if checkers[OFF]:
                stacks.append(words.counted("borne_off", checkers[OFF]))
            sentences.append(f"{self.side_name(side)}: {', '.join(stacks)}; {words.counted('pips', pips(checkers))}.")
        if state.owner is not None:
            sentences.append(words("cube_owned", side=self.side_name(state.owner), value=state.cube))
        if state.dice:
            sentences.append(words("to_play", side=self.side_name(state.turn), roll="{}-{}".format(*state.dice)))
        return " ".join(sentences)

    def label(self, ply: Ply) -> Sequence[Span]:
        turn: Turn = ply.action
        if not turn.dice and not self._nactates:
            return self.caption(ply)
        if turn.dice and turn.left:
            return (Span(f"{format_dice(turn.dice)}({self._play(ply)})"),)
        if turn.dice and not (turn.token and self._nactates):
            return (Span(f"{format_dice(turn.dice)}({ply.move or '–'})"),)
        if not (turn.dice and turn.token[2:]):
            return (Span(turn.token),)
        symbol = parse_symbol(turn.token[2:])
        style = _EMPHASIS[symbol.emphasis]
        if symbol.form == "_":
            style += "u"
        letter = f"{symbol.char}." if symbol.form == "." else symbol.char
        return Span(turn.token[:2]), Span(letter, style)

    def searched_as(self, ply: Ply) -> Sequence[str]:
        """By its token, since the label of `52E` in another style is the same letter for another play."""
        turn: Turn = ply.action
        return [*turn.token.split(), *ply.move.split()]

    def caption(self, ply: Ply) -> Sequence[Span]:
        turn: Turn = ply.action
        # Beside the play, a numeral (`520`) or a cube action's token (`Tak`) would read as a misprint.
        if not (turn.dice and turn.token and self._nactates) or turn.token[2:].isdecimal():
            return (Span(f"{format_dice(turn.dice)}: {self._play(ply)}" if turn.dice else self._play(ply)),)
        return (*self.label(ply), Span(f" = {self._play(ply)}"))

    def choice(self, ply: Ply) -> Sequence[Span]:
        if ply.action.dice:
            return self.caption(ply)
        if ply.move == "no double" and ply.before.owner is not None:
            return (Span(self._words("no_redouble")),)
        return (Span(self._play(ply)),)

    def question(self, ply: Ply) -> str:
        if ply.action.dice:
            return ""
        return self._words("take_question" if ply.before.offers else "cube_question", side=self.side_name(ply.side))

    def situation(self, position: State) -> Sequence[str]:
        words, side = self._words, self.side_name(position.turn)
        if position.dice:
            sentences = [words("to_play", side=side, roll="{}-{}".format(*position.dice))]
        elif position.offers:
            sentences = [words("cube_offered", side=self.side_name(1 - position.actor), value=2 * position.cube)]
        else:
            sentences = [words("on_roll", side=side)]
        if position.owner is not None and not position.offers:
            sentences.append(words("cube_owned", side=self.side_name(position.owner), value=position.cube))
        elif self._layout.shows_cube and not (position.offers or position.crawford):
            sentences.append(words("cube_centred", value=position.cube))
        return (*sentences, f"{self._stakes(position)}.")

    def _stakes(self, state: State) -> str:
        if not state.length:
            return self._words("money_play") + (", Jacoby" if state.jacoby else "")
        score = ", ".join(f"{self.side_name(side)}\xa0{points}" for side, points in enumerate(state.score))
        crawford = f" ({self._words('crawford')})" if state.crawford else ""
        return f"{self._words('match_to', length=state.length)}: {score}{crawford}"

    def _play(self, ply: Ply) -> str:
        if not ply.action.dice:
            return self._words("redouble" if ply.action.token == "R" else ply.move.replace(" ", "_"))
        if ply.action.left:
            return f"{format_legs(ply.action.legs)}\xa0…"
        return format_legs(ply.action.legs) or self._words("no_play")

    def announce(self, ply: Ply) -> str:
        words, turn = self._words, ply.action
        hops = [
            words(
                "hop_hit" if to in leg.hits else "hop", origin=words(format_point(origin)), to=words(format_point(to))
            )
            for leg in turn.legs
            for origin, to in pairwise(leg.points)
        ]
        rolled = " {}-{}".format(*ply.before.dice) if ply.before.dice else ""
        return f"{self.side_name(ply.side)}{rolled}: {', '.join(hops) or self._play(ply)}"

    def side_name(self, side: int) -> str:
        return self._words("black" if side == self._layout.dark_side else "white")

    def bottom_side(self) -> int:
        return int(self._turned)

    def pieces(self, side: int) -> Sequence[Sprite]:
        layout = self._layout
        return [artwork.checker(layout.palette, side == layout.dark_side, on_bar) for on_bar in (False, True)]

    def spots(self, position: State) -> Mapping[str, Box]:
        boxes = {format_point(point): self._layout.box(position.turn, point) for point in range(BAR, OFF - 1, -1)}
        if self._turned:
            return {name: box._replace(y=artwork.HEIGHT - box.y - box.height) for name, box in boxes.items()}
        return boxes

    def hops(self, position: State, progress: _PartPlayed | None) -> Sequence[Hop]:
        if not position.dice:
            return ()
        high, low = position.dice
        board, dice = progress or (position.board, (high,) * 4 if high == low else (high, low))
        hops: dict[tuple[int, int], Hop] = {}
        for (step,), result in next_steps(board, dice):
            left = dice[1:] if step.die == dice[0] else dice[:1]
            hop = Hop(
                format_point(step.origin),
                format_point(step.to),
                position.with_board(result),
                piece=self._top_checker(position.turn, step.origin, board.mine[step.origin]),
                captures=step.hit,
            )
            if left and next_steps(result, left):
                hop = hop._replace(progress=_PartPlayed(result, left), left_to_play=", ".join(map(str, left)))
            else:
                hop = hop._replace(after=after_play(position, result))
            # Where either die bears a checker off, the other does the same for the next.
            hops.setdefault((step.origin, step.to), hop)
        return list(hops.values())

    def _top_checker(self, side: int, point: int, count: int) -> Placed:
        layout = self._layout
        sprite = artwork.checker(layout.palette, side == layout.dark_side, point == BAR)
        x, y = layout.corner(side, point, count - 1)
        return Placed(sprite, x, artwork.HEIGHT - y - sprite.height if self._turned else y)

    def gestures(self, ply: Ply) -> Sequence[Sequence[tuple[str, str]]]:
        turn: Turn = ply.action
        if not (ply.before.dice and turn.legs):
            return []
        written = [(step.origin, step.to) for step in turn.steps]
        ways = [written or [hop for leg in turn.legs for hop in pairwise(leg.points)]]
        if len(turn.steps) == 2:
            first, second = sorted(turn.steps, reverse=True)
            # One checker that takes both dice may take them in the other order, if it meets nothing either way.
            stop, theirs = first.origin - second.die, ply.before.board.theirs
            is_one_checker = first.to == second.origin and stop > OFF and stop != first.to
            if is_one_checker and not theirs[BAR - stop] and not theirs[BAR - first.to]:
                ways.append([(first.origin, stop), (stop, second.to)])
        return [[(format_point(origin), format_point(to)) for origin, to in way] for way in ways]
