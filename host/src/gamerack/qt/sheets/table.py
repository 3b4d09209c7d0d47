"""A table of any length. Only the rows in view are ever asked for."""

import re
from functools import lru_cache
from itertools import compress
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QTableView, QWidget

from gamerack.api import Refused, TableBlock, printable
from gamerack.core.pages.tables import SortedRows
from gamerack.core.worker import Group, Task
from gamerack.language import number, plural, tr
from gamerack.qt.sheets.text import SheetContext
from gamerack.qt.speech import announce
from gamerack.qt.theme import TITLE, colours
from gamerack.qt.widgets import column, holding, label, named, row

_Index = QModelIndex | QPersistentModelIndex
_PADDING, _TIGHT, _SORT_SIGN = 12, 4, 14
_FIGURE = re.compile(r"[-+\d][\d.,:%\s]*")
_ROWS_MEASURED, _ROWS_IN_VIEW, _FEWEST_IN_VIEW = 30, 12, 3
_DISPLAY = Qt.ItemDataRole.DisplayRole


def table_widget(block: TableBlock, owner: SheetContext) -> QWidget:
    """Make the widget. A long table has a field to filter it, and its headings sort it."""
    table = TableView(block, owner)
    if owner.is_narrow:
        return table
    top = row(*[label(block.title, scale=TITLE)] * (owner.heading not in (None, block.title)), None)
    if table.rows.is_long:
        # Translators: {limit} is such as "time<60".
        example = tr("Filter by words, or as in {limit}", limit=table.example)
        search = QLineEdit(
            placeholderText=example if table.example else tr("Filter"), clearButtonEnabled=True
        )
        search.textChanged.connect(lambda text: table.arrange(table.rows.filter_by(text)))
        top.addWidget(table.count)
        top.addWidget(named(search, tr("Filter")), stretch=1)
    widget = holding(column(top, table))
    widget.setSizePolicy(table.sizePolicy())
    return widget


class _Model(QAbstractTableModel):
    def __init__(self, rows: SortedRows) -> None:
        super().__init__()
        self._rows, self.row = rows, lru_cache(maxsize=200)(rows.__getitem__)
        self.count = len(rows)
        self._columns = len(rows.table.headings or (rows[0].cells if rows else ()))
        self.to_the_right: list[bool] = []  # for each column, whether it holds figures

    def rowCount(self, parent: _Index | None = None) -> int:
        return self.count

    def columnCount(self, parent: _Index | None = None) -> int:
        return self._columns

    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, Qt.ItemDataRole.AccessibleTextRole):
            return None
        cell, headings = self.row(index.row()).cells[index.column()], self._rows.table.headings
        if role != _DISPLAY and headings:  # Orca reads no heading by itself
            cell = tr("{label}: {value}", label=headings[index.column()], value=cell)
        return printable(cell)

    def headerData(self, at: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        headings = self._rows.table.headings
        if role == _DISPLAY and orientation is Qt.Orientation.Horizontal and headings:
            sign = " \u25be" if self._rows.descending else " \u25b4"
            return printable(headings[at]) + (sign if at == self._rows.column else "")
        if role == Qt.ItemDataRole.TextAlignmentRole and any(self.to_the_right[at : at + 1]):
            return Qt.AlignmentFlag.AlignRight
        return None


class TableView(QTableView):
    """Paints its own rows, which takes one call where Qt would make seven for each cell."""

    def __init__(self, block: TableBlock, owner: SheetContext) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._owner, self.rows, self._pointed = owner, SortedRows(block), -1
        self._model, opens = _Model(self.rows), self.rows[0].opens if self.rows else None
        self._fitted = lru_cache(maxsize=2000)(self._fit)
        self._padding = self._inset = _TIGHT if owner.is_narrow else _PADDING
        self.count = label(plural("{count} row", "{count} rows", len(self.rows)), "muted")
        named(self, block.title).setModel(self._model)
        self.setAccessibleDescription(tr("Enter: {label}", label=opens.label) if opens else "")
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4 + self._inset)
        self._measure_columns(block)
        policy, scrolls = QSizePolicy.Policy, len(self.rows) > _ROWS_IN_VIEW or owner.is_narrow
        self.setSizePolicy(policy.Preferred, policy.Expanding if scrolls else policy.Fixed)
        self.setMouseTracking(True)
        self.clicked.connect(lambda _: self._open_row())
        if owner.is_narrow:  # a click must leave the keys with the board
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _measure_columns(self, block: TableBlock) -> None:
        header, measure = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        lines = [self._model.row(at).cells for at in range(min(len(self.rows), _ROWS_MEASURED))]
        self._model.to_the_right = [
            at > 0 and all(map(_FIGURE.fullmatch, filter(None, cells)))
            for at, cells in enumerate(zip(*lines, strict=True))
        ]
        figures = compress(block.headings, self._model.to_the_right)
        self.example = next((f"{one.casefold().replace(' ', '')}<60" for one in figures), "")
        lines += [block.headings] if block.headings else []
        spare = 2 * self._inset + (_SORT_SIGN if self.rows.is_long else 2)
        self._widths = [max(map(measure, cells)) + spare for cells in zip(*lines, strict=True)]
        header.setVisible(bool(block.headings))
        header.setMinimumSectionSize(1)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionsClickable(self.rows.is_long)
        header.sectionPressed.disconnect()  # or it would select the column, row by row
        header.sectionClicked.connect(lambda at: self.arrange(self.rows.sort_by(at)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Share out any spare width. With too little, the padding goes before the table scrolls."""
        spare = self.viewport().width() - sum(self._widths)
        # Text takes most of it, as rows that were not measured may be longer.
        shares = [1 if is_figure else 3 for is_figure in self._model.to_the_right] or [1]
        sign = _SORT_SIGN * self.rows.is_long  # the room for the sign is the first to go
        lacking = min(max(-(spare // len(shares)) - sign, 0), 2 * (self._padding - _TIGHT))
        if (inset := self._padding + -lacking // 2) != self._inset:
            self._inset = inset
            self.horizontalHeader().setStyleSheet(f"::section {{ padding: 4px {inset}px; }}")
        for at, (width, share) in enumerate(zip(self._widths, shares, strict=False)):
            less = max(spare // len(shares), -sign - lacking)
            self.setColumnWidth(at, width + (spare * share // sum(shares) if spare > 0 else less))
        super().resizeEvent(event)

    def sizeHint(self) -> QSize:
        header, shown = self.horizontalHeader(), min(len(self.rows), _ROWS_IN_VIEW)
        if len(self.rows) > _ROWS_IN_VIEW and not self._owner.is_narrow:
            shown = _FEWEST_IN_VIEW  # it grows into any room, and so its page need not scroll too
        height = shown * self.verticalHeader().defaultSectionSize() + _SORT_SIGN
        height += 0 if header.isHidden() else header.sizeHint().height()
        return QSize(sum(self._widths), height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(100, 60 if self._owner.is_narrow else 110))

    def arrange(self, task: Task[None]) -> None:
        """Sort or filter on the worker, then show the rows in their new order."""

        def tell(text: str) -> None:
            self.count.setText(text)
            announce(self, text)

        def show(_: None) -> None:
            self._model.beginResetModel()
            self._model.row.cache_clear()
            self._model.count = len(self.rows)
            self._model.endResetModel()
            self.setCurrentIndex(self._model.index(0, 0))
            shown, total = number(len(self.rows)), len(self.rows.table.rows)
            tell(plural("{shown} of {count} row", "{shown} of {count} rows", total, shown=shown))

        def refuse(error: Exception) -> None:
            if not isinstance(error, Refused):
                self._owner.worker.failed(error)
            tell(str(error))

        self.count.setText(tr("Working…"))
        self._owner.worker.submit(Group.LOOKUP, lambda: task, show, refuse)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self.rowAt(round(event.position().y()))
        self._pointed, shapes = at if at >= 0 and self._model.row(at).opens else -1, Qt.CursorShape
        self.viewport().setCursor(
            shapes.ArrowCursor if self._pointed < 0 else shapes.PointingHandCursor
        )
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open_row()
        elif event.key() == Qt.Key.Key_Space and self.rows.is_long:
            self.arrange(self.rows.sort_by(max(self.currentIndex().column(), 0)))
        elif event.text().isprintable() and event.text():
            event.ignore()  # Qt would search every row for it
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, metrics, first = colours(), self.fontMetrics(), max(self.rowAt(0), 0)
        last = self.rowAt(self.viewport().height() - 1)
        selected = self.currentIndex().row() if self.hasFocus() else -1
        lit = selected, self._pointed if self.underMouse() else -1
        places = range(len(self._model.to_the_right))
        lefts = [self.columnViewportPosition(at) + self._inset for at in places]
        rooms = [self.columnWidth(at) - 2 * self._inset for at in places]
        columns = list(zip(lefts, rooms, self._model.to_the_right, strict=True))
        height, baseline = self.rowHeight(first), metrics.ascent() + 2 + self._padding // 2
        with QPainter(self.viewport()) as painter:
            for at in range(first, self._model.count if last < 0 else last + 1):
                line, top = self._model.row(at), self.rowViewportPosition(at)
                painter.fillRect(
                    0, top, self.width(), height if at in lit else 1, QColor(look.tint)
                )
                painter.setPen(QColor(look.of(line.tone, look.text)))
                for (left, room, is_right), cell in zip(columns, line.cells, strict=False):
                    text, width = self._fitted(cell, room)
                    painter.drawText(left + (room - width) * is_right, top + baseline, text)

    def _fit(self, cell: str, room: int) -> tuple[str, int]:
        text = self.fontMetrics().elidedText(printable(cell), Qt.TextElideMode.ElideRight, room)
        return text, self.fontMetrics().horizontalAdvance(text)

    def _open_row(self) -> None:
        if (at := self.currentIndex().row()) >= 0 and (opens := self._model.row(at).opens):
            self._owner.follow(opens)
