"""A page written in HTML, as our Markdown."""

from __future__ import annotations

import html

from bs4 import BeautifulSoup
from bs4.element import Tag
from markdownify import MarkdownConverter

_TABLE_PARTS = ("thead", "tbody", "tfoot", "tr", "td", "th", "caption")
_MOST_MERGED = 100  # rows or columns in one cell
_ANCHOR = "sitegen-anchor"
# What links lead to. The ids of larger elements are mostly there for styles and scripts.
_PLACES = ("a", "span", "p", "h2", "h3", "h4", "h5", "h6", "td", "th")


def markdown(text: str) -> str:
    soup = BeautifulSoup(text, "html.parser")
    _mark_anchors(soup)
    for table in soup.find_all("table"):
        if table.find("table"):
            _take_apart(table)
        else:
            _square_off(table, soup)
    return _Converter(heading_style="atx", escape_misc=True, table_infer_header=True).convert_soup(soup)


class _Converter(MarkdownConverter):
    def convert_sitegen_anchor(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "" if "_noformat" in parent_tags else f'<a id="{html.escape(str(el["id"]))}"></a>'


def _mark_anchors(soup: BeautifulSoup) -> None:
    seen = set()
    for place in soup.find_all(_PLACES):
        name = place.get("id") or (place.get("name") if place.name == "a" else None)
        if name and name not in seen:
            seen.add(name)
            place.insert(0, soup.new_tag(_ANCHOR, id=str(name)))


def _take_apart(table: Tag) -> None:
    """A table that holds tables lays out the page. Its cells follow one another, as a phone needs."""
    for part in table.find_all(_TABLE_PARTS):
        if part.find_parent("table") is table:
            part.name = "div"
    table.name = "div"


def _square_off(table: Tag, soup: BeautifulSoup) -> None:
    """Markdown cannot merge rows, and the first row sets the width. Empty cells keep the rest in their columns."""
    rows = table.find_all("tr")
    covered: set[tuple[int, int]] = set()  # rows and columns that a cell from above reaches into
    widths = []
    for number, row in enumerate(rows):
        column = 0
        for cell in row.find_all(("td", "th")):
            while (number, column) in covered:
                cell.insert_before(soup.new_tag(cell.name))
                column += 1
            columns = range(column, column + _span(cell, "colspan"))
            rows_below = range(number + 1, min(number + _span(cell, "rowspan"), len(rows)))
            covered.update((below, each) for below in rows_below for each in columns)
            cell["colspan"] = str(len(columns))
            column = columns.stop
        widths.append(column)
    if rows:
        rows[0].extend([soup.new_tag("th") for _ in range(max(widths) - widths[0])])


def _span(cell: Tag, attribute: str) -> int:
    written = str(cell.get(attribute, ""))[:9]
    return min(max(int(written), 1), _MOST_MERGED) if written.isdecimal() else 1
