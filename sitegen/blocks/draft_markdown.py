"""Writes games as the Markdown of a post, with an engine's review if there is one. It adds no prose."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence

from sitegen.blocks import summary
from sitegen.blocks.block import Block
from sitegen.blocks.data import position_id
from sitegen.blocks.draft_report import at_lines, marked, played_note, quiz_body, report_markdown
from sitegen.blocks.report import reports
from sitegen.games.annotation import escape_markdown, tagged
from sitegen.games.record import Note, Record
from sitegen.games.review import SIGNS, Review, Reviewer, Slip
from sitegen.problems import Problems

_QUIZZES = 3


def _fence(name: str, body: str) -> str:
    """Longer than any run of backticks inside, so that a comment cannot end it."""
    marker = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    return f"{marker}{name}\n{body.rstrip()}\n{marker}"


def _title(block: Block) -> str:
    return summary.title(block) or summary.chapter_title(block.record)


def _study(block: Block) -> str:
    """The name of the study that this is a chapter of."""
    tags = block.record.tags
    study, colon, _ = tags.get("Event", "").partition(": ")
    return tags.get("StudyName") or (study if colon else "")


def _fence_name(block: Block) -> str:
    """A diagram is written as a game, unless it uses a key that only diagrams have."""
    for key, usual in block.game.diagram_keys.items():
        if block.options.text(key) not in ("", usual):
            return f"{block.game.name}-diagram"
    return block.game.name


def _front_matter(blocks: Sequence[Block], untitled: str) -> str:
    def shared(values: set[str]) -> str:
        return values.pop() if len(values) == 1 else ""

    event = shared({summary.known(block.record.tags.get("Event", "")) for block in blocks})
    study = shared({_study(block) for block in blocks})
    title = shared({_title(block) for block in blocks}) or event or study or untitled
    # A JSON string is a YAML string, whatever is in it.
    lines = [f"title: {json.dumps(title, ensure_ascii=False)}"]
    if event not in ("", title):
        lines.append(f"description: {json.dumps(event, ensure_ascii=False)}")
    lines.append(f"tags: [{', '.join(dict.fromkeys(block.game.name for block in blocks))}]")
    return "\n".join(["---", *lines, "---"])


def write_draft(
    blocks: Sequence[Block],
    untitled: str,
    reviews: Mapping[Block, tuple[Reviewer, Review]],
    quiz: bool,
    problems: Problems,
    solved: Mapping[Block, Record] | None = None,
) -> str:
    parts = [_front_matter(blocks, untitled)]
    # An event that all the games share is the post's title, and would not tell them apart.
    events = {block.record.tags.get("Event", "").strip() for block in blocks}
    for number, block in enumerate(blocks, 1):
        if not (write := block.game.writers().get("fence")):
            problems.error(block.where, f"{block.game.name} cannot be written as Markdown", "use --to json")
            continue
        if solved and block in solved:
            parts += [f"## Puzzle {number}", *_puzzle(block, solved[block])]
            continue
        if len(blocks) > 1:
            standing = block.record.standing
            name = f"Game {standing.number}" if standing else escape_markdown(_title(block))
            if events == {_title(block)} and not standing:
                name = ""
            parts.append(f"## {name or f'Game {number}'}")
        if block in reviews:
            _, review = reviews[block]
            # After a review, the boards to show are the turning points.
            body = _with_key("boards", "notes", write([review.record], problems))
        else:
            body = write([block.record], problems)
        parts.append(_fence(_fence_name(block), body))
    for reviewer in dict.fromkeys(reviewer for reviewer, _ in reviews.values()):
        slips = [(block, slip) for block, (by, review) in reviews.items() if by is reviewer for slip in review.slips]
        players = [block.player(side) for block, (by, _) in reviews.items() if by is reviewer for side in (0, 1)]
        parts += [
            "## Errors",
            _error_table(players, slips, reviewer),
            f"Analysis: {escape_markdown(reviewer.method())}",
        ]
        mistakes = [(block, slip) for block, slip in slips if slip.sign]
        if quiz and mistakes:
            mistakes.sort(key=lambda entry: -entry[1].loss)
            parts.append("## Quiz")
            parts += [_quiz(block, slip) for block, slip in mistakes[:_QUIZZES]]
    return "\n\n".join(parts) + "\n"


def write_report_draft(blocks: Sequence[Block], untitled: str, file: str, problems: Problems) -> str:
    """From the analysis that the games came with. It includes `file` if there is one, or else holds their moves."""
    found = list(reports(blocks))
    mistakes = [mistake for report in found for mistake in report.mistakes()]
    mistakes.sort(key=lambda mistake: -mistake.judged.decision.loss)
    parts = [_front_matter(blocks, untitled)]
    # The quizzes come first, since the report gives their answers away.
    quizzes = [(mistake, body) for mistake in mistakes if (body := quiz_body(mistake, file))][:_QUIZZES]
    if quizzes:
        parts += ["## Quiz", *(_fence(f"{mistake.block.game.name}-quiz", body) for mistake, body in quizzes)]
    else:
        problems.notice(blocks[0].record.where._replace(excerpt=""), "the analysis has no mistake to make a quiz of")
    if file:
        worst = [mistake for rank, mistake in enumerate(mistakes) if rank < _QUIZZES or mistake.judged.sign != SIGNS[0]]
        body = tagged([("file", file), ("boards", "notes")]) + "\n" + "\n\n".join(at_lines(blocks, worst))
        parts += ["## The match" if len(blocks) > 1 else "## The game", _fence(blocks[0].game.name, body)]
        return "\n\n".join(parts) + "\n"
    ids = {block: f"g{number}" for number, block in enumerate(blocks, 1)}
    for number, block in enumerate(blocks, 1):
        body = block.game.writers()["fence"]([marked(block, mistakes)], problems)
        if block.record.plies:
            body = _with_key("boards", "notes", body)
        standing = block.record.standing
        parts.append(f"## Game {standing.number if standing else number}")
        parts.append(_fence(_fence_name(block), _with_key("id", ids[block], body)))
    for report in found:
        parts += ["## Errors", *report_markdown(report, ids)]
    return "\n\n".join(parts) + "\n"


def _with_key(key: str, value: str, body: str) -> str:
    """A fence's body with one more key at the top. A blank line parts the keys from the moves."""
    line = tagged([(key, value)])
    has_keys = re.match(r"[a-z]+: ", body)
    return line + body if has_keys else f"{line}\n{body}"


def _error_table(players: Sequence[str], slips: Sequence[tuple[Block, Slip]], reviewer: Reviewer) -> str:
    lines = [f"| Player | {' | '.join(SIGNS)} | {reviewer.unit} |", "|---|--:|--:|--:|--:|"]
    for player in dict.fromkeys(players):
        own = [slip for block, slip in slips if block.player(slip.side) == player]
        counts, lost = [str(sum(slip.sign == sign for slip in own)) for sign in SIGNS], sum(slip.loss for slip in own)
        lines.append(
            f"| {escape_markdown(' '.join(player.split()))} | {' | '.join(counts)} | {lost:.{reviewer.decimals}f} |"
        )
    return "\n".join(lines)


def _puzzle(block: Block, solved: Record) -> list[str]:
    """Its source, the position's notes, and a quiz whose one answer is the solution."""
    notes = [remark.text for remark in (*solved.intro, *solved.closing) if isinstance(remark, Note)]
    moves = " ".join(ply.move for ply in solved.plies)
    quiz = _fence(f"{block.game.name}-quiz", f"position: {position_id(block, solved.start)}\n\n- [x] {moves}")
    return [*(escape_markdown(text) for text in (summary.title(block), *notes) if text), quiz]


def _quiz(block: Block, slip: Slip) -> str:
    # In the order of their text, which gives nothing away.
    answers = sorted([(slip.best, "x", ""), (slip.played, " ", f"\n> {played_note(slip.sign)}")])
    listed = "\n".join(f"- [{mark}] {move}{note}" for move, mark, note in answers)
    return _fence(f"{block.game.name}-quiz", f"position: {position_id(block, slip.position)}\n\n{listed}")
