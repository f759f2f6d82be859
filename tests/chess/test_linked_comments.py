"""`link_moves` on a real annotated file, checked with python-chess."""

import re

import chess
from helpers import CORPUS, needs_corpus

from sitegen.blocks.fence import Fence, fence_types
from sitegen.blocks.includes import Folder
from sitegen.blocks.prose import numbered_runs
from sitegen.blocks.reading import BlockReader
from sitegen.games.record import all_plies
from sitegen.layout.boards import BlockBoards
from sitegen.layout.comment_moves import linked_comment
from sitegen.layout.names import PageNames
from sitegen.layout.nodes import NoteContext
from sitegen.problems import Location, Problems
from sitegen.source import Source
from sitegen.words import Words


class Plies(BlockBoards):
    """Keeps the plies, and draws nothing."""

    def add_frame(self, *_):
        pass

    def add_line(self, *_):
        pass


def comments():
    """Each comment on a move, with the plies that its links lead to."""
    reader = BlockReader(Problems(), Words(), folder=Folder(CORPUS, CORPUS / "chess"))
    body = Source("file: newyork1924-annotated.pgn\nlink_moves: yes\ngame: 1-30")
    for block in reader.read(Fence(fence_types()["chess"], body, Location("p.md", 1))):
        boards = Plies(block, PageNames(Problems()))
        for ply in all_plies(block.record.plies):
            context = NoteContext(block.id, ply.before, block.anchor(ply), block.id, ply, block.anchor(ply))
            for note in ply.notes:
                yield ply, note.text, linked_comment(block, boards, note.text, context), boards.alternatives


@needs_corpus
def test_every_linked_move_is_legal_where_its_comment_stands():
    linked = unlinked = 0
    for noted, written, text, plies in comments():
        assert text == written
        links = getattr(text, "links", ())
        passed = chess.Board(noted.after.fen())
        passed.push(chess.Move.null())
        reached = {noted.before.fen(), noted.after.fen()}
        for link in links:
            ply = plies[link.anchor]
            board = chess.Board(ply.before.fen())
            assert board.fen() in reached or (board.epd() == passed.epd() and "threat" in text.lower()), text
            number, dots, move = re.fullmatch(
                r"(?:(\d+) ?([. ]+))?\s*(.+?)[!?]*", text[link.start : link.end], re.S
            ).groups()
            assert not number or (int(number), dots.strip() == ".") == (board.fullmove_number, board.turn), text
            board.push_san(move)
            assert board.fen() == ply.after.fen(), text
            reached.add(board.fen())
        starts = [run.start in {link.start for link in links} for run in numbered_runs(text)]
        linked, unlinked = linked + starts.count(True), unlinked + starts.count(False)
    print(f"{linked} runs linked, {unlinked} not")
    assert linked > unlinked > 0
