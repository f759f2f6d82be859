"""What a page shows of its blocks, in reading order. Nodes hold finished wording, so a renderer decides nothing.

Templates receive these, and docs/themes.md lists their fields: add to them, but never rename one.
"""

from __future__ import annotations

from typing import NamedTuple

from sitegen.drawing.scene import Scene
from sitegen.games.protocol import Span
from sitegen.games.record import Ply, Position
from sitegen.source import Source


class Picture(NamedTuple):
    """`name` is that of its files, or empty if it gets none."""

    scene: Scene
    description: str
    name: str = ""


class NoteContext(NamedTuple):
    """What a note is about. An `{alt}` in it is played from `position`, and its anchors begin with `anchor`."""

    block_id: str
    position: Position
    anchor: str
    follows: str = ""  # the frame that an alternative comes after; empty where there is no replay board
    noted: Ply | None = None  # a `{line}` is played on from after it
    noted_frame: str = ""


class MoveLink(NamedTuple):
    start: int
    end: int
    anchor: str
    is_target: bool


class LinkedText(str):
    """A comment in which `link_moves` found moves. To whatever ignores `links`, it is the comment's text."""

    links: tuple[MoveLink, ...]

    def __new__(cls, text: str, links: tuple[MoveLink, ...] = ()) -> LinkedText:
        linked = super().__new__(cls, text)
        linked.links = links
        return linked


class Prose(NamedTuple):
    """Markdown for the host to render. `inline` text is one line, with no paragraph round it."""

    source: Source
    context: NoteContext
    inline: bool = False
    anchors: tuple[str, ...] = ()  # of the alternatives that it is the first to name


class Sign(NamedTuple):
    text: str
    meaning: str

    @property
    def judges_the_move(self) -> bool:
        """Such a sign, as `!?`, is set close up. One that judges the position, as `±`, stands off."""
        return self.text[0] in "!?"


class MoveNode(NamedTuple):
    spans: tuple[Span, ...]
    spelled_out: str  # the move in full, as plain text
    number: str = ""
    signs: tuple[Sign, ...] = ()
    anchor: str = ""  # what it links to
    is_target: bool = False  # the anchor is its own
    flag: str = ""  # such as "illegal play"
    clock: str = ""
    asides: tuple[str, ...] = ()  # short comments that run on after it


class MoveListNode(NamedTuple):
    """A whole main line: a Nactation string, or numbered moves."""

    moves: tuple[MoveNode, ...]
    separator: str


class RunNode(NamedTuple):
    """Moves set as one paragraph, after any `asides`."""

    moves: tuple[MoveNode, ...]
    is_main_line: bool
    asides: tuple[str, ...] = ()


class MovePair(NamedTuple):
    number: str
    first: MoveNode | None
    second: MoveNode | None


class MoveTableNode(NamedTuple):
    rows: tuple[MovePair, ...]


class BoardNode(NamedTuple):
    """Boards in the text. The caption is `lead`, then the move if there is one, then `tail`."""

    pictures: tuple[Picture, ...]
    anchor: str = ""
    lead: str = ""
    move: MoveNode | None = None
    tail: str = ""


class StepNode(NamedTuple):
    """One ply by itself, beside its board if it has one."""

    anchor: str
    number: str
    player: str
    move: MoveNode
    pictures: tuple[Picture, ...]
    body: tuple[Node, ...] = ()


class StepRow(NamedTuple):
    number: str
    first: StepNode | None
    second: StepNode | None


class StepRowsNode(NamedTuple):
    """Steps with no board and no note, set as on a score sheet: a column for each player."""

    players: tuple[str, str]
    rows: tuple[StepRow, ...]
    is_first: bool  # in its game


class NoteNode(NamedTuple):
    """Either `prose` or plain `paragraphs`."""

    prose: Prose | None
    paragraphs: tuple[str, ...] = ()


class VariationNode(NamedTuple):
    body: tuple[Node, ...]


class LineEntry(NamedTuple):
    """A link to a labelled branch of a tree, with its first moves. In the index, `entries` are its own branches."""

    label: str
    anchor: str
    moves: tuple[MoveNode, ...]
    entries: tuple[LineEntry, ...] = ()


class LineIndexNode(NamedTuple):
    anchor: str
    title: str
    moves: tuple[MoveNode, ...]  # those that all the lines share
    entries: tuple[LineEntry, ...]


class ForkNode(NamedTuple):
    entries: tuple[LineEntry, ...]


class BranchNode(NamedTuple):
    """A tree's moves from one fork to the next. The first is its heading, and `path` leads to that."""

    label: str
    move: MoveNode
    path: tuple[MoveNode, ...]
    index_anchor: str
    body: tuple[Node, ...]


class FoldNode(NamedTuple):
    """A long side line, of which only the first `moves` and the signs at its end show until it is opened."""

    moves: tuple[MoveNode, ...]
    verdict: tuple[Sign, ...]
    body: tuple[Node, ...]


class TranspositionNode(NamedTuple):
    """Reads `lead`, then the branch's label and the move that reaches the same position there, then `tail`."""

    lead: str
    label: str
    move: MoveNode
    anchor: str  # what it links to
    tail: str


class CellNode(NamedTuple):
    text: str
    detail: str = ""  # set smaller, as the gammons among the wins
    strong: bool = False
    anchor: str = ""  # what it links to


class RowNode(NamedTuple):
    """The row's heading is its `move`, or else its first cell."""

    cells: tuple[CellNode, ...]
    rank: int = 0
    move: MoveNode | None = None
    badge: str = ""  # such as "played"


class Footnote(NamedTuple):
    name: str
    value: CellNode


class TableNode(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: tuple[RowNode, ...]
    footnotes: tuple[Footnote, ...] = ()
    folded: bool = False


class EndingNode(NamedTuple):
    """The result, or with `stopped` the news that the record breaks off."""

    text: str
    stopped: bool


class GraphColumn(NamedTuple):
    anchor: str
    label: str
    lead: float  # the first side's, from -1 (lost) to 1 (won)


class GraphLevel(NamedTuple):
    label: str
    lead: float


class GraphNode(NamedTuple):
    title: str
    caption: str
    columns: tuple[GraphColumn, ...]
    scale: tuple[GraphLevel, ...]


class DownloadNode(NamedTuple):
    name: str  # in its address
    label: str
    text: str
    saved_as: str


class Player(NamedTuple):
    name: str
    side: str


class HeaderNode(NamedTuple):
    title: str
    players: tuple[Player, ...]  # only where their colours should be told
    result: str
    facts: tuple[str, ...]


class GameNode(NamedTuple):
    id: str
    layout: str
    header: HeaderNode | None
    caption: Prose | None
    move_list: MoveListNode | None
    body: tuple[Node, ...]


class Candidate(NamedTuple):
    anchor: str
    rank: int
    move: MoveNode
    picture: Picture


class PositionId(NamedTuple):
    name: str
    text: str


class DiagramNode(NamedTuple):
    id: str
    header: HeaderNode | None
    pictures: tuple[Picture, ...]
    label: str  # such as "Fig. 1"
    caption: Prose | None
    move: MoveNode | None
    position_ids: tuple[PositionId, ...]
    body: tuple[Node, ...]
    gallery: tuple[Candidate, ...]

    @property
    def is_analysed(self) -> bool:
        return any(isinstance(node, TableNode) for node in self.body)


class AnswerNode(NamedTuple):
    anchor: str
    right: bool
    verdict: str
    choice: tuple[MoveNode, ...]  # what the list shows
    line: tuple[MoveNode, ...]  # the whole answer, where that says more than the choice
    body: tuple[Node, ...]
    open: bool
    is_solution: bool = False  # of a puzzle from a file: `body` has all of its moves
    figures: tuple[Footnote, ...] = ()  # from the quiz's analysis


class QuizNode(NamedTuple):
    id: str
    header: HeaderNode | None
    question: Prose | str
    picture: Picture
    caption: Prose | None
    body: tuple[Node, ...]
    hides_choices: bool
    answers: tuple[AnswerNode, ...]
    analysis: tuple[TableNode, ...]  # folded, since it gives the answer away
    situation: tuple[str, ...] = ()  # sentences for paper: who is to move, and any dice, cube and score


class ScoreSheetNode(NamedTuple):
    table: TableNode
    download: DownloadNode | None


class MistakeNode(NamedTuple):
    place: str
    player: str
    seat: int  # which of the report's two players
    move: MoveNode
    best: str
    loss: str


class LossPoint(NamedTuple):
    """In per cent of the graph, from its top left. A mistake has an anchor and a label."""

    x: float
    y: float
    anchor: str = ""
    label: str = ""


class LossLine(NamedTuple):
    player: str
    points: tuple[LossPoint, ...]


class AxisLabel(NamedTuple):
    text: str
    at: float  # in per cent


class LossGraph(NamedTuple):
    """Each player's lost equity, added up through the match. `by_game` says the same without a picture."""

    title: str
    lines: tuple[LossLine, ...]
    levels: tuple[AxisLabel, ...]
    games: tuple[AxisLabel, ...]
    by_game: TableNode


class ReportNode(NamedTuple):
    title: str
    figures: TableNode
    graph: LossGraph
    mistakes: tuple[MistakeNode, ...]  # the worst first
    mistakes_title: str
    best_title: str
    method: str


Node = (
    GameNode
    | DiagramNode
    | QuizNode
    | ScoreSheetNode
    | ReportNode
    | HeaderNode
    | AnswerNode
    | RunNode
    | MoveTableNode
    | BoardNode
    | StepNode
    | StepRowsNode
    | NoteNode
    | VariationNode
    | LineIndexNode
    | ForkNode
    | BranchNode
    | FoldNode
    | TranspositionNode
    | TableNode
    | EndingNode
    | GraphNode
    | DownloadNode
)


class LinkNode(NamedTuple):
    """Text in a sentence, linked if it has an anchor."""

    text: str
    anchor: str = ""


class AlternativeNode(NamedTuple):
    moves: tuple[MoveNode, ...]


class UnreadRoleNode(NamedTuple):
    """Set as Markdown would set it if there were no such role."""

    role: str
    code: str


# What a reference in prose stands for.
InlineNode = MoveNode | MoveListNode | AlternativeNode | LinkNode | UnreadRoleNode
