"""Insights as pictures: losses by cause, luck, and each pattern's misses and pace."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFileDialog,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QPlainTextEdit,
    QWidget,
)

from gamerack_minesweeper.coach.lore import LORE
from gamerack_minesweeper.coach.training.insights import (
    CAUSE_LABELS,
    Insights,
    luck_text,
    miss_rate,
    seconds,
)
from gamerack_minesweeper.coach.training.looking_back import ALL
from gamerack_minesweeper.coach.training.tally import CAUSES, Tally
from gamerack_minesweeper.qt.drawing.colours import BOMB
from gamerack_minesweeper.qt.sheets.charts import Bar, Trend
from gamerack_minesweeper.qt.sheets.parts import CoachDialog, Perform, button, label
from gamerack_minesweeper.solver.explaining.steps import Pattern

_OVER_TIME = "from your earliest games to your latest"


class InsightsDialog(CoachDialog):
    def __init__(self, parent: QWidget, found: Insights, perform: Perform) -> None:
        super().__init__(parent, "Insights", perform)
        self._found = found
        self.setMinimumWidth(680)
        self.body.setSpacing(8)
        self.body.addWidget(label(found.sentence, wrap=True, scale=1.2))
        if found.totals.games:
            top = QHBoxLayout()
            top.addWidget(self._losses(), stretch=1)
            top.addWidget(self._luck(), stretch=1)
            self.body.addLayout(top)
        if any(one.seen for one in found.totals.patterns.values()):
            self.body.addWidget(self._patterns())
        if found.periods:
            self.body.addWidget(label(f"Each line runs {_OVER_TIME}.", muted=True))
        if found.notes:
            notes = QPlainTextEdit("\n".join(found.notes), readOnly=True, tabChangesFocus=True)
            notes.setAccessibleName("Files")
            notes.setFixedHeight(self.fontMetrics().lineSpacing() * min(len(found.notes), 3) + 12)
            self.body.addWidget(notes)
        others = [button("Add a folder of replays\N{HORIZONTAL ELLIPSIS}", self._choose_folder)]
        if found.unread:
            text = f"Read {found.unread:,} older game{'s' * (found.unread > 1)}"
            others.append(button(text, partial(self.leave_for, "insights", ALL)))
        practice = found.practice
        start = partial(self.leave_for, practice.word, practice.argument)
        self.add_buttons(button(practice.label, start), *others)

    def _losses(self) -> QFrame:
        losses, rows = self._found.totals.losses, []
        for cause in CAUSES:
            share = losses[cause] / (losses.total() or 1)
            rows.append(
                [
                    label(CAUSE_LABELS[cause]),
                    Bar(share, "" if cause == "sound" else BOMB),
                    _figure(f"{losses[cause]:,}", f"{CAUSE_LABELS[cause]}: {losses[cause]} losses"),
                    self._trend(partial(_loss_rate, cause), _per_cent, "Games lost this way"),
                ]
            )
        return _card({0: "Losses by cause"}, rows)

    def _luck(self) -> QFrame:
        totals = self._found.totals
        figures: dict[str, Callable[[Tally], float]] = {
            "Won": lambda tally: tally.wins,
            "Predicted": lambda tally: tally.predicted_wins,
        }
        rows = [
            [
                label(name),
                Bar(count(totals) / totals.games),
                _figure(f"{round(count(totals)):,}", f"{name}: {round(count(totals))}"),
                self._trend(partial(_rate, count), _per_cent, name),
            ]
            for name, count in figures.items()
        ]
        return _card({0: "Luck"}, rows, luck_text(totals))

    def _patterns(self) -> QFrame:
        found, rows = self._found, []
        seen = {pattern: one for pattern, one in found.totals.patterns.items() if one.seen}
        worst = max(one.missed / one.seen for one in seen.values()) or 1
        slowest = max(one.median_ms or 1 for one in seen.values())
        for pattern, one in seen.items():
            name, weakest = LORE[pattern].label, pattern is found.weakest
            missed = f"{one.missed:,} of {one.seen:,} ({miss_rate(one)})"
            took = seconds(one.median_ms)
            rows.append(
                [
                    label(name, scale=1.001 if weakest else 1),
                    Bar(one.missed / one.seen / worst, BOMB if weakest else ""),
                    _figure(missed, f"{name}: missed {missed}"),
                    self._trend(partial(_miss_rate, pattern), _per_cent, f"{name}, missed"),
                    Bar((one.median_ms or 0) / slowest),
                    _figure(took, f"{name}: usual time {took}"),
                    self._trend(partial(_time, pattern), _seconds, f"{name}, usual time"),
                ]
            )
        return _card({0: "Pattern", 1: "Missed", 4: "Usual time"}, rows)

    def _trend(
        self, figure: Callable[[Tally], float | None], text: Callable[[float], str], name: str
    ) -> QWidget | None:
        if not (values := [figure(period) for period in self._found.periods]):
            return None
        listed = ", ".join(text(value) for value in values if value is not None)
        return Trend(values, f"{name}, {_OVER_TIME}: {listed}")

    def _choose_folder(self) -> None:
        dialog = QFileDialog(self, "Add a folder of replays")
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(partial(self.leave_for, "insights"))
        dialog.open()


def _card(
    headings: dict[int, str], rows: Sequence[Sequence[QWidget | None]], note: str = ""
) -> QFrame:
    card = QFrame()
    card.setObjectName("card")
    grid = QGridLayout(card)
    grid.setVerticalSpacing(3)
    grid.setHorizontalSpacing(9)
    for column, heading in headings.items():
        grid.addWidget(label(heading, muted=True), 0, column, 1, 1 if len(headings) > 1 else -1)
    for row, parts in enumerate(rows, 1):
        for column, part in enumerate(parts):
            if part:
                grid.addWidget(part, row, column)
    if note:
        grid.addWidget(label(note, muted=True, wrap=True), len(rows) + 1, 0, 1, -1)
    grid.setRowStretch(len(rows) + 1, 1)
    return card


def _figure(text: str, spoken: str) -> QWidget:
    made = label(text)
    made.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    made.setAccessibleName(spoken)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def _rate(count: Callable[[Tally], float], tally: Tally) -> float:
    return count(tally) / tally.games


def _loss_rate(cause: str, tally: Tally) -> float:
    return tally.losses[cause] / tally.games


def _miss_rate(pattern: Pattern, tally: Tally) -> float | None:
    one = tally.patterns[pattern]
    return one.missed / one.seen if one.seen else None


def _time(pattern: Pattern, tally: Tally) -> float | None:
    return tally.patterns[pattern].median_ms


def _per_cent(share: float) -> str:
    return f"{share:.0%}"


def _seconds(ms: float) -> str:
    return seconds(round(ms))
