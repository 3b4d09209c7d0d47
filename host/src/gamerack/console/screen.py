"""The game's screen and the help, as text."""

from typing import Any

from gamerack.api import Action, Game, Scene, printable
from gamerack.core.run import Run
from gamerack.core.wording import counters
from gamerack.game.clock import clock_text
from gamerack.plugins.requirements import ACTION_DIGITS

_WORDS = {
    "undo, redo": "take back a move, or play it again",
    "pause": "stop the clock and hide the board, or carry on",
    "resume": "go back to the saved game",
    "status": "the counters and the clock",
    "stats": "your statistics",
    "review": "look back over this game",
    "set": "list or change the settings, such as spoken mode",
    "help, ?": "this list",
    "quit": "leave; a game in progress is kept",
}


def numbered_actions(game: Game[Any]) -> dict[str, Action[Any]]:
    return dict(zip(ACTION_DIGITS, (one for one in game.actions if one.numbered), strict=False))


def menu_line(game: Game[Any]) -> str:
    labels = {"1": "Restart", "2": "New", "3": "Hall", "6": "Quit", "7": "Prefs"}
    labels |= {digit: action.label for digit, action in numbered_actions(game).items()}
    return printable(" ".join(f"{digit}){label}" for digit, label in sorted(labels.items())))


def counters_line(run: Run) -> str:
    play = run.play
    shown = [one for one in counters(play.move_count, play.status) if one.in_console]
    texts = [printable(f"{counter.label}: {counter.text}") for counter in shown]
    if run.spoken:
        return f"{'. '.join(texts).replace('/', ' of ')}. Time: {clock_text(play.clock.ms)}."
    return f"{'   '.join(texts)}  {clock_text(play.clock.ms)}"


def screen(run: Run, colour: bool) -> str:
    view, play = run.game.console, run.play
    if run.spoken and view.narrate:
        board = []
        name = printable(f"{run.plugin.name}: {play.record.header.hall}.")
    else:
        scene = Scene(
            state=play.state,
            status=play.status,
            preferences=run.preferences,
            overlay=run.overlay,
            colour=colour,
        )
        board = [view.draw(scene).rstrip("\n")]
        name = f"\x1b[1m{run.plugin.name}\x1b[0m" if colour else run.plugin.name
    return "\n".join([name, counters_line(run), *board, menu_line(run.game)])


def help_text(game: Game[Any]) -> str:
    words = {
        f"{action.word} {action.argument}".strip(): action.summary for action in game.actions
    } | _WORDS
    width = max(map(len, words))
    listing = [printable(f"  {word:{width}}  {summary}") for word, summary in words.items()]
    return "\n".join([game.console.usage, f"Menu: {menu_line(game)}", "Commands:", *listing])
