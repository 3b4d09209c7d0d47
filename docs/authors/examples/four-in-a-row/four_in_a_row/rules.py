"""A setup names who starts. A move is the column, from 1, in which the next disc is dropped."""

from typing import NamedTuple

from gamerack.api import Context, Outcome, Refused, Status

ROWS, COLUMNS = 6, 7
PLAYER, COMPUTER = "X", "O"
DROPS = [f"drop {column + 1}" for column in range(COLUMNS)]
THINK = "think"
_MOVES_AHEAD = 4


class State(NamedTuple):
    turn: str
    columns: tuple[str, ...] = ("",) * COLUMNS  # the discs of each, from the bottom
    last: int = 0  # the column of the latest disc
    four: frozenset[tuple[int, int]] = frozenset()  # the winning line, as (column, height)


def disc(columns: tuple[str, ...], x: int, y: int) -> str:
    return columns[x][y] if 0 <= x < COLUMNS and 0 <= y < len(columns[x]) else ""


def open_columns(state: State) -> list[int]:
    return [x for x in range(COLUMNS) if len(state.columns[x]) < ROWS]


def new(context: Context) -> str:
    return PLAYER if context.preferences["Starter"] == "you" else COMPUTER


def interpret(state: State, request: str, context: Context) -> str:
    if state.turn == COMPUTER:  # then the request is THINK, and comes from the host
        # Among equal moves it likes the middle, with some chance so that games differ.
        columns = sorted(open_columns(state), key=lambda x: abs(x - 3) * context.random.random())
        return str(1 + max(columns, key=lambda x: worth(state, x, _MOVES_AHEAD, context)))
    if (request := " ".join(request.lower().split())) not in DROPS:
        raise Refused("Type drop and a column from 1 to 7, as in: drop 4")
    if (column := DROPS.index(request)) not in open_columns(state):
        raise Refused(f"Column {column + 1} is full.")
    return str(column + 1)


def worth(state: State, column: int, ahead: int, context: Context) -> int:
    """Rate a move for whoever makes it: above zero if it wins, and higher if it wins sooner."""
    context.check()
    after = apply(state, str(column + 1))
    if after.four:
        return ahead
    answers = open_columns(after) if ahead > 1 else []
    return -max((worth(after, x, ahead - 1, context) for x in answers), default=0)


def apply(state: State, move: str) -> State:
    x = range(1, COLUMNS + 1).index(int(move))
    y = len(state.columns[x])
    columns = (*state.columns[:x], state.columns[x] + state.turn, *state.columns[x + 1 :])
    four: set[tuple[int, int]] = set()
    for right, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
        line = [(x, y)]
        for way in (1, -1):
            far = way
            while disc(columns, x + far * right, y + far * up) == state.turn:
                line.append((x + far * right, y + far * up))
                far += way
        four.update(line if len(line) >= 4 else ())
    return State(COMPUTER if state.turn == PLAYER else PLAYER, columns, x, frozenset(four))


def status(state: State) -> Status:
    if state.four and state.turn == COMPUTER:
        return Status(outcome=Outcome.WON, message="Four in a row. You win!")
    if state.four:
        return Status(outcome=Outcome.LOST, message="The computer has four in a row.")
    if not open_columns(state):
        return Status(outcome=Outcome.DRAWN, message="The board is full. It is a draw.")
    return Status(opponent_request=THINK if state.turn == COMPUTER else "", next_ms=300)
