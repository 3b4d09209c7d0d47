"""The Analyse place: the ways to bring a position to the analysis board."""

from gamerack.api import (
    Answer,
    Block,
    CardBlock,
    ColumnsBlock,
    Question,
    Sheet,
    Suggestion,
    TextBlock,
    Tone,
)
from gamerack_minesweeper.language import tr, tr_in
from gamerack_minesweeper.rules.state import AnyState

_FILE = Question(text=tr("Screenshot or position"), answer=Answer.FILE)


def positions_sheet(state: AnyState, in_console: bool) -> Sheet:
    told = tr("Bring a screenshot of it. You will see which cells are safe, and why.")
    # The window's board has these two words, as it alone can reach the clipboard.
    ways = [
        Suggestion(label=tr("Paste a screenshot"), word="paste"),
        Suggestion(label=tr("Open a file"), word="open"),
    ]
    if in_console:
        ways = [
            Suggestion(
                label=tr("Open a file"),
                word="analyze",
                argument=tr_in("argument", "FILE"),
                question=_FILE,
            )
        ]
    stuck = CardBlock(
        title=tr("Stuck in another Minesweeper?"),
        blocks=[TextBlock(text=told)],
        buttons=ways,
        tone=Tone.STRONG,
    )
    others = [
        _card(
            tr("An empty board"),
            tr("Put in the numbers yourself, and see what follows from them."),
            Suggestion(label=tr("Start"), word="analyze", argument="new"),
        )
    ]
    if state.position.revealed:
        mine = Suggestion(label=tr_in("verb", "Analyse"), word="analyze")
        others.insert(
            0,
            _card(
                tr("Your game"),
                tr("See what is certain in it, and try out changes on a copy."),
                mine,
            ),
        )
    return Sheet(title=tr_in("place", "Analyse"), blocks=[stuck, ColumnsBlock(blocks=others)])


def _card(title: str, text: str, button: Suggestion) -> Block:
    return CardBlock(title=title, blocks=[TextBlock(text=text)], buttons=[button])
