"""Replays as players really have them: from Llama Sweeper, in sets, and in several copies."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from gamerack_minesweeper.board.grid import first_cell
from gamerack_minesweeper.formats.replays.evf import read_evf
from gamerack_minesweeper.formats.replays.reading import read_replays
from support.command import WIN, call, play
from support.players import play_blind
from support.samples import SAMPLES, needs_samples

LLAMA = Path(__file__).with_name("inputs") / "left-click-chords.rawvf"


def answers(*args):
    return [json.loads(line) for line in call("minesweeper", *args, "--json").out.splitlines()]


def export(path, *source):
    assert call("minesweeper", "replay", *source, "--export", path, "--force").status == 0
    return path


@pytest.mark.parametrize("mines", ["", "Mines: 1\n"])
def test_llama_sweepers_left_clicks_chord(tmp_path, mines):
    (path := tmp_path / "game.txt").write_text(mines + LLAMA.read_text())
    [facts] = answers("replay", path)
    assert (facts["won"], facts["clicks"], facts["time_ms"]) == (True, 3, 2000)


@pytest.fixture
def evfs(tmp_path, board):
    """A set of a win and a loss."""
    content = b"\0\0\2"
    for lines in (WIN, ["B2", "A1"]):
        play(*lines, "", options=board())
        game = export(tmp_path / "one.evf").read_bytes()
        content += "局".encode() + b"\0" + len(game).to_bytes(4) + game + b"ck"
    (path := tmp_path / "games.evfs").write_bytes(content)
    return path


def test_a_set_gives_each_of_its_games(evfs, tmp_path):
    assert [one["won"] for one in answers("replay", evfs)] == [True, False]
    assert "2. " in call("minesweeper", "replay", evfs).out
    assert "It was lost" in call("minesweeper", "replay", evfs, "--number", 2, "--review").out
    assert answers("insights", evfs.rename(tmp_path / "no ending"))[0]["games"] == 2


def test_one_game_of_a_set_must_be_chosen_for_export(evfs, tmp_path):
    for number in ([], ["--number", 3], ["--number", 0]):
        ran = call("minesweeper", "replay", evfs, *number, "--export", tmp_path / "out.evf")
        assert ran.status == 1 and "--number, from 1 to 2" in ran.err
    assert answers("replay", export(tmp_path / "out.evf", evfs, "--number", 1))[0]["won"]


def test_a_set_opens_as_a_list_to_watch_from(evfs, start_run):
    run = start_run()
    run.controller.watch_file(evfs)
    run.settle()
    run.follow(run.page.blocks[0].rows[1].opens)
    assert run.viewer.play.status.outcome == "lost"


def test_a_set_that_is_cut_short_names_the_game(evfs):
    evfs.write_bytes(evfs.read_bytes()[:-9])
    assert "game 2 is cut short" in call("minesweeper", "replay", evfs).err


def test_a_set_that_ms_toollib_wrote_is_read(tmp_path, board):
    toollib = pytest.importorskip("ms_toollib")
    play(*WIN, "", options=board())
    games = toollib.Evfs()
    for name in "ab":
        games.push(list(export(tmp_path / "one.evf").read_bytes()), name, [7] * 32)
    games.generate_evfs_v0_raw_data()
    games.save_evfs_file(str(tmp_path / "set"))
    assert [one["won"] for one in answers("replay", tmp_path / "set.evfs")] == [True, True]


@pytest.mark.parametrize("seed", range(3))
def test_a_game_counts_once_however_many_files_hold_it(start_run, tmp_path, now, seed):
    (folder := tmp_path / "replays").mkdir()
    run = start_run(seed=seed)
    run.type("level intermediate fair" if seed else "level beginner")
    play_blind(run, "1-1", Random(seed), now)
    export(folder / "twice.gamerack", export(folder / "game.evf"))
    export(folder / "game.gamerack")
    assert answers("insights", folder)[0]["games"] == 1
    run.type(f"insights {folder}", f"insights {folder}")
    assert answers("insights")[0]["games"] == 1


def test_two_games_on_one_board_are_two(start_run, tmp_path, now, board):
    (folder := tmp_path / "replays").mkdir()
    run = start_run()
    for ms in (500, 900):
        run.type(f"board {board()[1]}", WIN[0])
        now.ms += ms
        run.type(WIN[1])
        export(folder / f"{ms}.evf")
    assert answers("insights", folder)[0]["games"] == 2


def test_an_export_keeps_the_date_and_the_player(tmp_path):
    about = "Player: Zoë 李\nTimestamp: 2026-02-24T01:13:18.825Z\n"
    (path := tmp_path / "game.rawvf").write_text(about + LLAMA.read_text(), "utf-8")
    [replay] = read_replays(export(tmp_path / "out.evf", export(tmp_path / "ours.gamerack", path)))
    assert (replay.player, replay.finished_at) == ("Zoë 李", "2026-02-24T01:13:18+00:00")


@needs_samples
def test_arbiters_game_is_one_game_in_three_formats_and_keeps_its_player(tmp_path):
    pytest.importorskip("ms_toollib")
    avf, rawvf = (SAMPLES / "replays" / f"beginner.{kind}" for kind in ("avf", "rawvf"))
    video = read_evf(export(evf := tmp_path / "out.evf", avf).read_bytes())
    assert video.player == "Flop893" and video.ended_us > 15 * 10**14
    assert answers("insights", avf, rawvf, evf)[0]["games"] == 1


@pytest.mark.parametrize("others", [0, 5])
@pytest.mark.parametrize("word", ["history", "insights"])
def test_a_daily_board_in_a_folder_is_noted_as_shown(
    start_run, tmp_path, data, today, word, others
):
    (folder := tmp_path / "replays").mkdir()
    for at in range(others):
        (folder / f"{at}.rawvf").write_text(f"Player: {at}\n{LLAMA.read_text()}")
    friend = start_run()
    friend.type("daily")
    state = friend.play.state
    friend.move(
        *(f"reveal {state.grid.name(one)}" for one in (state.start, first_cell(state.bombs)))
    )
    friend.close()
    export(folder / "daily.gamerack")
    shutil.rmtree(data)
    run = start_run()
    run.type(f"{word} {folder}", "daily", state.grid.name(state.start))
    assert run.play.assisted and not friend.play.assisted
