"""The preview's store, which also remembers each page as it last was without errors."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Mapping

from sitegen.build.results import StoredFile
from sitegen.build.stores import MemoryStore, Receipt
from sitegen.jobs.job import Job, JobOutput
from sitegen.jobs.pages import PageJob


class LastGoodStore(MemoryStore):
    """`is_sound` is given the path and the Markdown of a written page that its job found no error in."""

    def __init__(self, is_sound: Callable[[str, str], bool]) -> None:
        super().__init__()
        self._is_sound = is_sound
        self._compressed_pages: dict[str, bytes] = {}

    def put(self, job: Job, output: JobOutput, earlier: Mapping[str, StoredFile]) -> Receipt:
        if isinstance(job, PageJob) and self._is_good(job, output):
            self._compressed_pages[job.name] = zlib.compress(output.files[job.name].make(), 1)
        return super().put(job, output, earlier)

    def _is_good(self, job: PageJob, output: JobOutput) -> bool:
        if output.problems.failed():
            return False
        return output.markdown is None or self._is_sound(job.page.path, output.markdown)

    def last_good(self, job: Job) -> bytes:
        """Empty for a page that has always had errors."""
        compressed = self._compressed_pages.get(job.name)
        return zlib.decompress(compressed) if compressed else b""
