"""What a lesson is made of, and how a slide is put into words and into marks.

A board is a picture, as in `cutouts`, in which the letters a to d are the numbers that the words
point at. In the words, `{a}` names such a number, and `{A}` does so at the start of a sentence.
`{stripes}`, `{group}`, `{safe}` and `{bombs}` name the cells that are marked in those ways.
The words are translated with these left open, and `words_of` fills them in.
"""

import re
from typing import NamedTuple

from gamerack_minesweeper.board.grid import Cell, cells_of, mask_of
from gamerack_minesweeper.board.words import names
from gamerack_minesweeper.coach.overlays import Cells, Shade, Sketch
from gamerack_minesweeper.coach.puzzles.cutouts import Cutout
from gamerack_minesweeper.coach.sketches import holds_sign, name_by_colour, name_by_place
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.drill import Aim
from gamerack_minesweeper.solver.odds.chances import odds

LETTERS = "abcd"
_DRAWN = {
    # Translators: fills a lesson's sentence, in its dictionary form.
    "group": tr("the outlined cells"),
    # Translators: the same as "the outlined cells", at the start of a sentence.
    "Group": tr("The outlined cells"),
    # Translators: ends "it touches just two hidden cells: ...".
    "stripes": tr("the striped ones"),
    # Translators: starts a lesson's sentence, as its subject.
    "Stripes": tr("The striped cells"),
    # Translators: fills a lesson's sentence, in its dictionary form.
    "bombs": tr("the cell marked red"),
}
# Translators: fills a lesson's sentence, in its dictionary form. A tick marks a safe cell.
_TICKED_CELL = tr("the ticked cell")
# Translators: fills a lesson's sentence, in its dictionary form. A tick marks a safe cell.
_TICKED_CELLS = tr("the ticked cells")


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


class LessonPart(NamedTuple):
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
    parts: tuple[LessonPart, ...]
    skill: str  # of the puzzles that it ends in
    game: str = ""  # the shape of the real game that follows those


def example(picture: str, *slides: Slide) -> LessonPart:
    return LessonPart(Aim.WATCH, picture, slides)


def task(
    aim: Aim, picture: str, slide: Slide, praise: str, teaches_control: bool = False
) -> LessonPart:
    return LessonPart(aim, picture, (slide,), praise, teaches_control)


def words_of(part: LessonPart, at: int, by_colour: bool) -> str:
    """Fill in a slide's text: with colours and marks, or else with coordinates."""
    slide, sketch, position = part.slides[at], sketch_of(part, at), part.cutout.position
    values: dict[str, str] = {}
    for colour, letter in enumerate(one for one in LETTERS if one in part.picture):
        value, cell = position.number(part.number(letter)), position.grid.name(part.number(letter))
        named = name_by_colour(colour, value) if by_colour else name_by_place(cell, value)
        values[letter], values[letter.upper()] = named
    striped = frozenset(cell for shade in sketch.shades for cell in shade.cells)
    drawn = _DRAWN | {"safe": _TICKED_CELL if len(sketch.safe) == 1 else _TICKED_CELLS}
    marked = {"group": sketch.group, "stripes": striped, "safe": sketch.safe, "bombs": sketch.bombs}
    for name, words in drawn.items():
        if cells := marked[name.lower()]:
            values[name] = words if by_colour else names(position.grid, mask_of(cells))
    # Unlike `format`, this cannot fail on a translator's slip.
    return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), slide.text)


def sketch_of(part: LessonPart, at: int) -> Sketch:
    """Draw a slide. What the slides before it have shown stays, with smaller marks."""
    slide, position = part.slides[at], part.cutout.position

    def cells(*texts: str) -> Cells:
        return frozenset(map(position.grid.parse, " ".join(texts).split()))

    so_far = part.slides[: at + 1]
    flags, opened = cells(*(one.flags for one in so_far)), cells(*(one.opened for one in so_far))
    chances = odds(position).chances if slide.risks else {}
    letters = dict.fromkeys(slide.numbers + slide.stripes + slide.around)
    return Sketch(
        shades=tuple(_shade(part, letter, letter in slide.stripes) for letter in letters),
        safe=cells(slide.safe),
        bombs=cells(slide.bombs),
        known_safe=cells(*(one.safe for one in so_far)) - opened - cells(slide.safe),
        known_bombs=cells(*(one.bombs for one in so_far)) - flags - cells(slide.bombs),
        group=cells(slide.group),
        group_holds=holds_sign(*slide.holds) if slide.holds else "",
        risks=tuple((cell, chances[cell]) for cell in sorted(cells(slide.risks))),
        around=part.number(slide.around) if slide.around else None,
        flags=flags,
        opened=opened,
    )


def _shade(part: LessonPart, letter: str, is_striped: bool) -> Shade:
    position, number = part.cutout.position, part.number(letter)
    around = position.grid.neighbours(number)
    flagged = (around & position.flags).bit_count()
    need = position.number(number) - flagged
    hidden: list[Cell] = list(cells_of(around & position.hidden & ~position.flags))
    colour = [one for one in LETTERS if one in part.picture].index(letter)
    return Shade(frozenset(hidden if is_striped else ()), number, colour, need if flagged else None)
