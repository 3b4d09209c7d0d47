"""The game's screen and the help, as text."""

from typing import Any

from gamerack.api import Game, Ranking, printable
from gamerack.core import scenes
from gamerack.core.assistance import standing_text
from gamerack.core.commands import COMMANDS, commands_for, numbered_actions
from gamerack.core.run import Run


def menu_line(game: Game[Any]) -> str:
    labels = {one.digit: one.digit_label for one in COMMANDS if one.digit_label}
    labels |= {digit: action.label for digit, action in numbered_actions(game).items()}
    return printable(" ".join(f"{digit}){label}" for digit, label in sorted(labels.items())))


def counters_line(run: Run) -> str:
    if run.spoken:
        return scenes.counters_sentence(run)
    shown, clock = scenes.counters(run), scenes.clock(run.play)
    return f"{'   '.join(f'{one.label}: {one.text}' for one in shown)}  {clock.text}"


def status_text(run: Run, for_a_person: bool) -> str:
    """A program at the other end of a pipe gets the one line that it expects."""
    lines = [counters_line(run)]
    if not for_a_person:
        return lines[0]
    if run.game.ranking is Ranking.SCORE:
        lines.append(f"Best score: {max(run.best_score().now(), run.play.status.score or 0)}.")
    if run.assisted_by or run.play.practice:
        lines.append(f"{standing_text(run.play, run.assisted_by)}.")
    return "\n".join(lines)


def screen(run: Run, colour: bool) -> str:
    view = run.game.console
    if run.spoken and view.narrate:
        board = []
        name = printable(f"{run.plugin.name}: {run.play.record.header.hall}.")
    else:
        board = [view.draw(scenes.scene(run, colour=colour)).rstrip("\n")]
        name = f"\x1b[1m{run.plugin.name}\x1b[0m" if colour else run.plugin.name
    return "\n".join([name, counters_line(run), *board, menu_line(run.game)])


def help_text(game: Game[Any]) -> str:
    words = {}
    for action in game.actions:
        words[f"{action.word} {action.argument}".strip()] = action.summary
        if action.stays:
            words[f"{action.word} on, off"] = "the same after every move, or no longer"
    words |= {
        command.usage or command.words[0]: command.summary
        for command in commands_for(game)
        if command.summary and command.words
    }
    width = max(map(len, words))
    listing = [printable(f"  {word:{width}}  {summary}") for word, summary in words.items()]
    return "\n".join([game.console.usage, f"Menu: {menu_line(game)}", "Commands:", *listing])
