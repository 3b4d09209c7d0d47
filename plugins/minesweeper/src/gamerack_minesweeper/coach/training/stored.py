"""Check each value of the game's store as it is read, since damage can leave it valid JSON."""

from datetime import date
from typing import Any

from gamerack_minesweeper.coach.history import pace, spots
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.coach.lessons import course
from gamerack_minesweeper.coach.puzzles import deck, ratings
from gamerack_minesweeper.coach.training import credit


def check(key: str, value: Any) -> Any:
    """Return what is sound of a value. The host drops one that raises, or that gives None."""
    match key.partition(":")[0]:
        case "ratings":
            return ratings.sound_part(value)
        case "lessons" | "firsts" | "unchecked":
            return course.sound_part(value)
        case "tries":
            return ratings.sound_tries(value)
        case "spots":
            return spots.sound_part(value)
        case "paced":
            pace.check(value)
        case "today":
            credit.check_today(value)
        case "mistake":
            deck.check(key, value)
        case "study" | "unlisted":
            Tally.of(value).check()
        case "importing":
            folder, day = value
            return [str(folder), date.fromisoformat(day).isoformat()]
        case "solved" if type(value) is not int or value < 0:
            return None
        case "unread" if not isinstance(value, str):
            return None
    return value
