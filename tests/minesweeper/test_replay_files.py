"""EVF out and in, RAWVF in, and the pointer's path."""

import codecs
import json
import re
import struct
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, strategies as st

from gamerack.api import Pointer
from gamerack.game.trail import packed, unpacked
from gamerack_minesweeper.formats.replays.evf import Mode, Summary, read_evf, write_evf
from gamerack_minesweeper.formats.replays.reading import read_replays
from gamerack_minesweeper.formats.replays.video import MouseEvent
from support.command import WIN, call, play
from support.players import agrees_with_ms_toollib, careless_clicks
from support.samples import SAMPLES, needs_samples

INPUTS = Path(__file__).with_name("inputs")
TINY = (INPUTS / "tiny.rawvf").read_text()


def facts(path):
    return json.loads(call("minesweeper", "replay", path, "--json").out)


def test_ms_toollib_agrees_on_games_played_in_the_console(
    start_run, write_preferences, now, tmp_path
):
    results = []
    for seed, choices in enumerate(
        ["Deal = safe", "Deal = blind", "Guesses = fair", "Logic = tricky", ""] * 6
    ):
        write_preferences(f"[Selected]\nBoard Size = medium\n{choices}")
        run, random = start_run(seed=seed), Random(seed)
        for verb, name in careless_clicks(lambda run=run: run.play, random):
            now.ms += random.choice([0, 40, 300, 70_000])
            run.move(f"{verb} {name}")
        results.append(agrees_with_ms_toollib(tmp_path / "game.evf"))
    assert 3 < sum(results) < 27


@pytest.mark.parametrize(
    ("lines", "summary", "mode"),
    [
        ([], 0b1011_0000, Mode.OPENING),
        (["level safe"], 0b1111_0000, Mode.STANDARD),
        (["hint"], 0b1001_0000, Mode.CHEAT),
        (["level fair", ".A1", ".A1"], 0b1011_0000, Mode.FAIR),
        (["level strict", "hint"], 0b1001_0000, Mode.STRICT),
    ],
)
def test_an_evf_file_tells_the_truth(tmp_path, lines, summary, mode):
    play("level custom 2x2x3", *lines, "B2", "")
    call("minesweeper", "replay", "--export", path := tmp_path / "game.EVF")
    data = path.read_bytes()
    assert (data[0], data[1] | 0x10, int.from_bytes(data[8:10])) == (4, summary, mode)
    assert b"Gamerack\0" in data and data.endswith(bytes(3)) and facts(path)["won"]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["5", "A2"], "used Cheat"),
        (["7", "q", "board 4x4:u8003", "A4", ".A1 .D3 .D4"], "a win by flags"),
        (["board 4x4:u8003", ".A3", *WIN], "an opening that runs over a flag"),
        (["set auto flag on", "board 4x4:u8003", "A4", "C4", "D1"], "several flags"),
    ],
)
def test_a_game_that_evf_cannot_hold_is_refused(tmp_path, lines, reason):
    play(*lines, "")
    ran = call("minesweeper", "replay", "--export", path := tmp_path / "game.evf")
    assert ran.status == 1 and reason in ran.err and not path.exists()


def test_a_right_press_that_starts_a_chord_is_one_click_and_question_marks_count():
    assert facts(INPUTS / "evf-right-first-chord.evf") == facts(
        INPUTS / "evf-left-first-control.evf"
    )
    assert facts(INPUTS / "evf-right-first-chord.evf")["clicks"] == 3
    assert facts(INPUTS / "evf-question-marks.evf")["won"]


def test_every_kind_of_evf_event_is_read_and_a_release_off_the_board_is_a_click(tmp_path):
    video = read_evf((INPUTS / "evf-left-first-control.evf").read_bytes())
    first, rest = video.events[:2], video.events[2:]
    outside = video.board.grid.width * 16, video.board.grid.height * 16
    dragged = [MouseEvent(10, "lc", 1, 1), MouseEvent(20, "lr", *outside)]
    data = write_evf(video._replace(events=first + dragged + rest), Summary(0), Mode.STANDARD)
    others = (
        b"\x6f\0\1\1"
        + b"\xc8\0"
        + struct.pack(">Hd", 10000, 1)
        + b"\xc9\0\x27\x10a\0"
        + b"\xff\0\0\x52\0"
    )
    (path := tmp_path / "game.evf").write_bytes(data[:-9] + others + data[-9:])
    assert (facts(path)["won"], facts(path)["clicks"]) == (True, 4)
    for size in range(1, len(data) - 3, 7):
        path.write_bytes(data[:size])
        assert "error" in facts(path)


@pytest.mark.parametrize(
    "saved",
    [
        TINY.encode(),
        TINY.replace("Events:", "").encode(),
        codecs.BOM_UTF16_LE + TINY.replace("\n", "\r\n").encode("utf-16-le"),
        ("My best game\n# é\n" + TINY.upper().replace("\n", "  \n\n")).encode("cp1252"),
        TINY.replace(" 2 2 (", " (").replace(" (40 40)", "").replace("0.5", "0,5").encode(),
    ],
)
def test_rawvf_as_people_save_it(tmp_path, saved):
    (path := tmp_path / "game.txt").write_bytes(saved)
    assert facts(path).items() >= {"won": True, "time_ms": 500, "bbbv": 1, "clicks": 2}.items()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("*00", "*0", "line 13 is not a row of 3 cells"),
        ("Mines: 1", "Mines: 2", "its Mines is 2"),
        ("Width: 3", "Width: 999", "sides must be from 2 to 255"),
        ("lr 3 3 (40 40)", "lr", "line 22 does not say where"),
        ("0.400 lc", "0.400 xx", "line 21 is not an event"),
        (TINY[TINY.index("Events") :], "", "no mouse events"),
    ],
)
def test_a_bad_rawvf_is_named_with_its_cause(tmp_path, old, new, cause):
    (path := tmp_path / "game.rawvf").write_text(TINY.replace(old, new))
    assert cause in facts(path)["error"]


def test_rawvf_has_shift_clicks_and_can_switch_question_marks(tmp_path):
    head = TINY[: TINY.index("0.400")]
    flags = "0.1 mt\n" + "0.2 rc 1 1\n0.2 rr 1 1\n" * 4
    (path := tmp_path / "game.rawvf").write_text(f"{head}{flags}0.3 sc 2 2\n0.4 lr 2 2\n")
    assert facts(path).items() >= {"won": True, "time_ms": 400, "clicks": 6}.items()


@needs_samples
@pytest.mark.parametrize("name", ["beginner", "wide"])
def test_a_sample_rawvf_equals_its_avf_twin(name):
    pytest.importorskip("ms_toollib")
    assert facts(SAMPLES / f"replays/{name}.rawvf") == facts(SAMPLES / f"replays/{name}.avf")


numbers = st.integers(-(10**9), 10**9)


@given(st.lists(st.builds(Pointer, numbers, numbers, numbers, st.integers(0, 7)), max_size=20))
def test_a_trail_unpacks_as_it_was(points):
    assert unpacked(packed(points)) == points


def test_a_hundred_seconds_of_restless_play_add_under_30_kb(start_run, now):
    run, random = start_run(seed=1), Random(1)
    run.move("reveal D4")
    x = y = 128
    while now.ms < 100_000:
        now.ms += 2
        x, y = (x + random.randint(-6, 7)) % 480, (y + random.randint(-6, 7)) % 256
        run.play.trace(x, y, int(now.ms % 300 > 200))
        if now.ms % 300 == 0:
            run.move("chord D4")
    run.type("pause")
    size = sum(len(json.dumps(one)) + 1 for one in run.play.record.events if one.kind == "trail")
    assert len(run.play.replay().trail) > 3900 and size < 30_000


NAMES = pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Señor", "cp1252"),
        ("Jürgen Müller", "cp1252"),
        ("Игрок Тест", "cp1251"),
        ("Дима", "cp1251"),
        ("测试玩家", "gbk"),
        ("张三", "gbk"),
        ("Zoë 李", "utf-8"),
    ],
)


def assert_is_played_by(name, path, folder):
    """Check the name in a file, and in both kinds of export from it."""
    exports = [folder / "export.evf", folder / "export.gamerack"]
    for export in exports:
        assert call("minesweeper", "replay", path, "--export", export).status == 0
    for file in (path, *exports):
        said = call("minesweeper", "replay", file, "--review").out
        assert re.search(rf"Played by {name}( on |\.)", said), said


@pytest.mark.parametrize(("file", "name"), [("gbk", "测试玩家"), ("cp1251", "Игрок Тест")])
def test_a_rawvf_in_a_code_page_keeps_its_players_name(tmp_path, file, name):
    assert_is_played_by(name, INPUTS / f"name-{file}.rawvf", tmp_path)


@NAMES
def test_a_short_name_is_read_in_a_long_rawvf(tmp_path, name, encoding):
    moving = "0.000 mv 1 1 (8 8)\n" * 2000
    text = f"Player: {name}\n" + re.sub("Player:.*\n", "", TINY).replace(
        "Events:\n", f"Events:\n{moving}"
    )
    (path := tmp_path / "game.rawvf").write_bytes(text.encode(encoding))
    assert_is_played_by(name, path, tmp_path)


def test_a_rawvf_in_utf_16_keeps_its_players_name(tmp_path):
    (path := tmp_path / "game.rawvf").write_text(f"Player: Zoë 李\n{TINY}", "utf-16")
    assert_is_played_by("Zoë 李", path, tmp_path)


def evf_with_a_name(stored, folder):
    video = read_evf((INPUTS / "evf-left-first-control.evf").read_bytes())
    data = write_evf(video._replace(player="NAME"), Summary(0), Mode.STANDARD)
    (path := folder / "game.evf").write_bytes(data.replace(b"NAME", stored))
    return path


@NAMES
def test_an_evf_keeps_its_players_name(tmp_path, name, encoding):
    assert_is_played_by(name, evf_with_a_name(name.encode(encoding), tmp_path), tmp_path)


def test_a_name_that_is_not_text_does_not_cost_the_game(tmp_path):
    assert facts(evf_with_a_name(b"\1\2\3", tmp_path))["won"]


@needs_samples
@NAMES
@pytest.mark.parametrize("sample", ["beginner.avf", "beginner.rmv", "expert.mvf"])
def test_the_formats_that_ms_toollib_reads_keep_their_players_name(
    tmp_path, sample, name, encoding
):
    pytest.importorskip("ms_toollib")
    [replay] = read_replays(path := SAMPLES / "replays" / sample)
    old, new = replay.player.encode(), name.encode(encoding)
    if path.suffix != ".avf":  # the name follows its length
        old, new = (bytes([len(one)]) + one for one in (old, new))
    data = path.read_bytes().replace(old, new)
    (renamed := tmp_path / sample).write_bytes(data)
    [replay] = read_replays(renamed)
    assert replay.player == name
