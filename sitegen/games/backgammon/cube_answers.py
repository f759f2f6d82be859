"""The usual answers to a cube problem, however they are typed."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from typing import NamedTuple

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
# A name fills its line, but for signs, a comment, a variation or marks.
_NAME = re.compile(r"[^\n!?{(\[\d]{1,60}?(?=[^\S\n]*(?:$|[!?{(\[]))", re.MULTILINE)


class CubeClaim(NamedTuple):
    action: str  # no_double, double or too_good
    reply: str  # take, pass or beaver


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text.casefold())))


def _spellings(key: str, others: str) -> set[str]:
    worded = [built_in(language)[name] for language in _LANGUAGES for name in (key, _REDOUBLES.get(key, key))]
    return set(map(_letters, [*worded, *others.split(",")]))


@cache
def _names() -> dict[str, tuple[str, str]]:
    """Each spelling's action and reply. "No double" and "Too good" may leave the reply unsaid."""
    names = {}
    replies = {spelling: reply for reply, others in _REPLIES.items() for spelling in _spellings(reply, others)}
    for action, others in _ACTIONS.items():
        for first in _spellings(action, others):
            if action != "double":
                names[first] = (action, "")
            for second, reply in replies.items():
                if reply != "beaver" or action == "no_double":
                    names |= {first + conjunction + second: (action, reply) for conjunction in _CONJUNCTIONS}
    return names


def cube_answer(text: str, state: State, words: Words) -> AnswerName | None:
    """The name that opens an answer's text."""
    match = _NAME.match(text)
    if state.offers or not match or _letters(match[0]) not in _names():
        return None
    action, reply = _names()[_letters(match[0])]
    if (action, reply) == ("no_double", "pass"):  # the only reason not to cash a game
        action = "too_good"
    key = action if state.owner is None else _REDOUBLES.get(action, action)
    label = words(f"{key}_{reply}" if reply else key)
    if "," not in match[0]:
        label = label.replace(", ", "/")
    claim = CubeClaim(action, reply or ("pass" if action == "too_good" else "take"))
    moves = ("double", reply) if action == "double" else ("no double",)
    return AnswerName(label, " ".join(moves), len(moves), claim, match.end())
