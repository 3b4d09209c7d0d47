"""Time whole reviews in CPU time: Expert beside ms_toollib, and 255x255 beside 100x100.

Then weigh the memory of both reviews of a 255x255 win, beside 80x80.

python tests/benchmarks/review.py
"""

import tracemalloc
from random import Random

import ms_toollib
from no_guess import report, seconds
from odds import EXPERT, peer_board

from gamerack.api import Context, Replay
from gamerack_minesweeper.board.grid import cells_of, counts_by_cell, has
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.coach.review import review
from gamerack_minesweeper.coach.training.endings import both_reviews
from gamerack_minesweeper.dealing.scatter import Deal, kept_clear, scatter
from gamerack_minesweeper.rules.moves import apply
from gamerack_minesweeper.rules.notation import start
from gamerack_minesweeper.solver.explaining.verdicts import Judge

GAMES = 20
CARELESSNESS = 0.02  # the share of reveals that are made without looking for a safe cell
LARGE = (Shape(100, 100, 2060), Shape(255, 255, 13400))  # as dense as Expert


def whole_game(shape, random, carelessness, positions=None):
    """Single reveals, and no flags, by a player whose guesses are all lucky."""
    grid, setup = shape.grid, f"{shape} opening clearing"
    bombs = scatter(shape, kept_clear(shape, Deal.OPENING, grid.centre), random)
    moves = [f"reveal {grid.name(grid.centre)} {bombs:x}"]
    state = apply(start(setup), moves[0])
    judge = Judge(state.position)
    reasoner = judge.reasoner
    while state.revealed | bombs != grid.full:
        while not reasoner.safe and reasoner.advance():
            pass
        if not reasoner.safe:
            judge.survey.refresh()
        if reasoner.safe and random.random() >= carelessness:
            cell = random.choice(sorted(reasoner.safe))
        else:
            lucky = grid.full & ~bombs & ~state.revealed
            cell = random.choice(list(cells_of(lucky & grid.grow(state.revealed) or lucky)))
        assert not has(bombs, cell)
        if positions is not None:
            positions.append(state.position)
        moves.append(f"reveal {grid.name(cell)}")
        before, state = state, apply(state, moves[-1])
        reasoner.reveal(counts_by_cell(state.numbers, state.revealed ^ before.revealed))
    return Replay(setup=setup, moves=list(enumerate(moves)), time_ms=len(moves))


def reviewed(replay):
    return review(replay, lambda: None, lambda _: None)


def peak_bytes(shape):
    replay = whole_game(shape, Random(1), 0)
    tracemalloc.start()
    both_reviews(replay, Context(random=Random(0), preferences={}, has_cursor=True))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def memory():
    shapes = Shape(80, 80, 1320), LARGE[-1]
    small, large = map(peak_bytes, shapes)
    area = shapes[1].grid.area / shapes[0].grid.area
    print(
        f"memory: {large / 1e6:.0f} MB for {shapes[1]}, {small / 1e6:.0f} for {shapes[0]}: "
        f"{large / small:.1f}x, for {area:.1f}x the area"
    )


def toollib_review(boards):
    for board in boards:
        ms_toollib.cal_probability_onboard(board, EXPERT.bombs)


def main():
    random, rounds = Random(1), []
    for _ in range(GAMES):
        positions = []
        replay = whole_game(EXPERT, random, CARELESSNESS, positions)
        boards = [peer_board(position) for position in positions]
        rounds.append((seconds(reviewed, replay), seconds(toollib_review, boards)))
    report(f"review {EXPERT}", "cal_probability_onboard", rounds, 1)
    print(f"the worst game's ratio is {max(ours / theirs for ours, theirs in rounds):.2f}x")
    for carelessness in (0, CARELESSNESS):
        costs = []
        for shape, games in zip(LARGE, (3, 1), strict=True):
            replays = [whole_game(shape, random, carelessness) for _ in range(games)]
            moves = sum(len(replay.moves) for replay in replays)
            took = sum(seconds(reviewed, replay) for replay in replays)
            costs.append(took / moves)
            each = f"{1e6 * costs[-1]:.0f} us each"
            print(f"{shape}: {moves // games} moves, {took / games:.1f} s, {each}")
        print(f"with {carelessness:.0%} careless reveals: {costs[1] / costs[0]:.2f}x per move")
    memory()


if __name__ == "__main__":
    main()
