"""Lay out the whole screen: the counters, the board or a page, the message and the keys."""

from itertools import zip_longest
from typing import Any

from prompt_toolkit.formatted_text import ANSI, to_formatted_text
from wcwidth import rjust

from gamerack.api import Game, Grid, Sheet, printable
from gamerack.api._tiles import width_of
from gamerack.core.control.panel import figures_of, result_heading
from gamerack.core.control.viewer import Viewer, marked_notes, outcome_line, outcome_text
from gamerack.core.pages.text import SheetText, padded, wrapped
from gamerack.core.run.settings import FIGURES
from gamerack.core.wording import assistance_text, counters_line, facts_text, suggestion_text
from gamerack.core.worker import CANCELLABLE
from gamerack.game.clock import tenths_text
from gamerack.language import percent, tr, tr_in
from gamerack.tui.controls import catch_up, next_suggestion
from gamerack.tui.front import FullScreen, key_of
from gamerack.tui.text import CHOSEN, MUTED, STRONG, STYLES, Styled, cut, plain

HEAD_LINES = 1
_MESSAGE_LINES, _MOST_MESSAGE_LINES = 4, 7
_NARROWEST_PANEL, _WIDEST_PANEL, _WIDEST_LINE = 30, 60, 80
_CURSOR_ROOM = 12  # for what is under the cursor, at the end of the line of keys
_HOST_KEYS = {
    "m": tr_in("key hint", "menu"),
    "?": tr_in("key hint", "help"),
    "q": tr_in("key hint", "quit"),
}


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
        # Translators: a point in a replay. Each flag makes one too, so it is no count of moves.
        place = tr("Position {number} of {total}", number=viewer.count, total=len(viewer.moves))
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
    most = _MESSAGE_LINES if front.viewer else _MOST_MESSAGE_LINES  # it has no cursor to scroll by
    kept = min(max(len(message), _MESSAGE_LINES), most, height // 3)
    board = _board(front, width, height - kept)[: height - kept]
    if not front.viewer and (sheet := front.controller.beside()):
        used = max(map(_width, board), default=0) + 3
        if width - used < _NARROWEST_PANEL:
            message += _panel(front, sheet, width)
        else:
            panel = _panel(front, sheet, min(width - used, _WIDEST_PANEL))[: height - kept]
            board = [
                [*left, ("", " " * (used - _width(left))), *right]
                for left, right in zip_longest(board, panel, fillvalue=plain(""))
            ]
    return board + [[]] * (len(board) + kept < height) + message


def _width(line: Styled) -> int:
    return sum(width_of(part) for _, part in line)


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
        words = suggestion_text(opens, ":") if opens and opens in sheet.buttons else text
        if opens and opens == next_suggestion(front):
            # Translators: Enter is the key, and {label} what it does.
            words = tr("Enter: {label}", label=text)
        lines += [plain(part, STYLES[tone]) for part in wrapped(words, width)]
    return lines


def _message_lines(front: FullScreen) -> list[str]:
    controller = front.controller
    run, ending = controller.run, controller.ending
    is_won = ending and ending.result.result == "won"
    result = result_heading(run.game.ranking, run.play) if is_won else ""
    figures = facts_text(figures_of(controller)) if run.settings.is_on(FIGURES) else ""
    welcome = suggestion_text(run.welcome, ":") if run.welcome else ""
    return [*controller.lines, *filter(None, [f"{result}   {figures}".strip(), welcome])]


def _viewer_lines(viewer: Viewer) -> list[str]:
    """Give the note on the move in view; or where there is none, the review of the whole game."""
    review, explanation = viewer.review, viewer.explanation
    at_the_focus = review and viewer.count == review.focus and not explanation.at
    if viewer.said or not (explanation.is_empty or at_the_focus):
        return [*viewer.lines, facts_text(viewer.figures())]
    outcome = outcome_line(viewer.play)
    if 0 < viewer.count < len(viewer.moves) and not at_the_focus:
        outcome = facts_text(viewer.figures()) or outcome
    lines = [review.summary, review.detail] if review else []
    if width_of(outcome) > _WIDEST_LINE:  # or a figure could be parted from its label
        outcome = f"{outcome_text(viewer.play)}\n{facts_text(viewer.figures())}"
    return [*lines, outcome, viewer.byline]  # where room runs out, figures go before a sentence


def foot(front: FullScreen, width: int) -> Styled:
    controller, viewer = front.controller, front.viewer
    if front.line:
        text = printable(f"{front.line.question} {front.line.typed}")
        return [(STRONG, cut(text[::-1], max(width - 2, 1))[::-1]), (CHOSEN, " ")]
    if (worker := (viewer or controller).worker).busy_with(*CANCELLABLE):
        if worker.percent is None:
            return plain(tr("Working   Esc cancels"), STRONG)
        done = percent(worker.percent / 100)
        return plain(tr("Working {percent}   Esc cancels", percent=done), STRONG)
    if front.page:
        return plain(front.page.keys, MUTED)
    suggestion = next_suggestion(front)
    keys = [tr("Enter: {label}", label=suggestion.label)] if suggestion else []
    if (viewer or controller).explanation.step_count:
        # Translators: show the reasoning.
        keys.append(". " + tr_in("key hint", "why"))
    if viewer:
        back = "Esc " + tr_in("key hint", "back")
        return plain(_fitted([*keys, *_viewer_keys(viewer)], back, width), MUTED)
    return _game_foot(front, keys, width)


def _viewer_keys(viewer: Viewer) -> list[str]:
    # Translators: a verb: go to the previous or the next position of a replay.
    keys = ["\u2190\u2192 " + tr_in("key hint", "step")]
    if marked_notes(viewer.review):
        # Translators: a noun: go to the previous or the next note of a review.
        keys.append("\u2191\u2193 " + tr_in("key hint", "note"))
    if len(viewer.reviews) <= 1:
        # Translators: run the replay.
        keys.append("Space " + tr_in("key hint, in a replay", "play"))
        # Translators: take over the game from this move.
        return [*keys, "c " + tr_in("key hint", "play on")]
    keys.append("Tab " + tr_in("key hint", "switch review"))
    if viewer.review and viewer.review.sheet and viewer.review.sheet.blocks:
        # Translators: the game's measurements.
        keys.append("s " + tr_in("key hint", "figures"))
    return keys


def _game_foot(front: FullScreen, first: list[str], width: int) -> Styled:
    run = front.controller.run
    hosts = [f"{key} {does}" for key, does in _HOST_KEYS.items() if not front.games_request(key)]
    if len(hosts) < len(_HOST_KEYS):
        hosts.append(": " + tr_in("key hint", "command"))
    keys = [*first, *_playing_keys(front, enter_is_taken=bool(first))]
    keys += ["Esc " + tr_in("key hint", "back")] if front.controller.places.here else []
    if not run.play.status.over:
        keys += _action_keys(run.game, width - width_of("  ".join([*keys, *hosts])) - _CURSOR_ROOM)
    words = front.board.words if front.board and not run.play.paused else ""
    # What is under the cursor matters more than the last keys, which the menu has too.
    texts = ["  ".join([*keys, *hosts[:count]]) for count in (3, 2, 1)]
    if text := next((one for one in texts if width_of(one + words) + 3 <= width), ""):
        return plain(text, MUTED) + plain(rjust(words, width - width_of(text) - 1))
    return plain(_fitted(keys, hosts[0], width), MUTED)


def _playing_keys(front: FullScreen, enter_is_taken: bool) -> list[str]:
    run = front.controller.run
    if run.play.status.over:
        # Translators: play the same board again.
        again = "r " + tr_in("key hint", "again")
        if front.controller.is_guided:
            return [again]
        # Translators: a new game.
        keys = ["Space " + tr_in("key hint", "new"), again, "v " + tr_in("key hint", "review")]
        return keys + ["s " + tr_in("key hint", "figures")] * bool(front.controller.ending)
    if run.game.grid and front.board:
        return _board_keys(run.game.grid, run.play.state, front.board.cursor)
    if run.game.console.arrows:
        # Translators: the arrow keys make the moves.
        return [tr_in("key hint", "Arrows move")]
    return [(": " if enter_is_taken else "Enter ") + tr_in("key hint", "type a move")]


def _board_keys(grid: Grid[Any], state: Any, place: tuple[int, int]) -> list[str]:
    """Name the keys that play the cell under the cursor, in the game's words where it has some."""
    # Translators: play the cell under the cursor.
    hints, has_two = {"Space": tr_in("key hint", "play")}, grid.tile(state, *place).other_request
    if grid.key and grid.key_labels and not has_two:
        hints = {}
    if has_two:
        hints["f"] = tr_in("key hint", "other move")
    if grid.drag:
        # Translators: choose several cells in a line, with Shift and the arrows.
        hints["Shift+\u2190\u2192"] = tr_in("key hint", "stretch")
    hints |= {key: label.lower() for key, label in (grid.key_labels or {}).items()}
    return [f"{key} {hint}" for key, hint in hints.items()]


def _action_keys(game: Game[Any], room: int) -> list[str]:
    """Name the keys of as many actions as there is room for. Those on the toolbar come first."""
    actions = [one for one in game.actions if one.key and one.label]
    actions.sort(key=lambda one: not one.icon)
    texts = [f"{key_of(one)} {one.label.lower()}" for one in actions]
    while width_of("  ".join(["", *texts])) > max(room, 0):
        texts.pop()
    return texts


def _fitted(keys: list[str], last: str, width: int) -> str:
    """Join keys. Where there is no room, they give way to the last, the way out."""
    while keys and width_of("  ".join([*keys, last])) > width:
        keys = keys[:-1]
    return "  ".join([*keys, last])
