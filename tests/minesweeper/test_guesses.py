"""Fair and strict games, played by a logician who shares no code with the solver."""

import json
from collections import Counter
from random import Random

import pytest

from gamerack.api import Context
from gamerack_minesweeper.board.grid import cells_of, first_cell, has, mask_of
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.scatter import scatter
from gamerack_minesweeper.game import GAME
from gamerack_minesweeper.solver.odds import layouts
from support import checker
from support.command import call, play
from support.layouts import all_layouts

RULES = GAME.rules


def request(state, text, seed=0):
    move = RULES.interpret(state, text, Context(random=Random(seed), preferences={}))
    return RULES.apply(state, move), move


def laid(picture, guesses="fair"):
    """o is revealed, . hidden and safe, * a hidden bomb, and @ a flagged one."""
    rows = picture.split()
    shape = Shape(len(rows[0]), len(rows), picture.count("*") + picture.count("@"))

    def marked(marks):
        return shape.grid.from_rows("".join("01"[mark in marks] for mark in row) for row in rows)

    state = RULES.start(f"{shape} blind clearing dealt {marked('*@'):x} guesses={guesses}")
    return state._replace(revealed=marked("o"), flags=marked("@"))


def sight(state):
    grid = state.grid
    shown = checker.cells_in(grid.rows(state.revealed))
    numbers = {cell: state.number(grid.cell(*cell)) for cell in shown}
    return checker.Sight(
        numbers, checker.cells_in(grid.rows(state.position.hidden)), state.bomb_total
    )


def logical_game(shape, guesses, seed):
    """Yields each state, with its cells that are certainly safe and those that are in doubt."""
    random, grid = Random(seed), shape.grid
    state, _ = request(RULES.start(f"{shape} safe clearing guesses={guesses}"), "reveal A1", seed)
    known = {}
    while state.outcome == "playing":
        seen = sight(state)
        known = seen.some_safe({cell: True for cell in known if known[cell]})
        safe = [cell for cell in sorted(known) if not known[cell]]
        doubtful = sorted(seen.hidden - known.keys())
        yield state, safe, doubtful
        for cell in safe or [random.choice(doubtful)]:
            if not has(state.revealed, grid.cell(*cell)) and state.outcome == "playing":
                state, _ = request(state, f"reveal {grid.name(grid.cell(*cell))}", random.random())
    assert state.outcome == "won"


@pytest.mark.parametrize("guesses", ["fair", "strict"])
@pytest.mark.parametrize("expert_games", [10, pytest.param(200, marks=pytest.mark.long)])
def test_a_logician_always_wins(guesses, expert_games):
    forced = 0
    for shape, games in ((Shape(30, 16, 99), expert_games), (Shape(8, 8, 16), 40)):
        for seed in range(games):
            forced += sum(not safe for _, safe, _ in logical_game(shape, guesses, seed))
    assert forced > 100


def test_under_fair_a_needless_guess_keeps_its_own_luck():
    for guesses, name, outcome in (
        ("fair", "D1", "playing"),
        ("fair", "D4", "lost"),
        ("strict", "D1", "lost"),
    ):
        # The 1 at A2 has found its bomb, so A3 is certainly safe.
        after, _ = request(laid("oo... o*... ..... ...*.", guesses), f"reveal {name}")
        assert (after.guess, after.outcome) == ("needless", outcome)


def test_under_strict_every_needless_guess_loses_and_a_certain_bomb_always_does():
    needless = 0
    for seed in range(25):
        for state, safe, _ in logical_game(Shape(9, 9, 16), "strict", seed):
            grid, seen = state.grid, sight(state)
            proven = seen.certain()
            # A cell that touches a safe one can be told something, so waiting could help it.
            helped = {near for cell in safe for near in checker.around(cell)} & seen.hidden
            for cell in sorted(helped - proven.keys())[:2] + [c for c in proven if proven[c]][:1]:
                after, _ = request(state, f"reveal {grid.name(grid.cell(*cell))}", seed)
                in_a_pair = after.guess == "forced"  # whose two cells the safe one touches alike
                assert after.outcome == "lost" or (in_a_pair and cell not in proven)
                assert after.position.numbers == state.position.numbers or in_a_pair
                needless += 1 if after.outcome == "lost" else -50
    assert needless > 100


CASES = [
    ("fair", "o*.. .... .*.*", "A2"),
    ("fair", "*o...o* ....... ...*...", "A1"),
    ("fair", "o... .*.. ...* ...*", "D4"),
    ("strict", "oo.. *... ..*. .*..", "D4"),
]


def chi_square_is_small(state, name):
    cell = state.grid.parse(name)
    wanted = [
        one for one in all_layouts(state.position) if has(one, cell) != has(state.bombs, cell)
    ]
    draws = 12 * len(wanted)
    seen = Counter(request(state, f"reveal {name}", seed)[0].bombs for seed in range(draws))
    assert seen.keys() <= set(wanted) and len(wanted) > 8
    freedom = len(wanted) - 1
    return sum((seen[one] - 12) ** 2 / 12 for one in wanted) < freedom + 3.5 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("way", ["exactly", "as on a vast board", "as in a field of numbers"])
@pytest.mark.parametrize(("guesses", "picture", "name"), CASES)
def test_moved_bombs_are_uniform_among_all_that_fit(guesses, picture, name, way, monkeypatch):
    if way == "as on a vast board":
        monkeypatch.setattr("gamerack_minesweeper.dealing.redraw.MOST_IN_TURN", 0)
    if way == "as in a field of numbers":
        monkeypatch.setattr(layouts, "is_wide", lambda _: True)
    assert chi_square_is_small(laid(picture, guesses), name)


def test_a_chord_takes_its_certain_cells_first_and_counts_as_one_move():
    # The flag at A1 is a guess, so the chord on B2 is one too.
    state = laid("*.o oo. ... ..*")._replace(flags=2)
    after, move = request(state, "chord B1")
    assert move.startswith("chord B1 !") and after.moves == (after.outcome != "lost")


def test_past_the_work_limit_the_player_has_the_benefit_of_the_doubt(monkeypatch):
    state = laid("oo.. *... ..*. .*..", "strict")
    monkeypatch.setattr(layouts, "SWEEP_STEPS", 0)
    for name in ("B1", "C3", "D4"):
        after, _ = request(state, f"reveal {name}")
        assert after.outcome == "playing" and after.bombs.bit_count() == 3


def test_a_guess_on_the_largest_board_is_a_short_move():
    shape = Shape(255, 255, 13400)
    bombs = scatter(shape, 0, Random(1))
    state = RULES.start(f"{shape} blind clearing dealt {bombs:x} guesses=fair")
    state = state._replace(revealed=mask_of(list(cells_of(shape.grid.grow(bombs) ^ bombs))[::997]))
    safe = mask_of(cell for cell in cells_of(state.revealed) if state.number(cell) < 3)
    state = state._replace(revealed=safe)
    after, move = request(state, f"reveal {shape.grid.name(first_cell(bombs))}")
    assert after.outcome == "playing" and (after.bombs ^ bombs).bit_count() > 10_000 > 10 * len(
        move
    )


def test_moved_bombs_survive_undo_resume_export_and_review(write_preferences, tmp_path):
    write_preferences(
        "[Selected]\nGuesses = fair\nDeal = blind\nStandard Board = custom\n"
        "[Standard Board]\ncustom = 2x2x3"
    )
    told = play("A1", "", options=["--seed", 2])
    assert "WELL DONE" in told.out and "3 bombs, blind start, fair guesses" in play("3").out
    call("minesweeper", "replay", "--export", tmp_path / "fair.gamerack")
    facts = json.loads(
        call("minesweeper", "replay", tmp_path / "fair.gamerack", "--json", "--review").out
    )
    assert facts["won"] and facts["verdicts"] == [{"cell": "A1", "verdict": "sound", "risk": 0}]
    ran = play("level custom 9x9x70", "E5", "undo", "redo", "4", options=["--seed", 2])
    assert ran.out.count("That guess was forced, so it was safe.") >= 2
    assert play("resume", "4").rows == ran.rows == play("resume", "1", "4").rows


def test_a_needless_guess_is_told_what_was_safe_with_the_proof(start_run):
    run = start_run()
    run.new_game("6x5x4 opening clearing dealt 110028000 A1 guesses=strict")
    for name in ("A1", "E6"):
        run.move(f"reveal {name}")
    note = run.controller.explanation
    assert (
        note.claim.spoken.startswith("That was a guess, and D4 was certainly safe") and note.steps
    )


def test_a_given_or_restarted_board_never_changes(board):
    assert "GAME OVER" in play("level fair", "board 4x4:u8003", "A1").out
    ran = play("level custom 2x2x3 fair blind", "A1", "", "1", "B2", options=["--seed", 1])
    assert "WELL DONE" in ran.out and "GAME OVER" in ran.out
