"""Practise on boards of a chosen 3BV."""

from gamerack.api import Context, Question, Reply, Suggestion
from gamerack_minesweeper.board.layout import Board, bbbv
from gamerack_minesweeper.dealing.by_bbbv import deal_within, parse_range
from gamerack_minesweeper.dealing.deal import lay_bombs
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.notation import setup_text
from gamerack_minesweeper.rules.preferences import chosen_terms
from gamerack_minesweeper.rules.state import AnyState

_SAMPLED = 20


def deal_by_bbbv(_: AnyState, text: str, context: Context) -> Reply:
    """Start such a board at the chosen level. With no range, ask, and offer the easy half."""
    terms = chosen_terms(context.preferences)
    grid = terms.shape.grid
    deal = Deal.SAFE if terms.deal is Deal.BLIND else terms.deal

    def lay(deal: Deal = deal) -> int:
        context.check()
        return lay_bombs(terms.shape, deal, grid.centre, context.random, context.check)

    if not text:
        usual = sorted(bbbv(grid, lay(Deal.OPENING), grid.full) for _ in range(_SAMPLED))
        offered = f"{usual[0]}-{usual[_SAMPLED // 2]}"
        question = Question(text=tr("3BV, from lowest to highest"), value=offered)
        return Reply(then=Suggestion(label=tr("Practise by 3BV"), word="bbbv", question=question))
    wanted = parse_range(text)
    board = Board(grid, deal_within(wanted, grid, lay, deal is Deal.NO_GUESS), grid.centre)
    terms = terms._replace(deal=deal, practice=f"{wanted[0]}-{wanted[-1]}")
    return Reply(setup=setup_text(terms, board, given=True))
