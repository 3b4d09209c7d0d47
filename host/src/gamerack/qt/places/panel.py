"""The panel that holds a board's words, and the stage that sets the two side by side."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QFrame,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from gamerack.api import printable
from gamerack.core.control.panel import Words
from gamerack.core.worker import CANCELLABLE, Worker
from gamerack.language import percent, tr
from gamerack.qt import widgets
from gamerack.qt.sheets.text import SheetContext
from gamerack.qt.sheets.view import Blocks
from gamerack.qt.speech import announce, pass_over_labels, set_words
from gamerack.qt.theme import GAP, HEADING, LARGE, PADDING, SPACE
from gamerack.qt.widgets import Flow, Tool, button, column, enlarged, holding, label, reachable, row

USUAL_WINDOW = QSize(1200, 700)  # at which the panel has its usual width and type
PANEL_WIDTH = 300
NARROW = 800  # a window under this width has its sides folded
_SCALES = 0.9, 1.5
_WORDY_SHARE = 0.34  # of a narrow window's height, for a lesson or a review
_PAGE_HEIGHT = 200
_WORKING = tr("Working…")
_SIGN_AFTER_MS = 150  # quicker work would only make the sign flicker
_WORTH_SAYING_MS = 1000
_DOWN, _ACROSS = QBoxLayout.Direction.TopToBottom, QBoxLayout.Direction.LeftToRight
_ANY = 2**24 - 1  # Qt's QWIDGETSIZE_MAX, which PySide lacks


class WorkSign(QWidget):
    """Shows that slow work is being done, how far it has come, and a way to stop it."""

    def __init__(self, worker: Worker, cancel: Callable[[], object]) -> None:
        super().__init__()
        self._worker, self._cancel = worker, cancel
        self._delay = QTimer(self, singleShot=True, interval=_SIGN_AFTER_MS)
        self._delay.timeout.connect(self._show)
        self._worth_saying = QTimer(self, singleShot=True, interval=_WORTH_SAYING_MS)
        self._worth_saying.timeout.connect(lambda: announce(self, _WORKING))
        self.hide()

    def follow(self) -> None:
        if not self._worker.is_waited_for:
            self._delay.stop()
            self._worth_saying.stop()
            self.hide()
        elif not self.isHidden():
            self._show()
        elif not self._delay.isActive():
            self._delay.start()

    def _show(self) -> None:
        if not self.layout():
            self._bar = widgets.named(QProgressBar(textVisible=False), tr("Working"))
            self._words = label(style="muted")
            self._button = button(tr("Cancel"), self._cancel, "link")
            self.setLayout(row(self._words, self._bar, reachable(self._button), grow=self._bar))
        done, cancellable = self._worker.percent, self._worker.busy_with(*CANCELLABLE)
        if cancellable and self.isHidden():  # storing is not worth speaking over a game's result
            self._worth_saying.start()
        self._bar.setRange(0, 0 if done is None else 100)
        self._bar.setValue(done or 0)
        self._words.setText(_WORKING if done is None else f"{_WORKING} {percent(done / 100)}")
        self._button.setVisible(cancellable)
        self.show()


class Panel(QFrame):
    """Shows some `Words`. It stands beside the board, or is folded to a strip below it.

    A click on it leaves the keys with the board. `more` takes widgets to go under the buttons.
    """

    def __init__(self, context: SheetContext, work: WorkSign, tools: Sequence[Tool] = ()) -> None:
        super().__init__()
        self.setObjectName("card")
        self.context = context._replace(is_narrow=True, in_card=True)
        self.work, self._tools, self.is_asking = work, tools, False
        self.words, self._shape = Words(""), (0.0, True, False)
        self._heading, self._blocks = reachable(label(wrap=True)), Blocks(self.context)
        self._buttons = [
            reachable(button("", partial(self._press, at), style))
            for at, style in enumerate(("primary", ""))
        ]
        self._next = column(*self._buttons)
        self._links = Flow(spacing=SPACE // 2)
        self.more = column()
        self._steady = QWidget()  # holds the room that a page of text may take
        middle = row(self._blocks, self._steady, spacing=0)
        self._text = column(self._heading, middle, self._links, self.more, spacing=SPACE)
        self._text.addStretch(1)
        self._area = widgets.scrolling(holding(self._text))
        pass_over_labels(self._area)  # its words are announced
        self._box, self._rule = holding(self._next), holding(row(), "rule")
        self._rule.setFixedHeight(1)
        self._toolbox = holding(Flow(*tools, spacing=0, even=True))
        self._foot = column(work, self._rule, self._toolbox, spacing=GAP // 2)
        self._all = column(self._area, self._foot, grow=self._area)
        self.setLayout(self._all)

    @property
    def is_beside(self) -> bool:
        return self._shape[1]

    def keep_more_at_the_foot(self) -> None:
        self._text.setStretch(self._text.count() - 1, 0)
        self._text.insertStretch(self._text.indexOf(self.more), 1)

    def arrange(self, scale: float, is_beside: bool, is_narrow: bool) -> None:
        if (shape := (scale, is_beside, is_narrow)) == self._shape:
            return
        self._shape, text = shape, max(LARGE * scale, 1) if is_beside else 1
        self.context = self.context._replace(scale=text)
        self._steady.setFixedSize(0, round(_PAGE_HEIGHT * scale))
        self._blocks.scale_to(text)
        self._blocks.lines.setSpacing(round(GAP * text) * is_beside)
        self._links.gap = round(GAP * scale**2)
        enlarged(self._heading, HEADING * scale if is_beside else 1)
        margin = round(PADDING * scale)
        margins = (margin, margin, margin, GAP) if is_beside else (SPACE, 6, 6, 6)
        self._all.setContentsMargins(*margins)
        self._all.setDirection(_DOWN if is_beside or is_narrow else _ACROSS)
        self._text.setSpacing(round(SPACE * scale) if is_beside else 0)
        for layout in (self._foot, self._next):
            layout.setDirection(_DOWN if is_beside else _ACROSS)
        focused = self.window().focusWidget()  # which the box loses as it moves
        if is_beside:
            self._foot.setAlignment(self._toolbox, Qt.AlignmentFlag(0))
            self._text.insertWidget(2, self._box)
        else:
            self._foot.setAlignment(self._toolbox, Qt.AlignmentFlag.AlignVCenter)
            self._foot.insertWidget(0, self._box, 1)
        self._rule.setVisible(is_beside and bool(self._tools))
        for tool in self._tools:
            tool.show_name(max(scale, 1) ** 0.5 * is_beside)
        for one in self._buttons:
            enlarged(one, text**0.7).setMinimumHeight(round(42 * scale) * is_beside)
        words, self.words = self.words, Words("")
        self.show_words(words)
        if focused and self._box.isAncestorOf(focused) and focused.isVisible():
            focused.setFocus()

    def show_words(self, words: Words) -> None:
        """Show these words. Those that are the same as before keep their widgets."""
        old, self.words = self.words, words
        if words == old and words.heading:
            return
        set_words(self._heading, printable(words.heading))
        self._blocks.show_blocks(words.blocks)
        self._blocks.setVisible(bool(words.blocks))
        self._steady.setVisible(words.is_paged and self.is_beside)
        if words.heading != old.heading:
            self._area.verticalScrollBar().setValue(0)
        for made, one in zip(self._buttons, [*words.buttons, None, None], strict=False):
            self._name(made, one.label if one else "")
        self._share_the_room()
        if words.buttons[2:] != old.buttons[2:] or not old.heading:
            widgets.empty(self._links)
            for at, link in enumerate(words.buttons):
                if link and at > 1:
                    made = button("", partial(self._press, at), "link")
                    enlarged(made, self.context.scale**0.4)
                    self._links.addWidget(reachable(self._name(made, link.label)))

    def ask(self, question: QDialog) -> None:
        """Show a question before the buttons, until it is answered."""
        self._next.insertWidget(0, question, 1)
        if not self.is_beside:  # so that it keeps to one line
            question.setMinimumWidth(min(question.sizeHint().width(), self.width() - 2 * SPACE))
        self.is_asking = True
        self._share_the_room()

        def answered() -> None:
            self.is_asking = False
            self._share_the_room()

        question.finished.connect(answered)

    def _share_the_room(self) -> None:
        """Show what fits. In a strip, a question or the buttons take the tools' room."""
        _, is_beside, is_narrow = self._shape
        first, second, *_ = *self.words.buttons, None, None
        for made, one in zip(self._buttons, (first, second), strict=True):
            made.setVisible(one is not None and (is_beside or not self.is_asking))
        is_crowded = self.is_asking or (first and second) or (is_narrow and (first or second))
        self._toolbox.setVisible(is_beside or not is_crowded)
        self._box.setVisible(bool(first or second or self.is_asking or is_narrow))

    def _name(self, made: QPushButton, text: str) -> QPushButton:
        """Label a button, on as many lines as the panel's width needs."""
        scale, is_beside, _ = self._shape
        room, lines = (PANEL_WIDTH - 2 * PADDING) * scale - 44 if is_beside else _ANY, [""]
        for word in widgets.no_mnemonic(text).split():
            if lines[-1] and made.fontMetrics().horizontalAdvance(f"{lines[-1]} {word}") > room:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
        made.setText("\n".join(lines))
        return widgets.named(made, text)

    def _press(self, at: int) -> None:
        if chosen := self.words.buttons[at]:
            self.context.follow(chosen)


class Stage(QWidget):
    """A board, with what goes above and below it, and its panel.

    Only the window's size and the board's decide where they stand; never what the panel says.
    """

    def __init__(self, around: QBoxLayout, board: QWidget, panel: Panel) -> None:
        super().__init__()
        self.board, self.panel, self.is_folded, self.is_wordy = board, panel, False, False
        self.spare = 0  # at each side
        self._left = widgets.squeezable(holding(around))
        self._layout = row(self._left, panel, spacing=SPACE, grow=self._left)
        self.setLayout(self._layout)

    def least_width(self) -> int:
        """Give the room that is wanted for what goes above and below the board."""
        return 640

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def arrange(self) -> None:
        window, panel = self.window().size(), self.panel
        share = min(window.width() / USUAL_WINDOW.width(), window.height() / USUAL_WINDOW.height())
        scale = round(min(max(share, _SCALES[0]), _SCALES[1]), 1)
        is_narrow = window.width() < NARROW
        is_beside = not is_narrow and (self.is_wordy or not self.is_folded)
        panel.arrange(scale, is_beside, is_narrow)
        self._layout.setDirection(_ACROSS if is_beside else _DOWN)
        self._layout.setSpacing(SPACE if is_beside else GAP // 2)
        spare, wanted = 0, self.board.sizeHint()
        if is_beside:
            panel.setMinimumHeight(0)
            panel.setMaximumHeight(_ANY)
            panel.setFixedWidth(round(PANEL_WIDTH * scale))
            if grows_to_fit(self.board):
                wanted.scale(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
            # What the board has no use for goes outside the two, so that the words stay next to it.
            used = max(wanted.width() + 140, self.least_width())
            spare = max(self.width() - panel.width() - used, 0) // 2
        else:
            strip = self.fontMetrics().lineSpacing() * (2 + is_narrow) + 14 + 42 * is_narrow
            panel.setMinimumWidth(0)
            panel.setMaximumWidth(_ANY)
            panel.setFixedHeight(round(self.height() * _WORDY_SHARE) if self.is_wordy else strip)
        self.spare = spare
        self._layout.setContentsMargins(spare, 0, spare, 0)


def grows_to_fit(board: QWidget) -> bool:
    """Return whether a board fills its room. One that keeps to its size hint says Minimum."""
    return board.sizePolicy().horizontalPolicy() is not QSizePolicy.Policy.Minimum
