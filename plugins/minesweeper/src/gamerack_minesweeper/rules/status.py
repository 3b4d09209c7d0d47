"""A game's status, counters and hall, as the host shows them."""

from functools import lru_cache

from gamerack.api import Counter, Outcome, Status, Suggestion
from gamerack_minesweeper.board.grid import Grid, Mask
from gamerack_minesweeper.board.shape import STANDARD_SHAPES, Shape, parse_shape
from gamerack_minesweeper.board.words import names
from gamerack_minesweeper.dealing.moving import Guesses
from gamerack_minesweeper.dealing.scatter import CLEARING, Deal, Logic, is_a_clearing
from gamerack_minesweeper.images import icon
from gamerack_minesweeper.language import percent, plural, tr, tr_in
from gamerack_minesweeper.rules.levels import LEVEL_LABELS
from gamerack_minesweeper.rules.preferences import BOMBS_LEFT
from gamerack_minesweeper.rules.state import GOAL, AnyState, GuessKind, State, WinBy

# Translators: banners across the board, so keep them short
BANNERS = {Outcome.WON: tr("WELL DONE"), Outcome.LOST: tr("GAME OVER")}
COACHED_HALL, ANALYSIS_HALL = "Coached game", "Analysis board"  # stored, so never translated
_LEVELS = {text: LEVEL_LABELS[level] for level, text in STANDARD_SHAPES.items()}
_GRADES = {f"{logic} logic" for logic in Logic}
_MAIN_TERMS = dict.fromkeys(("safe deal", "blind deal"), "opening deal")
# The keys are the parts of stored hall names, and must never change.
_TERM_LABELS = {
    "opening deal": "",
    # Translators: this and the others of its context follow a level, as in "Expert, no-guess"
    "no-guess deal": tr_in("hall", "no-guess"),
    "safe deal": tr_in("hall", "safe start"),
    "blind deal": tr_in("hall", "blind start"),
    "win by clearing": "",
    "win by flags": tr_in("hall", "win by flags"),
    "fair guesses": tr_in("hall", "fair guesses"),
    "strict guesses": tr_in("hall", "strict guesses"),
    "simple logic": tr_in("hall", "simple logic"),
    "tricky logic": tr_in("hall", "tricky logic"),
    "deep logic": tr_in("hall", "deep logic"),
    "daily": "",
}
# Translators: the daily board; it comes first, as in "Daily, Intermediate, tricky logic"
_DAILY = tr_in("hall", "Daily")
_GUESS_MESSAGES = {
    GuessKind.FORCED: tr("That guess was forced, so it was safe."),
    GuessKind.NEEDLESS: tr("That was a needless guess, and you were lucky."),
}
_FLAG_ICON, _BOMB_ICON = icon("flag"), icon("bomb")
_AS_FLAGS, _AS_BOMBS = (BOMBS_LEFT.name, "off"), (BOMBS_LEFT.name, "on")


def status(state: State) -> Status:
    won = state.outcome is Outcome.WON
    begun = state.moves or state.exploded or won or (state.terms.daily and state.revealed)
    return Status(
        outcome=state.outcome,
        started=bool(state.terms.deal is Deal.BLIND or begun),
        moves=state.moves,
        counters=flag_counters(state, state.bomb_total if won else state.flag_count),
        message=_message(state),
        assisted=state.given,
        assisted_by=tr_in("assisted by", "a given board"),
        of_the_move=bool(state.guess),
        once=state.terms.daily,
        practice=_is_practice(state),
        commented=state.is_stopped,
        suggestions=_more_practice(state),
    )


def _is_practice(state: State) -> bool:
    terms = state.terms
    is_the_coachs = terms.course and not terms.course.startswith(GOAL)
    return bool(terms.practice or is_the_coachs or (state.given and (state.rival or terms.daily)))


def _more_practice(state: State) -> list[Suggestion]:
    if state.outcome is Outcome.PLAYING or not state.terms.practice:
        return []
    return [Suggestion(label=tr("Another like it"), word="bbbv", argument=state.terms.practice)]


def flag_counters(state: State, flags: int) -> list[Counter]:
    total, left = state.bomb_total, str(state.bomb_total - flags)
    # Translators: spoken: the flags placed, of the bomb total
    text, spoken = f"{flags}/{total}", tr("{flags} of {total}", flags=flags, total=total)
    counters = [
        Counter(label=tr("Flags"), text=text, spoken=spoken, icon=_FLAG_ICON, when=_AS_FLAGS),
        Counter(
            label=tr("Bombs left"), text=left, icon=_BOMB_ICON, in_console=False, when=_AS_BOMBS
        ),
    ]
    if state.terms.win_by is WinBy.FLAGS:
        counters.append(
            Counter(label=tr("Flags left"), text=left, in_console=False, when=_AS_FLAGS)
        )
    return counters


def hall(state: State) -> str:
    shape, deal, win_by, guesses, logic, daily, *_ = state.terms
    parts = [str(shape), f"{deal} deal", f"win by {win_by}"]
    parts += [] if guesses is Guesses.CHANCE else [f"{guesses} guesses"]
    parts += [] if logic is Logic.ANY else [f"{logic} logic"]
    return ", ".join(parts + ["daily"] * bool(daily))


@lru_cache
def shape_of(name: str) -> Shape | None:
    """Give the board that a game's hall is for. A hall of any other kind has none."""
    try:
        return parse_shape(name.partition(", ")[0])
    except ValueError:
        return None


@lru_cache
def level(name: str) -> str:
    """Name the main hall of a hall's level. How the first click is kept safe makes no level."""
    terms = (_MAIN_TERMS.get(term, term) for term in name.split(", "))
    return ", ".join(term for term in terms if term not in (*_GRADES, "daily"))


@lru_cache  # a table asks for it at every row
def hall_label(name: str) -> str:
    """Name a hall by its level, and by whatever differs from the usual game."""
    shape, *terms = name.split(", ")
    size, _, bombs = shape.rpartition("x")
    if not bombs.isdecimal():
        return name
    level = _LEVELS.get(shape) or _size_and_bombs(size, int(bombs))
    graded = not _GRADES.isdisjoint(terms)  # which says no-guess already
    shown = [
        _TERM_LABELS.get(term, term) for term in terms if not (graded and term == "no-guess deal")
    ]
    return ", ".join(filter(None, [_DAILY * ("daily" in terms), level, *shown]))


def describe(state: AnyState) -> str:
    return _size_and_bombs(f"{state.grid.width}x{state.grid.height}", state.position.bomb_total)


def progress(state: AnyState) -> str:
    grid, total, revealed, *_ = state.position
    cleared = 100 * revealed.bit_count() // max(grid.area - total, 1)
    return tr("{percent} cleared", percent=percent(cleared / 100))


def _size_and_bombs(size: str, bombs: int) -> str:
    # Translators: {size} is such as 9x9
    return plural("{size}, {count} bomb", "{size}, {count} bombs", bombs, size=size, count=bombs)


def wrong_flags_text(grid: Grid, flags: Mask) -> str:
    if flags.bit_count() == 1:
        return tr("The flag at {cell} was wrong.", cell=names(grid, flags))
    return tr("The flags at {cells} were wrong.", cells=names(grid, flags))


def _message(state: State) -> str:
    if state.blamed:
        return f"{BANNERS[Outcome.LOST]}\n{wrong_flags_text(state.grid, state.blamed)}"
    if state.start is not None and not state.revealed:
        return tr("Start at {cell}.", cell=state.grid.name(state.start))
    is_just_dealt = state.moves == 1 and state.outcome is Outcome.PLAYING and not state.given
    if (
        is_just_dealt
        and state.terms.deal is Deal.NO_GUESS
        and is_a_clearing(state.grid, state.bombs)
    ):
        return CLEARING
    if state.outcome is Outcome.PLAYING and state.flags | state.revealed == state.grid.full:
        return tr("There are more flags than bombs, so at least one is on a safe cell.")
    is_guided = state.terms.course and not state.terms.course.startswith(GOAL)
    if is_guided and state.outcome is Outcome.PLAYING and state.revealed and not state.is_stopped:
        return tr("To win, reveal every safe cell. If you are stuck, take a hint.")
    return BANNERS.get(state.outcome) or _GUESS_MESSAGES.get(state.guess, "")
