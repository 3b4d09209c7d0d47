"""Sheets in the console, in spoken mode and in the full screen."""

import pytest

from support.command import WIN, play
from support.sheets import SHOWING


@pytest.fixture(autouse=True)
def showing(install):
    install("showing", SHOWING)


def test_the_console_prints_every_block_and_what_to_type():
    said = play("page", game="showing").out
    for line in (
        "Everything\n<b>Plain &  [2Jsafe\nTotal: 0\nSkills",
        "  Adding  ######......  50%  \u2581 \u2588  Keep at it  Practise: type plus 2.",
        "The goal\nTotal 17",
        "  Mine  \u2581\u2588  9",
        "  Day 2030-03-08  Add the day: type plus 8.",
        "  Name      Count\n  pear 1    1  Add: type plus 1.",
        "These are the first 20 rows of 30.\nAdd one: type plus 1.",
    ):
        assert line in said


def test_spoken_mode_reads_sentences_and_draws_nothing():
    said = play("page", game="showing", options=["--spoken"]).out.partition("Everything")[2]
    for line in (
        "Total: 0.",
        "Adding: 50%. Keep at it",
        "Pace. Mine, the latest last: 3, 9.",
        "Name: pear 1; Count: 1.",
    ):
        assert line in said
    assert "#" not in said and "\u2588" not in said and "Total 17" not in said


def test_the_console_prints_the_sheet_beside_the_board_only_as_it_changes():
    said = play("plus 2", "status", "plus 3", game="showing").out
    assert said.count("So far") == 2 and "You have 5.\nAdd three: type plus 3." in said


def test_the_full_screen_follows_a_row_and_turns_a_choice(full_screen):
    keys = full_screen("showing", size=(80, 70))
    assert "Mine" in keys.press("ctrl+k") and "Day 2030" not in keys.text
    assert "Day 2030-03-09" in keys.press("right")
    assert "You have 9." in keys.press("down", "down", "enter")


def test_the_full_screen_sorts_and_filters_a_long_table(full_screen):
    def names():
        return [
            line[2:10].strip()
            for line in keys.text.splitlines()
            if "pear" in line or "apple" in line
        ]

    keys = full_screen("showing", size=(80, 70))
    keys.press("ctrl+k", "down", "down", "enter")
    assert "Sort: Name ^" in keys.text and names()[0].startswith("apple")
    keys.press("enter", "enter", "enter")
    assert "Sort: Count v" in keys.text and names()[0].endswith("15")
    keys.press("down", "enter", *"PEAR 1", "enter")
    assert names() == [f"pear {count}" for count in (15, 14, 13, 12, 11, 10, 1)]
    assert "You have 15." in keys.press("down", "enter")


def test_a_button_can_ask_a_question_whose_empty_answer_is_its_value(full_screen):
    keys = full_screen("showing")
    assert "How many [4]?" in keys.press("ctrl+k", "end", "enter")
    assert "You have 4." in keys.press("enter")


def test_the_sheet_beside_the_board_goes_below_it_where_there_is_no_room(full_screen):
    wide, narrow = full_screen("showing"), full_screen("showing", size=(32, 24))
    assert "Total 2   So far" in wide.type("plus 2") and "Enter: Add three" in wide.text
    assert "Total 2\n" in narrow.type("plus 2") and "So far\nYou have 2." in narrow.text


def test_the_console_lists_recent_games_and_reviews_one(board):
    play(*WIN, "Ada", "1", "B2", "A1", options=board())
    said = play("recent", "recent 2", "recent 3", "recent x").out
    assert (
        said.index("lost, bad luck, assisted")
        < said.index("won, no flags, assisted")
        < said.index("You won")
    )
    assert "type recent 2." in said and "There is no finished game 3" in said
    assert "Type recent, or recent and a number" in said
