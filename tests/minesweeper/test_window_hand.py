"""Keys with the mouse, the optional helps, and how a finished board looks."""

from datetime import date
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtWidgets import QApplication

from gamerack.qt.sheets.text import Figure
from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.qt.drawing.painting import banner_box
from support.command import BOARD, WIN, play
from support.contrast import contrast
from support.window import RIGHT, heard, labels, press_button

INPUTS = Path(__file__).with_name("inputs")
STILL = "[Selected]\nAnimations = off\n"


def moves(hand):
    return [move for _, move in hand.play.timeline.moves]


def picture(hand, name):
    layout = hand.board.frame.layout
    return (
        hand.board.viewport().grab(layout.logical(layout.rect(layout.grid.parse(name)))).toImage()
    )


def test_space_acts_under_the_pointer_when_the_mouse_moved_last(window):
    hand = window(board=(INPUTS / "early-fifty-fifty.txt").read_text())
    hand.click("A7")
    hand.click("A3", "A3", button=RIGHT)
    hand.drag("A2")
    hand.keys("Space")
    assert moves(hand)[-1] == "reveal A2" and not hand.play.state.exploded
    hand.drag("B3")
    hand.keys("F")
    assert moves(hand)[-1] == "flag B3" and hand.board.frame.cursor is None


def test_space_acts_on_the_cursor_when_a_key_moved_last_and_never_on_an_unseen_one(window):
    hand = window(board=BOARD)
    assert hand.board.frame.cursor is not None
    hand.drag("A1")
    hand.keys("Down", "Right", "Space")
    assert moves(hand) == ["reveal B2"]
    hand.click("A1", "A1", button=RIGHT)
    hand.drag(QPoint(2, 2))
    hand.keys("Space")
    assert len(moves(hand)) == 3 and hand.board.frame.cursor == 0


@pytest.mark.parametrize(("setting", "row"), [("off", "----"), ("on", "--@@")])
def test_a_click_on_a_full_number_flags_its_cells_if_that_is_wanted(
    window, write_preferences, setting, row
):
    write_preferences(f"[Selected]\nAuto Flag = {setting}")
    hand = window(board=BOARD)
    hand.click("A4", "C4")
    assert hand.rows[3] == row
    hand.keys("Ctrl+Z")
    assert "@" not in hand.rows[3]


def test_the_console_flags_by_a_number_too_and_says_so(board):
    said = play("set auto flag on", "A4", "C4", "review", options=[*board(), "--spoken"]).out
    assert "Flagged D3 and D4; 2 of 3." in said


@pytest.mark.parametrize("setting", ["off", "on"])
def test_finished_numbers_are_dimmed_if_that_is_wanted(window, write_preferences, setting):
    write_preferences(f"{STILL}Dim Finished = {setting}")
    hand = window(board=BOARD)
    hand.click("A4")
    before = picture(hand, "C4"), picture(hand, "A2")
    hand.click("D3", "D4", button=RIGHT)
    assert (picture(hand, "C4") != before[0], picture(hand, "A2")) == (setting == "on", before[1])


def test_the_counter_can_show_the_bombs_left(window, write_preferences):
    write_preferences("[Selected]\nBombs Left = on")
    hand = window(board=BOARD)
    hand.click("A1", button=RIGHT)
    counters = [heard(one) for one in hand.game.play.header.findChildren(Figure) if one.isVisible()]
    assert counters[1:-1] == ["Bombs left: 2"] and play().counters.endswith("Flags: 0/8")


@pytest.mark.parametrize("skin", ["modern", "classic"])
def test_a_lost_board_keeps_right_flags_and_tells_hidden_cells_from_revealed(
    window, write_preferences, skin
):
    write_preferences(f"{STILL}Skin = {skin}")
    hand = window(board=BOARD)
    hand.click("A2")
    hand.click("D3", button=RIGHT)
    seen, flag = picture(hand, "A2"), picture(hand, "D3")
    hand.click("D4")
    hand.keys("Esc")
    hand.click("A1")
    assert hand.rows[1][0] == "1" and picture(hand, "A2") == seen and picture(hand, "D3") == flag
    middle = QPoint(seen.width() // 5, seen.height() // 2)
    assert picture(hand, "B1") != seen
    assert (
        skin == "classic"
        or contrast(picture(hand, "B1").pixelColor(middle).name(), seen.pixelColor(middle).name())
        > 1.2
    )


def test_the_banner_never_hides_the_fatal_cell_and_goes_at_a_click(window):
    hand = window(board=(INPUTS / "banner.txt").read_text())
    hand.click("H1", "E5")
    frame = hand.board.frame
    assert frame.banner
    assert not banner_box(frame).intersects(
        QRectF(frame.layout.rect(frame.layout.grid.parse("E5")))
    )
    hand.click("A1")
    assert not hand.board.frame.banner and hand.board.frame.overlay


def test_the_banner_is_centred_and_goes_after_a_moment(window, monkeypatch, qtbot):
    monkeypatch.setattr("gamerack_minesweeper.qt.canvas.BANNER_MS", 600)
    hand = window(board=BOARD)
    hand.click(*WIN)
    frame = hand.board.frame
    assert (
        banner_box(frame).center() - QRectF(frame.layout.visible).center()
    ).manhattanLength() < 1
    qtbot.waitUntil(lambda: not hand.board.frame.banner)


def test_the_classic_skin_has_no_gaps_and_the_coordinates_can_be_hidden(window, write_preferences):
    write_preferences("[Selected]\nSkin = classic\nCoordinates = off")
    hand = window(board=BOARD)
    tile, visible = picture(hand, "A1"), hand.board.frame.layout.visible
    corners = [tile.pixelColor(x, y) for x in (0, tile.width() - 1) for y in (0, tile.height() - 1)]
    assert all(corner.hsvSaturation() < 8 for corner in corners)
    assert corners[0].lightness() > corners[3].lightness() + 60

    def has_labels():
        above = (
            hand.board.grab()
            .toImage()
            .copy(visible.left(), visible.top() - 22, visible.width(), 20)
        )
        return len({above.pixel(x, 10) for x in range(above.width())}) > 1

    assert not has_labels()
    hand.click("B2")
    hand.keys("H", "H")  # which names a cell
    assert has_labels() and hand.board.frame.layout.visible == visible


def test_the_daily_page_plays_today_shows_the_streak_and_copies_the_result(window):
    def calendar():
        hand.keys("Ctrl+D")
        return hand.view

    hand = window()
    press_button(calendar(), "Play today's")
    hand.settle()
    assert hand.game.play.header.level.text().startswith("Daily") and not hand.game.assisted.text()
    state = hand.play.state
    for cell in [state.start, *cells_of(state.grid.full ^ state.bombs)]:
        hand.game.table.play(f"reveal {state.grid.name(cell)}")
        hand.settle()
    hand.keys("Esc")
    dialog = calendar()
    assert "Streak: 1 day." in " ".join(labels(dialog))
    press_button(dialog, "Copy")
    assert (
        QApplication.clipboard()
        .text()
        .startswith(f"Gamerack Minesweeper daily {date.today()}: won")
    )
    press_button(dialog, "Earlier month")
    press_button(dialog, "1")
    hand.settle()
    assert hand.game.assisted.text().startswith("Practice")


def test_a_forced_guess_is_safe_and_says_so(window, write_preferences):
    write_preferences("[Selected]\nGuesses = fair\nDeal = blind\nDifficulty = hard")
    hand = window()
    hand.click(hand.play.state.grid.name(next(cells_of(hand.play.state.bombs))))
    assert hand.message == "That guess was forced, so it was safe."
    assert hand.controller.level == "8x8, 16 bombs, blind start, fair guesses"


def test_shift_click_flags_a_hidden_cell_and_chords_a_number(window, write_preferences):
    write_preferences("[Selected]\nLeft Click Chords = off\n")
    hand = window(board=BOARD)
    hand.click("B2")
    hand.click("A1", "B2", modifier=Qt.KeyboardModifier.ShiftModifier)
    assert moves(hand) == ["reveal B2", "flag A1", "chord B2"]


@pytest.mark.parametrize(("wraps", "ends"), [("off", "A1"), ("on", "D4")])
def test_the_cursor_wraps_only_if_asked_to(window, write_preferences, wraps, ends):
    write_preferences(f"[Selected]\nWrap Cursor = {wraps}\n")
    hand = window(board=BOARD)
    hand.keys("Home", "Home", "PgUp", "Left", "Up")
    assert heard(hand.board).startswith(ends)


def test_the_pencil_does_not_keep_a_new_game_from_beginning(window):
    hand = window(seed=1)
    hand.keys("D")
    hand.click("D4")
    assert hand.play.state.revealed and not hand.play.shows_marks
