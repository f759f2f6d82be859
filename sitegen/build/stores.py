"""Where the runner puts what jobs make: on disk for a build, in memory for a check or a preview."""

from __future__ import annotations

import filecmp
import os
import shutil
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from sitegen.build.results import JobResult, StoredFile
from sitegen.jobs.file_versions import UNKNOWN_VERSION
from sitegen.jobs.job import Job, JobOutput, OutputFile

try:
    from isal.isal_zlib import crc32
except ImportError:  # Windows on ARM
    from zlib import crc32

_NOT_ON_DISK = StoredFile("", 0, 0)
_JOBS_IN_MEMORY = 64
_MADE_TOGETHER = 128
_BUFFER_BYTES = 4096  # naming a size spares each file the question whether it is a terminal


def checksum(data: bytes) -> int:
    """Guards against accidents only, and is twenty times as quick as a digest."""
    return int(crc32(data))


class Receipt(NamedTuple):
    """What a store did with one job's files."""

    files: dict[str, StoredFile]
    staged: tuple[str, ...] = ()  # those that are new or changed, and wait to be moved into the output
    replaced: tuple[str, ...] = ()  # those of the staged files that are in the output already


class Store(Protocol):
    def holds(self, job: Job, result: JobResult) -> bool:
        """Whether it has all that it needs of a result's files. If not, the job runs again."""

    def put(self, job: Job, output: JobOutput, earlier: Mapping[str, StoredFile]) -> Receipt:
        """`earlier` has the job's files from its last run."""


@dataclass(frozen=True)
class DiskStore:
    """Writes changed files to a staging folder, and only reads the output. A worker process gets a copy."""

    # Strings, since a large site has too many files to make a Path of each.
    output: str
    staging: str

    def holds(self, job: Job, result: JobResult) -> bool:
        return all(self._is_intact(path, file) for path, file in result.files.items())

    def put(self, job: Job, output: JobOutput, earlier: Mapping[str, StoredFile]) -> Receipt:
        if output.problems.failed():
            return Receipt(dict.fromkeys(output.files, _NOT_ON_DISK))
        files, outdated = {}, []
        for path, file in output.files.items():
            known = earlier.get(path)
            if known and known.stamp == file.stamp() != UNKNOWN_VERSION and self._is_intact(path, known):
                files[path] = known
            else:
                outdated.append((path, file))
        staged, replaced = [], []
        folder_is_in_output: dict[str, bool] = {}
        staging_folders = set()
        for path, stamp, content in _made(outdated):
            folder, target = path.rpartition("/")[0], f"{self.output}/{path}"
            if folder not in folder_is_in_output:
                folder_is_in_output[folder] = os.path.isdir(f"{self.output}/{folder}")
            if folder_is_in_output[folder] and os.path.isfile(target):
                status = os.stat(target)
                if _has_content(target, status.st_size, content):
                    files[path] = _stored_file(stamp, status, content)
                    continue
                replaced.append(path)
            if folder not in staging_folders:  # only now, since an empty one would be moved into the output
                os.makedirs(f"{self.staging}/{folder}", exist_ok=True)
                staging_folders.add(folder)
            files[path] = self._stage(path, stamp, content)
            staged.append(path)
        return Receipt(files, tuple(staged), tuple(replaced))

    def _is_intact(self, path: str, file: StoredFile) -> bool:
        try:
            status = os.stat(f"{self.output}/{path}")
        except OSError:
            return False
        return status.st_size == file.size and status.st_mtime_ns == file.modified

    def _stage(self, path: str, stamp: str, content: bytes | Path) -> StoredFile:
        staged = f"{self.staging}/{path}"
        if isinstance(content, Path):
            shutil.copyfile(content, staged)
        else:
            with open(staged, "wb", _BUFFER_BYTES) as file:
                file.write(content)
        return _stored_file(stamp, os.stat(staged), content)


def _made(files: Sequence[tuple[str, OutputFile]]) -> Iterator[tuple[str, str, bytes | Path]]:
    """Each one's path, stamp and content. They are made in batches, since writing empties the processor's caches."""
    for start in range(0, len(files), _MADE_TOGETHER):
        batch = files[start : start + _MADE_TOGETHER]
        stamps = [file.stamp() for _, file in batch]
        contents = [file.copy_of or file.make() for _, file in batch]
        yield from zip((path for path, _ in batch), stamps, contents, strict=True)


def _stored_file(stamp: str, status: os.stat_result, content: bytes | Path) -> StoredFile:
    return StoredFile(
        stamp, status.st_size, status.st_mtime_ns, None if isinstance(content, Path) else checksum(content)
    )


def _has_content(target: str, size: int, content: bytes | Path) -> bool:
    if isinstance(content, Path):
        filecmp.clear_cache()  # it would take a file with the same size and date for the same file
        return filecmp.cmp(content, target, shallow=False)
    return size == len(content) and Path(target).read_bytes() == content


class MemoryStore:
    """Keeps files only for the jobs most recently asked for with `want`. A picture is drawn when it is read."""

    def __init__(self) -> None:
        # None for a job that has not run since it was first wanted.
        self._wanted: OrderedDict[str, Mapping[str, OutputFile] | None] = OrderedDict()

    def want(self, job: Job) -> None:
        self._wanted.setdefault(job.name, None)
        self._wanted.move_to_end(job.name)
        if len(self._wanted) > _JOBS_IN_MEMORY:
            self._wanted.popitem(last=False)

    def holds(self, job: Job, result: JobResult) -> bool:
        return job.name not in self._wanted or self._wanted[job.name] is not None

    def put(self, job: Job, output: JobOutput, earlier: Mapping[str, StoredFile]) -> Receipt:
        if job.name in self._wanted:
            self._wanted[job.name] = output.files
        return Receipt(dict.fromkeys(output.files, _NOT_ON_DISK))

    def read(self, job: Job, path: str) -> bytes | Path | None:
        """For the copy of a large file, where to find it. None if the job made no such file."""
        files = self._wanted.get(job.name) or {}
        if path not in files:
            return None
        return files[path].copy_of or files[path].make()
