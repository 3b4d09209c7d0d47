"""Alt with a letter in a text field. The events are simulated, as is the platform's name."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from support.command import BOARD, WIN
from support.sheets import SHOWING
from support.window import find

ALT = Qt.KeyboardModifier.AltModifier


@pytest.fixture
def on(monkeypatch):
    return lambda name: monkeypatch.setattr("gamerack.qt.keys.sys", SimpleNamespace(platform=name))


def option_c(hand):
    QTest.sendKeyEvent(QTest.KeyAction.Click, QApplication.focusWindow(), Qt.Key.Key_C, "c", ALT)
    hand.settle()


def naming(window):
    hand = window(board=BOARD)
    hand.click(*WIN)
    hand.type("Mu")
    return hand


def test_on_macos_the_winners_name_gets_option_keys(window, on):
    on("darwin")
    hand = naming(window)
    game = hand.play
    hand.keys("Alt+N")
    option_c(hand)
    assert hand.play is game and hand.dialog.field.text().endswith("c")
    # The native menu bar asks the field itself whether it wants a key.
    question = QKeyEvent(QEvent.Type.ShortcutOverride, Qt.Key.Key_N, ALT)
    question.ignore()
    QApplication.sendEvent(QApplication.focusWidget(), question)
    assert question.isAccepted()
    hand.keys("Return", "Alt+N")
    assert hand.play is not game


def test_on_macos_any_text_field_gets_them_but_not_command_keys(window, install, on):
    on("darwin")
    install("showing", SHOWING)
    hand = window("showing")
    hand.keys("Ctrl+K")
    (field := find(hand.view, "Filter")).setFocus()
    hand.keys("Alt+H", "Alt+Q")
    assert field.isVisible()
    field.clearFocus()
    hand.keys("Alt+H")
    assert hand.dialog.windowTitle() == "Hall of fame"
    hand.keys("Esc")
    find(hand.view, "Filter").setFocus()
    question = QKeyEvent(
        QEvent.Type.ShortcutOverride, Qt.Key.Key_Q, Qt.KeyboardModifier.ControlModifier
    )
    question.ignore()
    QApplication.sendEvent(QApplication.focusWidget(), question)
    assert not question.isAccepted()


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_elsewhere_alt_keys_work_while_a_name_is_typed(window, on, platform):
    on(platform)
    hand = naming(window)
    game = hand.play
    hand.keys("Alt+N")
    assert hand.play is not game and hand.dialog is None
