"""Study each game of the history once, and keep what was found.

In the game's store:

    study:ID   a game's tally; empty if it must be counted again, but has given its mistakes
    unlisted   the tally of imported games that the history has no record of
    unchecked  the keys of mistakes from version 2, in which a long pause counted as one
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial

from gamerack.api import Context, Memory, Played, Refused, Replay, Shelf
from gamerack_minesweeper.coach.history import spots
from gamerack_minesweeper.coach.history.study import Study, study
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.coach.puzzles import deck
from gamerack_minesweeper.coach.slips import is_a_false_start
from gamerack_minesweeper.rules.notation import is_a_game
from gamerack_minesweeper.rules.status import shape_of
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel
from gamerack_minesweeper.workers import JOBS, results_of

STUDY, UNLISTED, UNCHECKED = "study:", "unlisted", "unchecked"
RECENT, _MOST_READ = 100, 500
_WORTH_WORKERS = 30  # games
Studied = list[tuple[Played, Tally]]  # oldest first


def finished(games: Sequence[Played]) -> list[Played]:
    return [one for one in games if one.result != "abandoned"]


def was_a_false_start(game: Played) -> bool:
    shape = shape_of(game.hall) if game.result == "lost" else None
    return bool(shape and is_a_false_start(shape.grid, game.time_ms, game.moves))


def recent(games: Sequence[Played]) -> list[Played]:
    """Give the latest finished games, with so many that false starts crowd no others out."""
    ended = finished(games)[-_MOST_READ:]
    earnest = [at for at, one in enumerate(ended) if not was_a_false_start(one)]
    return ended[earnest[-RECENT] :] if len(earnest) >= RECENT else ended


def latest(memory: Memory) -> list[Played]:
    return recent(memory.history(last=_MOST_READ))


def read(games: Sequence[Played], shelf: Shelf) -> Studied:
    """Give the tallies of those of some games that have been studied."""
    return [(one, Tally.of(found)) for one in games if (found := shelf.get(STUDY + one.id))]


def catch_up(context: Context, most: int | None = None, longest: int | None = None) -> None:
    """Study at most so many of the latest games, and none of more than `longest` moves."""
    games = [one for one in latest(context.memory()) if not longest or one.moves <= longest]
    for _ in studying(games, context, most):
        pass
    _drop_pauses(context)


def _drop_pauses(context: Context) -> None:
    """Take each unchecked card out of the deck, if its game shows that it was no mistake."""
    memory = context.memory()
    if not (keys := memory.read(lambda shelf: shelf.get(UNCHECKED))):
        return
    made = {card.key: card.made[:19] for card in memory.read(deck.cards) if card.key in keys}
    games = [one for one in memory.history() if one.finished_at[:19] in made.values()]
    studied, real = set[str](), set[str]()
    for game, found in zip(games, _studies(games, context), strict=True):
        studied |= {game.finished_at[:19]} if found.tally.games else set()
        real |= set(map(deck.key_of, found.mistakes))

    def drop(shelf: Shelf) -> None:
        for key in [
            UNCHECKED,
            *(key for key, when in made.items() if when in studied and key not in real),
        ]:
            shelf.put(key, None)

    memory.write(drop)


def studying(games: Sequence[Played], context: Context, most: int | None = None) -> Iterator[int]:
    """Study the games that need it, newest first. After each, yield how many are left."""
    memory = context.memory()
    waiting = memory.read(lambda shelf: [one for one in games if not shelf.get(STUDY + one.id)])
    waiting = waiting[::-1][:most]
    with closing(_studies(waiting, context)) as found:
        for done, (game, one) in enumerate(zip(waiting, found, strict=True), 1):
            memory.write(partial(_enter, game, one))
            context.progress(done / len(waiting))
            yield len(waiting) - done


def _studies(games: Sequence[Played], context: Context) -> Generator[Study, None, None]:
    replays = (_stored(context.memory(), one) for one in games)
    if len(games) < _WORTH_WORKERS:
        yield from (_study(one, context.check) for one in replays)
        return
    with closing(results_of(_study, replays, JOBS, check=context.check)) as answers:
        for game, found in zip(games, answers, strict=True):
            if not isinstance(found, Study):  # no worker could be started
                found = _study(_stored(context.memory(), game), context.check)
            yield found


def _study(replay: Replay | None, check: Check = never_cancel) -> Study:
    """Study a game. One with no replay gets an empty tally, or it would come up for ever."""
    return study(replay, check) if replay and is_a_game(replay.setup) else Study(Tally(), [])


def _stored(memory: Memory, game: Played) -> Replay | None:
    with suppress(Refused):
        return memory.game(game.id)
    memory.games(game.id)  # if this refuses too, it is the database that is out of reach
    return None


def _enter(game: Played, found: Study, shelf: Shelf) -> None:
    """Keep a study. Its mistakes are given once, whatever another run does meanwhile."""
    is_new = shelf.get(STUDY + game.id) is None
    shelf.put(STUDY + game.id, found.tally.stored())
    if is_new and found.spots:
        spots.add(shelf, found.spots)
    if is_new and found.mistakes:
        for mistake in found.mistakes:
            deck.add(shelf, mistake, game.finished_at)
        deck.trim(shelf)
