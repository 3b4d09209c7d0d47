"""The rules, against a plain model and on boards drawn as text."""

from random import Random

import pytest
from hypothesis import given, strategies as st

from gamerack.api import Context, Refused
from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.board.layout import bbbv
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.formats.text_board import read_text_board
from gamerack_minesweeper.game import GAME
from gamerack_minesweeper.modes.dispatch import display_of
from gamerack_minesweeper.rules.notation import setup_text
from gamerack_minesweeper.rules.state import Terms, WinBy
from support.command import BOARD
from support.model import Model, name

RULES = GAME.rules


def given_board(text=BOARD, win_by=WinBy.CLEARING):
    board = read_text_board(text)
    return RULES.start(setup_text(Terms(board.shape, Deal.OPENING, win_by), board))


def after(state, line, seed=0):
    for request in GAME.console.parse(state, line):
        if not RULES.status(state).over:
            move = RULES.interpret(state, request, Context(random=Random(seed), preferences={}))
            state = RULES.apply(state, move) if move else state
    return state


def rows(state):
    return [row.replace("0", " ") for row in display_of(state).rows()]


@st.composite
def models(draw):
    width, height = draw(st.integers(2, 9)), draw(st.integers(2, 9))
    cells = [(row, column) for row in range(height) for column in range(width)]
    bombs = draw(st.sets(st.sampled_from(cells), min_size=1, max_size=max(1, len(cells) // 3)))
    return Model(width, height, bombs, by_flags=draw(st.booleans()))


@given(models(), st.randoms(use_true_random=True))
def test_any_game_matches_the_model(model, random):
    state = given_board(model.text, WinBy.FLAGS if model.by_flags else WinBy.CLEARING)
    for _ in range(80):
        cell = random.choice(sorted(model.cells))
        flag = random.random() < (0.97 if cell in model.bombs else 0.15)
        expected = model.flag(cell) if flag else model.play(cell)
        try:
            state = after(state, f"{'.' * flag}{name(cell)}")
        except Refused:
            assert expected is model and model.by_flags
        model, status = expected, RULES.status(state)
        assert rows(state) == model.rows
        assert f"Moves: {status.moves}   Flags: {status.counters[0].text}" == model.counters
        assert (status.over, status.outcome == "won") == (model.over, model.won)


@given(models())
def test_3bv_is_the_fewest_clicks_that_clear(model):
    model.by_flags = False
    for cell in sorted(model.cells - model.bombs, key=model.number):
        model = model if cell in model.revealed else model.play(cell)
    board = read_text_board(model.text)
    assert bbbv(board.grid, board.bombs, board.grid.full) == model.moves


@given(st.integers(2, 12), st.integers(2, 12), st.sampled_from(["opening", "safe"]), st.data())
def test_a_deal_has_its_bombs_and_keeps_its_promise(width, height, deal, data):
    count = data.draw(st.integers(1, width * height - 1))
    empty = Model(width, height, ())
    first = data.draw(st.sampled_from(sorted(empty.cells)))
    fresh = RULES.start(f"{width}x{height}x{count} {deal} clearing")
    state = after(fresh, name(first), seed=data.draw(st.integers(0, 999)))
    bombs = {state.grid.row_column(cell) for cell in cells_of(state.bombs)}
    opening = empty.around(first) | {first}
    assert len(bombs) == count and bombs <= empty.cells - {first}
    if deal == "opening" and count <= width * height - len(opening):
        assert not bombs & opening


@pytest.mark.parametrize("first", ["A1", "A3", "A6", "C1", "C6", "F1", "F3", "F6"])
def test_the_opening_is_whole_at_every_corner_and_edge(first):
    fresh = RULES.start("6x6x30 opening clearing")
    state = after(fresh, first)
    opening = state.grid.grow(1 << state.grid.parse(first))
    assert state.revealed == opening and opening.bit_count() in (4, 6)


def test_a_flood_never_wraps_round():
    assert rows(after(given_board("..*..\n..*..\n..*.."), "A5")) == ["---2 ", "---3 ", "---2 "]


def test_a_flood_removes_a_wrong_flag_and_the_game_can_be_won():
    state = after(given_board(), ".A3 A4")
    assert (rows(state)[0], state.flag_count) == ("-1  ", 0)
    assert after(state, "D1").outcome == "won"


def test_flags_are_unlimited_and_never_win_by_clearing():
    state = after(given_board(), ".A1 .D3 .D4")
    assert state.outcome == "playing"
    state = after(state, ".B1")
    assert RULES.status(state).counters[0].text == "4/3"
    assert after(state, "A4 D1").outcome == "won"


def test_flags_before_the_first_reveal_deal_nothing():
    state = after(RULES.start("5x5x2 opening clearing"), ".A1 .A2")
    assert (state.bombs, state.outcome, RULES.status(state).started) == (0, "playing", False)
    assert after(state, ".A1 E5").revealed


def test_win_by_flags_comes_exactly_when_the_flags_are_right():
    fresh = given_board(win_by=WinBy.FLAGS)
    with pytest.raises(Refused, match="Reveal a cell before"):
        after(fresh, ".A1")
    state = after(fresh, "B2 .A1 .D3 .D2")
    with pytest.raises(Refused, match="No flags left"):
        after(state, ".D4")
    state = after(state, "C3 .D2")
    assert (state.outcome, RULES.status(state).counters[1].text) == ("playing", "1")
    assert rows(after(state, ".D4")) == ["@1  ", "11  ", " 122", " 1@@"]


def test_a_chord_into_one_flood_counts_each_cell_once():
    state = after(given_board("*....\n.....\n...**\n...*."), "B2 .A1 B2")
    assert (state.moves, state.outcome, rows(state)[3]) == (2, "playing", "  2--")


def test_a_chord_on_a_blank_works_like_any_other():
    assert after(RULES.apply(given_board(), "cheat"), "A3").outcome == "won"


def test_a_chord_with_another_count_does_nothing():
    state = after(given_board(), "B2 .A1 .A2")
    assert after(state, "B2") is state


@pytest.mark.parametrize("shape", ["5x5x24", "2x2x3"])
def test_the_fullest_boards_are_won_by_one_reveal(shape):
    assert after(RULES.start(f"{shape} opening clearing"), "B1").outcome == "won"


def test_one_reveal_clears_the_largest_board():
    text = "\n".join(["*" + "." * 254, *["." * 255] * 254])
    assert after(given_board(text), "IU255").outcome == "won"


def test_a_seed_deals_the_same_board_everywhere():
    state = after(RULES.start("5x5x5 opening clearing"), "C3", seed="7:1")
    assert [state.grid.name(cell) for cell in cells_of(state.bombs)] == [
        "A4",
        "A5",
        "C5",
        "E1",
        "E5",
    ]
