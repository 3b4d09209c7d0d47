"""Turn each key, click and paste into a call to the controller or the viewer."""

from dataclasses import replace
from enum import Enum, auto
from functools import partial

from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType, MouseModifier

from gamerack.api import Suggestion, cell_name
from gamerack.api._grid import stretch_request
from gamerack.api._tiles import request_at
from gamerack.core.commands import Builtin, Callback, is_a_move, shortcuts_for
from gamerack.core.control.viewer import Viewer
from gamerack.core.run.settings import FIGURES, WRAP_CURSOR
from gamerack.language import narrowed, tr
from gamerack.tui.board import Board
from gamerack.tui.front import FullScreen, TypedLine, everything, key_of, show_menu

_X10_MODIFIERS = range(4, 32, 4)  # Shift, Alt and Ctrl are a bit each
_FAR = 100_000
_SHIFT = "s-"  # before the name of a key
_ALIASES = {"k": "up", "j": "down", "h": "left", "l": "right", "ctrl+z": "u", "f2": "n", "f1": "?"}
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_STEPS = _ARROWS | {"pageup": (-10, 0), "pagedown": (10, 0), "home": (0, -_FAR), "end": (0, _FAR)}
_JUMPS = {"up": -1, "[": -1, "down": 1, "]": 1}
# The keys of a Russian layout, and a Ukrainian or Belarusian one's own, as a US keyboard has them.
_LATIN = str.maketrans(
    "йцукенгшщзфывапролдячсмитьіў" + "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬІЎ" + "хъїЖбю",
    "qwertyuiopasdfghjklzxcvbnmso" + "QWERTYUIOPASDFGHJKLZXCVBNMSO" + "[]]:,.",
)


class Click(Enum):
    POINT = auto()  # only move the cursor
    DRAG = auto()  # stretch the cursor
    PLAY = auto()
    OTHER = auto()  # the cell's other move, such as a flag
    CHORD = auto()  # play the cell, but only if it is uncovered


class Buttons:
    """Remembers each press, as some terminals name no button when it comes up."""

    def __init__(self, drags: bool = False) -> None:
        self._drags = drags  # then each button plays when it comes up
        self._on_release = Click.POINT
        self._held: MouseButton | None = None

    def follow(self, event: MouseEvent) -> Click | None:
        """Take an event, and return what it asks for at its place, if anything."""
        is_press = event.event_type is MouseEventType.MOUSE_DOWN
        # Windows reports one of two buttons coming up as a press of the other.
        if event.event_type is MouseEventType.MOUSE_UP or (
            is_press and self._on_release is Click.CHORD
        ):
            click, self._on_release, self._held = self._on_release, Click.POINT, None
            return click
        if is_press:
            return self._press(event)
        return Click.DRAG if self._drags and self._held else None

    def _press(self, event: MouseEvent) -> Click | None:
        is_second, self._held = self._held not in (None, event.button), event.button
        self._on_release = Click.POINT
        if is_second or event.button is MouseButton.MIDDLE:
            self._on_release = Click.CHORD
        elif event.button is MouseButton.LEFT and not event.modifiers:
            self._on_release = Click.PLAY
        elif event.button in (MouseButton.LEFT, MouseButton.RIGHT):
            if not self._drags:
                return Click.OTHER
            self._on_release = Click.OTHER
        return Click.POINT if self._drags else None


def accept_x10_modifiers() -> None:
    """Teach prompt_toolkit the X10 reports of a button with a key held, on which it would crash."""
    from prompt_toolkit.key_binding.bindings.mouse import typical_mouse_events as known

    for code, (button, kind, _) in list(known.items()):
        for held in _X10_MODIFIERS:
            known.setdefault(code | held, (button, kind, frozenset({MouseModifier.SHIFT})))


def press(front: FullScreen, key: str) -> None:
    controller, game = front.controller, front.controller.run.game
    catch_up(front)
    letters = {one.letter: do for do, one in shortcuts_for(game).items() if one.letter}
    if not (front.line or (key := narrowed(key)).isascii()):
        is_games = front.games_request(key) if front.board else is_a_move(controller.run, key)
        key = key if is_games and not (front.page or front.viewer) else key.translate(_LATIN)
    action = {key_of(one): one for one in game.actions if one.label and one.key}.get(key)
    was_paging, front.is_paging = front.is_paging and key == "enter", False
    if front.line:
        front.line.press(key)
    elif key == ":":
        _read_command(front)
    elif front.page:
        front.page.press(_ALIASES.get(key, key))
    elif key == "enter" and (suggestion := next_suggestion(front)):
        front.is_paging = not front.viewer
        _follow(front, suggestion)
    elif was_paging and front.board and controller.is_guided and not front.viewer:
        front.is_paging = True  # one Enter too many would answer the task unread
        controller.say(tr("It is your turn. Move to a cell, and press Space to play it."))
    elif front.viewer and action and action.stays:
        front.viewer.switch(action)
    elif front.viewer and action and action.in_viewer:
        _follow(front, Suggestion(label="", word=action.word))
    elif front.viewer:
        _press_in_viewer(front, front.viewer, _ALIASES.get(key, key))
    elif key == "escape":
        controller.cancel()
    elif request := front.games_request(key):
        if front.is_on_a_cell:
            controller.play(request)
    elif action:
        controller.activate(action)
    elif _press_on_board(front, key):
        return
    elif key == "s" and controller.ending:
        controller.switch(FIGURES, not controller.run.settings.is_on(FIGURES))
    elif key == "m":
        show_menu(front, controller.run.plugin.name, everything(front))
    elif command := letters.get(_ALIASES.get(key, key)):
        controller.do(command)


def click(front: FullScreen, line: int, column: int, kind: Click) -> None:
    """Act on a click. Its line is counted from the top of the board, or of the page."""
    catch_up(front)
    if front.line or (front.viewer and not front.page):
        return
    if front.page:
        if kind is Click.PLAY:
            front.page.click(line)
    elif board := front.board:
        place, run = board.places.get((line, column)), front.controller.run
        if place is None and not board.anchor:  # a drag may end past the edge
            return
        board.point(place or board.cursor, drags=kind is not Click.POINT)
        is_covered = run.game.grid and run.game.grid.tile(run.play.state, *board.cursor).covered
        if run.play.status.over:
            if kind is Click.CHORD:
                front.controller.play_again()
        elif kind in (Click.PLAY, Click.OTHER) or (kind is Click.CHORD and not is_covered):
            _play_cursor(front, board, other=kind is Click.OTHER)


def paste(front: FullScreen, text: str) -> None:
    (front.line or _read_command(front)).paste(text)


def next_suggestion(front: FullScreen) -> Suggestion | None:
    """Find the suggestion that Enter follows, if there is one."""
    controller, status = front.controller, front.controller.run.play.status
    if front.viewer:
        return next(iter(front.viewer.explanation.suggestions), None)
    if controller.explanation.at and status.over:
        return Callback(label=tr("Next"), call=partial(controller.turn, 1))
    if (sheet := controller.own_sheet()) and sheet.buttons:
        return sheet.buttons[0]
    suggestions = [*controller.verdict.suggestions, *status.suggestions]
    return suggestions[0] if suggestions and status.over else None


def catch_up(front: FullScreen) -> None:
    """Move the cursor onto the present board. Keys can come faster than frames are drawn."""
    if front.board:
        front.board.follow((front.viewer or front.controller).scene())


def _read_command(front: FullScreen) -> TypedLine:
    def do(line: str) -> None:
        front.menu = None
        front.controller.type_line(line)

    return front.read_line(":", do)


def _follow(front: FullScreen, suggestion: Suggestion) -> None:
    about = front.viewer.watched if front.viewer else None
    front.controller.follow(suggestion, about)


def _press_on_board(front: FullScreen, key: str) -> bool:
    """Act on a key that moves the cursor or plays. Returns whether it was one."""
    run, name = front.controller.run, _ALIASES.get(key, key)
    if front.board and (step := _STEPS.get(name.removeprefix(_SHIFT))):
        front.board.move(*step, run.settings.is_on(WRAP_CURSOR), drags=name.startswith(_SHIFT))
    elif front.board and key in (" ", "enter", "f", "F"):
        _play_cursor(front, front.board, other=key in "fF")
    elif front.board:
        return False
    elif key == "enter":
        _read_command(front)
    elif run.game.console.arrows and name in _ARROWS:
        front.controller.play_if_a_move(name)
    else:
        is_a_letter = len(key) == 1 and key.isalnum() and key != "q"
        return is_a_letter and front.controller.play_if_a_move(key)
    return True


def _play_cursor(front: FullScreen, board: Board, other: bool) -> None:
    run = front.controller.run
    assert run.game.grid
    tile = run.game.grid.tile(run.play.state, *board.cursor)
    request = request_at(tile, board.cursor, other)
    if board.anchor and board.anchor != board.cursor:
        request = stretch_request(run.game.grid, run.play.state, board.anchor, board.cursor, other)
    board.anchor = None
    if request and not run.play.status.over:
        front.controller.play(request)
    elif not (tile.playable or run.play.status.over):
        front.controller.say(tr("{cell} cannot be played.", cell=cell_name(*board.cursor)))
    elif run.play.status.over and not other:
        front.controller.play_again()


def _press_in_viewer(front: FullScreen, viewer: Viewer, key: str) -> None:
    if key in ("escape", "q", "v"):
        front.controller.back()
    elif key in (".", ","):
        viewer.turn(1 if key == "." else -1)
    elif key in _JUMPS:
        viewer.jump(_JUMPS[key])
    elif key in _STEPS:
        viewer.go_to(viewer.count + sum(_STEPS[key]))
    elif key == " ":
        viewer.toggle_playing()
    elif key == "ctrl+i" and viewer.review:
        viewer.choose(viewer.reviews.index(viewer.review) + 1)
    elif key == "s" and viewer.review and (sheet := viewer.review.sheet):
        buttons = [
            Callback(label=one.label, call=partial(_follow, front, one)) for one in sheet.buttons
        ]
        front.open_page(replace(sheet, buttons=buttons))
    elif key == "?":
        front.controller.do(Builtin.HELP)
    elif key == "x":
        front.read_line(tr("Export to which file?"), partial(viewer.export, front.offer))
    elif key == "c" and not viewer.scene().status.over:
        front.controller.play_on(viewer.play, viewer.count)
