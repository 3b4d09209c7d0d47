"""The state and the moves of a drill: a puzzle, or a board of a lesson. A guess fails it.

Its setup is a JSON list: a game's setup, the revealed cells, the flags, and the `Drill`. It has two
further moves. `wrong reveal|flag CELL BOMBS` gives a layout in which that was a mistake, and
`slide` goes on in a worked example. Its words are the coach's.
"""

import json
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from gamerack.api import Outcome
from gamerack_minesweeper.board.grid import Cell, Grid, Mask
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.rules import moves, notation
from gamerack_minesweeper.rules.display import Display, Face
from gamerack_minesweeper.rules.state import State


class Aim(StrEnum):
    """What finishes a drill."""

    REVEAL = "reveal"  # every cell of its goal; no new number shows until then
    FLAG = "flag"  # likewise
    GUESS = "guess"  # any one cell of its goal
    CLEAR = "clear"  # the whole board, as in a game, but with no guess
    CHORD = "chord"  # likewise, by chords alone
    WATCH = "watch"  # nothing: it is a worked example


class Controls(StrEnum):
    """How the player makes a move, which decides how they are told to."""

    MOUSE = "mouse"
    KEYS = "keys"
    TYPED = "typed"


@dataclass(frozen=True)
class RatedPuzzle:
    """A puzzle that moves the rating of its skill."""

    skill: str
    rating: int
    asked: bool  # the player chose the skill, so the rest of the set has it too

    def __str__(self) -> str:
        return f"puzzle {self.skill} {self.rating} {'asked' if self.asked else 'any'}"


@dataclass(frozen=True)
class OwnMistake:
    """A puzzle that was cut from one of the player's games."""

    key: str  # of its card in the deck

    def __str__(self) -> str:
        return self.key


@dataclass(frozen=True)
class SlowSpot:
    """A place that cost the player time or clicks in a game that they won."""

    ms: int  # that it took then
    fewest: int  # clicks, or 0 if it only cost time

    def __str__(self) -> str:
        return f"speed {self.ms} {self.fewest}"


Source = RatedPuzzle | OwnMistake | SlowSpot
Results = tuple[tuple[str, bool], ...]  # of a set's puzzles: each skill, and whether it was solved


class Drill(NamedTuple):
    """What makes a board a puzzle, or a part of a lesson."""

    aim: Aim
    goal: Mask
    source: Source | None = None  # a lesson's own board has none
    skill: str = ""  # the key of a puzzle's pattern
    lesson: str = ""  # the key of the lesson that it is in
    part: int = 0  # its place in that lesson
    earlier: Results = ()
    controls: Controls = Controls.TYPED
    again: bool = False  # it has been restarted
    setup: str = ""  # to restart from
    is_short: bool = False  # its lesson ends with the first board that is solved
    ticked: Mask = 0  # what a try that failed had rightly revealed

    @property
    def by_colour(self) -> bool:
        """Whether words can point at what is drawn. A terminal has no outlines or stripes."""
        return self.controls is Controls.MOUSE

    @property
    def asked_for(self) -> str:
        """The skill that the player chose for this set of puzzles, if they chose one."""
        return self.skill if isinstance(self.source, RatedPuzzle) and self.source.asked else ""

    @property
    def is_taught(self) -> bool:
        return bool(self.lesson) and not self.source


class Answer(NamedTuple):
    """A move that was right or wrong, as it was made."""

    before: State
    cells: Mask
    is_a_flag: bool


class DrillState(NamedTuple):
    drill: Drill
    game: State  # whose bombs are one layout among the many that fit
    ticked: Mask = 0  # the cells that were rightly revealed, and do not show yet
    answer: Answer | None = None  # the last move, if it was one
    slide: int = 0  # of a worked example
    clicks: int = 0

    @property
    def was_long(self) -> bool:
        """Whether a drill of the fewest clicks was finished in more."""
        spot = self.drill.source
        is_done = self.game.outcome is Outcome.WON
        return is_done and isinstance(spot, SlowSpot) and 0 < spot.fewest < self.clicks

    @property
    def grid(self) -> Grid:
        return self.game.grid

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def is_over(self) -> bool:
        return self.game.outcome is not Outcome.PLAYING

    @property
    def found(self) -> Mask:
        """The cells of the goal that have been flagged or revealed, as the aim asks."""
        return self.drill.goal & (self.game.flags if self.drill.aim is Aim.FLAG else self.ticked)

    def chord_targets(self, cell: Cell) -> Mask:
        return moves.chord_targets(self.game, cell) & ~self.ticked


def setup_of(drill: Drill, game: State) -> str:
    """Write the setup of a drill that begins as this game stands."""
    board = notation.setup_text(game.terms, game.dealt, given=True)
    fields = drill._asdict() | {"source": str(drill.source or ""), "setup": ""}
    if not drill.ticked:
        del fields["ticked"]
    return json.dumps([board, game.revealed, game.flags, fields])


def _read_source(text: str) -> Source | None:
    match text.split():
        case []:
            return None
        case ["puzzle", skill, rating, "asked" | "any" as choice]:
            return RatedPuzzle(skill, int(rating), choice == "asked")
        case ["speed", ms, fewest]:
            return SlowSpot(int(ms), int(fewest))
        case [key] if key.startswith("mistake:"):
            return OwnMistake(key)
    raise ValueError("the drill's source is not known")


def start(setup: str) -> DrillState:
    board, revealed, flags, fields = json.loads(setup)
    if isinstance(fields, list):  # the second release stored its words, which are not needed
        fields = {"aim": fields[0], "goal": fields[1]}
    drill = Drill(**fields)
    drill = drill._replace(
        aim=Aim(drill.aim),
        source=_read_source(str(fields.get("source", ""))),
        controls=Controls(drill.controls),
        earlier=tuple((skill, solved) for skill, solved in drill.earlier),
        setup=setup,
    )
    game = notation.start(board)
    safe, hidden = game.grid.full ^ game.bombs, game.grid.full ^ revealed
    if revealed & ~safe or (flags | drill.goal | drill.ticked) & ~hidden:
        raise ValueError("the drill does not fit its board")
    game = game._replace(revealed=revealed, flags=flags, flag_count=flags.bit_count())
    return DrillState(drill, game, drill.ticked)


def apply(state: DrillState, move: str) -> DrillState:
    drill, game, ticked, answer = state.drill, state.game, state.ticked, None
    if state.is_over:
        raise ValueError("a move follows the end of the drill")
    match move.split():
        case ["slide"]:
            return state._replace(slide=state.slide + 1)
        case ["wrong", verb, name, digits]:
            cell = game.grid.parse(name)
            game = game.with_bombs(notation.read_bombs(game.terms.shape, digits))
            if verb == "flag":
                game = moves.apply(game, f"flag {name}")
            else:
                game = game._replace(exploded=1 << cell, last=cell)
            answer = Answer(state.game, 1 << cell, verb == "flag")
            return state._replace(game=game._replace(outcome=Outcome.LOST), answer=answer)
        case ["reveal" | "chord" as verb, name]:
            cell = game.grid.parse(name)
            answer = Answer(
                game, state.chord_targets(cell) if verb == "chord" else 1 << cell, False
            )
            if drill.aim in (Aim.CLEAR, Aim.CHORD):
                game = moves.apply(game, move)
            else:
                game, ticked = game._replace(moves=game.moves + 1, last=cell), ticked | answer.cells
        case _:
            game = moves.apply(game, move)
            if drill.aim is Aim.FLAG and (placed := game.flags & ~state.game.flags):
                answer = Answer(state.game, placed, True)
    if drill.aim is Aim.REVEAL and not drill.goal & ~ticked:
        opened = game.grid.flood(drill.goal, game.blanks)
        game = game._replace(revealed=game.revealed | opened, flags=game.flags & ~opened)
    left = {Aim.REVEAL: drill.goal & ~ticked, Aim.FLAG: drill.goal & ~game.flags}
    is_solved = bool(ticked) if drill.aim is Aim.GUESS else left.get(drill.aim) == 0
    game = game._replace(outcome=Outcome.WON) if is_solved else game
    return DrillState(drill, game, ticked, answer, clicks=state.clicks + 1)


def display(state: DrillState, with_layout: bool = True) -> Display:
    """Show a drill. Its bombs show only as the answer to a wrong move."""
    game, faces = state.game, {}
    lost, left = with_layout and game.outcome is Outcome.LOST, game.grid.full ^ game.revealed
    for face, cells in (
        (Face.EXPLODED, game.exploded if lost else 0),
        (Face.WRONG_FLAG, game.flags & ~game.bombs if lost else 0),
        (Face.FLAG, game.flags),
        (Face.BOMB, game.bombs if lost else 0),
        (Face.TICKED, state.ticked),
        (Face.QUESTION, game.questions),
        (Face.HIDDEN, left),
    ):
        faces[face.value], left = cells & left, left & ~cells
    return Display(game.grid, game.numbers, faces, game.revealed, game.flags, game.outcome)
