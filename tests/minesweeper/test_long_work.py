"""Long work keeps few states, has a limit, and can be cancelled."""

import gc
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from gamerack.api import Context, Replay
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.coach import walkthrough
from gamerack_minesweeper.coach.clicks import fewest
from gamerack_minesweeper.coach.puzzles import deck
from gamerack_minesweeper.coach.puzzles.depths import DEPTH, provable
from gamerack_minesweeper.coach.puzzles.mistakes import Mistake, puzzle_of
from gamerack_minesweeper.coach.training import puzzles
from gamerack_minesweeper.coach.training.endings import both_reviews
from gamerack_minesweeper.dealing.scatter import Deal, scatter
from gamerack_minesweeper.rules.notation import setup_text
from gamerack_minesweeper.rules.state import State, Terms, WinBy
from gamerack_minesweeper.solver.explaining.steps import Pattern
from support.layouts import lattice

# Each way to cut it takes a long search for a proof.
HARD = Mistake(
    Pattern.CHAIN,
    "-.*.*--*.***. -*-.--*.*.... *.**--*..*... ***--s......* **.*-*n***..* *.*.--n.*...* "
    "-*..*-.n.*... .*.*-*n*-n*.. ...n*n-****** -*--*-*-n**.. *...*-n****.. *.*****..*... "
    "....**......* ...*.**.*.***",
)


def cancel_after(calls):
    made = count()

    def check():
        if next(made) >= calls:
            raise InterruptedError

    return check


def context_with(check=lambda: None, **more):
    return Context(random=Random(0), preferences={}, has_cursor=True, check=check, **more)


@pytest.fixture(scope="module")
def win():
    """Half of the shortest way, with its flags and chords, and then single reveals."""
    shape = Shape(30, 30, 180)
    board = Board(shape.grid, scatter(shape, 0, Random(1)))
    setup = setup_text(Terms(shape, Deal.SAFE, WinBy.CLEARING), board, given=True)
    way = [f"{verb} {shape.grid.name(cell)}" for verb, cell in fewest.fewest_clicks(board).clicks]
    del way[len(way) // 2 :]
    state = walkthrough.final_state(Replay(setup=setup, moves=list(enumerate(way)), time_ms=0))
    while left := shape.grid.full & ~(state.revealed | state.bombs):
        way.append(f"reveal {shape.grid.name(left.bit_length() - 1)}")
        state = walkthrough.apply(state, way[-1])
    moves = [(300 * at, move) for at, move in enumerate(way)]
    return Replay(setup=setup, moves=moves, time_ms=moves[-1][0])


def test_a_large_games_review_keeps_few_states_and_says_the_same(win, monkeypatch):
    def states():
        return sum(type(one) is State for one in gc.get_objects())

    def counting(*arguments):
        alive.append(states())
        return fewest.fewest_clicks(*arguments)

    expected, alive = both_reviews(win, context_with()), []
    monkeypatch.setattr(walkthrough, "_CELLS_KEPT", 20 * 900, raising=False)
    monkeypatch.setattr("gamerack_minesweeper.coach.speed.report.fewest_clicks", counting)
    gc.collect()
    before = states()
    assert both_reviews(win, context_with()) == expected and expected.notes
    assert alive[0] - before < 30 < len(win.moves) / 5


def test_a_large_games_states_can_be_had_in_any_order(win, monkeypatch):
    monkeypatch.setattr(walkthrough, "_CELLS_KEPT", 20 * 900)
    every, sparse = list(walkthrough.states_of(win)), walkthrough.all_states(win, lambda: None)
    order = Random(0).sample(range(-len(every), len(every)), 200)
    assert [sparse[at] for at in order] == [every[at] for at in order] and list(sparse) == every


def test_a_hard_mistake_makes_its_puzzle_within_a_limit():
    puzzle = puzzle_of(HARD, cancel_after(100_000))
    assert (puzzle.safe | puzzle.bombs) & puzzle.cutout.focus
    assert not puzzle.safe & puzzle.cutout.bombs and not puzzle.bombs & ~puzzle.cutout.bombs


def test_a_puzzle_from_a_hard_mistake_can_be_cancelled(start_run):
    memory = start_run().memory
    memory.write(lambda shelf: deck.add(shelf, HARD, "2030-01-01"))
    memory.write(lambda shelf: shelf.put("firsts", [f"used:{HARD.pattern}"]))
    with pytest.raises(InterruptedError):
        puzzles.start_puzzle("", context_with(cancel_after(1000), memory=lambda: memory))


def test_practise_can_be_cancelled_while_it_looks_for_the_end_of_the_game(win):
    unfinished = replace(win, moves=win.moves[:-1])
    with pytest.raises(InterruptedError):
        puzzles.practise(None, "", context_with(cancel_after(100), replay=lambda: unfinished))


@pytest.mark.parametrize("pattern", [Pattern.ONE_TWO, Pattern.CHAIN, Pattern.COUNT])
def test_each_depth_of_proof_can_be_cancelled(pattern):
    with pytest.raises(InterruptedError):
        provable(lattice(31)[0], DEPTH[pattern], cancel_after(100))


def test_the_shortest_way_can_be_cancelled_while_it_maps_the_chords(monkeypatch):
    position, bombs = lattice(31)
    monkeypatch.delattr(fewest, "sweep")
    with pytest.raises(InterruptedError):
        fewest.fewest_clicks(Board(position.grid, bombs), cancel_after(100))
