"""The pieces that every format's tables are made of. They read well with no style, as in a feed or a book."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from sitegen.results.pairings import Pairing, by_round, halves
from sitegen.words import Words


def linked(text: str, address: str) -> str:
    return f'<a href="{escape(address)}">{escape(text)}</a>' if address else escape(text)


def table(kind: str, headings: Sequence[str], rows: Iterable[Sequence[str]], caption: str = "") -> str:
    """The cells are HTML, and the headings and caption text."""
    title = f"<caption>{escape(caption)}</caption>" if caption else ""
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in headings)
    head = f"<thead><tr>{head}</tr></thead>" if head else ""
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f'<div class="table {kind}" tabindex="0"><table>{title}{head}<tbody>{body}</tbody></table></div>\n'


def placed_name(place: str, name: str) -> str:
    """One cell, so that both stay put while the table scrolls."""
    return f'<span class="sg-place">{place}</span> {escape(name)}'


def note(text: str) -> str:
    return f'<p class="sg-legend">{escape(text)}</p>\n'


def round_title(name: str, words: Words) -> str:
    return words("round_number", number=name) if name.isdecimal() else name or words("games")


def folded(title: str, html: str) -> str:
    return f"<details><summary>{escape(title)}</summary>{html}</details>\n"


def pairing_row(pairing: Pairing, words: Words) -> list[str]:
    if not pairing.second and not any(pairing.teams):
        points = halves(pairing.score.first) if pairing.score else ""
        return [escape(pairing.first), points, f"<em>{escape(words('results_bye'))}</em>"]
    result = linked(str(pairing.score or "·"), pairing.game)
    if pairing.delay and not pairing.score:
        result = f"<small>{linked(pairing.delay, pairing.game)}</small>"
    return [escape(pairing.first or "–"), result, escape(pairing.second or "–")]


def rounds_html(pairings: Sequence[Pairing], words: Words) -> str:
    html = []
    for name, games in by_round(pairings).items():
        rows = [pairing_row(game, words) for game in sorted(games, key=lambda game: not game.second)]
        dates = {game.date for game in games}
        title = " · ".join(filter(None, (round_title(name, words), dates.pop() if len(dates) == 1 else "")))
        html.append(folded(title, table("sg-pairings", (), rows)))
    return "".join(html)
