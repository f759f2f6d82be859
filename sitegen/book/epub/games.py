"""Layout's nodes as a games book sets them: nothing folded, and solutions held back for the chapter's end."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import assert_never

from sitegen.book.epub.moves import MovesHtml, link_to, unlinked, with_id
from sitegen.book.epub.pictures import Pictures
from sitegen.book.epub.tables import figures_line, move_table, step_table, table
from sitegen.layout import nodes
from sitegen.layout.nodes import Node, Picture, Prose
from sitegen.render.web_addresses import linked
from sitegen.words import Words


class GamesHtml:
    """For one chapter. `prose` renders the Markdown of a note."""

    def __init__(self, pictures: Pictures, words: Words, prose: Callable[[Prose], str]) -> None:
        self._pictures, self._words, self._markdown = pictures, words, prose
        self._line = MovesHtml(pictures)
        self._quizzes: list[nodes.QuizNode] = []

    def all(self, body: Iterable[Node | None]) -> str:
        return "\n".join([self._node(node) for node in body if node is not None])

    def solutions(self) -> list[str]:
        """Those of the quizzes so far."""
        return [self._solution(quiz, number) for number, quiz in enumerate(self._quizzes, 1)]

    def _node(self, node: Node) -> str:
        line = self._line
        match node:
            case nodes.GameNode():
                head = self._head(node.header, node.caption)
                if node.move_list and node.move_list.separator.strip():  # a string, which the text does not repeat
                    head += _paragraph(line.reference(node.move_list), "moves")
                return f'<div class="game"{with_id(node.id)}>{head}{self.all(node.body)}</div>'
            case nodes.DiagramNode():
                return self._diagram(node)
            case nodes.QuizNode():
                return self._quiz(node)
            case nodes.ScoreSheetNode():
                return table(node.table, line)
            case nodes.ReportNode():
                return self._report(node)
            case nodes.HeaderNode():
                return self._head(node)
            case nodes.AnswerNode():
                return self._answer(node)
            case nodes.RunNode():
                text = " ".join([*map(line.aside, node.asides), line.moves(map(unlinked, node.moves))])
                return _paragraph(text, "moves main" if node.is_main_line else "moves")
            case nodes.MoveTableNode():
                return move_table(node, line)
            case nodes.BoardNode():
                move = line.move(node.move) if node.move else ""
                return self._figure(node.pictures, escape(node.lead) + move + escape(node.tail), node.anchor)
            case nodes.StepNode():
                return self._step(node)
            case nodes.StepRowsNode():
                return step_table(node, line)
            case nodes.NoteNode():
                return self._prose(node.prose) + "".join(f"<p>{line.comment(text)}</p>" for text in node.paragraphs)
            case nodes.VariationNode():
                return f'<div class="variation">{self.all(node.body)}</div>'
            case nodes.FoldNode():
                return self.all(node.body)
            case nodes.LineIndexNode():
                if not node.entries:
                    return ""
                title = f'<p class="label"{with_id(node.anchor)}>{escape(node.title)}</p>'
                return title + _paragraph(line.moves(node.moves), "moves main") + self._lines(node.entries)
            case nodes.ForkNode():
                return self._lines(node.entries)
            case nodes.BranchNode():
                heading = _paragraph(f"{escape(node.label)}) {line.move(node.move)}", "label")
                return _paragraph(line.moves(node.path), "path") + heading + self.all(node.body)
            case nodes.TranspositionNode():
                target = ", ".join(filter(None, (escape(node.label), line.move(unlinked(node.move)))))
                return f"<p>{escape(node.lead)}{link_to(node.anchor, target)}{escape(node.tail)}</p>"
            case nodes.TableNode():
                return table(node, line)
            case nodes.EndingNode():
                return _paragraph(escape(node.text), "stopped" if node.stopped else "result")
            case nodes.GraphNode() | nodes.DownloadNode():
                return ""  # both are ways to use the web page
            case _:
                assert_never(node)

    def _prose(self, prose: Prose | str | None) -> str:
        if not isinstance(prose, Prose):
            return escape(prose or "")
        return "".join(f"<span{with_id(anchor)}></span>" for anchor in prose.anchors) + self._markdown(prose)

    def _head(self, header: nodes.HeaderNode | None, caption: Prose | None = None) -> str:
        html = ""
        if header:
            players = [f"{escape(name)} <small>({escape(side)})</small>" for name, side in header.players]
            html += _paragraph(" – ".join(players) or escape(header.title), "players")
            html += _paragraph(linked(" · ".join(filter(None, (*header.facts, header.result)))), "facts")
        html += _paragraph(self._prose(caption), "facts")
        return f'<div class="head">{html}</div>' if html else ""

    def _figure(self, pictures: Sequence[Picture], caption: str, anchor: str = "") -> str:
        boards = []
        for scene, description, _ in pictures:
            classes = "board wide" if scene.width > 1.1 * scene.height else "board"
            if len(pictures) > 1:
                classes += " paired"
            boards.append(f'<img class="{classes}" src="{self._pictures.board(scene)}" alt="{escape(description)}">')
        caption = f"<figcaption>{caption}</figcaption>" if caption else ""
        return f"<figure{with_id(anchor)}>{' '.join(boards)}{caption}</figure>\n"

    def _step(self, step: nodes.StepNode) -> str:
        who = escape(f"{step.number} {step.player}".strip()) if step.player else ""
        text = f'<span class="player">{who}</span> {self._line.move(unlinked(step.move))}'
        if step.pictures:
            html = self._figure(step.pictures, f'<span class="main">{text}</span>', step.anchor)
        else:
            html = f'<p class="moves main"{with_id(step.anchor)}>{text}</p>'
        return html + self.all(step.body)

    def _lines(self, entries: Sequence[nodes.LineEntry]) -> str:
        items = []
        for entry in entries:
            text = f"<b>{escape(entry.label)})</b> {self._line.moves(map(unlinked, entry.moves))}"
            items.append(f"<li>{link_to(entry.anchor, text)}{self._lines(entry.entries)}</li>")
        return f'<ul class="lines">{"".join(items)}</ul>' if items else ""

    def _diagram(self, node: nodes.DiagramNode) -> str:
        label = f"<b>{escape(node.label)}</b>" if node.label else ""
        move = f"<b>{self._line.move(unlinked(node.move))}</b>" if node.move else ""
        figure = self._figure(node.pictures, " ".join(filter(None, (label, self._prose(node.caption), move))))
        html = f'<div class="together">{self._head(node.header)}{figure}</div>{self.all(node.body)}'
        for candidate in node.gallery:
            caption = f"{candidate.rank}. {self._line.move(unlinked(candidate.move))}"
            html += self._figure([candidate.picture], caption, candidate.anchor)
        return f'<div class="diagram"{with_id(node.id)}>{html}</div>'

    def _quiz(self, quiz: nodes.QuizNode) -> str:
        self._quizzes.append(quiz)
        label = f"<b>{escape(self._words('quiz'))} {len(self._quizzes)}.</b>"
        html = _paragraph(f"{label} {self._prose(quiz.question)}", "question")
        if quiz.header:
            html += _paragraph(escape(" · ".join(filter(None, (quiz.header.title, *quiz.header.facts)))), "facts")
        caption = " ".join(filter(None, (escape(" ".join(quiz.situation)), self._prose(quiz.caption))))
        html += self._figure([quiz.picture], caption) + self.all(quiz.body)
        if not quiz.hides_choices:
            choices = [
                f"{_letter(index)}\xa0{self._line.moves([move._replace(anchor='') for move in answer.choice], ', ')}"
                for index, answer in enumerate(quiz.answers)
            ]
            html += _paragraph(" \u2003".join(choices), "choices")
        html += _paragraph(link_to(_solution_anchor(quiz), escape(self._words("solution"))), "to-solution")
        return f'<div class="quiz together"{with_id(quiz.id)}>{html}</div>'

    def _solution(self, quiz: nodes.QuizNode, number: int) -> str:
        html = f"<h3>{link_to(quiz.id, escape(self._words('quiz')) + f' {number}')}</h3>\n"
        for index, answer in enumerate(quiz.answers):
            html += self._answer(answer, "" if quiz.hides_choices else _letter(index))
        return f'<div class="solution"{with_id(_solution_anchor(quiz))}>{html}{self.all(quiz.analysis)}</div>'

    def _answer(self, answer: nodes.AnswerNode, letter: str = "") -> str:
        html = ""
        if not answer.is_solution:
            moves = self._line.moves(map(unlinked, answer.line or answer.choice), " " if answer.line else ", ")
            verdict = f"{'✓' if answer.right else '✗'}\xa0{escape(answer.verdict)}"
            html = _paragraph(f"{letter} {moves} \u2002{verdict}", "moves main" if answer.right else "moves")
            html += figures_line(answer.figures)
        return f"<div{with_id(answer.anchor)}>{html}{self.all(answer.body)}</div>"

    def _report(self, report: nodes.ReportNode) -> str:
        html = f'<div class="head">{_paragraph(escape(report.title), "players")}</div>'
        html += table(report.figures._replace(title=""), self._line)
        if len(report.graph.by_game.rows) > 1:
            html += table(report.graph.by_game._replace(title=report.graph.title), self._line)
        html += _paragraph(escape(report.mistakes_title), "label")
        for mistake in report.mistakes:
            text = f"{escape(mistake.place)} {escape(mistake.player)}: <b>{self._line.move(mistake.move)}</b>"
            best = escape(f" · {report.best_title}: {mistake.best}") if mistake.best else ""
            html += _paragraph(f"{text} ({escape(mistake.loss)}){best}", "moves")
        return f'<div class="report">{html}{_paragraph(escape(report.method), "small")}</div>'


def _paragraph(html: str, classes: str) -> str:
    return f'<p class="{classes}">{html}</p>\n' if html else ""


def _letter(index: int) -> str:
    return f"({chr(ord('a') + index) if index < 26 else index + 1})"


def _solution_anchor(quiz: nodes.QuizNode) -> str:
    return f"{quiz.id}.solution"  # no block or heading has a dot in its anchor
