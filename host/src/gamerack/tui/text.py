"""Lines of styled text, fitted to a width."""

import os
import re
from functools import partial

import wcwidth

from gamerack.api import Tone, printable

Styled = list[tuple[str, str]]  # each part's style, and its text

MUTED, STRONG, CHOSEN = "#808080", "bold", "reverse"
STYLES = {
    Tone.PLAIN: "",
    Tone.QUIET: MUTED,
    Tone.GOOD: "#00875f",
    Tone.BAD: "#d7005f",
    Tone.STRONG: STRONG,
}
# Chinese has no spaces. It may break before a character, so not in a cell's name or before a stop.
_BREAK = r"(?<=[^\s“\uff08])(?=[\u4e00-\u9fff“\uff08])"


def lacks_colour() -> bool:
    return bool(os.environ.get("NO_COLOR"))


def plain(text: str, style: str = "") -> Styled:
    return [(style, printable(text))]


def cut(text: str, width: int) -> str:
    """Give as much of the start of a text as fits so many columns."""
    return wcwidth.clip(text, 0, max(width, 0))


def wrapped(text: str, width: int) -> list[str]:
    """Wrap text to a width. Each line keeps its indent. A tab of no width marks a `_BREAK`."""
    wrap = partial(wcwidth.wrap, expand_tabs=False, replace_whitespace=False, tabsize=0)
    lines = []
    for line in map(printable, text.split("\n")):
        indent = " " * min(len(line) - len(line.lstrip()), width // 2)
        lines += wrap(re.sub(_BREAK, "\t", line), max(width, 8), subsequent_indent=indent) or [""]
    return [line.replace("\t", "") for line in lines]
