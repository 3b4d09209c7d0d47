"""Draw boards in skins that nobody has seen, for the picture reader to learn from."""

from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from blemishes import blemishes, worn
from symbols import SIZE, Colour, any_face, colour, font, ink_on, shifted, symbol

CELLS = 7  # along a board's side
# How often each kind is drawn. The reader's `glyphs.py` says what they are.
SHARES = dict(
    zip(
        "E123456780FMW?.S",
        [12, 5, 4, 4, 3, 2.5, 2, 1.2, 1.2, 2, 6, 5.5, 1.2, 1, 1.5, 2],
        strict=True,
    )
)
_MOST_COVERED = 0.3  # of a symbol, or of an empty cell's middle, that leaves it readable


class Hand(NamedTuple):
    """How a program sets its symbols on its cells."""

    stretch: float  # cells that are not square are read as if they were
    offset: tuple[float, float]
    tallest: float


def glyph(kind: str, ground: Colour, hand: Hand, random: Random) -> Image.Image:
    """Draw what stands on a cell at its size, with a clear background."""
    picture = symbol(kind, ground, random)
    height = SIZE * random.uniform(random.choice([0.18, 0.3, 0.3, 0.45]), hand.tallest)
    if kind == ".":
        height = random.uniform(4, 13) * min(2.2 * picture.height / picture.width, 1)
    width = height * picture.width / picture.height * random.uniform(0.85, 1.35) * hand.stretch
    size = max(round(min(width, SIZE * 0.9)), 3), max(round(height), 3)
    if kind != "." and random.random() < 0.22:  # pixel art
        rows = random.randint(8 if kind.isdigit() else 10, 14)
        columns = max(round(rows * size[0] / size[1] / hand.stretch), 5)
        coarse = picture.resize((columns, rows), Image.Resampling.BOX)
        alpha = coarse.getchannel("A")
        if np.mean(np.asarray(alpha) > 110) > 0.25:  # or its strokes are too thin to last
            coarse.putalpha(alpha.point([0] * 111 + [255] * 145))
        return coarse.resize(size, Image.Resampling.NEAREST)
    return picture.resize(size, Image.Resampling.BILINEAR)


def badged(drawn: Image.Image, ground: Colour, random: Random) -> Image.Image:
    """Put a symbol on a patch of its own, which is smaller than the cell."""
    drawn.thumbnail((SIZE - 26, SIZE - 26))
    width, height = (random.randint(side + 8, SIZE - 8) for side in drawn.size)
    badge, radius = Image.new("RGBA", (width, height)), random.choice([0, 0, 6, 20])
    ImageDraw.Draw(badge).rounded_rectangle((0, 0, width - 1, height - 1), radius, ground)
    badge.alpha_composite(drawn, ((width - drawn.width) // 2, (height - drawn.height) // 2))
    return badge


def tile(ground: Colour, between: Colour, random: Random) -> Image.Image:
    """Draw a cell with nothing on it: flat, lined, rounded, bevelled or glossy."""
    picture, last = Image.new("RGB", (SIZE, SIZE), ground), SIZE - 1
    draw, edge, by = ImageDraw.Draw(picture), random.randint(2, 9), random.uniform(15, 80)
    style = random.choice(["flat", "lines", "lines", "round", "round", "bevel", "bevel", "margin"])
    if style == "lines":
        ink = shifted(ground, random.choice([-by, -by, by, -255]))
        draw.line((0, last, 0, 0, last, 0, *[last, last, 0, last] * random.randrange(2)), ink, edge)
    elif style == "round":
        picture.paste(between, (0, 0, SIZE, SIZE))
        box = (edge // 2, edge // 2, last - edge // 2, last - edge // 2)
        outline = random.choice([None, None, shifted(ground, -by)])
        draw.rounded_rectangle(box, random.choice([0, 0, 4, 8, 14, 14, 28]), ground, outline, 2)
    elif style == "margin":  # a shadow, or the outline of a whole area, along some of its sides
        shade = random.choice([between, shifted(ground, -2 * by)])
        for side in random.sample(
            [(0, 0, last, 0), (0, 0, 0, last), (0, last, last, last), (last, 0, last, last)],
            random.randint(1, 3),
        ):
            draw.line(side, shade, 2 * edge)
    elif style == "bevel":
        draw.line((0, last, 0, 0, last, 0), shifted(ground, by), 2 * edge)
        draw.line((0, last, last, last, last, 0), shifted(ground, -by), 2 * edge)
    if random.random() < 0.09:
        size, depth = [random.choice([6, 10, 16, 24])] * 2, random.randint(40, 110)
        grain = np.random.default_rng(random.getrandbits(32)).integers(0, depth, size, np.uint8)
        mask = Image.fromarray(grain).resize(picture.size, Image.Resampling.BICUBIC)
        picture.paste(shifted(ground, random.choice([-90, 90])), mask=mask)
    if random.random() < 0.25:
        picture = glazed(picture, ground, random)
    if random.random() < 0.3:
        ramp = random.choice([Image.linear_gradient, Image.radial_gradient])("L")
        ramp = ramp.resize(picture.size).rotate(random.choice([0, 90, 180]))
        gloss = Image.new("RGB", picture.size, shifted(ground, random.uniform(-70, 70)))
        picture = Image.composite(gloss, picture, ramp.point(lambda level: level * 0.7))
    return picture


def glazed(picture: Image.Image, ground: Colour, random: Random) -> Image.Image:
    """Add what makes a tile look like glass or stone: inner rims, glints and soft blotches."""
    between = random.uniform
    for _ in range(random.randint(1, 4)):
        mask, near, far = Image.new("L", picture.size), between(3, 15), SIZE - between(3, 15)
        draw, style, thick = ImageDraw.Draw(mask), random.randrange(4), random.randint(2, 5)
        if style == 0:
            draw.rectangle((near, near, far, far), None, 255, thick)
        elif style == 1:
            draw.line((near, far, far, far, far, between(near, far)), 255, thick)
        elif style == 2:
            draw.polygon([(near, near), (between(25, far), near), (near, between(25, far))], 255)
        else:
            x, y = between(0, SIZE), between(0, SIZE)
            draw.ellipse(
                (x - between(8, 30), y - between(8, 30), x + between(8, 30), y + between(8, 30)),
                255,
            )
        mask = mask.filter(
            ImageFilter.GaussianBlur(between(0.5, 2) if style < 2 else between(2, 7))
        )
        light = Image.new("RGB", picture.size, shifted(ground, between(-45, 60)))
        picture = Image.composite(light, picture, mask.rotate(random.choice([0, 0, 90, 180, 270])))
    return picture


def ruled(ground: Colour, random: Random) -> Image.Image:
    """Draw a terminal's cell: bare, or with bars, dashes or brackets around it."""
    picture, ink, last = Image.new("RGB", (SIZE, SIZE), ground), ink_on(ground, random), SIZE - 1
    draw, thick, gap = ImageDraw.Draw(picture), random.randint(1, 3), random.choice([0, 6, 16])
    style = random.choice(["bare", "bare", "bare", "bars", "boxes", "boxes", "brackets"])
    for at in (0, last):
        if style in ("bars", "boxes"):
            draw.line((at, gap, at, last - gap), ink, 2 * thick)
        if style == "boxes":
            draw.line((gap / 2, at, last - gap / 2, at), ink, 2 * thick)
        if style == "brackets":
            back, tip = abs(at - 8), abs(at - 15)
            draw.line((tip, 8, back, 8, back, 56, tip, 56), ink, thick + 1)
    return picture


def stamp(cell: Image.Image, drawn: Image.Image, hand: Hand, random: Random) -> Image.Image:
    """Put a symbol on a cell, and give the mask of where it went."""
    x, y = (
        round(min(max((SIZE - side) / 2 + offset + random.gauss(0, 1.5), 0), SIZE - side))
        for side, offset in zip(drawn.size, hand.offset, strict=True)
    )
    alpha, where, effect = drawn.getchannel("A"), Image.new("L", cell.size), random.random()
    where.paste(alpha, (x, y))
    if effect < 0.1:  # some programs dim a number that is done with
        alpha = Image.blend(Image.new("L", alpha.size), alpha, random.uniform(0.18, 0.5))
    elif effect < 0.18:
        cell.paste((0, 0, 0), (x + 3, y + 3), Image.blend(Image.new("L", alpha.size), alpha, 0.5))
    elif effect < 0.27:
        rim = where.filter(ImageFilter.BoxBlur(random.randint(1, 3))).point([0] * 30 + [255] * 226)
        cell.paste(random.choice([(0, 0, 0), (0, 0, 0), (255, 255, 255)]), mask=rim)
    cell.paste(drawn.convert("RGB"), (x, y), alpha)
    return where


def board(random: Random) -> tuple[Image.Image, str]:
    """Draw a board with one skin, as a screenshot might have it. Also gives each cell's kind."""
    grounds, is_text = [colour(random)], random.random() < 0.17
    grounds += [
        random.choice([colour(random), shifted(grounds[0], random.uniform(-30, 30))])
        for _ in range(0 if is_text else 2)
    ]
    between = random.choice([grounds[0], colour(random)])
    tiles = [ruled(one, random) if is_text else tile(one, between, random) for one in grounds]
    is_askew = random.random() < 0.13
    hand = Hand(
        2 ** random.uniform(-1.1, 0.9) if is_text or random.random() < 0.1 else 1,
        (random.uniform(-14, 14) * is_askew, random.uniform(-14, 14) * is_askew),
        0.75 if is_text else 0.9,
    )
    kinds = random.choices(list(SHARES), list(SHARES.values()), k=CELLS**2)
    picture = Image.new("RGB", (CELLS * SIZE, CELLS * SIZE))
    telling = Image.new("L", picture.size)  # the pixels that say what each cell is
    for at, kind in enumerate(kinds):
        which, x, y = random.randrange(len(tiles)), at % CELLS * SIZE, at // CELLS * SIZE
        cell = tiles[which].copy()
        if kind == "E":
            telling.paste(255, (x + 12, y + 12, x + SIZE - 12, y + SIZE - 12))
        else:
            is_badged = kind != "." and random.random() < 0.05
            ground = ink_on(grounds[which], random) if is_badged else grounds[which]
            drawn = glyph(kind, ground, hand, random)
            drawn = badged(drawn, ground, random) if is_badged else drawn
            telling.paste(stamp(cell, drawn, hand, random), (x, y))
        picture.paste(cell, (x, y))
    if random.random() < 0.4:
        picture.paste(over := blemishes(picture.size, random), mask=over)
        ink = np.asarray(telling).reshape(CELLS, SIZE, CELLS, SIZE)
        is_under = (np.asarray(over)[..., 3] > 150).reshape(ink.shape)
        shares = (ink * is_under).sum(axis=(1, 3)) / (ink.sum(axis=(1, 3)) + 1)
        for at, share in enumerate(shares.ravel()):
            kinds[at] = (
                "C" if share > _MOST_COVERED * (1.5 if kinds[at] == "E" else 1) else kinds[at]
            )
    cell_side = random.choice([random.uniform(13, 26), *[random.uniform(20, 50)] * 2])
    return worn(picture, cell_side, random), "".join(kinds)


def clutter(random: Random) -> Image.Image:
    """Draw what stands around a board: frames, and lines of text."""
    side, ground = 2 * SIZE, colour(random)
    picture = Image.new("RGB", (side, side), ground)
    draw = ImageDraw.Draw(picture)
    for row in range(2):
        top, ink = row * SIZE + random.uniform(8, 40), ink_on(ground, random)
        if random.random() < 0.2:
            draw.rectangle((0, top, side, top + random.uniform(4, 20)), ink)
        else:
            face = font(any_face(random), random.randrange(18, 50, 4))
            letters = random.choice(["abcdefghiklmnoprstuvwyMGHTS0123456789: ", "0123456789"])
            draw.text((0, top - 10), "".join(random.choices(letters, k=20)), ink, face)
    picture = picture.rotate(90) if random.random() < 0.15 else picture
    return worn(picture, random.uniform(13, 50), random)
