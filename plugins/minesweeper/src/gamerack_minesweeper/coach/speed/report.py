"""The review of speed: a sentence, pictures of where the time went, and notes on the clicks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from gamerack.api import (
    Block,
    ChartBlock,
    ChoiceBlock,
    Context,
    FactsBlock,
    Item,
    ListBlock,
    Note,
    Outcome,
    Replay,
    Review,
    Series,
    Sheet,
    Suggestion,
    TextBlock,
    Tone,
)
from gamerack_minesweeper.board.grid import Cell, Grid, has, mask_of
from gamerack_minesweeper.board.layout import Board, bbbv, openings_and_islands
from gamerack_minesweeper.board.words import names
from gamerack_minesweeper.coach.clicks.fewest import fewest_clicks
from gamerack_minesweeper.coach.overlays import Heat, Shade, Sketch
from gamerack_minesweeper.coach.speed.detours import detour_notes, stalls_in
from gamerack_minesweeper.coach.speed.parts import (
    FEWEST_WINS,
    Pace,
    Part,
    gaps,
    is_worth_saying,
    pace_of,
)
from gamerack_minesweeper.coach.speed.savings import Saving, Technique, badly_chorded, savings_in
from gamerack_minesweeper.coach.speed.stretches import (
    Click,
    TimeSpent,
    clicks_of,
    in_seconds,
    stretches,
    time_spent,
)
from gamerack_minesweeper.language import listed, number, plural, tr, tr_in
from gamerack_minesweeper.rules.figures import uses_flags
from gamerack_minesweeper.rules.state import State

_SLICES, _UNUSUAL_BOARD = 10, 0.1
_STNB = {"8x8x10": 36, "16x16x40": 162, "30x16x99": 435}  # only the standard levels have one
_NOTES_PRINTED, _PLACES_NAMED = 3, 3


def speed_review(
    replay: Replay, states: Sequence[State], usual: Sequence[Pace], context: Context
) -> Review | None:
    """Review a finished game. `usual` are the player's wins like it, if there are enough."""
    clicks = clicks_of(replay, states)
    if not clicks or not (final := clicks[-1].after).bombs or final.outcome is Outcome.PLAYING:
        return None
    fewest = len(fewest_clicks(Board(final.grid, final.bombs), context.check).clicks)
    spent, savings = time_spent(replay, clicks), savings_in(clicks, context.check)
    counts, heat = _counts(clicks, replay.time_ms), _heat(clicks, replay.time_ms)
    is_won = final.outcome is Outcome.WON
    least = fewest if uses_flags(replay) else bbbv(final.grid, final.bombs, final.grid.full)
    if is_won and least > fewest:
        detail = plural(
            "It took {count} click. Without flags it takes {least}, and with them {fewest}.",
            "It took {count} clicks. Without flags it takes {least}, and with them {fewest}.",
            len(clicks),
            least=least,
            fewest=fewest,
        )
    elif is_won:
        detail = plural(
            "It took {count} click; the shortest way found takes {fewest}.",
            "It took {count} clicks; the shortest way found takes {fewest}.",
            len(clicks),
            fewest=fewest,
        )
    else:
        detail = plural(
            "The whole board can be cleared in {count} click.",
            "The whole board can be cleared in {count} clicks.",
            fewest,
        )
    buttons = [Suggestion(label=tr("Watch the shortest way"), word="shortest")]
    buttons += [Suggestion(label=tr_in("verb", "Race"), word="race")] if is_won else []
    shares, detours = _shares(spent, replay), detour_notes(replay, clicks)
    extra = _extra_clicks(clicks, savings, least) if is_won else []
    usual_pace = median(1000 * one.bbbv / one.time for one in usual) if usual else None
    own, stalls = pace_of(replay, states), stalls_in(replay)
    told = [_about_the_board(own, usual), _against_the_usual(own, usual, sum(stalls.values()))]
    time = _cut(replay.time_ms)
    headline = " ".join(filter(None, told)) or tr("This is where the {time} went.", time=time)
    if context.has_cursor:
        pace = _pace(clicks, replay.time_ms, usual_pace)
        # Translators: a page of a review: how many clicks, chords and so on.
        pages: dict[str, list[Block]] = {tr("Time"): [ListBlock(items=shares), *pace]}
        pages |= {tr("Clicks"): extra} if extra else {}
        pages[tr("Counts")] = [_facts(counts)]
        blocks: list[Block] = [ChoiceBlock(title=tr("Show"), options=pages)]
    else:  # the console shows neither the detail, the shaded board, the notes nor the buttons
        lines = [detail, *_worst(final, heat, savings), *(one.text for one in detours)]
        lines += [tr("To race this game, type race.")] if is_won else []
        blocks = [FactsBlock(items=shares), *extra, *(TextBlock(text=line) for line in lines)]
    shaded, overlay = tr("The last position is shaded by where the time went."), Heat(dict(heat))
    return Review(
        summary=headline,
        detail=f"{detail} {shaded}" if overlay.shares() else detail,
        notes=sorted(
            [*(_note(final.grid, one) for one in savings), *detours], key=lambda one: one.index
        ),
        focus=len(replay.moves),
        facts={"fewest_clicks": fewest, **counts, "time_spent_ms": spent._asdict()},
        sheet=Sheet(title=tr("Speed"), blocks=blocks, buttons=buttons),
        overlay=overlay,
    )


def _worst(final: State, heat: Counter[Cell], savings: Sequence[Saving]) -> Iterator[str]:
    """Name the places that cost most time, and tell of those that cost most clicks."""
    if slowest := [final.grid.name(cell) for cell, _ in heat.most_common(_PLACES_NAMED)]:
        yield tr("The longest waits were before {cells}.", cells=listed(slowest))
    costly = (one for one in savings if one.technique is not Technique.GOOD_CHORD)
    for saving in sorted(costly, key=lambda one: -one.clicks)[:_NOTES_PRINTED]:
        yield _note(final.grid, saving).text


def _against_the_usual(pace: Pace | None, usual: Sequence[Pace], stalled_ms: int) -> str:
    """Name the part in which a win differed most from the player's usual, if that is known."""
    usual = [one for one in usual if pace and bool(one.moving) == bool(pace.moving)]  # or by keys
    if not pace or 2 * len(usual) < FEWEST_WINS:
        return ""
    is_quick = pace.time / pace.bbbv < median(one.time / one.bbbv for one in usual)
    gap = gaps([pace], usual)[-is_quick]
    if not is_worth_saying(abs(gap.ms), pace):
        return tr("This game was much like your usual one.")
    if gap.part is Part.TRAVEL and 0 < gap.ms < 2 * stalled_ms:  # a stuck player's pointer wanders
        return tr("You were stuck for {time}, in a few long waits.", time=in_seconds(stalled_ms))
    time = in_seconds(abs(gap.ms))
    slower, quicker = {
        Part.CLICKS: (
            tr("More clicks than usual cost you {time}, allowing for the 3BV.", time=time),
            tr("Fewer clicks than usual saved you {time}, allowing for the 3BV.", time=time),
        ),
        Part.TRAVEL: (
            tr("More pointer travel than usual cost you {time}.", time=time),
            tr("Less pointer travel than usual saved you {time}.", time=time),
        ),
        Part.PAUSES: (
            tr("Longer pauses than usual cost you {time}.", time=time),
            tr("Shorter pauses than usual saved you {time}.", time=time),
        ),
    }[gap.part]
    return slower if gap.ms > 0 else quicker


def _about_the_board(pace: Pace | None, usual: Sequence[Pace]) -> str:
    """Say so if a win's 3BV was far from the usual, as that may matter more than any habit."""
    if not pace or 2 * len(usual) < FEWEST_WINS:
        return ""
    work = round(median(one.bbbv for one in usual))
    told = tr("The board's 3BV was {bbbv}, against your usual {usual}.", bbbv=pace.bbbv, usual=work)
    return told if abs(pace.bbbv - work) >= _UNUSUAL_BOARD * work else ""


def _extra_clicks(clicks: Sequence[Click], savings: Sequence[Saving], fewest: int) -> list[Block]:
    """Share out a win's clicks beyond the shortest way, by kind."""
    left, items = len(clicks) - fewest, list[Item]()
    for label, count in (
        (tr("Clicks that did nothing"), sum(one.is_idle for one in clicks)),
        (tr("Marks taken back"), sum(one.verb in ("clear", "question") for one in clicks)),
        (
            tr("Flags that no chord used"),
            sum(one.technique is Technique.UNUSED_FLAG for one in savings),
        ),
        (tr("Better chords in sight"), sum(one.clicks for one in badly_chorded(savings))),
        (tr("Other ways, found with hindsight"), len(clicks)),
    ):
        if (count := min(count, left)) > 0:
            items.append(
                Item(label=label, value=number(count), share=count / (len(clicks) - fewest))
            )
            left -= count
    return [ListBlock(title=tr("Extra clicks"), items=items)] if items else []


def _shares(spent: TimeSpent, replay: Replay) -> list[Item]:
    parts = [(tr("Pauses"), spent.looking)]
    if spent.moving or replay.trail:
        parts.append((tr("Pointer travel"), spent.moving))
    parts.append((tr("Wasted clicks"), spent.wasted))
    whole = max(replay.time_ms, 1)
    return [Item(label=label, value=_cut(ms), share=ms / whole) for label, ms in parts]


def _cut(ms: int) -> str:
    """Write a time as the clock cuts it, so that no part of a game is longer than the whole."""
    return in_seconds(ms // 100 * 100)


def _pace(clicks: Sequence[Click], time_ms: int, usual: float | None) -> list[Block]:
    """Chart the 3BV solved each second, in equal slices of the game."""
    if time_ms < 1000:
        return []
    final = clicks[-1].after

    def solved_by(ms: float) -> int:
        revealed = next((one.after.revealed for one in reversed(clicks) if one.ms <= ms), 0)
        return bbbv(final.grid, final.bombs, revealed)

    solved = [0, *(solved_by(time_ms * at / _SLICES) for at in range(1, _SLICES + 1))]
    pace = [round((now - then) * 1000 * _SLICES / time_ms, 2) for then, now in pairwise(solved)]
    series = [Series(label=tr("This game"), values=pace, joined=True)]
    if usual:
        series.append(
            Series(
                # Translators: a line in a chart: the player's usual speed.
                label=tr("Usual"),
                values=[round(usual, 2)] * _SLICES,
                joined=True,
                tone=Tone.QUIET,
            )
        )
    ends = [tr_in("of a game", "Start"), tr_in("of a game", "End")]
    return [ChartBlock(title=tr("3BV/s"), series=series, labels=ends)]


def _counts(clicks: Sequence[Click], time_ms: int) -> dict[str, float | None]:
    """Work out the figures that speed players compare, each as ms_toollib defines it."""
    final = clicks[-1].after
    grid, seconds, effective = final.grid, time_ms / 1000, _effective(clicks)
    # An opening that a flag has cut short is not solved.
    unfinished = grid.connected(final.blanks & ~final.revealed, final.blanks)
    whole, solved = (
        bbbv(grid, final.bombs, one) for one in (grid.full, final.revealed & ~unfinished)
    )
    left, chords = (sum(click.verb == verb for click in clicks) for verb in ("reveal", "chord"))
    openings, islands = openings_and_islands(grid, final.bombs)
    stnb = _STNB.get(str(final.terms.shape), 0) * solved * (solved / max(whole, 1)) ** 0.5
    return {
        "left_clicks": left,
        "right_clicks": len(clicks) - left - chords,
        "chords": chords,
        "openings": openings,
        "islands": islands,
        "correctness": effective / len(clicks),
        "throughput": solved / effective if effective else 0,
        "stnb": stnb / seconds**1.7 if seconds else 0,
        "rqp": seconds**2 / solved if solved else None,
    }


def _effective(clicks: Sequence[Click]) -> int:
    """Count the safe reveals, the chords that did something, and the first flag on each bomb."""
    made = [click for click in clicks if not click.is_idle]
    bombs = clicks[-1].after.bombs
    flags = {click.cell for click in made if click.verb == "flag" and has(bombs, click.cell)}
    reveals = sum(click.verb == "reveal" and not click.has_lost for click in made)
    return len(flags) + reveals + sum(click.verb in ("chord", "fill") for click in made)


def _facts(counts: dict[str, float | None]) -> Block:
    labels = {
        # Translators: clicks of the left button.
        "left_clicks": tr("Left clicks"),
        "right_clicks": tr("Right clicks"),
        "chords": tr("Chords"),
        # Translators: areas of blank cells, which open at one click.
        "openings": tr("Openings"),
        # Translators: groups of numbers that touch no opening.
        "islands": tr("Islands"),
        # Translators: the share of clicks that did something.
        "correctness": tr("Correctness"),
        # Translators: 3BV solved for each click that did something.
        "throughput": tr("Throughput"),
        "stnb": "STNB",
        "rqp": "RQP",
    }
    known = ((label, counts[key]) for key, label in labels.items())
    return FactsBlock(
        items=[
            Item(label=label, value=_figure(value)) for label, value in known if value is not None
        ]
    )


def _figure(value: float) -> str:
    """Write up to two decimals, with no zeros at the end."""
    digits = f"{round(value, 2):g}"
    decimals = digits.partition(".")[2]
    return number(float(digits), len(decimals), grouped=False) if decimals.isdigit() else digits


def _heat(clicks: Sequence[Click], time_ms: int) -> Counter[Cell]:
    """Give each stretch to the cell of the next move."""
    heat, waited = Counter[Cell](), 0
    for click, (begin, end) in zip(clicks, stretches(clicks, time_ms), strict=True):
        waited += end - begin
        if not click.is_idle:
            heat[click.cell], waited = heat[click.cell] + waited, 0
    return +heat


def _note(grid: Grid, saving: Saving) -> Note:
    technique, click, count, cell, cells, flags = saving
    name, opened = grid.name(cell), frozenset(cells)
    chord = Sketch(shades=(Shade(frozenset(), cell, 0),), safe=opened, bombs=frozenset(flags))
    # Translators: a move's label, in the past tense.
    lost = plural("Cost {count} click", "Cost {count} clicks", count)
    note = Note(index=click.number, text="", marked=True, label=lost, fault=True, overlay=chord)
    if technique is Technique.UNUSED_FLAG:
        text = tr("No chord used the flag at {cell}, so that click was not needed.", cell=name)
        return replace(note, text=text, label=tr("Unused flag"), overlay=Sketch(played=cell))
    places = {
        "cell": name,
        "cells": names(grid, mask_of(cells)),
        "bombs": names(grid, mask_of(flags)),
    }
    if technique is Technique.GOOD_CHORD:
        saved = plural("Saved {count} click", "Saved {count} clicks", count)
        text = tr("The chord on {cell} opened {cells} at once.", **places)
        return replace(
            note, text=text, label=saved, fault=False, overlay=chord._replace(bombs=frozenset())
        )
    if technique is Technique.DEAR_CHORD:
        # Translators: {cells} and {bombs} each name one cell or several.
        text = tr(
            "Clicking {cells} takes fewer clicks than flagging {bombs} to chord {cell}.", **places
        )
        return replace(note, text=text, overlay=Sketch(safe=opened))
    if flags:
        # Translators: {bombs} names one cell or several.
        text = tr(
            "Flagging {bombs} and chording {cell} would have opened {cells} in fewer clicks.",
            **places,
        )
        return replace(note, text=text)
    return replace(note, text=tr("One chord on {cell} would have opened {cells}.", **places))
