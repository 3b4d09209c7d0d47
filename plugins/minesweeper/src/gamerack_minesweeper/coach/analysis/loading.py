"""Load a position from whatever the player has: text, a file or a picture."""

import re
from base64 import b64decode
from typing import NamedTuple

from gamerack.api import Context, Offer, Refused, Reply, decode_text, printable
from gamerack_minesweeper.board.grid import grid_of
from gamerack_minesweeper.board.reading import Reading, Sides, Snag, parse_sides
from gamerack_minesweeper.coach.shown import games_like
from gamerack_minesweeper.formats.boards import names_a_file, unquoted
from gamerack_minesweeper.formats.corners import Corners, NoBoardError, parse_corners
from gamerack_minesweeper.formats.files import MAX_PICTURE_BYTES, is_a_picture, read_bytes
from gamerack_minesweeper.formats.positions import MAX_POSITION_BYTES, parse_seen
from gamerack_minesweeper.language import narrowed, number, tr
from gamerack_minesweeper.rules import editor
from gamerack_minesweeper.solver.odds.frontier import Check, never_cancel

_EXTRA = "gamerack-minesweeper[pictures]"
_OVERRIDE = r"(?i)\s(bombs|open|corners|pick)=(\S{1,60})$"


class Overrides(NamedTuple):
    """What the player says about a position, in place of what its file or picture says."""

    bombs: int | None = None
    open: Sides | None = None
    corners: Corners | None = None
    pick: int = 1  # which of a picture's boards


def seen_in(
    data: bytes, overrides: Overrides, check: Check = never_cancel, earlier: Reading | None = None
) -> Reading:
    """Read a position from a file's content, perhaps of an `earlier` one's game. Raises Refused."""
    limit = MAX_PICTURE_BYTES if is_a_picture(data) else MAX_POSITION_BYTES
    if len(data) > limit:
        raise Refused(tr("the file is over the limit of {size} KB", size=number(limit // 1024)))
    if is_a_picture(data):
        seen = _in_picture(data, overrides, check)
    elif overrides.corners:
        raise Refused(tr("it is not a picture, so it has no corners to mark"))
    else:
        seen = parse_seen(decode_text(data))
    try:
        seen = seen.carrying_on(earlier) if earlier else seen
        seen = seen if overrides.open is None else seen.with_open(overrides.open)
        return seen if overrides.bombs is None else seen.with_total(overrides.bombs)
    except ValueError as error:
        raise Refused(str(error)) from None


def _pasted_picture(text: str) -> bytes | None:
    """Give the picture in a `data:` link, which is how the window passes one that has no file."""
    kind, _, content = text.partition(",")
    if not (kind.startswith("data:image/") and kind.endswith(";base64")):
        return None
    try:
        return b64decode(content)
    except ValueError:
        raise Refused(tr("the picture is damaged or cut short")) from None


def _in_picture(data: bytes, overrides: Overrides, check: Check) -> Reading:
    try:
        from gamerack_minesweeper.pictures.reading import read_picture
    except ModuleNotFoundError:
        raise Refused(
            tr("reading a picture needs NumPy and Pillow: install {package}", package=_EXTRA)
        ) from None
    return read_picture(data, overrides.corners, check, overrides.pick)


def open_position(text: str, context: Context, earlier: Reading | None = None) -> Reply:
    """Open a file or a pasted position. Any of the overrides may follow it."""
    source, overrides = _parted(text)
    picture = _pasted_picture(source)
    is_file = picture is None and names_a_file(source)
    source = source if is_file else narrowed(source)
    if is_file:
        name, data = source, read_bytes(source, MAX_PICTURE_BYTES)
    elif picture is None:  # on one line, as at a prompt, spaces part the rows
        name, data = (
            source[:40],
            (source if "\n" in source else "\n".join(source.split())).encode(errors="replace"),
        )
    else:
        name, data = tr("The clipboard"), picture
    try:
        seen = seen_in(data, overrides, context.check, earlier)
    except NoBoardError:
        if overrides.corners:
            raise Refused(
                tr(
                    "The cells between those corners could not be counted. "
                    "Give the columns and rows too."
                )
            ) from None
        if not context.in_console:  # the window shows the picture there, to mark the board in
            return Reply(setup=f"{editor.blank(grid_of(9, 9), 0)} snag={Snag.NO_BOARD}")
        said = tr(
            "No Minesweeper board with a number on it was found in {file}. If it has one, add "
            "where it is: corners=LEFT,TOP,RIGHT,BOTTOM.",
            file=name,
        )
        raise Refused(printable(said)) from None
    except Refused as error:
        raise Refused(printable(f"{name}: {error}")) from None
    setup = editor.setup_of(seen)
    if not any(games_like(seen.position, context)):
        return Reply(setup=setup)
    if context.has_cursor:  # a script at the console expects no question
        cost = tr(
            "These are the numbers of a game that you have yet to finish. If you analyse them, "
            "that game counts as assisted, and cannot set a record."
        )
        raise Refused(cost, offers=[Offer(label=tr("Analyse them"), setup=setup)])
    told = tr("These are the numbers of a game that you have yet to finish, so it is now assisted.")
    return Reply(setup=setup, message=told)


def _parted(text: str) -> tuple[str, Overrides]:
    overrides = Overrides()
    try:
        while match := re.search(_OVERRIDE, narrowed(text[-80:])):
            text, key, value = text[: -len(match[0])].rstrip(), match[1].lower(), match[2]
            if key == "open":
                overrides = overrides._replace(open=parse_sides(value))
            elif key == "corners":
                overrides = overrides._replace(corners=parse_corners(value))
            elif key == "pick":
                if not re.fullmatch("[1-9]", value):
                    raise ValueError(tr("the board to pick is a number, such as pick=2"))
                overrides = overrides._replace(pick=int(value))
            elif re.fullmatch("[0-9]{1,9}", value):
                overrides = overrides._replace(bombs=int(value))
            else:
                raise ValueError(tr("the bomb total is a number, such as bombs=99"))
    except ValueError as error:
        raise Refused(tr("That cannot be used: {cause}.", cause=error)) from None
    return unquoted(text), overrides
