"""The front end for terminals, pipes and screen readers. It never imports Qt."""

from gamerack.core.run.run import Traits
from gamerack.core.run.settings import HIDE_CLOCK, LANGUAGE, QUICK_RESTART, SOUND, SPOKEN
from gamerack.language import tr

TRAITS = Traits(
    is_terminal=True,
    scrolls=True,
    settings=(SPOKEN, SOUND, HIDE_CLOCK, QUICK_RESTART, LANGUAGE),
    paused=tr("Paused. Type pause to carry on."),
    saved_game=tr("You have a saved game: type resume to go back to it."),
)
