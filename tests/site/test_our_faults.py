"""A fault of ours is reported at the game or page that led to it, and the others carry on."""

import json
import logging
from importlib import import_module

import pytest
from helpers import fence

from sitegen.cli import main
from sitegen.problems import TRACEBACK_VARIABLE, is_our_fault

GAMES = "".join(
    f'[White "{name}"]\n[Black "B"]\n\n1. {move} *\n\n' for name, move in [("Ann", "e4"), ("Jinx", "h4"), ("Cy", "d4")]
)
PAGE = "Text\n\n" + fence("chess", "id: jinx\nwhite: Jinx\n1. h4") + "\n" + fence("chess", "1. e4 e5 2. Ke3")
READING = "sitegen.blocks.reading.read_records"
LAYOUT = "sitegen.layout.fence.lay_out_game"
HTML = "sitegen.render.html.BlockHtml.fragments"
PNG = "sitegen.jobs.page_content._draw"


@pytest.fixture
def spoil(monkeypatch):
    """Makes a function fail on the game 1. h4, with faults reported as they are to an author."""
    monkeypatch.delenv(TRACEBACK_VARIABLE)

    def spoilt(name):
        package, *path = name.split(".")
        target = import_module(package)
        for step in path:
            target = getattr(target, step, None) or import_module(f"{target.__name__}.{step}")

        def failing(*arguments, **options):
            seen = repr(arguments)
            if "Jinx" in seen or "h4" in getattr(arguments[0], "description", ""):
                raise IndexError("planted")
            return target(*arguments, **options)

        monkeypatch.setattr(name, failing)

    return spoilt


@pytest.mark.parametrize("stage", [READING, LAYOUT, HTML])
def test_one_message_at_the_fence_and_the_next_fence_is_checked(site, spoil, stage):
    spoil(stage)
    fault, illegal = site.add({"p.md": PAGE}).problems()
    assert (fault.severity, fault.where[:2]) == ("error", ("content/p.md", 3))
    assert "fault in sitegen" in fault.message and "report" in fault.hint and "IndexError: planted" in fault.hint
    assert "Ke3" in illegal.message


def test_tests_see_the_exception(site, spoil, monkeypatch):
    spoil(LAYOUT)
    monkeypatch.setenv(TRACEBACK_VARIABLE, "1")
    with pytest.raises(IndexError, match="planted"):
        site.add({"p.md": PAGE}).problems()


@pytest.mark.parametrize("stage", ["sitegen.content.site.load_page", "sitegen.jobs.page_content.body_of", PNG])
def test_a_fault_in_a_page_names_it_and_the_others_are_checked(site, spoil, stage):
    spoil(stage)
    site.add({"Jinx.md": fence("chess", "1. h4"), "other.md": fence("chess", "1. e5")})
    fault, illegal = site.attempt().problems.in_order()
    assert is_our_fault(fault) and fault.where.file == "content/Jinx.md"
    assert illegal.where.file == "content/other.md"
    assert not site.output.exists()


@pytest.mark.parametrize("stage", [READING, "sitegen.archive.survey.entry_of", LAYOUT, HTML, PNG])
def test_the_other_games_of_an_archive_are_built(site, spoil, stage):
    spoil(stage)
    site.add({"games/index.md": "---\narchive: '*.pgn'\n---\n", "games/all.pgn": GAMES})
    (fault,) = site.build(strict=False).problems.in_order()
    assert is_our_fault(fault) and (fault.severity, fault.where[:2]) == ("warning", ("content/games/all.pgn", 6))
    assert len(list(site.output.glob("games/**/*.pgn"))) >= 3  # the file, and two games' downloads


@pytest.mark.parametrize(
    ("stage", "to"),
    [(READING, "pgn"), ("sitegen.cli.convert.block_data", "json"), ("sitegen.cli.draft.write_draft", "markdown")],
)
def test_the_other_games_of_a_file_are_converted(site, spoil, capsys, stage, to):
    spoil(stage)
    assert main(["convert", str(site.write("all.pgn", GAMES)), "--to", to]) == 1
    out, err = capsys.readouterr()
    assert "Ann" in out and "Cy" in out and "Jinx" not in out
    assert "all.pgn:6:1: error: this is a fault in sitegen" in err and err.count("error:") == 1


def test_a_fault_in_the_plan_is_a_problem_like_any_other(site, spoil, capsys):
    spoil("sitegen.build.run.plan_site")
    assert main(["check", str(site.add({"Jinx.md": "Text"}).folder), "--format", "json"]) == 1
    (problem,) = json.loads(capsys.readouterr().out)["problems"]
    assert "planted" in problem["hint"]


def test_the_diagram_command(spoil, capsys, tmp_path):
    spoil("sitegen.cli.diagram.read_diagram")
    assert main(["diagram", "Jinx", "-o", str(tmp_path / "a.svg")]) == 1
    assert "fault in sitegen" in capsys.readouterr().err


def test_the_preview_shows_the_other_pages(site, spoil):
    from sitegen.content.site import Request
    from sitegen.serve.preview import Preview
    from sitegen.serve.watcher import Watcher

    spoil("sitegen.jobs.page_content.body_of")
    site.add({"Jinx.md": "Text", "other.md": "Sound"})
    watcher = Watcher(site.folder, True)
    try:
        preview = Preview(Request(site.folder), watcher)
        assert not preview.get("Jinx/index.html")
        assert any(map(is_our_fault, preview.problems("Jinx/index.html")))
        assert b"Sound" in preview.get("other/index.html")
    finally:
        watcher.stop()


def test_mkdocs_builds_the_other_fences(tmp_path, spoil, caplog):
    from mkdocs.commands.build import build
    from mkdocs.config import load_config

    spoil(LAYOUT)
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "index.md").write_text(PAGE.replace("Ke3", "Nf3"))
    (tmp_path / "mkdocs.yml").write_text("site_name: S\nplugins: [sitegen]")
    with caplog.at_level(logging.ERROR):
        build(load_config(str(tmp_path / "mkdocs.yml")))
    assert "docs/index.md:3:1: error: this is a fault in sitegen" in caplog.text
    assert 'id="game-2w"' in (tmp_path / "site" / "index.html").read_text("utf-8")


def test_sphinx_builds_the_other_directives(tmp_path, spoil, capsys):
    from sphinx.cmd.build import build_main

    spoil(LAYOUT)
    (tmp_path / "conf.py").write_text("extensions = ['sitegen.hosts.sphinx']")
    (tmp_path / "index.rst").write_text(".. chess::\n\n   white: Jinx\n   1. h4\n\n.. chess::\n\n   1. e4\n")
    build_main(["-q", "-b", "text", str(tmp_path), str(tmp_path / "out")])
    assert "fault in sitegen" in capsys.readouterr().err
    assert "e4" in (tmp_path / "out" / "index.txt").read_text("utf-8")
