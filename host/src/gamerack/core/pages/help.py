"""The help: how to play, the keys, and the words that can be typed."""

import re
from collections.abc import Mapping
from typing import Any

from gamerack.api import Block, ChoiceBlock, Game, Row, Sheet, TableBlock, TextBlock, TextStyle
from gamerack.core.commands import menu_line, phrases_for
from gamerack.core.run.run import Traits
from gamerack.language import tr, tr_in


def help_sheet(game: Game[Any], traits: Traits, keys: Mapping[str, str]) -> Sheet:
    """Make the help. `keys` names the front end's keys, by what each does."""
    typed = TableBlock(title=tr("Commands"), rows=[Row(cells=one) for one in _words(game).items()])
    if traits.scrolls:
        # How to play comes last, as the top of a long list scrolls away.
        basics = tr("Menu: {entries}", entries=menu_line(game)), game.console.usage
        return Sheet(
            title=tr("Commands:"), blocks=[typed, *(TextBlock(text=one) for one in basics)]
        )
    pairs, style = list(keys.items()), TextStyle.MARKDOWN if game.help else TextStyle.PLAIN
    first, *rest = re.split("^# (.+)\n", game.help, flags=re.M)
    texts = {
        tr("How to play"): first or game.summary,
        **dict(zip(rest[::2], rest[1::2], strict=True)),
    }
    own: dict[str, list[Block]] = {
        title: [TextBlock(text=text, style=style)] for title, text in texts.items()
    }
    pages: dict[str, list[Block]]
    if not traits.is_terminal:
        rows = [Row(cells=pair) for pair in pairs]
        headings = [
            # Translators: the heading over what each key does, as in "To undo, press Ctrl+Z".
            tr_in("table of keys", "To"),
            # Translators: the heading over the keys.
            tr_in("table of keys", "Press"),
        ]
        # Translators: the keys of the keyboard.
        table = TableBlock(title=tr("Keys"), headings=headings, rows=rows)
        pages = {**own, tr("Keys"): [table]}
    else:
        table = TableBlock(title=tr("Keys"), rows=[Row(cells=[key, does]) for does, key in pairs])
        # Translators: the ":" key opens a line for typing.
        how = TextBlock(text=tr("After a colon, type a move or any of these."))
        pages = {tr("Keys"): [table], **own, tr("Commands"): [how, typed]}
    # Translators: the label of the choice among the pages of the help.
    choice = ChoiceBlock(title=tr("Page"), options=pages)
    return Sheet(title=tr("Rules and controls"), blocks=[choice])


def _words(game: Game[Any]) -> dict[str, str]:
    words = {}
    for action in game.actions:
        words[f"{action.word} {action.argument}".strip()] = action.summary
        if action.stays:
            # Translators: what "on" and "off" do after the command on the line above.
            words[f"{action.word} on, off"] = tr("the same after every move, or no longer")
    return words | {one.usage or one.form: one.summary for one in phrases_for(game) if one.summary}
