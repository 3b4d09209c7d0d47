"""What runs each action that needs the solver, the coach or the file formats."""

from collections.abc import Callable

from gamerack.api import Context, Reply
from gamerack_minesweeper.actions import coaching, history, sharing
from gamerack_minesweeper.coach import days
from gamerack_minesweeper.coach.pages.positions import positions_sheet
from gamerack_minesweeper.coach.speed import race
from gamerack_minesweeper.coach.speed.by_bbbv import deal_by_bbbv
from gamerack_minesweeper.coach.training import lessons
from gamerack_minesweeper.coach.training.coached import start_coached
from gamerack_minesweeper.coach.training.puzzles import practise, start_drill, start_puzzle
from gamerack_minesweeper.modes.dispatch import mode_of
from gamerack_minesweeper.rules.state import AnyState


def _race(state: AnyState, text: str, context: Context) -> Reply:
    """Start a race. In a race, and with no file named, that is the same race again."""
    if (mode := mode_of(state)).rival and not text:
        return Reply(setup=mode.restart())
    return race.start_race(text, context)


RUNNERS: dict[str, Callable[[AnyState, str, Context], Reply]] = {
    "daily": lambda state, text, context: days.play(text, context, mode_of(state).daily),
    "days": coaching.show_days,
    "lessons": coaching.show_lessons,
    "lesson": lessons.start_lesson,
    "puzzle": lambda state, text, context: start_puzzle(text, context, mode_of(state).drill),
    "goal": lambda _, text, context: lessons.start_goal(text, context),
    "coached": start_coached,
    "coach": coaching.show_home,
    "practise": practise,
    "insights": history.insights,
    "history": history.history,
    "player": history.player,
    "bbbv": deal_by_bbbv,
    "watch": history.watch,
    "drill": lambda _, text, context: start_drill(context, part=text),
    "race": _race,
    "shortest": race.watch_shortest,
    "positions": lambda state, _, context: Reply(sheet=positions_sheet(state, context.in_console)),
    "analyze": sharing.open_analysis,
    "id": sharing.identify,
    "share": sharing.share,
    "board": sharing.open_board,
    "save": sharing.save_board,
}
