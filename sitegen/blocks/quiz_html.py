"""A quiz as HTML. Its answers are `<details>`, so it works without the script."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from itertools import combinations

from sitegen.blocks.block import Answer, Block, Context, Fragment
from sitegen.blocks.figure_html import remarks_of
from sitegen.blocks.markup import Markup
from sitegen.games.protocol import View
from sitegen.games.record import Note, Ply
from sitegen.words import Words

_ON_THE_WAY, _SEVERAL = -1, -2


def question_view(block: Block) -> View:
    """An answer knows the roll even when the question does not give it."""
    return View(block.answers[0].plies[0].before if block.answers else block.record.end, marks=block.marks)


def choice_plies(block: Block, answer: Answer) -> tuple[Ply, ...]:
    """What the list shows of an answer: its first move, or all of it where answers begin alike."""
    alike = sum(other.plies[0].after == answer.plies[0].after for other in block.answers)
    return answer.plies if alike > 1 else answer.plies[:1]


def hides_choices(block: Block) -> bool:
    """A quiz that lists no wrong answer is a "find the move"."""
    return (
        block.options.text("choices", "hidden" if all(answer.right for answer in block.answers) else "shown").lower()
        == "hidden"
    )


def default_question(block: Block, words: Words) -> str:
    side = block.answers[0].plies[0].side if block.answers else 0
    return words("find_the_move", side=block.presenter.side_name(side))


def quiz_html(block: Block, markup: Markup) -> Iterator[Fragment]:
    boards, words, view = markup.boards, markup.words, question_view(block)
    picture = boards.add_frame(block, block.id, "", view, "", "")
    spots = block.presenter.spots(view.position)
    boards.replay(block)["quiz"] = {"spots": spots, "moves": _gestures(block), "hidden": hides_choices(block)}
    yield f'<div class="sg sg-quiz" id="{block.id}">'
    yield f'<p class="sg-question"><span class="sg-who">{escape(words("quiz"))}</span> '
    yield from markup.keyed_prose(block, "question") or [escape(default_question(block, words))]
    yield f'</p><div class="sg-body"><div class="sg-stage">{boards.inline(picture, block.id)}</div>'
    yield '<div class="sg-text">'
    for remark, context in remarks_of(block):
        if isinstance(remark, Note):
            yield from markup.note(remark, context)
    if hides_choices(block):
        yield f'<details class="sg-solution"><summary>{escape(words("show_answer"))}</summary>'
    for number, answer in enumerate(block.answers, 1):
        yield from _answer(block, markup, answer, f"{block.id}-answer{number}")
    yield "</details>" * hides_choices(block) + "</div></div></div>"


def _answer(block: Block, markup: Markup, answer: Answer, anchor: str) -> Iterator[Fragment]:
    first = answer.plies[0]
    markup.add_frames(block, [anchor], [first], block.id)
    opened = " open" * (hides_choices(block) and answer.right)
    # Signs such as ?? would give the answer away in the list.
    shown = choice_plies(block, answer)
    choice = ", ".join(markup.spans(block.presenter.caption(ply)) for ply in shown)
    verdict = "right" if answer.right else "wrong"
    yield f'<details class="sg-answer sg-{verdict}" id="{anchor}"{opened}><summary>{choice}</summary>'
    line = (
        " ".join(markup.move(block, ply, True, ply is first) for ply in answer.plies)
        if len(answer.plies) > len(shown)
        else ""
    )
    yield f'<p class="sg-verdict"><b>{"✓" if answer.right else "✗"} {escape(markup.words(verdict))}</b> {line}</p>'
    for note in answer.notes:
        yield from markup.note(note, Context(block, first.before, anchor))
    yield "</details>"


def _gestures(block: Block) -> dict[str, int]:
    """What the reader's moves on the board add up to, and which answer that is.

    The script only adds up arrivals and departures and looks the sum up here, so it needs no rules.
    """
    sums: dict[str, int] = {}
    for number, answer in enumerate(block.answers):
        for hops in block.presenter.gestures(answer.plies[0]):
            for size in range(1, len(hops)):
                for some in combinations(hops, size):
                    sums.setdefault(_net(some), _ON_THE_WAY)
            whole = _net(hops)
            sums[whole] = number if sums.get(whole, _ON_THE_WAY) in (_ON_THE_WAY, number) else _SEVERAL
    return sums


def _net(hops: Sequence[tuple[str, str]]) -> str:
    change: Counter[str] = Counter()
    for origin, to in hops:
        change[origin] -= 1
        change[to] += 1
    return " ".join(sorted(f"{spot}:{count}" for spot, count in change.items() if count))
