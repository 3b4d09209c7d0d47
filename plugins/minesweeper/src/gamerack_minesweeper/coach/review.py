"""Review a game: judge each reveal from what was visible then, and sum it up in a sentence."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterator

from gamerack.api import Note, Outcome, Replay, Review
from gamerack_minesweeper.board.grid import Grid
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.coach.overlays import Highlight
from gamerack_minesweeper.formats.odds_table import percent
from gamerack_minesweeper.rules.moves import apply, chord_targets
from gamerack_minesweeper.rules.notation import start
from gamerack_minesweeper.solver.explaining.verdicts import Verdict, VerdictKind, judge


def review(replay: Replay, check: Callable[[], None]) -> Review:
    state = start(replay.setup)
    grid = state.grid
    indexes: deque[int] = deque()

    def reveals() -> Iterator[tuple[Position, int]]:
        nonlocal state
        for index, (_, move) in enumerate(replay.moves):
            before, state = state, apply(state, move)
            verb, *words = move.split()
            if verb not in ("reveal", "chord") or not before.bombs:
                continue
            cell = grid.parse(words[0])
            if cell != before.start:
                asked = chord_targets(before, cell) if verb == "chord" else 1 << cell
                indexes.append(index)
                yield before.position, state.exploded or asked

    judged = [(indexes.popleft(), verdict) for verdict in judge(reveals(), check)]
    notes = [_note(grid, index, verdict) for index, verdict in judged]
    if state.outcome is Outcome.LOST and judged:
        return Review(summary=_loss(grid, judged[-1][1]), notes=notes)
    guesses = _guesses(Counter(verdict.kind for _, verdict in judged))
    opening = "You won with" if state.outcome is Outcome.WON else "So far you have made"
    return Review(summary=f"{opening} {guesses}.", notes=notes)


def _guesses(kinds: Counter[VerdictKind]) -> str:
    parts = [
        f"{kinds[kind]} {word} guess{'es' if kinds[kind] > 1 else ''}"
        for kind, word in ((VerdictKind.FORCED, "forced"), (VerdictKind.NEEDLESS, "needless"))
        if kinds[kind]
    ]
    return " and ".join(parts) or "no guesses"


def _percent(chance: float, exact: bool) -> str:
    return percent(chance) if exact else f"about {percent(chance)}"


def _is_even(verdict: Verdict) -> bool:
    return all(abs(odds - 0.5) < 1e-9 for odds in (verdict.chance, verdict.alternative_chance))


def _certain_bomb(grid: Grid, verdict: Verdict) -> tuple[str, str]:
    """The steps of the proof before the last, and the last as a sentence about the lost cell."""
    claim = f"{grid.name(verdict.cell)} was certainly a bomb"
    steps = re.fullmatch(r"(.*\. )?([^.:]*bombs?): (.*)", verdict.reason)
    if not steps:
        return "", f"{claim}. {verdict.reason}".strip()
    together = f"{steps[2].removeprefix('So ')}, since " if steps[2].endswith("bombs") else ""
    return steps[1] or "", f"{claim}: {together}{steps[3]}"


def _beside_the_best(grid: Grid, verdict: Verdict) -> str:
    if verdict.alternative is None or verdict.chance - verdict.alternative_chance < 0.005:
        return "and no cell was safer"
    best = _percent(verdict.alternative_chance, verdict.exact)
    return f"and the safest cell, {grid.name(verdict.alternative)}, had {best}"


def _note(grid: Grid, index: int, verdict: Verdict) -> Note:
    name = grid.name(verdict.cell)
    odds = f"odds of {_percent(verdict.chance, verdict.exact)}"
    evidence = verdict.evidence | (0 if verdict.alternative is None else 1 << verdict.alternative)
    if verdict.kind is VerdictKind.CERTAIN:
        text = f"{name} was certainly safe."
    elif verdict.chance == 1:
        text = "".join(_certain_bomb(grid, verdict))
    elif verdict.kind is VerdictKind.FORCED:
        text = f"{name} was a forced guess: it had {odds}, {_beside_the_best(grid, verdict)}."
    else:
        text = f"{name} was a needless guess, with {odds}. {verdict.reason}"
    marked = verdict.kind is not VerdictKind.CERTAIN
    return Note(
        index=index, text=text, marked=marked, overlay=Highlight(1 << verdict.cell, evidence)
    )


def _loss(grid: Grid, verdict: Verdict) -> str:
    name = grid.name(verdict.cell)
    if verdict.chance == 1:
        return _certain_bomb(grid, verdict)[1]
    if verdict.kind is VerdictKind.NEEDLESS and verdict.alternative is not None:
        safe = grid.name(verdict.alternative)
        return f"You lost on a needless guess at {name}: {safe} was certainly safe."
    if _is_even(verdict):
        return f"You lost on a forced 50/50 at {name}."
    odds = _percent(verdict.chance, verdict.exact)
    return (
        f"You lost on a forced guess: {name} had odds of {odds}, {_beside_the_best(grid, verdict)}."
    )
