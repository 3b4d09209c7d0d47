"""What the panel beside the board says: one heading, a few sentences, and what to do next."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gamerack.api import (
    Block,
    Item,
    Outcome,
    Ranking,
    Sheet,
    Suggestion,
    TextBlock,
    TextStyle,
    Tone,
)
from gamerack.core.commands import ERASE, SHORTCUTS, Builtin, Callback
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import Explanation
from gamerack.core.run.settings import FOLD, QUICK_RESTART, SIDE_PANEL
from gamerack.core.wording import figure_items
from gamerack.game.clock import exact_text
from gamerack.game.play import Play
from gamerack.language import plural, tr, tr_in

if TYPE_CHECKING:
    from gamerack.core.control.viewer import Viewer

_LABELS = {
    Builtin.NEW: tr("New game"),
    # Translators: a button: play the same board again.
    Builtin.RESTART: tr("Same board"),
    # Translators: a button: look back over this game.
    Builtin.REVIEW: tr_in("button", "Review"),
}


class Words(NamedTuple):
    """What a panel shows. The first button is the main one, and those after the second are links.

    None leaves a button's rank empty, where the main thing to do is on the board.
    """

    heading: str
    blocks: Sequence[Block] = ()
    buttons: Sequence[Suggestion | None] = ()
    is_paged: bool = False  # its main button is pressed again and again, so it must keep still


def words_of(controller: Controller) -> Words:
    play, told, own = controller.run.play, controller.explanation, controller.own_sheet()
    if play.paused:
        words = Words(controller.level)
    elif told.at:
        words = step_words(told, controller.turn)
    elif own:
        words = _with_own_sheet(controller, own)
    elif play.status.over and not (told.word and told.lines):
        words = _at_the_end(controller)
    else:
        words = _in_play(controller)
    if play.shows_marks:
        eraser = Callback(label=ERASE, call=partial(controller.do, Builtin.ERASE))
        words = words._replace(buttons=[*words.buttons, None, None, eraser])
    unsaid = [one for one in words.blocks if getattr(one, "text", None) not in controller.said]
    return words._replace(
        is_paged=bool(told.at or (controller.is_guided and own)),
        blocks=[*unsaid, *_plain(*controller.said, tone=Tone.STRONG)],
    )


def viewer_words(viewer: "Viewer") -> Words:
    """Give the note on the move in view; or where there is none, the review of the whole game."""
    told, review, note = viewer.explanation, viewer.review, viewer.note
    if told.at:
        return step_words(told, viewer.turn)
    buttons = [*why(told, viewer.turn), *told.suggestions]
    said = _plain(viewer.said, tone=Tone.STRONG)
    if review is None:
        return Words(viewer.outcome, [*_plain(*viewer.lines), *_quiet(viewer.byline)])
    if note and note.index != review.focus:
        return Words(note.label or viewer.outcome, [*texts_of(told), *said], buttons)
    own = review.sheet or Sheet(title="")
    blocks = [*_plain(review.summary), *_quiet(review.detail, viewer.byline), *said, *own.blocks]
    return Words(viewer.outcome, blocks, [*buttons, *[None] * (2 - len(buttons)), *own.buttons])


def texts_of(told: Explanation, tone: Tone = Tone.PLAIN) -> list[Block]:
    return [TextBlock(text=one.text, spoken=one.spoken, tone=tone) for one in told.page if one.text]


def why(told: Explanation, turn: Callable[[int], None]) -> list[Suggestion]:
    return [Callback(label=tr("Why?"), call=partial(turn, 1))] if told.step_count else []


def step_words(told: Explanation, turn: Callable[[int], None]) -> Words:
    # Translators: buttons that go through the steps of a proof.
    onward = tr("Next") if told.at < told.step_count else tr_in("steps", "Done")
    buttons = [Callback(label=onward, call=partial(turn, 1))]
    buttons += [Callback(label=tr("Previous step"), call=partial(turn, -1))] * (told.at > 1)
    heading = tr("Step {number} of {total}", number=told.at, total=told.step_count)
    return Words(heading, texts_of(told), buttons, is_paged=True)


def result_heading(ranking: Ranking, play: Play) -> str:
    """Say how a finished game came out."""
    if ranking is Ranking.SCORE:
        return tr("You scored {score}.", score=play.status.score or 0)
    if play.status.outcome is Outcome.DRAWN:
        return tr("It is a draw.")
    if play.status.outcome is not Outcome.WON:
        return tr("You lost this one.")
    if ranking is Ranking.MOVES:
        return plural("You won in {count} move.", "You won in {count} moves.", play.move_count)
    return tr("You won in {time}.", time=exact_text(play.clock.ms))


def figures_of(controller: Controller) -> list[Item]:
    """List the figures of the game in progress, once it is over and stored."""
    play = controller.run.play
    if (ending := controller.ending) is None:  # practice is never stored
        is_a_game = play.practice and play.status.over and not controller.is_guided
        return figure_items(play.figures()) if is_a_game else []
    items = [*figure_items(ending.figures), *ending.extras]
    if controller.run.game.ranking is Ranking.TIME and ending.result.result == Outcome.WON:
        return items
    return [Item(label=tr("Time"), value=exact_text(ending.result.time_ms)), *items]


def _with_own_sheet(controller: Controller, own: Sheet) -> Words:
    """Give the game's own sheet, with any hint or message below its words."""
    play, told = controller.run.play, controller.explanation
    crowding = [TextStyle.QUIET] if play.status.of_the_move else []  # tips would bury the message
    crowding = [*TextStyle] if told.word and told.lines else crowding  # and a task, a hint
    blocks = [one for one in own.blocks if getattr(one, "style", None) not in crowding]
    tone = Tone.PLAIN if controller.is_guided else Tone.STRONG  # to stand out from the sheet
    blocks += _plain("" if play.status.over else play.status.message, tone=tone)
    blocks += [*texts_of(told, Tone.STRONG), *_remarks(controller)]
    is_a_hint = told.word and told.lines and not (play.status.over or controller.is_guided)
    buttons = [*own.buttons, *told.suggestions, *_not_yet_taken(play, told) * (not is_a_hint)]
    buttons += _endings(controller) if play.status.over and not controller.is_guided else []
    if told.lines or play.status.over:
        return Words(own.title, blocks, [*_or_none(buttons), *why(told, controller.turn)])
    return Words(own.title, blocks, _offers(controller, buttons))


def _in_play(controller: Controller) -> Words:
    """Give a hint, a comment or the game's own message; or with none of those, its introduction."""
    run, play, told = controller.run, controller.run.play, controller.explanation
    buttons = [*told.suggestions, *why(told, controller.turn), *_not_yet_taken(play, told)]
    if told.lines:
        task = "" if told.heading or told.overlay is not None else play.status.message
        return Words(told.heading or controller.level, [*texts_of(told), *_plain(task)], buttons)
    offers = _offers(controller, buttons)
    if play.status.message or play.practice:
        return Words(controller.level, _plain(play.status.message), offers)
    is_known = _is_practised(controller) or not run.is_newcomer
    intro = run.game.intro or Sheet(title=run.plugin.name, blocks=_plain(run.game.summary))
    blocks = () if controller.said or is_known else intro.blocks
    return Words(controller.level if play.moved or is_known else intro.title, blocks, offers)


def _not_yet_taken(play: Play, told: Explanation) -> list[Suggestion]:
    """List the game's suggestions, less one that is about a move and whose answer is in view."""
    answered = told.word if play.status.of_the_move else None
    return [one for one in play.status.suggestions if one.word != answered]


def _offers(controller: Controller, buttons: list[Suggestion]) -> list[Suggestion | None]:
    """Add to the game's buttons the ways in that suit a board on which nothing is played yet."""
    run, play = controller.run, controller.run.play
    if run.archive.offered and not (play.moved or play.practice):
        buttons = [_command(controller, Builtin.RESUME), *buttons]
    return [*_or_none(buttons), run.welcome, None if play.moved else controller.way_back()]


def _at_the_end(controller: Controller) -> Words:
    run, verdict = controller.run, controller.verdict
    heading = verdict.heading or result_heading(run.game.ranking, run.play)
    blocks = texts_of(verdict) if verdict.lines else _plain(run.play.status.message)
    offers = [*verdict.suggestions, *run.play.status.suggestions]
    new, review, *rest = _endings(controller)
    first = [*offers[: not _is_practised(controller)], new, review][:2]
    first = [*offers, review][:2] if run.play.practice and offers else first  # New would leave it
    if any(one.word == "restart" for one in offers):
        rest = [one for one in rest if one.label != _LABELS[Builtin.RESTART]]
    links = [*why(verdict, controller.turn), *offers, *rest, new, review, controller.way_back()]
    buttons = [*first, *(one for one in links if one not in first)]
    return Words(heading, [*_remarks(controller), *blocks], buttons)


def _is_practised(controller: Controller) -> bool:
    """Whether the player has set up for speed, and so wants the next game more than a lesson."""
    return any(map(controller.run.settings.is_on, (FOLD, SIDE_PANEL, QUICK_RESTART)))


def _endings(controller: Controller) -> list[Suggestion]:
    """List the host's own ways on from a finished game."""
    play, ending = controller.run.play, controller.ending
    wanted = [Builtin.NEW, Builtin.REVIEW]
    if play.status.outcome is not Outcome.WON:
        wanted += [*[Builtin.UNDO] * play.can_undo, Builtin.RESTART]
    wanted += [Builtin.HALL] if ending and ending.offered_name is not None else []
    return [_command(controller, do) for do in wanted]


def _remarks(controller: Controller) -> list[Block]:
    if (ending := controller.ending) and (ending.is_personal_best or ending.records):
        return _plain(*controller.remarks, tone=Tone.GOOD)
    return _quiet(*controller.remarks)


def _or_none(buttons: Sequence[Suggestion]) -> Sequence[Suggestion | None]:
    return buttons or (None,)


def _command(controller: Controller, do: Builtin) -> Suggestion:
    return Callback(label=_LABELS.get(do, SHORTCUTS[do].label), call=partial(controller.do, do))


def _plain(*texts: str, tone: Tone = Tone.PLAIN) -> list[Block]:
    return [TextBlock(text=text, tone=tone) for text in texts if text]


def _quiet(*texts: str) -> list[Block]:
    return [TextBlock(text=text, style=TextStyle.QUIET) for text in texts if text]
