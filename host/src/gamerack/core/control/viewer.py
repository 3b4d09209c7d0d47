"""Watch a game again, move by move, with its review; or have the whole review as one sheet."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from gamerack import api
from gamerack.core.control.actions import KEEP, Watched, quiet_reply, replace_question
from gamerack.core.control.front_end import Explanation
from gamerack.core.errors import error_text
from gamerack.core.records import replays
from gamerack.core.run.run import Run
from gamerack.core.run.settings import FIGURES
from gamerack.core.wording import facts_text, figure_items, local_date
from gamerack.core.worker import Alarm, Group, Scheduler, Worker
from gamerack.game.clock import exact_text, tenths_text
from gamerack.game.play import Play
from gamerack.language import tr
from gamerack.storage.files import FileInTheWayError
from gamerack.storage.json_files import SharedFile

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_SHORTEST_STEP_MS, _LONGEST_STEP_MS = 15, 2**30
_TRAIL_MS = 700
_LIKES_FIGURES = "opened a review of figures"  # a key of shared.json


class Viewer:
    """The place in a replay, and what is shown there. A note shows just before its move.

    It has its own worker, so that nothing done to the game in progress touches the review.
    `changed` is called when there is something new to draw, and `working` when the worker changes.
    """

    def __init__(
        self,
        run: Run,
        play: Play,
        scheduler: Scheduler,
        changed: Callable[[], None],
        working: Callable[[], None],
    ) -> None:
        self.run, self.play, self._changed = run, play, changed
        self.worker = Worker(scheduler, self.report, working)
        self._whole, self._shared = play.replay(), SharedFile(run.folder.root)
        self.moves, self.trail = play.timeline.moves, self._whole.trail
        self._figures: tuple[int, list[api.Item]] = -1, []  # after so many moves
        self.reviews: list[api.Review] = []
        self.review: api.Review | None = None  # the one in view
        self.explanation = Explanation()
        self.left_on: api.Action[Any] | None = None
        self.count, self.state = 0, play.timeline.state_after(0)  # the moves made, and their state
        self.speed: float = 1
        self.said, self.outcome, self.byline = "", outcome_text(play, exact=True), byline(play)
        self._notes: dict[int, api.Note] = {}
        self._left_on_overlay: object = None
        self._alarm = Alarm(scheduler)
        self._stepped_at, self._stepped = monotonic(), False

    def start(self, note: int | None) -> None:
        """Have the game reviewed, then go to that note; or for 0, to the game's turning point."""
        judge, replay = self.play.rules.review, self._whole
        context = self.run.context(progress=self.worker.note_progress)
        show = partial(self._show_review, note)
        self.worker.run(Group.REPLAY, lambda check: judge and judge(replay, context(check)), show)

    def close(self) -> None:
        self._alarm.stop()
        self.worker.close()

    @property
    def is_playing(self) -> bool:
        return self._alarm.is_set

    @property
    def ms(self) -> int:
        return self._ms_after(self.count)

    @property
    def note(self) -> api.Note | None:
        """The note on the move that comes next."""
        return self._notes.get(self.count)

    @property
    def watched(self) -> Watched:
        return self.play, self.state

    @property
    def lines(self) -> list[str]:
        """The words that go with the board."""
        status = self.play.rules.status(self.state)
        return [self.said] if self.said else self.explanation.lines or status.message.splitlines()

    def scene(self, **fields: Any) -> api.Scene[Any]:
        """Make the scene in view. A step of a proof comes first, then an action that is left on."""
        stepping, stepped, self._stepped = self.explanation.at, self._stepped, False
        overlay = self.explanation.overlay
        if self.review and self.count == len(self.moves) and not self.is_playing:
            overlay = self.review.overlay
        shows_left_on = self.left_on and not stepping
        overlay = self._left_on_overlay if shows_left_on else overlay
        is_explaining = overlay is not None and not self.is_playing  # the pointer would cover it
        trail = () if is_explaining else self._recent_trail()
        return self.run.scene(self.state, stepped, overlay=overlay, trail=trail, **fields)

    def last_change(self) -> str:
        """Say what the last move in view did, for a player who cannot see the board."""
        changes = self.run.game.console.changes
        if not (changes and self.count):
            return ""
        return changes(self.play.timeline.state_after(self.count - 1), self.state)

    def go_to(self, count: int) -> None:
        """Stop playing, and show the game after so many moves."""
        self._alarm.stop()
        self._show(count)

    def jump(self, direction: int) -> None:
        """Go to the next marked note, or to the previous one."""
        stops = [0, *(note.index for note in marked_notes(self.review)), len(self.moves)]
        gaps = [gap for stop in stops if (gap := (stop - self.count) * direction) > 0]
        self.go_to(self.count + direction * min(gaps, default=0))

    def choose(self, at: int) -> None:
        """Turn to another review: at its turning point, unless the player has moved on."""
        self._alarm.stop()
        if self.count == self._turning_point:
            self.count = 0
        self._open(review := self.reviews[at % len(self.reviews)], 0)
        if self.play.status.outcome is api.Outcome.WON:
            self._shared.update({_LIKES_FIGURES: "yes" if _has_figures(review) else "no"})

    def figures(self) -> list[api.Item]:
        """Give a finished game's figures as they stood at the move in view."""
        measure = self.play.rules.figures
        if not (measure and self.play.status.over and self.count):  # the deal may be a move
            return []
        if self._figures[0] != self.count:
            whole, is_last = self._whole, self.count == len(self.moves)
            idled = [one for one in whole.idled if one[0] < self.ms]
            so_far = replace(whole, moves=whole.moves[: self.count], time_ms=self.ms, idled=idled)
            found = measure(self.state, whole if is_last else so_far)
            self._figures = self.count, figure_items(found)
        return self._figures[1]

    @property
    def shows_figures(self) -> bool:
        return self._wants_figures or _has_figures(self.review)

    @property
    def _wants_figures(self) -> bool:
        """A newcomer who has opened the figures was only curious."""
        return self.run.settings.is_on(FIGURES) and not self.run.is_newcomer

    def turn(self, by: int) -> None:
        self.explanation, self.said = self.explanation.turned(by), ""
        self._changed()

    def switch(self, action: api.Action[Any]) -> None:
        """Leave an action on, or no longer."""
        self.left_on = None if self.left_on is action else action
        self._show(self.count)

    def toggle_playing(self) -> None:
        if self.is_playing:
            self.go_to(self.count)
        else:
            self._play_from(0 if self.count == len(self.moves) else self.count)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        if self.is_playing:
            self._play_from(self.count)

    def export(
        self, offer: Callable[[api.Sheet, str], None], name: str, force: bool = False
    ) -> None:
        """Write the game to a file. If one is in the way, `offer` asks about it."""
        try:
            replays.export(self.play, Path(name), force)
        except FileInTheWayError as error:
            offer(replace_question(error, partial(self.export, offer, name, True)), KEEP)
        except Exception as error:
            self.report(error)
        else:
            self.say(tr("Wrote {file}.", file=name))

    def say(self, text: str) -> None:
        self.said = text
        self._changed()

    def report(self, error: BaseException) -> None:
        self.say(error_text(error, self.run.plugin, self.run.folder))

    def _show_review(self, note: int | None, review: api.Review | None) -> None:
        """Open the review. A win opens as the last one did; at first, on figures if wanted."""
        run, self.reviews = self.run, [review, *review.others] if review else []
        is_a_win = self.play.status.outcome is api.Outcome.WON and not (note or run.traits.scrolls)
        if is_a_win and self._opens_on_figures():
            review = next(filter(_has_figures, self.reviews), review)
            note = 0 if _has_figures(review) else note  # its words are about the last position
        if review and note is None and self.play.status.outcome is api.Outcome.LOST:
            note = 0  # its words are about the losing move
        self._open(review, note)

    def _opens_on_figures(self) -> bool:
        liked = self._shared.text(_LIKES_FIGURES)
        return liked == "yes" if liked else self._wants_figures

    def _open(self, review: api.Review | None, note: int | None) -> None:
        self.review, marked = review, marked_notes(review)
        self._notes = {one.index: one for one in review.notes} if review else {}
        if note and note > len(marked):
            self.say(tr("The review has no note {number}.", number=note))
        elif note:
            self.go_to(marked[note - 1].index)
        elif note == 0 and not (self.count or self.is_playing):  # unless the player has moved on
            self.go_to(self._turning_point)
        else:
            self._show(self.count)

    @property
    def _turning_point(self) -> int:
        last = max((one.index for one in marked_notes(self.review)), default=len(self.moves))
        return last if self.review is None or self.review.focus is None else self.review.focus

    def _play_from(self, count: int) -> None:
        if count < len(self.moves):
            wait = round((self._ms_after(count + 1) - self._ms_after(count)) / self.speed)
            # With a pointer in view, time must pass as it did; else quick moves need a moment each.
            wait = min(max(wait, 0 if self.trail else _SHORTEST_STEP_MS), _LONGEST_STEP_MS)
            self._alarm.set(wait, partial(self._play_from, count + 1))
        self._show(count)

    def _show(self, count: int) -> None:
        count = min(max(count, 0), len(self.moves))
        self._stepped, self._stepped_at, self.count = count == self.count + 1, monotonic(), count
        self.state = self.play.timeline.state_after(count)
        note = self.note
        self.explanation = Explanation.of_note(note, compact=True) if note else Explanation()
        self._left_on_overlay, self.said = None, ""
        self._changed()
        self.worker.cancel(Group.ACTION)
        if self.left_on:
            make = partial(quiet_reply, self.run, self.left_on, self.state)
            self.worker.submit(Group.ACTION, make, self._show_left_on)

    def _show_left_on(self, reply: api.Reply | None) -> None:
        self._left_on_overlay = reply and reply.overlay
        self._changed()

    def _ms_after(self, count: int) -> int:
        return self.moves[count - 1][0] if count else 0

    def _recent_trail(self) -> Sequence[api.Pointer]:
        now: float = self.ms
        if self.is_playing:
            gone = 1000 * (monotonic() - self._stepped_at) * self.speed
            now = min(now + gone, self._ms_after(self.count + 1))
        start = bisect_right(self.trail, now - _TRAIL_MS, key=lambda point: point.ms)
        stop = bisect_right(self.trail, now, key=lambda point: point.ms)
        return self.trail[max(min(start, stop - 1), 0) : stop]


def _has_figures(review: api.Review | None) -> bool:
    return bool(review and review.sheet and review.sheet.blocks)


def marked_notes(review: api.Review | None) -> list[api.Note]:
    return [note for note in review.notes if note.marked] if review else []


def outcome_text(play: Play, exact: bool = False) -> str:
    time = (exact_text if exact else tenths_text)(play.clock.ms)
    return {
        api.Outcome.WON: tr("Won in {time}", time=time),
        api.Outcome.LOST: tr("Lost after {time}", time=time),
        # Translators: the game ended in a draw.
        api.Outcome.DRAWN: tr("Drawn after {time}", time=time),
        api.Outcome.PLAYING: tr("Played for {time}", time=time),
    }[play.status.outcome]


def outcome_line(play: Play) -> str:
    """Give a game's result, time and figures on one line."""
    return f"{outcome_text(play)}   {facts_text(_final_figures(play))}".strip()


def _final_figures(play: Play) -> list[api.Item]:
    score = play.status.score
    figures = [] if score is None else [api.Figure(key="score", value=score, label=tr("Score"))]
    return figure_items([*figures, *play.figures()], 2)


def byline(play: Play) -> str:
    """Say whose game a replay from another program is, and when it was played."""
    if not play.player:
        return ""
    if date := local_date(play.finished_at):
        return tr("Played by {player} on {date}.", player=play.player, date=date)
    return tr("Played by {player}.", player=play.player)


def review_sheet(play: Play, review: api.Review | None) -> api.Sheet:
    """Make a whole review one sheet. Notes with steps are numbered; the decisive one has them."""
    review = review or api.Review(summary="")
    first = [api.TextBlock(text=line) for line in (review.summary, outcome_text(play)) if line]
    blocks: list[api.Block] = [*first, api.FactsBlock(items=_final_figures(play))]
    lines = [review.detail, byline(play)]
    for number, note in enumerate(marked_notes(review), 1):
        mark = f" [{number}]" if note.steps else ""
        lines.append(f"  {note_time(play, note)}  {note.text}{mark}")
        if note.index == review.focus:
            lines += [f"      {step.text}" for step in note.steps]
    blocks += [api.TextBlock(text=line) for line in lines if line]
    for other in review.others:
        blocks.append(api.TextBlock(text=other.summary))
        blocks += other.sheet.blocks if other.sheet else [api.TextBlock(text=other.detail)]
    return api.Sheet(title="", blocks=blocks)


def note_time(play: Play, note: api.Note) -> str:
    return tenths_text(play.timeline.moves[note.index][0])
