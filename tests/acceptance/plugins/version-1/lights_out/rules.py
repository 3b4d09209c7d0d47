from typing import NamedTuple

from gamerack.api import Context, Counter, Outcome, Refused, Status


class State(NamedTuple):
    size: int
    lit: frozenset[str]


def rows(size: int) -> list[list[str]]:
    return [[f"{row}{column + 1}" for column in range(size)] for row in "ABCDEFGHI"[:size]]


def new(context: Context) -> str:
    size = context.preferences["Size"]
    # Scrambled by presses, so that it can always be solved.
    presses = [cell for row in rows(size) for cell in row if context.random.random() < 0.4]
    setup = " ".join([str(size), *presses])
    return setup if start(setup).lit else new(context)


def start(setup: str) -> State:
    size, *presses = setup.split()
    state = State(int(size), frozenset())
    for cell in presses:
        state = apply(state, cell)
    return state


def interpret(state: State, request: str, context: Context) -> str:
    if not any(request.upper() in row for row in rows(state.size)):
        raise Refused(f"There is no light {request[:20]}; name one like B2.")
    return request.upper()


def apply(state: State, move: str) -> State:
    def distance(cell: str) -> int:
        return abs(ord(cell[0]) - ord(move[0])) + abs(int(cell[1]) - int(move[1]))

    flipped = {cell for row in rows(state.size) for cell in row if distance(cell) <= 1}
    return State(state.size, state.lit ^ flipped)


def status(state: State) -> Status:
    if not state.lit:
        return Status(outcome=Outcome.WON, message="All dark. Well done!")
    return Status(counters=[Counter(label="Lit", text=str(len(state.lit)))])
