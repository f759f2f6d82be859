import functools
import gc
import http.server
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack

import jinja2
import pytest
from hands import DESKTOP, PHONE, Hands
from helpers import PATIENCE, ROOT, Site, eventually, program, running

from sitegen.render.assets import site_asset

# A shell starts a background job with Ctrl-C ignored, and the servers that the tests stop with it would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# A fault of ours must fail a test, where an author would get a message. Commands that the tests run inherit this.
os.environ["SITEGEN_TRACEBACK"] = "1"

# As the command does, and for its reasons.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000, 20, 20)


# These start first, slowest first, so that no worker is left alone with one at the end. `--durations` finds them.
SLOWEST = (
    "browser/test_showcase.py",
    "hosts/test_hosts.py",
    "browser/test_firefox_and_webkit.py",
    "backgammon/test_match_files.py",
    "browser/test_replay_by_hand.py",
    "browser/test_quizzes.py",
    "browser/test_replay_board.py",
    "site/test_manual.py",
    "book/test_epub.py",
    "site/test_careless_input.py",
    "site/test_incremental.py",
    "site/test_nothing_lost.py",
    "chess/test_pgn.py",
    "serve/test_watching.py",
    "systems/test_authors_day.py",
)


def pytest_collection_modifyitems(items):
    ranks = {ROOT / "tests" / name: rank for rank, name in enumerate(SLOWEST)}
    items.sort(key=lambda item: ranks.get(item.path, len(ranks)))


@pytest.fixture(scope="session", autouse=True)
def _scripts_are_minified_once():
    """They are the same for every site."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sitegen.jobs.files.site_asset", functools.cache(site_asset))
        yield


@pytest.fixture(scope="session", autouse=True)
def _templates_are_compiled_once():
    """Compiling the theme is most of a small build. The text is in the key, so an edited template is compiled anew."""
    compile_, compiled = jinja2.Environment.compile, {}

    def remembered(environment, source, *arguments, **options):
        if not type(environment).__module__.startswith("sitegen."):
            return compile_(environment, source, *arguments, **options)
        key = (type(environment), source, *arguments, *options.items())
        if key not in compiled:
            compiled[key] = compile_(environment, source, *arguments, **options)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Environment, "compile", remembered)
        yield


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "site")


@pytest.fixture
def preview(site):
    """Starts `sitegen serve` on the site, and returns its address."""
    with ExitStack() as stack:

        def start():
            said = stack.enter_context(running("serve", site.folder, "--port", 0))
            return eventually(lambda: re.search(r"http://\S+", said()))[0]

        yield start


@pytest.fixture(scope="session")
def showcase(tmp_path_factory):
    """Builds the example site in a theme, in the folder `sub/path` below the one it returns."""

    @functools.cache
    def built(theme="journal"):
        site = Site(tmp_path_factory.mktemp(theme))
        shutil.copytree(ROOT / "content", site.folder / "content", dirs_exist_ok=True)
        site.write("sitegen.toml", f'theme = "{theme}"\n' + (ROOT / "sitegen.toml").read_text("utf-8"))
        site.build(output=site.output / "sub" / "path", base_url="https://example.org/sub/path/")
        return site.output

    return built


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """An environment in which Python finds sitegen only as installed from its wheel, and not the checkout."""
    folder = tmp_path_factory.mktemp("installed")
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT], check=True)
    subprocess.run([*pip, "install", "--no-deps", "--no-index", "--target", folder, *folder.glob("*.whl")], check=True)
    return {**os.environ, "PYTHONPATH": str(folder), "PYTHONSAFEPATH": "1"}


@pytest.fixture(scope="session")
def host():
    """Serves a folder on loopback with a plain static server, and returns its address."""
    servers = []

    @functools.cache
    def serve(folder):
        servers.append(http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_Quiet, directory=folder)))
        threading.Thread(target=servers[-1].serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}/"

    yield serve
    for server in servers:
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    # The full browser draws a window's toolbars for each test, which costs twice as much as the page.
    path = shutil.which("chromium-headless-shell") or program("chromium")
    with sync_playwright() as playwright:
        # With that cache, Back would show a frozen page and never run the script that restores the board.
        yield playwright.chromium.launch(executable_path=path, args=["--disable-back-forward-cache"])


@pytest.fixture
def visit(browser):
    """Opens an address. A script error on the page fails the test."""
    contexts, errors = [], []

    def opened(url, width=1280, height=800, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        # MkDocs's own theme asks another host for its highlighter.
        contexts[-1].route(re.compile("^https:"), lambda route: route.fulfill(body="hljs = {highlightAll() {}}"))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def phone(visit):
    """Opens an address on a touch screen, and returns the `Hands` that use it."""
    return lambda url, **options: Hands(visit(url, **PHONE | options))


@pytest.fixture
def desktop(visit):
    """Opens an address with a mouse and keyboard, and returns the `Hands` that use them."""
    return lambda url, **options: Hands(visit(url, **DESKTOP | options))
