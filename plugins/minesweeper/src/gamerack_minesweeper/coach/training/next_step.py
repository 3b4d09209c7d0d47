"""Choose the one thing that a player should do next, and give the evidence for it."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from gamerack.api import Context, Outcome, Played, Refused, Shelf, Suggestion
from gamerack_minesweeper.coach.days import Days
from gamerack_minesweeper.coach.history import pace, studies
from gamerack_minesweeper.coach.history.insights import Insights, insights
from gamerack_minesweeper.coach.lessons import course
from gamerack_minesweeper.coach.lessons.course import LESSONS
from gamerack_minesweeper.coach.lessons.parts import Lesson
from gamerack_minesweeper.coach.puzzles import deck, ratings
from gamerack_minesweeper.coach.skills import SKILLS, name_of
from gamerack_minesweeper.coach.speed import parts
from gamerack_minesweeper.coach.speed.parts import headline
from gamerack_minesweeper.coach.training import credit, path
from gamerack_minesweeper.coach.training.credit import DRILLS, NEW_MISTAKES
from gamerack_minesweeper.coach.training.wording import PUZZLES_IN_A_SET
from gamerack_minesweeper.dealing.daily import WEEK
from gamerack_minesweeper.dealing.scatter import Logic
from gamerack_minesweeper.language import number, plural, tr

_TRIES_JUDGED, _MISSES_OF_A_WEAK_SKILL = 5, 3
_GAMES_READ = 4000
# Translators: a button, which starts puzzles.
_PRACTISE = tr("Practise")
_NEW_GAME = Suggestion(label=tr("New game"), word="new")


class Profile(NamedTuple):
    """All that the coach knows of a player, read at once."""

    standing: path.Standing
    solved: dict[str, int]  # puzzles, by skill
    ratings: dict[str, ratings.Rating]
    tries: dict[str, list[ratings.Try]]
    due: list[deck.Card]
    today: dict[str, int]  # the work done, as `credit` counts it
    insights: Insights
    speed: parts.Advice | None  # at the level that was played last
    goal: tuple[int, bool] | None  # for speed, likewise
    days: Days


def read_profile(context: Context) -> Profile:
    days = Days(context.today(), {})
    memory, latest, at_the_level = context.memory(), [], list[Played]()
    with suppress(Refused):  # the rest is still worth having
        days, latest = days._replace(attempts=context.attempts()), studies.latest(memory)
        at_the_level += memory.history(latest[-1].hall, last=_GAMES_READ) if latest else []
    speed = parts.advice(pace.paces_of(pace.alike(at_the_level), context))

    def read(shelf: Shelf) -> Profile:
        standing = path.standing_of(latest, shelf)
        return Profile(
            standing,
            {skill: ratings.solved(shelf, skill) for skill in SKILLS},
            ratings.read(shelf),
            {skill: ratings.latest_tries(shelf, skill) for skill in SKILLS},
            deck.due(shelf, days.today, standing.skills),
            credit.done_today(shelf, days.today),
            insights(studies.read(latest, shelf)),
            speed,
            path.speed_goal(at_the_level),
            days,
        )

    return memory.read(read)


class NextStep(NamedTuple):
    headline: str
    evidence: str
    button: Suggestion


def next_step(profile: Profile) -> NextStep:
    lesson = profile.standing.next
    is_begun = isinstance(lesson, Lesson) and profile.standing.part_reached(lesson)
    return (
        (None if is_begun else _weak_skill(profile))
        or _next_lesson(profile)
        or (_speed(profile) if _is_about_speed(profile) else None)
        or due_mistakes(profile)
        or _next_goal(profile)
        or todays_board(profile)
        or _speed(profile)
        or NextStep(
            tr("Play a game"),
            tr("Nothing is due today. The coach learns what you need from your games."),
            _NEW_GAME,
        )
    )


def reminder(profile: Profile) -> Suggestion | None:
    """Say what is due, to a player who has taken up the coach."""
    has_begun = profile.standing.taken or profile.standing.part_reached(LESSONS[0])
    if not (has_begun or any(card.tries for card in profile.due)):
        return None
    step = (
        _next_lesson(profile)
        or due_mistakes(profile)
        or _next_goal(profile)
        or todays_board(profile)
    )
    return step and replace(step.button, label=step.headline)


def due_mistakes(profile: Profile) -> NextStep | None:
    """Offer those that have come round again, and a set a day of those that are new."""
    room = max(PUZZLES_IN_A_SET - profile.today.get(NEW_MISTAKES, 0), 0)
    again = sum(card.tries > 0 for card in profile.due)
    if not (count := again + min(len(profile.due) - again, room)):
        return None
    return NextStep(
        # Translators: the singular may use {count}.
        plural("Practise a mistake of yours", "Practise {count} of your own mistakes", count),
        tr("A puzzle that is cut from one of your games comes back until you know it."),
        Suggestion(label=_PRACTISE, word="puzzle"),
    )


def todays_board(profile: Profile) -> NextStep | None:
    days = profile.days
    attempt = days.attempts.get(days.today.isoformat())
    if attempt and not (attempt.outcome is Outcome.PLAYING and attempt.can_resume):
        return None
    # Translators: a button, which starts today's board.
    play = Suggestion(label=tr("Play"), word="daily")
    return NextStep(tr("Play today's board"), _about_the_board(days.today), play)


def _about_the_board(day: date) -> str:
    shape, logic = WEEK[day.weekday()]
    size = f"{shape.width}x{shape.height}"
    return {
        # Translators: "it" is today's board, and {size} is such as 9x9.
        Logic.SIMPLE: tr(
            "It is a simple {size} that needs no guess, and it is the same for everyone.", size=size
        ),
        # Translators: "it" is today's board, and {size} is such as 9x9.
        Logic.TRICKY: tr(
            "It is a tricky {size} that needs no guess, and it is the same for everyone.", size=size
        ),
        # Translators: "it" is today's board, and {size} is such as 9x9.
        Logic.DEEP: tr(
            "It is a deep {size} that needs no guess, and it is the same for everyone.", size=size
        ),
    }[logic]


def lesson_button(lesson: Lesson, label: str = "") -> Suggestion:
    place = course.number_of(lesson)
    label = label or tr("Start lesson {number}", number=place)
    return Suggestion(label=label, word="lesson", argument=str(place))


def goal_button(number: int) -> Suggestion:
    return Suggestion(label=tr("Play"), word="goal", argument=str(number))


def _next_lesson(profile: Profile) -> NextStep | None:
    if not isinstance(lesson := profile.standing.next, Lesson):
        return None
    place, done = course.number_of(lesson), len(profile.standing.lessons)
    evidence = plural(
        "You have done {done} of the {count} lesson.",
        "You have done {done} of the {count} lessons.",
        len(LESSONS),
        done=done,
    )
    if done > len(profile.standing.taken):
        evidence = tr(
            "Lessons done, or shown in your games: {done} of {total}.",
            done=done,
            total=len(LESSONS),
        )
    # Translators: "it" is the first lesson.
    evidence = evidence if done else tr("You need to know nothing yet.")
    if profile.standing.part_reached(lesson):
        title = tr("Go on with lesson {number}: {title}", number=place, title=lesson.title)
        kept = tr("You carry on from where you stopped.")
        return NextStep(
            title, kept, Suggestion(label=tr("Go on"), word="lesson", argument=f"{place} on")
        )
    title = tr("Take lesson {number} ({title})", number=place, title=lesson.title)
    return NextStep(title, evidence, lesson_button(lesson))


def _next_goal(profile: Profile) -> NextStep | None:
    if not isinstance(goal := profile.standing.next, int):
        return None
    titles = tr("Win your first game"), tr("Win on Intermediate"), tr("Win on Expert")
    told = tr("Its board needs no guess, and only what you have learned. Hints are welcome.")
    return NextStep(titles[goal - 1], told, goal_button(goal))


def _weak_skill(profile: Profile) -> NextStep | None:
    """Send the player back to a skill that they were taught and keep missing, for one set a day."""
    taught = {one.skill for one in profile.standing.taken}
    for skill in (one for one in SKILLS if one in taught):
        if (evidence := _weakness(profile, skill)) and profile.today.get(
            skill, 0
        ) < PUZZLES_IN_A_SET:
            practise = Suggestion(label=_PRACTISE, word="puzzle", argument=skill)
            # Translators: {skill} is such as "chains" or "the 1-2". It cannot be inflected, so
            # build the sentence around it, perhaps with a colon.
            return NextStep(tr("Go back to {skill}", skill=name_of(skill)), evidence, practise)
    return None


def _weakness(profile: Profile, skill: str) -> str:
    tries = profile.tries[skill][-_TRIES_JUDGED:]
    missed, count = sum(not one.solved for one in tries), len(tries)
    if missed >= _MISSES_OF_A_WEAK_SKILL:
        # Translators: "its" is a skill's, and to miss a puzzle is to fail it.
        return plural(
            "You missed {missed} of its last {count} puzzle.",
            "You missed {missed} of its last {count} puzzles.",
            count,
            missed=missed,
        )
    is_mended = count == _TRIES_JUDGED and missed <= 1
    is_about_speed = profile.speed and not profile.insights.is_pressing
    if (
        (weakest := profile.insights.weakest) is None
        or weakest != skill
        or is_mended
        or is_about_speed
    ):
        return ""
    seen = profile.insights.lately.patterns[weakest]
    # Translators: "it" is a pattern, which came up {seen} times.
    return plural(
        "In your latest games, you missed it once out of {seen}.",
        "In your latest games, you missed it {count} times out of {seen}.",
        seen.missed,
        seen=number(seen.seen),
    )


def _is_about_speed(profile: Profile) -> bool:
    """Say whether a drill comes before the player's mistakes, as it does in Progress."""
    has_a_drill = profile.speed and parts.drill_button(profile.speed)
    return bool(has_a_drill) and profile.standing.next is None and not profile.insights.is_pressing


def _speed(profile: Profile) -> NextStep | None:
    speed = profile.speed
    if not (speed and speed.part) or profile.today.get(DRILLS, 0) >= PUZZLES_IN_A_SET:
        return None
    if drill := parts.drill_button(speed):
        return NextStep(tr("Work on your speed"), headline(speed), drill)
    return NextStep(tr("Work on your speed"), f"{headline(speed)} {parts.LESS_TRAVEL}", _NEW_GAME)
