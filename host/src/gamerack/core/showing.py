"""What an action or a note has to show: a claim, and then the steps of its reasoning."""

from collections.abc import Sequence
from typing import NamedTuple

from gamerack.api import Note, Step, Suggestion


class Showing(NamedTuple):
    pages: tuple[Step, ...] = ()
    at: int = 0
    word: str = ""  # of the action that it came from
    suggestions: Sequence[Suggestion] = ()

    @classmethod
    def of(
        cls,
        text: str,
        overlay: object,
        steps: Sequence[Step] = (),
        word: str = "",
        alone: bool = False,
    ) -> "Showing":
        """With `alone`, the first page is the text and no more."""
        if len(steps) == 1 and not alone:  # one sentence is not worth a page of its own
            return cls((Step(text=f"{text}\n{steps[0].text}", overlay=overlay),), word=word)
        return cls((Step(text=text, overlay=overlay), *steps), word=word)

    @classmethod
    def of_note(cls, note: Note, alone: bool = False) -> "Showing":
        showing = cls.of(note.text, note.overlay, note.steps, alone=alone)
        return showing._replace(suggestions=note.suggestions)

    @property
    def text(self) -> str:
        return self.pages[self.at].text if self.pages else ""

    @property
    def overlay(self) -> object:
        return self.pages[self.at].overlay if self.pages else None

    @property
    def step_count(self) -> int:
        return max(len(self.pages) - 1, 0)

    def turned(self, by: int) -> "Showing":
        """Past the last step comes the claim again."""
        return self._replace(at=(self.at + by) % max(len(self.pages), 1))
