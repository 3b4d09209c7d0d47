"""The lesson on when a chord saves clicks."""

from gamerack_minesweeper.coach.lessons.parts import Lesson, Slide, example, task
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.drill import Aim

_PARTS = (
    example(
        ".b.- ..*- ..a- *---",
        Slide(
            # Translators: {b} is "the purple 1" or "the 1 at A2"; {bombs} is "the cell marked red"
            # or "B3". They cannot be inflected, so build the sentence around them.
            tr("Fast players make few clicks. Here {b} is full, so {bombs} is a bomb."),
            numbers="b",
            bombs="B3",
        ),
        Slide(
            # Translators: {a} is "the orange 1" or "the 1 at C3"; {safe} is "the ticked cells" or
            # "B4, C4, D2, D3 and D4". They cannot be inflected, so build the sentence around them.
            tr("That bomb satisfies {a}, so {safe} are safe. One by one, they take five clicks."),
            numbers="a",
            safe="B4 C4 D2 D3 D4",
        ),
        Slide(
            tr("One flag and one chord open them all. That is two clicks, so it saves three."),
            numbers="a",
            flags="B3",
            opened="B4 C4 D2 D3 D4",
        ),
    ),
    task(
        Aim.REVEAL,
        "*--- ..a- ..*- ...-",
        Slide(
            # Translators: {a} is "the orange 1" or "the 1 at B3". It cannot be inflected, so build
            # the sentence around it.
            tr("Flag the bomb of {a}, then chord it. Then reveal any safe cell that is left."),
            stripes="a",
        ),
        tr("Look for a number with few bombs and many hidden cells."),
    )._replace(par=3),
    task(
        Aim.REVEAL,
        "..... .*.*. -..-- ---*-",
        Slide(tr("Reveal every safe cell, in as few clicks as you can. Flags count as clicks.")),
        tr("Choose the chord that opens most for the fewest flags."),
    )._replace(par=5),
    example(
        "..ba. ..**- ..---",
        Slide(
            # Translators: {B} is "The purple 2" or "The 2 at A3"; {a} is "the orange 2" or "the 2
            # at A4"; {safe} is "the ticked cell" or "B5". They cannot be inflected, so build the
            # sentence around them.
            tr("{B} is full, so it gives two bombs. They satisfy {a}, and {safe} is safe."),
            numbers="ab",
            bombs="B3 B4",
            safe="B5",
        ),
        Slide(
            tr("Two flags and a chord would take three clicks, to open one cell. Just click it."),
            numbers="a",
            opened="B5",
        ),
        Slide(
            tr(
                "So count first. "
                "Chord only if its flags, plus one, are fewer than the cells that it opens."
            )
        ),
    ),
    task(
        Aim.REVEAL,
        "..... .**.* ..*-- *-*--",
        Slide(tr("Reveal every safe cell, in as few clicks as you can. Not every chord pays.")),
        tr("A flag that no chord uses is a wasted click."),
    )._replace(par=4),
)

FEWER_CLICKS = Lesson(
    "efficiency",
    # Translators: a lesson's title.
    tr("Fewer clicks"),
    # Translators: what a lesson is about, with no full stop.
    tr("When a chord pays, and when it does not"),
    _PARTS,
    "satisfied",
)
