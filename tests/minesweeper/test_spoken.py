"""The console without a grid."""

import re

from gamerack_minesweeper.board.words import whole_percent
from gamerack_minesweeper.coach.review import review
from support.command import Talk, play


def test_each_move_gets_one_sentence_and_no_grid(board):
    moves = ["B2", ".D3", ".D3", "A4", ".A1", "A1", "C3", "look A2", "row A", "frontier", "status"]
    said = play(*moves, options=["--spoken", *board()]).out
    assert " - " not in said and "---" not in said
    assert said.splitlines()[4:13] == [
        "B2: 1.",
        "Flagged D3; 1 of 3.",
        "Unflagged D3; 0 of 3.",
        "Opened 8 cells.",
        "Flagged A1; 1 of 3.",
        "A1 is flagged, so it stays hidden.",
        "Nothing opened: C3 needs 2 flagged, and has 0.",
        "A2: 1. Around it: A1 flag, A3 blank, B1 hidden, B2 1, B3 blank.",
        "Row A: A1 flag, A2 1, A3 blank, A4 blank.",
    ]
    assert "A2: 1; hidden B1; flagged A1." in said and "Moves: 2. Flags: 1 of 3." in said


def test_spoken_mode_is_remembered_and_says_current():
    play("set spoken on")
    said = play("7", "cancel", "4", "E5", "odds").out
    assert "(a) small = 8 (current)" in said and "The bombs are at" in said and "---" not in said
    assert play("set spoken off", "").screens


def test_a_game_is_won_from_its_sentences_alone(write_preferences):
    write_preferences("[Selected]\nDeal = no-guess\nStandard Board = beginner")
    with Talk("minesweeper", "--spoken", "--seed", 2) as talk:
        heard = talk.ask("D4")
        while "WELL DONE" not in heard:
            facts = []
            for number, hidden, flagged in re.findall(
                r"^\w+: (\d); hidden ([^;.]*)(.*)", talk.ask("frontier"), re.MULTILINE
            ):
                cells = set(re.findall(r"[A-Z]\d", hidden))
                facts.append((cells, int(number) - len(re.findall(r"[A-Z]\d", flagged))))
            facts += [
                (big - small, many - few)
                for big, many in facts
                for small, few in facts
                if small < big
            ]
            cells, bombs = next(fact for fact in facts if fact[1] in (0, len(fact[0])))
            heard = talk.ask(("." if bombs else "") + min(cells), "")
        assert "GAME OVER" not in heard and "top five" in heard


def test_a_chord_says_its_numbers_and_an_undo_what_it_changed(board):
    lines = ["B2", "flag A1", "column 1", "undo", "redo", "B2"]
    said = play(*lines, options=["--spoken", *board("*...\n....\n...*\n*.**\n")]).out
    assert said.splitlines()[5:7] == ["Flagged A1; 1 of 5.", "Column 1: A1 flag, B1 to D1 hidden."]
    assert "\nUndone. A1: hidden.\n" in said and "\nRedone. A1: flag.\n" in said
    assert "A2: 1. A3: blank. B1: 1. B3: 1. C1: 1. C2: 2. C3: 3." in said


def test_an_uncertain_cell_is_never_0_or_100_percent(board):
    rows = ["*" + "." * 29, *["." * 30] * 28, "." * 29 + "*"]
    said = play("B2", "odds", options=["--spoken", *board("\n".join(rows))]).out
    assert "Every other hidden cell: 1%." in said  # of 891 cells, one is a bomb
    assert whole_percent(0.999) == 99


def test_moves_to_spare_after_a_right_answer_are_not_heard_as_a_failure():
    said = play("lesson 1", "next", "D3 C3", options=["--spoken"]).out
    assert "Right." in said and "This try is over." not in said


def test_the_time_that_listening_takes_is_no_hesitation(start_run, now):
    run = start_run()
    run.new_game("4x4x3 opening clearing dealt 60001 A4")
    for cell, ms in (("B2", 500), ("B1", 500), ("C1", 500), ("A4", 30_000), ("A1", 500)):
        now.ms += ms
        run.move(f"reveal {cell}")
    by_eye, by_ear = (
        str(review(run.play.replay(), lambda: None, lambda _: None, by_ear=one).notes)
        for one in (False, True)
    )
    assert "30 seconds" in by_eye and "30 seconds" not in by_ear


def test_a_listener_is_told_how_to_hear_the_board_and_spared_the_figures(board):
    options = ["--spoken", *board()]
    said = play("A4", "A1", options=options).out
    assert "type look, row or frontier." in said and "3BV" not in said
    assert "3BV" in play("set figures on", "A4", "A1", options=options).out
    assert "frontier" not in play().out


def test_a_puzzle_is_read_out_again_when_it_is_restarted():
    _, first, again = play("puzzle 1-1", "1", options=["--spoken"]).out.split("Puzzle: 1-1.")
    assert "; hidden" in first and again.splitlines()[2] == first.splitlines()[2]
