"""The ways to open an analysis board."""

import re

from gamerack.api import Context, Refused, Reply, printable
from gamerack_minesweeper.board.crop import parse_sides
from gamerack_minesweeper.coach.analysis.loading import Told, pasted_picture, seen_in
from gamerack_minesweeper.formats.boards import names_a_file, unquoted
from gamerack_minesweeper.formats.corners import NoBoardError, parse_corners
from gamerack_minesweeper.formats.files import MAX_PICTURE_BYTES, read_bytes
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.rules import editor

_TOLD = r"(?i)\s(bombs|open|corners)=(\S{1,60})$"


def open_position(text: str, context: Context) -> Reply:
    """Open a file or a pasted position. `bombs=`, `open=` and `corners=` may follow it."""
    source, told = _parted(text)
    picture = pasted_picture(source)
    is_file = picture is None and names_a_file(source)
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
        return Reply(setup=editor.setup_of(seen_in(data, told, context.check)))
    except NoBoardError:
        if not context.in_console:  # the window sees that nothing was opened, and offers corners
            return Reply(
                message=tr("No Minesweeper board with a number on it was found in the picture.")
            )
        said = tr(
            "No Minesweeper board with a number on it was found in {file}. If it has one, add "
            "where it is: corners=LEFT,TOP,RIGHT,BOTTOM,COLUMNSxROWS.",
            file=name,
        )
        raise Refused(printable(said)) from None
    except Refused as error:
        raise Refused(printable(f"{name}: {error}")) from None


def _parted(text: str) -> tuple[str, Told]:
    told = Told()
    try:
        while match := re.search(_TOLD, text[-80:]):
            text, key, value = text[: -len(match[0])].rstrip(), match[1].lower(), match[2]
            if key == "open":
                told = told._replace(open=parse_sides(value))
            elif key == "corners":
                told = told._replace(corners=parse_corners(value))
            elif re.fullmatch("[0-9]{1,9}", value):
                told = told._replace(bombs=int(value))
            else:
                raise ValueError(tr("the bomb total is a number, such as bombs=99"))
    except ValueError as error:
        raise Refused(tr("That cannot be used: {cause}.", cause=error)) from None
    return unquoted(text), told
