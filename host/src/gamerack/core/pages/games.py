"""The lists of games: saved, finished, in a file, and of this sitting."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

from gamerack.api import (
    Block,
    FactsBlock,
    Game,
    Played,
    Ranking,
    Refused,
    Row,
    Sheet,
    Suggestion,
    TableBlock,
    Tone,
    printable,
)
from gamerack.core.commands import Callback
from gamerack.core.pages import halls
from gamerack.core.pages.tables import LONG_TABLE, Key, LazyRows
from gamerack.core.records.replays import stored_game
from gamerack.core.records.results import Ending
from gamerack.core.run.run import Run
from gamerack.core.run.settings import QUICK_RESTART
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
from gamerack.storage.tables import Result, ranked

_ASSISTED = tr_in("a game's result", "assisted")
_IMPORTED = tr_in("a game's result", "imported")
MANY_FALSE_STARTS = 3
_HOW_TO_KEEP_FEWER = tr(
    "If you do not want such short games saved, turn on Restart early losses in the preferences."
)
_RESULTS = {
    "won": tr_in("a game's result", "won"),
    "lost": tr_in("a game's result", "lost"),
    "drawn": tr_in("a game's result", "drawn"),
    "abandoned": tr_in("a game's result", "left unfinished"),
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
    how = tr("Type resume and a number.") if run.traits.scrolls else tr("Choose one to play on.")
    blocks += [halls.quiet(how)] if rows else []
    false_starts = sum(one.is_a_false_start for one in games.values())
    if false_starts >= MANY_FALSE_STARTS and not run.settings.is_on(QUICK_RESTART):
        blocks.insert(0, halls.quiet(_HOW_TO_KEEP_FEWER))
    older = Suggestion(label=tr("Older games"), word="resume", argument=f"list {last + 1}")
    buttons = [older] if len(slots) > last else []
    return Sheet(title=title, blocks=blocks, buttons=buttons)


def recent_games_sheet(run: Run, watch: halls.Watch, check: Check) -> Sheet:
    """Make the console's list of every finished game, whose rows say what to type."""
    games, title = _finished(run, check), tr("Recent games")
    table = games_table(run.game, games, watch, with_levels=True)
    blocks = [table if games else halls.quiet(tr("No games yet. Finish one, and it will be here."))]
    return Sheet(title=title, blocks=blocks)


def games_table(
    game: Game[Any], games: Sequence[Played], watch: halls.Watch, with_levels: bool = False
) -> TableBlock:
    """Make the table of some games, which are given oldest first."""
    headings = [tr("Date"), *[tr("Board")] * with_levels, tr("Result")]
    rows = _GameRows(game, games[::-1], watch, with_levels)
    return TableBlock(title=tr("Games"), headings=headings + halls.figure_headings(game), rows=rows)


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
    listed = [one for one in finished if not is_a_false_start(one.result)]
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
    blocks: list[Block] = [FactsBlock(items=live)] if live else []
    blocks.append(halls.quiet(tally))
    blocks += [TableBlock(title=tr("Games of this sitting"), rows=rows)] if rows else []
    return Sheet(title="", blocks=blocks)


def is_a_false_start(game: Played | Result) -> bool:
    """Say whether a game was lost or left in its first seconds, in the hunt for a good start."""
    return game.result in ("lost", "abandoned") and is_short_game(game.time_ms, game.moves)


def is_left_at_once(game: Played) -> bool:
    return game.result == "abandoned" and is_a_false_start(game)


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
    if not 0 < number <= len(games := _finished(run, check)):
        # Translators: "recent" is a command, which stays in English; it lists them with numbers.
        raise Refused(tr("There is no finished game {number}; recent numbers them.", number=number))
    return stored_game(run.plugin, run.results, run.results.first_ending(games[-number].id), check)


def _finished(run: Run, check: Check) -> list[Played]:
    run.memory.upgrade()
    return [one for one in run.results.games(check=check) if one.result != "abandoned"]


class _GameRows(LazyRows):
    def __init__(
        self, game: Game[Any], games: Sequence[Played], watch: halls.Watch, with_levels: bool
    ) -> None:
        self._game, self._games, self._watch, self._with_levels = game, games, watch, with_levels
        self._marks = [one for one in game.measures if one.words]
        self._listed = [one.key for one in game.measures if one.listed]

    def __len__(self) -> int:
        return len(self._games)

    def __eq__(self, other: object) -> bool:
        """The same games keep their table, and so its order and its filter."""
        return isinstance(other, _GameRows) and self._games == other._games

    def __getitem__(self, at: Any) -> Any:
        game, one = self._game, self._games[at]
        when, result = local_date(one.finished_at, True), result_text(game.ranking, one, exact=True)
        watch = partial(self._watch, one.id)
        opens = Callback(label=halls.REPLAY, word="recent", argument=str(at + 1), call=watch)
        return Row(
            cells=[when, *self._texts(one), result, *halls.figure_cells(game, one.figures)],
            tone=Tone.PLAIN if one.result == "won" or one.score is not None else Tone.QUIET,
            opens=None if one.result == "abandoned" else opens,
        )

    def key(self, at: int, column: int) -> Key:
        one, ranking, first = self._games[at], self._game.ranking, 2 + self._with_levels
        if column > first:
            return one.figures.get(self._listed[column - first - 1])
        if column == first:
            return one.time_ms / 1000 if ranking is Ranking.TIME else ranked(one, ranking)
        if column:
            return self._texts(one)[column - 1]
        return f"{sortable_date(one.finished_at)} {len(self) - at:09}"

    def order(self, at: int, column: int) -> Key:
        is_unranked = self._game.ranking is not Ranking.SCORE and self._games[at].result != "won"
        if is_unranked and column == 2 + self._with_levels:
            return None  # or every quick loss would sort before the best win
        return self.key(at, column)

    def words(self, at: int) -> str:
        one = self._games[at]
        # A mark also goes by the initials of its key, which are the same in every language.
        initials = (_initials(mark.key) for mark in self._marks if one.figures.get(mark.key))
        return "\n".join([*self._texts(one), *initials])

    def _texts(self, one: Played) -> list[str]:
        words = [_RESULTS.get(one.result, one.result), *marks_of(self._game, one.figures)]
        words += [_ASSISTED] if one.assisted else []
        words += [_IMPORTED if one.is_mine else printable(one.name)] if one.source else []
        level = [hall_label(self._game, one.hall)] if self._with_levels else []
        return [*level, ", ".join(words)]


@cache
def _initials(key: str) -> str:
    return "".join(word[:1] for word in key.split("_"))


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
