"""What stands in front of the board: a text to page through, a menu, or a line to type."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gamerack.core.key_run import KeyRun
from gamerack.tui.text import CHOSEN, MUTED, STRONG, Line, plain, wrapped

_STEPS = {
    "up": -1,
    "k": -1,
    "down": 1,
    "j": 1,
    "pageup": -15,
    "pagedown": 15,
    "home": -9999,
    "end": 9999,
}
_LEAVING = ("escape", "q")
_LONGEST_LINE = 100_000


class Pager:
    keys = "Arrows scroll   : command   Esc back"

    def __init__(self, text: str) -> None:
        self._text, self._top = text, 0

    def lines(self, width: int, height: int) -> list[Line]:
        lines = wrapped(self._text, width)
        self._top = max(min(self._top, len(lines) - height), 0)
        shown = [plain(line) for line in lines[self._top : self._top + height]]
        if self._top + height < len(lines):
            shown[-1:] = [plain("(more below)", MUTED)]
        return shown

    def press(self, key: str) -> bool:
        """Whether it stays open."""
        self._top += _STEPS.get(key, 15 * (key == " "))
        return key not in (*_LEAVING, "enter")

    def click(self, line: int) -> bool:
        return False


class Entry(NamedTuple):
    label: str
    choose: Callable[[], object]
    key: str = ""


class Menu:
    keys = "Arrows move   Enter chooses   Esc back"

    def __init__(self, title: str, entries: Sequence[Entry], at: int = 0) -> None:
        self._title, self._entries, self._at = title, entries, at
        self._first_line = self._top = 0

    def lines(self, width: int, height: int) -> list[Line]:
        lines = [plain(line, STRONG) for line in wrapped(self._title, width)][: max(height - 1, 0)]
        room = max(height - len(lines), 1)
        self._first_line, self._top = len(lines), min(max(self._top, self._at - room + 1), self._at)
        column = max((len(entry.label) for entry in self._entries if entry.key), default=0)
        for at, entry in list(enumerate(self._entries))[self._top : self._top + room]:
            chosen = at == self._at
            text = f"{'>' if chosen else ' '} {entry.label:{column}} "
            lines.append(plain(text, CHOSEN * chosen) + plain(f"  {entry.key}", MUTED))
        return lines

    def press(self, key: str) -> bool:
        self._at = min(max(self._at + _STEPS.get(key, 0), 0), len(self._entries) - 1)
        if key in ("enter", " "):
            self._entries[self._at].choose()
        return key not in (*_LEAVING, "enter", " ")

    def click(self, line: int) -> bool:
        at = line - self._first_line + self._top
        if line < self._first_line or at >= len(self._entries):
            return True
        self._at = at
        return self.press("enter")


class Prompt:
    """It takes the bottom line, and leaves the board in view."""

    def __init__(
        self, question: str, answer: Callable[[str], object], guarded: bool = False
    ) -> None:
        self.question, self._answer, self.typed = question, answer, ""
        self._run = KeyRun()
        if guarded:
            self._run.note_play()

    def press(self, key: str) -> bool:
        if self._run.takes(deliberate=key == "escape" or key.isupper()):
            return True
        if key == "enter":
            self._answer(self.typed.strip())
        elif key in ("backspace", "ctrl+u"):
            self.typed = self.typed[:-1] if key == "backspace" else ""
        elif len(key) == 1:
            self.paste(key)
        return key not in ("enter", "escape")

    def paste(self, text: str) -> None:
        self.typed = (self.typed + text)[:_LONGEST_LINE]

    def click(self, line: int) -> bool:
        return True


Sheet = Pager | Menu | Prompt
