"""The player's mistakes, each due on a day that FSRS sets, until it is solved reliably."""

from collections.abc import Collection
from datetime import UTC, date, datetime, time
from hashlib import sha256
from typing import Any, NamedTuple

from gamerack.api import Shelf
from gamerack_minesweeper.coach.puzzles.mistakes import Mistake
from gamerack_minesweeper.solver.explaining.steps import Pattern

MOST_CARDS = 200
LEARNED_DAYS = 60  # a mistake that could wait this long does not come back
_PREFIX = "mistake:"


class Card(NamedTuple):
    key: str
    mistake: Mistake
    made: str  # when the mistake was
    due: str = ""  # a date; empty until it is first tried
    tries: int = 0
    memory: Any = None  # the scheduler's own


def cards(shelf: Shelf) -> list[Card]:
    return [_card(key, value) for key, value in shelf.starting(_PREFIX).items()]


def due(shelf: Shelf, today: date, known: Collection[str] = tuple(Pattern)) -> list[Card]:
    """List the mistakes to practise: those that have come round again, then the newest untried.

    One that takes several numbers waits until its pattern is `known`, or has been asked for.
    """
    known = {Pattern.FULL, Pattern.SATISFIED, *known}
    waiting = [card for card in cards(shelf) if card.due <= today.isoformat()]
    waiting = [card for card in waiting if card.tries or card.mistake.pattern in known]
    waiting.sort(key=lambda card: card.made, reverse=True)
    return sorted(waiting, key=lambda card: (not card.due, card.due))


def add(shelf: Shelf, mistake: Mistake, made: str) -> Card:
    key = key_of(mistake)
    if stored := shelf.get(key):
        return _card(key, stored)
    _put(shelf, card := Card(key, mistake, made))
    return card


def was_tried(shelf: Shelf, key: str) -> bool:
    return bool((stored := shelf.get(key)) and _card(key, stored).tries)


def trim(shelf: Shelf) -> None:
    """Keep the deck to its limit, by dropping the oldest mistakes that were never tried."""
    held = cards(shelf)
    untried = sorted((card for card in held if not card.tries), key=lambda card: card.made)
    for card in untried[: max(len(held) - MOST_CARDS, 0)]:
        shelf.put(card.key, None)


def review(shelf: Shelf, key: str, solved: bool, today: date) -> int | None:
    """Record a try at a mistake. Returns in how many days it comes back, or None if it will not."""
    import fsrs

    if not (stored := shelf.get(key)):
        return None
    card = _card(key, stored)
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    before = fsrs.Card.from_dict(card.memory) if card.memory else fsrs.Card(card_id=0)
    grade = fsrs.Rating.Good if solved else fsrs.Rating.Again
    after, _ = scheduler.review_card(before, grade, datetime.combine(today, time(12), UTC))
    day = after.due.date()
    days = (day - today).days
    if solved and days >= LEARNED_DAYS:
        shelf.put(key, None)
        return None
    _put(shelf, card._replace(due=day.isoformat(), tries=card.tries + 1, memory=after.to_dict()))
    return days


def check(key: str, value: list[Any]) -> None:
    """Raise ValueError or the like, unless this is a card as it was stored."""
    card = _card(key, value)
    if key != key_of(card.mistake) or not isinstance(card.made, str) or card.tries < 0:
        raise ValueError("it is not the mistake that was stored")
    if card.tries or card.due or card.memory:
        date.fromisoformat(card.due)
        _check_memory(card.memory)


def _check_memory(memory: Any) -> None:
    import fsrs

    known = fsrs.Card.from_dict(memory)
    is_in_range = 0 < (known.stability or 0) < 10**6 and 1 <= (known.difficulty or 0) <= 10
    is_dated = known.last_review and known.last_review.utcoffset() is not None
    if not (is_in_range and is_dated and known.state is fsrs.State.Review):
        raise ValueError("it is not what the scheduler stored")


def key_of(mistake: Mistake) -> str:
    return _PREFIX + sha256(mistake.picture.encode()).hexdigest()[:16]


def _card(key: str, value: list[Any]) -> Card:
    (pattern, picture), made, due, tries, memory = value
    return Card(key, Mistake(Pattern(pattern), picture), made, due, tries, memory)


def _put(shelf: Shelf, card: Card) -> None:
    shelf.put(card.key, card[1:])
