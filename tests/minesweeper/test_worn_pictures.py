"""Boards that are cropped, padded, scaled and scribbled on: no cell is wrongly called safe."""

from random import Random
from typing import NamedTuple

import pytest
from PIL import ImageDraw, ImageOps

from gamerack.api import Refused
from gamerack_minesweeper.board.grid import cells_of, has
from gamerack_minesweeper.board.reading import Side
from gamerack_minesweeper.coach.analysis.findings import findings_of
from gamerack_minesweeper.pictures.reading import read_picture
from support.photos import LOOKS, HalfPlayed, drawn, float_a_button, point_at, saved

SIDE, MARGIN, BATCH = 32, 40, 12


class Worn(NamedTuple):
    game: HalfPlayed
    content: bytes
    origin: tuple[float, float]  # where the whole board's first cell would begin
    pitch: float
    cut: set[Side]  # the sides at which some cells are gone


def scribble(image, random):
    x, y, draw = (
        random.uniform(0, image.width),
        random.uniform(0, image.height),
        ImageDraw.Draw(image, "RGBA"),
    )
    match random.randrange(5):
        case 0 | 1:
            point_at(image, x, y, random.uniform(18, 34))
        case 2:
            line = [(x + random.uniform(-50, 50), y + random.uniform(-50, 50)) for _ in range(3)]
            draw.line(line, random.choice(["red", "blue", "black"]), random.randint(2, 4))
        case 3:
            draw.ellipse((x, y, x + 60, y + 50), random.choice([None, "#ff06"]), "red", 3)
        case 4:
            float_a_button(image, x, y, random.uniform(20, 40))


def worn(seed):
    random = Random(seed)
    game = HalfPlayed(seed, 14, 11, 28, clicks=random.choice([2, 5, 10, 30]))
    image = drawn(game.rows, MARGIN, SIDE, random.choice(LOOKS), frame=random.random() < 0.6)

    def cut():
        """Leave a side whole, or cut it between two cells, or near there, or anywhere."""
        past = random.choice([0, 0, random.uniform(-0.2, 0.2), random.random()])
        return random.choice([0, 1, 1]) * round(MARGIN + SIDE * (random.randint(1, 3) - past))

    left, top, *_ = cuts = [cut() for _ in range(4)]
    image = ImageOps.crop(image, tuple(cuts))
    for _ in range(random.choice([0, 1, 2, 3])):
        scribble(image, random)
    wide, high = random.choice([(0, 0), (60, 60), (60, 60), (0, 90), (90, 0), (12, 12)])
    page = random.choice(["white", "black", "#36393f", "#c0c0c0"])
    image = ImageOps.expand(image, (wide, high, wide, high), page)
    scale = random.choice([1, random.uniform(0.6, 1.3)])
    content = random.choice([saved(image, "PNG", scale), saved(image, "JPEG", scale, quality=75)])
    origin = (MARGIN - left + wide) * scale, (MARGIN - top + high) * scale
    return Worn(
        game,
        content,
        origin,
        SIDE * scale,
        {side for side, by in zip(Side, cuts, strict=True) if by > MARGIN + SIDE / 2},
    )


def true_cell(picture, seen, cell):
    """Give the cell of the whole board that is at the middle of one that was read."""
    (left, top, right, bottom), (row, column) = seen.box, seen.grid.row_column(cell)
    x = left + (column + 0.5) * (right - left) / seen.grid.width - picture.origin[0]
    y = top + (row + 0.5) * (bottom - top) / seen.grid.height - picture.origin[1]
    row, column, grid = int(y // picture.pitch), int(x // picture.pitch), picture.game.board.grid
    return grid.cell(row, column) if 0 <= row < grid.height and 0 <= column < grid.width else None


@pytest.mark.parametrize(
    "batch", [*range(5), *(pytest.param(batch, marks=pytest.mark.long) for batch in range(5, 50))]
)
def test_no_cell_is_wrongly_called_safe(batch):
    answered = 0
    for seed in range(batch * BATCH, (batch + 1) * BATCH):
        picture = worn(seed)
        try:
            seen = read_picture(picture.content)
        except Refused:
            continue
        findings, board = findings_of(seen), picture.game.board
        assert picture.cut <= seen.open or seen.snag, seed
        assert not (findings.safe | findings.bombs) & seen.unsure, seed
        for cell in (true_cell(picture, seen, one) for one in cells_of(findings.safe)):
            assert cell is not None and not has(board.bombs, cell), seed
            row, column = board.grid.row_column(cell)
            assert picture.game.rows[row][column] == "H", seed
        answered += bool(findings.safe)
    assert answered >= BATCH / 2  # or never answering would pass
