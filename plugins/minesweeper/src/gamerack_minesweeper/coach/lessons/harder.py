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
            # Translators: {a} is "the orange 1" or "the 1 at D3"; {group} is "the outlined cells"
            # or "C2 and D2". They cannot be inflected, so build the sentence around them.
            tr("Start from {a}. Exactly one of {group} is a bomb."),
            numbers="a",
            group="C2 D2",
            holds=(1, 1),
        ),
        Slide(
            # Translators: {B} is "The purple 2" or "The 2 at C3". It cannot be inflected, so build
            # the sentence around it.
            tr("{B} touches both of those cells, so it gets one of its two bombs there."),
            numbers="a",
            stripes="b",
            group="C2 D2",
            holds=(1, 1),
        ),
        Slide(
            # Translators: {group} is "the outlined cells" or "B2 and B3". It cannot be inflected,
            # so build the sentence around it.
            tr("Its second bomb must be in one of its other two cells: {group}."),
            numbers="ab",
            group="B2 B3",
            holds=(1, 1),
        ),
        Slide(
            # Translators: {C} is "The teal 1" or "The 1 at A3"; {safe} is "the ticked cell" or
            # "A2". They cannot be inflected, so build the sentence around them.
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
            # Translators: {group} is "the outlined cells" or "A2 and B2"; {a} is "the orange 1" or
            # "the 1 at A3"; {b} is "the purple 2" or "the 2 at B3"; {c} is "the teal 1" or "the 1
            # at D3". They cannot be inflected, so build the sentence around them.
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
            # Translators: {A} is "The orange 1" or "The 1 at A2"; {group} is "the outlined cells"
            # or "A3 and B3". They cannot be inflected, so build the sentence around them.
            tr("{A} needs that bomb, so it is in one of {group}."),
            numbers="a",
            group="A3 B3",
            holds=(1, 1),
        ),
        Slide(
            # Translators: {safe} is "the ticked cells" or "A4, A5, B4 and B5". It cannot be
            # inflected, so build the sentence around it.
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
            # Translators: {a} is "the orange 2" or "the 2 at B2"; {b} is "the purple 1" or "the 1
            # at B7". They cannot be inflected, so build the sentence around them.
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
            # Translators: {A} is "The orange 1" or "The 1 at A1". It cannot be inflected, so build
            # the sentence around it.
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
            # Translators: {A} is "The orange 1" or "The 1 at B2". It cannot be inflected, so build
            # the sentence around it.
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
            # Translators: {A} is "The orange 1" or "The 1 at A2"; {group} is "the outlined cells"
            # or "A3 and B3". They cannot be inflected, so build the sentence around them.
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
            # Translators: {Stripes} is "The striped cells" or "C1 and C2". It cannot be inflected,
            # so build the sentence around it.
            tr("{Stripes} are a 50/50. Do not wait: reveal either one."),
            stripes="a",
        ),
        tr("That was as good as this guess could be."),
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
    _FEWER_CLICKS,
    "satisfied",
)
