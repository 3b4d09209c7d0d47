"""Minesweeper as the host sees it. What play does not need at once is imported on first use."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from gamerack.api import (
    Command,
    ConsoleView,
    Context,
    Game,
    Played,
    Replay,
    Rules,
    Sheet,
    Shelf,
    Sound,
    Suggestion,
    Table,
    TextBlock,
    View,
)
from gamerack_minesweeper.actions.table import ACTIONS, PLACES
from gamerack_minesweeper.console import screen, tiles
from gamerack_minesweeper.help import HELP
from gamerack_minesweeper.images import FOLDER
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.modes.dispatch import display_of, mode_of, start
from gamerack_minesweeper.rules import figures, notation, requests, status
from gamerack_minesweeper.rules.levels import LEVELS
from gamerack_minesweeper.rules.preferences import LUCK, SCHEMA
from gamerack_minesweeper.rules.state import AnyState


def _widget(table: Table) -> View[AnyState]:
    from gamerack_minesweeper.qt.board import BoardWidget

    return BoardWidget(table)


def _read_replays(path: Path) -> list[Replay]:
    from gamerack_minesweeper.formats.replays.reading import read_replays

    return read_replays(path)


def _write_evf(replay: Replay) -> bytes:
    from gamerack_minesweeper.formats.replays.writing import evf_of

    return evf_of(replay)


def _hall_label(name: str) -> str:
    """Show a hall's name, which is stored in English, in the player's language."""
    if status.shape_of(name):
        return status.hall_label(name)
    from gamerack_minesweeper.coach.training import wording

    return wording.hall_label(name)


def _sound(before: AnyState, after: AnyState) -> Sound:
    old, new = display_of(before), display_of(after)
    if new.revealed == old.revealed:
        return Sound.MARK
    return Sound.SWEEP if new.blanks & ~old.revealed else Sound.TAP


def _reminder(context: Context) -> Suggestion | None:
    def has_begun(shelf: Shelf) -> bool:
        return any(map(shelf.get, ("lessons", "today", "firsts")))

    if not context.memory().read(has_begun):  # then nothing more need be loaded
        return None
    from gamerack_minesweeper.coach.training import next_step

    return next_step.reminder(next_step.read_profile(context))


def _check_stored(key: str, value: object) -> object:
    from gamerack_minesweeper.coach.training.stored import check

    return check(key, value)


def _to_one_history(shelf: Shelf) -> list[Played]:
    from gamerack_minesweeper.coach.history.upgrade import to_one_history

    return to_one_history(shelf)


def _advice(games: Sequence[Played], context: Context) -> Iterator[Sheet]:
    from gamerack_minesweeper.coach.pages.advice import advice_pages

    yield from advice_pages(games, context)


def _command(name: str, summary: str) -> Command:
    def configure(parser: ArgumentParser) -> None:
        from gamerack_minesweeper.commands.table import COMMANDS

        COMMANDS[name].configure(parser)

    def run(args: Namespace) -> int:
        from gamerack_minesweeper.commands.table import COMMANDS

        return COMMANDS[name].run(args)

    return Command(name=name, summary=summary, configure=configure, run=run)


GAME: Game[AnyState] = Game(
    api_version=4,
    name=tr("Minesweeper"),
    summary=tr("Clear the board by logic, take lessons, or find a safe move in a screenshot."),
    icon=FOLDER / "minesweeper.svg",
    help=HELP,
    preferences=SCHEMA,
    levels=LEVELS,
    measures=figures.MEASURES,
    order=1,
    presets={tr("How much luck?"): LUCK},
    places=PLACES,
    intro=Sheet(
        title=tr("Click any cell to begin."),
        blocks=[
            TextBlock(
                text=tr(
                    "To win, reveal every cell that has no bomb. A number counts the bombs around "
                    "it. Right-click to put a flag on a bomb, or to take it off."
                ),
                # Translators: F, E and F1 are keys, the same in every language.
                spoken=tr(
                    "To win, reveal every cell that has no bomb. A number counts the bombs around "
                    "it. The arrows move, Space reveals, and F flags. "
                    "E reads the numbers, and F1 gives help."
                ),
            )
        ],
    ),
    welcome=Suggestion(label=tr("New to it? Take lesson 1"), word="lesson", argument="1"),
    rules=Rules(
        new=requests.new,
        start=start,
        interpret=lambda state, request, context: mode_of(state).interpret(request, context),
        apply=lambda state, move: mode_of(state).apply(move),
        status=lambda state: mode_of(state).status(),
        hall=lambda state: mode_of(state).hall(),
        hall_label=_hall_label,
        level=status.level,
        progress=status.progress,
        restart=lambda state: mode_of(state).restart(),
        lasting=notation.lasting,
        figures=lambda state, replay: mode_of(state).figures(replay),
        live_figures=lambda state, replay: mode_of(state).live_figures(replay),
        comment=lambda state, context: mode_of(state).comment(context),
        replay_writers={".evf": _write_evf},
        review=lambda replay, context: mode_of(start(replay.setup)).review(replay, context),
        read_replays=_read_replays,
        describe=status.describe,
        verdict=lambda state, move, context: mode_of(state).verdict(move, context),
        sound=_sound,
        pencil=lambda state, marks, request: mode_of(state).pencil(marks, request),
        debrief=lambda replay, context: mode_of(start(replay.setup)).debrief(replay, context),
    ),
    console=ConsoleView(
        draw=screen.draw,
        # Translators: A1 and .A1 are typed, and stay
        usage=tr("A1 reveals a cell, .A1 flags it."),
        parse=screen.parse,
        narrate=lambda before, request, after: mode_of(before).narrate(request, after),
        changes=lambda before, after: mode_of(before).changes(after),
        introduce=lambda state: mode_of(state).introduce(),
    ),
    check_stored=_check_stored,
    store_steps=(lambda _: None, _to_one_history),  # all that version 2 added, version 3 drops
    advice=_advice,
    beside=lambda scene: mode_of(scene.state).beside(scene.time_ms),
    reminder=_reminder,
    widget=_widget,
    grid=tiles.GRID,
    actions=ACTIONS,
    commands=(
        _command("analyze", tr("give the odds in a position")),
        _command("deal", tr("print new boards")),
        _command("autoplay", tr("have the solver play, and report its win rate")),
        _command("clicks", tr("find the fewest clicks that clear a board")),
        _command("puzzles", tr("print puzzles, with their answers")),
        _command("insights", tr("say why you lose, from your games or from replay files")),
        _command("progress", tr("say what the coach has you do next, and how far you have come")),
    ),
)
