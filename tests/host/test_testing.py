"""The driver plays a game, and each of the contract's checks can fail and says what to fix."""

import re

import pytest

from gamerack.api import Refused, View
from gamerack.testing import ContractError, Driver, check_plugin
from support.plugins import tally

FAULTS = {
    "schema": (
        "fields['preferences'] = [Section(name='A', options=[Option(name='x')] * 2)]",
        "two",
    ),
    "play": ("def interpret(state, request, context): raise Refused('No.')", "give good moves"),
    "play, with an idle opponent": (
        "def status(state): return Status(opponent_request='reply' if state else '')\n"
        "def interpret(state, request, context):\n"
        "    if request not in ('add', 'reply'): raise Refused('No.')\n"
        "    return '1' if request == 'add' else None",
        "opponent made no move",
    ),
    "seed": ("import os\ndef new(context): return str(-os.urandom(1)[0])", "context.random"),
    "purity": (
        "def start(setup): return []\ndef status(state): return Status()\n"
        "def apply(state, move): state.append(move); return state",
        "Return a new one",
    ),
    "resume": (
        "import os\ndef apply(state, move): return state - os.urandom(1)[0]",
        "must be pure",
    ),
    "refusals": (
        "def interpret(state, request, context): return {'add': '1'}[request]",
        "Raise Refused",
    ),
    "keys": (
        "fields['actions'] = [Action(word='a', summary='', label='A', key='F1', "
        "run=lambda *_: Reply())]",
        "needs another",
    ),
    "actions, with a file of text": (
        "fields['actions'] = [Action(word='a', summary='', "
        "run=lambda *_: Reply(file=File(path='a', content='')))]",
        "needs a Path and bytes",
    ),
    "keys, as None": (
        "fields['actions'] = [Action(word='a', summary='', key=None, run=lambda *_: Reply())]",
        "must be text",
    ),
    "words": (
        "def interpret(state, request, context):\n"
        "    if request not in ('add', '2'): raise Refused('No.')\n"
        "    return '1'",
        "takes '2' for its own menu",
    ),
    "narration": ("views['narrate'] = lambda *_: 1 / 0", "ZeroDivisionError"),
    "review": ("more_rules['review'] = lambda *_: 1 / 0", "ZeroDivisionError"),
    "actions": (
        "fields['actions'] = [Action(word='a', summary='', run=lambda *_: 1 / 0)]",
        'The action "a" raised',
    ),
    "commands": (
        "fields['commands'] = [Command(name='a', summary='', run=id, configure=lambda _: 1 / 0)]",
        'the command "a" raised ZeroDivisionError',
    ),
    "tiles": (
        "tile = lambda *_: Tile(text='a', fill='orange-ish')\n"
        "fields['grid'] = Grid(size=lambda _: (1, 1), tile=tile)",
        "orange-ish",
    ),
    "tiles, with a label that is text": (
        "tile, label = lambda *_: Tile(text='a'), lambda *_: '3'\n"
        "fields['grid'] = Grid(size=lambda _: (1, 1), tile=tile, row_label=label)",
        "row_label and column_label must return a Tile, not '3'",
    ),
    "tiles, with a faulty drag": (
        "tile, drag = lambda *_: Tile(text='a'), lambda state, cells: ''\n"
        "fields['grid'] = Grid(size=lambda _: (1, 1), tile=tile, drag=drag)",
        "2 positional arguments",
    ),
    "tiles, with a missing picture": (
        "from pathlib import Path\ntile = lambda *_: Tile(text='a', picture=Path('tre.svg'))\n"
        "fields['grid'] = Grid(size=lambda _: (1, 1), tile=tile)",
        "tre.svg, which is not there",
    ),
    "actions, with a hint's colour": (
        "marks = lambda scene: lambda *_: scene.overlay and Tile(text='a', fill='#ffc53')\n"
        "fields['grid'] = Grid(size=lambda _: (1, 1), tile=lambda *_: Tile(text=''), marks=marks)\n"
        "fields['actions'] = [Action(word='a', summary='', run=lambda *_: Reply(overlay=1))]",
        r"ffc53.*test.py:\d+",
    ),
    "console": ("import PySide6", "inside Game.widget"),
    "widget": ("def widget(table): return object()", "must return a QWidget"),
}


def test_a_sound_plugin_passes_and_an_unknown_one_does_not(install):
    with pytest.raises(ContractError, match="entry point"):
        check_plugin("tally", lines=["add"])
    install("tally", tally())
    check_plugin("tally", lines=["add", "add"], bad_lines=["subtract"])


@pytest.mark.parametrize("check", FAULTS)
def test_each_fault_fails_its_own_check(install, check):
    if check in ("console", "widget"):
        pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
    change, advice = FAULTS[check]
    install("tally", tally(change))
    with pytest.raises(ContractError, match=advice) as failure:
        check_plugin("tally", lines=["add", "add"])
    assert re.findall(r"^\[(\w+)\]", str(failure.value), re.MULTILINE) == [check.partition(",")[0]]


def test_a_widget_that_raises_as_it_paints_fails(install):
    pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
    painter = """
def widget(table):
    from PySide6.QtWidgets import QWidget
    class Clumsy(QWidget):
        def show_scene(self, scene): pass
        def paintEvent(self, event): raise LookupError("no brush")
    return Clumsy()
"""
    install("tally", tally(painter))
    with pytest.raises(ContractError, match="no brush"):
        check_plugin("tally", lines=["add"])


def test_the_driver_answers_questions_and_keeps_what_is_stored(install, tmp_path):
    install("tally", tally())
    first = Driver("tally", setup="18", seed=3, data=tmp_path)
    assert first.play("subtract") == "Type add." and first.state == 18 and not first.results
    first.play("2", "add")
    total = first.state
    first.close()
    later = Driver("tally", data=tmp_path)
    assert f"Total {total}" in later.play("resume")
    winner = Driver("tally", setup="19")
    assert "1. Ada" in winner.play("add", "Ada", "3")
    assert [(one.result, one.name, one.assisted) for one in winner.results] == [
        ("won", "Ada", False)
    ]


def test_the_driver_raises_a_fault_as_it_is_and_names_an_unknown_option(install):
    install("tally", tally("def apply(state, move): return 1 / 0"))
    with pytest.raises(ZeroDivisionError):
        Driver("tally").play("add")
    with pytest.raises(Refused, match='no section "Size" with an option "vast"'):
        Driver("tally", preferences={"Size": "vast"})


def test_a_hall_that_the_host_names_shows_the_options_labels(install):
    options = (
        "[Option(name='dense', value='0.6', label='Crowded'), Option(name='thin', value='0.1')]"
    )
    install("tally", tally(f"fields['preferences'] = [Section(name='Density', options={options})]"))
    assert "Density Crowded" in Driver("tally").play("3")
    assert "Density thin" in Driver("tally", preferences={"Density": "thin"}).play("3")


def test_a_view_is_generic():
    assert View[int].__args__ == (int,)
