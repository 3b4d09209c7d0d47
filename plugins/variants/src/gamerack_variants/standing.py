"""What the host is told about a state: its status, its hall, and the rules in force."""

from contextlib import suppress
from datetime import date, timedelta

from gamerack.api import (
    Block,
    CardBlock,
    Counter,
    Outcome,
    Refused,
    Scene,
    Sheet,
    Sound,
    Status,
    Suggestion,
    TextBlock,
    TextStyle,
    Tone,
)
from gamerack_variants import path
from gamerack_variants.language import plural, tr, tr_in
from gamerack_variants.level import parse_level
from gamerack_variants.play import CLEAR, DEAL, EXAMPLE, State
from gamerack_variants.shape import mask

_RINGS = TextBlock(
    text=tr(
        "With a mouse, point at a number to see the cells that it counts. To try an idea, press X "
        "on a cell for a bomb, or S for safe. A number that your marks go against is shaded."
    ),
    # Translators: look is typed, and stays English.
    spoken=tr("Use look on a number to hear the cells that it counts."),
    style=TextStyle.QUIET,
)
_NO_GUESSING = TextBlock(
    text=tr("A cell opens only once it is proven safe. A guess makes the game count as assisted."),
    style=TextStyle.QUIET,
)


def status(state: State) -> Status:
    is_example, total = state.purpose == EXAMPLE, state.board.bombs.bit_count()
    flags, message, suggestions = state.flags.bit_count(), "", []
    spoken = tr("{flags} of {total}", flags=flags, total=total)
    if state.doubt and state.doubt.is_certain:
        name = state.board.shape.name(state.doubt.cell)
        message = tr(
            "The clues prove that {cell} is a bomb, so it does not open.",
            cell=name,
        )
        suggestions = [Suggestion(label=tr("Show the step"), word="why", argument=name)]
    elif state.doubt and state.doubted == 1 << state.doubt.cell:
        message = tr(
            "{cell} is not proven safe, so it stays hidden, and the game goes on. No number counts "
            "it yet, and a bomb there would fit every clue.",
            cell=state.board.shape.name(state.doubt.cell),
        )
        suggestions = [Suggestion(label=tr("Hide the example"), word=CLEAR)]
    elif state.doubt:
        message = tr(
            "{cell} is not proven safe, so it stays hidden, and the game goes on. It could be a "
            "bomb: the crosses show one way to satisfy the clues that count it.",
            cell=state.board.shape.name(state.doubt.cell),
        )
        suggestions = [Suggestion(label=tr("Hide the example"), word=CLEAR)]
    elif state.is_won and is_example:
        step = next(one for one in path.STEPS if one.keys == state.level.keys)
        suggestions = [path.playing(step, tr("Play a real board"))]
    elif state.is_won:
        message = _praise(state)
        suggestions = [path.NEXT] if state.level in path.STEPS else []
    elif state.level.keys == ("plain",) and not is_example:
        suggestions = [
            Suggestion(label=tr("Learn the other rules"), word="path"),
            Suggestion(label=tr("Play today's board"), word=path.DAILY),
        ]
    return Status(
        outcome=Outcome.WON if state.is_won else Outcome.PLAYING,
        moves=state.moves,
        counters=[
            Counter(
                label=tr("Flags"), text=f"{flags}/{total}", spoken=spoken, in_console=bool(total)
            )
        ],
        message=message,
        of_the_move=bool(state.doubt),
        suggestions=suggestions,
        assisted=bool(state.guesses),
        assisted_by=tr_in("assisted by", "a guess"),
        practice=is_example,
        started=False if is_example else None,
        commented=is_example and not (state.is_won or state.doubt),
        once=state.day and f"{path.DAILY} {state.day}",
        # As an opponent's opening, the deal is off the window's thread and outside the clock.
        opponent_request="" if state.revealed else DEAL,
        next_ms=0,
    )


def _praise(state: State) -> str:
    told = tr("The board is solved without a single guess. Well done!")
    if state.guesses:
        told = tr("The board is solved. Well done!")
    if not state.day:
        return told
    rules = path.daily_level(date.fromisoformat(state.day) + timedelta(1)).name
    return " ".join([told, tr("The next daily board is {rules}.", rules=rules)])


def rules_in_force(scene: Scene[State]) -> Sheet | None:
    """Give a sheet that stays the same all game, as the console prints it at each change."""
    board, level, is_example = scene.state.board, scene.state.level, scene.state.purpose == EXAMPLE
    if scene.status.over and not is_example:
        return None
    rules: list[Block] = []
    for rule in level.rules:
        provisos = level.provisos if rule is level.rules[-1] else []  # a hint hides all but cards
        texts = [TextBlock(text=one) for one in (rule.sentence, *provisos)]
        rules.append(CardBlock(title=rule.name, blocks=texts))
    if board.open and board.safe & ~mask(board.numbers):
        rules += [
            TextBlock(text=tr("A ? is a safe cell that gives no clue."), style=TextStyle.QUIET)
        ]
    if is_example:
        done = TextBlock(
            text=tr("That is the rule at work. Now try a board by yourself."), tone=Tone.GOOD
        )
        return Sheet(
            title=tr("A worked board"), blocks=[*rules, done if scene.status.over else _RINGS]
        )
    return Sheet(title=tr("The rules"), blocks=[*rules, _NO_GUESSING, _RINGS])


def hall(state: State) -> str:
    return path.DAILY if state.day else str(state.level)


def hall_label(name: str) -> str:
    with suppress(Refused):
        return tr("Daily board") if name == path.DAILY else parse_level(name).label
    return name


def progress(state: State) -> str:
    left = (state.board.safe & ~state.revealed).bit_count()
    return plural("{count} safe cell left", "{count} safe cells left", left)


def sound(before: State, after: State) -> Sound:
    opened = (after.revealed ^ before.revealed).bit_count()
    return Sound.SWEEP if opened > 1 else Sound.TAP if opened else Sound.MARK
