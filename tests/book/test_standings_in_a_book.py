"""A table of results away from its page: in a feed, an e-book and a PDF."""

import re
import subprocess
import zipfile
from html import unescape

import pytest
from helpers import fence, program

from sitegen.cli import main


@pytest.fixture
def post(site):
    results = "Round,White,Black,Result\n1,Ann,Bob,1-0\n2,Cy,Ann,½-½\n3,Bob,Cy,1-0\n"
    page = "---\ndate: 2026-01-02\n---\n" + fence("standings", "file: cup.csv")
    site.add({"cup.md": page, "cup.csv": results, "sitegen.toml": 'base_url = "https://example.org/"'})
    return site.folder / "content/cup.md"


def has_the_table_and_the_rounds(markup):
    text = " ".join(re.sub("<[^<>]*>", " ", markup).split())
    return re.search("1 Ann 1½ .* 2 Bob 1 .* 3 Cy ½ .*Round 3 Bob 1–0 Cy", text)


def test_in_a_feed(site, post):
    site.build()
    assert has_the_table_and_the_rounds(unescape((site.output / "feed.xml").read_text("utf-8")))


def test_in_an_e_book(post, tmp_path):
    assert main(["book", str(post), "-o", str(tmp_path / "cup.epub")]) == 0
    with zipfile.ZipFile(tmp_path / "cup.epub") as book:
        chapters = [book.read(name).decode() for name in book.namelist() if "chapter" in name]
    assert has_the_table_and_the_rounds("".join(chapters))


def test_in_a_pdf(post, tmp_path):
    assert main(["book", str(post), "-o", str(tmp_path / "cup.pdf")]) == 0
    command = [program("pdftotext"), "-raw", "-enc", "UTF-8", tmp_path / "cup.pdf", "-"]
    assert has_the_table_and_the_rounds(subprocess.run(command, capture_output=True, check=True).stdout.decode())
