"""What the controller decides, tested once, with no screen."""

import json

import pytest

from gamerack.api import Suggestion
from gamerack.core.commands import Builtin
from gamerack.core.control.front_end import Change
from gamerack.core.worker import Group
from support.command import WIN, call, play
from support.headless import CONSOLE, FULL_SCREEN, WINDOW
from support.plugins import STEPPING, inside, tally
from support.threads import Threads

EVERY_FRONT_END = pytest.mark.parametrize("traits", [WINDOW, FULL_SCREEN, CONSOLE])


@pytest.fixture
def stepping(install, start_run):
    install("steps", tally(STEPPING))
    return lambda **options: start_run("steps", **options)


@pytest.fixture
def given(start_run, tmp_path):
    """A clean game of Minesweeper, one move in."""

    def start(**options):
        run = start_run(**options)
        run.new_game("4x4x3 opening clearing dealt 60001")
        run.move("reveal B2")
        assert not run.play.assisted
        return run

    return start


def test_a_whole_game_with_a_hint_timed_steps_and_a_review(stepping):
    run = stepping()
    run.move("add")
    assert (inside(run).asked, run.waits) == (["add", "step"], [700])
    run.type("hint")
    assert run.lines == ["Add one."] and run.controller.scene().overlay == "arrow"
    run.do(Builtin.NEXT_STEP, Builtin.NEXT_STEP)
    assert run.lines == ["Then add."]
    run.move("add", "add", "add")
    assert run.lines == ["Done!"] and run.buttons[:2] == ["New game", "Review"]
    assert "assisted top five" in run.prompt.text
    run.prompt.answer("Ada")
    run.settle()
    assert run.review().summary == "8 moves."
    assert (run.viewer.count, run.viewer.lines) == (2, ["A fine move."])
    stored = json.loads(call("steps", "stats", "--json").out)
    assert (stored["result"], stored["assisted"], stored["name"]) == ("won", True, "Ada")


@pytest.mark.parametrize("scheduler", [None, Threads])
def test_each_timed_step_is_played_in_its_turn_within_one_line(stepping, scheduler):
    run = stepping(scheduler=scheduler and scheduler())
    run.type("a b c d")
    assert inside(run).asked == ["a", "step", "b", "step", "c", "step", "d", "step"]


def test_esc_does_not_stop_a_timed_step(stepping):
    run = stepping(scheduler=Threads())
    game = inside(run)
    run.controller.play("add")
    run.scheduler.run(delays=False)
    game.gate.clear()
    game.entered.clear()
    run.scheduler.delayed.popleft()()
    assert game.entered.wait(30)
    run.controller.cancel()
    game.gate.set()
    run.settle()
    assert run.play.state == 2 and "Cancelled." not in run.said


@pytest.mark.parametrize(
    ("command", "total"), [(Builtin.NEW, 0), (Builtin.UNDO, 0), (Builtin.CANCEL, 2)]
)
def test_a_move_that_is_being_worked_out_is_dropped_by(stepping, command, total):
    run = stepping(scheduler=Threads())
    run.move("add")
    inside(run).gate.clear()
    run.controller.play("slow")
    run.controller.play("queued")
    run.controller.do(command)
    inside(run).gate.set()
    run.settle()
    assert run.play.state == total and "queued" not in inside(run).asked


def test_a_failed_move_drops_the_moves_queued_behind_it(stepping):
    run = stepping(scheduler=Threads())
    inside(run).gate.clear()
    for request in ("fail", "add", "add"):
        run.controller.play(request)
    inside(run).gate.set()
    run.settle()
    assert (run.play.state, run.lines) == (0, ["Not that."])
    run.move("add")
    assert run.play.state == 2


def test_a_well_formed_line_goes_on_past_a_refused_move(stepping):
    run = stepping()
    assert "Not that." in run.type("fail add") and run.play.state == 2


def test_closing_waits_for_the_result_to_be_stored(given):
    run = given(scheduler=Threads())
    run.move(f"reveal {WIN[0]}")
    run.controller.play(f"reveal {WIN[1]}")
    while not run.play.status.over:
        run.scheduler.catch_up()
    run.close()
    assert json.loads(call("minesweeper", "stats", "--json").out)["result"] == "won"


@EVERY_FRONT_END
@pytest.mark.parametrize("line", ["undo", "redo", "A4", "hint", "review", "5"])
def test_a_pause_refuses(given, traits, line):
    run = given(traits=traits)
    run.do(Builtin.PAUSE)
    assert "aused" in run.type(line)
    assert run.play.paused and len(run.play.timeline.moves) == 1 and not run.play.assisted


@EVERY_FRONT_END
def test_off_is_off_in_any_case_of_letters(given, traits):
    run = given(traits=traits)
    assert run.type("odds OFF") == "It is off." and not run.play.assisted


@pytest.mark.parametrize("front", ["--console", "--spoken"])
def test_an_action_that_is_left_on_follows_the_move_after_a_hint(front):
    said = play("E5", "odds on", "hint", "E7", options=[front, "--seed", "3"]).out
    assert "the chances of a bomb" in said.partition("E7 is safe.")[2]


def test_an_action_stays_on_until_it_is_switched_off_or_the_game_changes(given):
    run = given()
    run.type("odds on", "A4")
    assert run.controller.scene().overlay is not None
    assert run.controller.cancel() and run.controller.scene().overlay is None
    run.type("odds on")
    run.do(Builtin.NEW)
    run.move("reveal A1")
    assert run.controller.left_on is None and not run.play.assisted


@pytest.mark.parametrize("traits", [WINDOW, FULL_SCREEN])
@pytest.mark.parametrize("line", ["analyze", "id"])
def test_a_screen_asks_before_a_clean_game_is_assisted(given, traits, line):
    run = given(traits=traits)
    game = run.play
    run.type(line)
    assert "assisted" in run.choice.title and not game.assisted
    run.follow(run.choice.buttons[0])
    assert game.assisted


def test_the_console_and_an_assisted_game_are_not_asked(given):
    for run, lines in ((given(traits=CONSOLE), ["id"]), (given(), ["hint", "id"])):
        run.type(*lines)
        assert run.choice is None and run.play.assisted


def test_a_question_is_withdrawn_when_its_game_is_left(given):
    run = given()
    run.type("id")
    run.do(Builtin.NEW)
    assert run.choice is None


def test_esc_clears_a_hint_but_never_a_puzzles_task(start_run):
    run = start_run(seed=1)
    run.type("puzzle")
    task = run.controller.beside()
    run.type("lessons")
    assert run.controller.cancel() and run.controller.beside() == task
    run.type("hint")
    assert run.lines and run.controller.cancel() and not run.lines
    assert run.controller.beside() == task and "certainly" in str(task)


def test_what_was_said_lasts_until_the_next_move(given):
    run = given()
    run.type("look B2")
    assert run.lines[0].startswith("B2: 1.")
    run.move("flag A1")
    assert run.lines == [] and run.drawn[-1] is Change.MOVE
    run.move("reveal A1")
    assert run.drawn[-1] is Change.NO_MOVE


def test_a_fault_in_a_game_is_told_and_play_goes_on(install, start_run):
    install(
        "faulty", tally("def interpret(state, request, context): return str(6 // int(request))")
    )
    run = start_run("faulty")
    run.controller.play("0")
    assert "ZeroDivisionError" in run.lines[0] and run.controller.fault
    run.controller.play("3")
    assert run.play.state == 2


def test_the_buttons_after_a_game_suit_how_it_ended(given):
    lost, won = given(), given()
    assert lost.buttons == []
    lost.move("reveal A1")
    won.move(*(f"reveal {cell}" for cell in WIN))
    assert lost.buttons == ["New game", "Review", "Undo", "Same board"]
    assert won.buttons == ["New game", "Review", "Hall of fame"]


def test_resume_is_offered_until_a_new_game_is_begun(given, start_run):
    given().close()
    run = start_run()
    assert run.buttons == ["Resume saved game"]
    run.move("reveal A1")
    assert "Resume saved game" not in run.buttons


def test_an_actions_key_steps_through_its_own_explanation_and_comes_round(stepping):
    run, seen = stepping(), []
    for _ in range(4):
        run.controller.activate(run.action("hint"))
        seen += run.lines
    assert seen == ["Add one.", "First count.", "Then add.", "Add one."]


def test_esc_says_that_it_cancelled_and_a_failed_step_is_not_tried_for_ever(stepping):
    run = stepping(scheduler=Threads())
    inside(run).gate.clear()
    run.controller.play("add")
    assert run.controller.cancel() and run.lines == ["Cancelled."]
    inside(run).gate.set()
    inside(run).refused.append("step")
    run.move("add")
    assert (run.play.state, run.lines) == (1, ["Not that."])


def test_the_level_menu_ticks_what_is_chosen_and_each_entry_starts_its_game(start_run):
    def entry(label):
        return next(one for one in run.controller.level_menu() if one.label.startswith(label))

    run = start_run()
    assert entry("Classic: 8x8, 8 bombs").chosen and not entry("Expert").chosen
    entry("Expert: 30x16, 99 bombs").call()
    entry("More rules").entries[0].entries[1].call()
    entry("More rules").entries[2].entries[1].call()
    assert run.controller.level == "Expert, no-guess, fair guesses"
    assert not any(one.chosen for one in entry("How much luck?").entries)
    entry("How much luck?").entries[2].call()
    entry("Size: Small").entries[2].call()
    assert run.run.hall == "12x12x18, opening deal, win by clearing, fair guesses"
    entry("Custom: your own").call()
    run.prompt.answer("")
    assert run.run.hall.startswith("20x20x65")


@pytest.mark.parametrize(("traits", "spoken"), [(CONSOLE, True), (WINDOW, False)])
def test_only_the_console_turns_to_sentences(start_run, traits, spoken):
    run = start_run(traits=traits)
    run.type("set spoken on", "set sound off")
    assert run.run.spoken is spoken
    run.type("set spoken off")
    assert not run.run.spoken and "no setting" in run.type("set plaid on")


def test_restore_says_when_there_is_nothing_to_restore(start_run):
    assert start_run().type("restore") == "Nothing to restore."


@pytest.mark.parametrize("traits", [FULL_SCREEN, CONSOLE])
def test_every_display_setting_can_be_set_and_those_that_matter_are_listed(start_run, traits):
    run = start_run(traits=traits)
    for section in (one for one in run.run.settings.choices.sections if one.display):
        run.type(f"set {section.name} {section.options[1].name}")
        assert run.run.settings.choices.chosen[section.name] == section.options[1]
    listed = run.type("set")
    assert "Quick Restart is on" in listed and "Theme" not in listed
    assert ("Wrap Cursor is on" in listed) == ("Side Panel" in listed) == (traits is FULL_SCREEN)


def test_a_late_remark_on_a_practice_game_is_not_shown_in_the_next_game(install, start_run):
    change = """
def status(state): return Status(practice=True, outcome=Outcome.WON if state else Outcome.PLAYING)
more_rules.update(debrief=lambda replay, context: "Well practised.")
"""
    install("drill", tally(change))
    run = start_run("drill")
    assert "Well practised." in run.type("add")
    run.type("new")
    run.said.clear()
    run.controller.play("add")
    run.controller.do(Builtin.NEW)
    run.settle()
    assert "Well practised." not in run.said


@pytest.mark.parametrize("has_moved", [False, True])
def test_the_reminder_shows_only_until_play_begins(install, start_run, has_moved):
    install("due", tally("fields.update(reminder=lambda _: Suggestion(label='Due', word='new'))"))
    run = start_run("due", scheduler=Threads())
    if has_moved:
        run.controller.play("add")
        run.scheduler.run(delays=False)
    run.settle()
    assert [one.label for one in run.controller.suggestions()] == ["Due"] * (not has_moved)


def test_an_action_in_the_viewer_does_not_assist_the_game_in_progress(install, start_run):
    action = "Action(word='tell', summary='', in_viewer=True, run=lambda *_: Reply(assists=True))"
    install("told", tally(f"fields.update(actions=[{action}])"))
    run, tell = start_run("told"), Suggestion(label="", word="tell")
    run.type("add", "review")
    run.controller.follow(tell, run.viewer.watched)
    run.settle()
    assert not run.play.assisted
    run.follow(tell)
    assert run.play.assisted


def test_the_verdict_and_the_storing_wait_until_the_end_has_been_drawn(given, monkeypatch):
    run = given(scheduler=Threads())
    run.move(f"reveal {WIN[0]}")
    delayed = []
    monkeypatch.setattr(run.scheduler, "later", lambda ms, call: delayed.append(call))
    run.controller.play(f"reveal {WIN[1]}")
    run.scheduler.is_busy = lambda: run.controller.worker.busy_with(Group.MOVE)
    run.scheduler.run()
    run.scheduler.is_busy = lambda: run.controller.worker.busy
    run.scheduler.catch_up()
    assert [job.task for lane in run.controller.worker._lanes for job in lane] == [None, None]
    monkeypatch.undo()
    for release in delayed:
        release()
    run.settle()
    assert len(run.finished) == 1


def test_a_refused_pencil_mark_leaves_none_of_its_line_for_later(install, start_run):
    change = """
def pencil(state, marks, request):
    if request == "smudge":
        raise Refused("Not there.")
more_rules.update(pencil=pencil)
views.update(parse=lambda state, line: line.split())
"""
    install("marked", tally(change))
    run = start_run("marked")
    assert "Not there." in run.type("smudge add") and run.play.move_count == 1
