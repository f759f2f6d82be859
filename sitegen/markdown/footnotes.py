"""Footnotes as on GitHub, in mistune's markup, and the report of a mark or a text that has no partner."""

from __future__ import annotations

import re
from collections.abc import Callable, MutableMapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import mistune
from mistune.core import BlockState, InlineState
from mistune.plugins.footnotes import render_footnote_item, render_footnotes
from mistune.util import unikey

from sitegen.markdown.fences import untagged
from sitegen.markdown.reporter import MOST_REPORTS, REPORTER, Reporter, report
from sitegen.problems import Location, Severity, nearest

_LABEL = r"(?:[^\\\[\]\s]|\\.){1,500}"
# To mistune, the `![` of `Nf3![^1]` would start a picture.
_MARK = rf"(?P<footnote_after>!?)\[\^(?P<footnote_mark>{_LABEL})\]"
_DEFINITION = rf"^ {{0,3}}\[\^(?P<footnote_label>{_LABEL})\]:"
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_KEY = "sitegen_footnotes"


class _Definition(NamedTuple):
    label: str
    text: str


class _LoneMark(NamedTuple):
    label: str
    where: Location
    is_surely_a_mark: bool  # and not, say, the pattern [^a-z]


@dataclass
class Footnotes:
    """Those of one page, by their labels in one case."""

    definitions: dict[str, _Definition] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    cited: list[_Definition] = field(default_factory=list)
    lone_marks: list[_LoneMark] = field(default_factory=list)

    def html(self, renderer: mistune.BaseRenderer, render: Callable[[str], str]) -> str:
        # A footnote may cite another, so `cited` can grow on the way.
        items = [
            render_footnote_item(renderer, render(note.text), note.label, number)
            for number, note in enumerate(self.cited, 1)
        ]
        return render_footnotes(renderer, "".join(items)) if items else ""

    def report_unpaired(self, reporter: Reporter, page: str) -> None:
        uncited = [note.label for key, note in self.definitions.items() if key not in self.numbers]
        misspelt = set()
        for mark in self.lone_marks:
            hint = f"add a line that starts [^{mark.label}]: or, if this is no footnote, write \\[ for the bracket"
            meant = nearest(mark.label, uncited[:MOST_REPORTS])
            if meant:
                misspelt.add(meant)
                hint = f"did you mean [^{meant}]? Nothing refers to that footnote, so it is not shown"
            say = reporter.problems.warn if meant or mark.is_surely_a_mark else reporter.problems.notice
            say(mark.where, f"the footnote [^{mark.label}] has no text", hint)
        comments = "".join(_COMMENT.findall(page)) if uncited else ""
        for label in uncited[:MOST_REPORTS]:
            if label not in misspelt:
                severity: Severity = "notice" if f"[^{label}]" in comments else "warning"
                message = f"nothing refers to the footnote [^{label}], so it is not shown"
                reporter.report(
                    severity, f"[^{label}]:", message, f"put [^{label}] in the text, or remove the footnote"
                )


def footnotes_of(env: MutableMapping[str, Any]) -> Footnotes:
    if _KEY not in env:
        env[_KEY] = Footnotes()
    found: Footnotes = env[_KEY]
    return found


def footnotes(md: mistune.Markdown) -> None:
    md.inline.register("footnote", _MARK, _parse_mark, before="link", start_chars=("!", "["))
    md.block.register("ref_footnote", _DEFINITION, _parse_definition, before="ref_link")
    for rules in (md.block.block_quote_rules, md.block.list_rules):
        md.block.insert_rule(rules, "ref_footnote", before="ref_link")
    if md.renderer:
        md.renderer.register("footnote_ref", _render_mark)


def _parse_definition(block: mistune.BlockParser, match: re.Match[str], state: BlockState) -> int:
    end = _definition_end(block, state, match.end())
    first, _, rest = untagged(state.src[match.end() : end]).partition("\n")
    note = _Definition(match["footnote_label"], f"{first.strip()}\n{_unindented(rest)}".strip())
    earlier = footnotes_of(state.env).definitions.setdefault(unikey(note.label), note)
    if earlier.text != note.text:
        message = f"the footnote [^{note.label}] has a second text, which is not shown"
        report(state.env, "warning", f"{match[0].lstrip()}{first}", message, "give each footnote its own label")
    return end


def _unindented(text: str) -> str:
    """Lines that only carry on a paragraph may have no indent to lose."""
    text = text.expandtabs(4)
    depth = min(map(len, re.findall(r"(?m)^ +(?=\S)", text)), default=0)
    return re.sub(rf"(?m)^ {{{depth}}}", "", text)


def _definition_end(block: mistune.BlockParser, state: BlockState, start: int) -> int:
    """A footnote takes in indented lines, and any that carry on its paragraph."""
    other_block = block.compile_sc()
    end = position = state.find_line_end_at(start)
    while line := state.get_line(position):
        if line.strip():
            is_indented = line[0] in " \t" and not re.match(_DEFINITION, line)
            if not is_indented and (position > end or other_block.match(state.src, position)):
                break
            end = position + len(line)
        position += len(line)
    return end


def _parse_mark(_: mistune.InlineParser, match: re.Match[str], state: InlineState) -> int:
    notes, label = footnotes_of(state.env), match["footnote_mark"]
    key, written = unikey(label), f"[^{label}]"
    if match["footnote_after"]:
        state.append_token({"type": "text", "raw": "!"})
    if key in notes.definitions:
        is_first = key not in notes.numbers
        if is_first:
            notes.cited.append(notes.definitions[key])
            notes.numbers[key] = len(notes.cited)
        state.append_token({"type": "footnote_ref", "attrs": {"number": notes.numbers[key], "is_first": is_first}})
        return match.end()
    state.append_token({"type": "text", "raw": written})
    if (reporter := state.env.get(REPORTER)) and len(notes.lone_marks) < MOST_REPORTS:
        follows_a_word = bool(match["footnote_after"] or state.src[match.start() - 1 : match.start()].strip())
        is_sure = label.isdecimal() or (label.isalnum() and follows_a_word)
        notes.lone_marks.append(_LoneMark(label, reporter.where(written), is_sure))
    return match.end()


def _render_mark(_: mistune.BaseRenderer, number: int, is_first: bool) -> str:
    anchor = f' id="fnref-{number}"' if is_first else ""
    return f'<sup class="footnote-ref"{anchor}><a href="#fn-{number}">{number}</a></sup>'
