"""The actions on the history: importing games, saying whose they are, and watching one."""

from collections.abc import Sequence

from gamerack.api import (
    Block,
    Context,
    Item,
    ListBlock,
    Refused,
    Reply,
    Sheet,
    Suggestion,
    TextBlock,
    Tone,
    printable,
)
from gamerack_minesweeper.coach.history.importing import bring_in_from, read_the_unread
from gamerack_minesweeper.coach.pages.advice import advice_pages, import_button
from gamerack_minesweeper.formats.boards import unquoted
from gamerack_minesweeper.language import number, plural, tr
from gamerack_minesweeper.rules.state import AnyState
from gamerack_minesweeper.rules.status import hall_label, level

_MOST_NOTES, _ALL = 3, "all"
_PROGRESS = Suggestion(label="", word="recent")


def history(_: AnyState, text: str, context: Context) -> Reply:
    """Show the games, after importing those of a folder."""
    told, asks = _imported(text, context)
    if asks:
        return Reply(message=told, sheet=_players_sheet(context))
    return Reply(message=told, then=_PROGRESS)


def insights(state: AnyState, text: str, context: Context) -> Reply:
    """Show Progress; or in the console, its advice for the level that was played last."""
    if context.has_cursor:
        return history(state, text, context)
    told, asks = _imported(text, context)
    if asks:
        return Reply(message=told, sheet=_players_sheet(context))
    memory = context.memory()
    name = next((level(one.hall) for one in memory.history(last=50)[::-1]), "")
    *_, page = advice_pages(memory.history(name) if name else [], context)
    blocks = [*page.aside, *page.blocks]
    return Reply(
        message=told, sheet=Sheet(title=hall_label(name), blocks=blocks, buttons=page.buttons)
    )


def _imported(text: str, context: Context) -> tuple[str, bool]:
    if not text:
        return "", False
    while read_the_unread(context, 100):
        pass
    added, known, skipped, asks = bring_in_from(unquoted(text), context)
    if skipped and not (added or known or skipped[1:]):
        raise skipped[0]
    told = [plural("{count} game was imported.", "{count} games were imported.", added)]
    if known:
        told.append(
            plural("{count} game was here already.", "{count} games were here already.", known)
        )
    most = _MOST_NOTES if context.has_cursor else len(skipped)
    told += [tr("Skipped {file_and_cause}", file_and_cause=one) for one in skipped[:most]]
    if others := len(skipped[most:]):
        told.append(tr("Other files that were skipped: {number}.", number=number(others)))
    return "\n".join(told), asks


def player(_: AnyState, text: str, context: Context) -> Reply:
    """Count a name's games as the player's own, or stop doing so."""
    names = context.memory().players()
    if not text:
        return Reply(sheet=_players_sheet(context))
    if text == _ALL and text not in names:
        context.memory().players(dict.fromkeys(names, True))
        told = tr("All the imported games now count as yours.")
        return Reply(message=told, then=_PROGRESS if context.has_cursor else None)
    name = next((one for one in names if one.casefold() == unquoted(text).casefold()), None)
    if (name := text if text in names else name) is None:
        raise Refused(printable(tr("No imported game was played by {name}.", name=text[:40])))
    context.memory().players({name: not names[name]})
    told = tr("The games of {name} now count as yours.", name=name)
    if names[name]:
        told = tr("The games of {name} no longer count as yours.", name=name)
    return Reply(message=told, then=_PROGRESS if context.has_cursor else None)


def _players_sheet(context: Context) -> Sheet:
    items: Sequence[Item] = [
        Item(
            label=name,
            value=tr("You") if is_mine else "",
            tone=Tone.GOOD if is_mine else Tone.PLAIN,
            opens=Suggestion(
                label=tr("Not me") if is_mine else tr("That is me"), word="player", argument=name
            ),
        )
        for name, is_mine in context.memory().players().items()
    ]
    why = tr("Only your own games count in your progress. The others can be watched and raced.")
    blocks: list[Block] = [TextBlock(text=why), ListBlock(items=items)]
    if not items:
        return Sheet(
            title=tr("Players"), blocks=blocks[:1], buttons=[import_button(context.has_cursor)]
        )
    everyone = [Suggestion(label=tr("All of them are me"), word="player", argument=_ALL)]
    return Sheet(title=tr("Which of these players are you?"), blocks=blocks, buttons=everyone)


def watch(_: AnyState, text: str, context: Context) -> Reply:
    """Review a game: by its number in the history, or by its id."""
    if text.isdecimal() and len(text) < 9:
        return Reply(then=Suggestion(label="", word="recent", argument=text))
    if len(text) < 20:
        # Translators: history and watch are typed, and stay English
        raise Refused(
            tr("Type history to list your games, then watch and a number from that list.")
        )
    return Reply(replay=context.memory().game(text))
