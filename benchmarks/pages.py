"""Pages with no games, beside other generators. The peers get one bare template; we build our whole theme."""

import shutil
import socket
import statistics
import subprocess
import time
import urllib.request
from contextlib import suppress

from benchmarks.inputs import plain_page
from benchmarks.measure import PYTHON, SITEGEN, cost, set_aside

_PELICAN = """
PATH, PAGE_PATHS, ARTICLE_PATHS, THEME, TIMEZONE = "content", [""], ["none"], "theme", "UTC"
DIRECT_TEMPLATES, FEED_ALL_ATOM, CATEGORY_FEED_ATOM, TRANSLATION_FEED_ATOM = [], None, None, None
AUTHOR_FEED_ATOM = AUTHOR_FEED_RSS = None
"""
_SETUP = {
    "sitegen": {},
    "Hugo": {
        "hugo.toml": 'disableKinds = ["home", "section", "taxonomy", "term", "rss", "sitemap"]',
        "layouts/_default/single.html": "<title>{{ .Title }}</title>{{ .Content }}",
    },
    "Pelican": {"pelicanconf.py": _PELICAN, "theme/templates/page.html": "{{ page.title }}{{ page.content }}"},
    "MkDocs": {
        "mkdocs.yml": "site_name: T\ndocs_dir: content\nplugins: []\ntheme: {name: null, custom_dir: theme}",
        "theme/main.html": "<title>{{ page.title }}</title>{{ page.content }}",
    },
}
_BUILD = {
    "sitegen": [*SITEGEN, "build"],
    "Hugo": ["hugo", "--destination", "output"],
    "Pelican": [*PYTHON, "-m", "pelican"],
    "MkDocs": [*PYTHON, "-m", "mkdocs", "build", "--site-dir", "output"],
}
_SERVE = {"sitegen": [*SITEGEN, "serve"], "Hugo": ["hugo", "server", "--renderToMemory"]}
_NO_HUGO = "Hugo: not installed; conda-forge has it"


def _site(folder, generator, count):
    files = {f"content/page-{number}.md": plain_page(number) for number in range(count)} | _SETUP[generator]
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def _build_time(site, command):
    set_aside(site, "output", ".sitegen-cache")
    wall = cost(*command, cwd=site).wall
    assert len(list(site.glob("output/**/*.html"))) >= 1000
    return wall


def cold_build(folder):
    sites = {name: _site(folder / name, name, 1000) for name, command in _BUILD.items() if shutil.which(command[0])}
    # In turns, so that a slow spell on the machine falls on all alike.
    rounds = [{name: _build_time(site, _BUILD[name]) for name, site in sites.items()} for _ in range(7)]
    times = {name: statistics.median(each[name] for each in rounds) for name in sites}
    for name, seconds in times.items():
        yield f"{name}: 1,000 pages in {seconds:.2f} s, {seconds / times['sitegen']:.2f} times ours"
    if "Hugo" not in sites:
        yield _NO_HUGO


def _wait_for(address, text):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        with suppress(OSError), urllib.request.urlopen(address, timeout=60) as response:
            if text.encode() in response.read():
                return
        time.sleep(0.003)
    raise TimeoutError(f"{address} never showed {text}")


def _save_to_served(site, command):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    server, times = subprocess.Popen([*command, "--port", str(port)], cwd=site, **quiet), []
    try:
        address = f"http://127.0.0.1:{port}/page-500/"
        _wait_for(address, "Page 500")
        for edit in range(9):
            time.sleep(1.37)  # out of step with any clock that a server looks at
            began = time.perf_counter()
            (site / "content/page-500.md").write_text(f"{plain_page(500)}\nEdit {edit}.\n")
            _wait_for(address, f"Edit {edit}.")
            times.append(time.perf_counter() - began)
    finally:
        server.terminate()
        server.wait()
    return statistics.median(times)


def preview(folder):
    for count in (1000, 10_000):
        for name, command in _SERVE.items():
            if not shutil.which(command[0]):
                yield _NO_HUGO
                continue
            seconds = _save_to_served(_site(folder / f"{name}-{count}", name, count), command)
            yield f"{name}: from save to served among {count:,} pages in {seconds * 1000:.0f} ms"
