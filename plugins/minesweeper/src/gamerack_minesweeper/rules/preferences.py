"""Minesweeper's preference schema, and the game that the choices make."""

from collections.abc import Mapping
from typing import Any

from gamerack.api import Field, Level, Option, Page, Section
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.moving import Guesses
from gamerack_minesweeper.dealing.scatter import Deal, Logic
from gamerack_minesweeper.language import plural, tr, tr_in
from gamerack_minesweeper.rules.levels import (
    DIFFICULTY,
    SIZE,
    STANDARD,
    chosen_shape,
    option,
    whole_number,
)
from gamerack_minesweeper.rules.state import Terms, WinBy

_SWITCH_LABELS = {
    "on": tr("On"),
    "off": tr("Off"),
    "modern": tr_in("skin", "Modern"),
    "classic": tr_in("skin", "Classic"),
}
# Translators: a kind of board, which never needs a guess
_NO_GUESS = tr("No-guess")


def _bad_cell_size(low: int, high: int) -> str:
    return tr("not a number of pixels from {low} to {high}", low=low, high=high)


def _switch(name: str, page: Page, label: str, in_console: bool = False, **helps: str) -> Section:
    options = [option(word, _SWITCH_LABELS[word], text) for word, text in helps.items()]
    return Section(
        name=name, label=label, options=options, page=page, display=True, in_console=in_console
    )


DEAL = Section(
    name="Deal",
    label=tr("First click"),
    options=[
        option(Deal.OPENING.value, tr_in("first click", "Opens"), tr("It always opens an area.")),
        option(
            Deal.NO_GUESS.value, _NO_GUESS, tr("It opens an area, and logic alone clears the rest.")
        ),
        option(
            Deal.SAFE.value,
            tr_in("first click", "Safe"),
            tr("It is safe, but may show only a number."),
        ),
        option(
            Deal.BLIND.value,
            tr_in("first click", "Blind"),
            tr("It may be a bomb, and the clock starts at once."),
        ),
    ],
    keeps=True,
)
WIN_BY = Section(
    name="Win By",
    # Translators: a setting, whose options are "Clearing" and "Flags"
    label=tr("Win by"),
    options=[
        option(
            WinBy.CLEARING.value,
            tr_in("win by", "Clearing"),
            tr("Reveal every safe cell. Flags are only for you."),
        ),
        option(
            WinBy.FLAGS.value,
            tr_in("win by", "Flags"),
            tr("Flagging exactly the bombs wins too, and flags are limited."),
        ),
    ],
    keeps=True,
)
GUESSES = Section(
    name="Guesses",
    # Translators: a setting: what happens when the player guesses
    label=tr("Guesses"),
    options=[
        option(Guesses.CHANCE.value, tr_in("guesses", "Chance"), tr("Any guess may hit a bomb.")),
        option(
            Guesses.FAIR.value,
            tr_in("guesses", "Fair"),
            tr("When no cell is certain, your guess is always safe."),
        ),
        option(
            Guesses.STRICT.value,
            tr_in("guesses", "Strict"),
            # Translators: "fair" is the option "Fair"
            tr("Like fair, but a guess when some cell was certain is always a bomb."),
        ),
    ],
    keeps=True,
    spills=True,
)
LOGIC = Section(
    name="Logic",
    # Translators: a setting: how hard the reasoning is that a board takes
    label=tr("Logic"),
    options=[
        option(
            Logic.ANY.value, tr_in("logic", "Any"), tr("Any board may come, however easy or hard.")
        ),
        option(
            Logic.SIMPLE.value,
            tr_in("logic", "Simple"),
            tr("It needs no guess, and one number at a time is enough."),
        ),
        option(
            Logic.TRICKY.value,
            tr_in("logic", "Tricky"),
            tr("It needs no guess, but it takes patterns such as the 1-2."),
        ),
        option(
            Logic.DEEP.value,
            tr_in("logic", "Deep"),
            tr("It needs no guess, but it takes chains, or counting the bombs."),
        ),
    ],
    keeps=True,
    spills=True,
)
LUCK = [
    Level(
        name=label, label=label, help=text, choices={DEAL.name: deal, GUESSES.name: guesses, **more}
    )
    for label, text, deal, guesses, more in (
        # Translators: these three answer "How much luck?"
        (
            tr("Some luck"),
            tr("The first click opens an area. Later, you may have to guess."),
            Deal.OPENING,
            Guesses.CHANCE,
            {LOGIC.name: Logic.ANY},
        ),
        (_NO_GUESS, tr("Logic alone clears every board."), Deal.NO_GUESS, Guesses.CHANCE, {}),
        (
            tr("Fair guesses"),
            tr("When no cell is certain, your guess is always safe."),
            Deal.OPENING,
            Guesses.FAIR,
            {LOGIC.name: Logic.ANY},
        ),
    )
]
QUESTION_MARKS = _switch(
    "Question Marks",
    Page.CONTROLS,
    tr("Question marks"),
    off=tr("A second right click removes a flag."),
    on=tr("A second right click turns a flag into a question mark."),
)
CLICK_CHORDS = _switch(
    "Left Click Chords",
    Page.CONTROLS,
    tr("Click to chord"),
    on=tr("A click on a number that has its flags opens its other cells."),
    off=tr("Only the middle button, or both buttons, chord."),
)
AUTO_FLAG = _switch(
    "Auto Flag",
    Page.CONTROLS,
    tr("Click to flag"),
    in_console=True,
    off=tr("You place every flag yourself."),
    on=tr("A click on a number flags its cells when they must all be bombs."),
)
SKIN = _switch(
    "Skin",
    Page.APPEARANCE,
    # Translators: the look of the board
    tr("Skin"),
    modern=tr("Rounded blue cells."),
    classic=tr("Bevelled grey cells, with no gaps."),
)
COORDINATES = _switch(
    "Coordinates",
    Page.APPEARANCE,
    tr("Coordinates"),
    on=tr("Letters and numbers always name the rows and columns."),
    off=tr("They show only while some words name a cell."),
)
NUMBER_NEEDS = _switch(
    "Number Needs",
    Page.CONTROLS,
    tr("Show what a number needs"),
    in_console=True,
    off=tr("You count the flags around a number yourself."),
    on=tr("Pointing at a number outlines its cells, and says how many more flags it needs."),
)
DIM_FINISHED = _switch(
    "Dim Finished",
    Page.APPEARANCE,
    tr("Dim finished numbers"),
    in_console=True,
    off=tr("All numbers look alike."),
    on=tr("A number fades once it has its flags and no hidden cell."),
)
BOMBS_LEFT = _switch(
    "Bombs Left",
    Page.APPEARANCE,
    tr("Count bombs left"),
    off=tr("The counter shows flags against bombs."),
    on=tr("The counter shows the bombs less the flags."),
)
CELL_SIZE = Section(
    name="Cell Size",
    label=tr("Cell size"),
    options=[
        option(
            "fit",
            # Translators: cells fit the window
            tr_in("cell size", "Fit"),
            tr("Cells grow and shrink with the window."),
            "0",
        ),
        *(
            option(
                f"{side} px",
                tr("{pixels} px", pixels=side),
                plural(
                    "Each cell is {count} pixel wide.", "Each cell is {count} pixels wide.", side
                ),
                str(side),
            )
            for side in (16, 24, 32, 48)
        ),
        Option(
            name="custom",
            value="28",
            asks=True,
            label=tr("Custom"),
            help=tr("Any size"),
            fields=[Field(label=tr("Pixels"), low=10, high=160)],
        ),
    ],
    parse=lambda text: 0 if text == "0" else whole_number(10, 160, _bad_cell_size)(text),
    display=True,
)

SCHEMA = (
    *(SIZE, DIFFICULTY, STANDARD, DEAL, WIN_BY, GUESSES, LOGIC),
    *(NUMBER_NEEDS, CLICK_CHORDS, AUTO_FLAG, QUESTION_MARKS),
    *(SKIN, CELL_SIZE, COORDINATES, DIM_FINISHED, BOMBS_LEFT),
)


def is_on(preferences: Mapping[str, Any], switch: Section) -> bool:
    return bool(preferences.get(switch.name, switch.options[0].name) == "on")


def chosen_terms(preferences: Mapping[str, Any], shape: Shape | None = None) -> Terms:
    """Work out the terms of a game from the preferences.

    A given board brings its `shape`. It has no grade, and its bombs never move.
    """
    deal, win_by = Deal(preferences[DEAL.name]), WinBy(preferences[WIN_BY.name])
    if shape:
        return Terms(shape, deal, win_by)
    guesses, logic = Guesses(preferences[GUESSES.name]), Logic(preferences[LOGIC.name])
    deal = deal if logic is Logic.ANY else Deal.NO_GUESS
    return Terms(chosen_shape(preferences), deal, win_by, guesses, logic)
