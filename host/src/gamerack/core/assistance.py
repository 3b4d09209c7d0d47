"""Why a game counts as assisted."""

from gamerack.game.play import Play
from gamerack.game.record import Kind


def reason_at_start(play: Play) -> str:
    """For a game that begins assisted. A record keeps the mark, and not what earned it."""
    if not play.assisted:
        return ""
    if play.status.assisted:
        return play.status.assisted_by or "a known start"
    kinds = {event.kind for event in play.record.events}
    return "earlier help" if Kind.ASSIST in kinds else "undo"


def standing_text(play: Play, reason: str) -> str:
    """Empty for a game that counts in full."""
    if play.practice:
        return "Practice: it will not count"
    return f"Assisted by {reason}" if reason else ""
