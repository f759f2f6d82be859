"""What kramdown has and our Markdown has not: attribute lists, extensions and tables with no heading."""

from __future__ import annotations

import html
import re

_ATTRIBUTES = r"\{:(?![:/])(?:[^{}\n])*\}"
_CONTENTS = re.compile(r"^(?:[ \t]*(?:[*+-]|\d+\.)[ \t].*\n)?[ \t]*\{:\s*toc\s*\}[ \t]*$", re.MULTILINE)
_BOXES = {"danger": "CAUTION", "warning": "WARNING", "success": "TIP", "tip": "TIP", "important": "IMPORTANT"}
_BOX_CLASS = re.compile(r"\.(notice|alert|note|message|callout|prompt|box|info|warning|tip|important)\b[^{}]*\}\s*$")
_TABLE_ROWS = re.compile(r"(?:^ {0,3}\|.*\|.*(?:\n|\Z))+", re.MULTILINE)
_RULE = re.compile(r"[\s|:+=-]*[-=][\s|:+=-]*")
_BLOCK_TAG = r"</?(?:div|p|table|thead|tbody|tr|td|th|ul|ol|li|figure|figcaption|section|center|h\d|img|a|br)\b"


def plain(markup: str) -> str:
    """The words of a title, a label or a caption."""
    words = re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", re.sub(r"<br\s*/?>", " ", markup))
    return " ".join(html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", words)).split())


def embed_address(address: str) -> str:
    """The page that a player's frame shows."""
    address = re.sub("^//", "https://", html.unescape(address))
    if video := re.search(r"youtube(?:-nocookie)?\.com/embed/(?!videoseries)([\w-]+)(?:.*\bstart=(\d+))?", address):
        return f"https://www.youtube.com/watch?v={video[1]}" + (f"&t={video[2]}" if video[2] else "")
    if video := re.search(r"player\.vimeo\.com/video/(\d+)", address):
        return f"https://vimeo.com/{video[1]}"
    if "//lichess.org/" in address:
        return re.sub(r"/embed(/game)?(?=/)|\?[^#]*", "", address)
    return address


def asks_for_contents(text: str) -> bool:
    return bool(_CONTENTS.search(text))


def from_kramdown(text: str) -> str:
    """`text` has no code in it."""
    text = _CONTENTS.sub("", text)
    text = re.sub(r"\{::comment\}.*?\{:/(?:comment)?\}", "", text, flags=re.DOTALL)
    text = re.sub(r"\{::\w+[^{}\n]*\}|\{:/\w*\}", "", text)
    text = re.sub(rf"(!\[[^\[\]]*\]\([^()\n]*\))({_ATTRIBUTES})", _sized_picture, text)
    text = "\n\n".join(map(_boxed, text.split("\n\n")))
    text = re.sub(rf"(?m)^[ \t>]*(?:{_ATTRIBUTES}[ \t]*)+(?:\n|\Z)|{_ATTRIBUTES}", "", text)
    text = re.sub(r"(?m)^(#{1,6} .*?)[ \t]+\{#([\w:-]+)\}[ \t]*$", r'<a id="\2"></a>\n\n\1', text)
    text = re.sub(r"(?m)^\^[ \t]*$", "", text)
    text = _with_abbreviations(text)
    text = re.sub(r"(?m)(?<=\S) ?\\\\$", r"\\", text)
    return _TABLE_ROWS.sub(_table, _spaced_html(text))


def _sized_picture(match: re.Match[str]) -> str:
    width = re.search(r"""width\s*[=:]\s*["']?(\d+%?)""", match[2])
    return f"{match[1]}{{width={width[1]}}}" if width else match[1]


def _boxed(paragraph: str) -> str:
    """A paragraph with a class such as `.notice--warning` becomes a call-out."""
    lines = paragraph.strip("\n").split("\n")
    marks = [line for line in (lines[0], lines[-1]) if line.lstrip().startswith("{:") and _BOX_CLASS.search(line)]
    if not marks or len(lines) < 2:
        return paragraph
    kind = next((kind for word, kind in _BOXES.items() if word in marks[0]), "NOTE")
    return "\n".join([f"> [!{kind}]", *(f"> {line.removeprefix('>').strip()}" for line in lines if line not in marks)])


def _with_abbreviations(text: str) -> str:
    """Each is explained where it first stands as a word."""
    definition = re.compile(r"(?m)^\*\[([^\]\n]+)\]:[ \t]*(.*)\n?")
    meanings, text = definition.findall(text), definition.sub("", text)
    for short, meaning in meanings:
        if word := re.search(rf"(?<!\S){re.escape(short)}(?![\w/-])", text):
            text = f'{text[: word.start()]}<abbr title="{html.escape(meaning)}">{short}</abbr>{text[word.end() :]}'
    return text


def _spaced_html(text: str) -> str:
    """In CommonMark, indented HTML is code, and Markdown straight under a block's tag is not read."""
    text = re.sub(rf"(?mi)^(?: {{4,}}|[ ]*\t[ \t]*)(?={_BLOCK_TAG})", "", text)
    text = re.sub(r"""(<\w+[^<>]*?)\s+markdown=["']?(?:1|block)["']?([^<>]*>)[ \t]*\n?""", r"\1\2\n\n", text)
    closed = r"(?:<(?:br|hr|img)\b[^<>]*>|.*</(?:div|p|table|figure|center|h\d|ul|ol)>|<!--.*-->)"
    return re.sub(rf"(?mi)^((?=<){closed})[ \t]*\n(?=[^<\s])", r"\1\n\n", text)


def _table(match: re.Match[str]) -> str:
    lines = match[0].splitlines()
    if _RULE.fullmatch(lines[0]) and match.string[: match.start()][-200:].rstrip(" ").count("\n"):
        above = match.string[: match.start()].rsplit("\n", 2)[-2]
        if "|" in above:  # its heading has no bar in front
            return match[0]
    rows = [line for line in lines if not _RULE.fullmatch(line)]
    if not rows:
        return match[0]
    cells = [re.split(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|")) for row in rows]
    width = max(map(len, cells))
    after_first = lines[lines.index(rows[0]) + 1 :][:1]
    has_heading = bool(after_first and _RULE.fullmatch(after_first[0]))
    heading = cells.pop(0) if has_heading else []
    rule = re.findall(r":?-+:?", after_first[0].replace("=", "-")) if has_heading else []
    padded = [(heading + [" "] * width)[:width], (rule + ["---"] * width)[:width], *cells]
    return "".join(f"|{'|'.join(row)}|\n" for row in padded)
