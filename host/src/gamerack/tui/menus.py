"""The full screen's menus, as sheets: of everything, of the levels, and of the preferences."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gamerack.api import Action, Item, ListBlock, Section, Sheet
from gamerack.core.commands import Callback, Do, shortcuts_for
from gamerack.core.control.chooser import MenuEntry
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import FrontEnd
from gamerack.core.run import levels
from gamerack.game.choices import Choices
from gamerack.language import tr
from gamerack.plugins.requirements import plain_key


def key_of(action: Action[Any]) -> str:
    """Give an action's key. A plain letter is its capital, as the small ones are the host's."""
    key = plain_key(action.key or "")
    return key.upper() if len(key) == 1 else key


def everything(controller: Controller) -> list[MenuEntry]:
    """List the game's suggestions and actions, then the host's commands."""
    game, follow = controller.run.game, controller.follow
    entries = [MenuEntry(one.label, partial(follow, one)) for one in controller.suggestions()]
    entries += [
        MenuEntry(one.label, partial(controller.activate, one), key=key_of(one).title())
        for one in game.actions
        if one.label
    ]
    return entries + [
        MenuEntry(one.label, partial(controller.do, do), key=one.letter)
        for do, one in shortcuts_for(game).items()
        if one.letter or do in (Do.SAVED_GAMES, Do.OPEN_REPLAY)
    ]


def show_menu(front: FrontEnd, title: str, entries: Sequence[MenuEntry], at: int = 0) -> None:
    items = []
    for one in entries:
        submenu = partial(show_menu, front, one.label, one.entries)
        opens = Callback(label=one.label, call=submenu if one.entries else one.call)
        value = "*" if one.chosen else one.key
        items.append(Item(label=one.label, value=value, text=one.help, opens=opens))
    at = at or next((place for place, one in enumerate(entries) if one.chosen), 0)
    sheet = Sheet(title=title, blocks=[ListBlock(items=items, current=at)])
    front.open_page(sheet)


def show_levels(front: FrontEnd, controller: Controller, typed: str = "") -> None:
    """Show the menu of levels, unless one was typed."""
    if typed:
        controller.type_level(typed)
        return
    entries = [one._replace(key="") for part in controller.level_menu() for one in part]
    show_menu(front, tr("Level"), entries)


def show_preferences(
    front: FrontEnd, controller: Controller, draft: Choices | None = None, at: int = 0
) -> None:
    """Show the preferences. A display setting applies at once; the others with the first entry."""
    run = controller.run
    choices = draft or run.settings.choices

    def back(at: int, section: Section, picked: Choices) -> None:
        if section.display:
            option = picked.chosen[section.name]
            controller.choose(run.settings.choices.pick(section, option), new_game=False)
        show_preferences(front, controller, picked, at)

    start = partial(controller.choose, choices)
    entries = [
        MenuEntry(tr("New game: {board}", board=levels.describe(run.settings, choices)), start)
    ]
    for section in (*choices.lettered, *run.settings.displays(run.traits.settings)):
        then = partial(back, len(entries), section)
        entries.append(controller.section_menu(choices, section, then))
    show_menu(front, tr("Preferences"), entries, at)
