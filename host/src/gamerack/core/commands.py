"""The host's own commands. Every front end's words, keys, menus and help come from this."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

from gamerack.api import Action, Game
from gamerack.plugins.requirements import ACTION_DIGITS, action_keys, plain_key


class Do(Enum):
    NEW = auto()
    RESTART = auto()
    LEVEL = auto()
    RESUME = auto()
    SAVED_GAMES = auto()
    RESUME_ONE = auto()
    PAUSE = auto()
    UNDO = auto()
    REDO = auto()
    STATUS = auto()
    HALL = auto()
    CLEAR_HALLS = auto()
    RESTORE_HALLS = auto()
    STATISTICS = auto()
    BESTS = auto()
    SITTING = auto()
    REVIEW = auto()
    REVIEW_NOTE = auto()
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


class Place(Enum):
    """The parts of the window's menus. A game's own actions follow MOVES."""

    GAMES = auto()
    MOVES = auto()
    RECORDS = auto()
    PROGRAM = auto()
    PREFERENCES = auto()


class Argument(Enum):
    NONE = auto()
    OPTIONAL = auto()
    NEEDED = auto()

    def allows(self, text: str) -> bool:
        return self is not (Argument.NONE if text else Argument.NEEDED)


class Command(NamedTuple):
    """It is in the window if it has a label, and in the console if it has a digit or words."""

    do: Do
    label: str = ""
    keys: tuple[str, ...] = ()
    place: Place | None = None
    digit: str = ""
    digit_label: str = ""  # on the console's menu line
    words: tuple[str, ...] = ()
    argument: Argument = Argument.NONE  # what follows the words
    usage: str = ""  # how the console's help writes it, if not as its first words
    summary: str = ""  # its line in the console's help
    yields: bool = False  # it came after plugin API 1, so a game's own word or key comes first
    letter: str = ""  # its key in the full-screen terminal


_MORE = "\N{HORIZONTAL ELLIPSIS}"

COMMANDS = (
    Command(Do.NEW, "New", ("Alt+N", "F2"), Place.GAMES, "2", "New", letter="n"),
    Command(Do.RESTART, "Restart", ("Alt+R",), Place.GAMES, "1", "Restart", letter="r"),
    Command(
        Do.LEVEL,
        words=("level",),
        argument=Argument.OPTIONAL,
        usage="level NAME",
        summary="start a game at that level; alone, list the levels",
        letter="L",
        yields=True,
    ),
    Command(
        Do.RESUME,
        "Resume saved game",
        ("Ctrl+R",),
        Place.GAMES,
        words=("resume",),
        summary="go back to the saved game",
        letter="R",
    ),
    Command(
        Do.SAVED_GAMES,
        f"Saved games{_MORE}",
        ("Ctrl+Shift+R",),
        Place.GAMES,
        words=("resume list",),
        summary="number all the saved games",
        yields=True,
    ),
    Command(
        Do.RESUME_ONE,
        words=("resume",),
        argument=Argument.NEEDED,
        usage="resume N",
        summary="go back to that one",
        yields=True,
    ),
    Command(
        Do.PAUSE,
        "Pause",
        ("P", "Pause"),
        Place.GAMES,
        words=("pause",),
        summary="stop the clock and hide the board, or carry on",
        letter="p",
    ),
    Command(
        Do.UNDO,
        "Undo",
        ("Ctrl+Z",),
        Place.MOVES,
        words=("undo",),
        usage="undo, redo",
        summary="take back a move, or play it again",
        letter="u",
    ),
    Command(Do.REDO, "Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), Place.MOVES, words=("redo",), letter="U"),
    Command(Do.STATUS, words=("status",), summary="the counters and the clock"),
    Command(Do.STATUS, "Say the counters", ("F3",), yields=True),
    Command(Do.HALL, "Hall of fame", ("Alt+H",), Place.RECORDS, "3", "Hall", letter="t"),
    Command(Do.CLEAR_HALLS, digit="0"),
    Command(Do.RESTORE_HALLS, words=("restore",)),
    Command(
        Do.STATISTICS,
        "Statistics",
        ("Ctrl+T",),
        Place.RECORDS,
        words=("stats",),
        summary="your statistics",
        letter="S",
    ),
    Command(Do.BESTS, words=("bests",), summary="your personal bests at this level", yields=True),
    Command(
        Do.SITTING,
        words=("figures",),
        summary="this game's live figures, and the games of this sitting",
        yields=True,
    ),
    Command(
        Do.REVIEW,
        "Review this game",
        ("Ctrl+E",),
        Place.RECORDS,
        words=("review",),
        summary="look back over this game",
        letter="v",
    ),
    Command(
        Do.REVIEW_NOTE,
        words=("review",),
        argument=Argument.NEEDED,
        usage="review N",
        summary="the reasoning behind that note of the review",
        yields=True,
    ),
    Command(Do.RECENT_GAMES, "Recent games", ("Ctrl+L",), Place.RECORDS),
    Command(Do.OPEN_REPLAY, f"Open a replay{_MORE}", (), Place.RECORDS),
    Command(
        Do.SET,
        words=("set",),
        argument=Argument.OPTIONAL,
        summary="list or change the settings, such as spoken mode",
    ),
    Command(
        Do.HELP,
        "Rules and controls",
        ("F1",),
        Place.PROGRAM,
        words=("help", "?"),
        usage="help, ?",
        summary="this list",
        letter="?",
    ),
    Command(Do.OTHER_GAMES, "Other games", ("Ctrl+G",), Place.PROGRAM),
    Command(
        Do.QUIT,
        "Quit",
        ("Alt+Q", "Ctrl+Q"),
        Place.PROGRAM,
        "6",
        "Quit",
        words=("quit", "exit"),
        summary="leave; a game in progress is kept",
        letter="q",
    ),
    Command(
        Do.PREFERENCES,
        f"Preferences{_MORE}",
        ("Alt+F",),
        Place.PREFERENCES,
        "7",
        "Prefs",
        letter="e",
    ),
    Command(Do.FULL_SCREEN, "Full screen", ("F11",), Place.PREFERENCES),
    Command(Do.NEXT_STEP, "Next step of a proof", ("N",), yields=True, letter="."),
    Command(Do.PREVIOUS_STEP, "Previous step", ("B",), yields=True, letter=","),
    Command(Do.CANCEL, "Cancel or dismiss", ("Esc",)),
)


def commands_for(game: Game[Any], view_keys: Iterable[str] = ()) -> list[Command]:
    """The table, less the newer words and keys that this game uses for itself."""
    words = {action.word for action in game.actions}
    keys = {plain_key(key) for key in [*view_keys, *(key for _, key in action_keys(game))]}
    return [
        command._replace(
            words=tuple(word for word in command.words if word not in words),
            keys=tuple(key for key in command.keys if plain_key(key) not in keys),
        )
        if command.yields
        else command
        for command in COMMANDS
        if game.levels or command.do is not Do.LEVEL
    ]


def numbered_actions(game: Game[Any]) -> dict[str, Action[Any]]:
    return dict(zip(ACTION_DIGITS, (one for one in game.actions if one.numbered), strict=False))


def typed_command(commands: Iterable[Command], line: str) -> tuple[Command, str] | None:
    """The command that a line asks for, and what follows its words."""
    typed = line.split()
    for command in commands:
        for words in filter(None, (command.digit, *command.words)):
            count = words.count(" ") + 1
            if " ".join(typed[:count]).lower() == words:
                argument = " ".join(typed[count:])
                if command.argument.allows(argument):
                    return command, argument
    return None
