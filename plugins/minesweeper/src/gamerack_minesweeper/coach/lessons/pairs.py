"""The lessons on numbers that stand side by side: the 1-1, the 1-2, the 1-2-1 and the 1-2-2-1."""

from gamerack_minesweeper.coach.lessons.parts import Lesson, Slide, example, task
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.drill import Aim

_ONE_ONE = (
    example(
        "..... ab... *--*- --*--",
        Slide(
            tr("Here no number can settle a cell by itself. So look at two together: {a} and {b}."),
            numbers="ab",
        ),
        Slide(
            tr("The bomb of {a} is in one of {group}. You cannot tell which."),
            numbers="a",
            group="C1 C2",
            holds=(1, 1),
        ),
        Slide(
            tr("{B} touches both of those cells. So whichever has the bomb, {b} is satisfied."),
            numbers="a",
            stripes="b",
            group="C1 C2",
            holds=(1, 1),
        ),
        Slide(
            tr("That makes its third cell safe: {safe}. This pattern is called a 1-1."),
            numbers="ab",
            group="C1 C2",
            holds=(1, 1),
            safe="C3",
        ),
    ),
    task(
        Aim.REVEAL,
        ".a***- .b---* ..---* *-*---",
        Slide(
            tr("The bomb of {a} is in one of {group}, and it satisfies {b}. Reveal the safe cell."),
            numbers="a",
            stripes="b",
            group="A3 B3",
            holds=(1, 1),
        ),
        tr("You never learned which cell was the bomb, and you did not need to."),
    ),
    task(
        Aim.REVEAL,
        "-*--*- -*---- ...--- ...***",
        Slide(
            tr("Find the 1-1, and reveal its safe cell. It often starts at the edge of the board.")
        ),
        tr("From an edge, a 1-1 makes the third cell safe."),
    ),
    example(
        "@.... ab... *--*- --*--",
        Slide(
            tr("{A} touches a flag, so one of its two bombs is found. It needs only one more."),
            stripes="a",
        ),
        Slide(
            tr("{B} touches the same flag, so it also needs only one more."),
            stripes="b",
        ),
        Slide(
            tr(
                "Patterns go by what numbers still need. "
                "These two are really a 1-1, so {safe} is safe."
            ),
            numbers="ab",
            group="C1 C2",
            holds=(1, 1),
            safe="C3",
        ),
    ),
    task(
        Aim.REVEAL,
        "--*-- -*--* ...ba .@.@.",
        Slide(
            tr(
                "{A} and {b} touch the same flag, so each needs one more bomb. "
                "Reveal the safe cell."
            ),
            stripes="ab",
        ),
        tr("Once you had subtracted the flag, it was a plain 1-1."),
    ),
    task(
        Aim.REVEAL,
        "..*- ..-- @.-* ..*- ..--",
        Slide(tr("Subtract the flags from each number, and a 1-1 appears. Reveal the safe cell.")),
        tr("Large numbers often hide a small pattern."),
    ),
)
_ONE_TWO = (
    example(
        "-ab.-- --**-* -*----",
        Slide(
            tr("{B} needs two bombs, and it touches three hidden cells."),
            stripes="b",
        ),
        Slide(
            tr("{A} touches two of those cells, and it allows only one bomb there."),
            numbers="ab",
            group="B2 B3",
            holds=(0, 1),
        ),
        Slide(
            tr("So {b} must have a bomb in its third cell: {bombs}."),
            numbers="ab",
            group="B2 B3",
            holds=(0, 1),
            bombs="B4",
        ),
        Slide(
            tr("That is one of the two bombs of {b}. The second is in one of {group}."),
            numbers="b",
            group="B2 B3",
            holds=(1, 1),
        ),
        Slide(
            tr("The bomb in {group} satisfies {a}, so {safe} are safe."),
            numbers="ab",
            group="B2 B3",
            holds=(1, 1),
            safe="A1 B1",
        ),
        Slide(
            tr(
                "This pattern is called a 1-2. A cell that only the 2 touches is a bomb. "
                "A cell that only the 1 touches is safe."
            ),
            numbers="ab",
            bombs="B4",
            safe="A1 B1",
        ),
    ),
    task(
        Aim.REVEAL,
        "--*- .*-- b*-* a--- ---*",
        Slide(
            tr("{A} and {b} are a 1-2. Reveal every cell that only {a} touches."),
            stripes="ab",
        ),
        tr("The 2 had to put one of its bombs beside the 1."),
    ),
    task(
        Aim.REVEAL,
        "--*--* -----* --**-- --...-",
        Slide(tr("Find a 1 beside a 2. Reveal the two cells that only the 1 touches.")),
        tr("Whenever a 1 stands beside a 2, look at the cells past each of them."),
    ),
    task(
        Aim.REVEAL,
        "------ **-*-* @@...@ .....@",
        Slide(
            tr("Subtract the flags from each number, and a 1-2 appears. Reveal the two safe cells.")
        ),
        tr("When a number needs one more bomb than the number beside it, look for a 1-2."),
    ),
)

ONE_ONE = Lesson(
    "1-1",
    # Translators: a lesson's title: the pattern of these numbers side by side.
    tr("The 1-1"),
    # Translators: what a lesson is about, with no full stop.
    tr("Two numbers that share a bomb"),
    _ONE_ONE,
    "1-1",
)
ONE_TWO = Lesson(
    "1-2",
    # Translators: a lesson's title: the pattern of these numbers side by side.
    tr("The 1-2"),
    # Translators: what a lesson is about, with no full stop.
    tr("A bomb and a safe cell from one pair"),
    _ONE_TWO,
    "1-2",
)
_ONE_TWO_ONE = (
    example(
        "-abc- -*-*- *----",
        Slide(
            tr("Three numbers stand in a line beside hidden cells: {a}, {b} and {c}."),
            numbers="abc",
        ),
        Slide(
            tr("{A} and {b} are a 1-2. So {bombs}, which only the 2 touches, is a bomb."),
            stripes="ab",
            bombs="B4",
        ),
        Slide(
            tr("{C} and {b} are a 1-2 as well. So {bombs} is a bomb too."),
            stripes="cb",
            bombs="B2",
        ),
        Slide(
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
            tr("{A} and {b} are a 1-2, so {bombs} is a bomb."),
            stripes="ab",
            bombs="B4",
        ),
        Slide(
            tr("{D} and {c} are a 1-2 as well, so {bombs} is a bomb."),
            stripes="dc",
            bombs="B3",
        ),
        Slide(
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
