"""Sheets in the window."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from gamerack.api import Answer, Question, TextBlock
from gamerack.core.control.front_end import Prompt
from gamerack.qt.sheets.chart import Chart, Trend
from gamerack.qt.sheets.view import Blocks
from support.sheets import SHOWING
from support.window import (
    LEFT,
    PLAIN,
    click_on,
    click_row,
    find,
    heard,
    labels,
    press_button,
    tables,
)


@pytest.fixture
def hand(window, install):
    install("showing", SHOWING)
    hand = window("showing")
    hand.keys("Ctrl+K")
    return hand


def test_every_block_is_shown_as_plain_text_with_a_name_for_a_screen_reader(hand):
    page = hand.view
    assert {"<b>Plain &  [2Jsafe", "Total", "Keep at it", "50%", "The goal"} <= {*labels(page)}
    assert heard(page.findChild(Chart)) == "Pace. Mine, the latest last: 3, 9."
    assert find(page, "Total: 0") and len(tables(page)["Fruit"]) == 30
    click_on(find(page, "Adding: 50%. Keep at it"))
    hand.settle()
    assert hand.view is None and hand.play.state == 2


def test_a_calendar_turns_its_months_and_offers_no_day_to_come(hand):
    click_on(find(hand.view, "View").group.button(1))
    hand.settle()
    assert not find(hand.view, "Day 2030-03-10").isEnabled()
    assert not find(hand.view, "Later month").isEnabled()
    press_button(hand.view, "Earlier month")
    press_button(hand.view, "Day 2030-02-13")
    hand.settle()
    assert hand.play.state == 13


def test_a_long_table_is_sorted_by_its_headings_and_filtered_by_words(hand):
    header = find(hand.view, "Fruit").horizontalHeader()
    for _ in range(2):
        place = QPoint(header.sectionViewportPosition(1) + 20, 8)
        QTest.mouseClick(header.viewport(), LEFT, PLAIN, place)
        hand.settle()
    QTest.keyClicks(find(hand.view, "Filter"), "1 APPLE")
    hand.settle()
    assert [int(count) for _, count in tables(hand.view)["Fruit"]] == [15, 14, 13, 12, 11, 10, 1]
    assert "7 of 30 rows" in labels(hand.view)
    click_row(hand.view, "Fruit")
    hand.settle()
    assert hand.play.state == 15


def test_a_pages_button_runs_an_action_or_first_asks_a_question(hand):
    hand.button("Add one")
    hand.keys("Ctrl+K")
    hand.button("Add any")
    hand.type("6")
    hand.keys("Return")
    assert hand.play.state == 7


def test_a_chart_answers_to_the_pointer_and_to_keys(hand, hears):
    chart = hand.view.findChild(Chart)
    hand.view.area.ensureWidgetVisible(chart)
    chart.grab()
    QTest.mouseMove(hand.window.windowHandle(), chart.mapTo(hand.window, QPoint(40, 60)))
    assert chart.readings(chart.picked)[-1] == "Mine: 3"
    chart.setFocus()
    hears()
    hand.keys("Home", "End")
    assert hears().endswith("Mine: 9")


def test_the_sheet_beside_the_board_follows_the_game_and_leaves_it_the_keys(hand):
    hand.button("Add one")
    hand.button("Add three")
    assert (hand.heading, hand.message) == ("So far", "You have 4.") and hand.board.hasFocus()
    hand.keys("Alt+N")
    assert hand.heading != "So far"


def test_a_question_that_offers_a_files_name_takes_a_new_file(window, tmp_path):
    hand, named = window(), []
    question = Question(text="Save as", answer=Answer.FILE, value=str(tmp_path / "new.txt"))
    hand.game.front.ask(Prompt("Save", question, named.append))
    hand.dialog.accept()
    assert list(map(Path, named)) == [tmp_path / "new.txt"]


def test_a_joined_series_of_one_value_is_a_dot(qtbot):
    one, none = Trend([3]), Trend([None])
    assert one.grab().toImage() != none.grab().toImage()


def test_blocks_keep_their_order_when_only_some_change(window):
    hand = window()
    context = hand.panel.context
    blocks = Blocks(context, [TextBlock(text=one) for one in "abcd"])
    for texts in ("AbCd", "Ab", "xbyz"):
        blocks.show_blocks([TextBlock(text=one) for one in texts])
        shown = (blocks.lines.itemAt(at).widget() for at in range(len(texts)))
        assert "".join(one.text() for one in shown) == texts
