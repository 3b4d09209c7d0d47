"""A drill's title. An exported replay keeps it as its hall's name, so that name stays English."""

from gamerack_minesweeper.coach.lessons.course import BY_KEY, number_of
from gamerack_minesweeper.coach.skills import label_of
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules.drill import Drill, OwnMistake, SlowSpot

_OWN, _SPEED, _PUZZLE = "From your own game", "Speed drill", "Puzzle"
_LESSONS = {
    "numbers": "Lesson 1: Numbers",
    "flags": "Lesson 2: Flags",
    "chords": "Lesson 3: Chords",
    "1-1": "Lesson 4: The 1-1",
    "1-2": "Lesson 5: The 1-2",
    "1-2-1": "Lesson 6: The 1-2-1",
    "1-2-2-1": "Lesson 7: The 1-2-2-1",
    "chain": "Lesson 8: Chains",
    "count": "Lesson 9: The bomb total",
    "guessing": "Lesson 10: Guessing",
    "efficiency": "Lesson 11: Fewer clicks",
}
_PUZZLES = {
    "full": "Puzzle: Full number",
    "satisfied": "Puzzle: Satisfied number",
    "1-1": "Puzzle: 1-1",
    "1-2": "Puzzle: 1-2",
    "1-2-1": "Puzzle: 1-2-1",
    "1-2-2-1": "Puzzle: 1-2-2-1",
    "chain": "Puzzle: Chain",
    "count": "Puzzle: Bomb total",
    "guess": "Puzzle: Guessing",
}


def hall(drill: Drill) -> str:
    """Name a drill's hall, the same in every language."""
    if drill.lesson in _LESSONS:
        return _LESSONS[drill.lesson]
    if isinstance(drill.source, OwnMistake):
        return _OWN
    if isinstance(drill.source, SlowSpot):
        return _SPEED
    return _PUZZLES[drill.skill] if drill.asked_for else _PUZZLE


def label(name: str) -> str:
    """Give a drill's hall in the player's language. Any other name comes back as it is."""
    for key, stored in _LESSONS.items():
        if name == stored:
            lesson = BY_KEY[key]
            return tr("Lesson {number}: {title}", number=number_of(lesson), title=lesson.title)
    for skill, stored in _PUZZLES.items():
        if name == stored:
            # Translators: {skill} is a label, such as "Chain" or "1-2".
            return tr("Puzzle: {skill}", skill=label_of(skill))
    return {
        _OWN: tr("From your own game"),
        _SPEED: tr("Speed drill"),
        _PUZZLE: tr("Puzzle"),
        "Lesson 10: How to guess": tr("Lesson 10: How to guess"),  # of the second release
    }.get(name, name)
