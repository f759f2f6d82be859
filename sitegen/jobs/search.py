"""The job that makes the search indexes: Pagefind's for words, and our own for moves and names."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path

from sitegen.jobs.facts import Facts, SearchText
from sitegen.jobs.job import Job, JobContext, JobOutput
from sitegen.jobs.search_moves import index_files
from sitegen.problems import AuthorError

SEARCH_FOLDER = "pagefind"
SEARCH_INDEX = f"{SEARCH_FOLDER}/pagefind.js"
# Pagefind writes a file for each page. Past this many games with no notes, it is spared them: our index has them all.
_MOST_BARE_GAMES = 200


@dataclass(frozen=True, kw_only=True)
class SearchIndexJob(Job):
    """Pagefind is given each page's words alone, which spares it the boards and keeps its bytes steady."""

    pages: tuple[str, ...]  # the names of their jobs

    @property
    def name(self) -> str:
        return SEARCH_INDEX

    @property
    def needs(self) -> tuple[str, ...]:
        return self.pages

    def pick(self, facts: Facts) -> Facts:
        return Facts(search=facts.search)

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        texts = {path: known.search for path, known in facts.items() if known.search}
        prose = _with_prose(texts)
        for name, content in index_files(texts, has_prose=bool(prose)):
            output.add(f"{SEARCH_FOLDER}/moves/{name}", content)
        if not prose:
            return
        with tempfile.TemporaryDirectory() as folder:
            for path, text in prose.items():
                _write_page(Path(folder, "site", path), text)
            self._run_pagefind(folder, context.settings.language)
            for file in sorted(Path(folder, SEARCH_FOLDER).rglob("*")):
                name = file.relative_to(folder).as_posix()
                if file.name == "pagefind-entry.json":
                    output.add(name, json.dumps(json.loads(file.read_bytes()), sort_keys=True))
                elif file.is_file() and "-ui." not in file.name and "highlight" not in file.name:
                    output.add(name, file.read_bytes())

    def _run_pagefind(self, folder: str, language: str) -> None:
        # With one thread, pages are numbered in the same order every time.
        environment = {**os.environ, "RAYON_NUM_THREADS": "1"}
        command = [sys.executable, "-m", "pagefind", "--site", "site", "--output-path", SEARCH_FOLDER, "--silent"]
        # One index for all languages, or a translated search page would hide what is untranslated.
        command += ["--glob", "**/*.{html,htm}", "--force-language", language]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, errors="replace")
        if done.returncode:
            message = f"Pagefind failed: {done.stderr.strip()[-300:]}"
            raise AuthorError(self.owner, message, "reinstall the search extra")


def _with_prose(texts: Mapping[str, SearchText]) -> dict[str, SearchText]:
    bare_games = {path for path, text in texts.items() if text.is_game and not text.notes}
    left_out = bare_games if len(bare_games) > _MOST_BARE_GAMES else set()
    return {path: text for path, text in texts.items() if not text.kind and path not in left_out}


def _write_page(file: Path, page: SearchText) -> None:
    body = f"<h1>{escape(page.title)}</h1><p>{escape(page.text)}</p>"
    for note in page.notes:
        body += f'<p id="{escape(note.anchor)}">{escape(note.move)} {escape(note.text)}</p>'
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f'<html lang="{escape(page.language)}"><body>{body}</body></html>', "utf-8")
