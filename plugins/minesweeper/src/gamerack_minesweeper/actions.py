"""What a player can ask for besides a move. Heavy modules load when they are first needed."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

from gamerack.api import Action, Context, Outcome, Refused, Reply, printable
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.coach import spoken
from gamerack_minesweeper.coach.overlays import Chances, Peek, Sketch
from gamerack_minesweeper.images import icon
from gamerack_minesweeper.rules.notation import setup_text
from gamerack_minesweeper.rules.preferences import chosen_terms
from gamerack_minesweeper.rules.requests import deal_for
from gamerack_minesweeper.rules.state import State

_SHARED_FORMS = ("link", "discord", "text")
_COACH = "gamerack_minesweeper.coach"


def peek(state: State, _: str, context: Context) -> Reply:
    _refuse_if_editing(state)
    move = None
    if not state.bombs:
        centre = state.grid.centre
        state = state.with_bombs(deal_for(state, centre, context))
        move = f"deal {state.grid.name(centre)} {state.bombs:x}"
    detail = spoken.bombs_sentence(state) if context.spoken else ""
    return Reply(move=move, overlay=Peek(), detail=detail, assists=True)


def cheat(state: State, _: str, context: Context) -> Reply:
    _refuse_if_editing(state)
    if state.drill:
        raise Refused("Cheat is for games. Ask for a hint instead.")
    detail = "Only A1 and A2 are hidden, and the bomb is at A1." if context.spoken else ""
    return Reply(move="cheat", detail=detail, assists=True)


def nudge(state: State, _: str, context: Context) -> Reply:
    """Asked for again while it is showing, it gives the answer."""
    nudged = isinstance(context.overlay, Sketch) and context.overlay.is_nudge
    return replace(_hint(state, context, in_full=nudged), assisted_by="a hint")


def hint(state: State, _: str, context: Context) -> Reply:
    return replace(_hint(state, context, in_full=True), assisted_by="a hint")


def _hint(state: State, context: Context, in_full: bool) -> Reply:
    from gamerack_minesweeper.coach import hints
    from gamerack_minesweeper.solver.explaining.hints import hint

    if state.editing:
        return _analysed(state, context)
    _refuse_if_over(state)
    grid, position = state.grid, state.position
    if state.start is not None or not state.bombs:
        cell, why = grid.centre, "is safe, like any other cell: the first reveal always is."
        if state.start is not None:
            cell, why = state.start, "is safe: it is this board's starting cell."
        sketch = Sketch(safe=frozenset([cell]), target=cell)
        return Reply(message=f"{grid.name(cell)} {why}", overlay=sketch, assists=True)
    if state.drill:
        from gamerack_minesweeper.coach.training.drills import drill_hint

        found = drill_hint(state, state.drill, context.check)
    else:
        found = hint(position, state.last, context.check)
    assert found  # a game that goes on has a safe cell left
    if in_full:
        return hints.answer(position, found, state.last)
    return hints.nudge(position, found, "press H again" if context.has_cursor else "type hint")


def odds(state: State, _: str, context: Context) -> Reply:
    from gamerack_minesweeper.coach.hints import odds_in_text
    from gamerack_minesweeper.solver.explaining.advice import Advice
    from gamerack_minesweeper.solver.explaining.hints import hint
    from gamerack_minesweeper.solver.odds.chances import odds

    if state.editing:
        return _analysed(state, context)
    _refuse_if_over(state)
    if not state.bombs:
        raise Refused("There are no odds yet: the first reveal is always safe.")
    position = state.position
    found = odds(position, context.check)
    message = "These are the chances of a bomb, in per cent."
    if not found.exact:
        message += " They are not exact: this position is past the work limit."
    advice = None if found.safe else hint(position, state.last, context.check)
    best = advice.cell if isinstance(advice, Advice) else None
    if best is not None:
        message += f" The best guess is {state.grid.name(best)}."
    return Reply(
        message=message,
        detail=odds_in_text(position, found, context),
        overlay=Chances(found, best),
        assists=True,
        assisted_by="the odds",
    )


def open_board(_: State, source: str, context: Context) -> Reply:
    from gamerack_minesweeper.formats.boards import load_board, unquoted

    if not source.strip():
        raise Refused("Give a board: a file, a game ID or a link.")
    try:
        board = load_board(source)
    except Refused as error:
        from gamerack_minesweeper.coach.analysis import position_setup

        try:
            setup = position_setup(unquoted(source))
        except Refused:
            raise error from None
        if context.in_console:
            raise Refused(f"{error}\nIt is a position, which analyze opens.") from None
        return Reply(setup=setup)
    terms = chosen_terms(context.preferences, board.shape)
    return Reply(setup=setup_text(terms, board, given=True))


def save_board(state: State, path: str, _: Context) -> Reply:
    from gamerack_minesweeper.formats.boards import board_file

    if not path:
        raise Refused("Give a file to save the board in, ending in .txt, .mbf or .id.")
    file = board_file(_dealt(state), path)
    return Reply(
        message=printable(f"Saved the board as {path}."),
        file=file,
        assists=True,
        assisted_by="saving the board",
    )


def identify(state: State, _: str, __: Context) -> Reply:
    from gamerack_minesweeper.formats.game_id import write_id

    if state.editing:
        return Reply(detail=_position_text(state))
    return Reply(detail=write_id(_dealt(state)), assists=True, assisted_by="the board's ID")


def _later(module: str, name: str) -> Callable[[State, str, Context], Reply]:
    def run(state: State, text: str, context: Context) -> Reply:
        reply: Reply = getattr(import_module(f"{_COACH}.{module}"), name)(state, text, context)
        return reply

    return run


def share(state: State, form: str, _: Context) -> Reply:
    from gamerack_minesweeper.formats.boards import board_bytes

    if (form := form.lower()) not in _SHARED_FORMS:
        raise Refused(f"Type share and one of: {', '.join(_SHARED_FORMS)}.")
    if state.editing:
        return Reply(detail=_position_text(state))
    text = board_bytes(_dealt(state), form).decode().rstrip()
    return Reply(detail=text, assists=True, assisted_by="sharing the board")


def _position_text(state: State) -> str:
    from gamerack_minesweeper.formats.positions import mine_text

    if not state.bomb_total:
        raise Refused("A position needs its bomb total before it can be shared.")
    return mine_text(state.position, state.exploded).rstrip()


def _analysed(state: State, context: Context) -> Reply:
    from gamerack_minesweeper.coach.analysis import comment

    note = comment(state, context)
    return Reply(message=note.text, overlay=note.overlay, steps=note.steps)


def _refuse_if_editing(state: State) -> None:
    if state.editing:
        raise Refused("An analysis board has no bombs laid.")


def _dealt(state: State) -> Board:
    _refuse_if_editing(state)
    if state.dealt is None:
        raise Refused("There is no board yet: the bombs are laid at the first reveal.")
    return state.dealt


def _refuse_if_over(state: State) -> None:
    if state.outcome is not Outcome.PLAYING:
        raise Refused("The game is over; its review tells how it went.")


ACTIONS: tuple[Action[State], ...] = (
    Action(
        word="nudge",
        summary="where to look next, and for what",
        run=nudge,
        label="Hint",
        key="H",
        icon=icon("hint"),
    ),
    Action(word="hint", summary="a cell to reveal, with the reasoning", run=hint),
    Action(
        word="odds",
        summary="the chance of a bomb under each hidden cell",
        run=odds,
        label="Odds",
        key="O",
        icon=icon("odds"),
        stays=True,
    ),
    Action(
        word="peek",
        summary="show the whole board for a moment",
        run=peek,
        label="Peek",
        key="Alt+P",
        numbered=True,
    ),
    Action(
        word="cheat",
        summary="swap to a board that is one move from a win",
        run=cheat,
        label="Cheat",
        key="Alt+C",
        numbered=True,
    ),
    Action(
        word="daily",
        argument="[DATE]",
        summary="play today's board, or practise a past day's",
        run=_later("days", "play"),
    ),
    Action(
        word="days",
        summary="your daily boards, your streak, and a line to share",
        run=_later("days", "look_back"),
        label="Daily board\N{HORIZONTAL ELLIPSIS}",
        key="Ctrl+D",
        with_levels=True,
    ),
    Action(
        word="lessons",
        summary="list the lessons, from the rules to Expert's logic",
        run=_later("training.lessons", "list_lessons"),
        label="Lessons\N{HORIZONTAL ELLIPSIS}",
        key="Ctrl+K",
        with_levels=True,
    ),
    Action(
        word="lesson",
        argument="[N]",
        summary="start that lesson, or the first that is not done",
        run=_later("training.lessons", "start_lesson"),
    ),
    Action(
        word="puzzle",
        argument="[PATTERN]",
        summary="a mistake that is due, a puzzle at your level, or one of a pattern",
        run=_later("training.practice", "start_puzzle"),
        label="Puzzles",
        key="Ctrl+U",
        with_levels=True,
    ),
    Action(
        word="next",
        summary="the next puzzle, or the lesson's next board",
        run=_later("training.practice", "go_on"),
    ),
    Action(
        word="practise",
        argument="[N]",
        summary="a puzzle from this game's last mistake, or from that move",
        run=_later("training.practice", "practise"),
    ),
    Action(
        word="insights",
        argument="[FOLDER]",
        summary="why you lose, and what to practise; a folder adds its replays",
        run=_later("training.looking_back", "show_insights"),
        label="Insights\N{HORIZONTAL ELLIPSIS}",
        key="Ctrl+I",
        with_levels=True,
    ),
    Action(word="look", argument="CELL", summary="a cell and its neighbours", run=spoken.look),
    Action(word="frontier", summary="the numbers that touch hidden cells", run=spoken.frontier),
    Action(
        word="id",
        summary="this board as one line, to share",
        run=identify,
        warning="A board's ID tells where its bombs are.",
    ),
    Action(
        word="share",
        argument="FORM",
        summary="this board as a link, for discord, or as text",
        run=share,
        warning="A shared board tells where its bombs are.",
    ),
    Action(
        word="analyze",
        argument="[FILE]",
        summary="edit this position, a file's, or a new one, with its odds and hint",
        run=_later("analysis", "open_analysis"),
        label="Analysis board",
        key="Ctrl+B",
        warning="The analysis board shows what is safe here.",
        in_viewer=True,
    ),
    Action(
        word="board",
        argument="BOARD",
        summary="play a given board: a file, a game ID, a link or MBF in hex",
        run=open_board,
        option=True,
    ),
    Action(
        word="save",
        argument="FILE",
        summary="save the board: .txt, .mbf or .id",
        run=save_board,
        warning="A saved board shows where its bombs are.",
    ),
)
