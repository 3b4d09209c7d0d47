"""A table of any length. Only the rows in view are ever asked for."""

from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QSizePolicy, QTableView, QWidget

from gamerack.api import TableBlock, printable
from gamerack.core.pages.tables import SortedRows
from gamerack.core.worker import Group, Task
from gamerack.language import number, plural, tr
from gamerack.qt.sheets.blocks import SheetContext
from gamerack.qt.speech import announce
from gamerack.qt.theme import colours
from gamerack.qt.widgets import column, holding, label, named, row

_Index = QModelIndex | QPersistentModelIndex
_PADDING, _FRAME, _SORT_SIGN = 8, 12, 14
_ROWS_MEASURED, _ROWS_IN_VIEW = 30, 12
_DISPLAY = Qt.ItemDataRole.DisplayRole


def table_widget(block: TableBlock, owner: SheetContext) -> QWidget:
    """Make the widget. A long table has a field to filter it, and its headings sort it."""
    table = TableView(block, owner)
    if not table.rows.is_long:
        return table
    search = named(QLineEdit(placeholderText=tr("Filter"), clearButtonEnabled=True), tr("Filter"))
    search.textChanged.connect(lambda text: table.arrange(table.rows.filter_by(text)))
    widget = holding(column(row(search, table.count), table))
    widget.setSizePolicy(table.sizePolicy())
    return widget


class _Model(QAbstractTableModel):
    def __init__(self, rows: SortedRows) -> None:
        super().__init__()
        self._rows, self.row = rows, lru_cache(maxsize=200)(rows.__getitem__)
        self.count = len(rows)
        self._columns = len(rows.table.headings or (rows[0].cells if rows else ()))

    def rowCount(self, parent: _Index | None = None) -> int:
        return self.count

    def columnCount(self, parent: _Index | None = None) -> int:
        return self._columns

    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        return printable(self.row(index.row()).cells[index.column()]) if role == _DISPLAY else None

    def headerData(self, at: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        headings = self._rows.table.headings
        if role == _DISPLAY and orientation is Qt.Orientation.Horizontal and headings:
            sign = " \u25be" if self._rows.descending else " \u25b4"
            return printable(headings[at]) + (sign if at == self._rows.column else "")
        return None


class TableView(QTableView):
    """Paints its own rows, which takes one call where Qt would make seven for each cell."""

    def __init__(self, block: TableBlock, owner: SheetContext) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._owner, self.rows = owner, SortedRows(block)
        self._model, self._opens = _Model(self.rows), bool(self.rows and self.rows[0].opens)
        self._fitted = lru_cache(maxsize=2000)(self._fit)
        self._inset = _PADDING // 2 if owner.is_narrow else _PADDING
        self.count = label(plural("{count} row", "{count} rows", len(self.rows)), "muted")
        named(self, block.title).setModel(self._model)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self._size_columns(block)
        policy, scrolls = QSizePolicy.Policy, len(self.rows) > _ROWS_IN_VIEW or owner.is_narrow
        self.setSizePolicy(policy.Preferred, policy.Expanding if scrolls else policy.Fixed)
        self.doubleClicked.connect(lambda _: self._open_row())
        if owner.is_narrow:  # a click must leave the keys with the board
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        elif self._opens and owner.selected_table is None:
            self.setCurrentIndex(self._model.index(0, 0))

    def _size_columns(self, block: TableBlock) -> None:
        header, measure = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        lines = [self._model.row(at).cells for at in range(min(len(self.rows), _ROWS_MEASURED))]
        lines += [block.headings] if block.headings else []
        spare = 2 * self._inset + (_SORT_SIGN if self.rows.is_long else 2)
        self._widths = [max(map(measure, cells)) + spare for cells in zip(*lines, strict=True)]
        header.setVisible(bool(block.headings))
        header.setMinimumSectionSize(1)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for at, width in enumerate(self._widths):
            header.resizeSection(at, width)
        if len(self._widths) > 1:
            header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        header.setSectionsClickable(self.rows.is_long)
        header.sectionPressed.disconnect()  # or it would select the column, row by row
        header.sectionClicked.connect(lambda at: self.arrange(self.rows.sort_by(at)))

    def sizeHint(self) -> QSize:
        header, shown = self.horizontalHeader(), min(len(self.rows), _ROWS_IN_VIEW)
        height = shown * self.verticalHeader().defaultSectionSize() + _FRAME
        height += 0 if header.isHidden() else header.sizeHint().height()
        return QSize(sum(self._widths) + 2 * _FRAME, height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(100, 60))

    def arrange(self, task: Task[None]) -> None:
        """Sort or filter on the worker, then show the rows in their new order."""

        def show(_: None) -> None:
            self._model.beginResetModel()
            self._model.row.cache_clear()
            self._model.count = len(self.rows)
            self._model.endResetModel()
            self.setCurrentIndex(self._model.index(0, 0))
            self._select()
            shown, total = number(len(self.rows)), len(self.rows.table.rows)
            self.count.setText(
                plural("{shown} of {count} row", "{shown} of {count} rows", total, shown=shown)
            )
            announce(self, self.count.text())

        self.count.setText(tr("Working…"))
        self._owner.worker.submit(Group.LOOKUP, lambda: task, show)

    def currentChanged(self, current: _Index, previous: _Index) -> None:
        super().currentChanged(current, previous)
        self._select()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._select()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._opens:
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
        selected = self.currentIndex().row() if self._owner.selected_table is self else -1
        columns = range(len(self._widths))
        lefts = [self.columnViewportPosition(at) + self._inset for at in columns]
        rooms = [self.columnWidth(at) - self._inset for at in columns]
        height, baseline = self.rowHeight(first), metrics.ascent() + 4
        with QPainter(self.viewport()) as painter:
            for at in range(first, self._model.count if last < 0 else last + 1):
                line, top = self._model.row(at), self.rowViewportPosition(at)
                if at == selected:
                    painter.fillRect(0, top, self.width(), height, QColor(look.tint))
                painter.setPen(QColor(look.of(line.tone, look.text)))
                for left, room, cell in zip(lefts, rooms, line.cells, strict=False):
                    painter.drawText(left, top + baseline, self._fitted(cell, room))

    def _fit(self, cell: str, room: int) -> str:
        return self.fontMetrics().elidedText(printable(cell), Qt.TextElideMode.ElideRight, room)

    def _select(self) -> None:
        at = self.currentIndex().row()
        if self._opens and (at >= 0 or self._owner.selected_table is self):
            self._owner.selected_table = self
            self._owner.row_selected(self._model.row(at).opens if at >= 0 else None)
            for table in self.window().findChildren(TableView):
                table.viewport().update()

    def _open_row(self) -> None:
        if (at := self.currentIndex().row()) >= 0 and (opens := self._model.row(at).opens):
            self._owner.follow(opens)
