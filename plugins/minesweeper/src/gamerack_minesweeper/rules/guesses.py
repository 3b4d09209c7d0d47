"""A reveal or chord in a fair or strict game: what each of its cells turns out to be."""

from gamerack.api import Context, Outcome
from gamerack_minesweeper.board.grid import Cell, Mask, cells_of, first_cell, has
from gamerack_minesweeper.dealing.moving import Guesses, untouched
from gamerack_minesweeper.dealing.referee import Referee
from gamerack_minesweeper.rules.moves import follow
from gamerack_minesweeper.rules.notation import Ruling, ruling_text
from gamerack_minesweeper.rules.state import GuessKind, State


def rulings_text(state: State, asked: Mask, context: Context) -> str:
    """Return what the move adds to its usual words; nothing if no guess comes into it."""
    start = state.dealt.start if state.dealt else None
    rulings: list[Ruling] = []
    while (left := asked & ~state.revealed) and state.outcome is Outcome.PLAYING:
        referee = Referee(state.position, left, start, context.check)
        if not rulings and (referee.safe == left or referee.bombs):
            return ""
        if referee.safe or referee.bombs:
            next_ = [
                Ruling(cell) for cell in cells_of(referee.safe or 1 << first_cell(referee.bombs))
            ]
        else:
            next_ = [_on_a_guess(state, referee, first_cell(left), start, context)]
        for ruling in next_:
            if not has(state.revealed, ruling.cell) and state.outcome is Outcome.PLAYING:
                rulings.append(ruling)
                state = follow(state, ruling)
    return "".join(f" {ruling_text(state.grid, ruling)}" for ruling in rulings)


def _on_a_guess(
    state: State, referee: Referee, cell: Cell, start: Cell | None, context: Context
) -> Ruling:
    forced = referee.is_forced(cell)
    is_bomb = has(state.bombs, cell)
    ruling = Ruling(cell, GuessKind.FORCED if forced else GuessKind.NEEDLESS)
    if is_bomb != forced or (not forced and state.terms.guesses is Guesses.FAIR):
        return ruling
    free = untouched(state.grid, state.revealed, cell, start)
    return ruling._replace(shuffle=referee.shuffle(state.bombs, cell, free, context.random))
