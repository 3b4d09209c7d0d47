"""Going from place to place, and what the panel says, against the controller with no screen."""

import pytest

from gamerack.core.commands import Builtin
from gamerack.core.control.places import PLAY
from support.command import call
from support.headless import CONSOLE, FULL_SCREEN, WINDOW, Headless

GIVEN = "board 4x4:u8003"


@pytest.fixture(params=[WINDOW, FULL_SCREEN], ids=["window", "full screen"])
def player(request, data, now):
    """A player who is three seconds into a clean game of Expert."""
    player = Headless("minesweeper", data, traits=request.param)
    player.type("level expert", "H15")
    now.ms += 3000
    yield player
    player.close()


def escape(player, times=1):
    player.do(*[Builtin.CANCEL] * times)


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("stats", "progress"),
        ("recent", "progress"),
        ("insights", "progress"),
        ("coach", "learn"),
        ("lessons", "learn"),
        ("lesson 1", "learn"),
        ("puzzle", "learn"),
        ("positions", "analyse"),
        ("analyze new", "analyse"),
        ("help", "help"),
        ("resume list", "play"),
    ],
)
def test_a_game_stands_still_while_the_player_is_away_and_stays_clean(player, now, line, place):
    game = player.play
    player.type(line)
    now.ms += 60_000
    assert player.place == place and player.controller.places.here and game.clock.ms == 3000
    escape(player)
    now.ms += 1000
    assert player.play is game and game.clock.ms == 4000 and not game.assisted
    assert player.controller.places.here is None and not player.run.archive.offered
    player.close()
    assert call("minesweeper", "stats", "--json").out == ""


def test_going_back_retraces_the_way_and_play_goes_straight_to_the_game(player):
    game = player.play
    player.type("stats", "coach", "lesson 2", "help", "recent")
    seen = []
    for _ in range(4):
        seen.append((player.place, player.play is game))
        escape(player)
    assert seen == [("progress", False), ("help", False), ("learn", False), ("learn", True)]
    player.type("coach", "lesson 2", "help")
    player.controller.visit(PLAY)
    assert player.play is game and game.clock.running


def test_a_practice_board_that_was_left_is_offered_again_at_its_place(player):
    player.type("positions", "analyze new", "A1=1")
    edited = player.play
    escape(player)
    player.follow(way := player.controller.way_back())
    assert way.label == 'Go back to "Analysis board"' and player.play is edited
    escape(player, 2)
    assert player.place == "play" and player.controller.way_back() is None


def test_a_paused_game_lets_the_player_go_and_is_still_paused_after(player):
    player.type("pause", "coach")
    assert player.page.title == "Learn"
    escape(player)
    assert player.play.paused and not player.play.clock.running


@pytest.mark.parametrize("line", ["look A1", "frontier", ".A1", "undo", "4"])
def test_nothing_tells_of_the_board_while_its_clock_is_stopped(player, line):
    player.type("help", line)
    assert player.controller.places.here is None and not player.play.is_hidden


def test_a_finished_game_is_there_again_after_a_lesson_and_counts_once(data):
    player = Headless("minesweeper", data)
    player.type(GIVEN, "A4", "D4")
    lost, words = player.play, player.words
    player.press("New to it? Take lesson 1")
    assert player.words.heading.startswith("Lesson")
    escape(player)
    assert player.play is lost and player.words == words and player.controller.ending
    player.close()
    assert len(call("minesweeper", "stats", "--json").out.splitlines()) == 1


def test_the_console_has_no_stops_and_its_clock_runs_on(data):
    player = Headless("minesweeper", data, traits=CONSOLE)
    player.type("level expert", "H15", "stats", "coach")
    assert player.play.clock.running and not player.controller.places.stops


def test_cheat_says_what_happened_and_its_button_leads_back(data):
    player = Headless("minesweeper", data)
    player.type(GIVEN, "B2")
    before = player.play.state
    player.type("5")
    assert player.words.heading == "Cheat" and "swapped" in player.words.blocks[0].text
    player.press("Undo")
    assert player.play.state == before


def test_a_review_of_a_win_opens_as_the_last_did_and_never_by_a_newcomers_figures(data):
    def opens_on(*lines, then=None):
        player = Headless("minesweeper", data)
        player.type(*lines, GIVEN, "D1", "A4")
        title = player.review().sheet.title
        if then is not None:
            player.viewer.choose(then)
        return title

    assert opens_on("set figures on") == "Logic"
    Headless("minesweeper", data).run.note_results(5)
    assert opens_on(then=0) == "Speed"
    assert opens_on(then=1) == "Logic"
    assert opens_on("set figures off") == "Speed"


@pytest.mark.parametrize("traits", [WINDOW, FULL_SCREEN, CONSOLE])
def test_a_hidden_clock_shows_only_at_the_end_and_the_game_is_timed(data, now, traits):
    player = Headless("minesweeper", data, traits=traits)
    player.type("set hide clock on", GIVEN, "D1")
    now.ms += 7000
    assert player.controller.counters()[-1].text == "-:--"
    assert player.type("status").endswith("Time: hidden.")
    player.type("A4")
    assert player.controller.counters()[-1].text == "0:07"
