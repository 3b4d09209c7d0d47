"""2048 for Gamerack. Only its hook is public."""

from pathlib import Path
from typing import Any

from gamerack.api import (
    Action,
    ConsoleView,
    Game,
    Ranking,
    Rules,
    Sheet,
    Suggestion,
    Table,
    TextBlock,
    View,
    hookimpl,
)
from gamerack_2048 import console, preferences, rules
from gamerack_2048.language import tr

__all__ = ["gamerack_game"]

_HELP = (
    tr(
        "Slide all the tiles one way. Two equal tiles that meet merge into one, and its value is "
        "added to your score. After each slide a new 2, or now and then a 4, appears."
    ),
    tr(
        "Make the goal tile to win, and play on for a higher score. "
        "The game ends when nothing can move."
    ),
    # Translators: a Markdown table; keep its bars and its second line.
    tr(
        "| To slide | Use |\n"
        "|---|---|\n"
        "| By keyboard | The arrows, or W, A, S and D, or the keys in their places |\n"
        "| By mouse or touch | A swipe across the board |"
    ),
    tr("With a screen reader, L reads the board."),
)


def _widget(table: Table) -> View[Any]:
    from gamerack_2048.qt.board import BoardWidget

    return BoardWidget(table)


@hookimpl
def gamerack_game() -> Game[Any]:
    return Game(
        api_version=4,
        name="2048",
        summary=tr("Slide and merge the tiles to reach the goal."),
        icon=Path(__file__).with_name("icon.svg"),
        help="\n\n".join(_HELP),
        preferences=preferences.SCHEMA,
        ranking=Ranking.SCORE,
        order=3,
        intro=Sheet(
            title=tr("Slide to begin."),
            blocks=[
                TextBlock(
                    text=tr("Use the arrow keys, or drag across the board. Equal tiles merge.")
                )
            ],
        ),
        welcome=Suggestion(label=tr("New to it? See how to play"), word="help"),
        rules=Rules(
            new=rules.new,
            start=rules.start,
            interpret=rules.interpret,
            apply=rules.apply,
            status=rules.status,
            hall=rules.hall,
            hall_label=rules.hall_label,
            figures=rules.figures,
        ),
        console=ConsoleView(
            draw=console.draw,
            usage=tr("Slide with w, a, s, d or the arrows."),
            parse=console.parse,
            narrate=console.narrate,
            arrows=True,
            introduce=console.introduce,
            changes=lambda _, after: " ".join(console.board_sentences(after)),
        ),
        widget=_widget,
        actions=(
            Action(word="look", summary=tr("read out the whole board"), run=console.look),
            Action(
                word="row", argument=tr("LETTER"), summary=tr("read out a row"), run=console.row
            ),
        ),
    )
