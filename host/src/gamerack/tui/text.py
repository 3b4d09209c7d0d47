"""Lines of styled text, fitted to a width."""

import textwrap

from gamerack.api import printable

Line = list[tuple[str, str]]  # each part's style, and its text

MUTED, STRONG, CHOSEN = "#808080", "bold", "reverse"


def plain(text: str, style: str = "") -> Line:
    return [(style, printable(text))]


def wrapped(text: str, width: int) -> list[str]:
    """Each line keeps its indent."""
    lines = []
    for line in map(printable, text.split("\n")):
        indent = " " * min(len(line) - len(line.lstrip()), width // 2)
        fits = len(line) <= width
        lines += [line] if fits else textwrap.wrap(line, max(width, 8), subsequent_indent=indent)
    return lines
