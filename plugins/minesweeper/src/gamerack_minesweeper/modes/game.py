"""The mode of an ordinary game. A first screen needs it, so it loads the coach only on use."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from gamerack.api import (
    Context,
    Figure,
    Note,
    Outcome,
    Replay,
    Reply,
    Review,
    Sheet,
    Status,
    Suggestion,
)
from gamerack_minesweeper.coach import spoken
from gamerack_minesweeper.coach.overlays import Peek, Sketch
from gamerack_minesweeper.language import tr, tr_in
from gamerack_minesweeper.modes.mode import Mode
from gamerack_minesweeper.rules import figures, moves, notation, requests, status
from gamerack_minesweeper.rules.display import Display, game_display
from gamerack_minesweeper.rules.state import COACHED, Rival, State


class GameMode(Mode[State]):
    prefix, state_type = "", State
    start = staticmethod(notation.start)

    def restart(self) -> str:
        state = self.state
        return notation.setup_text(state.terms, state.dealt, given=True, rival=state.rival)

    def interpret(self, request: str, context: Context) -> str | None:
        move = requests.interpret(self.state, request, context)
        if self.state.terms.course != COACHED:
            return move
        from gamerack_minesweeper.coach.training.coached import allowed

        return allowed(self.state, move, context.check)

    def apply(self, move: str) -> State:
        return moves.apply(self.state, move)

    def status(self) -> Status:
        return status.status(self.state)

    def hall(self) -> str:
        is_coached = self.state.terms.course == COACHED
        return status.COACHED_HALL if is_coached else status.hall(self.state)

    def figures(self, replay: Replay) -> Sequence[Figure]:
        found = figures.figures(self.state, replay)
        if self.state.outcome is Outcome.LOST:
            from gamerack_minesweeper.coach.verdicts import cause_of_loss

            found += cause_of_loss(self.state, replay)
        return found

    def live_figures(self, replay: Replay) -> Sequence[Figure]:
        return figures.live_figures(self.state, replay)

    def review(self, replay: Replay, context: Context) -> Review:
        from gamerack_minesweeper.coach.shown import note_boards
        from gamerack_minesweeper.coach.training.endings import both_reviews

        note_boards(filter(None, [self.state.dealt]), context)  # the viewer shows every replay so
        return both_reviews(replay, context)

    def verdict(self, move: str, context: Context) -> Note | None:
        from gamerack_minesweeper.coach.training.endings import verdict

        return verdict(self.state, move, context)

    def comment(self, context: Context) -> Note:
        from gamerack_minesweeper.coach.training.coached import why_stopped

        return why_stopped(self.state, context)

    def shows_needs(self, preferences: Mapping[str, Any]) -> bool:
        return bool(self.state.terms.course) or super().shows_needs(preferences)

    def beside(self, time_ms: int) -> Sheet | None:
        if not self.rival:
            return None
        from gamerack_minesweeper.coach.speed.race import race_sheet

        return race_sheet(self.state, self.rival, time_ms)

    def debrief(self, replay: Replay, context: Context) -> str:
        if not self.rival:
            return ""
        from gamerack_minesweeper.coach.speed.race import splits

        return splits(replay, self.rival, context)

    def why(self, context: Context) -> Reply:
        if self.state.outcome is Outcome.PLAYING:
            return super().why(context)
        return Reply(then=Suggestion(label="", word="review"))

    def game(self) -> State:
        return self.state

    def hint(self, context: Context, in_full: bool) -> Reply:
        from gamerack_minesweeper.coach.hints import hint_in

        def has_met(skill: str) -> bool:
            from gamerack_minesweeper.coach.training.path import read_standing

            return read_standing(context).has_met(skill)

        return hint_in(self.state, context, in_full, has_met=has_met)

    def odds(self, context: Context) -> Reply:
        from gamerack_minesweeper.coach.hints import odds_in

        return odds_in(self.state, context)

    def cheat(self, context: Context) -> Reply:
        detail = tr("Only A1 and A2 are hidden, and the bomb is at A1.") if context.spoken else ""
        reason = tr_in("assisted by", "cheat")
        reply = Reply(move="cheat", detail=detail, assists=True, assisted_by=reason)
        if not context.has_cursor:
            return reply
        told = tr(
            "Your board is swapped for one that the second cell of the top row wins. "
            "Undo brings yours back."
        )
        return replace(reply, message=told, suggestions=[Suggestion(label=tr("Undo"), word="undo")])

    def go_on(self, context: Context) -> Reply:
        from gamerack_minesweeper.coach.lessons.course import BY_KEY
        from gamerack_minesweeper.coach.training.lessons import start_after

        if (name := self.state.terms.course) in ("", COACHED):
            return super().go_on(context)
        return start_after(BY_KEY.get(name), context)

    def display(self, overlay: object = None) -> Display:
        state = self.state
        if isinstance(overlay, Sketch) and overlay.is_before and state.outcome is Outcome.LOST:
            state = state._replace(outcome=Outcome.PLAYING, exploded=0)
        return game_display(state, peek=isinstance(overlay, Peek))

    def narrate(self, request: str, after: State) -> str:
        return "" if after.is_stopped else spoken.narrate(self.state, request, after)

    @property
    def rival(self) -> Rival | None:
        return self.state.rival

    @property
    def daily(self) -> str:
        return self.state.terms.daily if self.state.outcome is Outcome.PLAYING else ""
