"""The full screen as the controller sees it: what stands in front of the board, and its menus."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, product
from typing import Any

from gamerack.api import Action, Item, ListBlock, Refused, Section, Sheet
from gamerack.api._grid import DELETE, typed_request
from gamerack.api._tiles import width_of
from gamerack.core.commands import ERASE, SHORTCUTS, Builtin, Callback, shortcuts_for
from gamerack.core.control import chooser
from gamerack.core.control.chooser import MenuEntry
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import FrontEnd, KeyRun, Prompt
from gamerack.core.control.places import PLAY, Stop
from gamerack.core.control.viewer import Viewer
from gamerack.core.run.run import Launch
from gamerack.core.worker import Scheduler
from gamerack.game.choices import Choices
from gamerack.language import tr
from gamerack.plugins.discovery import plain_key
from gamerack.tui import TRAITS
from gamerack.tui.board import Board
from gamerack.tui.page import Adjustment, Page

_LONGEST_LINE = 100_000
_BOARD_KEYS = {
    # Translators: a verb: move the cursor. The others are keys.
    tr("Move; also Home, End, Page Up and Page Down"): tr("Arrows, h j k l"),
    tr("Play the cell; or click it"): "Space, Enter",
    # Translators: the cell's second move, such as a flag.
    tr("Its other move, if it has one; or right-click it"): "f",
}


class TypedLine:
    """`finish` is given the text on Enter, or None on Esc."""

    def __init__(
        self, question: str, finish: Callable[[str | None], object], guarded: bool = False
    ) -> None:
        self.question, self._finish, self.typed = question, finish, ""
        self._run = KeyRun()
        if guarded:
            self._run.note_play()

    def press(self, key: str) -> None:
        if self._run.takes(deliberate=key == "escape" or key.isupper()):
            return
        if key in ("enter", "escape"):
            self._finish(self.typed.strip() if key == "enter" else None)
        elif key in ("backspace", "ctrl+u"):
            self.typed = self.typed[:-1] if key == "backspace" else ""
        elif len(key) == 1:
            self.paste(key)

    def paste(self, text: str) -> None:
        self.typed = (self.typed + text)[:_LONGEST_LINE]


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
        self.menu: Page | None = None  # it stands in front of wherever the player is
        self.line: TypedLine | None = None
        self.is_paging = False  # the last key was an Enter that turned a lesson's page
        self._views: dict[Stop, Page | Viewer] = {}

    @property
    def page(self) -> Page | None:
        return self.menu or (self._view if isinstance(self._view, Page) else None)

    @property
    def viewer(self) -> Viewer | None:
        return self._view if isinstance(self._view, Viewer) else None

    @property
    def _view(self) -> Page | Viewer | None:
        here = self.controller.places.here
        return self._views.get(here) if here else None

    @property
    def is_on_a_cell(self) -> bool:
        """Whether the cursor is on a tile that can be played, and not on a gap."""
        grid, state = self.controller.run.game.grid, self.controller.run.play.state
        return bool(grid and self.board and grid.tile(state, *self.board.cursor).playable)

    def games_request(self, key: str) -> str:
        """Give the game's request for a key, or "" if the key is the host's.

        On a gap it is that of the first cell, so that the game's keys never fall to the host.
        """
        grid, play = self.controller.run.game.grid, self.controller.run.play
        if not (grid and grid.key and self.board) or play.paused:
            return ""
        rows, columns = grid.size(play.state)
        cursor = [] if self.viewer else [self.board.cursor]  # there, it is on another board
        places = chain(cursor, product(range(rows), range(columns)))
        cell = next((at for at in places if grid.tile(play.state, *at).playable), None)
        key = DELETE if key == "backspace" else key
        return typed_request(grid, self.controller.scene(), cell, key) if cell else ""

    def has_room_for(self, text: str, detail: str) -> bool:
        return not detail and text.count("\n") < 3 and width_of(text.replace("\n", " ")) <= 300

    def own_commands(self) -> Mapping[Builtin, Callable[[], object]]:
        return {
            Builtin.LEVEL: lambda: show_menu(self, tr("Level"), self.controller.level_menu()),
            Builtin.PREFERENCES: partial(show_preferences, self, self.controller),
            Builtin.QUIT: self._leave,
        }

    def key_names(self) -> Mapping[str, str]:
        keys = {one.label: one.key for one in everything(self) if one.key}
        keys |= {tr("A menu of all these"): "m", tr("Type a move or a command"): ":"}
        if (grid := self.controller.run.game.grid) is None:
            return keys
        named = {key: label for label, key in _BOARD_KEYS.items()} | {**(grid.key_labels or {})}
        if grid.drag:
            named[tr("Shift and the arrows")] = tr("Stretch over several cells; or drag")
        return {label: key for key, label in named.items()} | keys

    def show_work(self, *_: object) -> None:
        self._redraw()

    draw = tell = explain = show_work  # type: ignore[assignment]

    def open_page(self, sheet: Sheet) -> None:
        behind = self.menu

        def close(is_chosen: bool) -> None:
            self.menu = None if is_chosen else behind

        self.menu = Page(self, self.controller, Stop(PLAY, sheet=sheet), close)
        self._redraw()

    def show_place(self) -> None:
        controller, here = self.controller, self.controller.places.here
        for stop in [one for one in self._views if one not in controller.places.stops]:
            if isinstance(view := self._views.pop(stop), Viewer):
                view.close()
        if here and here.replay and here not in self._views:
            play, note = here.replay
            viewer = Viewer(controller.run, play, self._scheduler, self._redraw, self._redraw)
            self._views[here] = viewer
            viewer.start(note)
        elif here and not here.board and here not in self._views:
            self._views[here] = Page(self, controller, here)
        self._redraw()

    def close_viewers(self) -> None:
        for view in self._views.values():
            if isinstance(view, Viewer):
                view.close()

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
    ) -> TypedLine:
        def finish(typed: str | None) -> None:
            self.line = None
            if typed is not None:
                answer(typed)

        self.line = TypedLine(question, finish, guarded)
        self._redraw()
        return self.line


def key_of(action: Action[Any]) -> str:
    """Give an action's key. A plain letter is its capital, as the small ones are the host's."""
    key = plain_key(action.key or "")
    return key.upper() if len(key) == 1 else key


def everything(front: FullScreen) -> list[MenuEntry]:
    """List the game's suggestions and actions, then the host's commands."""
    controller = front.controller
    game, follow = controller.run.game, controller.follow
    entries = [MenuEntry(one.label, partial(follow, one)) for one in controller.suggestions()]
    if controller.run.play.shows_marks:
        entries.append(MenuEntry(ERASE, partial(controller.do, Builtin.ERASE)))
    entries += [
        MenuEntry(one.label, partial(controller.activate, one), key=key_of(one).title())
        for one in game.actions
        if one.label
    ]
    for do, one in shortcuts_for(game).items():
        if SHORTCUTS[do].letter or do in (Builtin.SAVED_GAMES, Builtin.OPEN_REPLAY):
            key = "" if front.games_request(one.letter) else one.letter
            entries.append(MenuEntry(one.label, partial(controller.do, do), key=key))
    return entries


def show_menu(front: FrontEnd, title: str, entries: Sequence[MenuEntry], at: int = 0) -> None:
    items = []
    for one in entries:
        submenu = partial(show_menu, front, one.label, one.entries)
        opens = Callback(label=one.label, call=one.call)
        opens = Adjustment(label=one.label, call=submenu) if one.entries else opens
        value = "*" if one.chosen else one.key
        items.append(Item(label=one.label, value=value, text=one.help, opens=opens))
    at = at or next((place for place, one in enumerate(entries) if one.chosen), 0)
    front.open_page(Sheet(title=title, blocks=[ListBlock(items=items, current=at)]))


def show_preferences(
    front: FrontEnd, controller: Controller, draft: Choices | None = None, at: int = 0
) -> None:
    """Show the preferences. A display setting applies at once; the others with the first entry."""
    run = controller.run
    choices = draft or run.settings.choices

    def back(at: int, section: Section, picked: Choices) -> None:
        if section.display:
            option = picked.chosen[section.name]
            controller.choose(run.settings.choices.pick(section, option), new_game=False)
        show_preferences(front, controller, picked, at)

    start = tr("New game: {board}", board=chooser.describe(run.settings, choices))
    entries = [MenuEntry(start, partial(controller.choose, choices))]
    for section in (*choices.lettered, *run.settings.displays(run.traits.settings)):
        then = partial(back, len(entries), section)
        entries.append(controller.section_menu(choices, section, then))
    show_menu(front, tr("Preferences"), entries, at)
