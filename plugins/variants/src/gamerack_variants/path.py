"""The path through the rules, their worked boards, and the daily board.

What is done is read from the games that were won. In the store, `worked` lists the rules whose
worked boards are finished.
"""

from contextlib import suppress
from datetime import date

from gamerack.api import (
    Block,
    CardBlock,
    Context,
    Item,
    ListBlock,
    Outcome,
    PathBlock,
    Refused,
    Replay,
    Reply,
    Sheet,
    Suggestion,
    TextBlock,
    Tone,
)
from gamerack_variants.language import tr
from gamerack_variants.level import GRADE_LABELS, GRADES, Level, checked, parse_level
from gamerack_variants.play import EXAMPLE, State
from gamerack_variants.rules import RULES
from gamerack_variants.shape import Shape

DAILY = "daily"
_WORKED = "worked"
_SIDES = {"easy": 5, "medium": 6, "hard": 8}
_STAGES = {
    tr("Which cells a number counts"): ["plain", "hex", "cross", "wrap", "knight"],
    tr("Where the bombs may stand"): ["lines", "quad", "no-three", "connected"],
    tr("What a number means"): ["heavy", "liar"],
    tr("Two rules at once"): [
        "hex+lines",
        "cross+quad",
        "wrap+heavy medium",
        "knight+no-three medium",
    ],
    tr("The deep end"): [
        "hex+connected medium",
        "hex+liar medium",
        "cross+heavy hard",
        "wrap+heavy+lines hard",
    ],
}
# A day's board must never change, so a new rule does not join these.
_DAILY_RULES = (
    "hex",
    "cross+quad",
    "knight",
    "lines",
    "wrap+heavy",
    "no-three",
    "hex+liar",
    "connected",
    "knight+lines",
    "heavy",
    "quad",
    "wrap",
    "cross+no-three",
)


def _step(text: str) -> Level:
    keys, _, grade = text.partition(" ")
    return Level(checked(keys.split("+")), Shape(*[_SIDES[grade or "easy"]] * 2), grade or "easy")


STEPS = [_step(one) for steps in _STAGES.values() for one in steps]
NEXT = Suggestion(label=tr("On to the next rules"), word="next")


def playing(level: Level, label: str = "") -> Suggestion:
    return Suggestion(label=label or level.label, word="level", argument=str(level))


def daily_level(day: date) -> Level:
    return parse_level(f"{_DAILY_RULES[day.toordinal() % len(_DAILY_RULES)]} 7x7 medium")


class _Standing:
    def __init__(self, context: Context) -> None:
        self.best: dict[tuple[str, ...], str] = {}  # the highest grade that was won, by the rules
        self.alone: set[tuple[tuple[str, ...], str]] = set()  # rules and grades won without help
        self.worked: list[str] = []
        with suppress(Refused):
            self.worked = context.memory().read(lambda shelf: shelf.get(_WORKED, []))
            halls = {
                (one.hall, one.assisted)
                for one in context.memory().history()
                if one.result == Outcome.WON and one.hall != DAILY
            }
            wins = [(parse_level(hall), assisted) for hall, assisted in halls] + [
                (daily_level(date.fromisoformat(key.split()[-1])), one.assisted)
                for key, one in context.attempts().items()
                if one.outcome is Outcome.WON
            ]
            for level, assisted in sorted(wins, key=lambda one: GRADES[one[0].grade]):
                self.best[level.keys] = level.grade
                if not assisted:
                    self.alone.add((level.keys, level.grade))
        self.next = next((one for one in STEPS if not self.is_done(one)), None)

    def is_done(self, step: Level) -> bool:
        return GRADES.get(self.best.get(step.keys, ""), 0) >= GRADES[step.grade]

    def way_in(self, step: Level) -> Suggestion:
        """Offer a rule's worked board, then its step, and after that the next grade up."""
        if self.is_done(step):
            harder = [one for one in GRADES if GRADES[one] > GRADES[self.best[step.keys]]]
            return playing(_step(f"{'+'.join(step.keys)} {[*harder, 'hard'][0]}"), tr("Play"))
        if len(step.keys) == 1 and step.keys[0] not in self.worked:
            return _learning(step.keys[0])
        return playing(step, tr("Play"))

    def item(self, step: Level) -> Item:
        tone = Tone.GOOD if self.is_done(step) else Tone.STRONG if step == self.next else Tone.PLAIN
        best, text = self.best.get(step.keys), ""
        if best and (step.keys, best) in self.alone:
            text = tr("Won at {grade}, unaided", grade=GRADE_LABELS[best])
        elif best:
            text = tr("Won at {grade}", grade=GRADE_LABELS[best])
        return Item(label=step.name, text=text, tone=tone, opens=self.way_in(step))


def _learning(key: str) -> Suggestion:
    return Suggestion(label=tr("Try a worked board"), word="learn", argument=key)


def path_page(state: State, _: str, context: Context) -> Reply:
    standing = _Standing(context)
    if step := standing.next:
        texts: list[Block] = [TextBlock(text=RULES[key].sentence) for key in step.keys]
        lead = CardBlock(
            caption=tr("Next"),
            title=step.name,
            blocks=texts,
            buttons=[standing.way_in(step)],
            tone=Tone.STRONG,
        )
    else:
        told = TextBlock(text=tr("Choose any step for a harder board, or mix rules of your own."))
        lead = CardBlock(
            title=tr("You have walked the whole path. Well done!"), blocks=[told], tone=Tone.STRONG
        )
    stages = [
        CardBlock(
            title=title, blocks=[PathBlock(items=[standing.item(_step(one)) for one in steps])]
        )
        for title, steps in _STAGES.items()
    ]
    saved = [Suggestion(label=tr("Saved games"), word="resume", argument="list")]
    aside = [_today(context)]
    return Reply(
        sheet=Sheet(title=tr("The path"), blocks=[lead, *stages], buttons=saved, aside=aside)
    )


def _today(context: Context) -> CardBlock:
    day = context.today()
    attempt = context.attempts().get(f"{DAILY} {day}")
    is_won = attempt and attempt.outcome is Outcome.WON
    texts = [daily_level(day).label, *[tr("You have solved it.")] * bool(is_won)]
    play = Suggestion(label=tr("Play it again") if is_won else tr("Play"), word=DAILY)
    return CardBlock(
        title=tr("Today's board"), blocks=[TextBlock(text=one) for one in texts], buttons=[play]
    )


def rules_page(state: State, _: str, context: Context) -> Reply:
    items = [
        Item(label=one.name, text=one.sentence, opens=_learning(key)) for key, one in RULES.items()
    ]
    return Reply(sheet=Sheet(title=tr("All the rules"), blocks=[ListBlock(items=items)]))


def go_on(state: State, _: str, context: Context) -> Reply:
    standing = _Standing(context)
    return Reply(
        then=standing.way_in(standing.next) if standing.next else Suggestion(label="", word="path")
    )


def learn(state: State, key: str, context: Context) -> Reply:
    keys = parse_level(key, state.level).keys
    return Reply(setup=f"{keys[-1]} 4x4 easy {EXAMPLE}")


def daily(state: State, _: str, context: Context) -> Reply:
    day = context.today()
    attempt = context.attempts().get(f"{DAILY} {day}")
    is_won = attempt and attempt.outcome is Outcome.WON
    told = tr("You have solved today's board already, so this is practice.") if is_won else ""
    return Reply(setup=f"{daily_level(day)} {day}", message=told)


def debrief(replay: Replay, context: Context) -> str:
    if replay.setup.endswith(EXAMPLE):
        key = replay.setup.split()[0]
        context.memory().write(
            lambda shelf: shelf.put(_WORKED, sorted({key, *shelf.get(_WORKED, [])}))
        )
    return ""


def check_stored(key: str, value: object) -> object:
    return [one for one in value if one in RULES] if isinstance(value, list) else None
