"""2048's rules, and the game in the console."""

import re
from itertools import groupby
from random import Random

import pytest
from hypothesis import given, strategies as st

from gamerack.api import Context
from gamerack.testing import Driver, check_plugin
from gamerack_2048 import rules

ROUND_AND_ROUND = "wasd" * 2000


def test_it_keeps_the_plugin_contract():
    check_plugin("2048", lines=["w", "a s", "right"], bad_lines=["x", "w x"])


def slid_left(row):
    tiles, score = [], 0
    for value, run in groupby(filter(None, row)):
        pairs, odd = divmod(len(list(run)), 2)
        tiles += [2 * value] * pairs + [value] * odd
        score += 2 * value * pairs
    return tiles + [0] * (len(row) - len(tiles)), score


@given(st.integers(4, 6), st.sampled_from(rules.DIRECTIONS), st.data())
def test_a_slide_matches_a_plain_one_and_adds_one_tile(size, direction, data):
    tiles = data.draw(st.tuples(*[st.sampled_from([0, 2, 2, 4, 8])] * size**2))
    state = rules.State(size, 2048, tiles)

    def lines(state):
        rows = zip(*state.rows, strict=True) if direction in ("up", "down") else state.rows
        return [list(row[::-1] if direction in ("right", "down") else row) for row in rows]

    expected, scores = zip(*map(slid_left, lines(state)), strict=True)
    move = rules.interpret(state, direction, Context(random=Random(0), preferences={}))
    assert (move is None) == (list(expected) == lines(state))
    if move:
        after = rules.apply(state, move)
        without_new = [
            0 if cell == after.new_cell else tile for cell, tile in enumerate(after.tiles)
        ]
        assert lines(after._replace(tiles=tuple(without_new))) == list(expected)
        assert after.score == sum(scores) and after.tiles[after.new_cell] in (2, 4)


def test_the_menu_has_no_peek_or_cheat_and_the_size_is_a_preference():
    game = Driver("2048")
    assert game.screen.endswith("\n1)Restart 2)New 3)Hall 6)Quit 7)Prefs")
    assert '"4" is not a move' in game.play("4", "7", "c") and game.screen.count("|") == 6 * 7


def test_letters_words_and_arrow_codes_are_the_same_moves(now):
    spellings = ("wasd", "UP, left down  d", "\x1b[A\x1b[D\x1bOB\x1b[C")
    assert len({Driver("2048", seed=1).play(line) for line in spellings}) == 1


def test_neither_undo_nor_a_restart_can_redraw_the_next_tile(now):
    game = Driver("2048")
    first = game.play("wasd", "a w")
    assert all(game.play("1") and game.play("wasd", "a w") == first for _ in range(3))
    assert len({game.play("d", "undo") for _ in range(5)}) == 1


def test_the_hall_ranks_by_score_and_a_lost_game_counts():
    game = Driver("2048", seed=1)
    for name in "ABC":
        assert "GAME OVER" in game.play(ROUND_AND_ROUND, f"Player {name}", "2")
    scores = [int(score) for score in re.findall(r"\. Player \w +(\d+)", game.play("3"))]
    assert scores == sorted((one.score for one in game.results), reverse=True) and len(scores) == 3


def test_undoing_the_end_does_not_fill_the_hall():
    game = Driver("2048", seed=1)
    said = game.play(ROUND_AND_ROUND, "Ada", *["undo", "redo", ""] * 3, "3")
    assert len(re.findall(r"\d\. Ada", said)) == 1 and len(game.results) == 1


@pytest.mark.parametrize("ending", [ROUND_AND_ROUND, "2"], ids=["played out", "left"])
def test_play_goes_on_after_the_goal_and_it_stays_a_win(write_preferences, data, ending):
    write_preferences("[Goal]\ntiny = 8", game="2048")
    first = Driver("2048", seed=1, data=data)
    said = first.play("wasd" * 3)
    assert "You made 8. Play on" in said and "Your name" not in said
    [at_goal] = first.results
    first.close()
    later = Driver("2048", data=data)
    assert "Ada" in later.play("resume", "wasd" * 3, ending, "Ada", "3").splitlines()[-1]
    [final] = later.results
    assert at_goal.result == final.result == "won" and final.score > at_goal.score


def test_spoken_mode_tells_each_slide_and_reads_the_board():
    said = Driver("2048", seed=1, spoken=True).play("a", "look", "row b")
    assert re.search(r"Left:.* new [24] at [A-D][1-4]\.", said) and "|" not in said
    assert said.count("Row B: ") == 2
