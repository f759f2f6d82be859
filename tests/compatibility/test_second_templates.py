"""What the second release gave to a site's own templates. Add to this file, but never change what is here."""

import shutil
from pathlib import Path

from helpers import FRENCH, fence
from PIL import Image

TEMPLATES = "themes/journal/templates"
CONTENT = Path(__file__).parent / "second_site" / "content"

SETTINGS = """
logo = "crest.png"
favicon = "crest.png"
accent = "#14603f"
footer = [{ title = "Privacy", url = "a.md" }]
menu = [{ title = "Teams", items = [{ title = "First", url = "a.md" }] }]
"""
PAGE = """{% extends "journal/page.html" %}
{% block look_styles %}{{ super() }}{% endblock %}
{% block content %}
[{{ site.logo }} {{ site.favicon }} {{ site.footer[0].title }} {{ site.menu[0].submenu[0].address }}]
{{ site.accent.light }} {{ site.accent.dark }} {{ site.accent.banner }} {{ site.menu[0].language }}
{{ page.credits }} {{ page.parts }} {{ page.pdf }} {{ page.card_alt }}
{% if page.image %}
[{{ page.image.address }} {{ page.image.alt }} {{ page.image.width }} {{ page.image.height }}] {{ page.image.copies }}
{% endif %}
{% if page.place %}[{{ page.place.number }} of {{ page.place.total }}]{% endif %}
{% endblock %}"""

# Each template, with the fields of its `node`. `[]` marks a list.
FIELDS = {
    "game": "id layout header caption move_list body",
    "diagram": "id header pictures label caption move position_ids[].name position_ids[].text body gallery",
    "quiz": "id header question picture caption body hides_choices answers analysis situation",
    "answer": "anchor right verdict choice line body open is_solution figures[].name figures[].value",
    "header": "title players[].name players[].side result facts",
    "run": "moves is_main_line asides",
    "move_table": "rows[].number rows[].first rows[].second",
    "step": "anchor number player move pictures body",
    "step_rows": "players rows[].number rows[].first rows[].second is_first",
    "board": "pictures anchor lead move tail",
    "note": "prose paragraphs",
    "variation": "body",
    "line_index": "anchor title moves entries[].label entries[].anchor entries[].moves entries[].entries",
    "fork": "entries[].label",
    "branch": "label move path index_anchor body",
    "fold": "moves verdict[].text verdict[].meaning body",
    "transposition": "lead label move anchor tail",
    "analysis": "title columns rows[].rank rows[].move "
    "rows[].cells[].text rows[].cells[].detail rows[].badge footnotes folded",
    "score_sheet": "table download",
    "report": "title figures graph.title graph.lines graph.levels graph.games graph.by_game mistakes[].place "
    "mistakes[].player mistakes[].seat mistakes[].move mistakes[].best "
    "mistakes[].loss mistakes_title best_title method",
    "ending": "text stopped",
    "graph": "title caption columns[].anchor columns[].label columns[].lead scale[].label scale[].lead",
    "download": "name saved_as label text",
}
FUNCTIONS = "render render_all move moves board comment linked prose download_address t"
BLOCKS = [
    fence("chess", f"layout: tree\n\n{FRENCH}"),
    fence("chess", "layout: table\n\n1. e4 {[%eval 0.3]} e5 {[%eval 0.2]} (1... c5) 2. f4 {[%eval -0.4]}\n> Bold\n1-0"),
    fence("chess-diagram", "1. e4"),
    fence("backgammon", "file: match.mat\n\nat game 2, Double\n> Too early."),
    fence("backgammon", "file: analysed.sgf"),
    fence("backgammon-quiz", "file: analysed.sgf\nrange: 2-2\nchoices: shown"),
]


def use(expression):
    """Jinja that prints nothing, and fails if a name is missing."""
    items, _, field = expression.partition("[]")
    if field:
        return f"{{% for item in {items} %}}{use('item' + field)}{{% endfor %}}"
    return f"{{% if {expression} %}}{{% endif %}}"


def test_a_pages_variables(site):
    Image.new("RGB", (60, 40)).save(site.folder / "content/crest.png")
    shutil.copytree(CONTENT / "lessons", site.folder / "content/lessons")
    page = "---\nimage: crest.png\nimage_alt: Crest\n---\n"
    site.add({"sitegen.toml": SETTINGS, f"{TEMPLATES}/page.html": PAGE, "a.md": page}).build()
    assert "[crest.png crest.png Privacy a/]" in site.html("a")
    assert "[crest.png Crest 60 40]" in site.html("a")
    assert "[2 of 2]" in site.html("lessons/cutting-off")


def test_the_parts_of_a_game(site):
    functions = "".join(map(use, FUNCTIONS.split()))
    for name, fields in FIELDS.items():
        uses = "".join(use(f"node.{field}") for field in fields.split())
        ours = f'{{% include "sitegen/game_blocks/{name}.html" %}}'
        site.write(f"{TEMPLATES}/game_blocks/{name}.html", f"{functions}{uses}<!--own {name}-->{ours}")
    site.write("match.mat", (CONTENT / "games/match.mat").read_bytes())
    site.write("analysed.sgf", (CONTENT / "analysed.sgf").read_bytes())
    html = site.page("---\nimages: none\n---\n" + "\n".join(BLOCKS))
    assert [name for name in FIELDS if f"<!--own {name}-->" not in html] == []
