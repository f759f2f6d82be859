"""Files that are not Unicode: how they are read, what is said, and the `encoding` key."""

import codecs
import json
import subprocess
import sys

import pytest
from helpers import cli, fence

import sitegen
from sitegen.options import Value
from sitegen.problems import AuthorError
from sitegen.source import text_source

NAMES = [
    ("windows-1251", "Иванов", "Èâàíîâ"),
    ("windows-1250", "Dvořák", "Dvoøák"),
    ("koi8-r", "Таль", "ôÁÌØ"),
    ("windows-1254", "Yılmaz", "Yýlmaz"),
    ("windows-1252", "Þórsson", "Þórsson"),
]


def pgn(white, encoding="utf-8"):
    return f'[Event "Club"]\n[White "{white}"]\n[Black "Best"]\n\n1. e4 e5 *\n\n'.encode(encoding)


def all_html(site):
    return "".join(path.read_text("utf-8") for path in site.output.rglob("*.html"))


@pytest.mark.parametrize(("encoding", "name", "as_read"), NAMES)
def test_one_notice_however_many_pages_include_the_file(site, encoding, name, as_read):
    page = fence("chess", "file: /games/g.pgn")
    site.add({"games/g.pgn": pgn(name, encoding), "a.md": page, "b.md": page})
    site.write("games/index.md", "---\narchive: '*.pgn'\n---\n")
    for _ in ("first build", "from the cache"):
        (notice,) = site.build().problems.in_order()
        assert (notice.severity, notice.where[:2]) == ("notice", ("content/games/g.pgn", 2))
        assert f"'{as_read}'" in notice.message
        assert "encoding:" in notice.hint


@pytest.mark.parametrize(("encoding", "name", "as_read"), NAMES)
def test_a_named_encoding_is_used_and_unicode_still_wins(encoding, name, as_read):
    for saved in (encoding, "utf-8", "utf-8-sig", "utf-16"):
        source = text_source(name.encode(saved), "g.pgn", Value(encoding))
        assert (source.text, source.doubts) == (name, ())


@pytest.mark.parametrize(
    "files",
    [
        {"p.md": fence("chess", "file: g.pgn\nencoding: windows-1251")},
        {"p.md": fence("csv", "file: t.csv\nencoding: CP1251")},
        {"p.md": "---\nencoding: windows-1251\n---\n" + fence("chess", "file: g.pgn")},
        {"p.md": "---\nencoding: windows-1251\n---\n" + fence("csv", "file: t.csv"), "sitegen.toml": "encoding='gbk'"},
        {"p.md": fence("csv", "file: t.csv"), "sitegen.toml": "encoding = 'windows-1251'"},
        {"index.md": "---\narchive: g.pgn\nencoding: windows-1251\n---\n"},
        {"index.md": "---\narchive: g.pgn\n---\n", "sitegen.toml": "[chess]\nencoding = 'windows-1251'"},
    ],
)
def test_each_place_for_the_key(site, files):
    site.add({"g.pgn": pgn("Иванов", "cp1251"), "t.csv": "Name;Score\nИванов;1\n".encode("cp1251"), **files})
    assert not site.build().problems
    assert "Иванов" in all_html(site)


def test_changing_the_setting_reads_the_file_again(site):
    site.add({"g.pgn": pgn("Иванов", "cp1251"), "p.md": fence("chess", "file: g.pgn")}).build()
    assert not site.add({"sitegen.toml": "encoding = 'windows-1251'"}).build().problems
    assert "Иванов" in site.html("p")


def test_the_command_line_and_python(tmp_path):
    file = tmp_path / "g.pgn"
    file.write_bytes(pgn("Dvořák", "cp1250"))
    assert "'Dvoøák'" in cli("convert", file, "--to", "json", "--strict", check=True).stderr
    done = cli("convert", file, "--to", "json", "--set", "encoding=windows-1250")
    assert (json.loads(done.stdout)["games"][0]["players"][0], done.stderr) == ("Dvořák", "")
    assert sitegen.read(file, keys={"encoding": "windows-1250"})[0].players[0] == "Dvořák"


@pytest.mark.parametrize("encoding", [None, Value("utf-8"), Value("windows-1252")])
@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r"])
def test_one_stray_byte_in_utf8_is_placed(encoding, newline):
    data = (pgn("Müller") + pgn("Hübner", "latin-1")).replace(b"\n", newline)
    (notice,) = text_source(data, "g.pgn", encoding).doubts
    assert notice.where.line == 8
    assert "'Hübner'" in notice.message and "'MÃ¼ller'" in notice.message


@pytest.mark.parametrize(
    ("name", "hint"), [("windws-1251", "mean windows-1251"), ("win1250", "mean windows-1250"), ("base64", "usual")]
)
def test_an_unknown_name(site, name, hint):
    site.add({"g.pgn": pgn("Ames"), "p.md": fence("chess", f"file: g.pgn\nencoding: {name}")})
    (error,) = site.problems()
    assert (error.severity, error.where.line) == ("error", 3)
    assert hint in error.hint


def test_a_file_that_cannot_be_in_the_named_encoding():
    (warning,) = text_source(pgn("Müller", "cp1252"), "g.pgn", Value("ascii")).doubts
    assert (warning.severity, warning.where.line) == ("warning", 2)


def test_utf16_without_a_mark_must_be_named():
    with pytest.raises(AuthorError, match="not a text file"):
        text_source(pgn("Ames", "utf-16le"), "g.pgn")
    assert "Ames" in text_source(pgn("Ames", "utf-16le"), "g.pgn", Value("utf-16le")).text


def test_a_page_that_is_not_unicode(site):
    site.write("p.md", "Title\n\nMuñoz’s game".encode("cp1252"))
    (notice,) = site.build().problems.in_order()
    assert (notice.where.line, "Muñoz’s game" in site.html("p")) == (3, True)


@pytest.mark.parametrize("data", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE])
def test_an_empty_file(data, caplog):
    assert (text_source(data, "p.md").text, caplog.records) == ("", [])


@pytest.mark.parametrize("ending", [b"\0\n", b"\0\r\n", b"\n\0\0\0"])
def test_padding_at_the_end_of_a_line_does_not_make_a_file_binary(ending):
    assert text_source(b"1. e4" + ending, "g.pgn").text == "1. e4\n"


def test_a_detector_is_never_asked(tmp_path):
    (tmp_path / "cchardet.py").write_text("def detect(data): raise SystemExit('asked')")
    code = f"""
import sys
sys.path.insert(0, {str(tmp_path)!r})
from sitegen.source import text_source
assert text_source(b"Mu\\xf1oz", "g").text == "Mu\\xf1oz"
assert text_source(bytes(range(128, 256)), "g").text.endswith("\\xff")
"""
    subprocess.run([sys.executable, "-c", code], check=True)
