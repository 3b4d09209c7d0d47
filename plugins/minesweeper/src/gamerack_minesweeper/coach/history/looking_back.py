"""Catch up on the stored games, bring in a folder of replays, and draw the insights from them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from gamerack.api import Context, Refused, Shelf
from gamerack_minesweeper.coach.history import listing, totals
from gamerack_minesweeper.coach.history.insights import Insights, insights
from gamerack_minesweeper.coach.history.replay_files import ReplayFile, read_files, replay_files
from gamerack_minesweeper.formats.boards import unquoted
from gamerack_minesweeper.language import number, plural, tr

ALL = "--all"
_AT_FIRST = 40  # games that are studied before a screen shows anything
_UNSTUDIED = "unstudied:"


def look_back(text: str, context: Context) -> Insights:
    """Study what has not been studied yet. `text` is empty, `ALL`, or a folder to add."""
    notes: list[str] = []
    most, unread = None if not context.has_cursor or text == ALL else _AT_FIRST, 0
    try:
        if text and text != ALL:
            bring_in(replay_files([unquoted(text)]), True, context, notes)
        unread = totals.catch_up(context, most) + _study_the_listed(context, most, notes)
    except KeyboardInterrupt:
        notes.append(
            tr("Stopped. The newest games were read first, and the rest will be next time.")
        )
    found = insights(context.memory().read(totals.read))
    return found._replace(unread=unread, notes=tuple(notes))


def bring_in(files: Sequence[Path], studies: bool, context: Context, notes: list[str]) -> None:
    """List the games of some files, and perhaps study them. `notes` gets how that went."""
    memory, read = context.memory(), 0
    totals.identify_stored_games(context)
    for found in read_files(files, studies, context):
        if isinstance(found, Refused):
            notes.append(tr("Skipped {file_and_cause}", file_and_cause=found))
            continue
        for game in found.studies:
            totals.enter(memory, game)
        memory.write(partial(_list, found))
        read += 1
    # Translators: "Read" is the past tense.
    told = plural(
        "Read {read} of {count} file.",
        "Read {read} of {count} files.",
        len(files),
        read=number(read),
    )
    notes.insert(0, told)


def _list(found: ReplayFile, shelf: Shelf) -> None:
    for identity, entry in found.entries.items():
        listing.add(shelf, identity, entry)
        shelf.put(_UNSTUDIED + found.digest, None if found.studies else entry.source)


def _study_the_listed(context: Context, most: int | None, notes: list[str]) -> int:
    """Study the files that are only listed so far. Returns how many are left."""
    waiting = context.memory().read(lambda shelf: list(shelf.starting(_UNSTUDIED).items()))
    batch = waiting[:most]

    def strike_off(shelf: Shelf) -> None:  # a file that has gone, too
        for key, _ in batch:
            shelf.put(key, None)

    if batch:
        bring_in([Path(path) for _, path in batch], True, context, notes)
        context.memory().write(strike_off)
    return len(waiting) - len(batch)
