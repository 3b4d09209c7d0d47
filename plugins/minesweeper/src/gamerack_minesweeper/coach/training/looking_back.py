"""The `insights` action: catch up on the stored games, bring in a folder, and report."""

from gamerack.api import Context, Refused, Reply
from gamerack_minesweeper.coach.overlays import Sheet
from gamerack_minesweeper.coach.training import ledger
from gamerack_minesweeper.coach.training.insights import as_text, insights
from gamerack_minesweeper.rules.state import State

ALL = "--all"
_AT_FIRST = 40  # games that the window studies before it shows anything


def show_insights(_: State, text: str, context: Context) -> Reply:
    notes: list[str] = []
    unread = 0
    try:
        if text and text != ALL:
            _bring_in(text.strip().strip("\"'"), context, notes)
        unread = ledger.catch_up(context, None if context.in_console or text == ALL else _AT_FIRST)
    except KeyboardInterrupt:
        notes.append("Stopped. The newest games were read first, and the rest will be next time.")
    found = insights(context.memory().read(ledger.history))
    found = found._replace(unread=unread, notes=tuple(notes))
    if not context.in_console:
        return Reply(overlay=Sheet("insights", found))
    typed = f"{found.practice.word} {found.practice.argument}".strip()
    report = as_text(found, bars=not context.spoken)
    return Reply(message=f"{report}\n{found.practice.label}: type {typed}.")


def _bring_in(name: str, context: Context, notes: list[str]) -> None:
    files, memory, read = ledger.replay_files([name]), context.memory(), 0
    for done, path in enumerate(files):
        context.check()
        context.progress(done / len(files))
        try:
            dated = ledger.study_file(memory, path, context.check)
        except Refused as error:
            notes.append(f"Skipped {error}")
        else:
            ledger.enter(memory, dated)
            read += 1
    notes.insert(0, f"Read {read:,} of {len(files):,} file{'s' * (len(files) != 1)}.")
