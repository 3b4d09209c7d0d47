"""A line that is being typed. It takes the bottom of the screen, and leaves the board in view."""

from collections.abc import Callable

from gamerack.core.control.front_end import KeyRun

_LONGEST_LINE = 100_000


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
