"""The usual answers to a cube problem, however they are typed."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache

from sitegen.games.backgammon.rules.state import State
from sitegen.games.choices import AnswerName
from sitegen.words import Words, built_in

_LANGUAGES = ("en", "de", "es", "fr", "nl")
# Besides each language's own wording. They are compared without capitals, accents, spaces or punctuation.
_ACTIONS = {
    "no_double": "nd, nr, no cube, don't double, don't redouble, not good enough, not good enough to double,"
    " nicht doppeln, nicht redoppeln, no dobla, no redobla, no doble, ne pas doubler, ne pas redoubler,"
    " niet dubbelen, niet herdubbelen, geen redubbel",
    "double": "d, r, rd, c, cub, rcb, cube, recube, doubles, redoubles, doppeln, redoppeln, doblar, redoblar, doble,"
    " redoble, doubler, redoubler, dubbelen, herdubbelen, redubbel",
    "too_good": "tg, tgtd, too good to double, too good to redouble, zu gut zum doppeln, zu gut zum redoppeln,"
    " demasiado bueno, demasiado buena para doblar, demasiado bueno para doblar, trop bon pour doubler,"
    " trop bon pour redoubler, trop fort, te goed om te dubbelen",
}
_REPLIES = {
    "take": "t, tak, takes, accept, annehmen, aceptar, tomar, prendre, prise, accepter, aannemen, nemen",
    "pass": "p, pas, passes, drop, drops, reject, ablehnen, aufgeben, aufgabe, passen, rechazar, pasar, passer,"
    " refus, refuse, refuser, weigeren, opgeven",
    "beaver": "b",
}
_CONJUNCTIONS = ("", "and", "und", "y", "et", "en")
_REDOUBLES = {"no_double": "no_redouble", "double": "redouble"}
_IMPLIED_REPLIES = {"no_double": "take", "too_good": "pass"}
# A name fills its line, but for signs, a comment, a variation or marks.
_NAME = re.compile(r"[^\n!?{(\[\d]{1,60}?(?=[^\S\n]*(?:$|[!?{(\[]))", re.MULTILINE)


@dataclass(frozen=True)
class CubeClaim:
    """Why not to double, which the move itself does not say."""

    action: str  # no_double or too_good
    reply: str  # take, pass or beaver
    says_reply: bool = field(compare=False)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text.casefold())))


def _spellings(key: str, others: str) -> set[str]:
    worded = [built_in(language)[name] for language in _LANGUAGES for name in (key, _REDOUBLES.get(key, key))]
    return set(map(_letters, [*worded, *others.split(",")]))


@cache
def _names() -> dict[str, tuple[str, str]]:
    """Each spelling's action and reply. Either may be left unsaid."""
    replies = {spelling: reply for reply, others in _REPLIES.items() for spelling in _spellings(reply, others)}
    names = {spelling: ("", reply) for spelling, reply in replies.items()}
    for action, others in _ACTIONS.items():
        for first in _spellings(action, others):
            names[first] = (action, "")
            for second, reply in replies.items():
                if reply != "beaver" or action == "no_double":
                    names |= {first + conjunction + second: (action, reply) for conjunction in _CONJUNCTIONS}
    return names


def cube_answer(text: str, state: State, words: Words) -> AnswerName | None:
    """The name that opens an answer's text."""
    match = _NAME.match(text)
    if not match or (letters := _letters(match[0])) not in _names():
        return None
    if len(letters) == 1:  # Nactation has its own meanings for these
        return None
    action, reply = _names()[letters]
    if (action, reply) == ("no_double", "pass"):  # the only reason not to cash a game
        action = "too_good"
    key = action if state.owner is None else _REDOUBLES.get(action, action)
    label = words("_".join(filter(None, (key, reply))))
    if "," not in match[0]:
        label = label.replace(", ", "/")
    if action in _IMPLIED_REPLIES:
        claim = CubeClaim(action, reply or _IMPLIED_REPLIES[action], says_reply=bool(reply))
        return AnswerName(label, "no double", 1, claim, match.end())
    moves = [move for move in (action, reply) if move]
    return AnswerName(label, " ".join(moves), len(moves), None, match.end())
