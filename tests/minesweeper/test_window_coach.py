"""Lessons, puzzles and insights in the window, with real clicks and keys."""

from random import Random

from PySide6.QtWidgets import QTextEdit

from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.coach.lessons.course import LESSONS
from gamerack_minesweeper.coach.lessons.parts import words_of
from gamerack_minesweeper.qt.drawing import colours
from gamerack_minesweeper.solver.explaining.hints import hint
from support import checker
from support.command import BOARD, WIN, play
from support.players import name_of, next_moves, play_blind
from support.window import LEFT, RIGHT, heard, labels, press_button


def press(hand, text, parent=None):
    press_button(parent or hand.window, text)
    hand.settle()


def beside(hand):
    return "\n".join(labels(hand.panel))


def solve_by_mouse(hand):
    task = beside(hand)
    while not hand.play.status.over:
        faces = {(r, c): face for r, row in enumerate(hand.rows) for c, face in enumerate(row)}
        numbers = {cell: int(face) for cell, face in faces.items() if face.isdigit()}
        sight = checker.Sight(
            numbers, faces.keys() - numbers.keys(), hand.play.state.position.bomb_total
        )
        for verb, cell in next_moves(sight, {at for at in faces if faces[at] == "@"}, task):
            hand.click(name_of(cell), button=RIGHT if verb == "flag" else LEFT)


def test_a_newcomer_is_led_through_every_lesson_by_mouse(window):
    hand = window(seed=1)
    press(hand, "New to it? Take lesson 1")
    size = hand.window.size()
    for lesson in LESSONS:
        for part in lesson.parts:
            for at in range(len(part.slides)):
                assert words_of(part, at, True) in beside(hand) and hand.window.size() == size
                if part.aim != "watch":
                    solve_by_mouse(hand)
                    assert "\N{CHECK MARK} Right." in beside(hand) and part.praise in beside(hand)
                press(hand, hand.controller.beside().buttons[0].label)
        for _ in range(3):
            solve_by_mouse(hand)
            hand.keys("Return")
        if lesson.game:
            assert "Now a whole board" in hand.message
            hand.click("C3")
            while not hand.play.status.over:
                state = hand.play.state
                hand.click(state.grid.name(min(hint(state.position).cells)))
            press(hand, "Go on with the course")
        elif lesson in (LESSONS[6], LESSONS[9]):  # a stage's game is offered, and can wait
            assert "Now a whole board" in hand.message
            hand.controller.type_line(f"lesson {LESSONS.index(lesson) + 2}")
            hand.settle()
            size = hand.window.size()
    assert hand.place == "learn" and "Win on Intermediate" in labels(hand.view)
    hand.keys("Ctrl+K")
    assert sum(text.startswith("Done") for text in labels(hand.view)) == 11


def test_a_lesson_has_no_clock_and_grows_with_the_window(window, hears):
    hand = window()
    press(hand, "Learn")
    press(hand, "Start lesson 1")
    assert labels(hand.game.play.header) == ["0/1"]
    hears()
    hand.keys("Return")
    assert "the orange 1" in beside(hand) and "the 1 at B2 touches one bomb" in hears()
    side, panel = hand.board.frame.layout.side, hand.panel.width()
    hand.window.resize(1900, 1000)
    hand.settle()
    assert hand.board.frame.layout.side > side and hand.panel.width() > panel
    hand.keys("F2")
    assert "0:00" in labels(hand.game.play.header) and hand.place == "play"


def test_pointing_at_a_number_in_a_drill_shows_its_cells(window):
    hand = window()
    hand.controller.type_line("lesson 4")
    hand.settle()
    plain = hand.board.grab().toImage()
    hand.drag("B4")
    assert hand.board.grab().toImage() != plain
    hand.drag("D1")
    assert hand.board.grab().toImage() == plain
    hand.keys("Up", "Up")
    assert heard(hand.board) == "B1, 1, needs 1"


def test_a_wrong_move_shows_its_layout_then_why_and_can_be_tried_again(window):
    hand = window()
    hand.keys("Ctrl+K")
    press(hand, "4. The 1-1")
    hand.keys(*["Return"] * 4)
    hand.click("A3")
    assert hand.rows[0][2] == "*" and "\N{BALLOT X} Not quite." in beside(hand)
    press(hand, "Why?")
    assert hand.rows[0] == "01----" and "your cell is a bomb" in hand.message
    hand.keys("Return")  # which presses the blue button, and does not leave the board
    assert hand.heading == "Step 2 of 2"
    hand.keys("Return")
    press(hand, "Try again")
    hand.click("C3")
    press(hand, "Why?")
    assert hand.rows[2] == "12----" and "a bomb in the cross-hatched cells" in hand.message


def test_a_puzzle_fills_its_skill_and_the_game_waits(window):
    hand = window(board=BOARD)
    hand.click("B2")
    rows = hand.rows
    hand.keys("Ctrl+U")
    state = hand.play.state
    hand.keys("Ctrl+K", "Esc")
    assert "certainly" in beside(hand) and hand.game.assisted.text().endswith("sets no record")
    hand.keys("Alt+H")
    assert "Puzzle" not in str(hand.dialog.sheet)
    hand.keys("Esc")
    names = map(state.grid.name, cells_of(state.drill.goal))
    hand.click(*names, button=RIGHT if state.drill.aim == "flag" else LEFT)
    assert "Solved." in beside(hand) and "towards mastering" in hand.message
    press(hand, "Next puzzle")
    assert "rating" not in hand.message and "Puzzle 2 of 5" in beside(hand)
    press(hand, "Play")
    assert hand.rows == rows


def test_why_after_a_loss_shows_the_position_before_the_move(window):
    hand = window(board=BOARD)
    hand.click("A4")
    before = hand.rows
    hand.click("A1")
    press(hand, "Why?")
    assert hand.rows == before
    hand.keys("Esc")
    press(hand, "New to it? Take lesson 1")


def test_a_wrong_flag_is_crossed_and_a_loss_dims_all_but_its_evidence(window):
    def colour(where):
        return hand.window.grab().toImage().pixelColor(hand.point(where))

    hand = window(board="*.*.....\n.......*\n.*.*....\n......**\n")
    hand.click("A2", "B3", "B2", "C3")
    hand.click("A1", "B1", button=RIGHT)
    hand.click("A2")
    hand.board.hide_banner()
    dimmed = colour("D8")
    assert colour("B1").name() != colours.SAFE and hand.rows[1][0] == "x"
    hand.keys("Esc")
    assert dimmed.lightness() > colour("D8").lightness() + 40


def test_a_mistake_is_practised_from_the_end_screen_and_from_the_review(window, start_run):
    start_run().memory.write(lambda shelf: shelf.put("lessons", ["numbers"]))
    for from_review in (False, True):
        hand = window(board=BOARD)
        hand.click("A4", "A1")
        if from_review:
            hand.keys("Ctrl+E")
        press(hand, "Practise this")
        assert "From your own game" in beside(hand) and hand.dialog is None


def test_progress_says_what_to_work_on_and_one_button_starts_the_practice(window, start_run):
    run, random = start_run(seed=1), Random(1)
    for _ in range(12):
        play_blind(run, "satisfied", random)
    hand = window()
    hand.keys("Ctrl+I")
    assert any("Practise satisfied numbers. That was" in text for text in labels(hand.view))
    press(hand, "Practise")
    assert hand.heading == "Puzzle: Satisfied number (the rest is safe)"


def test_enter_steps_through_the_proof_of_a_loss_and_keeps_the_game(window, now):
    hand = window(board="# start: A4\n*...\n....\n....\n..**")
    hand.click("A4", "A1")
    lost = hand.play
    press_button(hand.panel, "Why?")
    now.ms += 5000
    hand.keys("Return")
    assert hand.play is lost and not hand.heading.startswith("Step 1 ")


def test_space_at_the_question_of_a_name_starts_the_next_game(window, now, monkeypatch):
    monkeypatch.setattr("gamerack.core.control.front_end._RUN_SECONDS", 0)
    hand = window(board="# start: A4\n*...\n....\n....\n..**")
    hand.click(*WIN)
    now.ms += 5000
    assert hand.dialog
    hand.type(" ")
    hand.settle()
    assert not hand.play.status.over and "1. Anonymous" in play("board 4x4:u8003", "3").out


def test_flag_mode_goes_off_when_a_lesson_turns_to_another_task(window):
    hand = window()
    hand.controller.type_line("lesson 2")
    hand.settle()
    hand.keys("M")
    [mode] = (one for one in hand.board.actions() if one.text() == "Flag mode")
    assert mode.isChecked()
    while hand.play.state.drill.part == 0:
        hand.keys("Return")
    assert not mode.isChecked()


def test_learn_always_leads_back_to_a_coached_game_that_was_left(window):
    hand = window(seed=1)
    hand.keys("K")
    hand.controller.type_line("coached")
    hand.settle()
    hand.click("D4")
    coached = hand.play
    for through in ([], [hand.controller.places.rail[0]]):
        for place in (*through, hand.controller.places.rail[1]):
            hand.controller.visit(place)
            hand.settle()
        press_button(hand.view, hand.controller.way_back().label)
        hand.settle()
        assert hand.play is coached and hand.view is None


def test_a_reviews_notes_keep_still_whichever_is_chosen(window):
    hand = window(board=BOARD)
    hand.click("B2", "A4", "A1")
    hand.keys("Ctrl+E")
    places = set()
    for count in range(4):
        hand.view.viewer.go_to(count)
        hand.settle()
        places.add(hand.view.notes.mapTo(hand.window, hand.view.notes.rect().topLeft()).y())
    assert len(places) == 1 and hand.view.notes.isVisible()


def test_a_review_is_announced_once_however_soon_it_is_ready(window, hears):
    hand = window(board=BOARD)
    hand.click("A4", "A1")
    hears()
    hand.keys("Ctrl+E")
    said, summary = hears(), hand.view.viewer.review.summary
    assert said.startswith("Lost after") and said.count(summary) == 1
    hand.keys("End")
    hears()
    hand.keys("[")
    assert "The game was lost here" in hears()
    hand.keys("L")
    assert "Around it:" in hears()


def test_a_page_that_is_read_again_leaves_no_heading_lit(window):
    hand = window()
    press(hand, "Learn")
    press(hand, "Numbers: Next. Finding safe cells")
    while hand.play.state.drill.aim == "watch":
        press(hand, hand.buttons[0])
    hand.click("D3")
    press(hand, "Back")
    assert hand.place == "learn" and not hand.window.focusWidget().inherits("QLabel")


def test_a_step_through_a_review_is_heard(window, hears, monkeypatch):
    monkeypatch.setattr("gamerack.qt.places.viewer.QAccessible.isActive", lambda: True)
    hand = window(board=BOARD)
    hand.click(*WIN)
    hand.keys("Escape", "Ctrl+E", "Home")
    hears()
    hand.keys("Right")
    forwards = hears()
    hand.keys("End")
    hears()
    hand.keys("Left")
    assert "9 cells are open" in forwards and hears() == forwards


def test_a_refusal_that_repeats_the_task_stands_once(start_run):
    run = start_run()
    run.type("lesson 2")
    while run.play.state.drill.aim != "flag":
        run.type("next")
    run.move(f"reveal {run.play.state.grid.name(next(cells_of(run.play.state.drill.goal)))}")
    assert str(run.words.blocks).count("To flag a cell") == 1


def test_a_row_of_the_helps_table_is_heard_with_its_keys(window, hears):
    hand = window()
    hand.keys("F1")
    text = hand.view.findChild(QTextEdit)
    hears()
    text.setTextCursor(text.document().find("Make clicks flag"))
    assert hears().endswith("M")


def test_a_hint_about_a_wrong_flag_speaks_of_no_tick(window):
    hand = window(board="# start: A1\n....\n...*\n....\n....")
    hand.click("A1")
    hand.click("A4", "B4", button=RIGHT)
    hand.keys("H", "H")
    assert "crossed flag is wrong" in hand.message and "ticked" not in hand.message


def test_the_ways_on_from_a_loss_are_heard_once(window, hears):
    hand = window(board=BOARD)
    hand.click("A4", "A1")
    assert "to these buttons. \u2014 New to it?" in (said := hears())
    assert "Ctrl+E reviews this game." in said
    hand.keys("Alt+R")
    hand.click("A4", "A1")
    assert "Tab leads" not in hears()


def test_a_newcomer_hears_how_to_win_and_a_lessons_verdict_before_its_key(window, hears):
    hand = window()
    hand.settle()
    assert "To win, reveal every cell that has no bomb." in hears()
    hand.controller.type_line("lesson 1")
    while hand.play.state.drill.aim == "watch":
        hand.controller.type_line("next")
        hand.settle()
    hears()
    hand.click("D3")
    assert (said := hears()).index("Right.") < said.index("Press N")


def test_enter_is_not_said_to_start_a_game_while_it_would_save_a_name(window, hears):
    hand = window(board=BOARD)
    hand.click(*WIN)
    assert "Enter starts" not in hears()
    hand.keys("Escape")
    assert "Enter starts a new game." in hears()


def test_a_listener_is_told_the_key_for_a_saved_game(window, hears):
    hand = window(board=BOARD)
    hand.click("B2")
    hand.rack.window.close()
    window()
    assert "Ctrl+R goes back to the saved game." in hears()


def test_a_click_that_does_nothing_leaves_a_hint_on_show(window):
    hand = window(board="*.*.....\n.......*\n.*.*....\n......**\n")
    hand.click("A5")
    hand.click("A1", button=RIGHT)
    hand.keys("H", "H")
    told = hand.message
    hand.click("A1")
    assert hand.heading == "Hint" and hand.message == told


def test_a_learner_who_loses_is_offered_the_coach(window, start_run):
    start_run().memory.write(lambda shelf: shelf.put("lessons", ["numbers"]))
    hand = window(board=BOARD)
    hand.click("B2", "A1")
    assert hand.heading == "That was bad luck." and hand.buttons[0] == "Play with the coach"


def test_the_review_of_a_fresh_board_is_that_of_the_last_game_and_crosses_its_wrong_flag(window):
    hand = window(board=BOARD)
    hand.click("B2")
    hand.click("C2", button=RIGHT)
    hand.click("A1")
    hand.keys("F2", "Ctrl+E")
    viewer = hand.view.viewer
    assert "The flag at C2 was wrong." in hand.message
    assert viewer.state.grid.parse("C2") in viewer.explanation.overlay.safe
