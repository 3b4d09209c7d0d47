"""The full screen as the controller sees it: what stands in front of the board, if anything."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from gamerack.api import Refused, Sheet
from gamerack.core.commands import Callback, Do
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import FrontEnd, Prompt
from gamerack.core.control.viewer import Viewer
from gamerack.core.pages.text import width_of
from gamerack.core.run.run import Launch
from gamerack.core.tasks import Scheduler
from gamerack.game.play import Play
from gamerack.language import tr
from gamerack.tui import TRAITS, menus
from gamerack.tui.board import Board
from gamerack.tui.page import Page
from gamerack.tui.typing import TypedLine

_BOARD_KEYS = {
    # Translators: a verb: move the cursor. The others are keys.
    tr("Move; also Home, End, Page Up and Page Down"): tr("Arrows, h j k l"),
    tr("Play the cell; or click it"): "Space, Enter",
    # Translators: the cell's second move, such as a flag.
    tr("Its other move, if it has one; or right-click it"): "f",
}


class FullScreen(FrontEnd):
    """Every frame is drawn whole from the controller, so most calls only ask for a new one."""

    traits = TRAITS

    def __init__(
        self,
        launch: Launch,
        scheduler: Scheduler,
        redraw: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        self._scheduler, self._redraw, self._leave = scheduler, redraw, leave
        self.controller = Controller(launch, self, scheduler)
        self.board = Board(grid) if (grid := launch.plugin.game.grid) else None
        self.page: Page | None = None
        self.line: TypedLine | None = None
        self.viewer: Viewer | None = None

    def has_room_for(self, text: str, detail: str) -> bool:
        return not detail and text.count("\n") < 3 and width_of(text.replace("\n", " ")) <= 300

    def own_commands(self) -> Mapping[Do, Callable[[], object]]:
        return {
            Do.LEVEL: partial(menus.show_levels, self, self.controller),
            Do.PREFERENCES: partial(menus.show_preferences, self, self.controller),
            Do.QUIT: self._leave,
        }

    def key_names(self) -> Mapping[str, str]:
        keys = {one.label: one.key for one in menus.everything(self.controller) if one.key}
        keys |= {tr("A menu of all these"): "m", tr("Type a move or a command"): ":"}
        if (grid := self.controller.run.game.grid) is None:
            return keys
        return _BOARD_KEYS | {label: key for key, label in (grid.key_labels or {}).items()} | keys

    def show_work(self, *_: object) -> None:
        self._redraw()

    draw = tell = explain = show_work  # type: ignore[assignment]

    def open_page(self, sheet: Sheet) -> None:
        self.page = Page(self, self.controller, sheet, partial(setattr, self, "page", None))
        self._redraw()

    def open_viewer(self, play: Play, note: int | None = None) -> None:
        self.close_viewer()
        self.page = None
        self.viewer = Viewer(self.controller.run, play, self._scheduler, self._redraw, self._redraw)
        self.viewer.start(note)

    def close_viewer(self) -> None:
        if self.viewer:
            self.viewer.close()
        self.viewer = None

    def offer(self, question: Sheet, decline: str) -> None:
        buttons = [Callback(label=decline, call=lambda: None), *question.buttons]
        self.open_page(replace(question, buttons=buttons))

    def ask(self, prompt: Prompt) -> None:
        def answer(typed: str) -> None:
            try:
                prompt.answer(typed)
            except Refused:
                self.ask(prompt._replace(unexpected=False))
                raise

        self.read_line(prompt.line, answer, prompt.unexpected)

    def read_line(
        self, question: str, answer: Callable[[str], object], guarded: bool = False
    ) -> None:
        def finish(typed: str | None) -> None:
            self.line = None
            if typed is not None:
                answer(typed)

        self.line = TypedLine(question, finish, guarded)
        self._redraw()
