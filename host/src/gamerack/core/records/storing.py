"""Store a game's result as it ends or is left."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

from gamerack.api import Figure, Game, Item, Outcome, Ranking
from gamerack.core.records.bests import beaten, with_lacking
from gamerack.core.wording import measure_text, result_text
from gamerack.game.play import Snapshot, rebuild
from gamerack.game.record import header_line, parse_record
from gamerack.language import tr
from gamerack.storage.database.rows import HALL_SIZE, RANK_PER_MOVE, Placing, Result
from gamerack.storage.folder import Folder
from gamerack.storage.results import Results


class Ending(NamedTuple):
    """A result, and what came of storing it."""

    result: Result
    safe: bool  # it is stored, or waits to be
    placing: Placing | None
    figures: Sequence[Figure]  # those to show
    remark: str  # on missing the hall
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
    return Results(folder, partial(_figures_of, game))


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
    remark = ""
    if placing and (last := placing.to_beat):
        mine, theirs = result_text(game.ranking, result), result_text(game.ranking, last)
        # Translators: {result} and {last} are times, scores, or like "12 moves in 0:30.5".
        remark = tr(
            "{result} misses the top {size}: you had to beat {last}.",
            result=mine,
            size=HALL_SIZE,
            last=theirs,
        )
    if not status.over:
        shown, extras = [], []
    return Ending(result, safe, placing, shown, remark, extras, records)


def _figures_of(game: Game[Any], record: str) -> list[Figure]:
    try:
        figures = rebuild(game.rules, parse_record(record)).figures()
    except Exception:  # one bad replay, or a fault in the game, must not stop a migration
        return []
    return [figure for figure in figures if figure.label]
