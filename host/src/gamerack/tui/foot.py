"""The bottom line: the keys that work now, or the line that is being typed."""

from typing import Any

from wcwidth import rjust

from gamerack.api import Game, Grid, printable
from gamerack.core.control.viewer import Viewer
from gamerack.core.pages.review import marked_notes
from gamerack.core.pages.text import width_of
from gamerack.core.worker import CANCELLABLE
from gamerack.language import percent, tr, tr_in
from gamerack.tui.controls import games_request, next_suggestion
from gamerack.tui.front import FullScreen
from gamerack.tui.menus import key_of
from gamerack.tui.text import CHOSEN, MUTED, STRONG, Styled, cut, plain

_CURSOR_ROOM = 12  # for what is under the cursor, at the end of the line of keys
_HOST_KEYS = {
    # Translators: each "key hint" follows a key's name on one crowded line, so keep it short.
    "m": tr_in("key hint", "menu"),
    "?": tr_in("key hint", "help"),
    "q": tr_in("key hint", "quit"),
}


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
    keys = [f"Enter {suggestion.label}"] if (suggestion := next_suggestion(front)) else []
    if (viewer or controller).explanation.step_count:
        # Translators: show the reasoning.
        keys.append(". " + tr_in("key hint", "why"))
    if viewer:
        back = "Esc " + tr_in("key hint", "back")
        return plain(_fitted([*keys, *_viewer_keys(viewer)], back, width), MUTED)
    return _game_foot(front, keys, width)


def _viewer_keys(viewer: Viewer) -> list[str]:
    # Translators: a noun: go to the previous or the next move of a replay.
    keys = ["\u2190\u2192 " + tr_in("key hint", "move")]
    if marked_notes(viewer.review):
        # Translators: a noun: go to the previous or the next note of a review.
        keys.append("\u2191\u2193 " + tr_in("key hint", "note"))
    if len(viewer.reviews) <= 1:
        # Translators: run the replay.
        keys.append("Space " + tr_in("key hint, in a replay", "play"))
        # Translators: take over the game from this move.
        return [*keys, "c " + tr_in("key hint", "play on")]
    keys.append("Tab " + tr_in("key hint", "other review"))
    if viewer.review and viewer.review.sheet and viewer.review.sheet.blocks:
        # Translators: the game's measurements.
        keys.append("s " + tr_in("key hint", "figures"))
    return keys


def _game_foot(front: FullScreen, first: list[str], width: int) -> Styled:
    run = front.controller.run
    hosts = [f"{key} {does}" for key, does in _HOST_KEYS.items() if not games_request(front, key)]
    if len(hosts) < len(_HOST_KEYS):
        hosts.append(": " + tr_in("key hint", "command"))
    keys = [*first, *_playing_keys(front, enter_is_taken=bool(first))]
    if not run.play.status.over:
        keys += _action_keys(run.game, width - width_of("  ".join([*keys, *hosts])) - _CURSOR_ROOM)
    words = front.board.words if front.board and not run.play.paused else ""
    # What is under the cursor matters more than the last keys, which the menu has too.
    texts = ["  ".join([*keys, *hosts[:count]]) for count in (3, 2, 1)]
    if text := next((one for one in texts if width_of(one + words) + 2 <= width), ""):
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
        return ["n " + tr_in("key hint", "new"), again, "v " + tr_in("key hint", "review")]
    if run.game.grid and front.board:
        return _board_keys(run.game.grid, run.play.state, front.board.cursor)
    if run.game.console.arrows:
        # Translators: the arrow keys make the moves.
        return [tr_in("key hint", "Arrows move")]
    return [(": " if enter_is_taken else "Enter ") + tr_in("key hint", "type a move")]


def _board_keys(grid: Grid[Any], state: Any, place: tuple[int, int]) -> list[str]:
    """Name the keys that play the cell under the cursor, in the game's words where it has some."""
    # Translators: play the cell under the cursor.
    hints = {} if grid.key and grid.key_labels else {"Space": tr_in("key hint", "play")}
    if grid.tile(state, *place).other_request:
        hints["f"] = tr_in("key hint", "other move")
    hints |= {key: label.lower() for key, label in (grid.key_labels or {}).items()}
    return [f"{key} {hint}" for key, hint in hints.items()]


def _action_keys(game: Game[Any], room: int) -> list[str]:
    """Name the keys of as many actions as there is room for. Those on the toolbar come first."""
    actions = sorted(
        (one for one in game.actions if one.key and one.label), key=lambda one: not one.icon
    )
    texts = [f"{key_of(one)} {one.label.lower()}" for one in actions]
    while width_of("  ".join(["", *texts])) > max(room, 0):
        texts.pop()
    return texts


def _fitted(keys: list[str], last: str, width: int) -> str:
    """Join keys. Where there is no room, they give way to the last, the way out."""
    while keys and width_of("  ".join([*keys, last])) > width:
        keys = keys[:-1]
    return "  ".join([*keys, last])
