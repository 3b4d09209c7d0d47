"""What the player is told, and for how long it stays on a screen."""

from collections.abc import Sequence

from gamerack.api import Sheet, Suggestion, TextBlock
from gamerack.core.control.front_end import Change, Explanation, FrontEnd
from gamerack.core.run.run import Run


class Messages:
    """Passes each message to the front end once, and keeps those that still apply."""

    def __init__(self, run: Run, front: FrontEnd) -> None:
        self._run, self.front = run, front
        self.explanation = Explanation()
        self._said: list[str] = []  # until the next move or message
        self._remarks: list[str] = []  # for as long as the game is over
        self._status_told = ""

    @property
    def lines(self) -> list[str]:
        """What a screen shows below the board."""
        play, explanation = self._run.play, self.explanation
        if explanation.at:
            return explanation.lines + self._said
        # A task would crowd out the hint for it.
        crowded = explanation.overlay is not None and play.practice and not play.status.over
        lead = [] if crowded else play.status.message.splitlines()
        return list(dict.fromkeys([*lead, *explanation.lines, *self._said, *self._remarks]))

    def show(self, change: Change, narration: str = "") -> None:
        """Draw a change in the game, which makes what was said before out of date."""
        self._said = []
        self._remarks = self._remarks if self._run.play.status.over else []
        self.front.draw(change, narration)

    def tell_status(self, again: bool) -> None:
        """Tell the game's own message if it is new, or if it is wanted again."""
        message = self._run.play.status.message
        if message and (again or message != self._status_told):
            self.front.tell(message)
        self._status_told = message

    def say(self, text: str) -> None:
        """Tell something in place of what was last said."""
        self._said = []
        self.add(text)

    def add(self, *texts: str) -> None:
        """Tell more, after what was last said."""
        for text in filter(None, texts):
            if not self._opens_as_page(text):
                self._said.append(text)
                self.front.tell(text)

    def refuse(self, text: str) -> None:
        """Tell why something cannot be done. This never opens a page."""
        self._said = [text]
        self.front.tell(text)

    def remark(self, *texts: str) -> None:
        """Tell something about a game that has just ended."""
        for text in filter(None, texts):
            self._remarks.append(text)
            self.front.tell(text)

    def warn(self, text: str) -> None:
        self._said.append(text)
        self.front.warn(text)

    def offer(self, title: str, text: str, buttons: Sequence[Suggestion], decline: str) -> None:
        self.front.offer(
            Sheet(title=title, blocks=[TextBlock(text=text)], buttons=buttons), decline
        )

    def explain(self, explanation: Explanation) -> None:
        """Show a claim and its reasoning, in place of any other."""
        self._said, self.explanation = [], explanation
        if explanation.word and self._opens_as_page(explanation.claim.text, explanation.detail):
            self.dismiss()
        self.front.explain(self.explanation)

    def turn(self, by: int) -> None:
        """Go to the next or the previous step of the explanation."""
        self._said, self.explanation = [], self.explanation.turned(by)
        self.front.explain(self.explanation)

    def dismiss(self) -> None:
        self.explanation = Explanation()

    def _opens_as_page(self, text: str, detail: str = "") -> bool:
        if not self.front.has_room_for(text, detail):
            blocks = [TextBlock(text=one) for one in (detail, text) if one]
            self.front.open_page(Sheet(title="", blocks=blocks))
            return True
        return False
