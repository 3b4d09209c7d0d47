"""Line editing in place of libedit, which spins if its terminal closes, and reads keys late."""

import signal

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output

from gamerack.core.errors import handling_signals


class LineEditor:
    def __init__(self) -> None:
        self._arrows, self._signal = False, 0
        keys = KeyBindings()
        for word in ("up", "down", "left", "right"):
            keys.add(word, filter=Condition(lambda: self._arrows))(_enter_its_name)
        output = create_output()
        # Asking where the cursor is would stall on a terminal that does not answer.
        vars(output)["enable_cpr"] = False
        self._session: PromptSession[str] = PromptSession(key_bindings=keys, output=output)

    def __call__(self, prompt: str, arrows: bool) -> str:
        """Read a line, as `input` does. With `arrows`, each arrow key enters its name as a line."""
        self._arrows = arrows
        # Raised inside the event loop, an ending signal would be lost; so it waits until after.
        try:
            with handling_signals(self._hold):
                check = self._stop_if_signalled
                return self._session.prompt(prompt, set_exception_handler=False, pre_run=check)
        finally:
            if self._signal:
                signal.raise_signal(self._signal)

    def _hold(self, number: int) -> None:
        self._signal = number
        if loop := self._session.app.loop:
            loop.call_soon_threadsafe(self._stop_if_signalled)

    def _stop_if_signalled(self) -> None:
        app = self._session.app
        if self._signal and app.future and not app.future.done():
            app.exit(result="")


def _enter_its_name(event: KeyPressEvent) -> None:
    event.current_buffer.insert_text(str(getattr(event.key_sequence[0].key, "value", "")))
    event.current_buffer.validate_and_handle()
