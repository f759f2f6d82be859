"""The jobs that make everything but pages: feeds, the sitemap, redirects, copies and the search index."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sitegen.content.files import output_path
from sitegen.content.pages import Page
from sitegen.jobs.job import Facts, JobContext, Product
from sitegen.problems import AuthorError, Location
from sitegen.theme.variables import relative

FEED = "feed.xml"
SEARCH_INDEX = "pagefind/pagefind.js"


class Feed(NamedTuple):
    title: str
    home: str
    language: str
    posts: tuple[Page, ...]


def make_feed(context: JobContext, feed: Feed, facts: Mapping[str, Facts], product: Product) -> None:
    settings, entries, times = context.settings, [], []
    home = escape(settings.base_url + quote(feed.home))
    for post in feed.posts:
        assert post.date, "only posts are in feeds"
        url = escape(settings.base_url + quote(post.address))
        content = facts.get(output_path(post.address), {}).get("feed", "")
        times.append(post.updated or post.date)
        entries.append(
            f'<entry><title>{escape(post.title)}</title><id>{url}</id><link href="{url}"/>'
            f"<published>{post.date.isoformat()}</published><updated>{times[-1].isoformat()}</updated>"
            + "".join(f"<author><name>{escape(name)}</name></author>" for name in post.authors)
            + "".join(f'<category term="{escape(tag)}"/>' for tag in post.tags)
            + f"<summary>{escape(post.summary)}</summary>"
            f'<content type="html">{escape(content)}</content></entry>\n'
        )
    updated = max(times).isoformat() if times else "1970-01-01T00:00:00+00:00"
    product.add(
        feed.home + FEED,
        '<?xml version="1.0" encoding="utf-8"?>\n'
        f'<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{feed.language}">\n'
        f'<title>{escape(feed.title)}</title><id>{home}</id><link href="{home}"/><link rel="self" href="{home}{FEED}"/>'
        f"<updated>{updated}</updated><author><name>{escape(settings.author or settings.title)}</name></author>\n"
        f"{''.join(entries)}</feed>\n",
    )


def make_sitemap(
    context: JobContext, pages: Sequence[tuple[str, str]], _: Mapping[str, Facts], product: Product
) -> None:
    rows = (
        f"<url><loc>{escape(context.settings.base_url + quote(address))}</loc>"
        f"{day and f'<lastmod>{day}</lastmod>'}</url>\n"
        for address, day in pages
    )
    opening = '<?xml version="1.0" encoding="utf-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
    product.add("sitemap.xml", f"{opening}{''.join(rows)}</urlset>\n")


def make_robots(context: JobContext, _data: None, _: Mapping[str, Facts], product: Product) -> None:
    base = context.settings.base_url
    product.add("robots.txt", "User-agent: *\nAllow: /\n" + (base and f"Sitemap: {base}sitemap.xml\n"))


def make_redirect(context: JobContext, data: tuple[str, str, str], _: Mapping[str, Facts], product: Product) -> None:
    old, new, language = data
    url, text = relative(new, old), escape(context.words(language)("moved"))
    canonical = context.settings.base_url + quote(new) if context.settings.base_url else url
    product.add(
        output_path(old),
        f'<!doctype html>\n<html lang="{language}"><head><meta charset="utf-8"><title>{text}</title>'
        f'<link rel="canonical" href="{escape(canonical)}">'
        # The script keeps the anchor, which a refresh would drop.
        f'<script>location.replace("{url}" + location.hash)</script><meta http-equiv="refresh" content="0; url={url}">'
        f'</head><body><a href="{url}">{text}</a></body></html>\n',
    )


def make_copy(_: JobContext, data: tuple[Path, str, str], _facts: Mapping[str, Facts], product: Product) -> None:
    source, name, path = data
    product.read.append(source)
    try:
        product.add(path, source.read_bytes())
    except OSError as error:
        raise AuthorError(
            Location(name), f"cannot read this file: {error.strerror}", "check that you may read it"
        ) from None


def make_text(_: JobContext, data: tuple[str, str], _facts: Mapping[str, Facts], product: Product) -> None:
    product.add(*data)


def make_search_index(_: JobContext, asked_at: Location, facts: Mapping[str, Facts], product: Product) -> None:
    """Pagefind indexes each page's words alone, which spares it the boards and keeps its bytes steady."""
    with tempfile.TemporaryDirectory() as folder:
        for path, known in facts.items():
            title, language, text = map(escape, known["search"])
            (file := Path(folder, "site", path)).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f'<html lang="{language}"><body><h1>{title}</h1><p>{text}</p></body></html>', "utf-8")
        if not facts:
            return
        # With one thread, pages are numbered in the same order every time.
        environment = {**os.environ, "RAYON_NUM_THREADS": "1"}
        command = [sys.executable, "-m", "pagefind", "--site", "site", "--output-path", "pagefind", "--silent"]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise AuthorError(asked_at, f"Pagefind failed: {done.stderr.strip()[-300:]}", "reinstall the search extra")
        for file in sorted(Path(folder, "pagefind").rglob("*")):
            name = file.relative_to(folder).as_posix()
            if file.name == "pagefind-entry.json":
                product.add(name, json.dumps(json.loads(file.read_bytes()), sort_keys=True))
            elif file.is_file() and "-ui." not in file.name and "highlight" not in file.name:
                product.add(name, file.read_bytes())
