"""Sites of many shapes, each at any size. The tests count the work that they take, and `growth` times it."""

from collections.abc import Callable
from typing import NamedTuple

from helpers import fence

_MOVES = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6"
_BLOG = {"sitegen.toml": 'base_url = "https://example.org/"\n'}


class Shape(NamedTuple):
    files: Callable[[int], dict[str, str]]
    size: int  # the smaller of the two that are timed
    is_broken: bool = False  # has one mistake for each unit of its size


def _game(number):
    tags = f'[Event "Open"]\n[Site "Town"]\n[White "White{number}, A."]\n[Black "Black{number}, B."]\n[Result "*"]'
    return f"{tags}\n\n{_MOVES} *\n\n"


def _pages(count, text):
    return {f"page-{number}.md": text(number) for number in range(count)}


def _one_page(count, *paragraphs):
    return {"page.md": "\n\n".join(paragraph(number) for paragraph in paragraphs for number in range(count))}


def _post(tags):
    return f"---\ndate: 2020-01-01\ntags: [{', '.join(f'tag{tag}' for tag in tags)}]\n---\nText.\n"


def _diagram(number):
    return fence("chess-diagram", f"id: figure{number}\n1. e4")


def _named_game(number):
    return fence("chess", f"id: round{number}\n{_MOVES}")


def _from_one_file(count, choice):
    pages = _pages(count, lambda number: fence("chess", f"file: all.pgn\ngame: {choice(number * 10)}"))
    return pages | {"all.pgn": "".join(map(_game, range(count * 10)))}


def games_by_number(count):
    return _from_one_file(count, lambda number: number + 1)


def games_by_name(count):
    return _from_one_file(count, lambda number: f"White{number} vs Black{number}")


def own_game_files(count):
    pages = _pages(count, lambda number: fence("chess", f"file: game-{number}.pgn"))
    return pages | {f"game-{number}.pgn": _game(number) for number in range(count)}


def missing_game_files(count):
    return _pages(count, lambda number: fence("chess", f"file: game-{number}.pgn"))


def broken_page_links(count):
    return _pages(count, lambda number: f"[Next](paeg-{number}.md)")


def broken_addresses(count):
    return _pages(count, lambda number: f"[Next](/paeg-{number}/)")


def broken_anchors(count):
    return _one_page(count, lambda number: f"## Round {number}", lambda number: f"[See](#ruond-{number})")


def tags_on_one_post(count):
    return {"post.md": _post(range(count))}


def tags_with_feeds(count):
    return tags_on_one_post(count) | _BLOG


def tags_across_posts(count):
    return _pages(count, lambda number: _post(["", number, number + 1])) | _BLOG


def folders_of_posts(count):
    return {f"event-{number}/report.md": _post([]) for number in range(count)}


def linked_diagrams(count):
    return _one_page(count, _diagram, lambda number: f"[See](#figure{number}) {{fig}}`figure{number}`")


def broken_figure_references(count):
    return _one_page(count, _diagram, lambda number: f"{{fig}}`fgure{number}`")


def move_references(count):
    return _one_page(count, _named_game, lambda number: f"{{move}}`round{number}: 2. Nf3`")


def move_references_without_id(count):
    files = _one_page(count, _named_game, lambda _: "{move}`1. d4`")
    return {"page.md": fence("chess", "1. d4") + files["page.md"]}


def broken_move_references(count):
    references = _one_page(count, lambda number: f"{{move}}`{number + 1}. Nh3`")
    return {"page.md": fence("chess", "Nf3 Nf6 Ng1 Ng8 " * (count // 2)) + references["page.md"]}


SHAPES = {
    shape.files.__name__: shape
    for shape in (
        Shape(games_by_number, 20),
        Shape(games_by_name, 20),
        Shape(own_game_files, 200),
        Shape(missing_game_files, 60, is_broken=True),
        Shape(broken_page_links, 60, is_broken=True),
        Shape(broken_addresses, 60, is_broken=True),
        Shape(broken_anchors, 100, is_broken=True),
        Shape(tags_on_one_post, 100),
        Shape(tags_with_feeds, 100),
        Shape(tags_across_posts, 100),
        Shape(folders_of_posts, 100),
        Shape(linked_diagrams, 300),
        Shape(broken_figure_references, 100, is_broken=True),
        Shape(move_references, 100),
        Shape(move_references_without_id, 100),
        Shape(broken_move_references, 100, is_broken=True),
    )
}
