"""Sheets in the window."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from gamerack.api import Answer, Question
from gamerack.core.control.front_end import Prompt
from gamerack.qt.sheets.chart import Chart
from support.sheets import SHOWING
from support.window import LEFT, PLAIN, click_on, find, heard, labels, press_button, tables


@pytest.fixture
def hand(window, install):
    install("showing", SHOWING)
    hand = window("showing")
    hand.keys("Ctrl+K")
    return hand


def test_every_block_is_shown_as_plain_text_with_a_name_for_a_screen_reader(hand):
    page = hand.dialog
    assert {"<b>Plain &  [2Jsafe", "Total", "Keep at it", "50%", "The goal"} <= {*labels(page)}
    assert heard(page.findChild(Chart)) == "Pace. Mine, the latest last: 3, 9."
    assert find(page, "Total: 0") and len(tables(page)["Fruit"]) == 30
    click_on(find(page, "Adding: 50%. Keep at it"))
    hand.settle()
    assert hand.dialog is None and hand.play.state == 2


def test_a_calendar_turns_its_months_and_offers_no_day_to_come(hand):
    find(hand.dialog, "View").setCurrentIndex(1)
    hand.settle()
    assert not find(hand.dialog, "Day 2030-03-10").isEnabled()
    assert not find(hand.dialog, "Later month").isEnabled()
    press_button(hand.dialog, "Earlier month")
    press_button(hand.dialog, "Day 2030-02-13")
    hand.settle()
    assert hand.play.state == 13


def test_a_long_table_is_sorted_by_its_headings_and_filtered_by_words(hand):
    header = find(hand.dialog, "Fruit").horizontalHeader()
    for _ in range(2):
        place = QPoint(header.sectionViewportPosition(1) + 20, 8)
        QTest.mouseClick(header.viewport(), LEFT, PLAIN, place)
        hand.settle()
    QTest.keyClicks(find(hand.dialog, "Filter"), "1 APPLE")
    hand.settle()
    assert [int(count) for _, count in tables(hand.dialog)["Fruit"]] == [15, 14, 13, 12, 11, 10, 1]
    assert "7 of 30 rows" in labels(hand.dialog)
    press_button(hand.dialog, "Add")
    hand.settle()
    assert hand.play.state == 15


def test_enter_presses_the_first_button_and_another_can_ask_a_question(hand):
    hand.keys("Return", "Ctrl+K")
    press_button(hand.dialog, "Add any")
    hand.settle()
    hand.type("6")
    hand.keys("Return")
    assert hand.play.state == 7


def test_the_sheet_beside_the_board_follows_the_game_and_leaves_it_the_keys(hand):
    assert hand.window.beside.panel is None
    hand.keys("Return")
    press_button(hand.window.beside.panel, "Add three")
    hand.settle()
    assert labels(hand.window.beside.panel) == ["So far", "You have 4."] and hand.board.hasFocus()
    hand.keys("Alt+N")
    assert hand.window.beside.panel is None


def test_a_question_that_offers_a_files_name_takes_a_new_file(window, tmp_path):
    hand, named = window(), []
    question = Question(text="Save as", answer=Answer.FILE, value=str(tmp_path / "new.txt"))
    hand.window.dialogs.ask(Prompt("Save", question, named.append))
    hand.dialog.accept()
    assert list(map(Path, named)) == [tmp_path / "new.txt"]
