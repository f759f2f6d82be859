"""Layout nodes as data for `typst/games.typ` and the templates that it gathers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, pairwise
from typing import assert_never

from sitegen.book.move_data import Line, MoveData, spaced
from sitegen.book.typesetting import Data, Setting
from sitegen.layout import nodes
from sitegen.layout.nodes import Node, Picture, Prose
from sitegen.render.page_games import Reference

# In plies. A longer line inside a variation starts a paragraph, since brackets that far apart are hard to pair.
_LONGEST_IN_BRACKETS = 16
_BRACKETS = (("(", ")"), ("[", "]"))


def node_data(node: Node, setting: Setting) -> Data:
    return GameData(setting).body([node])


def reference_data(reference: Reference, setting: Setting) -> Data:
    return reference.text if reference.node is None else MoveData(setting).reference(reference.node)


def with_diagrams_paired(text: Sequence[Data]) -> list[Data]:
    """Two diagrams with nothing between them may share a row."""
    paired: list[Data] = []
    for part in text:
        if isinstance(part, str) and part.isspace() and paired and _is_lone_diagram(paired[-1]):
            continue
        if paired and _is_lone_diagram(paired[-1]) and _is_lone_diagram(part):
            paired[-1] = {"kind": "diagram-pair", "diagrams": [*paired[-1], *part]}
        else:
            paired.append(part)
    return paired


def _is_lone_diagram(part: Data) -> bool:
    if not isinstance(part, list) or len(part) != 1 or not isinstance(part[0], dict):
        return False
    return part[0]["kind"] == "diagram" and len(part[0]["pictures"]) == 1


class GameData(MoveData):
    def picture(self, picture: Picture) -> Data:
        return self._setting.picture(picture)

    def prose(self, prose: Prose | None) -> Data:
        return None if prose is None else self._setting.prose(prose)

    def body(self, body: Iterable[Node | None], depth: int = 0) -> list[Data]:
        """A flat list, as Typst limits nesting. `depth` counts the variations that `body` is inside."""
        return [data for node in body if node is not None for data in self._node(node, depth)]

    def _node(self, node: Node, depth: int) -> Iterator[Data]:
        match node:
            case nodes.GameNode():
                yield from self._game(node)
            case nodes.DiagramNode():
                yield from self._diagram(node)
            case nodes.QuizNode():
                yield from self._setting.nodes([node])
            case nodes.AnswerNode():
                yield from self.body(node.body, depth)  # its quiz sets the choice and the verdict
            case nodes.ScoreSheetNode():
                yield self.table(node.table)
            case nodes.ReportNode():
                yield self._report(node)
            case nodes.HeaderNode():
                yield self._header(node, "", None)
            case nodes.RunNode():
                yield {"kind": "main-line" if node.is_main_line else "comment", "line": self._run(node), "depth": depth}
            case nodes.MoveTableNode():
                rows = [[row.number, self._maybe(row.first), self._maybe(row.second)] for row in node.rows]
                yield {"kind": "move-table", "rows": rows}
            case nodes.BoardNode():
                caption = [node.lead, *self.moves(filter(None, [node.move])), node.tail]
                yield self._boards(node.pictures, node.anchor, caption)
            case nodes.StepNode():
                yield self._step(node)
            case nodes.StepRowsNode():
                yield self._step_rows(node)
            case nodes.NoteNode():
                if node.prose:
                    yield {"kind": "note", "prose": self.prose(node.prose), "depth": depth}
                for paragraph in node.paragraphs:
                    yield {"kind": "comment", "line": self.comment(paragraph), "depth": depth}
            case nodes.VariationNode():
                yield from self._variation(node.body, depth + 1)
            case nodes.FoldNode():
                yield from self.body(node.body, depth)
            case nodes.LineIndexNode():
                if node.entries:
                    yield self._line_index(node)
            case nodes.ForkNode():
                yield {"kind": "fork", "entries": [self._entry(entry, 0) for entry in node.entries]}
            case nodes.BranchNode():
                yield {
                    "kind": "branch",
                    "name": node.label,
                    "move": self.move(node.move),
                    "path": self.moves(node.path),
                }
                yield from self.body(node.body, depth)
            case nodes.TranspositionNode():
                yield {"kind": "comment", "line": self._transposition(node), "depth": depth}
            case nodes.TableNode():
                yield self.table(node)
            case nodes.EndingNode():
                yield {"kind": "ending", "text": node.text, "stopped": node.stopped}
            case nodes.GraphNode():
                leads = [round(column.lead, 3) for column in node.columns]
                scale = [level._asdict() for level in node.scale]
                yield {"kind": "graph", "title": node.title, "caption": node.caption, "leads": leads, "scale": scale}
            case nodes.DownloadNode():
                pass  # paper has nothing to offer in its place
            case _:
                assert_never(node)

    def _maybe(self, move: nodes.MoveNode | None) -> Data | None:
        return self.move(move) if move else None

    def _game(self, node: nodes.GameNode) -> Iterator[Data]:
        """The move list is the replay board's: the text has every move."""
        yield self._header(node.header, node.id, node.caption)
        body = self.body(_without_unplayed_analysis(node))
        for data, following in pairwise(body):
            # Neither the result nor a comment on the last move should start a column.
            is_commented = data["kind"] == "main-line" and following["kind"] in ("comment", "note")
            if is_commented or following["kind"] == "ending":
                data["sticky"] = True
        yield from body
        yield {"kind": "game-end"}

    def _header(self, header: nodes.HeaderNode | None, anchor: str, caption: Prose | None) -> Data:
        header = header or nodes.HeaderNode("", (), "", ())
        return {
            "kind": "game-header",
            "anchor": anchor,
            "title": header.title,
            "players": [player._asdict() for player in header.players],
            "result": header.result,
            "facts": self.comment("\xa0· ".join(header.facts)),
            "caption": self.prose(caption),
        }

    def _boards(self, pictures: Sequence[Picture], anchor: str, caption: Line) -> Data:
        shown = [self.picture(picture) for picture in pictures]
        return {"kind": "boards", "pictures": shown, "anchor": anchor, "caption": caption}

    def _diagram(self, node: nodes.DiagramNode) -> Iterator[Data]:
        if node.header:
            yield self._header(node.header, "", None)
        yield {
            "kind": "diagram",
            "anchor": node.id,
            "pictures": [self.picture(picture) for picture in node.pictures],
            "name": node.label,
            "caption": self.prose(node.caption),
            "move": self._maybe(node.move),
        }
        yield from self.body(node.body)
        if node.gallery:
            captions = [[f"{item.rank}.\xa0", *self.move(item.move)] for item in node.gallery]
            boards = [
                self._boards([item.picture], item.anchor, caption)
                for item, caption in zip(node.gallery, captions, strict=True)
            ]
            yield {"kind": "gallery", "boards": boards}
        if node.body:
            yield {"kind": "game-end"}

    def _step_move(self, step: nodes.StepNode) -> Data:
        return self.move(step.move._replace(anchor=step.anchor, is_target=True))

    def _step(self, node: nodes.StepNode) -> Data:
        return {
            "kind": "step",
            "who": f"{node.number} {node.player}".strip(),
            "move": self._step_move(node),
            "pictures": [self.picture(picture) for picture in node.pictures],
            "body": self.body(node.body),
        }

    def _step_rows(self, node: nodes.StepRowsNode) -> Data:
        """These steps hold only the engine's figures for sound plays, which a printed page leaves folded."""
        rows = [
            [row.number, *(self._step_move(step) if step else None for step in (row.first, row.second))]
            for row in node.rows
        ]
        return {"kind": "step-rows", "players": list(node.players), "rows": rows, "is-first": node.is_first}

    def _run(self, node: nodes.RunNode) -> Line:
        asides = [[{"kind": "aside", "line": self.comment(aside)}] for aside in node.asides]
        return spaced([*asides, self.moves(node.moves)])

    def _transposition(self, node: nodes.TranspositionNode) -> Line:
        target = [f"{node.label}, " if node.label else "", self.move(node.move)]
        link = {"kind": "reference", "to": node.anchor, "body": target}
        return [{"kind": "emphasis", "body": node.lead}, link, node.tail]

    def _variation(self, body: Iterable[Node], depth: int) -> Iterator[Data]:
        """One paragraph, as far as its boards, notes and longer lines allow."""
        blocks: list[Data] = []
        runs_on = False
        for node in body:
            is_short = _plies_run_in(node) <= _LONGEST_IN_BRACKETS
            is_inner_line = isinstance(node, nodes.VariationNode | nodes.FoldNode)
            if runs_on and (is_short or isinstance(node, nodes.RunNode)):
                blocks[-1]["line"] += [" ", *self._run_in(node, 0)]
            elif isinstance(node, nodes.RunNode) or (is_short and not is_inner_line):
                blocks.append({"kind": "comment", "line": self._run_in(node, 0), "depth": depth})
                runs_on = True
            else:
                blocks += self._node(node, depth)
                runs_on = False
        if blocks:
            blocks[0]["opens"] = True
        yield from blocks

    def _run_in(self, node: Node, brackets: int) -> Line:
        """`brackets` counts those that are open."""
        if isinstance(node, nodes.RunNode):
            return self._run(node)
        if isinstance(node, nodes.NoteNode):
            return spaced(map(self.comment, node.paragraphs))
        if isinstance(node, nodes.TranspositionNode):
            return self._transposition(node)
        if isinstance(node, nodes.FoldNode):
            return spaced(self._run_in(inner, brackets) for inner in node.body)
        assert isinstance(node, nodes.VariationNode)
        opening, closing = _BRACKETS[brackets % len(_BRACKETS)]
        return [opening, *spaced(self._run_in(inner, brackets + 1) for inner in node.body), closing]

    def _line_index(self, node: nodes.LineIndexNode) -> Data:
        return {
            "kind": "line-index",
            "anchor": node.anchor,
            "title": node.title,
            "moves": self.moves(node.moves),
            "entries": list(self._index_entries(node.entries, 0)),
        }

    def _index_entries(self, entries: Iterable[nodes.LineEntry], depth: int) -> Iterator[Data]:
        for entry in entries:
            yield self._entry(entry, depth)
            yield from self._index_entries(entry.entries, depth + 1)

    def _entry(self, entry: nodes.LineEntry, depth: int) -> Data:
        return {"name": entry.label, "to": entry.anchor, "moves": self.moves(entry.moves), "depth": depth}

    def _cell(self, cell: nodes.CellNode) -> Data:
        line = [cell.text]
        return {"line": line, "detail": cell.detail, "strong": cell.strong, "to": cell.anchor}

    def table(self, node: nodes.TableNode) -> Data:
        rows = []
        for row in node.rows:
            cells = [self._cell(cell) for cell in row.cells]
            if row.move:
                cells.insert(0, self._cell(nodes.CellNode("")) | {"line": self.move(row.move)})
            blanks = [self._cell(nodes.CellNode(""))] * (len(node.columns) - len(cells))
            rows.append({"rank": f"{row.rank}." if row.move else "", "cells": blanks + cells, "badge": row.badge})
        footnotes = [{"name": name, "value": self._cell(value)} for name, value in node.footnotes]
        return {"kind": "figures", "columns": list(node.columns), "rows": rows, "footnotes": footnotes}

    def _report(self, node: nodes.ReportNode) -> Data:
        graph = node.graph
        lines = [
            {"player": line.player, "points": [[point.x, point.y, bool(point.anchor)] for point in line.points]}
            for line in graph.lines
        ]
        mistakes = [
            {
                "who": f"{mistake.place} {mistake.player}",
                "move": self.move(mistake.move),
                "to": mistake.move.anchor,
                "best": f"{node.best_title}: {mistake.best}" if mistake.best else "",
                "loss": mistake.loss,
            }
            for mistake in node.mistakes
        ]
        return {
            "kind": "report",
            "title": node.title,
            "figures": self.table(node.figures),
            "graph": {
                "title": graph.title,
                "lines": lines,
                "levels": [level._asdict() for level in graph.levels],
                "games": [game._asdict() for game in graph.games],
            },
            "mistakes-title": node.mistakes_title,
            "mistakes": mistakes,
            "method": node.method,
        }


def _without_unplayed_analysis(game: nodes.GameNode) -> Sequence[Node]:
    """Programs analyse the roll that a player resigned on. Unless it has a note, that is not worth the paper."""
    body = game.body
    for end, node in enumerate(body, 1):
        if isinstance(node, nodes.StepNode) and node.anchor == f"{game.id}-end":
            rest = list(dropwhile(lambda part: isinstance(part, nodes.TableNode) and part.folded, body[end:]))
            if rest and isinstance(rest[0], nodes.EndingNode) and not rest[0].stopped:
                return [*body[:end], *rest]
    return body


def _plies_run_in(node: Node) -> float:
    """How many plies it would add to a paragraph. Infinite if it cannot stand inside one."""
    if isinstance(node, nodes.RunNode):
        return len(node.moves)
    if isinstance(node, nodes.VariationNode | nodes.FoldNode):
        return sum(map(_plies_run_in, node.body))
    is_one_comment = isinstance(node, nodes.NoteNode) and not node.prose and len(node.paragraphs) == 1
    if is_one_comment or isinstance(node, nodes.TranspositionNode):
        return 0
    return float("inf")
