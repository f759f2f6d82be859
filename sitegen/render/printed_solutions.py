"""Repeats the answers of a page's quizzes at its end, where only a printer sees them.

No stylesheet can move them there, and the page must print without its script. They are copied from the finished
HTML, since only the host can render their Markdown.
"""

from __future__ import annotations

import re
from html import unescape

from sitegen.render.html import built_in_template

# quiz.html puts these comments round the answers. The first holds the list's heading, in the page's language.
_ANSWERS = re.compile(r"<!--sg-answers (?P<heading>[^>]*)-->(?P<html>.*?)<!--/sg-answers-->", re.DOTALL)
_TAG = re.compile(r"<(?P<slash>/?)(?P<name>[a-z]\w*)(?P<attributes>[^<>]*)>")
# The originals keep their anchors and links, and the classes by which scripts know an answer.
_NOT_COPIED = re.compile(r' (?:id="[^"]*"|href="#[^"]*"|open$|class="sg-(?:answer|solved)\b[^"]*")')
_UNFOLDED = {"details": "div", "summary": "header"}


def with_printed_solutions(html: str) -> str:
    """All the content of a page, followed by its solutions if it has a quiz."""
    quizzes = list(_ANSWERS.finditer(html))
    if not quizzes:
        return html
    solutions = [_TAG.sub(_copied_tag, quiz["html"]) for quiz in quizzes]
    template = built_in_template("printed_solutions.html")
    section = template.render(heading=unescape(quizzes[0]["heading"]), solutions=solutions)
    return _ANSWERS.sub(r"\g<html>", html) + section


def _copied_tag(tag: re.Match[str]) -> str:
    if tag["name"] == "use":  # its href names artwork
        return tag[0]
    name = _UNFOLDED.get(tag["name"], tag["name"])
    return f"<{tag['slash']}{name}{_NOT_COPIED.sub('', tag['attributes'])}>"
