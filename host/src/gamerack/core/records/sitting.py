"""The games that have been finished since the program started."""

from typing import Any, NamedTuple

from gamerack.api import Game
from gamerack.core.records.endings import Ending
from gamerack.core.wording import measure_text, result_text


class Played(NamedTuple):
    ending: str
    outcome: str
    result: str
    figure: str  # the first that is both listed and a record


def played(game: Game[Any], ending: Ending) -> Played:
    result = ending.result
    figures = (
        f"{measure_text(one, value)} {one.label}"
        for one in game.measures
        if one.listed and one.best and (value := result.figures.get(one.key)) is not None
    )
    text = result_text(game.ranking, result, exact=True)
    return Played(result.ending, result.result.title(), text, next(figures, ""))


def tally_text(endings: list[Ending]) -> str:
    won = sum(one.result.result == "won" for one in endings)
    return f"This sitting: {won} won of {len(endings)}"
