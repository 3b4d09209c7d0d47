"""The hall of fame and the personal bests."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from gamerack import api
from gamerack.api import Block, Game, Played, Row, Sheet, TableBlock, TextBlock, TextStyle
from gamerack.core.commands import Callback
from gamerack.core.records.results import games_at, level_of, personal_bests
from gamerack.core.run.run import Run
from gamerack.core.wording import (
    hall_label,
    icon_path,
    local_date,
    marks_of,
    measure_text,
    player_name,
    ranking_label,
    result_text,
)
from gamerack.core.worker import Check
from gamerack.language import tr, tr_in
from gamerack.storage.tables import Entry, read_figures

Watch = Callable[[str], None]  # opens a stored game in the viewer, given its id or an ending
# Translators: a button: watch a finished game.
REPLAY = tr_in("watch again", "Replay")
_NONE_UNASSISTED = tr("No unassisted entries yet. Be the first!")


def hall_sheet(run: Run, watch: Watch, _: Check, first: str = "") -> Sheet:
    """Make the sheet of every hall, the current one first. Text that scrolls has only that one."""
    game, options, brief = run.game, {}, run.traits.scrolls
    filled = [] if brief else run.results.halls()
    if first and first not in filled:  # a level's wins may all be in another of its halls
        first = next((one for one in filled if level_of(game, one) == first), first)
    for name in dict.fromkeys([first or run.counted_hall, *filled]):
        (main, assisted), label = run.results.top(name), hall_label(game, name)
        table = partial(_table, game, watch=watch, brief=brief)
        none = _NONE_UNASSISTED if assisted else tr("No entries yet. Be the first!")
        blocks = [table(tr("Top five"), main) if main else quiet(none)]
        if assisted:
            # Translators: the heading over the games that were won with help.
            blocks += [TextBlock(text=tr_in("list of a hall", "Assisted"))] * run.traits.is_terminal
            blocks.append(table(tr("Assisted top five"), assisted))
        if brief:
            return Sheet(title=tr("Hall of fame: {board}", board=label), blocks=blocks)
        options[name if label in options else label] = blocks
    choice = api.ChoiceBlock(title=tr("Board"), options=options)
    imported = [quiet(tr("Imported games enter no hall. Their bests are in Progress."))]
    blocks = [choice, *imported * bool(run.results.imported_bests())]
    return Sheet(title=tr("Hall of fame"), icon=icon_path("hall"), blocks=blocks)


def bests_sheet(run: Run, watch: Watch, check: Check) -> Sheet:
    level = level_of(run.game, run.counted_hall)
    bests = personal_bests(run.game, games_at(run.game, run.results, level, check))
    blocks = [bests_table(bests, watch) if bests else quiet(tr("No unassisted win yet."))]
    return Sheet(title=hall_label(run.game, level), blocks=blocks)


def quiet(text: str) -> Block:
    return TextBlock(text=text, style=TextStyle.QUIET)


def figure_headings(game: Game[Any]) -> list[str]:
    """List the headings of a game's result, and of each figure that has a column."""
    return [ranking_label(game.ranking), *(one.label for one in game.measures if one.listed)]


def figure_cells(game: Game[Any], figures: Mapping[str, float]) -> list[str]:
    listed = (one for one in game.measures if one.listed)
    return [measure_text(one, figures[one.key]) if one.key in figures else "" for one in listed]


def replay_button(watch: Watch, ending: str) -> Callback:
    return Callback(label=REPLAY, argument=ending, call=partial(watch, ending))


def _table(
    game: Game[Any],
    title: str,
    entries: Sequence[Entry],
    watch: Watch,
    brief: bool,
) -> TableBlock:
    """Make a list of a hall. A `brief` one has tenths, and no headings or further figures."""
    stored = [read_figures(one.figures) for one in entries]
    # A win after an undone loss has no figures, as those that are kept are the loss's.
    width = None if any(stored) else 1
    columns, rows = figure_headings(game)[:width], []
    headings = ["#", tr_in("of a player", "Name"), *columns, tr("Date")]
    for place, (one, figures) in enumerate(zip(entries, stored, strict=True), 1):
        result = result_text(game.ranking, one, exact=not brief)
        full = [", ".join([result, *marks_of(game, figures)]), *figure_cells(game, figures)]
        name, date = player_name(one.name), local_date(one.finished_at)
        cells = [str(place), name, *([result] if brief else full[:width]), date]
        rows.append(Row(cells=cells, opens=replay_button(watch, one.ending)))
    return TableBlock(title=title, headings=headings[:1] if brief else headings, rows=rows)


def bests_table(bests: Sequence[tuple[Played, str, str]], watch: Watch) -> TableBlock:
    rows = [
        Row(cells=[*cells, local_date(game.finished_at)], opens=replay_button(watch, game.id))
        for game, *cells in bests
    ]
    headings = [tr("Personal best"), tr("Result"), tr("Date")]
    return TableBlock(title=tr("Personal bests"), headings=headings, rows=rows)
