"""How to play, and what the marks on the board mean."""

from gamerack_minesweeper.images import FOLDER
from gamerack_minesweeper.language import tr, tr_in
from gamerack_minesweeper.rules import figures


def _mark(name: str) -> str:
    return f"![mark]({(FOLDER / f'mark-{name}.svg').as_uri()})"


def _row(*cells: str) -> str:
    """Write a table's row, which no sign or line break in a cell can spoil."""
    escaped = (" ".join(cell.splitlines()).replace("|", r"\|") for cell in cells)
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in escaped)


_RULES = (
    tr(
        "Reveal every cell that hides no bomb. A number counts the bombs in the eight cells "
        "around it."
    ),
    # Translators: words between ** are bold
    tr("A **flag** is your own note that a cell is a bomb. You need none to win."),
    # Translators: words between ** are bold
    tr(
        "Once a number has all its flags, play the number itself, and its other neighbours open. "
        "This is a **chord**. It saves clicks, but loses if a flag is wrong."
    ),
    # Translators: both names in bold are on the screen
    tr("For help with counting, turn on **Show what a number needs** in **Preferences**."),
    tr("To get better, go to **Learn**: it has lessons, puzzles, and what to do next."),
)
_CONTROLS = (
    # Translators: "To" heads a column of things to do, such as "Move the cursor"
    _row(tr_in("controls", "To"), tr("Mouse or touch"), tr("Keyboard")),
    "|---|---|---|",
    # Translators: in this table the names of keys stay as they are on the keyboard
    _row(tr("Move the cursor"), "", tr("Arrows, Home, End, Page Up, Page Down")),
    _row(
        # Translators: a verb
        tr_in("controls", "Reveal"),
        tr("Left click, tap"),
        tr("Space or Enter, at the pointer or the cursor"),
    ),
    _row(
        # Translators: a verb
        tr_in("controls", "Flag"),
        tr("Right click, Ctrl+click, Shift+click, long touch"),
        "F",
    ),
    _row(
        # Translators: a verb: to open the other neighbours of a number that has its flags
        tr_in("controls", "Chord"),
        tr("Left click on a number, middle click, both buttons"),
        tr("Space, Enter"),
    ),
    # Translators: "Make clicks flag" is to switch clicks from revealing to placing flags
    _row(tr("Make clicks flag"), tr("The flag button"), "M"),
    _row(
        tr("Pencil a cell as a bomb, or as safe; clear the marks"),
        tr("The pencil button"),
        "X, S; Delete",
    ),
    _row(tr("Hear the cell's neighbours, its row, its column"), "", "L, R, C"),
    _row(tr("Hear the numbers at the edge of what is open"), "", "E"),
    _row(tr("Move a large board"), tr("Drag with the middle button, or with a finger"), ""),
    _row(tr_in("controls", "Zoom"), tr("Ctrl+wheel, pinch"), tr("Ctrl+plus, Ctrl+minus, Ctrl+0")),
)
_LEGEND = {
    # Translators: o and B are what a terminal shows, and stay
    "safe": tr("A tick marks a cell that is certainly safe. On a terminal, it is o."),
    "bomb": tr("A red diamond marks a cell that is certainly a bomb. On a terminal, it is B."),
    "supposed": tr("A hollow mark is only supposed, to see what would follow."),
    "number": tr(
        "A coloured number is one that the words speak of. A small figure in its corner is what "
        "it still needs."
    ),
    "stripes": tr(
        "Stripes cover the hidden cells of the number that has their colour. On a terminal, = "
        "marks a cell that two numbers share."
    ),
    "group": tr("An outline goes round a group of cells. Its figure is how many bombs they hold."),
    "guess": tr("A yellow square is a guess. Its figure is the chance of a bomb, in per cent."),
}
_FIGURES = {
    "bbbv": "3BV",
    "speed": tr("3BV/s"),
    "clicks": tr("Clicks"),
    "efficiency": tr("Efficiency %"),
}

HELP = "\n\n".join(
    [
        *_RULES,
        "\n".join(_CONTROLS),
        # Translators: a heading: the signs that hints draw on the board
        "# " + tr("Marks"),
        tr("Hints, lessons and reviews draw these on the board."),
        *(f"{_mark(name)} {text}" for name, text in _LEGEND.items()),
        # Translators: a game's statistics.
        "# " + tr("Figures"),
        *(f"**{label}**: {figures.MEANINGS[key]}" for key, label in _FIGURES.items()),
    ]
)
