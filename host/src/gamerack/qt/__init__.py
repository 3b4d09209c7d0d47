"""The window. Nothing else in the host imports PySide6."""

from gamerack.core.run.run import Traits
from gamerack.language import tr

TRAITS = Traits(
    is_terminal=False,
    scrolls=False,
    settings=(),  # its preferences show them all
    paused=tr("The game is paused. Press P to carry on."),
    saved_game=tr("You have a saved game."),
)
