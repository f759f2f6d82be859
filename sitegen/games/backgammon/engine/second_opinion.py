"""Finds the bare Nactation token that was probably misread: players seldom publish a blunder without saying so."""

from __future__ import annotations

from functools import partial

from sitegen.games.backgammon.engine import sage
from sitegen.games.backgammon.notation import format_play
from sitegen.games.backgammon.replay import Turn, play_ply
from sitegen.games.backgammon.rules.plays import format_dice
from sitegen.games.engine_memory import EngineMemory
from sitegen.games.record import Ply, Record, all_plies
from sitegen.problems import Problem

# Of equity lost against the best play. docs/engines.md has what these catch.
BLUNDER = 0.12
_SOUND = 0.04


def first_blunder(record: Record, memory: EngineMemory) -> Problem | None:
    """Only the first, since every later board may be wrong with it. Raises Mistake if the engine fails."""
    plies = [ply for ply in all_plies(record.plies) if _is_open_to_doubt(ply)]
    if not plies or not sage.is_installed():
        return None
    for ply in plies:
        question = repr((ply.before, ply.action.token, ply.move, ply.action.rivals))
        if opinion := memory.answer(question, partial(_opinion, ply)):
            message, _, hint = opinion.partition("\n")
            return Problem("notice", ply.action.where, message, hint)
    return None


def _is_open_to_doubt(ply: Ply) -> bool:
    """A bare symbol with a choice of plays, unless the author calls it a mistake."""
    return bool(ply.action.rivals) and not any(glyph.sign.startswith("?") for glyph in ply.glyphs)


def _opinion(ply: Ply) -> str:
    """A message with its hint on the following lines, or nothing if the reading is no blunder."""
    turn: Turn = ply.action
    assert turn.dice
    ranked = sage.rank_plays(ply.before, turn.dice)
    losses = {one.play.result: ranked[0].equity - one.equity for one in ranked}
    loss = losses[sage.board_after(ply)]
    if loss < BLUNDER:
        return ""
    sound = next((play for play in turn.rivals if losses[play.result] < _SOUND), ranked[0].play)
    # Under the author's token that play would get a warning, since the token means another.
    token = play_ply(ply.before, turn.dice, sound).action.token or format_dice(turn.dice)
    play = format_play(sound)
    return (
        f"{turn.token} is read as {ply.move}, a blunder that loses {loss:.2f}; the sound play is {play}\n"
        f"if that was meant, replace {turn.token} with {token} = {play}\n"
        f"if the reading is right, write {turn.token} = {ply.move}"
    )
