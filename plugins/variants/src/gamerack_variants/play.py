"""One game: its state, and the moves that change it. Only `interpret` needs the solver.

A setup is a level, and then perhaps `example` or a daily board's date. A move is one of
`deal BOARD`, `open CELLS`, `flag CELL`, `undo`, `doubt CELL LAYOUT` (a mask, in hex) and `clear`.

`undo` takes back a flag. As a move of the game's own, it costs no clean win.
"""

from random import Random
from typing import NamedTuple

from gamerack.api import Context, Refused
from gamerack_variants.board import TOTAL, Board, parse_board
from gamerack_variants.dealing import deal
from gamerack_variants.language import tr
from gamerack_variants.level import Level, parse_level
from gamerack_variants.prover import Prover
from gamerack_variants.rules import RULES
from gamerack_variants.shape import each

DEAL, CLEAR, UNDO, EXAMPLE = "deal", "clear", "undo", "example"


class Doubt(NamedTuple):
    """A cell that the player tried to reveal, and a layout in which it is a bomb."""

    cell: int
    layout: int

    @property
    def is_certain(self) -> bool:
        """Whether it is provably a bomb. Then no other is shown, so as not to spoil the board."""
        return self.layout == 1 << self.cell


class State(NamedTuple):
    board: Board  # with no cell open until it is dealt
    purpose: str = ""
    revealed: int = 0
    flags: int = 0
    moves: int = 0
    doubt: Doubt | None = None
    guesses: int = 0
    flagged: tuple[int, ...] = ()  # the cells whose flags were put on or taken off, in order

    @property
    def level(self) -> Level:
        return self.board.level

    @property
    def day(self) -> str:
        return "" if self.purpose == EXAMPLE else self.purpose

    @property
    def hidden(self) -> int:
        """The cells that are neither revealed nor flagged."""
        return self.board.shape.full & ~self.revealed & ~self.flags

    @property
    def doubted(self) -> int:
        """The cells in which a doubt's layout is shown. All of it would give the board away."""
        cells = cell = 1 << self.doubt.cell if self.doubt else 0
        for clue in self.board.clues_at(self.board.clues_in_sight(self.revealed)):
            cells |= clue.cells if clue.cells & cell and clue.place != TOTAL else 0
        return cells

    @property
    def is_won(self) -> bool:
        return self.revealed == self.board.safe

    def cell(self, name: str) -> int:
        names = self.board.shape.names(self.board.shape.full)
        if name not in names:
            raise Refused(tr("There is no such cell."))
        return names.index(name)


def start(setup: str) -> State:
    keys, size, grade, purpose, *_ = [*setup.split(), ""]
    state = State(Board(parse_level(f"{keys} {size} {grade}"), 0, {}, 0), purpose)
    return apply(state, f"{DEAL} {RULES[keys].example}") if purpose == EXAMPLE else state


def interpret(state: State, request: str, context: Context) -> str | None:
    if request == UNDO and not state.flagged:
        raise Refused(tr("There is no flag to take back."))
    if request == UNDO:
        return UNDO
    if not state.revealed:
        random = Random(f"variants {state.day}") if state.day else context.random
        return f"{DEAL} {deal(state.level, random, context.check)}"
    board, idle, (word, _, name) = (
        state.board,
        CLEAR if state.doubt else None,
        request.rpartition(" "),
    )
    cell = state.cell(name)
    if word == "flag":
        return idle if state.revealed >> cell & 1 else f"flag {name}"
    cells = 1 << cell & state.hidden
    if (clue := board.clues.get(cell)) and state.revealed >> cell & 1:
        cells = clue.cells & state.hidden if clue.count(state.flags) == max(clue.counts) else 0
    if not cells:
        return idle
    prover, clues = Prover(board, context.check), board.clues_in_sight(state.revealed)
    for one in each(cells):
        if (layout := prover.layout(state.revealed, 1 << one, clues)) is not None:
            is_a_bomb = board.bombs >> one & 1 and prover.follows(state.revealed, clues, one)
            layout = 1 << one if is_a_bomb else layout
            return f"doubt {board.shape.name(one)} {layout:x}"
    return " ".join(["open", *board.shape.names(cells)])


def apply(state: State, move: str) -> State:
    board, state = state.board, state._replace(doubt=None)
    match move.split():
        case ["deal", text] if not state.revealed:
            board = parse_board(state.level, text)
            return state._replace(board=board, revealed=board.open)
        case ["open", *names] if not any(board.bombs >> state.cell(one) & 1 for one in names):
            revealed, waiting = state.revealed, [*map(state.cell, names)]
            for cell in waiting:
                if not revealed >> cell & 1 and (clue := board.clues.get(cell)):
                    waiting += each(clue.cells) if clue.counts == (0,) else ()
                revealed |= 1 << cell
            flags = board.bombs if revealed == board.safe else state.flags & ~revealed
            flagged = tuple(one for one in state.flagged if not revealed >> one & 1)
            return state._replace(
                revealed=revealed, flags=flags, flagged=flagged, moves=state.moves + 1
            )
        case ["flag", name] if not state.revealed >> (cell := state.cell(name)) & 1:
            flags, flagged = state.flags ^ 1 << cell, (*state.flagged, cell)
            return state._replace(flags=flags, flagged=flagged, moves=state.moves + 1)
        case ["undo"] if state.flagged:
            flags, flagged = state.flags ^ 1 << state.flagged[-1], state.flagged[:-1]
            return state._replace(flags=flags, flagged=flagged, moves=state.moves - 1)
        case ["doubt", name, layout]:
            doubt = Doubt(state.cell(name), int(layout, 16) & board.shape.full)
            return state._replace(doubt=doubt, guesses=state.guesses + 1)
        case ["clear"]:
            return state
    raise ValueError(tr("a move does not fit its board"))
