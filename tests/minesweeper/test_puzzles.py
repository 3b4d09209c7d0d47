"""Puzzles, confirmed by a checker that shares no code with the solver; and their ratings."""

import json
from datetime import date, timedelta
from functools import partial
from itertools import combinations
from random import Random
from statistics import mean

import pytest

from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.coach.history.study import study
from gamerack_minesweeper.coach.lessons.course import LESSONS
from gamerack_minesweeper.coach.overlays import Chances
from gamerack_minesweeper.coach.puzzles import deck, ratings
from gamerack_minesweeper.coach.puzzles.cutouts import TURNS, Cutout
from gamerack_minesweeper.coach.puzzles.mistakes import (
    Mistake,
    _as_it_stands,
    _no_deeper,
    puzzle_of,
)
from gamerack_minesweeper.modes.dispatch import mode_of
from gamerack_minesweeper.rules.drill import OwnMistake, RatedPuzzle
from gamerack_minesweeper.solver.explaining.steps import Pattern
from support import checker
from support.command import call, play
from support.players import fail, place, play_blind, solve

RULES = ["full", "satisfied", "1-1", "1-2"]


def seen(text):
    size, *rows = text.split()
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    numbers = {cell: int(mark) for cell, mark in marks.items() if mark.isdigit()}
    sight = checker.Sight(numbers, marks.keys() - numbers.keys(), int(size.split("x")[2]))
    return sight, {cell for cell, mark in marks.items() if mark == "F"}


def do(run, word, argument=""):
    return run.type(f"{word} {argument}")


@pytest.mark.parametrize("pattern", Pattern)
@pytest.mark.parametrize("count", [25, pytest.param(200, marks=pytest.mark.long)])
def test_a_puzzle_needs_its_pattern_and_nothing_harder(pattern, count):
    printed = call(
        "minesweeper", "puzzles", "--pattern", pattern, "--count", count, "--json", "--seed", 1
    )
    puzzles = list(map(json.loads, printed.out.splitlines()))
    assert len({puzzle["position"] for puzzle in puzzles}) == count
    for puzzle in puzzles:
        sight, flags = seen(puzzle["position"])
        answer = {place(name): False for name in puzzle["safe"]}
        answer |= dict.fromkeys([*map(place, puzzle["bombs"]), *flags], True)
        assert sight.certain() == answer and puzzle["pattern"] == pattern
        by_numbers = sight.follows(sight.numbers, {}, with_total=False)
        if pattern == "count":
            simpler = by_numbers
        elif pattern == "chain":
            simpler = sight.by_rules(*RULES)
            assert by_numbers == answer
        else:
            rung = RULES.index(pattern[:3] if pattern[0] == "1" else pattern)
            simpler = sight.by_rules(*RULES[:rung])
            assert sight.by_rules(*RULES[: rung + 1]) == answer
        assert (
            simpler == dict.fromkeys(flags, True)
            and puzzle["bombs" if pattern == "full" else "safe"]
        )
        if len(pattern) > 3 and pattern[0] == "1":
            known = {cell for cell in answer if answer[cell]}
            needs = tuple(map(int, pattern.split("-")))
            assert any(sight.has_wall(needs, flags | {*extra}) for extra in _some_of(known - flags))


def _some_of(cells):
    cells = sorted(cells)
    return ([c for at, c in enumerate(cells) if pick >> at & 1] for pick in range(2 ** len(cells)))


def test_a_printed_puzzle_is_a_position_that_analyze_reads(tmp_path):
    path = tmp_path / "puzzle.mine"
    path.write_text(call("minesweeper", "puzzles", "--pattern", "1-2-1", "--seed", 3).out)
    found = json.loads(call("minesweeper", "analyze", path, "--hint", "--json").out)
    assert found["hint"]["pattern"] == "1-2-1"


def test_nothing_new_shows_until_a_puzzle_ends_and_flags_are_free(start_run):
    run = start_run(seed=1)
    do(run, "puzzle", "1-2-2-1")
    state = run.play.state
    first, *_, last = map(state.grid.name, cells_of(state.drill.goal))
    for request in (f"reveal {first}", f"flag {last}", f"flag {last}", f"flag {first}"):
        run.move(request)
    assert run.play.state.position == state.position and not run.play.status.over
    assert first not in do(run, "hint")
    solve(run)
    assert run.play.status.outcome == "won"
    assert run.lines[-1] == "That is 1 of 15 towards mastering the 1-2-2-1."


def test_a_puzzle_is_rated_once_and_more_for_speed(start_run, now):
    run, changes = start_run(), []
    for ms in (1000, 200_000):
        run.memory.write(lambda shelf: shelf.put("ratings", None))
        do(run, "puzzle", "1-2")
        now.ms += ms
        solve(run)
        changes.append(run.memory.read(ratings.read)["1-2"].points - 900)
    assert changes[0] > changes[1] > 0
    do(run, "next")
    fail(run)
    assert run.memory.read(ratings.read)["1-2"].puzzles == 2
    rated = run.memory.read(ratings.read)
    run.type("undo")
    solve(run)
    run.type("1")
    solve(run)
    assert run.memory.read(ratings.read) == rated and "rating" not in str(run.lines)


@pytest.mark.long
def test_a_learners_puzzles_get_harder_and_four_in_five_are_solved(start_run, now):
    run, random, levels, solved = start_run(seed=2), Random(2), [], []
    run.memory.write(lambda shelf: shelf.put("lessons", [one.key for one in LESSONS]))
    for number in range(240):
        do(run, "puzzle")
        drill = run.play.state.drill
        levels.append(drill.source.rating)
        skill = min(900 + 6 * number, 1400)
        solved.append(random.random() < 1 / (1 + 10 ** ((levels[-1] - skill) / 400)))
        now.ms += round(ratings.par_ms(levels[-1], drill.goal.bit_count()))
        (solve if solved[-1] else fail)(run)
    assert mean(levels[:30]) + 50 < mean(levels[70:100]) < mean(levels[-30:]) - 50
    assert 0.73 < mean(solved[120:]) < 0.92


def test_a_mistake_comes_back_turned_at_growing_intervals(
    start_run, write_preferences, monkeypatch
):
    write_preferences("[Selected]\nStandard Board = intermediate\nLogic = tricky")
    run, random, day = start_run(seed=3), Random(3), date(2030, 1, 1)
    monkeypatch.setattr(run.run, "context", partial(run.run.context, today=lambda: day))
    play_blind(run, "1-1", random)
    do(run, "puzzle")
    [kept, *others] = run.memory.read(deck.cards)
    run.memory.write(lambda shelf: [shelf.put(one.key, None) for one in others])
    gaps, looks = [], []
    for attempt in (fail, solve, solve, solve, solve, solve, solve, solve):
        run.new_game()
        do(run, "puzzle")
        assert run.play.state.drill.source == OwnMistake(kept.key)
        looks.append((run.play.state.game.bombs, run.play.state.game.revealed))
        attempt(run)
        if not (cards := run.memory.read(deck.cards)):
            break
        gaps.append((date.fromisoformat(cards[0].due) - day).days)
        day += timedelta(gaps[-1] - 1)
        run.new_game()
        do(run, "puzzle")
        assert isinstance(run.play.state.drill.source, RatedPuzzle)
        day += timedelta(1)
    assert gaps[0] == 1 and gaps == sorted(set(gaps)) and len(gaps) > 3
    assert any("will not come back" in one for one in run.said) and len(set(looks)) == len(looks)


@pytest.mark.parametrize("blind_to", ["full", "satisfied", "1-1", "1-2", "chain", "count"])
def test_every_mistake_makes_a_puzzle_about_its_own_cells(start_run, write_preferences, blind_to):
    write_preferences("[Selected]\nBoard Size = large\nDifficulty = hard")
    run, random, mistakes = start_run(seed=4), Random(4), []
    while len(mistakes) < 6:
        play_blind(run, blind_to, random)
        mistakes += study(run.play.replay(), lambda: None).mistakes
    for mistake in mistakes:
        puzzle = puzzle_of(mistake, lambda: None)
        assert (puzzle.safe | puzzle.bombs) & puzzle.cutout.focus
        assert not puzzle.safe & puzzle.cutout.bombs and not puzzle.bombs & ~puzzle.cutout.bombs


def test_a_puzzle_of_a_full_number_asks_for_no_bomb_that_takes_a_pair():
    cutout = Cutout.of("..... ..... -*-*- ----- ..... b....")
    cutout = cutout._replace(
        revealed=cutout.revealed | cutout.grid.neighbours(cutout.grid.parse("F1"))
    )
    whole = _as_it_stands(cutout, Pattern.FULL, lambda: None)
    assert _no_deeper(whole, lambda: None).bombs == cutout.focus != whole.bombs


def test_a_scrap_has_eight_looks():
    cutout = Cutout.of("..* n-@")
    assert len({cutout.turned(way).picture for way in range(TURNS)}) == TURNS
    assert cutout.turned(4).picture == ".n .- *@"


def test_the_end_screen_and_the_review_offer_to_practise_a_mistake(board, start_run):
    start_run().memory.write(lambda shelf: shelf.put("lessons", ["numbers"]))
    lost = ["A4", "A1"]
    assert "Practise this: type practise.\n" in play(*lost, options=board()).out
    ran = play(*lost, "review 1", "review 2", "practise 2", options=board())
    assert "type practise 2." in ran.out and "is from your own game" in ran.out
    assert "Finish a game first" in play("A4", "practise", options=board()).out
    assert "Nothing was certain" in play("A1", "practise", options=board()).out


def test_a_full_deck_drops_the_oldest_mistakes_that_were_never_tried(start_run, monkeypatch):
    def fill(shelf):
        made = [
            deck.add(shelf, Mistake(Pattern.FULL, f"{day}"), f"2030-01-0{day}")
            for day in (3, 1, 2, 4)
        ]
        deck.review(shelf, made[1].key, False, date(2030, 1, 5))
        deck.trim(shelf)
        return sorted(card.mistake.picture for card in deck.cards(shelf))

    monkeypatch.setattr(deck, "MOST_CARDS", 3)
    assert start_run().memory.write(fill) == ["1", "3", "4"]


@pytest.mark.parametrize("count", [25, pytest.param(200, marks=pytest.mark.long)])
def test_a_guessing_puzzle_has_no_safe_cell_and_a_clear_answer(count, tmp_path):
    asked = ("puzzles", "--pattern", "guess", "--count", count, "--json", "--seed", 1)
    puzzles = list(map(json.loads, call("minesweeper", *asked).out.splitlines()))
    assert len({puzzle["position"] for puzzle in puzzles}) == count
    for puzzle in puzzles:
        sight, flags = seen(puzzle["position"])
        assert sight.certain() == dict.fromkeys(flags, True) and not puzzle["safe"]
        every = [
            bombs
            for bombs in map(
                flags.union, combinations(sight.hidden - flags, sight.total - len(flags))
            )
            if all(len(checker.around(at) & bombs) == n for at, n in sight.numbers.items())
        ]
        chance = {cell: mean(cell in one for one in every) for cell in sight.hidden}
        best = set(map(place, puzzle["best"]))
        assert min(map(chance.get, sight.hidden - best)) >= max(map(chance.get, best)) + 0.05
        (path := tmp_path / "puzzle.mine").write_text(puzzle["position"])
        advice = json.loads(call("minesweeper", "analyze", path, "--hint", "--json").out)["hint"]
        assert advice["best"] in puzzle["best"]


def test_a_guess_is_followed_by_the_odds(start_run):
    run = start_run(seed=1)
    run.type("puzzle guess")
    assert mode_of(run.play.state).marks() is None
    fail(run)
    assert isinstance(mode_of(run.play.state).marks(), Chances)
    assert "had only" in run.lines[0]


def test_puzzles_come_in_sets_of_five_with_a_summary(start_run):
    run = start_run(seed=1)
    run.type("puzzle 1-1")
    for attempt in (solve, fail, solve, solve):
        attempt(run)
        assert "of this set" not in str(run.controller.beside())
        run.type("next")
    solve(run)
    assert "You solved 4 of the 5 puzzles of this set." in str(run.controller.beside())
    run.type("next")
    assert "Puzzle 1 of 5" in str(run.controller.beside()) and run.play.state.drill.skill == "1-1"


def test_every_rating_starts_from_900(start_run):
    run = start_run(seed=1)
    run.memory.write(lambda shelf: shelf.put("ratings", {"1-2": [1327, 30]}))
    run.type("puzzle chain")
    solve(run)
    assert 900 < run.memory.read(ratings.read)["chain"].points < 900 + 1.5 * 160
