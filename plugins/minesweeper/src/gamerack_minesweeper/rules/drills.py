"""Judge a move in a puzzle or a lesson, where a lucky guess is as wrong as an unlucky one."""

from gamerack.api import Context, Refused
from gamerack_minesweeper.board.grid import Cell, Mask, first_cell, has
from gamerack_minesweeper.dealing.moving import shuffled, untouched
from gamerack_minesweeper.dealing.referee import Referee
from gamerack_minesweeper.rules.moves import chord_targets
from gamerack_minesweeper.rules.state import Aim, Drill, State
from gamerack_minesweeper.solver.odds.chances import odds


def judged(state: State, drill: Drill, move: str, context: Context) -> str | None:
    """`move`, or the move that fails the drill."""
    verb, name = move.split()
    cell = state.grid.parse(name)
    if has(state.ticked, cell):
        return None
    certain = odds(state.position, context.check)
    if verb == "flag" and drill.aim is Aim.FLAG and not has(certain.bombs, cell):
        return f"wrong flag {name} {_layout(state, cell, False, context):x}"
    if verb not in ("reveal", "chord"):
        return move
    if verb == "reveal" and drill.aim is Aim.CHORD:
        raise Refused("Use chords this time: flag a number's bombs, then play the number.")
    right = drill.goal if drill.aim is Aim.GUESS else certain.safe
    wrong = (chord_targets(state, cell) if verb == "chord" else 1 << cell) & ~right
    if not wrong:
        return move
    cell = first_cell(wrong & state.bombs or wrong)
    return f"wrong reveal {state.grid.name(cell)} {_layout(state, cell, True, context):x}"


def _layout(state: State, cell: Cell, is_bomb: bool, context: Context) -> Mask:
    """One that fits all that is shown."""
    if has(state.bombs, cell) == is_bomb:
        return state.bombs
    free = untouched(state.grid, state.revealed, cell, None)
    referee = Referee(state.position, 1 << cell, None, context.check)
    shuffle = referee.shuffle(state.bombs, cell, free, context.random)
    return shuffled(state.bombs, free, shuffle) if shuffle else state.bombs
