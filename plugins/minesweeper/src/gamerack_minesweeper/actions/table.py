"""Each action's word, label and key."""

from typing import Any

from gamerack.api import Action, Context, Place, Reply, Suggestion
from gamerack_minesweeper.actions import playing
from gamerack_minesweeper.images import icon
from gamerack_minesweeper.language import narrowed, tr, tr_in
from gamerack_minesweeper.modes.dispatch import mode_of
from gamerack_minesweeper.rules.state import AnyState, Help

_TAKE_A_PATH = ("analyze", "board", "history", "insights", "player", "race", "save")


def _on_first_use(word: str, **fields: Any) -> Action[AnyState]:
    """Make an action that runs from `RUNNERS`, which loads much that a first screen can spare."""

    def run(state: AnyState, text: str, context: Context) -> Reply:
        from gamerack_minesweeper.actions.runners import RUNNERS

        return RUNNERS[word](state, text if word in _TAKE_A_PATH else narrowed(text), context)

    return Action(word=word, run=run, **fields)


def _optional(argument: str) -> str:
    return f"[{argument}]"


PLACES = (
    Place(
        name="learn",
        # Translators: these two are verbs, under small icons.
        label=tr_in("place", "Learn"),
        icon=icon("coach"),
        pages=("coach", "lessons", "days"),
        actions=("lesson", "puzzle", "practise", "drill", "next", "goal", "coached"),
    ),
    Place(name="progress", actions=("history", "insights", "player")),
    Place(
        name="analyse",
        label=tr_in("place", "Analyse"),
        icon=icon("analyse"),
        pages=("positions",),
        actions=("analyze",),
    ),
)
ACTIONS: tuple[Action[AnyState], ...] = (
    Action(
        word=Help.NUDGE.value,
        summary=tr("where to look next, and for what"),
        run=playing.nudge,
        # Translators: a noun
        label=tr("Hint"),
        key="H",
        icon=icon("hint"),
    ),
    Action(
        word=Help.HINT.value, summary=tr("a cell to reveal, with the reasoning"), run=playing.hint
    ),
    Action(
        word=Help.ODDS.value,
        summary=tr("the chance of a bomb under each hidden cell"),
        run=lambda state, _, context: mode_of(state).odds(context),
        # Translators: a button: show each cell's chance of a bomb
        label=tr("Odds"),
        key="O",
        icon=icon("odds"),
        stays=True,
    ),
    Action(
        word=Help.PEEK.value,
        summary=tr("show the whole board for a moment"),
        run=playing.peek,
        # Translators: a button: see the whole board for a moment
        label=tr("Peek"),
        key="Alt+P",
        numbered=True,
    ),
    Action(
        word=Help.CHEAT.value,
        summary=tr("swap to a board that is one move from a win"),
        run=lambda state, _, context: mode_of(state).cheat(context),
        # Translators: a button, and a verb
        label=tr("Cheat"),
        key="Alt+C",
        numbered=True,
    ),
    _on_first_use(
        word="coach",
        summary=tr("what to do next, and how far you have come in the course"),
        # Translators: a noun: the lessons, in their order
        label=tr("Course"),
        key="K",
    ),
    Action(
        word="learn",  # the name of its place, which people try first
        summary=tr("the same as coach"),
        run=lambda *_: Reply(then=Suggestion(label="", word="coach")),
    ),
    _on_first_use(
        word="daily",
        argument=_optional(tr_in("argument", "DATE")),
        summary=tr("play today's board, or practise a past day's"),
        label=tr("Play today's board"),
        with_levels=True,
    ),
    _on_first_use(
        word="days",
        summary=tr("your daily boards, your streak, and a line to share"),
        label=tr("Daily board"),
        key="Ctrl+D",
    ),
    _on_first_use(
        word="lessons",
        argument="[ratings]",
        summary=tr("list the lessons, from the rules to Expert's logic"),
        label=tr("Lessons"),
        key="Ctrl+K",
    ),
    _on_first_use(
        word="lesson",
        argument="[N]",
        summary=tr("start that lesson, or the first that is not done"),
    ),
    _on_first_use(word="goal", argument="N", summary=tr("play the game that ends that stage")),
    _on_first_use(
        word="coached",
        summary=tr("a game in which the coach stops each mistake"),
        label=tr("Coached game"),
        with_levels=True,
    ),
    _on_first_use(
        word="puzzle",
        argument=_optional(tr_in("argument", "PATTERN")),
        summary=tr("a mistake that is due, a puzzle at your level, or one of a pattern"),
        label=tr("Puzzles"),
        key="Ctrl+U",
    ),
    Action(
        word="next",
        summary=tr("the next puzzle, or the lesson's next board"),
        run=lambda state, _, context: mode_of(state).go_on(context),
    ),
    Action(
        word="why",
        summary=tr("why your last move in a lesson or a puzzle was right or wrong"),
        run=lambda state, _, context: mode_of(state).why(context),
    ),
    _on_first_use(
        word="practise",
        argument="[N]",
        summary=tr("a puzzle from this game's last mistake, or from that move"),
    ),
    _on_first_use(
        word="insights",
        argument=_optional(tr_in("argument", "FOLDER")),
        summary=tr("what to work on, at the level that you played last"),
        label=tr("What to work on"),
        key="Ctrl+I",
    ),
    _on_first_use(
        word="history",
        argument=_optional(tr_in("argument", "FOLDER")),
        summary=tr("all your games; with a folder, import its games first"),
    ),
    _on_first_use(
        word="player",
        argument=_optional(tr_in("argument", "NAME")),
        summary=tr("say which of the imported games are yours"),
    ),
    _on_first_use(
        word="bbbv",
        argument="[LOW-HIGH]",
        summary=tr("practise on a board whose 3BV is in that range"),
        label=tr("Practise by 3BV"),
        with_levels=True,
    ),
    _on_first_use(
        word="watch",
        argument="N",
        summary=tr("review the game that has this number in the history"),
    ),
    _on_first_use(
        word="drill",
        argument="[clicks]",
        summary=tr("a slow spot or a lost click from your own wins, against the clock"),
    ),
    _on_first_use(
        word="race",
        argument=_optional(tr_in("argument", "FILE")),
        summary=tr("play a won game's board against its pointer: this one's, or a replay file's"),
    ),
    _on_first_use(
        word="shortest",
        summary=tr("the fewest clicks that clear this finished game's board"),
    ),
    Action(
        word="look",
        argument=tr_in("argument", "CELL"),
        summary=tr("a cell and its neighbours"),
        run=playing.look,
    ),
    Action(
        word="frontier", summary=tr("the numbers that touch hidden cells"), run=playing.frontier
    ),
    Action(
        word="pencil",
        summary=tr("how to try out marks on hidden cells"),
        run=playing.about_the_pencil,
    ),
    _on_first_use(
        word="id",
        summary=tr("this board as one line, to share"),
        warning=tr("A board's ID tells where its bombs are."),
    ),
    _on_first_use(
        word="share",
        argument=tr_in("argument", "FORM"),
        # Translators: link, discord and text are typed, and stay English
        summary=tr("this board as a link, for discord, or as text"),
        label=tr("Share this board"),
        warning=tr("A shared board tells where its bombs are."),
    ),
    _on_first_use(
        word="positions",
        summary=tr("the ways to have a position analysed"),
        label=tr_in("place", "Analyse"),
        key="A",
    ),
    _on_first_use(
        word="analyze",
        argument=_optional(tr_in("argument", "FILE")),
        summary=tr(
            "edit this position, a file's, a screenshot's or a new one, with its odds and hint"
        ),
        label=tr("Analysis board"),
        key="Ctrl+B",
        warning=tr("The analysis board shows what is safe here."),
        in_viewer=True,
    ),
    _on_first_use(
        word="board",
        argument=tr_in("argument", "BOARD"),
        summary=tr("play a given board: a file, a game ID, a link or MBF in hex"),
        option=True,
    ),
    _on_first_use(
        word="save",
        argument=tr_in("argument", "FILE"),
        summary=tr("save the board: .txt, .mbf or .id"),
        warning=tr("A saved board shows where its bombs are."),
    ),
)
