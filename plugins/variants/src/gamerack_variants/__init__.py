"""Minesweeper Variants for Gamerack. Only its hook is public."""

from importlib.util import find_spec
from typing import Any

from gamerack.api import Action, Game, Place, Refused, Reply, Rules, hookimpl
from gamerack_variants import choosing, command, console, hints, path, pencil, play, standing
from gamerack_variants.language import tr, tr_in
from gamerack_variants.tiles import GRID, PICTURES

__all__ = ["gamerack_game"]

_HELP = (
    tr(
        "Reveal every safe cell. The rules beside the board say what the numbers count, and where "
        "bombs may stand. A cell that shows ? is safe, and gives no clue."
    ),
    tr(
        "There is no luck. Logic alone wins every board, and a cell that is not yet proven safe "
        "does not open: you see a layout in which it is a bomb, and the game counts as assisted."
    ),
    tr(
        "Click a cell to reveal it, and right-click to flag it; or move with the arrows, and "
        "press Space or F. Point at a number to see the cells that it counts. Click a number that "
        "has all its flags to reveal the rest."
    ),
    tr(
        "To try an idea, press X on a cell to pencil in a bomb, or S for a safe cell. A clue that "
        "the marks go against is shaded. Delete clears the marks."
    ),
)
_CELL = tr_in("argument", "CELL")
_ACTIONS: list[Action[play.State]] = [
    Action(
        word="nudge",
        summary=tr("mark the clues that give a next step"),
        run=hints.nudge,
        label=tr("Hint"),
        key="H",
        icon=PICTURES / "icon-hint.svg",
    ),
    Action(word="hint", summary=tr("a next step, with the reasoning"), run=hints.hint),
    Action(
        word="why",
        argument=f"[{_CELL}]",
        summary=tr("why a cell is safe or a bomb"),
        run=hints.hint,
    ),
    Action(
        word="look",
        argument=f"[{_CELL}]",
        summary=tr("what a number counts, or else the rules and every clue"),
        run=console.look,
    ),
    Action(
        word="frontier",
        summary=tr("the clues that still count hidden cells"),
        run=console.frontier,
        label=tr("List the live clues"),
        key="E",
    ),
    Action(
        word=play.CLEAR,
        summary=tr("hide the layout that is on show"),
        run=lambda state, *_: Reply(move=play.CLEAR if state.doubt else None),
    ),
    Action(
        word="level",
        argument="[hex+liar 6x6 hard]",
        summary=tr("choose rules, a size and a grade"),
        run=choosing.choose,
    ),
    Action(
        word="path",
        summary=tr("the rules one at a time, and what you have done"),
        run=path.path_page,
        label=tr("The path"),
        key="K",
    ),
    Action(
        word="rules",
        summary=tr("what each rule means"),
        run=path.rules_page,
        label=tr("All the rules"),
    ),
    Action(word="next", summary=tr("the next step on the path"), run=path.go_on),
    Action(
        word="learn",
        argument=f"[{tr_in('argument', 'RULE')}]",
        summary=tr("a tiny board, worked through with you"),
        run=path.learn,
    ),
    Action(
        word=path.DAILY,
        summary=tr("play today's board"),
        run=path.daily,
        label=tr("Play today's board"),
        key="Ctrl+D",
        with_levels=True,
    ),
]


@hookimpl
def gamerack_game() -> Game[Any]:
    if not find_spec("pysat"):
        raise Refused(tr("it needs python-sat, which has no build for Windows on Arm"))
    learn = Place(
        name="learn",
        label=tr_in("place", "Learn"),
        icon=PICTURES / "icon-learn.svg",
        pages=["path", "rules"],
        actions=["learn", "next"],
    )
    return Game(
        api_version=4,
        name=tr("Minesweeper Variants"),
        summary=tr("Small boards with unusual rules, which logic alone always wins."),
        icon=PICTURES / "icon.svg",
        help="\n\n".join(_HELP),
        order=2,
        preferences=choosing.SECTIONS,
        levels=choosing.LEVELS,
        rules=Rules(
            new=choosing.new,
            start=play.start,
            interpret=play.interpret,
            apply=play.apply,
            status=standing.status,
            hall=standing.hall,
            hall_label=standing.hall_label,
            describe=lambda state: str(state.board.shape),
            progress=standing.progress,
            sound=standing.sound,
            pencil=pencil.mark,
            lasting=lambda move: move,  # the host's undo would cost a clean win
            comment=hints.comment,
            debrief=path.debrief,
        ),
        grid=GRID,
        console=console.CONSOLE,
        beside=standing.rules_in_force,
        actions=_ACTIONS,
        places=[learn],
        check_stored=path.check_stored,
        commands=[command.DEAL],
    )
