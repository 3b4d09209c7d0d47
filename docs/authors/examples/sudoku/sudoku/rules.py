"""A setup is the puzzle and its solution, 81 characters each. A move is like "B3 5" or "B3 delete".

A cell holds some digits. One digit is the player's answer, and several are notes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gamerack.api import Context, Counter, Outcome, Refused, Status, cell_name

DIGITS = "123456789"
NAMES = [cell_name(row, column) for row in range(9) for column in range(9)]
_GROUPS = [{("row", at // 9), ("column", at % 9), (at // 27, at % 9 // 3)} for at in range(81)]
PEERS = [[one for one in range(81) if one != at and _GROUPS[one] & _GROUPS[at]] for at in range(81)]


class State(NamedTuple):
    puzzle: str
    solution: str
    cells: tuple[str, ...]


def fitting(cells: Sequence[str], at: int) -> set[str]:
    """Give the digits that are not yet in a cell's row, column or box."""
    return set(DIGITS) - {cells[peer] for peer in PEERS[at]}


def new(context: Context) -> str:
    def shuffled(count: int) -> list[int]:
        return sorted(range(count), key=lambda _: context.random.random())

    rows, columns = ([3 * box + at for box in shuffled(3) for at in shuffled(3)] for _ in range(2))
    order = shuffled(9)
    solution = [DIGITS[order[(3 * y + y // 3 + x) % 9]] for y in rows for x in columns]
    puzzle = solution.copy()
    for at in shuffled(81):  # A digit goes only if the rest force it, so there is one solution.
        if len(fitting(puzzle, at)) == 1:
            puzzle[at] = "."
    return f"{''.join(puzzle)} {''.join(solution)}"


def start(setup: str) -> State:
    puzzle, solution = setup.split()
    return State(puzzle, solution, tuple(given.strip(".") for given in puzzle))


def interpret(state: State, request: str, context: Context) -> str | None:
    name, _, key = request.partition(" ")
    if not key and context.has_cursor:
        return None  # a click only moves the cursor
    if state.puzzle[NAMES.index(name)] != ".":
        raise Refused(f"{name} is part of the puzzle, so it cannot be changed.")
    if not key:
        raise Refused(f"Type a digit after the cell, as in: {name} 5")
    return request if apply(state, request) != state else None


def apply(state: State, move: str) -> State:
    name, key = move.split()
    at, cells = NAMES.index(name), list(state.cells)
    cells[at] = "" if key == "delete" else "".join(sorted(set(cells[at]) ^ {key}))
    return state._replace(cells=tuple(cells))


def status(state: State) -> Status:
    if state.cells == tuple(state.solution):
        return Status(outcome=Outcome.WON, message="Solved. Well done!")
    left = sum(len(cell) != 1 for cell in state.cells)
    message = "" if left else "Every cell is filled, but some digits clash."
    return Status(counters=[Counter(label="Left", text=str(left))], message=message)
