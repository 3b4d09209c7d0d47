"""The sheet beside a lesson or a puzzle: how far it has come, and its words in large type."""

from gamerack.api import (
    Block,
    Item,
    ListBlock,
    Outcome,
    Sheet,
    Suggestion,
    TextBlock,
    TextStyle,
    Tone,
)
from gamerack_minesweeper.coach.lessons.course import BY_KEY
from gamerack_minesweeper.coach.skills import label_of
from gamerack_minesweeper.coach.training import wording
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.drill import Aim, Controls, DrillState, SlowSpot

_TICK, _CROSS = "\N{CHECK MARK}", "\N{BALLOT X}"
_ODDS = tr("Each figure is that cell's chance of a bomb, in per cent. Your guess has a ring.")


def drill_sheet(state: DrillState) -> Sheet | None:
    """Make the sheet. The console has none, as it prints the same words below the board."""
    drill, is_over = state.drill, state.is_over
    if drill.controls is Controls.TYPED:
        return None
    buttons = [wording.way_on(state)] if is_over or drill.aim is Aim.WATCH else []
    if state.slide:
        buttons.append(Suggestion(label=tr("Previous step"), word="undo"))
    if state.was_long or (state.game.outcome is Outcome.LOST and not drill.is_taught):
        buttons.append(Suggestion(label=tr("Try again"), word="restart"))
    if is_over and wording.summary(state) and not isinstance(drill.source, SlowSpot):
        buttons.append(Suggestion(label=tr("Back to the course"), word="coach"))
    blocks = [_progress(state), *(_result(state) if is_over else _task(state))]
    return Sheet(title=wording.hall_label(wording.hall(drill)), blocks=blocks, buttons=buttons)


def _progress(state: DrillState) -> Block:
    drill, is_over = state.drill, state.is_over
    place, count = len(drill.earlier) + 1, wording.set_size(drill)
    label = tr("Puzzle {number} of {total}", number=place, total=count)
    share = (place - 1 + is_over) / count
    if lesson := BY_KEY.get(drill.lesson):
        done: float = drill.part + (state.game.outcome is Outcome.WON)
        if drill.aim is Aim.WATCH:
            place, count = state.slide + 1, len(lesson.parts[drill.part].slides)
            label = tr("Example: step {number} of {total}", number=place, total=count)
            done = drill.part + place / count
        elif drill.is_taught:
            follows_an_example = lesson.parts[drill.part - 1].aim is Aim.WATCH
            label = tr("Your turn, with help") if follows_an_example else tr("Your turn, alone")
        if drill.is_taught:
            share = done / (2 if drill.is_short else len(lesson.parts))
    return ListBlock(items=[Item(label=label, share=share)])


def _task(state: DrillState) -> list[Block]:
    drawn, spoken = wording.task(state, state.drill.by_colour), wording.task(state, False)
    blocks: list[Block] = [TextBlock(text=drawn, spoken=spoken)]
    if found := wording.found_so_far(state):
        blocks.append(TextBlock(text=f"{_TICK} {found}", spoken=found, tone=Tone.GOOD))
        if state.ticked:
            blocks.append(TextBlock(text=wording.ONLY_MARKED, style=TextStyle.QUIET))
    elif how := wording.how_to_play(state.drill):
        blocks.append(TextBlock(text=how))
    elif (
        state.drill.aim is not Aim.WATCH
        and state.drill.by_colour
        and not isinstance(state.drill.source, SlowSpot)
    ):
        tip = tr("Point at a number to see its cells, and what it still needs.")
        # Translators: L and E are keys, the same in every language.
        keys = tr("Press L to hear the cells around the cursor, or E for the numbers that matter.")
        blocks.append(TextBlock(text=tip, spoken=keys, style=TextStyle.QUIET))
    return blocks


def _result(state: DrillState) -> list[Block]:
    is_right = state.game.outcome is Outcome.WON
    sign, word = (_TICK, wording.right(state)) if is_right else (_CROSS, wording.WRONG)
    tone = Tone.GOOD if is_right else Tone.BAD
    sign, tone = ("", Tone.PLAIN) if state.was_long else (sign, tone)
    blocks: list[Block] = [
        TextBlock(text=f"{sign} {word}".strip(), spoken=word, style=TextStyle.LEAD, tone=tone)
    ]
    blocks += [TextBlock(text=wording.praise(state))] if is_right else []
    blocks += [TextBlock(text=_ODDS, style=TextStyle.QUIET)] if state.drill.aim is Aim.GUESS else []
    if summary := wording.summary(state):
        blocks.append(TextBlock(text=summary))
        if not state.drill.lesson:
            blocks.append(ListBlock(items=[_outcome(*one) for one in wording.results(state)]))
    return blocks


def _outcome(skill: str, solved: bool) -> Item:
    # Translators: how one puzzle went.
    sign, word = (_TICK, tr("Solved")) if solved else (_CROSS, tr("Missed"))
    return Item(
        label=label_of(skill) if skill else tr("Fewest clicks"),
        value=f"{sign} {word}",
        tone=Tone.GOOD if solved else Tone.BAD,
    )
