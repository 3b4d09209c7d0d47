"""Go through one game for what it says of its player: the patterns met, and the mistakes made."""

from collections.abc import Sequence
from typing import NamedTuple

from gamerack.api import Outcome, Replay
from gamerack_minesweeper.board.grid import Cell, cells_of, counts_by_cell
from gamerack_minesweeper.coach.hints import given_away
from gamerack_minesweeper.coach.history.spots import Spot, costliest
from gamerack_minesweeper.coach.history.tally import SLIP, Tally
from gamerack_minesweeper.coach.puzzles.mistakes import Mistake, mistake_in
from gamerack_minesweeper.coach.slips import is_a_slip, is_an_opening_click
from gamerack_minesweeper.coach.speed.savings import savings_in
from gamerack_minesweeper.coach.speed.stretches import clicks_of
from gamerack_minesweeper.coach.verdicts import LARGEST_JUDGED
from gamerack_minesweeper.coach.walkthrough import Turn, final_state, hesitations, states_of, turns
from gamerack_minesweeper.rules.figures import uses_flags
from gamerack_minesweeper.rules.notation import start
from gamerack_minesweeper.rules.state import Help, State
from gamerack_minesweeper.solver.explaining.steps import Explanation, Pattern
from gamerack_minesweeper.solver.explaining.verdicts import Kind, Verdict
from gamerack_minesweeper.solver.odds.frontier import Check
from gamerack_minesweeper.solver.reasoning.reasoner import Reasoner

_MISSES = (Kind.NEEDLESS, Kind.BLUNDER)


class Study(NamedTuple):
    tally: Tally
    mistakes: list[Mistake]
    spots: Sequence[Spot] = ()


def study(replay: Replay, check: Check, states: Sequence[State] = ()) -> Study:
    """Count a game's patterns and cut out its mistakes.

    A game that is neither won nor lost adds only its patterns.
    """
    tally, mistakes = Tally(), []
    waits, assists, sight, last = hesitations(replay), _Assists(replay.assists), None, None
    slowest, spots = max(waits, key=waits.__getitem__, default=-1), list[Spot]()
    # A large game's states would fill the memory, and its speed is not studied.
    is_small = start(replay.setup).grid.area <= LARGEST_JUDGED
    states = states or (list(states_of(replay)) if is_small else [])
    for turn in turns(replay, check, states):
        last = turn
        if sight is None or sight.judge is not turn.judge:
            sight = _Sight(turn, check)
        verdict, given = turn.verdict(), assists.gave_away(turn, check)
        tally.risk += verdict.risk if verdict else 0
        if verdict and turn.after.outcome is Outcome.LOST and not given:
            given = is_a_slip(turn, verdict, replay)  # which tells nothing of what they know
            tally.losses[f"{SLIP} {verdict.kind.value}" if given else verdict.kind.value] += 1
        is_a_gamble = is_an_opening_click(turn, replay)  # which says nothing of it either
        if turn.before.revealed and not (given or assists.is_unknown or is_a_gamble):
            ms = replay.moves[turn.number][0] - replay.moves[max(turn.number - 1, 0)][0]
            _count(tally, turn, verdict, sight, max(ms, 0))
            if proof := worth_practising(turn, verdict, hesitated=False):
                mistakes.append(mistake_in(turn.before, proof))
            elif turn.number == slowest and (proof := turn.what_was_there()):
                cut = mistake_in(turn.before, proof)
                spots += [Spot(cut.picture, cut.pattern, waits[slowest])] if cut else []
        sight.follow(turn)
    outcome = final_state(replay, last).outcome
    tally.games, tally.wins = int(outcome is not Outcome.PLAYING), int(outcome is Outcome.WON)
    tally.risk *= tally.games
    tally.hinted = int(any(word for _, word in replay.assists))
    found = Study(tally, list(dict.fromkeys(filter(None, mistakes))))
    if tally.hinted or not tally.wins or not replay.time_ms or not is_small:
        return found
    savings = savings_in(clicks_of(replay, states), check) if uses_flags(replay) else []
    return found._replace(spots=spots + costliest(savings))


def worth_practising(turn: Turn, verdict: Verdict | None, hesitated: bool) -> Explanation | None:
    if verdict and verdict.kind in _MISSES:
        return verdict.proof
    return turn.what_was_there() if hesitated else None


def mistake_at(replay: Replay, index: int, check: Check) -> Mistake | None:
    turn = next((one for one in turns(replay, check) if one.number == index), None)
    proof = turn and worth_practising(turn, turn.verdict(), hesitated=True)
    return mistake_in(turn.before, proof) if turn and proof else None


def _count(tally: Tally, turn: Turn, verdict: Verdict | None, sight: "_Sight", ms: int) -> None:
    if verdict and verdict.kind not in (Kind.CERTAIN, *_MISSES):
        return
    flagging = turn.verb in ("flag", "fill")
    if not (verdict or flagging):
        return
    way, plain_bombs = sight.way_on(turn), sight.simple.bombs
    if flagging and (turn.verb == "fill" or turn.cell in plain_bombs):
        way = Pattern.FULL
    elif flagging and (way is Pattern.SATISFIED or turn.cell not in turn.judge.reasoner.bombs):
        return
    elif verdict and verdict.kind is Kind.BLUNDER and verdict.proof:
        plain = way is Pattern.SATISFIED and verdict.cell in plain_bombs
        way = verdict.proof.pattern if plain or way is None else way
    if way is None:
        return
    counted = tally.patterns[way]
    counted.seen += 1
    if verdict and verdict.kind in _MISSES:
        counted.missed += 1
    else:
        counted.took(ms)
    # A player who uses no flags still has to see the bombs that a safe cell rests on.
    if way is Pattern.SATISFIED and sight.has_new_bombs(turn.flags):
        tally.patterns[Pattern.FULL].seen += 1


class _Sight:
    """Follows a game by one number at a time, so the judge is asked only when that falls short."""

    def __init__(self, turn: Turn, check: Check) -> None:
        self.judge = turn.judge
        self.simple = Reasoner.of(turn.before.position, check)
        self._fresh_bombs: set[Cell] = set()

    def way_on(self, turn: Turn) -> Pattern | None:
        """Return the pattern that a hint would use; None if no cell is safe."""
        known = self.judge.reasoner
        if not self._advance():
            self.judge.survey.refresh()
            self.simple.assume(turn.flags & known.bombs, are_bombs=True)
        if self._advance():
            return Pattern.SATISFIED
        near = turn.before.last or turn.cell
        return self.judge.proof(known.safe, turn.flags, near).pattern if known.safe else None

    def has_new_bombs(self, flags: set[Cell]) -> bool:
        fresh, self._fresh_bombs = self._fresh_bombs, set()
        return not fresh <= flags

    def follow(self, turn: Turn) -> None:
        if turn.verb in ("reveal", "chord"):
            opened = turn.after.revealed ^ turn.before.revealed
            self.simple.reveal(counts_by_cell(turn.after.numbers, opened))

    def _advance(self) -> bool:
        while found := self.simple.by_one():
            self.simple.accept(found)
            self._fresh_bombs.update(cell for one in found for cell in one.bombs)
        return bool(self.simple.safe)


class _Assists:
    """What hints, the odds and Peek gave away."""

    def __init__(self, assists: Sequence[tuple[int, str]]) -> None:
        # A mark before any move says only that the board or the seed was given.
        self._waiting = sorted(((at, word) for at, word in assists if at or word), reverse=True)
        self._cells: set[Cell] = set()
        self._everything = False
        self.is_unknown = False  # a record of version 1 marks only the first help, and not its kind

    def gave_away(self, turn: Turn, check: Check) -> bool:
        just_now = False
        while self._waiting and self._waiting[-1][0] <= turn.number:
            at, word = self._waiting.pop()
            if not word:
                self.is_unknown = just_now = True
            elif word not in (Help.NUDGE, Help.HINT, Help.ODDS):
                self._everything = True
            elif at == turn.number:
                self._cells.update(cells_of(given_away(turn.before, word, check)))
                just_now |= word == Help.ODDS
        return self._everything or just_now or not self._cells.isdisjoint([turn.cell, *turn.asked])
