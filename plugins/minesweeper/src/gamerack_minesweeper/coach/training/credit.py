"""Credit a finished drill to its lesson, its rating or its mistake, and to today's work."""

from datetime import date
from functools import partial

from gamerack.api import Context, Outcome, Replay, Shelf
from gamerack_minesweeper.coach.lessons import course
from gamerack_minesweeper.coach.puzzles import deck, ratings
from gamerack_minesweeper.coach.skills import name_of
from gamerack_minesweeper.coach.training.path import advance, past
from gamerack_minesweeper.coach.training.wording import PUZZLES_IN_A_SET
from gamerack_minesweeper.language import number, plural, tr
from gamerack_minesweeper.rules.drill import (
    Aim,
    Drill,
    DrillState,
    RatedPuzzle,
    SlowSpot,
)

NEW_MISTAKES, DRILLS = "mistakes", "drills"  # among the skills, in today's work
_KEY = "today"


def debrief(state: DrillState, replay: Replay, context: Context) -> str:
    """Store the result of a drill that has ended in this state, and say what it changed."""
    drill, won = state.drill, state.game.outcome is Outcome.WON
    if drill.is_taught:
        lesson = course.BY_KEY[drill.lesson]
        par, clicks = lesson.parts[drill.part].par, len(replay.moves) + len(replay.idled)
        score = _clicks_text(clicks, par) if won and par else ""
        if won and drill.part + 1 < len(lesson.parts):
            advance(context, firsts=[past(lesson, drill.part)])
        if won and drill.is_short:
            return tr("The rest of this lesson is in Learn, whenever you want it.")
        if not won or drill.part + 1 < len(lesson.parts):
            return score
        done = tr("Lesson {number} is done.", number=course.number_of(lesson))
        told = advance(context, lesson) or [tr("A few puzzles follow, to make it stick.")]
        return " ".join(filter(None, [score, done, *told]))
    source, today = drill.source, context.today()
    if isinstance(source, SlowSpot):
        context.memory().write(lambda shelf: _count(shelf, DRILLS, today))
        return _speed_score(source, replay) if won else ""
    if drill.again or not source:
        return ""
    helped = won and any(word for _, word in replay.assists)
    if isinstance(source, RatedPuzzle):
        return context.memory().write(partial(_rate, drill, source, won, helped, replay, today))
    return context.memory().write(partial(_schedule, source.key, won and not helped, today))


def done_today(shelf: Shelf, today: date) -> dict[str, int]:
    """Count today's puzzles of each skill, and the mistakes that were tried for the first time."""
    day, counts = shelf.get(_KEY, ["", {}])
    return dict(counts) if day == today.isoformat() else {}


def check_today(stored: list[object]) -> None:
    match stored:
        case [str(), dict(counts)] if all(type(count) is int for count in counts.values()):
            return
    raise ValueError("it is not a day's work")


def _clicks_text(clicks: int, fewest: int) -> str:
    if clicks <= fewest:
        return plural(
            "You took {count} click, and wasted none.",
            "You took {count} clicks, and wasted none.",
            clicks,
        )
    return plural(
        "You took {count} click, and it can be done in {fewest}.",
        "You took {count} clicks, and it can be done in {fewest}.",
        clicks,
        fewest=fewest,
        count=clicks,
    )


def _speed_score(spot: SlowSpot, replay: Replay) -> str:
    clicks, then = len(replay.moves) + len(replay.idled), _seconds(spot.ms)
    if spot.fewest:
        # Translators: "s" is seconds.
        time = tr("Your time was {seconds} s.", seconds=_seconds(replay.time_ms))
        return f"{_clicks_text(clicks, spot.fewest)} {time}"
    now = _seconds(next((ms for ms, _ in replay.moves), 0))
    # Translators: "it" is the next move, and "s" is seconds.
    saw = tr("You saw it in {now} s, and in your game it took {then} s.", now=now, then=then)
    took = plural("You took {count} click.", "You took {count} clicks.", clicks)
    return f"{saw} {took}"


def _seconds(ms: int) -> str:
    return number(ms / 1000, 1, grouped=False)


def _count(shelf: Shelf, what: str, today: date) -> None:
    counts = done_today(shelf, today)
    shelf.put(_KEY, [today.isoformat(), counts | {what: counts.get(what, 0) + 1}])


def _rate(
    drill: Drill,
    puzzle: RatedPuzzle,
    won: bool,
    helped: bool,
    replay: Replay,
    today: date,
    shelf: Shelf,
) -> str:
    """Fill a skill by one if its puzzle was solved. Learning it moves no rating."""
    solved = ratings.fill(shelf, drill.skill, won)
    if drill.lesson:
        return ""
    is_new = ratings.read(shelf)[drill.skill].puzzles < PUZZLES_IN_A_SET
    _count(shelf, drill.skill, today)
    if not (helped and is_new):
        cells = 1 if drill.aim is Aim.GUESS else drill.goal.bit_count()
        pace = ratings.par_ms(puzzle.rating, cells) / max(replay.time_ms, 1)
        ratings.record(shelf, drill.skill, puzzle.rating, won and not helped, pace)
    if not won or solved > ratings.FULL:
        return ""
    # Translators: {skill} is such as "chains" or "the 1-2". It cannot be inflected, so build the
    # sentence around it, perhaps with a colon.
    return tr(
        "That is {solved} of {total} towards mastering {skill}.",
        skill=name_of(drill.skill),
        solved=solved,
        total=ratings.FULL,
    )


def _schedule(key: str, solved: bool, today: date, shelf: Shelf) -> str:
    if not deck.was_tried(shelf, key):
        _count(shelf, NEW_MISTAKES, today)
    days = deck.review(shelf, key, solved, today)
    if days is None:
        return tr("You know this one now, so it will not come back.") if solved else ""
    if days == 1:
        return tr("This puzzle comes back tomorrow.")
    return plural(
        "This puzzle comes back in {count} day.", "This puzzle comes back in {count} days.", days
    )
