"""Drills for speed, cut from the slow spots and the lost clicks of the player's own wins."""

from contextlib import suppress

from gamerack.api import Context, Refused, Reply
from gamerack_minesweeper.coach.history import spots, totals
from gamerack_minesweeper.coach.history.spots import Spot
from gamerack_minesweeper.coach.puzzles.cutouts import Cutout
from gamerack_minesweeper.coach.puzzles.mistakes import Mistake, puzzle_of
from gamerack_minesweeper.coach.training.drills import begin
from gamerack_minesweeper.coach.training.puzzles import drill_for
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.drill import Aim, Drill, Results, SlowSpot
from gamerack_minesweeper.solver.explaining.steps import Pattern
from gamerack_minesweeper.solver.odds.chances import odds

_GAMES_BEFORE, _LONGEST_GAME = 5, 1000
_MOST_TRIED = 10


def start_drill(context: Context, earlier: Results = ()) -> Reply:
    with suppress(Refused):
        totals.catch_up(context, _GAMES_BEFORE, _LONGEST_GAME)
    for _try in range(_MOST_TRIED):
        if (spot := context.memory().write(spots.take_next)) and (made := _drill_of(spot)):
            source = SlowSpot(spot.ms, spot.fewest)
            return begin(made[0], made[1]._replace(source=source, earlier=earlier), context)
    raise Refused(
        tr("There is nothing to drill yet. Drills are cut from your wins, so win a few games.")
    )


def _drill_of(spot: Spot) -> tuple[Cutout, Drill] | None:
    if spot.pattern:
        puzzle = puzzle_of(Mistake(Pattern(spot.pattern), spot.picture))
        drill = drill_for(puzzle, asked=False)
        return (puzzle.cutout, drill) if drill.goal else None
    cutout = Cutout.of(spot.picture)
    goal, hidden = cutout.focus & ~cutout.revealed, cutout.position.hidden
    chorded = cutout.grid.grow(cutout.focus & cutout.revealed) & hidden & ~cutout.bombs
    if not (goal and cutout.bombs) or (goal | chorded) & ~odds(cutout.position).safe:
        return None  # the cut has left out what proved them
    return cutout, Drill(Aim.REVEAL, goal)
