"""A sheet on the whole terminal: it scrolls, and a cursor picks what can be chosen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from gamerack.api import Block, ChoiceBlock, Item, ListBlock, Question, Sheet, TableBlock, Tone
from gamerack.api._tiles import width_of
from gamerack.core.commands import ByLevel, Callback
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import FrontEnd, Prompt
from gamerack.core.control.places import Stop
from gamerack.core.pages.tables import SortedRows
from gamerack.core.pages.text import Line, SheetText, wrapped
from gamerack.core.worker import Group, Task
from gamerack.language import number, tr
from gamerack.tui.text import CHOSEN, MUTED, STYLES, Styled, cut, plain

_STEPS = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, "home": -9999, "end": 9999}
_TURNS = {"left": -1, "right": 1, "ctrl+i": 1}
_ROWS_AT_ONCE = 100


class Adjustment(Callback):
    """A line that changes the page, or opens a menu in front of it, and leaves it open."""


class Page(SheetText):
    """A stop's sheet. With `close`, it is a menu: a choice closes all menus, and Esc only it."""

    def __init__(
        self,
        front: FrontEnd,
        controller: Controller,
        stop: Stop,
        close: Callable[[bool], None] | None = None,
    ) -> None:
        super().__init__(controller.run)
        self._controller, self._stop, self._close = controller, stop, close
        self._front = front
        self._chosen: dict[str, str] = {}  # by each choice's title
        self._tables: dict[int, SortedRows] = {}
        self._first_row = self._top = 0
        self._width, self._height = 80, 22
        self._turns: dict[int, Callable[[int], object]] = {}
        self._at, self._is_new = 0, True

    @property
    def sheet(self) -> Sheet:
        return self._stop.sheet or Sheet(title="")

    @property
    def keys(self) -> str:
        if not any(line.opens for line in self._lines()):
            # Translators: three keys, each with what it does. At most 78 columns.
            return tr("Arrows scroll   : command   Esc back")
        # Translators: three keys, each with what it does. At most 78 columns.
        return tr("Arrows move   Enter chooses   Esc back")

    def styled(self, width: int, height: int) -> list[Styled]:
        self._width, self._height = width, height
        lines = self._lines()
        self._top = max(min(self._top, len(lines) - height), 0)
        cursor = self._cursor(lines)
        shown = [
            plain(f"> {text.removeprefix('  ')} ", CHOSEN)
            if at == cursor
            else plain(text, STYLES[tone])
            for at, (text, tone, _) in enumerate(lines)
        ][self._top : self._top + height]
        if self._top + height < len(lines) and cursor != self._top + height - 1:
            shown[-1:] = [plain(tr("(more below)"), MUTED)]
        return shown

    def press(self, key: str) -> None:
        lines = self._lines()
        cursor = self._cursor(lines)
        if key in _STEPS or (key == " " and cursor is None):
            self._move(lines, _STEPS.get(key, _STEPS["pagedown"]))
        elif key in _TURNS and self._turns:
            self._turns.get(self._at, self._turns[0])(_TURNS[key])
        elif key in ("enter", " ") and cursor is not None:
            self.click(cursor - self._top)
        elif key in ("escape", "q", "enter"):
            self._close(False) if self._close else self._controller.cancel()

    def click(self, line: int) -> None:
        lines, at = self._lines(), line + self._top
        if 0 <= at < len(lines) and (opens := lines[at].opens):
            self._at = sum(one.opens is not None for one in lines[:at])
            if self._close and not isinstance(opens, Adjustment):
                self._close(True)
            self._controller.follow(opens)

    def lines(self, sheet: Sheet) -> list[Line]:
        """Render a sheet. Its aside goes before a last block that may be very long."""
        is_named = isinstance(sheet, ByLevel) or sheet.title == self._stop.place.label
        if is_named and self._tabs()[0]:
            sheet = replace(sheet, title="")  # the line of tabs says it
        if sheet.aside and isinstance(sheet.blocks[-1:] and sheet.blocks[-1], ChoiceBlock):
            blocks = [*sheet.blocks[:-1], *sheet.aside]
            above = super().lines(replace(sheet, blocks=blocks, aside=()))
            return [*above, Line(""), *self.block(sheet.blocks[-1])]
        return super().lines(sheet)

    def blocks(self, blocks: Sequence[Block]) -> Iterator[Line]:
        """Render blocks with an empty line between them."""
        for at, block in enumerate(blocks):
            yield from [Line("")] if at else []
            yield from self.block(block)

    def choice(self, block: ChoiceBlock) -> Iterator[Line]:
        """Render the chosen option, below a line that changes it."""
        labels = list(block.options)
        chosen = self._chosen.get(block.title, block.chosen)
        at = labels.index(chosen) if chosen in labels else 0

        def turn(by: int) -> None:
            self._chosen[block.title] = labels[(at + by) % len(labels)]

        if len(labels) > 1:
            yield self._turner(block.title, labels, at, turn)
        else:
            yield Line(labels[at], Tone.STRONG)
        yield from self.blocks(block.options[labels[at]])

    def _turner(
        self, title: str, labels: Sequence[str], at: int, turn: Callable[[int], object]
    ) -> Line:
        self._turns[len(self._turns)] = turn
        text = "  " + tr(
            "{title}: < {option} >  ({place} of {total})",
            title=title,
            option=labels[at],
            place=at + 1,
            total=len(labels),
        )
        return Line(text, Tone.STRONG, Adjustment(label=text, call=partial(turn, 1)))

    def _top_lines(self) -> Iterator[Line]:
        """Render the line that turns the place's pages, and any refusal."""
        tabs, at = self._tabs()
        if tabs:
            title, labels = self._stop.place.label, [one.label for one in tabs]
            yield self._turner(title, labels, at, lambda by: tabs[(at + by) % len(tabs)].call())
        for text in () if self._close else self._controller.said:
            yield from (Line(one, Tone.BAD) for one in text.split("\n"))

    def _tabs(self) -> tuple[list[Callback], int]:
        return self._controller.places.tabs(self._stop, self._controller.open)

    def item(self, item: Item, text: str) -> Iterator[Line]:
        """Render an item on one line. If it has buttons, choosing it lists them."""
        buttons = [*filter(None, [item.opens]), *item.buttons]
        menu = partial(self._front.open_page, Sheet(title=item.label, buttons=buttons))
        opens = (
            Callback(label=item.label, call=menu) if len(buttons) > 1 else next(iter(buttons), None)
        )
        yield Line(text, item.tone, opens)

    def table(self, block: TableBlock) -> Iterator[Line]:
        """Render a table. A long one has lines to sort it, filter it and see more of it."""
        rows = self._tables.setdefault(id(block), SortedRows(block))
        first, count = self._first_row if rows.is_long else 0, len(rows)
        last = min(first + _ROWS_AT_ONCE, count)
        if rows.is_long:
            way = "v" if rows.descending else "^"
            # Translators: a verb.
            order = tr("Sort")
            if rows.column is not None:
                # Translators: {arrow} is ^ or v.
                order = tr("Sort: {column} {arrow}", column=block.headings[rows.column], arrow=way)
            yield _adjusting(order, partial(self._choose_order, rows))
            words = tr("Filter: {words}", words=rows.filter) if rows.filter else tr("Filter")
            yield _adjusting(words, partial(self._ask_filter, rows))
        lines = self.rows(block.headings, [rows[at] for at in range(first, last)])
        if block.headings:  # a heading is often the widest of its column, and must not wrap
            text, tone, _ = next(lines)
            is_wide = width_of(text) >= self._width
            yield Line(f"{cut(text, self._width - 2)}\u2026" if is_wide else text, tone)
        yield from lines
        if count > _ROWS_AT_ONCE or rows.filter:
            text = tr(
                "Rows {first} to {last} of {total}. Show the next.",
                first=number(min(first + 1, count)),
                last=number(last),
                total=number(count),
            )
            yield _adjusting(text, partial(self._show_from, last % max(count, 1)))

    def _choose_order(self, rows: SortedRows) -> None:
        """Go on to the next order: each column upwards, then downwards."""
        column = 0 if rows.column is None else rows.column + rows.descending
        self._arrange(rows.sort_by(column % len(rows.table.headings)))

    def _ask_filter(self, rows: SortedRows) -> None:
        # Translators: a question; its question mark is added.
        question = Question(text=tr("Show only the rows with which words"))
        prompt = Prompt(tr("Filter"), question, lambda text: self._arrange(rows.filter_by(text)))
        self._front.ask(prompt)

    def _arrange(self, task: Task[None]) -> None:
        self._first_row = 0
        self._controller.worker.submit(Group.LOOKUP, lambda: task)

    def _show_from(self, row: int) -> None:
        self._first_row, self._at, self._top = row, 0, 0

    def _lines(self) -> list[Line]:
        """Render the sheet at the present width. Only a line's first part can be chosen."""
        self._turns, lines, stop = {}, [], self._stop
        if self._is_new and stop.sheet:  # the cursor starts on the sheet, below the place's pages
            lists = (one.current or 0 for one in stop.sheet.blocks if isinstance(one, ListBlock))
            self._at, self._is_new = next(lists, 0) + bool(self._tabs()[0]), False
        way = None if self._close else self._controller.way_back()
        for text, tone, opens in [
            *self._top_lines(),
            *self.lines(self.sheet),
            *([Line(way.label, Tone.STRONG, way)] if way else []),
        ]:
            parts = wrapped(f"  {text}" if opens and text[:1] != " " else text, self._width - 1)
            lines += [Line(part, tone, None if at else opens) for at, part in enumerate(parts)]
        return lines

    def _cursor(self, lines: list[Line]) -> int | None:
        places = [at for at, line in enumerate(lines) if line.opens]
        return places[min(self._at, len(places) - 1)] if places else None

    def _move(self, lines: list[Line], by: int) -> None:
        """Move the cursor; or scroll, if there is nothing to choose within a screen that way."""
        places = [at for at, line in enumerate(lines) if line.opens]
        wanted = min(max(self._at + by, 0), len(places) - 1)
        near = places and self._top - self._height < places[wanted] < self._top + 2 * self._height
        if places and wanted != self._at and (near or abs(by) > 1):
            self._at = wanted
            self._top = min(max(self._top, places[wanted] - self._height + 2), places[wanted])
        else:
            self._top = max(self._top + by, 0)


def _adjusting(text: str, call: Callable[[], None]) -> Line:
    return Line(text, Tone.QUIET, Adjustment(label=text, call=call))
