"""Where the player is, on a screen: at the game, or at a page, a replay or a practice board."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from gamerack.api import Action, Place, Sheet
from gamerack.core.commands import SHORTCUTS, Builtin, ByLevel, Callback
from gamerack.core.control.front_end import Messages
from gamerack.core.run.run import Run
from gamerack.core.wording import icon_path
from gamerack.game.play import Play
from gamerack.language import tr_in

Page = Builtin | Action[Any]  # what opens one of a place's pages
PLAY = Place(name="play", label=tr_in("place", "Play"), icon=icon_path("play"))
PROGRESS = Place(name="progress", label=tr_in("place", "Progress"), icon=icon_path("progress"))
GAMES = Place(name="games", label=tr_in("place", "Games"), icon=icon_path("games"))
HELP = Place(name="help", label=tr_in("place", "Help"), icon=icon_path("help"))
_HOST_PAGES: dict[str, list[Page]] = {
    PROGRESS.name: [Builtin.STATISTICS],
    GAMES.name: [Builtin.OTHER_GAMES],
    HELP.name: [Builtin.HELP],
}


@dataclass(eq=False)
class Stop:
    """Somewhere that the player has gone, within a place. It has a sheet, a replay or a board."""

    place: Place
    page: Page | None = None
    sheet: Sheet | None = None  # a page has none until it has been read
    replay: tuple[Play, int | None] | None = None  # with the note to begin at
    board: Play | None = None


def page_label(page: Page) -> str:
    return SHORTCUTS[page].label if isinstance(page, Builtin) else page.label


class Places:
    """The stops between the game and the player, so that going back retraces them.

    While a stop has a practice board, that is in play, and the game waits. `moved` is called when
    the player has gone somewhere. Text that scrolls has no stops: each page is only printed.
    """

    def __init__(self, run: Run, messages: Messages, moved: Callable[[], None]) -> None:
        self._run, self._messages, self._moved = run, messages, moved
        own = [
            replace(PROGRESS, pages=one.pages, actions=one.actions)
            if one.name == PROGRESS.name
            else one
            for one in run.game.places
        ]
        has_progress = any(one.name == PROGRESS.name for one in own)
        self.rail = [PLAY, *([] if has_progress else [PROGRESS]), *own, GAMES, HELP]
        self.stops: list[Stop] = []
        self.visited: dict[str, Stop] = {}  # so that a place is as it was left, until read again
        self.left: Stop | None = None  # a practice board that was left unfinished
        self._waiting: Play | None = None
        self._seen = run.play

    @property
    def here(self) -> Stop | None:
        return self.stops[-1] if self.stops else None

    @property
    def place(self) -> Place:
        return self.here.place if self.here else PLAY

    @property
    def is_at_the_board(self) -> bool:
        return not self.here or self.here.board is not None

    def pages(self, place: Place) -> list[Page]:
        own = (one for word in place.pages for one in self._run.game.actions if one.word == word)
        return [*_HOST_PAGES.get(place.name, []), *own]

    def tabs(self, stop: Stop, open_: Callable[[Page], None]) -> tuple[list[Callback], int]:
        """List a page's levels, or its place's pages, and say which is in view."""
        pages = self.pages(stop.place) if stop.page else []
        tabs = [Callback(label=page_label(one), call=partial(open_, one)) for one in pages]
        at = pages.index(stop.page) if stop.page else 0
        if isinstance(stop.sheet, ByLevel):
            return [*stop.sheet.levels, *tabs[1:]], stop.sheet.at
        return tabs if len(tabs) > 1 else [], at

    def place_of(self, page: Page) -> Place | None:
        return next((one for one in self.rail if page in self.pages(one)), None)

    def enter(self, page: Page) -> None:
        """Go to a place's page, while its sheet is read. A place is one stop at most."""
        if self._run.traits.scrolls or (place := self.place_of(page)) is None:
            return
        stop = self.visited.setdefault(place.name, Stop(place)) if place is not GAMES else None
        stop = stop or next((one for one in self.stops if one.place is place), Stop(place))
        stop.page, stop.sheet = page, stop.sheet if stop.page is page else None
        kept = (one for one in self.stops if one.page or one.board or place is HELP)
        behind = [one for one in kept if one is not stop]
        self._go([*behind, stop])

    def show(self, sheet: Sheet, page: Page | None = None) -> None:
        """Show a sheet: that of a page which was entered, or one that is a stop by itself."""
        if self._run.traits.scrolls:
            self._messages.front.open_page(sheet)
        elif not (page and self.place_of(page)):
            self._go([*self.stops, Stop(self.place, sheet=sheet)])
        elif stop := next((one for one in self.stops if one.page is page), None):
            stop.sheet = sheet
            self._messages.front.show_place()

    def watch(self, play: Play, note: int | None = None) -> None:
        """Show a replay from its start, at a note of its review, or at its turning point (0)."""
        if self._run.traits.scrolls:
            self._messages.front.open_viewer(play, note)
        else:
            self._go([*self.stops, Stop(self.place, replay=(play, note))])

    def back(self) -> None:
        self._go(self.stops[:-1])

    def to_the_game(self) -> None:
        self._go([])

    def to_the_board(self) -> None:
        if not self.is_at_the_board:
            self._go(self._up_to_the_board())

    def follow(self, is_a_restart: bool, word: str = "") -> None:
        """Go to the board, which the action with this word has changed. `moved` is not called."""
        old, play = self._seen, self._run.play
        board = next((one for one in self.stops if one.board), None)
        place, self._seen = next((one for one in self.rail if word in one.actions), None), play
        if play is not old and not play.practice:
            self._leave(board)
            self.stops = []
        elif play is not old and board and (is_a_restart or board is self.here):
            board.board, board.place = play, place or board.place
        elif play is not old and not (is_a_restart or self._run.traits.scrolls):
            self._waiting, self.left = self._waiting or old, None
            behind = [one for one in self.stops if one is not board]
            self.stops = [*behind, Stop(place or self.place, board=play)]
        self.stops = self._up_to_the_board()

    def _up_to_the_board(self) -> list[Stop]:
        count = max((at for at, one in enumerate(self.stops, 1) if one.board), default=0)
        return self.stops[:count]

    def _go(self, stops: list[Stop]) -> None:
        board = next((one for one in self.stops if one.board and one not in stops), None)
        self.stops = stops
        if board and self._waiting:
            self._run.come_back(self._waiting)
            self._seen = self._run.play
            self._leave(board)
        self._moved()

    def _leave(self, stop: Stop | None) -> None:
        self._waiting = None
        self.left = stop if stop and stop.board and not stop.board.status.over else None
