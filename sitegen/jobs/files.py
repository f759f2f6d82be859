"""The jobs that make small or ready-made files: copies, fixed text and redirects."""

from __future__ import annotations

import os
import time
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from sitegen import limits
from sitegen.busy_files import patiently, unreadable
from sitegen.content.files import output_path
from sitegen.jobs.facts import Facts
from sitegen.jobs.file_versions import LARGE_FILE_BYTES, settled_version
from sitegen.jobs.job import Job, JobContext, JobOutput, OutputFile
from sitegen.photos.location import without_location
from sitegen.render.assets import joined_stylesheet, site_asset
from sitegen.theme.variables import relative


@dataclass(frozen=True, kw_only=True)
class CopyJob(Job):
    source: str  # from the site's folder
    label: str  # what messages call the source
    path: str

    @property
    def name(self) -> str:
        return self.path

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        source = context.folder / self.source
        output.read.append(source)
        try:
            # A large one too, so that a check finds it unreadable.
            with patiently(lambda: source.open("rb")) as file:
                if os.fstat(file.fileno()).st_size <= LARGE_FILE_BYTES:
                    output.add(self.path, file.read())
                    return
            stamp = settled_version(source, time.time_ns())
            output.files[self.path] = OutputFile(lambda: stamp, source.read_bytes, copy_of=source)
        except OSError as error:
            raise unreadable(error, self.label) from None


@dataclass(frozen=True, kw_only=True)
class PhotoJob(CopyJob):
    """Copies a picture without its GPS data. A page's job makes the smaller copies of those that it shows."""

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        super().make(context, facts, output)
        plain = output.files[self.path]
        if plain.copy_of and plain.copy_of.stat().st_size > limits.PHOTO_BYTES:
            message = f"this picture has over {limits.PHOTO_BYTES // 1_000_000} MB, and is copied with any GPS data"
            output.problems.notice(self.owner, message, "save a smaller copy in its place")
        else:
            output.files[self.path] = OutputFile(plain.stamp, lambda: without_location(plain.make()))


@dataclass(frozen=True, kw_only=True)
class AssetJob(Job):
    """One of the game blocks' scripts or stylesheets. Its sources count as code, so it reads no file of the site."""

    asset: str
    path: str

    @property
    def name(self) -> str:
        return self.path

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        output.add(self.path, site_asset(self.asset))


@dataclass(frozen=True, kw_only=True)
class JoinedStyleJob(Job):
    """A built-in theme's stylesheets and the game blocks' in one file."""

    sources: tuple[Path, ...]
    left_out: tuple[str, ...]
    path: str

    @property
    def name(self) -> str:
        return self.path

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        output.read.extend(self.sources)
        output.add(self.path, joined_stylesheet(self.sources, self.left_out))


@dataclass(frozen=True, kw_only=True)
class TextJob(Job):
    path: str
    text: str

    @property
    def name(self) -> str:
        return self.path

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        output.add(self.path, self.text)


@dataclass(frozen=True, kw_only=True)
class RedirectJob(Job):
    old_address: str
    new_address: str
    language: str

    @property
    def name(self) -> str:
        return output_path(self.old_address)

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        base_url = context.settings.base_url
        url = relative(self.new_address, self.old_address)
        canonical = base_url + quote(self.new_address) if base_url else url
        text = escape(context.words(self.language)("moved"))
        output.add(
            self.name,
            f'<!doctype html>\n<html lang="{self.language}"><head><meta charset="utf-8"><title>{text}</title>'
            f'<link rel="canonical" href="{escape(canonical)}">'
            # The script keeps the anchor, which a refresh would drop.
            f'<script>location.replace("{url}" + location.hash)</script>'
            f'<meta http-equiv="refresh" content="0; url={url}">'
            f'</head><body><a href="{url}">{text}</a></body></html>\n',
        )
