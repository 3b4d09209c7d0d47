"""A game's review as text."""

from gamerack.api import Figure, Note, Outcome, Review, TextBlock
from gamerack.core.pages.text import SheetText
from gamerack.core.wording import facts_text, figure_items, local_date, plain_lines
from gamerack.game.clock import exact_text, tenths_text
from gamerack.game.play import Play
from gamerack.language import tr


def marked_notes(review: Review | None) -> list[Note]:
    return [note for note in review.notes if note.marked] if review else []


def outcome_text(play: Play, exact: bool = False) -> str:
    """Give a game's result, time and figures on one line."""
    score = play.status.score
    figures = [] if score is None else [Figure(key="score", value=score, label=tr("Score"))]
    time = (exact_text if exact else tenths_text)(play.clock.ms)
    outcome = {
        Outcome.WON: tr("Won in {time}", time=time),
        Outcome.LOST: tr("Lost after {time}", time=time),
        # Translators: the game ended in a draw.
        Outcome.DRAWN: tr("Drawn after {time}", time=time),
        Outcome.PLAYING: tr("Played for {time}", time=time),
    }[play.status.outcome]
    return f"{outcome}   {facts_text(figure_items([*figures, *play.figures()]))}".strip()


def byline(play: Play) -> str:
    """Say whose game a replay from another program is, and when it was played."""
    if not play.player:
        return ""
    if date := local_date(play.finished_at):
        return tr("Played by {player} on {date}.", player=play.player, date=date)
    return tr("Played by {player}.", player=play.player)


def review_text(play: Play, review: Review | None) -> str:
    """Write a review. Notes with reasoning are numbered, and the decisive one has its steps."""
    if review is None:
        return outcome_text(play)
    lines = [review.summary, outcome_text(play), review.detail, byline(play)]
    for number, note in enumerate(marked_notes(review), 1):
        mark = f" [{number}]" if note.steps else ""
        lines.append(f"  {note_time(play, note)}  {note.text}{mark}")
        if note.index == review.focus:
            lines += [f"      {step.text}" for step in note.steps]
    for other in review.others:
        blocks = other.sheet.blocks if other.sheet else [TextBlock(text=other.detail)]
        lines += [other.summary, *(one.text for one in SheetText(None).blocks(blocks))]
    return plain_lines("\n".join(filter(None, lines)))


def note_time(play: Play, note: Note) -> str:
    return tenths_text(play.timeline.moves[note.index][0])
