"""Choose the wins that advice on speed rests on, and keep each one's pace.

In the game's store, `paced:ID` holds a win's `Pace`.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from gamerack.api import Context, Played, Refused, Replay, Shelf
from gamerack_minesweeper.coach.speed.parts import FEWEST_WINS, Pace, pace_of
from gamerack_minesweeper.coach.walkthrough import all_states
from gamerack_minesweeper.rules.figures import NO_FLAGS, uses_flags

LATEST = 200
_KEY = "paced:"


def clean_wins(games: Sequence[Played]) -> list[Played]:
    return [one for one in games if one.result == "won" and not one.assisted and one.time_ms]


def is_without_flags(game: Played) -> bool:
    return bool(game.figures.get(NO_FLAGS.key))


def alike(games: Sequence[Played], without_flags: bool | None = None) -> list[Played]:
    """Choose the latest wins of one style: by default, that of most of the last twenty.

    There are none unless the level has twenty wins, and half as many in that style.
    """
    wins = clean_wins(games)
    if without_flags is None:
        without_flags = 2 * sum(map(is_without_flags, wins[-FEWEST_WINS:])) > FEWEST_WINS
    same = [one for one in wins if is_without_flags(one) == without_flags][-LATEST:]
    return same if min(len(wins), 2 * len(same)) >= FEWEST_WINS else []


def paces_of(games: Sequence[Played], context: Context) -> list[Pace]:
    """Read some wins' paces, measuring any that have not been."""
    memory, fresh = context.memory(), dict[str, Pace | None]()
    known = memory.read(lambda shelf: {one.id: shelf.get(_KEY + one.id) for one in games})
    try:
        for id in (id for id, stored in known.items() if stored is None):
            with suppress(Refused):
                replay = memory.game(id)
                known[id] = fresh[id] = pace_of(replay, all_states(replay, context.check))
    finally:
        if fresh:
            memory.write(partial(keep, fresh))
    return [Pace(*one) for one in known.values() if one]


def keep(paces: Mapping[str, Pace | None], shelf: Shelf) -> None:
    for id, pace in paces.items():
        shelf.put(_KEY + id, pace or [])


def check(stored: list[int]) -> None:
    if stored and not (min(Pace(*stored)[:3]) > 0 <= min(stored) and max(stored) < 10**12):
        raise ValueError("it is not the pace of a win")


def usual_for(replay: Replay, hall: str, context: Context) -> list[Pace]:
    """Give the wins to compare a game with: none, if it is someone else's."""
    with suppress(Refused):
        memory = context.memory()
        if not replay.player or memory.players().get(replay.player):
            games, style = memory.history(hall, last=50 * LATEST), not uses_flags(replay)
            # An old game is compared with those up to its own day.
            then = [one for one in games if one.finished_at <= (replay.finished_at or "9")]
            return paces_of((alike(then, style) or alike(games, style))[-LATEST // 4 :], context)
    return []
