"""Builds and runs every example in the manual. An example's `title` names the file that it is saved as."""

import doctest
import re
import subprocess
import sys
import tomllib

import pytest
import yaml
from helpers import ROOT, Site, program
from manual_examples import EXAMPLE, Reader, find_examples

import sitegen
import sitegen.plugin
from sitegen.blocks.fence import fence_types, known_keys
from sitegen.cli import _parser
from sitegen.content import pages, settings
from sitegen.source import slugify

REFERENCE = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# test_manual_site.py follows the guides.
PAGES = [*REFERENCE, *sorted(ROOT.glob("docs/guides/*.md"))]


def _name(page):
    return page.relative_to(ROOT).as_posix()


def _text(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def _run(folder, *command, **options):
    done = subprocess.run(command, cwd=folder, stderr=subprocess.PIPE, text=True, **options)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", [page for page in REFERENCE if EXAMPLE.search(page.read_text("utf-8"))], ids=_name)
def test_the_examples_work(page, site):
    reader, names = Reader(site.folder), {}
    for example in find_examples(page.read_text("utf-8")):
        language, body = example.language, example.body
        if language == "sh" and "--analyse" in body:
            program("stockfish")
        reader.follow(example)
        if language == "pycon":
            session = doctest.DocTestParser().get_doctest(body, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(session, clear_globs=False).failed == 0
            names = session.globs
        elif language in ("yaml", "toml"):
            assert (yaml.safe_load if language == "yaml" else tomllib.loads)(body)
    folder = reader.folder
    if (folder / "mkdocs.yml").exists():
        _run(folder, sys.executable, "-m", "mkdocs", "build", "--strict")
        _run(folder, sys.executable, "-m", "sphinx", "-W", "source", "html")
        assert all('id="game-1' in (folder / built / "index.html").read_text("utf-8") for built in ("site", "html"))
    else:
        Site(folder).write("elsewhere.md", "A site needs a page.")
        Site(folder).build()


@pytest.mark.parametrize("page", PAGES, ids=_name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", EXAMPLE.sub("", page.read_text("utf-8")))
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose):
        if path.startswith("https://"):
            continue
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in map(slugify, re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))), anchor


def _flags():
    commands = _parser()._subparsers._group_actions[0].choices.values()
    actions = [action for command in commands for action in command._actions if action.dest != "help"]
    return {
        next(flag for flag in action.option_strings if flag[1] == "-") for action in actions if action.option_strings
    }


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("syntax.md", [*fence_types().keys() - {"backgammon-diagram", "backgammon-quiz"}]),
        ("syntax.md", [key for kind in fence_types().values() for key in known_keys(kind)]),
        ("settings.md", [*settings.KEYS, *pages.KEYS]),
        ("commands.md", _flags()),
        ("api.md", [*sitegen.__all__, *sitegen.plugin.__all__]),
    ],
    ids=["fences", "keys", "settings", "flags", "python"],
)
def test_every_public_name_is_listed(page, names):
    assert set(names) <= set(re.findall(r"`\[*([\w-]+)", _text(page)))
