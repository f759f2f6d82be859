"""A quiz's answers: those that the author lists, or else the choices that its analysis supplies."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from sitegen.blocks.block import Answer, Block
from sitegen.blocks.includes import within_range
from sitegen.games.choices import Analysis, Option
from sitegen.games.protocol import Game
from sitegen.games.record import Position, Record, Remark, Table
from sitegen.options import Options
from sitegen.problems import AuthorError, Location, Problems
from sitegen.source import Source

ANSWER_BOX = re.compile(r"^[ \t\xa0]*[-*+–][ \t\xa0]*\[([ \xa0xX]?)\][ \t\xa0]*", re.MULTILINE)


def read_line(block: Block, source: Source, position: Position, problems: Problems) -> Record | None:
    """Moves from one of a block's positions; None if they have errors, which go to `problems`."""
    record = block.game.read(source, block.reading_options(), problems, position)[0]
    if record.stopped:
        return None
    if not record.plies:
        problems.error(
            source.at(0, len(source.text)), "there is no move here", "write the move as you would in the game"
        )
        return None
    return record


def _closing_analysis(game: Game, record: Record) -> Analysis | None:
    """Of the position in which the record ends."""
    return game.analysis(record.end, _tables(_closing_remarks(record)))


def asks_for_analysed_answers(game: Game, record: Record, options: Options) -> bool:
    """Whether a quiz with a file and no answers takes them from this record's analysis, rather than being a puzzle."""
    if record.plies and options.text("choices").lower() != "shown":
        return False
    return _closing_analysis(game, _at_analysed_decision(game, within_range(record, options))) is not None


def add_listed_answers(
    block: Block, whole: Record, body: Source, boxes: Sequence[re.Match[str]], problems: Problems
) -> None:
    """`whole` has whatever `range` leaves out."""
    if not any(box[1].strip() for box in boxes):
        raise _no_right_answer(block)
    if block.record.stopped:
        return
    block.options.choice("choices", ("shown", "hidden"))
    places = []
    for box, end in zip(boxes, [*(box.start() for box in boxes[1:]), len(body.text)], strict=True):
        source = body.part(box.end(), end)
        with problems.caught():
            if answer := _read_answer(block, source, problems):
                _check_against_earlier(block, answer, source.at())
                block.answers.append(answer._replace(right=bool(box[1].strip())))
                places.append(source.at(0, len(source.text.partition("\n")[0].rstrip())))
    analysis = _closing_analysis(block.game, block.record) or _analysis_of_next_ply(block, whole)
    if analysis and len(places) == len(boxes):
        _judge(block.answers, analysis)
        _report_contradictions(block, analysis, places, problems)


def add_analysed_answers(block: Block, problems: Problems) -> None:
    if block.record.stopped:
        return
    block.options.choice("choices", ("shown", "hidden"))
    block.record = _at_analysed_decision(block.game, block.record)
    analysis = _closing_analysis(block.game, block.record)
    if not (analysis and analysis.choices):
        raise _no_right_answer(block)
    explanation = _take_explanation(block)
    for answer in _choices(block, analysis, problems):
        if answer.right:
            answer = answer._replace(record=replace(answer.record, closing=explanation))
            explanation = ()
        block.answers.append(answer)


def _no_right_answer(block: Block) -> AuthorError:
    return AuthorError(block.where, "this quiz has no right answer", "add a line such as: - [x] followed by the move")


def _read_answer(block: Block, source: Source, problems: Problems) -> Answer | None:
    position = block.record.end
    name = block.game.answer_name(source.text, position, block.words)
    if name:
        source = replace(source, text=name.notation.ljust(name.length) + source.text[name.length :])
    record = read_line(block, source, position, problems)
    return Answer(record, right=False, name=name) if record else None


def _identity(answer: Answer) -> tuple[object, list[Position]]:
    return answer.name and answer.name.claim, [ply.after for ply in answer.plies]


def _check_against_earlier(block: Block, answer: Answer, where: Location) -> None:
    if any(_identity(earlier) == _identity(answer) for earlier in block.answers):
        raise AuthorError(where, "this answer is the same move as an earlier one", "remove one of them")
    if block.answers and block.answers[0].plies[0].before != answer.plies[0].before:
        raise AuthorError(where, "this answer is to another question than the first", "give every answer the same roll")


def _tables(remarks: Sequence[Remark]) -> list[Table]:
    return [remark for remark in remarks if isinstance(remark, Table)]


def _closing_remarks(record: Record) -> tuple[Remark, ...]:
    return record.closing if record.plies else (*record.intro, *record.closing)


def _analysis_of_next_ply(block: Block, whole: Record) -> Analysis | None:
    """Where `range` stops short of the end, the file has analysed the decision that the quiz asks for."""
    last = block.record.plies[-1].anchor if block.record.plies else None
    for ply, following in zip(whole.plies, whole.plies[1:], strict=False):
        if ply.anchor == last:
            return block.game.analysis(block.record.end, _tables(following.remarks))
    return None


def _at_analysed_decision(game: Game, record: Record) -> Record:
    """A record may go on to the move that was made, and to the reply to a double, and give its analysis there."""
    if not record.plies or _closing_analysis(game, record):
        return record
    index = len(record.plies) - 1
    if index and game.decisions(record.plies[index]) and not _tables(record.plies[index].remarks):
        index -= 1
    plies, made = record.plies[:index], record.plies[index:]
    closing = (*(remark for ply in made for remark in ply.remarks), *record.closing)
    return replace(record, plies=plies, pending=made[0].before, closing=closing, outcome=None, result="")


def _take_explanation(block: Block) -> tuple[Remark, ...]:
    """The notes on the position would give the answer away. Words pasted above the analysis stay with the question."""
    record = block.record
    kept: list[Remark] = []
    explanation: list[Remark] = []
    for remark in _closing_remarks(record):
        if not isinstance(remark, Table) and (_tables(kept) or "file" in block.options):
            explanation.append(remark)
        else:
            kept.append(remark)
    if record.plies:
        block.record = replace(record, closing=tuple(kept))
    else:
        block.record = replace(record, intro=(), closing=tuple(kept))
    return tuple(explanation)


def _choices(block: Block, analysis: Analysis, problems: Problems) -> list[Answer]:
    sources = (Source(text, block.where.file, block.where.line) for text in analysis.choices)
    answers = [answer for source in sources if (answer := _read_answer(block, source, problems))]
    _judge(answers, analysis)
    return [answer._replace(right=bool(answer.judgement and not answer.judgement.loss)) for answer in answers]


def _judge(answers: list[Answer], analysis: Analysis) -> None:
    options = [Option(answer.plies, answer.name) for answer in answers]
    for index, option in enumerate(options):
        answers[index] = answers[index]._replace(judgement=analysis.judge(option, options))


def _report_contradictions(block: Block, analysis: Analysis, places: Sequence[Location], problems: Problems) -> None:
    """A close second may be ticked, but not while a better answer is marked wrong."""
    unticked = [answer.judgement.loss for answer in block.answers if answer.judgement and not answer.right]
    for answer, where in zip(block.answers, places, strict=True):
        judgement = answer.judgement
        if not (answer.right and judgement):
            continue
        if not judgement.is_close or any(loss < judgement.loss for loss in unticked):
            message = f"{_label(block, answer)} is ticked, but the analysis contradicts it"
            best = " or ".join(_label(block, one) for one in _choices(block, analysis, Problems()) if one.right)
            hint = "move the [x], or remove the answers and let the analysis supply them"
            problems.warn(where, f"{message}: its best is {best}" if best else message, hint)


def _label(block: Block, answer: Answer) -> str:
    return answer.name.label if answer.name else answer.plies[0].move
