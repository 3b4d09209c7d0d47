"""Open the dialog that an action asked for, in place of any other."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gamerack.api import Table
from gamerack_minesweeper.coach.overlays import Sheet
from gamerack_minesweeper.qt.sheets.calendar import DailyDialog
from gamerack_minesweeper.qt.sheets.insights import InsightsDialog
from gamerack_minesweeper.qt.sheets.lessons import LessonsDialog
from gamerack_minesweeper.qt.sheets.parts import CoachDialog
from gamerack_minesweeper.qt.sheets.shape import ShapeDialog

_DIALOGS: dict[str, Callable[..., CoachDialog]] = {
    "days": DailyDialog,
    "lessons": LessonsDialog,
    "insights": InsightsDialog,
}


def open_sheet(board: QWidget, sheet: Sheet, table: Table) -> None:
    for other in board.findChildren(CoachDialog):
        other.close()
    if sheet.kind == "shape":
        ShapeDialog(board, sheet.content, table.perform, table.play).show()
    else:
        _DIALOGS[sheet.kind](board, sheet.content, table.perform).show()
