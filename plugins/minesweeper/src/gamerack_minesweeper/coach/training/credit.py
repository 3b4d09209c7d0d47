"""Credit a finished drill to its lesson, its rating or its mistake, and to today's work."""

from datetime import date
from functools import partial

from gamerack.api import Context, Outcome, Replay, Shelf
from gamerack_minesweeper.coach.lessons import course
from gamerack_minesweeper.coach.puzzles import deck, ratings
from gamerack_minesweeper.coach.skills import name_of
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
        if not won or drill.part + 1 < len(lesson.parts):
            return score
        context.memory().write(partial(course.mark_done, lesson=lesson))
        done = tr(
            "Lesson {number} is done. A few puzzles follow, to make it stick.",
            number=course.number_of(lesson),
        )
        return f"{score} {done}".strip()
    source, today = drill.source, context.today()
    if isinstance(source, SlowSpot):
        context.memory().write(lambda shelf: _count(shelf, DRILLS, today))
        return _speed_score(source, replay) if won else ""
    if drill.again or not source:
        return ""
    helped = won and any(word for _, word in replay.assists)
    if isinstance(source, RatedPuzzle):
        store = partial(_rate, drill, source.rating, won and not helped, replay, today)
    else:
        store = partial(_schedule, source.key, won and not helped, today)
    told = context.memory().write(store)
    missed = tr("You had help, so it counts as missed.") if helped else ""
    return f"{missed} {told}".strip()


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
            "You took {count} click, the fewest there is.",
            "You took {count} clicks, the fewest there are.",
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
    drill: Drill, rating: int, solved: bool, replay: Replay, today: date, shelf: Shelf
) -> str:
    par_ms = ratings.par_ms(rating, 1 if drill.aim is Aim.GUESS else drill.goal.bit_count())
    pace = 1 if drill.lesson else par_ms / max(replay.time_ms, 1)  # a lesson has no clock
    before, after = ratings.record(shelf, drill.skill, rating, solved, pace)
    if not drill.lesson:
        _count(shelf, drill.skill, today)
    skill, change = name_of(drill.skill), f"{after - before:+}"
    # Translators: {skill} is such as "chains" or "the 1-2". It cannot be inflected, so build the
    # sentence around it, perhaps with a colon. {change} is such as +12.
    return tr(
        "Your rating for {skill}: {rating} ({change}).", skill=skill, rating=after, change=change
    )


def _schedule(key: str, solved: bool, today: date, shelf: Shelf) -> str:
    if not deck.was_tried(shelf, key):
        _count(shelf, NEW_MISTAKES, today)
    days = deck.review(shelf, key, solved, today)
    if days is None:
        return tr("You know this one now, so it will not come back.") if solved else ""
    if days == 1:
        # Translators: "it" is a puzzle.
        return tr("It comes back tomorrow.")
    # Translators: "it" is a puzzle.
    return plural("It comes back in {count} day.", "It comes back in {count} days.", days)
