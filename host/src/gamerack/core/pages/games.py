"""The lists of games: saved, finished, in a file, and of this sitting."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from gamerack.api import (
    Block,
    FactsBlock,
    Game,
    Ranking,
    Refused,
    Row,
    Sheet,
    Suggestion,
    TableBlock,
    printable,
)
from gamerack.core.commands import Callback
from gamerack.core.pages import halls
from gamerack.core.pages.tables import LONG_TABLE
from gamerack.core.records.replays import stored_game
from gamerack.core.records.results import Ending
from gamerack.core.run.run import Run
from gamerack.core.wording import (
    figure_items,
    hall_label,
    local_date,
    marks_of,
    measure_text,
    result_text,
    sortable_date,
)
from gamerack.core.worker import Check
from gamerack.game.clock import clock_text, exact_text
from gamerack.game.play import Play, is_short_game
from gamerack.language import plural, tr, tr_in
from gamerack.storage.saved import written_at
from gamerack.storage.tables import GameRow, read_figures

_ASSISTED = tr_in("a game's result", "assisted")
_RESULTS = {
    "won": tr_in("a game's result", "won"),
    "lost": tr_in("a game's result", "lost"),
    "drawn": tr_in("a game's result", "drawn"),
    "abandoned": tr_in("a game's result", "abandoned"),
    "playing": tr_in("a game's result", "unfinished"),
}


def saved_games_sheet(run: Run, resume: Callable[[str], None], first: int, check: Check) -> Sheet:
    """Make the sheet of the saved games from the one numbered `first`. The last left is 1."""
    title, rows, games = tr("Saved games"), list[Row](), dict[str, Play]()
    last, slots = first + LONG_TABLE - 1, run.archive.kept()
    for kept in filter(None, map(run.archive.read, wanted := slots[first - 1 : last])):
        with suppress(Refused):  # it has been set aside, with a notice
            games[kept.slot.id] = run.archive.rebuilt(kept, check)
    if len(games) < len(wanted):  # those set aside have changed the numbers
        slots = run.archive.kept()
    for at, slot in enumerate(slots, 1):
        if play := games.get(slot.id):
            age, level = _age(written_at(slot)), hall_label(run.game, play.record.header.hall)
            # Translators: a button: go on with a saved game.
            opens = Callback(label=tr("Resume"), call=partial(resume, slot.id))
            so_far = ", ".join([_progress(play), *[_ASSISTED] * play.assisted])
            cells = [str(at), level, so_far, clock_text(play.clock.ms), age]
            rows.append(Row(cells=cells, opens=opens))
    played, left = tr_in("time played", "Played"), tr_in("when a game was left", "Left")
    headings = ["#", tr("Board"), tr("Progress"), played, left]
    none = tr("None yet. A game that you leave unfinished is kept here.")
    if slots and not rows:
        none = tr("There is no saved game {number}; resume list numbers them.", number=first)
    blocks = [TableBlock(title=title, headings=headings, rows=rows) if rows else halls.quiet(none)]
    blocks += [halls.quiet(tr("Type resume and a number."))] if rows and run.traits.scrolls else []
    older = Suggestion(label=tr("Older games"), word="resume", argument=f"list {last + 1}")
    buttons = [older] if len(slots) > last else []
    return Sheet(title=title, blocks=blocks, buttons=buttons)


def recent_games_sheet(run: Run, watch: halls.Watch, buttons: Sequence[Suggestion]) -> Sheet:
    rows, title = _FinishedGames(run.game, run.results.finished_games(), watch), tr("Recent games")
    # Translators: a column's heading: the date and time of a game.
    headings = [tr("When"), tr("Board"), tr("Result"), *halls.figure_headings(run.game)]
    table = TableBlock(title=title, headings=headings, rows=rows)
    blocks = [table if rows else halls.quiet(tr("No games yet. Finish one, and it will be here."))]
    return Sheet(title=title, blocks=blocks, buttons=buttons)


def file_sheet(game: Game[Any], games: Sequence[Play], watch: Callable[[Play], None]) -> Sheet:
    """Make the sheet of a file that holds several games."""
    title, rows = tr("Games in this file"), list[Row]()
    for at, play in enumerate(games, 1):
        level, result = hall_label(game, play.record.header.hall), _RESULTS[play.status.outcome]
        when, opens = local_date(play.finished_at, True), partial(watch, play)
        cells = [str(at), level, result, exact_text(play.clock.ms), when]
        keys: list[float | str] = [at, level, result, play.clock.ms, play.finished_at]
        rows.append(Row(cells=cells, keys=keys, opens=Callback(label=halls.REPLAY, call=opens)))
    headings = ["#", tr("Board"), tr("Result"), tr("Time"), tr("When")]
    table = TableBlock(title=title, headings=headings, rows=rows)
    return Sheet(title=title, blocks=[table])


def session_sheet(run: Run, finished: Sequence[Ending], watch: halls.Watch) -> Sheet:
    """Make the sheet of the live figures, and of the games finished since the program started."""
    measure, play = run.game.rules.live_figures, run.play
    is_live = run.traits.scrolls or not play.status.over  # on a screen, the final ones follow
    live = figure_items(measure(play.state, play.replay())) if measure and is_live else []
    won = sum(one.result.result == "won" for one in finished)
    total, rows = len(finished), list[Row]()
    listed = [one for one in finished if not _is_a_false_start(one)]
    if (count := total - len(listed)) > 1:
        # Translators: a false start is a game that was lost or left in its first seconds.
        tally = plural(
            "This sitting: {won} won of {total}, with {count} false start",
            "This sitting: {won} won of {total}, with {count} false starts",
            count,
            won=won,
            total=total,
        )
    else:
        # Translators: the games since the program started.
        tally = tr("This sitting: {won} won of {total}", won=won, total=total)
        listed = list(finished)
    for one in listed:
        cells, has_a_replay = _cells(run.game, one), one.result.result != "abandoned"
        opens = halls.replay_button(watch, one.result.ending) if has_a_replay else None
        rows.insert(0, Row(cells=cells, opens=opens))
    blocks: list[Block] = (
        [FactsBlock(items=live), halls.quiet(tally)] if live else [halls.quiet(tally)]
    )
    blocks += [TableBlock(title=tr("Games of this sitting"), rows=rows)] if rows else []
    return Sheet(title="", blocks=blocks)


def _is_a_false_start(ending: Ending) -> bool:
    result = ending.result
    return result.result not in ("won", "drawn") and is_short_game(result.time_ms, result.moves)


def _cells(game: Game[Any], ending: Ending) -> list[str]:
    """Give a game's outcome, its result, and its first figure that is both listed and a record."""
    result = ending.result
    figures = (
        f"{measure_text(one, value)} {one.label}"
        for one in game.measures
        if one.listed and one.best and (value := result.figures.get(one.key)) is not None
    )
    outcome = _RESULTS[result.result]
    return [outcome, result_text(game.ranking, result, exact=True), next(figures, "")]


def recent_game(run: Run, number: int, check: Check) -> Play:
    """Load the game that has this number among the recent ones."""
    games = run.results.finished_games()
    if not 0 < number <= len(games):
        # Translators: "recent" is a command, which stays in English; it lists them with numbers.
        raise Refused(tr("There is no finished game {number}; recent numbers them.", number=number))
    return stored_game(
        run.plugin, run.results, GameRow(*json.loads(games[number - 1])).ending, check
    )


class _FinishedGames(Sequence[Row]):
    """Makes each row only when it is wanted, as there may be 100,000."""

    def __init__(self, game: Game[Any], stored: list[str], watch: halls.Watch) -> None:
        self._game, self._stored, self._watch = game, stored, watch

    def __len__(self) -> int:
        return len(self._stored)

    def __getitem__(self, at: Any) -> Any:
        game, one = self._game, GameRow(*json.loads(self._stored[at]))
        figures, level = read_figures(one.figures), hall_label(game, one.hall)
        words = [_RESULTS.get(one.result, one.result), *marks_of(game, figures)]
        words += [_ASSISTED] if one.assisted else []
        outcome, order = ", ".join(words), f"{sortable_date(one.finished_at)} {len(self) - at:09}"
        when, result = local_date(one.finished_at, True), result_text(game.ranking, one, exact=True)
        values = (figures.get(measure.key) for measure in game.measures if measure.listed)
        ranked = one.time_ms / 1000 if game.ranking is Ranking.TIME else one.ranked(game.ranking)
        watch = partial(self._watch, one.ending)
        return Row(
            cells=[when, level, outcome, result, *halls.figure_cells(game, figures)],
            keys=[order, level, outcome, ranked, *values],
            opens=Callback(label=halls.REPLAY, word="recent", argument=str(at + 1), call=watch),
        )


def _progress(play: Play) -> str:
    if play.rules.progress:
        return printable(play.rules.progress(play.state))
    moves, score = play.move_count, play.status.score
    if score is None:
        return plural("{count} move", "{count} moves", moves)
    return plural("score {score}, {count} move", "score {score}, {count} moves", moves, score=score)


def _age(written: float) -> str:
    minutes = int(max(time.time() - written, 0) // 60) if written else 0
    if days := minutes // (24 * 60):
        return plural("{count} day ago", "{count} days ago", days)
    if hours := minutes // 60:
        return plural("{count} hour ago", "{count} hours ago", hours)
    if minutes:
        return plural("{count} minute ago", "{count} minutes ago", minutes)
    return tr("just now")
