"""`sitegen book`: a page, a folder or a game file as a PDF or an e-book."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from sitegen.book.epub import epub_file
from sitegen.book.manuscript import read_manuscript
from sitegen.book.pdf import pdf_file
from sitegen.cli import console
from sitegen.cli.output_file import check_writable, say_written, write_file
from sitegen.problems import Location, Problems


def book(arguments: Namespace) -> int:
    suffix, problems = Path(arguments.output).suffix.lower(), Problems()
    if suffix not in (".pdf", ".epub"):
        arguments.usage_error("the file's name must end in .pdf or .epub")
    if suffix == ".epub" and arguments.worksheet:
        arguments.usage_error("a worksheet is for paper, so the file's name must end in .pdf")
    with problems.caught(), problems.guarded(Location(arguments.path)):
        check_writable(arguments.output)
        manuscript = read_manuscript(
            Path(arguments.path), problems, for_print=suffix == ".pdf", as_puzzles=arguments.worksheet
        )
        if not problems.failed():
            if suffix == ".epub":
                data = epub_file(manuscript, problems)
            else:
                data = pdf_file(manuscript, problems, arguments.paper, arguments.worksheet)
            if not problems.failed():
                write_file(arguments.output, data)
    console.print_problems(problems)
    if problems.failed():
        return 1
    what = "a worksheet" if arguments.worksheet else f"a book of {console.counted(len(manuscript.chapters), 'chapter')}"
    say_written(arguments.output, what)
    return 0
