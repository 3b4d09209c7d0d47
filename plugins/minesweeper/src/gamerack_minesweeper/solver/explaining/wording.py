"""Put deductions into words.

The sentences may be read aloud, so they are short, the claim comes first, and a long list is cut to
its first cell and a count. Each names its numbers and the bombs that it takes as known, so that the
player can check it against the board.
"""

from collections.abc import Collection

from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.solver.explaining.deductions import Clue, Deduction, Rule
from gamerack_minesweeper.solver.odds.frontier import name_number

_MOST_LISTED = 8  # all that one number can touch
_MOST_STEPS_TOLD = 4
_ALL_OF = {1: "it", 2: "both"}


def count_bombs(count: int, kind: str = "") -> str:
    """Such as "1 bomb" or "2 more bombs"."""
    return " ".join(filter(None, [str(count), kind, "bomb" if count == 1 else "bombs"]))


def name_cells(position: Position, cells: Collection[int]) -> str:
    if len(cells) > _MOST_LISTED:
        return f"{position.grid.name(min(cells))} and {len(cells) - 1} other cells"
    return _listed([position.grid.name(cell) for cell in sorted(cells)])


def tell(position: Position, step: Deduction) -> str:
    return f"{_claim(position, step.cells, step.are_bombs)}: {reason(position, step)}"


def tell_steps(position: Position, steps: list[Deduction]) -> str:
    """A whole proof. Of a long one, only the last step is told in full."""
    if len(steps) <= _MOST_STEPS_TOLD:
        return " ".join([tell(position, step) for step in steps])
    last = steps[-1]
    known = ((last.known_bombs, True), (last.known_safe, False))
    claims = [_claim(position, cells, are_bombs) for cells, are_bombs in known if cells]
    return f"The numbers show that {', and that '.join(claims)}. So {tell(position, last)}"


def reason(position: Position, step: Deduction) -> str:
    """Why the claim of `step` holds: what follows the colon."""
    match step.rule:
        case Rule.ONE_NUMBER if not step.are_bombs:
            return _satisfied(position, step)
        case Rule.ONE_NUMBER:
            clue = step.clues[0]
            if not (step.known_bombs or step.known_safe):
                return f"{name_number(position, clue.number)} touches no other hidden cell."
            text = f"{_needs(position, clue)} and has no other place for {_it(clue.need)}."
        case Rule.TWO_NUMBERS:
            text = _two_numbers(position, step)
        case Rule.TOTAL:
            return _total(position, step)
        case Rule.GROUP | Rule.GROUP_AND_TOTAL:
            text = _group(position, step)
    return text + _known(position, step)


def _claim(position: Position, cells: Collection[int], are_bombs: bool) -> str:
    one, several = ("is a bomb", "are bombs") if are_bombs else ("is safe", "are safe")
    return f"{name_cells(position, cells)} {one if len(cells) == 1 else several}"


def _satisfied(position: Position, step: Deduction) -> str:
    number, bombs = step.clues[0].number, step.known_bombs
    if not bombs:
        return f"{position.grid.name(number)} is blank, so it touches no bomb."
    amount = "a bomb" if len(bombs) == 1 else count_bombs(len(bombs))
    places = name_cells(position, bombs)
    return f"{name_number(position, number)} already touches {amount}, at {places}."


def _two_numbers(position: Position, step: Deduction) -> str:
    more, less = step.clues
    names = [position.grid.name(cell) for cell in sorted(more.cells & less.cells)]
    shared = f"in {_listed(names, 'or')}" if less.need == 1 else f"among {_listed(names)}"
    needs, other = _needs(position, more), name_number(position, less.number)
    if step.are_bombs:
        return f"{needs}, but {other} allows only {less.need} {shared}."
    if own := more.cells - less.cells:
        needs += f", and {name_cells(position, own)} can hold only {len(own)}"
        return f"{needs}. That leaves {less.need} {shared}, which is all that {other} needs."
    return f"{needs} {shared}, which is all that {other} needs."


def _total(position: Position, step: Deduction) -> str:
    left = position.bomb_total - len(step.known_bombs)
    if not left:
        if position.bomb_total == 1:
            return f"the board's only bomb is at {name_cells(position, step.known_bombs)}."
        return f"all of the board's {position.bomb_total} bombs are accounted for."
    if not step.clues:
        return f"{_left(position, step)}, with no other place for {_it(left)}."
    numbers, ending = _numbers(position, step), "s" * (len(step.clues) == 1)
    if step.are_bombs:
        taken = sum([clue.need for clue in step.clues])
        text = f"{numbers} take{ending} only {taken}, and there is no other place for the rest"
    else:
        text = f"{numbers} need{ending} {_ALL_OF.get(left, 'them all')}"
    return f"{_left(position, step)}; {text}.{_known(position, step)}"


def _group(position: Position, step: Deduction) -> str:
    if len(step.cells) == 1:
        otherwise = "without a bomb there" if step.are_bombs else "with a bomb there"
    else:
        otherwise = "if one were safe" if step.are_bombs else "with a bomb on one"
    right = {1: "be right", 2: "both be right"}.get(len(step.clues), "all be right")
    text = f"{otherwise}, {_numbers(position, step)} could not {right}."
    return f"{_left(position, step)}, and {text}" if step.rule.uses_total else text


def _known(position: Position, step: Deduction) -> str:
    """A sentence on the cells beside the numbers that were taken as decided, if there are any."""
    around = {clue.number + away for clue in step.clues for away in position.grid.steps}
    parts = []
    if bombs := step.known_bombs & around:
        noun = "bomb" if len(bombs) == 1 else "bombs"
        parts.append(f"counts the {noun} at {name_cells(position, bombs)}")
    if safe := step.known_safe & around:
        parts.append(f"takes {name_cells(position, safe)} as safe")
    return f" That {', and '.join(parts)}." if parts else ""


def _needs(position: Position, clue: Clue) -> str:
    kind = "more" if clue.need < position.number(clue.number) else ""
    return f"{name_number(position, clue.number)} needs {count_bombs(clue.need, kind)}"


def _left(position: Position, step: Deduction) -> str:
    left = position.bomb_total - len(step.known_bombs)
    return f"the board has {count_bombs(left, 'more' if step.known_bombs else '')}"


def _numbers(position: Position, step: Deduction) -> str:
    if len(step.clues) > _MOST_LISTED:
        first, last = (position.grid.name(step.clues[end].number) for end in (0, -1))
        return f"{len(step.clues)} numbers from {first} to {last}"
    return _listed([name_number(position, clue.number) for clue in step.clues])


def _it(count: int) -> str:
    return "it" if count == 1 else "them"


def _listed(names: list[str], joiner: str = "and") -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} {joiner} {names[-1]}"
