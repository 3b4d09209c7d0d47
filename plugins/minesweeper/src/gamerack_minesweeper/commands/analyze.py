"""`analyze`: the odds of positions in files and pictures, and the best cell to reveal."""

import json
import sys
import textwrap
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from gamerack.api import Context, Refused
from gamerack_minesweeper.board.grid import Cell, Mask, cells_of
from gamerack_minesweeper.board.reading import ALL_SIDES, Reading, in_order, parse_sides, sides_text
from gamerack_minesweeper.board.words import percent
from gamerack_minesweeper.coach.analysis import comment
from gamerack_minesweeper.coach.analysis.doubts import doubt_of, likely_safe, resting_on_unsure
from gamerack_minesweeper.coach.analysis.findings import Findings, analyse, hint_of
from gamerack_minesweeper.coach.analysis.loading import Overrides, seen_in
from gamerack_minesweeper.coach.analysis.loss import loss_in
from gamerack_minesweeper.coach.hints import as_json
from gamerack_minesweeper.commands.arguments import positive
from gamerack_minesweeper.formats.corners import NoBoardError, parse_corners
from gamerack_minesweeper.formats.files import MAX_PICTURE_BYTES, read_bytes, source_name
from gamerack_minesweeper.formats.odds_table import certainty_table, odds_table
from gamerack_minesweeper.language import to_print, tr
from gamerack_minesweeper.rules.editor import marks_of
from gamerack_minesweeper.solver.guessing.guess import best_cell
from gamerack_minesweeper.solver.odds.chances import ImpossibleError

Parsed = TypeVar("Parsed")

_COLUMNS = 80


class _Analysis(NamedTuple):
    seen: Reading
    findings: Findings
    best: Cell | None  # None if not asked for, if there are no odds, or if only bombs are left

    def names(self, cells: Mask) -> list[str]:
        return [self.seen.grid.name(cell) for cell in cells_of(cells)]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="+",
        help=tr(
            "a screenshot, a .mine file, a typed grid or a console screen; - reads standard input"
        ),
    )
    parser.add_argument(
        "--json", action="store_true", help=tr("print a line of JSON for each file")
    )
    parser.add_argument(
        "--odds-only", action="store_true", help=tr("skip the search for a best cell")
    )
    parser.add_argument(
        "--hint", action="store_true", help=tr("add the hint, which reads the flags")
    )
    parser.add_argument("--bombs", metavar="N", type=positive, help=tr("the board's bomb total"))
    parser.add_argument(
        "--open",
        metavar="SIDES",
        type=_argument(parse_sides),
        # Translators: left,top and all and none are typed, and stay English.
        help=tr("the sides past which the board goes on: left,top or all or none"),
    )
    parser.add_argument(
        "--corners",
        metavar="BOX",
        type=_argument(parse_corners),
        help=tr("where the cells are in a picture: LEFT,TOP,RIGHT,BOTTOM[,COLUMNSxROWS]"),
    )
    parser.add_argument(
        "--pick",
        metavar="N",
        type=positive,
        default=1,
        help=tr("which board to read, in a picture that has several"),
    )


def _argument(parse: Callable[[str], Parsed]) -> Callable[[str], Parsed]:
    def read(text: str) -> Parsed:
        try:
            return parse(text)
        except ValueError as error:
            raise ArgumentTypeError(str(error)) from None

    return read


def run(args: Namespace) -> int:
    status, gap = 0, ""
    for source in args.files:
        try:
            analysis = _analyze(
                source,
                Overrides(args.bombs, args.open, args.corners, args.pick),
                args.odds_only,
                args.context,
            )
        except Refused as error:
            status = 1
            if args.json:
                print(json.dumps({"file": source, "error": str(error)}))
            else:
                print(f"gamerack: {error}", file=sys.stderr)
            continue
        if args.json:
            facts = {"file": source, **_as_json(analysis)}
            if args.hint:
                found = hint_of(analysis.findings)
                facts["hint"] = found and as_json(found.position, found.found)
            print(json.dumps(facts))
        else:
            heading = f"{gap}{source_name(source)}\n" if len(args.files) > 1 else ""
            print(heading + to_print(_as_text(analysis)))
            if args.hint and not analysis.seen.snag:
                print(to_print(_hint_text(analysis.findings)))
            gap = "\n"
    return status


def _analyze(source: str, told: Overrides, odds_only: bool, context: Context) -> _Analysis:
    data, name = read_bytes(source, MAX_PICTURE_BYTES), source_name(source)
    try:
        findings = analyse(seen := seen_in(data, told), context)
    except NoBoardError as error:
        # Translators: {cause} says that no board was found in a picture. "One" is a board.
        refusal = tr("{file}: {cause}; if it has one, --corners says where", file=name, cause=error)
        if told.corners:
            refusal = tr(
                "{file}: the cells between those corners could not be counted; "
                "add the columns and rows",
                file=name,
            )
        raise Refused(refusal) from None
    except Refused as error:
        raise Refused(f"{name}: {error}") from None
    except ImpossibleError as error:
        refusal = tr("{file}: the position is impossible: {cause}", file=name, cause=error)
        raise Refused(refusal) from None
    position, odds, best = findings.seen.position, findings.odds, None
    if odds and not odds_only and odds.bombs != position.hidden:
        best = findings.safest if seen.unsure else best_cell(position, odds)
    return _Analysis(seen, findings, best)


def _as_json(analysis: _Analysis) -> dict[str, object]:
    seen, findings, best = analysis
    name, odds = seen.grid.name, findings.odds
    answer: dict[str, object] = {
        "probabilities": odds and {name(cell): chance for cell, chance in odds.chances.items()},
        "safe": analysis.names(findings.safe),
        "bombs": analysis.names(findings.bombs),
        "best": None if best is None else name(best),
        "exact": findings.exact,
        "walls": in_order(ALL_SIDES - seen.open),
    }
    if seen.photo:
        doubt, loss = doubt_of(seen, findings), loss_in(seen)
        answer["likely_safe"] = analysis.names(likely_safe(seen, findings))
        answer["rests_on_unsure"] = analysis.names(resting_on_unsure(seen, findings))
        answer["question"] = doubt and doubt.text
        answer["no_answer"] = seen.snag
        answer["lost"] = loss and {
            "avoidable": loss.was_avoidable,
            "safe": analysis.names(loss.before.safe),
        }
        answer["read"] = {
            "rows": marks_of(seen),
            "unsure": analysis.names(seen.unsure),
            "open": in_order(seen.open),
            "bombs": seen.position.bomb_total or None,
            "box": seen.box,
            "boards": seen.pick[1],
        }
    return answer


def _as_text(analysis: _Analysis) -> str:
    seen, findings, best = analysis
    position, odds = findings.seen.position, findings.odds
    if seen.snag:
        advice = tr("A sharper picture may help, or --corners to say where the cells are.")
        return "\n".join(map(_wrapped, [comment.SNAGS[seen.snag], *_about_picture(seen), advice]))
    lines = [
        odds_table(position, odds)
        if odds
        else certainty_table(seen.position, findings.safe, findings.bombs)
    ]
    safe, bombs = (" ".join(analysis.names(cells)) for cells in (findings.safe, findings.bombs))
    proven = [
        tr("Safe: {cells}", cells=safe) if safe else tr("Safe: none proven"),
        tr("Bombs: {cells}", cells=bombs) if bombs else tr("Bombs: none proven"),
    ]
    lines += [_wrapped(line, indent="  ") for line in proven]
    if best is not None and odds:
        name, chance = seen.grid.name(best), percent(odds.chances[best])
        lines.append(
            tr("Best: {cell} (safe)", cell=name)
            if odds.safe
            else tr("Best: {cell} ({chance} chance of a bomb)", cell=name, chance=chance)
        )
    said = []
    if loss := loss_in(seen):
        said.append(loss.words(hint_of(loss.before) if loss.was_avoidable else None))
    said += [*_about_picture(seen), comment.about_sides(seen)]
    said += [] if odds else [comment.about_odds(seen)]
    if doubt := doubt_of(seen, findings):
        said.append(doubt.words)
        if (sides := doubt.if_so.open) != seen.open:
            # Translators: it follows a question such as "Is this the board's left edge?"
            said.append(tr("To answer yes, add --open {sides}.", sides=sides_text(sides)))
    return "\n".join([*lines, *map(_wrapped, said)])


def _about_picture(seen: Reading) -> list[str]:
    """Say which part of a picture was read, and what is unsure in it."""
    if not seen.box:
        return []
    left, top, right, bottom = seen.box
    said = [
        tr(
            "The cells were read from {left},{top} to {right},{bottom} in the picture.",
            left=left,
            top=top,
            right=right,
            bottom=bottom,
        )
    ]
    if seen.pick[1] > 1:
        advice = tr("For the next, add --pick {next}.", next=seen.next_pick)
        said += [comment.about_pick(seen), advice]
    return [*said, *comment.about_unsure(seen)]


def _wrapped(text: str, indent: str = "") -> str:
    """Break a text into lines, and indent all but the first."""
    if text.isascii():
        return textwrap.fill(text, _COLUMNS, subsequent_indent=indent)
    from rich.console import Console
    from rich.text import Text

    lines = Text(text).wrap(Console(), _COLUMNS - len(indent))  # a character may be two wide
    return f"\n{indent}".join(line.plain.rstrip() for line in lines)


def _hint_text(findings: Findings) -> str:
    if (found := hint_of(findings)) is None:
        if findings.odds:
            return tr("Hint: only bombs are left.")
        if findings.seen.unsure:
            return tr("Hint: {hint}", hint=comment.nothing_safe(findings))
        return tr("Hint: the numbers alone prove no cell safe.")
    hint = tr("Hint: {hint}", hint=found.reply.message)
    return "\n  ".join([hint, *(step.text for step in found.reply.steps)])
