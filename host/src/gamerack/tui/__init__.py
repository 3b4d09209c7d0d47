"""The full-screen terminal. It is imported only when it is asked for."""

from gamerack.core.run.run import Traits
from gamerack.core.run.settings import (
    FIGURES,
    HIDE_CLOCK,
    LANGUAGE,
    QUICK_RESTART,
    SIDE_PANEL,
    SOUND,
    WRAP_CURSOR,
)
from gamerack.language import tr

TRAITS = Traits(
    is_terminal=True,
    scrolls=False,
    settings=(SOUND, HIDE_CLOCK, FIGURES, SIDE_PANEL, WRAP_CURSOR, QUICK_RESTART, LANGUAGE),
    paused=tr("The game is paused. Press p to carry on."),
    # Translators: R is a key.
    saved_game=tr("You have a saved game: R goes back to it."),
)
