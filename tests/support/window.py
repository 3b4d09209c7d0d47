"""Play a window with real events, sent through the windowing system's own entry point."""

from contextlib import contextmanager
from unittest.mock import patch

from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QAccessible, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea, QWidget

from gamerack.plugins import discovery
from gamerack.qt.app import Rack
from gamerack.qt.sheets.table import TableView

LEFT, RIGHT, MIDDLE = (
    Qt.MouseButton.LeftButton,
    Qt.MouseButton.RightButton,
    Qt.MouseButton.MiddleButton,
)
PLAIN, CONTROL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


def heard(widget, kind=QAccessible.Text.Name):
    return QAccessible.queryAccessibleInterface(widget).text(kind)


def labels(widget):
    return [one.text() for one in widget.findChildren(QLabel) if one.isVisible() and one.text()]


def tables(widget):
    """The cells of each table in view, by its name."""
    shown = (one for one in widget.findChildren(TableView) if one.isVisible())
    return {heard(one): [list(row.cells) for row in one.rows] for one in shown}


def find(widget, name):
    """The one widget in view that a screen reader calls by this name."""
    [found] = (
        one
        for one in widget.findChildren(QWidget)
        if one.isVisible() and one.accessibleName() == name
    )
    return found


def click_on(widget):
    top = widget.window()
    for area in top.findChildren(QScrollArea):  # with large fonts, it may be out of view
        if area.isAncestorOf(widget):
            area.ensureWidgetVisible(widget)
    QTest.mouseClick(top.windowHandle(), LEFT, PLAIN, widget.mapTo(top, widget.rect().center()))
    QApplication.processEvents()


def press_button(parent, text):
    buttons = parent.findChildren(QAbstractButton)
    [found] = [one for one in buttons if one.isVisible() and text in (one.text(), heard(one))]
    click_on(found)


def click_row(parent, title, at=0):
    table = find(parent, title)
    point = table.visualRect(table.model().index(at, 0)).center()
    QTest.mouseClick(table.viewport(), LEFT, PLAIN, point)


class Hand:
    def __init__(self, qtbot, rack):
        self.qtbot, self.rack = qtbot, rack
        self.settle()

    @property
    def window(self):
        return self.rack.window

    @property
    def game(self):
        return self.rack.game

    @property
    def board(self):
        return self.game.board

    @property
    def controller(self):
        return self.game.controller

    @property
    def play(self):
        return self.game.run.play

    @property
    def dialog(self):
        return self.game and self.game.front.dialog

    @property
    def view(self):
        """The page or the viewer in front of the board."""
        return self.game.view

    @property
    def place(self):
        return self.controller.places.place.name

    @property
    def panel(self):
        return (self.view or self.game.play).panel

    @property
    def heading(self):
        return self.panel.words.heading

    @property
    def message(self):
        """The panel's sentences."""
        return "\n".join(one.text for one in self.panel.words.blocks if hasattr(one, "text"))

    @property
    def buttons(self):
        return [one.label for one in self.panel.words.buttons if one]

    @property
    def rows(self):
        """The faces that the Minesweeper board is showing."""
        return self.board.frame.shown.rows()

    @property
    def busy(self):
        if not self.game:
            return False
        viewers = [one.viewer for one in self.game.views.values() if hasattr(one, "viewer")]
        return any(one.worker.busy for one in [self.controller, *viewers])

    def button(self, text):
        """Click the one button in the window that has this label."""
        press_button(self.dialog or self.window, text)
        self.settle()

    def settle(self):
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: not self.busy, timeout=60_000)
        if self.window.isVisible() and QApplication.activeWindow() is None:
            self.window.activateWindow()  # a window manager's job
        for _ in range(3):  # the words, and then their layout
            QApplication.processEvents()

    def keys(self, *names, wait=True):
        for name in names:
            chord = QKeySequence(name)[0]
            target = QApplication.focusWindow() or self.window.windowHandle()
            QTest.keyClick(target, chord.key(), chord.keyboardModifiers())
            if wait:
                self.settle()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def point(self, where):
        """In the window: a cell's middle, given its name, or a point of the board's viewport."""
        if hasattr(self.board, "box"):  # the grid kit's
            box = self.board.box((ord(where[0]) - ord("A"), int(where[1:]) - 1))
            return self.board.mapTo(self.window, box.center().toPoint())
        if isinstance(where, str):
            layout = self.board.frame.layout
            where = layout.logical(layout.rect(layout.grid.parse(where))).center()
        return self.board.viewport().mapTo(self.window, QPoint(where))

    def press(self, where, button=LEFT, modifier=PLAIN):
        QTest.mousePress(self.window.windowHandle(), button, modifier, self.point(where))

    def drag(self, where):
        QTest.mouseMove(self.window.windowHandle(), self.point(where))

    def release(self, where, button=LEFT, modifier=PLAIN, wait=True):
        QTest.mouseRelease(self.window.windowHandle(), button, modifier, self.point(where))
        if wait:
            self.settle()

    def click(self, *cells, button=LEFT, modifier=PLAIN, wait=True):
        for cell in cells:
            self.press(cell, button, modifier)
            self.release(cell, button, modifier, wait)


@contextmanager
def opening_windows(qtbot, data, scratch):
    racks = []

    def open_one(game="minesweeper", board=None, seed=None):
        rack = Rack(data, seed)
        racks.append(rack)
        if game is None:
            rack.show_picker()
        else:
            plugin, options = discovery.find(game), []
            if board:
                (scratch / "given.txt").write_text(board)
                [action] = (action for action in plugin.game.actions if action.option)
                options = [(action, str(scratch / "given.txt"))]
            rack.show_game(plugin, options)
        qtbot.waitExposed(rack.window)
        rack.window.activateWindow()
        return Hand(qtbot, rack)

    def room(_):
        return QSize(1800, 1000)  # the screen of Qt's offscreen platform is small

    try:
        with (
            patch("gamerack.qt.widgets.room_on_screen", room),
            patch("gamerack.qt.window.room_on_screen", room),
        ):
            yield open_one
    finally:
        for rack in racks:
            if rack.window:
                rack.window.close()
                rack.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class Ear:
    """What is announced, whichever way the platform delivers it."""

    def __init__(self, qtbot, monkeypatch):
        from gamerack.qt import speech

        self._qtbot, self._said = qtbot, []
        monkeypatch.setattr(speech, "_ARRIVAL_MS", 0)
        monkeypatch.setattr(speech._Voice, "_deliver", lambda _, text: self._said.append(text))
        self._pause = 3 * speech._GATHER_MS

    def __call__(self):
        """All that was said since the last call."""
        self._qtbot.wait(self._pause)
        said, self._said = " ".join(self._said), []
        return said
