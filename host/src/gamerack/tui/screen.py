"""Lay out the whole screen: the counters, the board or a sheet, the message and the keys."""

from prompt_toolkit.formatted_text import ANSI, to_formatted_text

from gamerack.api import printable
from gamerack.core import scenes
from gamerack.core.assistance import standing_text
from gamerack.core.worker import CANCELLABLE
from gamerack.tui.controls import Controls, key_of
from gamerack.tui.session import Session
from gamerack.tui.sheets import Menu, Pager, Prompt
from gamerack.tui.text import CHOSEN, MUTED, STRONG, Line, plain, wrapped

HEAD_LINES = 1
_MESSAGE_LINES = 4
_MOST_MESSAGE_LINES = 7


def screen(session: Session, controls: Controls, width: int, height: int) -> list[Line]:
    controls.catch_up()
    room, sheet = max(height - HEAD_LINES - 1, 1), session.sheet
    if isinstance(sheet, Pager | Menu):
        body = sheet.lines(width, room)
    else:
        message = wrapped(_message(session, controls), width)
        kept = min(max(len(message), _MESSAGE_LINES), _MOST_MESSAGE_LINES, room // 3)
        body = _board(session, controls, width, room - kept)[: room - kept]
        body += [[]] * (len(body) + kept < room) + [plain(line) for line in message]
    body = (body + [[]] * room)[:room]
    return [_head(session, controls, width), *body, _foot(session, controls, width)]


def _head(session: Session, controls: Controls, width: int) -> Line:
    run = session.run
    readings = [f"{one.label}: {one.text}" for one in scenes.counters(run)]
    right = "  ".join([*readings, scenes.clock(run.play).text])
    level = session.level
    standing = standing_text(run.play, run.assisted_by)
    place = controls.reviewing.place if controls.reviewing else standing
    short = "Practice" if run.play.practice else "Assisted" * bool(standing)
    room = width - len(right) - 3
    ways = ((run.plugin.name, level, place), (level or run.plugin.name, place), (level, short))
    lefts = [" | ".join(filter(None, parts)) for parts in ways]
    left = next((text for text in lefts if len(text) <= room), lefts[-1][: max(room, 0)])
    return plain(f" {left.ljust(room)} {right} ", CHOSEN)


def _board(session: Session, controls: Controls, width: int, height: int) -> list[Line]:
    run, scene = session.run, controls.scene
    if run.play.paused:
        return [[], plain("Paused. Press p to carry on.", STRONG)]
    if controls.board:
        return controls.board.lines(scene, width, height)
    drawing = run.game.console.draw(scene).rstrip("\n").split("\n")
    return [[(part[0], part[1]) for part in to_formatted_text(ANSI(line))] for line in drawing]


def _message(session: Session, controls: Controls) -> str:
    run = session.run
    if controls.reviewing:
        return controls.reviewing.showing.text
    if notices := run.folder.take_notices():
        session.said = "\n".join([session.said, *notices]).strip()
    showing, status = run.showing, run.play.status
    if showing.at:
        return f"({showing.at}/{showing.step_count}) {showing.text}"
    lead = scenes.message_lead(run)
    if lead and showing.text and status.over:
        lead = f"{lead.removesuffix('.')}. {showing.text}"
    elif showing.text:
        lead = f"{lead}\n{showing.text}".strip()
    return "\n".join(filter(None, [lead, *session.remarks, session.said]))


def _foot(session: Session, controls: Controls, width: int) -> Line:
    run, sheet = session.run, session.sheet
    if isinstance(sheet, Prompt):
        text = printable(f"{sheet.question} {sheet.typed}")[-max(width - 2, 1) :]
        return [(STRONG, text), (CHOSEN, " ")]
    if session.worker.busy_with(*CANCELLABLE):
        percent = "" if session.percent is None else f" {session.percent}%"
        return plain(f"Working{percent}   Esc cancels", STRONG)
    if sheet:
        return plain(sheet.keys, MUTED)
    showing = controls.reviewing.showing if controls.reviewing else run.showing
    keys = [f"Enter {controls.suggestion.label}"] if controls.suggestion else []
    keys += [". why"] if showing.step_count else []
    if controls.reviewing:
        return plain(
            "   ".join([*keys, *["Arrows notes"] * controls.reviewing.has_notes, "Esc back"]), MUTED
        )
    if run.play.status.over:
        keys += ["n new", "r again", "v review"]
    elif run.game.grid and controls.board:
        flags = run.game.grid.tile(run.play.state, *controls.board.cursor).other_request
        keys += ["Space play", *["f flag"] * bool(flags)]
        keys += [
            f"{key_of(one)} {one.label.lower()}" for one in run.game.actions if one.icon and one.key
        ]
    else:
        keys += ["Arrows move" if run.game.console.arrows else "Enter type a move"]
    text = "  ".join([*keys, "m menu", "? help", "q quit"])
    words = controls.board.words if controls.board and not run.play.paused else ""
    fits = len(text) + len(words) + 2 <= width
    return plain(text, MUTED) + plain(words.rjust(width - len(text) - 1) * fits)
