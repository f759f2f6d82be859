"""Deep trees are set as an opening book, and lose nothing by it."""

import gzip
import io
import random
import re
from collections import Counter

import chess.pgn
import pytest
from helpers import CORPUS, FRENCH, clean, fence, needs_corpus

from sitegen.blocks.fence import Fence, fence_types
from sitegen.games.record import all_plies
from sitegen.games.registry import games
from sitegen.layout.nodes import GameNode
from sitegen.layout.transpositions import transpositions
from sitegen.problems import Problems
from sitegen.render.page_games import PageGames
from sitegen.render.plain import Paragraph
from sitegen.source import Source
from sitegen.words import Words

OPENINGS = "31P (31S {The split.} 42P (42D)) 31P 42P (61P 42P 42P 43D 43D 21: 13/10)"


class Page:
    def __init__(self, text, game="chess"):
        problems, source = Problems(), Source(text)
        page = PageGames(problems, Words())
        self.layout = page.add(Fence(fence_types()[game], source, source.at()))
        self.html = "".join(part for part in page.html(self.layout) if isinstance(part, str))
        self.plain = [piece.text for piece in page.plain(self.layout) if isinstance(piece, Paragraph)]
        self.ids = Counter(re.findall(' id="([^"]+)"', self.html))
        self.frames = {frame.anchor: frame._replace(repeats="") for frame in self.layout.replays[0].frames}
        assert not problems, "\n".join(map(str, problems))

    @property
    def is_tree(self):
        (node,) = self.layout.nodes
        return isinstance(node, GameNode) and node.layout == "tree"


def random_tree(seed, plies=250, result="*"):
    """From so few moves that lines often meet."""
    chance, game = random.Random(seed), chess.pgn.Game({"Result": result})
    nodes = [game]
    while len(nodes) < plies:
        node = chance.choice(nodes)
        for _ in range(chance.randint(1, 9)):
            moves = [
                move for move in node.board().legal_moves if move.uci()[0] in "dg" and not node.has_variation(move)
            ]
            if not moves:
                break
            node = node.add_variation(chance.choice(moves[:4]), comment=chance.choice(["", "", f"note{len(nodes)}."]))
            nodes.append(node)
    return game.accept(chess.pgn.StringExporter(headers=False))


def test_a_tree_in_plain_text():
    plain = Page(f"layout: tree\n\n{FRENCH}").plain
    assert plain[:4] == ["Index of lines", "1. e4 e6 2. d4 d5", "A) 3. Nc3", "A1) 3… dxe4 4. Nxe4"]
    assert "A) 3. Nc3 · B) 3. Nd2 · C) 3. e5" in plain
    branch = plain.index("B) 3. Nd2")
    assert plain[branch + 1 : branch + 7] == [
        "Tarrasch's move.",
        "3… dxe4 4. Nxe4",
        "(4. Bc4 Nf6)",
        "4… Nd7",
        "Transposes to A11, 4… Nd7.",
        "As before.",
    ]
    assert any("Deep in a fold." in text and text.endswith("11. Qe2 ⩲)") for text in plain)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("chess", FRENCH),
        ("chess", "1. e4 (1. d4 (1. c4 e5 2. g3 Nf6 3. Bg2 d5) d5 2. c4 e6 3. Nc3 Nf6\n> Or {alt}`3... c5`.\n) 1-0"),
        ("chess", "1. e4"),
        ("chess", "link_moves: yes\n\n1. e4 e5 ({Not 1... a5 2. d4, or 2. Nf3.} 1... c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4)"),
        ("backgammon", OPENINGS),
        *(("chess", random_tree(seed)) for seed in range(3)),
    ],
    ids=lambda value: value[:10],
)
def test_a_tree_has_the_anchors_frames_pictures_and_notes_of_running_text(game, text):
    tree, book = (Page(f"layout: {layout}\n{text}", game) for layout in ("tree", "book"))
    assert tree.ids - Counter(["game--lines"]) == book.ids
    assert tree.frames == book.frames
    assert set(tree.layout.shown) == set(book.layout.shown)
    assert set(re.findall('href="#([^"]+)"', tree.html)) <= set(re.findall('href="#([^"]+)"', book.html)) | {*tree.ids}
    for output in (re.sub('href="data:[^"]*"', "", tree.html), " ".join(tree.plain)):
        assert sorted(re.findall(r"note\d+", output)) == sorted(re.findall(r"note\d+", text))


def test_backgammon_has_branches_too():
    assert any(text.startswith("B) ") for text in Page(f"layout: tree\n\n{OPENINGS}", "backgammon").plain)


def test_only_a_record_that_is_mostly_side_lines_becomes_a_tree_unasked():
    assert Page(random_tree(1)).is_tree
    assert not Page(f"layout: book\n\n{random_tree(1)}").is_tree
    assert not Page(random_tree(1, result="1-0")).is_tree
    assert not Page(FRENCH).is_tree


@pytest.mark.parametrize("seed", range(3))
def test_transpositions_agree_with_python_chess(seed):
    text = random_tree(seed)
    nodes = [chess.pgn.read_game(io.StringIO(text))]
    for node in nodes:
        nodes += node.variations
    goes_on = {node.board().epd() for node in nodes[1:] if node.variations}

    def epd(ply):
        return ply.after.board().epd()

    record = clean("chess", text)
    plies = {ply.anchor: ply for ply in all_plies(record.plies)}
    links = transpositions(games()["chess"], record.plies)
    assert links
    for anchor, other in links.items():
        assert other.anchor != anchor
        assert epd(other) == epd(plies[anchor]) and epd(other) in goes_on


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6", {}),  # a repetition
        ("1. d4 (1. Nf3 d5 2. d4) d5 2. Nf3 Nf6", {"1w-Nf3-2w": "2w"}),  # the counters and en passant differ
        ("1. e4 (1. e3 e6 2. e4 e5) e5 2. Nf3", {"1w-e3-2b": "1b"}),  # a move later
        ("1. e4 (1. e3 e5 2. e4) e5 2. Nf3", {}),  # the other side is to move
        ("1. d4 (1. c4 e6 2. d4 d5 3. g3) e6 2. c4 d5 3. Nc3 Nf6", {"1w-c4-2w": "2w"}),  # they meet and part
    ],
)
def test_what_counts_as_a_transposition(text, links):
    found = transpositions(games()["chess"], clean("chess", text).plies)
    assert {anchor: ply.anchor for anchor, ply in found.items()} == links


@needs_corpus
def test_a_real_repertoire_is_whole_within_400_kb(site):
    path = CORPUS / "chess" / "chessbase-repertoire.pgn"
    site.write("r.pgn", path.read_bytes())
    html = site.page(fence("chess", "file: r.pgn"))
    assert len(gzip.compress(html.encode(), 6)) <= 400_000
    nodes = [chess.pgn.read_game(io.StringIO(path.read_text("utf-8-sig")))]
    for node in nodes:
        nodes += node.variations
    assert len(set(re.findall(r' id="(game-\d[^"]*)"', html))) == len(nodes) - 1
    assert 'class="sg-index"' in html
