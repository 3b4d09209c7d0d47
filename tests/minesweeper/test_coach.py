"""The coach's page and its next step, and what the coach says as a game ends."""

import json
import shutil
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from random import Random

import pytest

from gamerack.core.records import results
from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.coach.puzzles import deck
from gamerack_minesweeper.rules.drill import OwnMistake
from gamerack_minesweeper.rules.moves import chord_targets
from gamerack_minesweeper.solver.explaining.hints import Proof, hint
from support.command import BOARD, call, play, text_of
from support.players import fail, solve

KEYS = [
    "numbers",
    "flags",
    "chords",
    "1-1",
    "1-2",
    "1-2-1",
    "1-2-2-1",
    "chain",
    "count",
    "guessing",
    "efficiency",
]
ONE_TWO_ONE = "# start: A1\n.....\n.....\n.*.*.\n"


@pytest.fixture
def calendar(today, monkeypatch):
    """The date, by which results are stored too."""

    class Clock(datetime):
        ticks = 0

        @classmethod
        def now(cls, zone):
            cls.ticks += 1
            return datetime.combine(today.now, time(9), UTC) + timedelta(seconds=cls.ticks)

    monkeypatch.setattr(results, "datetime", Clock)
    return today


def progress():
    return json.loads(call("minesweeper", "progress", "--json").out)


class Learner:
    """Only takes the next step. Blind to a pattern, it guesses there, and fails its puzzles."""

    def __init__(self, run, blind_to=None):
        self.run, self.blind_to, self.random = run, blind_to, Random(1)
        self.slips, self.steps, self.cards_met = 0, [], []

    def take_the_next_step(self, day):
        self.run.type("coach")
        self.steps.append((day, self.run.page.blocks[0].title))
        self.run.follow(self.run.page.blocks[0].buttons[0])
        while hasattr(state := self.run.play.state, "drill"):
            drill = state.drill
            if isinstance(drill.source, OwnMistake):
                [card] = (
                    one for one in self.run.memory.read(deck.cards) if one.key == drill.source.key
                )
                self.cards_met.append((day.isoformat(), card.due))
            if drill.aim in ("clear", "chord"):
                self._clear(by_chords=drill.aim == "chord")
            elif drill.aim != "watch":
                (fail if drill.skill == self.blind_to else solve)(self.run)
            button = self.run.controller.beside().buttons[0]
            if button.label in ("Another set", "Next lesson", "Go on with the course"):
                return
            self.run.follow(button)
        self.run.move(
            f"reveal {state.grid.name(state.grid.centre if state.start is None else state.start)}"
        )
        self._clear()

    def _clear(self, by_chords=False):
        while not self.run.play.status.over:
            game = getattr(self.run.play.state, "game", self.run.play.state)
            found, name = hint(game.position, game.last), game.grid.name
            if by_chords:
                sure = found.explanation.bombs - set(cells_of(game.flags))
                ready = [one for one in cells_of(game.revealed) if chord_targets(game, one)]
                self.run.move(f"chord {name(ready[0])}" if ready else f"flag {name(min(sure))}")
                continue
            cell = min(found.cells) if isinstance(found, Proof) else found.cell
            is_real = game is self.run.play.state and isinstance(found, Proof)
            if is_real and (found.explanation.pattern == self.blind_to or self.slips < 3):
                cell = self.random.choice(list(cells_of(game.position.hidden)))
                self.slips += 1
            elif is_real:  # all at once, which saves many a hint
                self.run.type(" ".join(map(name, sorted(found.cells))))
                continue
            self.run.move(f"reveal {name(cell)}")


def live(learner, calendar, days, steps_a_day):
    for _ in range(days):
        for _ in range(steps_a_day):
            learner.take_the_next_step(calendar.now)
        calendar.now += timedelta(1)


@pytest.mark.long
def test_a_learner_finishes_the_course_and_meets_its_mistakes(start_run, calendar):
    learner = Learner(start_run(seed=1))
    live(learner, calendar, days=30, steps_a_day=2)
    steps = [step for _, step in learner.steps]
    assert steps[0] == "Take lesson 1 (Numbers)" and progress()["lessons_done"] == KEYS
    again = [(day, due) for day, due in learner.cards_met if due]
    assert all(day == due for day, due in again) and "Play today's board" in steps


@pytest.mark.parametrize("days", [7, pytest.param(30, marks=pytest.mark.long)])
def test_a_learner_who_is_blind_to_a_pattern_is_sent_back_to_it_once_a_day(
    start_run, calendar, days
):
    learner = Learner(start_run(seed=1), blind_to="1-2")
    live(learner, calendar, days, steps_a_day=3)
    back = [(day, step) for day, step in learner.steps if "Go back" in step]
    assert {step for _, step in back} == {"Go back to the 1-2"}
    assert len(set(back)) == len(back) and progress()["lessons_done"] == KEYS


def test_a_new_player_starts_with_lesson_1_in_every_front_end(full_screen, data):
    assert progress() == {
        "lessons_done": [],
        "ratings": {},
        "due": 0,
        "streak": 0,
        "next": "lesson 1",
    }
    assert not data.exists()
    said = play("coach").out
    assert "Start lesson 1: type lesson 1." in said and "First steps" in said
    keys = full_screen()
    assert "> Start lesson 1" in keys.press("K") and "Lesson 1: Numbers" in keys.press("enter")
    assert "> 4. The 1-1" in keys.press("ctrl+k", *["down"] * 3, "enter")
    assert "Puzzle: 1-1" in keys.press("down", "enter")


def test_with_nothing_due_the_coachs_button_starts_a_new_game(start_run):
    run = start_run()
    run.memory.write(lambda shelf: shelf.put("lessons", KEYS))
    run.memory.write(lambda shelf: shelf.put("firsts", ["goal:3"]))
    run.type("daily")
    run.move(f"reveal {run.play.state.grid.name(run.play.state.start)}")
    run.type("cheat", "A2", "coach")
    assert run.play.status.over and progress()["next"] == "new"
    run.follow(run.page.blocks[0].buttons[0])
    assert not run.play.status.over and not run.play.state.revealed


def test_what_the_second_release_stored_carries_over(data):
    shutil.copytree(Path(__file__).parents[1] / "acceptance/stored/version-3", data)
    assert progress()["lessons_done"] == ["numbers"] and progress()["due"] > 0
    assert list(data.rglob("store.sqlite3.version-1"))


def test_one_line_at_launch_says_what_is_due_only_to_those_who_use_the_coach(start_run, board):
    play("A4", "A1", "insights", options=board())
    assert play().out.endswith("Type ? for help.\n")
    start_run().memory.write(lambda shelf: shelf.put("lessons", KEYS))
    assert play().out.endswith("Type ? for help.\nPractise a mistake of yours: type puzzle.\n")


def test_a_player_who_has_only_won_games_is_not_reminded_of_lessons(start_run, now):
    run = start_run()
    run.type("level intermediate", "H8")
    now.ms, grid = now.ms + 60_000, run.play.state.grid
    run.type(" ".join(map(grid.name, cells_of(grid.full & ~run.play.state.bombs))))
    assert progress()["next"] != "lesson 1"
    assert play().out.endswith("Type ? for help.\n")


def test_a_daily_win_shows_the_streak_and_offers_to_share(start_run, calendar):
    learner = Learner(run := start_run())
    learner.slips = 3
    for _ in range(2):
        calendar.now += timedelta(1)
        run.type("daily")
        run.move(f"reveal {run.play.state.grid.name(run.play.state.start)}")
        learner._clear()
    note = run.controller.explanation
    assert note.claim.text.endswith("Your streak is 2 days.")
    assert progress()["streak"] == 2
    run.follow(note.suggestions[0])
    assert "daily 2026-12-23: won" in str(run.page)


def test_a_loss_offers_the_lesson_that_it_lacked_until_that_is_done(board, start_run):
    lines, options = ["A1", "C2"], board(ONE_TWO_ONE)
    assert "type lesson 6 short." in play(*lines, options=options).out
    start_run().memory.write(lambda shelf: shelf.put("lessons", KEYS))
    assert "type lesson 6" not in play(*lines, options=options).out


def test_a_late_loss_to_a_fifty_fifty_offers_fair_guesses_once(board):
    options = board("# start: A1\n......*\n.......\n")
    first, second = (play("A1", "A7", options=options).out for _ in range(2))
    assert "Use fair guesses: type level fair." in first and "fair" not in second


def test_recent_games_say_luck_or_mistake(board):
    play("A1", "A7", options=board("......*\n.......\n"))
    said = play("A1", "C2", "recent", options=board(ONE_TWO_ONE)).out
    assert said.index("lost, a mistake") < said.index("lost, bad luck")


def test_a_hint_at_a_forced_guess_in_a_fair_game_says_that_it_is_safe(start_run, write_preferences):
    write_preferences("[Selected]\nGuesses = fair\nDeal = safe\nDifficulty = hard")
    run = start_run(seed=1)
    run.type("D4")
    assert not isinstance(hint(run.play.state.position), Proof)
    for line in ("nudge", "hint"):
        assert "it will be safe" in (said := run.type(line)) and "%" not in said


def test_a_review_has_one_note_for_one_oversight_and_no_hesitation_over_a_hint(
    start_run, board, now
):
    run = start_run()
    _, path = board(ONE_TWO_ONE + ".*.*.\n..*..\n")
    run.type(f"board {path}", "A1", "nudge", "hint", "odds")
    now.ms += 6000
    run.type("E1", "E2", "E4")
    [note] = [one for one in run.review().notes if one.marked]
    assert "through 2 more guesses" in note.text and "seconds" not in note.text


def test_a_loss_is_told_once_in_its_review_and_in_words_that_fit_the_player(board):
    said = play("A1", "C2", "review", options=board(ONE_TWO_ONE)).out.partition("Learn this")[2]
    assert said.count("was certainly a bomb") == 1


def test_a_learners_review_gives_the_better_move_without_blame(start_run, board):
    run, lose = start_run(), ("board " + str(board(f"# start: A4\n{BOARD}")[1]), "A4", "D4")
    run.type(*lose)
    assert (found := run.review()).summary.startswith("D4 was certainly") and not found.detail
    assert [one.word for one in found.notes[-1].suggestions] == ["lesson"]
    run.memory.write(lambda shelf: shelf.put("lessons", KEYS))
    run.type(*lose)
    assert run.review().summary.startswith("You lost to a mistake: D4")


@pytest.mark.parametrize(("ms", "cause"), [(300, "opening clicks"), (5000, "a mistake")])
def test_the_list_of_games_calls_no_opening_click_a_mistake(start_run, board, now, ms, cause):
    run = start_run()
    run.type(f"board {board(text_of(['*' + '.' * 15, *['.' * 16] * 15]))[1]}", "B2")
    now.ms += ms
    run.type("A1")
    assert f"lost, {cause}" in play("recent").out
    assert ("opening click" in run.words.heading) == (cause == "opening clicks")


def test_a_lesson_that_is_begun_comes_before_going_back(start_run, calendar):
    learner = Learner(run := start_run(seed=1), blind_to="1-1")
    while "1-1" not in progress()["lessons_done"]:
        live(learner, calendar, days=1, steps_a_day=1)
    for _ in range(3):
        run.type("puzzle 1-1")
        fail(run)
    assert progress()["next"] == "puzzle 1-1"
    run.type("lesson 5")
    while not run.play.state.drill.part:
        run.type("next")
    solve(run)
    assert progress()["next"] == "lesson 5 on"
