"""Show how far slow work has come, on a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from gamerack.core.tasks import Progress, no_progress

QUIET_SECONDS = 0.5


def _on_a_terminal() -> bool:
    return sys.stderr.isatty()


@contextmanager
def showing_progress(what: str, spoken: bool) -> Iterator[Progress]:
    """A screen reader gets a line for each quarter, as it would read out every rewrite of one."""
    if not _on_a_terminal():
        yield no_progress
        return
    began, step, last = monotonic(), 25 if spoken else 1, ""

    def show(share: float) -> None:
        nonlocal last
        text = f"{what}: {int(100 * share) // step * step}%"
        if text != last and monotonic() - began >= QUIET_SECONDS:
            last = text
            print(text, end="\n" if spoken else "\r", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if last and not spoken:
            print(" " * len(last), end="\r", file=sys.stderr, flush=True)
