"""Choose the one thing that a player should do next, and give the evidence for it."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from gamerack.api import Context, Outcome, Refused, Shelf, Suggestion
from gamerack_minesweeper.board.shape import parse_shape
from gamerack_minesweeper.coach.days import Days
from gamerack_minesweeper.coach.history import pace, studies
from gamerack_minesweeper.coach.history.insights import Insights, by_level, insights
from gamerack_minesweeper.coach.lessons import course
from gamerack_minesweeper.coach.lessons.course import LESSONS
from gamerack_minesweeper.coach.lessons.parts import Lesson
from gamerack_minesweeper.coach.pages.advice import headline
from gamerack_minesweeper.coach.puzzles import deck, ratings
from gamerack_minesweeper.coach.skills import SKILLS, name_of
from gamerack_minesweeper.coach.training import credit
from gamerack_minesweeper.coach.training.credit import DRILLS, NEW_MISTAKES
from gamerack_minesweeper.coach.training.wording import PUZZLES_IN_A_SET
from gamerack_minesweeper.dealing.daily import WEEK
from gamerack_minesweeper.dealing.scatter import Logic
from gamerack_minesweeper.language import number, plural, tr

_TRIES_JUDGED, _MISSES_OF_A_WEAK_SKILL = 5, 3
_GAMES_JUDGED, _WINS_TO_GO_UP, _MISTAKES_ALLOWED = 10, 6, 2
_GAMES_READ = 4000
_AREAS = (200, 400)  # from which a board is as large as Intermediate, and as Expert
_KNOWN_AT = (0, 3, 10)  # the lessons that a win on each size of board stands for
# Translators: a button, which starts puzzles.
_PRACTISE = tr("Practise")


class Profile(NamedTuple):
    """All that the coach knows of a player, read at once."""

    lessons_done: list[Lesson]
    ratings: dict[str, ratings.Rating]
    tries: dict[str, list[ratings.Try]]
    due: list[deck.Card]
    today: dict[str, int]  # the work done, as `credit` counts it
    insights: Insights
    speed: pace.Advice | None  # at the level that was played last
    games: studies.Studied  # the latest
    days: Days


def read_profile(context: Context) -> Profile:
    days = Days(context.today(), {})
    memory, latest, speed = context.memory(), [], None
    with suppress(Refused):  # the rest is still worth having
        days, latest = days._replace(attempts=context.attempts()), studies.latest(memory)
        for level in list(by_level(latest))[:1]:
            speed = pace.advice(
                pace.paces_of(pace.alike(memory.history(level, last=_GAMES_READ)), context)
            )

    def read(shelf: Shelf) -> Profile:
        games = studies.read(latest, shelf)
        return Profile(
            course.lessons_done(shelf),
            ratings.read(shelf),
            {skill: ratings.latest_tries(shelf, skill) for skill in SKILLS},
            deck.due(shelf, days.today),
            credit.done_today(shelf, days.today),
            insights(games),
            speed,
            games,
            days,
        )

    return memory.read(read)


class NextStep(NamedTuple):
    headline: str
    evidence: str
    button: Suggestion


def next_step(profile: Profile) -> NextStep:
    is_new = not profile.lessons_done and not _largest_won(profile)
    return (
        (_next_lesson(profile) if is_new else None)
        or due_mistakes(profile)
        or _weak_skill(profile)
        or _next_lesson(profile)
        or _next_level(profile)
        or todays_board(profile)
        or _speed(profile)
        or NextStep(
            tr("Play a game"),
            tr("Nothing is due today. The coach learns what you need from your games."),
            Suggestion(label=tr("New game"), word="new"),
        )
    )


def reminder(profile: Profile) -> Suggestion | None:
    """Say what is due, to a player who has taken up the coach."""
    if not (profile.lessons_done or any(card.tries for card in profile.due)):
        return None
    step = due_mistakes(profile) or _next_lesson(profile) or todays_board(profile)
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
        tr("Each is a puzzle cut from one of your games. It comes back until you know it."),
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


def _next_lesson(profile: Profile) -> NextStep | None:
    unknown = LESSONS[_KNOWN_AT[_largest_won(profile)] :]
    if (lesson := next((one for one in unknown if one not in profile.lessons_done), None)) is None:
        return None
    place, done, count = course.number_of(lesson), len(profile.lessons_done), len(LESSONS)
    evidence = plural(
        "You have done {done} of the {count} lesson.",
        "You have done {done} of the {count} lessons.",
        count,
        done=done,
    )
    if not done:
        # Translators: "it" is the first lesson.
        first = tr("It starts from the very beginning.")
        # Translators: "the earlier ones" are lessons.
        evidence = first if place == 1 else tr("Your wins show that you know the earlier ones.")
    title = tr("Take lesson {number}: {title}", number=place, title=lesson.title)
    return NextStep(title, evidence, lesson_button(lesson))


def _weak_skill(profile: Profile) -> NextStep | None:
    """Send the player back to a skill that they keep missing, for one set a day."""
    for skill in SKILLS:
        evidence, name, lesson = _weakness(profile, skill), name_of(skill), course.lesson_on(skill)
        if not evidence or profile.today.get(skill, 0) >= PUZZLES_IN_A_SET:
            continue
        if lesson not in profile.lessons_done:
            if course.number_of(lesson) > _KNOWN_AT[_largest_won(profile)]:
                continue  # the course will come to it
            if not lesson.game:  # else it is one on the rules, which a winner knows
                # Translators: {skill} is such as "chains" or "the 1-2". It cannot be inflected, so
                # build the sentence around it, perhaps with a colon.
                return NextStep(tr("Learn {skill}", skill=name), evidence, lesson_button(lesson))
        practise = Suggestion(label=_PRACTISE, word="puzzle", argument=skill)
        # Translators: {skill} is such as "chains" or "the 1-2". It cannot be inflected, so build
        # the sentence around it, perhaps with a colon.
        return NextStep(tr("Go back to {skill}", skill=name), evidence, practise)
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


def _speed(profile: Profile) -> NextStep | None:
    speed = profile.speed
    if not (speed and speed.part) or profile.today.get(DRILLS, 0) >= PUZZLES_IN_A_SET:
        return None
    drill = Suggestion(label=tr("Drill this"), word="drill", argument=speed.part)
    return NextStep(tr("Work on your speed"), headline(speed), drill)


def _next_level(profile: Profile) -> NextStep | None:
    sized = [(_size(game.hall), tally) for game, tally in profile.games]
    size = max((size for size, _ in sized), default=0)
    latest = [tally for one, tally in sized if one == size][-_GAMES_JUDGED:]
    won, count = sum(one.wins > one.hinted for one in latest), len(latest)
    mistakes = sum(one.mistakes for one in latest)
    if size == len(_AREAS) or won < _WINS_TO_GO_UP or mistakes > _MISTAKES_ALLOWED:
        return None
    name, title, label = (
        ("intermediate", tr("You are ready for Intermediate"), tr("Play Intermediate")),
        ("expert", tr("You are ready for Expert"), tr("Play Expert")),
    )[size]
    evidence = plural(
        "Of your last {count} game, you won {won} without help, and lost {lost} by a mistake.",
        "Of your last {count} games, you won {won} without help, and lost {lost} by a mistake.",
        count,
        won=won,
        lost=mistakes,
    )
    return NextStep(title, evidence, Suggestion(label=label, word="level", argument=name))


def _largest_won(profile: Profile) -> int:
    won = (game.hall for game, tally in profile.games if tally.wins > tally.hinted)
    return max(map(_size, won), default=0)


def _size(hall: str) -> int:
    """Rank a board: 0 is as small as Beginner, 1 as Intermediate, and 2 as large as Expert."""
    try:
        area = 0 if hall.endswith("daily") else parse_shape(hall.partition(",")[0]).grid.area
    except ValueError:
        return 0
    return sum(area >= least for least in _AREAS)
