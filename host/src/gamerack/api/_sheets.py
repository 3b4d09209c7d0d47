"""Sheets: pages that a game describes as data, and that the host renders in every front end."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from enum import StrEnum
from pathlib import Path

from gamerack.api._preferences import Field
from gamerack.api._value import Value


class Answer(StrEnum):
    """The kind of answer that a question takes."""

    TEXT = "text"
    FILE = "file"
    FOLDER = "folder"


class Question(Value):
    """Something to ask the player. An empty answer stands for `value`."""

    text: str
    answer: Answer = Answer.TEXT
    value: str = ""
    fields: Sequence[Field] = ()
    examples: Sequence[str] = ()


class Suggestion(Value):
    """Something to do next: a button in the window, a line in the console. It runs an action."""

    label: str
    word: str
    argument: str = ""
    question: Question | None = None


class Tone(StrEnum):
    """How an item, a row or a series is coloured. Its words must say the same."""

    PLAIN = "plain"
    QUIET = "quiet"
    GOOD = "good"
    BAD = "bad"
    STRONG = "strong"


class TextStyle(StrEnum):
    """How a block of text is set."""

    PLAIN = "plain"
    LEAD = "lead"
    QUIET = "quiet"
    MARKDOWN = "markdown"
    TO_COPY = "to copy"


class Item(Value):
    """One entry of a list, one fact, or one day of a calendar."""

    label: str
    text: str = ""
    value: str = ""
    share: float | None = None
    trend: Sequence[float | None] = ()
    tone: Tone = Tone.PLAIN
    opens: Suggestion | None = None
    buttons: Sequence[Suggestion] = ()


class Row(Value):
    """One row of a table."""

    cells: Sequence[str]
    keys: Sequence[float | str | None] = ()
    tone: Tone = Tone.PLAIN
    opens: Suggestion | None = None


class Series(Value):
    """One set of values in a chart, drawn as dots or as a line."""

    label: str
    values: Sequence[float | None]
    joined: bool = False
    tone: Tone = Tone.PLAIN


class TextBlock(Value):
    """A paragraph."""

    text: str
    style: TextStyle = TextStyle.PLAIN
    tone: Tone = Tone.PLAIN
    spoken: str = ""


class FactsBlock(Value):
    """A few figures in large type, each with its label."""

    items: Sequence[Item]


class ListBlock(Value):
    """A list, whose items can show progress and can be chosen."""

    items: Sequence[Item]
    title: str = ""
    current: int | None = None


class TableBlock(Value):
    """A table. The player can sort and filter a long one."""

    title: str
    rows: Sequence[Row]
    headings: Sequence[str] = ()


class ChartBlock(Value):
    """A chart of some values, in order from left to right."""

    title: str
    series: Sequence[Series]
    labels: Sequence[str] = ()
    is_time: bool = False


class CalendarBlock(Value):
    """A calendar of the days up to today."""

    today: date
    day: Callable[[date], Item]


class PictureBlock(Value):
    """A small picture of a state, drawn by the game's own views."""

    state: object
    title: str
    overlay: object = None


class ChoiceBlock(Value):
    """Some sets of blocks, of which the player sees one at a time."""

    title: str
    options: Mapping[str, Sequence[Block]]
    chosen: str = ""


class ColumnsBlock(Value):
    """Blocks that stand side by side where there is room."""

    blocks: Sequence[Block]


class CardBlock(Value):
    """Blocks that belong together under a title, with what to do about them."""

    title: str
    blocks: Sequence[Block] = ()
    buttons: Sequence[Suggestion] = ()
    caption: str = ""
    tone: Tone = Tone.PLAIN


class PathBlock(Value):
    """Steps to take in order. One that is done is GOOD, and the next is STRONG."""

    items: Sequence[Item]
    goal: Item | None = None


Block = (
    TextBlock
    | FactsBlock
    | ListBlock
    | TableBlock
    | ChartBlock
    | CalendarBlock
    | PictureBlock
    | ChoiceBlock
    | ColumnsBlock
    | CardBlock
    | PathBlock
)


class Sheet(Value):
    """A page, or a panel beside the board."""

    title: str
    blocks: Sequence[Block] = ()
    buttons: Sequence[Suggestion] = ()
    icon: Path | None = None
    aside: Sequence[Block] = ()
