"""What the window says of a loss and of a hint. It points at cells by their colours."""

from dataclasses import replace

from gamerack.api import Note, Reply, Suggestion
from gamerack_minesweeper.board.grid import Grid, cells_of, mask_of
from gamerack_minesweeper.board.words import chance_values, percent
from gamerack_minesweeper.coach import pattern_words, sketches
from gamerack_minesweeper.coach.overlays import Sketch
from gamerack_minesweeper.coach.walkthrough import Turn
from gamerack_minesweeper.language import plural, tr
from gamerack_minesweeper.solver.explaining.hints import Proof
from gamerack_minesweeper.solver.explaining.steps import ONE_NUMBER, Explanation, Pattern
from gamerack_minesweeper.solver.explaining.verdicts import Kind, Verdict

_HEADINGS = {
    Kind.BLUNDER: tr("That one was a bomb. Here is how to tell."),
    Kind.NEEDLESS: tr("That was a guess, and a safe cell was waiting."),
    Kind.POOR: tr("You had to guess, but there was a safer cell."),
    Kind.SOUND: tr("That was bad luck."),
}
_TRUSTED = tr("Clicking a number opens its unflagged cells, and the crossed flag was wrong.")
# Translators: a button. H is a key, the same in every language.
SHOW_THE_ANSWER = Suggestion(label=tr("Show the answer (H)"), word="nudge")


def loss(note: Note, turn: Turn, found: Verdict, is_known: bool) -> Note:
    """Retell the verdict on a losing move. A screen reader keeps the words that name cells.

    Its pattern is named only if it `is_known` to the player.
    """
    grid, proof, sketch = turn.before.grid, found.proof, note.overlay
    assert isinstance(sketch, Sketch)
    heading, told = _HEADINGS[found.kind], [_why_it_lost(grid, found, is_known)]
    if turn.chord is not None:
        heading = tr("A flag was in the wrong place.")
        told.insert(0, _TRUSTED)
    elif turn.before.flags & ~turn.before.bombs & grid.grow(grid.grow(1 << found.cell)):
        told.append(tr("A crossed flag was wrong, and may have misled you."))
    steps, spoken = note.steps, note.text
    if proof:
        base = Sketch(played=found.cell, is_before=True)
        is_said = proof.pattern in ONE_NUMBER and len(proof.steps) == 1
        steps = () if is_said else sketches.pages(grid, proof, base, by_colour=True)
        if is_said:  # by the colours; a listener needs the step itself
            spoken = " ".join([spoken, *(one.text for one in note.steps)])
        sketch = sketches.with_last_step(proof, sketch)
    return replace(
        note, heading=heading, text=" ".join(told), spoken=spoken, overlay=sketch, steps=steps
    )


def _why_it_lost(grid: Grid, found: Verdict, is_known: bool) -> str:
    values = chance_values(found.risk, found.exact)
    if found.proof:
        tell = _was_a_bomb if found.kind is Kind.BLUNDER else _was_safe
        return tell(grid, found.proof, is_known)
    if found.better is not None:
        # Translators: leave out {an}, which is the English article.
        return tr(
            "Your cell had {an} {chance} chance of a bomb, and the yellow one had only {least}.",
            least=percent(found.better_risk, found.exact),
            **values,
        )
    if found.dead_end:
        # Translators: leave out {an}, which is the English article.
        return tr(
            "No number could ever have settled that cell, "
            "which had {an} {chance} chance of a bomb.",
            **values,
        )
    # Translators: leave out {an}, which is the English article.
    return tr("Your guess was a sound one, with {an} {chance} chance of a bomb.", **values)


def _was_a_bomb(grid: Grid, proof: Explanation, is_known: bool) -> str:
    if proof.pattern in ONE_NUMBER:
        clue = proof.steps[-1].clues[0]
        number = sketches.name_by_colour(0, clue.value)
        if grid.neighbours(clue.number) & mask_of(proof.safe):
            # Translators: {A} is such as "The orange 1". It cannot be inflected.
            return tr(
                "Other numbers prove each ticked cell safe. "
                "{A} then had no room to spare, so your cell had to be a bomb.",
                A=number.first,
            )
        # Translators: {A} is such as "The orange 1". It cannot be inflected. {count} is its value.
        return plural(
            "{A} touched only one hidden cell, so that cell had to be its bomb.",
            "{A} touched only {count} hidden cells, so all of them had to be bombs.",
            clue.value,
            A=number.first,
        )
    if proof.pattern is Pattern.COUNT:
        return tr("Counting the bombs that were left shows that your cell was one of them.")
    if proof.pattern is Pattern.CHAIN or not is_known:
        return tr("Taken together, the coloured numbers show that your cell was a bomb.")
    # Translators: {shape} is a pattern, such as 1-2-1.
    return tr(
        "The coloured numbers work as a {shape}, and it follows that your cell was a bomb.",
        shape=proof.pattern.value,
    )


def _was_safe(_: Grid, proof: Explanation, is_known: bool) -> str:
    if proof.pattern in ONE_NUMBER:
        number = sketches.name_by_colour(0, proof.steps[-1].clues[0].value)
        # Translators: {A} is such as "The orange 1". It cannot be inflected.
        return tr(
            "{A} already touched all its bombs, so each ticked cell beside it was safe.",
            A=number.first,
        )
    if proof.pattern is Pattern.COUNT:
        return tr("Counting the bombs that were left shows that each ticked cell was safe.")
    if proof.pattern is Pattern.CHAIN or not is_known:
        return tr("Taken together, the coloured numbers show that each ticked cell was safe.")
    # Translators: {shape} is a pattern, such as 1-2-1.
    return tr(
        "The coloured numbers work as a {shape}, and it follows that each ticked cell was safe.",
        shape=proof.pattern.value,
    )


def nudge(reply: Reply, grid: Grid, proof: Proof, is_known: bool) -> Reply:
    pattern = proof.explanation.pattern
    if pattern is Pattern.COUNT:
        where = tr("Count the bombs that are left.")
    elif pattern is Pattern.FULL:
        where = tr("Inside the yellow outline, find a number that needs all its hidden cells.")
    elif pattern is Pattern.SATISFIED and proof.explanation.bombs:
        where = tr(
            "Inside the yellow outline, first find a cell that must be a bomb. "
            "Then find a number that has all its bombs."
        )
        numbers = mask_of(clue.number for step in proof.explanation.steps for clue in step.clues)
        reply = replace(
            reply, overlay=Sketch(group=frozenset(cells_of(grid.grow(numbers))), is_nudge=True)
        )
    elif pattern is Pattern.SATISFIED:
        where = tr("Inside the yellow outline, find a number that already touches all its bombs.")
    elif pattern is Pattern.CHAIN:
        where = tr("Inside the yellow outline, find a chain of numbers that share cells.")
    elif not is_known:
        where = tr(
            "Inside the yellow outline, compare numbers that share hidden cells. "
            "Where can the bombs go, so that every number is right?"
        )
    elif pattern_words.is_in_disguise(proof.explanation):
        where = tr(
            "Inside the yellow outline, take away the known bombs, and find a {shape}.",
            shape=pattern.value,
        )
    else:
        where = tr("Inside the yellow outline, find a {shape}.", shape=pattern.value)
    told = [*[tr("A flag is wrong.")] * proof.are_flagged, where]
    return replace(
        reply, message=" ".join(told), spoken=reply.message, suggestions=[SHOW_THE_ANSWER]
    )


def answer(reply: Reply, grid: Grid, proof: Proof) -> Reply:
    assert isinstance(reply.overlay, Sketch)
    if proof.are_bombs:
        claim = tr("Each cell marked red is a bomb.")
    elif proof.are_flagged:
        claim = tr("Each crossed flag is wrong: its cell is safe. Right-click it to take it off.")
    else:
        claim = (
            tr("The ticked cell is safe.")
            if len(reply.overlay.safe) == 1
            else tr("The ticked cells are safe.")
        )
    has_ticks = not proof.are_flagged  # a wrong flag is crossed, so its cell must be named
    steps = sketches.pages(grid, proof.explanation, Sketch(target=reply.overlay.target), has_ticks)
    told = f"{claim} {pattern_words.lesson(proof.explanation)}".strip()
    return replace(reply, message=told, spoken=reply.message, steps=steps)
