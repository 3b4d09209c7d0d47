"""Setups and moves as they are stored. What a string here means must never change.

A setup is `WxHxM DEAL WIN_BY`, then for a board that is already laid `dealt|given BOMBS [START]`.
A move is `reveal CELL [BOMBS]`, `deal CELL BOMBS`, `chord CELL`, `flag CELL`, `question CELL`,
`clear CELL`, `fill CELL` (which flags a number's hidden cells) or `cheat`. BOMBS is the mask in
hex: bit `row * (W + 1) + column`, from zero.
"""

from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import Shape, parse_shape
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.rules.state import State, Terms, WinBy


def setup_text(terms: Terms, board: Board | None = None, given: bool = False) -> str:
    words = [str(terms.shape), terms.deal.value, terms.win_by.value]
    if board:
        words += ["given" if given else "dealt", f"{board.bombs:x}"]
        words += [] if board.start is None else [board.grid.name(board.start)]
    return " ".join(words)


def start(setup: str) -> State:
    shape_text, deal, win_by, *laid = setup.split()
    shape = parse_shape(shape_text)
    state = State(Terms(shape, Deal(deal), WinBy(win_by)), bomb_total=shape.bombs)
    if not laid:
        return state
    origin, digits, *first = laid
    board = Board(shape.grid, read_bombs(shape, digits), *map(shape.grid.parse, first))
    return state.with_bombs(board.bombs)._replace(dealt=board, given=origin == "given")


def restart(state: State) -> str:
    return setup_text(state.terms, state.dealt, given=True)


def read_bombs(shape: Shape, digits: str) -> int:
    bombs = int(digits, 16)
    if bombs & ~shape.grid.full or bombs.bit_count() != shape.bombs:
        raise ValueError(f"the bombs do not fit a {shape} board")
    return bombs


def lasting(move: str) -> str | None:
    """Undo hides a first reveal again, and leaves its bombs."""
    _, *words = move.split()
    return f"deal {words[0]} {words[1]}" if len(words) == 2 else None
