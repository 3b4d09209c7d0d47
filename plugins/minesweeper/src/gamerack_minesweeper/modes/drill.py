"""The mode of a lesson's board or a puzzle, where a move is judged by what can be proven."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any

from gamerack.api import Context, Note, Outcome, Refused, Replay, Reply, Review, Sheet, Status
from gamerack_minesweeper.board.grid import cells_of, first_cell, has, mask_of
from gamerack_minesweeper.board.words import names
from gamerack_minesweeper.coach import hints, spoken
from gamerack_minesweeper.coach.lessons.course import BY_KEY, part_of
from gamerack_minesweeper.coach.lessons.parts import Lesson, sketch_of
from gamerack_minesweeper.coach.overlays import Chances, Peek, Shade, Sketch
from gamerack_minesweeper.coach.pages.drill import drill_sheet
from gamerack_minesweeper.coach.training import credit, lessons, reasons, wording
from gamerack_minesweeper.coach.training.path import read_standing
from gamerack_minesweeper.coach.training.puzzles import start_drill, start_puzzle
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.modes.mode import Mode
from gamerack_minesweeper.rules import drill as rules, requests
from gamerack_minesweeper.rules.display import Display, game_display
from gamerack_minesweeper.rules.drill import (
    Aim,
    Controls,
    Drill,
    DrillState,
    SlowSpot,
)
from gamerack_minesweeper.rules.state import State
from gamerack_minesweeper.solver.odds.chances import odds

_USE_CHORDS = tr("Use chords this time: flag a number's bombs first.")
_UNFLAG = tr("A flag keeps that cell shut. Flag it again to take the flag off.")
_UNFLAG_BY_MOUSE = tr(
    "A flag keeps that cell shut. Right-click it, or press F, to take the flag off."
)


class DrillMode(Mode[DrillState]):
    prefix, state_type = "[", DrillState
    names_cells = True
    start = staticmethod(rules.start)

    def restart(self) -> str:
        """Begin again. One wrong move does not cost the right ones, unless clicks are counted."""
        state, drill = self.state, self.drill._replace(again=True)
        first = rules.start(drill.setup).game
        is_counted = isinstance(drill.source, SlowSpot) or (drill.is_taught and part_of(drill).par)
        if is_counted or not state.answer or state.game.outcome is not Outcome.LOST:
            return rules.setup_of(drill, first)
        game = state.answer.before
        game = game._replace(flags=game.flags & (first.flags | odds(game.position).bombs))
        return rules.setup_of(drill._replace(ticked=state.ticked), game)

    def interpret(self, request: str, context: Context) -> str | None:
        """Give the move that a game would make, or else the move that fails the drill."""
        state, drill, game = self.state, self.drill, self.game()
        if drill.aim is Aim.WATCH:
            raise Refused(tr("This is a worked example, so there is nothing to play yet."))
        if (move := requests.interpret(game, request, context)) is None:
            verb, _, name = request.partition(" ")
            if verb in ("play", "reveal") and has(game.flags, game.grid.parse(name)):
                raise Refused(_UNFLAG_BY_MOUSE if drill.by_colour else _UNFLAG)
            return None
        verb, name = move.split()
        cell = game.grid.parse(name)
        asked = state.chord_targets(cell) if verb == "chord" else 1 << cell & ~state.ticked
        if not asked:
            return None
        certain = odds(game.position, context.check)
        if verb == "flag" and drill.aim is Aim.FLAG and not has(certain.bombs, cell):
            return f"wrong flag {name} {reasons.layout_with(game, cell, False, context):x}"
        if verb == "reveal" and drill.aim is Aim.FLAG and (drill.lesson or has(drill.goal, cell)):
            raise Refused(wording.HOW[Aim.FLAG, drill.controls])
        if verb == "reveal" and drill.aim is Aim.CHORD:
            raise Refused(f"{_USE_CHORDS} {wording.HOW[Aim.CHORD, drill.controls]}")
        wrong = asked & ~(drill.goal if drill.aim is Aim.GUESS else certain.safe)
        if verb not in ("reveal", "chord") or not wrong:
            return move
        cell = first_cell(wrong & game.bombs or wrong)
        bombs = reasons.layout_with(game, cell, True, context)
        return f"wrong reveal {game.grid.name(cell)} {bombs:x}"

    def apply(self, move: str) -> DrillState:
        return rules.apply(self.state, move)

    def status(self) -> Status:
        return wording.status(self.state)

    def hall(self) -> str:
        return wording.hall(self.drill)

    def review(self, replay: Replay, context: Context) -> Review:
        return Review(summary=wording.task(self.state, False))

    def debrief(self, replay: Replay, context: Context) -> str:
        final = reduce(rules.apply, (move for _, move in replay.moves), self.state)
        return credit.debrief(final, replay, context)

    def verdict(self, move: str, context: Context) -> Note | None:
        after = self.apply(move)
        return reasons.why(after, context) if after.game.outcome is Outcome.LOST else None

    def comment(self, context: Context) -> Note:
        """Give the proof of a right move, which needs no words until Why? is pressed."""
        return replace(reasons.why(self.state, context), text="")

    def beside(self, time_ms: int) -> Sheet | None:
        return drill_sheet(self.state)

    def game(self) -> State:
        return self.state.game

    def hint(self, context: Context, in_full: bool) -> Reply:
        if self.drill.aim is Aim.WATCH:
            return Reply(message=tr("This is a worked example, so there is nothing to solve yet."))
        if self.state.is_over:
            return self._why_at_once(context)
        proof = reasons.goal_proof(self.state, context.check)
        reply = hints.hint_in(
            self.game(), context, in_full, proof, lambda one: read_standing(context).has_met(one)
        )
        if self.drill.aim is Aim.CHORD and in_full:  # a click on its tick would be refused
            heard = reply.spoken and f"{reply.spoken} {_USE_CHORDS}"
            return replace(reply, message=f"{reply.message} {_USE_CHORDS}", spoken=heard)
        return reply

    def _why_at_once(self, context: Context) -> Reply:
        """Explain the last move. A screen shows its verdict already, so there the reasons lead."""
        reply = self.why(context)
        if not (context.has_cursor and reply.steps):
            return reply
        first = reply.steps[0]
        # Not the rest alone: a lone step is told at once, and would lack its own colours.
        steps = reply.steps if reply.steps[1:] else ()
        return Reply(message=first.text, spoken=first.spoken, overlay=first.overlay, steps=steps)

    def odds(self, context: Context) -> Reply:
        if self.state.is_over:
            raise Refused(tr("This try is over. A hint explains your last move."))
        return hints.odds_in(self.game(), context, advises=self.drill.aim is not Aim.FLAG)

    def cheat(self, context: Context) -> Reply:
        raise Refused(tr("Cheat is for games. Ask for a hint instead."))

    def go_on(self, context: Context) -> Reply:
        drill, lesson = self.drill, BY_KEY.get(self.drill.lesson)
        if lesson and drill.is_taught:
            return _next_part(lesson, self.state, context)
        so_far = () if wording.summary(self.state) else wording.results(self.state)
        if isinstance(drill.source, SlowSpot):
            return start_drill(context, so_far, "clicks" if drill.source.fewest else "pauses")
        if lesson is None:
            return start_puzzle(drill.asked_for, context, drill, so_far)
        if so_far:
            return lessons.start_part(lesson, drill.part + 1, context, so_far)
        return (lessons.start_game if lesson.game else lessons.start_after)(lesson, context)

    def why(self, context: Context) -> Reply:
        if not self.state.answer:
            return super().why(context)
        note, gives_away = reasons.why(self.state, context), not reasons.can_explain(self.state)
        return Reply(message=note.text, steps=note.steps, assists=gives_away)

    def display(self, overlay: object = None) -> Display:
        state, game = self.state, self.game()
        match overlay:
            case Peek():
                return game_display(game, peek=True)
            case Chances():
                return rules.display(state._replace(ticked=0), with_layout=False)
            case Sketch(is_before=True) if state.was_long:
                return rules.display(rules.start(self.drill.setup))
            case Sketch(is_before=True) if state.answer:  # a proof is about what could be seen
                return rules.display(DrillState(state.drill, state.answer.before))
            case Sketch():
                revealed = game.revealed | game.grid.flood(mask_of(overlay.opened), game.blanks)
                game = game._replace(revealed=revealed, flags=game.flags | mask_of(overlay.flags))
                return rules.display(state._replace(game=game), with_layout=False)
        return rules.display(state)

    def shows_needs(self, preferences: Mapping[str, Any]) -> bool:
        """The aid would only cover the numbers in a drill against the clock."""
        if self.drill.aim is Aim.WATCH and self.drill.controls is Controls.KEYS:
            return False  # the cursor rests on a number that the words are not about
        return not isinstance(self.drill.source, SlowSpot) or super().shows_needs(preferences)

    def marks(self) -> object:
        """Give a lesson's marks, the cells to be quick at, or the odds after a guess."""
        return _marks_of(self.state)

    def way_on(self) -> str:
        leads_on = self.state.is_over or self.drill.aim is Aim.WATCH
        return wording.way_on(self.state).word if leads_on else ""

    def introduce(self) -> str:
        """Read out the numbers too, to a player who has no cursor to find them with."""
        game, lines = self.game(), [super().introduce()]
        if self.drill.controls is Controls.TYPED and not self.state.is_over:
            lines.append(spoken.frontier_text(self.display()))
            if far := game.grid.full & ~(game.grid.grow(game.revealed) | game.flags):
                cells = names(game.grid, far)
                lines.append(tr("Hidden, and beside no number: {cells}.", cells=cells))
        return "\n".join(lines)

    def narrate(self, request: str, after: DrillState) -> str:
        grid, before = after.grid, self.state
        if after.game.outcome is Outcome.LOST:
            return ""  # the verdict says it
        if ticked := after.ticked & ~before.ticked:
            told = tr("Ticked {cells} as safe.", cells=names(grid, ticked))
            return told if before.ticked or after.is_over else f"{told} {wording.ONLY_MARKED}"
        if has(before.ticked, cell := grid.parse(request.split()[1])):
            return tr("{cell} is ticked already.", cell=grid.name(cell))
        return spoken.narrate(before.game, request, after.game)

    @property
    def drill(self) -> Drill:
        return self.state.drill


def _next_part(lesson: Lesson, state: DrillState, context: Context) -> Reply:
    drill = state.drill
    has_more = state.slide + 1 < len(lesson.parts[drill.part].slides)
    if has_more and drill.controls is not Controls.TYPED:  # the console has printed them all
        return Reply(move="slide")
    if state.game.outcome is Outcome.LOST:
        # Translators: restart is typed, and stays English.
        raise Refused(tr("Solve this board first. To try it again, type restart."))
    if drill.aim is not Aim.WATCH and state.game.outcome is not Outcome.WON:
        raise Refused(tr("Solve this board first. Ask for a hint, or restart it, if you need to."))
    if drill.is_short and drill.aim is not Aim.WATCH:
        return Reply(then=wording.way_on(state))
    return lessons.start_part(lesson, drill.part + 1, context, is_short=drill.is_short)


@lru_cache(maxsize=1)  # so that a view sees the same marks again, and need not repaint
def _marks_of(state: DrillState) -> Sketch | Chances | None:
    drill, game = state.drill, state.game
    if drill.aim is Aim.GUESS and state.answer:
        best = first_cell(state.ticked or drill.goal)
        return Chances(odds(state.answer.before.position), best, game.last)
    if isinstance(drill.source, SlowSpot) and not drill.skill and not state.is_over:
        return Sketch(group=frozenset(cells_of(drill.goal)))
    if state.was_long:
        flags, chords, singles = (frozenset(cells_of(one)) for one in wording.shortest_way(drill))
        numbers = tuple(Shade(frozenset(), cell, 0) for cell in chords)
        return Sketch(shades=numbers, safe=singles, bombs=flags, is_before=True)
    has_changed = drill.aim in (Aim.CLEAR, Aim.CHORD) and game.moves
    if not drill.is_taught or state.is_over or has_changed:
        return None
    sketch = sketch_of(part_of(drill), state.slide)
    return None if sketch == Sketch() else sketch
