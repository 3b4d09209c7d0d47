"""What a win is praised for, and that luck is never taken for skill."""

from random import Random

from gamerack.api import Replay
from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.coach.training.praise import praise
from gamerack_minesweeper.solver.explaining.hints import Proof, hint
from gamerack_minesweeper.solver.explaining.steps import HARDNESS, Pattern
from support.command import play

LEVEL = "[Selected]\nStandard Board = custom\n[Standard Board]\ncustom = 12x12x28"


def win(run, random, is_blind):
    """Win with luck. A blind player knows one number at a time, and else clicks beside any."""
    run.new_game()
    grid = run.play.state.grid
    run.move(f"reveal {grid.name(grid.centre)}")
    while not run.play.status.over:
        state = run.play.state
        found, harmless = hint(state.position, state.last), state.position.hidden & ~state.bombs
        is_known = isinstance(found, Proof) and not (
            is_blind and HARDNESS[found.explanation.pattern] > HARDNESS[Pattern.SATISFIED]
        )
        beside = list(cells_of(harmless & grid.grow(state.revealed) or harmless))
        run.move(f"reveal {grid.name(min(found.cells) if is_known else random.choice(beside))}")
    return " ".join(run.controller.verdict.lines)


def credited(replay: Replay):
    return praise(replay, lambda: None)[1]


def test_lucky_clicks_are_not_taken_for_patterns(start_run, write_preferences):
    write_preferences(LEVEL)
    run, random, found = start_run(seed=3), Random(3), 0
    for _ in range(15):
        win(run, random, is_blind=True)
        found += bool(credited(run.play.replay()))
    assert found <= 1


def test_a_pattern_that_was_found_is_named_and_is_new_only_once(start_run, write_preferences):
    write_preferences(LEVEL)
    run, random = start_run(seed=3), Random(3)
    said = [win(run, random, is_blind=False) for _ in range(6)]
    assert sum("You used" in one for one in said) >= 3
    firsts = [one.partition("You used ")[2] for one in said if "for the first time." in one]
    assert firsts and len(firsts) == len(set(firsts))


def test_one_right_click_among_few_cells_shows_no_pattern(board):
    said = play("A1", "C3", "C1", "C5", options=board("# start: A1\n.....\n.....\n.*.*.\n")).out
    assert "You made no guesses." in said and "You used" not in said
    assert "You made no" not in play("5", "A2").out
