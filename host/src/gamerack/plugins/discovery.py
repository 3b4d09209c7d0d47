"""Find the installed games, and say why any of them cannot run."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import EntryPoint, entry_points
from itertools import chain
from typing import Any, NamedTuple

import pluggy

from gamerack.api import Action, ConsoleView, Game, Level, Refused, Rules, Section, printable
from gamerack.game.choices import LETTERS, RESERVED_SECTIONS
from gamerack.language import narrowed, tr
from gamerack.plugins.grid_actions import with_grid_actions
from gamerack.storage.folder import described

GROUP = "gamerack.games"
# A game's own word, key, option or section wins over the host's, but for these and the digits.
HOST_WORDS = frozenset({"help", "?", "quit"})
HOST_KEYS = frozenset({"alt+n", "alt+r", "alt+h", "alt+q", "alt+f", "f1", "ctrl+q"})
ACTION_DIGITS = "45"


class Plugin(NamedTuple):
    key: str  # the entry point's name: what is typed, and the name of the game's folder
    game: Game[Any]
    point: EntryPoint | None = None

    @property
    def name(self) -> str:
        return printable(self.game.name)

    @property
    def summary(self) -> str:
        summary = printable(self.game.summary)
        return summary if self.has_window else tr("{summary} (console only)", summary=summary)

    @property
    def has_window(self) -> bool:
        return bool(self.game.widget or self.game.grid)


class BrokenPlugin(NamedTuple):
    key: str
    reason: str
    point: EntryPoint | None = None

    def __str__(self) -> str:
        return tr("{game} cannot run: {cause}", game=self.key, cause=self.reason)


Found = tuple[list[Plugin], list[BrokenPlugin]]


class _Hooks:
    @pluggy.HookspecMarker("gamerack")(firstresult=True)
    def gamerack_game(self) -> object:
        """Return the plugin's `Game`."""


def installed() -> list[EntryPoint]:
    """List the entry points by name. One that both the bundle and a part have counts once."""
    distinct = {(point.name.lower(), point.value): point for point in entry_points(group=GROUP)}
    # The shortest target wins a repeated name, so the choice is the same on every machine.
    return [distinct[key] for key in sorted(distinct, key=lambda key: (key[0], len(key[1]), key))]


def load(point: EntryPoint) -> Plugin | BrokenPlugin:
    key = printable(point.name.lower())
    if not key.replace("-", "").replace("_", "").isalnum():
        return BrokenPlugin(
            key, "its entry point's name may hold only letters, digits, - and _", point
        )
    # Translators: why a game cannot run: Python could not load it.
    stage = tr("it failed to import")
    try:
        module = point.load()
        # Translators: why a game cannot run: the function that describes it raised an error.
        stage = tr("its hook failed")
        manager = pluggy.PluginManager("gamerack")
        manager.add_hookspecs(_Hooks)
        manager.register(module)
        game = manager.hook.gamerack_game()
        faults = game_faults(game)
    except Refused as error:
        return BrokenPlugin(key, printable(str(error)), point)
    except (Exception, SystemExit) as error:
        return BrokenPlugin(key, printable(f"{stage}: {described(error)}"), point)
    if faults:
        return BrokenPlugin(key, printable(faults[0]), point)
    return Plugin(key, with_grid_actions(game), point)


def load_all() -> Found:
    plugins: list[Plugin] = []
    broken: list[BrokenPlugin] = []
    for point in installed():
        found = load(point)
        if isinstance(found, BrokenPlugin):
            broken.append(found)
        elif twin := named(plugins, found.key) or named(plugins, found.name):
            reason = tr(
                '{module} repeats the name of "{game}", which is already installed',
                module=point.value,
                game=twin.name,
            )
            broken.append(BrokenPlugin(found.key, printable(reason), point))
        else:
            plugins.append(found)
    return plugins, broken


def named(plugins: Iterable[Plugin], name: str) -> Plugin | None:
    wanted = {name.casefold(), narrowed(name).casefold()}
    return next((one for one in plugins if wanted & {one.key, one.name.casefold()}), None)


def find(name: str) -> Plugin | None:
    """Load the game of this name. If that is its entry point's name, no other is imported."""
    failure = None
    for point in installed():
        if point.name.casefold() == name.casefold():
            found = load(point)
            if isinstance(found, Plugin):
                return found
            failure = failure or found
    if failure:
        raise Refused(str(failure))
    return named(load_all()[0], name)


def no_such_game(name: str, keys: Sequence[str]) -> str:
    from difflib import get_close_matches  # it is slow to load

    typed = name.lower()[:100]
    near = get_close_matches(typed, keys, n=1) or [key for key in keys if key.startswith(typed)]
    if near:
        advice = tr('Did you mean "{game}"?', game=near[0])
    elif keys:
        advice = tr("Installed: {games}.", games=", ".join(keys))
    else:
        advice = tr("Installed: none.")
    missing = tr('There is no game called "{name}".', name=name[:100])
    return printable(f"{missing} {advice}")


def plain_key(key: str) -> str:
    """Give a shortcut its one spelling."""
    *modifiers, name = key.lower().replace(" ", "").replace("++", "+plus").split("+")
    return "+".join([*sorted(modifiers), "esc" if name == "escape" else name])


def key_clashes(keys: Iterable[tuple[str, str]]) -> list[str]:
    """Tell of each (label, key) whose key the host keeps for itself. The game still runs."""
    return [
        printable(f'The key {key} for "{label}" is taken by Gamerack, so the game needs another.')
        for label, key in keys
        if plain_key(key) in HOST_KEYS
    ]


def action_keys(game: Game[Any]) -> list[tuple[str, str]]:
    keyed: list[Action[Any] | Level] = [*game.actions, *game.levels]
    return [(one.label, one.key) for one in keyed if one.label and one.key]


def game_faults(game: object) -> list[str]:
    """List each thing that is wrong, as advice to the plugin's author."""
    if not isinstance(game, Game):
        return ["it needs a function gamerack_game(), marked @hookimpl, that returns a Game"]
    if not isinstance(game.rules, Rules) or not isinstance(game.console, ConsoleView):
        return ["Game.rules must be a Rules, and Game.console a ConsoleView"]
    faults = [*_schema_faults(game.preferences), *_action_faults(game.actions)]
    faults += chain(_level_faults(game), _place_faults(game))
    if not (isinstance(game.name, str) and game.name.strip() and isinstance(game.summary, str)):
        faults.append("Game.name and Game.summary must be text, and the name not empty")
    names = [command.name for command in game.commands]
    faults += [f'two commands are called "{name}"' for name in _taken(names)]
    return faults


def _taken(names: Sequence[str], reserved: frozenset[str] = frozenset()) -> list[str]:
    keys = [name.casefold() for name in names]
    return [names[at] for at, key in enumerate(keys) if key in reserved or key in keys[:at]]


def _schema_faults(sections: Sequence[Section]) -> Iterator[str]:
    names = [section.name for section in sections]
    for name in _taken(names, RESERVED_SECTIONS):
        yield f'rename the section "{name}": it is taken'
    if sum(len(one.options) for one in sections if not (one.display or one.spills)) > len(LETTERS):
        yield f"the schema has more than {len(LETTERS)} lettered options"
    for section in sections:
        where = f'section "{section.name}"'
        if not section.options:
            yield f"{where} needs at least one option"
        for name in _taken([option.name for option in section.options]):
            yield f'{where} has two options called "{name}"'
        for name in section.overrides:
            if name not in names or name == section.name:
                yield f'{where} overrides "{name}", which is not another section'
        for option in section.options:
            if option.asks and not (section.parse and option.value):
                yield f'{where}: "{option.name}" asks for a value, so needs one and a parse'
            elif section.parse and option.value:
                try:
                    section.parse(option.value)
                except ValueError as error:
                    yield f'{where}: parse refuses its own option "{option.name}": {error}'


def _level_faults(game: Game[Any]) -> Iterator[str]:
    options = {one.name: [option.name for option in one.options] for one in game.preferences}
    for name in _taken([level.name for level in game.levels]):
        yield f'two levels are called "{name}"'
    for level in chain(game.levels, *(game.presets or {}).values()):
        for section in (*level.choices, *level.sections):
            if section not in options:
                yield f'the level "{level.name}" names "{section}", which is not a section'
            elif level.choices.get(section, None) not in [None, *options[section]]:
                yield f'the level "{level.name}" takes an option that "{section}" does not have'


def _place_faults(game: Game[Any]) -> Iterator[str]:
    labelled = {action.word for action in game.actions if action.label}
    for place in game.places:
        if place.name != "progress" and not (place.label and place.pages):
            yield f'the place "{place.name}" needs a label and a page'
        for word in set(place.pages) - labelled:
            yield f'the place "{place.name}" names "{word}", which is not an action with a label'


def _action_faults(actions: Sequence[Action[Any]]) -> Iterator[str]:
    for word in _taken([action.word for action in actions], HOST_WORDS):
        yield f'rename the action "{word}": its word is taken'
    for action in actions:
        if not (action.word.isalpha() and action.word.islower()):
            yield f'the action word "{action.word}" must be lower-case letters'
        if action.numbered and not action.label:
            yield f'the numbered action "{action.word}" needs a label'
    if sum(action.numbered for action in actions) > len(ACTION_DIGITS):
        yield f"at most {len(ACTION_DIGITS)} actions can be numbered"
