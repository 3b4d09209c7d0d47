"""Screenshots, crops and painting on the window's analysis board."""

from itertools import product

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, QUrl
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.coach.analysis.findings import findings_of
from gamerack_minesweeper.qt.drawing.colours import SAFE
from support.photos import HalfPlayed, drawn, saved, side_by_side
from support.window import LEFT, PLAIN, RIGHT, click_on, find, heard, press_button

ROWS = ["01F1000", "0111011", "000001H", "110012H", "H2112HH", "HHHHHHH"]
FACES = [row.replace("H", "-").replace("F", "@") for row in ROWS]


def pasted(window, content):
    hand, clipboard = window(), QGuiApplication.clipboard()
    if isinstance(content, str):
        clipboard.setText(content)
    else:
        clipboard.setImage(QImage.fromData(saved(content)))
    hand.keys("Ctrl+V")
    return hand


def test_a_pasted_screenshot_stands_beside_its_position_and_its_answer(window):
    hand = pasted(window, drawn(ROWS))
    assert hand.rows == FACES and "is safe" in hand.message
    photo = find(hand.window, "The picture that was read")
    assert not photo.geometry().intersects(hand.board.viewport().geometry())
    hand.keys("F2")
    assert not photo.isVisible() and hand.board.viewport().width() == hand.board.width()


def test_a_dropped_file_is_read(window, tmp_path):
    (path := tmp_path / "shot.JPG").write_bytes(saved(drawn(ROWS), "JPEG"))
    hand, content = window(), QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path))])
    hand.board._exchange.take(content)
    hand.settle()
    assert hand.rows == FACES


def test_a_click_on_a_side_switches_it(window):
    hand = pasted(window, "HHHHHH\n111111")
    assert "A3" in hand.message
    for name in ("left side", "right side"):
        click_on(switch := find(hand.window, f"The board goes on past the {name}"))
        hand.settle()
    assert switch.isChecked() and "prove no cell safe" in hand.message
    hand.keys("Ctrl+Z")
    assert not switch.isChecked()


def test_an_unsure_cell_is_heard_as_one_and_corrected_with_those_like_it(window):
    rows = ["01F10000000001H1", "0411000000000111", "0000000111000000", "11100001F1000111"]
    hand = pasted(window, drawn([*rows, "1H100001110004F1"]))
    hand.keys("Up", "PgUp", "Home", "Down", "Right")
    assert heard(hand.board) == "B2, 4, unsure"
    hand.keys("1")
    assert "4" not in "".join(hand.rows) and "impossible" not in hand.message
    assert "nsure" not in hand.message
    hand.keys("Ctrl+Z")
    press_button(hand.window, "The unsure cells are right")
    hand.settle()
    assert "impossible" in hand.message


def test_dragging_paints_like_the_cell_that_it_began_on(window):
    hand = pasted(window, "0HHHHH\nHHHHHH\nHHHHHH")
    for start, end, button in (("A1", "A5", LEFT), ("C2", "C4", RIGHT)):
        hand.press(start, button)
        hand.drag(end)
        hand.release(end, button)
    assert hand.rows == ["00000-", "------", "-@@@--"]


def test_the_answer_is_copied_as_a_picture(window):
    hand = pasted(window, drawn(ROWS))
    hand.keys("Ctrl+Shift+C")
    image = QGuiApplication.clipboard().image()
    colours = {
        image.pixelColor(x, y).name()
        for x in range(0, image.width(), 3)
        for y in range(0, image.height(), 3)
    }
    assert SAFE in colours and "on the clipboard" in hand.message


def test_when_no_board_is_found_the_player_marks_its_corners_in_the_same_window(window):
    hand = pasted(window, drawn(["H1", "HH"]))
    assert not any(one.isVisible() for one in hand.window.findChildren(QDialog))
    assert "drag from one corner" in hand.message
    picture = find(hand.window, "The whole picture")
    for name in ("Columns", "Rows"):
        find(hand.window, name).setValue(2)
    start, end = (
        (picture._origin + QPointF(at, at) * picture._scale).toPoint() for at in (40, 104)
    )
    QTest.mousePress(picture, LEFT, PLAIN, start)
    QTest.mouseMove(picture, end)
    QTest.mouseRelease(picture, LEFT, PLAIN, end)
    hand.settle()
    assert hand.rows == ["-1", "--"]


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "JPEG"])
def test_a_turned_picture_is_shown_as_it_is_read(window, tmp_path, kind):
    exif, image = Image.Exif(), drawn(ROWS)
    exif[0x112] = 6
    (path := tmp_path / f"shot.{kind}").write_bytes(
        saved(image.rotate(90, expand=True), kind, exif=exif)
    )
    hand, content = window(), QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path))])
    hand.board._exchange.take(content)
    hand.settle()
    assert hand.rows == FACES and hand.board._exchange.pixels().size().toTuple() == image.size


def test_pixels_are_pasted_when_their_link_leads_to_no_file(window, tmp_path):
    hand, content = window(), QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(tmp_path / "gone.png"))])
    content.setImageData(QImage.fromData(saved(drawn(ROWS))))
    hand.board._exchange.take(content)
    hand.settle()
    assert hand.rows == FACES


def has_ticks(widget):
    image = widget.grab().toImage()
    places = product(range(0, image.width(), 2), range(0, image.height(), 2))
    return any(image.pixelColor(x, y).name() == SAFE for x, y in places)


def test_a_button_settles_a_doubtful_edge_and_the_ticks_go_on_the_picture(window):
    hand = pasted(window, drawn(["HHHHHHHH", "11111111", "00000000"], frame=False))
    photo = find(hand.window, "The picture that was read")
    assert "Is this the board's left edge?" in hand.message and not has_ticks(photo)
    press_button(hand.window, "Yes")
    hand.settle()
    assert "A3 is safe" in hand.message and has_ticks(photo)


def test_a_button_reads_the_other_of_two_boards(window):
    hand = pasted(window, side_by_side(drawn(HalfPlayed(1, 12, 10, 20).rows), drawn(ROWS)))
    assert len(hand.rows) == 10
    press_button(hand.window, "Read the next board")
    hand.settle()
    assert hand.rows == FACES


@pytest.mark.parametrize("leaves", [False, True])
def test_a_picture_of_the_whole_screen_is_not_read_for_our_own_board(window, leaves):
    hand = pasted(window, drawn(ROWS))
    later = [*ROWS[:5], "1HHHHHH"]
    game, ours = QImage.fromData(saved(drawn(later))), hand.window.grab().toImage()
    screen = QImage(ours.width() + game.width() + 40, ours.height() + 30, ours.format())
    screen.fill(0xFF000000)
    with QPainter(screen) as painter:
        painter.drawImage(5, 60, game)
        painter.drawImage(game.width() + 33, 21, ours)
    QGuiApplication.clipboard().setImage(screen)
    hand.keys(*["Ctrl+G"] * leaves)
    hand.keys("Ctrl+V")
    assert hand.rows[5] == "1------" and hand.play.state.seen.pick == (1, 1)


def test_a_click_on_a_tick_explains_that_cell(window):
    hand = pasted(window, drawn(ROWS))
    seen = hand.play.state.seen
    for cell in cells_of(findings_of(seen).safe):
        hand.click(name := seen.grid.name(cell), name)
        assert f" {name} is safe." in hand.message and hand.rows == FACES


def test_odds_that_cannot_be_had_say_why(window):
    hand = pasted(window, drawn(ROWS, frame=False))
    hand.keys("O")
    assert "Odds need the whole board" in hand.message


def test_the_answer_comes_back_when_the_odds_go_and_no_ring_competes_with_it(window):
    hand = pasted(window, drawn(ROWS))
    assert hand.board.frame.cursor is None
    hand.keys("O", "O")
    assert "is safe" in hand.message


def test_a_typed_number_of_columns_takes_the_place_of_auto(window):
    hand = pasted(window, Image.new("RGB", (300, 200), "white"))
    (field := find(hand.window, "Columns")).setFocus()
    hand.qtbot.waitUntil(field.lineEdit().hasSelectedText)
    QTest.keyClicks(field, "6")
    assert field.value() == 6


def test_a_number_is_typed_into_the_cell_that_is_pointed_at_in_the_picture(window):
    hand = pasted(
        window, drawn(["H" * 7, "H1HHHHH", "H" * 7, "HHH2HHH", "H" * 7, "HH1HH3H", "H" * 7])
    )
    photo = find(hand.window, "The picture that was read")
    QTest.mouseMove(photo, photo.rect().center())
    hand.keys("4")
    assert hand.rows[3] == "---4---"


def test_a_click_in_the_picture_is_one_on_that_cell_of_the_board(window):
    hand = pasted(window, drawn(["H" * 7] * 4 + ["1" * 7, "0" * 7, "0" * 7]))
    photo = find(hand.window, "The picture that was read")
    hand.controller.type_line("edge=all")
    hand.settle()
    QTest.mouseClick(photo, LEFT, pos=photo.rect().center())
    hand.settle()
    assert hand.message.startswith("D4 is a bomb.")
    hand.button("Why?")
    assert hand.heading.startswith("Step 1 of")
    hand.click("A1")
    assert "Only your own game can reveal A1" in hand.message


def test_one_count_beside_the_corners_gives_the_other(window):
    hand = pasted(window, drawn(["H1H", "HHH"]))
    for name, value in {"Left": 40, "Top": 40, "Right": 136, "Bottom": 104, "Rows": 2}.items():
        find(hand.window, name).setValue(value)
    hand.button("Read")
    assert hand.rows == ["-1-", "---"]


def test_a_number_that_is_typed_beside_the_pictures_cells_changes_none(window):
    hand = pasted(window, drawn(ROWS))
    photo = find(hand.window, "The picture that was read")
    QTest.mouseMove(photo, QPoint(1, 1))  # to QTest, (0, 0) means the centre
    hand.keys("4")
    assert hand.rows == FACES
    hand.keys("Down", "4")
    assert "4" in "".join(hand.rows)


def test_a_proofs_numbers_are_ringed_on_the_picture(window):
    def has_a_ring():
        image, inks = photo.grab().toImage(), str(hand.board.frame.colours.shades).lower()
        places = product(range(0, image.width(), 2), range(image.height()))
        return any(image.pixelColor(x, y).name() in inks for x, y in places)

    hand = pasted(window, drawn(ROWS))
    photo = find(hand.window, "The picture that was read")
    assert not has_a_ring()
    press_button(hand.window, "Why?")
    hand.settle()
    assert has_a_ring()


def test_the_key_that_is_named_for_a_bomb_marks_one(window):
    hand = pasted(window, drawn(ROWS))
    hand.keys("Down", "End", "PgDown", "M")
    assert hand.play.state.seen.shown_bombs


def test_a_typed_number_that_cannot_be_is_named_with_undo(window):
    hand = pasted(window, drawn(ROWS))
    hand.controller.type_line("A1=8")
    hand.settle()
    assert "impossible" in hand.message and "your change to A1 was a slip" in hand.message


def test_words_on_the_clipboard_get_no_list_of_formats(window):
    assert "That was text with no board in it." in pasted(window, "hello").message


def test_a_picture_is_given_its_total_but_never_another_size(window):
    hand = pasted(window, drawn(ROWS))
    hand.controller.type_line("edge=all")
    hand.settle()
    offered = {one.label: one.question for one in hand.play.status.suggestions}
    assert "Size and bombs" not in offered and len(offered["Set the bomb total"].fields) == 1
