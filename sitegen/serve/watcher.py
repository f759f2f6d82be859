"""Tells which of a site's source files have changed."""

from __future__ import annotations

import os
import sys
import threading
import time
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

from sitegen.content.files import CONTENT, is_litter
from sitegen.content.settings import FILES
from sitegen.theme.folders import THEMES

# Merely reading a file is an event too, and a build that heard those would never stop.
_EVENTS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent, events.FileModifiedEvent, events.FileDeletedEvent, events.FileMovedEvent,
    events.DirCreatedEvent, events.DirDeletedEvent, events.DirMovedEvent,
    events.EventsLostEvent,  # after a flood of changes; it names the whole folder
]  # fmt: skip
_QUIET = 0.04
_LONGEST_WAIT = 1.0


def _system_observer() -> BaseObserver:
    if sys.platform == "win32":
        from watchdog.observers import read_directory_changes, winapi

        # Windows would report a file that we have only read as modified.
        changes = winapi.WATCHDOG_FILE_NOTIFY_FLAGS & ~winapi.FILE_NOTIFY_CHANGE_LAST_ACCESS
        return read_directory_changes.WindowsApiObserver(notify_filter=changes)
    return Observer()


class Watcher(events.FileSystemEventHandler):
    """Paths are counted from the site's folder. The output and the cache are never watched."""

    def __init__(self, site: Path, poll: bool = False) -> None:
        self._site, self._poll = site, poll
        self._lock, self._stirred = threading.Lock(), threading.Event()
        self._changed: set[str] = set()
        self._folders: list[tuple[int, int] | None] = []
        self._observer = self._observe()

    def _identities(self) -> list[tuple[int, int] | None]:
        found: list[tuple[int, int] | None] = []
        for name in (CONTENT, THEMES):
            try:
                status = (self._site / name).stat()
                found.append((status.st_dev, status.st_ino))
            except OSError:
                found.append(None)
        return found

    def _observe(self) -> BaseObserver:
        self._folders = self._identities()
        observer = PollingObserver(timeout=0.3) if self._poll else _system_observer()
        try:
            observer.schedule(self, str(self._site), event_filter=_EVENTS)
            for name, exists in zip((CONTENT, THEMES), self._folders, strict=True):
                if exists:
                    observer.schedule(self, str(self._site / name), recursive=True, event_filter=_EVENTS)
            observer.start()
        except OSError:  # out of inotify watches, or a folder went away just now
            observer.stop()
            if self._poll:
                self._folders = []
                return observer
            self._poll = True
            return self._observe()
        return observer

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        # An atomic save names the file only as the end of a move.
        for raw in filter(None, (event.src_path, event.dest_path)):
            parts = Path(os.path.relpath(os.fsdecode(raw), self._site)).parts or (CONTENT,)
            if parts[0] in (CONTENT, THEMES, *FILES) and not any(map(is_litter, parts)):
                self.note("/".join(parts))

    def note(self, path: str) -> None:
        """Count this file as changed."""
        with self._lock:
            self._changed.add(path)
            if path in (CONTENT, THEMES):  # made anew, perhaps with the old inode, and no longer watched
                self._folders = []
        self._stirred.set()

    def take(self) -> set[str]:
        with self._lock:
            changed, self._changed = self._changed, set()
        return changed

    def wait(self, timeout: float) -> bool:
        """True once something has changed and a burst of saves has died down."""
        stirred = self._stirred.wait(timeout)
        deadline = time.monotonic() + _LONGEST_WAIT
        while self._stirred.is_set() and time.monotonic() < deadline:
            self._stirred.clear()
            self._stirred.wait(_QUIET)
        if self._identities() != self._folders:
            self._observer.stop()
            self._observer = self._observe()
            with self._lock:
                self._changed.add(CONTENT)
            return True
        return stirred

    def stop(self) -> None:
        self._observer.stop()
