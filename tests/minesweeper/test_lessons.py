"""The lessons: what they claim, their words, and the way through them in the console."""

import re
from itertools import combinations

import pytest

from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.coach.lessons.course import LESSONS
from gamerack_minesweeper.coach.lessons.parts import sketch_of, words_of
from gamerack_minesweeper.rules import drill
from gamerack_minesweeper.solver.explaining.hints import hint
from support import checker
from support.command import Talk, call, play
from support.players import heard_board, name_of, next_moves, place, solve

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)


def seen(part):
    """The sight and the flags of a lesson's board, worked out from its picture alone."""
    marks = {(r, c): m for r, row in enumerate(part.picture.split()) for c, m in enumerate(row)}
    bombs = {cell for cell in marks if marks[cell] in "*@"}
    numbers = {at: len(checker.around(at) & bombs) for at in marks if marks[at] in ".abcd"}
    flags = {cell for cell in marks if marks[cell] == "@"}
    return checker.Sight(numbers, marks.keys() - numbers.keys(), len(bombs)), flags, marks


def layouts(sight, numbers, known, cells, total=None):
    """Every set of bombs among `cells` that fits these numbers, and what is known."""
    sizes = range(len(cells) + 1) if total is None else [total]
    return [
        bombs
        for size in sizes
        for bombs in map(set, combinations(sorted(cells), size))
        if all((cell in bombs) == known[cell] for cell in known.keys() & cells)
        and all(len(checker.around(at) & bombs) == sight.numbers[at] for at in numbers)
    ]


@each_lesson
def test_the_checker_confirms_all_that_a_slide_draws(lesson):
    for part in lesson.parts:
        sight, flags, marks = seen(part)
        known, met = dict.fromkeys(flags, True), set()
        assert known.items() <= sight.certain().items()
        for at, slide in enumerate(part.slides):
            met |= {
                cell
                for cell in marks
                if marks[cell] in slide.numbers + slide.stripes + slide.around
            }
            claimed = dict.fromkeys(map(place, f"{slide.safe} {slide.opened}".split()), False)
            claimed |= dict.fromkeys(map(place, f"{slide.bombs} {slide.flags}".split()), True)
            assert claimed.items() <= (known | sight.follows(met, known, slide.uses_total)).items()
            if slide.holds:
                near = {cell for one in met for cell in checker.around(one)} & sight.hidden
                group = set(map(place, slide.group.split()))
                counts = {len(group & bombs) for bombs in layouts(sight, met, known, near)}
                assert counts and slide.holds[0] <= min(counts) <= max(counts) <= slide.holds[1]
            for cell, risk in sketch_of(part, at).risks:
                every = layouts(sight, sight.numbers, {}, sight.hidden, sight.total)
                where = part.cutout.grid.row_column(cell)
                assert risk == pytest.approx(sum(where in one for one in every) / len(every))
            known |= claimed


@each_lesson
def test_a_lessons_boards_are_real_and_need_its_pattern(lesson):
    _, guided, alone, *_ = (sketch_of(part, 0).cells for part in lesson.parts)
    assert lesson.parts[0].aim == "watch" and guided and not alone
    for part in lesson.parts:
        assert part.cutout.opened() == part.cutout
        found = hint(part.cutout.position)
        if lesson.key == "guessing":
            assert found.risk == found.lowest_risk
        elif lesson.skill == lesson.key:
            assert found.explanation.pattern == lesson.key


@each_lesson
def test_a_step_is_short_and_takes_its_cells_and_numbers_from_its_board(lesson):
    counts = dict(zip(["two", "three", "four", "five", "six"], range(2, 7), strict=True))
    for part in lesson.parts:
        sight, flags, _ = seen(part)
        for at, slide in enumerate(part.slides):
            drawn, typed = words_of(part, at, True), words_of(part, at, False)
            assert max(len(drawn), len(typed)) <= 140
            assert not re.search(r"[A-H][1-9]", drawn + slide.text + part.praise)
            assert not re.search(r"orange|purple|teal|grey|ticked|outlined|striped", typed)
            for value, name in re.findall(r"he (\d) at ([A-H]\d)", typed):
                assert sight.numbers[place(name)] == int(value)
            for letter in re.findall(r"\{([a-d])\}", slide.text.lower()):
                assert letter in slide.numbers + slide.stripes + slide.around
            if asked := re.search(rf"(eveal|Flag) (?:the|all) ({'|'.join(counts)}) ", typed):
                answer = [
                    cell for cell, bomb in sight.certain().items() if bomb == (asked[1] == "Flag")
                ]
                assert len(set(answer) - flags) == counts[asked[2]]


@pytest.mark.parametrize("part", [part for part in LESSONS[-1].parts if part.aim != "watch"])
def test_the_par_of_a_board_is_the_fewest_clicks_that_solve_it(part):
    sight, *_ = seen(part)
    known, costs = sight.certain(), []
    safe = {cell for cell in known if not known[cell]}
    ready = [
        at
        for at in sight.numbers
        if checker.around(at) & safe and checker.around(at) & sight.hidden <= known.keys()
    ]
    for chords in (one for size in range(len(ready) + 1) for one in combinations(ready, size)):
        near = {cell for at in chords for cell in checker.around(at)} & sight.hidden
        costs.append(len(chords) + len(near ^ safe))  # its flags, and the cells that are left
    assert part.par == min(costs)


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        (".C3 B3 D4", "3 clicks, and wasted none."),
        ("A2 A3 A4 B4 C4 D4", "6 clicks, and it can be done in 3."),
    ],
)
def test_the_lesson_on_clicks_counts_them(moves, told):
    assert f"You took {told}" in play("lesson 11", "next", moves).out


def test_the_example_on_clicks_needs_as_many_as_it_says():
    cutout = (part := LESSONS[-1].parts[0]).cutout
    safe = [cutout.grid.parse(name) for name in part.slides[1].safe.split()]
    assert len(safe) == 5 and not any(cutout.grid.blanks(cutout.bombs) >> one & 1 for one in safe)


def test_no_word_is_used_before_it_is_taught():
    text = " ".join(
        said
        for lesson in LESSONS
        for part in lesson.parts
        for said in (*(one.text for one in part.slides), part.praise)
    ).lower()
    for word, taught in {
        "satisf": "we call it satisfied",
        "full": "is called full",
        "flag": "put a flag",
        "chord": "is called a chord",
        "1-1": "is called a 1-1",
        "1-2": "is called a 1-2",
        "1-2-1": "is called a 1-2-1",
        "chain": "is called a chain",
        "50/50": "is called a 50/50",
    }.items():
        assert text.index(word) == text.index(taught) + taught.index(word)


def solve_by_ear(talk, said):
    rows, total = re.findall(r" by (\d+), (\d+) bomb", said)[-1]
    for _ in range(40):
        asked = [f"row {chr(ord('A') + at)}" for at in range(int(rows))]
        sight, flags = heard_board(talk.ask(*asked), int(total))
        moves = next_moves(sight, flags, said)
        answer = talk.ask(" ".join("." * (verb == "flag") + name_of(at) for verb, at in moves))
        assert "Not quite" not in answer
        if "type next" in answer:
            return answer
    raise AssertionError(said)


def test_every_lesson_can_be_done_by_ear_and_ends_in_puzzles_or_a_real_game():
    with Talk("minesweeper", "--spoken", "--seed", 1) as talk:
        said = talk.ask("lesson")
        for number, lesson in enumerate(LESSONS, 1):
            for part in lesson.parts:
                steps = [words_of(part, at, False) for at in range(len(part.slides))]
                assert "\n".join(["", *steps, ""]) in said and "---" not in said
                if part.aim != "watch":
                    assert part.praise in (answer := solve_by_ear(talk, said))
                said = talk.ask("next")
            assert f"Lesson {number} is done." in answer
            for _ in range(3):
                assert f"Minesweeper: Lesson {number}" in said
                answer, said = solve_by_ear(talk, said), talk.ask("next")
            assert "You solved all 3 puzzles" in answer
            if number <= 3:
                assert "Now a whole board" in said and "simple logic" in said
            if number <= 3 or number in (7, 10):
                assert "Now a whole board" in said
                said = talk.ask("next" if number < 3 else f"lesson {number + 1}")
        assert "Win your first game" in said
    assert play("lessons").out.count("  Done") == len(LESSONS)
    assert call("minesweeper", "stats", "--json").out == ""


def test_a_wrong_move_shows_a_layout_with_a_bomb_there_and_can_be_tried_again():
    ran = play("lesson 4", "next", "A3")
    layout = "Here a guess always fails, so the board shows one way that the bombs could lie."
    assert f"A3 could be a bomb. {layout}" in ran.out
    assert ran.rows[0][2] == "*" and ran.out.endswith("Try again: type restart.\n")
    assert "would fit" in play("lesson 4", "next", "A3", options=["--spoken"]).out
    ran = play("lesson 4", "next", "A3", "next", "1", "C3")
    assert "Solve this board first" in ran.out and "Right. You never learned" in ran.out
    assert "C3 must be a bomb." in play("lesson 1", "next", "C3").out
    assert "C2 could be safe." in play("lesson 2", "next", ".C2").out
    assert (
        "A4 had an 83% chance of a bomb, when A1 had only 12%."
        in play("lesson 10", "next", "A4").out
    )
    assert "Use chords this time" in play("lesson chords", "next", "A2").out
    assert "This is a worked example, so" in play("lesson 1", "C4").out


def test_why_answers_the_move_just_made_whether_it_was_right_or_wrong(start_run):
    *_, claim, bomb, safe, _ = play("lesson 2", "next", ".C2").out.splitlines()
    assert all(line.strip().startswith("C2 could") for line in (claim, bomb, safe))
    assert "B3" not in claim + safe.partition(".")[0]
    ran = play("lesson 2", "next", ".B6", "why")
    assert ran.out.endswith("has just 1 hidden cell for its bomb. So B6 is a bomb.\n")
    run = start_run()
    run.type("puzzle 1-2-2-1")
    first = run.play.state.grid.name(next(cells_of(run.play.state.drill.goal)))
    run.move(f"reveal {first}")
    assert not run.controller.explanation.steps  # it would give the rest away
    solve(run)
    last = run.play.state.game.last
    assert last in run.controller.explanation.steps[-1].overlay.safe


def test_looking_at_a_number_in_a_drill_says_what_it_needs():
    ran = play("lesson 2", "next", "look B2", ".B3", "look B2", "look A3")
    assert re.findall(r"This number: (.*)\.", ran.out) == ["needs 2", "needs 1 more", "satisfied"]


def test_the_full_screen_steps_through_an_example_with_enter(full_screen):
    keys = full_screen()
    text = keys.type("lesson 4")
    assert "Example: step 1 of 4" in text and "the 1 at B1" in text and "0:00" not in text
    assert "[o]" in keys.press("enter", "enter", "enter") and "Enter: Your turn" in keys.text
    assert "It is your turn." in keys.press("enter", "enter", "enter") and not keys.play.moved
    assert "Not quite." in keys.press("up", "left", " ")
    assert "Right." in keys.press("enter", "down", " ") and ". why" in keys.text


def test_a_drill_that_the_second_release_exported_still_opens():
    words = '"Lesson 1", "Which?", "Right.", "Next", "lesson 0 0", false'
    state = drill.start(f'["4x3x1 safe clearing given 1000", 3567, 0, ["reveal", 8192, {words}]]')
    assert drill.apply(state, "reveal C4").game.outcome == "won"


def test_only_a_first_time_player_is_offered_the_first_lesson():
    offer = "New to it? Take lesson 1: type lesson 1.\n"
    assert play().out.endswith(offer) and "lesson" not in play().out


def test_a_lesson_leaves_the_game_in_progress_as_it_was(board):
    ran = play("B2", "lesson 1", "next", "D3", "next", "resume", options=board())
    assert "Your game is kept" in ran.out and ran.screens[-1] == ran.screens[1]
    assert call("minesweeper", "stats", "--json").out == ""


@pytest.mark.parametrize("line", ["lesson 12", "lesson 0", "lesson ²", "puzzle 3-4", "next", "why"])
def test_what_is_not_there_is_refused(line):
    ran = play(line)
    assert len(ran.screens) == 1 and not ran.err and ("lesson" in ran.out or "pattern" in ran.out)
