"""Random pages with every kind of fence and key, taken through a whole site: HTML, page data, feed and pictures."""

import json
import re
import tempfile
from pathlib import Path
from xml.etree import ElementTree

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
BEARING_OFF = "XGID=-A----------------------a-:1:1:1:00:0:0:0:0:10"
PROMOTING = "1k6/3P4/8/8/8/8/8/R3K2R w KQ - 0 1"
FILES = {
    "g.pgn": '[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n1. e4 {[%eval 0.2]} e5 (1... c5 {x}) 2. Nf3 1-0\n\n'
    f'[White "C"]\n[FEN "{PROMOTING}"]\n\n1. d8=Q+ *\n\n[White "D"]\n\n*\n',
    "g.mat": " 3 point match\n Game 1\n A : 0      B : 0\n  1) 31: 8/5 6/5        64: 24/14\n"
    "  2)  Doubles => 2        Drops\n      Wins 1 point\n Game 2\n A : 1      B : 0\n  1) 42: 8/4 6/4\n",
    "g.sgf": "(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:1]PW[A]PB[B];W[31hefe]C[c]"
    "A[0][hefe E ver 3 0.5 0.1 0.0 0.1 0.0 0.2 2C][xuut E ver 3 0.5 0.1 0.0 0.1 0.0 0.1 0C]"
    "(;B[double];W[take])(;B[21ab]))",
}
# Values for each key, with | between them.
SHARED_KEYS = {
    "id": "a|b|game|é|a-1", "from": "a|game|diagram|quiz|game: 1", "game": "1|2|1-2|A|3", "range": "1-1|2-3|2|1-99",
    "caption": "*A* {move}`1`|[^n]|{alt}`e4`", "event": "E|?", "site": "S", "date": "2020.01.??|1858-13-40|0",
    "round": "1", "annotator": "N", "result": "1-0|draw|*", "start": "1|e4|2", "question": "Why {fig}`a`?",
    "choices": "shown|hidden", "boards": "all|notes|none", "show": "after|before|both",
    "orientation": "top|first", "palette": "print|x", "colors": "frame #123|light red", "comments": "markdown|text",
    "players": "A, B|?, B", "encoding": "cp1251|utf-16|hex", "link_moves": "yes|no", "report": "yes|no",
    "solver": "first|second", "set": "a|a, 26 of 30|a, 0 of 0", "layout": "steps|book|table|tree",
}  # fmt: skip
KEYS = {
    "chess": {
        "position": f"{PROMOTING}|Kg1 e4 / Kg8|7k/5Q2/6K1/8/8/8/8/8 b - - 0 99", "file": "g.pgn|g.mat",
        "arrows": "g1-f3 red|a1-a1", "highlight": "e4|e-file blue|rank-4", "white": "W", "black": "B",
        "letters": "en|de|descriptive", "print": "long|figurines|ru long", "turn": "white|black", "variant": "chess960",
        "pieces": "noto|tabler|.|missing",
    },
    "backgammon": {
        "position": f"{XGID}|{BEARING_OFF}|bar:1 24:2 6:5 off:2 / 13:5", "file": "g.mat|g.sgf",
        "arrows": "13/7|bar/20 red|6/off|6/6", "highlight": "5|7-12|bar|off|home", "home": "left", "color": "white",
        "roll": "31|66", "turn": "top|bottom", "cube": "2 top|none|64", "length": "1|5|money", "score": "0-4|1-2",
        "crawford": "yes", "jacoby": "yes", "edition": "2012|2013", "nactation": "no", "illegal": "allow",
        "candidates": "0|1", "partial": "yes|no",
    },
}  # fmt: skip
LINES = {
    "chess": [
        "",
        "1. e4|e5|2. Nf3|Nc6",
        "1. f3|e5|2. g4|Qh4#|0-1",
        "1. e4|(1. d4|d5|(1... --))|c5",
        "1. d8=Q+|Kb7|O-O",
    ],
    "backgammon": ["", "31P|42P|C|T|65R", "21$|(21S|43Z)|64H|C|P", "31: 8/5 6/5|66B|Resigns(1)", "21: 1/off", "31P|62"],
}
ANSWERS = {
    "chess": ["e4", "Nf3 Nc6", "Bc4", "d8=N", "--"],
    "backgammon": ["8/5 6/5", "31S", "65R", "C", "T", "62S 31P"],
}
REMARKS = [
    "!?", "$14", "±", "[#]", "{Text & <b>}", "{[%csl Ge4]}", "{[%cal Ra1a2,G13/7]}", "{[%csl R5]}", "{[%eval #-3]}",
    "{[%eval 0.3]}", "{[%clk 1:00:00]}", "{[#]}", "\n> A *note*[^n] {alt}`d4`\n", "\n> {alt}`31S` {move}`1`\n",
    "\nat 1\n> Note\n", "\n> # Head\n> - {moves}`game`\n",
]  # fmt: skip
PROSE = [
    "# Title {move}`1`", "{move}`e4` {move}`a: 2`", "{fig}`a` {fig}`diagram`", "{moves}`game` {moves}`quiz`",
    "{alt}`e4`", "[x](#game-1w) ![y](g.pgn)", "| a | b |\n|--|--|\n| {move}`31P` |", "Text[^n]\n\n[^n]: {fig}`a`",
    "> [!note]\n> 8/5* 6/3*", "```csv\na;b\n1;2\n```", "1. e4 e5", "<div>\n\n&amp; {{ x }}",
]  # fmt: skip
FRONT_MATTER = [
    'title: "C:\\archive \\ud83d"', "title: T", "tags: [a, b/c, É]", "authors: [A]", "card: game", "card: 'a: 1'",
    "toc: yes", "language: de", "images: shown", "aliases: [/old/]", "updated: 2021-01-01 10:00", "slug: s",
    "archive: ['g.*']", "boards: all", "show: both", "chess:\n  print: long", "menu: true", "extra: {a: [1]}",
]  # fmt: skip


def random_site(chance, mangled):
    """Files by name. Most of the page is sound, since a slip in reading leaves little to lay out."""
    parts = [_fence(chance) for _ in range(chance.randint(1, 4))] + chance.sample(PROSE, chance.randint(0, 2))
    chance.shuffle(parts)
    head = "\n".join(["date: 2020-01-02", *chance.sample(FRONT_MATTER, chance.randint(0, 2))])
    head, *parts = [mangled(chance, part) if chance.random() < 0.2 else part for part in (head, *parts)]
    files = {name: mangled(chance, text) if chance.random() < 0.3 else text for name, text in FILES.items()}
    return {**files, "p.md": f"---\n{head}\n---\n" + "\n\n".join(parts)}


def _fence(chance):
    game, kind = chance.choice(list(KEYS)), chance.choice(["", "-diagram", "-quiz"])
    values = SHARED_KEYS | KEYS[game]
    keys = chance.sample(list(values), chance.randint(0, 3))
    if chance.random() < 0.3:
        keys = list(dict.fromkeys([chance.choice(["file", "position", "from"]), *keys]))
    lines = [f"{key}: {chance.choice(values[key].split('|'))}" for key in keys]
    if "file" not in keys:
        lines.append(_annotated(chance, chance.choice(LINES[game]).split("|")))
    if kind == "-quiz":
        for mark, answer in zip("x ", chance.sample(ANSWERS[game], chance.randint(1, 2)), strict=False):
            lines.append(f"- [{mark}] {_annotated(chance, answer.split('|'))}")
    return "\n".join([f"```{game}{kind}", *lines, "```"])


def _annotated(chance, moves):
    return " ".join(f"{move} {chance.choice(REMARKS)}" if chance.random() < 0.25 else move for move in moves)


def exercise(files, draws):
    """Makes every file of the site, errors or not, and PNGs if `draws`. Returns whether there were no errors."""
    from sitegen.build.outcome import run_plan
    from sitegen.build.plan import plan_site
    from sitegen.build.runner import Runner
    from sitegen.build.stores import MemoryStore
    from sitegen.build.survey import survey_site
    from sitegen.content.site import Request, load_site
    from sitegen.problems import Problems, is_our_fault

    class CheckingStore(MemoryStore):
        def put(self, job, output, earlier):
            for path, file in output.files.items():
                if draws or not path.endswith(".png"):
                    _check_file(path, file.make())
            return super().put(job, output, earlier)

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "content").mkdir()
        for name, text in files.items():
            Path(folder, "content", name).write_text(text, "utf-8")
        runner = Runner(CheckingStore())
        survey = survey_site(load_site(Request(Path(folder), "https://example.org/")), runner)
        problems = Problems(run_plan(plan_site(survey), runner).problems)
    assert all(str(problem).encode() and not is_our_fault(problem) for problem in problems)
    return not problems.failed()


def _check_file(path, data):
    if path.endswith((".xml", ".svg")):
        ElementTree.fromstring(data)
    elif path.endswith(".html"):
        html = data.decode()
        assert not re.search("[\ue000-\ue003]", html), "a placeholder is left on the page"
        for page_data in re.findall(r'<script type="application/json"[^>]*>(.*?)</script>', html, re.DOTALL):
            json.loads(page_data)
