"""2048's rules, and the game in the console."""

import json
import re
from itertools import groupby
from random import Random

import pytest
from hypothesis import given, strategies as st

from gamerack.api import Context
from gamerack.testing import check_plugin
from gamerack_2048 import rules
from support.command import call, play

ROUND_AND_ROUND = "wasd" * 2000


def play_2048(*lines, seed=1):
    return play(*lines, game="2048", options=["--seed", seed])


def games():
    return [json.loads(line) for line in call("2048", "stats", "--json").out.splitlines()]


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
    ran = play_2048("4", "7", "c")
    assert ran.screens[0].endswith("\n1)Restart 2)New 3)Hall 6)Quit 7)Prefs")
    assert '"4" is not a move' in ran.out and ran.screens[1].count("|") == 6 * 7


def test_letters_words_and_arrow_codes_are_the_same_moves():
    spellings = ("wasd", "UP, left down  d", "\x1b[A\x1b[D\x1bOB\x1b[C")
    assert len({play_2048(line).screens[-1] for line in spellings}) == 1


def test_undo_cannot_redraw_the_next_tile():
    screens = play("wasd", *["a w", "1", "wasd"] * 3, *["d", "undo"] * 5, game="2048").screens
    assert screens[2] == screens[5] == screens[8] and len(set(screens[-10::2])) == 1


def test_the_hall_ranks_by_score_and_a_lost_game_counts():
    for seed in (1, 2, 3):
        assert "GAME OVER" in play_2048(ROUND_AND_ROUND, f"Seed {seed}", seed=seed).out
    scores = [int(score) for score in re.findall(r"\. Seed \d +(\d+)", play_2048("3").out)]
    assert scores == sorted((game["score"] for game in games()), reverse=True) and len(scores) == 3


def test_undoing_the_end_does_not_fill_the_hall():
    ran = play_2048(ROUND_AND_ROUND, "Ada", *["undo", "redo", ""] * 3, "3")
    assert len(re.findall(r"\d\. Ada", ran.out)) == 1 and len(games()) == 1


@pytest.mark.parametrize("ending", [[ROUND_AND_ROUND], ["2"]])
def test_play_goes_on_after_the_goal_and_it_stays_a_win(write_preferences, ending):
    write_preferences("[Goal]\ntiny = 8", game="2048")
    first = play_2048("wasd" * 3)
    assert "You made 8. Play on" in first.out and "Your name" not in first.out
    [at_goal] = games()
    assert "Ada" in play_2048("resume", "wasd" * 3, *ending, "Ada", "3").out.splitlines()[-1]
    [final] = games()
    assert at_goal["result"] == final["result"] == "won" and final["score"] > at_goal["score"]


def test_spoken_mode_tells_each_slide_and_reads_the_board():
    said = play("a", "look", "row b", game="2048", options=["--spoken", "--seed", 1]).out
    assert re.search(r"Left:.* new [24] at [A-D][1-4]\.", said) and "|" not in said
    assert said.count("Row B: ") == 2
