"""Random trees of plays, dances and cube actions survive every format that can hold them."""

import json
import random

import gnubg
import pytest
from helpers import clean, cli_here, fence, read
from random_games import backgammon_plies
from sgfmill import sgf_grammar

from sitegen.games.backgammon.formats.export import write_fence
from sitegen.games.backgammon.formats.ids import format_xgid
from sitegen.games.backgammon.formats.sgf_export import write_sgf
from sitegen.games.backgammon.rules.plays import Play, format_dice, legal_plays, roll
from sitegen.games.backgammon.rules.state import after_cube, after_play
from sitegen.games.record import all_plies
from sitegen.problems import Problems


class RandomTree:
    """A fence, with the position after each turn under the word in its comment."""

    def __init__(self, seed):
        self.chance, self.positions = random.Random(seed), {}
        plies = backgammon_plies(seed)
        self.start = format_xgid(plies[self.chance.randrange(2, len(plies) - 4)].before._replace(dice=None))
        self.text = self.line(clean("backgammon", "", position=self.start).start, 8, 3)

    def turn(self, state):
        if state.offers:
            action = self.chance.choice(["take", "take", "pass"])
            return action, after_cube(state, action)
        if state.owner in (None, state.turn) and self.chance.random() < 0.2:
            return "double", after_cube(state, "double")
        dice = roll(self.chance.randint(1, 6), self.chance.randint(1, 6))
        play = self.chance.choice(legal_plays(state.board, dice) or [Play((), state.board)])
        steps = " ".join(f"{step.origin}/{step.to}" for step in play.steps)
        return f"{format_dice(dice)}: {steps or 'no play'}", after_play(state, play.result)

    def line(self, state, length, depth):
        parts = []
        while len(parts) < length and not state.outcome():
            (text, after), word = self.turn(state), f"word{len(self.positions)}"
            self.positions[word] = format_xgid(after)
            text += self.chance.choice(["", "", " !", " ?", " ?!", " !?", " ??", " !!"])
            text += self.chance.choice([f" {{{word}}}", f"\n> {word}\n"])
            text += self.chance.choice(["", "", " {[%csl Gbar,G7] [%cal G6/off]}"])
            while depth and self.chance.random() < 0.35:
                intro = self.chance.choice(["", "{or} "])
                text += f" ({intro}{self.line(state, self.chance.randint(1, 3), depth - 1)})"
            parts.append(text)
            state = after
        return " ".join(parts)

    def record(self):
        return clean("backgammon", self.text, position=self.start)


def shape(plies):
    return [
        (
            ply.anchor,
            format_xgid(ply.after),
            [note.text for note in ply.notes],
            ply.glyphs,
            [mark[:2] for mark in ply.marks],
            [([note.text for note in line.intro], shape(line.plies)) for line in ply.variations],
        )
        for ply in plies
    ]


@pytest.mark.parametrize("seed", range(12))
def test_a_tree_reads_back_from_a_fence_and_from_sgf(seed):
    tree = RandomTree(seed)
    record = tree.record()
    assert {ply.notes[0].text: format_xgid(ply.after) for ply in all_plies(record.plies)} == tree.positions
    moves = write_fence([record], Problems()).partition("\n\n")[2]
    assert shape(clean("backgammon", moves, position=tree.start).plies) == shape(record.plies)
    assert shape(clean("backgammon", write_sgf([record], Problems())).plies) == shape(record.plies)


def _paths(tree, before=()):
    nodes = [*before, *tree.sequence]
    if not tree.children:
        yield nodes
    for child in tree.children:
        yield from _paths(child, nodes)


def _node_text(node):
    """sgfmill's own writer sorts the properties, and gnubg needs AE before AB."""
    return ";" + "".join(f"{key}[{b']['.join(values).decode()}]" for key, values in node.items())


_ENDS = """
found = []
for text in given:
    open("line.sgf", "w").write(text)
    gnubg.command("load match line.sgf")
    gnubg.command("next")  # a game of one play opens before that play
    found.append([sorted(gnubg.board()), gnubg.cubeinfo()["cube"]])
"""


def test_gnu_backgammon_agrees_on_where_every_branch_of_our_sgf_ends():
    """It follows only the first branch of a fork, so sgfmill lays out each path as a game of its own."""
    lines, ours = [], []
    for seed in range(6):
        record = RandomTree(seed).record()
        after = {ply.notes[0].text: ply.after for ply in all_plies(record.plies)}
        for nodes in _paths(sgf_grammar.parse_sgf_game(write_sgf([record], Problems()).encode())):
            lines.append(f"({''.join(map(_node_text, nodes))})")
            end = after[nodes[-1]["C"][0].decode()]
            ours.append([sorted(list(side[1:]) for side in end.sides), end.cube])
    assert len(lines) > 30
    theirs, _ = gnubg.script(_ENDS, lines)
    assert [line for line, their, our in zip(lines, theirs, ours, strict=True) if their != our] == []


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("{a ] b \\ c é} -31P C Beaver Raccoon Take 42P Resigns(8)", {"jacoby": "yes"}),
        ("31P 62 {What now?}", {"length": "7", "score": "6-2", "crawford": "yes"}),
        ("8/5 6/5 (24/23 13/10 64H)", {"roll": "31", "cube": "4 top"}),
        ("", {"position": "6:2 / bar 6:2", "turn": "top", "roll": "21"}),
        ("31P (21S (21$ (21U))) 62S", {}),
    ],
)
def test_sgf_keeps_how_a_game_starts_and_ends(text, keys):
    record, problems = clean("backgammon", text, **keys), Problems()
    again = clean("backgammon", write_sgf([record], problems))
    assert (again.start, again.end, again.outcome) == (record.start, record.end, record.outcome)
    assert shape(again.plies) == shape(record.plies)
    assert [note.text for note in (*again.intro, *again.closing)] == [n.text for n in (*record.intro, *record.closing)]
    assert not problems


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("53P (53S [P S11])", "tables of analysis"),
        ("53P (53S {[%csl R5]})", "colours"),
        ("53P 62S C (No double 31P)", "No double"),
        ("62S (62S 55A F)", "not recorded"),
    ],
)
def test_sgf_says_what_it_leaves_out(text, message):
    problems = Problems()
    again = clean("backgammon", write_sgf([clean("backgammon", text)], problems))
    assert [message in problem.message for problem in problems] == [True]
    assert any(ply.variations for ply in again.plies)


def test_a_fence_says_that_it_leaves_out_the_analysis_in_a_variation():
    problems = Problems()
    write_fence([clean("backgammon", "53P (53S [P S11])")], problems)
    assert ["tables of analysis" in problem.message for problem in problems] == [True]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("21$ (21S Resigns 64H) 65R", "already over"),
        ("21$ (21S\n> A note (with brackets))\n65R", "on a line of its own"),
        ("21$ 65R 31 (31P) (31S)", "write a play first"),
    ],
)
def test_a_slip_in_a_variation_is_named(text, said):
    (error,) = read("backgammon", text)[1]
    assert said in f"{error.message} {error.hint}"


def test_convert_takes_a_tree_from_a_page_through_sgf_and_markdown(tmp_path):
    (tmp_path / "a.md").write_text(fence("backgammon", "21$ (21S {split} 64H (43D) C P (T)) 65R"))
    assert cli_here("convert", tmp_path / "a.md", "--to", "sgf", "-o", tmp_path / "b.sgf").returncode == 0
    assert cli_here("convert", tmp_path / "b.sgf", "--to", "markdown", "-o", tmp_path / "c.md").returncode == 0
    first, last = (json.loads(cli_here("convert", tmp_path / name, "--to", "json").stdout) for name in ("a.md", "c.md"))
    assert first["games"][0]["plies"][0]["variations"][0][0]["notes"] == ["split"]
    assert first["games"][0]["plies"] == last["games"][0]["plies"]


def test_at_lines_and_references_reach_into_a_variation_of_a_file(site):
    (site.folder / "content").mkdir(exist_ok=True)
    tree = write_sgf([clean("backgammon", "21$ (21S 64H (43D)) 65R")], Problems())
    (site.folder / "content" / "tree.sgf").write_text(tree)
    html = site.page(fence("backgammon", "id: t\nfile: tree.sgf\n\nat 43D\n> Two down.") + "\nSee {move}`t: 43`.")
    assert html.index('id="t-1-21s-2-43d"') < html.rindex("Two down.") < html.index('id="t-2"')
    assert 'href="#t-1-21s-2-43d"' in html.rpartition("See ")[2]
