"""Find the installed games, and say why any of them cannot run."""

from collections.abc import Iterable, Sequence
from importlib.metadata import EntryPoint, entry_points
from typing import Any, NamedTuple

import pluggy

from gamerack.api import Game, Refused, printable
from gamerack.language import tr
from gamerack.plugins.grid_actions import with_grid_actions
from gamerack.plugins.requirements import game_faults
from gamerack.storage.folder import described

GROUP = "gamerack.games"


class Plugin(NamedTuple):
    key: str  # the entry point's name: what is typed, and the name of the game's folder
    game: Game[Any]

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


class Broken(NamedTuple):
    key: str
    reason: str

    def __str__(self) -> str:
        return tr("{game} cannot run: {cause}", game=self.key, cause=self.reason)


class _Hooks:
    @pluggy.HookspecMarker("gamerack")(firstresult=True)
    def gamerack_game(self) -> object:
        """Return the plugin's `Game`."""


def installed() -> list[EntryPoint]:
    """List the entry points by name. One that both the bundle and a part have counts once."""
    distinct = {(point.name.lower(), point.value): point for point in entry_points(group=GROUP)}
    # The shortest target wins a repeated name, so the choice is the same on every machine.
    return [distinct[key] for key in sorted(distinct, key=lambda key: (key[0], len(key[1]), key))]


def load(point: EntryPoint) -> Plugin | Broken:
    key = printable(point.name.lower())
    if not key.replace("-", "").replace("_", "").isalnum():
        return Broken(key, "its entry point's name may hold only letters, digits, - and _")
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
        return Broken(key, printable(str(error)))
    except (Exception, SystemExit) as error:
        return Broken(key, printable(f"{stage}: {described(error)}"))
    return Broken(key, printable(faults[0])) if faults else Plugin(key, with_grid_actions(game))


def load_all() -> tuple[list[Plugin], list[Broken]]:
    plugins: list[Plugin] = []
    broken: list[Broken] = []
    for point in installed():
        found = load(point)
        if isinstance(found, Broken):
            broken.append(found)
        elif twin := named(plugins, found.key) or named(plugins, found.name):
            reason = tr(
                '{module} repeats the name of "{game}", which is already installed',
                module=point.value,
                game=twin.name,
            )
            broken.append(Broken(found.key, printable(reason)))
        else:
            plugins.append(found)
    return plugins, broken


def named(plugins: Iterable[Plugin], name: str) -> Plugin | None:
    wanted = name.casefold()
    return next((one for one in plugins if wanted in (one.key, one.name.casefold())), None)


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
