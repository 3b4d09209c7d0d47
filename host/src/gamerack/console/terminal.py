"""Lines in and out, with a terminal's comforts where there is one: editing, colour, progress."""

import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from gamerack.api._text import encoding_of
from gamerack.api._tiles import width_of
from gamerack.core.pages.text import padded, wrapped
from gamerack.core.wording import plain_lines
from gamerack.language import percent, plural, tr

MAX_LINE_LENGTH = 1_000_000
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
QUIET_SECONDS = 0.5


class Terminal:
    def __init__(self) -> None:
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._escapes = sys.stdout.isatty() and _understands_escapes()
        self.colour = self._escapes and not os.environ.get("NO_COLOR")
        self._ended = False
        self._arrows_bound = False
        self._editor: Callable[[str, bool], str] | None = None
        if self.interactive:
            with suppress(ImportError):
                import readline  # gives input() editing and history

                if "libedit" in (readline.__doc__ or ""):
                    from gamerack.console.editing import LineEditor

                    self._editor = LineEditor()

    def show(self, text: str) -> None:
        """Print text that is known to be safe, escape codes and all."""
        print(text)

    def say(self, text: str) -> None:
        """Print words. A terminal would break a long line within one, so that is done here."""
        room = os.get_terminal_size().columns if self.interactive else 0
        for line in plain_lines(text).split("\n") if text else ():
            self.show("\n".join(wrapped(line, room)) if 0 < room < width_of(line) else line)

    def warn(self, text: str) -> None:
        sys.stdout.flush()
        print(plain_lines(text), file=sys.stderr)

    def clear(self, scrollback: bool = False) -> None:
        if self._escapes:
            print("\x1b[H\x1b[2J" + "\x1b[3J" * scrollback, end="")

    def fits(self, screen: str) -> bool:
        """Return whether a screen's board fits the terminal. A pipe has room for anything."""
        if not self.interactive:
            return True
        # The first two lines and the last are words, which may wrap.
        board = re.sub(r"\x1b\[[0-9;]*m", "", screen).split("\n")[2:-1]
        columns = os.get_terminal_size().columns
        return not columns or all(width_of(line) <= columns for line in board)

    def wait(self, ms: int) -> None:
        """Give a person time to read the screen. A pipe does not wait."""
        if self.interactive:
            sys.stdout.flush()
            time.sleep(ms / 1000)

    def ask(self, question: str) -> str | None:
        """Ask a question. Returns None at the end of input."""
        if self.interactive:
            return self.read(f"{plain_lines(question)} ")
        self.say(question)
        return self.read("")

    def read(self, prompt: str, arrows: bool = False) -> str | None:
        while not self._ended:
            sys.stdout.flush()
            line = self._typed_line(prompt, arrows) if self.interactive else self._piped_line()
            if line is None:
                self._ended = True
            elif len(line) > MAX_LINE_LENGTH:
                self.say(
                    plural(
                        "That line is over the limit of {count} character.",
                        "That line is over the limit of {count} characters.",
                        MAX_LINE_LENGTH,
                    )
                )
            else:
                return line.removeprefix("\ufeff").strip()
        return None

    def _typed_line(self, prompt: str, arrows: bool) -> str | None:
        if arrows != self._arrows_bound and not self._editor:
            _bind_arrows(arrows)
            self._arrows_bound = arrows
        try:
            return self._editor(prompt, arrows) if self._editor else input(prompt)
        except (EOFError, KeyboardInterrupt) as error:
            print()
            if isinstance(error, KeyboardInterrupt):
                raise
            return None

    def _piped_line(self) -> str | None:
        line = rest = sys.stdin.buffer.readline(MAX_LINE_LENGTH + 1)
        while rest and not rest.endswith(b"\n") and len(line) > MAX_LINE_LENGTH:
            rest = sys.stdin.buffer.readline(MAX_LINE_LENGTH)  # skip it without holding it
        return line.decode(encoding_of(line) or "utf-8", "replace").rstrip("\n") if line else None


def _understands_escapes() -> bool:
    if sys.platform == "win32":
        return "WT_SESSION" in os.environ or "TERM" in os.environ
    return os.environ.get("TERM") != "dumb"


def _bind_arrows(as_words: bool) -> None:
    """Have each arrow key enter its name as a line, or do nothing."""
    if sys.platform == "win32" or "readline" not in sys.modules:
        return
    import readline

    for code, word in _ARROWS.items():
        line = rf"{word}\n" if as_words else ""
        for key in (rf"\e[{code}", rf"\eO{code}"):
            readline.parse_and_bind(f'"{key}": "{line}"')


def _on_a_terminal() -> bool:
    return sys.stderr.isatty()


class Progress:
    """One line that is rewritten. A screen reader, which would read each, gets one a quarter."""

    def __init__(self, spoken: bool) -> None:
        self._spoken, self._began, self._last = spoken, monotonic(), ""

    def show(self, what: str, done: int | None) -> None:
        """Show the percentage done, or for None, rub it out."""
        step = 25 if self._spoken else 1
        text = ""
        if done is not None:
            text = tr("{label}: {value}", label=what, value=percent(done // step * step / 100))
        if text != self._last and _on_a_terminal() and monotonic() - self._began >= QUIET_SECONDS:
            if text or not self._spoken:
                end = "\n" if self._spoken else "\r"
                print(padded(text, width_of(self._last)), end=end, file=sys.stderr, flush=True)
            self._last = text
