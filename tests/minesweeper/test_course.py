"""The course as a path that never punishes learning, and the coached game."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gamerack_minesweeper.board.grid import cells_of, has
from gamerack_minesweeper.coach.lessons import course
from gamerack_minesweeper.coach.lessons.course import LESSONS
from gamerack_minesweeper.coach.puzzles import deck
from gamerack_minesweeper.coach.puzzles.depths import DEPTH, provable
from gamerack_minesweeper.coach.puzzles.mistakes import Mistake
from gamerack_minesweeper.coach.training.lessons import start_part
from gamerack_minesweeper.coach.training.path import read_standing
from gamerack_minesweeper.rules.moves import chord_targets
from gamerack_minesweeper.solver.explaining.hints import hint
from gamerack_minesweeper.solver.explaining.steps import Pattern
from gamerack_minesweeper.solver.odds.chances import odds
from support import checker
from support.command import call, play
from support.players import fail, solve

ONE_TWO_ONE = "# start: A1\n.....\n.....\n.*.*.\n"


def progress():
    return json.loads(call("minesweeper", "progress", "--json").out)


def clear(run, now, by_chords=False, hints=False):
    while not run.play.status.over:
        now.ms += 5000
        game = getattr(run.play.state, "game", run.play.state)
        name = game.grid.name
        if not game.revealed:
            run.move(f"reveal {name(game.grid.centre if game.start is None else game.start)}")
            continue
        run.type(*["hint"] * (hints and game.moves % 10 == 1))
        found = hint(game.position, game.last)
        if by_chords:
            sure = found.explanation.bombs - set(cells_of(game.flags))
            ready = [one for one in cells_of(game.revealed) if chord_targets(game, one)]
            run.move(f"chord {name(ready[0])}" if ready else f"flag {name(min(sure))}")
        else:
            run.type(" ".join(map(name, sorted(found.cells))))


def test_a_slow_learner_who_errs_and_takes_every_hint_finishes_and_never_falls(start_run, now):
    run, random, shown = start_run(seed=1), Random(1), []
    run.type("lesson")
    while "finished the whole course" not in " ".join(shown):
        drill = getattr(run.play.state, "drill", None)
        if drill is None or drill.aim in ("clear", "chord"):
            clear(run, now, by_chords=bool(drill) and drill.aim == "chord", hints=True)
        elif drill.aim != "watch":
            known = read_standing(run.run.context()(lambda: None)).skills
            assert drill.is_taught or drill.skill in known
            now.ms += 20_000
            run.type("hint")
            (fail if random.random() < 1 / 3 else solve)(run)
        shown += run.lines
        run.follow(run.words.buttons[0])
    said = " ".join(shown)
    assert not re.search(r"[Rr]ating|\(-\d|missed", said)
    assert re.findall(r"Stage (\d) is done", said) == ["1", "2", "3"]
    assert said.count("It is your first win on") == 2 and "You can read the patterns" in said
    assert progress().items() >= {"ratings": {}, "due": 0, "next": "daily"}.items()
    halls = [
        json.loads(one)["hall"][:8]
        for one in call("minesweeper", "stats", "--json").out.splitlines()
    ]
    assert halls == ["16x16x40", "30x16x99"]  # a lesson's own game is practice
    assert "You have finished the whole course." in (page := play("coach").out)
    assert page.count("Done") == 14 and "Start lesson" not in play("lessons").out


def test_practice_is_on_what_was_taught_and_a_hint_in_a_first_set_is_not_rated(start_run):
    run = start_run(seed=1)
    run.memory.write(lambda shelf: shelf.put("lessons", ["numbers", "flags", "chords"]))
    run.memory.write(lambda shelf: shelf.put("ratings", {"guess": [2000, 9]}))
    run.type("puzzle")
    for _ in range(12):
        assert run.play.state.drill.skill in ("full", "satisfied")
        run.type("hint")
        solve(run)
        run.type("next")
    assert progress()["ratings"] == {"guess": 2000} and "Rating" not in play("lessons").out
    assert "Rating 2000" in play("lessons ratings").out


def test_a_win_with_long_thought_leaves_no_mistake_and_is_a_first_only_once(start_run, now):
    run = start_run()
    for told in (True, False):
        run.new_game("5x3x2 safe clearing dealt a000 A1")
        for name in ("A1", "C3", "C1", "C5"):
            now.ms += 9000 if name == "C3" else 300
            run.move(f"reveal {name}")
        said = " ".join(run.controller.verdict.lines)
        assert ("It is your first win on 5x3" in said) == told
    assert progress()["due"] == 0


def test_a_stored_mistake_that_was_only_a_pause_leaves_the_deck(data, start_run):
    shutil.copytree(Path(__file__).parents[1] / "acceptance/stored/version-6", data)
    pause = Mistake("satisfied", "..... ..n.. .*s*-")
    with closing(sqlite3.connect(data / "minesweeper/store.sqlite3")) as store, store:
        real = dict(store.execute("SELECT * FROM shelf WHERE key LIKE 'mistake:%'"))
        card = [pause, json.loads(next(iter(real.values())))[1], "", 0, None]
        store.execute("INSERT INTO shelf VALUES (?, ?)", (deck.key_of(pause), json.dumps(card)))
    (run := start_run()).type("coach")
    assert real.keys() <= (kept := {one.key for one in run.memory.read(deck.cards)})
    assert deck.key_of(pause) not in kept


def test_a_left_click_where_a_flag_is_wanted_says_how_to_flag(start_run):
    run = start_run()
    run.type("lesson 2", "next", "next", "next")
    said = run.type(run.play.state.grid.name(next(cells_of(run.play.state.drill.goal))))
    assert "right button" in said and "Flag their bombs" in str(run.words.blocks)
    assert not run.play.status.over


def test_a_missed_guess_has_its_reasons(start_run):
    run = start_run(seed=1)
    run.type("puzzle guess")
    fail(run)
    assert "Why?" in run.buttons and len(run.controller.explanation.steps) == 2


def test_a_review_names_a_wrong_flag(board):
    said = play("A1", ".C1", "C2", "review", options=board(ONE_TWO_ONE)).out
    assert "The flag at C1 was wrong." in said


def test_a_loss_leads_to_its_pattern_and_back_to_play(start_run, board):
    run = start_run()
    run.type(f"board {board(ONE_TWO_ONE)[1]}", "A1", "C2")
    assert run.buttons[0] == "New to it? Take lesson 1"
    run.press("Learn this in two minutes")
    for _ in range(5):
        run.follow(run.words.buttons[0])
    assert run.words.heading == "Lesson 6: The 1-2-1"
    solve(run)
    run.press("Back to play")
    assert not run.play.practice and run.place == "play" and progress()["lessons_done"] == []
    run.type("lesson 6")
    assert run.play.state.drill.part == 2


def test_trying_a_whole_board_again_keeps_its_right_moves(start_run):
    run = start_run()
    run.new_game(start_part(LESSONS[0], 3, run.run.context()(lambda: None)).setup)
    run.type("A4")
    before = run.play.state.game.revealed
    run.type("B3")
    run.press("Try again")
    assert run.play.state.game.revealed == before and not run.play.status.over


def test_a_lesson_names_the_flag_that_misled_a_chord_and_takes_it_off(start_run):
    run = start_run()
    run.new_game(start_part(LESSONS[2], 2, run.run.context()(lambda: None)).setup)
    run.type(".A4", "A4")
    assert "A flag keeps that cell shut." in str(run.lines)
    run.type("A3")
    assert "The flag at A4 was wrong. B3 must be a bomb." in str(run.lines)
    run.press("Try again")
    assert not run.play.state.game.flags


@pytest.mark.parametrize("games", [10, pytest.param(200, marks=pytest.mark.long)])
def test_the_checker_confirms_that_just_the_mistakes_are_stopped(
    start_run, write_preferences, games
):
    write_preferences("[Selected]\nDifficulty = moderate")
    run, random, stops = start_run(seed=1), Random(1), 0
    for _ in range(games):
        run.type("coached", "D4")
        while not run.play.status.over:
            state, place = run.play.state, run.play.state.grid.row_column
            hidden = list(cells_of(state.position.hidden))
            numbers = {place(one): state.number(one) for one in cells_of(state.revealed)}
            known = checker.Sight(numbers, set(map(place, hidden)), state.bomb_total).certain()
            safe = {one for one in hidden if known.get(place(one)) is False}
            cell, roll = (
                random.choice(hidden if random.random() < 0.4 else sorted(safe)),
                random.random(),
            )
            if roll < 0.2 or has(state.flags, cell):
                run.move(f"flag {state.grid.name(cell)}")
                continue
            chords = [one for one in cells_of(state.revealed) if chord_targets(state, one)]
            cell = random.choice(chords) if chords and roll < 0.6 else cell
            asked = set(cells_of(chord_targets(state, cell))) or {cell}
            run.move(f"play {state.grid.name(cell)}")
            is_stopped = run.play.state.revealed == state.revealed
            assert is_stopped == (not asked <= safe) == run.words.heading.startswith("Wait")
            stops += is_stopped
        assert run.play.status.outcome == "won" and "by yourself" in run.controller.verdict.lines[0]
    assert stops > games and call("minesweeper", "stats", "--json").out == ""
    assert run.review().summary == "You won with no guesses."


def test_a_lesson_that_was_left_goes_on_from_the_board_that_was_reached(start_run):
    run = start_run()
    run.type("lesson 2")
    while not run.play.state.drill.part:
        run.type("next")
    solve(run)
    later = start_run()
    later.type("lesson 2")
    assert later.play.state.drill.part == 2


def test_a_win_after_an_undone_loss_says_how_it_is_counted(start_run):
    run = start_run()
    run.type("board 4x4:u8003", "A4", "D4", "undo", "D1")
    assert "Well played after that undo. Progress will still list this game as lost." in run.lines


def test_a_finished_board_of_a_lesson_says_how_to_stay_in_it():
    said = play("lesson 1", "next", "C3", "D3", options=["--spoken"]).out
    assert "Type 2" not in said and "type restart" in said.split("This try is over.")[1]


def test_the_coach_crosses_the_flag_that_would_mislead_a_chord(start_run):
    for seed in range(20):
        run = start_run(seed=seed)
        run.type("coached", "D4")
        state = run.play.state
        plain = provable(state.position, DEPTH[Pattern.SATISFIED]).safe
        for cell in cells_of(state.revealed & state.grid.grow(plain)):
            if state.position.number(cell) == 1:
                wrong = next(cells_of(state.grid.neighbours(cell) & plain))
                run.type(f".{state.grid.name(wrong)}", state.grid.name(cell))
                assert run.play.state.is_stopped
                assert wrong in run.controller.explanation.overlay.safe
                return
    pytest.fail("no board had such a number")


def test_a_coached_game_gives_no_credit_for_what_the_odds_showed(start_run):
    run = start_run(seed=1)
    run.type("coached", "D4")
    assert "take a hint" in str(run.words.blocks)
    while not run.play.status.over:
        run.type("odds")
        grid, safe = run.play.state.grid, run.controller.explanation.overlay.odds.safe
        run.type(*(grid.name(cell) for cell in cells_of(safe)))
    assert "You found 1 of the " in run.controller.verdict.lines[0]


def test_a_coached_game_gives_no_credit_for_what_a_peek_showed(start_run, now):
    run = start_run(seed=1)
    run.type("coached", "D4", "peek", "hint")
    clear(run, now)
    assert "You found 1 of the " in run.controller.verdict.lines[0]


def test_a_learner_who_comes_back_is_sent_on_along_the_course(start_run):
    run = start_run()
    for lesson in LESSONS[:3]:
        run.memory.write(lambda shelf, one=lesson: course.mark_done(shelf, one))
    run.close()
    run = start_run()
    run.settle()
    assert run.run.welcome.label == "Win your first game"
    run.type("progress")
    assert run.page.aside[0].title == f"You have done 3 of the {len(LESSONS)} lessons."


@pytest.mark.parametrize(
    "met", [{}, {"lessons": ["1-2-1"]}, {"firsts": ["past:1-2-1:0"]}, {"firsts": ["used:1-2-1"]}]
)
def test_a_nudge_and_a_loss_name_only_a_pattern_that_the_player_has_met(start_run, board, met):
    run = start_run()
    run.memory.write(lambda shelf: [shelf.put(*one) for one in met.items()])
    run.type(f"board {board(ONE_TWO_ONE)[1]}", "A1", "nudge")
    nudge = run.controller.explanation.claim
    assert ("find a 1-2-1" in nudge.text, "for a 1-2-1" in nudge.spoken) == (bool(met),) * 2
    assert ("compare numbers" in nudge.text, "compare numbers" in nudge.spoken) == (not met,) * 2
    run.type("C2")
    assert ("1-2-1" in run.controller.verdict.claim.text) == bool(met)


def begin_with_two_to_find(run, skill):
    """Start a puzzle, and make one right move of the several that it needs."""
    run.type(f"puzzle {skill}")
    while run.play.state.drill.goal.bit_count() < 2:
        run.type(f"puzzle {skill}")
    cell = next(cells_of(run.play.state.drill.goal))
    run.move(f"{run.play.state.drill.aim} {run.play.state.grid.name(cell)}")
    return 1 << cell


@pytest.mark.parametrize("skill", ["full", "1-2-1"])
def test_trying_a_puzzle_again_keeps_its_right_flags_and_ticks(start_run, skill):
    run = start_run(seed=1)
    right = begin_with_two_to_find(run, skill)
    flags = run.play.state.game.flags
    for _ in range(2):
        fail(run)
        run.press("Try again")
        assert (run.play.state.found, run.play.state.game.flags) == (right, flags)
    goal, grid = run.play.state.drill.goal, run.play.state.grid
    run.move(*(f"{run.play.state.drill.aim} {grid.name(one)}" for one in cells_of(goal ^ right)))
    assert run.play.status.outcome == "won" and run.play.state.drill.again


@pytest.mark.parametrize("skill", ["full", "1-2-1", "guess"])
def test_a_hint_after_a_wrong_move_shows_why_it_was_wrong(start_run, skill):
    run = start_run(seed=1)
    run.type(f"puzzle {skill}")
    fail(run)
    steps = run.controller.verdict.steps
    run.type("nudge")
    told = run.controller.explanation
    assert [one.text for one in told.page] == [steps[0].text]
    assert ("Why?" in run.buttons) == (len(steps) > 1)
    assert told.overlay.is_before and "Try again" in run.buttons
    assert "review" not in run.type("odds")


def test_the_console_explains_a_wrong_move_when_asked_for_a_hint():
    said = play("lesson 1", "next", "C3", "hint").out.rpartition("type restart.\n")[2]
    assert said.startswith("C3 must be a bomb.\n  The 1 at B2 has just 1 hidden cell")


def test_a_first_loss_offers_its_lesson_alone_and_a_later_one_its_practice(start_run, board):
    run, lose = start_run(), (f"board {board()[1]}", "A4", "D4")
    run.type(*lose)
    assert run.buttons == ["New to it? Take lesson 1", "New game", "Undo", "Same board", "Review"]
    run.type("lesson 2 short")
    while not run.play.state.drill.part:
        run.type("next")
    run.type(*lose)
    assert run.buttons == ["Practise this", "New game", "Undo", "Same board", "Review"]


def test_a_loss_far_ahead_of_the_course_leads_back_to_it_first(start_run, board):
    run = start_run()
    run.memory.write(lambda shelf: course.mark_done(shelf, LESSONS[0]))
    run.type(f"board {board(ONE_TWO_ONE)[1]}", "A1", "C2")
    assert run.buttons[0] == "Go on with the course" and "Learn this in two minutes" in run.buttons


def losses_on_expert(start_run, now, bombs_in):
    """Lose on some bombs in a dozen openings. Yields the grid, the cell and the verdict."""
    for seed in range(12):
        run = start_run(seed=seed)
        run.type("level expert", "H15")
        now.ms += 9000
        state = run.play.state
        for cell in cells_of(bombs_in(state.position)):
            run.type(state.grid.name(cell))
            yield state.grid, cell, run.controller.verdict
            run.type("undo")


def plain_bombs(position):
    return provable(position, DEPTH[Pattern.SATISFIED]).bombs


def test_a_loss_colours_a_number_beside_the_bomb_that_it_speaks_of(start_run, now):
    def by_pairs(position):
        return provable(position, DEPTH[Pattern.ONE_TWO]).bombs & ~plain_bombs(position)

    losses = 0
    for grid, cell, verdict in losses_on_expert(start_run, now, by_pairs):
        numbers = [one.number for one in verdict.overlay.shades]
        assert any(has(grid.neighbours(cell), one) for one in numbers)
        losses += 1
    assert losses > 10


def test_a_guess_in_a_puzzle_is_shown_what_was_safe(start_run):
    run = start_run(seed=1)
    run.type("puzzle satisfied")
    state = run.play.state
    found = odds(state.game.position)
    guess = next(cells_of(state.game.position.hidden & ~found.safe & ~found.bombs))
    run.move(f"reveal {state.grid.name(guess)}")
    assert run.controller.explanation.steps[-1].overlay.safe == {*cells_of(state.drill.goal)}


def test_a_loss_that_takes_steps_to_prove_offers_them(start_run, board):
    run = start_run()
    run.type(f"board {board(ONE_TWO_ONE)[1]}", "A1", "C2")
    assert "Why?" in run.buttons and len(run.controller.verdict.steps) > 1


def test_a_large_win_skips_lessons_and_a_loss_then_offers_none_of_them(start_run, board, now):
    run = start_run()
    run.new_game("30x16x2 opening clearing dealt 5 H15")
    run.type("H15")
    now.ms += 5000
    run.type("A2", "coach")
    said = str(run.page)
    assert "Skipped after a win" in said and "Shown in your games" not in said
    run.type("stats", f"board {board()[1]}", "A4", "D4")
    assert run.buttons[0] == "Practise this"


def test_why_after_a_lost_game_reviews_it(board):
    assert "The game was lost here, at D4." in play("A4", "D4", "why", options=board()).out


def test_a_won_game_of_the_course_offers_to_keep_its_aid(start_run):
    run = start_run(seed=1)
    run.type("goal 1", "D4")
    state = run.play.state
    run.type(*map(state.grid.name, cells_of(state.grid.full & ~state.bombs & ~state.revealed)))
    run.press("Show what a number needs in every game")
    assert run.run.settings.values()["Number Needs"] == "on" and run.play.status.over


def test_a_number_keeps_its_colour_from_a_loss_through_its_steps(start_run, now):
    compared = 0
    for _, _, verdict in losses_on_expert(start_run, now, plain_bombs):
        colours = {one.number: one.colour for one in verdict.overlay.shades}
        for shade in (one for step in verdict.steps for one in step.overlay.shades):
            assert colours.get(shade.number, shade.colour) == shade.colour
            compared += 1
    assert compared > 10


def test_a_hint_in_a_task_of_chords_says_not_to_click_its_cell():
    assert "Use chords this time" in play("lesson chords", "next", "hint").out


def test_a_first_win_without_help_is_marked_once(start_run, now):
    run, marked = start_run(), []
    for at, aid in enumerate((["hint"], [], [])):
        run.new_game("5x3x2 safe clearing dealt a000 A1")
        run.type("A1", *aid)
        now.ms += 9000 + at
        run.type("C3", "C1", "C5")
        marked.append("first win here without help" in " ".join(run.controller.verdict.lines))
    assert marked == [False, True, False]
