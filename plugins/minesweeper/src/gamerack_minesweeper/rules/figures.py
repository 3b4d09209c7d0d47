"""The figures of a game, and those of them that make records."""

from gamerack.api import Best, Figure, Measure, Outcome, Replay
from gamerack_minesweeper.board.layout import bbbv
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.state import State

MEANINGS = {
    "bbbv": tr("How much work the board is: the fewest left clicks that would clear it."),
    "solved": tr("How many of those clicks' worth you cleared."),
    "speed": tr("Your speed: the work that you cleared in each second."),
    "clicks": tr("Every reveal, flag and chord. Moves counts only those that opened cells."),
    "efficiency": tr("The work that you cleared for each click. Good chords take it over 100."),
}
LOST_BY = Measure(
    key="lost_by_mistake",
    # Translators: a heading; under it is "bad luck" or "a mistake"
    label=tr("Lost by"),
    # Translators: what a game was lost by
    words=(tr("bad luck"), tr("a mistake"), tr("a slip"), tr("opening clicks")),
)
# Translators: this and "no flags" mark a game that was won without flags
NO_FLAGS = Measure(key="no_flags", label=tr("No flags"), words=("", tr("no flags")))
MEASURES = (
    LOST_BY,
    NO_FLAGS,
    Measure(
        key="time_without_flags_ms", label=tr("Time without flags"), best=Best.LOWEST, is_time=True
    ),
    Measure(key="bbbv", label="3BV", listed=True),
    # Translators: 3BV per second; 3BV is a name, and stays
    Measure(key="bbbv_per_second", label=tr("3BV/s"), best=Best.HIGHEST, listed=True),
    Measure(key="efficiency", label=tr("Efficiency %"), best=Best.HIGHEST, listed=True),
    Measure(key="clicks", label=tr("Clicks")),
    # Translators: estimated time; a column heading, so keep it short
    Measure(key="estimated_time_ms", label=tr("Est. time"), is_time=True),
)
_ESTIMATE_HELP = tr("How long the whole board would have taken at this pace.")


def figures(state: State, replay: Replay) -> list[Figure]:
    grid = state.grid
    whole = bbbv(grid, state.bombs, grid.full) if state.bombs else 0
    shown = [Figure(key="bbbv", value=whole, label="3BV", help=MEANINGS["bbbv"])]
    solved = whole
    if state.outcome is not Outcome.WON:
        solved = bbbv(grid, state.bombs, state.revealed)
        shown.append(
            # Translators: how much of the board's 3BV was cleared
            Figure(key="bbbv_solved", value=solved, label=tr("Solved"), help=MEANINGS["solved"])
        )
    clicks, more = count_clicks(replay), []
    if state.outcome is Outcome.LOST and solved and replay.time_ms:
        estimate = round(replay.time_ms * whole / solved)
        more = [Figure(key="estimated_time_ms", value=estimate, help=_ESTIMATE_HELP)]
    if state.outcome is Outcome.WON and not uses_flags(replay):
        more = [Figure(key="time_without_flags_ms", value=replay.time_ms)]
        more.append(Figure(key=NO_FLAGS.key, value=1))
    speed = speed_of(solved, replay.time_ms)
    return [
        Figure(key="width", value=grid.width),
        Figure(key="height", value=grid.height),
        Figure(key="bombs", value=state.bomb_total),
        *shown,
        Figure(key="bbbv_per_second", value=speed, label=tr("3BV/s"), help=MEANINGS["speed"]),
        Figure(key="clicks", value=clicks, label=tr("Clicks"), help=MEANINGS["clicks"]),
        Figure(
            key="efficiency",
            value=round(100 * solved / max(clicks, 1)),
            label=tr("Efficiency %"),
            help=MEANINGS["efficiency"],
        ),
        *more,
    ]


def speed_of(solved: int, ms: int) -> float:
    """Give 3BV/s to three decimals; or more, if those would round wrongly to two."""
    speed = solved * 1000 / ms if ms else 0
    return round(speed, 3 if round(round(speed, 3), 2) == round(speed, 2) else 6)


def uses_flags(replay: Replay) -> bool:
    return any(
        move.startswith(("flag", "fill")) for _, move in replay.moves[first_counted(replay) :]
    )


def first_counted(replay: Replay) -> int:
    """Find the first move that counts as a click.

    As in other programs, marks before the first reveal are forgotten whenever no flag is left.
    """
    first, flags = 0, set[str]()
    for at, (_, move) in enumerate(replay.moves, 1):
        verb, _, cell = move.partition(" ")
        if verb not in ("flag", "question", "clear", "deal"):
            break
        flags = flags | {cell} if verb == "flag" else flags - {cell}
        first = first if flags else at
    return first


def live_figures(state: State, replay: Replay) -> list[Figure]:
    """Give the figures so far. 3BV is left out: it would tell which numbers border an opening."""
    clicks, safe = count_clicks(replay), state.grid.area - state.bomb_total
    pace = round(1000 * clicks / replay.time_ms, 1) if replay.time_ms >= 1000 else 0
    return [
        Figure(
            key="cleared",
            value=100 * state.revealed.bit_count() // safe,
            # Translators: how much of the board is open
            label=tr("Cleared %"),
        ),
        Figure(key="clicks", value=clicks, label=tr("Clicks")),
        # Translators: clicks per second
        Figure(key="clicks_per_second", value=pace, label=tr("Clicks/s")),
        Figure(key="wasted", value=len(replay.idled), label=tr("Wasted clicks")),
    ]


def idle_clicks(replay: Replay) -> list[tuple[int, str]]:
    """List the clicks that did nothing: when each was, and whether a reveal, a flag or a chord.

    A game from before they were recorded has only reveals.
    """
    kinds = {"flag": "flag", "cycle": "flag", "chord": "chord", "play": "chord"}
    return [(ms, kinds.get(request.partition(" ")[0], "reveal")) for ms, request in replay.idled]


def count_clicks(replay: Replay) -> int:
    made = sum(
        not move.startswith(("deal", "cheat")) for _, move in replay.moves[first_counted(replay) :]
    )
    return made + len(replay.idled)
