"""A grid's own keys, its line of keys, its regions and its shapes, in the terminals."""

from pathlib import Path

import pytest
from wcwidth import wcswidth

from gamerack.api import Grid, Scene, Status, Tile
from gamerack.conformance.checks import Playthrough
from gamerack.testing import Driver
from support.command import play
from support.plugins import HONEYCOMB, TYPING


@pytest.fixture
def typing(install, full_screen):
    def start(change="", **options):
        install("typing", TYPING.format(change=change))
        return full_screen("typing", **options)

    return start


def footer(keys):
    return keys.text.splitlines()[-1]


def test_the_games_keys_win_over_the_hosts_and_its_actions(typing):
    keys = typing()
    keys.press("left", *"nqhTP?", "delete", "backspace", " ", "ctrl+t", "f5")
    assert keys.play.state == (*"nqhTP?", "delete", "delete", "A1") and not keys.has_left
    assert footer(keys).startswith("Space play  T tip  : command ")


def test_a_key_that_the_game_declines_is_the_hosts(typing):
    keys = typing()
    assert "Hi" in keys.press("T") and "m menu  ? help  q quit" in footer(keys)
    keys.press("h", "h")
    assert keys.play.state == ("h",)


def test_the_host_keeps_only_the_command_line(typing):
    keys = typing()
    keys.press("left", "a", "p")
    assert "Paused." in keys.type("pause") and "q quit" in footer(keys)
    keys.press("b", "p")
    assert keys.play.state == ("a", "p") and not keys.play.paused
    keys.type("quit")
    assert keys.has_left


def test_the_keys_are_the_hosts_again_once_the_game_is_over(typing):
    keys = typing()
    keys.press("left", "!", "escape", "n")
    assert keys.play.state == ()


@pytest.mark.parametrize(
    ("labels", "start"),
    [(None, "Space play  f other move  T tip"), ({"f": "Mark"}, "Space play  f mark  T tip")],
)
def test_the_other_move_is_named_by_the_game(typing, labels, start):
    tile = "lambda *_: Tile(text='.', other_request='mark')"
    assert footer(typing(f"fields.update(key=None, tile={tile}, key_labels={labels})")).startswith(
        start
    )


def test_an_action_gives_way_where_the_line_is_short(typing):
    assert footer(typing(size=(44, 24))).startswith("Space play  m menu  ? help  q quit")


def test_regions_of_any_shape_are_drawn_alike_in_both_terminals(typing):
    keys = typing(
        "fields.update(size=lambda _: (3, 3), region=lambda _, y, x: ['aab', 'abb', 'aaa'][y][x])"
    )
    drawing = [
        "   1   2   3",
        "A  .   . | .",
        "     +---+",
        "B  . | .   .",
        "     +-------",
        "C  .   .   .",
    ]
    assert play(game="typing").screens[0].splitlines()[2:-1] == drawing
    assert keys.text.replace("[.]", " . ").splitlines()[1:7] == drawing


def test_hexagons_and_gaps_are_drawn_alike_in_both_terminals(typing):
    keys = typing(HONEYCOMB)
    drawing = ["   1   2   3", "A      o   o", "B    o   o   o", "C  o   o   o"]
    assert Driver("typing").screen.splitlines()[2:-1] == drawing
    assert keys.text.replace("[o ]", " o  ").splitlines()[1:5] == drawing
    assert keys.press("up", "left", " ", "x").endswith("A1, gap") and keys.play.state == ()


def test_a_hexagons_neighbours_a_gap_and_related_cells_are_spoken(typing):
    typing(HONEYCOMB)
    game = Driver("typing", spoken=True)
    assert game.play("look B2") == (
        "B2: o. Around it: A2 o, A3 o, B1 o, B3 o, C2 o, C3 o. Related to it: A2 o, C2 o."
    )
    assert game.play("look A2").startswith("A2: o. Around it: A1 gap, A3 o, B1 o, B2 o. ")
    assert "A1 cannot be played." in game.play("B1 A1") and game.state == ()


@pytest.mark.parametrize("fields", [{"text": 3}, {"picture": "a.svg"}, {"colour": "green"}])
def test_a_tile_that_no_front_end_could_draw_fails_where_it_is_made(fields):
    with pytest.raises((TypeError, ValueError), match=repr(*fields.values())):
        Tile(**{"text": "a"} | fields)


@pytest.mark.parametrize("text_width", [1, 2])
def test_an_emoji_keeps_the_consoles_columns(text_width):
    def tile(state, row, column):
        return Tile(text="\N{EVERGREEN TREE}" if (row, column) == (0, 0) else "a")

    grid = Grid(size=lambda _: (2, 2), tile=tile, text_width=text_width)
    _, wide, plain = (
        grid.console("").draw(Scene(state=0, status=Status(), preferences={})).split("\n")
    )
    assert wcswidth(wide) == len(plain)


def test_the_full_screens_cursor_starts_on_a_cell_that_can_be_played(typing):
    tile = "lambda state, row, column: Tile(text='.', playable=column == 2)"
    keys = typing(f"fields.update(key=None, size=lambda _: (1, 3), tile={tile})")
    assert "A3" in footer(keys) and "A2 cannot be played." in keys.press("left", " ")


def test_on_a_gap_a_key_of_the_games_does_not_fall_to_the_host(typing):
    keys = typing("fields.update(tile=lambda state, row, x: Tile(text='.', playable=x == 0))")
    keys.press("right", "q")
    assert not keys.has_left and "q quit" not in footer(keys)


@pytest.fixture
def crossing(install):
    """The manual's example of pencil marks."""
    page = (Path(__file__).parents[2] / "docs/authors/plugin-reference.md").read_text("utf-8")
    example = page.partition("## Pencil marks")[2].split("```")[1].removeprefix("python")
    wiring = "fields.update(key=key, marks=marks); more_rules.update(pencil=pencil)"
    install("typing", TYPING.format(change=example + wiring))


def test_pencil_marks_are_read_back_and_erased_by_ear(crossing):
    game = Driver("typing", spoken=True)
    assert "Marked." in game.play("A1 x") and game.state == ()
    assert "A1: crossed." in game.play("look A1") and "A1 crossed" in game.play("row A")
    assert "cleared" in game.play("erase") and "crossed" not in game.play("look")
    assert "no pencil marks" in game.play("erase")


def test_the_full_screens_menu_clears_pencil_marks(crossing, full_screen):
    keys = full_screen("typing")
    assert "Clear the pencil marks" in keys.press("x", "m")
    keys.press("enter")
    assert not keys.play.pencil[-1]


def test_the_checks_play_a_pencil_mark_as_a_mark(crossing):
    assert Playthrough("typing", ["A1 x", "A2"], [], 1).played().run.play.state == ("A2",)
