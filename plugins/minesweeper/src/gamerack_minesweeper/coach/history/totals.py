"""Keep the totals of every game that has been studied, so that each is studied once.

In the game's store:

    totals          a tally of them all
    recent:WHEN:ID  the tallies of the latest, one each
    studied:ID      marks a game that is in the totals
    caught up       the id of a stored game that has no unstudied one before it
    games:HASH      the study of each game in a replay file, whether or not it is in the totals
    unstudied:HASH  the path of a replay file whose games are listed, and not yet studied
    file:HASH       an older form of that, with no identity, which goes when the file is read again
    game:IDENTITY   marks a game that is stored or was brought in, so that no file adds it again
    identified      the id of a stored game that has no game before it without that mark
"""

from functools import partial
from typing import NamedTuple

from gamerack.api import Context, Memory, Refused, Replay, Shelf
from gamerack_minesweeper.coach.history import listing, pace, spots, weeks
from gamerack_minesweeper.coach.history.study import Study, study
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.coach.puzzles import deck
from gamerack_minesweeper.rules.notation import is_a_game

RECENT = 100
_IDENTIFIED_AT_ONCE = 50


class StudiedGame(NamedTuple):
    id: str
    when: str
    study: Study
    identity: str = ""  # of a game from a file


class History(NamedTuple):
    totals: Tally
    recent: list[Tally]  # oldest first
    paces: dict[str, pace.Wins]  # by level


def read(shelf: Shelf) -> History:
    recent = [Tally.of(one) for one in shelf.starting("recent:").values()]
    return History(_totals(shelf), recent, pace.read(shelf))


def _totals(shelf: Shelf) -> Tally:
    if stored := shelf.get("totals"):
        return Tally.of(stored)
    return Tally.sum(map(Tally.of, shelf.starting("recent:").values()))  # if they were damaged


def catch_up(context: Context, most: int | None = None, longest: int | None = None) -> int:
    """Study the stored games, newest first. Gives how many are left for later.

    It takes at most `most`, and none of more than `longest` moves.
    """
    memory = context.memory()
    games = memory.games(memory.read(lambda shelf: shelf.get("caught up", "")))
    if not games:
        return 0
    waiting = memory.read(lambda shelf: [one for one in games if not shelf.get(f"studied:{one}")])
    batch, left = waiting[:most], len(waiting)
    for done, game in enumerate(batch):
        context.check()
        context.progress(done / len(batch))
        studied = StudiedGame(game, "", Study(Tally(), []))  # or a damaged record comes up for ever
        if replay := _stored(memory, game):
            if longest and len(replay.moves) > longest:
                continue
            studied = StudiedGame(game, replay.finished_at, study(replay, context.check))
        enter(memory, studied)
        left -= 1
    if not left:
        memory.write(lambda shelf: shelf.put("caught up", games[0]))
    return left


def identify_stored_games(context: Context) -> None:
    """List each stored game by its identity, so that a file exported from it adds nothing."""
    memory = context.memory()
    games = memory.games(memory.read(lambda shelf: shelf.get("identified", "")))[::-1]

    def mark(found: dict[str, listing.Entry], last: str, shelf: Shelf) -> None:
        for identity, entry in found.items():
            shelf.put(f"game:{identity}", 1)
            listing.add(shelf, identity, entry)
        shelf.put("identified", last)

    for done in range(0, len(games), _IDENTIFIED_AT_ONCE):
        context.progress(done / len(games))
        batch = games[done : done + _IDENTIFIED_AT_ONCE]
        found = {}
        for game in batch:
            context.check()
            if (replay := _stored(memory, game)) and is_a_game(replay.setup):
                identity, final = listing.identified(replay)
                found[identity] = listing.entry_of(replay, final, replay.finished_at, game)
        memory.write(partial(mark, found, batch[-1]))


def _stored(memory: Memory, game: str) -> Replay | None:
    try:
        return memory.game(game)
    except Refused:
        memory.games(game)  # if this refuses too, it is the database that is out of reach
        return None


def enter(memory: Memory, game: StudiedGame) -> None:
    """Add a game to the totals: all at once, and only once, whatever another run does meanwhile."""
    tally, mistakes, *_ = game.study

    def work(shelf: Shelf) -> None:
        marks = [f"studied:{game.id}", *[f"game:{game.identity}"] * bool(game.identity)]
        is_known = any(shelf.get(mark) for mark in marks)
        for mark in marks:
            shelf.put(mark, 1)
        if is_known:
            return
        totals = _totals(shelf)
        totals.add(tally)
        shelf.put("totals", totals.stored())
        if tally.games:
            weeks.add(shelf, game.when, game.study)
            shelf.put(f"recent:{game.when}:{game.id}", tally.stored())
            for key in list(shelf.starting("recent:"))[:-RECENT]:
                shelf.put(key, None)
        if game.study.pace:
            pace.add(shelf, game.study.level, game.when, game.study.pace)
            spots.add(shelf, game.study.spots)
        for mistake in mistakes:
            deck.add(shelf, mistake, game.when)
        if mistakes:
            deck.trim(shelf)

    memory.write(work)
