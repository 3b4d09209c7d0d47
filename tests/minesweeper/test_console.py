"""Minesweeper as it is played in the console."""

import json
import re

import pytest

from gamerack.testing import check_plugin
from support.command import WIN, call, play
from support.headless import FULL_SCREEN


def test_moves_are_free_in_case_spacing_and_separators(board):
    ran = play("  b2, .a1   .D3 ", options=board())
    assert (len(ran.screens), ran.rows) == (2, ["@---", "-1--", "----", "--@-"])


@pytest.mark.parametrize(
    "bad", ["A0", "Z99", ".", "nonsense", "..A1", "A1.", "1A", "É1", "A²", ","]
)
def test_one_bad_move_stops_the_whole_line_and_is_named(board, bad):
    line = bad if bad == "," else f"B2 {bad}"
    ran = play(line, "status", options=board())
    assert len(ran.screens) == 1 and "Moves: 0" in ran.out.splitlines()[-1]
    assert bad in ran.out.splitlines()[-2]


def test_moves_do_nothing_after_the_end(board):
    ran = play("A1", "B2", ".B3", options=board())
    assert ran.screens[1] == ran.screens[3] and ran.out.count("GAME OVER") == 1


def test_wide_boards_number_their_columns_in_full(board):
    lines = play(options=board("\n".join(["*" + "." * 101] * 28))).screens[0].split("\n")
    assert lines[2].split()[9:13] == ["10", "11", "12", "13"]
    assert lines[2].endswith(" 99 00 01 02") and lines[-3].startswith("AB:  -")


def test_restart_keeps_the_bombs_and_new_does_not():
    ran = play("7", "j", "D4", "4", "1", "4", "2", "D4", "4")
    first, again, other = (ran.screens[at].split("\n")[2:] for at in (3, 5, 8))
    assert first == again != other
    assert "Moves: 0   Flags: 0/99" in ran.screens[4] and "Start at D4." in ran.out


def test_peek_deals_at_the_centre_and_lasts_for_one_command():
    ran = play("4", "", "E5")
    assert ran.screens[1].count(" B") - ran.screens[1].count(" B:") == 8
    assert ran.screens[2] == ran.screens[0] and "Start at E5." in ran.out
    assert ran.rows[4][4] == " " and "GAME OVER" not in ran.out


def test_cheat_works_after_a_loss_and_restart_returns_to_the_real_bombs(board):
    ran = play("B2", "D4", "5", "A2", "", "1", "4", options=board())
    assert "Moves: 2   Flags: 1/1" in ran.screens[4] and "WELL DONE" in ran.out
    assert ran.rows == ["B1  ", "11  ", " 122", " 1BB"]


def test_a_blind_deal_is_laid_and_timed_at_once(start_run, write_preferences, now):
    write_preferences("[Selected]\nDeal = blind")
    game = start_run().play
    now.ms += 1500
    assert game.state.bombs.bit_count() == 8 and game.clock.ms == 1500 and not game.assisted


def test_undo_hides_the_first_reveal_but_keeps_the_deal():
    ran = play("7", "j", "D4", "4", "undo", "undo", "4", "redo")
    assert ran.screens[4] == ran.screens[1] and "Nothing to undo." in ran.out
    assert ran.screens[3].split("\n")[2:] == ran.screens[5].split("\n")[2:]
    assert ran.screens[6] == ran.screens[2]


@pytest.mark.parametrize(
    ("help_taken", "assisted"),
    [
        (["look A1", "row A", "frontier", "pause", "pause", "stats", "3", ""], False),
        *((lines, True) for lines in (["4"], ["5"], ["hint"], ["odds"], ["id"], ["review"])),
        (["undo", "redo"], True),
        (["1", "D4"], True),
    ],
)
def test_what_assists(help_taken, assisted):
    play("7", "j", "D4", *help_taken, "2")
    assert (
        json.loads(call("minesweeper", "stats", "--json").out.splitlines()[-1])["assisted"]
        is assisted
    )


def test_a_given_board_or_seed_assists_but_restarting_an_undealt_game_does_not(board):
    play("B2", "2", options=board())
    play("7", "j", "D4", "2", options=["--seed", 0])
    play("1", "D4", "2")
    games = call("minesweeper", "stats", "--json").out.splitlines()
    assert [json.loads(game)["assisted"] for game in games] == [True, True, False]


def test_hints_and_odds_answer_in_words(board):
    ran = play("hint", "A4", "hint", "odds", options=board())
    assert "best guess" in ran.out and re.search(r"^\w\d.* (is|are) safe\.", ran.out, re.MULTILINE)
    assert "Chance of a bomb" in ran.out and len(ran.screens) == 2


ONE_TWO_ONE = "# start: A1\n.....\n.....\n.*.*.\n*...*\n.*...\n"


def test_a_nudge_says_where_to_look_and_a_hint_marks_the_cells(board):
    said = play("A1", "nudge", "hint", options=board(ONE_TWO_ONE)).out
    assert "Near B3, compare numbers that share hidden cells. Where can the bombs go" in said
    assert "every number is right? For the answer, type hint." in said
    assert said.partition("C1, C3 and C5 are safe. It is a 1-2-1")[2].splitlines()[4:] == [
        "      1   2   3   4   5",
        " A |",
        " B |  1  [1] [2] [1]  1",
        " C | ok   B  ok   B  ok",
        " D |  -   -   -   -   -",
        "[ ] the numbers   ok safe   B bomb",
    ]
    spoken = play("A1", "hint", options=[*board(ONE_TWO_ONE), "--spoken"]).out
    assert spoken.endswith("So C1, C3 and C5 are safe.\n")


def test_the_odds_can_stay_on_until_the_next_game(board):
    lines = ["A1", "odds on", ".C2", "status", "undo", "odds off", "C1", "odds on", "1", "A1"]
    said = play(*lines, options=board(ONE_TWO_ONE)).out
    assert said.count("Chance of a bomb") == 4 and " C:  ok   @  ok   B  ok" in said


def test_a_no_guess_game_is_won_by_following_its_hints(start_run, write_preferences):
    write_preferences("[Selected]\nDeal = no-guess\nStandard Board = intermediate")
    run = start_run(seed=5, traits=FULL_SCREEN)
    while not run.play.status.over:
        claim = re.match(r"(.*?) (?:is|are) (safe|a bomb|bombs)", run.type("hint"))
        for cell in re.findall(r"[A-Z]\d+", claim[1]):
            run.move(f"{'reveal' if claim[2] == 'safe' else 'flag'} {cell}")
    assert run.play.status.outcome == "won"
    assert run.review().summary == "You won with no guesses."


@pytest.mark.parametrize(
    ("answer", "hall"), [("a", "16 bombs, no-guess\n"), ("b", "5x5, 23 bombs\n")]
)
def test_a_no_guess_deal_that_cannot_be_met_lets_the_player_choose(answer, hall):
    ran = play("7", "km", "5x5x23", "C3", answer, *["3"] * 2)
    assert "(b) Play an ordinary board" in ran.out and "Moves: 1" in ran.counters
    assert hall in ran.out


def test_any_other_answer_declines_the_offer_and_is_carried_out():
    ran = play("7", "km", "5x5x23", "C3", "3")
    assert ran.counters == "Moves: 0   Flags: 0/23" and "5x5, 23 bombs, no-guess" in ran.out


def test_the_end_screen_and_statistics_show_the_figures(board):
    ran = play("B2", "B2", *WIN, "", "stats", options=board())
    assert len(re.findall(r"3BV: 2   3BV/s: [\d.]+   Clicks: 4   Efficiency %: 50", ran.out)) == 2


def test_it_keeps_the_plugin_contract():
    check_plugin("minesweeper", lines=["D4", ".A1 .H8"], bad_lines=["Z99", "A1 A0"])


def test_a_cyrillic_look_alike_is_named_as_the_cause_or_is_understood():
    ran = play("\N{CYRILLIC CAPITAL LETTER ES}4", "level custom 9\u04459\u044511")
    assert "use Latin letters" in ran.out and ran.counters.endswith("0/11")


def test_flags_on_every_hidden_cell_are_said_to_be_too_many(board):
    flags = [f".{row}{column}" for row in "ABCD" for column in "1234"]
    assert "more flags than bombs" in play("B2", " ".join(flags), options=board()).out
