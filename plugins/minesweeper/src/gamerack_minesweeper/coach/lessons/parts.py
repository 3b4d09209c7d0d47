"""What a lesson is made of.

A board is a picture, as in `cutouts`, in which the letters a to d are the numbers that the words
point at. In the words, `{a}` names such a number, and `{A}` does so at the start of a sentence.
`{stripes}`, `{group}`, `{safe}` and `{bombs}` name the cells that are marked in those ways.
The words are translated with these left open, and `slides` fills them in.
"""

import re
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell
from gamerack_minesweeper.coach.puzzles.cutouts import Cutout
from gamerack_minesweeper.rules.drill import Aim

LETTERS = "abcd"


class Slide(NamedTuple):
    """A sentence or two, and what is drawn meanwhile. Numbers are letters, and cells are names."""

    text: str
    numbers: str = ""  # coloured
    stripes: str = ""  # the numbers whose hidden cells are striped
    around: str = ""  # the number whose eight cells are outlined
    group: str = ""  # outlined
    holds: tuple[int, int] | None = None  # the fewest and the most bombs in the group
    safe: str = ""
    bombs: str = ""
    flags: str = ""  # placed, from this slide on
    opened: str = ""  # revealed, likewise
    risks: str = ""  # with their chances of a bomb
    uses_total: bool = False


class Part(NamedTuple):
    """One board. A worked example has several slides; any other has one, which sets its task."""

    aim: Aim
    picture: str
    slides: tuple[Slide, ...]
    praise: str = ""
    teaches_control: bool = False
    par: int = 0  # the fewest clicks that solve it, where that is the point

    @property
    def cutout(self) -> Cutout:
        return Cutout.of(re.sub(f"[{LETTERS}]", ".", self.picture))

    def number(self, letter: str) -> Cell:
        return self.picture.index(letter)  # a space ends each row, just as an unused bit does


class Lesson(NamedTuple):
    key: str  # stored
    title: str
    about: str
    parts: tuple[Part, ...]
    skill: str  # of the puzzles that it ends in
    game: str = ""  # the shape of the real game that follows those


def example(picture: str, *slides: Slide) -> Part:
    return Part(Aim.WATCH, picture, slides)


def task(aim: Aim, picture: str, slide: Slide, praise: str, teaches_control: bool = False) -> Part:
    return Part(aim, picture, (slide,), praise, teaches_control)
