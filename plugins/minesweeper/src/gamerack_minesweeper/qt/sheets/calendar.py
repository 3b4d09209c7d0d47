"""The daily board's dialog: today's state, the streak, and a calendar of the days gone by."""

from calendar import Calendar
from datetime import date, timedelta
from functools import partial

from PySide6.QtCore import QDate, QLocale, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QWidget,
)

from gamerack.api import Outcome
from gamerack_minesweeper.coach.days import WEEKDAYS, Days, about
from gamerack_minesweeper.qt.drawing.colours import BOMB, SAFE
from gamerack_minesweeper.qt.sheets.parts import CoachDialog, Perform, button, label

_MARKS = {
    Outcome.WON: "\N{CHECK MARK}",
    Outcome.LOST: "\N{MULTIPLICATION X}",
    Outcome.PLAYING: "\N{HORIZONTAL ELLIPSIS}",
}
_FILLS = {Outcome.WON: SAFE, Outcome.LOST: BOMB}


class DailyDialog(CoachDialog):
    def __init__(self, parent: QWidget, days: Days, perform: Perform) -> None:
        super().__init__(parent, "Daily board", perform)
        self._days, self._month = days, days.today.replace(day=1)
        self.headline = label(days.headline, wrap=True)
        self._title = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        self._later = button(
            "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}", partial(self._turn, 31), "Later month"
        )
        months = QHBoxLayout()
        months.addWidget(
            button(
                "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}",
                partial(self._turn, -1),
                "Earlier month",
            )
        )
        months.addWidget(self._title, stretch=1)
        months.addWidget(self._later)
        self._copy = button("Copy result", self._copy_result)
        self._copy.setEnabled(bool(days.to_share))
        today = button(
            "Practise today's" if days.outcome(days.today) else "Play today's",
            partial(self._choose, days.today),
        )
        self.body.addWidget(self.headline)
        self.body.addLayout(months)
        self.body.addLayout(self._grid)
        note = "Boards get harder from Monday to Sunday. A past day is practice."
        self.body.addWidget(label(note, muted=True))
        self._fill()
        self.add_buttons(today, self._copy)

    def _turn(self, by: int) -> None:
        self._month = (self._month + timedelta(days=by)).replace(day=1)
        self._fill()

    def _fill(self) -> None:
        while (item := self._grid.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        days, month = self._days, self._month
        self._title.setText(QLocale.c().toString(QDate(month.year, month.month, 1), "MMMM yyyy"))
        self._later.setEnabled(month < days.today.replace(day=1))
        for column, name in enumerate(WEEKDAYS):
            self._grid.addWidget(
                label(name[:3], muted=True), 0, column, Qt.AlignmentFlag.AlignCenter
            )
        for at, day in enumerate(Calendar().itermonthdates(month.year, month.month)):
            if day.month == month.month:
                self._grid.addWidget(self._day(day), 1 + at // 7, at % 7)

    def _day(self, day: date) -> QPushButton:
        outcome = self._days.outcome(day)
        words = f"{WEEKDAYS[day.weekday()]} {day}, {about(day)}: {self._days.state(day)}"
        made = button(
            f"{day.day}{_MARKS[outcome] if outcome else ''}", partial(self._choose, day), words
        )
        made.setToolTip(words)
        made.setEnabled(day <= self._days.today)
        made.setMinimumWidth(52)
        fill = f"background: {_FILLS[outcome]}; color: white;" if outcome in _FILLS else ""
        underline = "text-decoration: underline;" if day == self._days.today else ""
        made.setStyleSheet(f"QPushButton {{ padding: 5px 2px; {fill}{underline} }}")
        return made

    def _choose(self, day: date) -> None:
        self.leave_for("daily", day.isoformat())

    def _copy_result(self) -> None:
        QGuiApplication.clipboard().setText(self._days.to_share)
        self._copy.setText("Copied")
