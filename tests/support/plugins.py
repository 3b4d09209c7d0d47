"""A tiny game's source, for tests to install as it is or with a fault."""

from types import SimpleNamespace

_SOURCE = """
from gamerack.api import *

def new(context):
    return "0"

def start(setup):
    return int(setup)

def interpret(state, request, context):
    if request != "add":
        raise Refused("Type add.")
    return str(1 + int(context.random.random() * 3))

def apply(state, move):
    return state + int(move)

def status(state):
    return Status(outcome=Outcome.WON, message="Done!") if state >= 20 else Status()

def widget(table):
    from PySide6.QtWidgets import QPushButton

    class Total(QPushButton):
        def show_scene(self, scene):
            self.setText(str(scene.state))

    total = Total()
    total.pressed.connect(lambda: table.play("add"))
    return total

fields = dict(api_version=1, name="Tally", summary="Count to twenty.")
views, more_rules = {{}}, {{}}
{change}

@hookimpl
def gamerack_game():
    rules = Rules(
        new=new, start=start, interpret=interpret, apply=apply, status=status, **more_rules
    )
    console = ConsoleView(draw=lambda scene: f"Total {{scene.state}}", usage="Type add.", **views)
    return Game(rules=rules, console=console, widget=widget, **fields)
"""


def tally(change=""):
    """`change` is code that redefines part of the game."""
    return _SOURCE.format(change=change)


# A request adds one, and so does the timed step that follows each odd total. Both wait for `gate`.
STEPPING = """
import threading
gate, entered, asked = threading.Event(), threading.Event(), []
refused = ["fail"]
HOSTS = {"undo", "redo", "pause", "resume", "review", "recent", "stats", "status", "set", "new"}
gate.set()

def interpret(state, request, context):
    if request in HOSTS:
        raise Refused("That is no move.")
    entered.set()
    while not gate.wait(0.001):
        context.check()
    if request in refused:
        raise Refused("Not that.")
    asked.append(request)
    return "1"

def status(state):
    if state >= 8:
        return Status(outcome=Outcome.WON, message="Done!")
    return Status(next_request="step" if state % 2 else "", next_ms=700)

def hint(state, _, context):
    steps = [Step(text="First count."), Step(text="Then add.")]
    return Reply(message="Add one.", overlay="arrow", steps=steps, assists=True)

def review(replay, context):
    gate.wait()
    note = Note(index=2, text="A fine move.", marked=True)
    return Review(summary=f"{len(replay.moves)} moves.", notes=[note])

views.update(parse=lambda state, line: line.split())
more_rules.update(review=review)
fields.update(actions=[Action(word="hint", summary="", label="Hint", key="H", run=hint)])
"""


def inside(run):
    """The globals of an installed game's source."""
    return SimpleNamespace(**run.play.rules.interpret.__globals__)


# A grid that takes every key, and whose state is the list of those typed. "!" wins.
TYPING = """
from gamerack.api import *

def key(state, row, column, key):
    return key if column == 0 else ""

fields = dict(size=lambda state: (1, 2), tile=lambda *_: Tile(text="."), key=key)
more_rules = dict()
actions = [Action(word="tip", summary="", label="Tip", key="T", run=lambda *_: Reply(message="Hi"))]
{change}

@hookimpl
def gamerack_game():
    grid = Grid(**fields)
    rules = Rules(
        new=lambda context: "-",
        start=lambda setup: (),
        interpret=lambda state, request, context: request,
        apply=lambda state, move: (*state, move),
        status=lambda state: Status(outcome=Outcome.WON if "!" in state else Outcome.PLAYING),
        **more_rules,
    )
    return Game(
        api_version=3, name="Typing", summary="", rules=rules, grid=grid,
        console=grid.console("Type."), actions=actions,
    )
"""

# For TYPING: hexagons, with a gap at A1, in which a cell is related to the others of its column.
HONEYCOMB = """
def tile(state, y, x):
    return Tile(text=" ", playable=False) if (y, x) == (0, 0) else Tile(text="o", covered=True)

fields.update(size=lambda _: (3, 3), tile=tile, hexagonal=lambda _: True)
fields.update(related=lambda _, y, x: [(at, x) for at in range(3)] if min(y, x) >= 0 else [])
fields.update(key=lambda _, y, x, key: f"{key} {y} {x}" if key == "x" else "")
"""
