"""Standard streams that take any text, and signals that end the program in good order."""

import io
import os
import signal
import sys
from contextlib import suppress
from types import FrameType

ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


class Terminated(BaseException):
    """Like KeyboardInterrupt, for the other signals."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


def prepare_process() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller, or a Windows program without a console
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                stream.reconfigure(errors="replace")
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
