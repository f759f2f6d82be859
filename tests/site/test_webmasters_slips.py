"""What a club's webmaster does wrong at first, and what they are told."""

import pytest
from helpers import fence

from sitegen.cli import main

SHEET = "Round,White,Black,Result{heading}\n1,Ann,Bob,{result}{cell}\n"


def said(site):
    return [str(problem) for problem in site.attempt().problems]


@pytest.mark.parametrize(
    ("table", "severity"),
    [
        ('[names]\n"Ann" = ["A."]', "notice"),
        ('[[menu]]\ntitle = "Home"\nurl = "/"', "error"),
        ("[images]\nwidth = 480", "error"),
    ],
)
def test_a_setting_added_below_a_table(site, table, severity):
    site.add({"index.md": "Text", "sitegen.toml": f'{table}\nbase_url = "https://example.org/"\n'})
    (problem,) = said(site)
    assert f"{severity}: base_url is" in problem and "move it above" in problem


@pytest.mark.parametrize("text", ['accent = "red"\naccent = "blue"', 'menu = []\n[[menu]]\ntitle = "A"'])
def test_a_setting_given_twice(site, text):
    (problem,) = said(site.add({"index.md": "Text", "sitegen.toml": text}))
    assert "sitegen.toml:2:" in problem and "already set further up" in problem


def test_settings_that_notepad_saved_as_text(site):
    (problem,) = said(site.add({"index.md": "Text", "sitegen.toml.txt": 'title = "Club"'}))
    assert "notice: these settings are not read" in problem


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("https://github.com/Ann/club.git", "https://ann.github.io/club/"),
        ("https://gitlab.com/ann/ann.gitlab.io", "https://ann.gitlab.io/"),
    ],
)
def test_a_repository_given_as_the_address(site, given, meant):
    (problem,) = said(site.add({"index.md": "Text", "sitegen.toml": f'base_url = "{given}"'}))
    assert "notice" in problem and problem.endswith(meant)
    assert said(site.add({"sitegen.toml": f'base_url = "{meant}"'})) == []


def test_a_command_in_the_wrong_folder_names_the_site(site, monkeypatch, capsys):
    site.add({"news/a.md": "Text", "sitegen.toml": ""})
    monkeypatch.chdir(site.folder / "content/news")
    assert main(["build"]) == 1
    assert f"the site is {site.folder}" in capsys.readouterr().err
    monkeypatch.chdir(site.folder.parent)
    assert main(["check"]) == 1
    assert "go into the site's folder first" in capsys.readouterr().err
    monkeypatch.chdir(site.folder)
    with pytest.raises(SystemExit):
        main(["serve", site.folder.name])
    assert f"the site is {site.folder}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("sheet", "column"),
    [
        (SHEET.format(heading=",Phone", result="1-0", cell=",01632 960123"), "Phone"),
        (SHEET.format(heading=",Notes", result="+/-", cell=",ill"), "Notes"),
        ("Name,1,2,Email\nAnn,X,1,ann@example.org\nBob,0,X,\n", "Email"),
        (SHEET.format(heading=",Elo,Title", result="1-0", cell=",2105,WFM"), ""),
        ("No,Name,1,2,Total\n1,Ann,X,1,1.0\n2,Bob,0,X,0\n", ""),
    ],
)
def test_a_column_that_readers_could_only_download(site, sheet, column):
    problems = said(site.add({"a.md": fence("standings", "file: a.csv"), "a.csv": sheet}))
    assert len(problems) == bool(column)
    assert all(f"notice: the page does not show '{column}', but this file is published" in one for one in problems)


def test_a_result_that_the_archive_contradicts(site):
    game = '[White "Ann"]\n[Black "Bob"]\n[Round "1"]\n[Result "1-0"]\n\n1. e4 e5 1-0\n'
    site.add({"games/index.md": "---\narchive: '*.pgn'\n---\n", "games/a.pgn": game})
    site.add({"a.md": fence("standings", "file: a.csv"), "a.csv": SHEET.format(heading="", result="0-1", cell="")})
    (problem,) = said(site)
    assert problem.startswith("content/a.csv:2:") and "but 1-0 in the archive" in problem
