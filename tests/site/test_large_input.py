"""Large files are streamed and not read twice. Oversized and endless input is refused."""

import filecmp
import http.client
import io
import os
import shutil
import subprocess
import tracemalloc
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from helpers import SCHOLAR, cli, fence

from sitegen import limits
from sitegen.jobs.job import digest, file_digest
from sitegen.problems import AuthorError, is_our_fault
from sitegen.source import read_stream

LONG_AGO = (1e9, 1e9)
LONG_NUMBER = "7" * 5_000
CLIP = bytes(range(251)) * 4_000

needs_pipes = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes and /dev")


def _sparse(site, name, size):
    path = site.write(name, SCHOLAR)
    os.truncate(path, size)
    os.utime(path, LONG_AGO)
    return path


@contextmanager
def _within_memory(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * 1e6
    finally:
        tracemalloc.stop()


@pytest.fixture
def streamed(monkeypatch):
    """The names of the files that have been copied, compared or hashed."""
    names = []

    def noting(function):
        def noted(path, *others, **options):
            names.append(Path(path).name)
            return function(path, *others, **options)

        return noted

    monkeypatch.setattr(shutil, "copyfile", noting(shutil.copyfile))
    monkeypatch.setattr(filecmp, "cmp", noting(filecmp.cmp))
    monkeypatch.setattr("sitegen.jobs.file_versions.file_digest", noting(file_digest))
    return names


def test_a_video_is_never_held_in_memory(site):
    site.page("Loads the libraries")
    video = _sparse(site, "v.mp4", 40_000_000)
    with _within_memory(15):
        assert not site.problems()
        site.build()
        shutil.rmtree(site.folder / ".sitegen-cache")
        assert site.build().written == 0
        hashed = file_digest(video)
    assert hashed == digest((site.output / "v.mp4").read_bytes())


def test_an_unchanged_video_is_not_read_again(site, streamed):
    os.utime(site.write("v.mp4", CLIP), LONG_AGO)
    site.page("First")
    assert streamed.count("v.mp4") == 1
    site.write("sitegen.toml", 'title = "Every job runs again"')
    site.page("Second")
    site.build()
    site.problems()
    assert streamed.count("v.mp4") == 1


def test_a_changed_video_is_copied_and_a_touched_one_is_not(site):
    video, copy = site.write("v.mp4", CLIP), site.output / "v.mp4"
    os.utime(video, LONG_AGO)
    site.page("Text")
    os.utime(other := site.write("other.mp4", CLIP[::-1]), LONG_AGO)
    other.replace(video)  # of the same size and date
    assert (site.build().written, copy.read_bytes()) == (1, CLIP[::-1])
    video.touch()
    assert site.build().written == 0
    video.write_bytes(CLIP)
    assert (site.build().written, copy.read_bytes()) == (1, CLIP)
    copy.unlink()
    assert (site.build().written, copy.read_bytes()) == (1, CLIP)


def test_the_warning_of_a_large_site_names_the_video(site, monkeypatch):
    monkeypatch.setattr(limits, "SITE_BYTES", len(CLIP))
    (warning,) = site.add({"index.md": "Text", "v.mp4": CLIP}).attempt().problems
    assert "v.mp4 alone has 1 MB" in warning.hint


def test_the_preview_serves_a_video_whole_or_in_part(site, preview):
    site.add({"index.md": "Text", "v.mp4": CLIP, "small.mp4": CLIP[:100], "long.html": "<p>Text" * 50_000})
    _sparse(site, "long.mp4", 400_000_000)
    address = urlsplit(preview()).netloc

    def get(path, part=None, method="GET"):
        with closing(http.client.HTTPConnection(address, timeout=30)) as connection:
            connection.request(method, path, headers={"Range": f"bytes={part}"} if part else {})
            reply = connection.getresponse()
            return reply.status, reply.headers["Content-Range"], reply.read()

    assert get("/v.mp4") == get("/v.mp4", "0-1,5-6") == (200, None, CLIP)
    assert get("/v.mp4", method="HEAD") == (200, None, b"")
    assert get("/v.mp4", "7-600000") == (206, "bytes 7-600000/1004000", CLIP[7:600_001])
    assert get("/v.mp4", "-10") == get("/v.mp4", "1003990-") == (206, "bytes 1003990-1003999/1004000", CLIP[-10:])
    assert get("/v.mp4", "1004000-") == (416, "bytes */1004000", b"")
    assert get("/small.mp4", "90-500") == (206, "bytes 90-99/100", CLIP[90:100])
    assert get("/long.mp4", "-2") == (206, "bytes 399999998-399999999/400000000", b"\0\0")
    assert b"location.reload" in get("/long.html")[2]


@pytest.mark.parametrize("page", [fence("chess", "file: g.pgn"), "---\narchive: g.pgn\n---"], ids=["file", "archive"])
def test_an_oversized_game_file_is_refused_unread(site, streamed, page):
    site.write("p.md", page)
    _sparse(site, "g.pgn", 1_200_000_000)
    problems = site.attempt().problems
    assert [problem.where.file for problem in problems if "over 50 MB" in problem.message] == ["content/g.pgn"]
    assert "g.pgn" not in streamed
    assert not site.output.exists()


def test_convert_refuses_an_oversized_file_unread(site):
    path = _sparse(site, "g.pgn", 1_200_000_000)
    with path.open("rb") as file:
        for done in (cli("convert", path, "--to", "pgn"), cli("convert", "-", "--to", "pgn", stdin=file)):
            assert (done.returncode, "over 50 MB" in done.stderr) == (1, True)
        assert file.tell() == 0


def test_a_stream_is_read_up_to_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 128_000)
    assert read_stream(io.BytesIO(CLIP[:128_000]), "<input>") == CLIP[:128_000]
    for stream in (io.BytesIO(CLIP[:128_001]), io.BytesIO(CLIP)):
        with pytest.raises(AuthorError, match="is over"):
            read_stream(stream, "<input>")
        assert stream.tell() < 200_000


@needs_pipes
def test_a_pipe_in_a_site_is_never_opened(site):
    site.add({"p.md": fence("chess", "file: g.pgn"), "club.md": "---\narchive: g.pgn\n---"})
    os.mkfifo(site.folder / "content/g.pgn")
    done = cli("build", site.folder)
    assert (done.returncode, "'g.pgn' is not an ordinary file" in done.stderr) == (1, True)


@needs_pipes
def test_convert_refuses_endless_input_but_reads_a_pipe_with_a_writer(tmp_path):
    os.mkfifo(tmp_path / "g.pgn")
    assert "a pipe that nothing writes to" in cli("convert", tmp_path / "g.pgn", "--to", "pgn").stderr
    assert "this is a device" in cli("convert", "/dev/zero", "--to", "pgn").stderr
    with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
        assert "over 50 MB" in cli("convert", "-", "--to", "pgn", stdin=endless.stdout).stderr
    assert "Qxf7#" in cli("convert", "/dev/stdin", "--to", "pgn", input=SCHOLAR).stdout


@pytest.mark.parametrize(
    ("file", "text", "line"),
    [
        ("sitegen.toml", "title = 'T'\npaginate = HUGE\nauthor = 'A'", 2),
        ("sitegen.toml", "[extra]\nsize = [1, 0xHUGE]\nother = 1", 2),
        ("sitegen.toml", "paginate = 'HUGE'", 1),
        ("sitegen.toml", "theme = 'HUGE'", 1),
        ("p.md", "+++\norder = HUGE\ntitle = 'T'\n+++", 2),
        ("p.md", "---\norder: HUGE\n---", 2),
        ("p.md", "---\ndate: HUGE\n---", 2),
        ("p.md", fence("chess", f"range: HUGE\n{SCHOLAR}"), 2),
        ("p.md", fence("chess", f"game: HUGE\n{SCHOLAR}"), 2),
        ("p.md", fence("backgammon", "match: HUGE\n31: 8/5 6/5"), 2),
        ("p.md", fence("backgammon", "cube: HUGE\n31: 8/5 6/5"), 2),
    ],
)
def test_a_number_of_5000_digits_is_refused_at_its_line(site, file, text, line):
    site.add({"index.md": "Text", file: text.replace("HUGE", LONG_NUMBER)})
    (problem,) = site.problems()
    assert (problem.severity, Path(problem.where.file).name, problem.where.line) == ("error", file, line)
    assert not is_our_fault(problem)
    assert "4300" not in problem.message
    assert len(problem.message) < 200
