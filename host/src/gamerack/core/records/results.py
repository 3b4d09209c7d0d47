"""Store a game's result as it ends or is left, and find the personal bests among results."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

from gamerack.api import (
    Best,
    Figure,
    Game,
    Item,
    Measure,
    Outcome,
    Played,
    Ranking,
    Refused,
    printable,
)
from gamerack.core.wording import hall_label, measure_text, ranking_label, result_text
from gamerack.core.worker import Check
from gamerack.game.play import Snapshot, never, rebuild
from gamerack.game.record import header_line, parse_record
from gamerack.language import tr
from gamerack.storage.folder import Folder
from gamerack.storage.results import Results
from gamerack.storage.tables import RANK_PER_MOVE, Entry, Placing, Result, ranked

_WRITTEN_AT_ONCE = 200


class Ending(NamedTuple):
    """A result, and what came of storing it."""

    result: Result
    safe: bool  # it is stored, or waits to be
    placing: Placing | None
    figures: Sequence[Figure]  # those to show
    extras: Sequence[Item] = ()  # the figures that only a measure names
    records: str = ""  # those that it beat
    rank: tuple[int, int] = (0, 0)  # its place among the level's clean results, and their count
    old_best: str = ""  # of those

    @property
    def is_personal_best(self) -> bool:
        return self.rank[0] == 1

    @property
    def offered_name(self) -> str | None:
        """The name that the hall entry is stored under, if the game made the hall."""
        return self.placing.name if self.placing and not self.placing.to_beat else None


def open_results(game: Game[Any], folder: Folder) -> Results:
    return Results(folder, lambda record: [one for one in _figures_of(game, record) if one.label])


def end_game(
    game: Game[Any], folder: Folder, results: Results, now: Snapshot, settled: bool
) -> Ending:
    """Store a result. A game that is not `settled` can go on, and a later result replaces it."""
    status, header = now.status, now.header
    finished = status.outcome is not Outcome.PLAYING
    rank = None
    if finished and game.ranking is Ranking.SCORE:
        rank = -(status.score or 0)
    elif status.outcome is Outcome.WON:
        rank = now.replay.time_ms + RANK_PER_MOVE * now.move_count * (game.ranking is Ranking.MOVES)
    found: Sequence[Figure] = ()
    if finished and game.rules.figures:
        try:
            found = game.rules.figures(now.state, now.replay)
        except Exception as error:  # the result matters more than its figures
            folder.notice(folder.log_fault(game.name, error))
    measures = {one.key: one for one in game.measures}
    shown = [one for one in found if one.label]
    values = {one.key: one.value for one in found if one.label or one.key in measures}
    extras = [
        Item(label=measure.label, value=measure_text(measure, one.value), text=one.help)
        for one in found
        if not one.label and (measure := measures.get(one.key)) and not measure.words
    ]
    is_clean_win = status.outcome is Outcome.WON and not now.replay.assisted
    earlier: list[Played] | None = None
    with suppress(Refused):
        if rank is not None and not now.replay.assisted:
            earlier = ranked_games(game, games_at(game, results, header.hall))
    records = _beaten(game, earlier or (), values) if is_clean_win else ""
    result = Result(
        game=header.id,
        ending=f"{header.id}:{now.event_count}:{settled:d}",
        finished_at=datetime.now(UTC).isoformat(timespec="seconds"),
        hall=header.hall,
        result=status.outcome.value if finished else "abandoned",
        time_ms=now.replay.time_ms,
        score=status.score,
        moves=now.move_count,
        assisted=now.replay.assisted,
        figures=with_lacking(game, values) if is_clean_win else {**values},
        labels={one.key: one.key for one in shown},  # a translation is never stored
        settled=settled,
        rank=rank,
        record=header_line(header) + now.event_bytes.decode() if finished else "",
    )
    safe, placing = results.store(result)
    if not status.over:
        shown, extras = [], []
    if earlier is None:
        return Ending(result, safe, placing, shown, extras)
    key = partial(order_of, game.ranking)
    others = [one for one in earlier if one.id != header.id]
    place = 1 + sum(key(one) <= key(result) for one in others), len(others) + 1
    top = min(others, key=key, default=None)
    best = result_text(game.ranking, top, exact=True) if top else ""
    if top and top.hall != header.hall:  # its rules were not quite the same
        best = _with_level(game, best, top.hall)
    return Ending(result, safe, placing, shown, extras, records, place, best)


def _figures_of(game: Game[Any], record: str, time_ms: int | None = None) -> Sequence[Figure]:
    try:
        play = rebuild(game.rules, parse_record(record))
        play.clock.stop(at_ms=time_ms)
        return play.figures()
    except Exception:  # one bad replay, or a fault in the game, must not hide the other games
        return []


def level_of(game: Game[Any], hall: str) -> str:
    """Name the level that a hall is a part of, by its main hall."""
    return game.rules.level(hall) if game.rules.level else hall


def games_at(
    game: Game[Any], results: Results, hall: str, check: Check = never, last: int | None = None
) -> list[Played]:
    """Read the games of a hall's level, or with no hall every game, oldest first."""
    _mend(game, results, check)
    if not hall:
        return results.games(None, last, check)
    level = level_of(game, hall)
    halls = [one for one in results.played_halls() if level_of(game, one) == level]
    return results.games(halls, last, check)


def best_entries(game: Game[Any], results: Results, halls: Iterable[str]) -> dict[str, Entry]:
    """Give some halls' best clean results. A quicker imported win at the same level counts too."""
    imported = results.imported_bests() if game.ranking is Ranking.TIME else {}
    bests: dict[str, Entry] = {}
    for hall in halls:
        times = (ms for one, ms in imported.items() if level_of(game, one) == level_of(game, hall))
        entries = [*results.top(hall)[0], *(Entry("", "", ms, None, "", ms, "") for ms in times)]
        bests |= {hall: min(entries, key=lambda one: one.rank)} if entries else {}
    return bests


def ranked_games(game: Game[Any], games: Sequence[Played]) -> list[Played]:
    """Keep the games that can set a record: the player's clean wins, or every finished score."""
    counted = ("won", "lost", "drawn") if game.ranking is Ranking.SCORE else ("won",)
    return [one for one in games if one.result in counted and one.is_mine and not one.assisted]


def order_of(ranking: Ranking, game: Played | Result) -> tuple[int, int]:
    """Give the key that sorts the best game first."""
    value = ranked(game, ranking)
    return (-value, 0) if ranking is Ranking.SCORE else (value, game.time_ms)


def personal_bests(game: Game[Any], games: Sequence[Played]) -> list[tuple[Played, str, str]]:
    """List the game that holds each record, with the record's label and value.

    Where a level's halls differ in their rules, each keeps its own best result.
    """
    wins, found = ranked_games(game, games), []
    if wins:
        top = min(wins, key=partial(order_of, game.ranking))
        found.append((top, ranking_label(game.ranking), result_text(game.ranking, top, exact=True)))
        for hall in dict.fromkeys(one.hall for one in wins if one.hall != top.hall):
            own = min(
                (one for one in wins if one.hall == hall), key=partial(order_of, game.ranking)
            )
            label = _with_level(game, ranking_label(game.ranking), hall)
            found.append((own, label, result_text(game.ranking, own, exact=True)))
    for measure in game.measures:
        if best := _best(measure, wins):
            found.append((best, measure.label, measure_text(measure, best.figures[measure.key])))
    return found


def _with_level(game: Game[Any], result: str, hall: str) -> str:
    return tr("{result} ({level})", result=result, level=hall_label(game, hall))


def _beaten(game: Game[Any], wins: Sequence[Played], figures: Mapping[str, float]) -> str:
    """Say which personal bests a win beats."""
    told = []
    for measure in game.measures:
        if measure.key in figures and (best := _best(measure, wins)):
            mine, old = figures[measure.key], best.figures[measure.key]
            now, was = measure_text(measure, mine), measure_text(measure, old)
            if _sign(measure) * (mine - old) > 0 and now != was:
                label = printable(measure.label)
                # Translators: a personal best that was beaten, as in "3BV/s 2.1 (was 1.9)".
                told.append(tr("{figure} {new} (was {old})", figure=label, new=now, old=was))
    return tr("New best: {records}.", records="; ".join(told)) if told else ""


def with_lacking(game: Game[Any], figures: Mapping[str, float]) -> dict[str, float | None]:
    """Return the figures as a clean win stores them: with None for each record that it lacks."""
    lacking = [one.key for one in game.measures if one.best and one.key not in figures]
    return {**figures, **dict.fromkeys(lacking)}


def _sign(measure: Measure) -> int:
    return 1 if measure.best is Best.HIGHEST else -1


def _best(measure: Measure, wins: Sequence[Played]) -> Played | None:
    key, sign = measure.key, _sign(measure)
    having = (one for one in (wins if measure.best else ()) if key in one.figures)
    return max(having, key=lambda one: sign * one.figures[key], default=None)


def _mend(game: Game[Any], results: Results, check: Check) -> None:
    """Give each win from before some record existed that figure, from its replay."""
    keys = {one.key for one in game.measures}
    old = {win for one in game.measures if one.best for win in results.lacking(one.key)}
    games = [one for one in results.games() if one.id in old] if old else []
    with suppress(Refused):
        for at in range(0, len(games), _WRITTEN_AT_ONCE):
            mended = {}
            for one in games[at : at + _WRITTEN_AT_ONCE]:
                check()
                found = results.record(results.first_ending(one.id))
                fresh = _figures_of(game, found[1], one.time_ms) if found else ()
                known = {figure.key: figure.value for figure in fresh if figure.key in keys}
                mended[one.id] = with_lacking(game, known | {**one.figures})
            results.set_figures(mended)
