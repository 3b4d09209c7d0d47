"""The first three lessons: numbers, flags and chords."""

from gamerack_minesweeper.coach.lessons.parts import Lesson, Slide, example, task
from gamerack_minesweeper.language import tr, tr_in
from gamerack_minesweeper.rules.drill import Aim

_NUMBERS = (
    example(
        ".... .ab. ..*-",
        Slide(
            tr(
                "{Group} are hidden. A hidden cell may have a bomb under it. "
                "You win by revealing every cell that has none."
            ),
            group="C3 C4",
        ),
        Slide(
            tr(
                "A number counts the bombs in the eight cells around it. So {a} touches one bomb. "
                "A blank cell touches none."
            ),
            around="a",
        ),
        Slide(
            tr("Only one of those eight cells is hidden, so {bombs} must be the bomb."),
            around="a",
            bombs="C3",
        ),
        Slide(
            tr(
                "{B} touches that bomb too. "
                "It has all the bombs that it counts, so we call it satisfied."
            ),
            around="b",
        ),
        Slide(
            tr(
                "The other cells around a satisfied number have no bomb. "
                "So {safe} is safe to reveal."
            ),
            around="b",
            safe="C4",
        ),
    ),
    task(
        Aim.REVEAL,
        "... .a. .b* ..-",
        Slide(
            tr(
                "{A} touches just one hidden cell, so that is a bomb. It satisfies {b}. "
                "Reveal the safe cell."
            ),
            numbers="ab",
            bombs="C3",
        ),
        tr("One number showed where a bomb is, and the next showed that your cell was safe."),
        teaches_control=True,
    ),
    task(
        Aim.REVEAL,
        "..... ..... .**-*",
        Slide(
            tr(
                "Find a number whose hidden cells must all be bombs. "
                "Then reveal the one cell that those bombs make safe."
            )
        ),
        tr("Find some bombs, then look for the numbers that they satisfy."),
    ),
    task(
        Aim.CLEAR,
        "...--- ..*--- ...--- ...*-- ...---",
        Slide(
            tr(
                "Now each cell that you reveal shows its number. "
                "One with no bomb beside it opens its neighbours too. Reveal every safe cell."
            )
        ),
        tr("You have cleared a board. That is the whole game."),
    ),
)
_FLAGS = (
    example(
        "..a.. ..**- ..---",
        Slide(
            tr("{A} counts two bombs, and it touches just two hidden cells: {stripes}."),
            stripes="a",
        ),
        Slide(
            tr("A number like that is called full. Its hidden cells are all bombs."),
            numbers="a",
            bombs="B3 B4",
        ),
        Slide(
            tr(
                "Put a flag on a cell that you know is a bomb. "
                "It reminds you, and it stops you from revealing that cell by accident."
            ),
            flags="B3 B4",
        ),
    ),
    task(
        Aim.FLAG,
        "..a..b ..*..* *-.... -*....",
        Slide(
            tr("{A} and {b} are both full. Flag their bombs, and no other cell."),
            stripes="ab",
        ),
        tr("The other hidden cells are not certain yet, so they get no flag."),
        teaches_control=True,
    ),
    task(
        Aim.FLAG,
        "....*- .*..** ...*** ....*-",
        Slide(
            tr("Look for the full numbers. Flag all six cells that must be bombs, and no others.")
        ),
        tr("Flag only what you are sure of. A wrong flag misleads you later."),
    ),
    example(
        "...a. ..@@- .b---",
        Slide(
            tr(
                "Flags save you from working things out twice. "
                "{A} touches two flags, so it is satisfied."
            ),
            around="a",
        ),
        Slide(
            tr("That makes its other hidden cell safe: {safe}."),
            around="a",
            safe="B5",
        ),
        Slide(
            tr("One flag is enough to satisfy {b}, so {safe} is safe too."),
            around="b",
            safe="C3",
        ),
    ),
    task(
        Aim.REVEAL,
        "..@-* ..a-- ...-- ...*-",
        Slide(
            tr("Count the flags around {a}. If it is satisfied, reveal its other cells."),
            stripes="a",
        ),
        tr("Its flag was all that it needed."),
    ),
    task(
        Aim.REVEAL,
        "--*--- @@-*-* ....-* ...@--",
        Slide(
            tr(
                "Reveal the four safe cells. One is beside a satisfied number. "
                "Then find one more bomb, which makes the other three safe."
            )
        ),
        tr("Flag, look for satisfied numbers, and reveal. Most of every game is just this."),
    ),
)
_CHORDS = (
    example(
        "...-- ..@-- ..a-*",
        Slide(
            tr("{A} touches one flag, so it is satisfied. That makes {safe} safe."),
            numbers="a",
            safe="B4 C4",
        ),
        Slide(
            tr(
                "You need not reveal them one by one. "
                "Choose {a} itself, and they all open at once. That move is called a chord."
            ),
            numbers="a",
            opened="B4 C4",
        ),
        Slide(tr("A chord trusts your flags. If one of them is wrong, the chord hits a bomb.")),
    ),
    task(
        Aim.CHORD,
        "--a.. --@.. --...",
        Slide(
            tr("{A} has its flag. Chord it, and go on until the board is clear."),
            stripes="a",
        ),
        tr("One chord does the work of several reveals."),
        teaches_control=True,
    ),
    task(
        Aim.CHORD,
        "...--- ..*--- ...--- ...*-- ...--*",
        Slide(tr("Clear this board by chords alone. This time, place the flags yourself.")),
        tr("Flag, then chord: that is the rhythm of fast play."),
    ),
)

NUMBERS = Lesson(
    "numbers",
    # Translators: a lesson's title: the numbers on the board.
    tr_in("lesson title", "Numbers"),
    # Translators: what a lesson is about, with no full stop.
    tr("Finding safe cells"),
    _NUMBERS,
    "satisfied",
    "6x6x4",
)
FLAGS = Lesson(
    "flags",
    # Translators: a lesson's title.
    tr_in("lesson title", "Flags"),
    # Translators: what a lesson is about, with no full stop.
    tr("Marking certain bombs"),
    _FLAGS,
    "full",
    "7x7x6",
)
CHORDS = Lesson(
    "chords",
    # Translators: a lesson's title. A chord opens all the cells around a satisfied number.
    tr_in("lesson title", "Chords"),
    # Translators: what a lesson is about, with no full stop.
    tr("Opening several cells at once"),
    _CHORDS,
    "satisfied",
    "8x8x9",
)
