"""Turn what a player asks for into a setup or a move, dealing the bombs when that is due.

A request is a verb and a cell: `play` reveals or chords, as suits the cell; `reveal` and `chord`
do only that; `flag` toggles a flag; `cycle` goes from flag to question mark to nothing.
"""

from gamerack.api import Context, Offer, Refused
from gamerack_minesweeper.board.grid import Cell, Mask, has
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.dealing.deal import lay_bombs
from gamerack_minesweeper.dealing.scatter import Deal, Logic
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.moves import chord_targets, fill_targets
from gamerack_minesweeper.rules.notation import setup_text
from gamerack_minesweeper.rules.preferences import AUTO_FLAG, chosen_terms, is_on
from gamerack_minesweeper.rules.state import State, WinBy


def new(context: Context) -> str:
    terms = chosen_terms(context.preferences)
    if terms.deal is not Deal.BLIND:
        return setup_text(terms)
    bombs = lay_bombs(terms.shape, terms.deal, 0, context.random)
    return setup_text(terms, Board(terms.shape.grid, bombs))


def interpret(state: State, request: str, context: Context) -> str | None:
    verb, _, name = request.partition(" ")
    if verb not in ("play", "reveal", "chord", "flag", "cycle"):
        raise Refused(tr('"{text}" is not a move.', text=request[:40]))
    try:
        cell = state.grid.parse(name)
    except ValueError as error:
        raise Refused(str(error)) from None
    name = state.grid.name(cell)
    if has(state.revealed, cell):
        if verb in ("play", "chord") and (targets := chord_targets(state, cell)):
            return f"chord {name}{_rulings(state, targets, context)}"
        fills = verb not in ("flag", "cycle") and is_on(context.preferences, AUTO_FLAG)
        if fills and (cells := fill_targets(state, cell)):
            _need_flags(state, cells.bit_count())
            return f"fill {name}"
        return None
    if verb in ("flag", "cycle"):
        return f"{_next_mark(state, cell, cycle=verb == 'cycle')} {name}"
    if verb == "chord" or has(state.flags, cell):
        return None
    if state.terms.daily and state.start not in (None, cell) and not state.revealed:
        start = state.grid.name(state.start or 0)
        raise Refused(
            tr(
                "Start at {cell}, the marked cell. From there, this board needs no guess.",
                cell=start,
            )
        )
    if state.bombs:
        return f"reveal {name}{_rulings(state, 1 << cell, context)}"
    return f"reveal {name} {deal_for(state, cell, context, f'reveal {name}'):x}"


def _rulings(state: State, asked: Mask, context: Context) -> str:
    if not state.bombs_may_move:
        return ""
    from gamerack_minesweeper.rules.guesses import rulings_text

    return rulings_text(state, asked, context)


def deal_for(state: State, first: Cell, context: Context, request: str = "") -> int:
    """Deal the bombs for a first reveal. If there are none, offer games that play `request`."""
    terms = state.terms
    if terms.deal is not Deal.NO_GUESS:
        return lay_bombs(terms.shape, terms.deal, first, context.random)
    from gamerack_minesweeper.dealing.graded import GradeError
    from gamerack_minesweeper.dealing.no_guess import NoGuessError

    try:
        return lay_bombs(terms.shape, terms.deal, first, context.random, context.check, terms.logic)
    except (NoGuessError, GradeError) as error:
        ungraded = terms._replace(logic=Logic.ANY)
        ordinary = ungraded._replace(deal=Deal.OPENING)
        ways = [(tr("Play an ordinary board, which may need a guess"), ordinary)]
        if isinstance(error, GradeError):
            ways.insert(0, (tr("Play a no-guess board of any logic"), ungraded))
        elif error.workable:
            fewer = terms._replace(shape=terms.shape._replace(bombs=error.workable))
            # Translators: {shape} is such as 9x9x10
            ways.insert(0, (tr("Play a no-guess {shape} board", shape=fewer.shape), fewer))
        offers = [Offer(label=label, setup=setup_text(way), request=request) for label, way in ways]
        raise Refused(str(error), offers=offers) from None


def _next_mark(state: State, cell: Cell, cycle: bool) -> str:
    if has(state.flags, cell):
        return "question" if cycle else "clear"
    if cycle and has(state.questions, cell):
        return "clear"
    _need_flags(state, 1)
    return "flag"


def _need_flags(state: State, count: int) -> None:
    if state.terms.win_by is WinBy.FLAGS:
        if not state.revealed:
            raise Refused(tr("Reveal a cell before you place a flag."))
        if state.flag_count + count > state.bomb_total:
            raise Refused(tr("No flags left: take one back first."))
