"""The host's window, menus and dialogs, under real events."""

import re

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLabel,
    QMenu,
    QRadioButton,
    QWidget,
)

from gamerack.core.commands import SHORTCUTS
from gamerack.qt import theme
from gamerack.qt.sheets.chart import Chart
from gamerack.qt.sheets.text import Figure
from support.command import BOARD, WIN, play
from support.plugins import tally
from support.window import RIGHT, click_on, click_row, find, heard, labels, press_button, tables

EXPERT = "[Selected]\nStandard Board = expert"


def help_text(hand):
    hand.keys("F1")
    rules = find(hand.view, "Text").toPlainText()
    hand.button("Keys")
    return f"{rules} {tables(hand.view)}"


def counters(hand):
    return [heard(one) for one in hand.game.play.header.findChildren(Figure) if one.isVisible()]


def test_the_picker_leads_to_a_game_and_back(window, install):
    install("plain", tally("widget = None"))
    install("faulty", "raise ImportError('no luck')")
    hand = window(None)
    shown = "\n".join(labels(hand.window))
    assert "(console only)" in shown and "faulty cannot run" in shown and "no luck" in shown
    hand.button("Minesweeper")
    assert hand.window.windowTitle() == "Minesweeper"
    assert [menu.text() for menu in hand.game.menus.bar.actions()] == ["&Game", "Pr&eferences"]
    hand.keys("Ctrl+G", "Tab", "Tab", "Return", "Alt+H")
    assert hand.window.windowTitle() == "2048" and hand.dialog.windowTitle() == "Hall of fame"


def test_a_card_that_shows_a_saved_game_resumes_it(window):
    play("a", "w", "d", game="2048", options=["--seed", 1])
    hand = window(None)
    hand.button("2048")
    assert hand.play.move_count > 0


def test_a_win_asks_for_a_name_and_shows_it_in_the_hall(window, now):
    hand = window(board=BOARD)
    hand.click(WIN[0])
    now.ms += 61_290
    hand.click(WIN[1])
    assert "1. Anonymous" in play("3", options=["--board", "4x4:u8003"]).out  # stored already
    hand.type("<b>Ada & co")
    assert hand.heading.startswith("You won in 1:01.290.")
    hand.keys("Return", "Alt+R")
    hand.click(*WIN)
    assert hand.dialog.field.text() == "<b>Ada & co"
    hand.keys("Esc", "Alt+N", "Alt+H")
    assert "No entries yet. Be the first!" in labels(hand.dialog)
    hand.button("4x4, 3 bombs")
    assert [row[1] for row in tables(hand.dialog)["Assisted top five"]] == ["<b>Ada & co"] * 2


def test_each_alt_key_works_even_from_a_dialog(window):
    hand = window(board=BOARD)
    hand.click("B2")
    hand.keys("Alt+F")
    assert hand.dialog.windowTitle() == "Preferences"
    hand.keys("Alt+H")
    assert hand.dialog.windowTitle() == "Hall of fame"
    hand.keys("Alt+P")
    assert hand.rows[0] == "B100"
    hand.keys("Alt+C")
    assert hand.rows[0] == "--00" and counters(hand)[:2] == ["Moves: 1", "Flags: 0 of 1"]
    hand.keys("Alt+R")
    assert hand.rows == ["----"] * 4
    hand.keys("Alt+N")
    assert len(hand.rows) == 8
    hand.keys("Alt+Q")
    assert not hand.window.isVisible()


@pytest.mark.parametrize(
    "key", ["Alt+H", "Alt+F", "F4", "Ctrl+T", "Ctrl+L", "Ctrl+E", "F1", "K", "A", "Ctrl+G", "F3"]
)
def test_nothing_claims_an_alt_key_and_tab_reaches_every_control(window, key):
    hand = window(board=BOARD)
    hand.click(*WIN)
    hand.keys("Return", "Esc", key)
    buttons = hand.window.findChildren(QAbstractButton)
    texts = [one.text() for one in buttons] + [m.title() for m in hand.window.findChildren(QMenu)]
    assert {QKeySequence.mnemonic(text).toString() for text in texts} <= {"", "Alt+G", "Alt+E"}
    reached = []
    for _ in range(45):
        hand.keys("Tab")
        reached.append(QApplication.focusWidget())
    for widget in (hand.dialog or hand.window).findChildren(QWidget):
        unchosen = isinstance(widget, QRadioButton) and not widget.isChecked()
        is_control = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if is_control and widget.isVisible() and widget.isEnabled() and not unchosen:
            assert widget in reached and heard(widget), widget
    if key == "K":  # the order is that of the page, whenever each part was made
        names = [heard(one).partition(":")[0] for one in reached]
        assert "Analyse Games Help Back Course" in " ".join(names)
    hand.keys("Esc")
    assert hand.dialog is None and hand.view is None and (key == "F3" or hand.board.hasFocus())


def test_preferences_start_a_new_game_and_last(window):
    hand = window()
    hand.keys("Alt+F")
    for choice in ("Game", "Expert", "Cancel"):
        hand.button(choice)
    assert len(hand.rows) == 8
    hand.keys("Alt+F")
    for choice in ("Game", "Expert", "Classic", "Medium", "More rules", "Flags", "OK"):
        hand.button(choice)
    assert counters(hand) == ["Moves: 0", "Flags: 0 of 12", "Flags left: 12", "Time: 0:00"]
    assert play().counters == "Moves: 0   Flags: 0/12"


def test_a_custom_board_is_checked_before_it_is_taken(window):
    hand = window()
    hand.keys("Alt+F")
    hand.button("Game")
    hand.button("Custom")
    numbers = [find(hand.dialog, name) for name in ("Width", "Height", "Bombs")]
    for values in ((5, 5, 99), (6, 5, 4)):
        for number, value in zip(numbers, values, strict=True):
            click_on(number)
            hand.keys("Ctrl+A")
            hand.type(str(value))
        assert ("1 to 24 bombs" if 99 in values else "6x5, 4 bombs") in hand.dialog.outcome.text()
        hand.keys("Return")
    assert hand.dialog is None and hand.rows == ["------"] * 5


def test_display_settings_apply_without_a_new_game_and_outlast_one(window):
    hand = window(board=BOARD)
    hand.click("B2")
    hand.keys("Alt+F")
    press_button(hand.dialog, "Dark")
    press_button(hand.dialog, "OK")
    hand.settle()
    assert theme.colours() is theme.DARK and hand.rows[1] == "-1--"
    hand.keys("Alt+F", "Return")
    assert theme.colours() is theme.DARK and len(hand.rows) == 8


def test_the_theme_follows_the_system(window, monkeypatch):
    hand = window()
    hints = QGuiApplication.styleHints()
    for scheme, look in ((Qt.ColorScheme.Dark, theme.DARK), (Qt.ColorScheme.Light, theme.LIGHT)):
        monkeypatch.setattr(type(hints), "colorScheme", lambda _, scheme=scheme: scheme)
        hints.colorSchemeChanged.emit(scheme)
        assert theme.colours() is look and hand.board.frame.surround == look.window


def test_pausing_or_minimising_stops_the_clock_and_hides_the_board(window, write_preferences, now):
    write_preferences(EXPERT)
    hand = window()
    hand.click("D4")
    now.ms += 2000
    hand.keys("P")
    now.ms += 9000
    assert not hand.board.isVisible() and counters(hand)[-1] == "Time: 0:02"
    hand.keys("Space")
    assert hand.board.isVisible() and hand.play.clock.running
    hand.window.showMinimized()
    now.ms += 9000
    hand.window.showNormal()
    assert not hand.board.isVisible() and hand.play.clock.ms == 2000 and not hand.play.assisted


def test_only_a_running_clock_ticks(window, qtbot, now):
    def ticking():
        return [timer for timer in hand.window.findChildren(QTimer) if timer.isActive()]

    hand = window(board=BOARD)
    qtbot.waitUntil(lambda: not ticking())
    hand.click("B2")
    now.ms += 1000
    qtbot.waitUntil(lambda: counters(hand)[-1] == "Time: 0:01")
    qtbot.waitUntil(lambda: len(ticking()) == 1)  # once the words are drawn


def test_undo_and_redo_take_back_even_the_losing_move(window):
    hand = window(board=BOARD)
    hand.click("B2", "A1")
    hand.keys("Ctrl+Z")
    assert hand.rows[:2] == ["----", "-1--"] and "bomb." not in hand.panel.words.heading
    hand.keys("Ctrl+Shift+Z")
    assert hand.rows[0] == "*100"
    press_button(hand.window, "New")
    assert hand.rows == ["-" * 8] * 8


def test_a_game_passes_between_the_window_and_the_console(window, now):
    hand = window(board=BOARD)
    hand.click("B2")
    now.ms += 65_000
    hand.keys("Alt+Q")
    assert "Moves: 1   Flags: 1/3  1:05" in play("resume", ".A1").out
    hand = window()
    press_button(hand.window, "Resume saved game")
    assert hand.rows[:2] == ["@---", "-1--"] and hand.play.assisted and hand.play.clock.ms == 65_000


def test_help_has_the_rules_and_every_key(window):
    page = help_text(window())
    assert [key for command in SHORTCUTS.values() for key in command.keys if key not in page] == []
    assert all(words in page for words in ("A number counts", "long touch", "Alt+P", "F11"))


def test_statistics_plot_the_results(window, now):
    hand = window(board=BOARD)
    for seconds in (9, 3, 4):
        hand.click(WIN[0])
        now.ms += seconds * 1000
        hand.click(WIN[1])
        hand.keys("Esc", "Alt+R")
    hand.click("A1")
    hand.keys("Ctrl+T")
    figures = [one.text() for one in hand.view.findChildren(Figure) if one.isVisible()]
    assert figures == ["0:03.000", "0:04.0", "75%", "0"]
    hand.button("Time")
    chart = hand.view.findChild(Chart)
    assert "Results, the latest last: 0:09.0, 0:03.0, 0:04.0" in heard(chart) and hand.view.grab()


def test_the_viewer_steps_plays_marks_guesses_and_plays_on(window, qtbot, now):
    hand = window(board="# start: A4\n*...\n....\n")
    hand.click("A4")
    hand.click("B1", "B1", button=RIGHT)
    hand.click("A1")
    press_button(hand.window, "Review")
    hand.settle()
    viewer = hand.view
    assert "You lost to bad luck: A1" in hand.message
    assert [note.index for note in viewer.slider.notes] == [3] == [viewer.slider.value()]
    places = []
    for control in ("Step back", "Previous mark", "Step forward", "Next mark"):
        press_button(viewer, control)
        places.append(viewer.slider.value())
    assert places == [2, 0, 1, 3]
    hand.keys("Home", "P")
    qtbot.waitUntil(lambda: viewer.slider.value() == 4)
    assert not viewer.play_on.isEnabled()
    hand.keys("Left", "Left")
    click_on(viewer.play_on)
    hand.settle()
    assert hand.rows == ["-100", "@100"] and hand.play.assisted


def test_hall_entries_recent_games_and_files_open_in_the_viewer(window, tmp_path):
    hand = window(board=BOARD)
    hand.click(*WIN)
    hand.keys("Return", "Alt+H")
    click_row(hand.dialog, "Assisted top five")
    hand.settle()
    assert hand.view.slider.maximum() == 2
    hand.keys("Esc", "Alt+R")
    hand.click("A1")
    hand.keys("Ctrl+L")
    assert [row[1] for row in tables(hand.view)["Games"]] == [
        "lost, bad luck, assisted",
        "won, no flags, assisted",
    ]
    hand.keys("Return")
    hand.view.viewer.export(None, tmp_path / "lost.gamerack")
    hand.keys("Esc")
    hand.game.table.watch(tmp_path / "lost.gamerack")
    hand.settle()
    assert "You lost" in hand.message


SLOW = """
import time
go = False
def interpret(state, request, context):
    while not go:
        context.check()
        time.sleep(0.001)
    return "1"
"""


def test_slow_work_shows_that_it_is_busy_can_be_cancelled_and_loses_no_click(
    window, install, qtbot
):
    install("slow", tally(SLOW))
    hand = window("slow")
    click_on(hand.board)
    qtbot.waitUntil(lambda: "Working…" in labels(hand.window))
    press_button(hand.window, "Cancel")
    assert hand.message.endswith("Cancelled.") and not hand.controller.worker.busy
    click_on(hand.board)
    click_on(hand.board)
    hand.play.rules.interpret.__globals__["go"] = True
    hand.settle()
    assert hand.board.text() == "2"


def test_a_fault_in_a_game_is_logged_and_the_window_and_the_game_survive(window, install, data):
    install("faulty", tally("def apply(state, move): return 1 // (1 - state)"))
    hand = window("faulty")
    for _ in range(2):
        click_on(hand.board)
        hand.settle()
    assert "ZeroDivisionError" in hand.message and "errors.log" in hand.message
    assert "Traceback" in (data / "faulty" / "errors.log").read_text()
    hand.keys("Alt+Q")
    assert "Total 1" in play("resume", game="faulty").out


def test_names_stay_text_in_every_label_and_menu(window, install):
    name = "<h1>&R\\x1b[2J\\n=1"
    install(
        "odd",
        tally(
            f"""
name = "{name}"
options = [Option(name=name), Option(name="plain")]
fields.update(name=name, summary=name, preferences=[Section(name=name, options=options)],
              actions=[Action(word="odd", summary=name, label=name, run=lambda *_: Reply())])
"""
        ),
    )
    shown = 0
    for hand, keys in ((window(None), []), (window("odd"), ["Alt+F"])):
        hand.keys(*keys)
        hand.settle()
        for label in hand.window.findChildren(QLabel):
            assert not label.text() or label.textFormat() == Qt.TextFormat.PlainText
        for one in hand.window.findChildren(QAbstractButton) + (
            hand.game.actions() if hand.game else []
        ):
            assert (
                not re.search("[\x1b\n]", one.text())
                and QKeySequence.mnemonic(one.text()).isEmpty()
            )
            shown += "<h1>&&R" in one.text()
    assert shown >= 2 and hand.window.windowTitle() == "<h1>&R [2J =1"


KEYED = """
def act(word, key):
    return Action(word=word, summary="", label=word, key=key, run=lambda *_: Reply(message=word))
fields.update(actions=[act("old", "P"), act("new", "Ctrl+Shift+R")])
"""


def test_a_games_own_key_wins(window, install):
    install("keyed", tally(KEYED))
    hand = window("keyed")
    hand.keys("Ctrl+Shift+R")
    assert hand.message == "new" and hand.dialog is None
    hand.keys("P")
    assert hand.message == "old" and not hand.play.paused


def test_the_dialog_shows_labels_and_the_file_keeps_names(window, install, data):
    options = "[Option(name='lo', label='Gentle'), Option(name='hi', label='Brisk')]"
    section = f"Section(name='spd', label='Pace', options={options})"
    install("paced", tally(f"fields.update(preferences=[{section}])"))
    hand = window("paced")
    hand.keys("Alt+F")
    hand.button("Game")
    assert "Pace" in labels(hand.dialog)
    press_button(hand.dialog, "Brisk")
    press_button(hand.dialog, "OK")
    assert "spd = hi" in (data / "paced/preferences.ini").read_text()
