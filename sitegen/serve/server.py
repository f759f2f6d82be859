"""The preview's web server: the site's files, live reload, and errors shown over the page."""

from __future__ import annotations

import errno
import mimetypes
import socket
import sys
import threading
from collections.abc import Callable
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from sitegen import limits
from sitegen.content.files import output_path
from sitegen.content.pages import NOT_FOUND
from sitegen.content.site import Request
from sitegen.problems import AuthorError, Location, Problems, our_fault
from sitegen.serve.preview import Preview
from sitegen.serve.streaming import send_file
from sitegen.serve.watcher import Watcher

_RELOAD = "/.sitegen/reload"
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
# Python asks Windows' registry for types, where any program may have left a wrong one.
_TYPES = {
    "css": "text/css", "js": "text/javascript", "json": "application/json", "png": "image/png",
    "svg": "image/svg+xml", "wasm": "application/wasm", "woff2": "font/woff2", "xml": "application/xml",
}  # fmt: skip
_OVERLAY = (
    '<div id="sitegen-problems" role="alert" style="position:fixed;inset:auto 0 0;z-index:99;display:flex;'
    'max-height:%dvh;border-top:4px solid #ff7a5c;background:#241a18">'
    '<pre style="flex:1;overflow:auto;margin:0;padding:.8em 0 .8em 1em;border-radius:0;background:none;color:#fff;'
    'font:14px/1.4 monospace;white-space:pre-wrap;overflow-wrap:anywhere">%s</pre>'
    '<button type="button" aria-label="Close" onclick="this.parentNode.remove()" style="flex:none;width:44px;'
    'height:44px;padding:0;border:0;background:none;color:#fff;font:28px/1 sans-serif;cursor:pointer">&times;</button>'
    "</div>"
)
# In percent of the window. Under an error the page is an old one, but under a warning it is worth seeing.
_ERRORS_HEIGHT, _WARNINGS_HEIGHT = 55, 25
# A long poll ends by itself. An open stream for each tab would use up the browser's six connections.
_SCRIPT = """<script>(async () => {
  for (;;) {
    const answer = !document.hidden && await fetch("%s?%s").then((reply) => reply.text(), () => "");
    if (answer && answer !== "%s") return location.reload();
    if (!answer) await new Promise((resolve) => setTimeout(resolve, 300));
  }
})()</script>"""


class Server(ThreadingHTTPServer):
    """Raises OSError if the port is taken."""

    daemon_threads = True
    # Elsewhere this only allows a quick restart. On Windows it lets a second server take a port that is in use.
    allow_reuse_address = sys.platform != "win32"
    allow_reuse_port = False

    def __init__(self, request: Request, host: str, port: int, poll: bool) -> None:
        self.stopping = threading.Event()
        self.watcher = Watcher(request.folder, poll)
        super().__init__((host, port), _Handler)
        self.host = host
        self.url = f"http://{host}:{self.server_address[1]}/"
        self.preview = Preview(request._replace(base_url=self.url), self.watcher)
        self._news = threading.Condition()
        self._edition = 0
        self.last_overlay = Problems()

    def server_bind(self) -> None:
        host, port = self.server_address[:2]
        # Windows and macOS let one server have a port on every address while another has it on this machine's own.
        if port and host in (*_LOOPBACK, "0.0.0.0", "") and _is_answered_here(port):
            raise OSError(errno.EADDRINUSE, "Address already in use")
        super().server_bind()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a browser drops connections that it opened in advance
            super().handle_error(request, client_address)

    @property
    def edition(self) -> str:
        return f"{id(self)}-{self._edition}"

    def _announce(self) -> None:
        with self._news:
            self._edition += 1
            self._news.notify_all()

    def wait_for_news(self, seen: str) -> str:
        with self._news:
            self._news.wait_for(lambda: self.edition != seen, timeout=20)
        return self.edition

    def run(self, report: Callable[[Problems], None]) -> None:
        """Serve until stopped, calling `report` after each full check."""
        changed = threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()
        threading.Thread(target=self._watch, args=(changed,), daemon=True).start()
        changed.set()
        shown = Problems()
        try:
            while not self.stopping.is_set():
                if not changed.wait(0.2):
                    continue
                changed.clear()
                if not self.preview.check(self.stopping):
                    changed.set()
                    continue
                problems = self.preview.problems()
                report(problems)
                if problems != shown and problems != self.last_overlay:  # found on a page that nobody has open
                    self._announce()
                shown = problems
        finally:
            self.shutdown()
            self.server_close()

    def _watch(self, changed: threading.Event) -> None:
        while not self.stopping.is_set():
            self.preview.notice_due_posts()
            if self.watcher.wait(0.5):
                self._announce()
                self.preview.expect_request()
                changed.set()

    def server_close(self) -> None:
        self.stopping.set()
        self.watcher.stop()
        super().server_close()


def _is_answered_here(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(0.1)  # Windows takes seconds to report a closed port
        return probe.connect_ex(("127.0.0.1", port)) == 0


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        server, url = self.server, urlsplit("/" + self.path.lstrip("/"))
        address = unquote(url.path)[1:]
        host = self.headers.get("Host", "").rsplit(":", 1)[0].strip("[]")
        if server.host in _LOOPBACK and host and host not in _LOOPBACK:
            # Another site's page could otherwise read drafts, by pointing its own name at this machine.
            self._send(403, b"The preview answers only as localhost.", "text/plain")
        elif url.path == _RELOAD:
            self._send(200, server.wait_for_news(url.query).encode(), "text/plain")
        else:
            try:
                self._serve(address, server.edition)
            except Exception as error:  # in drawing a picture, say, which is done only on request
                fault = error.problem if isinstance(error, AuthorError) else our_fault(error, Location(f"/{address}"))
                print(fault, file=sys.stderr, flush=True)
                self._send(500, str(fault).encode(), "text/plain; charset=utf-8")

    def _serve(self, address: str, edition: str) -> None:
        preview, path, status = self.server.preview, output_path(address), 200
        data = preview.get(path)
        if data is None and path == address and preview.get(output_path(f"{address}/")) is not None:
            self._send(302, b"", "text/plain", Location=f"/{quote(address)}/")
            return
        if data is None:
            path, status, data = NOT_FOUND, 404, preview.not_found(address)
        if not path.endswith((".html", ".htm")):
            send_file(self, data, _TYPES.get(path.rpartition(".")[2]) or mimetypes.guess_type(path)[0] or "text/plain")
            return
        if isinstance(data, Path):
            if data.stat().st_size > limits.FILE_BYTES:  # too large to add the script to
                send_file(self, data, "text/html; charset=utf-8")
                return
            data = data.read_bytes()
        problems = self.server.last_overlay = preview.problems(path)
        text = "\n\n".join(str(problem) for problem in problems[:50] if problem.severity != "notice")
        height = _ERRORS_HEIGHT if problems.failed() else _WARNINGS_HEIGHT
        overlay = _OVERLAY % (height, escape(text)) if text else ""
        addition = overlay + _SCRIPT % (_RELOAD, edition, edition)
        self._send(
            status, (data or b"<!doctype html><title>sitegen</title>") + addition.encode(), "text/html; charset=utf-8"
        )

    def do_HEAD(self) -> None:
        self.do_GET()

    def _send(self, status: int, data: bytes, kind: str, **headers: str) -> None:
        try:
            self.send_response(status)
            for name, value in {
                "Content-Type": kind,
                "Content-Length": str(len(data)),
                "Cache-Control": "no-store",
                **headers,
            }.items():
                self.send_header(name, value)
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(data)
        except ConnectionError:
            pass  # the reader has moved on

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for the author's problems."""
