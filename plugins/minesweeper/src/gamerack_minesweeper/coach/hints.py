"""Hints and odds as a player gets them. A hint says where to look, then gives the answer."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from gamerack.api import Context, Outcome, Refused, Reply, Step
from gamerack_minesweeper.board.grid import Cell, Grid, Mask, cells_of, has, mask_of
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.board.words import chance_values, percent, whole_percent
from gamerack_minesweeper.coach import by_colour, pattern_words, sketches
from gamerack_minesweeper.coach.overlays import Chances, Sketch
from gamerack_minesweeper.coach.spoken import odds_sentences
from gamerack_minesweeper.formats.odds_table import odds_table
from gamerack_minesweeper.language import tr, tr_in
from gamerack_minesweeper.rules.state import Help, State
from gamerack_minesweeper.solver.explaining.hints import Advice, Proof, hint
from gamerack_minesweeper.solver.explaining.proofs import nearest
from gamerack_minesweeper.solver.explaining.steps import Pattern, clues_of
from gamerack_minesweeper.solver.explaining.wording import conclusion, name_cells, tell
from gamerack_minesweeper.solver.guessing.guess import Merit
from gamerack_minesweeper.solver.odds.chances import Odds, odds
from gamerack_minesweeper.solver.odds.frontier import Check
from gamerack_minesweeper.solver.reasoning.waiting import DeadEnd

_WILL_BE_SAFE = tr("This guess is forced, so in this game it will be safe.")


def _going_on(state: State) -> State:
    """Give the game back, or raise Refused if it is over."""
    if state.outcome is not Outcome.PLAYING:
        raise Refused(tr("The game is over; its review tells how it went."))
    return state


def hint_in(
    state: State,
    context: Context,
    in_full: bool,
    proof: Proof | None = None,
    has_met: Callable[[str], bool] = lambda skill: False,
) -> Reply:
    """Give a game's hint, or only where to look for it. It is the simplest, or else this proof.

    A nudge names only a pattern that the player `has_met`. The answer says what the name means.
    """
    grid, position = state.grid, _going_on(state).position
    if state.start is not None or not state.bombs:
        cell = grid.centre if state.start is None else state.start
        name = grid.name(cell)
        if state.start is None:
            why = tr("{cell} is safe, like any other cell: the first reveal always is.", cell=name)
        else:
            why = tr("{cell} is safe: it is this board's starting cell.", cell=name)
        sketch = Sketch(safe=frozenset([cell]), target=cell)
        return Reply(message=why, overlay=sketch, assists=True)
    found = proof or hint(position, state.last, context.check)
    assert found  # a game that goes on has a safe cell left
    # A guess is named even in the window, which then shows its coordinates.
    drawn = found if isinstance(found, Proof) and not context.in_console else None
    if in_full:
        reply = answer(position, found, state.last, state.bombs_may_move)
        return by_colour.answer(reply, grid, drawn) if drawn else reply
    pattern = found.explanation.pattern if isinstance(found, Proof) else None
    is_known = pattern in pattern_words.SHAPES and has_met(str(pattern))
    reply = _nudge(grid, found, context.has_cursor, state.bombs_may_move, is_known)
    return by_colour.nudge(reply, grid, drawn, is_known) if drawn else reply


def odds_in(state: State, context: Context, advises: bool = True) -> Reply:
    position = _going_on(state).position
    if not state.bombs:
        raise Refused(tr("There are no odds yet: the first reveal is always safe."))
    found = odds(position, context.check)
    advice = None if found.safe or not advises else hint(position, state.last, context.check)
    best = advice.cell if isinstance(advice, Advice) else None
    guess = [] if best is None else [tr("The best guess is {cell}.", cell=state.grid.name(best))]
    told = [tr("These are the chances of a bomb, in per cent.")]
    if not context.in_console and (found.safe or found.bombs & ~position.flags):
        told[0] = tr(
            "A tick is safe, and a red diamond is a bomb. "
            "Any figure is the chance of a bomb, in per cent."
        )
    elif context.in_console and context.has_cursor:
        # Translators: o and B are marks on the board, and stay
        key = tr(
            "An o is safe, and a B is a bomb. Move to any other hidden cell to see its chance."
        )
        told.append(key)
    if not found.exact:
        told.append(tr("They are not exact: this position is past the work limit."))
    told += [*guess, _WILL_BE_SAFE] if guess and state.bombs_may_move else guess
    heard = []
    if context.has_cursor:  # where to go, which an eye finds at once
        safest = odds_sentences(position, found, position.flags)[:1]
        heard = [*safest, *guess, tr("Each hidden cell now says its chance of a bomb.")]
    return Reply(
        message=" ".join(told),
        spoken=" ".join(heard),
        detail=odds_in_text(position, found, context),
        overlay=Chances(found, best),
        assists=True,
        assisted_by=tr_in("assisted by", "the odds"),
    )


def given_away(state: State, word: str, check: Check) -> Mask:
    """Give the cells that some help showed, by the word that it is stored under."""
    position = state.position
    if word == Help.ODDS:
        chances = odds(position, check)
        return chances.safe | chances.bombs
    if word not in (Help.NUDGE, Help.HINT):
        return position.hidden
    found = hint(position, state.last, check)
    if isinstance(found, Proof):
        return mask_of(found.explanation.safe | found.explanation.bombs)
    return 1 << found.cell if found else 0


def answer(
    position: Position, found: Proof | Advice, near: Cell | None, is_fair: bool = False
) -> Reply:
    """Give the whole hint. In a game that `is_fair`, a forced guess is safe."""
    grid = position.grid
    if isinstance(found, Advice):
        text, sketch = advice_text(position, found), Sketch(target=found.cell)
        if is_fair:
            name, sketch = grid.name(found.cell), sketch._replace(safe=frozenset([found.cell]))
            best = tr("The best guess is {cell}.", cell=name)
            text = f"{_nothing_certain(found)} {best} {_WILL_BE_SAFE}"
        else:
            sketch = sketch._replace(risks=((found.cell, found.risk),))
        return Reply(message=text, overlay=sketch, draws=True, assists=True)
    base = Sketch(target=nearest(grid, found.cells, near or 0))
    return Reply(
        message=headline(grid, found),
        overlay=sketches.overview(found.explanation, base),
        steps=sketches.pages(grid, found.explanation, base),
        draws=True,
        assists=True,
    )


def _nudge(grid: Grid, found: Proof | Advice, by_key: bool, is_fair: bool, is_known: bool) -> Reply:
    """Say where to look, and for what."""
    again = tr("For the answer, press H again.") if by_key else tr("For the answer, type hint.")
    if isinstance(found, Advice):
        guess = _WILL_BE_SAFE if is_fair else tr("You have to guess.")
        words = f"{_nothing_certain(found)} {guess} {again}"
        return Reply(message=words, overlay=Sketch(is_nudge=True), assists=True)
    explanation = found.explanation
    numbers = sum(1 << clue.number for clue in clues_of(explanation.hardest))
    area = 0 if explanation.pattern is Pattern.COUNT else grid.grow(numbers)
    wrong = [tr("A flag is wrong.")] if found.are_flagged else []
    where = pattern_words.where_to_look(grid, explanation, is_known)
    return Reply(
        message=" ".join([*wrong, where, again]),
        overlay=Sketch(group=frozenset(cells_of(area)), is_nudge=True),
        draws=bool(area),
        assists=True,
    )


def odds_in_text(position: Position, found: Odds, context: Context) -> str:
    """Write the odds out, unless the player sees them on the board."""
    if context.has_cursor:
        return ""
    flagged = found.bombs & position.flags
    if context.spoken:
        return "\n".join(odds_sentences(position, found, flagged))
    return odds_table(position, found, flagged)


def headline(grid: Grid, proof: Proof) -> str:
    named = name_cells(grid, proof.cells)
    if not proof.are_flagged:
        shown = conclusion(grid, proof.cells, proof.are_bombs)
    elif len(proof.cells) == 1:
        shown = tr("{cell} is safe, so its flag is wrong.", cell=named)
    else:
        shown = tr("{cells} are safe, so their flags are wrong.", cells=named)
    return f"{shown} {pattern_words.lesson(proof.explanation)}".strip()


def advice_text(position: Position, advice: Advice) -> str:
    # Translators: leave out {an}, which is the English article.
    best = tr(
        "The best guess is {cell}, with {an} {chance} chance of a bomb.",
        cell=position.grid.name(advice.cell),
        **chance_values(advice.risk, advice.exact),
    )
    parts = [_nothing_certain(advice), best]
    if advice.dead_end is DeadEnd.FIFTY_FIFTY:
        parts.append(tr("This 50/50 can never be resolved, so take it now."))
    elif advice.dead_end is DeadEnd.WALLED_IN:
        # Translators: bombs cut them off, so that no other number will ever touch them.
        parts.append(tr("These cells are walled in, so waiting cannot help."))
    elif whole_percent(advice.risk) > whole_percent(advice.lowest_risk):
        parts.append(_why_not_the_safest(advice))
    if has(position.flags, advice.cell):
        # Translators: the best guess is a cell that the player has flagged.
        parts.append(tr("Its flag is not proven."))
    return " ".join(filter(None, parts))


def reasons_for(position: Position, advice: Advice, chances: Mapping[Cell, float]) -> list[Step]:
    """Explain a guess: where its chance comes from, and why it is the one to take."""
    first = origin_of(position, advice.cell, chances, Sketch())
    if whole_percent(advice.risk) <= whole_percent(advice.lowest_risk):
        return [
            first,
            replace(first, text=tr("No other cell is clearly less likely to be a bomb.")),
        ]
    safest = min(chances, key=chances.__getitem__)
    values = {"cell": position.grid.name(safest), "chance": percent(chances[safest])}
    if advice.dead_end:
        told = tr(
            "{cell} has only {chance}. But nothing that you can still reveal will settle the "
            "guess, so you must take its risk in the end. Taken now, it may spare you the other.",
            **values,
        )
    elif advice.merit in (Merit.ENDGAME, Merit.FIFTY_FIFTY):
        told = _why_not_the_safest(advice)
    else:
        told = tr(
            "There are too many layouts to try them all, so the choice is an estimate. "
            "{cell} is the safest for now, with {chance}, and is a sound guess too.",
            **values,
        )
    both = Sketch(risks=((advice.cell, advice.risk), (safest, chances[safest])))
    return [first, Step(text=told, overlay=both)]


def origin_of(position: Position, cell: Cell, chances: Mapping[Cell, float], base: Sketch) -> Step:
    """Say where a cell's chance of a bomb comes from, and outline the cells that share in it."""
    chance, certain = chances[cell], mask_of(one for one in chances if chances[one] == 1)
    grid = position.grid
    values = {"cell": grid.name(cell), "chance": percent(chance)}
    if near := grid.neighbours(cell) & position.revealed:
        text = tr(
            "{cell} is beside numbers. Of all the ways to give them their bombs, "
            "{chance} put one there.",
            **values,
        )
    else:
        text = tr(
            "No number touches {cell}. The bombs that are left are spread over all such cells, "
            "so each has {chance}.",
            **values,
        )
    group = grid.grow(near) if near else ~grid.grow(position.revealed)
    group &= position.hidden & ~(position.flags | certain)
    sketch = base._replace(group=frozenset(cells_of(group)), risks=((cell, chance),))
    return Step(text=text, overlay=sketch)


def _why_not_the_safest(advice: Advice) -> str:
    chance = percent(advice.lowest_risk)
    match advice.merit:
        case Merit.ENDGAME:
            # Translators: the safest cell has that chance of a bomb. "This one" is the best guess.
            return tr(
                "The safest cell has {chance}, "
                "but this one wins most often, counting the guesses to come.",
                chance=chance,
            )
        case Merit.FIFTY_FIFTY:
            return tr(
                "The safest cell has {chance}, "
                "but this one is either safe or in a 50/50 that can never be resolved.",
                chance=chance,
            )
        case Merit.HEADS_OFF:
            return tr(
                "The safest cell has {chance}, but this one may head off a 50/50.", chance=chance
            )
        case Merit.TELLS_MORE:
            return tr(
                "The safest cell has {chance}, but this one is likelier to tell you something.",
                chance=chance,
            )
    return ""


def as_json(position: Position, found: Proof | Advice) -> dict[str, object]:
    grid = position.grid

    def names(cells: frozenset[Cell] | list[Cell]) -> list[str]:
        return [grid.name(cell) for cell in sorted(cells)]

    if isinstance(found, Advice):
        text, best = advice_text(position, found), grid.name(found.cell)
        return {
            "pattern": "guess",
            "text": text,
            "safe": [],
            "bombs": [],
            "steps": [],
            "best": best,
        }
    explanation = found.explanation
    return {
        "pattern": explanation.pattern.value,
        "text": headline(grid, found),
        "safe": names(explanation.safe),
        "bombs": names(explanation.bombs),
        "steps": [
            {
                "text": tell(grid, step),
                "numbers": names(step.numbers),
                "total": step.total is not None,
                "shared": names(step.shared),
                "safe": names(step.safe & step.decides),
                "bombs": names(step.bombs & step.decides),
            }
            for step in explanation.steps
        ],
    }


def _nothing_certain(advice: Advice) -> str:
    return tr("No cell is certainly safe.") if advice.complete else tr("No safe cell was found.")
