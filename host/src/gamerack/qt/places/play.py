"""The place where a game is played: its board, the header above it, and the panel beside it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QAccessible, QGuiApplication
from PySide6.QtWidgets import QPushButton, QStackedLayout, QWidget

from gamerack.api import Block, Counter, FactsBlock, Item, ListBlock, Sheet, TextBlock, View
from gamerack.core.commands import Builtin, shortcuts_for
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import Change
from gamerack.core.control.panel import Words, figures_of, words_of
from gamerack.core.run.settings import FIGURES, FOLD
from gamerack.core.wording import counter_in_words, facts_text, icon_path
from gamerack.core.worker import Group
from gamerack.language import tr
from gamerack.qt import theme, widgets
from gamerack.qt.menus import Menus
from gamerack.qt.places.panel import NARROW, Panel, Stage, WorkSign
from gamerack.qt.sheets.text import Figure, SheetContext
from gamerack.qt.sheets.view import Blocks
from gamerack.qt.speech import announce, give_role
from gamerack.qt.widgets import Picture, Tool, button, column, holding, label, reachable, row

_BESIDE_THE_LEVEL = 480  # pixels of the header, for New and the counters
_BEGINNINGS: dict[Change, Callable[[str], str]] = {
    Change.NEW: lambda board: tr("New game: {board}.", board=board),
    Change.RESTART: lambda board: tr("Restarted: {board}.", board=board),
    Change.RESUME: lambda board: tr("Resumed: {board}.", board=board),
}


class PlayView(Stage):
    """Draws the game as the controller has it."""

    def __init__(
        self, controller: Controller, view: View[Any], board: QWidget, menus: Menus
    ) -> None:
        context = SheetContext.of(controller)
        tools = [Tool(action, icon) for action, icon in menus.tools]
        panel = Panel(context, WorkSign(controller.worker, controller.cancel), tools)
        header, stack = Header(controller, menus), QStackedLayout()
        stack.addWidget(board)
        room = holding(stack)
        super().__init__(column(header, room, grow=room), board, panel)
        for (action, _), tool in zip(menus.tools, tools, strict=True):
            action.visibleChanged.connect(
                lambda one=action, tool=tool: tool.setVisible(one.isVisible())
            )
        self.header, self._room, self._stack, self._pause = header, room, stack, tools[-1]
        self._controller, self._view, self._menus = controller, view, menus
        give_role(room, QAccessible.Role.Grouping)  # so that its name is heard with the board's
        self._figures: Figures | None = None
        self._texts: list[str] = []  # of the game's own sheet, as they were last announced
        self._ways_on: list[str] = []  # likewise, the buttons at the end of a game
        self._followed: object = None  # the game and the choices that the header speaks of
        self._layout_for: object = None
        self.addActions(menus.for_the_board)
        self.setFocusProxy(board)
        self._tick = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._tick.timeout.connect(self._draw_counters)
        self._tick.timeout.connect(controller.tick)
        self.words_due = QTimer(self, singleShot=True, interval=0)  # once for all of a change
        self.words_due.timeout.connect(self.draw_words)

    def draw(self, change: Change, narration: str = "") -> None:
        controller, run = self._controller, self._controller.run
        play, chosen = run.play, run.settings.choices.chosen
        if self._followed != (play, chosen):
            self._followed = play, chosen
            self._room.setAccessibleName(run.introduction())
            self.is_folded, self.is_wordy = run.settings.is_on(FOLD), controller.is_guided
        dark, animate = theme.is_dark(), change is Change.MOVE
        self._view.show_scene(controller.scene(dark=dark, animate=animate, narration=narration))
        if change is Change.MOVE and play.status.over:  # ahead of the words that an end brings
            QGuiApplication.sendPostedEvents(self.window(), QEvent.Type.UpdateRequest)
        if change in _BEGINNINGS and not (play.status.over or controller.is_guided):
            announce(self, _BEGINNINGS[change](self._room.accessibleName()))
        if change not in (Change.MOVE, Change.NO_MOVE):
            self.header.follow()
            layout = self.is_folded, self.is_wordy, self.board.sizeHint(), self.least_width()
            if layout != self._layout_for:
                self._layout_for = layout
                self.arrange()
        if change not in (Change.WORDS, Change.MOVE, Change.NO_MOVE):
            self._draw_pause(play.paused)
        self._menus.follow()
        self._draw_counters()

    def draw_words(self) -> None:
        controller = self._controller
        lacks_a_verdict = controller.run.play.status.over and controller.verdict.is_empty
        if lacks_a_verdict and controller.worker.busy_with(Group.ACTION):
            return  # the verdict is on its way, and other words would only flash by
        had_focus = self.panel.isAncestorOf(focused := self.window().focusWidget() or self)
        words, figures = words_of(controller), figures_of(controller)
        sheet = None if controller.is_guided else controller.live_figures()
        live = sheet.blocks if sheet else ()
        figures, live = ([], ()) if controller.explanation.at else (figures, live)  # mid-proof
        if not self.panel.is_beside:  # a strip has room for one line of them
            facts = [one.items for one in live if isinstance(one, FactsBlock)]
            facts += [figures] if figures and controller.run.settings.is_on(FIGURES) else []
            lines = [TextBlock(text=facts_text(one)) for one in facts]
            blocks = [*lines, *(words.blocks if controller.said or not lines else ())]
            can_unfold = self.window().width() >= NARROW  # which shows the links
            buttons = words.buttons[:2] if can_unfold else words.buttons
            words, figures, live = Words(words.heading, blocks, buttons), [], ()
        self.panel.show_words(words)
        if self._figures or figures or live:
            self._figures = self._figures or Figures(controller, self.panel)
            self._figures.follow(figures, live)
        if had_focus and self.isVisible() and not focused.isVisible():
            self.setFocus()
        intro = controller.run.game.intro
        first_words = intro.blocks if intro and words.heading == intro.title else ()
        self._announce(controller.own_sheet() or Sheet(title="", blocks=first_words))
        self._announce_the_ways_on(words)

    def _announce_the_ways_on(self, words: Words) -> None:
        """Name the buttons at the end of a game, unless the last game had the same."""
        play, labels = self._controller.run.play, [one.label for one in words.buttons[:2] if one]
        is_an_end = play.status.over and not (play.practice or self._controller.explanation.word)
        has_the_keys = self._controller.ending and not self.panel.is_asking  # for a name
        if is_an_end and has_the_keys and not words.is_paged and labels != self._ways_on:
            self._ways_on = labels
            told = tr("Enter starts a new game. Tab leads through the verdict to these buttons.")
            announce(self, "\n".join([told, *labels]))
            for key in shortcuts_for(self._controller.run.game)[Builtin.REVIEW].keys:
                announce(self, tr("{key} reviews this game.", key=widgets.native_name(key)))

    def _announce(self, own: Sheet) -> None:
        """Say what is new on the game's own sheet, and then how to go on from it."""
        texts = [own.title]
        for one in own.blocks:
            if isinstance(one, TextBlock):
                texts.append(one.spoken or one.text)
            elif isinstance(one, ListBlock) and self._controller.is_guided:
                texts += [item.label for item in one.items[:1]]
        fresh, self._texts = [one for one in texts if one not in self._texts], texts
        if fresh and own.buttons and self._controller.is_guided:
            fresh.append(tr("Enter: {label}", label=own.buttons[0].label))
        announce(self, "\n".join(fresh))

    def room(self) -> QSize:
        """Give the size that the board could have in the window as it is."""
        return self._room.size() + QSize(2 * self.spare, 0)

    def least_width(self) -> int:
        return max(super().least_width(), self.header.level.sizeHint().width() + _BESIDE_THE_LEVEL)

    def arrange(self) -> None:
        super().arrange()
        self.words_due.start()

    def _draw_pause(self, paused: bool) -> None:
        if paused and self._stack.count() == 1:
            self._stack.addWidget(_pause_cover(partial(self._controller.do, Builtin.PAUSE)))
        self._stack.setCurrentIndex(paused)
        self.setFocusProxy(self._stack.currentWidget() or self.board)
        self.setFocus()
        self._pause.set_picture(icon_path("play" if paused else "pause"))
        announce(self, tr("Paused.") if paused else "")

    def _draw_counters(self) -> None:
        """Draw all that changes with the clock, and come back at its next second."""
        clock = self._controller.run.play.clock
        self.header.show_counters(self._controller.counters())
        self.words_due.start()
        if clock.running:
            self._tick.start(1000 - clock.ms % 1000)
        else:
            self._tick.stop()


class Header(QWidget):
    """Has New and the level; or at a practice board, the way back. The counters follow."""

    def __init__(self, controller: Controller, menus: Menus) -> None:
        super().__init__()
        self._controller, self._has_levels = controller, Builtin.LEVEL in menus.host
        self._back = back_button(controller)
        # Translators: a new game.
        self._new = reachable(button("+ " + tr("New"), menus.host[Builtin.NEW].trigger))
        self.level = reachable(button("", partial(controller.do, Builtin.LEVEL)))
        self._counters, self._figures = row(spacing=theme.GAP // 2), dict[str, Figure]()
        fold = Tool(menus.host[Builtin.FOLD], icon_path("fold"))
        widgets.named(self._new, tr("New"))
        parts = self._back, self._new, self.level, holding(row(self._counters, fold))
        self.setLayout(widgets.Flow(*parts, last_to_the_right=True))

    def follow(self) -> None:
        is_visiting = self._controller.places.here is not None
        self._back.setVisible(is_visiting)
        self._new.setVisible(not is_visiting)
        self.level.setVisible(self._has_levels and not is_visiting)
        self.level.setText(widgets.no_mnemonic(level := self._controller.level) + " \u25be")
        widgets.named(self.level, tr("Level: {level}", level=level))

    def show_counters(self, counters: Sequence[Counter]) -> None:
        labels = [f"{at} {one.label}" for at, one in enumerate(counters)]
        if labels != list(self._figures):
            widgets.empty(self._counters)
            self._figures = {name: Figure(theme.TITLE * 1.1) for name in labels}
            for one, figure in zip(counters, self._figures.values(), strict=True):
                figure.setAccessibleDescription(" ")  # or the tooltip would stand in for it
                sign = Picture(one.icon, 18) if one.icon else label(one.label, "muted")
                for part in (sign, figure):
                    part.setToolTip(widgets.tooltip(one.label))
                    self._counters.addWidget(part)
                self._counters.addSpacing(theme.GAP)
        for one, figure in zip(counters, self._figures.values(), strict=True):
            figure.show_figure(one.text, counter_in_words(one))


def back_button(controller: Controller) -> QPushButton:
    made = button("\N{LEFTWARDS ARROW} " + tr("Back"), controller.back)
    made.setToolTip("Esc")
    return reachable(widgets.named(made, tr("Back")))


class Figures:
    """A game's figures in a panel, behind their disclosure, with the live ones below."""

    def __init__(self, controller: Controller, panel: Panel) -> None:
        self._settings, self._panel = controller.run.settings, panel
        self._switch = widgets.Disclosure(tr("Figures"), partial(controller.switch, FIGURES))
        self._blocks = Blocks(panel.context)
        panel.more.addWidget(reachable(self._switch))
        panel.more.addWidget(self._blocks)

    def follow(self, figures: Sequence[Item], others: Sequence[Block]) -> None:
        scale, is_open = self._panel.context.scale, self._settings.is_on(FIGURES)
        widgets.enlarged(self._switch, scale**0.4, bold=False).setVisible(bool(figures))
        self._switch.show_open(is_open)
        facts = [FactsBlock(items=figures)] if figures and is_open else []
        self._blocks.scale_to(scale)
        self._blocks.show_blocks([*facts, *others])


def _pause_cover(carry_on: Callable[[], None]) -> QWidget:
    """Make what stands in for the board during a pause."""
    # Translators: a button that ends a pause.
    go = button(tr("Carry on"), carry_on, "primary")
    parts = Picture(icon_path("pause"), 56), label(tr("Paused"), scale=theme.HEADING), go
    centred = (row(None, part, None) for part in parts)
    cover = holding(column(None, *centred, None, spacing=theme.SPACE), "card")
    cover.setFocusProxy(go)
    return cover
