"""Apply a move to a game, with no chance and no side effect."""

from gamerack.api import Outcome
from gamerack_minesweeper.board.grid import Cell, Mask, cells_of, has
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.dealing.moving import shuffled, untouched
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.notation import Ruling, read_bombs, read_ruling
from gamerack_minesweeper.rules.state import GuessKind, State, WinBy


def apply(state: State, move: str) -> State:
    if state.guess or state.is_stopped:
        state = state._replace(guess=GuessKind.NONE, is_stopped=False)
    match move.split():
        case ["cheat"]:
            return _cheat(state)
        case _ if state.outcome is not Outcome.PLAYING:
            raise ValueError(tr("a move follows the end of the game"))
        case ["reveal" | "chord" as verb, name, *words] if "!" in move and state.bombs_may_move:
            rulings = [read_ruling(state.grid, word) for word in words]
            return _ruled(state, state.grid.parse(name), rulings, is_chord=verb == "chord")
        case ["deal" | "reveal" as verb, name, digits] if not state.revealed:
            cell = state.grid.parse(name)
            board = Board(state.grid, read_bombs(state.terms.shape, digits), cell)
            if has(board.bombs, cell):
                raise ValueError(tr("a deal keeps its first cell safe"))
            state = state.with_bombs(board.bombs)._replace(dealt=board)
            return _reveal(state, 1 << cell, cell) if verb == "reveal" else state
        case ["reveal", name] if state.bombs:
            cell = state.grid.parse(name)
            return _reveal(state, 1 << cell, cell)
        case ["chord", name] if state.bombs:
            return _chord(state, state.grid.parse(name))
        case ["stop", name]:
            return state._replace(last=state.grid.parse(name), is_stopped=True)
        case ["fill", name]:
            return _fill(state, state.grid.parse(name))
        case ["flag" | "question" | "clear" as verb, name]:
            return _mark(state, state.grid.parse(name), verb)
    raise ValueError(tr("{move} is not a move here", move=repr(move[:40])))


def chord_targets(state: State, cell: Cell) -> int:
    """Give the cells that a chord on `cell` reveals: none, unless its flags equal its number."""
    around = state.grid.neighbours(cell)
    flagged = around & state.flags
    if not has(state.revealed, cell) or flagged.bit_count() != state.number(cell):
        return 0
    return around ^ flagged ^ around & state.revealed


def fill_targets(state: State, cell: Cell) -> Mask:
    """Give the unflagged cells around a number that needs every hidden cell it touches."""
    hidden = state.grid.neighbours(cell) & ~state.revealed
    full = has(state.revealed, cell) and hidden.bit_count() == state.number(cell)
    return hidden & ~state.flags if full else 0


def _fill(state: State, cell: Cell) -> State:
    if not (cells := fill_targets(state, cell)):
        # Translators: a fill is the move that flags a number's hidden cells
        raise ValueError(tr("a fill needs a number whose hidden cells are all bombs"))
    for one in cells_of(cells):
        state = _mark(state, one, "flag")
    return state._replace(last=cell)


def follow(state: State, ruling: Ruling) -> State:
    """Move the bombs as the ruling says, and reveal its cell."""
    if ruling.shuffle and state.dealt:
        grid, before = state.grid, state.position
        free = untouched(grid, state.revealed, ruling.cell, state.dealt.start)
        bombs = shuffled(state.bombs, free, ruling.shuffle)
        state = state.with_bombs(bombs)._replace(dealt=state.dealt._replace(bombs=bombs))
        if bombs & ~before.hidden or state.position != before:
            raise ValueError(tr("the moved bombs do not fit the numbers"))
    return _reveal(state, 1 << ruling.cell, ruling.cell)._replace(guess=ruling.guess or state.guess)


def _ruled(state: State, played: Cell, rulings: list[Ruling], is_chord: bool) -> State:
    asked, moves = chord_targets(state, played) if is_chord else 1 << played, state.moves
    for ruling in rulings:
        if not has(asked, ruling.cell) or state.outcome is not Outcome.PLAYING:
            # Translators: a ruling is the stored result of a guess
            raise ValueError(tr("a ruling is on a cell that was not played"))
        state = follow(state, ruling)
    lost = state.outcome is Outcome.LOST
    blamed = state.grid.neighbours(played) & state.flags & ~state.bombs if lost and is_chord else 0
    return state._replace(moves=moves + (not lost), last=played, blamed=blamed)


def _chord(state: State, cell: Cell) -> State:
    state = _reveal(state, chord_targets(state, cell), cell)
    if state.outcome is Outcome.LOST:
        return state._replace(blamed=state.grid.neighbours(cell) & state.flags & ~state.bombs)
    return state


def _reveal(state: State, cells: Mask, played: Cell) -> State:
    if not cells or cells & state.revealed or cells & state.flags:
        raise ValueError(tr("a reveal needs hidden cells without flags"))
    if hit := cells & state.bombs:
        return state._replace(exploded=hit, last=played, outcome=Outcome.LOST)
    if state.terms.flood:
        opened = state.grid.flood(cells, state.blanks & ~(state.revealed | state.flags))
        opened &= ~state.flags
    else:
        opened = state.grid.flood(cells, state.blanks & ~state.revealed)
    washed_away = opened & state.flags
    return _settled(
        state._replace(
            revealed=state.revealed | opened,
            flags=state.flags ^ washed_away,
            flag_count=state.flag_count - washed_away.bit_count(),
            questions=state.questions ^ state.questions & opened,
            moves=state.moves + 1,
            last=played,
        )
    )


def _mark(state: State, cell: Cell, verb: str) -> State:
    bit = 1 << cell
    if bit & state.revealed:
        raise ValueError(tr("a revealed cell cannot be marked"))
    had_flag = state.flags & bit
    return _settled(
        state._replace(
            flags=state.flags | bit if verb == "flag" else state.flags ^ had_flag,
            flag_count=state.flag_count + (verb == "flag") - bool(had_flag),
            questions=state.questions | bit if verb == "question" else state.questions & ~bit,
            last=cell,
        )
    )


def _settled(state: State) -> State:
    """Mark the game as won, if it is."""
    cleared = state.revealed | state.bombs == state.grid.full
    flagged = state.terms.win_by is WinBy.FLAGS and state.bombs and state.flags == state.bombs
    return state._replace(outcome=Outcome.WON) if cleared or flagged else state


def _cheat(state: State) -> State:
    a1, a2 = 1 << state.grid.cell(0, 0), 1 << state.grid.cell(0, 1)
    kept = State(state.terms, state.dealt, state.given, moves=state.moves, rival=state.rival)
    return kept.with_bombs(a1)._replace(revealed=state.grid.full ^ a1 ^ a2)
