"""Setups and moves as they are stored. What a string here means must never change.

A setup is `WxHxM DEAL WIN_BY`, then for a board that is already laid `dealt|given BOMBS [START]`.
A move is `reveal CELL [BOMBS]`, `deal CELL BOMBS`, `chord CELL`, `flag CELL`, `question CELL`,
`clear CELL`, `fill CELL` (which flags a number's hidden cells) or `cheat`. BOMBS is the mask in
hex: bit `row * (W + 1) + column`, from zero.

A setup may end with `guesses=`, `logic=`, `daily=`, `flood=`, `practice=`, `course=` and
`rival=` words. In a coached game, `stop CELL` stands for a move there that was not played.
In a fair or strict game, a reveal or chord with a guess in it lists its cells in order, each as
`!CELL[:GUESS[:SEED:CHANGED]]`. SEED and CHANGED are a shuffle (see `dealing/moving.py`), in hex;
CHANGED is the gaps between its cells. A rival is JSON, in base 32 without its padding.
"""

import json
import re
from base64 import b32decode, b32encode
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from gamerack.api import Pointer, printable
from gamerack_minesweeper.board.grid import Cell, Grid, cells_of, mask_of
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import Shape, parse_shape
from gamerack_minesweeper.dealing.moving import Guesses, Shuffle
from gamerack_minesweeper.dealing.scatter import Deal, Logic
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.state import GuessKind, Rival, State, Terms, WinBy


class Ruling(NamedTuple):
    """What became of one cell of a reveal or chord."""

    cell: Cell
    guess: GuessKind = GuessKind.NONE
    shuffle: Shuffle | None = None


def ruling_text(grid: Grid, ruling: Ruling) -> str:
    parts = [grid.name(ruling.cell), ruling.guess]
    if shuffle := ruling.shuffle:
        gaps = (later - earlier for earlier, later in pairwise([0, *cells_of(shuffle.changed)]))
        parts += [f"{shuffle.seed:x}", ".".join(f"{gap:x}" for gap in gaps)]
    return "!" + ":".join(parts).rstrip(":")


def read_ruling(grid: Grid, word: str) -> Ruling:
    name, guess, seed, gaps = [*word.removeprefix("!").split(":"), "", "", ""][:4]
    cells = list(accumulate(int(gap, 16) for gap in gaps.split(".") if gap))
    if not all(0 <= cell < grid.full.bit_length() for cell in cells):
        raise ValueError(tr("a bomb is moved off the board"))
    return Ruling(
        grid.parse(name), GuessKind(guess), Shuffle(mask_of(cells), int(seed, 16)) if seed else None
    )


def setup_text(
    terms: Terms, board: Board | None = None, given: bool = False, rival: Rival | None = None
) -> str:
    words = [str(terms.shape), terms.deal.value, terms.win_by.value]
    if board:
        words += ["given" if given else "dealt", f"{board.bombs:x}"]
        words += [] if board.start is None else [board.grid.name(board.start)]
    words += [
        f"{name}={value}"
        for name, usual in Terms._field_defaults.items()
        if (value := getattr(terms, name)) != usual
    ]
    if rival:
        words.append("rival=" + b32encode(json.dumps(rival).encode()).decode().rstrip("="))
    return " ".join(words)


@lru_cache(maxsize=1)  # a long path is slow to decode, and a review starts its game several times
def _read_rival(text: str) -> Rival:
    try:
        name, times, path = json.loads(b32decode(text + "=" * (-len(text) % 8)))
        pointers = tuple(Pointer(*map(int, one)) for one in path)
        return Rival(printable(name), tuple(map(int, times)) or (0,), pointers)
    except (ValueError, TypeError, AttributeError, OverflowError):  # an edited file
        return Rival("", (0,), ())


def is_a_game(setup: str) -> bool:
    """Say whether a setup is a game's, which begins with its shape, and not another mode's."""
    return setup[:1].isdecimal()


def start(setup: str) -> State:
    shape_text, deal, win_by, *laid = (word for word in setup.split() if "=" not in word)
    more = dict(word.split("=") for word in setup.split() if "=" in word)
    guesses, logic = Guesses(more.pop("guesses", "chance")), Logic(more.pop("logic", "any"))
    daily, flood = more.pop("daily", ""), more.pop("flood", "")
    rival, practice, course = (more.pop(name, "") for name in ("rival", "practice", "course"))
    if (
        more
        or flood not in ("", "stops")
        or (daily and not re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", daily))
    ):
        # Translators: a setup is the line that starts a stored game
        raise ValueError(tr("the setup has terms that this version does not know"))
    shape = parse_shape(shape_text)
    state = State(
        Terms(shape, Deal(deal), WinBy(win_by), guesses, logic, daily, flood, practice, course),
        bomb_total=shape.bombs,
        rival=_read_rival(rival) if rival else None,
    )
    if not laid:
        return state
    origin, digits, *first = laid
    board = Board(shape.grid, read_bombs(shape, digits), *map(shape.grid.parse, first))
    return state.with_bombs(board.bombs)._replace(dealt=board, given=origin == "given")


def read_bombs(shape: Shape, digits: str) -> int:
    bombs = int(digits, 16)
    if bombs & ~shape.grid.full or bombs.bit_count() != shape.bombs:
        # Translators: {shape} is such as 9x9x10
        raise ValueError(tr("the bombs do not fit a {shape} board", shape=shape))
    return bombs


def lasting(move: str) -> str | None:
    """Give what is left of a move that is undone: a first reveal leaves its bombs."""
    verb, *words = move.split()
    deals = verb in ("deal", "reveal") and len(words) == 2 and "!" not in move
    return f"deal {words[0]} {words[1]}" if deals else None
