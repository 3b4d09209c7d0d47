"""Keep one dialog at a time in front of a game's window. Each kind is imported as it is needed."""

from PySide6.QtWidgets import QDialog, QWidget

from gamerack.api import Answer, Sheet
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import FrontEnd, Prompt
from gamerack.game.play import Play
from gamerack.qt.keys import KeyGuard


class Dialogs(FrontEnd):
    """The part of the window's front end that opens dialogs."""

    controller: Controller

    def __init__(self, parent: QWidget) -> None:
        self._parent, self.keys = parent, KeyGuard(parent)
        self.current: QDialog | None = None
        self._is_question = False

    def open_page(self, sheet: Sheet, decline: str = "") -> None:
        from gamerack.qt.dialogs.page import Page

        self._present(Page(self._parent, self.controller, sheet, decline), bool(decline))

    def open_viewer(self, play: Play, note: int | None = None) -> None:
        from gamerack.qt.viewer import ViewerDialog

        controller = self.controller
        self._present(ViewerDialog(self._parent, controller.run, play, note, lambda: controller))

    def open_preferences(self) -> None:
        from gamerack.qt.dialogs.preferences import PreferencesDialog

        run, apply = self.controller.run, self.controller.choose
        self._present(PreferencesDialog(self._parent, run, apply))

    def offer(self, question: Sheet, decline: str) -> None:
        self.open_page(question, decline)

    def ask(self, prompt: Prompt) -> None:
        from gamerack.qt.dialogs.prompt import PromptDialog, file_dialog

        if prompt.question.answer is not Answer.TEXT:
            self._present(file_dialog(self._parent, self.controller, prompt))
            return
        self._present(dialog := PromptDialog(self._parent, self.controller, prompt))
        if prompt.unexpected:
            self.keys.field = dialog.fields.line
            self.keys.watch(dialog)

    def withdraw_questions(self) -> None:
        """Close a question. A name that was being typed is kept."""
        if self.current and self.keys.field:
            self.current.accept()
        elif self._is_question:
            self.close()

    def close(self) -> None:
        dialog, self.current, self.keys.field = self.current, None, None
        if dialog:
            dialog.close()

    def _present(self, dialog: QDialog, is_question: bool = False) -> None:
        self.close()
        self.current, self._is_question = dialog, is_question
        dialog.finished.connect(lambda: self._forget(dialog))
        dialog.show()
        dialog.activateWindow()

    def _forget(self, dialog: QDialog) -> None:
        if self.current is dialog:
            self.current = self.keys.field = None
            self._parent.activateWindow()
        dialog.deleteLater()
