"""Each check plays the game as the host would, and returns what to fix, or nothing."""

import re
import warnings
from collections.abc import Callable
from random import Random

from gamerack.api import Context, Refused, Reply, Review, Scene
from gamerack.conformance.trial import Trial, described, type_line
from gamerack.core.commands import commands_for, numbered_actions, typed_command
from gamerack.core.run import Run
from gamerack.game.choices import Choices
from gamerack.game.play import never
from gamerack.plugins.requirements import action_keys, key_clashes

_NONSENSE = ("no such move", "%s {} \\", "9" * 5000, "\N{SNOWMAN}\N{SUPERSCRIPT TWO}", "-1")
_CONSOLE_CHILD = """
import sys
from gamerack.cli.arguments import main
status = main(sys.argv[1:])
qt = sorted({name.partition(".")[0] for name in sys.modules if name.startswith(("PySide", "PyQt"))})
sys.exit(f"It imported {qt[0]}." if qt else status)
"""
_WINDOW_CHILD = (
    "import sys; from gamerack.conformance.qt.widget_check import main; main(*sys.argv[1:])"
)


def _picture(run: Run, state: object) -> object:
    """What can be told of a state from outside; states need not support ==."""
    status = run.game.rules.status(state)
    scene = Scene(state=state, status=status, preferences=run.preferences)
    return status, run.game.console.draw(scene), re.sub(r" at 0x\w+", "", _safe_repr(state))


def _safe_repr(state: object) -> str:
    try:
        return repr(state)
    except ValueError:  # an integer with too many digits to print
        return ""


def check_schema(trial: Trial) -> str | None:
    run = trial.start_run()
    run.open()
    reread = trial.start_run(run.folder.path.parent)
    if notices := run.folder.take_notices() + reread.folder.take_notices():
        return f"The schema does not survive its own preferences.ini: {notices[0]}"
    defaults = Choices.defaults(run.choices.sections)
    for section in run.game.preferences:
        for option in section.options:
            values = defaults.choose({section.name: option}).values()
            try:
                setup = run.game.rules.new(Context(random=Random(0), preferences=values))
                if not isinstance(setup, str):
                    return f"Rules.new must return a string, not {type(setup).__name__}."
                run.game.rules.status(run.game.rules.start(setup))
            except Exception as error:
                return f'{section.name} = "{option.name}" makes no game: {described(error)}.'
    return None


def check_play(trial: Trial) -> str | None:
    if not trial.played().play.timeline.moves:
        return "None of the lines made a move; give some that do."
    return None


def check_seed(trial: Trial) -> str | None:
    replays = [trial.played().play.replay() for _ in range(6)]
    if len({(one.setup, *(move for _, move in one.moves)) for one in replays}) > 1:
        return "One seed gave different games. Draw only from context.random in new and interpret."
    return None


def check_purity(trial: Trial) -> str | None:
    onlooker = trial.start_run()
    seen: list[tuple[object, object]] = []
    trial.played(look=lambda play: seen.append((play.state, _picture(onlooker, play.state))))
    if any(_picture(onlooker, state) != picture for state, picture in seen):
        return "A state changed after it was made, which breaks undo. Return a new one from apply."
    return None


def check_resume(trial: Trial) -> str | None:
    data = trial.folder()
    run = trial.played(data)
    if run.play.status.over and run.play.can_undo:
        run.undo()  # a finished game is not saved
    expected = _picture(run, run.play.state)
    run.close()
    for _ in range(6):  # chance may match once
        resumed = trial.start_run(data)
        resumed.resume().now()
        found = _picture(resumed, resumed.play.state)
        resumed.close()
        if found != expected:
            return (
                "A saved game resumed as a different one. start and apply must be pure: "
                "put whatever chance decided into the setup or the move."
            )
    return None


def check_refusals(trial: Trial) -> str | None:
    for line in (*trial.bad_lines, *_NONSENSE):
        run = trial.start_run()
        shown = repr(line[:40])
        try:
            type_line(run, line)
        except Refused as error:
            if not str(error).strip():
                return f"{shown} was refused without a word. Say what is wrong with it."
            if run.play.moved:
                return f"{shown} was refused after part of it was played. Check it all in parse."
        except Exception as error:
            return f"{shown} raised {described(error)}. Raise Refused for a bad move."
        else:
            return f"{shown} was not refused. Raise Refused from parse or interpret."
    return None


def check_keys(trial: Trial) -> str | None:
    game = trial.start_run().game
    for action in game.actions:
        for name in ("key", "label", "argument", "summary", "warning"):
            if not isinstance(getattr(action, name), str):
                return (
                    f'The {name} of the action "{action.word}" must be text; leave it out for none.'
                )
    return " ".join(key_clashes(action_keys(game)))


def check_words(trial: Trial) -> str | None:
    run = trial.start_run()
    commands, numbered = commands_for(run.game), numbered_actions(run.game)
    reserved = [text for one in commands if not one.yields for text in (one.digit, *one.words)]
    candidates = [
        *trial.lines,
        *(one for one in [*reserved, *numbered] if one and run.is_a_move(one)),
    ]
    for line in candidates:
        command, _ = typed_command(commands, line) or (None, "")
        if (command and not command.yields) or line.strip() in numbered:
            return f"The console takes {line!r} for its own menu, so that move needs another form."
    return None


def check_narration(trial: Trial) -> str | None:
    run = trial.start_run()
    if (narrate := run.game.console.narrate) is None:
        return None
    for line in trial.lines:
        for typed in run.requests_in(line):
            request = typed
            while request and not run.play.status.over:
                before = run.play.state
                moved = run.move(request).now()
                if not isinstance(narrate(before, request, run.play.state), str):
                    return f"ConsoleView.narrate must return a sentence, also for {request!r}."
                request = run.step_due if moved else ""
    return None


def check_review(trial: Trial) -> str | None:
    run = trial.played()
    run.play.figures()
    run.live_figures()
    if verdict := run.verdict():
        verdict.now()
    if run.game.rules.review is None:
        return None
    review = run.review(run.play).now()
    if not isinstance(review, Review):
        return f"Rules.review must return a Review, not {type(review).__name__}."
    if any(not 0 <= note.index < len(run.play.timeline.moves) for note in review.notes):
        return "A note of the review has an index that is no move's."
    return None


def check_actions(trial: Trial) -> str | None:
    for run in (trial.start_run(), trial.played()):
        for action in run.game.actions:
            for argument in ("", *(["no such thing"] if action.argument else [])):
                try:
                    reply = run.action(action, argument).work(never)
                except Refused:
                    continue
                except Exception as error:
                    return f'The action "{action.word}" raised {described(error)}. Raise Refused.'
                if not isinstance(reply, Reply):
                    return f'The action "{action.word}" must return a Reply.'
    return None


def check_console(trial: Trial) -> str | None:
    options = ["--console", "--seed", str(trial.seed), "--data-dir", str(trial.folder())]
    if fault := trial.child(_CONSOLE_CHILD, trial.name, *options):
        return f"The console must play without Qt; import it only inside Game.widget.\n{fault}"
    return None


def check_widget(trial: Trial) -> str | None:
    if not trial.start_run().plugin.has_window:
        return None
    if trial.child("import PySide6.QtWidgets"):
        warnings.warn("Qt is missing or cannot load, so the widget is not checked.", stacklevel=4)
        return None
    if fault := trial.child(_WINDOW_CHILD, trial.name, str(trial.seed), str(trial.folder())):
        return f"The widget must open, and show each scene without raising.\n{fault}"
    return None


CHECKS: dict[str, Callable[[Trial], str | None]] = {
    "schema": check_schema,
    "play": check_play,
    "seed": check_seed,
    "purity": check_purity,
    "resume": check_resume,
    "refusals": check_refusals,
    "keys": check_keys,
    "words": check_words,
    "narration": check_narration,
    "review": check_review,
    "actions": check_actions,
    "console": check_console,
    "widget": check_widget,
}
