"""A drill: a puzzle, or a board of a lesson. In one, a lucky guess is as wrong as an unlucky one.

Its setup is a JSON list: a game's setup, the revealed cells, the flags, and the `Drill`. It has two
further moves. `wrong reveal|flag CELL BOMBS` gives a layout in which that was a mistake, and
`slide` goes on in a worked example. Its words are the coach's.
"""

import json
from enum import StrEnum
from typing import NamedTuple

from gamerack.api import Outcome, Status
from gamerack_minesweeper.board.grid import Cell, Grid, Mask
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.rules import moves, notation
from gamerack_minesweeper.rules.display import Display, Face
from gamerack_minesweeper.rules.state import State
from gamerack_minesweeper.rules.status import flag_counters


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


class Drill(NamedTuple):
    """What makes a board a puzzle, or a part of a lesson."""

    aim: Aim
    goal: Mask
    source: str = ""  # the rating or the mistake that it counts for; a lesson's own board has none
    skill: str = ""  # the key of a puzzle's pattern
    lesson: str = ""  # the key of the lesson that it is in
    part: int = 0  # its place in that lesson
    earlier: tuple[tuple[str, bool], ...] = ()  # in its set: each skill, and whether it was solved
    controls: Controls = Controls.TYPED
    again: bool = False  # it has been restarted
    setup: str = ""  # to restart from

    @property
    def by_colour(self) -> bool:
        """Whether words can point at what is drawn. A terminal has no outlines or stripes."""
        return self.controls is Controls.MOUSE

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

    @property
    def grid(self) -> Grid:
        return self.game.grid

    @property
    def position(self) -> Position:
        return self.game.position

    def chord_targets(self, cell: Cell) -> Mask:
        return moves.chord_targets(self.game, cell) & ~self.ticked


def setup_of(drill: Drill, game: State) -> str:
    """Write the setup of a drill that begins as this game stands."""
    board = notation.setup_text(game.terms, game.dealt, given=True)
    return json.dumps([board, game.revealed, game.flags, drill._replace(setup="")._asdict()])


def start(setup: str) -> DrillState:
    board, revealed, flags, fields = json.loads(setup)
    if isinstance(fields, list):  # the second release stored its words, which are not needed
        fields = {"aim": fields[0], "goal": fields[1]}
    drill = Drill(**fields)
    drill = drill._replace(
        aim=Aim(drill.aim),
        controls=Controls(drill.controls),
        earlier=tuple((skill, solved) for skill, solved in drill.earlier),
        setup=setup,
    )
    game = notation.start(board)
    safe, hidden = game.grid.full ^ game.bombs, game.grid.full ^ revealed
    if revealed & ~safe or (flags | drill.goal) & ~hidden:
        raise ValueError("the drill does not fit its board")
    game = game._replace(revealed=revealed, flags=flags, flag_count=flags.bit_count())
    return DrillState(drill, game)


def apply(state: DrillState, move: str) -> DrillState:
    drill, game, ticked, answer = state.drill, state.game, state.ticked, None
    if game.outcome is not Outcome.PLAYING:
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
    return DrillState(drill, game, ticked, answer)


def status(state: DrillState) -> Status:
    game = state.game
    return Status(
        outcome=game.outcome,
        started=not state.drill.lesson,  # nobody learns well against a clock
        moves=game.moves,
        counters=flag_counters(game, game.flag_count),
        practice=True,
    )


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
