"""A quiz: its question, its answers, and the moves on the board that make each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from sitegen.blocks.block import Answer, Block
from sitegen.games.protocol import Span, View
from sitegen.games.record import Note, Ply, Table
from sitegen.layout import views
from sitegen.layout.boards import BlockBoards, QuizMoves, ReplayBoard
from sitegen.layout.header import header
from sitegen.layout.move_input import move_input
from sitegen.layout.moves import flagged, move_node, number_in_prose, text_of
from sitegen.layout.nodes import AnswerNode, BoardNode, Footnote, MoveNode, Node, NoteContext, QuizNode, TableNode
from sitegen.layout.puzzle import ends_in_mate, is_puzzle, last_move_view, lay_out_puzzle, other_mates
from sitegen.layout.set_up import SetUpText
from sitegen.layout.tables import cell_node
from sitegen.layout.text import BlockText


class _QuestionText(SetUpText):
    """Analysis would give the answer away, so it is kept for after the answers."""

    def __init__(self, block: Block, boards: BlockBoards) -> None:
        super().__init__(block, boards)
        self.analysis: list[TableNode] = []

    def table(self, table: Table, context: NoteContext) -> Iterator[Node]:
        for node in super().table(table, context):
            if isinstance(node, TableNode):
                self.analysis.append(node._replace(folded=True))
            else:
                yield node


class _AnswerText(BlockText):
    def __init__(self, block: Block, boards: BlockBoards, answer: Answer, anchor: str) -> None:
        super().__init__(block, boards, anchor)
        self._answer, self._anchor = answer, anchor

    def anchor(self, ply: Ply) -> str:
        return _answer_anchor(self._anchor, self._answer, ply)

    def body(self) -> Iterator[Node]:
        block, record = self.block, self._answer.record
        # An {alt} in any note on the answer is another answer to the question.
        question = self.context(record.plies[0])
        if record.marks and block.boards != "none":
            yield BoardNode(self.boards.show({f"{self._anchor}-start": View(question.position, marks=record.marks)}))
        yield from self.remarks(record.intro, question)
        for ply in record.plies:
            if views.asks_for_board(block, ply):
                yield self.board(ply)._replace(anchor="")
            noted = question._replace(noted=ply, noted_frame=self.anchor(ply))
            for remark in ply.remarks:
                yield from self.remarks([remark], noted if isinstance(remark, Note) else self.context(ply))
        yield from self.remarks(record.closing, noted)


class _SolutionText(_AnswerText):
    """A solution from a file is set as in a book, with each note and variation at its move."""

    def linked(self, move: MoveNode, ply: Ply, has_board: bool) -> MoveNode:
        # The first move's anchor is on the answer itself.
        return super().linked(move, ply, has_board or ply is self._answer.plies[0])

    def board(self, ply: Ply) -> BoardNode:
        board = super().board(ply)
        return board._replace(anchor="") if ply is self._answer.plies[0] else board

    def has_board(self, ply: Ply, is_main_line: bool) -> bool:
        return views.asks_for_board(self.block, ply)

    def body(self) -> Iterator[Node]:
        record = self._answer.record
        yield from self.line(record.plies, is_main_line=True)
        last = self.anchor(record.plies[-1])
        yield from self.remarks(record.closing, NoteContext(self.block.id, record.end, f"{self._anchor}-end", last))


def lay_out_quiz(block: Block, boards: BlockBoards) -> tuple[QuizNode, ReplayBoard]:
    view, text = views.question_view(block), _QuestionText(block, boards)
    if block.puzzle and block.record.plies:
        view = last_move_view(view.position, block.record.plies[-1])._replace(marks=view.marks)
    boards.add_frame(block.id, "", view, "", "")
    node = QuizNode(
        id=block.id,
        header=header(block),
        question=text.keyed_prose("question") or _default_question(block),
        picture=boards.show_frame(block.id)[0],
        caption=text.keyed_prose("caption"),
        body=tuple(text.body(captioned=None)),
        hides_choices=_hides_choices(block),
        answers=tuple(_answer(block, boards, number) for number in range(1, len(block.answers) + 1)),
        analysis=tuple(text.analysis),
        situation=_situation(block, view),
    )
    if node.hides_choices and is_puzzle(block) and not _undecided(block):
        pairs = zip(node.answers, block.answers, strict=True)
        puzzle = lay_out_puzzle(
            block, boards, view, [partial(_answer_anchor, one.anchor, answer) for one, answer in pairs]
        )
        return node, ReplayBoard(block.id, tuple(boards.frames.values()), main_frames=1, puzzle=puzzle)
    moves = _quiz_moves(block, view, node.answers)
    return node, ReplayBoard(block.id, tuple(boards.frames.values()), main_frames=1, quiz=moves)


def _hides_choices(block: Block) -> bool:
    """A quiz that lists no wrong answer is a "find the move"."""
    usual = "hidden" if all(answer.right for answer in block.answers) else "shown"
    return block.options.text("choices", usual).lower() == "hidden"


def _situation(block: Block, view: View) -> tuple[str, ...]:
    """Our own question already says whose turn it is."""
    sentences = tuple(block.presenter.situation(view.position))
    return sentences if block.options.text("question") or len(sentences) > 1 else ()


def _default_question(block: Block) -> str:
    if block.answers and not block.puzzle and (question := block.presenter.question(block.answers[0].plies[0])):
        return question
    side = block.answers[0].plies[0].side if block.answers else 0
    asks_for_mate = block.puzzle and ends_in_mate(block, block.answers[0].plies)
    question = block.words("find_the_mate" if asks_for_mate else "find_the_move", side=block.presenter.side_name(side))
    if not (block.puzzle and block.record.plies):
        return question
    last = block.record.plies[-1]
    move = f"{number_in_prose(block, last)} {text_of(block.presenter.caption(last))}".strip()
    return f"{block.words('puzzle_after', move=move)} {question}"


def _answer(block: Block, boards: BlockBoards, number: int) -> AnswerNode:
    answer, anchor = block.answers[number - 1], f"{block.id}-answer{number}"
    text = (_SolutionText if block.puzzle else _AnswerText)(block, boards, answer, anchor)
    text.add_frames(answer.plies, block.id)
    line: list[MoveNode] = []
    for ply in answer.plies:
        is_first = ply is answer.plies[0]
        move = move_node(block, ply, in_full=True, number=block.presenter.number(ply, is_first))
        move = move._replace(spans=tuple(block.presenter.choice(ply)))
        line.append(flagged(move, block, ply)._replace(anchor=text.anchor(ply), is_target=not is_first))
    has_more_moves = len(line) > _choice_length(block, answer)
    says_more = not block.puzzle and (has_more_moves or any(move.signs or move.flag for move in line))
    figures = answer.judgement.figures if answer.judgement else ()
    return AnswerNode(
        anchor=anchor,
        right=answer.right,
        verdict=block.words(_verdict(block, answer)),
        choice=_choice(block, answer),
        line=tuple(line) if says_more else (),
        body=tuple(text.body()),
        open=answer.right and _hides_choices(block),
        is_solution=block.puzzle is not None,
        figures=tuple(Footnote(block.words(name), cell_node(cell, block.words)) for name, cell in figures),
    )


def _choice(block: Block, answer: Answer) -> tuple[MoveNode, ...]:
    """Without signs such as ??, which would give the answer away in the list."""
    labels = [tuple(block.presenter.choice(ply)) for ply in answer.plies[: _choice_length(block, answer)]]
    if answer.name:
        labels[: answer.name.plies] = [(Span(answer.name.label),)]
    return tuple(MoveNode(label, text_of(label)) for label in labels)


def _verdict(block: Block, answer: Answer) -> str:
    if not answer.right:
        return "wrong"
    # A reader who asks to be shown the answer has not got it right.
    return "the_answer" if _hides_choices(block) else "right"


def _choice_length(block: Block, answer: Answer) -> int:
    """The list shows an answer's first move, or all of it where answers begin alike or, as a double, move nothing."""
    first, presenter = answer.plies[0], block.presenter
    moves_nothing = presenter.spots(first.before) and not (
        presenter.hops(first.before, None) or presenter.gestures(first)
    )
    return len(answer.plies) if moves_nothing or len(_beginning_alike(block, answer)) > 1 else 1


def _beginning_alike(block: Block, answer: Answer) -> list[Answer]:
    return [other for other in block.answers if other.plies[0].after == answer.plies[0].after]


def _quiz_moves(block: Block, view: View, nodes: Sequence[AnswerNode]) -> QuizMoves:
    expected = [answer.plies[0] for answer in block.answers]
    if _hides_choices(block) and any(answer.right and ends_in_mate(block, answer.plies) for answer in block.answers):
        expected += other_mates(block, expected)
    return QuizMoves(
        moves=move_input(block.presenter, block.words, view, expected),
        answer_frames=tuple(
            _answer_anchor(node.anchor, answer, answer.plies[_choice_length(block, answer) - 1])
            for answer, node in zip(block.answers, nodes, strict=True)
        ),
        undecided=_undecided(block),
    )


def _undecided(block: Block) -> tuple[int, ...]:
    return tuple(
        index
        for index, answer in enumerate(block.answers)
        if any(other.right != answer.right for other in _beginning_alike(block, answer))
    )


def _answer_anchor(anchor: str, answer: Answer, ply: Ply) -> str:
    return anchor if ply is answer.plies[0] else f"{anchor}-{ply.anchor}"
