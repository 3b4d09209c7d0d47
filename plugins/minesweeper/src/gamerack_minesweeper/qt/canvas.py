"""A board that fits, scrolls and zooms, and repaints only what changes. It takes no input."""

from collections.abc import Callable, Iterable, Sequence
from typing import cast

from PySide6.QtCore import QElapsedTimer, QPointF, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QScrollBar, QSizePolicy, QWidget

from gamerack.api import Outcome, Pointer, Scene
from gamerack_minesweeper.board.grid import Cell, cells_of, first_cell, has
from gamerack_minesweeper.coach.overlays import Heat, Peek
from gamerack_minesweeper.coach.pencil import in_view
from gamerack_minesweeper.modes.dispatch import mode_of, start
from gamerack_minesweeper.qt.drawing import colours
from gamerack_minesweeper.qt.drawing.frame import END_SECONDS, FLOOD_SECONDS, Frame, Ripple
from gamerack_minesweeper.qt.drawing.layout import (
    GUTTER,
    LARGEST_SIDE,
    SCROLLING_SIDE,
    SMALLEST_FIT,
    SMALLEST_SIDE,
    lay_out,
    natural_side,
)
from gamerack_minesweeper.qt.drawing.marks import paint_labels
from gamerack_minesweeper.qt.drawing.painting import Artist, held_down
from gamerack_minesweeper.qt.drawing.pieces import Pieces
from gamerack_minesweeper.rules.display import Display
from gamerack_minesweeper.rules.drill import SlowSpot
from gamerack_minesweeper.rules.preferences import CELL_SIZE, COORDINATES, DIM_FINISHED, SKIN, is_on
from gamerack_minesweeper.rules.state import AnyState

ZOOM_STEP = 1.2
BANNER_MS = 2200
_FEW_CELLS, _EXPERT_SIDE = 24, 28
_DRILL_SIZE = QSize(540, 440)
_SMALL_PICTURE = 150
_FRAME_MS = 25


class Canvas(QAbstractScrollArea):
    laid_out = Signal()

    def __init__(self, pieces: Pieces, is_a_replay: bool) -> None:
        super().__init__()
        self.is_a_replay, self._played_side = is_a_replay, _EXPERT_SIDE
        # For a part that Qt made itself, PySide would load every kind of widget to find its class.
        self.setViewport(QWidget())
        self.setHorizontalScrollBar(QScrollBar(Qt.Orientation.Horizontal))
        self.setVerticalScrollBar(QScrollBar(Qt.Orientation.Vertical))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.artist = Artist(pieces)
        self._zoomed_side: float | None = None
        self._chosen_side = 0  # in the preferences; without one, the board fits the window
        self._animation = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._animation.timeout.connect(self._animate)
        self._is_labelled, self.shows_needs = True, False
        self.setMinimumSize(100, 100)
        self._banner_timer = QTimer(self, singleShot=True, interval=BANNER_MS)
        self._banner_timer.timeout.connect(self.hide_banner)
        self.state: AnyState = start("2x2x1 opening clearing")  # until the first scene
        self.mode = mode_of(self.state)
        layout = lay_out(self.state.grid, 1, 1, (0, 0), (0, 0), 0)
        self.frame = Frame(layout, self.mode.display(), None, colours.LIGHT, 0, None, None)

    def sizeHint(self) -> QSize:
        grid = self.state.grid
        if self.mode.drill:  # one size for all, so that the window keeps still
            return _DRILL_SIZE
        if self._chosen_side:  # with some slack, as it will not shrink to fit
            return QSize(grid.width, grid.height) * self._chosen_side + QSize(GUTTER, GUTTER) * 2
        return QSize(grid.width, grid.height) * natural_side(grid) + QSize(GUTTER, GUTTER)

    def _side_for(self, chosen: int) -> int:
        """Give the cells' size, or 0 to fit. A drill for speed has that of the player's games."""
        if not (drill := self.mode.drill):
            return chosen
        return (chosen or self._played_side) if isinstance(drill.source, SlowSpot) else 0

    @property
    def gutter(self) -> int:
        """The room for the coordinates. It is kept while they are off, so the board keeps still."""
        return GUTTER if self.maximumHeight() > _SMALL_PICTURE else 0

    def draw(self, scene: Scene[AnyState], shown: Display, overlay: object, origin: int) -> None:
        """Draw what a scene shows. An animation spreads from `origin`."""
        old, preferences, old_drill = self.frame, scene.preferences, self.mode.drill
        is_new, self.state = scene.state is not self.state, scene.state
        was_practice, self.mode = self.mode.names_cells, mode_of(scene.state)
        playing = shown.outcome is Outcome.PLAYING
        ends = (
            not playing
            and is_new
            and not (was_practice or self.mode.drill or isinstance(overlay, Heat))
        )
        if ends:
            self._banner_timer.start()
        self.frame = new = old._replace(
            shown=shown,
            overlay=overlay,
            colours=colours.look(preferences[SKIN.name] == "classic", scene.dark),
            dimmed=shown.finished_numbers if playing and is_on(preferences, DIM_FINISHED) else 0,
            banner=ends or (old.banner and not playing and not isinstance(overlay, Peek | Heat)),
            surround=self.palette().window().color().name(),
            pencil=in_view(scene, shown),
        )
        self.shows_needs = self.mode.shows_needs(preferences)
        if scene.trail or old.trail:
            still_held = old.pressed if self.mode.rival else 0  # the player's own, in a race
            pressed = held_down(shown, scene.trail[-1]) if scene.trail else still_held
            self.frame = new = new._replace(trail=scene.trail, pressed=pressed)
            self._repaint_grid()
        if not (old_drill or self.mode.drill) and old.shown.revealed:
            self._played_side = round(old.layout.side / old.layout.ratio)
        # Any words that come with these may name a cell.
        has_words = (
            scene.overlay or new.pencil or (scene.status.message and playing) or self.is_a_replay
        )
        if (
            named := bool(is_on(preferences, COORDINATES) or self.mode.names_cells or has_words)
        ) != self._is_labelled:
            self._is_labelled = named
            self.viewport().update()
        if (side := self._side_for(preferences.get(CELL_SIZE.name, 0))) != self._chosen_side:
            self._chosen_side, policy = side, QSizePolicy.Policy
            self.setSizePolicy(policy.Minimum if side else policy.Expanding, policy.Expanding)
            self.updateGeometry()
            self._lay_out()
            new = self.frame
        if shown.grid is not old.shown.grid or self.mode.drill != old_drill:
            self.frame = new._replace(pressed=0, cursor=None, ripple=None, studied=None)
            self._zoomed_side = None
            self._lay_out()
            self.updateGeometry()
            return
        if is_new:
            self._start_ripple(old, origin if scene.animate else None)
        if new.colours is not old.colours:
            self.viewport().update()
        self._repaint_changes(old, new)

    def _repaint_changes(self, old: Frame, new: Frame) -> None:
        was, now = old.shown, new.shown
        is_same_board = (was.outcome, was.numbers) == (now.outcome, now.numbers)
        is_drawn_over = new.overlay is not old.overlay or new.pencil != old.pencil
        if is_drawn_over or new.studied is not None or not is_same_board:
            self._repaint_grid()
            return
        changed = new.dimmed ^ old.dimmed | was.unsure ^ now.unsure
        for face in {*was.faces, *now.faces}:
            changed |= was.faces.get(face, 0) ^ now.faces.get(face, 0)
        for cell in {was.start, now.start}:
            changed |= 0 if cell is None else 1 << cell
        self._repaint(changed)

    def show_trail(self, trail: Sequence[Pointer]) -> None:
        if trail != self.frame.trail:
            self.frame = self.frame._replace(trail=trail)
            self._repaint_grid()

    def hide_banner(self) -> None:
        if self.frame.banner:
            self._banner_timer.stop()
            self.frame = self.frame._replace(banner=False)
            self._repaint_grid()

    def press(self, cells: int) -> None:
        if changed := cells ^ self.frame.pressed:
            self.frame = self.frame._replace(pressed=cells)
            self._repaint(changed)

    def show_cursor(self, cell: Cell | None) -> None:
        old, self.frame = self.frame.cursor, self.frame._replace(cursor=cell)
        for one in {old, cell} if old != cell else ():
            if one is not None:
                self._repaint(1 << one)

    def study(self, cell: Cell | None) -> None:
        """Show a number's cells and what it still needs, if that is wanted."""
        shown = self.frame.shown
        is_a_number = (
            self.shows_needs and cell is not None and has(shown.revealed & ~shown.blanks, cell)
        )
        if (studied := cell if is_a_number else None) != self.frame.studied:
            self.frame = self.frame._replace(studied=studied)
            self._repaint_grid()

    def scroll_to(self, cell: Cell) -> None:
        layout = self.frame.layout
        margin = min(2 * layout.side, layout.visible.width() // 4, layout.visible.height() // 4)
        box = layout.rect(cell).adjusted(-margin, -margin, margin, margin)  # with its neighbours
        visible = layout.visible
        self.scroll_by(
            min(box.left() - visible.left(), 0) + max(box.right() - visible.right(), 0),
            min(box.top() - visible.top(), 0) + max(box.bottom() - visible.bottom(), 0),
        )

    def scroll_by(self, x: float, y: float) -> None:
        for bar, by in ((self.horizontalScrollBar(), x), (self.verticalScrollBar(), y)):
            bar.setValue(bar.value() + round(by))

    @property
    def can_scroll(self) -> bool:
        return bool(self.horizontalScrollBar().maximum() or self.verticalScrollBar().maximum())

    def drag_by(self, way: QPointF) -> None:
        """Move the board along with a finger or the pointer."""
        self.scroll_by(*(-part * self.frame.layout.ratio for part in (way.x(), way.y())))

    def zoom(self, factor: float | None, about: QPointF | None = None) -> None:
        """Scale the cells about a point that stays still; with None, fit the window again."""
        old = self.frame.layout
        anchor = QPointF(old.visible.center()) if about is None else about * old.ratio
        side = self._zoomed_side or old.side / old.ratio
        self._zoomed_side = factor and min(max(side * factor, SMALLEST_SIDE), LARGEST_SIDE)
        self._lay_out()
        new = self.frame.layout
        self.scroll_by(
            (anchor.x() - old.left) * new.side / old.side - (anchor.x() - new.left),
            (anchor.y() - old.top) * new.side / old.side - (anchor.y() - new.top),
        )

    def _lay_out(self) -> None:
        grid, ratio = self.state.grid, self.devicePixelRatioF()
        # Fit the room that there is without scroll bars, or they would come and go for ever.
        room = (self.maximumViewportSize() - QSize(self.gutter, self.gutter)) * ratio
        fit = min(room.width() // grid.width, room.height() // grid.height)
        # An analysis is looked at more than it is clicked, so it stays whole for longer.
        smallest = SMALLEST_SIDE if self.mode.edited else SMALLEST_FIT
        side = fit if fit >= smallest * ratio else round(SCROLLING_SIDE * ratio)
        side = min(side, round(LARGEST_SIDE * ratio)) if self.mode.drill else side
        if wanted := self._zoomed_side or self._chosen_side:
            # A replay is to be seen whole, and nobody has to aim at its cells.
            side = (
                min(side, round(wanted * ratio))
                if self.is_a_replay and not self._zoomed_side
                else round(wanted * ratio)
            )
        size = self.viewport().size() * ratio
        bars = self.horizontalScrollBar(), self.verticalScrollBar()
        scroll = bars[0].value(), bars[1].value()
        layout = lay_out(grid, ratio, side, (size.width(), size.height()), scroll, self.gutter)
        self.frame = self.frame._replace(layout=layout)
        shown = layout.visible.width(), layout.visible.height()
        for bar, cells, length in zip(bars, (grid.width, grid.height), shown, strict=True):
            bar.setSingleStep(side)
            bar.setPageStep(length)
            bar.setRange(0, cells * side - length if side > fit else 0)
        self.viewport().update()
        self.laid_out.emit()

    def _repaint_grid(self) -> None:
        self.viewport().update(self.frame.layout.logical(self.frame.layout.visible))

    def _repaint(self, cells: int) -> None:
        layout = self.frame.layout
        if not cells:
            return
        first = first_cell(cells)
        cells >>= first  # so that the steps below cost the same on any board
        if cells.bit_count() <= _FEW_CELLS:
            for cell in cells_of(cells):
                self.viewport().update(layout.logical(layout.rect(first + cell)))
            return
        band = layout.rect(first).united(layout.rect(first + cells.bit_length() - 1))
        band.setLeft(layout.visible.left())
        band.setRight(layout.visible.right())
        self.viewport().update(layout.logical(band.intersected(layout.visible)))

    def _start_ripple(self, old: Frame, origin: int | None) -> None:
        shown, ripple = self.frame.shown, None
        opened = shown.revealed ^ old.shown.revealed
        drill = self.mode.drill
        if origin is not None and drill and drill.is_taught and shown.outcome is Outcome.WON:
            ripple = Ripple(shown.grid, opened, origin, END_SECONDS)  # the same dawn as for a game
        elif origin is not None and shown.outcome is not Outcome.PLAYING and not drill:
            uncovered = shown.grid.full & ~old.shown.revealed & ~old.shown.flags
            ripple = Ripple(shown.grid, uncovered, origin, END_SECONDS)
        elif origin is not None and opened and opened & shown.blanks:
            ripple = Ripple(shown.grid, opened, origin, FLOOD_SECONDS)
        elif origin is not None:
            return  # a lesser move lets a flood run on
        if old.ripple:
            self._repaint(old.ripple.cells)
        self.frame = self.frame._replace(ripple=ripple)
        if ripple:
            self._animation.start()

    def _animate(self) -> None:
        ripple = self.frame.ripple
        if not (ripple and ripple.advance()):
            self._animation.stop()
            self.frame = self.frame._replace(ripple=None)
        if self.frame.shown.outcome is not Outcome.PLAYING:
            self._repaint_grid()
        elif ripple:
            self._repaint(ripple.cells)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.frame.layout.ratio != self.devicePixelRatioF():  # moved to another screen
            self._lay_out()
        layout = self.frame.layout
        with QPainter(self.viewport()) as painter:
            painter.scale(1 / layout.ratio, 1 / layout.ratio)
            if not layout.visible.contains(whole := layout.device(event.rect())):
                painter.fillRect(whole, self.palette().window())
                if self.gutter and self._is_labelled:
                    paint_labels(painter, layout, self.palette().placeholderText().color())
            region = event.region()
            # Qt's stubs do not know that a region iterates over its rectangles.
            areas = cast("Iterable[QRect]", region)
            for area in areas if region.rectCount() <= _FEW_CELLS else [event.rect()]:
                self.artist.paint(painter, self.frame, layout.device(area))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())
        else:
            super().wheelEvent(event)


class RivalPointer:
    """The rival's pointer in a race, which moves on the board as the clock runs."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._since, self._ms = canvas, QElapsedTimer(), 0
        self._trail_at: Callable[[int], Sequence[Pointer]] = lambda ms: ()
        self._frames = QTimer(canvas, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._draw)

    def follow(self, scene: Scene[AnyState]) -> None:
        if (rival := self._canvas.mode.rival) and scene.status.started and not scene.status.over:
            self._trail_at, self._ms = rival.trail_at, scene.time_ms
            self._since.start()
            self._frames.start()
            self._draw()
        else:
            self._frames.stop()

    def _draw(self) -> None:
        self._canvas.show_trail(self._trail_at(self._ms + self._since.elapsed()))
