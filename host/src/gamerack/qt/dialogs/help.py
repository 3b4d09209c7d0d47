"""Dialogs that mostly tell: the help pages, a refusal with its ways out, and a warning."""

from collections.abc import Callable, Mapping
from functools import partial
from string import punctuation
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QTextDocument, QTextLength, QTextTable, QTextTableFormat
from PySide6.QtWidgets import QTabWidget, QTextBrowser, QWidget

from gamerack.api import Game, Offer, printable
from gamerack.core.troubles import Trouble
from gamerack.qt.sizing import fit_to_screen
from gamerack.qt.widgets import Sheet, button, label, named, native_name

_KEYS_HEADING = "| To | Press | To | Press |\n|---|---|---|---|\n"


class HelpDialog(Sheet):
    """Two pages, so that neither needs scrolling on a small screen."""

    def __init__(self, parent: QWidget, game: Game[Any], keys: Mapping[str, str]) -> None:
        super().__init__(parent, "Rules and controls", heading=False)
        pairs = [f"{_literal(name)} | {_literal(key)}" for name, key in keys.items()]
        half = (len(pairs) + 1) // 2
        rows = zip(pairs[:half], [*pairs[half:], " | "], strict=False)
        table = "".join(f"| {left} | {right} |\n" for left, right in rows)
        self.rules = _page("How to play", _with_native_keys(game.help) or _literal(game.summary))
        self.keys = _page("Keys", _KEYS_HEADING + table)
        self.pages = named(QTabWidget(), "Pages")
        self.pages.tabBar().setAccessibleName("Pages")
        for page in (self.rules, self.keys):
            self.pages.addTab(page, page.accessibleName())
        self.body.addWidget(self.pages)
        self.add_buttons([button("Close", self.reject, primary=True)])
        fit_to_screen(self, QSize(760, 480))


def _with_native_keys(markdown: str) -> str:
    for modifier in ("Ctrl+", "Alt+", "Shift+"):
        markdown = markdown.replace(modifier, native_name(f"{modifier}A").removesuffix("A"))
    return markdown


def _page(name: str, markdown: str) -> QTextBrowser:
    page = named(QTextBrowser(openLinks=False), name)
    page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    document, features = page.document(), QTextDocument.MarkdownFeature
    document.setMarkdown(markdown, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            look: QTextTableFormat = frame.format()
            look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 99))
            look.setBorder(0)
            look.setBorderCollapse(False)
            look.setCellPadding(3)
            look.setCellSpacing(0)
            look.setTopMargin(8)
            frame.setFormat(look)
    return page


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


class ConfirmDialog(Sheet):
    """Enter and Esc both decline."""

    def __init__(self, parent: QWidget, warning: str, go_ahead: Callable[[], None]) -> None:
        super().__init__(parent, "Count this game as assisted?")
        self.body.addWidget(label(warning, wrap=True))
        self.accepted.connect(go_ahead)
        keep = button("Keep it unassisted", self.reject, primary=True)
        self.add_buttons([button("Go ahead", self.accept), keep])
        keep.setFocus()
