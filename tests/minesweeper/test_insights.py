"""What insights say of scripted players, of files, and after trouble."""

import json
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from gamerack.api import Context, Played
from gamerack_minesweeper.coach.history import studies
from gamerack_minesweeper.coach.history.insights import _losses, _weakest, insights
from gamerack_minesweeper.coach.history.tally import PatternTally, Tally
from gamerack_minesweeper.coach.pages.advice import cards, tables_of
from gamerack_minesweeper.solver.explaining.steps import Pattern
from support.command import GAMERACK, WIN, call, play
from support.players import play_blind
from support.samples import SAMPLES, needs_samples


def report(*paths):
    return json.loads(call("minesweeper", "insights", *paths, "--json").out)


@pytest.fixture
def played(start_run, write_preferences, now):
    def games(count, blind_to=None, board="12x12x26"):
        write_preferences(
            f"[Selected]\nStandard Board = custom\n[Standard Board]\ncustom = {board}"
        )
        run, random = start_run(seed=7), Random(7)
        for _ in range(count):
            play_blind(run, blind_to, random, now)
        return run

    return games


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        *(("full", 8), ("satisfied", 8), ("1-1", 12), ("1-2", 16)),
        ("1-2-1", 40),
        *(
            pytest.param(*case, marks=pytest.mark.long)
            for case in (("1-2-2-1", 90), ("chain", 40), ("count", 60))
        ),
    ],
)
def test_a_player_who_is_blind_to_a_pattern_is_told_that_pattern(played, pattern, count):
    played(count, pattern, "12x12x32" if pattern == "chain" else "12x12x26")
    found = report()
    assert found["weakest"] == pattern and found["games"] == count
    assert f"type puzzle {pattern}." in play("insights").out


def test_a_perfect_player_is_told_that_it_was_luck(played):
    played(30)
    found = report()
    lost = 30 - found["wins"]
    assert found["losses"] == {"sound": lost, "poor": 0, "needless": 0, "blunder": 0}
    assert found["advice"].startswith(f"Your latest {lost} losses were all bad luck.")
    assert found["weakest"] is None and abs(found["predicted_wins"] - found["wins"]) < 7
    assert found["patterns"]["1-1"]["median_ms"] == 700
    assert f"in these games, and you had {found['wins']}." in play("insights").out


@pytest.mark.parametrize("options", [[], ["--spoken"]])
def test_the_console_and_the_subcommands_tell_the_coachs_pages(played, options):
    played(22, "1-1").close()
    found = report()
    step = json.loads(call("minesweeper", "progress", "--json").out)["next"]
    misses = "{seen} times, and in {missed} of them you guessed."
    misses = misses.format(**found["patterns"]["1-1"])
    said = play("insights", "coach", "history", options=options).out
    told, progress = (call("minesweeper", word, *options).out for word in ("insights", "progress"))
    for text in (said, told):
        assert misses in text and "0.70 s" in text and "Certain bombs" in text
    for text in (said, progress):
        assert "Practise: type puzzle." in text and "For a lesson, type lesson" in text
        assert f": type {step}." in text
    assert "These are the first 20 rows of 22." in said and "type recent 1." in said
    assert "Import games: type history FOLDER." in said
    assert said.isascii() and len(said.splitlines()) < 110


def test_with_too_few_games_it_says_so(played):
    assert report()["games"] == 0 and "Finish 5 more games" in play("insights").out
    played(4, "satisfied")
    assert report()["weakest"] is None and "Finish 1 more" in report()["advice"]


@pytest.mark.parametrize(
    ("help_", "seen"), [("status", 1), ("hint", 0), ("nudge", 0), ("odds", 0), ("4", 0)]
)
def test_moves_that_were_given_away_are_left_out(board, help_, seen):
    play(WIN[0], help_, WIN[1], "", options=board())
    counted = sum(one["seen"] for key, one in report()["patterns"].items() if key != "full")
    assert counted == seen and report()["wins"] == 1


def test_it_reads_the_games_of_the_first_release(data):
    shutil.copytree(Path(__file__).parents[1] / "acceptance/stored/version-1", data)
    before = call("minesweeper", "stats", "--json").out
    assert (report()["games"], report()["wins"]) == (3, 2)
    assert call("minesweeper", "stats", "--json").out == before


def test_a_backlog_goes_newest_first_and_carries_on_and_no_game_is_studied_twice(
    played, monkeypatch
):
    run, studied, real = played(6, "1-1"), [], studies.study
    monkeypatch.setattr(studies, "study", lambda *args: studied.append(args[0]) or real(*args))

    def interrupt(share):
        if share > 0.3:
            raise KeyboardInterrupt

    context = Context(random=Random(0), preferences={}, in_console=True, memory=lambda: run.memory)
    [action] = (one for one in run.run.game.actions if one.word == "insights")
    with pytest.raises(KeyboardInterrupt):
        action.run(None, "", replace(context, progress=interrupt))
    assert [one.moves for one in studied] == [
        run.memory.game(id).moves for id in run.memory.games()[:2]
    ]
    assert report()["games"] == report()["games"] == len(studied) == 6
    played(1)
    assert report()["games"] == len(studied) == 7


@pytest.mark.long
def test_runs_that_study_at_once_and_are_killed_count_each_game_once(played, data):
    played(40, "1-2")
    shutil.copytree(data, data.with_name("copy"))
    command = [GAMERACK, "minesweeper", "insights", "--json"]
    for seconds in (0.3, 0.4, 0.5):
        runs = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
        for one in runs:
            try:
                one.wait(seconds)
            except subprocess.TimeoutExpired:
                one.kill()
                one.wait()
    assert report() == report("--data-dir", data.with_name("copy"))


def test_a_folder_is_read_and_what_cannot_be_is_named(board, tmp_path, data):
    folder = tmp_path / "my games"
    (folder / "2019").mkdir(parents=True)
    for name, lines in (("won", WIN), ("2019/lost", ["A4", "A1"])):
        play(*lines, "", options=board())
        call("minesweeper", "replay", "--export", folder / f"{name}.gamerack")
    shutil.copy(folder / "won.gamerack", folder / "won again.gamerack")
    (folder / "notes.txt").write_text("not a game")
    shutil.rmtree(data)
    ran = call("minesweeper", "insights", folder, tmp_path / "gone.avf", "--json")
    found = json.loads(ran.out)
    assert (ran.status, found["games"], found["losses"]["blunder"]) == (0, 2, 1)
    assert "notes.txt: it is not a replay" in ran.err and "gone.avf: " in ran.err
    assert report()["games"] == 0
    assert "2 games were imported." in play(f"insights {folder}", f'insights "{folder}"').out
    assert report()["games"] == 2 and "is from your own game" in play("puzzle").out
    assert call("minesweeper", "insights", folder / "notes.txt").status == 1


@needs_samples
def test_it_reads_other_programs_replays():
    pytest.importorskip("ms_toollib")
    found = report(*(SAMPLES / "replays" / name for name in ("expert.avf", "lost.avf")))
    assert (found["games"], found["wins"]) == (2, 1) and found["patterns"]["satisfied"]["seen"] > 50


@pytest.mark.parametrize(("shape", "avoidable"), [("30x16x99", 5), ("8x8x10", 8)])
def test_clicks_that_hunt_for_an_opening_are_not_held_against_a_player(shape, avoidable):
    lost = Played("", "", f"{shape}, opening deal", "lost", 500, None, 4, False, "", {})
    games = [lost] * 3 + [lost._replace(time_ms=30_000, moves=90)] * 5
    found = insights([(one, Tally(1, losses=Counter(blunder=1))) for one in games])
    assert f"avoided {avoidable} of your latest {avoidable} losses" in found.sentences[0]
    assert found.totals.losses["blunder"] == 8


@pytest.mark.parametrize(("seen", "weakest"), [(30, Pattern.FULL), (3000, None)])
def test_a_few_misses_among_thousands_are_no_weakness(seen, weakest):
    tally = Tally()
    tally.patterns[Pattern.FULL] = PatternTally(seen=seen, missed=5)
    assert _weakest(tally) is weakest


def test_poor_guesses_are_counted_apart_from_what_could_have_been_avoided():
    [told] = _losses(Tally(losses=Counter(sound=4, poor=2, needless=3)))
    assert "avoided 3 of your latest 9 losses. In 2 others, there was a safer guess." in told


def test_false_starts_crowd_no_game_out_and_void_the_prediction():
    real = Played("", "", "30x16x99, opening deal", "lost", 30_000, None, 90, False, "", {})
    games = [real] * 150 + [real._replace(time_ms=500, moves=4)] * 120
    recent = studies.recent(games)
    assert recent.count(real) == 100
    found = insights([(one, Tally(1, losses=Counter(blunder=1))) for one in recent])
    assert "predicted" not in str(tables_of(found))
    assert "opening clicks are left out" in str(cards(found, None, games))


@pytest.mark.parametrize(("risk", "is_told"), [(0.5, True), (0.95, False)])
def test_wins_far_past_what_luck_could_give_are_not_set_beside_the_odds(risk, is_told):
    game = Played("", "", "30x16x99, opening deal", "lost", 30_000, None, 90, False, "", {})
    lost = Tally(1, losses=Counter(sound=1), risk=risk)
    won = Tally(1, wins=1, risk=risk)
    found = insights([(game, lost), (game._replace(result="won"), won)] * 50)
    assert ("predicted" in str(tables_of(found))) == is_told


def test_mistakes_with_no_one_pattern_lead_to_practice_and_not_with_blame():
    game = Played("", "", "8x8x8, opening deal", "lost", 30_000, None, 9, False, "", {})
    found = insights([(game, Tally(1, losses=Counter(needless=1)))] * 5)
    card = cards(found, None, [game] * 5)[0]
    assert "avoided" not in card.title and [one.word for one in card.buttons] == ["puzzle"]
