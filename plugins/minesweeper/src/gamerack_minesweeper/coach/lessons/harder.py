"""The last four lessons: chains, the bomb total, guessing, and when a chord saves clicks."""

from gamerack_minesweeper.coach.lessons.parts import Lesson, Slide, example, task
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.drill import Aim

_CHAINS = (
    example(
        "*-c... --*.-* --b... **a...",
        Slide(
            tr(
                "Sometimes no two numbers are enough. "
                "Then let one number pass what it knows to the next. That is called a chain."
            )
        ),
        Slide(
            tr("Start from {a}. Exactly one of {group} is a bomb."),
            numbers="a",
            group="C2 D2",
            holds=(1, 1),
        ),
        Slide(
            tr("{B} touches both of those cells, so it gets one of its two bombs there."),
            numbers="a",
            stripes="b",
            group="C2 D2",
            holds=(1, 1),
        ),
        Slide(
            tr("Its second bomb must be in one of its other two cells: {group}."),
            numbers="ab",
            group="B2 B3",
            holds=(1, 1),
        ),
        Slide(
            tr("{C} touches both of those, so that bomb satisfies it. This makes {safe} safe."),
            numbers="abc",
            group="B2 B3",
            holds=(1, 1),
            safe="A2",
        ),
    ),
    task(
        Aim.REVEAL,
        "**a... --b... -*-.*- *-c...",
        Slide(
            tr(
                "One of {group} is the bomb of {a}. Pass that on to {b}, and then to {c}. "
                "Reveal the safe cell."
            ),
            numbers="abc",
            group="A2 B2",
            holds=(1, 1),
        ),
        tr("If a number touches both cells of such a pair, count one bomb for the pair."),
    ),
    task(
        Aim.REVEAL,
        "---*.* ----.. ---*-. *-..*.",
        Slide(
            tr(
                "Start from a 1 that touches just two hidden cells, and follow the chain. "
                "Reveal the two safe cells."
            )
        ),
        tr("Chains are slow, so look for one only when nothing simpler is left."),
    ),
)
_COUNTING = (
    example(
        ".a*-- ..---",
        Slide(
            tr(
                "The second figure of the flag counter is how many bombs the whole board has. "
                "This board has just one."
            )
        ),
        Slide(
            tr("{A} needs that bomb, so it is in one of {group}."),
            numbers="a",
            group="A3 B3",
            holds=(1, 1),
        ),
        Slide(
            tr(
                "No bomb is left for any other cell. "
                "So {safe} are safe, though no number touches them."
            ),
            numbers="a",
            group="A3 B3",
            holds=(1, 1),
            safe="A4 A5 B4 B5",
            uses_total=True,
        ),
    ),
    task(
        Aim.REVEAL,
        "@.*--*. .a----b",
        Slide(
            tr(
                "This board has three bombs. One is flagged, and {a} and {b} each need one more. "
                "Reveal the four safe cells."
            ),
            stripes="ab",
        ),
        tr("Numbers that share no cells use up separate bombs."),
    ),
    task(
        Aim.REVEAL,
        ".*- --- -*- --.",
        Slide(
            tr(
                "Compare the bomb total with what the numbers need. "
                "Then reveal the four safe cells."
            )
        ),
        tr("Near the end of a game, always count before you guess."),
    ),
)
_GUESSING = (
    example(
        "a---- -*--- ----- ---*-",
        Slide(
            tr(
                "Sometimes no cell is certain, and you have to guess. "
                "Some guesses are much safer than others."
            )
        ),
        Slide(
            tr("{A} has one bomb among three cells. Each of them is a bomb one time in three."),
            numbers="a",
            risks="A2 B1 B2",
        ),
        Slide(
            tr(
                "This board has two bombs. "
                "The second is in one of the sixteen other cells, so each of those is far safer."
            ),
            numbers="a",
            risks="A2 B1 B2 A3 A4 A5 B3 B4 B5 C1 C2 C3 C4 C5 D1 D2 D3 D4 D5",
        ),
    ),
    task(
        Aim.GUESS,
        "---** -a-** --*-*",
        Slide(
            tr(
                "{A} has one bomb among eight cells. "
                "The board's five other bombs are among six cells. Reveal one of the safest cells."
            ),
            stripes="a",
        ),
        tr("One in eight is far better than five in six."),
    ),
    task(
        Aim.GUESS,
        "----- -*--- -.*-- --*-- ----*",
        Slide(
            tr(
                "This board has four bombs. "
                "Compare the chances, and reveal one of the safest cells."
            )
        ),
        tr("Always compare a number's own cells with the rest of the board."),
    ),
    example(
        ".a*@.. ..-@..",
        Slide(
            tr(
                "{A} has its bomb in one of {group}. "
                "Every number that touches one of them touches the other too."
            ),
            numbers="a",
            group="A3 B3",
            holds=(1, 1),
        ),
        Slide(tr("So nothing can ever tell them apart. This is called a 50/50."), risks="A3 B3"),
        Slide(
            tr(
                "Guess a 50/50 as soon as you see it. "
                "Waiting cannot help, and a loss is only bad luck."
            ),
            risks="A3 B3",
        ),
    ),
    task(
        Aim.GUESS,
        ".. a. -* @@ ..",
        Slide(
            tr("{Stripes} are a 50/50. Do not wait: reveal either one."),
            stripes="a",
        ),
        tr("That was as good as this guess could be."),
    ),
    task(
        Aim.GUESS,
        "..*@..@.* ..-@..@*-",
        Slide(tr("Nothing is certain here. Find the 50/50, and reveal one of its cells.")),
        tr("The other three cells hold two bombs, so the 50/50 was also the best guess."),
    ),
)

CHAINS = Lesson(
    "chain",
    # Translators: a lesson's title: chains of numbers that share cells.
    tr("Chains"),
    # Translators: what a lesson is about, with no full stop.
    tr("Three or more numbers together"),
    _CHAINS,
    "chain",
)
COUNTING = Lesson(
    "count",
    # Translators: a lesson's title: how many bombs the board has.
    tr("The bomb total"),
    # Translators: what a lesson is about, with no full stop.
    tr("Counting what is left"),
    _COUNTING,
    "count",
)
GUESSING = Lesson(
    "guessing",
    # Translators: a lesson's title, and the name of its skill.
    tr("Guessing"),
    # Translators: what a lesson is about, with no full stop.
    tr("What to do when nothing is certain"),
    _GUESSING,
    "guess",
)
_FEWER_CLICKS = (
    example(
        ".b.- ..*- ..a- *--- --*-",
        Slide(
            tr("Fast players make few clicks. Here {b} is full, so {bombs} is a bomb."),
            numbers="b",
            bombs="B3",
        ),
        Slide(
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
    _FEWER_CLICKS,
    "satisfied",
)
