"""Store how a game ended, and put its hall entry under a name."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from gamerack.api import Game, Outcome, Ranking, Refused, printable
from gamerack.core.wording import figures_text, result_text
from gamerack.game.play import Play
from gamerack.game.record import record_text
from gamerack.storage.results import HALL_SIZE, Placing, Result, Results

MAX_NAME_LENGTH = 40


class Ending(NamedTuple):
    result: Result
    placing: Placing | None
    remarks: list[str]

    @property
    def offered_name(self) -> str | None:
        """The name that the hall entry is stored under, if the game made the hall."""
        return self.placing.name if self.placing and not self.placing.to_beat else None

    def achievement(self, ranking: Ranking) -> str:
        mine = result_text(ranking, self.result.time_ms, self.result.score)
        return f"{mine} makes the {'assisted ' if self.result.assisted else ''}top five."


def end_game(game: Game[Any], play: Play, results: Results, settled: bool) -> Ending:
    """Store a game that is over, is being left, or (not `settled`) is won and goes on."""
    status, header = play.status, play.record.header
    finished = status.outcome is not Outcome.PLAYING
    time_ms = play.clock.ms
    rank = None
    if finished and game.ranking is Ranking.SCORE:
        rank = -(status.score or 0)
    elif settled and status.outcome is Outcome.WON:
        rank = time_ms
    result = Result(
        game=header.id,
        ending=f"{header.id}:{len(play.record.events)}:{settled:d}",
        finished_at=datetime.now(UTC).isoformat(timespec="seconds"),
        hall=header.hall,
        result=status.outcome.value if finished else "abandoned",
        time_ms=time_ms,
        score=status.score,
        moves=play.move_count,
        assisted=play.assisted,
        figures=play.labelled_figures() if finished else {},
        settled=settled,
        rank=rank,
        record=record_text(play.record) if finished else "",
    )
    stored = results.store(result)
    placing = stored if settled else None  # no questions in mid-game
    remarks = [figures_text(result.figures)] if result.figures and status.over else []
    if placing and (last := placing.to_beat):
        mine = result_text(game.ranking, result.time_ms, result.score)
        theirs = result_text(game.ranking, last.time_ms, last.score)
        remarks.append(f"{mine} misses the top {HALL_SIZE}: you had to beat {theirs}.")
    return Ending(result, placing, remarks)


def clean_name(typed: str) -> str:
    name = " ".join(printable(typed).split())
    if len(name) > MAX_NAME_LENGTH:
        raise Refused(f"A name has at most {MAX_NAME_LENGTH} characters.")
    return name
