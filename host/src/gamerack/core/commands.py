"""The host's own commands. Every front end's words, keys, menus and help come from here."""

from collections.abc import Callable, Iterable
from dataclasses import field
from enum import Enum, auto
from typing import Any, NamedTuple

from gamerack.api import Action, Game, Suggestion, printable
from gamerack.language import tr, tr_in
from gamerack.plugins.requirements import (
    ACTION_DIGITS,
    HOST_KEYS,
    HOST_WORDS,
    action_keys,
    plain_key,
)


class Do(Enum):
    """What a command does."""

    NEW = auto()
    RESTART = auto()
    LEVEL = auto()
    RESUME = auto()
    SAVED_GAMES = auto()
    PAUSE = auto()
    UNDO = auto()
    REDO = auto()
    STATUS = auto()
    HALL = auto()
    CLEAR_HALLS = auto()
    RESTORE_HALLS = auto()
    STATISTICS = auto()
    BESTS = auto()
    SESSION = auto()
    REVIEW = auto()
    NEXT_STEP = auto()
    PREVIOUS_STEP = auto()
    RECENT_GAMES = auto()
    OPEN_REPLAY = auto()
    SET = auto()
    HELP = auto()
    OTHER_GAMES = auto()
    QUIT = auto()
    PREFERENCES = auto()
    FULL_SCREEN = auto()
    CANCEL = auto()


class Phrase(NamedTuple):
    """A command as it is typed. A word in capitals is an argument; in brackets, an optional one."""

    form: str
    do: Do
    summary: str = ""  # its line in the help
    usage: str = ""  # how the help writes it, if not as its form

    @property
    def is_reserved(self) -> bool:
        """Whether it is the host's even if the game has a move of that form."""
        return self.form.isdigit() or self.form in HOST_WORDS


# Translators: in the help, it stands for what is typed after a command. One word.
_NAME = tr_in("argument", "NAME")
PHRASES = (
    Phrase("0", Do.CLEAR_HALLS),
    Phrase("1", Do.RESTART),
    Phrase("2", Do.NEW),
    Phrase("3", Do.HALL),
    Phrase("6", Do.QUIT),
    Phrase("7", Do.PREFERENCES),
    Phrase("restart", Do.RESTART),
    Phrase("new", Do.NEW),
    Phrase("level", Do.LEVEL),
    Phrase(
        "level NAME",
        Do.LEVEL,
        # Translators: what a command does, in the help. "alone" is with no name after it.
        tr("start a game at that level; alone, list the levels"),
        usage=f"level {_NAME}",
    ),
    Phrase("resume", Do.RESUME, tr("go back to the saved game")),
    # Translators: "number" is a verb: list them, each with a number.
    Phrase("resume list", Do.SAVED_GAMES, tr("number all the saved games")),
    # Translators: the saved game with the number that is typed.
    Phrase("resume N", Do.RESUME, tr("go back to that one")),
    Phrase("pause", Do.PAUSE, tr("stop the clock and hide the board, or carry on")),
    Phrase("undo", Do.UNDO, tr("take back a move, or play it again"), usage="undo, redo"),
    Phrase("redo", Do.REDO),
    Phrase("status", Do.STATUS, tr("the counters and the clock")),
    Phrase("restore", Do.RESTORE_HALLS),
    Phrase("stats", Do.STATISTICS, tr("your statistics")),
    Phrase("bests", Do.BESTS, tr("your personal bests at this level")),
    Phrase(
        "figures",
        Do.SESSION,
        tr("this game's live figures, and the games of this sitting"),
    ),
    Phrase("review", Do.REVIEW, tr("look back over this game")),
    Phrase("review N", Do.REVIEW, tr("the reasoning behind that note of the review")),
    Phrase("recent [N]", Do.RECENT_GAMES, tr("list your finished games, or review one")),
    Phrase(
        "set [NAME]", Do.SET, tr("list or change the settings, such as spoken mode"), usage="set"
    ),
    Phrase("help", Do.HELP, tr("this list"), usage="help, ?"),
    Phrase("?", Do.HELP),
    Phrase("quit", Do.QUIT, tr("leave; a game in progress is kept")),
    Phrase("exit", Do.QUIT),
)


class Shortcut(NamedTuple):
    """A command as a menu names it, with its keys in the window and its key in the full screen."""

    label: str
    keys: tuple[str, ...] = ()
    letter: str = ""


SHORTCUTS = {
    # Translators: a menu command: start a new game.
    Do.NEW: Shortcut(tr("New"), ("Alt+N", "F2"), "n"),
    # Translators: a menu command: play the same board again.
    Do.RESTART: Shortcut(tr("Restart"), ("Alt+R",), "r"),
    # Translators: a level of difficulty.
    Do.LEVEL: Shortcut(tr("Level"), (), "L"),
    Do.RESUME: Shortcut(tr("Resume saved game"), ("Ctrl+R",), "R"),
    Do.SAVED_GAMES: Shortcut(tr("Saved games"), ("Ctrl+Shift+R",)),
    # Translators: a menu command, so a verb.
    Do.PAUSE: Shortcut(tr("Pause"), ("P", "Pause"), "p"),
    Do.UNDO: Shortcut(tr("Undo"), ("Ctrl+Z",), "u"),
    Do.REDO: Shortcut(tr("Redo"), ("Ctrl+Shift+Z", "Ctrl+Y"), "U"),
    # Translators: have a screen reader speak the moves, the time and so on.
    Do.STATUS: Shortcut(tr("Say the counters"), ("F3",)),
    Do.HALL: Shortcut(tr("Hall of fame"), ("Alt+H",), "t"),
    Do.STATISTICS: Shortcut(tr("Statistics"), ("Ctrl+T",), "S"),
    Do.REVIEW: Shortcut(tr("Review this game"), ("Ctrl+E",), "v"),
    Do.RECENT_GAMES: Shortcut(tr("Recent games"), ("Ctrl+L",), "g"),
    Do.OPEN_REPLAY: Shortcut(tr("Open a replay")),
    Do.HELP: Shortcut(tr("Rules and controls"), ("F1",), "?"),
    Do.OTHER_GAMES: Shortcut(tr("Other games"), ("Ctrl+G",)),
    Do.QUIT: Shortcut(tr("Quit"), ("Alt+Q", "Ctrl+Q"), "q"),
    Do.PREFERENCES: Shortcut(tr("Preferences"), ("Alt+F",), "e"),
    # Translators: a menu command: make the window fill the screen.
    Do.FULL_SCREEN: Shortcut(tr("Full screen"), ("F11",)),
    Do.NEXT_STEP: Shortcut(tr("Next step of a proof"), ("N",), "."),
    Do.PREVIOUS_STEP: Shortcut(tr("Previous step"), ("B",), ","),
    Do.CANCEL: Shortcut(tr("Cancel or dismiss"), ("Esc",)),
}


def phrases_for(game: Game[Any]) -> list[Phrase]:
    """List the host's phrases, less those whose word this game uses for itself."""
    taken = {action.word for action in game.actions} | (set() if game.levels else {"level"})
    return [one for one in PHRASES if one.form.split()[0] not in taken]


def shortcuts_for(game: Game[Any], view_keys: Iterable[str] = ()) -> dict[Do, Shortcut]:
    """List the host's shortcuts, less the keys that this game uses for itself."""
    taken = set(map(plain_key, [*view_keys, *(key for _, key in action_keys(game))])) - HOST_KEYS
    return {
        do: one._replace(keys=tuple(key for key in one.keys if plain_key(key) not in taken))
        for do, one in SHORTCUTS.items()
        if game.levels or do is not Do.LEVEL
    }


def numbered_actions(game: Game[Any]) -> dict[str, Action[Any]]:
    return dict(zip(ACTION_DIGITS, (one for one in game.actions if one.numbered), strict=False))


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
