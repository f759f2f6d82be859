"""E-books: valid to epubcheck, with nothing of the author's lost."""

import io
import random
import re
import subprocess
import zipfile
from xml.etree import ElementTree

import chess.pgn
import pytest
from helpers import CORPUS, FRENCH, QUICK_JAVA, ROOT, SCHOLAR, Site, cli, cli_here, fence, needs_corpus, program
from PIL import Image

from sitegen.book.epub import epub_file
from sitegen.book.manuscript import read_manuscript
from sitegen.problems import Problems

XHTML = "{http://www.w3.org/1999/xhtml}"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">{}</svg>'
QUIZ = fence("chess-quiz", "question: What now?\n\n1. e4 e5\n\n- [x] Nf3\n> Develops.\n- [ ] Ke2\n> Blocks all.")
OLD_HTML = """<center><font color=red>Centred <b>bold <i>both</b> after</center>

<table border=1>stray<tr><td align=right>one<td colspan=x>two<tr><th>three<thead><tr><td>late<caption>cap</table>

<ul>loose<li id=a>first<li id=a><p>second<div>inner</ul><li>orphan</li></span><td>cell</td>

<script>alert("<p>hidden")</script><iframe src="https://example.org/v"></iframe><o:p>Word</o:p>

<a href="javascript:alert(1)" onclick="x()">run</a> <a href="https://example.org/a b|c%#d#e">odd <a href="#a">in</a></a>
<a name="якорь 1">named</a> <a href="#якорь 1">to it</a> <a href="http://">none</a> <a href="gone.md">gone</a>
\x0b &bogus;
"""


class Book:
    def __init__(self, data):
        self.data, self.zip = data, zipfile.ZipFile(io.BytesIO(data))
        self.names = [name.removeprefix("book/") for name in self.zip.namelist()]
        self.pages = {name: ElementTree.fromstring(self.read(name)) for name in self.names if name.endswith(".xhtml")}

    def read(self, name):
        return self.zip.read(f"book/{name}")

    def all(self, tag, name="chapter"):
        return [found for key, page in self.pages.items() if key.startswith(name) for found in page.iter(XHTML + tag)]

    def text(self, name="chapter"):
        return " ".join(" ".join(map(text_of, self.all("body", name))).split())

    def target(self, link):
        name, _, anchor = link.get("href").partition("#")
        return self.pages[name].find(f".//*[@id='{anchor}']") if anchor else self.pages[name]

    def link(self, text):
        return next(link for link in self.all("a") if text_of(link).replace("\xa0", " ") == text)


def text_of(element):
    own = element.get("alt") if element.get("class") == "figurine" else element.text or ""
    return own + "".join(text_of(child) + (child.tail or "") for child in element)


def made(path, warnings=()):
    problems = Problems()
    data = epub_file(read_manuscript(path, problems, for_print=False), problems)
    said = [problem.message for problem in problems if problem.severity != "notice"]
    assert warnings is None or said == list(warnings)
    return Book(data)


def site_of(folder, files, settings=""):
    Site(folder).add({"sitegen.toml": f'title = "Club"\n{settings}', **files})
    return folder


def assert_valid(book, folder):
    (folder / "book.epub").write_bytes(book.data)
    command = [program("java"), *QUICK_JAVA, "-jar", program("epubcheck"), "--failonwarnings"]
    done = subprocess.run([*command, folder / "book.epub"], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr


def picture(kind, size=(40, 20), **options):
    Image.new("RGB", size, "red").save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def tag_soup(seed):
    chance = random.Random(seed)
    tags = "a b p div ul ol li table tr td th thead tbody tfoot caption figure figcaption h2 pre dl dt dd br hr aside"
    pieces = [form.format(tag) for tag in tags.split() for form in ("<{}>", "<{} id=x>", "</{}>")]
    return "<div>" + "".join(f"{chance.choice(pieces)}{chance.choice(['', ' ', f'w{n}.'])}" for n in range(150))


def letters(text):
    return re.sub(r"\W", "", text)


def test_the_lessons_have_every_note_and_described_boards():
    manuscript = read_manuscript(ROOT / "content" / "lessons", Problems(), for_print=False)
    book = made(ROOT / "content" / "lessons")
    text, notes = letters(book.text()), []
    for chapter in manuscript.chapters:
        for piece in (piece for layout in chapter.layouts for piece in chapter.games.plain(layout)):
            if hasattr(piece, "source"):
                notes += re.split(r"\{\w+\}`[^`]*`|\]\([^)]*\)", piece.source.text)
    for file in (ROOT / "content" / "lessons").glob("*.pgn"):
        notes += re.findall(r"\{([^}]*)\}", re.sub(r"\[%[^\]]*\]", "", file.read_text("utf-8")))
    assert len(notes) > 30
    assert [note for note in notes if letters(note) not in text] == []
    boards = [image for image in book.all("img") if "board" in image.get("class", "")]
    assert len(boards) > 20
    assert all(board.get("alt").endswith(".") and board.get("src") in book.names for board in boards)


@needs_corpus
def test_a_tournament_book_has_every_note():
    file, notes = CORPUS / "chess" / "newyork1924-annotated.pgn", []
    book = made(file, warnings=None)

    class Comments(chess.pgn.BaseVisitor):
        def visit_comment(self, comment):
            notes.extend([comment] if isinstance(comment, str) else comment)

        def parse_san(self, board, san):
            return chess.Move.null()

        def result(self):
            return True

    with open(file, encoding="utf-8", errors="replace") as games:
        count = sum(iter(lambda: chess.pgn.read_game(games, Visitor=Comments), None))
    text = letters(book.text())
    assert len(book.all("h1")) == count
    assert len(notes) > 1000
    assert len(book.data) < 10_000_000  # with boards as PNG it is several times that
    assert [note for note in notes if letters(re.sub(r"\[%[^\]]*\]", "", note)) not in text] == []


def test_epubcheck_passes_the_showcase_with_awkward_pages_added(tmp_path):
    files = {
        f"{folder}/{file.name}": file.read_bytes()
        for folder in ("games", "lessons", "archive")
        for file in (ROOT / "content" / folder).iterdir()
    }
    files |= {f"soup{seed}.md": tag_soup(seed) for seed in range(12)}
    files |= {
        "old.md": OLD_HTML,
        "tree.md": fence("chess", f"layout: tree\n{FRENCH}"),
        "ru.md": "---\ntitle: Таль & <Ботвинник>\n---\n## Ход ⩲[^1]\n\n![Фото](a.webp 'Зал')\n\n[^1]: Да.[^1]\n",
        "a.webp": picture("WEBP"),
    }
    book = made(site_of(tmp_path, files, "raw_html = true"), warnings=None)
    assert "Таль & <Ботвинник>" in book.text("contents")
    assert_valid(book, tmp_path)


def test_raw_html_keeps_its_words_and_loses_what_runs(tmp_path):
    site = site_of(tmp_path, {"a.md": OLD_HTML, "b.md": tag_soup(99)}, "raw_html = true")
    book = made(site, ["an e-book cannot show this page's <iframe>, so it is left out"])
    words = "Centred bold both after stray one two three late cap loose first second inner orphan cell Word run odd in"
    assert letters(words) in letters(book.text())
    assert re.findall(r"w\d+", book.text()) == re.findall(r"w\d+", tag_soup(99))
    assert not re.search(b"alert|onclick|hidden", book.read("chapter-1.xhtml"))
    assert book.link("odd ").get("href") == "https://example.org/a%20b%7Cc%25#d%23e"
    assert text_of(book.target(book.link("to it"))) == "named"


def test_text_from_a_game_file_stays_text(tmp_path):
    note = "<b>bold</b> &amp; *stars* #1 $x @y <img src=a.png>"
    (tmp_path / "a.pgn").write_text(f'[White "<i>A</i>"]\n[Black "B & C"]\n\n1. e4 {{{note}}} e5 *\n')
    book = made(tmp_path / "a.pgn")
    assert note in book.text()
    assert "<i>A</i> – B & C" in book.text("contents")


def test_links_reach_chapters_moves_figures_and_footnotes(tmp_path):
    files = {
        "a.md": "See [the mate](b.md#game-4w) and [all](b.md).[^n]\n\n[^n]: A footnote.\n",
        "b.md": fence("chess", f"id: game\n{SCHOLAR}")
        + fence("chess-diagram", "id: start\ncaption: Open\n1. d4")
        + "As {fig}`start` and {move}`game: 3. Qh5` show.",
    }
    book = made(site_of(tmp_path, files))
    assert text_of(book.target(book.link("the mate"))).endswith("4.\xa0Qxf7#")
    assert book.link("all").get("href") == "chapter-2.xhtml"
    assert text_of(book.target(book.link("3. Qh5"))) == "3.\xa0Qh5"
    assert "Open" in text_of(book.target(book.link("Fig. 1")))
    assert text_of(book.target(book.link("1"))) == "1. A footnote."
    assert text_of(book.target(book.link("1."))) == "1"


def test_solutions_wait_on_a_page_after_the_chapter(tmp_path):
    book = made(site_of(tmp_path, {"a.md": f"{QUIZ}\nLast words."}))
    assert book.text("chapter-1.").endswith("What now? White to move. (a) Nf3 (b) Ke2 Solution Last words.")
    assert book.text("chapter-1-2").startswith("Solutions Quiz 1 (a) Nf3 ✓ Correct")
    assert "Blocks all." in text_of(book.target(book.link("Solution")))
    assert "What now?" in text_of(book.target(book.link("Quiz 1")))


def test_figurines_are_pictures_that_read_as_letters(tmp_path):
    book = made(site_of(tmp_path, {"a.md": fence("chess", SCHOLAR)}))
    figurines = [image for image in book.all("img") if image.get("class") == "figurine"]
    assert [image.get("alt") for image in figurines][:5] == list("BNQNQ")
    assert Image.open(io.BytesIO(book.read(figurines[0].get("src")))).getextrema()[3] == (0, 255)


@pytest.mark.parametrize(
    ("text", "fonts"),
    [
        ("Plain", []),
        ("Edge ⩲", ["annotation"]),
        ("Таль", [f"SourceSerif4-{face}" for face in ("Regular", "Bold", "It")]),
    ],
)
def test_a_book_carries_the_fonts_that_it_needs(tmp_path, text, fonts):
    book = made(site_of(tmp_path, {"a.md": text}))
    assert [name[6:-4] for name in book.names if name.startswith("fonts/")] == fonts
    assert all(f"url(fonts/{font}.".encode() in book.read("style.css") for font in fonts)


def test_a_photograph_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    book = made(site_of(tmp_path, {"a.md": "![Hall](a.jpg)", "a.jpg": picture("JPEG", exif=exif)}))
    shown = Image.open(io.BytesIO(book.read(book.all("img")[0].get("src"))))
    assert (shown.size, dict(shown.getexif())) == ((20, 40), {})


def test_a_drawing_shows_its_text_whatever_font_it_names(tmp_path):
    drawing = SVG.format('<text y="15" font-family="Arial" fill="blue">Hi</text>')
    book = made(site_of(tmp_path, {"a.md": "![Plan](a.svg)", "a.svg": drawing}))
    red, _, blue, _ = Image.open(io.BytesIO(book.read(book.all("img")[0].get("src")))).getextrema()
    assert (red[1], blue[1]) == (0, 255)


@pytest.mark.parametrize("address", ["gone.png", "../../outside.png", "broken.svg", "linking.svg"])
def test_a_picture_that_cannot_be_had_leaves_the_earlier_book(tmp_path, address):
    (tmp_path / "outside.png").write_bytes(picture("PNG"))
    drawings = {"broken.svg": "<svg", "linking.svg": SVG.format(f'<image href="{tmp_path}/outside.png"/>')}
    site = site_of(tmp_path / "site", {"a.md": f"Text\n\n![Hall]({address})", **drawings})
    (earlier := tmp_path / "a.epub").write_bytes(b"earlier")
    done = cli_here("book", site, "-o", earlier)
    assert (done.returncode, earlier.read_bytes()) == (1, b"earlier")
    assert "a.md:3" in done.stderr
    assert address in done.stderr


def test_the_command_gives_the_same_bytes_as_another_process(tmp_path):
    site = site_of(tmp_path / "site", {"a.md": fence("chess", SCHOLAR) + QUIZ})
    assert cli("book", site, "-o", tmp_path / "a.EPUB").returncode == 0
    assert (tmp_path / "a.EPUB").read_bytes() == made(site).data
    assert {member.date_time[0] for member in made(site).zip.infolist()} == {1980}


def test_the_command_says_what_it_wrote(site):
    site.add({"a.md": "One", "b.md": "Two"})
    assert cli_here("book", ".", "-o", "a.epub", cwd=site.folder).stdout == "Wrote a book of 2 chapters to a.epub.\n"
