"""The list of lessons, with those that are done."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from gamerack_minesweeper.coach.training.course import LESSONS
from gamerack_minesweeper.coach.training.lessons import first_undone
from gamerack_minesweeper.qt.sheets.parts import CoachDialog, Perform, button, label


class LessonsDialog(CoachDialog):
    def __init__(self, parent: QWidget, done: list[str], perform: Perform) -> None:
        super().__init__(parent, "Lessons", perform)
        count = sum(lesson.key in done for lesson in LESSONS)
        self.body.addWidget(label(f"Lessons: {count} of {len(LESSONS)} done", scale=1.3))
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(10)
        for row, lesson in enumerate(LESSONS):
            title, is_done = f"{row + 1}. {lesson.title}", lesson.key in done
            name = f"{title}. {lesson.about}.{' Done.' * is_done}"
            start = button(title, partial(self.leave_for, "lesson", lesson.key), name)
            start.setStyleSheet("QPushButton { text-align: left; padding: 4px 10px; }")
            grid.addWidget(start, row, 0)
            grid.addWidget(label(lesson.about, muted=True), row, 1)
            grid.addWidget(label("\N{CHECK MARK} Done" * is_done), row, 2)
        self.body.addLayout(grid)
        next_ = first_undone(done) + 1
        self.add_buttons(
            button(f"Start lesson {next_}", partial(self.leave_for, "lesson", str(next_))),
            button("Close", self.reject),
        )
