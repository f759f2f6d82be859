"""A post's text, from either editor, as plain HTML: games, shortcodes and blocks are dealt with here.

Every step keeps the number of lines, so that what is left behind can be listed by its line in the export.
"""

from __future__ import annotations

import html
import posixpath
import re
from dataclasses import dataclass, field
from urllib.parse import quote

import yaml

from sitegen.importers.embedded_games import replace_games
from sitegen.importers.model import OldSite
from sitegen.importers.wordpress.addresses import Addresses
from sitegen.importers.wordpress.export import Element, plain
from sitegen.importers.wordpress.uploads import Uploads
from sitegen.problems import Location, quoted

READY = "sitegen-markdown"  # an element that stands for finished Markdown

_SHORTCODE = re.compile(
    r"(?P<code><(?P<element>pre|code|script|style)\b.*?</(?P=element)>|<!--.*?-->|<[a-zA-Z][^<>]*>)"
    r"|\[\[(?P<escaped>/?[a-z][^\[\]]*)\]\]"
    r"|\[(?P<closes>/?)(?P<name>[a-zA-Z][\w-]*)(?P<attributes>[\s=/][^\[\]]*)?\]",
    re.S,
)
_WRAPPER = re.compile(
    r"(?<!\[)\[(caption|wp_caption|sourcecode|code|embed)(\s[^\[\]]*)?\]((?:(?!\[\1[\s\]]).)*?)\[/\1\]", re.S
)
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*(?:["“”″]([^"“”″]*)["“”″]|'([^']*)'|(\S+))""")
_MEDIA = ("audio", "video", "youtube", "vimeo", "embed", "soundcloud", "dailymotion")
_BARE_NAMES = ("playlist", "archives", "sitemap", "toc", "contact-form", "slideshow")
_LIVE_BLOCK = re.compile(r"<!--\s*wp:([\w/-]+)\s*(\{(?:(?!-->).)*\})?\s*/-->", re.S)
# Whatever is inside these is a pattern for WordPress to fill in.
_PATTERN_BLOCK = re.compile(r"<!--\s*wp:(query|comments|navigation)\s(?:(?!/?-->).)*-->.*?<!--\s*/wp:\1\s*-->", re.S)
_DEEPEST_REUSE = 2


@dataclass
class Blog:
    """What a post can refer to."""

    site: OldSite
    uploads: Uploads
    addresses: Addresses
    reusable_blocks: dict[str, str]


@dataclass
class Post:
    blog: Blog
    item: Element
    path: str  # below content/
    start: Location  # of its text
    ready: list[str] = field(default_factory=list)

    def where(self, line: int) -> Location:
        """For a line of its text, counted from 1."""
        return self.start._replace(line=self.start.line + line - 1)

    def stand_in(self, markdown: str) -> str:
        self.ready.append(markdown)
        return f'<{READY} number="{len(self.ready) - 1}"></{READY}>'

    def gallery(self, pictures: list[tuple[str, str]], where: Location) -> str:
        """Markdown for pictures, each a URL and a caption."""
        found = [(self.blog.uploads.address(url, where), caption) for url, caption in pictures]
        folder = "/" + posixpath.dirname(self.path)
        files = [(posixpath.relpath(address, folder), caption) for address, caption in found if address]
        if not files:
            return ""
        entries = [{"file": name, "caption": caption} if caption else name for name, caption in files]
        return f"```gallery\n{yaml.safe_dump({'files': entries}, allow_unicode=True, sort_keys=False, width=9999)}```"


def plain_html(post: Post, text: str) -> str:
    for _ in range(_DEEPEST_REUSE):
        text = _LIVE_BLOCK.sub(lambda match: _reused(post, match), text)
    text = replace_games(text, post.start, post.blog.site.leftovers, is_html=True, stand_in=post.stand_in)
    for pattern, replace in (
        (_PATTERN_BLOCK, _live_block),
        (_LIVE_BLOCK, _live_block),
        (_WRAPPER, _wrapper),
        (_SHORTCODE, _shortcode),
    ):
        parts, done, line = [], 0, 1
        for match in pattern.finditer(text):
            line += text.count("\n", done, match.start())
            new, lines = replace(post, match, post.where(line)), match[0].count("\n")
            lost = lines - new.count("\n")
            parts += [text[done : match.start()], new, "<!--" + "\n" * lost + "-->" if lost > 0 else ""]
            done, line = match.end(), line + lines
        text = "".join(parts) + text[done:]
    return text


def _reused(post: Post, match: re.Match[str]) -> str:
    number = re.search(r'"ref":\s*(\d+)', match[2] or "")
    if match[1] != "block" or not number:
        return match[0]
    return post.blog.reusable_blocks.get(number[1], match[0])


def _live_block(post: Post, match: re.Match[str], where: Location) -> str:
    what = f"WordPress made the {match[1]} block anew for each reader, so it is left out"
    post.blog.site.leave(where, what, f"write what it showed into content/{post.path}, if you need it")
    return ""


def _attributes(text: str | None) -> dict[str, str]:
    return {name.lower(): "".join(value) for name, *value in _ATTRIBUTE.findall(html.unescape(text or ""))}


def _wrapper(post: Post, match: re.Match[str], where: Location) -> str:
    name, attributes, inside = match[1], _attributes(match[2]), match[3]
    if name == "embed":
        return f"<p>{inside.strip()}</p>"
    if name in ("code", "sourcecode"):
        return f"<pre>{html.escape(html.unescape(inside))}</pre>"
    picture = re.match(r"\s*(?:<a\s[^<>]*>\s*)?<img\s[^<>]*>(?:\s*</a>)?", inside)
    end = picture.end() if picture else 0
    caption = inside[end:].strip() or attributes.get("caption", "")
    return f"<figure>{inside[:end]}<figcaption>{caption}</figcaption></figure>"


def _shortcode(post: Post, match: re.Match[str], where: Location) -> str:
    if match["code"]:
        return match[0]
    if match["escaped"]:
        return f"[{match['escaped']}]"
    name, written = match["name"], match["attributes"] or ""
    attributes = _attributes(written)
    if match["closes"]:
        return ""
    if name == "gallery":
        return post.stand_in(post.gallery(_gallery_pictures(post, attributes, where), where))
    if name in _MEDIA and (url := re.search(r"https?://[^\s\"'”″\]]+", written)):
        if post.blog.uploads.is_upload(url[0]):
            return f'<p><a href="{url[0]}">{quote(posixpath.basename(url[0]))}</a></p>'
        return f"<p>{url[0]}</p>"
    # WordPress knows which names its plugins registered. We go by their looks, so that [sic] and [Diagram] stay.
    is_named_like_one = name.islower() and ("_" in name or name in _BARE_NAMES or name in _MEDIA)
    has_attributes = re.match(r"(?:\s+\w+)?\s*[\w-]*\s*=", written)
    if not (has_attributes or is_named_like_one or f"[/{name}]" in match.string):
        return match[0]
    to_do = f"any text inside it is kept; write what it showed into content/{post.path}"
    post.blog.site.leave(where, f"the shortcode {quoted(match[0])} needs WordPress, so it is left out", to_do)
    return ""


def _gallery_pictures(post: Post, attributes: dict[str, str], where: Location) -> list[tuple[str, str]]:
    attachments = post.blog.uploads.attachments
    numbers = re.findall(r"\d+", attributes.get("ids") or attributes.get("include") or "")
    if not numbers:
        owner = attributes.get("id") or post.item["wp:post_id"]
        excluded = re.findall(r"\d+", attributes.get("exclude", ""))
        numbers = [key for key, item in attachments.items() if item["wp:post_parent"] == owner and key not in excluded]
        numbers.sort(key=lambda number: attachments[number].number("wp:menu_order"))
    if not numbers or any(number not in attachments for number in numbers):
        what = "the export does not name all of this gallery's pictures"
        post.blog.site.leave(where, what, "export All content, which includes the media library's list")
    items = [attachments[number] for number in numbers if number in attachments]
    return [
        (item["wp:attachment_url"], plain(item["excerpt:encoded"]))
        for item in items
        if re.search(r"\.(jpe?g|png|gif|webp|avif)$", item["wp:attachment_url"], re.I)
    ]
