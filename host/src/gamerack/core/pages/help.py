"""The help: how to play, the keys, and the words that can be typed."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from gamerack.api import (
    Action,
    Block,
    ChoiceBlock,
    Game,
    Row,
    Sheet,
    TableBlock,
    TextBlock,
    TextStyle,
)
from gamerack.core.commands import BY_EAR, Builtin, Phrase, menu_line, phrases_for
from gamerack.core.run.run import Traits
from gamerack.language import listed, tr, tr_in

_FIRST_NEEDED = (Builtin.NAMED_LEVEL, Builtin.UNDO, Builtin.PAUSE, Builtin.REVIEW, Builtin.QUIT)
_OTHER_LINES = 4  # the title, the menu, how to play, and the prompt


def commands_sheet(game: Game[Any], word: str, lines_in_view: int, spoken: bool = False) -> Sheet:
    """Make the console's help: on one word, or on all. What would not fit the screen is only named.

    How to play comes last, as the top of a long list scrolls away.
    """
    words = _words(game.actions, phrases_for(game))
    if asked := {one: does for one, does in words.items() if word.lower() in _commands_in(one)}:
        return Sheet(title="", blocks=[_table(asked)])
    if word and word.lower() != "all":
        if about := _about(game, word.casefold()):
            return Sheet(title="", blocks=[TextBlock(text=about, style=TextStyle.MARKDOWN)])
        # Translators: "help" is typed, and stays English.
        told = tr("There is no command called {word}. Type help for the list.", word=word[:40])
        return Sheet(title="", blocks=[TextBlock(text=told), TextBlock(text=game.console.usage)])
    # Translators: "help rules" is typed, and stays English.
    usage = " ".join([game.console.usage, tr("For the rules, type help rules.")])
    texts = [tr("Menu: {entries}", entries=menu_line(game)), usage]
    if not word and 0 < lines_in_view < len(words) + _OTHER_LINES:
        every = dict.fromkeys(name for one in words for name in _commands_in(one))
        tools = (one for one in game.actions if one.icon or (spoken and one.word in BY_EAR))
        words = _words(tools, (one for one in phrases_for(game) if one.do in _FIRST_NEEDED))
        shown = {"help", "?", *(name for one in words for name in _commands_in(one))}
        texts[:0] = [
            tr("More commands: {words}.", words=listed(one for one in every if one not in shown)),
            # Translators: "help" and "help all" are typed, and stay English.
            tr("Type help and a command to see what it does, or help all for the whole list."),
        ]
    blocks = [_table(words), *(TextBlock(text=one) for one in texts)]
    return Sheet(title=tr("Commands:"), blocks=blocks)


def help_sheet(game: Game[Any], traits: Traits, keys: Mapping[str, str]) -> Sheet:
    """Make a screen's help. `keys` names the front end's keys, by what each does."""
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
        typed = _table(_words(game.actions, phrases_for(game)))
        pages = {tr("Keys"): [table], **own, tr("Commands"): [how, typed]}
    # Translators: the label of the choice among the pages of the help.
    choice = ChoiceBlock(title=tr("Page"), options=pages)
    return Sheet(title=tr("Rules and controls"), blocks=[choice])


def _about(game: Game[Any], word: str) -> str:
    """Give the rules from a game's help, or else its paragraphs that speak of a word."""
    if word == "rules":
        return game.help.partition("\n# ")[0] or game.summary
    paragraphs = (one for one in game.help.split("\n\n") if not one.startswith(("|", "#")))
    wanted = re.compile(rf"(?i)\*\*{re.escape(word.removesuffix('s'))}")  # a term is in bold
    return "\n\n".join(filter(wanted.search, paragraphs))


def _table(words: Mapping[str, str]) -> Block:
    return TableBlock(title=tr("Commands"), rows=[Row(cells=one) for one in words.items()])


def _commands_in(usage: str) -> list[str]:
    """List the commands on a line of the help: two in "undo, redo", but one in "odds on, off"."""
    names = usage.split(", ")
    return usage.split()[:1] if " " in names[0] else names


def _words(actions: Iterable[Action[Any]], phrases: Iterable[Phrase]) -> dict[str, str]:
    """Give what each command does, by how it is typed."""
    words = {}
    for action in actions:
        words[f"{action.word} {action.argument}".strip()] = action.summary
        if action.stays:
            # Translators: what "on" and "off" do after the command on the line above.
            words[f"{action.word} on, off"] = tr("the same after every move, or no longer")
    return words | {one.usage or one.form: one.summary for one in phrases if one.summary}
