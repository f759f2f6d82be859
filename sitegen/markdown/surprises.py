"""Text that Markdown prints as it stands, though its author meant something else by it.

What may also be meant literally gets a notice, and never a warning.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import mistune
from mistune.core import InlineState

from sitegen.blocks.prose import LENIENT_ROLES, ROLES
from sitegen.markdown.fences import Token
from sitegen.markdown.reporter import report
from sitegen.problems import Severity, listed, nearest, quoted

# Liquid and Jinja, Hugo's shortcodes, variables, and kramdown's attributes.
_TEMPLATE_TAG = (
    r"\{%[-+]?\s*[a-z][\s\S]{0,500}?%\}"
    r"|\{\{[<%][\s\S]{1,500}?[>%]\}\}"
    r"|\{\{-?\s*[\w.$'\"][^{}]{0,500}\}\}"
    r"|\{::? ?(?:[.#][a-zA-Z]|[a-z-]+=|toc|no_toc)[^{}\n]{0,500}\}"
)
_TEMPLATE_TAGS = re.compile(_TEMPLATE_TAG)
_CLOSING_TAG = re.compile(r"\{%[-+]?\s*end|\{\{[<%]\s*/\s*\w")
_SURE_TAG = re.compile(r"\{[%:]|\{\{[<%]|.*(?:\b(?:site|page|post)\.\w|\s\.[A-Z]|\|\s*[a-z])", re.DOTALL)
_VERBATIM_HTML = re.compile(r"<(?:!--|script|style|pre|code)", re.IGNORECASE)
_ROLE = r"\{ ?(?P<role_name>[A-Za-z]{2,20}) ?\}(?P<role_gap> ?)(?=[`'‘´])"
# Pandoc, MkDocs, Hugo and Nuxt put attributes in braces, and open a box with a line of colons.
_ATTRIBUTES = r"\{ ?(?:[.#][a-zA-Z]|[a-z][a-z-]{1,30}=)[^{}\n]{0,500}\}"
_CONTAINER = re.compile(r"^ *(?P<opening>(?:::|:{3,9} ?)[a-z][\w-]{0,50})", re.MULTILINE)

_DESTINATION = re.compile(r"(?P<gap> ?)\((?P<address>(?:[^()\n]|\([^()\n]{0,100}\)){1,500}+)(?P<closing>\)?)")
_TITLE = re.compile(r"""\s+["'].*["']$""")
_WEB_ADDRESS = re.compile(r"https?://|www\.|mailto:")
_FILE = re.compile(r"\.{0,2}/\w|#[^\W\d]|.*[\w)]\.(?:[a-z][a-z0-9]{1,3}|[A-Z]{3,4})(?:#.*)?$")
_DEFINITION = re.compile(r": +(?P<address>[^\n]{1,500})")
_TIGHT_HEADING = re.compile(r"^#{2,6}[^\W_][^\n]{0,200}", re.MULTILINE)
_LOOSE_BOLD = re.compile(r"(?<!\d)\*\* ?[^\W_][^*\n]{0,500}\*\*")
_MARKDOWN_IN_HTML = re.compile(r"\*\*[^\W_][^*\n]{0,500}\*\*|\]\([^\s()]{1,500}\)|^#{2,6} [^\n]{1,200}", re.MULTILINE)


def surprises(md: mistune.Markdown) -> None:
    """After the rule for references, which takes the roles that are spelt rightly."""
    md.inline.register("template_tag", _TEMPLATE_TAG, _parse_template_tag, start_chars="{")
    md.inline.register("attributes", _ATTRIBUTES, _parse_attributes, start_chars="{")
    md.inline.register("unknown_role", _ROLE, _parse_role, start_chars="{")


def _parse_template_tag(_: mistune.InlineParser, match: re.Match[str], state: InlineState) -> int | None:
    report_template_tag(state.env, match[0])
    if not _SURE_TAG.match(match[0]):
        return None
    # As one piece, so that `{{<figure>}}` is not reported again as HTML.
    state.append_token({"type": "text", "raw": match[0], "_emphasis": False})
    return match.end()


def report_template_tag(env: Mapping[str, Any], tag: str) -> None:
    if _CLOSING_TAG.match(tag):
        return
    severity: Severity = "warning" if _SURE_TAG.match(tag) else "notice"
    message = f"{quoted(' '.join(tag.split()))} is another generator's template tag, and is left as it stands"
    hint = "write in Markdown what it stood for, or put it in `backticks` to show it"
    report(env, severity, tag, message, hint)


def _parse_attributes(_: mistune.InlineParser, match: re.Match[str], state: InlineState) -> None:
    follows_a_link = bool(state.tokens) and state.tokens[-1]["type"] in ("link", "image")
    message = f"{quoted(match[0])} sets attributes in another generator, and is shown as text here"
    hint = "remove it, or put it in `backticks` to show it"
    report(state.env, "warning" if follows_a_link else "notice", match[0], message, hint)


def report_containers(env: Mapping[str, Any], written: str) -> None:
    """For `:::tip` and `::gallery`."""
    for container in _CONTAINER.finditer(written):
        message = f"{quoted(container['opening'])} opens a box in another generator, and is shown as text here"
        hint = "write its contents in Markdown; a call-out starts with > [!NOTE]"
        report(env, "notice", container["opening"], message, hint)


def report_in_raw_html(env: Mapping[str, Any], html: str) -> None:
    if _VERBATIM_HTML.search(html):
        return
    for tag in _TEMPLATE_TAGS.findall(html):
        if _SURE_TAG.match(tag):
            report_template_tag(env, tag)
    if markup := _MARKDOWN_IN_HTML.search(html):
        message = "this Markdown is inside HTML, and is shown as it stands"
        report(env, "notice", markup[0], message, "put an empty line between it and the HTML above")


def report_unread_markup(env: Mapping[str, Any], written: str, tokens: list[Token]) -> None:
    """For `##Results` and `**Results: **`, which some other programs accept."""
    for text in (token["raw"] for token in tokens if token["type"] == "text"):
        if "**" not in text and not text.startswith("##"):
            continue
        if (heading := _TIGHT_HEADING.match(text)) and f"\n{heading[0]}" in f"\n{written}":
            report(env, "notice", heading[0], "this is not read as a heading", "put a space after the last #")
        # Stars that were escaped are not found in what was written.
        if (bold := _LOOSE_BOLD.search(text)) and bold[0] in written:
            hint = "move spaces and punctuation outside the stars: **Result**:"
            report(env, "notice", bold[0], "these stars are shown, and make nothing bold", hint)


def _parse_role(_: mistune.InlineParser, match: re.Match[str], state: InlineState) -> None:
    name = match["role_name"]
    touches_code = not match["role_gap"] and state.src.startswith("`", match.end())
    if name in ROLES:
        is_meant = state.src.startswith("`", match.end()) and name not in LENIENT_ROLES
        severity: Severity = "warning" if is_meant else "notice"
        hint = f"write {{{name}}}`…`, with single backticks and no space before them"
        report(state.env, severity, match[0], "this reference is shown as text", hint)
    elif touches_code:
        message = f"unknown role {{{name}}}"
        if meant := nearest(name, [role for role in ROLES if role not in LENIENT_ROLES]):
            report(state.env, "warning", match[0], message, f"did you mean {{{meant}}}?")
        elif meant := nearest(name, LENIENT_ROLES):
            report(state.env, "notice", match[0], message, f"did you mean {{{meant}}}?")
        else:
            report(state.env, "notice", match[0], message, f"choose from: {listed(ROLES)}")


def report_spoilt_link(state: InlineState, start: int, end: int) -> None:
    """For square brackets from `start` to `end` that made no link or picture."""
    is_picture = state.src[start - 1 : start] == "!"
    kind = "picture" if is_picture else "link"
    if destination := _DESTINATION.match(state.src, end):
        address = _TITLE.sub("", destination["address"].strip())
        is_web = bool(_WEB_ADDRESS.match(address))
        if "{" in address or not (is_web or _FILE.match(address) or (is_picture and not destination["gap"])):
            return
        written = f"]{destination[0]}"
        if destination["gap"]:
            # "[PDF] (https://…)" may be meant as it stands.
            severity: Severity = "warning" if is_picture or address.endswith(".md") else "notice"
            if severity == "warning" or " " not in address:
                message = f"a space between ] and ( keeps this from being a {kind}"
                report(state.env, severity, written, message, "remove the space")
        elif not destination["closing"]:
            report(state.env, "warning", written, f"this {kind} is never closed", "end its address with )")
        elif " " in address:
            message = f"a space in its address keeps this from being a {kind}"
            report(state.env, "warning", written, message, f"put the address in angle brackets: (<{address}>)")
    elif (definition := _DEFINITION.match(state.src, end)) and state.src[start - 1 : start] in ("", "\n"):
        address = definition["address"].strip()
        if " " in address and _FILE.match(address):
            message = "a space in this address keeps it from defining a link"
            report(state.env, "notice", f"]{definition[0]}", message, f"put it in angle brackets: <{address}>")
