"""Choose a game and the preferences: one form, shown as the level chooser and in the dialog."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6 import QtWidgets
from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QGridLayout, QRadioButton, QWidget

from gamerack.api import Level, Option, Page, Refused, Section, printable
from gamerack.core.control import chooser
from gamerack.core.control.controller import Controller
from gamerack.core.records.results import best_entries
from gamerack.core.run.settings import COMMON_SECTIONS
from gamerack.core.wording import result_text
from gamerack.core.worker import Check, Group
from gamerack.game.choices import Choices, option_label, section_label, with_value
from gamerack.language import tr, tr_in
from gamerack.qt import widgets
from gamerack.qt.dialogs import Dialog, ValueFields
from gamerack.qt.speech import pass_over_labels
from gamerack.qt.theme import CAPTION, GAP, PADDING, SPACE, TITLE
from gamerack.qt.widgets import Flow, Segments, button, column, holding, label, named, row
from gamerack.storage.tables import Entry

_TILE, _WIDTH = QSize(124, 92), 740
_SIDEWAYS: dict[int, int] = {Qt.Key.Key_Up: Qt.Key.Key_Left, Qt.Key.Key_Down: Qt.Key.Key_Right}
_TITLES = {
    Page.GAME: tr_in("page of the preferences", "Game"),
    Page.CONTROLS: tr_in("page of the preferences", "Controls"),
    Page.APPEARANCE: tr_in("page of the preferences", "Appearance"),
}


class Form:
    """Makes controls that edit one draft of the choices. `changed` hears of each edit."""

    def __init__(self, controller: Controller, changed: Callable[[], None]) -> None:
        self._controller, self._run, self._changed = controller, controller.run, changed
        self._draft = self._run.settings.choices
        self._followers: list[Callable[[], object]] = []  # each shows the draft in its controls
        self._fields: dict[tuple[str, str], ValueFields] = {}  # by section and option

    def chosen(self) -> Choices:
        """Return the draft, with the values that were typed. Raises Refused if one is no good."""
        draft = self._draft
        typed = {
            name: with_value(draft.section(name), option, fields.value())
            for name, option in draft.chosen.items()
            if (fields := self._fields.get((name, option.name)))
        }
        return draft.choose(typed)

    def follow(self) -> None:
        for follower in self._followers:
            follower()
        self._changed()

    def game(self, play: Callable[[], None]) -> QWidget:
        """Make the levels, the game's questions, and its other rules. A double click plays."""
        game, draft, parts = self._run.game, self._draft, column(spacing=SPACE)
        if levels := chooser.offered_levels(game, draft):
            parts.addWidget(self._levels(levels, play))
        for level in levels:
            shapers: list[QWidget] = [self._inline(draft.section(name)) for name in level.sections]
            if asked := chooser.asking(draft, level):
                shapers.append(self._value(*asked))
            if shapers:
                layout = Flow(*shapers, spacing=PADDING) if level.sections else column(*shapers)
                parts.addWidget(line := holding(layout))
                self._followers.append(partial(self._show_with, line, levels, level))
        for question, answers in chooser.presets_of(game, draft).items():
            parts.addWidget(self._answers(question, answers))
        usual, rare = chooser.by_use(game, draft)
        if usual:
            parts.addWidget(self.rows(usual))
        if rare:
            more = self.rows(rare)
            opener = widgets.Disclosure(chooser.MORE_RULES, more.setVisible)
            opener.clicked.connect(lambda: self._changed())
            parts.addLayout(row(opener, None))
            parts.addWidget(more)
            opener.show_open(is_open := chooser.has_rare_rules(game, draft))
            more.setVisible(is_open)
        return holding(parts)

    def rows(self, sections: Sequence[Section]) -> QWidget:
        """Make a row for each section: its name, its options, and what the chosen one does."""
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(PADDING)
        grid.setColumnStretch(1, 1)
        for at, section in enumerate(sections):
            name = label(section_label(section))
            help = label(style="muted", scale=CAPTION, wrap=True)
            name.setMinimumHeight(32)
            if {one.name for one in section.options} == {"off", "on"}:
                controls = row(self._switch(section, help), help, grow=help)
            else:
                fields = [self._value(section, one) for one in section.options if one.asks]
                controls = column(Flow(self._segments(section)), *fields, help, spacing=2)
                self._followers.append(partial(self._show_help, section, help))
            grid.addWidget(name, at, 0, Qt.AlignmentFlag.AlignTop)
            grid.addLayout(controls, at, 1)
        return holding(grid)

    def _edit(self, change: Callable[..., Choices], *arguments: object) -> None:
        self._draft = change(self._draft, *arguments)
        self.follow()

    def _switch(self, section: Section, help: QtWidgets.QLabel) -> QWidget:
        off, on = sorted(section.options, key=lambda one: one.name)
        switch = named(QtWidgets.QCheckBox(), section_label(section))
        help.setText(printable(on.help))  # a switch always says what it is for
        switch.setAccessibleDescription(help.text())
        switch.setChecked(self._draft.chosen[section.name] == on)
        switch.toggled.connect(
            lambda is_on: self._edit(Choices.pick, section, on if is_on else off)
        )
        return switch

    def _segments(self, section: Section) -> QWidget:
        title, options = section_label(section), section.options
        labels = [option_label(one) for one in options]
        made = Segments(title, labels, lambda at: self._edit(Choices.pick, section, options[at]))
        for radio, option in zip(made.group.buttons(), options, strict=True):
            named(radio, tr("{label}: {value}", label=title, value=option_label(option)))
            radio.setAccessibleDescription(printable(option.help))
        names = [one.name for one in options]
        self._followers.append(
            lambda: made.show_chosen(names.index(self._draft.chosen[section.name].name))
        )
        return made

    def _inline(self, section: Section) -> QWidget:
        return holding(row(label(section_label(section), "muted"), self._segments(section)))

    def _value(self, section: Section, option: Option) -> QWidget:
        name = tr("Value for {option}", option=option_label(option))
        fields = ValueFields(name, option.value, option.fields, option.suggestions, self._changed)
        self._fields[section.name, option.name] = fields
        self._followers.append(
            lambda: fields.setVisible(self._draft.chosen[section.name].name == option.name)
        )
        return fields

    def _show_help(self, section: Section, help: QtWidgets.QLabel) -> None:
        chosen = self._draft.chosen
        text = chosen[section.name].help
        for by in self._draft.sections:
            if section.name in by.overrides and chosen[by.name].name != by.options[0].name:
                names = {"section": section_label(by), "option": option_label(chosen[by.name])}
                text = tr("This is not used while {section} is {option}.", **names)
        help.setText(printable(text))

    def _show_with(self, widget: QWidget, levels: Sequence[Level], level: Level) -> None:
        widget.setVisible(chooser.chosen_level(levels, self._draft) is level)

    def _radios(self, levels: Sequence[Level], radios: Sequence[QRadioButton]) -> None:
        """Have some buttons choose these levels, and show which of them is chosen, if any."""

        def follow() -> None:
            chosen = chooser.chosen_level(levels, self._draft)
            for level, radio in zip(levels, radios, strict=True):
                radio.setAutoExclusive(False)  # or the last could not be cleared
                radio.setChecked(level is chosen)
            for radio in radios:
                radio.setAutoExclusive(True)

        for level, radio in zip(levels, radios, strict=True):
            named(radio, level.label).clicked.connect(
                lambda _=False, one=level: self._edit(chooser.with_level, one)
            )
        self._followers.append(follow)

    def _answers(self, question: str, answers: Sequence[Level]) -> QWidget:
        radios = [
            widgets.enlarged(QRadioButton(widgets.no_mnemonic(one.label)), 1) for one in answers
        ]
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(GAP // 2)
        grid.setColumnStretch(1, 1)
        grid.addWidget(label(question, scale=TITLE), 0, 0, 1, 2)
        for at, (radio, answer) in enumerate(zip(radios, answers, strict=True), 1):
            radio.setAccessibleDescription(printable(f"{question} {answer.help}"))
            grid.addWidget(radio, at, 0)
            grid.addWidget(label(answer.help, "muted", wrap=True), at, 1)
        self._radios(answers, radios)
        return holding(grid)

    def _levels(self, levels: Sequence[Level], play: Callable[[], None]) -> QWidget:
        tiles = [_Tile(one.label, play) for one in levels]
        self._radios(levels, tiles)
        self._followers.append(partial(self._fill_tiles, levels, tiles))
        return holding(Flow(*tiles, even=True))

    def _fill_tiles(self, levels: Sequence[Level], tiles: Sequence["_Tile"]) -> None:
        """Show each level's board under the draft's rules; and once it is read, its best result."""
        run, halls = self._run, {}
        for level, tile in zip(levels, tiles, strict=True):
            choices = chooser.with_level(self._draft, level)
            board = level.help
            with suppress(Refused):  # which the form's owner tells once
                board = board or run.settings.description(choices)
                if not chooser.asking(choices, level):
                    halls[tile] = run.settings.hall(choices)
            tile.show_board(board)

        def read(_: Check) -> dict[_Tile, Entry]:
            with suppress(Refused):  # the levels are no less use without
                bests = best_entries(run.game, run.results, halls.values())
                return {tile: bests[hall] for tile, hall in halls.items() if hall in bests}
            return {}

        def show(bests: dict[_Tile, Entry]) -> None:
            with suppress(RuntimeError):  # the form has closed
                for tile in tiles:
                    result = tile in bests and result_text(run.game.ranking, bests[tile], True)
                    tile.show_best(tr("Best: {result}", result=result) if result else "")

        self._controller.worker.run(Group.GLANCE, read, show)


class _Tile(QRadioButton):
    """A level's card: its name, its board, and the player's best."""

    def __init__(self, name: str, play: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("tile")
        self._play, self._name = play, widgets.enlarged(label(name), 1)
        self._board = label(style="muted", scale=CAPTION, wrap=True)
        self._best = label(scale=CAPTION, wrap=True)
        parts = self._name, self._board, None, self._best
        self.setLayout(column(*parts, spacing=2, margins=(SPACE, GAP + 2)))

    def show_board(self, text: str) -> None:
        if printable(text) != self._board.text():
            self._board.setText(printable(text))
            self.show_best("")

    def show_best(self, text: str) -> None:
        self._best.setText(printable(text))
        described = f"{self._board.text()} {self._best.text()}"
        if described != self.accessibleDescription():  # or it is spoken again as the focus leaves
            self.setAccessibleDescription(described)

    def sizeHint(self) -> QSize:
        return _TILE.expandedTo(QSize(self._name.sizeHint().width() + 2 * SPACE, 0))

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._play()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The tiles are in a row, where Qt would leave Up and Down idle."""
        key = _SIDEWAYS.get(event.key())
        super().keyPressEvent(QKeyEvent(event.type(), key, event.modifiers()) if key else event)


class Chooser(Dialog):
    """Opens under the level's button. A click anywhere else closes it, and does nothing more."""

    def __init__(self, screen: QWidget, controller: Controller, anchor: QWidget) -> None:
        super().__init__(screen)
        self._screen, self._controller, self._anchor = screen, controller, anchor
        named(self, tr("Level")).setWindowFlags(Qt.WindowType.SubWindow)  # so Tab stays within it
        self.form, self._tallest = Form(controller, self._follow), 0
        self._content = self.form.game(self.accept)
        ways = [
            button(one.label, partial(self._take, one.word), "link")
            for one in controller.run.game.actions
            if one.with_levels
        ]
        play = button(tr_in("start a game", "Play"), self.accept, "primary")
        area = widgets.scrolling(self._content)
        pass_over_labels(area)
        self._foot = row(*ways, self.outcome, play, grow=self.outcome)
        self._card = holding(column(area, self._foot, margins=(PADDING, PADDING)), "popover")
        self._card.setParent(self)
        shadow = QtWidgets.QGraphicsDropShadowEffect(
            self._card, blurRadius=36, yOffset=6, xOffset=0, color=QColor(0, 0, 0, 70)
        )
        self._card.setGraphicsEffect(shadow)
        play.setDefault(True)
        self.form.follow()
        chosen = (one for one in self.findChildren(QRadioButton) if one.isChecked())
        self.setFocusProxy(next(chosen, play))
        screen.installEventFilter(self)

    def submit(self) -> None:
        self._controller.choose(self.form.chosen())

    def _take(self, word: str) -> None:
        self.reject()
        self._controller.attempt(lambda: self._controller.choose(self.form.chosen(), False))
        self._controller.perform(word, "", lambda _: None)

    def _follow(self) -> None:
        try:
            self._controller.run.settings.description(self.form.chosen())
        except Refused as error:
            self.show_outcome(str(error), is_refusal=True)
        else:
            self.show_outcome("")
        self._place()

    def _place(self) -> None:
        self.setGeometry(self._screen.rect())
        self.ensurePolished()
        QtWidgets.QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        header = self._anchor.parentWidget() or self._anchor
        width = min(_WIDTH, self.width() - 2 * GAP)
        corner = self._anchor.mapTo(self._screen, QPoint(0, self._anchor.height() + GAP))
        right = header.mapTo(self._screen, header.rect().topRight()).x()
        left = max(min(corner.x(), right - width), GAP)
        around = self._foot.sizeHint().height() + 2 * PADDING + SPACE
        height = self._content.heightForWidth(width - 2 * PADDING - 2) + around
        self._tallest = height = max(height, self._tallest)  # or Play would slip from the pointer
        room = self.height() - corner.y() - GAP
        self._card.setGeometry(left, corner.y(), width, min(height, room))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._card.geometry().contains(event.position().toPoint()):
            self.reject()


class PreferencesDialog(Dialog):
    """The common settings come first. OK starts a game, unless only display settings changed."""

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, tr("Preferences"))
        self._controller, self._choices = controller, controller.run.settings.choices
        self.form = form = Form(controller, self._follow)
        shown = [one for one in self._choices.sections if one.display]
        common = [one for name in COMMON_SECTIONS for one in shown if one.name == name]
        pages = {tr_in("page of the preferences", "General"): [form.rows(common)]}
        others = [one for one in shown if one not in common]
        for page, title in _TITLES.items():
            if page is Page.GAME and self._choices.lettered:
                pages[title] = [form.game(self.accept)]
            if sections := [one for one in others if (one.page or Page.APPEARANCE) is page]:
                pages.setdefault(title, []).append(form.rows(sections))
        stack = QtWidgets.QStackedLayout()
        # Translators: spoken for the tabs of the preferences.
        self.pages = Segments(tr("Pages"), list(pages), stack.setCurrentIndex)
        self.pages.show_chosen(0)
        self.body.addLayout(Flow(self.pages))
        self.body.addWidget(holding(column(stack, margins=(PADDING, SPACE)), "card"), stretch=1)
        for parts in pages.values():
            stack.addWidget(widgets.scrolling(holding(column(*parts, None))))
        self.add_buttons(button(tr("Cancel"), self.reject), button(tr("OK"), self.accept))
        form.follow()
        widgets.fit_to_screen(self, QSize(_WIDTH + 3 * PADDING, 560))
        self.pages.group.button(0).setFocus()

    def submit(self) -> None:
        choices = self.form.chosen()
        self._controller.choose(choices, self._starts_a_game(choices))

    def _starts_a_game(self, choices: Choices) -> bool:
        changed = choices.changed_from(self._choices)
        return not changed or any(section.name in changed for section in choices.lettered)

    def _follow(self) -> None:
        try:
            choices = self.form.chosen()
            board = self._controller.run.settings.description(choices)
        except Refused as error:
            self.show_outcome(str(error), is_refusal=True)
        else:
            starts = tr("OK starts a new game: {board}", board=board)
            self.show_outcome(
                starts if self._starts_a_game(choices) else tr("OK keeps this board.")
            )
