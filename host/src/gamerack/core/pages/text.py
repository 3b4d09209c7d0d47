"""Render a sheet as lines of text: for the console, the full screen and spoken mode."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import zip_longest
from math import ceil
from typing import NamedTuple, assert_never

from gamerack import api
from gamerack.api import Block, ChartBlock, Item, Row, Suggestion, TextStyle, Tone, printable
from gamerack.api._tiles import width_of
from gamerack.core.pages.tables import LONG_TABLE
from gamerack.core.run.run import Run
from gamerack.core.wording import facts_text, figure_text, plain_lines, suggestion_text
from gamerack.game.clock import tenths_text
from gamerack.language import number, plural, tr

_LEVELS = "\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588"
_BAR_WIDTH, _CHART_WIDTH, _DAYS_LISTED, _VALUES_SAID = 12, 60, 14, 5
_FACTS_IN_A_LINE, _FIGURE_WIDTH, _LINE_WIDTH = 4, 7, 78
_TONES = {TextStyle.LEAD: Tone.STRONG, TextStyle.QUIET: Tone.QUIET}
# Chinese has no spaces. It may break before a character, so not in a cell's name or before a stop.
_BREAK = r"(?<=[^\s“\uff08])(?=[\u4e00-\u9fff“\uff08])"


class Line(NamedTuple):
    """A line of a sheet, and what choosing it does."""

    text: str
    tone: Tone = Tone.PLAIN
    opens: Suggestion | None = None


class SheetText:
    """Renders each kind of block. The full screen overrides those that its keys can change."""

    def __init__(self, run: Run | None, spoken: bool = False) -> None:
        self._run, self._spoken = run, spoken

    def lines(self, sheet: api.Sheet) -> list[Line]:
        title = [Line(sheet.title, Tone.STRONG)] if sheet.title else []
        buttons = [Line(one.label, Tone.STRONG, one) for one in sheet.buttons]
        return [*title, *self.blocks([*sheet.blocks, *sheet.aside]), *buttons]

    def blocks(self, blocks: Sequence[Block]) -> Iterator[Line]:
        for block in blocks:
            yield from self.block(block)

    def block(self, block: Block) -> Iterator[Line]:
        match block:
            case api.TextBlock(style=TextStyle.MARKDOWN):
                yield from map(Line, _paragraphs(block.text))
            case api.TextBlock():
                tone = (
                    _TONES.get(block.style, Tone.PLAIN) if block.tone is Tone.PLAIN else block.tone
                )
                text = (self._spoken and block.spoken) or block.text
                yield from (Line(one, tone) for one in text.split("\n"))
            case api.FactsBlock() if self._spoken:
                yield Line(" ".join(f"{one.label}: {one.value}." for one in block.items))
            case api.FactsBlock():
                is_wide = width_of(facts_text(block.items[:_FACTS_IN_A_LINE])) > _LINE_WIDTH
                step = _FACTS_IN_A_LINE // 2 if is_wide else _FACTS_IN_A_LINE
                for at in range(0, len(block.items), step):
                    yield Line(facts_text(block.items[at : at + step]))
            case api.ListBlock():
                yield from [Line(block.title, Tone.QUIET)] if block.title else []
                yield from self._items(block.items)
            case api.PathBlock():
                yield from self._items([*block.items, *filter(None, [block.goal])])
            case api.CardBlock():
                yield from [Line(block.caption, Tone.QUIET)] if block.caption else []
                yield Line(block.title, Tone.STRONG)
                yield from (line for one in block.blocks for line in self.block(one))
                yield from (Line(one.label, Tone.STRONG, one) for one in block.buttons)
            case api.TableBlock():
                yield from self.table(block)
            case ChartBlock() if self._spoken or not any(one.values for one in block.series):
                yield Line(chart_in_words(block))
            case ChartBlock():
                yield from self._chart(block)
            case api.CalendarBlock():
                days = (block.day(block.today - timedelta(back)) for back in range(_DAYS_LISTED))
                yield from (Line(f"  {day.text}", day.tone, day.opens) for day in days)
            case api.PictureBlock():
                yield Line(block.title, Tone.QUIET)
                if self._run and not self._spoken:
                    scene = self._run.scene(block.state, overlay=block.overlay)
                    yield from map(Line, self._run.game.console.draw(scene).splitlines())
            case api.ChoiceBlock():
                yield from self.choice(block)
            case api.ColumnsBlock():
                yield from self.blocks(block.blocks)
            case _:
                assert_never(block)

    def choice(self, block: api.ChoiceBlock) -> Iterator[Line]:
        """Render every option in turn."""
        for label, blocks in block.options.items():
            yield Line(label, Tone.STRONG)
            yield from self.blocks(blocks)

    def table(self, block: api.TableBlock) -> Iterator[Line]:
        """Render a table. Of one that could be sorted, only the first rows."""
        if "#" in block.headings[:1]:
            yield from self._numbered(block.headings[1:], block.rows)
            return
        count = min(len(block.rows), LONG_TABLE) if block.headings else len(block.rows)
        yield from self.rows(block.headings, [block.rows[at] for at in range(count)])
        if count < len(block.rows):
            text = plural(
                "This is the first {count} row of {total}.",
                "These are the first {count} rows of {total}.",
                count,
                total=number(len(block.rows)),
            )
            yield Line(text, Tone.QUIET)

    def rows(
        self, headings: Sequence[str], rows: Sequence[Row], figures: int = 0
    ) -> Iterator[Line]:
        if self._spoken:
            for row in rows:
                named = zip(headings or [""] * len(row.cells), row.cells, strict=False)
                cells = (f"{name}: {cell}" if name else cell for name, cell in named if cell)
                yield Line(f"{'; '.join(cells)}.", opens=row.opens)
            return
        rows = [Row(cells=headings, tone=Tone.QUIET), *rows] if headings else rows
        for row, text in zip(rows, _aligned([row.cells for row in rows], figures), strict=True):
            yield Line(text, row.tone, row.opens)

    def _numbered(self, headings: Sequence[str], rows: Sequence[Row]) -> Iterator[Line]:
        """Render rows whose first cells are their numbers. Figures stand to the right."""
        width = max((len(row.cells[0]) for row in rows), default=0)
        numbers = [" " * (width + 1)] * bool(headings and not self._spoken)
        numbers += [f"{row.cells[0]:>{width}}." for row in rows]
        rest = [replace(row, cells=row.cells[1:]) for row in rows]
        for place, line in zip(numbers, self.rows(headings, rest, _FIGURE_WIDTH), strict=True):
            yield line._replace(text=f"  {place} {line.text.removeprefix('  ')}")

    def _items(self, items: Sequence[Item]) -> Iterator[Line]:
        cells = [
            [one.label, _bar(one.share), one.value, sparkline(one.trend), one.text] for one in items
        ]
        texts = map(item_in_words, items) if self._spoken else _aligned(cells)
        for one, text in zip(items, texts, strict=True):
            yield from self.item(one, text)

    def item(self, item: Item, text: str) -> Iterator[Line]:
        """Render an item of a list, with a line for each of its buttons."""
        yield Line(text, item.tone, item.opens)
        yield from (Line(one.label, Tone.PLAIN, one) for one in item.buttons)

    def _chart(self, block: ChartBlock) -> Iterator[Line]:
        span = "".join(labels := block.labels)
        if len(labels) > 1:
            # Translators: what a chart covers, usually two dates.
            span = tr("{first} to {last}", first=labels[0], last=labels[-1])
        yield Line(f"{block.title}, {span}" if span else block.title, Tone.QUIET)
        latest = [
            [
                one.label,
                sparkline(one.values[:: -ceil(len(one.values) / _CHART_WIDTH) or 1][::-1]),
                *_latest(block, one.values, 1),
            ]
            for one in block.series
        ]
        yield from map(Line, _aligned(latest))


def sheet_text(sheet: api.Sheet, run: Run | None = None) -> str:
    """Write a sheet out. In a run, each thing that can be chosen says what to type."""
    lines = []
    for text, _, opens in SheetText(run, bool(run and run.spoken)).lines(sheet):
        how = suggestion_text(opens) if run and opens and opens.word else ""
        lines.append(how if how and opens and text == opens.label else f"{text}  {how}".rstrip())
    return plain_lines("\n".join(lines))


def item_in_words(item: Item) -> str:
    """Say an item for a screen reader."""
    head = ": ".join(filter(None, [item.label, item.value]))
    return ". ".join(filter(None, [head, item.text])) if item.text else f"{head}."


def chart_in_words(chart: ChartBlock) -> str:
    """Say a chart for a screen reader: the latest values of each series."""
    said = [
        # Translators: a chart as a screen reader says it: its newest values, oldest first.
        tr("{series}, the latest last: {values}.", series=one.label, values=", ".join(latest))
        for one in chart.series
        if (latest := _latest(chart, one.values, _VALUES_SAID))
    ]
    return " ".join([f"{chart.title}.", *(said or [tr("There is nothing to plot yet.")])])


def sparkline(values: Sequence[float | None]) -> str:
    """Draw values as small bars. They span a fifth at least, so a small change looks small."""
    known = [value for value in values if value is not None] or [0]
    top = max(known)
    span = max(top - min(known), abs(top) / 5) or 1
    return "".join(
        " " if one is None else _LEVELS[7 - round(7 * (top - one) / span)] for one in values
    )


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def wrapped(text: str, width: int) -> list[str]:
    """Wrap text to a width. Each line keeps its indent. A tab of no width marks a `_BREAK`."""
    import wcwidth

    wrap = partial(wcwidth.wrap, expand_tabs=False, replace_whitespace=False, tabsize=0)
    lines = []
    for line in map(printable, text.split("\n")):
        lead = re.match(r"  \S+( \S+)*  +| *", line)  # a table's row goes on in its second column
        indent = " " * min(width_of(lead[0]) if lead else 0, width // 2)
        lines += wrap(re.sub(_BREAK, "\t", line), max(width, 8), subsequent_indent=indent) or [""]
    return [line.replace("\t", "") for line in lines]


def _aligned(rows: Sequence[Sequence[str]], figures: int = 0) -> list[str]:
    """Line cells up in columns, and leave out any column that is empty.

    With a width for `figures`, each later column of them has it, and stands to the right.
    """
    columns = []
    for at, column in enumerate(zip_longest(*rows, fillvalue="")):
        cells = [printable(cell) for cell in column]
        width = max(map(width_of, cells))
        if figures and at and re.fullmatch("[0-9:.,]+", cells[-1]):
            columns.append([" " * (max(width, figures) - width_of(one)) + one for one in cells])
        else:
            columns.append([padded(cell, width) for cell in cells])
    lines = zip(*columns, strict=True)
    return ["".join(f"  {cell}" for cell in line if cell).rstrip() for line in lines]


def _bar(share: float | None) -> str:
    return "" if share is None else ("#" * ceil(_BAR_WIDTH * min(share, 1))).ljust(_BAR_WIDTH, ".")


def _latest(chart: ChartBlock, values: Sequence[float | None], count: int) -> list[str]:
    return [chart_value(chart, one) for one in [one for one in values if one is not None][-count:]]


def chart_value(chart: ChartBlock, value: float) -> str:
    return tenths_text(round(value)) if chart.is_time else figure_text(value, 2, grouped=True)


def _paragraphs(markdown: str) -> Iterator[str]:
    """Give Markdown's paragraphs as plain text. Its tables tell of the window, so are left out."""
    for paragraph in re.split(r"\n\s*\n", markdown.strip()):
        if not paragraph.startswith("|"):
            unwrapped = re.sub(r"\n(?![-*] )", " ", paragraph)
            yield from re.sub(r"\*\*|`|^#+ |!\[.*?\]\(.*?\) ?", "", unwrapped).split("\n")
