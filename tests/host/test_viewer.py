"""The viewer, with no screen."""

import pytest

from gamerack.core.commands import Builtin
from gamerack.core.run.settings import FIGURES
from support.plugins import STEPPING, inside, tally
from support.threads import Threads


@pytest.fixture
def lost(start_run, now):
    """A game that is lost at its fifth move."""
    run = start_run()
    run.new_game("4x4x3 opening clearing dealt 60001")
    for at, request in enumerate(("reveal B2", "reveal A4", "flag D4", "flag D3", "reveal A1")):
        now.ms += 1000
        run.play.trace(10 * at, 0, 0)
        run.move(request)
    run.review()
    return run


def test_it_opens_at_the_turning_point_and_jumps_between_notes_and_ends(lost):
    viewer, places = lost.viewer, []
    marks = [note.index for note in viewer.review.notes if note.marked]
    assert viewer.count == marks[-1] == 4 and viewer.lines[0].startswith("The game was lost")
    for direction in (1, 1, *[-1] * (len(marks) + 2)):
        viewer.jump(direction)
        places.append(viewer.count)
    assert places == [5, 5, *marks[::-1], 0, 0] and viewer.ms == 0


def test_a_numbered_note_is_gone_to_and_one_past_the_last_is_refused(lost):
    marks = [note.index for note in lost.viewer.review.notes if note.marked]
    lost.type(f"review {len(marks)}")
    assert lost.viewer.count == marks[-1]
    lost.type(f"review {len(marks) + 1}")
    assert lost.viewer.lines == [f"The review has no note {len(marks) + 1}."]


def test_playing_goes_on_from_here_or_from_the_start_once_it_is_over(lost):
    for steps in (1, 5):
        lost.waits.clear()
        lost.viewer.toggle_playing()
        lost.settle()
        assert len(lost.waits) == steps and lost.viewer.count == 5


def test_only_a_step_forward_is_animated_and_the_pointer_is_where_it_was(lost):
    viewer = lost.viewer
    viewer.go_to(2)
    assert not viewer.scene().animate
    viewer.go_to(3)
    scene = viewer.scene()
    assert scene.animate and not viewer.scene().animate
    assert [point.x for point in scene.trail] == [20]


def test_an_action_that_is_left_on_follows_the_moves_but_gives_way_to_a_proof(lost):
    viewer, odds = lost.viewer, lost.action("odds")
    note = viewer.scene().overlay
    viewer.switch(odds)
    assert viewer.scene().overlay.odds.bombs & 1
    viewer.go_to(5)
    assert viewer.scene().overlay is None
    viewer.go_to(4)
    viewer.switch(odds)
    assert viewer.scene().overlay == note


def test_the_viewer_plays_at_the_games_own_pace_and_at_each_speed(start_run, now):
    run = start_run()
    run.new_game("4x4x3 opening clearing given 60001")
    for wait, request in ((0, "reveal B2"), (400, "flag A1"), (2000, "reveal A4")):
        now.ms += wait
        run.move(request)
    run.review()
    for speed, waits in ((1, [15, 400, 2000]), (4, [15, 100, 500])):
        run.waits.clear()
        run.viewer.go_to(0)
        run.viewer.set_speed(speed)
        run.viewer.toggle_playing()
        run.settle()
        assert run.waits == waits and run.viewer.count == 3 and not run.viewer.is_playing


@pytest.mark.parametrize(("stepped_to", "ends_at"), [(0, 2), (1, 1)])
def test_a_late_review_moves_only_a_player_who_has_not_moved(
    install, start_run, stepped_to, ends_at
):
    install("steps", tally(STEPPING))
    run = start_run("steps", scheduler=Threads())
    run.move("add", "add")
    inside(run).gate.clear()
    run.do(Builtin.REVIEW)
    run.follow(run.choice.buttons[0])
    run.viewer.go_to(stepped_to)
    inside(run).gate.set()
    run.scheduler.is_busy = lambda: run.viewer.worker.busy
    run.settle()
    assert run.viewer.review and run.viewer.count == ends_at


def test_a_newcomer_who_has_looked_at_the_figures_is_not_shown_them_in_a_review_of_logic(lost):
    lost.run.settings.switch(FIGURES, True)
    assert not lost.viewer.shows_figures
    lost.run.note_results(5)
    assert lost.viewer.shows_figures
