"""Store a game's result as it ends or is left, and find the personal bests among results."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from gamerack.api import Best, Figure, Game, Item, Measure, Outcome, Ranking, Refused, printable
from gamerack.core.wording import measure_text, ranking_label, result_text
from gamerack.core.worker import Check
from gamerack.game.play import Snapshot, never, rebuild
from gamerack.game.record import header_line, parse_record
from gamerack.language import tr
from gamerack.storage.folder import Folder
from gamerack.storage.results import Results
from gamerack.storage.tables import RANK_PER_MOVE, GameRow, Placing, Result, read_figures

_WRITTEN_AT_ONCE = 200
_Wins = list[tuple[GameRow, dict[str, float]]]  # each with its figures


class Ending(NamedTuple):
    """A result, and what came of storing it."""

    result: Result
    safe: bool  # it is stored, or waits to be
    placing: Placing | None
    figures: Sequence[Figure]  # those to show
    extras: Sequence[Item] = ()  # the figures that only a measure names
    records: str = ""  # those that it beat

    @property
    def is_personal_best(self) -> bool:
        return bool(self.placing and self.placing.place == 1 and not self.result.assisted)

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
    records = beaten(game, results, header.hall, values) if is_clean_win else ""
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
    return Ending(result, safe, placing, shown, extras, records)


def _figures_of(game: Game[Any], record: str, time_ms: int | None = None) -> Sequence[Figure]:
    try:
        play = rebuild(game.rules, parse_record(record))
        play.clock.stop(at_ms=time_ms)
        return play.figures()
    except Exception:  # one bad replay, or a fault in the game, must not hide the other games
        return []


def personal_bests(
    game: Game[Any], results: Results, hall: str, check: Check = never
) -> list[tuple[GameRow, str, str]]:
    """List the game that holds each of a hall's records, with the record's label and value."""
    wins, found = _wins(game, results, hall, check), []
    if wins:
        sign = -1 if game.ranking is Ranking.SCORE else 1
        row, _ = min(wins, key=lambda win: (sign * win[0].ranked(game.ranking), win[0].time_ms))
        found.append((row, ranking_label(game.ranking), result_text(game.ranking, row, exact=True)))
    for measure in game.measures:
        if measure.best and (best := _best(measure, wins)):
            found.append((best[0], measure.label, measure_text(measure, best[1])))
    return found


def beaten(game: Game[Any], results: Results, hall: str, figures: Mapping[str, float]) -> str:
    """Say which personal bests a win beats. Call it before that win is stored."""
    measures = [one for one in game.measures if one.best and one.key in figures]
    told = []
    with suppress(Refused):
        wins = _wins(game, results, hall, never) if measures else []
        for measure in measures:
            mine, sign = figures[measure.key], _sign(measure)
            if (best := _best(measure, wins)) and sign * mine > sign * best[1]:
                now, was = measure_text(measure, mine), measure_text(measure, best[1])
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


def _best(measure: Measure, wins: _Wins) -> tuple[GameRow, float] | None:
    having = [(row, figures[measure.key]) for row, figures in wins if measure.key in figures]
    return max(having, key=lambda pair: _sign(measure) * pair[1], default=None)


def _wins(game: Game[Any], results: Results, hall: str, check: Check) -> _Wins:
    """Read a hall's clean wins. One from before some measure existed gets it from its replay."""
    wins, mended = [], {}
    for row in results.clean_wins(hall):
        check()
        figures = read_figures(row.figures)
        if any(json.dumps(one.key) + ":" not in row.figures for one in game.measures if one.best):
            figures = _afresh(game, results, row) | figures
            mended[row.ending] = json.dumps(with_lacking(game, figures))
        if len(mended) >= _WRITTEN_AT_ONCE:
            _store(results, mended)
        wins.append((row, figures))
    _store(results, mended)
    return wins


def _store(results: Results, mended: dict[str, str]) -> None:
    with suppress(Refused):
        if mended:
            results.set_figures(mended)
    mended.clear()


def _afresh(game: Game[Any], results: Results, row: GameRow) -> dict[str, float]:
    keys, found = {one.key for one in game.measures}, results.record(row.ending)
    figures = _figures_of(game, found[1], row.time_ms) if found else ()
    return {one.key: one.value for one in figures if one.key in keys}
