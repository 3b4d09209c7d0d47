"""A tiny game's source, for tests to install as it is or with a fault."""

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
