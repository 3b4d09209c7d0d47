"""Set up a board of a lesson, or a puzzle, for the front end that the player is using."""

from gamerack.api import Context, Reply
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.words import names
from gamerack_minesweeper.coach import spoken
from gamerack_minesweeper.coach.puzzles.cutouts import Cutout
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.language import plural, tr
from gamerack_minesweeper.rules.drill import Controls, Drill, DrillState, display, setup_of, start
from gamerack_minesweeper.rules.state import State, Terms, WinBy


def begin(cutout: Cutout, drill: Drill, context: Context) -> Reply:
    controls = Controls.KEYS if context.in_console else Controls.MOUSE
    drill = drill._replace(controls=controls if context.has_cursor else Controls.TYPED)
    board = Board(cutout.grid, cutout.bombs)
    terms = Terms(board.shape, Deal.SAFE, WinBy.CLEARING)
    setup = setup_of(drill, State(terms, board, revealed=cutout.revealed, flags=cutout.flags))
    return Reply(setup=setup, detail=_in_words(start(setup)) if context.spoken else "")


def _in_words(drill: DrillState) -> str:
    state, grid = drill.game, drill.grid
    size = plural(
        "The board runs from A1 to {last}, and has {count} bomb.",
        "The board runs from A1 to {last}, and has {count} bombs.",
        state.bomb_total,
        last=grid.name(grid.full.bit_length() - 1),
        count=state.bomb_total,
    )
    lines = [size, spoken.frontier_text(display(drill))]
    if far := grid.full & ~(grid.grow(state.revealed) | state.flags):
        lines.append(tr("Hidden, and beside no number: {cells}.", cells=names(grid, far)))
    return "\n".join(lines)
