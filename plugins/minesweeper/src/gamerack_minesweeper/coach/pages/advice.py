"""Minesweeper's part of Progress: what to work on at one level, and the figures behind that."""

from collections.abc import Iterator, Sequence
from functools import partial
from time import monotonic

from gamerack.api import (
    Answer,
    Block,
    CardBlock,
    Context,
    Item,
    ListBlock,
    Played,
    Question,
    Row,
    Sheet,
    Suggestion,
    TableBlock,
    TextBlock,
    TextStyle,
)
from gamerack_minesweeper.board.shape import STANDARD_SHAPES
from gamerack_minesweeper.coach.history import pace, studies
from gamerack_minesweeper.coach.history.importing import read_the_unread, unfinished_import
from gamerack_minesweeper.coach.history.insights import FEWEST_GAMES, Insights, insights
from gamerack_minesweeper.coach.history.tally import Tally
from gamerack_minesweeper.coach.lessons.course import LESSONS
from gamerack_minesweeper.coach.pattern_words import PATTERN_WORDS
from gamerack_minesweeper.coach.speed import parts
from gamerack_minesweeper.coach.speed.parts import Advice, Gap, Part, headline
from gamerack_minesweeper.coach.speed.stretches import in_seconds
from gamerack_minesweeper.coach.training.path import Standing, keep_what_is_shown
from gamerack_minesweeper.dealing.scatter import Deal
from gamerack_minesweeper.language import number, plural, tr, tr_in
from gamerack_minesweeper.rules.preferences import DEAL
from gamerack_minesweeper.rules.status import shape_of
from gamerack_minesweeper.solver.explaining.steps import Pattern

_READ_AT_ONCE, _SECONDS_A_PAGE = 100, 0.5
_PREDICTED = 10  # games, before their odds are spoken of
_MOST_LUCK = 4  # standard deviations, at most
_CAPTION = tr("What to work on")


def advice_pages(games: Sequence[Played], context: Context) -> Iterator[Sheet]:
    """Give the advice on a level's games: first on speed, and on logic once they are studied."""
    memory, latest = context.memory(), studies.recent(games)
    buttons = [import_button(context.has_cursor)]
    if (are_mine := list(memory.players().values())) not in ([], [True]):
        buttons.append(Suggestion(label=tr("Players"), word="player"))
    first, last = _cut_short(context), _other_start(games, context)

    def page(aside: Sequence[Block], blocks: Sequence[Block] = ()) -> Sheet:
        return Sheet(title="", blocks=blocks, aside=[*first, *aside, *last], buttons=buttons)

    if are_mine and not (any(are_mine) or games):
        why = tr("Only your own games count in your progress. The others can be watched and raced.")
        title = tr("Which of these players are you?")
        yield page(aside=[CardBlock(title=title, blocks=[_quiet(why)], buttons=buttons[1:])])
        return
    while read_the_unread(context, _READ_AT_ONCE):
        yield page(aside=[_waiting(tr("Your imported games are being copied in."))])
    yield page(aside=[_waiting(tr("The coach is looking at your games."))])
    speed, tables, shown = (
        parts.advice(pace.paces_of(pace.alike(games), context)),
        _bests(games, context.has_cursor),
        0.0,
    )
    for left in studies.studying(latest, context):
        if left and monotonic() > shown + _SECONDS_A_PAGE:
            told = plural(
                "{count} game is still to be studied.",
                "{count} games are still to be studied.",
                left,
            )
            shown = monotonic()
            yield page(
                blocks=tables, aside=[*speed_cards(speed, games), _waiting(told, bool(speed))]
            )
    found = insights(memory.read(partial(studies.read, latest)))
    aside = [*_course(keep_what_is_shown(context)), *cards(found, speed, games)]
    yield page(blocks=[*tables, *tables_of(found)], aside=aside)


def _cut_short(context: Context) -> list[Block]:
    if not (folder := unfinished_import(context)):
        return []
    told = _quiet(tr("Some of its games are missing. An import stops if you leave before its end."))
    go_on = Suggestion(label=tr("Finish the import"), word="history", argument=folder)
    return [CardBlock(title=tr("An import was cut short."), blocks=[told], buttons=[go_on])]


def _other_start(games: Sequence[Played], context: Context) -> list[Block]:
    """Offer the first click of the imported games, until one is played here at their level."""
    is_all_safe = games and all(one.source and f"{Deal.SAFE} deal" in one.hall for one in games)
    if not is_all_safe or context.preferences.get(DEAL.name) != Deal.OPENING:
        return []
    told = tr(
        "These games had a safe first click, which may show just one number. "
        "By default, Gamerack's always opens an area."
    )
    shape = str(shape_of(games[-1].hall))
    name = next((key for key, one in STANDARD_SHAPES.items() if one == shape), f"custom {shape}")
    same = Suggestion(label=tr("Play with a safe start"), word="level", argument=f"{name} safe")
    return [CardBlock(title=tr("First click"), blocks=[_quiet(told)], buttons=[same])]


def _course(standing: Standing) -> list[Block]:
    """Show how far a player on the course has come, as its boards are not among the games."""
    if not standing.taken or standing.next is None:
        return []
    done = plural(
        "You have done {done} of the {count} lesson.",
        "You have done {done} of the {count} lessons.",
        len(LESSONS),
        done=len(standing.lessons),
    )
    go_on = Suggestion(label=tr("Go on with the course"), word="learn")
    return [CardBlock(title=done, buttons=[go_on])]


def import_button(has_cursor: bool) -> Suggestion:
    """Give the button that brings in replays. On a screen, it asks for their folder."""
    label = tr("Import games")
    if not has_cursor:
        return Suggestion(label=label, word="history", argument=tr_in("argument", "FOLDER"))
    folder = Question(text=tr("Folder of replays"), answer=Answer.FOLDER)
    return Suggestion(label=label, word="history", question=folder)


def cards(found: Insights, speed: Advice | None, games: Sequence[Played]) -> list[Block]:
    """Make a card on logic and one on speed. The one that matters more is first."""
    is_second = bool(speed and not found.is_pressing)
    *losses, remedy = found.sentences
    practice = None if is_second else found.practice  # a fast player knows it, and gambles
    has_false_starts = found.totals.games > found.earnest.games
    left_out = [tr("Games that were lost in the opening clicks are left out.")] * has_false_starts
    title = remedy if practice or not losses else losses.pop()
    if not (practice or is_second) and found.lately.mistakes:  # a way on, rather than a reproach
        title, losses = tr("Puzzles will help you to see a safe move."), [title]
        practice = Suggestion(label=tr("Practise"), word="puzzle")
    elif practice and practice.argument == Pattern.CHAIN:
        losses.insert(0, tr("A chain is three or more numbers, taken together."))
    logic = CardBlock(
        caption="" if is_second else _CAPTION,
        title=title,
        blocks=[_quiet(one) for one in (*losses, *left_out)],
        buttons=list(filter(None, [practice])),
    )
    if not is_second:
        return [logic, *speed_cards(speed, games, "", found.totals)]
    return [
        *speed_cards(speed, games, _CAPTION, found.totals),
        *[logic] * bool(found.lately.losses),
    ]


def speed_cards(
    advice: Advice | None,
    games: Sequence[Played],
    caption: str = _CAPTION,
    tally: Tally | None = None,
) -> list[Block]:
    if not advice:
        wanted = parts.FEWEST_WINS - len(pace.clean_wins(games))
        told = plural(
            "Advice on speed needs {count} more win at this level.",
            "Advice on speed needs {count} more wins at this level.",
            wanted,
        )
        return [_quiet(told)] if 0 < wanted <= parts.FEWEST_WINS - FEWEST_GAMES else []
    compared = plural(
        "This compares your usual game with the best quarter, by 3BV/s, of your latest "
        "{count} win with flags.",
        "This compares your usual game with the best quarter, by 3BV/s, of your latest "
        "{count} wins with flags.",
        advice.wins,
    )
    if pace.is_without_flags(pace.alike(games)[-1]):
        compared = plural(
            "This compares your usual game with the best quarter, by 3BV/s, of your latest "
            "{count} no-flag win.",
            "This compares your usual game with the best quarter, by 3BV/s, of your latest "
            "{count} no-flag wins.",
            advice.wins,
        )
    if advice.is_of_late:
        compared += " " + tr("Older wins are left out, as your speed has changed since.")
    bars = ListBlock(items=[_part(one, advice.gaps[0].ms) for one in advice.gaps])
    where = _slowest_pattern(tally) if tally and advice.part is Part.PAUSES else []
    where += [TextBlock(text=parts.LESS_TRAVEL)] * (advice.part is Part.TRAVEL)
    drill = list(filter(None, [parts.drill_button(advice)]))
    blocks = [*where, _quiet(compared), bars]
    return [CardBlock(caption=caption, title=headline(advice), blocks=blocks, buttons=drill)]


def _slowest_pattern(tally: Tally) -> list[Block]:
    if not (slowest := tally.slowest_pattern):
        return []
    # Translators: {pattern} is a pattern's name, uninflected: use a colon or quotes.
    told = tr(
        "Of the patterns, you lose most time on {pattern}. "
        "It usually takes you {time}, and a simple move takes {simple}.",
        pattern=PATTERN_WORDS[slowest].name,
        time=_usual(tally.patterns[slowest].median_ms),
        simple=_usual(tally.patterns[Pattern.SATISFIED].median_ms),
    )
    return [TextBlock(text=told)]


def _part(gap: Gap, widest_ms: float) -> Item:
    labels = {
        Part.CLICKS: tr("Clicks"),
        Part.TRAVEL: tr("Pointer travel"),
        Part.PAUSES: tr("Pauses"),
    }
    if gap.part is Part.CLICKS:
        # Translators: two numbers of clicks, such as 1.23.
        text = tr(
            "{usual} for each 3BV, against {best} in your best games",
            usual=number(gap.rate, 2),
            best=number(gap.better, 2),
        )
    else:
        usual, best = (in_seconds(one, 3) for one in (gap.rate, gap.better))
        # Translators: two times.
        text = tr(
            "{usual} for each click, against {best} in your best games", usual=usual, best=best
        )
    ms = max(gap.ms, 0)
    return Item(
        label=labels[gap.part], value=in_seconds(ms), text=text, share=ms / max(widest_ms, 1)
    )


def tables_of(found: Insights) -> list[Block]:
    """Give the figures behind the advice on logic."""
    rows = [
        Row(
            cells=[
                PATTERN_WORDS[pattern].label,
                number(one.seen),
                number(one.missed),
                _usual(one.median_ms),
            ]
        )
        for pattern, one in found.totals.patterns.items()
        if one.seen
    ]
    # Translators: columns: a pattern, how often it came up, and how often it was not seen.
    headings = [tr("Pattern"), tr("Came up"), tr("Missed"), tr("Usual time")]
    about = plural(
        "This is from {count} game. At each move, only the simplest pattern on the board counts. "
        "It is missed if you guess or open a bomb instead, wherever that is.",
        "This is from {count} games. At each move, only the simplest pattern on the board counts. "
        "It is missed if you guess or open a bomb instead, wherever that is.",
        found.totals.games,
    )
    blocks = [_quiet(about), TableBlock(title=tr("Patterns"), headings=headings, rows=rows)]
    patterns: list[Block] = [CardBlock(title=tr("Patterns"), blocks=blocks)]
    return [*_losses(found), *patterns * bool(rows)]


def _losses(found: Insights) -> list[Block]:
    tally, luck = found.earnest, found.luck
    counts = {
        tr("Bad luck"): tally.losses["sound"],
        tr("Slips"): tally.slips,
        tr("Poor guesses"): tally.losses["poor"],
        tr("Needless guesses"): tally.losses["needless"],
        tr("Certain bombs"): tally.losses["blunder"],
    }
    if early := found.totals.games - tally.games:
        counts[tr("In the first two seconds")] = early
    if not (lost := sum(counts.values())):
        return []
    items = [
        Item(label=label, value=number(one), share=one / lost) for label, one in counts.items()
    ]
    told = plural(
        "The odds of your guesses predicted {count} win in these games, and you had {wins}.",
        "The odds of your guesses predicted {count} wins in these games, and you had {wins}.",
        round(luck.predicted_wins),
        wins=number(luck.wins),
    )
    # Those who hunt for an opening leave many games too, which would make the odds far too kind.
    is_fair = not early and luck.games >= _PREDICTED
    # Luck cannot give far more wins: those boards were kinder than random ones, or were picked.
    is_fair &= luck.wins <= luck.predicted_wins + _MOST_LUCK * luck.risk**0.5
    blocks = [ListBlock(items=items), *[_quiet(told)] * is_fair]
    return [CardBlock(title=tr("Losses"), blocks=blocks)]


def _bests(games: Sequence[Played], has_cursor: bool) -> list[Block]:
    slowest_first = sorted(pace.clean_wins(games), key=lambda one: -one.time_ms)
    best = {round(one.figures["bbbv"]): one for one in slowest_first if "bbbv" in one.figures}
    rows = [
        Row(
            cells=[
                str(work),
                number(one.time_ms / 1000, 3, grouped=False),
                number(1000 * work / one.time_ms, 3),
            ],
            keys=[work, one.time_ms / 1000, 1000 * work / one.time_ms],
            # Translators: a verb: watch a game again.
            opens=Suggestion(label=tr("Replay"), word="watch", argument=one.id)
            if has_cursor
            else None,
        )
        for work, one in sorted(best.items())
    ]
    # Translators: the best time for each 3BV.
    title, headings = tr("Bests by 3BV"), ["3BV", tr("Seconds"), tr("3BV/s")]
    return [TableBlock(title=title, headings=headings, rows=rows)] if rows else []


def _usual(ms: int | None) -> str:
    return "-" if ms is None else in_seconds(ms, 1 if ms >= 1000 else 2)


def _waiting(text: str, is_second: bool = False) -> Block:
    return _quiet(text) if is_second else CardBlock(title=_CAPTION, blocks=[_quiet(text)])


def _quiet(text: str) -> Block:
    return TextBlock(text=text, style=TextStyle.QUIET)
