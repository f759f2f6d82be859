"""Cuts a backgammon fence into tokens. Nactation and standard notation mix freely; nothing is checked against rules."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from sitegen import limits
from sitegen.games.annotation import NOTE, SIGN_CODES, Annotations, glyph, read_note
from sitegen.games.backgammon.formats.ids import GNU_ID, XGID
from sitegen.games.backgammon.nactation.symbols import SYMBOL, Symbol, parse_symbol
from sitegen.games.backgammon.notation import NO_PLAY, PLAY, Leg, parse_play
from sitegen.games.backgammon.rules.plays import Dice, roll
from sitegen.problems import Location, Mistake, Problems, quoted
from sitegen.source import Source

_CUBE_WORDS = {
    "double": "c r cub rcb double doubles redouble redoubles",
    "take": "t tak take takes",
    "pass": "p pas pass passes drop drops",
    "beaver": "beaver beavers",
    "raccoon": "raccoon raccoons",
}
_ACTIONS = {word: action for action, words in _CUBE_WORDS.items() for word in words.split()}
_ACTIONS |= dict.fromkeys(("no double", "no redouble", "too good"), "no double")

_GAP = r"[ \t\xa0]*"
_END = r"(?![^\s,;–—{\[!?-])"
_NACTATION = rf"[1-6]{{2}}(?:{SYMBOL})?"
_CUBE = "(?i:{})".format("|".join(_ACTIONS).replace(" ", "[ ]"))
_TOKEN = re.compile(
    rf"""(?P<note>{NOTE})
    |(?P<space>\n|[^\S\n]+|[,;])
    |\{{(?P<comment>[^}}]*)\}}
    |(?P<diagram>\[\#\])
    |(?P<position>{XGID}|{GNU_ID})
    |(?P<nacbracs>(?P<conditions>[dgsmjn])?\[(?P<ranked>[^\[\]\n]*)\]
        (?:{_GAP}(?P<trials>[^\s\w{{\[-]*(?:\d+k?|e)){_END})?)
    |(?P<top>^{_GAP}[-–](?=[1-6])) | (?P<bottom>^{_GAP}\+(?=[1-6]))
    |(?P<dash>[-–—])
    |(?P<sign>[!?]{{1,2}})
    |(?P<heading>(?i:game)[ ]\d+:?{_END})
    |(?P<concession>(?P<verb>(?i:resigns?|wins))(?:\((?P<points>[1-9]\d{{0,4}})\))?{_END})
    |(?P<number>\d{{1,4}}[.)](?=\s))
    |(?P<bare>(?-x:{PLAY}){_END})
    |(?P<turn>(?P<names>(?:{_NACTATION}|[1-6]-[1-6](?={_GAP}:))(?:{_GAP}={_GAP}{_NACTATION}(?![\d/]))*)
        (?:{_GAP}[=:]?{_GAP}(?<![\d])(?P<play>(?-x:{PLAY}|{NO_PLAY}))
          |\((?P<bracketed>(?-x:{PLAY}|{NO_PLAY}))\)
          |{_GAP}:|(?P<bears>[=+](?!{_GAP}[^\s,;–—-])))?
        (?P<illegal>{_GAP}\((?i:illegal)\))?{_END})
    |(?P<cube>(?P<word>{_CUBE})(?:{_GAP}=+>{_GAP}\d+|{_GAP}={_GAP}(?P<same>{_CUBE}))?{_END})
    |(?P<unrecorded>(?:F|(?i:fan)|[1-6=+]){_END})
    |(?P<score>[dgsmjn]{_END})
    |(?P<unknown>^[A-Za-z_]{{2,}}:.*|[^\s,;–—-]+)""".replace("@#", r"@\#"),
    re.VERBOSE | re.MULTILINE,
)


@dataclass(slots=True)
class Token:
    """`kind` is turn, cube, unrecorded, concession, nacbracs, position, top, heading, score or unreadable."""

    kind: str
    match: re.Match[str]
    source: Source
    dice: Dice | None = None
    symbols: tuple[Symbol | None, ...] = ()  # None for a bare roll
    legs: tuple[Leg, ...] | None = None  # None when no play is written
    annotations: Annotations = field(default_factory=Annotations)

    @property
    def where(self) -> Location:
        return self.source.at(*self.match.span())

    @property
    def play_where(self) -> Location:
        group = next((name for name in ("play", "bracketed") if self.match[name]), 0)
        return self.source.at(*self.match.span(group))

    @property
    def text(self) -> str:
        return self.match[0]

    @property
    def action(self) -> str:
        return _ACTIONS[self.match["word"].lower()]

    def starts_line(self) -> bool:
        start = self.match.start()
        return not self.source.text[self.source.text.rfind("\n", 0, start) + 1 : start].strip()


def tokenize(source: Source, problems: Problems, markdown: bool = False) -> tuple[Annotations, list[Token]]:
    """What stands before the first token, and the tokens. Whatever cannot be read is reported."""
    intro = Annotations()
    tokens: list[Token] = []
    unreadable = 0
    for match in _TOKEN.finditer(source.text):
        kind = match.lastgroup
        annotations = tokens[-1].annotations if tokens else intro
        if kind == "note":
            annotations.remarks.append(read_note(source, *match.span()))
        elif kind in ("comment", "diagram"):
            annotations.add_comment(source, *match.span(kind), markdown)
        elif kind == "sign":
            annotations.glyphs.append(glyph(SIGN_CODES[match[0]]))
        elif kind and kind not in ("space", "dash", "number", "bottom"):
            try:
                tokens.append(_token(kind, match, source))
            except Mistake as mistake:
                tokens.append(Token("unreadable", match, source))
                problems.append(mistake.at(tokens[-1].where).problem)
                unreadable += 1
            if unreadable >= limits.PROBLEMS_IN_A_GAME or len(tokens) > limits.PLIES_IN_A_GAME:
                problems.error(tokens[-1].where, "gave up reading here", "is this a backgammon game?")
                break
    return intro, tokens


def _token(kind: str, match: re.Match[str], source: Source) -> Token:
    if kind == "unknown":
        raise _unreadable(match[0], source.text[match.start() : match.start() + 40])
    if kind == "bare":
        return Token("turn", match, source, legs=parse_play(match[0]))
    if kind == "cube" and match["same"] and _ACTIONS[match["same"].lower()] != _ACTIONS[match["word"].lower()]:
        raise Mistake(f"{match['word']} and {match['same']} are different cube actions", "keep the one that happened")
    if kind != "turn":
        return Token(kind, match, source)
    names = [name.strip(" \t\xa0").replace("-", "") for name in match["names"].split("=")]
    if len({roll(name[0], name[1]) for name in names}) > 1:
        raise Mistake(f"{match['names']} names two different rolls", "put a - between turns")
    symbols = tuple(parse_symbol(name[2:]) if name[2:] else None for name in names)
    written = match["play"] or match["bracketed"]
    legs = parse_play(written) if written else None
    return Token(
        kind, match, source, roll(names[0][0], names[0][1]), (Symbol("0"),) if match["bears"] else symbols, legs
    )


def _unreadable(text: str, context: str) -> Mistake:
    if re.fullmatch(r"xxx|(x[1-6x]|[1-6]x)\S?", text):
        return Mistake(f"{text} is a wildcard, so this string names many positions", "write the roll that you mean")
    if re.fullmatch(rf"({_NACTATION}){{2}}", text):
        hint = f"put a - between the turns: {text[:3]}-{text[3:]}" if len(text) == 6 else "put a - between the turns"
        return Mistake(f"{text} runs two turns together", hint)
    if text.startswith("{"):
        return Mistake("this comment is never closed", "end it with }")
    if re.match(r"[A-Za-z_]{2,}:", text):
        return Mistake(
            f"{quoted(text)} comes after the moves have begun", "put key: value lines at the top of the fence"
        )
    if re.match(r"\d\d\D?$|\d\d:", text) and not re.match("[1-6]{2}", text):
        return Mistake(f"{text[:2]} is not a roll", "dice show 1 to 6")
    if re.match(rf"{_NACTATION}{_GAP}[=:]", context) or "/" in text:
        return Mistake(
            f"cannot read the play in {quoted(context.partition(chr(10))[0])}", "write it as 62: 24/18 13/11"
        )
    return Mistake(f"cannot read {quoted(text)}", "a turn looks like 31P or 31: 8/5 6/5, and a note starts with >")
