"""A review on the board: its summary, then each note, with the steps of its reasoning."""

from gamerack.api import Review
from gamerack.core.records import replays
from gamerack.core.run import Watched
from gamerack.core.scenes import Moment
from gamerack.core.showing import Showing
from gamerack.game.play import Play


class Reviewing:
    def __init__(self, play: Play, review: Review | None) -> None:
        self._play, self._notes = play, replays.marked_notes(review) if review else []
        lines = [review.summary, replays.outcome_text(play), review.detail] if review else []
        self._summary = "\n".join(filter(None, lines)) or replays.outcome_text(play)
        self.has_notes, self._at = bool(self._notes), 0
        self.go(0)

    @property
    def place(self) -> str:
        count = len(self._notes)
        return (
            f"Review: note {self._at} of {count}"
            if self._at
            else f"Review: {count or 'no'} note{'s' * (count != 1)}"
        )

    @property
    def moment(self) -> Moment:
        return Moment(self._state, self._play.rules.status(self._state), self.showing.overlay)

    @property
    def watched(self) -> Watched:
        return self._play, self._state

    def go(self, by: int) -> None:
        self._at = min(max(self._at + by, 0), len(self._notes))
        if self._at:
            note = self._notes[self._at - 1]
            self._state, self.showing = (
                self._play.timeline.state_after(note.index),
                Showing.of_note(note),
            )
        else:
            self._state, self.showing = self._play.state, Showing.of(self._summary, None)
