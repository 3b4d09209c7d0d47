"""Lay out the whole screen: the counters, the board or a page, the message and the keys."""

from itertools import zip_longest

from prompt_toolkit.formatted_text import ANSI, to_formatted_text

from gamerack.api import Sheet
from gamerack.core.control.viewer import Viewer
from gamerack.core.pages.review import byline, outcome_text
from gamerack.core.pages.text import SheetText, padded, width_of
from gamerack.core.wording import assistance_text, counters_line, facts_text, suggestion_text
from gamerack.game.clock import tenths_text
from gamerack.language import tr, tr_in
from gamerack.tui.controls import catch_up
from gamerack.tui.foot import foot
from gamerack.tui.front import FullScreen
from gamerack.tui.text import CHOSEN, STRONG, STYLES, Styled, cut, plain, wrapped

HEAD_LINES = 1
_MESSAGE_LINES, _MOST_MESSAGE_LINES = 4, 7
_NARROWEST_PANEL, _WIDEST_PANEL = 30, 60


def screen(front: FullScreen, width: int, height: int) -> list[Styled]:
    catch_up(front)
    room = max(height - HEAD_LINES - 1, 1)
    body = front.page.styled(width, room) if front.page else _game(front, width, room)
    return [_head(front, width), *(body + [[]] * room)[:room], foot(front, width)]


def _head(front: FullScreen, width: int) -> Styled:
    controller, run = front.controller, front.controller.run
    right = counters_line(controller.counters(), "  ", has_clock=not controller.is_untimed)
    level, standing = controller.level if run.game.levels else "", assistance_text(run.play)
    # Translators: what kind of game this is, in one word.
    short = tr("Practice") if run.play.practice else tr("Assisted") if standing else ""
    if viewer := front.viewer:
        place = tr("Move {number} of {total}", number=viewer.count, total=len(viewer.moves))
        right, level = f"{place}  {tenths_text(viewer.ms)}", ""
        standing = short = tr_in("noun", "Review")
    room = width - width_of(right) - 3
    name = run.plugin.name
    ways = ((name, level, standing), (level or name, standing), (level, short))
    lefts = [" | ".join(filter(None, parts)) for parts in ways]
    left = next((text for text in lefts if width_of(text) <= room), cut(lefts[-1], room))
    return plain(f" {padded(left, room)} {right} ", CHOSEN)


def _game(front: FullScreen, width: int, height: int) -> list[Styled]:
    """Draw the board, the sheet beside it or else below it, and the message."""
    text = "\n".join(_viewer_lines(front.viewer) if front.viewer else _message_lines(front))
    explanation = (front.viewer or front.controller).explanation
    place = f"({explanation.at}/{explanation.step_count}) " if explanation.at else ""
    message = [plain(line) for line in wrapped(place + text, width)]
    kept = min(max(len(message), _MESSAGE_LINES), _MOST_MESSAGE_LINES, height // 3)
    board = _board(front, width, height - kept)[: height - kept]
    if not front.viewer and (sheet := front.controller.beside()):
        used = max((sum(width_of(part) for _, part in line) for line in board), default=0) + 3
        if width - used < _NARROWEST_PANEL:
            message += _panel(front, sheet, width)
        else:
            panel = _panel(front, sheet, min(width - used, _WIDEST_PANEL))[: height - kept]
            board = [
                [*left, ("", " " * (used - sum(width_of(part) for _, part in left))), *right]
                for left, right in zip_longest(board, panel, fillvalue=plain(""))
            ]
    return board + [[]] * (len(board) + kept < height) + message


def _board(front: FullScreen, width: int, height: int) -> list[Styled]:
    run, scene = front.controller.run, (front.viewer or front.controller).scene(colour=True)
    if run.play.paused and not front.viewer:
        return [[], plain(tr("Paused. Press p to carry on."), STRONG)]
    if front.board:
        return front.board.lines(scene, width, height)
    drawing = run.game.console.draw(scene).rstrip("\n").split("\n")
    return [[(part[0], part[1]) for part in to_formatted_text(ANSI(line))] for line in drawing]


def _panel(front: FullScreen, sheet: Sheet, width: int) -> list[Styled]:
    lines = []
    for text, tone, opens in SheetText(front.controller.run).lines(sheet):
        words = suggestion_text(opens, ":") if opens and opens in sheet.buttons[1:] else text
        # Translators: Enter is the key, and {label} what it does.
        words = tr("Enter: {label}", label=text) if opens and opens in sheet.buttons[:1] else words
        lines += [plain(part, STYLES[tone]) for part in wrapped(words, width)]
    return lines


def _message_lines(front: FullScreen) -> list[str]:
    controller = front.controller
    figures = facts_text(controller.figures)
    welcome = suggestion_text(controller.run.welcome, ":") if controller.run.welcome else ""
    return [*controller.lines, *filter(None, [figures, welcome])]


def _viewer_lines(viewer: Viewer) -> list[str]:
    """Give the note on the move in view; or where there is none, the review of the whole game."""
    review, explanation = viewer.review, viewer.explanation
    at_the_focus = review and viewer.count == review.focus and not explanation.at
    if viewer.said or not (explanation.is_empty or at_the_focus):
        return [*viewer.lines, facts_text(viewer.figures())]
    outcome = outcome_text(viewer.play)
    if 0 < viewer.count < len(viewer.moves) and not at_the_focus:
        outcome = facts_text(viewer.figures()) or outcome
    lines = [review.summary, outcome, review.detail] if review else [outcome]
    return [*lines, byline(viewer.play)]
