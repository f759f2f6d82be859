"""The two classes that a game's package fills in. docs/api.md walks through an example."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from sitegen.drawing.scene import Box, Placed, Scene, Sprite
from sitegen.games.artwork import Artwork
from sitegen.games.choices import Analysis, AnswerName
from sitegen.games.engine_memory import EngineMemory
from sitegen.games.file_formats import FileFormat, TextFormat
from sitegen.games.record import Mark, Ply, Position, Record, Table
from sitegen.games.review import Effort, Engine, Reviewer
from sitegen.options import Options
from sitegen.problems import Mistake, Problem, Problems
from sitegen.source import Source
from sitegen.words import Words


class View(NamedTuple):
    """What one board shows: a position, perhaps with a ply that is about to be played or was just `played`."""

    position: Position
    ply: Ply | None = None
    played: bool = False
    marks: tuple[Mark, ...] = ()


class Span(NamedTuple):
    """A run of a move's label. `style` holds any of i, b and u; `figure` is shown in place of the text."""

    text: str
    style: str = ""
    figure: Sprite | None = None
    symbol: str = ""  # the character that looks like `figure`, for where a font must draw it


class Hop(NamedTuple):
    """One thing moved from spot to spot, which leaves the board as `shown`.

    A hop that ends the turn gives the position `after` it, as a Ply does. Any other gives the `progress` made.
    """

    origin: str
    to: str
    shown: Position
    after: Position = None
    progress: Hashable = None  # the game's own value, equal for all orders of play that come to the same thing
    piece: Placed | None = None  # what the reader picks up, as it stands in the scene
    captures: bool = False  # a drag across several hops goes round these if it can
    left_to_play: str = ""  # such as the dice that remain
    choice: Span | None = None  # tells apart hops between the same spots, as a promotion's piece does


class Presenter(Protocol):
    """Draws and spells one block's plies, under that block's options and language."""

    # Whether a piece can be put on another of its own side.
    stacks_pieces: bool = False
    # A sentence that says whose artwork this is.
    credit: str = ""

    @abstractmethod
    def scene(self, view: View) -> Scene:
        """Raises Mistake for a mark that names no place on the board."""

    @abstractmethod
    def describe(self, view: View) -> str:
        """The position in words, for a reader who cannot see it."""

    def label(self, ply: Ply) -> Sequence[Span]:
        """The move at its shortest, for the move list."""
        return (Span(ply.move),)

    def searched_as(self, ply: Ply) -> Sequence[str]:
        """The words by which search finds the move."""
        return [*ply.move.split(), *"".join(span.text for span in self.label(ply)).split()]

    def caption(self, ply: Ply) -> Sequence[Span]:
        """The move in full."""
        return self.label(ply)

    def choice(self, ply: Ply) -> Sequence[Span]:
        """The move on a button, or in a quiz's list of answers."""
        return self.caption(ply)

    def question(self, ply: Ply) -> str:
        """What a quiz with this answer asks, where "find the move" would not do."""
        return ""

    def situation(self, position: Position) -> Sequence[str]:
        """Sentences under a printed quiz: first whose turn it is, then whatever else bears on the answer."""
        return ()

    def announce(self, ply: Ply) -> str:
        """The move as it would be read aloud."""
        return ply.move

    def number(self, ply: Ply, opening: bool) -> str:
        """What stands before the move. `opening` is true at the start of a run of moves."""
        return f"{ply.number}." if ply.number else ""

    def side_name(self, side: int) -> str:
        return str(side + 1)

    def bottom_side(self) -> int:
        """The side from whose chair the board is drawn."""
        return 0

    def pieces(self, side: int) -> Sequence[Sprite]:
        """What a reader who guesses that side's moves can pick up. With none, any spot can be picked."""
        return ()

    def spots(self, position: Position) -> Mapping[str, Box]:
        """The places that a reader can point at to answer a quiz."""
        return {}

    def hops(self, position: Position, progress: Any) -> Sequence[Hop]:
        """Every legal next hop of the turn from `position`. `progress` is None at first, and then the last hop's."""
        return ()

    def gestures(self, ply: Ply) -> Sequence[Sequence[tuple[str, str]]]:
        """Each way to make the ply by moving things from spot to spot. A quiz prefers `hops`.

        It is called for every ply of every game, so that its moves can be guessed, and should be quick.
        """
        return ()


class Game(Protocol):
    """A game's notation and rules. Subclass it, and name the class in the `sitegen.games` entry point."""

    name: str
    # Other fence names, each with the fence it stands for.
    aliases: Mapping[str, str] = {}
    # The game's own fence keys.
    keys: Sequence[str] = ()
    # More of them, which describe the starting position and so do not apply to an alternative or a quiz answer.
    setup_keys: Sequence[str] = ()
    # Those of `keys` that change only the text, and so mean nothing to a lone picture.
    text_keys: Sequence[str] = ()
    # Keys that only its diagrams take, each with its usual value. `read` is given them for a diagram alone.
    diagram_keys: Mapping[str, str] = {}
    # Those of `keys` that name a built-in set of pictures, or a folder of the author's own.
    artwork: Mapping[str, Artwork] = {}
    # Its usual values for the common keys, such as `boards` and `show`.
    defaults: Mapping[str, str] = {}
    # What stands between the moves of the move list.
    separator: str = " "
    # The evaluation at which the graph is about three quarters of the way to its edge.
    winning_edge: float = 1.0
    # Whether a heading says who has which side, since custom does not tell it from the order of the names.
    names_sides: bool = False
    # Whether the parts from `split` are matches. A file's games are then numbered on through them.
    splits_into_matches: bool = False
    # How the explorer reads a position's first ID: the groups of the first pattern that matches are what counts.
    # A pasted ID is tried with each in turn. They must mean the same in Python and JavaScript.
    id_patterns: Sequence[str] = (r"(.+)",)
    # The format offered as a download: a key of `writers`.
    download: str = ""
    # The kinds of file that it reads, refuses with advice, or can be converted to.
    file_formats: Sequence[FileFormat] = ()
    engine: Engine | None = None
    # Its own phrases by language and key. They add to the built-in ones, and a site can change them.
    wording: Mapping[str, Mapping[str, str]] = {}
    # Its board's parts with their usual colours, as #rrggbb. `choose_colors` applies an author's changes.
    colors: Mapping[str, str] = {}

    @property
    def numbers_moves(self) -> bool:
        """Whether a move carries its number in running text and in the move list, as `3. Bc4` does."""
        # A game that does not say keeps what its separator has always implied.
        return self.separator == " "

    @abstractmethod
    def read(self, source: Source, options: Options, problems: Problems, start: Position = None) -> list[Record]:
        """Parse and replay. Returns at least one record, with what could be read; the rest goes to `problems`.

        Without `start`, the game begins where the `position` option says. Raises AuthorError if
        not even that can be read.
        """

    @abstractmethod
    def identify(self, position: Position) -> Mapping[str, str]:
        """The position's IDs by name. The first is the one in JSON, and the `position` key must read it back."""

    @abstractmethod
    def presenter(self, options: Options, words: Words) -> Presenter: ...

    def recognises(self, text: str) -> bool:
        """Whether a file's text is in one of this game's formats."""
        return any(declared.recognises(text) for declared in self.file_formats if isinstance(declared, TextFormat))

    def recognises_argument(self, text: str) -> bool:
        """Whether what was typed in place of a file's name is itself a game."""
        return False

    def split(self, source: Source) -> list[Source]:
        """A file cut into the parts that each get a page in an archive."""
        return [source]

    def position_key(self, position: Position) -> Hashable:
        """Equal for positions that are the same however they were reached, which is how transpositions are found."""
        return tuple(self.identify(position).values()) or object()

    def opening(self, record: Record) -> Sequence[str]:
        """The first moves, for an archive's move tree. Empty unless the game began from the usual position."""
        return ()

    def opening_position(self, position: Position, opener: int) -> Position:
        """As the explorer shows it: without clocks or scores, and as if side 0 had begun where side `opener` did."""
        return position

    def matches(self, ply: Ply, text: str) -> bool:
        """Whether an author's `text` names this ply."""
        return text == ply.move

    def is_mate(self, position: Position) -> bool:
        """Whether the side to move is mated. A puzzle takes any move that mates."""
        return False

    def decisions(self, ply: Ply) -> Sequence[str]:
        """For a ply that moves nothing, as a double: all that its player could have chosen, as an author writes it."""
        return ()

    def answer_name(self, text: str, position: Position, words: Words) -> AnswerName | None:
        """The name that opens the text of a quiz's answer, such as "Too good"."""
        return None

    def analysis(self, position: Position, tables: Sequence[Table]) -> Analysis | None:
        """What these tables say of the decision in this position, for a quiz."""
        return None

    def pass_turn(self, position: Position) -> Position:
        """With the other side to move, for a `{threat}`. Raises Mistake where that cannot be."""
        raise Mistake(f"a threat cannot be shown in {self.name}", "write the reply too, in a {line}")

    def turn_of(self, position: Position) -> tuple[int, int] | None:
        """The number and side of the next ply, by which `link_moves` places a run of numbered moves."""
        return None

    def details(self, ply: Ply) -> Mapping[str, str | None]:
        """More keys for the ply's JSON."""
        return {}

    def writers(self) -> Mapping[str, Callable[[Sequence[Record], Problems], str]]:
        """The text formats that records can be written in. `fence` is the body of a fence that reads back to them."""
        return {
            declared.name: declared.write
            for declared in self.file_formats
            if isinstance(declared, TextFormat) and declared.write
        }

    def second_opinion(self, record: Record, memory: EngineMemory) -> Problem | None:
        """A notice about a move whose notation was probably misread. Raises Mistake if the engine fails."""
        return None

    def reviewer(self, effort: Effort) -> Reviewer:
        """Raises Mistake if the game has no engine, or it is not installed."""
        if self.engine is None:
            raise Mistake(f"there is no engine for {self.name}", "leave out --analyse")
        return self.engine.start(effort)
