"""Find the games that a board or a position gives away, so that they set no clean record."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import cache, reduce
from operator import or_, xor

from gamerack.api import Context, Outcome, Refused, Replay
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.position import Position, position_of
from gamerack_minesweeper.coach.walkthrough import states_of
from gamerack_minesweeper.dealing.daily import WEEK, daily_board

_DAYS_AHEAD = 2  # so far can the date be ahead, elsewhere in the world
_TELLING_NUMBERS = 10  # so many are not the same in two games by chance
_MISREAD = 0.1  # the share of a picture's numbers that may be wrong

_daily_board = cache(daily_board)


def note_boards(boards: Iterable[Board], context: Context) -> None:
    """Note each board that is a daily one whose first attempt is still to be finished."""
    for day in days_of(boards, context):
        context.memory().note_shown(day)


def days_of(boards: Iterable[Board], context: Context) -> list[str]:
    """List the dates whose attempts these boards would give away."""
    shapes = [shape for shape, _ in WEEK]
    known = {(board.shape, board.bombs) for board in boards if board.shape in shapes}
    days = _days_at_stake(context) if known else []
    return [str(day) for day in days if (shapes[day.weekday()], _daily_board(day).bombs) in known]


def note_position(position: Position, context: Context) -> None:
    """Note each unfinished game and daily board that has a position's size and numbers."""
    for key in list(games_like(position, context)):
        context.memory().note_shown(key)


def games_like(position: Position, context: Context) -> Iterator[str]:
    """Yield the keys of the games that analysing a position would help."""
    grid = position.grid
    if not position.revealed:
        return
    is_daily_size = any(shape.grid == grid for shape, _ in WEEK)
    for day in _days_at_stake(context) if is_daily_size else ():
        if WEEK[day.weekday()][0].grid == grid:
            bombs = _daily_board(day).bombs
            if _is_from(position, position_of(grid, bombs, grid.full & ~bombs)):
                yield day.isoformat()
    for key, replay in context.memory().unfinished():
        context.check()
        if replay.setup.startswith(f"{grid.width}x{grid.height}x") and _shows(position, replay):
            yield key


def _days_at_stake(context: Context) -> list[date]:
    try:
        attempts = context.attempts()
    except Refused:  # a hall that cannot be read must not stop an analysis
        attempts = {}
    coming = [str(context.today() + timedelta(days)) for days in range(_DAYS_AHEAD + 1)]
    days = [day for day in coming if day not in attempts]
    days += [day for day, one in attempts.items() if one.can_resume and not one.assisted]
    return list(map(date.fromisoformat, days))


def _shows(position: Position, replay: Replay) -> bool:
    """Say whether a position is that of a game, as it stands or as it stood."""
    allowed = _MISREAD * _numbered(position).bit_count()
    try:
        for state in states_of(replay):
            if state.given or _differing(position, state.position).bit_count() > allowed:
                return False
    except (ValueError, LookupError):  # a damaged game, which cannot be resumed either
        return False
    return state.outcome is Outcome.PLAYING and _is_from(position, state.position)


def _is_from(position: Position, game: Position) -> bool:
    numbered = _numbered(position)
    same = (numbered & game.revealed & ~_differing(position, game)).bit_count()
    if same >= _TELLING_NUMBERS:
        return same >= (1 - _MISREAD) * numbered.bit_count()
    return 0 < same == numbered.bit_count() and numbered == _numbered(game)


def _numbered(position: Position) -> int:
    return reduce(or_, position.numbers)


def _differing(one: Position, other: Position) -> int:
    differing: int = reduce(or_, map(xor, one.numbers, other.numbers))
    return differing & one.revealed & other.revealed
