"""How often pictures are read rightly, against labels.

python tests/benchmarks/picture_accuracy.py LABELS.json

The file lists pictures that lie beside it. Each entry has `file`, `repo`, `kind`, `rows` in the
marks of a `.mine` file, and `walls`: the sides at which the board truly ends.
"""

import argparse
import json
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

from gamerack.api import Refused
from gamerack_minesweeper.board.grid import cells_of
from gamerack_minesweeper.board.position import position_of_marks
from gamerack_minesweeper.board.reading import ALL_SIDES, Reading
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.coach.analysis.findings import findings_of
from gamerack_minesweeper.pictures.reading import read_picture
from gamerack_minesweeper.rules.editor import marks_of
from gamerack_minesweeper.solver.odds.chances import ImpossibleError


def by_place(rows, down=0, right=0):
    return {(y + down, x + right): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}


def places(seen, cells, down=0, right=0):
    return {(y + down, x + right) for y, x in map(seen.grid.row_column, cells_of(cells))}


def alignment(seen, rows):
    """Give the most numbers that agree with the label, and the shift at which they do."""
    truth, read = by_place(rows), by_place(marks_of(seen))
    numbers = [(y, x, mark) for (y, x), mark in read.items() if mark in "12345678"]
    shifts = product(
        range(1 - seen.grid.height, len(rows)), range(1 - seen.grid.width, len(rows[0]))
    )
    return max(
        (sum(truth.get((y + down, x + right)) == mark for y, x, mark in numbers), (down, right))
        for down, right in shifts
    )


def proven_safe(label):
    """Give the places that the label proves safe, or None if it is not possible."""
    rows = label["rows"]
    position, shown_bombs = position_of_marks(Shape(len(rows[0]), len(rows), 0), rows)
    truth = Reading(position, shown_bombs, ALL_SIDES - set(label["walls"]))
    try:
        return places(truth, findings_of(truth).safe)
    except ImpossibleError:
        return None


def judged(data, label):
    """Give a picture's grade, and the cells called safe that its label does not prove so."""
    try:
        first = read_picture(data)
    except Refused:
        return "refused", 0
    others = (read_picture(data, pick=at) for at in range(2, first.pick[1] + 1))
    seen = max([first, *others], key=lambda one: alignment(one, label["rows"])[0])
    if seen.snag:
        return "refused", 0
    _, shift = alignment(seen, label["rows"])
    truth, read = by_place(label["rows"]), by_place(marks_of(seen), *shift)
    wrong = {at for at in truth | read if truth.get(at) != read.get(at)}
    false_walls = ALL_SIDES - seen.open - set(label["walls"])
    proven, called = proven_safe(label), places(seen, findings_of(seen).safe, *shift)
    wrongly_safe = len(called - (proven or set()))
    if false_walls or wrong - places(seen, seen.unsure, *shift):
        return "wrong without saying so", wrongly_safe
    return "wrong only in unsure cells" if wrong else "perfect", wrongly_safe


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("labels", type=Path)
    path = parser.parse_args().labels
    counts, projects = defaultdict(Counter), defaultdict(set)
    for label in json.loads(path.read_text("utf-8")):
        grade, wrongly_safe = judged((path.parent / label["file"]).read_bytes(), label)
        print(f"{label['file']}: {grade}; wrongly called safe: {wrongly_safe}")
        for kind in (label["kind"], "all"):
            counts[kind].update(
                {"pictures": 1, grade: 1, "cells wrongly called safe": wrongly_safe}
            )
            projects[kind].add(label["repo"])
    for kind, counted in sorted(counts.items()):
        print(f"{kind}, from {len(projects[kind])} projects: {dict(counted)}")


if __name__ == "__main__":
    main()
