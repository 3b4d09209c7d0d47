"""Lines of styled text, fitted to a width."""

import os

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


def lacks_colour() -> bool:
    return bool(os.environ.get("NO_COLOR"))


def plain(text: str, style: str = "") -> Styled:
    return [(style, printable(text))]


def cut(text: str, width: int) -> str:
    """Give as much of the start of a text as fits so many columns."""
    return wcwidth.clip(text, 0, max(width, 0))


def wrapped(text: str, width: int) -> list[str]:
    """Wrap text to a width. Each line keeps its indent."""
    lines = []
    for line in map(printable, text.split("\n")):
        indent = " " * min(len(line) - len(line.lstrip()), width // 2)
        lines += wcwidth.wrap(line, max(width, 8), subsequent_indent=indent) or [""]
    return lines
