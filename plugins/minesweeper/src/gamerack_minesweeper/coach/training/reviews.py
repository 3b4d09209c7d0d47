"""Put a game's two reviews together: of its logic, and of its speed."""

from contextlib import suppress
from dataclasses import replace

from gamerack.api import Context, Outcome, Refused, Replay, Review, Sheet
from gamerack_minesweeper.coach.history import pace
from gamerack_minesweeper.coach.review import review
from gamerack_minesweeper.coach.speed.report import speed_review
from gamerack_minesweeper.coach.walkthrough import states_of
from gamerack_minesweeper.language import tr


def both_reviews(replay: Replay, context: Context) -> Review:
    """On a screen, a win opens on its speed. The console's first lines stay those of the logic."""
    states = list(states_of(replay))
    logic, final, usual = review(replay, context.check, context.progress, states), states[-1], None
    with suppress(Refused):
        usual = context.memory().read(lambda shelf: pace.usual(shelf, str(final.terms.shape)))
    if (speed := speed_review(replay, states, usual, context)) is None:
        return logic
    facts = {**(logic.facts or {}), **(speed.facts or {})}
    # Translators: the title of the review of a game's reasoning, beside that of its speed.
    logic = replace(logic, sheet=Sheet(title=tr("Logic")))
    if final.outcome is Outcome.WON and context.has_cursor:
        return replace(speed, others=[logic], facts=facts)
    return replace(logic, others=[speed], facts=facts)
