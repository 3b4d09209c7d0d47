"""Standard streams that take any text, and signals that end the program in good order."""

import io
import os
import signal
import sys
from contextlib import suppress
from glob import glob
from types import FrameType

from gamerack.core.errors import ENDING_SIGNALS


class Terminated(BaseException):
    """Like KeyboardInterrupt, for the other signals."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


def with_wildcards_expanded(words: list[str]) -> list[str]:
    """Expand wildcards, which Windows leaves to each program. A word without a match is kept."""
    if sys.platform != "win32":
        return words

    def matches(word: str) -> list[str]:
        pattern = word.replace("[", "[[]")  # a bracket is no wildcard there
        return sorted(glob(pattern)) if {"*", "?"} & {*word} else []  # noqa: PTH207

    return [path for word in words for path in matches(word) or [word]]


def prepare_process() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller, or a Windows program without a console
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            is_piped = sys.platform == "win32" and not stream.isatty()
            is_ours = is_piped and "PYTHONIOENCODING" not in os.environ  # or it is a code page
            with suppress(io.UnsupportedOperation):
                stream.reconfigure(encoding="utf-8" if is_ours else None, errors="replace")
    for number in ENDING_SIGNALS:
        if signal.getsignal(number) is signal.SIG_DFL:  # respect nohup
            signal.signal(number, _terminate)


def silence_output() -> None:
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _terminate(number: int, _: FrameType | None) -> None:
    # A closing terminal may signal twice; the second must not cut the saving short.
    for ending in ENDING_SIGNALS:
        signal.signal(ending, signal.SIG_IGN)
    raise Terminated(number)
