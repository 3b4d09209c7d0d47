from typing import NamedTuple

from gamerack.api import Context, Counter, Outcome, Status, cell_name

SIZES = {"small": 3, "classic": 5}


class State(NamedTuple):
    size: int
    lit: frozenset[str]


def places(size: int) -> dict[str, tuple[int, int]]:
    return {cell_name(y, x): (y, x) for y in range(size) for x in range(size)}


def new(context: Context) -> str:
    size = SIZES[context.preferences["Size"]]
    # Scrambled by presses, so that it can always be solved.
    presses = [cell for cell in places(size) if context.random.random() < 0.4]
    setup = " ".join([str(size), *presses])
    return setup if start(setup).lit else new(context)


def start(setup: str) -> State:
    size, *presses = setup.split()
    state = State(int(size), frozenset())
    for cell in presses:
        state = apply(state, cell)
    return state


def interpret(state: State, request: str, context: Context) -> str:
    return request  # the grid asks only for cells that there are, and no chance is involved


def apply(state: State, move: str) -> State:
    cells = places(state.size)
    row, column = cells[move]
    flipped = {cell for cell, (y, x) in cells.items() if abs(y - row) + abs(x - column) <= 1}
    return State(state.size, state.lit ^ flipped)


def status(state: State) -> Status:
    if not state.lit:
        return Status(outcome=Outcome.WON, message="All dark. Well done!")
    return Status(counters=[Counter(label="Lit", text=str(len(state.lit)))])
