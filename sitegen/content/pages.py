"""A Markdown file's front matter, and where its page goes."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from pathlib import Path
from typing import Any

from sitegen.content.dates import is_future, parse_date
from sitegen.content.defaults import block_defaults
from sitegen.content.fields import Fields, parse_toml, parse_yaml
from sitegen.content.files import CONTENT, address_part, folder_address, is_page
from sitegen.content.permalinks import filled_pattern, name_as_slug, needs_date, pattern_folder, written_address
from sitegen.content.settings import Settings, parse_language
from sitegen.content.stray_front_matter import StrayKey, stray_keys, unread_front_matter
from sitegen.markdown.entities import decode_entities
from sitegen.markdown.fences import Fenced, may_have_fences, scan
from sitegen.options import Value, key_name
from sitegen.problems import AuthorError, Location, Mistake, Problems, quoted
from sitegen.source import Source, read_bytes, slugify, text_source

KEYS = (
    "title", "description", "summary", "date", "updated", "draft", "tags", "author", "authors", "slug", "aliases",
    "order", "menu", "toc", "template", "card", "language", "archive", "course", "images", "pdf", "extra",
    "address",
    "image", "image_alt",
)  # fmt: skip
NOT_FOUND = "404.html"

_NEWER_KEYS = ("image", "image_alt", "course", "pdf", "address")

# Other generators give these names other meanings, so in front matter they count only under a game's name.
_FOREIGN = ("layout", "comments", "color")
_LANGUAGES = (
    "af ar be bg bn bs ca cs cy da de el en eo es et eu fa fi fr fy ga gl he hi hr hu hy id is it ja ka kk ko lb lt lv "
    "mk mn ms nb nl nn no pl pt ro ru sk sl sq sr sv ta th tr uk ur uz vi zh"
)
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
# How other generators hold a page back. A site's theme may have its own use for these.
_FOREIGN_DRAFTS = {"status": ("draft", "private"), "publish": _NO, "public": _NO, "private": _YES, "unpublished": _YES}
_HTML_ENDING = re.compile(r"\.html?$")
_TEXT_KEYS = ("title", "description", "summary", "author", "authors", "menu", "image_alt")
_TIGHT_COMMENT = re.compile(r"^(?P<key>[\w-]+):(?P<kept>[^\n]*?[ \t])(?P<lost>#[^\s#][^\n]*)", re.MULTILINE)
_STRAY_HINT = "start the file with a line of exactly ---, then the keys, then another such line"
_FILE_KEY = re.compile(r"(?i)\bfile[ \t]*:")
_FRONT_MATTER = re.compile(r"\s*?^(---|\+\+\+)[ \t]*\n", re.MULTILINE)
_CLOSING = {marker: re.compile(rf"(?m)^(?:{re.escape(marker)}|\.\.\.)[ \t]*$") for marker in ("---", "+++")}


@dataclass(frozen=True)
class Page:
    path: str  # below content/; empty for a page that nobody wrote
    address: str
    language: str
    title: str
    folder: str = ""  # the one whose index lists it; for an index, its own
    is_index: bool = False
    family: str = ""  # the same for a page and its translations
    summary: str = ""
    description: str = ""
    date: datetime | None = None
    updated: datetime | None = None
    draft: bool = False
    tags: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    aliases: tuple[Value, ...] = ()
    order: int | None = None
    menu: str = ""
    toc: bool = False
    template: Value | None = None
    card: Value | None = None
    image: Value | None = None  # its lead picture
    image_alt: str = ""
    archive: tuple[Value, ...] = ()
    course: Value | None = None  # the file whose chapters are its lessons
    quizzes_from_files: tuple[Fenced, ...] = ()  # one may be a set that needs more pages
    image_files: str = ""
    pdf: Location | None = None  # where it asks to be offered as a PDF
    defaults: Mapping[str, Value] = field(default_factory=dict)
    extra: Mapping[str, Any] = field(default_factory=dict)
    moved_from: str | None = None  # the address that its file's name would give, if it has chosen another

    @property
    def usual_address(self) -> str:
        return self.address if self.moved_from is None else self.moved_from

    @property
    def own_files(self) -> str:
        """The folder for its boards, card and downloads. report.html must not share one with report/."""
        if self.address == NOT_FOUND:
            return "404/"
        return _HTML_ENDING.sub("_files/", self.address)

    @property
    def where(self) -> Location:
        return Location(f"{CONTENT}/{self.path}", 1)


def pages_with_files_in(folder: str) -> list[str]:
    """The paths that a page may be written to, if its `own_files` is `folder`."""
    stem = folder.removesuffix("_files/")
    return [f"{folder}index.html", *([f"{stem}.html", f"{stem}.htm"] if stem != folder else [])]


def split_page(source: Source) -> tuple[Source, str, Source]:
    """The front matter, its fence (`---`, `+++` or empty), and the text. Raises AuthorError."""
    if not (opening := _FRONT_MATTER.match(source.text)):
        return source.part(0, 0), "", source
    marker = opening[1]
    closing = _CLOSING[marker].search(source.text, opening.end())
    if not closing:
        raise AuthorError(
            source.at(opening.start(1)), "the front matter is never closed", f"end it with a line of {marker}"
        )
    return source.part(opening.end(), closing.start()), marker, source.part(min(closing.end() + 1, len(source.text)))


def front_matter(source: Source, problems: Problems) -> tuple[Fields, Source]:
    """And the text after it. Raises AuthorError."""
    head, marker, body = split_page(source)
    if not marker:
        return Fields({}, head, problems), body
    parse = parse_yaml if marker == "---" else parse_toml
    fields = Fields(parse(head), head, problems)
    if "#" in head.text:
        _report_cut_values(head, fields, problems)
    return fields, body


def _report_cut_values(head: Source, fields: Fields, problems: Problems) -> None:
    """YAML takes the `#1` of `title: Problem #1` for a comment. One that is meant has a space after its sign."""
    for line in _TIGHT_COMMENT.finditer(head.text):
        key, kept = key_name(line["key"]), line["kept"].strip()
        # A value in quotes differs from what is written, and is whole.
        if key in _TEXT_KEYS and (fields.get(key) or "") == kept:
            whole = json.dumps((line["kept"] + line["lost"]).strip(), ensure_ascii=False)
            message = f"# starts a comment here, so {quoted(line['lost'].strip())} is left out of the {key}"
            problems.notice(head.at(*line.span("lost")), message, f"put quotes round it: {line['key']}: {whole}")


def body_of(source: Source, title: str) -> Source:
    """The text, less an opening heading that only repeats the title."""
    from sitegen.markdown.title_and_summary import opening_title

    body = split_page(source)[2]
    heading = opening_title(body.text)
    # An underlined heading stays, since links to its anchor must keep working.
    if heading and heading.text == title and not heading.underlined:
        return body.part(heading.end)
    return body


def page_defaults(fields: Fields) -> tuple[dict[str, Value], list[str]]:
    """Defaults for the page's fences, and the keys that mean nothing to us."""
    others = [key for key in fields.names() if key not in KEYS + _FOREIGN]
    defaults, allowed = block_defaults(fields, others)
    unknown = [key for key in others if key not in allowed]
    # A site's own `courses` or `pdfs` is no slip, and a theme may read the newer keys from `page.extra`.
    fields.warn_of_near_misses(unknown, [key for key in (*KEYS, *allowed) if key not in _NEWER_KEYS])
    unknown += [key for key in ("encoding", *_NEWER_KEYS) if key in fields.names()]
    return defaults, unknown


PageParser = Callable[[bytes, Path, str, Settings, Problems], Page]


def load_page(
    content: Path, path: str, settings: Settings, problems: Problems, parse: PageParser | None = None
) -> Page:
    """`parse` stands in for `parse_page`. Raises AuthorError if the file or its front matter cannot be read."""
    data = read_bytes(f"{content}/{path}", f"{CONTENT}/{path}")
    return (parse or parse_page)(data, content, path, settings, problems)


def parse_page(data: bytes, content: Path, path: str, settings: Settings, problems: Problems) -> Page:
    """Raises AuthorError if the front matter cannot be read."""
    from sitegen.markdown.title_and_summary import summary  # a build with no changed page needs no mistune

    source = text_source(data, f"{CONTENT}/{path}")
    problems += source.doubts
    fields, body = front_matter(source, problems)
    folder, _, file_name = path.rpartition("/")
    stem, language = _stem_and_language(file_name.rpartition(".")[0], settings)
    is_index = stem.lower() in ("index", "_index")
    slug = fields.parsed("slug", _parse_slug, "")
    if is_index and slug:
        problems.error(
            fields.where("slug"),
            "a folder's index has its folder's address",
            "rename the folder, or give the page an address",
        )
    address = settings.prefix(language) + folder_address(folder)
    if not is_index:
        address += f"{slug or address_part(stem)}/"
    name = folder.rpartition("/")[2] if is_index else stem
    defaults, unknown = page_defaults(fields)
    if "date" not in fields and (day := _day_in_name(name)):
        message = "a date in the name does not date the page, so it is not a post and is in no feed"
        problems.notice(
            Location(f"{CONTENT}/{path}", 1), message, f"give it a date in its front matter, as in date: {day}"
        )
    page = Page(
        path=path,
        address=NOT_FOUND if address == "404/" else address,
        language=fields.parsed("language", parse_language, language),
        title=decode_entities(fields.text("title")) or _heading(body) or name_as_title(name) or settings.title,
        folder=folder,
        is_index=is_index,
        family=f"{folder}/{'' if is_index else stem}",
        summary=decode_entities(fields.text("summary") or fields.text("description")) or summary(body.text),
        description=decode_entities(fields.text("description")),
        date=fields.parsed("date", lambda text: parse_date(text, settings.timezone), None),
        updated=fields.parsed("updated", lambda text: parse_date(text, settings.timezone), None),
        draft=_is_draft(fields, problems) | _is_stray_draft(body, settings, problems),
        tags=fields.items("tags"),
        authors=fields.items("authors", ";") or fields.items("author", ";"),
        aliases=tuple(Value(alias, fields.where("aliases")) for alias in fields.items("aliases")),
        order=fields.number("order", 0, range(1_000_000)) if "order" in fields else None,
        menu=_menu_title(fields),
        toc=fields.flag("toc"),
        template=fields.value("template") if "template" in fields else None,
        card=fields.value("card") if "card" in fields else None,
        image=Value(image.strip(), fields.where("image")) if isinstance(image := fields.get("image"), str) else None,
        image_alt=alt if isinstance(alt := fields.get("image_alt"), str) else "",
        archive=tuple(Value(pattern, fields.where("archive")) for pattern in fields.items("archive")),
        course=fields.value("course") if isinstance(fields.get("course"), str) else None,
        quizzes_from_files=_quizzes_from_files(body),
        image_files=fields.choice("images", ("moves", "shown", "none"))
        if isinstance(fields.get("images"), str)
        else "",
        pdf=fields.where("pdf") if str(fields.get("pdf")).lower() in ("true", "yes") else None,
        defaults=defaults,
        extra={**{key: fields.get(key) for key in unknown}, **fields.table("extra").raw},
    )
    if not fields.names() and not page.draft and (stray := unread_front_matter(body.text)):
        problems.notice(body.at(stray.offset), "this is not read as front matter, and is shown as text", _STRAY_HINT)
    chosen = written_address(fields, problems)
    if chosen is None and settings.permalinks and page.address != NOT_FOUND and _follows_patterns(content, page, stem):
        chosen = _address_by_pattern(page, slug or name_as_slug(name), settings.prefix(language), settings, problems)
    return page if chosen in (None, page.address) else replace(page, address=chosen or "", moved_from=page.address)


def _follows_patterns(content: Path, page: Page, stem: str) -> bool:
    """A folder's index does so only if it is an ordinary page that keeps its files beside it."""
    if not page.is_index:
        return True
    if not page.folder or stem.startswith("_") or page.archive:
        return False
    folder = content / page.folder
    pages = (file for file in folder.rglob("[!.]*") if is_page(file.name))
    return all(file.parent == folder and file.name.lower().startswith("index.") for file in pages)


def _address_by_pattern(page: Page, slug: str, prefix: str, settings: Settings, problems: Problems) -> str | None:
    folder = page.folder.rpartition("/")[0] if page.is_index else page.folder
    top = pattern_folder(settings.permalinks, folder)
    if top is None:
        return None
    pattern = settings.permalinks[top]
    if needs_date(pattern) and not page.date:
        message = f"this page has no date for the pattern {pattern}, so it stays at /{page.address}"
        problems.notice(page.where, message, "give it a date, or an address of its own")
        return None
    below = "/".join(folder.split("/")[len(top.split("/")) if top else 0 :])
    try:
        return prefix + filled_pattern(pattern, slug, page.title, below, page.date)
    except Mistake as mistake:
        problems.error(page.where, mistake.message, mistake.hint)
        return None


def _quizzes_from_files(body: Source) -> tuple[Fenced, ...]:
    if not may_have_fences(body.text) or "-quiz" not in body.text.lower() or not _FILE_KEY.search(body.text):
        return ()
    found, in_comment = [], False
    for piece in scan(body):
        if not isinstance(piece, Fenced):
            if marks := re.findall("<!--|-->", piece.text):
                in_comment = marks[-1] == "<!--"
        elif not in_comment and "-quiz" in piece.info.lower() and _FILE_KEY.search(piece.whole.text):
            found.append(piece)
    return tuple(found)


def _is_draft(fields: Fields, problems: Problems) -> bool:
    # Elsewhere `published` may hold a date, so only a no counts.
    if fields.flag("draft") or str(fields.get("published")).strip().lower() in _NO:
        return True
    for key, values in _FOREIGN_DRAFTS.items():
        if str(fields.get(key)).lower() in values:
            message = f"this page is published, since {key} is not a key that sitegen uses"
            problems.notice(fields.where(key), message, "to hold it back, write draft: true")
    return False


def _is_stray_draft(body: Source, settings: Settings, problems: Problems) -> bool:
    """Whether lines that were meant as front matter would have held the page back."""
    lowered = body.text.lower()
    if lowered.isascii() and not any(name in lowered for name in ("draft", "published", "date")):
        return False
    for key in stray_keys(body.text):
        if _holds_back(key, settings):
            message = f"this line is not in the front matter, but the page is held back for its {key.name}"
            problems.warn(body.at(key.offset), message, _STRAY_HINT)
            return True
    return False


def _holds_back(key: StrayKey, settings: Settings) -> bool:
    if key.name == "date":
        try:
            return is_future(parse_date(key.value, settings.timezone), settings.timezone)
        except Mistake:
            return False
    return key.value.lower() in {"draft": _YES, "published": _NO}.get(key.name, ())


def _day_in_name(name: str) -> date | None:
    """Jekyll dates a post by a name such as 2024-06-24-club-night."""
    if not (match := re.match(r"(\d{4})[-_.](\d\d?)[-_.](\d\d?)(?!\d)", name)):
        return None
    try:
        return date(*map(int, match.groups()))
    except ValueError:
        return None


def _heading(body: Source) -> str:
    from sitegen.markdown.title_and_summary import opening_title

    heading = opening_title(body.text)
    return heading.text if heading else ""


def _menu_title(fields: Fields) -> str:
    """`menu: true` gives "*", which stands for the page's title."""
    text = fields.text("menu")
    return {"true": "*", "yes": "*", "main": "*", "false": "", "no": ""}.get(text.lower(), text)


def _stem_and_language(stem: str, settings: Settings) -> tuple[str, str]:
    base, _, code = stem.rpartition(".")
    code = code.lower().replace("_", "-")
    known = re.fullmatch(r"\w\w(-\w{2,4})?", code) and code[:2] in _LANGUAGES.split()
    if base and (known or code in (settings.language, *settings.languages, *settings.phrases)):
        return base, code
    return stem, settings.language


def _parse_slug(text: str) -> str:
    if re.search(r"[/\\]|\.\.", text) or not slugify(text):
        raise Mistake(
            f"{quoted(text)} cannot be a slug",
            "a slug is one name, such as my-best-game; to move a page, move its file or give it an address",
        )
    return slugify(text)


def name_as_title(name: str) -> str:
    words = re.sub(r"^\d+[-_. ]+(?=[^\W\d])|^\d{4}-\d\d-\d\d-", "", name).replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]
