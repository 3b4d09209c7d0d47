"""One table of commands, and who wins when a game wants the same word or key."""

import re

import pytest

from gamerack.api import Suggestion
from gamerack.console.loop import Console
from gamerack.console.terminal import Terminal
from gamerack.core.commands import PHRASES, SHORTCUTS, Builtin, shortcuts_for
from gamerack.core.pages.help import commands_sheet
from gamerack.core.pages.text import sheet_text, wrapped
from gamerack.core.run.run import Launch
from gamerack.plugins import discovery
from gamerack.plugins.discovery import HOST_KEYS, plain_key
from support.command import call, play
from support.plugins import tally
from support.samples import ROOT


def test_only_the_digits_the_alt_keys_help_and_quit_are_reserved():
    assert {one.form for one in PHRASES if one.is_reserved} == {"help", "quit", *"?012367"}
    keys = {plain_key(key) for one in SHORTCUTS.values() for key in one.keys}
    assert {key for key in keys if key.startswith("alt+")} | {"f1", "ctrl+q"} == HOST_KEYS


def test_the_console_does_and_lists_every_command_that_it_has(data):
    console = Console(Terminal(), Launch(discovery.find("minesweeper"), data))
    assert set(console.controller.handlers()) >= {phrase.do for phrase in PHRASES}
    said = play("?").out
    assert all(phrase.summary in said for phrase in PHRASES)


@pytest.mark.parametrize("game", ["minesweeper", "variants", "2048", "pairs"])
def test_the_consoles_help_fits_a_small_screen_and_names_every_command(game):
    game = discovery.find(game).game
    whole, short = (sheet_text(commands_sheet(game, word, 24)) for word in ("all", ""))
    assert len(wrapped(short, 80)) < 24
    assert set(re.findall(r"(?m)^  (\w+)", whole)) <= set(re.findall(r"\w+", short))
    assert whole == sheet_text(commands_sheet(game, "", 100))


def test_help_tells_of_one_command():
    assert play("help REDO").out.endswith("\n  undo, redo  take back a move, or play it again\n")


def test_the_manual_has_every_key_and_word():
    page = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    wanted = [key for one in SHORTCUTS.values() for key in one.keys[:1]]
    wanted += [one.form.split()[0] for one in PHRASES if one.summary]
    assert [text for text in wanted if text not in page] == []


def test_the_manual_has_every_letter_of_the_full_screen():
    page = (ROOT / "docs/terminal.md").read_text(encoding="utf-8")
    letters = [one.letter for one in SHORTCUTS.values() if one.letter]
    assert [letter for letter in letters if f"`{letter}`" not in page] == []


WORDS = """
def interpret(state, request, context):
    if request not in ("set", "undo", "quit"):
        raise Refused("That is no word.")
    return str(len(request))
"""


def test_a_games_own_move_wins_over_any_command_but_help_and_quit(install):
    install("words", tally(WORDS))
    ran = play("set", "undo", "resume", "quit", "set", game="words")
    assert "Total 7" in ran.screens[-1] and "no saved game" in ran.out


def test_a_game_that_takes_any_line_leaves_the_host_its_words(install):
    install("words", tally("def interpret(state, request, context): return str(len(request))"))
    assert "Total 3" in play("one", "three", "undo", game="words").screens[-1]


def test_a_button_runs_the_hosts_command_even_if_a_move_has_its_name(install, start_run):
    install("words", tally(WORDS))
    run = start_run("words")
    run.type("set")
    run.follow(Suggestion(label="", word="undo"))
    assert run.play.state == 0


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_games_own_action_option_subcommand_and_section_win_in_any_version(install, version):
    change = f"""
def mine(state, argument, context): return Reply(message=f"Mine {{argument}}.")
words = "stats", "seed"
actions = [Action(word=one, summary="", run=mine, option=True, argument="X") for one in words]
commands = [Command(name="replay", summary="", configure=id, run=lambda args: 7)]
themes = [Section(name="Theme", options=[Option(name="pirates"), Option(name="space")])]
fields.update(api_version={version}, actions=actions, commands=commands, preferences=themes)
"""
    install("own", tally(change))
    ran = play("stats now", "7", "b", game="own", options=["--seed", "acorn"])
    assert "Mine acorn." in ran.out and "Mine now." in ran.out and not ran.err
    assert "(b) SPACE" in play("7", game="own").out and call("own", "replay").status == 7


@pytest.mark.parametrize("key", ["Alt+N", "alt+h", "Ctrl + Q", "F1"])
def test_a_key_that_the_host_keeps_is_reported(install, key):
    action = f"Action(word='plus', summary='', label='Plus', key={key!r}, run=lambda *_: Reply())"
    install("keen", tally(f"fields.update(actions=[{action}])"))
    assert f'keen: The key {key} for "Plus" is taken' in call("--list").out
    assert play("add", game="keen").screens


def test_redo_does_not_survive_a_new_move(board):
    ran = play("B2", ".A1", "undo", ".D4", "redo", options=board())
    assert "Nothing to redo." in ran.out and ran.rows == ["----", "-1--", "----", "---@"]


def test_each_move_has_its_own_chance_and_undo_cannot_redraw_it(start_run, install):
    install(
        "dice",
        tally("def interpret(s, r, context): return str(-int(context.random.random() * 1e9))"),
    )
    run = start_run("dice", seed=1)
    for _ in range(5):
        run.move("add")
    moves = [move for _, move in run.play.timeline.moves]
    run.type("undo")
    run.move("add")
    assert len(set(moves)) == 5 and run.play.timeline.moves[-1][1] == moves[-1]


def test_work_sees_the_game_as_it_was_when_it_was_asked_for(start_run, install):
    change = "def interpret(total, _, c): return str(total + len(c.preferences.pop('Theme')))"
    install("meddling", tally(change))
    run = start_run("meddling")
    task = run.run.move("add")
    run.run.commit("5")
    assert task.work(lambda: None) == "6" and run.run.settings.values()["Theme"] == "system"


def test_the_full_screen_drops_a_letter_that_the_game_has_taken(install):
    action = "Action(word='turn', summary='', label='Turn', key='R', run=lambda *_: Reply())"
    install("keen", tally(f"fields.update(actions=[{action}])"))
    shortcuts = shortcuts_for(discovery.find("keen").game)
    assert (shortcuts[Builtin.RESUME].letter, shortcuts[Builtin.RESTART].letter) == ("", "r")


def test_help_on_a_word_that_is_no_command_says_so():
    said = play("help banana").out
    assert "There is no command called banana." in said and "undo, redo" not in said


def test_help_gives_the_rules_and_what_their_terms_mean():
    assert "type help rules" in play("help").out
    rules, chord = (play(f"help {word}").out for word in ("rules", "Chords"))
    assert "A number" in rules and "A number" not in chord
    assert "chord" in chord.lower() and "no command" not in rules + chord
