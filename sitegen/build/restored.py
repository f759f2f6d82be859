"""Recognises files by their content when a checkout or a CI cache has given them new times.

The runner knows output files and large sources by their times. This brings those in the ledger up to date first.
"""

from __future__ import annotations

import os
import time
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from sitegen.build.cache import LargeSource, Ledger
from sitegen.build.results import JobResult, StoredFile
from sitegen.build.stores import checksum
from sitegen.build.writer import manifest_stamp
from sitegen.jobs.file_versions import file_version, is_by_times, settled_version
from sitegen.jobs.job import file_digest

_NEVER = -1  # a time that no file has


def with_new_times(ledger: Ledger, site: Path, output: Path) -> Ledger:
    results, sources, new_versions = ledger.results, {}, {}
    for path, known in ledger.large_sources.items():
        version = settled_version(site / path, time.time_ns())
        if version != known.version and is_by_times(version) and _digest(site / path, version) == known.digest:
            new_versions[path] = version
            known = LargeSource(version, known.digest)
        sources[path] = known
    if new_versions:
        results = {name: _with_versions(result, ledger, new_versions) for name, result in results.items()}
    # Whatever restores the output restores its manifest too.
    if manifest_stamp(output) != ledger.manifest:
        results = {name: _with_output_checked(result, str(output)) for name, result in results.items()}
    return ledger._replace(results=results, large_sources=sources)


def large_sources(
    results: Mapping[str, JobResult], site: Path, earlier: Mapping[str, LargeSource]
) -> dict[str, LargeSource]:
    """Those that the jobs read. A video needs no digest: it can be compared with its copy."""
    found = {}
    for result in results.values():
        if any(file.checksum is None for file in result.files.values()):
            continue
        for path, version in result.read.items():
            if path in found or not is_by_times(version):
                continue
            if path in earlier and earlier[path].version == version:
                found[path] = earlier[path]
            elif digest := _digest(site / path, version):
                found[path] = LargeSource(version, digest)
    return found


def _digest(path: Path, version: str) -> str:
    """Empty if the file no longer has this version."""
    digest = file_digest(path)
    return digest if file_version(path) == version else ""


def _with_versions(result: JobResult, ledger: Ledger, new_versions: Mapping[str, str]) -> JobResult:
    """A photo's version is also the stamp of its copies."""
    read, new_by_old = dict(result.read), {}
    for path, version in result.read.items():
        if path in new_versions and version == ledger.large_sources[path].version:
            read[path] = new_by_old[version] = new_versions[path]
    if not new_by_old:
        return result
    files = {path: replace(file, stamp=new_by_old.get(file.stamp, file.stamp)) for path, file in result.files.items()}
    return result._replace(read=read, files=files)


def _with_output_checked(result: JobResult, output: str) -> JobResult:
    files = {}
    for path, file in result.files.items():
        if file.checksum is not None:
            file = StoredFile(file.stamp, file.size, _time_if_intact(f"{output}/{path}", file), file.checksum)
        files[path] = file
    return result._replace(files=files)


def _time_if_intact(path: str, file: StoredFile) -> int:
    try:
        status = os.stat(path)
        if status.st_size != file.size:
            return _NEVER
        if not file.size:  # nor has a pipe, which must not be opened
            return status.st_mtime_ns
        with open(path, "rb", buffering=0) as stream:
            return status.st_mtime_ns if checksum(stream.read(file.size)) == file.checksum else _NEVER
    except OSError:
        return _NEVER
