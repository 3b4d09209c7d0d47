"""A drill's hint, and why the move just made in it was right or wrong."""

from collections.abc import Mapping

from gamerack.api import Context, Note, Outcome, Step
from gamerack_minesweeper.board.grid import Cell, Mask, cells_of, first_cell, has
from gamerack_minesweeper.board.words import chance_values, names, percent
from gamerack_minesweeper.coach import hints, sketches
from gamerack_minesweeper.coach.overlays import Sketch
from gamerack_minesweeper.dealing.moving import shuffled, untouched
from gamerack_minesweeper.dealing.referee import Referee
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.drill import Aim, Answer, DrillState
from gamerack_minesweeper.rules.state import State
from gamerack_minesweeper.rules.status import wrong_flags_text
from gamerack_minesweeper.solver.explaining.hints import Proof
from gamerack_minesweeper.solver.explaining.proofs import explain
from gamerack_minesweeper.solver.explaining.steps import Explanation
from gamerack_minesweeper.solver.explaining.verdicts import Judge
from gamerack_minesweeper.solver.odds.chances import odds
from gamerack_minesweeper.solver.odds.frontier import Check


def goal_proof(on_board: DrillState, check: Check) -> Proof | None:
    """Prove a part of the goal that is still to do. None if a game's own hint will serve."""
    drill, state = on_board.drill, on_board.game
    if drill.aim not in (Aim.REVEAL, Aim.FLAG):
        return None
    flagging = drill.aim is Aim.FLAG
    left = drill.goal ^ on_board.found
    explanation = _proof(state, left, check)
    cells = (explanation.bombs if flagging else explanation.safe).intersection(cells_of(left))
    flagged = not flagging and any(has(state.flags, cell) for cell in cells)
    return Proof(explanation, cells, flagged, are_bombs=flagging)


def can_explain(state: DrillState) -> bool:
    """Return whether to offer Why?. In the midst of a puzzle, it would give the rest away."""
    return state.answer is not None and (state.is_over or state.drill.is_taught)


def why(state: DrillState, context: Context) -> Note:
    """Explain the move just made, on the position before it."""
    assert state.answer
    (before, cells, is_a_flag), by_colour = state.answer, state.drill.by_colour
    cell, found = first_cell(cells), odds(before.position, context.check)
    name = before.grid.name(cell)
    if state.drill.aim is Aim.GUESS:
        return Note(
            index=0,
            text=_on_a_guess(state, cell, found.chances),
            steps=_odds_steps(state, cell, found.chances),
        )
    if not has(found.safe | found.bombs, cell):
        text = _could_be(state, name, is_a_flag, context.spoken)
        steps = [*_both_ways(state.answer, by_colour, context), *_what_was_left(state)]
        return Note(index=0, text=text, steps=steps)
    proof = _proof(before, 1 << cell, context.check)
    steps = sketches.pages(before.grid, proof, Sketch(is_before=True), by_colour)
    if has(found.bombs, cell):
        text = (
            tr("That cell must be a bomb.")
            if by_colour
            else tr("{cell} must be a bomb.", cell=name)
        )
    else:
        text = tr("That cell must be safe.") if by_colour else tr("{cell} must be safe.", cell=name)
    near = before.grid.grow(before.grid.grow(1 << cell))
    if has(state.game.exploded, cell) and (misled := before.flags & found.safe & near):
        blamed = wrong_flags_text(before.grid, 1 << first_cell(misled))
        text = " ".join([blamed, tr("{cell} must be a bomb.", cell=name)])
    return Note(index=0, text=text, steps=steps)


def _what_was_left(state: DrillState) -> list[Step]:
    """Show the safe cells that a guess passed over, once a puzzle has ended."""
    drill, left = state.drill, state.drill.goal & ~state.found
    if not (state.is_over and drill.aim is Aim.REVEAL and left) or drill.is_taught:
        return []
    told = tr(
        "You had still to find {cells}, which the numbers prove safe.",
        cells=names(state.game.grid, left),
    )
    drawn = tr("Each ticked cell was certainly safe, and still to be found.")
    sketch = Sketch(safe=frozenset(cells_of(left)), is_before=True)
    return [Step(text=drawn if drill.by_colour else told, overlay=sketch, spoken=told)]


def _on_a_guess(state: DrillState, cell: Cell, chances: Mapping[Cell, float]) -> str:
    name, best = state.grid.name, first_cell(state.drill.goal)
    values = {"cell": name(cell), **chance_values(chances[cell])}
    if state.game.outcome is not Outcome.LOST:
        # Translators: leave out {an}, the English article. {chance} is a percentage.
        return tr(
            "{cell} had {an} {chance} chance of a bomb, and no cell was much safer.", **values
        )
    # Translators: leave out {an}, the English article. {chance} and {least} are percentages.
    return tr(
        "{cell} had {an} {chance} chance of a bomb, when {other} had only {least}.",
        other=name(best),
        least=percent(chances[best]),
        **values,
    )


def _odds_steps(state: DrillState, cell: Cell, chances: Mapping[Cell, float]) -> list[Step]:
    """Say where the chance of the guess comes from, and that of a better one."""
    assert state.answer
    position = state.answer.before.position
    cells = [cell] if has(state.drill.goal, cell) else [cell, first_cell(state.drill.goal)]
    return [hints.origin_of(position, one, chances, Sketch(is_before=True)) for one in cells]


def _could_be(state: DrillState, name: str, is_a_flag: bool, is_spoken: bool) -> str:
    if state.drill.by_colour:
        claim = tr("That cell could be safe.") if is_a_flag else tr("That cell could be a bomb.")
    elif is_a_flag:
        claim = tr("{cell} could be safe.", cell=name)
    else:
        claim = tr("{cell} could be a bomb.", cell=name)
    layout = tr("Here a guess always fails, so the board shows one way that the bombs could lie.")
    return f"{claim} {_layout_in_words(state.game, state.game.bombs) if is_spoken else layout}"


def _both_ways(answer: Answer, by_colour: bool, context: Context) -> list[Step]:
    """Show a layout in which the cell is a bomb, and one in which it is safe."""
    before, cell, is_a_flag = answer.before, first_cell(answer.cells), answer.is_a_flag
    name, steps = before.grid.name(cell), list[Step]()
    for is_bomb in (not is_a_flag, is_a_flag):  # first the way in which the move was wrong
        if is_bomb:
            drawn = tr(
                "The bombs could lie like this. Every number is right, and your cell is a bomb."
            )
            told = tr("{cell} could be a bomb.", cell=name)
        else:
            drawn = tr(
                "The bombs could lie like this. Every number is right, and your cell is safe."
            )
            told = tr("{cell} could be safe.", cell=name)
        guess = tr("The numbers cannot tell you which, so that move was a guess.") if steps else ""
        bombs = layout_with(before, cell, is_bomb, context)
        sketch = Sketch(
            supposed_bombs=frozenset(cells_of(bombs & ~before.flags)),
            supposed_safe=frozenset([] if is_bomb else [cell]),
            played=cell,
            is_before=True,
        )
        spoken = f"{told} {_layout_in_words(before._replace(last=cell), bombs)}"
        drawn, spoken = f"{drawn} {guess}".strip(), f"{spoken} {guess}".strip()
        steps.append(Step(text=drawn if by_colour else spoken, overlay=sketch, spoken=spoken))
    return steps


def _layout_in_words(game: State, bombs: Mask) -> str:
    near = bombs & ~game.flags & (game.grid.grow(game.revealed) | 1 << (game.last or 0))
    if not near:
        return tr("The flags alone would fit every number.")
    named = names(game.grid, near)
    if near.bit_count() == 1:
        return tr("Beside the numbers, a bomb at {cell} would fit.", cell=named)
    return tr("Beside the numbers, bombs at {cells} would fit.", cells=named)


def _proof(state: State, goals: Mask, check: Check) -> Explanation:
    judge = Judge(state.position, check)
    judge.survey.refresh()
    return explain(judge.reasoner, set(cells_of(state.flags)), set(cells_of(goals)), state.last)


def layout_with(game: State, cell: Cell, is_bomb: bool, context: Context) -> Mask:
    """Find bombs that fit all that is shown, and that make this cell a bomb, or safe."""
    if has(game.bombs, cell) == is_bomb:
        return game.bombs
    free = untouched(game.grid, game.revealed, cell, None)
    referee = Referee(game.position, 1 << cell, None, context.check)
    shuffle = referee.shuffle(game.bombs, cell, free, context.random)
    return shuffled(game.bombs, free, shuffle) if shuffle else game.bombs
