"""`sitegen book` as a PDF, read back with Poppler."""

import io
import re
import subprocess
import sys
import unicodedata

import pytest
from helpers import CORPUS, ROOT, fence, needs_corpus, program
from PIL import Image

from sitegen.book.manuscript import read_manuscript
from sitegen.cli import main
from sitegen.problems import Problems
from sitegen.render.signs import FONTS

GAME = '[White "{}"]\n[Black "{}"]\n\n1. e4 {{{}}} e5 *\n\n'


def pages_of(pdf):
    done = subprocess.run([program("pdftotext"), "-raw", "-enc", "UTF-8", pdf, "-"], capture_output=True, check=True)
    return [" ".join(page.split()) for page in done.stdout.decode().split("\f")[:-1]]


def letters(text):
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text))


@pytest.fixture
def book(tmp_path, capsys):
    """Makes a book, and gives its pages' text."""

    def make(path, *flags):
        status = main(["book", str(path), "-o", str(make.file), *flags])
        assert status == 0, capsys.readouterr().err
        return pages_of(make.file)

    make.file = tmp_path / "book.pdf"
    return make


@pytest.fixture
def refusal(tmp_path, capsys):
    """Gives the message, having checked that an earlier book is as it was."""

    def attempt(path):
        earlier = tmp_path / "earlier.pdf"
        earlier.write_bytes(b"earlier")
        assert main(["book", str(path), "-o", str(earlier)]) == 1
        assert earlier.read_bytes() == b"earlier"
        return capsys.readouterr().err

    return attempt


def titles(path):
    problems = Problems()
    chapters = read_manuscript(path, problems).chapters
    assert not problems.failed(strict=True), problems
    return [(chapter.depth, chapter.title) for chapter in chapters]


def test_all_of_markdown_is_set(site, book):
    Image.new("RGB", (300, 200)).save(photo := io.BytesIO(), "WEBP")
    site.add({"photo.webp": photo.getvalue(), "table.csv": "Name;Points\nAnn;4½\n"})
    text = (
        "## Heading\n\n*slanted* ~~struck~~ `code` note[^a] again[^a] [web](https://example.org/far)\n\n"
        "> [!tip]\n> advice\n\n> quoted\n\n3. third\n4. fourth\n   - inner\n\n| Left | Right |\n|--|--:|\n| cell |\n\n"
        '![described](photo.webp "photo caption")\n\n'
        + fence("csv", "file: table.csv")
        + fence("python", "listed = 1")
        + fence("chess", "1. e4 e5\n> A remark[^b].")
        + "\n[^a]: first footnote\n[^b]: second footnote\n"
    )
    (page,) = book(site.write("page.md", text))
    wanted = "Heading|slanted struck code|Tip advice|quoted|3. third 4. fourth|inner|Left Right cell|photo caption"
    wanted += "|Ann 4½|listed = 1|A remark|first footnote|second footnote|https://example.org/far"
    assert [words for words in wanted.split("|") if words not in page] == []
    assert page.count("first footnote") == 1


def test_text_stays_text(tmp_path, book):
    typed = '#read("/x") $a$ @b <c> *d* _e_ // f -- [g] \\h https://example.org/x'
    (tmp_path / "games.pgn").write_text(GAME.format("#panic() $", "@Ann <b>", typed), "utf-8")
    (page,) = book(tmp_path / "games.pgn", "--paper", "a5")
    assert typed in page
    assert "#panic() $" in page
    assert "@Ann <b>" in page


def test_cyrillic_and_every_sign_print_with_the_fonts_that_come_with_typst(site, book):
    signs = "".join(FONTS.values())
    (page,) = book(site.write("page.md", f"Таль **Ботвинник** *Керес*\n\n{' '.join(signs)}"))
    assert "Таль Ботвинник Керес" in page
    assert [sign for sign in signs if sign not in page] == []
    fonts = subprocess.run([program("pdffonts"), book.file], capture_output=True, text=True).stdout
    assert re.findall(r"\+(?!Libertinus|NewCM|DejaVuSansMono|Sitegen)\w+", fonts) == []


def test_words_are_broken_in_the_language_of_the_page(site, book):
    def line_ends(language):
        book(site.write("page.md", f"---\nlanguage: {language}\n---\n" + "Schachweltmeisterschaftskampf zu " * 30))
        lines = subprocess.run([program("pdftotext"), "-raw", book.file, "-"], capture_output=True).stdout.decode()
        return {letters(line.split()[-1]) for line in lines.strip().splitlines()[1:]} - {"zu"}

    syllables = ["Schach", "welt", "meis", "ter", "schafts", "kampf"]
    allowed = {"".join(syllables[:count]) for count in range(1, 7)}
    german = line_ends("de")
    assert german <= allowed
    assert german - {"".join(syllables)}
    assert german != line_ends("fi")


def test_a_game_file_gets_a_board_every_few_moves_and_where_one_is_asked_for(tmp_path, book):
    line = "Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8 a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5"
    moves = line.split()
    notes = {"f3": "[#] note"}
    text = " ".join(f"{move} {{{notes.get(move, 'note')}}}" for move in moves)
    (tmp_path / "game.pgn").write_text(f'[White "Ann"]\n\n1. {text} *')
    printed = " ".join(book(tmp_path / "game.pgn"))
    assert re.findall(r"After (\d+)", printed) == ["8", "10", "14"]
    assert printed.count("note") == len(moves)


def test_a_book_has_contents_heads_references_and_an_index(site, book):
    site.add(
        {
            "sitegen.toml": 'title = "Club"\nauthor = "The committee"',
            "a.md": "# Alpha\n\nSee [the game](b.md#late).",
            "b.md": "# Beta\n\n" + "Filler.\n\n" * 60 + "## Late\n\n" + fence("chess", "players: Réti, Euwe\n1. Nf3"),
        }
    )
    title, contents, alpha, *beta, index = book(site.folder, "--paper", "a5")
    late = next(number for number, page in enumerate(beta, 4) if "Late" in page)
    assert late > 4
    assert "thecommittee" in letters(title).lower()
    assert letters(contents) == f"ContentsAlpha3Beta4Late{late}Indexofplayers{len(beta) + 4}"
    assert f"the game (p. {late})" in alpha
    assert "beta" in letters(beta[1]).lower()
    assert f"Euwe Réti {late} Réti Euwe {late}" in index


def test_a_folder_is_read_in_order_without_drafts_or_translations(site):
    site.add(
        {
            "index.md": "# Book\n\nA preface.",
            "10-ten.md": "# Ten\nx",
            "2-two.md": "# Two\nx",
            "2-two.nl.md": "# Twee\nx",
            "first.md": "---\norder: 1\n---\n# First\nx",
            "secret.md": "---\ndraft: true\n---\nx",
            "new.md": "---\ndate: 2020-02-01\n---\nx",
            "old.md": "---\ndate: 2020-01-01\n---\nx",
            "part/index.md": "---\ntitle: Part\narchive: '*.pgn'\n---\n",
            "part/one.pgn": GAME.format("Ann", "Bob", "x"),
            "part/held.pgn": GAME.format("Cy", "Di", "x"),
            "part/held.md": "---\ndraft: true\n---\n" + fence("chess", "file: held.pgn"),
        }
    )
    tops = [(0, title) for title in ("Book", "First", "Two", "Ten", "Part")]
    assert titles(site.folder) == [*tops, (1, "Ann – Bob"), (0, "Old"), (0, "New")]


def test_a_folder_of_game_files(tmp_path):
    (tmp_path / "10.pgn").write_text(GAME.format("Cy", "Di", "x"), "utf-8")
    (tmp_path / "9.pgn").write_text(GAME.format("Ann", "Bob", "x"), "utf-8")
    (tmp_path / "readme.txt").write_text("Hello")
    assert titles(tmp_path) == [(0, "Ann – Bob"), (0, "Cy – Di")]


def test_the_same_input_gives_the_same_bytes(site, book):
    page = site.write("page.md", fence("chess", "1. e4 e5 2. Nf3\n> Good.") + fence("backgammon", "31P-42P"))
    book(page)
    first = book.file.read_bytes()
    book(page)
    assert book.file.read_bytes() == first
    assert b"CreationDate" not in first


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("![x](gone.png)", "content/page.md:1:5: error: there is no file 'gone.png'"),
        ("![x](../../outside.png)", "is outside content/"),
        ("![x](broken.png)", "'broken.png' cannot be read as a picture"),
        ("![x](linking.svg)", "'linking.svg' draws on another file"),
        ("Go is\n\n囲碁", "content/page.md:3:1: error: no font of the book has the character 囲"),
        (fence("chess", "1. e5"), "content/page.md:2:"),
    ],
)
def test_what_cannot_be_printed_leaves_an_earlier_book_alone(site, refusal, tmp_path, text, said):
    Image.new("RGB", (9, 9)).save(tmp_path / "outside.png")
    site.write("broken.png", "no picture")
    site.write("linking.svg", '<svg xmlns="http://www.w3.org/2000/svg"><image href="../../outside.png"/></svg>')
    assert said in refusal(site.write("page.md", text))


def test_a_path_with_nothing_to_print(tmp_path, refusal):
    (tmp_path / "empty").mkdir()
    (tmp_path / "letter.doc").write_text("Dear all")
    assert "there is no such file or folder" in refusal(tmp_path / "gone.md")
    assert "there is nothing here to make a book of" in refusal(tmp_path / "empty")
    assert "found no game in this file" in refusal(tmp_path / "letter.doc")


def test_a_missing_extra_gets_its_install_line(site, refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert 'pip install "sitegen-games[book]"' in refusal(site.write("page.md", "Text"))


def test_every_file_with_a_character_that_no_font_has_is_named(site, refusal):
    said = refusal(site.add({"a.md": "Go is 碁 or 囲碁", "b.md": "Réti", "c.md": "Shogi is\n\n将"}).folder)
    assert re.match(r"content/a.md:1:7: error: .* 碁 .*, nor 囲\n", said)
    assert said.endswith("also in content/c.md:3:1: 将\n") and "b.md" not in said


def test_a_site_can_change_the_design(site, book, refusal):
    page, style = site.write("page.md", "Text"), site.folder / "book-design" / "style.typ"
    style.parent.mkdir()
    style.write_text('#let style(body) = {\n  set page(footer: "Own foot")\n  body\n}')
    assert "Own foot" in book(page)[0]
    style.write_text('#let style(body) = {\n  set text(font: "Absent Sans")\n  body\n}')
    assert re.match(r"book-design/style.typ:2:\d+: error: there is no font 'absent sans'", refusal(page))
    style.write_text('\n#let style(body) = read("../sitegen.toml")')
    site.write("sitegen.toml", "")
    assert re.match(r"book-design/style.typ:2:\d+: error: Typst cannot set the book", refusal(page))


def missing_from(pages, notes):
    """The notes' runs of plain words that are not in the book. A page may break within one."""
    text = letters(" ".join(pages))
    runs = [run.split() for note in notes for run in re.findall(r"(?<!\S)(?:[a-z]{2,} ){3,}", " ".join(note.split()))]
    assert len(runs) > 30
    return [run for run in runs if letters("".join(run[:2])) not in text and letters("".join(run[-2:])) not in text]


def test_the_lessons_have_every_note(book):
    folder = ROOT / "content" / "lessons"
    notes = [note for path in folder.glob("*.md") for note in re.findall(r"(?m)^ *> (.*)", path.read_text("utf-8"))]
    notes += [note for path in folder.glob("*.pgn") for note in re.findall(r"\{(.*?)\}", path.read_text("utf-8"), re.S)]
    assert missing_from(book(folder), notes) == []


@needs_corpus
def test_a_tournament_book_has_every_note(book):
    path = CORPUS / "chess" / "newyork1924-annotated.pgn"
    notes = re.findall(r"\{(.*?)\}", path.read_text("latin-1"), re.S)
    assert missing_from(book(path), notes) == []
