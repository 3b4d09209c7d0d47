"""Open a given board or an analysis board, and save or share the one in play."""

import re

from gamerack.api import (
    Answer,
    CardBlock,
    Context,
    Offer,
    Outcome,
    Question,
    Refused,
    Reply,
    Sheet,
    Suggestion,
    TextBlock,
    TextStyle,
    printable,
)
from gamerack_minesweeper.board.grid import grid_of
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.reading import Reading
from gamerack_minesweeper.coach.analysis.loading import open_position
from gamerack_minesweeper.coach.shown import days_of
from gamerack_minesweeper.formats.boards import (
    board_bytes,
    board_file,
    load_board,
    names_a_file,
    unquoted,
)
from gamerack_minesweeper.formats.discord import warning_about
from gamerack_minesweeper.formats.game_id import write_id
from gamerack_minesweeper.formats.positions import mine_text
from gamerack_minesweeper.language import narrowed, tr, tr_in
from gamerack_minesweeper.modes.dispatch import mode_of
from gamerack_minesweeper.rules import editor
from gamerack_minesweeper.rules.notation import setup_text
from gamerack_minesweeper.rules.preferences import chosen_terms
from gamerack_minesweeper.rules.state import AnyState

_SHARED_FORMS = ("link", "discord", "text")
_NEW_SIDE = 9


def open_board(_: AnyState, source: str, context: Context) -> Reply:
    if not source.strip():
        raise Refused(tr("Give a board: a file, a game ID or a link."))
    try:
        board = load_board(source)
    except Refused as error:
        try:
            reply = open_position(source, context)
        except Refused as refusal:
            is_prose = not (names_a_file(source) or re.search(r"[\d*|]", source))
            if is_prose and not context.in_console:  # pasted, perhaps for a screenshot
                told = tr("That was text with no board in it. Copy a screenshot, and paste again.")
                raise Refused(told) from None
            raise (refusal if refusal.offers and not context.in_console else error) from None
        if context.in_console:
            # Translators: analyze is typed, and stays English
            advice = tr("It is a position, which analyze opens.")
            raise Refused(f"{error}\n{advice}") from None
        return reply
    terms = chosen_terms(context.preferences, board.shape)
    day = "".join(days_of([board], context))  # the host notes a daily board as it is shown
    setup = setup_text(terms._replace(daily=day), board, given=True)
    told = tr("This is a daily board, so opening it makes your attempt at it assisted.")
    if day and context.has_cursor:
        raise Refused(told, offers=[Offer(label=tr("Open it"), setup=setup)])
    return Reply(setup=setup, message=told if day else "")


def open_analysis(state: AnyState, text: str, context: Context) -> Reply:
    """Open the position in sight, a file's, a picture's or a pasted one; or for `new`, a blank."""
    mode, text = mode_of(state), text.strip()
    if unquoted(narrowed(text)).lower() == "new":
        return Reply(setup=editor.blank(grid_of(_NEW_SIDE, _NEW_SIDE), 0))
    if reply := mode.analyze(narrowed(text), context):
        return reply
    if text:
        return open_position(text, context, mode.edited)
    position = state.position  # as it stood before any last, fatal move
    return Reply(
        setup=editor.setup_of(Reading(position)),
        message=editor.USAGE if context.in_console and position.revealed else "",
        assists=bool(position.revealed) and mode.display().outcome is Outcome.PLAYING,
        assisted_by=tr_in("assisted by", "the analysis board"),
    )


def save_board(state: AnyState, path: str, _: Context) -> Reply:
    if not path:
        raise Refused(tr("Give a file to save the board in, ending in .txt, .mbf or .id."))
    file = board_file(_dealt(state), path)
    return Reply(
        message=printable(tr("Saved the board as {file}.", file=path)),
        file=file,
        assists=True,
        assisted_by=tr_in("assisted by", "saving the board"),
    )


def identify(state: AnyState, _: str, __: Context) -> Reply:
    if seen := mode_of(state).edited:
        return _as_text(seen)
    return Reply(
        detail=write_id(_dealt(state)),
        assists=True,
        assisted_by=tr_in("assisted by", "the board's ID"),
    )


def share(state: AnyState, form: str, context: Context) -> Reply:
    if context.has_cursor and not form:
        return Reply(
            sheet=_ways_to_share(state),
            assists=True,
            assisted_by=tr_in("assisted by", "sharing the board"),
        )
    if (form := form.lower()) not in _SHARED_FORMS:
        raise Refused(tr("Type share and one of: {words}.", words=", ".join(_SHARED_FORMS)))
    if seen := mode_of(state).edited:
        return _as_text(seen)
    text = board_bytes(_dealt(state), form).decode().rstrip()
    warning = warning_about(text) if form == "discord" else ""
    return Reply(
        message=warning,
        detail=text,
        assists=True,
        assisted_by=tr_in("assisted by", "sharing the board"),
    )


def _ways_to_share(state: AnyState) -> Sheet:
    if seen := mode_of(state).edited:
        return Sheet(
            title=tr("Share this board"),
            blocks=[TextBlock(text=_as_text(seen).detail, style=TextStyle.TO_COPY)],
        )
    board, cards = _dealt(state), []
    for form, title in (
        ("id", tr("As an ID, for Gamerack")),
        ("link", tr("As a link")),
        ("discord", tr("For Discord")),
    ):
        try:
            text = board_bytes(board, form).decode().rstrip()
        except Refused as error:  # the board is too large for this form
            blocks = [TextBlock(text=str(error))]
        else:
            blocks = [TextBlock(text=text, style=TextStyle.TO_COPY)]
            blocks += (
                [TextBlock(text=warning)]
                if form == "discord" and (warning := warning_about(text))
                else []
            )
        cards.append(CardBlock(title=title, blocks=blocks))
    file = Question(text=tr("Save the board"), answer=Answer.FILE, value="board.txt")
    return Sheet(
        title=tr("Share this board"),
        blocks=cards,
        buttons=[Suggestion(label=tr("Save the board"), word="save", question=file)],
    )


def _as_text(seen: Reading) -> Reply:
    return Reply(detail=mine_text(seen.position, seen.shown_bombs).rstrip())


def _dealt(state: AnyState) -> Board:
    if (board := mode_of(state).game().dealt) is None:
        raise Refused(tr("There is no board yet: the bombs are laid at the first reveal."))
    return board
