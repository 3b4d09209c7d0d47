"""Choose the next drill of a set, and set it up.

A puzzle is one of the player's own mistakes, or one at their level. A drill for speed is cut from
the slow spots and the lost clicks of their own wins.
"""

from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from gamerack.api import Context, Outcome, Refused, Reply
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.coach.clicks.in_sight import fewest_in_sight
from gamerack_minesweeper.coach.history import pace, spots, studies
from gamerack_minesweeper.coach.history.spots import Spot
from gamerack_minesweeper.coach.history.study import mistake_at
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.coach.puzzles import deck, ratings
from gamerack_minesweeper.coach.puzzles.cutouts import TURNS, Cutout
from gamerack_minesweeper.coach.puzzles.mistakes import Mistake, puzzle_of
from gamerack_minesweeper.coach.puzzles.patterns import Puzzle, guessing_puzzle_near, puzzle_near
from gamerack_minesweeper.coach.skills import GUESS, SKILLS, parse_skill
from gamerack_minesweeper.coach.speed import parts
from gamerack_minesweeper.coach.training.path import read_standing
from gamerack_minesweeper.coach.walkthrough import final_state
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.drill import (
    Aim,
    Controls,
    Drill,
    OwnMistake,
    RatedPuzzle,
    Results,
    SlowSpot,
    setup_of,
)
from gamerack_minesweeper.rules.notation import is_a_game
from gamerack_minesweeper.rules.state import AnyState, State, Terms, WinBy
from gamerack_minesweeper.rules.status import level
from gamerack_minesweeper.solver.explaining.steps import Pattern
from gamerack_minesweeper.solver.odds.chances import odds

# So much of the backlog is studied before each drill, which keeps the wait unnoticed.
_GAMES_BEFORE_A_PUZZLE, _GAMES_BEFORE_A_SPOT, _LONGEST_GAME = 2, 5, 1000
_MOST_TRIED, _CLICKS_WORTH_A_DRILL = 15, 4


def start_puzzle(
    text: str, context: Context, last: Drill | None = None, earlier: Results = ()
) -> Reply:
    """Start a set of puzzles, or go on with the one that has had these results.

    The mistake that the `last` drill was made from is not set twice in a row.
    """
    asked = parse_skill(text) if text else None
    known = set[str]() if asked else read_standing(context).skills
    rated = dict.fromkeys(SKILLS, ratings.Rating(ratings.FIRST_RATING, 0))
    with suppress(Refused):  # a store that is out of reach is reported with the result
        memory = context.memory()
        rated = memory.read(ratings.read)
        if asked is None:
            with suppress(Refused):
                studies.catch_up(context, _GAMES_BEFORE_A_PUZZLE, _LONGEST_GAME)
            current = last and last.source
            due = memory.read(lambda shelf: deck.due(shelf, context.today(), known))
            if card := next((one for one in due if OwnMistake(one.key) != current), None):
                return _own_mistake(card, context, earlier)
    skill = asked or ratings.choose_pattern(rated, known, context.random)
    puzzle = puzzle_at(skill, ratings.suited(rated, skill), context)
    return begin(puzzle.cutout, drill_for(puzzle, bool(asked))._replace(earlier=earlier), context)


def puzzle_at(skill: str, rating: float, context: Context) -> Puzzle:
    if skill == GUESS:
        return guessing_puzzle_near(rating, context.random, context.check)
    return puzzle_near(Pattern(skill), rating, context.random, context.check)


def drill_for(puzzle: Puzzle, asked: bool) -> Drill:
    aim, goal = (Aim.FLAG, puzzle.bombs) if puzzle.is_flagging else (Aim.REVEAL, puzzle.safe)
    aim, goal = (Aim.GUESS, puzzle.best) if puzzle.best else (aim, goal)
    skill = str(puzzle.pattern)
    return Drill(aim, goal, RatedPuzzle(skill, puzzle.rating, asked), skill)


def practise(_: AnyState, text: str, context: Context) -> Reply:
    """Make a puzzle of one move of the finished game, by default its last."""
    replay = context.replay()
    final = final_state(replay, check=context.check) if is_a_game(replay.setup) else None
    if not final or final.outcome is Outcome.PLAYING:
        raise Refused(tr("Finish a game first, then practise its mistakes; or type puzzle."))
    number = text.strip() or str(len(replay.moves))
    if not (number.isdecimal() and len(number) < 9):
        # Translators: "practise" is typed, both times, and stays English.
        raise Refused(tr("Type practise, or practise and the number that a review's note gives."))
    if (mistake := mistake_at(replay, int(number) - 1, context.check)) is None:
        raise Refused(tr("Nothing was certain at that move, so there is nothing to practise."))
    card = deck.Card("mistake:", mistake, datetime.now(UTC).isoformat(timespec="seconds"))
    with suppress(Refused):
        card = context.memory().write(lambda shelf: deck.add(shelf, card.mistake, card.made))
    return _own_mistake(card, context, ())


def _own_mistake(card: deck.Card, context: Context, earlier: Results) -> Reply:
    puzzle = puzzle_of(card.mistake, context.check)
    way = 1 + (len(card.mistake.picture) + 3 * card.tries) % (TURNS - 1)

    def turned(cells: int) -> int:
        return Cutout(puzzle.cutout.grid, cells, 0).turned(way).bombs

    cutout = puzzle.cutout._replace(focus=0).turned(way)
    drill = drill_for(
        Puzzle(puzzle.pattern, cutout, turned(puzzle.safe), turned(puzzle.bombs)), False
    )
    return begin(cutout, drill._replace(source=OwnMistake(card.key), earlier=earlier), context)


def start_drill(context: Context, earlier: Results = (), part: str = "") -> Reply:
    """Start a drill in the player's own style: on that part of their time, if there is one."""
    memory, without_flags, slowest = context.memory(), False, None
    with suppress(Refused):
        studies.catch_up(context, _GAMES_BEFORE_A_SPOT, _LONGEST_GAME)
        games = studies.latest(memory)
        games = [one for one in games if level(one.hall) == level(games[-1].hall)]  # as for advice
        wins = [one for one in games if one.result == "won"][-parts.FEWEST_WINS :]
        without_flags = 2 * sum(map(pace.is_without_flags, wins)) > len(wins)
        if part == parts.Part.PAUSES:
            studied = memory.read(partial(studies.read, games))
            slowest = Tally.sum(tally for _, tally in studied).slowest_pattern

    done = memory.read(lambda shelf: spots.given_last(shelf, len(earlier))) if earlier else []

    def suits(tried: int, spot: Spot) -> bool:
        """Ask less of a spot, the more have been tried."""
        is_choosy = tried < _MOST_TRIED * 2 // 3
        if spot in done:  # a second time would only measure memory
            return False
        if without_flags and spot.pattern in ("", Pattern.FULL):
            return False
        if slowest and tried < _MOST_TRIED // 3:
            return spot.pattern == slowest  # which the advice has named
        if is_choosy and spot.pattern == Pattern.COUNT:  # it may take a whole board's counting
            return False
        if without_flags:
            return True
        return not (is_choosy and part) or bool(spot.pattern) != (part == parts.Part.CLICKS)

    for at in range(_MOST_TRIED):
        take = partial(spots.take_next, is_wanted=partial(suits, at))
        least = _CLICKS_WORTH_A_DRILL if at < _MOST_TRIED // 3 else 1
        if (spot := memory.write(take)) and (made := _drill_of(spot, least, context)):
            cutout, drill = made
            cutout = cutout._replace(flags=0) if without_flags else cutout
            return begin(cutout, drill._replace(earlier=earlier), context)
    if earlier:
        raise Refused(tr("That is all of your slow spots for now. Your next wins will give more."))
    raise Refused(
        tr("There is nothing to drill yet. Drills are cut from your wins, so win a few games.")
    )


def _drill_of(spot: Spot, least: int, context: Context) -> tuple[Cutout, Drill] | None:
    """Make a spot's drill. One of clicks asks for all that is safe there, and takes `least`."""
    cutout, check = Cutout.of(spot.picture).turned(context.random.randrange(TURNS)), context.check
    if spot.pattern:
        puzzle = puzzle_of(Mistake(Pattern(spot.pattern), cutout.picture), check)
        drill = drill_for(puzzle, asked=False)._replace(source=SlowSpot(spot.ms, 0))
        return (puzzle.cutout, drill) if drill.goal else None
    cutout = cutout.opened()  # a number on the rim may have become a blank
    if not cutout.bombs:
        return None
    goal = odds(cutout.position, check).safe & cutout.grid.grow(cutout.revealed)
    fewest = fewest_in_sight(cutout.position, goal, cutout.bombs).total
    return (cutout, Drill(Aim.REVEAL, goal, SlowSpot(spot.ms, fewest))) if fewest >= least else None


def begin(cutout: Cutout, drill: Drill, context: Context) -> Reply:
    controls = Controls.KEYS if context.in_console else Controls.MOUSE
    drill = drill._replace(controls=controls if context.has_cursor else Controls.TYPED)
    board = Board(cutout.grid, cutout.bombs)
    terms = Terms(board.shape, Deal.SAFE, WinBy.CLEARING)
    setup = setup_of(drill, State(terms, board, revealed=cutout.revealed, flags=cutout.flags))
    return Reply(setup=setup)
