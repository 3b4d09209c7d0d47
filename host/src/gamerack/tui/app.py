"""Run a game on the whole terminal, through prompt_toolkit, which restores it however that ends."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from gamerack.core.errors import error_text, handling_signals, output_is_closed, silence_output
from gamerack.core.pages.text import wrapped
from gamerack.core.run.run import Launch, Options
from gamerack.core.worker import Alarm
from gamerack.language import tr
from gamerack.tui import controls
from gamerack.tui.controls import Buttons, accept_x10_modifiers
from gamerack.tui.front import FullScreen
from gamerack.tui.screen import HEAD_LINES, screen
from gamerack.tui.text import lacks_colour

_NAMES = {"c-m": "enter", "c-j": "enter", "c-h": "backspace"}
_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}
_ESCAPE_SECONDS = 0.05  # after which Esc is itself, and not the start of another key


def run_tui(launch: Launch, options: Options) -> int:
    async def show() -> int:
        return await _Screen(launch).show(options)

    return asyncio.run(show())


class _Scheduler:
    uses_threads = True

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()

    def soon(self, call: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(call)

    def later(self, ms: int, call: Callable[[], object]) -> None:
        self._loop.call_later(ms / 1000, call)


class _Screen(UIControl):
    def __init__(self, launch: Launch) -> None:
        self._scheduler = _Scheduler()
        self._tick = Alarm(self._scheduler)
        self._buttons = Buttons(drags=bool((grid := launch.plugin.game.grid) and grid.drag))
        accept_x10_modifiers()
        keys = KeyBindings()
        keys.add(Keys.Any)(self._pressed)
        keys.add(Keys.BracketedPaste)(lambda event: self._attempt(controls.paste, event.data))
        for key in Keys:  # or the library's own bindings would take these first
            if key.value[0] != "<" and key is not Keys.Escape:
                keys.add(key)(self._pressed)
        keys.add(Keys.Escape, eager=True)(self._pressed)
        self._app: Application[int] = Application(
            Layout(Window(self, always_hide_cursor=True)),
            key_bindings=keys,
            full_screen=True,
            mouse_support=True,
            color_depth=ColorDepth.DEPTH_1_BIT if lacks_colour() else None,
        )
        self._app.ttimeoutlen = _ESCAPE_SECONDS
        self._front = FullScreen(launch, self._scheduler, self._app.invalidate, self._leave)
        self._controller = self._front.controller

    async def show(self, options: Options) -> int:
        self._controller.start(options)
        asyncio.get_running_loop().set_exception_handler(self._failed)
        with handling_signals(lambda got: self._scheduler.soon(partial(self._leave, 128 + got))):
            try:
                return await self._app.run_async(set_exception_handler=False, handle_sigint=False)
            except EOFError:  # the terminal has gone
                return 0
            finally:
                self._front.close_viewers()
                self._controller.close()

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        try:
            lines = screen(self._front, width, height)
        except Exception as error:  # a fault in the game's drawing must leave the keys working
            run = self._controller.run
            told = error_text(error, run.plugin, run.folder)
            # Translators: q is the key.
            told += "\n" + tr("q quits.")
            lines = [[("", line)] for line in wrapped(told, width)]
        if (clock := self._controller.run.play.clock).running:
            self._controller.tick()
            self._tick.set(1002 - clock.ms % 1000, self._app.invalidate)
        # Padded, as a click counts only where there is a character.
        return UIContent(lambda at: [*lines[at], ("", " " * width)], len(lines), show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        if mouse_event.event_type in _WHEEL:
            self._attempt(controls.press, _WHEEL[mouse_event.event_type])
        elif click := self._buttons.follow(mouse_event):
            column, line = mouse_event.position
            self._attempt(controls.click, line - HEAD_LINES, column, click)

    def _pressed(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        name = key.value if isinstance(key, Keys) else key
        waiting = event.app.key_processor.input_queue
        # Alt and a key come as Esc and that key, together.
        if name == "escape" and waiting and len(waiting[0].key) == 1:
            name = f"alt+{waiting.popleft().key}"
        if name == "c-c":
            self._leave(128 + signal.SIGINT)
        else:
            self._attempt(controls.press, _NAMES.get(name) or name.replace("c-", "ctrl+"))

    def _attempt(self, act: Callable[..., None], *arguments: object) -> None:
        self._controller.attempt(act, self._front, *arguments)

    def _leave(self, status: int = 0) -> None:
        if self._app.future and not self._app.future.done():
            self._app.exit(result=status)

    def _failed(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Leave if drawing failed because the terminal has closed; report anything else."""
        if isinstance(error := context.get("exception"), OSError) and output_is_closed(error):
            silence_output()
            self._leave()
        else:
            loop.default_exception_handler(context)
