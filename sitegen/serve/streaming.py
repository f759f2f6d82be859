"""Sends a file piece by piece, whole or the part that a video player asks for."""

from __future__ import annotations

import io
import os
import re
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path

_PIECE_BYTES = 256_000
_ONE_RANGE = re.compile(r"bytes=(\d{0,18})-(\d{0,18})")


def send_file(handler: BaseHTTPRequestHandler, content: bytes | Path, kind: str) -> None:
    with content.open("rb") if isinstance(content, Path) else io.BytesIO(content) as file:
        size = file.seek(0, os.SEEK_END)
        headers = {"Content-Type": kind, "Accept-Ranges": "bytes", "Cache-Control": "no-store"}
        part = _requested_part(handler.headers.get("Range", ""), size)
        if part is None:
            status, part = 200, range(size)
        elif part:
            status, headers["Content-Range"] = 206, f"bytes {part[0]}-{part[-1]}/{size}"
        else:
            status, headers["Content-Range"] = 416, f"bytes */{size}"
        headers["Content-Length"] = str(len(part))
        with suppress(ConnectionError):  # a player hangs up whenever its viewer skips
            handler.send_response(status)
            for name, value in headers.items():
                handler.send_header(name, value)
            handler.end_headers()
            if part and handler.command != "HEAD":
                file.seek(part.start)
                for offset in part[::_PIECE_BYTES]:
                    handler.wfile.write(file.read(min(_PIECE_BYTES, part.stop - offset)))


def _requested_part(header: str, size: int) -> range | None:
    """Empty if it lies past the end. None for anything but one range: HTTP lets a server send the whole file."""
    match = _ONE_RANGE.fullmatch(header.strip())
    if not match or not any(match.groups()):
        return None
    first, last = match.groups()
    if not first:
        return range(max(size - int(last), 0), size)
    return range(int(first), min(int(last) + 1, size) if last else size)
