"""The small promises of storage, each by itself."""

import pytest

from gamerack.api import File, Refused
from gamerack.storage.database import UnavailableError
from gamerack.storage.files import write_for_user
from gamerack.storage.folder import Folder
from support.command import play
from support.plugins import tally


def test_a_file_that_the_player_named_replaces_only_what_it_may(tmp_path):
    path = tmp_path / "named"
    path.touch()
    write_for_user(File(path=path, content=b"first"))
    with pytest.raises(Refused, match="already exists"):
        write_for_user(File(path=path, content=b"second"))
    with pytest.raises(Refused, match="add force"):
        write_for_user(File(path=path, content=b"second", replaces=True))
    with pytest.raises(Refused, match=r"already exists\.$"):
        write_for_user(File(path=path, content=b"second", replaces=False), force=True)
    assert path.read_bytes() == b"first"
    write_for_user(File(path=path, content=b"third"), force=True)
    assert path.read_bytes() == b"third" and len(list(tmp_path.iterdir())) == 1


def test_setting_aside_says_whether_the_name_is_free(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError("it is in use")

    folder, path = Folder(tmp_path), tmp_path / "kept"
    assert folder.set_aside(path, "why") and not folder.take_notices()
    path.touch()
    with monkeypatch.context() as locked:
        locked.setattr(type(path), "rename", refuse)
        assert not folder.set_aside(path, "why") and path.exists()
    assert folder.set_aside(path, "why") and not path.exists()


def test_faults_add_to_the_log_until_it_is_large(tmp_path, monkeypatch):
    folder, log = Folder(tmp_path), tmp_path / "errors.log"
    for name in ("first", "second"):
        assert str(log) in folder.log_fault("Game", KeyError(name))
    assert "first" in log.read_text() and "second" in log.read_text()
    monkeypatch.setattr("gamerack.storage.folder._MAX_LOG_BYTES", 10)
    folder.log_fault("Game", KeyError("third"))
    assert "second" not in log.read_text() and "second" in log.with_name("errors.log.1").read_text()


def test_a_result_that_waits_in_a_file_is_safe_and_one_that_cannot_is_not(start_run, monkeypatch):
    def unavailable(*_):
        raise UnavailableError("It is locked.")

    def full(*_):
        raise OSError("the disk is full")

    monkeypatch.setattr("gamerack.storage.database.Database.write", unavailable)
    run = start_run()
    run.type("cheat", "A2")
    with monkeypatch.context() as broken:
        broken.setattr("gamerack.storage.json_files.write_whole", full)
        run.type("2", "cheat", "A2")
    assert [ending.safe for ending in run.finished] == [True, False]


def test_a_game_that_goes_by_score_has_its_best_and_its_median(install, start_run):
    source = """
fields.update(ranking=Ranking.SCORE)
def interpret(state, request, context): return request
def status(state): return Status(outcome=Outcome.LOST if state else Outcome.PLAYING, score=state)
"""
    install("scores", tally(source))
    assert start_run("scores").controller.counters()[2].text == "0"
    said = play("30", "2", "90", "2", "40", "", "stats", game="scores").out
    assert "Best: 90   Median: 40" in said
    run = start_run("scores")
    run.settle()
    assert run.controller.counters()[2].text == "90"
