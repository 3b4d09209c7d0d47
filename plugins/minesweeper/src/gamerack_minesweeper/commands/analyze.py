"""`analyze`: the odds of positions in files, and the best cell to reveal."""

import json
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from typing import NamedTuple

from gamerack.api import Refused, decode_text
from gamerack_minesweeper.board.grid import Mask, cells_of
from gamerack_minesweeper.board.position import Position
from gamerack_minesweeper.board.words import percent
from gamerack_minesweeper.coach.hints import answer, as_json
from gamerack_minesweeper.formats.files import read_bytes, source_name
from gamerack_minesweeper.formats.odds_table import odds_table
from gamerack_minesweeper.formats.positions import MAX_POSITION_BYTES, parse_seen
from gamerack_minesweeper.solver.explaining.hints import hint
from gamerack_minesweeper.solver.guessing.guess import best_cell
from gamerack_minesweeper.solver.odds.chances import ImpossibleError, Odds, odds


class _Analysis(NamedTuple):
    position: Position
    odds: Odds
    best: int | None  # None if not asked for, or if only bombs are left
    shown_bombs: Mask

    def names(self, cells: int) -> list[str]:
        return [self.position.grid.name(cell) for cell in cells_of(cells)]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="+",
        help="a .mine file or a pasted console screen; - reads standard input",
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    parser.add_argument("--odds-only", action="store_true", help="skip the search for a best cell")
    parser.add_argument("--hint", action="store_true", help="add the hint, which reads the flags")


def run(args: Namespace) -> int:
    status, gap = 0, ""
    for source in args.files:
        try:
            analysis = _analyze(source, args.odds_only)
        except Refused as error:
            status = 1
            if args.json:
                print(json.dumps({"file": source, "error": str(error)}))
            else:
                print(f"gamerack: {error}", file=sys.stderr)
            continue
        if args.json:
            print(
                json.dumps(
                    {
                        "file": source,
                        **_as_json(analysis),
                        **(_hint_json(analysis) if args.hint else {}),
                    }
                )
            )
        else:
            heading = f"{gap}{source_name(source)}\n" if len(args.files) > 1 else ""
            print(heading + _as_text(analysis))
            if args.hint:
                print(_hint_text(analysis))
            gap = "\n"
    return status


def _analyze(source: str, odds_only: bool) -> _Analysis:
    data = read_bytes(source, MAX_POSITION_BYTES)
    try:
        position, shown_bombs = parse_seen(decode_text(data))
        found = odds(position, known_bombs=shown_bombs)
    except Refused as error:
        raise Refused(f"{source_name(source)}: {error}") from None
    except ImpossibleError as error:
        raise Refused(f"{source_name(source)}: the position is impossible: {error}") from None
    if odds_only or found.bombs == position.hidden:
        return _Analysis(position, found, None, shown_bombs)
    return _Analysis(position, found, best_cell(position, found), shown_bombs)


def _as_json(analysis: _Analysis) -> dict[str, object]:
    position, found, best, _ = analysis
    name = position.grid.name
    return {
        "probabilities": {name(cell): chance for cell, chance in found.chances.items()},
        "safe": analysis.names(found.safe),
        "bombs": analysis.names(found.bombs),
        "best": None if best is None else name(best),
        "exact": found.exact,
    }


def _as_text(analysis: _Analysis) -> str:
    position, found, best, _ = analysis
    lines = [odds_table(position, found)]
    for label, cells in (("Safe", found.safe), ("Bombs", found.bombs)):
        listed = " ".join(analysis.names(cells)) or "none proven"
        lines.append(textwrap.fill(f"{label}: {listed}", 80, subsequent_indent="  "))
    if best is not None:
        risk = f"{percent(found.chances[best])} chance of a bomb"
        lines.append(f"Best: {position.grid.name(best)} ({'safe' if found.safe else risk})")
    return "\n".join(lines)


def _hint_json(analysis: _Analysis) -> dict[str, object]:
    found = hint(analysis.position, shown_bombs=analysis.shown_bombs)
    return {"hint": found and as_json(analysis.position, found)}


def _hint_text(analysis: _Analysis) -> str:
    found = hint(analysis.position, shown_bombs=analysis.shown_bombs)
    if found is None:
        return "Hint: only bombs are left."
    reply = answer(analysis.position, found, None)
    return "\n  ".join([f"Hint: {reply.message}", *(step.text for step in reply.steps)])
