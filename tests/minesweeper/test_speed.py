"""The review of speed, races, drills, the history, and the comforts of a long sitting."""

import cProfile
import json
import re
from random import Random
from statistics import fmean

import pytest

from gamerack.api import ChartBlock
from gamerack.core.control.panel import figures_of
from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.coach.history import spots
from gamerack_minesweeper.coach.history.spots import Spot
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.coach.lessons.course import BY_KEY
from gamerack_minesweeper.coach.puzzles.cutouts import Cutout
from gamerack_minesweeper.modes.dispatch import mode_of
from gamerack_minesweeper.rules.moves import apply
from gamerack_minesweeper.solver.odds.chances import odds
from support.command import call, play, text_of
from support.players import solve
from support.samples import SAMPLES, needs_samples

# A1 opens the top and the left. After C4, a flag on C3 and a chord on C4 would open four cells.
BOARD = "# start: A1\n......\n......\n..*..*\n......\n..*.**"
SINGLY = ["A1", "C4", "C5", "D3", "D4", "D5", "D6", "E4"]
TOOLLIB = {
    "left_clicks": "left",
    "right_clicks": "right",
    "chords": "double",
    "openings": "op",
    "islands": "isl",
    "correctness": "corr",
    "throughput": "thrp",
    "stnb": "stnb",
    "rqp": "rqp",
}


def with_a_flag(run, at):
    run.move(*["flag E6"] * (at == 7))


def reviewed(*file):
    return json.loads(call("minesweeper", "replay", *file, "--json", "--review").out)


def assert_equal_to_toollib(ours, path):
    toollib = pytest.importorskip("ms_toollib")
    video = getattr(toollib, f"{path.suffix[1:].title()}Video")(raw_data=list(path.read_bytes()))
    video.parse()
    video.analyse()
    video.current_time = 1e9
    assert {key: ours[key] for key in TOOLLIB} == pytest.approx(
        {key: getattr(video, name) for key, name in TOOLLIB.items()}
    )
    assert sum(ours["time_spent_ms"].values()) == ours["time_ms"]


@pytest.fixture
def win(start_run, board, now):
    """Wins the board a cell at a time. `before` is called ahead of each click, with its number."""

    def play_it(before=lambda run, at: None, run=None, gap=300):
        run = run or start_run()
        run.run.is_newcomer = False
        run.type("set figures on", f"board {board(BOARD)[1]}")
        for at, name in enumerate(SINGLY):
            now.ms += gap
            if at:
                before(run, at)
            run.move(f"reveal {name}")
        assert run.play.status.outcome == "won"
        return run

    return play_it


@needs_samples
@pytest.mark.parametrize(
    "name",
    [
        "beginner.avf",
        "beginner.rmv",
        "expert.avf",
        "expert.mvf",
        "lost.avf",
        "slow.evf",
        "wide.avf",
    ],
)
def test_the_figures_equal_ms_toollibs_on_the_samples(name):
    assert_equal_to_toollib(reviewed(path := SAMPLES / "replays" / name), path)


def test_wasted_clicks_are_counted_by_kind_as_ms_toollib_counts_their_export(win, tmp_path):
    win(lambda run, at: run.move(["chord B2", "flag A1", "reveal A1"][at % 3]))
    call("minesweeper", "replay", "--export", path := tmp_path / "game.evf")
    assert [reviewed()[key] for key in ("left_clicks", "right_clicks", "chords")] == [10, 3, 2]
    assert_equal_to_toollib(reviewed(), path)


def test_a_pause_is_looking_and_is_marked(win, now):
    def hesitate(run, at):
        run.play.trace(8, 8, 0)
        now.ms += 1500 * (at == 4)
        run.play.trace(9, 8, 0)

    run = win(hesitate)
    run.memory.write(lambda shelf: shelf.put("lessons", list(BY_KEY)))
    assert run.review().summary == "This is where the 3.6 s went."
    [note] = (one for one in run.viewer.reviews[0].notes if one.label == "Hesitation")
    assert "1.8 seconds" in note.text  # against its own pace, with no floor of three seconds
    assert run.review().overlay.shares() == {run.play.state.grid.parse("D4"): 1}


def test_a_long_way_round_is_moving_and_is_drawn_beside_a_short_one(win, now):
    def travel(run, _):
        for step in range(31):
            run.play.trace(60 - abs(60 - 4 * step), 8, 0)
            now.ms += 30

    [note] = win(travel, gap=0).review().notes
    assert len(note.overlay.short) == 5 and "crossed 30 cells" in note.text
    assert reviewed()["time_spent_ms"]["moving"] > 0.8 * reviewed()["time_ms"]


def test_rests_between_quick_flicks_are_looking(win, now):
    def flick(run, at):
        for step in range(4):
            run.play.trace(40 * at + 10 * step + 10, 8, 0)
            now.ms += 25

    win(flick, gap=800)
    assert reviewed()["time_spent_ms"]["moving"] < 0.15 * reviewed()["time_ms"]


def test_wasted_clicks_cost_no_more_than_a_usual_stretch_and_are_told_by_kind(win, now):
    def waste(run, at):
        run.move("chord B2" if at % 2 else "flag C6")
        now.ms += 100

    [extra] = win(waste).review().sheet.blocks[0].options["Clicks"]
    assert [one.value for one in extra.items] == ["4", "1", "2", "2"]
    assert reviewed()["time_spent_ms"] == {"looking": 1400, "moving": 0, "wasted": 1400}


def test_a_right_flag_in_a_lost_game_is_not_wasted(start_run, board, now):
    run = start_run()
    run.type(f"board {board(BOARD)[1]}", "A1")
    now.ms += 9000
    run.type(".C3", "C6")
    assert reviewed()["time_spent_ms"] == {"looking": 9000, "moving": 0, "wasted": 0}


@pytest.mark.parametrize("early", [[".E3"] * 48, [".E3", ".E5", ".E3"], [".E3", ".E3", ".C3"]])
def test_flags_before_the_clock_count_as_ms_toollib_counts_them(board, tmp_path, early):
    play(*early, " ".join(SINGLY), "", options=board(BOARD))
    assert reviewed()["clicks"] == len(SINGLY) + {48: 0, 3: 3 if ".E5" in early else 1}[len(early)]
    call("minesweeper", "replay", "--export", path := tmp_path / "game.evf")
    assert_equal_to_toollib(reviewed(), path)


@pytest.mark.parametrize(
    ("pressed_at", "gap", "is_a_slip"), [(54, 900, True), (40, 900, False), (40, 200, True)]
)
def test_a_slip_is_told_from_a_mistake(start_run, board, now, pressed_at, gap, is_a_slip):
    run = start_run()
    run.type(f"board {board(BOARD)[1]}", "A1")
    for name in ("C5", "D5"):
        now.ms += gap
        run.move(f"reveal {name}")
    now.ms += gap
    for x, buttons in ((pressed_at, 0), (pressed_at, 1), (46, 0)):  # C4 is safe, and C3 a bomb
        run.play.trace(x, 40, buttons)
    run.move("reveal C3")
    assert (run.words.heading == "That looks like a slip of the hand.") == is_a_slip
    assert any("lesson" in one for one in run.buttons) != is_a_slip
    assert reviewed()["verdicts"][-1].get("slip", False) == is_a_slip
    assert ("a slip" in play("recent").out) == is_a_slip
    found = json.loads(call("minesweeper", "insights", "--json").out)
    assert (found["slips"], found["losses"]["blunder"]) == (is_a_slip, 1)


def test_a_missed_chord_is_marked_with_the_better_play_drawn(win):
    assert not win().review().notes  # no flags is a style
    run = win(with_a_flag)
    [note, _], parse = run.review().notes, run.play.state.grid.parse
    assert (note.index, note.label) == (2, "Cost 2 clicks") and note.overlay.bombs == {parse("C3")}
    assert note.text.startswith("Flagging C3 and chording C4 would have opened C5, D3, D4 and D5")


def test_a_chord_is_not_advised_where_its_bomb_could_not_be_seen(board):
    options = board("*.*\n...\n*.*\n")
    assert "chording" not in play("A2 B1 B2 B3 C2", "", "review", options=options).out
    options = board("*..*\n....\n...*\n")
    said = play("B2 A2 B1 C1 B3 A3 C3 B4", "", "review", options=options).out
    assert "It took" in said and "chording B2" not in said


def test_chords_that_saved_and_cost_clicks_and_unused_flags_are_marked(start_run, board):
    run = start_run()
    run.run.is_newcomer = False
    run.type("set figures on", f"board {board(BOARD)[1]}", "A1 C4 .C3 C4 .C6 C5 .E3 E4")
    assert [(one.label, one.fault) for one in run.review().notes] == [
        ("Saved 2 clicks", False),
        ("Cost 1 click", True),
        ("Unused flag", True),
    ]


def test_the_viewer_has_both_reviews_live_figures_and_the_shortest_way(win):
    run = win()
    speed, viewer = run.review(), run.viewer
    assert viewer.scene().overlay is speed.overlay
    viewer.go_to(3)
    assert {one.label: one.value for one in viewer.figures()}["Clicks"] == "3"
    viewer.choose(0)
    assert "You won" in viewer.review.summary
    run.follow(speed.sheet.buttons[0])
    assert run.viewer.play.status.outcome == "won"
    assert run.viewer.reviews[1].summary.startswith("This is where")
    assert len(run.viewer.moves) == speed.facts["fewest_clicks"] < len(SINGLY)


def test_the_console_and_the_full_screen_have_the_review_of_speed(board, full_screen):
    said = play(".E6", " ".join(SINGLY), "", "review", "shortest", options=board(BOARD)).out
    assert (
        said.index("You won with")
        < said.index("It took 9 clicks")
        < said.index("The shortest way found: ")
    )
    assert "Pauses: " in said and "Flagging C3 and chording C4" in said
    assert "To race this game, type race." in said
    keys = full_screen(board=board(BOARD)[1])
    keys.type(" ".join(SINGLY))
    keys.front.line = None  # the name
    assert "You won with" in keys.press("v") and "It took 8 clicks" in keys.press("ctrl+i")
    assert "Throughput" in keys.press("s", "left")


@needs_samples
def test_another_players_review_has_their_name_and_never_says_you():
    pytest.importorskip("ms_toollib")
    for name in ("lost.avf", "expert.avf"):
        said = call("minesweeper", "replay", SAMPLES / "replays" / name, "--review").out
        assert re.search(r"Played by \w.* on 20\d\d", said) and not re.search(r"\b[Yy]our?\b", said)
    assert "The nearest safe cell was L22, 5 cells away." in said
    assert "bought no time" not in said  # that guess was a chord, which opened the safe cell too


def test_a_review_applies_each_move_of_a_file_once_beside_the_host(win, tmp_path):
    win().close()
    call("minesweeper", "replay", "--export", path := tmp_path / "game.gamerack")
    with cProfile.Profile() as profile:
        assert reviewed(path)["won"]
    [calls] = (one.callcount for one in profile.getstats() if one.code is apply.__code__)
    assert calls == 2 * len(SINGLY)


def test_the_chart_of_pace_gives_the_3bv_of_each_second(win):
    run = win(gap=1000)  # seven seconds, in ten slices
    [chart] = (
        one for one in run.review().sheet.blocks[0].options["Time"] if isinstance(one, ChartBlock)
    )
    [series], one_in_a_slice = chart.series, round(1 / 0.7, 2)
    assert len(series.values) == 10 and set(series.values) == {0, one_in_a_slice}
    assert fmean(series.values) == pytest.approx(reviewed()["bbbv_per_second"], abs=0.01)


def test_a_lost_game_cannot_be_raced(board, tmp_path):
    said = play("A1", "C3", "race", "review", options=board(BOARD)).out
    call("minesweeper", "replay", "--export", path := tmp_path / "lost.evf")
    for text in (said, play(f"race {path}").out):
        assert "Only a game that was won can be raced." in text and "type race" not in text


def test_a_race_shows_who_is_ahead_and_is_practice(win, now):
    run = win()
    games = call("minesweeper", "stats", "--json").out
    run.type("race", "A1", "C4 .C3 C4")
    assert "You are 1.5 s ahead." in str(run.controller.beside())
    now.ms += 1900
    assert "You are 0.4 s behind." in str(run.controller.beside())
    run.type("D6 E4")
    assert "You won the race by 0.2 s." in str(run.controller.beside())
    assert run.lines[-1].splitlines()[-1] == "Quarter 4: 1.9 s, against 0.6 s."
    run.type("race")
    assert "Beat 2.1 s." in str(run.controller.beside())
    assert call("minesweeper", "stats", "--json").out == games
    assert "Finish a game first" in play("race").out


def test_a_set_of_drills_repeats_no_spot_and_turns_each(win, now):
    run, seen = win(with_a_flag), set()
    for _ in range(6):
        run.type("drill clicks")
        seen.add(run.play.state.game.bombs)
    solve(run)
    run.type("next")
    assert len(seen) > 1 and "That is all of your slow spots" in run.controller.said[-1]


def test_a_drill_on_pauses_takes_the_pattern_that_the_advice_names(start_run, monkeypatch):
    run = start_run()
    run.type("puzzle 1-2-1")
    kept = [Spot(_as_a_spot(run), "1-2-1", 900)]
    for _ in range(3):
        run.type("puzzle satisfied")
        kept.insert(0, Spot(_as_a_spot(run), "satisfied", 900))
    run.memory.write(lambda shelf: spots.add(shelf, kept))
    monkeypatch.setattr(Tally, "slowest_pattern", "1-2-1")
    run.type("drill pauses")
    assert run.play.state.drill.skill == "1-2-1"


def test_a_no_flag_player_is_not_drilled_in_flagging_however_slow_at_it(win, monkeypatch):
    run = win()
    run.type("puzzle full")
    flagging = Spot(_as_a_spot(run), "full", 900)
    run.type("puzzle satisfied")
    kept = [flagging, Spot(_as_a_spot(run), "satisfied", 900)]
    run.memory.write(lambda shelf: spots.add(shelf, kept))
    monkeypatch.setattr(Tally, "slowest_pattern", "full")
    run.type("drill pauses")
    assert run.play.state.drill.skill == "satisfied" and run.play.state.drill.source.ms == 900


def test_a_drill_takes_its_pattern_from_the_level_that_was_played_last(win, monkeypatch):
    run, summed, add_up = win(), [], Tally.sum
    play("B2", "A4", "D1", options=["--board", "4x4:u8003"])
    win(run=run)
    monkeypatch.setattr(Tally, "sum", lambda some: summed.append(add_up(some)) or summed[-1])
    run.type("drill pauses")
    assert len(run.memory.history()) == 3 and summed[-1].games == 2


def _as_a_spot(run):
    game, goal = run.play.state.game, run.play.state.drill.goal
    return Cutout(game.grid, game.bombs, game.revealed, 0, goal).picture


def test_a_slip_from_afar_is_not_said_to_be_beside_its_cell(start_run, board, now):
    run = start_run()
    run.type(f"board {board(BOARD)[1]}", "A1")
    now.ms += 900
    for x, buttons in ((70, 0), (70, 1), (46, 0)):
        run.play.trace(x, 40, buttons)
    run.move("reveal C3")
    assert "went down on the safe C5, and came up on C3" in run.controller.verdict.claim.text


def test_a_practice_game_ends_with_its_figures(start_run):
    run = start_run(seed=1)
    run.type("bbbv 5-30")
    state = run.play.state
    run.type(*map(state.grid.name, cells_of(state.grid.full & ~state.bombs)))
    assert run.play.practice and "3BV" in [one.label for one in figures_of(run.controller)]


def test_lost_clicks_are_drilled_on_legal_positions(win, now):
    run = win(lambda _, at: setattr(now, "ms", now.ms + 1500 * (at == 1)))
    win(with_a_flag, run)
    run.type("drill clicks")
    state = run.play.state.game
    assert "as few clicks as you can" in str(run.controller.beside())
    assert not state.grid.grow(state.blanks & state.revealed) & ~state.revealed
    now.ms += 1200
    solve(run)
    assert run.lines[-1] == "You took 4 clicks, and it can be done in 2. Your time was 1.2 s."
    beside = str(run.controller.beside())
    assert "There was a shorter way." in beside and re.search(r"Flag \w+\. Chord \w+\.", beside)
    mode = mode_of(run.play.state)
    assert mode.marks().bombs and mode.display(mode.marks()).revealed == state.revealed
    assert run.buttons == ["Next puzzle", "Try again"]
    run.type("next")
    assert run.play.state.drill.earlier == (("", False),)
    assert "Puzzle 2 of 5" in str(run.controller.beside())


def test_a_no_flag_player_is_drilled_without_flags(win, now):
    run = win(with_a_flag)
    for _ in range(2):
        win(lambda _, at: setattr(now, "ms", now.ms + 1500 * (at == 1)), run)
    for _ in range(4):
        run.type("drill clicks")
        assert "slowed you down" in str(run.controller.beside()) and not run.play.state.game.flags


def test_a_slow_move_of_a_win_becomes_a_drill_scored_in_time(win, now):
    run = win(lambda _, at: setattr(now, "ms", now.ms + 1500 * (at == 1)))
    run.type("drill")
    assert "slowed you down" in str(run.controller.beside())
    now.ms += 700
    solve(run)
    assert run.lines[-1].startswith("You saw it in 0.7 s, and in your game it took 1.8 s.")


def test_false_starts_restart_by_themselves_and_crowd_nothing(start_run, write_preferences, now):
    write_preferences("[Selected]\nQuick Restart = on\nSide Panel = on\nDifficulty = hard")
    run = start_run(seed=1)

    def lose(after_ms):
        run.type("D4")
        now.ms += after_ms
        run.move(f"reveal {run.play.state.grid.name(next(cells_of(run.play.state.bombs)))}")

    lose(1000)
    assert not run.play.moved
    run.type("D4", "2", "D4", "2")
    lose(3000)
    assert run.play.status.over and "None yet." in play("resume list").out
    tally, table = run.controller.beside().blocks
    assert tally.text == "This sitting: 0 won of 4, with 3 false starts" and len(table.rows) == 1
    assert "Played: 4 " in play("stats").out


def test_a_win_without_flags_is_marked(board):
    said = play(
        " ".join(SINGLY), "", "1", ".C3", " ".join(SINGLY), "", "recent", options=board(BOARD)
    ).out
    assert said.index("won, assisted") < said.index("won, no flags, assisted")


@pytest.mark.parametrize(("gap", "is_an_opening"), [(150, True), (900, False)])
def test_quick_first_clicks_are_no_fault_of_logic(start_run, board, now, gap, is_an_opening):
    run = start_run()
    _, path = board(".*..*.\n......\n*....*\n..**..")
    run.type(f"board {path}")
    for name in ("A1", "A6", "D1", "D6", "B3"):
        run.move(f"reveal {name}")
        now.ms += gap
    review = run.review()
    assert ("opening clicks" in review.summary) == is_an_opening
    assert any(one.marked for one in review.notes) != is_an_opening


def test_a_race_starts_at_the_first_opening_and_not_at_a_lone_number(start_run):
    run = start_run()
    run.new_game("4x4x3 safe clearing dealt 60001")
    run.type("B2", "A4", "D1", "race")
    assert run.play.state.start == run.play.state.grid.parse("A4")


def test_a_drill_of_clicks_takes_several_and_its_shorter_way_solves_it_at_par(start_run, now):
    run, random = start_run(seed=1), Random(1)
    run.type("level intermediate", "set deal no-guess")
    for _ in range(3):
        run.new_game()
        run.type("H8")
        while not run.play.status.over:  # one flag, and then every cell by itself
            game, now.ms = run.play.state, now.ms + 300
            found = odds(game.position)
            if found.bombs and not game.flags:
                run.move(f"flag {game.grid.name(next(cells_of(found.bombs)))}")
            safe = list(cells_of(found.safe))
            run.move(*(f"reveal {game.grid.name(one)}" for one in random.sample(safe, len(safe))))
    for _ in range(3):
        run.type("drill clicks")
        par = run.play.state.drill.source.fewest
        assert 4 <= par < run.play.state.drill.goal.bit_count()
        solve(run)
        way = re.findall(r"(Flag|Chord|Reveal) ([^.]+)\.", str(run.controller.beside()))
        run.type("restart")
        for verb, cells in way:
            run.move(*(f"{verb.lower()} {one}" for one in re.findall(r"[A-Z]\d+", cells)))
        assert run.lines[-1].startswith(f"You took {par} clicks, and wasted none.")


def test_a_review_speaks_of_shading_only_where_there_is_some(start_run, board, now):
    run = start_run()
    run.type(f"board {board()[1]}", "A4", "D4", "review")
    [speed] = run.viewer.review.others
    assert not speed.overlay.shares() and "shaded" not in speed.detail


@pytest.mark.parametrize(("gap", "is_an_opening"), [(900, True), (4000, False)])
def test_on_a_large_board_the_hunt_for_an_opening_need_not_be_quick(
    start_run, board, now, gap, is_an_opening
):
    run = start_run()
    run.type(f"board {board(text_of(['.*' + '.' * 12 + '*.', *['.' * 16] * 15]))[1]}", "A1")
    now.ms += gap
    run.type("A16")
    assert ("opening click" in run.review().summary) == is_an_opening
