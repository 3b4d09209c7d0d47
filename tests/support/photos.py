"""Pictures of boards whose position is known, and the ways in which pictures get worn."""

import io
import math
import shutil
import time
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageGrab, ImageOps

from gamerack_minesweeper.board.grid import cells_of, grid_of, has, mask_of
from gamerack_minesweeper.board.layout import Board
from gamerack_minesweeper.board.position import position_of
from gamerack_minesweeper.formats.game_id import write_id
from gamerack_minesweeper.formats.positions import mine_text
from support.display import running, xdotool

SGT_MINES = shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")


class HalfPlayed:
    """A random board on which some cells are revealed and some are flagged."""

    def __init__(self, seed, width=16, height=12, bombs=36, clicks=None):
        random, grid = Random(seed), grid_of(width, height)
        cells = list(cells_of(grid.full))
        bombs = mask_of(random.sample(cells, bombs))
        blanks = grid.blanks(bombs)
        start = random.choice(list(cells_of(blanks)))
        self.board, self.reveals = Board(grid, bombs, start), [start]
        revealed = grid.flood(1 << start, blanks)
        for _ in range(grid.area // 5 if clicks is None else clicks):
            self.reveals.append(
                random.choice(list(cells_of(grid.grow(revealed) & ~revealed & ~bombs or revealed)))
            )
            revealed |= grid.flood(1 << self.reveals[-1], blanks)
        self.flags = [
            cell
            for cell in cells_of(bombs)
            if has(grid.grow(revealed), cell) and random.random() < 0.5
        ]
        self.rows = mine_text(position_of(grid, bombs, revealed, mask_of(self.flags))).split()[1:]


def sgt_photo(env, game, folder):
    """The whole screen, with Simon Tatham's Mines showing this game."""
    grid = game.board.grid
    shape, _, layout = write_id(game.board).partition(":")
    moves = [
        "{0}{2},{1}".format(verb, *grid.row_column(cell))
        for verb, cells in (("O", game.reveals[1:]), ("F", game.flags))
        for cell in cells
    ]
    shape += f"n{game.board.bombs.bit_count()}"
    fields = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        *(("VERSION", "1"), ("GAME", "Mines"), ("PARAMS", shape), ("CPARAMS", shape)),
        *(("DESC", layout), ("NSTATES", "2"), ("STATEPOS", "2"), ("MOVE", ";".join(moves))),
    ]
    saved = folder / "mines.sav"
    saved.write_text("".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields))
    with running([SGT_MINES, saved], env):
        xdotool(env, "search", "--sync", "--onlyvisible", "--name", "^Mines$")
        return still_screen(env)


def still_screen(env):
    """The screen, once something is drawn on it and it has stopped changing."""
    last, deadline = None, time.monotonic() + 30
    while True:
        time.sleep(0.3)
        now = ImageGrab.grab(xdisplay=env["DISPLAY"]).convert("RGB")
        below_the_clock = 0, 70, *now.size
        if (
            last
            and now.crop(below_the_clock) == last.crop(below_the_clock)
            and not now.getcolors(30)
        ):
            return now
        assert time.monotonic() < deadline
        last = now


def saved(image, kind="PNG", scale=1.0, **options):
    size = round(image.width * scale), round(image.height * scale)
    image.resize(size, Image.Resampling.LANCZOS).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


class Look(NamedTuple):
    hidden: str
    revealed: str
    line: str
    style: str = "lines"


LOOKS = [
    Look("#79b", "#eee", "#999"),
    Look("#c0c0c0", "#c0c0c0", "#808080", "bevel"),
    Look("#4a5568", "#1a202c", "#2d3748", "round"),
    Look("#aad751", "#e5c29f", "", "chequer"),
]


def drawn(rows, margin=40, side=32, look=LOOKS[0], frame=True):
    """A plain picture of some rows, for tests that need no screen. The frame is in the margin."""
    width, height = len(rows[0]) * side, len(rows) * side
    image = Image.new("RGB", (width + 2 * margin, height + 2 * margin), "#334")
    draw = ImageDraw.Draw(image)
    if frame:
        near = margin - side // 3
        draw.rectangle((near, near, image.width - near - 1, image.height - near - 1), "#a86")
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            cell = _cell(mark, side, look, is_odd=(row + column) % 2)
            image.paste(cell, (margin + column * side, margin + row * side))
    return image


@cache
def _cell(mark, side, look, is_odd):
    ground, last, unit = look.hidden if mark in "HF" else look.revealed, side - 1, side / 32
    draw = ImageDraw.Draw(cell := Image.new("RGB", (side, side), ground))
    if look.style == "lines":
        draw.rectangle((0, 0, last, last), ground, look.line)
    elif look.style == "round":
        draw.rectangle((0, 0, last, last), look.line)
        draw.rounded_rectangle((2, 2, last - 2, last - 2), 5, ground)
    elif look.style == "bevel" and mark in "HF":
        draw.line((0, last, 0, 0, last, 0), "white", round(7 * unit))
        draw.line((0, last, last, last, last, 0), look.line, round(7 * unit))
    elif look.style == "bevel":
        draw.line((0, last, 0, 0, last, 0), look.line, 3)
    elif is_odd:
        cell.paste(cell.point(lambda level: level - 10))
    ink = "navy" if sum(ImageColor.getrgb(look.revealed)) > 300 else "lightblue"
    if mark == "F":
        draw.polygon([at * unit for at in (11, 6, 25, 12, 11, 18)], "red")
        draw.line([at * unit for at in (11, 6, 11, 26)], "black", 2)
    elif mark == "M":
        draw.ellipse([at * unit for at in (8, 8, 24, 24)], "black")
        for spike in ((16, 4, 16, 28), (4, 16, 28, 16), (8, 8, 24, 24), (8, 24, 24, 8)):
            draw.line([at * unit for at in spike], "black", 2)
    elif mark not in "0H":
        draw.text(
            (side / 2, side / 2), mark, ink, anchor="mm", font_size=24 * unit, stroke_width=0.5
        )
    return cell


def typed(rows, hidden, blank):
    """Some rows as a terminal shows them: signs and digits, with no lines between them."""
    image = Image.new("RGB", (len(rows[0]) * 24 + 96, len(rows) * 26 + 104), "#111")
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            place, sign = (
                (60 + 24 * column, 65 + 26 * row),
                {"H": hidden, "0": blank}.get(mark, mark),
            )
            ImageDraw.Draw(image).text(place, sign, "#ddd", anchor="mm", font_size=21)
    return image


def point_at(image, x, y, height=26):
    """Draw a mouse pointer with its tip at a place."""
    shape = (0, 0), (0, 17), (4, 13), (7, 19), (9, 18), (7, 12), (12, 12)
    points = [(x + a * height / 19, y + b * height / 19) for a, b in shape]
    ImageDraw.Draw(image).polygon(points, "white", "black")


def float_a_button(image, x, y, radius):
    draw = ImageDraw.Draw(image)
    draw.ellipse((x - radius, y - radius, x + radius, y + radius), "#e91e63")
    draw.text((x, y), "+", "white", anchor="mm", font_size=radius * 1.4)


def side_by_side(one, other):
    image = Image.new("RGB", (one.width + 17 + other.width, max(one.height, other.height)), "white")
    image.paste(one)
    image.paste(other, (one.width + 17, 0))
    return image


def photographed(image, turn, lean, seed=0):
    """As a camera sees a screen: turned by some degrees, with one side further off, and grainy."""
    image = ImageOps.expand(image, max(image.size) // 6, "#222")
    (width, height), angle = image.size, math.radians(turn)
    cos, sin, to_middle = math.cos(angle), math.sin(angle), np.eye(3)
    to_middle[:2, 2] = -width / 2, -height / 2
    camera = np.array([[cos, -sin, 0], [sin, cos, 0], [lean / width, lean / height / 2, 1]])
    terms = np.linalg.inv(to_middle) @ camera @ to_middle
    terms = (terms / terms[2, 2]).ravel()[:8].tolist()
    image = image.transform(
        image.size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BICUBIC
    )
    levels = (
        np.asarray(image.filter(ImageFilter.GaussianBlur(0.7)))
        * np.linspace(0.8, 0.95, width)[:, None]
    )
    levels += np.random.default_rng(seed).normal(8, 3, levels.shape)
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))
