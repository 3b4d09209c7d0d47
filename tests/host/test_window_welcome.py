"""Starting and finishing a game in the window: levels, the picker, the name, and the panel."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from gamerack.console.loop import status_text
from gamerack.qt import theme
from gamerack.qt.places.picker import Picker
from gamerack.qt.sheets.chart import ticks
from support.command import BOARD, WIN, call, play
from support.photos import drawn, saved
from support.plugins import tally
from support.window import LEFT, PLAIN, click_on, find, heard, labels, press_button


def pick(hand, *buttons):
    click_on(hand.game.play.header.level)
    for text in (*buttons, "Play"):
        hand.button(text)


def level(hand):
    return hand.controller.level, len(hand.rows[0]), hand.play.state.bomb_total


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
    pick(hand, "Expert", "No-guess")
    assert level(hand) == ("Expert, no-guess", 30, 99)
    assert hand.game.play.header.level.text().startswith("Expert, no-guess")
    pick(hand, "Classic", "Medium", "Some luck")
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
    hand.keys("F4")
    hand.button("Custom")
    hand.button("9x9x10")
    assert "9x9, 10 bombs" not in labels(hand.window)
    find(hand.dialog, "Bombs").setValue(81)
    hand.button("Play")
    assert "1 to 80 bombs" in hand.dialog.outcome.text()
    hand.button("9x9x10")
    hand.button("Play")
    assert level(hand) == ("Custom", 9, 10)


@pytest.mark.parametrize(
    ("answer", "deal", "guesses"),
    [
        ("Some luck", "opening", "chance"),
        ("No-guess", "no-guess", "chance"),
        ("Fair guesses", "opening", "fair"),
    ],
)
def test_one_question_about_luck_sets_the_deal_and_the_guesses(
    window, write_preferences, answer, deal, guesses
):
    write_preferences("[Selected]\nDeal = safe\nGuesses = strict")
    hand = window()
    hand.keys("F4")
    assert (
        not find(hand.dialog, answer).isChecked()
        and find(hand.dialog, "Guesses: Strict").isChecked()
    )
    click_on(find(hand.dialog, answer))
    hand.keys("Return")
    assert (hand.play.state.terms.deal, hand.play.state.terms.guesses) == (deal, guesses)


def test_the_chooser_shows_bests_and_a_players_own_levels_and_a_click_outside_only_closes_it(
    window, write_preferences, now
):
    write_preferences("[Standard Board]\nnone\nmine = 9x9x10\n[Selected]\nStandard Board = mine")
    hand = window()
    win_unassisted(hand, now, 5000)
    hand.keys("Return", "Alt+N", "F4", "H")
    assert {"mine", "9x9, 10 bombs", "Best: 0:05.000"} <= {*labels(hand.dialog)}
    hand.click("I5")
    assert (
        hand.dialog is None
        and not (hand.play.moved or hand.play.assisted)
        and hand.board.hasFocus()
    )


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
    assert (hand.controller.level, hand.board.text()) == ("Short", "15")


def test_preferences_have_pages_switches_help_and_the_board_that_will_result(window):
    hand = window()
    hand.keys("Alt+F")
    dialog = hand.dialog
    assert [one.text() for one in dialog.pages.group.buttons()] == [
        "General",
        "Game",
        "Controls",
        "Appearance",
    ]
    assert {"Theme", "Sound", "Language", "Hide the clock"} <= {*labels(dialog)}
    hand.button("Game")
    press_button(dialog, "Medium")
    press_button(dialog, "Hard")
    assert "OK starts a new game: 10x10, 25 bombs" in labels(dialog)
    press_button(dialog, "Small")
    press_button(dialog, "Easy")
    hand.button("Controls")
    press_button(dialog, "Question marks")
    assert "OK keeps this board." in labels(dialog)
    press_button(dialog, "OK")
    assert hand.game.run.settings.values()["Question Marks"] == "on"


def test_the_pickers_cards_stay_put_and_tell_of_a_game_that_was_left(window, now):
    hand = window("2048", seed=1)
    hand.keys("Left", "Up")
    now.ms += 3000
    hand.keys("Ctrl+G")
    for game in ("Pairs", "Minesweeper"):
        assert list(hand.view.findChild(Picker).cards) == [
            "minesweeper",
            "variants",
            "2048",
            "pairs",
        ]
        assert "Saved game: 4x4, goal 2048, played 0:03" in labels(hand.view)
        hand.button(game)
        hand.keys("Ctrl+G")
    hand.button("2048")
    assert hand.play.move_count == 2 and hand.play.clock.running


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # older Qts have no other constructor
@pytest.mark.parametrize(("game", "keys"), [(None, []), ("2048", ["Ctrl+G"])])
def test_what_is_pasted_at_the_picker_opens_in_the_game_that_takes_it(window, game, keys):
    hand = window(game)
    QGuiApplication.clipboard().clear()
    hand.keys(*keys, "Ctrl+V")
    assert "None of these games can open that." in labels(hand.window)
    QGuiApplication.clipboard().setImage(QImage.fromData(saved(drawn(["0001H", "1112H", "HHHHH"]))))
    hand.keys("Ctrl+V")
    assert hand.rows == ["0001-", "1112-", "-----"] and hand.place == "analyse"


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")
def test_a_picture_dropped_at_the_picker_opens_at_once_and_leaves_a_saved_game_alone(window):
    play("level expert", "H15")
    hand, content = window(None), QMimeData()
    content.setImageData(QImage.fromData(saved(drawn(["0001H", "1112H", "HHHHH"]))))
    drop = QDropEvent(QPointF(), Qt.DropAction.CopyAction, content, LEFT, PLAIN)
    hand.window.findChild(Picker).dropEvent(drop)
    hand.settle()
    assert hand.rows == ["0001-", "1112-", "-----"] and hand.game.run.archive.offered
    hand.keys("Esc")
    assert not hand.play.moved


def test_a_theme_in_one_games_file_carries_over_to_every_game(window, write_preferences):
    write_preferences("[Selected]\nTheme = dark")
    for game in ("minesweeper", None, "2048"):
        theme.apply_theme("light")
        hand = window(game)
        assert theme.is_dark()
        hand.window.close()
    hand = window()
    hand.keys("Alt+F")
    press_button(hand.dialog, "Light")
    press_button(hand.dialog, "OK")
    assert window("2048").game.run.settings.values()["Theme"] == "light"


def test_a_loss_gets_its_verdict_one_main_button_and_figures_that_stay_as_they_are_left(window):
    hand = window(board=(board := "# start: A4\n*...\n....\n....\n..**"))
    hand.click("A4", "D4")
    assert hand.heading == "That one was a bomb. Here is how to tell."
    assert hand.buttons[:2] == ["New to it? Take lesson 1", "New game"]
    assert hand.board.frame.overlay.shades and "3BV" not in labels(hand.window)
    hand.button("Figures")
    hand.keys("Esc")
    assert "3BV" in labels(hand.window) and "Here is how to tell" in hand.heading
    press_button(hand.panel._area, "Undo")
    hand.settle()
    assert not hand.play.status.over and "3BV" not in labels(hand.window)
    hand.click("D4")
    hand.button("Same board")
    assert hand.rows == ["----"] * 4
    (hand := window(board=board)).click("A4", "D4")
    assert "3BV" in labels(hand.window)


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
    win_unassisted(hand, now, 7000)
    assert "personal best" not in hand.message  # it has beaten nothing
    win_unassisted(hand, now, 5000)
    assert "A personal best!" in hand.message
    win_unassisted(hand, now, 9000)
    assert "A personal best!" not in hand.message and hand.dialog.field.hasFocus()


def test_the_name_keeps_the_keys_when_the_panel_moves_below_the_board_and_back(window):
    hand = window(board=BOARD)
    hand.click(*WIN)
    for size in ((760, 700), (1500, 900)):
        hand.window.resize(*size)
        hand.settle()
        assert hand.dialog.field.hasFocus()


def test_keys_meant_for_the_game_never_land_in_the_name(window, monkeypatch):
    time = [100.0]
    monkeypatch.setattr("gamerack.core.control.front_end.monotonic", lambda: time[0])
    hand = window("2048", seed=1)
    while not hand.dialog:
        hand.keys("W", "A", "S", "D")
    hand.keys("W", "A", "S", "Return")
    assert hand.dialog.field.text() == "Anonymous"
    time[0] += 1
    hand.keys("A", "D", "A", "Return")
    assert '"ada"' in call("2048", "stats", "--json").out.lower()


def test_typing_meant_for_the_name_never_reaches_the_game_and_f2_keeps_the_result(window):
    hand = window(board=BOARD)
    hand.click(*WIN)
    for key in (Qt.Key.Key_M, Qt.Key.Key_O, Qt.Key.Key_H):
        QTest.keyClick(hand.window.windowHandle(), key)
    assert hand.dialog.field.text() == "moh" and hand.heading.startswith("You won")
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
    hand.keys("Alt+H")
    qtbot.wait(120)
    assert not hand.play.paused
    hand.keys("Esc")
    other = QWidget()
    qtbot.addWidget(other)
    other.show()
    other.activateWindow()
    qtbot.wait(200)
    qtbot.waitUntil(lambda: hand.play.paused == (setting == "on"))


def test_2048_says_how_to_play_on_first_use(window):
    hand = window("2048")
    press_button(hand.window, "New to it? See how to play")
    assert hand.place == "help"


def test_an_overridden_section_says_so(window, install):
    options = "options=[Option(name='a'), Option(name='b')]"
    sections = f"Section(name='Low', {options}), Section(name='High', overrides=['Low'], {options})"
    install("layered", tally(f"fields.update(preferences=[{sections}])"))
    hand = window("layered")
    hand.keys("F4")
    hand.button("High: b")
    assert "This is not used while High is b." in labels(hand.dialog)
    hand.button("Low: b")
    assert find(hand.dialog, "High: a").isChecked()


def test_2048_shows_the_best_score_during_play(window):
    play(*["wasd"] * 200, game="2048", options=["--seed", 1])
    best = call("2048", "replay", "--json").out.split('"score": ')[1].split(",")[0]
    hand = window("2048")
    assert f"Best: {best}" in map(heard, hand.game.play.header.findChildren(QWidget))
    assert f"Best score: {best}." in status_text(hand.game.run, for_a_person=True)


@pytest.mark.parametrize(
    ("values", "is_time", "marks"),
    [
        ([2_100, 9_400], True, [2000, 4000, 6000, 8000, 10_000]),
        ([61_000, 131_000], True, [60_000, 90_000, 120_000, 150_000]),
        ([2.1, 2.11], False, [1.8, 2.0, 2.2, 2.4]),  # a small change looks small
        ([0], False, [0, 1]),
        ([-16, 3], False, [-20, -15, -10, -5, 0, 5]),
    ],
)
def test_chart_ticks_are_round(values, is_time, marks):
    assert ticks(values, is_time) == pytest.approx(marks)


def test_down_and_up_go_through_the_levels_and_enter_plays_one(window):
    hand = window()
    hand.keys("F4")
    hand.keys("Right", "Return")
    assert level(hand)[0] == "Beginner"
    hand.keys("F4")
    hand.keys("Down", "Down", "Up", "Return")
    assert level(hand)[0] == "Intermediate"
