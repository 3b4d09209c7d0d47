"""Race a finished game on its own board, and watch the shortest way to clear one."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from gamerack.api import (
    Context,
    Item,
    ListBlock,
    Outcome,
    Pointer,
    Refused,
    Replay,
    Reply,
    Sheet,
    Suggestion,
    TextBlock,
    Tone,
    printable,
)
from gamerack_minesweeper.board.grid import UNITS, has
from gamerack_minesweeper.board.layout import Board, bbbv
from gamerack_minesweeper.coach.clicks.fewest import fewest_clicks
from gamerack_minesweeper.coach.shown import note_boards
from gamerack_minesweeper.coach.speed.stretches import Click, clicks_of, in_seconds
from gamerack_minesweeper.coach.walkthrough import all_states
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.formats.boards import unquoted
from gamerack_minesweeper.language import percent, plural, tr, tr_in
from gamerack_minesweeper.rules.notation import is_a_game, setup_text
from gamerack_minesweeper.rules.state import AnyState, Rival, State, Terms, WinBy

_LARGEST = 2500  # cells
_SPLITS = 4
_MS_A_CLICK = 400  # in the shortest way


def start_race(text: str, context: Context) -> Reply:
    """Race a file's game, or else the one in view."""
    replay, states = _finished_game(text, context)
    clicks = clicks_of(replay, states)
    final = clicks[-1].after
    if final.outcome is not Outcome.WON:
        raise Refused(tr("Only a game that was won can be raced."))
    if final.grid.area > _LARGEST:
        raise Refused(
            plural(
                "A race has a board of at most {count} cell.",
                "A race has a board of at most {count} cells.",
                _LARGEST,
            )
        )
    times = _solving_times(replay, clicks)
    rival = Rival(
        printable(replay.player), tuple(times), tuple(replay.trail or _path_through(clicks))
    )
    # A lone number would leave only a blind guess, so the race starts at the first opening.
    reveals = [one.cell for one in clicks if one.verb == "reveal" and not one.is_idle]
    first = next((cell for cell in reveals if has(final.blanks, cell)), reveals[0])
    terms = Terms(Board(final.grid, final.bombs).shape, Deal.SAFE, WinBy.CLEARING)
    return Reply(setup=setup_text(terms, Board(final.grid, final.bombs, first), True, rival))


def _solving_times(replay: Replay, clicks: Sequence[Click]) -> list[int]:
    """List when a game had solved each count of 3BV, from none on."""
    final, times = clicks[-1].after, [0]
    for click in clicks:
        times += [click.ms] * (bbbv(final.grid, final.bombs, click.after.revealed) + 1 - len(times))
    whole = bbbv(final.grid, final.bombs, final.grid.full) if final.outcome is Outcome.WON else 0
    return times + [replay.time_ms] * (whole + 1 - len(times))


def splits(replay: Replay, rival: Rival, context: Context) -> str:
    """Say what each quarter of a race's board took, beside the rival's time for it."""
    mine = _solving_times(replay, clicks_of(replay, all_states(replay, context.check)))
    marks = [(len(rival.times) - 1) * at // _SPLITS for at in range(_SPLITS + 1)]
    return "\n".join(
        # Translators: a part of a race. {mine} and {theirs} are times.
        tr(
            "Quarter {number}: {mine}, against {theirs}.",
            number=at,
            mine=in_seconds(mine[end] - mine[start]),
            theirs=in_seconds(rival.times[end] - rival.times[start]),
        )
        for at, (start, end) in enumerate(pairwise(marks), 1)
        if start < end < len(mine)
    )


def watch_shortest(_: AnyState, text: str, context: Context) -> Reply:
    final = _finished_game(text, context)[1][-1]
    board = Board(final.grid, final.bombs)
    way = [
        f"{verb} {board.grid.name(cell)}"
        for verb, cell in fewest_clicks(board, context.check).clicks
    ]
    if not context.has_cursor:
        return Reply(message=tr("The shortest way found: {moves}", moves=" ".join(map(typed, way))))
    setup = setup_text(Terms(board.shape, Deal.SAFE, WinBy.CLEARING), board, given=True)
    moves = [(at * _MS_A_CLICK, move) for at, move in enumerate(way)]
    # Translators: a player's name, as in "Played by the computer."
    player = tr("the computer")
    return Reply(replay=Replay(setup=setup, moves=moves, time_ms=moves[-1][0], player=player))


def typed(move: str) -> str:
    """Write a move as the console takes it."""
    verb, name = move.split()
    return f".{name}" if verb == "flag" else name


def _finished_game(text: str, context: Context) -> tuple[Replay, Sequence[State]]:
    """Load a replay file; or with no name, take the game in view, which must be over."""
    replay = context.memory().games_in(Path(unquoted(text)))[-1] if text else context.replay()
    states = all_states(replay, context.check) if is_a_game(replay.setup) else []
    if not states or states[-1].outcome is Outcome.PLAYING:
        raise Refused(tr("Finish a game first, or give the name of a replay file."))
    note_boards(filter(None, [states[-1].dealt]), context)
    return replay, states


def race_sheet(state: State, rival: Rival, ms: int) -> Sheet:
    whole, mine = max(len(rival.times) - 1, 1), bbbv(state.grid, state.bombs, state.revealed)
    theirs = bisect_right(rival.times, ms) - 1 if state.revealed else 0
    lead = rival.times[min(mine, len(rival.times) - 1)] - ms
    if not state.revealed:
        text = tr("Beat {time}. Reveal the marked cell to start.", time=in_seconds(rival.times[-1]))
    elif state.outcome is Outcome.LOST:
        text = tr("You hit a bomb, so the race is lost.")
    elif state.outcome is Outcome.WON:
        text = (
            tr("You won the race by {time}.", time=in_seconds(lead))
            if lead > 0
            else tr("You lost the race by {time}.", time=in_seconds(-lead))
        )
    elif mine == theirs:
        # Translators: in a race, neither ahead nor behind.
        text = tr("You are level.")
    else:
        gap = in_seconds(abs(lead))
        text = (
            tr("You are {time} ahead.", time=gap)
            if mine > theirs
            else tr("You are {time} behind.", time=gap)
        )
    items = [
        Item(label=label, value=percent(solved / whole), share=solved / whole, tone=tone)
        for label, solved, tone in (
            (tr("You"), mine, Tone.GOOD),
            (rival.name or tr("The replay"), theirs, Tone.BAD),
        )
    ]
    again = [Suggestion(label=tr("Race again"), word="race")] * (
        state.outcome is not Outcome.PLAYING
    )
    return Sheet(
        title=tr_in("title", "Race"),
        blocks=[TextBlock(text=text), ListBlock(items=items)],
        buttons=again,
    )


def _path_through(clicks: Sequence[Click]) -> list[Pointer]:
    """Make up a pointer's path for a game that was played by keys."""
    places = ((one.ms, *one.after.grid.row_column(one.cell)) for one in clicks if not one.is_idle)
    return [
        Pointer(ms, column * UNITS + UNITS // 2, row * UNITS + UNITS // 2)
        for ms, row, column in places
    ]
