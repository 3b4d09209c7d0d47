"""The board's colours, light and dark."""

from typing import NamedTuple

# How strongly the background shows during play. The numbers keep a contrast of 4.5:1 over any
# picture at this strength, as they do on their plates once a win brings it up to full.
FAINT = 0.11
PLATE = 0.9


class BoardColours(NamedTuple):
    ground: str
    line: str
    hidden: str
    numbers: tuple[str, ...]  # for 1 to 8
    ink: str
    shades: tuple[str, ...]  # for the numbers of a proof


LIGHT = BoardColours(
    ground="#ffffff",
    line="#d9dfee",
    hidden="#5479d6",
    numbers=(
        "#1d50c8",
        "#116b34",
        "#b81d2b",
        "#5b2fb3",
        "#8a4408",
        "#09666e",
        "#1c2336",
        "#555c70",
    ),
    ink="#1c2336",
    shades=("#d9620a", "#8a2be2", "#00879a", "#5c6478"),
)
DARK = BoardColours(
    ground="#171c2b",
    line="#2c344b",
    hidden="#44588f",
    numbers=(
        "#86b2ff",
        "#66d68e",
        "#ff9099",
        "#c4a6ff",
        "#ffb866",
        "#5cd6dd",
        "#f1f4fb",
        "#aeb6cb",
    ),
    ink="#ffffff",
    shades=("#ffa24d", "#d09bff", "#45d3e6", "#c3cadc"),
)
SAFE, BOMB, GUESS, INK = "#12803f", "#c81e32", "#ffc53d", "#1c2336"
