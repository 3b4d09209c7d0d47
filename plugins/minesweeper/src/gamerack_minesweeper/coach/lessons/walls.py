"""The lessons on the walls made of 1-2s: the 1-2-1 and the 1-2-2-1."""

from gamerack_minesweeper.coach.lessons.parts import Lesson, Slide, example, task
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.drill import Aim

_ONE_TWO_ONE = (
    example(
        "-abc- -*-*- *----",
        Slide(
            # Translators: {a} is "the orange 1" or "the 1 at A2"; {b} is "the purple 2" or "the 2
            # at A3"; {c} is "the teal 1" or "the 1 at A4". They cannot be inflected, so build the
            # sentence around them.
            tr("Three numbers stand in a line beside hidden cells: {a}, {b} and {c}."),
            numbers="abc",
        ),
        Slide(
            # Translators: {A} is "The orange 1" or "The 1 at A2"; {b} is "the purple 2" or "the 2
            # at A3"; {bombs} is "the cell marked red" or "B4". They cannot be inflected, so build
            # the sentence around them.
            tr("{A} and {b} are a 1-2. So {bombs}, which only the 2 touches, is a bomb."),
            stripes="ab",
            bombs="B4",
        ),
        Slide(
            # Translators: {C} is "The teal 1" or "The 1 at A4"; {b} is "the purple 2" or "the 2 at
            # A3"; {bombs} is "the cell marked red" or "B2". They cannot be inflected, so build the
            # sentence around them.
            tr("{C} and {b} are a 1-2 as well. So {bombs} is a bomb too."),
            stripes="cb",
            bombs="B2",
        ),
        Slide(
            # Translators: {safe} is "the ticked cells" or "A1, A5, B1, B3 and B5". It cannot be
            # inflected, so build the sentence around it.
            tr("Those two bombs satisfy all three numbers, so {safe} are safe."),
            numbers="abc",
            safe="A1 A5 B1 B3 B5",
        ),
        Slide(
            tr(
                "This pattern is called a 1-2-1. "
                "Learn it by sight: its bombs always face the 1s, straight across from them."
            ),
            numbers="abc",
            bombs="B2 B4",
        ),
    ),
    task(
        Aim.REVEAL,
        "--- -*a --b -*c *--",
        Slide(
            # Translators: {a} is "the orange 1" or "the 1 at B3"; {c} is "the teal 1" or "the 1 at
            # D3". They cannot be inflected, so build the sentence around them.
            tr(
                "This 1-2-1 stands upright. Its bombs face {a} and {c}. "
                "Reveal the five other cells that the numbers touch."
            ),
            numbers="abc",
        ),
        tr("The cell that faces the 2 is always safe."),
    ),
    task(
        Aim.REVEAL,
        "--*--* *-*-** ....*- ....-*",
        Slide(tr("Find the 1-2-1, and reveal the two safe cells.")),
        tr("Once you know it by sight, it takes no thought at all."),
    ),
    task(
        Aim.REVEAL,
        "@..... ....@. *-*--* ---*--",
        Slide(
            tr(
                "Subtract the flags from each number to find the 1-2-1. Then go on along the row. "
                "Reveal the three safe cells."
            )
        ),
        tr("Flags can disguise a 1-2-1, just as they can a 1-1."),
    ),
)
_ONE_TWO_TWO_ONE = (
    example(
        "-abcd- --**-- -*---*",
        Slide(
            tr("Four numbers stand in a line this time. There is a 1-2 at each end."),
            numbers="abcd",
        ),
        Slide(
            # Translators: {A} is "The orange 1" or "The 1 at A2"; {b} is "the purple 2" or "the 2
            # at A3"; {bombs} is "the cell marked red" or "B4". They cannot be inflected, so build
            # the sentence around them.
            tr("{A} and {b} are a 1-2, so {bombs} is a bomb."),
            stripes="ab",
            bombs="B4",
        ),
        Slide(
            # Translators: {D} is "The grey 1" or "The 1 at A5"; {c} is "the teal 2" or "the 2 at
            # A4"; {bombs} is "the cell marked red" or "B3". They cannot be inflected, so build the
            # sentence around them.
            tr("{D} and {c} are a 1-2 as well, so {bombs} is a bomb."),
            stripes="dc",
            bombs="B3",
        ),
        Slide(
            # Translators: {safe} is "the ticked cells" or "A1, A6, B1, B2, B5 and B6". It cannot be
            # inflected, so build the sentence around it.
            tr("Those two bombs satisfy all four numbers, so {safe} are safe."),
            numbers="abcd",
            safe="A1 A6 B1 B2 B5 B6",
        ),
        Slide(
            tr("This pattern is called a 1-2-2-1. Its bombs always face the 2s."),
            numbers="abcd",
            bombs="B3 B4",
        ),
    ),
    task(
        Aim.REVEAL,
        "--* a-- b*- c*- d-- --*",
        Slide(
            # Translators: {b} is "the purple 2" or "the 2 at C1"; {c} is "the teal 2" or "the 2 at
            # D1". They cannot be inflected, so build the sentence around them.
            tr(
                "The bombs of this 1-2-2-1 face {b} and {c}. "
                "Reveal the six other cells that the numbers touch."
            ),
            numbers="abcd",
        ),
        tr("In a 1-2-2-1, the cells that face the 1s are safe."),
    ),
    task(
        Aim.REVEAL,
        ".@@..- @....* .....* @....- .@..@-",
        Slide(tr("A flag disguises this 1-2-2-1. Find it, and reveal the three safe cells.")),
        tr("Its last number had a flag already, so it needed only one more bomb."),
    ),
)

ONE_TWO_ONE = Lesson(
    "1-2-1",
    # Translators: a lesson's title: the pattern of these numbers side by side.
    tr("The 1-2-1"),
    # Translators: what a lesson is about, with no full stop.
    tr("The bombs face the 1s"),
    _ONE_TWO_ONE,
    "1-2-1",
)
ONE_TWO_TWO_ONE = Lesson(
    "1-2-2-1",
    # Translators: a lesson's title: the pattern of these numbers side by side.
    tr("The 1-2-2-1"),
    # Translators: what a lesson is about, with no full stop.
    tr("The bombs face the 2s"),
    _ONE_TWO_TWO_ONE,
    "1-2-2-1",
)
