"""What the window and the viewer both have around a board: figures, messages and buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QFocusEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QProgressBar, QSizePolicy, QWidget

from gamerack.api import Counter, Item, Suggestion, printable
from gamerack.core.control.front_end import Explanation
from gamerack.core.pages.text import width_of
from gamerack.core.wording import counter_in_words, icon_path, plain_lines
from gamerack.core.worker import CANCELLABLE, Worker
from gamerack.language import percent, tr, tr_in
from gamerack.qt import widgets
from gamerack.qt.speech import announce, set_words
from gamerack.qt.widgets import (
    Picture,
    Tool,
    button,
    column,
    empty,
    enlarged,
    holding,
    label,
    reachable,
    row,
    tooltip,
)

_WORKING = tr("Working…")
_BETWEEN = "  \N{MIDDLE DOT}  "
_SIGN_AFTER_MS = 25  # quicker work would only make the busy sign flicker
_WORTH_SAYING_MS = 1000
_ANY_HEIGHT = 2**24 - 1  # Qt's QWIDGETSIZE_MAX, which PySide lacks


class _Figure(QLabel):
    """A figure that changes. While it has the focus its name does not, or each would be spoken."""

    def __init__(self, scale: float) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, alignment=Qt.AlignmentFlag.AlignCenter)
        enlarged(self, scale).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._words, self._room = "", 0

    def show_figure(self, text: str, words: str) -> None:
        if printable(words) == self._words:
            return
        self._words = printable(words)
        # A fixed size spares the window a new layout for every move.
        if width_of(text) > self._room:
            self._room, metrics = max(width_of(text), 3), self.fontMetrics()
            width = max(metrics.horizontalAdvance(one) for one in (text, "0" * self._room))
            self.setFixedSize(width + 2, metrics.height())
        self.setText(printable(text))
        if not self.hasFocus():
            self.setAccessibleName(self._words)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.setAccessibleName(self._words)
        super().focusOutEvent(event)


class Facts(QFrame):
    """Shows each figure above its label, in so many columns, or else in one row."""

    def __init__(self, scale: float, columns: int = 0, style: str = "card") -> None:
        super().__init__()
        self.setObjectName(style)
        self._scale, self._columns = scale, columns
        self.grid = QGridLayout(self)
        self.grid.setHorizontalSpacing(22)
        self.cells: list[QWidget] = []
        self._figures: dict[str, _Figure] = {}

    def show_items(self, items: Sequence[Item]) -> None:
        for item, figure in zip(items, self._figures_for(items), strict=True):
            # Translators: spoken for a figure that has no value yet.
            spoken = tr_in("a figure", "none") if item.value == "-" else item.value
            figure.show_figure(item.value, tr("{label}: {value}", label=item.label, value=spoken))

    def show_counters(self, counters: Sequence[Counter]) -> None:
        for counter, figure in zip(counters, self._figures_for(counters), strict=True):
            figure.show_figure(counter.text, counter_in_words(counter))

    def _figures_for(self, facts: Sequence[Item | Counter]) -> list[_Figure]:
        """Give a figure for each fact, and lay them out afresh if the labels have changed."""
        labels = [f"{at} {fact.label}" for at, fact in enumerate(facts)]
        if labels != list(self._figures):
            empty(self.grid)
            self._figures = {name: _Figure(self._scale) for name in labels}
            self.cells = list(map(_cell, facts, self._figures.values()))
            for at, cell in enumerate(self.cells):
                self.grid.addWidget(cell, *divmod(at, self._columns or len(facts)))
        return list(self._figures.values())


def _cell(item: Item | Counter, figure: _Figure) -> QWidget:
    if isinstance(item, Counter):
        return _chip(item, figure)
    figure.setAccessibleDescription(printable(item.text))
    name = row(None, label(item.label, "muted"), None, spacing=0)
    cell = holding(column(row(figure), name, spacing=0))
    cell.setToolTip(tooltip(item.text))
    return cell


def _chip(counter: Counter, figure: _Figure) -> QWidget:
    sign = Picture(counter.icon) if counter.icon else label(counter.label, "muted")
    for part in (sign, figure):  # on the frame, a screen reader would say it as well
        part.setToolTip(tooltip(counter.label))
    figure.setAccessibleDescription(" ")  # or the tooltip would stand in for it
    return holding(row(sign, figure, spacing=4, margins=(8, 5)), "card")


class Suggestions(QWidget):
    """A button for each thing that the game suggests doing next."""

    def __init__(self, take: Callable[[Suggestion], None]) -> None:
        super().__init__()
        self._take, self._row, self._shown = take, row(), list[Suggestion]()
        self.setLayout(self._row)
        self.hide()

    def offer(self, suggestions: Sequence[Suggestion], style: str = "") -> None:
        if list(suggestions) != self._shown:
            self._shown = list(suggestions)
            widgets.empty(self._row)
            is_main = style == "primary"  # the first keeps to the right, to be pressed again
            if is_main and len(suggestions) == 1:
                self._row.addStretch(1)
            for one in reversed(suggestions) if is_main else suggestions:
                look = "" if is_main and one is not suggestions[0] else style
                made = button(one.label, partial(self._take, one), look)
                self._row.addWidget(reachable(made), stretch=is_main)
            self.setVisible(bool(suggestions))


class Stepper(QWidget):
    """Steps through the reasoning behind a message, and offers what goes with it."""

    def __init__(self, back: QAction, on: QAction, take: Callable[[Suggestion], None]) -> None:
        super().__init__()
        self._actions, self._suggestions = (back, on), Suggestions(take)
        self._why, self._place = reachable(button(tr("Why?"), on.trigger)), label(style="muted")
        key = widgets.native_name(on.shortcut())
        self._why.setToolTip(widgets.tooltip(tr("Step through the reasoning ({key})", key=key)))
        paging = Tool(back, icon_path("back")), self._place, Tool(on, icon_path("forward"))
        self._paging = widgets.holding(row(*paging, spacing=0))
        self.setLayout(row(self._why, self._paging, self._suggestions))
        self.show_place(Explanation())

    def show_place(self, explanation: Explanation) -> None:
        for action in self._actions:
            action.setEnabled(explanation.step_count > 0)
        self._why.setVisible(explanation.step_count > 0 and not explanation.at)
        self._paging.setVisible(explanation.at > 0)
        self._place.setText(f"{explanation.at}/{explanation.step_count}")
        self._suggestions.offer(explanation.suggestions)


class MessageBar(QWidget):
    """A message, and a sign of slow work."""

    def __init__(self, cancel: Callable[[], object]) -> None:
        super().__init__()
        self._label = label()
        set_words(self._label, "")
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._label.setWordWrap(True)  # after the size policy, which forgets height-for-width
        self._progress = widgets.named(QProgressBar(maximum=0, textVisible=False), tr("Working"))
        self._progress.setFixedWidth(70)
        self._cancel, self._working = button(tr("Cancel"), cancel), label(style="muted")
        parts = self._label, self._working, self._progress, self._cancel
        self._row = row(*parts, grow=self._label)
        self.setLayout(self._row)
        self.set_scale(1)
        self._worker: Worker | None = None
        self._delay = QTimer(self, singleShot=True, interval=_SIGN_AFTER_MS)
        self._delay.timeout.connect(self._show_sign)
        self._worth_saying = QTimer(self, singleShot=True, interval=_WORTH_SAYING_MS)
        self._worth_saying.timeout.connect(lambda: announce(self, _WORKING))
        self._show_sign()

    @property
    def text(self) -> str:
        return self._label.text()

    def set_scale(self, scale: float) -> None:
        """Size the type. At its usual size, it keeps room for two lines."""
        self._is_below_board = scale == 1
        # Under a style sheet, a font that was set directly is lost when the widget moves.
        self._label.setStyleSheet(
            "" if scale == 1 else f"font-size: {self.font().pointSizeF() * scale}pt"
        )
        self._label.setMinimumHeight(self.fontMetrics().lineSpacing() * 2 + 2 if scale == 1 else 0)
        self._label.setContentsMargins(4 if scale == 1 else 0, 0, 0, 0)

    def show_lines(self, lines: Sequence[str], run_on: bool = False) -> None:
        """Show some messages: a line each, or to save room, one after another."""
        if (text := plain_lines((_BETWEEN if run_on else "\n").join(lines))) != self.text:
            set_words(self._label, text)
            if not self._working.isHidden():
                self._show_sign()

    def show_work(self, worker: Worker) -> None:
        self._worker = worker
        if not worker.busy:
            self._delay.stop()
        if not self._working.isHidden():
            self._show_sign()
        elif worker.busy and not self._delay.isActive():
            self._delay.start()

    def _show_sign(self) -> None:
        worker = self._worker
        busy, done = bool(worker and worker.busy), worker.percent if worker else None
        cancellable = bool(worker and worker.busy_with(*CANCELLABLE))
        if not cancellable:  # storing alone is not worth speaking over the result of the game
            self._worth_saying.stop()
        elif self._cancel.isHidden():
            self._worth_saying.start()
        self._progress.setRange(0, 0 if done is None else 100)
        self._progress.setValue(done or 0)
        self._working.setText(_WORKING if done is None else f"{_WORKING} {percent(done / 100)}")
        # A sign that wrapped the message onto more lines would move the board. So storing gives
        # way to a long message, and other work, which needs its Cancel, covers a part of it.
        height = self._height_alone() if busy and self._is_below_board else _ANY_HEIGHT
        shown = cancellable or (busy and self._height_beside_sign() <= height)
        self._label.setMaximumHeight(height if shown else _ANY_HEIGHT)
        self._working.setVisible(shown)
        self._progress.setVisible(shown)
        self._cancel.setVisible(cancellable)

    def _height_alone(self) -> int:
        return max(self._label.heightForWidth(self.width()), self._label.minimumHeight())

    def _height_beside_sign(self) -> int:
        sign = self._working.sizeHint().width() + self._progress.width() + 2 * self._row.spacing()
        return self._label.heightForWidth(max(1, self.width() - sign))


def pause_cover(carry_on: Callable[[], None]) -> QWidget:
    """Make what stands in for the board during a pause."""
    # Translators: a button that ends a pause.
    go = button(tr("Carry on"), carry_on, "primary")
    go.setAutoDefault(True)  # so that Enter presses it too
    parts = widgets.Picture(icon_path("pause"), 56), label(tr("Paused"), scale=1.8), go
    centred = (row(None, part, None) for part in parts)
    cover = widgets.holding(widgets.column(None, *centred, None, spacing=12), "card")
    cover.setFocusProxy(go)
    return cover
