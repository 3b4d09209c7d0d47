"""Make, install, uninstall and list games. pip or uv does the installing."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import Distribution, distributions, entry_points
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from gamerack.api import Refused, printable
from gamerack.language import tr
from gamerack.plugins import discovery
from gamerack.plugins.discovery import GROUP, action_keys, key_clashes

_STARTER = Path(__file__).with_name("starter")
_OURS = ("gamerack", "gamerack-host")  # whatever has these names in an index is not ours
_LAST_LINES = 12  # of the installer's output, which end with its reason


def listing(as_json: bool) -> str:
    """Describe each installed game, or say why it cannot run."""
    plugins, broken = discovery.load_all()
    width, lines = max((len(plugin.key) for plugin in plugins), default=0), []
    for one in list[discovery.Plugin | discovery.BrokenPlugin]([*plugins, *broken]):
        assert one.point and one.point.dist
        package, version = one.point.dist.name, one.point.dist.version
        if isinstance(one, discovery.Plugin):
            problem, text = None, f"{one.key:{width}}  {one.name}: {one.summary}"
        else:
            problem, text = one.reason, str(one)
        facts = {"game": one.key, "package": package, "version": version, "problem": problem}
        lines.append(json.dumps(facts) if as_json else printable(f"{text} [{package} {version}]"))
    if as_json:
        return "\n".join(lines)
    for plugin in plugins:
        lines += [f"{plugin.key}: {clash}" for clash in key_clashes(action_keys(plugin.game))]
    return "\n".join(lines) or tr("No games are installed.")


def new_plugin(given: str) -> str:
    """Copy the tutorial's game into a folder, under that folder's name."""
    folder = Path(given).expanduser().resolve()
    name = re.sub(r"[\s._-]+", "-", folder.name.lower()).strip("-").removeprefix("gamerack-")
    if not re.fullmatch("[a-z0-9-]{1,60}", name):
        raise Refused(tr("A game is named after its folder, so use Latin letters, digits and -."))
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise Refused(tr("{folder} already exists, and is not an empty folder.", folder=given))
    if name == "host" or name in {point.name.lower() for point in discovery.installed()}:
        raise Refused(tr('The name "{game}" is taken. Choose another folder.', game=name))
    names = {
        "gamerack_lights": f"gamerack_{name.replace('-', '_')}",
        "Lights Out": name.replace("-", " ").title(),
        "lights": name,
    }

    def renamed(text: str) -> str:
        return re.sub("|".join(names), lambda found: names[found[0]], text)

    for source in (*_STARTER.rglob("*.py"), _STARTER / "pyproject.toml"):
        target = folder / renamed(source.relative_to(_STARTER).as_posix())
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(renamed(source.read_text("utf-8")), "utf-8")
    command = _typed("gamerack", "--install", given)
    return tr('Made the game "{game}". To install it: {command}', game=name, command=command)


def install(source: str) -> str:
    """Install a game, once it has been seen to load from a scratch folder."""
    path = Path(source).expanduser()
    is_url = bool(re.match(r"[\w+]{2,}://", source))
    if not (is_url or (source and path.exists())):  # a bare name could fetch a stranger's package
        raise Refused(tr("{source} is not a folder, a wheel or a URL.", source=source))
    source, is_folder = source if is_url else str(path.resolve()), not is_url and path.is_dir()
    print(printable(tr("Installing {source}", source=source)), file=sys.stderr, flush=True)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        _pip("install", "--no-deps", "--target", scratch, source)
        [package] = distributions(path=[scratch])
        games = _games_in(package)
        has_tests = is_folder and "test" in package.metadata.get_all("Provides-Extra", [])
        needs = [one for one in package.requires or () if _name(one) not in _OURS]
        pins = Path(scratch, "pins.txt")
        pins.write_text(_pins(but=package), "utf-8")
        if libraries := [one for one in needs if not re.search(r";.*\bextra\b", one)]:
            _pip("install", "--constraint", pins.name, "--target", "needs", *libraries, cwd=scratch)
        _try_loading(games, scratch)
        tools = [
            one.partition(";")[0]
            for one in needs
            if has_tests and re.search(r"extra == .test.$", one)
        ]
        if libraries or tools:
            _pip("install", "--constraint", pins.name, *libraries, *tools, cwd=scratch)
        _pip("install", "--no-deps", "--force-reinstall", *["--editable"] * is_folder, source)
    lines = [
        tr("Installed. To play: {command}", command=_typed("gamerack", game)) for game in games
    ]
    if is_folder:
        lines.append(tr("It runs from its folder, so keep that. Edits show at the next launch."))
    if has_tests:
        command = _typed(sys.executable, "-m", "pytest", source)
        lines.append(tr("To run its tests: {command}", command=command))
    return "\n".join(lines)


def uninstall(name: str) -> str:
    """Remove the package that has a game. What the player has stored is left."""
    points = entry_points(group=GROUP)
    packages = [one.dist for one in points if one.dist and one.name.lower() == name.lower()]
    if not packages:
        raise Refused(discovery.no_such_game(name, sorted({one.name.lower() for one in points})))
    # A part beside the bundle shares its files, so removing it would break the bundle.
    ours = {one.value for one in points if one.dist and _name(one.dist.name) in _OURS}
    others = [one for one in packages if ours.isdisjoint(at.value for at in one.entry_points)]
    if not others:
        raise Refused(tr("{game} comes with Gamerack, so it cannot be uninstalled.", game=name))
    games = [point.name for one in others for point in one.entry_points.select(group=GROUP)]
    _pip("uninstall", *(one.name for one in others))
    told = (
        tr("Uninstalled {game}. Its records and saved games are kept.", game=one) for one in games
    )
    return "\n".join(told)


def _games_in(package: Distribution) -> list[str]:
    """Name a package's games. Refuses if it has none, or would displace another package's."""
    games = [point.name.lower() for point in package.entry_points.select(group=GROUP)]
    if not games or _name(package.name) in _OURS:
        why = tr(
            '{package} is no plugin: it needs an entry point in "{group}".',
            package=package.name,
            group=GROUP,
        )
        raise Refused(_failure(why))
    for point in discovery.installed():
        if (
            point.name.lower() in games
            and point.dist
            and _name(point.dist.name) != _name(package.name)
        ):
            why = tr(
                '{package} already has a game called "{game}".',
                package=point.dist.name,
                game=point.name,
            )
            raise Refused(_failure(why))
    return games


def _try_loading(games: list[str], scratch: str) -> None:
    paths = [scratch, str(Path(scratch, "needs")), os.environ.get("PYTHONPATH", "")]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
    listed = _run([sys.executable, "-P", "-m", "gamerack", "--list", "--json"], env=env)
    for game in map(json.loads, re.findall(r'(?m)^{"game": .*', listed)):  # a game may print too
        if game["game"] in games and game["problem"]:
            cause = game["problem"].replace(scratch + os.sep, "")
            raise Refused(_failure(str(discovery.BrokenPlugin(game["game"], cause))))


def _pins(but: Distribution) -> str:
    """Hold each library that another package needs at its version, so that none of those breaks."""
    others = [one for one in distributions() if one.name and _name(one.name) != _name(but.name)]
    needed = {_name(need) for one in others for need in one.requires or ()}
    versions = {_name(one.name): one.version for one in reversed(others)}
    return "".join(f"{name}=={versions[name]}\n" for name in sorted(needed & versions.keys()))


def _pip(verb: str, *arguments: str, cwd: str | None = None) -> None:
    """Run this environment's own pip; or where it has none, as uv's have not, one from outside."""
    here, yes = ["--python", sys.executable], ["--yes"] * (verb == "uninstall")
    if find_spec("pip"):
        command = [sys.executable, "-P", "-m", "pip", verb, *yes]
    elif uv := shutil.which("uv") or os.environ.get("UV"):
        command = [uv, "pip", verb, *here]
    elif pip := shutil.which("pip3") or shutil.which("pip"):
        command = [pip, *here, verb, *yes]
    else:
        raise Refused(_failure(tr("This needs pip or uv, and neither was found.")))
    _run(
        [*command, "--quiet", *arguments], cwd, os.environ | {"PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    )


def _run(command: list[str], cwd: str | None = None, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, errors="replace")
    if done.returncode:
        lines = [line for line in done.stderr.splitlines() if line.strip()]
        raise Refused(_failure("\n".join(lines[-_LAST_LINES:])))
    return done.stdout


def _failure(why: str) -> str:
    return "\n".join([tr("That failed, and your games are as they were."), why])


def _name(requirement: str) -> str:
    """Give the package's name in a requirement, in its one spelling."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def _typed(*words: str) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
