"""The host's own commands, and the one parser for typed lines.

Every front end's words, keys, menus and help come from here.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import field
from enum import Enum
from typing import Any, NamedTuple

from gamerack.api import Action, Game, Refused, Sheet, Suggestion, printable
from gamerack.core.run.run import Run
from gamerack.game.play import never
from gamerack.language import listed, narrowed, tr, tr_in
from gamerack.plugins.discovery import ACTION_DIGITS, HOST_KEYS, HOST_WORDS, action_keys, plain_key


class Shortcut(NamedTuple):
    """A command as a menu names it, with its keys in the window and its key in the full screen."""

    label: str
    keys: tuple[str, ...] = ()
    letter: str = ""


class Builtin(Enum):
    """A command of the host's. One with no shortcut can only be typed."""

    # Translators: a menu command: start a new game.
    NEW = Shortcut(tr("New"), ("Alt+N", "F2"), "n")
    # Translators: a menu command: play the same board again.
    RESTART = Shortcut(tr("Restart"), ("Alt+R",), "r")
    # Translators: a level of difficulty.
    LEVEL = Shortcut(tr("Level"), ("F4",), "L")
    RESUME = Shortcut(tr("Resume saved game"), ("Ctrl+R",), "R")
    SAVED_GAMES = Shortcut(tr("Saved games"), ("Ctrl+Shift+R",))
    # Translators: a menu command, so a verb.
    PAUSE = Shortcut(tr("Pause"), ("P", "Pause"), "p")
    UNDO = Shortcut(tr("Undo"), ("Ctrl+Z",), "u")
    REDO = Shortcut(tr("Redo"), ("Ctrl+Shift+Z", "Ctrl+Y"), "U")
    # Translators: have a screen reader speak the moves, the time and so on.
    STATUS = Shortcut(tr("Say the counters"), ("F3",))
    HALL = Shortcut(tr("Hall of fame"), ("Alt+H",), "t")
    STATISTICS = Shortcut(tr_in("place", "Progress"), ("Ctrl+T",), "S")
    REVIEW = Shortcut(tr("Review this game"), ("Ctrl+E",), "v")
    RECENT_GAMES = Shortcut(tr("Recent games"), ("Ctrl+L",), "g")
    OPEN_REPLAY = Shortcut(tr("Open a replay"))
    HELP = Shortcut(tr("Rules and controls"), ("F1",), "?")
    OTHER_GAMES = Shortcut(tr("Other games"), ("Ctrl+G",))
    QUIT = Shortcut(tr("Quit"), ("Alt+Q", "Ctrl+Q"), "q")
    PREFERENCES = Shortcut(tr("Preferences"), ("Alt+F",), "e")
    # Translators: a menu command: make the window fill the screen.
    FULL_SCREEN = Shortcut(tr("Full screen"), ("F11",))
    FOLD = Shortcut(tr("Show only the board"), ("F9",))
    NEXT_STEP = Shortcut(tr("Next step of a proof"), ("N",), ".")
    PREVIOUS_STEP = Shortcut(tr("Previous step"), ("B",), ",")
    CANCEL = Shortcut(tr("Cancel, or go back"), ("Esc",))
    NAMED_LEVEL = "named level"
    CLEAR_HALLS = "clear halls"
    RESTORE_HALLS = "restore halls"
    BESTS = "bests"
    SESSION = "session"
    SET = "set"
    ERASE = "erase"


class Phrase(NamedTuple):
    """A command as it is typed. A word in capitals is an argument; in brackets, an optional one."""

    form: str
    do: Builtin
    summary: str = ""  # its line in the help
    usage: str = ""  # how the help writes it, if not as its form

    @property
    def word(self) -> str:
        return self.form.split()[0]

    @property
    def is_reserved(self) -> bool:
        """Whether it is the host's even if the game has a move of that form."""
        return self.form.isdigit() or self.form in HOST_WORDS


ERASE = tr("Clear the pencil marks")
HOW_TO_RESUME = tr("Type resume, resume list, or resume and a number from that list.")
BY_EAR = ("look", "row", "frontier")  # without these actions, a listener has no board
_NAME = tr_in("argument", "NAME")
PHRASES = (
    Phrase("0", Builtin.CLEAR_HALLS),
    Phrase("1", Builtin.RESTART),
    Phrase("2", Builtin.NEW),
    Phrase("3", Builtin.HALL),
    Phrase("6", Builtin.QUIT),
    Phrase("7", Builtin.PREFERENCES),
    Phrase("restart", Builtin.RESTART),
    Phrase("new", Builtin.NEW),
    Phrase("level", Builtin.LEVEL),
    Phrase(
        "level NAME",
        Builtin.NAMED_LEVEL,
        # Translators: what a command does, in the help. "alone" is with no name after it.
        tr("start a game at that level; alone, list the levels"),
        usage=f"level {_NAME}",
    ),
    Phrase("resume", Builtin.RESUME, tr("go back to the saved game")),
    # Translators: "number" is a verb: list them, each with a number.
    Phrase("resume list [N]", Builtin.SAVED_GAMES, tr("number the saved games"), "resume list"),
    # Translators: the saved game with the number that is typed.
    Phrase("resume N", Builtin.RESUME, tr("go back to that one")),
    Phrase("pause", Builtin.PAUSE, tr("stop the clock and hide the board, or carry on")),
    Phrase("undo", Builtin.UNDO, tr("take back a move, or play it again"), usage="undo, redo"),
    Phrase("redo", Builtin.REDO),
    Phrase("erase", Builtin.ERASE, tr("clear the pencil marks")),
    Phrase("status", Builtin.STATUS, tr("the counters and the clock")),
    Phrase("restore", Builtin.RESTORE_HALLS),
    Phrase("stats", Builtin.STATISTICS, tr("your statistics")),
    Phrase("progress", Builtin.STATISTICS),
    Phrase("bests", Builtin.BESTS, tr("your personal bests at this level")),
    Phrase(
        "figures",
        Builtin.SESSION,
        tr("this game's live figures, and the games of this sitting"),
    ),
    Phrase("review", Builtin.REVIEW, tr("look back over this game")),
    Phrase("review N", Builtin.REVIEW, tr("the reasoning behind that note of the review")),
    Phrase("recent [N]", Builtin.RECENT_GAMES, tr("list your finished games, or review one")),
    Phrase(
        "set [NAME]",
        Builtin.SET,
        tr("list or change the settings, such as spoken mode"),
        usage="set",
    ),
    Phrase("help", Builtin.HELP, tr("this list"), usage="help, ?"),
    Phrase("help WORD", Builtin.HELP),
    Phrase("?", Builtin.HELP),
    Phrase("quit", Builtin.QUIT, tr("leave; a game in progress is kept")),
    Phrase("exit", Builtin.QUIT),
)


SHORTCUTS = {one: one.value for one in Builtin if isinstance(one.value, Shortcut)}


def phrases_for(game: Game[Any]) -> list[Phrase]:
    """List the host's phrases, less those that this game has no use for, or whose word it takes."""
    taken = {action.word for action in game.actions}
    needs = {
        Builtin.LEVEL: game.levels,
        Builtin.NAMED_LEVEL: game.levels,
        Builtin.ERASE: game.rules.pencil,
    }
    return [one for one in PHRASES if needs.get(one.do, True) and one.word not in taken]


def shortcuts_for(game: Game[Any], view_keys: Iterable[str] = ()) -> dict[Builtin, Shortcut]:
    """List the host's shortcuts, less the keys that this game uses for itself."""
    taken = set(map(plain_key, [*view_keys, *(key for _, key in action_keys(game))])) - HOST_KEYS
    capitals = {key.upper() for _, key in action_keys(game)}  # on the full screen
    return {
        do: Shortcut(
            one.label,
            tuple(key for key in one.keys if plain_key(key) not in taken),
            "" if one.letter in capitals else one.letter,
        )
        for do, one in SHORTCUTS.items()
        if do is not Builtin.LEVEL or not all(one.display for one in game.preferences)
    }


def numbered_actions(game: Game[Any]) -> dict[str, Action[Any]]:
    return dict(zip(ACTION_DIGITS, (one for one in game.actions if one.numbered), strict=False))


def usage_line(run: Run) -> str:
    """Say how to move and how to get help; and to a listener, how to hear the board."""
    told, words = [run.game.console.usage], {one.word for one in run.game.actions}
    if run.spoken and (by_ear := [one for one in BY_EAR if one in words]):
        told.append(tr("To hear the board, type {words}.", words=listed(by_ear, either=True)))
    return " ".join([*told, tr("Type ? for help.")])


def menu_line(game: Game[Any]) -> str:
    """Write the console's line of digits."""
    labels = {
        # Translators: these five share one line with two more, so keep each to a short word.
        "1": tr_in("console menu", "Restart"),
        "2": tr_in("console menu", "New"),
        # Translators: short for "Hall of fame".
        "3": tr_in("console menu", "Hall"),
        "6": tr_in("console menu", "Quit"),
        # Translators: short for "Preferences".
        "7": tr_in("console menu", "Prefs"),
    }
    labels |= {digit: action.label for digit, action in numbered_actions(game).items()}
    return printable(" ".join(f"{digit}){label}" for digit, label in sorted(labels.items())))


class Callback(Suggestion):
    """A button of the host's own, which makes a call. Its word, if any, is what could be typed."""

    call: Callable[[], object] = field(compare=False)  # so that an unchanged sheet is equal
    word: str = ""


class ByLevel(Sheet):
    """The page of one level. `levels` lead to each level that has games, and `at` is this one."""

    levels: Sequence[Callback]
    at: int
    level: str


class TypedCommand(NamedTuple):
    phrase: Phrase
    arguments: list[str]


class TypedAction(NamedTuple):
    action: Action[Any]
    argument: str


def parse_line(run: Run, line: str) -> TypedCommand | TypedAction | None:
    """Work out what a line asks for. None means that it is for the game to read as moves."""
    typed = typed_command(phrases_for(run.game), line)
    rubs_out = typed and typed.phrase.do is Builtin.UNDO and run.play.pencil[1:]
    if typed and (typed.phrase.is_reserved or rubs_out or not takes(run, line)):
        return typed
    word, argument, *_ = [*line.split(maxsplit=1), "", ""]
    actions = {action.word: action for action in run.game.actions} | numbered_actions(run.game)
    action, switch = actions.get(narrowed(word).lower()), narrowed(argument).lower()
    if action and action.stays and switch in ("on", "off"):
        return TypedAction(action, switch)
    if action and (action.argument or not argument):
        return TypedAction(action, argument)  # as it was typed, since it may name a file
    return None


def typed_command(phrases: Iterable[Phrase], line: str) -> TypedCommand | None:
    """Find the host's command that a line is."""
    typed = narrowed(line).split()
    for phrase in phrases:
        words = [word for word in phrase.form.split() if not word.isupper()]
        takes_one, argument = words != phrase.form.split(), " ".join(typed[len(words) :])
        fits = takes_one == bool(argument) or "[" in phrase.form
        if fits and [word.lower() for word in typed[: len(words)]] == words:
            return TypedCommand(phrase, [argument] if takes_one else [])
    return None


def requests_in(run: Run, line: str) -> list[str]:
    """Have the game split a line into requests. Raises Refused if it is malformed."""
    parse, line = run.game.console.parse, narrowed(line)
    return list(parse(run.play.state, line)) if parse else [line]


def is_a_move(run: Run, line: str) -> bool:
    """Return whether the game itself has a use for a line."""
    try:
        run.game.rules.interpret(run.play.state, requests_in(run, line)[0], run.context()(never))
    except Exception:
        return False
    return not run.play.status.over


def takes(run: Run, word: str) -> bool:
    """Return whether the game has a move of its own by one of the host's words."""
    return is_a_move(run, word) and not is_a_move(run, "zqxj")  # or it takes any line at all


def typed_number(text: str, refusal: str) -> int | None:
    """Read the number after a command, if there is one. It may be in the brackets of a list."""
    text = text.removeprefix("[").removesuffix("]")
    if text and not (text.isdecimal() and len(text) < 9):
        raise Refused(refusal)
    return int(text) if text else None
