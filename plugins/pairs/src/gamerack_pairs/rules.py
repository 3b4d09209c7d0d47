"""Turn two cards: a match stays, and a mismatch turns back.

A setup is the number of columns, then the cards row by row. A move is a card's index, or `back`.
"""

import re
from typing import NamedTuple

from gamerack.api import Context, Counter, Outcome, Refused, Status
from gamerack_pairs.language import plural, tr

NAMES = (
    *("star", "heart", "moon", "sun", "drop", "leaf"),
    *("key", "bolt", "fish", "bell", "flower", "tree"),
)
SIZES = {"small": (4, 3), "medium": (4, 4), "large": (6, 4)}
BACK = "back"


class State(NamedTuple):
    columns: int
    cards: tuple[str, ...]
    matched: frozenset[int] = frozenset()
    turned: tuple[int, ...] = ()  # face up, and not matched
    turns: int = 0


def new(context: Context) -> str:
    columns, rows = SIZES[context.preferences["Size"]]
    # Only random() is sure to repeat across Python versions, so shuffle by sorting on it.
    names = sorted(NAMES, key=lambda _: context.random.random())[: columns * rows // 2]
    return " ".join([str(columns), *sorted(names * 2, key=lambda _: context.random.random())])


def start(setup: str) -> State:
    columns, *cards = setup.split()
    if not set(cards) <= set(NAMES) or int(columns) < 1 or len(cards) % int(columns):
        raise ValueError(tr("its cards do not fill a table"))
    return State(int(columns), tuple(cards))


def interpret(state: State, request: str, context: Context) -> str | None:
    if request == BACK:
        return BACK if len(state.turned) == 2 else None
    if request not in map(str, range(len(state.cards))):
        raise Refused(tr("There is no such card."))
    return None if int(request) in state.matched.union(state.turned) else request


def apply(state: State, move: str) -> State:
    if move == BACK:
        return state._replace(turned=())
    turned = (*state.turned, range(len(state.cards)).index(int(move)))
    if len(turned) == 1:
        return state._replace(turned=turned)
    first, second = (state.cards[at] for at in turned)
    if first != second:
        return state._replace(turned=turned, turns=state.turns + 1)
    return state._replace(matched=state.matched.union(turned), turned=(), turns=state.turns + 1)


def status(state: State) -> Status:
    found, pairs = len(state.matched) // 2, len(state.cards) // 2
    # Translators: the pairs found so far.
    spoken, message = tr("{found} of {total}", found=found, total=pairs), ""
    if found == pairs:
        message = plural(
            "You found the {count} pair. Well done!",
            "You found all {count} pairs. Well done!",
            pairs,
        )
    return Status(
        outcome=Outcome.WON if found == pairs else Outcome.PLAYING,
        moves=state.turns,
        # Translators: a counter of the pairs found.
        counters=[Counter(label=tr("Pairs"), text=f"{found}/{pairs}", spoken=spoken)],
        message=message,
        next_request=BACK if len(state.turned) == 2 else "",
        next_ms=1100,
    )


def hall(state: State) -> str:
    return f"{len(state.cards) // 2} pairs"


def hall_label(name: str) -> str:
    if not (match := re.fullmatch("([0-9]{1,3}) pairs", name)):
        return name
    return plural("{count} pair", "{count} pairs", int(match[1]))
