"""The board under a real mouse, finger and keyboard."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAccessible, QDragEnterEvent, QDropEvent, QInputDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.qt.board import LONG_TOUCH_MS
from support.command import BOARD, WIN
from support.window import CONTROL, LEFT, MIDDLE, PLAIN, RIGHT, heard, press_button

HIDDEN = ["----"] * 4
LARGE = "\n".join(["*." * 127 + "*", *["." * 255] * 254])


@pytest.fixture
def hand(window):
    return window(board=BOARD)


def pressed(hand):
    frame = hand.board.frame
    return [frame.shown.grid.name(cell) for cell in cells_of(frame.pressed)]


def moves(hand):
    return [move for _, move in hand.play.timeline.moves]


def test_a_win_and_a_loss(hand):
    hand.click("D3", button=RIGHT)
    hand.click("B2", "A1")
    assert hand.rows == ["*100", "1100", "0122", "01BB"] and hand.board.frame.banner
    hand.keys("Alt+R")
    hand.click(*WIN)
    assert hand.rows == ["@100", "1100", "0122", "01@@"] and hand.heading.startswith("You won")


def test_a_press_follows_a_drag_and_acts_on_release(hand):
    hand.press("A1")
    assert pressed(hand) == ["A1"] and hand.rows == HIDDEN
    hand.drag("B2")
    assert pressed(hand) == ["B2"]
    hand.release("B2")
    assert moves(hand) == ["reveal B2"] and not pressed(hand)


def test_releasing_off_the_grid_cancels_and_its_last_pixel_is_a_cell(hand):
    corner = hand.board.frame.layout.visible.bottomRight()
    for outside in (QPoint(3, 3), QPoint(-30, -30), corner + QPoint(1, 1)):
        hand.press("B2")
        hand.drag(outside)
        assert not pressed(hand)
        hand.release(outside)
    hand.click(QPoint(3, 3))
    hand.click(corner, button=RIGHT)
    assert moves(hand) == ["flag D4"]


def test_a_flag_acts_on_press(hand):
    hand.press("A1", RIGHT)
    hand.settle()
    assert moves(hand) == ["flag A1"]
    hand.release("B2", RIGHT)
    assert moves(hand) == ["flag A1"]


def test_both_halves_of_a_double_click_count(hand):
    QTest.mouseDClick(hand.window.windowHandle(), RIGHT, PLAIN, hand.point("A1"))
    hand.click("B2", "C2")
    assert moves(hand) == ["flag A1", "clear A1", "reveal B2", "reveal C2"]


@pytest.mark.parametrize("down", [(LEFT, RIGHT), (RIGHT, LEFT)])
@pytest.mark.parametrize("up", [(LEFT, RIGHT), (RIGHT, LEFT)])
def test_both_buttons_make_one_chord_in_any_order(hand, down, up):
    hand.click("A2")
    hand.click("A1", button=RIGHT)
    for button in down:
        hand.press("A2", button)
    assert pressed(hand) == ["A3", "B1", "B2", "B3"]
    hand.release("A2", up[0])
    hand.drag("D4")
    hand.release("D4", up[1])
    assert moves(hand)[2:] == ["chord A2"] and not hand.play.replay().idled


@pytest.mark.parametrize(
    ("setting", "button", "chords"),
    [("on", LEFT, True), ("off", LEFT, False), ("off", MIDDLE, True)],
)
def test_a_click_on_a_number_chords(window, write_preferences, setting, button, chords):
    write_preferences(f"[Selected]\nLeft Click Chords = {setting}")
    hand = window(board=BOARD)
    hand.click("A2")
    hand.click("A1", button=RIGHT)
    hand.press("A2", button)
    assert bool(pressed(hand)) == chords
    hand.release("A2", button)
    assert (moves(hand)[-1] == "chord A2") == chords


def test_flagging_needs_no_right_button(hand, qtbot):
    hand.click("A1", modifier=CONTROL)
    press_button(hand.window, "Flag mode")
    hand.click("D3")
    hand.keys("M")
    hand.press("B2")
    qtbot.wait(LONG_TOUCH_MS + 100)  # holding a mouse button is no long touch
    hand.release("B2")
    assert moves(hand) == ["flag A1", "flag D3", "reveal B2"]


def test_a_tap_reveals_a_long_touch_flags_and_a_drag_does_neither(hand, qtbot):
    screen, top = QTest.createTouchDevice(), hand.window.windowHandle()

    def touch(step, cell):
        getattr(QTest.touchEvent(top, screen), step)(0, hand.point(cell), top).commit()
        hand.settle()

    touch("press", "A1")
    qtbot.waitUntil(lambda: moves(hand) == ["flag A1"])
    for step in ("release A1", "press C1", "move C3", "release C3", "press B2", "release B2"):
        touch(*step.split())
    assert moves(hand) == ["flag A1", "reveal B2"]


@pytest.mark.parametrize("fingers", [1, 2])
def test_fingers_on_a_trackpad_play_nothing_and_spoil_no_click(hand, qtbot, fingers):
    pad, top = QTest.createTouchDevice(QInputDevice.DeviceType.TouchPad), hand.window.windowHandle()

    def touch(step):
        event = QTest.touchEvent(top, pad, False)
        for finger in range(fingers):
            getattr(event, step)(finger, hand.point("C1"), top)
        event.commit()
        hand.settle()

    hand.press("B2")
    touch("press")
    qtbot.wait(LONG_TOUCH_MS + 100)
    hand.release("B2")
    touch("release")
    assert moves(hand) == ["reveal B2"]


def test_question_marks_are_optional(window, write_preferences):
    write_preferences("[Selected]\nQuestion Marks = on")
    hand = window(board=BOARD)
    seen = []
    for _ in range(3):
        hand.click("A1", button=RIGHT)
        seen.append((hand.rows[0][0], hand.play.status.counters[0].text))
    assert seen == [("@", "1/3"), ("?", "0/3"), ("-", "0/3")]


def test_a_game_is_won_by_keyboard_and_heard_by_a_screen_reader(hears, hand):
    assert heard(hand.board.parent()) == "4 by 4, 3 bombs"
    assert QAccessible.queryAccessibleInterface(hand.board).role() == QAccessible.Role.Paragraph
    hand.keys("Up", "Left")
    assert heard(hand.board) == "B2, hidden" and hand.board.frame.cursor is not None
    hears()
    hand.keys("Space")
    assert (heard(hand.board), hears()) == ("B2, 1", "")  # its new name has said it all
    hand.keys("Home", "Left")
    assert hears() == "Left edge."
    hand.keys("PgUp", "F")
    assert (heard(hand.board), hears()) == ("A1, flag", "Flagged A1; 1 of 3.")
    hand.keys("Down", "Right", "Return")
    assert hears().startswith("Opened 12 cells. A2: 1. A3: blank. B1: 1.")
    assert hand.play.status.outcome == "won"


def test_keys_read_the_board_and_each_change_of_game_is_spoken(hears, hand):
    hand.keys("Up", "Left", "Space")
    hears()
    for key, words in {
        "L": "B2: 1. Around it: A1 hidden, A2 hidden,",
        "R": "Row B: B1 hidden, B2 1, B3 hidden, B4 hidden.",
        "C": "Column 2: A2 hidden, B2 1, C2 hidden, D2 hidden.",
        "E": "B2: 1; hidden A1, A2, A3, B1, B3, C1, C2 and C3.",
        "F3": "Moves: 1. Flags: 0 of 3. Time: 0:0",
        "Ctrl+Z": "Undone. B2: hidden.",
        "Ctrl+Shift+Z": "Redone. B2: 1.",
        "Alt+R": "Restarted: 4 by 4, 3 bombs.",
        "F2": "New game: 8 by 8, 8 bombs.",
    }.items():
        hand.keys(key)
        assert words in hears()


def test_peek_lasts_until_the_next_click(hand):
    hand.keys("Alt+P")
    assert hand.rows == ["B100", "1100", "0122", "01BB"]
    hand.click("B2")
    assert hand.rows == ["----", "-1--", "----", "----"]


ONE_TWO_ONE = "# start: A1\n.....\n.....\n.*.*.\n*...*\n.*...\n"


def test_h_nudges_then_answers_then_steps_through_the_proof(window):
    hand = window(board=ONE_TWO_ONE)
    hand.click("A1")
    hand.keys("H")
    assert hand.message.startswith("Inside the yellow outline, compare numbers that share")
    assert hand.board.frame.overlay.group and not hand.board.frame.overlay.safe
    hand.keys("H")
    assert hand.message.startswith("The ticked cells are safe. It is a 1-2-1")
    assert [len(shade.cells) for shade in hand.board.frame.overlay.shades] == [0, 0, 0]  # no tartan
    hand.button("Why?")
    assert hand.message.endswith("marked red is a bomb.") and hand.heading == "Step 1 of 3"
    hand.keys("H", "N", "B")
    assert hand.heading == "Step 2 of 3" and hand.board.frame.overlay.known_bombs
    hand.keys("Space")
    assert hand.rows[2] == "2----" and hand.board.frame.overlay is None
    hand.keys("N", "H")
    assert hand.message.startswith("Inside the")


def test_the_odds_stay_on_from_move_to_move_and_give_way_to_a_hint(window):
    hand = window(board=ONE_TWO_ONE)
    hand.click("A1")
    press_button(hand.window, "Odds")
    hand.settle()
    hand.keys("Home", "Down", "Down", "Right")
    assert heard(hand.board) == "C2, hidden, certain bomb"
    hand.click("C1")
    hand.keys("Down")
    assert heard(hand.board) == "D1, hidden, 50%"
    hand.keys("H", "Esc")
    assert hand.board.frame.overlay.odds
    for key in ("O", "O", "Alt+R"):
        hand.keys(key)
    hand.click("A1")
    assert hand.board.frame.overlay is None and not hand.game.menus.own["odds"][1].isChecked()


def test_the_odds_leave_a_proven_flagged_bomb_as_it_is(window):
    hand = window(board=ONE_TWO_ONE)
    hand.click("A1")
    hand.click("C2", button=RIGHT)
    hand.qtbot.waitUntil(lambda: hand.board.frame.ripple is None)
    layout = hand.board.frame.layout

    def pictures():
        boxes = (layout.logical(layout.rect(layout.grid.parse(name))) for name in ("C2", "C4"))
        return [hand.board.viewport().grab(box).toImage() for box in boxes]

    before = pictures()
    hand.keys("O")
    assert [one == other for one, other in zip(before, pictures(), strict=True)] == [True, False]


def test_the_viewer_lists_the_notes_steps_through_one_and_shows_the_odds(window):
    hand = window(board=ONE_TWO_ONE)
    hand.click("A1", "E5", "C2")
    hand.keys("Ctrl+E")
    viewer = hand.view
    assert [note.label for _, note in viewer.notes.entries] == ["Needless guess", "Certain bomb"]
    assert viewer.notes.currentRow() == 1
    first = viewer.notes.visualItemRect(viewer.notes.item(0)).center()
    QTest.mouseClick(viewer.notes.viewport(), LEFT, pos=first)
    assert viewer.slider.value() == 1 and "needless guess" in hand.message
    hand.keys("N")
    assert hand.message.startswith("The 2 at B3 needs 2 bombs")
    hand.keys("O", ".")
    assert viewer.board.frame.overlay.odds.safe and viewer.slider.value() == 2


def test_cells_stay_square_and_fill_the_window(hand):
    hand.window.resize(1100, 700)
    hand.settle()
    visible = hand.board.frame.layout.visible
    assert visible.width() == visible.height() > hand.board.height() - 30


def test_a_large_board_scrolls_and_zooms(window):
    hand = window(board=LARGE)
    fitted = hand.board.frame.layout.side
    hand.keys("End", *["PgDown"] * 13)
    hand.click("IU255", button=RIGHT)
    assert moves(hand) == ["flag IU255"]
    sides = []
    for key in ("Ctrl++", "Ctrl+0", "Ctrl+-"):
        hand.keys(key)
        sides.append(hand.board.frame.layout.side)
    assert sides[0] > sides[1] == fitted > sides[2]
    spot = QPointF(200, 200)
    under = hand.board.frame.layout.cell_at(spot)
    turn = (
        QPoint(),
        QPoint(0, 480),
        Qt.MouseButton.NoButton,
        CONTROL,
        Qt.ScrollPhase.NoScrollPhase,
    )
    QApplication.sendEvent(hand.board.viewport(), QWheelEvent(spot, spot, *turn, False))
    assert hand.board.frame.layout.side > fitted and hand.board.frame.layout.cell_at(spot) == under


def test_an_id_is_copied_and_pasted(window):
    hand = window()
    hand.click("D4")
    bombs = hand.play.state.bombs
    hand.keys("Ctrl+C")
    press_button(hand.dialog, "Go ahead")
    hand.settle()
    assert QApplication.clipboard().text().startswith("8x8:3,3,m") and hand.play.assisted
    hand.keys("F2", "Ctrl+V")
    assert hand.play.state.bombs == bombs and hand.message == "Start at D4."
    QApplication.clipboard().setText("4x4:u80")
    hand.keys("Ctrl+V")
    assert "hex digits" in hand.message and hand.play.state.bombs == bombs


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # PySide6 6.8 takes only a QPoint
def test_a_board_is_saved_opened_and_dropped(window, tmp_path):
    def choose(key):
        hand.keys(key)
        [dialog] = (one for one in hand.board.findChildren(QFileDialog) if one.isVisible())
        hand.type(str(path))
        dialog.accept()
        hand.settle()

    hand, path = window(), tmp_path / "shared board.mbf"
    hand.click("D4")
    bombs = hand.play.state.bombs
    choose("Ctrl+S")
    press_button(hand.dialog, "Go ahead")
    hand.settle()
    assert hand.play.assisted and path.stat().st_size == 20
    hand.keys("F2")
    choose("Ctrl+O")
    assert hand.play.state.bombs == bombs
    hand.keys("F2")
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(path)])
    for event in (QDragEnterEvent, QDropEvent):
        drag = event(hand.point("D4"), Qt.DropAction.CopyAction, content, LEFT, PLAIN)
        QApplication.sendEvent(hand.window.windowHandle(), drag)
    hand.settle()
    assert hand.play.state.bombs == bombs


def test_a_no_guess_deal_that_cannot_be_met_lets_the_player_choose(window, write_preferences):
    write_preferences("[Standard Board]\ntight = 5x5x23\n[Selected]\nDeal = no-guess")
    hand = window()
    hand.click("C3")
    press_button(hand.dialog, "Play an ordinary board, which may need a guess")
    hand.settle()
    assert hand.play.record.header.hall.startswith("5x5x23, opening") and hand.rows[2][2] in "78"
