"""What stands above a match's first game: tags, the length and comments."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from sitegen.games.backgammon.rules.plays import NACKGAMMON
from sitegen.games.backgammon.rules.state import State
from sitegen.problems import AuthorError, Location, Problems, quoted

LENGTH = re.compile(r"(\d{1,3})[ -]point match", re.I)

_SHOWN_TAGS = {
    "date": "Date",
    "eventdate": "Date",
    "event": "Event",
    "place": "Site",
    "site": "Site",
    "round": "Round",
    "annotator": "Annotator",
    "transcriber": "Annotator",
}
_RULE_TAGS = ("variation", "crawford", "jacoby", "beaver", "cubelimit")
# The names and the result are read from the games. The rest is a program's bookkeeping.
_PASSED_OVER = re.compile(r"player [12](?: elo)?|result|match id|eventtime|unrated|clocktype|timecontrol")
_VARIATIONS = ("", "backgammon", "nackgammon", "standard")
_CUBE_LIMITS = {str(1 << power): power for power in range(1, 16)}


@dataclass
class Header:
    tags: dict[str, str] = field(default_factory=dict)  # by their names in lower case
    comments: list[str] = field(default_factory=list)
    length: int | None = None

    def add_tag(self, name: str, value: str, where: Location, problems: Problems) -> None:
        """Raises AuthorError for a variant with other rules, since none of its plays could be checked."""
        key = name.lower()
        self.tags[key] = value
        if key == "variation" and value.lower() not in _VARIATIONS:
            hint = "only backgammon and Nackgammon matches can be read"
            raise AuthorError(where, f"the variant {quoted(value)} is not supported", hint)
        if value and not (key in _SHOWN_TAGS or key in _RULE_TAGS or _PASSED_OVER.fullmatch(key)):
            problems.notice(where, f"the tag {quoted(name)} is not shown", "to show it, write it as a ; comment")

    def settle_length(self, where: Location, problems: Problems) -> None:
        """For a match with no line that gives only its length."""
        if self.length is not None:
            return
        stated = next(filter(None, map(LENGTH.match, self.comments)), None)
        self.length = int(stated[1]) if stated else 0
        if not stated:
            hint = "above the first game, write a line such as 7 point match, or 0 point match for money"
            problems.notice(where, "the match has no length, so it is shown as money play", hint)

    def shown_tags(self) -> dict[str, str]:
        return {name: self.tags[key] for key, name in _SHOWN_TAGS.items() if self.tags.get(key)}

    def says(self, tag: str, value: str) -> bool:
        return self.tags.get(tag, "").lower() == value

    def opening(self) -> State:
        money = not self.length
        state = State(
            length=self.length or 0,
            jacoby=money and self.says("jacoby", "on"),
            beavers=money and self.says("beaver", "on"),
        )
        if limit := _CUBE_LIMITS.get(self.tags.get("cubelimit", "")):
            state = state._replace(cube_limit=limit)
        if self.says("variation", "nackgammon"):
            state = state._replace(sides=(NACKGAMMON, NACKGAMMON))
        return state
