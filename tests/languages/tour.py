"""Play through everything in the run's language. test_tour.py runs this in a process of its own.

In the pseudo-language, no English may be left. In any language, nothing may be cut off.
"""

import re
from itertools import product
from random import Random

import pytest
from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QListWidget,
    QPushButton,
    QScrollArea,
    QWidget,
)
from wcwidth import wcswidth

from gamerack.core.commands import Builtin
from gamerack.core.wording import plain_lines
from gamerack.language import PSEUDO, run_language, tr
from gamerack.plugins import discovery
from gamerack.qt.app import translate_qt
from gamerack.qt.choices import PreferencesDialog
from gamerack.qt.dialogs import SheetDialog
from gamerack.qt.places.picker import Picker
from gamerack.qt.sheets.table import TableView
from gamerack.qt.widgets import Segments
from gamerack_minesweeper.board.grid import cells_of, has
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.coach.lessons.course import LESSONS
from gamerack_minesweeper.rules.drill import DrillState
from gamerack_minesweeper.solver.explaining.hints import Proof, hint
from gamerack_minesweeper.solver.explaining.steps import Pattern
from support.command import BOARD, call, play
from support.hinted import hinted_games
from support.players import play_blind
from support.untranslated import english_in
from support.window import tables

PAGES = [
    *("help", "coach", "lessons", "insights", "history", "days", "stats", "bests", "figures"),
    *(
        "recent",
        "resume list",
        "player",
        "lessons ratings",
        "positions",
        "pencil",
        "share",
        "status",
        "level",
        "set",
        "3",
        "frontier",
        "look A1",
        "row A",
    ),
]
MISTAKES = [
    *("nonsense", "Z99", "level nope", "set nope", "lesson 99", "puzzle nope", "watch 999"),
    *("daily 2999-01-01", "daily never", "board nope.txt", "board 3x3:zz", "save", "share x"),
    *("resume 99", "recent 99", "review 99", "race nope.avf", "look", "row ZZ", "column 99"),
    *("analyze nope.png", "analyze HH 1", "insights /nope", "redo", "why", "practise 99"),
    *("goal 9", "bbbv x", "player nope"),
]
ANALYSIS = [
    *("analyze new", "A1=9", "A2=121", "open=left", "open=up", "open=none", "bombs=10", "hint"),
    *("A3=7", "size=1x1", "bombs=999", "4", "id"),
]


def assert_translated(texts):
    if run_language() == PSEUDO:
        left = sorted({found for text in texts for found in english_in(text)})
        assert not left, "\n".join(left)
    elif run_language() == "zh_CN":
        spaced = {found for text in texts for found in re.findall(r".{0,20}。 \S.{0,9}", text)}
        assert not spaced, "\n".join(sorted(spaced))


def games(run):
    """Lines that win a game, lose one, and look at all that follows each."""
    for wins in (True, False):
        yield from ("level beginner", "odds", "E5", "nudge", "hint", "odds", "pause", "pause")
        yield from ("4", "undo", "redo", "bomb A1 A2 B1", "safe H8", "erase", "id", "share link")
        while not run.play.status.over:
            state = run.play.state
            found = hint(state.position, state.last)
            cells = found.cells if isinstance(found, Proof) else cells_of(state.position.hidden)
            cell = next(one for one in cells if not has(state.bombs, one))
            yield state.grid.name(
                cell if wins else next(cells_of(state.bombs & state.grid.grow(state.revealed)))
            )
        yield from ("review", "review 1", "shortest", "practise", "race")
    yield from (*PAGES, *MISTAKES, "drill", "daily", *ANALYSIS)


def drill(run, rightly=True):
    state = run.play.state
    aim, goal = state.drill.aim, state.drill.goal
    wrong = state.position.hidden & ~(goal | state.game.flags)
    cells = list(cells_of(goal if rightly else wrong & state.game.bombs or wrong))
    for cell in cells if rightly and aim != "guess" else cells[:1]:
        if not (
            run.play.status.over or has(run.play.state.ticked | run.play.state.game.revealed, cell)
        ):
            yield "." * (aim == "flag") + state.grid.name(cell)


def lessons(run):
    """Lines that go through every lesson, and get a puzzle of each pattern wrong."""
    for number, lesson in enumerate(LESSONS, 1):
        yield f"lesson {number}"
        for _ in range(sum(len(part.slides) for part in lesson.parts) + 3):
            if isinstance(run.play.state, DrillState) and run.play.state.drill.aim != "watch":
                yield from drill(run)
                yield "why"
            yield "next"
    for pattern in (*Pattern, "guess"):
        yield from (f"puzzle {pattern}", "nudge", "hint")
        yield from drill(run, rightly=False)
        yield from ("why", "coach")


@pytest.fixture(autouse=True)
def small_laptop(monkeypatch):
    monkeypatch.setattr("gamerack.qt.widgets.room_on_screen", lambda _: QSize(1300, 690))


@pytest.fixture
def history(start_run, write_preferences, now):
    """Some wins and losses, so that the coach's pages are full."""
    write_preferences("[Selected]\nStandard Board = beginner\n")
    run, random = start_run(seed=7), Random(7)
    for game in range(14):
        play_blind(run, "satisfied" if game < 5 else None, random, now)
    run.close()


@pytest.mark.parametrize("script", [games, lessons])
def test_both_terminals(history, full_screen, script, tmp_path):
    keys, screens, lines = full_screen(seed=1), [], []
    for line in script(keys.run):
        lines.append(line)
        screens.append(keys.type(line))
        while keys.front.page or keys.front.viewer or keys.front.line:
            keys.press("escape")
    assert max(wcswidth(line) for screen in screens for line in screen.split("\n")) <= 80
    for spoken in ([], ["--spoken"]):
        options = ["--seed", 1, "--data-dir", tmp_path / str(len(spoken)), *spoken]
        screens.append(play(*lines, "7", "zz", "cancel", options=options).out)
    assert_translated(screens)


def test_every_kind_of_hint():
    told = [given for _, given in hinted_games(Shape(16, 16, 55), range(12), flagging=True)]
    # A hint leads on to a safe cell, so only the puzzles end at a full number.
    assert {given["pattern"] for given in told} >= {*Pattern, "guess"} - {Pattern.FULL}
    steps = (step for given in told for step in [given, *given["steps"]])
    assert_translated(plain_lines(step["text"]) for step in steps)


def test_the_commands(history, tmp_path):
    (position := tmp_path / "1.mine").write_text("4x3x2\n01HH\n12HH\nHHHH\n")
    (board := tmp_path / "1.txt").write_text("*...\n....\n....\n..**\n")
    commands = [one.name for one in discovery.find("minesweeper").game.commands]
    runs = [call("--list"), call("nope"), call("minesweeper", "nope")]
    runs += [
        call("minesweeper", *words)
        for words in (
            *(["stats"], ["stats", "--figures"], ["replay", "--review"], ["replay", board]),
            *(["analyze", position, "--hint"], ["analyze", board], ["clicks", board]),
            *(["autoplay", "beginner", "--games", 5], ["deal", "9x9x80", "--deal", "no-guess"]),
            *(["insights"], ["progress"], ["puzzles", "--count", 2]),
        )
    ]
    texts = [ran.out + ran.err for ran in runs]
    for name in ("--console", "stats", "replay", *commands):
        texts.append(call("minesweeper", name, "--help").out)
    assert_translated(texts)


def texts_of(top):
    for one in [top, *top.findChildren(QWidget)]:
        if not one.isVisible():
            continue
        yield from (
            one.windowTitle(),
            one.toolTip(),
            one.accessibleName(),
            one.accessibleDescription(),
        )
        if isinstance(one, QLabel | QAbstractButton):
            yield one.text()
        if isinstance(one, QComboBox):
            yield from map(one.itemText, range(one.count()))
        if isinstance(one, QListWidget):
            yield from (one.item(at).text() for at in range(one.count()))
    yield from (action.text() for action in top.findChildren(QAction))
    yield from (cell for rows in tables(top).values() for row in rows for cell in row)


def cut_off(top):
    """The texts that lack room."""
    for one in [*top.findChildren(QLabel), *top.findChildren(QAbstractButton)]:
        if not (one.isVisible() and one.text()) or one.window() is not top:
            continue
        if isinstance(one, QLabel) and one.wordWrap():
            lacks = one.heightForWidth(one.width()) > one.height() + 2
        else:
            lacks = one.minimumSizeHint().width() > one.width() + 2
        if lacks or one.mapTo(top, one.rect().topRight()).x() > top.width():
            yield one.text()
    for area in top.findChildren(QScrollArea):
        if area.isVisible() and area.widget().width() > area.viewport().width() + 2:
            yield f"a page of {top.windowTitle()}"
    for table in top.findChildren(TableView):
        if table.isVisible():
            yield from cut_off_cells(table)


def cut_off_cells(table):
    model, measure = table.model(), table.fontMetrics().horizontalAdvance
    if table.horizontalScrollBar().maximum():
        yield f"a table of {table.window().windowTitle()}"
    for row, column in product(range(model.rowCount()), range(model.columnCount())):
        if measure(cell := model.index(row, column).data()) > table.columnWidth(column) - 4:
            yield cell


class Inspector:
    def __init__(self, hand):
        self.hand, self.texts, self.cut = hand, set(), set()

    def look(self):
        """Note all that is in sight, on every tab, and close any dialog."""
        self.hand.settle()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        dialogs = [one for one in self.hand.window.findChildren(QDialog) if one.isVisible()]
        for top in [self.hand.window, *dialogs]:
            if isinstance(top, QFileDialog):  # Qt translates its own
                continue
            # Not a place's own tabs, which the scripts go through, nor those that choose a setting.
            tabs = [
                one
                for bar in top.findChildren(Segments)
                for one in bar.group.buttons()
                if bar.isVisible() and bar.accessibleName() in map(tr, ("Page", "Pages", "Board"))
            ]
            for tab in [None, *tabs]:
                tab and tab.click()
                self.hand.settle()
                self.texts |= set(texts_of(top))
                self.cut |= set(cut_off(top))
        for dialog in dialogs:
            dialog.reject()
        self.hand.settle()

    def judge(self):
        assert not self.hand.controller.fault
        assert_translated(self.texts)
        assert not self.cut, "\n".join(self.cut)


def test_the_alt_keys_open_the_menus(window):
    hand = window(seed=1)
    for key, title in zip("GE", hand.game.menus.bar.actions(), strict=True):
        assert "(" not in title.text() or run_language() == "zh_CN"
        hand.keys(f"Alt+{key}")
        assert title.menu().isVisible()
        title.menu().close()
        hand.game.menus.bar.setActiveAction(None)
        hand.settle()


@pytest.mark.parametrize("script", [games, lessons])
def test_the_window(history, window, script):
    inspector = Inspector(hand := window(seed=1))
    for line in script(hand.game.run):
        hand.controller.type_line(line)
        inspector.look()
    inspector.judge()


VARIANTS = ["path", "rules", "learn liar", "nudge", "hint", "bomb A1", "A1", "look B3", "daily"]


@pytest.mark.parametrize("game", ["minesweeper", "2048", "pairs", "variants"])
def test_each_games_dialogs_and_terminals(window, full_screen, write_preferences, game):
    write_preferences(
        "[Selected]\nSide Panel = on\nStandard Board = custom\n[Standard Board]\ncustom = 3x3x8\n"
    )
    inspector, lines = (
        Inspector(hand := window(game)),
        {"2048": ["a", "w", "d"], "variants": VARIANTS}.get(game, ["B2", "A1"]),
    )
    inspector.look()
    for line in lines:
        hand.controller.type_line(line)
        inspector.look()
    for do in (
        Builtin.HALL,
        Builtin.STATISTICS,
        Builtin.HELP,
        Builtin.PREFERENCES,
        Builtin.OTHER_GAMES,
        Builtin.LEVEL,
        Builtin.RECENT_GAMES,
        Builtin.REVIEW,
    ):
        hand.controller.do(do)
        inspector.look()
    inspector.judge()
    lines += ["", "help", "status", "stats", "3", "7", "cancel"]
    texts = [play(*lines, game=game, options=options).out for options in ([], ["--spoken"])]
    keys = full_screen(game)
    assert_translated([*texts, keys.text, *(keys.press("escape", key) for key in "?37")])


def test_the_picker(qtbot, data):
    qtbot.addWidget(picker := Picker(discovery.load_all(), data, print, print, None))
    picker.resize(700, 600)
    picker.show()
    assert_translated(texts_of(picker))
    assert not list(cut_off(picker))


def test_the_seven_alt_keys(window):
    hand = window(board=BOARD)
    hand.keys("Alt+P")
    assert hand.play.assisted_by
    hand.keys("Alt+P", "Alt+C")
    assert hand.play.state.position.hidden.bit_count() == 2
    hand.keys("Alt+R")
    assert not hand.play.state.revealed
    hand.keys("Alt+N")
    assert hand.play.state.grid.width == 8
    for key, kind in (("Alt+H", SheetDialog), ("Alt+F", PreferencesDialog)):
        hand.keys(key)
        assert isinstance(hand.dialog, kind)
        hand.keys("Escape")
    hand.keys("Alt+Q", wait=False)
    assert not hand.window.isVisible()


def test_expert_stays_aligned_on_a_small_terminal(full_screen):
    keys = full_screen(seed=1)
    for screen in (keys.type("level expert", "H8"), keys.type("hint"), keys.press(".")):
        lines = screen.split("\n")
        assert len(lines) == 24 and max(map(wcswidth, lines)) <= 80
        assert [line[0] for line in lines[3:19]] == list("ABCDEFGHIJKLMNOP")
        assert wcswidth(lines[0]) == 79  # the counters keep to the right edge


@pytest.mark.skipif(run_language() == PSEUDO, reason="Qt has no such language")
def test_qts_own_dialogs(qtbot, qapp):
    translate_qt(qapp, run_language())
    qtbot.addWidget(dialog := QFileDialog())
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
    texts = [one.text() for one in dialog.findChildren(QPushButton)]
    assert len(texts) == 2 and not re.search("Open|^Cancel$|&", "\n".join(texts), re.MULTILINE)
