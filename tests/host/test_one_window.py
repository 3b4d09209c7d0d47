"""One window of one size, at every place and ending of every game, in which nothing is adrift."""

import re

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QPushButton, QScrollArea

from gamerack.qt.sheets.table import TableView
from gamerack_minesweeper.board.grid import cells_of
from support.command import BOARD, WIN, play
from support.window import LEFT, PLAIN, click_on, find, heard, labels

LOSS = "# start: A4\n*...\n....\n....\n..**"


def box(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def type_line(hand, line):
    hand.controller.type_line(line)
    hand.settle()


class Watch:
    """Checks the window after each step."""

    def __init__(self, hand, size):
        hand.window.resize(size)
        hand.settle()
        self.hand, self.window, self.size, self.board = hand, hand.window, size, None

    def __call__(self, same_board=True):
        hand = self.hand
        hand.settle()
        assert [one for one in QApplication.topLevelWidgets() if one.isVisible()] == [self.window]
        assert self.window.size() == self.size and not hand.controller.fault
        if not hand.view:
            assert not same_board or box(hand.board) == self.board, hand.message
            self.board = box(hand.board)
        for one in self.window.findChildren(QPushButton) + self.window.findChildren(QLabel):
            if one.isVisible() and one.text():
                assert 0 <= box(one).left() <= box(one).right() < self.size.width(), one.text()
                assert one.width() >= one.minimumSizeHint().width() - 2, one.text()
                assert one.height() >= one.heightForWidth(one.width()) - 1, one.text()
        mains = [one for one in self.window.findChildren(QPushButton, "primary") if one.isVisible()]
        assert len(mains) <= 1

    def visit_every_place(self):
        hand, places = self.hand, self.hand.controller.places
        for place in places.rail[1:]:
            click_on(find(hand.game.rail, place.label))
            for page in places.pages(place):
                hand.controller.open(page)
                self()
                assert hand.place == place.name and not hand.board.isVisible()
            hand.keys("Esc")
            self()
            assert hand.board.hasFocus()

    def review(self):
        self.hand.keys("Ctrl+E")
        self()
        assert self.hand.view.slider.hasFocus()
        self.hand.keys("Esc")
        self()


@pytest.mark.parametrize(
    ("size", "fold"),
    [
        ((1200, 700), "off"),
        ((1920, 1040), "off"),
        ((900, 490), "off"),
        ((1200, 700), "on"),
        ((760, 700), "off"),
    ],
)
def test_every_place_and_ending_of_every_game(window, now, size, fold):
    hand = window(seed=1)
    watch = Watch(hand, QSize(*size))
    type_line(hand, f"set fold {fold}")
    watch(same_board=False)
    hand.click("D4")
    watch.visit_every_place()
    for key in ("H", "H", "N", "Esc", "O", "O", "F4", "Esc", "Alt+P", "Alt+C", "Ctrl+Z"):
        hand.keys(key)
        watch()
    state = hand.play.state
    hand.click(state.grid.name(next(cells_of(state.bombs))))
    watch()
    watch.review()
    hand.keys("Alt+C")
    hand.click("A2")
    watch()
    assert hand.panel.isAncestorOf(hand.dialog) and not box(hand.dialog).intersects(watch.board)
    hand.keys("Shift+A", "Return")
    type_line(hand, "set figures on")
    watch.review()
    for line in ("lesson 1", "puzzle", "analyze new", "daily"):
        type_line(hand, line)
        watch(same_board=False)
        hand.keys("H")
        watch()

    hand.keys("Ctrl+G")
    hand.button("2048")
    watch(same_board=False)
    watch.visit_every_place()
    while not hand.play.status.over:
        for request in ("left", "down", "right", "up"):
            hand.controller.type_line(request)
    watch()
    assert hand.heading.startswith("You scored")
    hand.keys("Esc")
    watch.review()

    hand.keys("Ctrl+G")
    hand.button("Pairs")
    watch(same_board=False)
    watch.visit_every_place()
    cards = hand.play.state.cards
    for at in sorted(range(len(cards)), key=cards.__getitem__):
        type_line(hand, f"{'ABC'[at // 4]}{at % 4 + 1}")
        watch()
    assert hand.heading.startswith("You won in 6 moves.")


def test_the_game_menu_is_short(window):
    hand = window()
    game = hand.game.menus.bar.findChild(QMenu)
    entries = [one for one in game.actions() if not one.isSeparator()]
    assert len(entries) <= 14 and not game.findChildren(QMenu)


def test_the_size_and_being_maximised_last_across_runs_and_games(window):
    hand = window()
    hand.window.resize(640, 500)
    hand.keys("F11")
    assert hand.window.isFullScreen()
    hand.keys("F11", "Alt+Q")
    hand = window("2048")
    assert hand.window.size() == QSize(640, 500)
    hand.window.showMaximized()
    hand.keys("Alt+Q")
    assert window(None).window.isMaximized()


def test_the_window_grows_only_for_a_level_whose_cells_would_be_too_small(window):
    hand = window()
    hand.window.resize(520, 500)
    hand.keys("Ctrl+1")
    assert hand.window.size() == QSize(520, 500)
    hand.keys("Ctrl+3")
    grown = hand.window.size()
    assert grown.width() > 520 and hand.board.frame.layout.side >= 18
    hand.keys("Ctrl+1")
    assert hand.window.size() == grown


def test_in_a_wide_window_the_words_are_larger_and_next_to_the_board(window):
    hand = window(board=LOSS)
    hand.click("A4", "D4")
    sizes = []
    for size in ((1200, 700), (1920, 1040)):
        hand.window.resize(*size)
        hand.settle()
        [text] = (
            one
            for one in hand.panel.findChildren(QLabel)
            if one.isVisible() and "orange" in one.text()
        )
        sizes.append(text.font().pointSizeF())
    layout = hand.board.frame.layout
    edge = box(hand.board).left() + layout.logical(layout.visible).right()
    assert sizes[1] > 1.4 * sizes[0] and box(hand.panel).left() - edge < 160


def test_a_loss_names_no_cell_except_to_a_screen_reader(window, write_preferences, hears):
    write_preferences("[Selected]\nCoordinates = off")
    hand = window(board=LOSS)
    hand.click("A4", "D4")
    assert not any(re.search(r"\b[A-D][1-4]\b", text) for text in labels(hand.window))
    assert "D4 was certainly a bomb" in hears()


def test_a_page_is_as_it_was_left_after_a_replay(window):
    play(*["2", "5", "A1"] * 30)
    hand = window()
    hand.keys("Ctrl+L")
    QTest.keyClicks(find(hand.view, "Filter"), "lost")
    hand.settle()
    (table := hand.view.findChild(TableView)).setFocus()
    hand.keys("Ctrl+End")
    top = table.verticalScrollBar().value()
    hand.keys("Return")
    assert heard(hand.view).startswith("Review")
    hand.button("Back")
    assert top and table.verticalScrollBar().value() == top and table.hasFocus()
    assert find(hand.view, "Filter").text() == "lost"


def test_a_mark_on_the_slider_is_clicked_and_the_review_is_back_after_the_shortest_way(window):
    hand = window(board="# start: A4\n*...\n....\n")
    hand.click("A4")
    hand.controller.play("flag B1"), hand.controller.play("flag B1")
    hand.click("A1")
    hand.keys("Ctrl+E", "Home")
    slider = (review := hand.view).slider
    QTest.mouseClick(slider, LEFT, PLAIN, QPoint(slider.width() * 3 // 4 - 4, 4))
    assert slider.value() == 3 and not review.viewer.scene().trail
    hand.button("Speed")
    hand.button("Watch the shortest way")
    assert hand.view is not review
    hand.keys("Esc")
    assert hand.view is review


@pytest.mark.parametrize("page", ["Time", "Counts"])
def test_the_review_of_an_expert_win_fits_the_usual_window(window, now, page):
    hand = window(seed=1)
    hand.window.resize(1200, 700)
    hand.game.run.is_newcomer = False
    type_line(hand, "set figures on")
    hand.keys("Ctrl+3", "Space")
    state = hand.play.state
    for cell in cells_of(state.grid.full & ~state.bombs):
        now.ms += 200
        hand.controller.play(f"reveal {state.grid.name(cell)}")
    hand.settle()
    hand.keys("Esc", "Ctrl+E")
    hand.button(page)
    assert not hand.panel.findChild(QScrollArea).verticalScrollBar().maximum()


def test_enter_plays_from_the_chooser_after_the_focus_has_passed_its_button(window):
    hand = window()
    hand.keys("F4", "Down", "Shift+Tab", "Tab", "Return")
    assert not hand.dialog and hand.controller.level == "Beginner"


def test_the_letter_keys_of_a_board_do_nothing_at_another_place(window):
    hand = window(board=BOARD)
    hand.click(WIN[0])
    hand.keys("F1", "H", "O", "P", "N", "M")
    assert hand.place == "help" and not hand.play.paused and not hand.play.assists[1:]
    find(hand.game.rail, "Play").setFocus(Qt.FocusReason.TabFocusReason)
    hand.keys("Return")
    assert hand.board.hasFocus()


def test_the_keys_go_with_the_player_from_the_panel_to_a_page(window):
    hand = window(board=BOARD)
    for _ in range(3):
        hand.click(*WIN)
        find(hand.panel, "New game").setFocus()
        hand.keys("Ctrl+T")
        hand.game.play.draw_words()
        if hand.dialog:
            hand.dialog.reject()
        assert hand.view.isAncestorOf(hand.window.focusWidget())
        hand.keys("Esc", "Alt+R")
