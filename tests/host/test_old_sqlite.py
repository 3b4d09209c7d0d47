"""A SQLite that is old, or was built without its optional parts."""

import re
import sqlite3

import pytest

from support.command import WIN, play


class Old(sqlite3.Connection):
    @property
    def serialize(self):
        raise AttributeError("serialize")

    def execute(self, query, *values):
        newer = r"json_|NULLS (FIRST|LAST)|RETURNING|ON CONFLICT|OVER \(|FILTER \("
        assert not re.search(newer, query)
        return super().execute(query, *values)


@pytest.fixture(autouse=True)
def old(monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", Old)


def test_a_damaged_hall_is_rescued(board, data):
    play(*WIN, "Ada", options=board())
    hall = data / "minesweeper/hall-of-fame.sqlite3"
    hall.write_bytes(bytes(100) + hall.read_bytes()[100:])
    ran = play("3", options=board())
    assert "1. Ada" in ran.out and "Rescued from it: games: 1" in ran.err


def test_recent_games_are_listed_and_the_hall_is_not_taken_for_damaged(board):
    play(*WIN, "Zoë", options=board())
    ran = play("recent")
    assert "won, no flags" in ran.out and not ran.err
