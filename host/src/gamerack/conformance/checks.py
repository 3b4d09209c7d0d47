"""Each check plays the game as the host would, and returns what to fix, or nothing."""

import os
import re
import subprocess
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from gamerack.api import Context, Grid, Refused, Reply, Review, Scene, Step, Tile
from gamerack.api._grid import Outline
from gamerack.cli.options import Parser
from gamerack.core import commands
from gamerack.core.commands import PHRASES, numbered_actions, requests_in
from gamerack.core.control.actions import judge_of
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import FrontEnd
from gamerack.core.pages.games import session_sheet
from gamerack.core.pages.text import SheetText
from gamerack.core.run.run import Launch, Run
from gamerack.core.worker import ImmediateScheduler
from gamerack.game.choices import Choices
from gamerack.game.play import Play, never
from gamerack.game.record import Kind
from gamerack.plugins import discovery
from gamerack.plugins.discovery import action_keys, key_clashes
from gamerack.storage.folder import described

_CHILD_SECONDS = 120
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


@dataclass
class Playthrough:
    """A game's name, and the lines to try it with."""

    name: str
    lines: Sequence[str]
    bad_lines: Sequence[str]
    seed: int
    _cleanup: ExitStack = field(default_factory=ExitStack)

    def attempt(self, check: "Callable[[Playthrough], str | None]") -> str | None:
        with self._cleanup:
            try:
                return check(self)
            except Refused as error:
                return str(error)
            except Exception as error:
                return f"The game raised {described(error)}."

    def folder(self) -> Path:
        return Path(self._cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))

    def start(self, data: Path | None = None) -> Controller:
        """Open the game with a controller that shows nothing."""
        launch = Launch(plugin_called(self.name), data or self.folder(), self.seed)
        controller = Controller(launch, FrontEnd(), ImmediateScheduler())
        self._cleanup.callback(controller.close)
        return controller

    def played(self, data: Path | None = None, look: Callable[[Play], object] = id) -> Controller:
        """Play the lines. `look` sees the game at the start and after each line."""
        controller = self.start(data)
        look(controller.run.play)
        for line in self.lines:
            try:
                play_line(controller.run, line)
            except Refused as error:
                why = f"The line {line!r} was refused ({error}); give good moves."
                raise Refused(why) from None
            look(controller.run.play)
        return controller

    def child(self, code: str, *arguments: str) -> str | None:
        """Run `code` in a new Python, with the lines as input. Returns its error, if it fails."""
        paths = os.pathsep.join(filter(None, sys.path))
        env = os.environ | {"PYTHONPATH": paths, "PYTHONUTF8": "1", "QT_QPA_PLATFORM": "offscreen"}
        done = subprocess.run(
            [sys.executable, "-c", code, *arguments],
            input="\n".join(self.lines).encode(),
            capture_output=True,
            env=env,
            timeout=_CHILD_SECONDS,
        )
        last_words = done.stderr.decode(errors="replace").strip().splitlines()[-8:]
        return "\n".join(last_words or [f"status {done.returncode}"]) if done.returncode else None


def plugin_called(name: str) -> discovery.Plugin:
    if plugin := discovery.find(name):
        return plugin
    raise Refused(
        f'No game "{name}" is installed. Give your package an entry point of that name in the '
        f'group "{discovery.GROUP}", and run: gamerack --install FOLDER'
    )


def play_line(run: Run, line: str) -> list[tuple[object, str, object]]:
    """Play a line and its timed steps, and list each request between its states. This raises."""
    played = play_request(run, run.play.step_due)
    for request in requests_in(run, line):
        played += play_request(run, request)
    return played


def play_request(run: Run, request: str) -> list[tuple[object, str, object]]:
    """Play a request and the timed steps that follow it."""
    played: list[tuple[object, str, object]] = []
    while request and not run.play.status.over:
        before, moved = run.play.state, run.move(request).now()
        if isinstance(moved, Step):  # a pencil mark
            break
        played.append((before, request, run.play.state))
        request = run.play.step_due if moved else ""
    return played


def _picture(run: Run, state: object) -> object:
    """Return what can be told of a state from outside, as states need not support ==."""
    status = run.game.rules.status(state)
    scene = Scene(state=state, status=status, preferences=run.settings.values())
    fields = ""
    with suppress(ValueError):  # an integer with too many digits to print
        fields = re.sub(r" at 0x\w+", "", repr(state))
    return status, run.game.console.draw(scene), fields


def check_schema(playthrough: Playthrough) -> str | None:
    run = playthrough.start().run
    run.open()
    reread = playthrough.start(run.folder.path.parent).run
    if notices := run.folder.take_notices() + reread.folder.take_notices():
        return f"The schema does not survive its own preferences.ini: {notices[0]}"
    defaults = Choices.defaults(run.settings.choices.sections)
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


def check_play(playthrough: Playthrough) -> str | None:
    play = playthrough.played().run.play
    if play.is_opponents_turn:
        return "The opponent made no move. Have interpret give one for Status.opponent_request."
    if not play.moved:
        return "None of the lines made a move; give some that do."
    return None


def check_tiles(playthrough: Playthrough) -> str | None:
    run, states = playthrough.start().run, list[object]()
    playthrough.played(look=lambda play: states.append(play.state))
    for state, dark in product(states, (False, True)):
        if fault := _tiles_fault(run.game.grid, run.scene(state, dark=dark)):
            return fault
    return None


def _tiles_fault(grid: Grid[Any] | None, scene: Scene[Any]) -> str | None:
    if grid is None:
        return None
    shape, marks = Outline(grid, scene.state), grid.marks(scene) if grid.marks else None
    for place in (*shape.places, *shape.labels):
        for tile in (shape.tile(place), shape.tile(place, marks)):
            if not isinstance(tile, Tile):
                return f"The tile at {place} must be a Tile."
            if tile.picture and not tile.picture.is_file():
                return f"The tile at {place} has the picture {tile.picture}, which is not there."
    cells = [place for place in shape.places if shape.tile(place).playable][:1]
    if grid.drag and cells and not isinstance(grid.drag(scene.state, cells, False), str):
        return "Grid.drag must return a request, which is a string."
    return None


def check_seed(playthrough: Playthrough) -> str | None:
    replays = [playthrough.played().run.play.replay() for _ in range(6)]
    if len({(one.setup, *(move for _, move in one.moves)) for one in replays}) > 1:
        return "One seed gave different games. Draw only from context.random in new and interpret."
    return None


def check_purity(playthrough: Playthrough) -> str | None:
    onlooker = playthrough.start().run
    seen: list[tuple[object, object]] = []
    playthrough.played(look=lambda play: seen.append((play.state, _picture(onlooker, play.state))))
    if any(_picture(onlooker, state) != picture for state, picture in seen):
        return "A state changed after it was made, which breaks undo. Return a new one from apply."
    return None


def check_resume(playthrough: Playthrough) -> str | None:
    data = playthrough.folder()
    first = playthrough.played(data)
    if first.run.play.status.over and first.run.play.can_undo:
        first.run.undo_or_redo(Kind.UNDO)  # a finished game is not saved
    expected = _picture(first.run, first.run.play.state)
    first.close()
    for _ in range(6):  # chance may match once
        later = playthrough.start(data)
        later.run.resume().now()
        found = _picture(later.run, later.run.play.state)
        later.close()
        if found != expected:
            return (
                "A saved game resumed as a different one. start and apply must be pure: "
                "put whatever chance decided into the setup or the move."
            )
    return None


def check_refusals(playthrough: Playthrough) -> str | None:
    for line in (*playthrough.bad_lines, *_NONSENSE):
        run = playthrough.start().run
        shown = repr(line[:40])
        try:
            play_line(run, line)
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


def check_keys(playthrough: Playthrough) -> str | None:
    game = playthrough.start().run.game
    for action in game.actions:
        for name in ("key", "label", "argument", "summary", "warning"):
            if not isinstance(getattr(action, name), str):
                return f'The {name} of the action "{action.word}" must be text, or be left out.'
    return " ".join(key_clashes(action_keys(game)))


def check_words(playthrough: Playthrough) -> str | None:
    run = playthrough.start().run
    numbered = numbered_actions(run.game)
    reserved = [*numbered, *(one.word for one in PHRASES if one.is_reserved)]
    for line in [*playthrough.lines, *(one for one in reserved if commands.is_a_move(run, one))]:
        typed = commands.typed_command(commands.phrases_for(run.game), line)
        if (typed and typed.phrase.is_reserved) or line.strip() in numbered:
            return f"The console takes {line!r} for its own menu, so that move needs another form."
    return None


def check_narration(playthrough: Playthrough) -> str | None:
    run = playthrough.start().run
    if (narrate := run.game.console.narrate) is None:
        return None
    for line in playthrough.lines:
        for before, request, after in play_line(run, line):
            if not isinstance(narrate(before, request, after), str):
                return f"ConsoleView.narrate must return a sentence, also for {request!r}."
    return None


def check_review(playthrough: Playthrough) -> str | None:
    controller = playthrough.played()
    run = controller.run
    run.play.figures()
    session_sheet(run, [], print)
    if judge := judge_of(run):
        judge(run.context(replay=run.play.replay)(never))
    if run.game.rules.review is None:
        return None
    review = run.game.rules.review(run.play.replay(), run.context()(never))
    if not isinstance(review, Review):
        return f"Rules.review must return a Review, not {type(review).__name__}."
    if any(not 0 <= note.index < len(run.play.timeline.moves) for note in review.notes):
        return "A note of the review has an index that is no move's."
    return None


def check_actions(playthrough: Playthrough) -> str | None:
    for controller in (playthrough.start(), playthrough.played()):
        run = controller.run
        for action in run.game.actions:
            for argument in ("", *(["no such thing"] if action.argument else [])):
                try:
                    reply = action.run(
                        run.play.state, argument, run.context(replay=run.play.replay)(never)
                    )
                except Refused:
                    continue
                except Exception as error:
                    return f'The action "{action.word}" raised {described(error)}.'
                if not isinstance(reply, Reply):
                    return f'The action "{action.word}" must return a Reply.'
                if (file := reply.file) and not (
                    isinstance(file.path, Path) and isinstance(file.content, bytes)
                ):
                    return f'The File of the action "{action.word}" needs a Path and bytes.'
                for sheet in filter(None, [reply.sheet, controller.beside()]):
                    SheetText(run).lines(sheet)
                for overlay in (reply.overlay, *(step.overlay for step in reply.steps)):
                    is_here = reply.setup is None and reply.move is None
                    scene = run.scene(run.play.state, overlay=overlay if is_here else None)
                    if fault := _tiles_fault(run.game.grid, scene):
                        return fault
    return None


def check_commands(playthrough: Playthrough) -> str | None:
    for command in playthrough.start().run.game.commands:
        try:
            command.configure(parser := Parser(command.name))
            parser.format_help()
        except Exception as error:
            return f'Setting up the command "{command.name}" raised {described(error)}.'
    return None


def check_console(playthrough: Playthrough) -> str | None:
    options = ["--console", f"--seed={playthrough.seed}", f"--data-dir={playthrough.folder()}"]
    if fault := playthrough.child(_CONSOLE_CHILD, playthrough.name, *options):
        advice = "Import Qt only inside Game.widget." if "PySide" in fault else ""
        return f"The console must play, and without Qt. {advice}\n{fault}"
    return None


def check_widget(playthrough: Playthrough) -> str | None:
    if not playthrough.start().run.plugin.has_window:
        return None
    if playthrough.child("import PySide6.QtWidgets"):
        warnings.warn("Qt is missing or cannot load, so the widget is not checked.", stacklevel=4)
        return None
    arguments = playthrough.name, str(playthrough.seed), str(playthrough.folder())
    if fault := playthrough.child(_WINDOW_CHILD, *arguments):
        return f"The widget must open, and show each scene without raising.\n{fault}"
    return None


# As pytest finds tests: by their names, in their order.
CHECKS = {name[6:]: check for name, check in globals().items() if name.startswith("check_")}
