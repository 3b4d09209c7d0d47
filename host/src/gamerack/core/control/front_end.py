"""What the controller asks of a front end, and the messages that it hands one."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from time import monotonic
from typing import NamedTuple

from gamerack.api import Note, Question, Sheet, Step, Suggestion, TextBlock
from gamerack.core.commands import Builtin, Callback
from gamerack.core.run.run import Run, Traits
from gamerack.game.play import Play
from gamerack.language import tr

_RUN_SECONDS = 0.6  # keys closer together than this are one run


class Change(Enum):
    """Why the game is to be drawn."""

    WORDS = auto()  # only what is said, or drawn over the board, has changed
    MOVE = auto()
    NO_MOVE = auto()  # a request changed nothing
    NEW = auto()
    RESTART = auto()
    RESUME = auto()
    PAUSE = auto()
    OTHER = auto()


class Explanation(NamedTuple):
    """A claim and its steps, and how far the player has stepped through them."""

    claim: Step = Step(text="")
    steps: Sequence[Step] = ()
    suggestions: Sequence[Suggestion] = ()
    word: str = ""  # of the action that it came from
    detail: str = ""  # more text, for the terminals
    draws: bool = False  # the console prints the claim's picture too
    compact: bool = False  # a lone step goes on the claim's own page
    at: int = 0  # 0 is the claim
    heading: str = ""

    @classmethod
    def of_note(cls, note: Note, compact: bool = False) -> "Explanation":
        claim = Step(text=note.text, overlay=note.overlay, spoken=note.spoken)
        return cls(claim, note.steps, note.suggestions, compact=compact, heading=note.heading)

    @property
    def is_empty(self) -> bool:
        return not (self.claim.text or self.steps) and self.claim.overlay is None

    @property
    def step_count(self) -> int:
        """How many pages follow the claim's."""
        return 0 if self.compact and len(self.steps) == 1 else len(self.steps)

    @property
    def lines(self) -> list[str]:
        """The text of the page in view."""
        return [one.text for one in self.page if one.text]

    @property
    def spoken(self) -> str:
        """The page in view, as a screen reader says it."""
        return "\n".join(one.spoken or one.text for one in self.page if one.text)

    @property
    def page(self) -> Sequence[Step]:
        if self.at:
            return [self.steps[self.at - 1]]
        return [self.claim, *self.steps[self.step_count :]]

    @property
    def overlay(self) -> object:
        return self.page[0].overlay

    def turned(self, by: int) -> "Explanation":
        """Go forward or back by some pages. After the last step comes the claim again."""
        return self._replace(at=(self.at + by) % (self.step_count + 1))


class Prompt(NamedTuple):
    """A question that is answered by typing. If `answer` raises Refused, it is asked again."""

    title: str
    question: Question
    answer: Callable[[str], object]
    button: str = tr("OK")
    text: str = ""
    unexpected: bool = False  # it comes in the middle of play, so stray keys must not answer it

    @property
    def line(self) -> str:
        """The whole question, as a terminal asks it."""
        text, default = self.question.text, self.question.value
        if default:
            # Translators: a terminal's prompt, as in "Your name [Ada]?". Enter takes the default.
            asked = tr("{question} [{default}]?", question=text, default=default)
        else:
            # Translators: a terminal's prompt, as in "Replay file?".
            asked = tr("{question}?", question=text)
        return f"{self.text} {asked}".lstrip()


class KeyRun:
    """Keeps keys that run on from play from answering a question that nobody has read yet."""

    def __init__(self) -> None:
        self._last = -_RUN_SECONDS

    def note_play(self) -> None:
        self._last = monotonic()

    def takes(self, deliberate: bool) -> bool:
        """Return whether the key just pressed belongs to the run. If not, the run is over."""
        runs_on = not deliberate and monotonic() - self._last < _RUN_SECONDS
        self._last = monotonic() if runs_on else -_RUN_SECONDS
        return runs_on


class FrontEnd:
    """A front end overrides what it can show. This one, which shows nothing, serves the checks."""

    traits = Traits(is_terminal=True, scrolls=True, settings=(), paused="", saved_game="")

    def has_room_for(self, text: str, detail: str) -> bool:
        """Return whether a message fits with the game. If not, it opens as a page."""
        return True

    def lines_in_view(self) -> int:
        """Return how many printed lines can be seen at once; or 0, if there is no limit."""
        return 0

    def own_commands(self) -> Mapping[Builtin, Callable[[], object]]:
        """Return the commands that concern only the front end, such as quitting."""
        return {}

    def own_words(self) -> Mapping[str, Callable[[], object]]:
        """Return what the game's widget can do for a button, by the button's word."""
        return {}

    def key_names(self) -> Mapping[str, str]:
        """Return the keys that work here, by what each does, for the help."""
        return {}

    def draw(self, change: Change, narration: str = "") -> None:
        """Draw the game as the controller has it now."""

    def tell(self, text: str) -> None:
        """Print or speak a new message. On a screen it is also among `Messages.lines`."""

    def warn(self, text: str) -> None:
        """Tell of a fault, or of trouble with a file."""
        self.tell(text)

    def announce(self, text: str) -> None:
        """Say something that only a player who cannot see the board needs."""

    def explain(self, explanation: Explanation) -> None:
        """Print or speak an explanation that is new, or has turned to another page."""

    def show_place(self) -> None:
        """Show the stop that the player is at, or else the board."""

    def open_page(self, sheet: Sheet) -> None:
        """Print a sheet; or on a screen, show it in front of wherever the player is."""

    def open_viewer(self, play: Play, note: int | None = None) -> None:
        """Print a replay's review, or one of its notes. A screen has a stop for it instead."""

    def offer(self, question: Sheet, decline: str) -> None:
        """Ask the player to follow one of a sheet's buttons, or else the one labelled `decline`."""

    def ask(self, prompt: Prompt) -> None:
        """Ask the player to type."""

    def withdraw_questions(self) -> None:
        """Close any question, as the game that it was about has changed."""

    def show_work(self) -> None:
        """Show whether the worker is busy, and how far it has come."""


class Messages:
    """Passes each message to the front end once, and keeps those that still apply."""

    def __init__(self, run: Run, front: FrontEnd) -> None:
        self._run, self.front = run, front
        self.explanation = Explanation()
        self.verdict = Explanation()  # it outlasts its picture
        self.said: list[str] = []  # until the next move or message
        self.remarks: list[str] = []  # for as long as the game is over
        self._status_told = ""

    @property
    def lines(self) -> list[str]:
        """What the full screen shows below the board."""
        play, explanation = self._run.play, self.explanation
        if explanation.at:
            return explanation.lines + self.said
        # A task would crowd out the hint for it.
        crowded = explanation.overlay is not None and play.practice and not play.status.over
        lead = [] if crowded else play.status.message.splitlines()
        return list(dict.fromkeys([*lead, *explanation.lines, *self.said, *self.remarks]))

    def show(self, change: Change, narration: str = "", keeps_said: bool = False) -> None:
        """Draw a change in the game, which as a rule makes what was said before out of date."""
        self.said = self.said if keeps_said else []
        if not self._run.play.status.over:
            self.remarks, self.verdict = [], Explanation()
        self.front.draw(change, narration)

    def tell_status(self, again: bool) -> None:
        """Tell the game's own message if it is new, or if it is wanted again."""
        message = self._run.play.status.message
        if message and (again or message != self._status_told):
            self.front.tell(message)
        self._status_told = message

    def say(self, text: str) -> None:
        """Tell something in place of what was last said."""
        self.said = []
        self.add(text)

    def add(self, *texts: str) -> None:
        """Tell more, after what was last said."""
        for text in filter(None, texts):
            if not self._opens_as_page(text):
                self.said.append(text)
                self.front.tell(text)

    def refuse(self, text: str) -> None:
        """Tell why something cannot be done. This never opens a page."""
        self.said = [text]
        self.front.tell(text)

    def remark(self, *texts: str) -> None:
        """Tell something about a game that has just ended."""
        for text in filter(None, texts):
            self.remarks.append(text)
            self.front.tell(text)

    def warn(self, text: str) -> None:
        self.said.append(text)
        self.front.warn(text)

    def offer(self, title: str, text: str, buttons: Sequence[Suggestion], decline: str) -> None:
        self.front.offer(
            Sheet(title=title, blocks=[TextBlock(text=text)], buttons=buttons), decline
        )

    def confirm(self, title: str, text: str, then: Callable[[], object], decline: str) -> None:
        self.offer(title, text, [Callback(label=tr("Go ahead"), call=then)], decline)

    def ask_first(self, warning: str, then: Callable[[], object]) -> None:
        """Do something that assists; on a screen, only once the player agrees to lose a record."""
        play = self._run.play
        at_stake = play.is_under_way and not (play.assisted or play.practice)
        if not (warning and at_stake) or self._run.traits.scrolls:  # a script expects no question
            then()
            return
        cost = tr("This game would count as assisted, and could not set a record.")
        title = tr("Count this game as assisted?")
        # Translators: a button; "it" is the game.
        self.confirm(title, f"{warning} {cost}", then, tr("Keep it unassisted"))

    def explain(self, explanation: Explanation) -> None:
        """Show a claim and its reasoning, in place of any other."""
        self.said, self.explanation = [], explanation
        if explanation.word and self._opens_as_page(explanation.claim.text, explanation.detail):
            self.dismiss()
        self.front.explain(self.explanation)

    def turn(self, by: int) -> None:
        """Go to the next or the previous step of the explanation."""
        self.said, self.explanation = [], self.explanation.turned(by)
        self.front.explain(self.explanation)

    def dismiss(self) -> None:
        self.explanation = Explanation()

    def _opens_as_page(self, text: str, detail: str = "") -> bool:
        if not self.front.has_room_for(text, detail):
            blocks = [TextBlock(text=one) for one in (detail, text) if one]
            self.front.open_page(Sheet(title="", blocks=blocks))
            return True
        return False
