"""Starting and finishing a game in the window: levels, the picker, the name, and the footer."""

import pytest
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QMenu, QTabBar, QWidget

from gamerack.api import Ranking
from gamerack.console.loop import status_text
from gamerack.qt import theme
from gamerack.qt.sheets.chart import ticks
from support.command import BOARD, WIN, call, play
from support.plugins import tally
from support.window import LEFT, click_on, find, heard, labels, press_button, tables


def pick(hand, *path):
    """Open the level menu with one click, and click through it."""

    def go():
        menu = QApplication.activePopupWidget()
        for text in path:
            [action] = (one for one in menu.actions() if one.text().strip().startswith(text))
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
            # PySide6 6.8 deletes the menu that `action.menu()` returns.
            for menu in [
                one for one in hand.window.levels.findChildren(QMenu) if one.menuAction() is action
            ]:
                hand.qtbot.waitUntil(menu.isVisible)
                QTest.mouseMove(menu, menu.rect().center())
        hand.window.levels.close()

    QTimer.singleShot(0, go)
    click_on(hand.window.header.level)
    while popup := QApplication.activePopupWidget():
        popup.close()
    hand.window.activateWindow()
    hand.settle()


def level(hand):
    return hand.window.header.level.text(), len(hand.rows[0]), hand.play.state.bomb_total


def win_unassisted(hand, now, ms):
    hand.keys("Alt+N")
    hand.click("A1")
    now.ms += ms
    state = hand.play.state
    for cell in range(state.grid.full.bit_length()):
        if (state.grid.full & ~state.bombs & ~hand.play.state.revealed) >> cell & 1:
            hand.click(state.grid.name(cell))


def test_the_window_names_the_level_and_one_click_offers_the_others(window):
    hand = window()
    assert level(hand) == ("Classic", 8, 8)
    pick(hand, "Expert: 30x16, 99 bombs")
    pick(hand, "No-guess")
    assert level(hand) == ("Expert, no-guess", 30, 99)
    hand.keys("Alt+H")
    assert find(hand.dialog, "Board").currentText() == "Expert, no-guess"
    hand.keys("Esc")
    pick(hand, "Size", "Medium")
    pick(hand, "No-guess")
    assert level(hand) == ("Classic", 10, 12)
    for key, expected in (
        ("1", ("Beginner", 8, 10)),
        ("2", ("Intermediate", 16, 40)),
        ("3", ("Expert", 30, 99)),
    ):
        hand.keys(f"Ctrl+{key}")
        assert level(hand) == expected
    assert level(window(board=BOARD)) == ("4x4, 3 bombs", 4, 3)


def test_a_custom_level_has_number_fields_and_suggestions(window):
    hand = window()
    pick(hand, "Custom")
    assert [heard(one) for one in hand.dialog.fields.numbers] == ["Width", "Height", "Bombs"]
    press_button(hand.dialog, "9x9x10")
    assert "9x9, 10 bombs" in labels(hand.dialog)
    hand.dialog.fields.numbers[2].setValue(81)
    press_button(hand.dialog, "Play")
    assert "1 to 80 bombs" in hand.dialog.outcome.text()
    press_button(hand.dialog, "9x9x10")
    press_button(hand.dialog, "Play")
    assert level(hand) == ("Custom", 9, 10)


def test_any_game_can_have_levels(window, install):
    install(
        "levelled",
        tally("""
section = Section(name="Start", options=[Option(name="0"), Option(name="15")])
def new(context): return context.preferences["Start"]
fields.update(preferences=[section], levels=[
    Level(name="long", label="Long", choices={"Start": "0"}),
    Level(name="short", label="Short", choices={"Start": "15"}, key="Ctrl+2")])
"""),
    )
    hand = window("levelled")
    hand.keys("Ctrl+2")
    assert (hand.window.header.level.text(), hand.board.text()) == ("Short", "15")


def test_preferences_have_pages_switches_help_and_the_board_that_will_result(window):
    hand = window()
    hand.keys("Alt+F")
    dialog = hand.dialog
    assert [dialog.pages.tabText(at) for at in range(3)] == ["Game", "Controls", "Appearance"]
    assert all(option.help for one in dialog.sections.values() for option in one.section.options)
    assert not any("=" in text for text in labels(dialog))
    press_button(dialog, "Medium")
    press_button(dialog, "Hard")
    assert "New game: 10x10, 25 bombs" in labels(dialog) and "Crowded with bombs." in labels(dialog)
    press_button(dialog, "Small")
    press_button(dialog, "Easy")
    dialog.pages.setCurrentIndex(1)
    press_button(dialog, "Question marks")
    assert "Your game goes on." in labels(dialog)
    press_button(dialog, "OK")
    assert hand.game.run.settings.values()["Question Marks"] == "on"


def test_the_picker_leads_with_the_last_game_and_shows_a_saved_one(window, now):
    assert list(window(None).window.cards) == ["minesweeper", "2048", "pairs"]
    play("level expert", "H15")
    play("wasd", game="2048")
    picker = window(None).window
    assert list(picker.cards) == ["2048", "minesweeper", "pairs"]
    assert "Saved game: Expert, played 0:00" in labels(picker)


def test_a_theme_in_one_games_file_carries_over_to_every_game(window, write_preferences):
    write_preferences("[Selected]\nTheme = dark")
    for game in ("minesweeper", None, "2048"):
        theme.apply_theme("light")
        hand = window(game)
        assert theme.is_dark()
        hand.window.close()
    hand = window()
    hand.keys("Alt+F")
    hand.dialog.pages.setCurrentIndex(2)
    press_button(hand.dialog, "Light")
    press_button(hand.dialog, "OK")
    assert window("2048").window.run.settings.values()["Theme"] == "light"


def test_a_loss_gets_its_verdict_its_figures_and_three_ways_on(window):
    hand = window(board="# start: A4\n*...\n....\n....\n..**")
    hand.click("A4")
    board_before = hand.board.geometry()
    hand.click("D4")
    assert hand.message.startswith("GAME OVER  ·  You lost to a mistake: D4 was certainly a bomb")
    assert hand.board.frame.overlay.shades and hand.board.geometry() == board_before
    hand.keys("H", "Esc")
    blocks = [one for one in hand.window.footer.figures.findChildren(QWidget) if one.toolTip()]
    assert len(blocks) >= 5 and all(one.isVisible() for one in blocks[:5])
    assert "fewest left clicks" in blocks[0].toolTip()
    press_button(hand.window.footer, "Undo")
    assert not hand.play.status.over and "3BV" not in labels(hand.window)
    hand.click("D4")
    press_button(hand.window.footer, "Try again")
    assert hand.rows == ["----"] * 4


def test_a_slow_verdict_never_delays_the_next_game(window, install, qtbot):
    install(
        "harsh",
        tally("""
import functools
def status(state): return Status(outcome=Outcome.LOST if state else Outcome.PLAYING)
def verdict(before, move, context):
    while True:
        context.check()
Rules = functools.partial(Rules, verdict=verdict)
"""),
    )
    hand = window("harsh")
    click_on(hand.board)
    qtbot.waitUntil(lambda: hand.play.status.over)
    hand.keys("F2")
    assert hand.board.text() == "0"


def test_a_personal_best_is_celebrated_and_a_lesser_place_is_shown(window, now):
    hand = window()
    win_unassisted(hand, now, 5000)
    assert hand.dialog.windowTitle() == "A personal best!"
    win_unassisted(hand, now, 9000)
    assert (
        hand.dialog.windowTitle() == "Hall of fame"
        and tables(hand.dialog)["8x8, 8 bombs"][1][-1] == "★ just now"
    )


def test_keys_meant_for_the_game_never_land_in_the_name(window, monkeypatch):
    time = [100.0]
    monkeypatch.setattr("gamerack.core.control.front_end.monotonic", lambda: time[0])
    hand = window("2048", seed=1)
    while not hand.dialog:
        hand.keys("W", "A", "S", "D")
    hand.keys("W", "A", "S", "Return")
    assert hand.dialog.fields.value() == "Anonymous"
    time[0] += 1
    hand.keys("A", "D", "A", "Return")
    assert '"ada"' in call("2048", "stats", "--json").out.lower()


def test_typing_meant_for_the_name_never_reaches_the_game_and_f2_keeps_the_result(window):
    hand = window(board=BOARD)
    hand.click(*WIN)
    hand.window.activateWindow()  # as a desktop does that will not move the focus
    hand.settle()
    for key in (Qt.Key.Key_M, Qt.Key.Key_O, Qt.Key.Key_H):
        QTest.keyClick(hand.window.windowHandle(), key)
    assert hand.dialog.fields.value() == "moh" and hand.message.startswith("WELL DONE")
    hand.dialog.activateWindow()
    hand.settle()
    hand.keys("F2")
    assert hand.dialog is None and len(hand.rows) == 8
    assert '"name": "moh"' in call("minesweeper", "stats", "--json").out


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("H", "a hint"),
        ("O", "the odds"),
        ("Ctrl+Z", "undo"),
        ("Alt+P", "peek"),
        ("Alt+R", "a restart"),
    ],
)
def test_the_window_says_at_once_that_a_game_is_assisted_and_why(window, key, reason):
    hand = window()
    hand.keys("Ctrl+3", "Space")
    assert not hand.game.assisted.isVisible()
    hand.keys(key)
    assert f"Assisted by {reason}" in labels(hand.window)
    hand.keys("Alt+N")
    assert not hand.game.assisted.isVisible()


def test_copying_the_id_asks_before_it_costs_the_record(window):
    hand = window()
    QGuiApplication.clipboard().setText("")
    hand.keys("Ctrl+3", "Space", "Ctrl+C", "Return")
    assert not hand.play.assisted and not QGuiApplication.clipboard().text()
    hand.keys("Ctrl+C")
    press_button(hand.dialog, "Go ahead")
    hand.settle()
    assert (
        "Assisted by the board's ID" in labels(hand.window) and QGuiApplication.clipboard().text()
    )


@pytest.mark.parametrize("setting", ["off", "on"])
def test_going_to_another_window_pauses_if_that_is_wanted(
    window, write_preferences, qtbot, setting
):
    write_preferences(f"[Selected]\nAuto Pause = {setting}")
    hand = window(board=BOARD)
    hand.click("B2")
    hand.keys("F1")
    qtbot.wait(120)
    assert not hand.play.paused
    hand.keys("Esc")
    other = QWidget()
    qtbot.addWidget(other)
    other.show()
    other.activateWindow()
    qtbot.wait(200)
    assert hand.play.paused == (setting == "on")


def test_2048_says_how_to_play_on_first_use(window):
    hand = window("2048")
    press_button(hand.window, "Arrow keys slide; equal tiles merge. See how to play")
    assert hand.dialog.sheet.title == "Rules and controls"


def test_an_overridden_section_says_so(window):
    hand = window()
    hand.keys("Ctrl+3", "Alt+F")
    assert labels(hand.dialog).count("This is not used while Level is Expert.") == 2
    assert "A quick game." not in labels(hand.dialog)


def test_2048_shows_the_best_score_during_play(window):
    play(*["wasd"] * 200, game="2048", options=["--seed", 1])
    best = call("2048", "replay", "--json").out.split('"score": ')[1].split(",")[0]
    hand = window("2048")
    assert f"Best: {best}" in map(heard, hand.window.header.findChildren(QWidget))
    assert f"Best score: {best}." in status_text(hand.game.run, for_a_person=True)


@pytest.mark.parametrize(
    ("highest", "ranking", "marks"),
    [
        (9_400, Ranking.TIME, [0, 2000, 4000, 6000, 8000, 10_000]),
        (131_000, Ranking.TIME, [0, 30_000, 60_000, 90_000, 120_000, 150_000]),
        (21_728, Ranking.SCORE, [0, 5000, 10_000, 15_000, 20_000, 25_000]),
        (1, Ranking.SCORE, [0, 1]),
        (-16, Ranking.SCORE, [-20, -15, -10, -5, 0, 5]),
    ],
)
def test_chart_ticks_are_round(highest, ranking, marks):
    assert ticks([highest], ranking is Ranking.TIME) == marks


@pytest.mark.parametrize("key", ["F1", "Alt+F", "Alt+H", "Ctrl+T", "Ctrl+E"])
def test_each_dialog_fits_a_full_hd_screen_at_scale_2_without_scrolling(window, monkeypatch, key):
    room = QSize(902, 487)
    monkeypatch.setattr("gamerack.qt.sizing.room_on_screen", lambda _: room)
    hand = window(seed=1)
    hand.keys("Ctrl+3", "Space", key)
    assert hand.dialog.size().boundedTo(room) == hand.dialog.size()
    pages = hand.dialog.findChild(QTabBar)
    for at in range(pages.count() if pages else 1):
        if pages:
            pages.setCurrentIndex(at)
        hand.settle()
        for area in hand.dialog.findChildren(QAbstractScrollArea):
            bars = area.verticalScrollBar(), area.horizontalScrollBar()
            assert not any(bar.isVisible() for bar in bars), area
