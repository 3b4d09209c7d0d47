"""What the board looks like."""

import pytest
from PySide6.QtGui import QColor, QGuiApplication, QImage
from PySide6.QtTest import QTest

from gamerack.qt import theme
from gamerack_minesweeper.console import tiles
from gamerack_minesweeper.images import FOLDER
from gamerack_minesweeper.qt.drawing import colours
from gamerack_minesweeper.qt.drawing.pieces import MAX_BACKGROUND_BYTES, START, Pieces
from gamerack_minesweeper.rules.display import Face
from support.command import BOARD, WIN
from support.contrast import contrast, mix
from support.photos import HalfPlayed, drawn, saved
from support.window import RIGHT, find

STILL = "[Selected]\nAnimations = off"


def pixel(hand, cell):
    return hand.window.grab().toImage().pixelColor(hand.point(cell))


@pytest.mark.parametrize("look", [colours.LIGHT, colours.DARK])
@pytest.mark.parametrize("picture", ["black", "white"])
@pytest.mark.parametrize("strength", [colours.FAINT, 1 - colours.PLATE])
def test_numbers_have_enough_contrast_over_any_background(look, picture, strength):
    behind = mix(look.ground, picture, strength)
    assert min(contrast(number, behind) for number in look.numbers) >= 4.5


@pytest.mark.parametrize("look", [theme.LIGHT, theme.DARK])
def test_the_windows_text_has_enough_contrast(look):
    inks, grounds = (look.text, look.muted, look.danger), (look.window, look.card, look.tint)
    assert min(contrast(ink, ground) for ink in inks for ground in grounds) >= 4.5
    assert contrast(look.on_accent, look.accent) >= 4.5


def test_no_two_faces_differ_by_colour_alone(qapp, tmp_path):
    pieces = Pieces(tmp_path)
    pieces.set_look(32, colours.LIGHT, plates=True)

    def edges(face):
        grey = pieces.tiles[face].toImage().convertToFormat(QImage.Format.Format_Grayscale8)
        shades = bytes(grey.constBits())
        return {at for at in range(len(shades) - 1) if abs(shades[at] - shades[at + 1]) > 30}

    shapes = [edges(face) for face in [*Face, *"12345678", START]]
    assert all(len(a ^ b) > 15 for at, a in enumerate(shapes) for b in shapes[:at])


def test_the_background_is_small_faint_in_play_and_bright_after_a_win(window, write_preferences):
    write_preferences(STILL)
    hand = window(board=BOARD)
    hand.click(WIN[0])
    faint = pixel(hand, "A3")
    hand.click(WIN[1])
    assert pixel(hand, "A3").hsvSaturation() > 4 * faint.hsvSaturation() > 0
    assert (FOLDER / "background.svg").stat().st_size <= MAX_BACKGROUND_BYTES


def test_the_players_images_replace_ours_unless_they_are_unfit(window, data):
    images = data / "minesweeper" / "images"
    images.mkdir(parents=True)
    green = QImage(8, 8, QImage.Format.Format_RGB32)
    green.fill(QColor("lime"))
    green.save(str(images / "Flag.png"))
    (images / "bomb.svg").write_text("<svg")
    (images / "background.png").write_bytes((images / "Flag.png").read_bytes() + bytes(300_000))
    hand = window(board=BOARD)
    assert "bomb.svg cannot be read" in hand.message and "png is over 256 KB" in hand.message
    hand.click("A1", button=RIGHT)
    assert pixel(hand, "A1") == QColor("lime")


@pytest.mark.parametrize("setting", ["on", "off"])
def test_animations_never_hold_up_input_and_can_be_turned_off(
    window, write_preferences, monkeypatch, setting
):
    monkeypatch.setattr("gamerack_minesweeper.qt.drawing.frame.monotonic", lambda: 0)
    write_preferences(f"[Selected]\nAnimations = {setting}")
    hand = window(board=BOARD)
    hand.click("A4")
    assert bool(hand.board.frame.ripple) == (setting == "on")
    hand.click("A1")
    assert hand.rows[0] == "*100" and bool(hand.board.frame.ripple) == (setting == "on")


@pytest.mark.parametrize("animations", ["on", "off"])
def test_repainting_only_what_changed_leaves_the_same_picture(
    window, write_preferences, qtbot, animations
):
    write_preferences(f"[Selected]\nAnimations = {animations}\nStandard Board = expert")
    hand = window(seed=8)
    hand.keys("Space", "H", "Right", "Down", "F", "Ctrl+Z")
    state = hand.play.state
    for cell in (state.grid.cell(row, column) for row in (1, 8, 14) for column in range(0, 30, 2)):
        if state.blanks >> cell & 1:
            hand.click(state.grid.name(cell))
    qtbot.waitUntil(lambda: hand.board.frame.ripple is None)
    hand.settle()
    on_screen = hand.window.screen().grabWindow(hand.window.winId()).toImage()
    afresh = hand.window.grab().toImage().convertToFormat(on_screen.format())
    area = hand.board.rect().translated(hand.board.mapTo(hand.window, hand.board.rect().topLeft()))
    assert on_screen.copy(area) == afresh.copy(area)


@pytest.mark.parametrize("look", [colours.CLASSIC_LIGHT, colours.CLASSIC_DARK, colours.DARK])
def test_the_odds_can_be_read_on_a_hidden_cell(look):
    assert contrast(look.on_hidden, look.hidden) >= 4.5


def test_the_full_screens_numbers_can_be_read_on_white_and_on_black():
    inks = [tiles._LOOKS[number][1] for number in "12345678"]
    assert min(contrast(ink, ground) for ink in inks for ground in ("white", "black")) >= 3


def test_a_big_boards_picture_can_be_enlarged_until_the_board_has_more_to_show(window):
    hand = window()
    QGuiApplication.clipboard().setImage(
        QImage.fromData(saved(drawn(HalfPlayed(1, 30, 16, 99).rows)))
    )
    hand.keys("Ctrl+V")
    photo = find(hand.window, "The picture that was read")
    half = photo.geometry()
    hand.button("Enlarge")
    assert photo.geometry() == hand.board.rect() != half
    hand.button("Shrink")
    assert photo.geometry() == half
    hand.button("Enlarge")
    QGuiApplication.clipboard().setImage(
        QImage.fromData(saved(drawn(HalfPlayed(2, 30, 16, 99).rows)))
    )
    hand.keys("Ctrl+V")
    assert photo.geometry() == hand.board.rect()
    QTest.mouseMove(hand.window.windowHandle(), photo.mapTo(hand.window, photo.rect().center()))
    moves = hand.play.move_count
    hand.keys("8")
    assert hand.play.move_count > moves and photo.geometry() == hand.board.rect()
    hand.keys("Ctrl+Z")
    hand.button("Why?")
    assert photo.geometry() == half
