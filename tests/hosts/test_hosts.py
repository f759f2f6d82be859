"""Real MkDocs and Sphinx projects, built in strict mode with sitegen installed from its wheel."""

import re
import socket
import subprocess
import sys
import textwrap
import zipfile
from contextlib import suppress
from urllib.request import urlopen

import pytest
from helpers import SCHOLAR, cli, eventually, fence, running
from playwright.sync_api import expect

GAME = "id: mate\n\n1. e4 e5\n> See [the other page](other.md), *and* {alt}`1... c5`.\n2. Bc4 Nc6 (2... Nf6) 3. Qh5"
QUIZ = "question: What **now**?\nroll: 31\n\n- [ ] 24/20\n- [x] 8/5 6/5\n> The best."
PAGE = "\n".join(
    [
        "# Games\n\nLook at {move}`mate: 2. Bc4`, {fig}`five` and 8/5*(2) 6/3*.\n",
        fence("chess", GAME),
        "- In a list:\n\n" + textwrap.indent(fence("backgammon", "id: listed\n31P-42P\n> Listed note."), "    "),
        fence("backgammon-diagram", "id: five\ncaption: The *five* point\n31P"),
        "- Then {line}`42P`, or {threat}`mate: 4. Qxf7#`.\n",
        fence("backgammon-quiz", QUIZ),
        fence("chess", "id: filed\nfile: g.pgn"),
        "Text.\n\n" * 30,
    ]
)
RST = """Other
=====

See :move:`3. Qh5`.

.. chess::
   :id: rest
   :link_moves: yes

   1. e4 e5
   > Play may go on (2.Nf3). A ``literal`` and :doc:`index`, or :alt:`1... c5`.
   2. Bc4 Nc6 3. Qh5
"""


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def run(folder, environment, *arguments):
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def check_page(page):
    """What must hold in every host."""
    text = page.inner_text("body")
    assert "Look at 2.\xa0Bc4, Fig. 1 and 8/5*(2) 6/3*." in text
    assert not re.search("[\ue000-\ue003]|```", text)
    for selector in (
        "li #listed.sg-live",
        "#five figcaption em",
        ".sg-question strong",
        "#filed-4w",
        "#mate .sg-note em",
        ".sg-printed .sg-note",
    ):
        assert page.locator(selector).count() == 1, selector
    page.click("#mate [title=Next]")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#mate .sg-status")).to_contain_text("1… e5")
    page.click("#mate a.sg-alt")
    expect(page.locator("#mate .sg-status")).to_contain_text("1… c5")
    page.click("#mate .sg-menu summary")
    page.click("text=Guess the moves as White")
    page.click(".sg-guess-show")
    expect(page.locator(".sg-guess-tally")).to_have_text("0 / 1")
    page.click(".sg-guess-leave")
    page.click("#mate-text-4w-qxf7")
    expect(page.locator(".sg-dock:not([hidden]) > p")).to_contain_text("Qxf7#")
    page.click("#five-text-2-8-4-6-4")
    expect(page.locator("#five .sg-over")).to_be_visible()
    page.keyboard.press("Escape")
    page.click("#quiz summary >> text=8/5 6/5")
    expect(page.locator(".sg-feedback")).to_contain_text("Correct")
    page.click("#mate >> text=the other page")
    expect(page.locator("h1", has_text="Other")).to_be_visible()


def test_a_site_starts_and_builds_from_the_wheel(installed, tmp_path):
    assert run(tmp_path, installed, "sitegen", "init", "blog").returncode == 0
    assert cli("build", "blog", "--strict", cwd=tmp_path, env=installed).returncode == 0
    assert (tmp_path / "blog/.github/workflows/pages.yml").exists()
    assert list(tmp_path.glob("blog/output/assets/fonts/*.woff2"))
    where = [sys.executable, "-c", "import sitegen.theme.folders as f; print(f.BUILT_IN)"]
    assert subprocess.check_output(where, env=installed, text=True).startswith(installed["PYTHONPATH"])


def mkdocs_project(folder, theme="mkdocs", directory_urls=True):
    options = "color_mode: dark" if theme == "mkdocs" else "font: false, palette: {scheme: slate}"
    settings = (
        f"site_name: T\ntheme: {{name: {theme}, {options}}}\nuse_directory_urls: {directory_urls}\n"
        "plugins: [search, sitegen]\nmarkdown_extensions: [admonition, pymdownx.superfences]\n"
        "validation: {anchors: warn}\n"
    )
    other = "# Other\n\n[Back](games.md#mate-2w)\n\n!!! note\n\n" + textwrap.indent(
        fence("pgn", "1. d4\n> Noted."), "    "
    )
    pages = {"docs/games.md": "---\ntitle: G\n---\n" + PAGE, "docs/other.md": other, "docs/g.pgn": SCHOLAR}
    write(folder, {"mkdocs.yml": settings, **pages})


@pytest.mark.parametrize(("theme", "directory_urls"), [("mkdocs", False), ("material", True)])
def test_mkdocs(installed, tmp_path, host, visit, theme, directory_urls):
    mkdocs_project(tmp_path, theme, directory_urls)
    done = run(tmp_path, installed, "mkdocs", "build", "--strict")
    assert done.returncode == 0, done.stderr
    page = visit(host(tmp_path / "site") + ("games/" if directory_urls else "games.html"))
    backgrounds = "[document.body, document.querySelector('.sg-stage')].map((e) => getComputedStyle(e).backgroundColor)"
    assert len(set(page.evaluate(backgrounds))) == 1, "the sticky board takes the host's dark background"
    check_page(page)
    expect(page.locator(".admonition .sg-live .sg-note")).to_have_text("Noted.")
    assert "sprites" not in (tmp_path / "site/search/search_index.json").read_text()


def test_mkdocs_fails_at_the_line_of_an_illegal_move(installed, tmp_path):
    mkdocs_project(tmp_path)
    write(tmp_path, {"docs/bad.md": "---\ntitle: B\n---\n\n!!! note\n\n    ```chess\n    1. e4 Ke6\n    ```\n"})
    done = run(tmp_path, installed, "mkdocs", "build", "--strict")
    assert (done.returncode, "docs/bad.md:8:11: error: Ke6 is not a legal move" in done.stderr) == (1, True)


def test_mkdocs_serve_reloads_an_edited_game_file(installed, tmp_path):
    def served():
        with suppress(OSError), urlopen(f"http://{address}/games/") as reply:
            return reply.read().decode()
        return ""

    mkdocs_project(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    with running(
        "serve", "--livereload", "-a", address, command=[sys.executable, "-m", "mkdocs"], cwd=tmp_path, env=installed
    ):
        eventually(lambda: "Qxf7#" in served())
        write(tmp_path, {"docs/g.pgn": "1. h4"})
        eventually(lambda: "1. h4" in served())


def sphinx_project(folder):
    more = {f"p{number}.md": f"# P\n\n{fence('chess', '1. e4')}" for number in range(6)}
    conf = 'project = "t"\nversion = copyright = "1"\nextensions = ["myst_parser", "sitegen.hosts.sphinx"]\n'
    index = PAGE.replace("other.md", "other.rst") + "```{toctree}\n:glob:\n\n*\n```\n"
    write(folder / "docs", {"conf.py": conf, "index.md": index, "other.rst": RST, "g.pgn": SCHOLAR, **more})


def sphinx(folder, environment, builder="html"):
    return run(folder, environment, "sphinx", "-W", "-q", "-j", "2", "-b", builder, "-d", "doctrees", "docs", builder)


def test_sphinx(installed, tmp_path, visit):
    sphinx_project(tmp_path)
    assert sphinx(tmp_path, installed).stderr == ""
    page = visit((tmp_path / "html/index.html").as_uri())
    check_page(page)
    assert page.inner_text("#rest .sg-note").strip() == "Play may go on (2.Nf3). A literal and Games, or 1…\xa0c5."
    assert page.inner_text("a[href='#rest-1b-line-nf3']") == "2.Nf3"
    page.click("p > span > a.sg-move >> text=Qh5")
    expect(page.locator("#rest .sg-status")).to_contain_text("3. Qh5")
    write(tmp_path, {"docs/g.pgn": "1. h4"})
    assert sphinx(tmp_path, installed).returncode == 0
    assert "1. h4" in (tmp_path / "html/index.html").read_text()


def test_sphinx_gives_latex_and_epub_pictures(installed, tmp_path):
    sphinx_project(tmp_path)
    assert sphinx(tmp_path, installed, "latex").stderr == sphinx(tmp_path, installed, "epub").stderr == ""
    latex = (tmp_path / "latex/t.tex").read_text()
    pictures = re.findall(r"includegraphics.*?\{\{(.*?)\}\.png", latex)
    assert len(pictures) > 12
    assert all((tmp_path / f"latex/{name}.png").read_bytes().startswith(b"\x89PNG") for name in pictures)
    assert "Listed note." in latex
    with zipfile.ZipFile(tmp_path / "epub/t.epub") as book:
        pictures = re.findall('<img [^>]*src="(.*?)"', book.read("index.xhtml").decode())
        assert pictures
        assert set(pictures) <= set(book.namelist())


def test_sphinx_fails_at_the_line_of_an_illegal_move(installed, tmp_path):
    sphinx_project(tmp_path)
    write(
        tmp_path / "docs",
        {"other.rst": RST.replace("Nc6", "Ke6"), "p0.md": "# P\n\n- ```chess\n  id: a\n\n  1. e5\n  ```"},
    )
    done = sphinx(tmp_path, installed)
    assert done.returncode == 1
    line = RST[: RST.index("Nc6")].count("\n") + 1
    assert sorted(re.findall(r"docs/(\S+): ERROR: (\w+) is not", done.stderr)) == [
        (f"other.rst:{line}", "Ke6"),
        ("p0.md:6", "e5"),
    ]
