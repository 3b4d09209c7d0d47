"""The mode of the analysis board, where a move is an edit and each position is commented on."""

import re
from contextlib import suppress

from gamerack.api import Context, Note, Refused, Replay, Reply, Review, Status
from gamerack_minesweeper.board.grid import Mask, has
from gamerack_minesweeper.board.reading import Reading
from gamerack_minesweeper.coach import spoken
from gamerack_minesweeper.coach.analysis.comment import (
    about_a_click,
    about_odds,
    comment,
    usage,
    ways_to_odds,
)
from gamerack_minesweeper.coach.analysis.findings import findings_of
from gamerack_minesweeper.coach.overlays import Chances
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.modes.mode import Mode
from gamerack_minesweeper.rules import editor
from gamerack_minesweeper.rules.display import Display
from gamerack_minesweeper.rules.editor import EditorState
from gamerack_minesweeper.rules.state import State
from gamerack_minesweeper.rules.status import ANALYSIS_HALL
from gamerack_minesweeper.solver.odds.chances import ImpossibleError

_NO_BOMBS = tr("An analysis board has no bombs laid.")


class EditorMode(Mode[EditorState]):
    prefix, state_type = editor.PREFIX, EditorState
    names_cells = True
    start = staticmethod(editor.start)

    def restart(self) -> str:
        return editor.blank(self.state.grid, self.state.position.bomb_total)

    def interpret(self, request: str, context: Context) -> str | None:
        move, verb = editor.interpret(self.state, request), request.partition(" ")[0]
        if move and verb in ("play", "reveal", "chord"):
            cell = self.state.grid.parse(move.split()[1])
            safe, bombs = _proven_in_picture(self.edited, context)
            if not context.in_console and has(safe | bombs & ~self.edited.shown_bombs, cell):
                return f"look {self.state.grid.name(cell)}"
            if told := about_a_click(self.state, cell, has(bombs, cell), context):
                raise Refused(told)
        return move

    def apply(self, move: str) -> EditorState:
        return editor.apply(self.state, move)

    def status(self) -> Status:
        return editor.status(self.state)

    def hall(self) -> str:
        return ANALYSIS_HALL

    def review(self, replay: Replay, context: Context) -> Review:
        return Review(summary=tr("These are your edits."))

    def comment(self, context: Context) -> Note:
        return comment(self.state, context)

    def game(self) -> State:
        raise Refused(_NO_BOMBS)

    def hint(self, context: Context, in_full: bool) -> Reply:
        note = self.comment(context)
        return Reply(
            message=note.text, overlay=note.overlay, steps=note.steps, suggestions=note.suggestions
        )

    def odds(self, context: Context) -> Reply:
        reply, seen = self.hint(context, True), self.edited
        if isinstance(reply.overlay, Chances) or seen.snag or context.in_console or not seen.photo:
            return reply
        if seen.has_odds and not seen.unsure:  # a lost game, or a position that cannot be
            return reply
        ways = ways_to_odds(seen, context)
        return Reply(message=about_odds(seen), overlay=reply.overlay, suggestions=ways)

    def cheat(self, context: Context) -> Reply:
        raise Refused(_NO_BOMBS)

    def analyze(self, text: str, context: Context) -> Reply | None:
        """Take a shape such as `9x9x10`, or a word such as `bombs=10`, as an edit."""
        text = f"whole={text}" if re.fullmatch("[0-9]{1,5}", text) else text  # a button's answer
        if re.fullmatch("[0-9]{1,9}(x[0-9]{1,9}){2}", text):
            return Reply(move=self.interpret(f"shape {text.replace('x', ' ')}", context))
        if re.fullmatch(
            r"(?i)(bombs|open|edge|more|whole|unsure|[a-z]{1,3}[0-9]{1,6})=[^\s.]*", text
        ):
            return Reply(move=self.interpret(self.parse_word(text) or "", context))
        return None if text else Reply(message=usage(context))

    def display(self, overlay: object = None) -> Display:
        return editor.display(self.edited)

    def parse_word(self, word: str) -> str | None:
        return editor.parse_word(word)

    def narrate(self, request: str, after: EditorState) -> str:
        return tr("Nothing changed.") if after is self.state else self.changes(after)

    def changes(self, after: EditorState) -> str:
        before, (grid, total, *_) = self.state, after.position
        if (before.seen.open, before.seen.doubtful) != (after.seen.open, after.seen.doubtful):
            return ""  # the comment names the walls
        if before.position == after.position and before.seen.unsure != after.seen.unsure:
            # Translators: cells of a picture that may have been misread.
            return tr("Unsure cells: {count}.", count=after.seen.unsure.bit_count())
        if (cell := max(before, after, key=lambda one: one.moves).last) is None:
            size = {"width": grid.width, "height": grid.height}
            if total:
                return tr("{width} by {height}; bombs: {total}.", total=total, **size)
            return tr("{width} by {height}; bombs: unknown.", **size)
        return spoken.faces_of(editor.display(after.seen), after.seen.edited_with(cell))

    @property
    def edited(self) -> Reading:
        return self.state.seen


def _proven_in_picture(seen: Reading, context: Context) -> tuple[Mask, Mask]:
    """Give a picture's safe cells, and its bombs."""
    with suppress(ImpossibleError):
        if seen.photo:
            found = findings_of(seen, context.check)
            return found.safe, found.bombs
    return 0, 0
