"""The `csv` fence: a spreadsheet's rows as a table."""

from __future__ import annotations

import csv
import io
import re
from html import escape

from sitegen.blocks.fence import read_keys
from sitegen.blocks.includes import Folder
from sitegen.options import Value
from sitegen.problems import AuthorError, Problems
from sitegen.source import Source

_KEYS = ("file", "caption", "encoding")
_NUMBER = re.compile(r"[-+−]?[\d.,\s]*[\d½]\s?%?|[-–]?")


def csv_table(body: Source, folder: Folder, problems: Problems, encoding: Value | None = None) -> str:
    """`encoding` is the page's or the site's. Raises AuthorError."""
    options, source = read_keys(body, _KEYS, problems)
    if "file" in options:
        source = folder.read(folder.find(options["file"]), options.get("encoding", encoding))
        problems += source.doubts
    titles, numbered = numbered_rows(source, problems)
    rows = [cells for _, cells in numbered]
    caption = options.text("caption") or " · ".join(titles)
    numeric = [all(_NUMBER.fullmatch(row[column]) for row in rows[1:]) for column in range(len(rows[0]))]
    kinds = [' class="number"' if is_number else "" for is_number in numeric]
    head = "".join(
        f'<th scope="col"{kind}>{escape(cell)}</th>' if cell else "<td></td>"
        for kind, cell in zip(kinds, rows[0], strict=True)
    )
    cells = (
        "".join(f"<td{kind}>{escape(cell)}</td>" for kind, cell in zip(kinds, row, strict=True)) for row in rows[1:]
    )
    title = f"<caption>{escape(caption)}</caption>" if caption else ""
    return (
        f'<div class="table" tabindex="0"><table>{title}'
        f"<thead><tr>{head}</tr></thead><tbody>{''.join(f'<tr>{row}</tr>' for row in cells)}</tbody></table></div>\n"
    )


def _parse(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return [(reader.line_num, cells) for row in reader if any(cells := [cell.strip() for cell in row])]


def _regularity(rows: list[tuple[int, list[str]]]) -> int:
    """How many rows have the commonest number of cells, if that is more than one."""
    widths = [len(cells) for _, cells in rows[:200] if len(cells) > 1]
    return max(map(widths.count, set(widths)), default=0)


def numbered_rows(source: Source, problems: Problems) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The titles above the table, and its rows, all of one length, each with its line's number."""
    text, delimiters = source.text, "\t;,|"
    if stated := re.match(r'"?sep=(.)"?\n', text):  # Excel's way of naming the delimiter
        text, delimiters = text[stated.end() - 1 :], stated[1]
    try:
        # csv.Sniffer is misled by title rows and decimal commas; the earliest delimiter wins a tie.
        rows = max((_parse(text, delimiter) for delimiter in delimiters), key=_regularity)
    except csv.Error as error:
        raise AuthorError(source.at(), f"cannot read this table: {error}", "is a closing quote missing?") from None
    if not rows:
        raise AuthorError(
            source.at(), "this table has no rows", "name a CSV file with file:, or type the rows in the fence"
        )
    if text.count('"') % 2 and any("\n" in cell for cell in rows[-1][1]):
        raise AuthorError(source.at(source.text.rindex('"')), "a quote is opened and never closed", 'close it with "')
    titles = []
    while (
        len(rows) > 1 and sum(map(bool, rows[0][1])) == 1 and any(sum(map(bool, cells)) > 1 for _, cells in rows[1:9])
    ):
        titles.append("".join(rows.pop(0)[1]))
    width = len(rows[0][1])
    for line, cells in rows:
        if any(cells[width:]):
            where = source.at(source.lines()[line - 1][0])
            problems.warn(
                where, "this row has more cells than the heading row", "put quotes round a cell that holds a comma"
            )
    columns = [
        c for c in range(max(len(cells) for _, cells in rows)) if any(any(cells[c : c + 1]) for _, cells in rows)
    ]
    return titles, [
        (line, [cells[column] if column < len(cells) else "" for column in columns]) for line, cells in rows
    ]
