"""Parses a backgammon fence into lines of tokens, in Nactation or standard notation. No rule is checked."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache

from sitegen import limits
from sitegen.games.annotation import NOTE, SIGN_CODES, CommentReader, glyph, read_note
from sitegen.games.backgammon.formats.ids import GNU_ID, XGID
from sitegen.games.backgammon.nactation.symbols import SYMBOL, Symbol, parse_symbol
from sitegen.games.backgammon.notation import HYPHENED_PLAY, NO_PLAY, PLAY, POINTS, Leg, parse_play
from sitegen.games.backgammon.rules.plays import Dice, roll
from sitegen.games.lines import Brackets, Line, TooLarge, Written
from sitegen.games.record import Note
from sitegen.games.unmarked_notes import unmarked_note, unmarked_note_end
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

_SYMBOL_WORDS = {
    "run": "R", "up": "U", "split": "S", "down": "D", "point": "P",
    "anchor": "@", "hit": "H", "kill": "K", "slot": "$", "stack": "T",
}  # fmt: skip
_SCORE_WORDS = {"dmp": "d", "gg": "g", "gs": "s", "money": "m"}

_GAP = r"[ \t\xa0]*"
_NACTATION = rf"[1-6]{{2}}(?:{SYMBOL})?"
# With no colon before it, 24-13 is two rolls. A play shows itself by something that no die does: 24-18, bar-22, (2).
_NO_ROLLS = r"(?=[-–1-6*, ]{0,40}(?:[07-9](?!\d*[.)]\s)|(?i:bar|off)|\(\d\)))"
_CUBE = "(?i:{})".format("|".join(_ACTIONS).replace(" ", "[ ]"))
_ROLL_AND_WORD = "[1-6]{{2}}-(?i:{})".format("|".join(_SYMBOL_WORDS))
_SCORE_WORD = "(?i:{})".format("|".join(_SCORE_WORDS))
_AWAY = r"[-–−]\d{1,2}[cC]?"
# After nacbracs: 31k, e, "<=20*5, ~1t, 5k 2kR. But 21t is the next turn.
_TRIALS = r"[^\s\w{\[()-]*(?:(?![1-6]{2}t)\d+[kt]?(?:\*\d+)?|e)(?:[ ]\d+k[A-Z])?"


@cache
def _tokens(in_variation: bool) -> re.Pattern[str]:
    """Inside a variation `64)` is a roll and a closing bracket. Outside, it is a row's number."""
    closing = ")" if in_variation else ""
    after_number = "[.]" if in_variation else "[.)]"
    end = rf"(?:(?![^\s,;–—{{\[!?({closing}-])|(?=\.\.))"
    end_of_trials = rf"(?!\(){end}"  # in `[S P11] 53(8/3 6/3)`, 53 is the next roll
    return re.compile(
        rf"""(?P<note>{NOTE})
        |(?P<space>\n|[^\S\n]+|[,;]|\.{{2,}})
        |\{{(?P<comment>[^}}]*)\}}
        |(?P<diagram>\[\#\])
        |(?P<position>{XGID}|{GNU_ID})
        |(?P<nacbracs>(?P<conditions>[dgsmjn])?\[(?P<ranked>[^\[\]\n]*)\]
            (?:{_GAP}(?P<trials>{_TRIALS}){end_of_trials})?)
        |(?P<top>^{_GAP}[-–]>?(?=[1-6])) | (?P<bottom>^{_GAP}\+(?=[1-6]))
        |(?P<open>\() | (?P<close>\))
        |(?P<dash>[-–—])
        |(?P<sign>[!?]{{1,2}})
        |(?P<heading>(?i:game)[ ]\d+(?P<standing>[ ]\(\d{{1,2}}[-–]\d{{1,2}}\))?:?{end})
        |(?P<away>(?:@|at)[ ]{_AWAY}(?:,?[ ]?(?!.[1-6]{{2}}){_AWAY})?{end})
        |(?P<concession>(?P<verb>(?i:resigns?|wins))(?:\((?P<points>[1-9]\d{{0,4}})\))?{end})
        |(?P<number>\d{{1,4}}{after_number}(?=\s)|\#\d{{1,4}}(?=\.\.|\s)|(?![1-6]{{2}}\.)\d{{1,4}}(?=\.\.))
        |(?P<bare>(?-x:{PLAY}|{_NO_ROLLS}{HYPHENED_PLAY}){end})
        |(?P<turn>(?P<names>(?:{_ROLL_AND_WORD}|{_NACTATION}|[1-6]-[1-6](?={_GAP}:))
                (?:{_GAP}={_GAP}(?!(?-x:{HYPHENED_PLAY}){end}){_NACTATION}(?![\d/]))*)
            (?:{_GAP}[=:]?{_GAP}(?<![\d])(?P<play>(?-x:{PLAY}|{NO_PLAY}))
              |(?:{_GAP}[=:]{_GAP}|[ \t\xa0]+(?-x:{_NO_ROLLS}))(?P<hyphened>(?-x:{HYPHENED_PLAY}))
              |\((?P<bracketed>(?-x:{PLAY}|{NO_PLAY}))\)
              |{_GAP}:|(?P<bears>[=+](?!{_GAP}[^\s,;–—()-])))?
            (?P<illegal>{_GAP}\((?i:illegal)\))?{end})
        |(?P<cube>(?P<word>{_CUBE})(?:{_GAP}=+>{_GAP}(?P<value>\d+)|{_GAP}={_GAP}(?P<same>{_CUBE}))?{end})
        |(?P<unrecorded>(?:F|(?i:fan)|[1-6=+]){end})
        |(?P<score>(?:[dgsmjn]|(?:@|at)[ ]?(?P<score_word>{_SCORE_WORD})){end})
        |(?P<unknown>^[A-Za-z_]{{2,}}:.*|[^\s,;–—{closing}-]+)""".replace("@#", r"@\#"),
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

    @property
    def where(self) -> Location:
        return self.source.at(*self.match.span())

    @property
    def play_where(self) -> Location:
        group = next((name for name in ("play", "hyphened", "bracketed") if self.match[name]), 0)
        return self.source.at(*self.match.span(group))

    @property
    def text(self) -> str:
        return self.match[0]

    @property
    def action(self) -> str:
        return _ACTIONS[self.match["word"].lower()]

    @property
    def score_letter(self) -> str:
        word = self.match["score_word"]
        return _SCORE_WORDS[word.lower()] if word else self.text

    def starts_line(self) -> bool:
        start = self.match.start()
        return not self.source.text[self.source.text.rfind("\n", 0, start) + 1 : start].strip()


def parse(source: Source, problems: Problems, markdown: bool = False) -> Line[Token]:
    """The main line, which runs on through every game of the text. Whatever cannot be read is reported."""
    main = Line[Token]()
    brackets = Brackets(main)
    comments = CommentReader(source, POINTS, markdown, problems)

    def close_variations(match: re.Match[str]) -> None:
        if brackets.close_all(source, problems) is not None:
            # Whatever followed the missing bracket was read in the wrong line.
            main.moves.append(Written(Token("unreadable", match, source)))

    offset = count = unreadable = 0
    while match := _tokens(brackets.in_variation).search(source.text, offset):
        kind, offset, latest = match.lastgroup, match.end(), match
        if kind is None or kind in ("space", "dash", "number", "bottom"):
            continue
        if kind in ("position", "heading"):
            close_variations(match)
        try:
            if kind == "unknown" and (end := unmarked_note_end(source.text, match.start())):
                offset = end
                _drop_opening_word(brackets.current, match)
                raise unmarked_note()
            if kind == "note":
                brackets.current.annotated().notes.append(read_note(source, *match.span()))
            elif kind in ("comment", "diagram"):
                comments.read(match.start(kind), match.end(kind), brackets.current.annotated())
            elif kind == "away":  # no rule of play depends on it, so it is shown as written
                brackets.current.annotated().notes.append(Note(match[0]))
            elif kind == "sign":
                brackets.current.annotated().glyphs.append(glyph(SIGN_CODES[match[0]]))
            elif kind == "open":
                brackets.open(match.start())
            elif kind == "close":
                brackets.close()
            elif not (kind == "top" and brackets.in_variation):  # there it is a hyphen at the start of a wrapped line
                count += 1
                brackets.current.moves.append(Written(_token(kind, match, source)))
                if match["standing"]:
                    brackets.current.annotated().notes.append(Note(match[0]))
        except Mistake as mistake:
            brackets.current.moves.append(Written(Token("unreadable", match, source)))
            problems.append(mistake.at(source.at(*match.span())).problem)
            unreadable += 1
            if isinstance(mistake, TooLarge):
                return main
        if unreadable >= limits.PROBLEMS_IN_A_GAME or count > limits.PLIES_IN_A_GAME:
            problems.error(source.at(*match.span()), "gave up reading here", "is this a backgammon game?")
            return main
    if brackets.in_variation:
        close_variations(latest)
    return main


def _drop_opening_word(line: Line[Token], unknown: re.Match[str]) -> None:
    """In `Take care here`, the first word is no cube action."""
    if line.moves:
        token = line.moves[-1].move
        between = token.source.text[token.match.end() : unknown.start()]
        if token.kind in ("cube", "concession") and between == " " and token.starts_line():
            line.moves.pop()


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
    symbols = tuple(_symbol(name[2:]) for name in names)
    written = match["play"] or match["hyphened"] or match["bracketed"]
    legs = parse_play(written) if written else None
    return Token(
        kind, match, source, roll(names[0][0], names[0][1]), (Symbol("0"),) if match["bears"] else symbols, legs
    )


def _symbol(text: str) -> Symbol | None:
    return parse_symbol(_SYMBOL_WORDS.get(text.lower(), text)) if text else None


def _unreadable(text: str, context: str) -> Mistake:
    if re.fullmatch(r"xxx|(x[1-6x]|[1-6]x)\S?", text):
        return Mistake(f"{text} is a wildcard, so this string names many positions", "write the roll that you mean")
    if re.fullmatch(rf"({_NACTATION}){{2}}", text):
        hint = f"put a - between the turns: {text[:3]}-{text[3:]}" if len(text) == 6 else "put a - between the turns"
        return Mistake(f"{text} runs two turns together", hint)
    if text.startswith("{"):
        return Mistake("this comment is never closed", "end it with }")
    if text.endswith(")") and "(" not in text:
        return Mistake(f"the ) in {quoted(text)} closes no variation", "remove it, or add the ( that it belongs to")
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
