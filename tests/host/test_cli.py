"""The command line, and finding games."""

import subprocess
import sys

import pytest

from support.command import call, play, run
from support.plugins import tally


def test_list_version_and_help_store_nothing(data):
    assert [line.split()[0] for line in call("--list").out.splitlines()] == [
        "2048",
        "minesweeper",
        "pairs",
        "variants",
    ]
    assert call("--version").out.startswith("gamerack 2.")
    assert "--spoken" in call("--help").out
    assert all(word in call("minesweeper", "-h").out for word in ("--board", "autoplay", "stats"))
    assert call("2048", "stats").out.startswith("Statistics\nNo games yet") and not data.exists()


def test_python_m_is_the_same_command():
    assert run("-m", "gamerack", "--list", command=sys.executable) == run("--list")


def test_host_options_stand_anywhere_and_names_take_any_case():
    first = call("--seed", 9, "MineSweeper", "deal", "beginner")
    assert first == call("minesweeper", "--seed=9", "deal", "beginner")
    assert first == call("minesweeper", "deal", "beginner", "--seed", 9)
    assert first != call("minesweeper", "deal", "beginner", "--seed", 10)


def test_a_seed_repeats_every_deal_of_a_run():
    first, second = (play("D4", "2", "D4", options=["--seed", 1]).screens for _ in range(2))
    assert first == second and first[1] != first[3]


def test_the_data_option_beats_the_variable(data, tmp_path):
    play(options=["--data-dir", tmp_path / "мои игры"])
    assert (tmp_path / "мои игры/minesweeper/preferences.ini").exists() and not data.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("minesweper", 'Did you mean "minesweeper"?'),
        ("chess", "Installed: 2048, minesweeper"),
        ("--bogus", "--bogus"),
        ("minesweeper --bogus", "--bogus"),
        ("minesweeper --seed x", "--seed"),
        ("minesweeper analyse", "try stats, replay, analyze"),
        ("2048 --board x", "--board"),
        ("2048 stats --json --csv", "not allowed"),
    ],
)
def test_bad_usage_is_status_2_with_the_cause(arguments, cause):
    ran = call(*arguments.split())
    assert (ran.status, ran.out) == (2, "") and cause in ran.err


@pytest.mark.parametrize("answer", ["2", "MINESWEEPER"])
def test_the_console_picker_takes_a_number_or_a_name(answer):
    ran = call("--console", lines=["9", "mine", answer])
    assert 'no game called "9"' in ran.out and ran.screens[0].startswith("Minesweeper")
    assert call("--console").status == 0


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("import no_such_module", "failed to import: ModuleNotFoundError"),
        ("raise SystemExit(3)", "failed to import: SystemExit"),
        ("x = 1", "needs a function gamerack_game"),
        (tally("del fields"), "its hook failed: NameError"),
        (tally("fields.update(api_version=99, hologram=True)"), "needs a newer Gamerack"),
        (tally("Section(name='A', options=[], glow=True)"), "argument 'glow' ("),
        ("\nfrom gamerack.api import Hologram", "for_a_test.py:2)"),
        (tally("more_rules.update(read_replay=print)"), "'read_replay' ("),
        ("from gamerack.api import *\n\nReplay(idle_at=[])", "for_a_test.py:3)"),
        (
            tally("fields.update(preferences=[Section(name='A', options=[])])"),
            "at least one option",
        ),
    ],
    ids=range(10),
)
def test_a_broken_plugin_is_listed_with_its_reason_and_the_others_run(install, source, reason):
    install("broken", source)
    listing = call("--list")
    assert listing.status == 0 and "broken cannot run: " in listing.out and reason in listing.out
    assert call("--console", lines=["2048"]).screens
    by_name = call("broken", "--console")
    assert by_name.status == 1 and reason in by_name.err


@pytest.mark.parametrize(("key", "name"), [("minesweeper", "Tally"), ("twin", "Minesweeper")])
def test_a_repeated_name_is_listed_and_the_first_still_runs(install, key, name):
    install(key, tally(f"fields.update(name={name!r})"))
    assert "repeats the name" in call("--list").out and play().counters.endswith("0/8")


def test_starting_one_game_imports_no_other_and_no_qt(install):
    install("loud", "print('imported')")
    code = (
        "import sys; from gamerack.cli.arguments import main; main(['minesweeper', '--console']);"
        "print([m for m in sys.modules if m.startswith(('PySide', 'gamerack_2048'))])"
    )
    out = subprocess.check_output([sys.executable, "-c", code], input="D4\n", text=True)
    assert "imported" not in out and out.endswith("[]\n")


def test_a_game_without_a_widget_plays_in_the_console(install):
    install("plain", tally("widget = None"))
    ran = run("plain", lines=["add"])
    assert "(console only)" in call("--list").out and len(ran.screens) == 2
    assert ran.err == "gamerack: Tally has no window; using the console.\n"


def test_a_fault_in_play_is_logged_and_the_game_is_kept(install, data):
    install("faulty", tally("def apply(state, move): return 1 // (1 - state)"))
    ran = run("faulty", "--console", lines=["add", "add", ""])
    assert ran.status == 1 and "ZeroDivisionError" in ran.err and len(ran.screens) == 3
    assert "Traceback" in (data / "faulty/errors.log").read_text()
    assert "Total 1" in play("resume", game="faulty").out


@pytest.mark.parametrize("name", [["faulty"], []])
def test_a_fault_at_the_start_is_logged_too(install, data, name):
    install("faulty", tally("def start(setup): raise OSError('no table')"))
    ran = run(*name, "--console", lines=["faulty"])
    assert ran.status == 1 and "no table" in ran.err and (data / "faulty/errors.log").exists()
