"""Dialogs that mostly tell: the help page, and a refusal with its ways out."""

from collections.abc import Callable, Mapping
from functools import partial
from string import punctuation
from typing import Any

from PySide6.QtGui import QTextDocument, QTextLength, QTextTable, QTextTableFormat
from PySide6.QtWidgets import QTextBrowser, QWidget

from gamerack.api import Game, Offer, printable
from gamerack.core.troubles import Trouble
from gamerack.qt.theme import icon_path
from gamerack.qt.widgets import Sheet, button, label, named

_KEYS_HEADING = "| Menu | Key | Menu | Key |\n|---|---|---|---|\n"


class HelpDialog(Sheet):
    def __init__(self, parent: QWidget, game: Game[Any], keys: Mapping[str, str]) -> None:
        super().__init__(parent, "Rules and controls", icon_path("help"))
        pairs = [f"{_literal(name)} | {_literal(key)}" for name, key in keys.items()]
        half = (len(pairs) + 1) // 2
        rows = zip(pairs[:half], [*pairs[half:], " | "], strict=False)
        table = "".join(f"| {left} | {right} |\n" for left, right in rows)
        self.page = named(QTextBrowser(openLinks=False), "Rules and controls")
        document = self.page.document()
        features = QTextDocument.MarkdownFeature
        document.setMarkdown(
            f"{game.help or game.summary}\n\n{_KEYS_HEADING}{table}",
            features.MarkdownDialectGitHub | features.MarkdownNoHTML,
        )
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look: QTextTableFormat = frame.format()
                look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
                look.setBorder(0)
                look.setBorderCollapse(False)
                look.setCellPadding(3)
                look.setTopMargin(10)
                frame.setFormat(look)
        self.body.addWidget(self.page)
        self.add_buttons([button("Close", self.reject, primary=True)])
        self.resize(720, min(620, self.screen().availableGeometry().height() - 60))


def _literal(text: str) -> str:
    return "".join(f"\\{char}" if char in punctuation else char for char in printable(text))


class OffersDialog(Sheet):
    def __init__(self, parent: QWidget, refusal: Trouble, take: Callable[[Offer], None]) -> None:
        super().__init__(parent, "What now?")
        self._take = take
        self.body.addWidget(label(refusal.message, wrap=True))
        for offer in refusal.offers:
            choice = button(offer.label, partial(self._choose, offer))
            choice.setAutoDefault(True)
            self.body.addWidget(choice)
        self.add_buttons([button("Cancel", self.reject)])

    def _choose(self, offer: Offer) -> None:
        self.accept()
        self._take(offer)
