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
