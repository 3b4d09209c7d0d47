"""Levels in the console, and what all games share: the name, the theme and the sound."""

import json
import sys
import time
import wave
from array import array

import pytest

from gamerack.api import Sound
from gamerack.core.run import sounds
from support.command import WIN, play
from support.plugins import tally


@pytest.mark.parametrize(
    ("line", "flags", "said"),
    [
        ("level Expert", 99, "Level: Expert."),
        ("level intermediate no-guess", 40, "Level: Intermediate, no-guess."),
        ("level classic medium, hard", 25, "Level: Classic."),
        ("level custom 9x9x10", 10, "Level: Custom."),
        ("level custom 9x9x99", 8, "1 to 80 bombs"),
        ("level expert hard", 8, '"hard" is not a level, or an option of this one'),
        ("level", 8, "expert        30x16, 99 bombs"),
    ],
)
def test_level_starts_a_game_and_lasts(line, flags, said):
    assert said in play(line).out and play().counters.endswith(f"0/{flags}")


def test_a_level_that_the_player_took_out_of_their_file_is_not_offered(write_preferences):
    write_preferences("[Standard Board]\nnone\nvast = 40x40x300\n[Selected]\nStandard Board = vast")
    said = play("level", "level expert").out
    assert "playing vast." in said and "30x16" not in said and "not a level" in said


def test_a_games_own_level_word_and_sound_section_win(install):
    install(
        "own",
        tally("""
fields.update(
    preferences=[Section(name="Sound", options=[Option(name="loud"), Option(name="soft")])],
    levels=[Level(name="hush", label="Hush", choices={"Sound": "soft"})],
    actions=[Action(word="level", summary="", run=lambda *_: Reply(message="Sea level."))])
"""),
    )
    play("set sound on")
    ran = play("level", "7", "cancel", game="own")
    assert "Sea level." in ran.out and "(a) LOUD  (b) soft" in ran.out and not ran.err


def test_the_name_is_shared(install):
    install("tally", tally())
    play("5", "A2", "Ada")
    assert "Your name [Ada]?" in play(*["add"] * 20, game="tally").out
    play("5", "A2", "Bo")
    assert "Your name [Bo]?" in play(*["add"] * 20, game="tally").out


def test_a_shared_choice_is_in_one_file_and_a_line_for_it_moves_there(data):
    play("set sound on")
    path = data / "minesweeper/preferences.ini"
    assert "Sound is on" in play("set", game="2048").out and "Sound" not in path.read_text()
    path.write_text(path.read_text().replace("[Selected]\n", "[Selected]\nSound = off # hush\n"))
    assert "Sound is off" in play("set").out and "Sound is off" in play("set", game="2048").out
    assert "[Selected]\n# hush\n" in path.read_text() and "Sound" not in path.read_text()


@pytest.mark.parametrize(
    "content", [b"\xff\0junk", b"[]", b'{"version": 1, "Sound": [], "name": 7}']
)
def test_a_damaged_shared_file_is_told_of_once(data, content):
    play("set sound on", "5", "A2", "Ada")
    (data / "shared.json").write_bytes(content)
    ran = play("set", "5", "A2")
    assert "Sound is off" in ran.out and "[Ada]" in ran.out
    assert ran.err.count("shared.json is damaged") == (b"version" not in content) and not play().err


def test_a_newer_shared_file_is_left_as_it_is(data):
    play()
    (data / "shared.json").write_text(newer := json.dumps({"version": 99}))
    play("set sound on", "5", "A2", "Ada")
    assert (data / "shared.json").read_text() == newer and "Sound is on" in play("set").out


def test_each_move_has_its_sound_once_sound_is_on(board, monkeypatch):
    heard = []
    monkeypatch.setattr(sounds, "play", heard.append)
    play("B2", options=board())
    play("set sound on", "B2", ".A1", *WIN, "", "1", "A1", options=board())
    assert heard == ["tap", "mark", "sweep", "won", "lost"]


@pytest.mark.parametrize("name", [*Sound, "won", "lost", "drawn"])
def test_sounds_are_short_and_quiet_and_end_without_a_click(name):
    with wave.open(str(sounds.FOLDER / f"{name}.wav")) as file:
        samples, rate = array("h", file.readframes(file.getnframes())), file.getframerate()
    assert len(samples) < 0.6 * rate and 1000 < max(map(abs, samples)) < 32767 / 4
    assert abs(samples[0]) + abs(samples[-1]) < 50


@pytest.mark.skipif(sys.platform == "win32", reason="it stands a script in for the player")
def test_a_sound_goes_to_the_first_player_that_works_and_with_none_there_is_silence(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not play("set sound on", "D4").err
    copy = tmp_path / "played.wav"
    for name, script in (
        ("paplay", "exit 1"),
        ("aplay", f'/bin/cp "$2" {copy}.part; /bin/mv {copy}.part {copy}'),
    ):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o700)
    sounds.play("won")
    for _ in range(1000):
        if copy.exists():
            break
        time.sleep(0.01)
    assert copy.read_bytes() == (sounds.FOLDER / "won.wav").read_bytes()
