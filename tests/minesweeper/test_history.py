"""One history: what is imported into it, and that what is said of it is true."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gamerack.api import Measure, Played, change
from gamerack.core.pages.games import games_table
from gamerack.core.pages.progress import _card, _rate_card
from gamerack.core.pages.tables import SortedRows
from gamerack.core.records.results import best_entries
from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.coach.history.importing import bring_in_from
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.coach.pages.advice import _slowest_pattern
from gamerack_minesweeper.coach.speed.parts import Pace, advice
from gamerack_minesweeper.coach.speed.report import _against_the_usual
from gamerack_minesweeper.formats.replays.evf import Summary
from gamerack_minesweeper.rules.figures import speed_of
from support.command import WIN, call, play
from support.histories import folder_of, game_text

SMALL = "4x4x3 opening clearing dealt 60001 A4"


def exported(*options):
    return [
        json.loads(one) for one in call("minesweeper", "stats", "--json", *options).out.splitlines()
    ]


def insights(*paths):
    return json.loads(call("minesweeper", "insights", *paths, "--json").out)


def facts(run):
    return {one.label: one.value for one in run.page.blocks[0].items}


def lists(run):
    return {title: block for title, [block] in run.page.blocks[-1].options.items()}


def test_imported_games_are_ours_once_their_files_have_gone(start_run, tmp_path):
    folder = folder_of(tmp_path / "old", [{"pause": 100 + at} for at in range(3)])
    (folder / "cut.avf").write_bytes(b"4\0\0\0\0\5RealTime")  # which aborts ms_toollib
    run = start_run()
    assert run.type(f"history {folder}").startswith("3 games were imported.\nSkipped ")
    assert "0 games were imported.\n3 games were here already." in run.type(f"history {folder}")
    shutil.rmtree(folder)
    run.type("watch 3")
    assert (run.viewer.play.finished_at[:10], run.viewer.play.player) == ("2026-01-01", "Ada")
    assert insights()["games"] == 3 and exported() == []
    assert [one["imported"] for one in exported("--imported")] == [True] * 3
    assert "imported" in call("minesweeper", "stats", "--csv", "--imported").out.split()[0]
    assert "No entries yet" in play("3").out and call("minesweeper", "replay").status == 1


def test_an_export_of_a_game_played_here_adds_nothing(start_run, tmp_path, board):
    play(*WIN, "", options=board())
    (folder := tmp_path / "mine").mkdir()
    for name in ("a.evf", "a.gamerack"):
        call("minesweeper", "replay", "--export", folder / name)
    assert "2 games were here already." in start_run().type(f"history {folder}")


def test_another_gamerack_is_taken_in_with_its_marks_of_help(start_run, tmp_path, data, now):
    run = start_run()
    run.new_game(SMALL)
    run.move("reveal A4")
    now.ms += 900
    run.move("reveal D1")
    run.type("2", "D4", "5", "A2")
    run.close()
    data.rename(other := tmp_path / "laptop")
    before = (other / "minesweeper/hall-of-fame.sqlite3").read_bytes()
    assert "2 games were imported." in play(f"history {other}").out
    assert sorted(one["assisted"] for one in exported("--imported")) == [False, True]
    assert (other / "minesweeper/hall-of-fame.sqlite3").read_bytes() == before


@pytest.mark.parametrize("is_fair", [True, False])
def test_an_evf_that_is_marked_unfair_sets_no_best(start_run, tmp_path, data, now, is_fair):
    run = start_run()
    run.new_game(SMALL)
    run.move("reveal A4")
    now.ms += 900
    run.move("reveal D1")
    run.close()
    call("minesweeper", "replay", "--export", path := tmp_path / "game.evf")
    content = bytearray(path.read_bytes())
    content[1] &= 255 if is_fair else ~Summary.FAIR & 255
    path.write_bytes(content)
    shutil.rmtree(data)
    (run := start_run()).type(f"history {path}")
    assert (
        ("Bests by 3BV" in lists(run))
        == is_fair
        != ("assisted" in lists(run)["Games"].rows[0].cells[1])
    )


def test_with_several_players_it_asks_and_the_others_count_in_nothing(start_run, tmp_path):
    games = [{"player": "Ada", "pause": 500}, {"player": "Bo <b>", "pause": 0}] * 2
    run = start_run()
    run.type(f"history {folder_of(tmp_path / 'club', games)}")
    assert run.page.title == "Which of these players are you?" and insights()["games"] == 0
    run.follow(next(one.opens for one in run.page.blocks[1].items if one.label == "Ada"))
    rows = list(lists(run)["Games"].rows)
    assert [row.cells[1].split(", ")[-1] for row in rows] == ["Bo <b>", "imported"] * 2
    assert facts(run)["Best time"] == min(row.cells[2] for row in rows[1::2])
    run.follow(rows[0].opens)
    assert run.viewer.play.player == "Bo <b>" and insights()["games"] == 2
    assert "Your name [Ada]?" in play("5", "A2", "").out


def test_a_win_is_ranked_among_imported_ones_whose_wins_make_no_rate(start_run, tmp_path, now):
    run = start_run()
    run.type(f"history {folder_of(tmp_path / 'wins', [{}] * 5)}")
    assert not any(label.startswith("Won") for label in facts(run))
    setup = run.memory.game(run.memory.history()[0].id).setup.replace("given", "dealt")

    def finish(ms, wins=True):
        run.new_game(setup.replace("safe", "opening").replace(" flood=stops", ""))
        run.move("reveal E5")
        now.ms += ms
        state = run.play.state
        for cell in cells_of(state.position.hidden & (~state.bombs if wins else state.bombs)):
            if not (run.play.status.over or run.play.state.revealed >> cell & 1):
                run.move(f"reveal {state.grid.name(cell)}")
        return [*run.controller.remarks, *run.controller.verdict.lines]

    assert finish(99_000)[0] == "It ranks 6 of your 6 results at this level."
    best, verdict = finish(500)
    assert best == "A personal best! The old one was 0:03.900 (9x9, 12 bombs, safe start)."
    assert verdict.startswith("For a 3BV of ")
    finish(500, wins=False)
    run.type("stats")
    assert facts(run)["Won, of 3 games"] == "67%" and insights()["predicted_wins"] is None
    assert facts(run)["Wins in a row, imports aside (best: 2)"] == "0"
    assert "predicted" not in str(lists(run)["Losses"])  # three games are too few


def test_by_chance_a_change_is_seldom_claimed_and_a_real_one_is_seldom_missed():
    random = Random(1)

    def history(gain):  # real Expert wins vary by 8% about their trend
        return [random.gauss(2.5, 0.22) * (1 + gain * at / 199) for at in range(200)]

    assert sum(change(history(0)) is not None for _ in range(200)) <= 10
    assert sum(change(history(0.1)) is not None for _ in range(200)) >= 180
    assert change([2.738 - 0.012 * at / 199 for at in range(200)]) is None
    assert change([1] * 30) is change(list(range(19))) is None


@pytest.mark.parametrize(
    ("part", "option", "most", "headline"),
    [
        ("clicks", "idle", 1, "Fewer clicks"),
        ("travel", "detour", 300, "Less pointer travel"),
        ("pauses", "pause", 300, "Shorter pauses"),
    ],
)
def test_a_player_who_varies_in_one_part_is_told_that_part(
    start_run, tmp_path, part, option, most, headline
):
    random = Random(part)
    amounts = [most * random.random() for _ in range(100)]
    games = [
        {option: one if most == 1 else round(one), "wins": at % 5 == 0}
        for at, one in enumerate(amounts)
    ]
    [level] = insights(folder := folder_of(tmp_path / "games", games))["levels"]
    expected = {"width": 9, "height": 9, "bombs": 12, "games": 100, "wins": 20, "trend": None}
    assert level.items() >= (expected | {"advice": part}).items()
    run = start_run()
    run.type(f"history {folder}")
    [card] = (one for one in run.page.aside if "would save you" in getattr(one, "title", ""))
    assert card.title.startswith(headline) and "20 no-flag wins" in str(card.blocks)
    assert bool(card.buttons) == (part != "travel") != ("before you cross" in str(card.blocks))
    assert insights()["levels"] == [level] and facts(run)["Won, of 100 games"] == "20%"
    slowest = max(range(0, 100, 5), key=amounts.__getitem__)
    said = call("minesweeper", "replay", folder / f"{slowest}.rawvf", "--review").out
    worse = {"clicks": "More clicks", "travel": "More pointer travel", "pauses": "Longer pauses"}
    assert f"{worse[part]} than usual cost you" in said


def test_a_steady_player_is_given_no_advice_and_a_quickening_one_is_told(start_run, tmp_path):
    [steady] = insights(folder_of(tmp_path / "steady", [{}] * 24))["levels"]
    assert (steady["advice"], steady["trend"]) == (None, None)
    folder = folder_of(tmp_path / "quicker", [{"pause": 400 - 12 * at} for at in range(24)])
    assert insights(folder)["levels"][0]["trend"] == "quicker"
    (run := start_run()).type(f"history {folder}")
    told = {label: card.title for label, [card] in run.page.blocks[1].options.items()}
    assert told["3BV/s"].startswith("Your usual 3BV/s has gone from 1.")
    assert told["Time"].startswith("Your usual Time has gone from 0:")
    assert told["Clicks"].startswith("Your usual figure is ")


def test_advice_does_not_promise_what_an_improving_player_has_gained():
    random = Random(1)
    pauses = [round(300 - at + random.gauss(0, 5)) * 99 for at in range(200)]
    paces = [Pace(20_000 + one, 100, 100, 20_000, one) for one in pauses]
    found = advice(paces)
    assert found.wins == 25 and found.is_of_late and found.gaps[0].ms < 1500
    random.shuffle(paces)
    assert advice(paces).wins == 200


def test_progress_turns_to_the_level_that_was_added_to_and_stays_there(start_run, tmp_path):
    run = start_run()
    run.type("D4", "5", "A2", "stats", f"history {folder_of(tmp_path / 'old', [{}] * 2)}")
    run.type("coach", "stats")
    assert run.page.levels[run.page.at].label == "9x9, 12 bombs"
    run.type("2", "D4", "5", "A2", "stats")
    assert run.page.levels[run.page.at].label == "8x8, 8 bombs"


def test_a_game_just_played_is_reviewed_against_the_usual(start_run, now):
    run = start_run()
    for ms in [1000] * 20 + [3000]:
        run.new_game(SMALL)
        run.move("reveal A4")
        now.ms += ms
        run.move("reveal D1")
    run.review()
    assert run.viewer.reviews[1].summary.startswith("Longer pauses than usual cost you 2.0 s")


def test_advice_compares_games_of_one_style(start_run, tmp_path):
    games = [{"pause": 900}] * 15 + [{"flags": True, "idle": at / 12} for at in range(12)]
    (run := start_run()).type(f"history {folder_of(tmp_path / 'games', games)}")
    assert "your latest 12 wins with flags" in str(run.page.aside) and "Shorter" not in str(
        run.page.aside
    )


def test_the_advice_follows_the_page_and_the_newest_games_are_studied_first(start_run, tmp_path):
    run, shown = start_run(), []
    run.type(f"history {folder_of(tmp_path / 'games', [{}] * 6)}")
    run.memory.write(lambda shelf: [shelf.put(key, None) for key in shelf.starting("study:")])

    def note(show=run.show_place):
        show()
        studied = run.memory.read(lambda shelf: list(shelf.starting("study:")))
        shown.append((len(lists(run)["Games"].rows), [key[6:] for key in studied]))

    run.show_place = note
    run.type("stats")
    assert shown[0] == (6, []) and (6, [run.memory.history()[-1].id]) in shown
    assert len(shown[-1][1]) == 6


def test_listed_games_of_the_last_release_get_their_replays_if_their_files_are_there(
    start_run, tmp_path, data
):
    (run := start_run()).type(f"history {folder_of(tmp_path / 'old', [{}, {}])}")
    games = run.memory.history()
    run.close()
    shutil.rmtree(data)
    shutil.copytree(Path(__file__).parents[1] / "acceptance/stored/version-7", data)
    (tmp_path / "old/0.rawvf").unlink()
    with closing(sqlite3.connect(data / "minesweeper/store.sqlite3")) as store, store:
        for at, one in enumerate(games):
            entry = [one.finished_at, "9x9x12", True, one.time_ms, 20, 20, 25, False, False]
            entry += [str(tmp_path / f"old/{at}.rawvf"), 0]
            store.execute(
                "INSERT INTO shelf VALUES (?, ?)", (f"listed:{one.id}", json.dumps(entry))
            )
    assert sum(one["imported"] for one in exported("--imported")) == 5
    run = start_run()
    run.type("stats")
    assert run.memory.game(games[1].id).moves and len(exported("--imported")) == 6
    assert "replay is not stored" in run.type(f"watch {games[0].id}")


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be set")
def test_dates_are_local_and_a_speed_rounds_one_way(start_run, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "NZT-13")
        time.tzset()
        (run := start_run()).type(f"history {folder_of(tmp_path / 'one', [{}])}")
        when = lists(run)["Games"].rows[0].cells[0]
    time.tzset()
    assert when == "2026-01-02 01:00" and f"{speed_of(194, 48_081):.2f}" == "4.03"


def test_a_set_of_more_than_8_mb_is_imported(tmp_path, data):
    (path := tmp_path / "game.rawvf").write_text(game_text(1))
    call("minesweeper", "replay", path, "--export", evf := tmp_path / "game.evf")
    one = b"game\0" + len(evf.read_bytes()).to_bytes(4) + evf.read_bytes() + bytes(60_000)
    (big := tmp_path / "all.evfs").write_bytes(b"\0" + (60_000).to_bytes(2) + one * 150)
    assert "1 game was imported.\n149 games were here already." in play(f"history {big}").out


def test_boards_are_dealt_by_3bv(start_run, tmp_path):
    dealt = call("minesweeper", "deal", "9x9x10", "--bbbv", "8-9", "--count", 3, "--format", "id")
    found = call("minesweeper", "clicks", *dealt.out.split(), "--json").out.splitlines()
    assert len(found) == 3 and all(json.loads(one)["bbbv"] in (8, 9) for one in found)
    assert "such as 120-150" in call("minesweeper", "deal", "9x9x10", "--bbbv", "9-8").err
    run = start_run()
    run.type("bbbv")
    run.prompt.answer("7")
    run.settle()
    run.type(run.play.state.grid.name(run.play.state.start))
    run.type(run.play.state.grid.name(next(cells_of(run.play.state.bombs))))
    assert run.play.practice and "Another like it" in run.buttons and exported() == []


@pytest.mark.parametrize(
    ("stalled", "words"), [(0, "More pointer travel"), (16_000, "stuck for 16")]
)
def test_a_pointer_that_wanders_while_its_player_is_stuck_is_not_blamed(stalled, words):
    usual = [Pace(70_000, 170, 220, 40_000, 28_000)] * 20
    assert words in _against_the_usual(Pace(90_000, 170, 220, 55_000, 33_000), usual, stalled)


def test_nf_finds_wins_without_flags_and_no_unfinished_game(start_run):
    run = start_run()
    run.type("board 4x4:u8003", "A4", "D1", "board 4x4:u8003", "A4", "new")
    rows = SortedRows(games_table(run.run.game, run.memory.history(), print))
    rows.filter_by("nf").now()
    assert len(rows.table.rows) == 2 and len(rows) == 1


def test_a_first_win_with_help_is_not_shown_as_never_having_won(start_run, now):
    run = start_run()
    for moves in (["A4", "A1"], ["hint", *WIN]):
        run.new_game(SMALL)
        now.ms += 5000
        run.type(*moves)
    run.type("progress")
    assert facts(run)["Won, of 2 games"] == "50%"
    assert facts(run)["Best time"] == facts(run)["Usual time"]
    assert "with help or without" in run.page.blocks[1].text
    run.new_game(SMALL)
    now.ms += 5000
    run.type(*WIN, "progress")
    assert facts(run)["Won, of 2 games without help"] == "50%"
    assert run.page.blocks[1].text == "You also won 1 game with help."


def test_sorting_by_time_puts_the_wins_first(start_run, tmp_path):
    run = start_run()
    run.type(f"history {folder_of(tmp_path / 'old', [{'wins': False}, {}])}")
    rows = SortedRows(games_table(run.run.game, run.memory.history(), print))
    rows.sort_by(2).now()
    assert [rows[at].cells[1].split(",")[0] for at in range(2)] == ["won", "lost"]
    rows.filter_by("lost time<600").now()
    assert len(rows) == 1


def test_false_starts_do_not_pull_the_chart_of_wins_down():
    won = Played("", "2026-01-01T12:00:00+00:00", "", "won", 60_000, None, 99, False, "", {})
    card = _rate_card([won] * 30 + [won._replace(result="lost", time_ms=300, moves=2)] * 10)
    [chart] = card.blocks
    assert card.title == "You won 30 of your latest 30 games."
    assert chart.series[0].values[-1] == 100 and "past their first seconds" in chart.title


def test_games_left_at_once_count_but_do_not_bury_the_rest(start_run, now):
    run = start_run(seed=1)
    run.new_game(SMALL)
    run.type(*WIN)
    for _ in range(3):
        run.new_game(SMALL)
        run.type(WIN[0])
    run.new_game(SMALL)
    run.type("stats")
    said = str(run.page)
    assert facts(run)["Won, of 4 games"] == "25%" and len(lists(run)["Games"].rows) == 1
    assert (
        "You left 3 games in their first seconds" in said and "first seconds, you won 100%." in said
    )
    run.type("resume list")
    assert "turn on Restart early losses" in str(run.page)


def test_advice_on_pauses_names_the_pattern_that_costs_most():
    tally = Tally()
    timed = {"satisfied": (100, 500), "1-1": (1100, 40), "1-2": (1500, 20), "chain": (9000, 19)}
    for key, (ms, count) in timed.items():
        tally.patterns[key].times[ms] = count
    [told] = _slowest_pattern(tally)
    assert "on the 1-1. It usually takes you 1.1 s, and a simple move takes 0.10 s." in told.text
    tally.patterns["satisfied"].times[800] = 1000
    assert _slowest_pattern(tally) == []


def test_progress_opens_on_a_level_of_your_own_and_not_on_a_rivals(start_run, tmp_path):
    run = start_run()
    run.type(f"history {folder_of(tmp_path / 'club', [{'player': 'Ada'}, {'player': 'Bo'}])}")
    run.type("player Ada")
    assert list(run.run.results.played_halls().values()) == [1]


def test_a_player_with_wins_behind_them_gets_no_tips_for_newcomers(start_run, tmp_path):
    run = start_run()
    assert run.words.blocks and run.run.welcome
    run.type(f"history {folder_of(tmp_path / 'old', [{}] * 5)}", "new")
    run.close()
    assert not any(one.words.blocks or one.run.welcome for one in (run, start_run()))


def test_a_chart_of_many_games_keeps_the_records_and_the_latest_and_says_that_it_is_a_sample():
    values = [50.0] * 2000
    values[1001], values[1502], values[-2] = 9, 99, 51
    games = [Played("", "2026-01-01T00:00:00+00:00", "", "won", 1, None, 1, False, "", {})] * 2000
    dots = _card("", Measure(key="", label=""), games, values).blocks[0].series[0]
    assert set(dots.values) == {9, 50, 51, 99} and "sample" in dots.label


def test_games_that_were_only_set_aside_make_no_rate_of_wins(start_run, now):
    run = start_run(seed=1)
    run.type("D4")
    now.ms += 9000
    run.type("new", "stats")
    assert lists(run)["Games"].rows and "Won, of" not in str(run.page.blocks[:-1])


def test_a_level_with_two_kinds_of_start_names_each_games(start_run, tmp_path):
    run = start_run(seed=1)
    run.type(f"history {folder_of(tmp_path / 'old', [{}])}", "level custom 9x9x12", "E5")
    run.type("new", "stats")
    boards = [one.cells[1] for one in lists(run)["Games"].rows]
    assert boards == ["9x9, 12 bombs", "9x9, 12 bombs, safe start"]


def test_progress_says_where_a_win_after_an_undone_loss_has_gone(start_run):
    run = start_run()
    run.new_game(SMALL)
    run.type("A4", "A1", "stats")
    assert "after undoing" not in str(run.page.blocks[:-1])
    run.type("undo", "D1", "stats")
    assert "That win is in the hall of fame" in str(run.page.blocks[:-1])
    run.type("3")
    assert "'Time', 'Date'" in str(run.page)  # it has no figures, so no empty columns for them


def test_unclaimed_games_lead_to_the_players_and_claimed_ones_give_the_best(start_run, tmp_path):
    run, hall = start_run(), "9x9x12, opening deal, win by clearing"
    run.type(f"history {folder_of(tmp_path / 'club', [{'player': 'Ada'}, {'player': 'Bo'}])}")
    run.type("stats")
    assert run.page.aside[0].buttons[0].word == "player"
    assert not best_entries(run.run.game, run.run.results, [hall])
    run.type("player Ada")
    [mine] = exported("--imported")
    run.type("3")
    assert run.page.blocks[-1].text.startswith("Imported games enter no hall.")
    assert best_entries(run.run.game, run.run.results, [hall])[hall].time_ms == mine["time_ms"]


def test_progress_tells_of_an_import_that_was_cut_short_and_finishes_it(start_run, tmp_path):
    run, folder = start_run(), folder_of(tmp_path / "old", [{}] * 4)

    def stop_halfway(share):
        if share >= 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bring_in_from(str(folder), run.run.context(progress=stop_halfway)(lambda: None))
    run.type("stats")
    assert run.page.aside[0].title == "An import was cut short." and len(exported("--imported")) < 4
    run.follow(run.page.aside[0].buttons[0])
    assert "cut short" not in str(run.page.aside) and len(exported("--imported")) == 4


def test_imported_games_offer_their_start_and_keep_their_best(start_run, tmp_path, now):
    run = start_run()
    run.type(f"history {folder_of(tmp_path / 'old', [{}])}")
    run.follow(run.page.aside[-1].buttons[0])
    assert run.run.settings.values()["Deal"] == "safe" and run.play.state.bomb_total == 12
    run.type("level custom 9x9x12 opening", "E5")
    now.ms += 900
    state = run.play.state
    run.type(*map(state.grid.name, cells_of(state.grid.full & ~state.bombs)), "stats")
    labels = [one.cells[0] for one in lists(run)["Personal bests"].rows]
    assert labels[:2] == ["Time", "Time (9x9, 12 bombs, safe start)"]
    assert "safe start" not in str(run.page.aside)


def test_the_hall_opens_from_progress_where_the_levels_win_is(start_run):
    run = start_run(seed=1)
    run.type("goal 1", "D4")
    state = run.play.state
    run.type(*map(state.grid.name, cells_of(state.grid.full & ~state.bombs)), "stats")
    run.follow(run.page.buttons[0])
    assert next(iter(run.page.blocks[0].options)).endswith("simple logic")
