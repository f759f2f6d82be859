"""`build --watch` and `serve` as real processes, under the things that editors do."""

import http.client
import re
import shutil
import time

import pytest
from helpers import SCHOLAR, cli, eventually, fence, running, snapshot


def _save_atomically(site, path, text):
    site.write(f".{path}.tmp", text).replace(site.folder / "content" / path)


@pytest.mark.parametrize("flags", [[], ["--poll"]], ids=["events", "polling"])
def test_watch_keeps_the_output_current_and_never_loops(site, flags):
    def shows(address, text):
        eventually(lambda: (site.output / address / "index.html").exists() and text in site.html(address))

    site.add({"p.md": "first", "g.md": fence("chess", "file: g.pgn"), "g.pgn": "1. e4"})
    with running("build", site.folder, "--watch", *flags) as said:
        eventually(lambda: "Watching" in said())
        _save_atomically(site, "p.md", "second")
        shows("p", "second")
        site.write("g.pgn", "1. d4 Ke6")
        eventually(lambda: "content/g.pgn:1:7: error" in said())
        assert "game-1w" in site.html("g")
        site.write("g.pgn", "1. d4 d5")
        shows("g", "game-1b")
        (site.folder / "content/p.md").rename(site.folder / "content/q.md")
        shows("q", "second")
        eventually(lambda: not (site.output / "p").exists())
        site.write("themes/journal/static/custom.css", "p {}")
        shows("q", "custom.css")
        shutil.rmtree(site.folder / "content")
        site.write("new/r.md", "anew")
        shows("new/r", "anew")
        site.write("new/r.md", "still watched")
        shows("new/r", "still watched")
        time.sleep(1.5)
        builds = said().count("uilt")
        site.write(".p.md.swp", "litter")
        time.sleep(1.5)
        assert said().count("uilt") == builds


def _get(url, path, **headers):
    """Sends the path as it stands, where a browser would tidy it."""
    connection = http.client.HTTPConnection(url.split("/")[2], timeout=30)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as reply:
        return reply.status, reply.read()


def test_the_preview_follows_edits_and_shows_errors_over_the_last_good_page(site, preview):
    def shows(path, text, status=200):
        eventually(lambda: (reply := _get(url, path))[0] == status and text.encode() in reply[1])
        return _get(url, path)[1].decode()

    site.add({"p.md": fence("chess", "1. e4"), "g.md": fence("chess", "file: g.pgn"), "g.pgn": "1. e4"})
    url = preview()
    assert "sitegen-problems" not in shows("/p/", "game-1w")
    _save_atomically(site, "p.md", fence("chess", "1. e4 Ke6"))
    assert "game-1w" in shows("/p/", "content/p.md:2:7: error")
    assert _get(url, "/p/boards/game-1w.png")[0] == 200
    site.write("p.md", "---\ntitle: a: b\n---\n")
    assert "game-1w" in shows("/p/", "cannot read the front matter")
    site.write("p.md", "# Mended")
    assert "sitegen-problems" not in shows("/p/", "Mended")
    shows("/", "Mended")
    site.write("g.pgn", "1. e4 c5")
    shows("/g/", "game-1b")
    site.write("sitegen.toml", "title = oops")
    shows("/g/", "not valid TOML")
    site.write("sitegen.toml", 'title = "Ours"')
    assert "sitegen-problems" not in shows("/g/", "Ours")
    (site.folder / "content/p.md").rename(site.folder / "content/q.md")
    shows("/q/", "Mended")
    shows("/p/", "Page not found", 404)
    assert _get(url, "/q")[0] == 302
    assert not site.output.exists()


def test_the_preview_serves_what_a_build_would_write(site, preview):
    site.add({"p.md": "---\ndate: 2020-01-02\n---\n" + fence("chess", SCHOLAR), "a/g.pgn": SCHOLAR})
    site.add(
        {
            "a/index.md": "---\narchive: '*.pgn'\n---",
            "Zoë.md": fence("backgammon", "31P"),
            "404.md": fence("fen", "1. e4"),
        }
    )
    url = preview()
    site.build(base_url=url)
    for path, data in snapshot(site.output).items():
        if not path.startswith("."):
            status, served = _get(url, "/" + re.sub("ë", "%C3%AB", path))
            assert (status, served[: len(data)]) == (200, data), path


def test_the_preview_serves_only_the_site(site, preview):
    site.add({"sitegen.toml": "# secret", "d.md": "---\ndraft: true\n---\nsecret", ".env": "secret"})
    url = preview()
    assert url.startswith("http://127.0.0.1:")
    for path in (
        "/../sitegen.toml",
        "/%2e%2e/sitegen.toml",
        "/content/d.md",
        "/d.md",
        "/d/",
        "/.env",
        "/a%00",
        "//sitegen.toml",
    ):
        status, data = _get(url, path)
        assert (status, b"secret" in data) == (404, False), path
    assert _get(url, "/", Host="example.org")[0] == 403


def test_a_port_in_use_is_explained(site, preview):
    done = cli("serve", site.folder, "--port", preview().split(":")[2].strip("/"))
    assert (done.returncode, "Try --port" in done.stderr) == (1, True)


def test_a_mended_error_leaves_other_pages_at_once(site, preview):
    site.add({"p.md": fence("chess", "1. e4 Ke6"), "g.md": "Text"})
    url = preview()
    for _ in range(60):  # with pauses, since the check of the whole site gives way to requests
        time.sleep(0.5)
        if shown := b"Ke6" in _get(url, "/g/")[1]:
            break
    assert shown
    site.write("p.md", "# Mended")
    eventually(lambda: b"Mended" in _get(url, "/p/")[1])
    assert b"Ke6" not in _get(url, "/g/")[1]
