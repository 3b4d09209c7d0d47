"""What went well in a win. A pattern is credited only if blind clicks would hardly do as well."""

from collections import Counter, defaultdict
from math import comb, prod

from gamerack.api import Replay
from gamerack_minesweeper.board.grid import Cell, mask_of
from gamerack_minesweeper.coach.puzzles.depths import DEPTH, provable
from gamerack_minesweeper.coach.skills import name_of
from gamerack_minesweeper.coach.walkthrough import Turn, turns
from gamerack_minesweeper.language import number, plural, tr
from gamerack_minesweeper.rules.state import Help
from gamerack_minesweeper.solver.explaining.steps import HARDNESS, Explanation, Pattern, clues_of
from gamerack_minesweeper.solver.explaining.verdicts import Kind
from gamerack_minesweeper.solver.odds.frontier import Check

_MOVES_A_HINT = 8  # that may rest on it
_BY_CHANCE = 0.05


def praise(replay: Replay, check: Check) -> tuple[list[str], set[Pattern]]:
    """Say what went well in a win, and name the patterns that the player found alone."""
    kinds, missed = Counter[Kind](), Counter[Pattern]()
    lucks = defaultdict[Pattern, dict[frozenset[Cell], float]](dict)  # by each place's numbers
    stops = (at for at, (_, move) in enumerate(replay.moves) if move.startswith("stop"))
    helps = [*(at for at, word in replay.assists if word), *stops]
    saw_the_odds = any(word == Help.ODDS for _, word in replay.assists)  # they may have stayed on
    for turn in turns(replay, check):
        if not (found := turn.verdict()):
            continue
        kinds[found.kind] += 1
        hinted = saw_the_odds or any(0 <= turn.number - at < _MOVES_A_HINT for at in helps)
        if found.kind is Kind.NEEDLESS and found.proof:
            missed[found.proof.pattern] += 1
        elif found.kind is Kind.CERTAIN and not hinted and (proof := _hard_proof(turn)):
            numbers = frozenset(clue.number for clue in clues_of(proof.hardest))
            lucks[proof.pattern].setdefault(numbers, _luck(turn))
    used = {
        pattern: len(places)
        for pattern, places in lucks.items()
        if prod(places.values()) * comb(len(places) + missed[pattern], len(places)) < _BY_CHANCE
    }
    lines = _about_guesses(kinds)
    if used:
        hardest = max(used, key=HARDNESS.__getitem__)
        times, skill = used[hardest], name_of(hardest)
        # Translators: {skill} is such as "chains" or "the 1-2". It cannot be inflected, so build
        # the sentence around it, perhaps with a colon. The singular may use {count}.
        told = plural(
            "You used {skill} once.", "You used {skill} in {count} places.", times, skill=skill
        )
        lines.append(told)
    return lines, set(used)


def _about_guesses(kinds: Counter[Kind]) -> list[str]:
    if not kinds:
        return []
    if kinds.total() == kinds[Kind.CERTAIN]:
        return [tr("You made no guesses.")]
    if kinds.total() == kinds[Kind.CERTAIN] + kinds[Kind.SOUND]:
        return [tr("You guessed only when you had to, and you guessed well.")]
    told = plural(
        "{count} of your {total} reveals was certain.",
        "{count} of your {total} reveals were certain.",
        kinds[Kind.CERTAIN],
        total=number(kinds.total()),
    )
    return [told] if kinds[Kind.CERTAIN] else []


def _hard_proof(turn: Turn) -> Explanation | None:
    """Find the proof of a certain reveal, if one number at a time would not do."""
    by_one = provable(turn.before.position, DEPTH[Pattern.SATISFIED]).safe
    if mask_of(turn.asked) & by_one or not (proof := turn.what_was_there()):
        return None
    return proof if HARDNESS[proof.pattern] > HARDNESS[Pattern.SATISFIED] else None


def _luck(turn: Turn) -> float:
    """Give the chance that a blind click beside the numbers would have been a certain one."""
    position, known = turn.before.position, turn.judge.reasoner
    safe = mask_of(known.safe)
    beside = position.grid.grow(position.revealed) & position.hidden & ~mask_of(known.bombs)
    return safe.bit_count() / (beside | safe).bit_count()
