"""A setup is the picture, such as "#.#/###/.#.". A move is a mark and its cells: "# A1 A2"."""

from itertools import groupby
from typing import NamedTuple

from gamerack.api import Context, Outcome, Status, cell_name

FILLED, CROSSED, BLANK = "#", "x", "."
PICTURES = (
    ".##.##./#######/#######/#######/.#####./..###../...#...",
    "...#.../..###../.#####./#######/.#...#./.#.###./.#.###.",
    "...#.../...##../...###./...#.../#######/.#####./..###..",
)


class State(NamedTuple):
    picture: tuple[str, ...]
    marks: tuple[str, ...]


def clue(line: str) -> list[int]:
    """Give the lengths of a line's runs of filled cells."""
    return [len(list(run)) for mark, run in groupby(line) if mark == FILLED] or [0]


def columns(rows: tuple[str, ...]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]


def new(context: Context) -> str:
    return PICTURES[int(context.random.random() * len(PICTURES))]


def start(setup: str) -> State:
    picture = tuple(setup.split("/"))
    return State(picture, tuple(BLANK * len(row) for row in picture))


def interpret(state: State, request: str, context: Context) -> str | None:
    return request if apply(state, request) != state else None


def apply(state: State, move: str) -> State:
    mark, *cells = move.split()
    marks = (
        "".join(mark if cell_name(y, x) in cells else old for x, old in enumerate(row))
        for y, row in enumerate(state.marks)
    )
    return state._replace(marks=tuple(marks))


def status(state: State) -> Status:
    wanted, made = ([*map(clue, [*rows, *columns(rows)])] for rows in state)
    return Status(outcome=Outcome.WON, message="Solved. Well done!") if made == wanted else Status()
