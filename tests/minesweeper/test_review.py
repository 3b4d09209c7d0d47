"""Reviews, exported games, and other programs' replays."""

import json
import re
import shutil
from pathlib import Path

import pytest

from gamerack.core.records import replays
from gamerack.plugins import discovery
from gamerack.storage.folder import Folder
from gamerack_minesweeper.coach.lessons.course import BY_KEY
from support.command import WIN, call, play
from support.samples import SAMPLES, needs_samples

REPLAYS = SAMPLES / "replays"
EXPECTED = json.loads((REPLAYS / "expected.json").read_text()) if REPLAYS.is_dir() else {}
FIFTY_FIFTY = "# start: A4\n*...\n....\n"
INPUTS = Path(__file__).with_name("inputs")
EARLY_FIFTY_FIFTY = (INPUTS / "early-fifty-fifty.txt").read_text()
HINT_VERSUS_REVIEW = str(INPUTS / "hint-vs-review.txt")


def review(board, text, *moves):
    play(*moves, options=board(text))
    return call("minesweeper", "replay", "--console").out.splitlines()


def test_a_fifty_fifty_taken_early_is_bad_luck(board):
    lines = review(board, EARLY_FIFTY_FIFTY, "A7", "A1")
    assert lines[0] == (
        "You lost to bad luck: A1 was a sound guess, in a 50/50 that could never be resolved."
    )
    assert lines[4] == "The board needed a guess."
    assert review(board, FIFTY_FIFTY, "A4", "B1")[0] == "You won with 1 sound guess."
    facts = json.loads(call("minesweeper", "replay", "--json", "--review").out)
    assert facts["verdicts"] == [{"cell": "B1", "verdict": "sound", "risk": 0.5}]
    assert facts["survival"] == 0.5 and facts["won"]
    assert "verdicts" not in call("minesweeper", "replay", "--json").out


def test_a_blunder_is_proven_step_by_step(board):
    lines = review(board, "# start: A4\n*...\n....\n....\n..**", "A4", "D4")
    assert lines[0] == ("You lost to a mistake: D4 was certainly a bomb, as the 2 at C4 showed.")
    assert lines[6].strip() == (
        "The 2 at C4 has just 2 hidden cells for its 2 bombs. So D3 and D4 are bombs."
    )


def test_a_needless_guess_names_the_safe_cell_and_shows_its_reason(board):
    text = "# start: A5\n*....\n.....\n...**\n.*..."
    said = play("A5", "A1", "review", "review 1", "review 2", options=board(text)).out
    assert re.search(r"mistake: A1 was a needless guess, with an? \d+% chance of a bomb\. ", said)
    assert "was certainly safe, " in said and "ok safe" in said and "has no note 2" in said


def test_a_poor_guess_stands_beside_the_safest(board):
    assert review(board, "# start: A1\n.*...\n.....\n....*", "A1", "A2")[0] == (
        "You lost to a mistake: A2 was a poor guess, with a 33% chance of a bomb, "
        "when A3 had only 9%."
    )


def test_a_losing_chord_is_judged_by_the_bomb_it_hit(board):
    said = review(board, FIFTY_FIFTY, "A4", ".B1", "A2")[0]
    assert said.partition(": ")[2].startswith("A1 was opened by a click on the number at A2.")


def test_the_guess_that_the_hint_advises_is_sound_and_no_other_is_held_up(start_run):
    run = start_run()
    run.type(f"board {HINT_VERSUS_REVIEW}")
    run.move("reveal H15")
    while True:
        run.type("hint")
        reply = run.controller.explanation
        run.move(f"reveal {run.play.state.grid.name(reply.overlay.target)}")
        if not reply.steps:
            break
    [note] = [note for note in run.review().notes if note.marked]
    assert "was a sound guess" in note.text and len(re.findall(r"[A-P]\d+", note.text)) == 1


def test_the_longest_hesitations_are_told_with_the_pattern_that_was_there(start_run, now):
    run = start_run()
    run.memory.write(lambda shelf: shelf.put("lessons", list(BY_KEY)))
    run.new_game("5x4x3 opening clearing given 4a000")
    for cell, seconds in (("A1", 0), ("C3", 12), ("C1", 1), ("C5", 1), ("D1", 1)):
        now.ms += 1000 * seconds
        run.move(f"reveal {cell}")
    [note] = [note for note in run.review().notes if note.label == "Hesitation"]
    assert note.text == "This move took 12 seconds. At B3 there was a 1-2-1." and note.index == 1


def test_a_long_review_shows_its_progress_on_a_terminal(board, monkeypatch):
    monkeypatch.setattr("gamerack.console.terminal.QUIET_SECONDS", 0)
    assert not play(*WIN, "", "review", options=board()).err
    monkeypatch.setattr("gamerack.console.terminal._on_a_terminal", lambda: True)
    assert "Reviewing: 50%" in play(*WIN, "", "review", options=board()).err


def test_an_exported_game_replays_the_same_in_an_empty_folder(board, tmp_path):
    play(".A1", "undo", *WIN, options=board())
    file, empty = tmp_path / "my game.gamerack", tmp_path / "elsewhere"
    here = call("minesweeper", "replay", "--json", "--export", file)
    there = call("minesweeper", "replay", file, "--json", "--data-dir", empty)
    assert here == there and json.loads(there.out)["won"] and not empty.exists()
    state = replays.games_in_file(discovery.find("minesweeper"), Folder(empty), file)[0].state
    assert state.grid.rows(state.bombs) == ["1000", "0000", "0000", "0011"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "empty"),
        (lambda text: text[:60], "first line"),
        (lambda text: text[:-8], "cut short"),
        (lambda text: "".join(text.splitlines(keepends=True)[:-2]), "cut short"),
        (lambda text: text.replace('"version": ', '"version": 9'), "newer Gamerack"),
        (lambda text: text.replace("reveal A4", "reveal Q9"), "do not make a game"),
        (lambda text: text.replace("reveal D1", "chord A4"), "do not make a game"),
        (lambda text: text.replace("reveal D1", "reveal A4"), "do not make a game"),
        (lambda text: text.replace("reveal D1", "deal D1 7"), "do not make a game"),
        (lambda text: text.replace('"game": "minesweeper"', '"game": "other"'), "a game of other"),
        (lambda text: "a shopping list", "not a replay"),
    ],
)
def test_a_bad_replay_is_named_with_its_cause(board, tmp_path, damage, cause):
    play(*WIN, options=board())
    file = tmp_path / "game.gamerack"
    call("minesweeper", "replay", "--export", file)
    file.write_text(damage(file.read_text()))
    ran = call("minesweeper", "replay", file, "--json")
    assert ran.status == 1 and "game.gamerack" in ran.err and cause in json.loads(ran.out)["error"]


def test_with_no_game_yet_replay_says_so(data):
    ran = call("minesweeper", "replay", "--console")
    assert ran.status == 1 and "no finished game" in ran.err and not data.exists()


def test_without_the_extra_it_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setattr("gamerack_minesweeper.formats.replays.reading.find_spec", lambda _: None)
    (tmp_path / "game.rmv").write_bytes(b"*rmv\0\1")
    ran = call("minesweeper", "replay", tmp_path / "game.rmv", "--console")
    assert ran.status == 1 and 'pip install ".[replays]"' in ran.err


@pytest.mark.parametrize("kind", ["avf", "rmv", "mvf", "evf"])
def test_a_file_that_ms_toollib_dies_on_gets_a_message(tmp_path, monkeypatch, kind):
    monkeypatch.chdir(tmp_path)
    pytest.importorskip("ms_toollib")
    (tmp_path / f"game.{kind}").write_bytes(bytes(range(200, 256)))
    ran = call("minesweeper", "replay", tmp_path / f"game.{kind}", "--console")
    assert ran.status == 1 and f"game.{kind}: it cannot be read as {kind.upper()}" in ran.err
    assert [path.name for path in tmp_path.iterdir()] == [f"game.{kind}"]


@needs_samples
@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_replay_ends_as_it_did_whatever_its_file_is_called(tmp_path, name):
    pytest.importorskip("ms_toollib")
    mislabelled = shutil.copyfile(REPLAYS / name, tmp_path / "gäme.rmv")
    facts = json.loads(call("minesweeper", "replay", mislabelled, "--json").out)
    assert facts.items() >= EXPECTED[name].items()
    summary = call("minesweeper", "replay", REPLAYS / name, "--console").out
    assert summary.startswith("It was won") == EXPECTED[name]["won"]


@needs_samples
@pytest.mark.parametrize(
    "name", ["old.mvf", "beginner.avf", "beginner.rmv", "expert.mvf", "slow.evf"]
)
def test_an_old_or_truncated_replay_gets_a_message(tmp_path, name):
    pytest.importorskip("ms_toollib")
    whole = (REPLAYS / name).read_bytes()
    (tmp_path / name).write_bytes(whole if name == "old.mvf" else whole[: len(whole) // 2])
    ran = call("minesweeper", "replay", tmp_path / name, "--console")
    assert ran.status == 1 and name in ran.err and "cut short" in ran.err


TWO_FIFTY_FIFTIES = "# start: A4\n*......\n......*\n"


def test_several_guesses_add_up_to_a_chance_of_a_bomb(board):
    lines = review(board, TWO_FIFTY_FIFTIES, "A4", "B1", "B7")
    assert lines[4].startswith(
        "Over this game's 2 guesses, the chance of hitting a bomb sooner or later was 75%."
    )


def test_by_ear_a_review_leaves_out_sound_guesses_a_proof_and_the_speed_of_a_loss(board):
    def heard(text, *lines):
        said = play(*lines, options=["--spoken", *board(text)]).out
        return said.rpartition("Lost after")[0].splitlines()[-1] + said.rpartition("Lost after")[2]

    said = heard(TWO_FIFTY_FIFTIES, "A4", "B1", "B7", "review")
    assert "B7 was a sound guess" in said and "B1" not in said and "Pauses" not in said
    blunder, proof = "# start: A4\n*...\n....\n....\n..**", "So D3 and D4 are bombs."
    assert "[1]" in (said := heard(blunder, "A4", "D4", "review")) and proof not in said
    assert proof in heard(blunder, "A4", "D4", "review", "review 1")
    won = play("A4", "B1", "", "review", options=["--spoken", *board(FIFTY_FIFTY)]).out
    assert "You won with 1 sound guess." in won and "Pauses" in won


def test_by_ear_a_reviews_figures_are_sentences_and_a_note_may_be_typed_with_its_brackets(board):
    options = ["--spoken", *board("# start: A4\n*...\n....\n....\n..**")]
    said = play("A4", "D4", "", "review", "review [1]", options=options).out
    assert "Clicks: 2. " in said and "type review 1." in said and "Type review, or" not in said


def test_a_player_who_thinks_over_every_move_has_no_hesitations(start_run, now):
    run = start_run()
    run.memory.write(lambda shelf: shelf.put("lessons", list(BY_KEY)))
    run.new_game("5x4x3 opening clearing given 4a000")
    for cell, seconds in (("A1", 0), ("C3", 40), ("C1", 3), ("C5", 3), ("D1", 3)):
        now.ms += 1000 * seconds
        run.move(f"reveal {cell}")
    assert "Hesitation" not in [note.label for note in run.review().notes]
