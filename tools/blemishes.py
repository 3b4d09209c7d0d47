"""Spoil a drawn board as real pictures are spoilt: by what lies over it, and by wear."""

import io
import math
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from symbols import SIZE, any_face, colour, font, shifted, symbol

ARROW = [(0, 0), (0, 16), (4, 12.5), (6.5, 18.5), (9, 17.5), (6.5, 11.7), (11.5, 11.5)]
HAND = [
    *((4, 1), (5, 0), (6.5, 1), (6.5, 6), (10, 6.5), (14.5, 8.5), (14.5, 14), (13, 19)),
    *((5.5, 19), (0, 11), (1, 9.5), (4, 11.5)),
]
PENS = [(235, 25, 25), (235, 25, 25), (20, 180, 40), (20, 90, 240), (250, 220, 0), (0, 0, 0)]


def pointer(layer: Image.Image, x: float, y: float, random: Random) -> None:
    scale = SIZE * random.uniform(0.4, 1.3) / 19
    points = [(x + a * scale, y + b * scale) for a, b in random.choice([ARROW, ARROW, HAND])]
    fill, rim = random.choice([("white", "black"), ("white", "black"), ("black", "white")])
    draw = ImageDraw.Draw(layer)
    draw.polygon(points, fill)
    draw.line([*points, points[0]], rim, max(round(scale * 1.1), 2), joint="curve")


def pen(layer: Image.Image, x: float, y: float, random: Random) -> None:
    draw, between = ImageDraw.Draw(layer), random.uniform
    ink, thick = random.choice([*PENS, colour(random)]), random.randint(2, 11)
    way = random.random()
    if way < 0.35:
        box = x, y, x + between(0.9, 3) * SIZE, y + between(0.9, 3) * SIZE
        random.choice([draw.ellipse, draw.rectangle])(box, None, ink, thick)
        return
    angle, bend, points = between(0, 6.3), random.choice([0, between(-0.25, 0.25)]), [(x, y)]
    for _ in range(random.randint(7, 24)):
        angle += bend * between(0, 2)
        points.append((points[-1][0] + 14 * math.cos(angle), points[-1][1] + 14 * math.sin(angle)))
    draw.line(points, ink, thick, joint="curve")


def paint(layer: Image.Image, x: float, y: float, random: Random) -> None:
    """Tint some cells, as a highlighter does, or ring one, as a keyboard's cursor does."""
    draw, ink = ImageDraw.Draw(layer), random.choice([*PENS, colour(random)])
    left, top, inset = x // SIZE * SIZE, y // SIZE * SIZE, random.uniform(-2, 8)
    box = left + inset, top + inset, left + SIZE - inset, top + SIZE - inset
    if (way := random.random()) < 0.5:
        draw.rounded_rectangle(box, random.choice([0, 6, 14]), None, ink, random.randint(3, 7))
    elif way < 0.75:
        draw.rectangle(box, (*ink, random.randint(40, 120)))
    else:
        end = x + random.uniform(-2, 2) * SIZE, y + random.uniform(-2, 2) * SIZE
        draw.line((x, y, *end), (*ink, random.randint(50, 120)), random.randint(20, 60))


def button(layer: Image.Image, x: float, y: float, random: Random) -> None:
    """Draw a floating button with its icon, or a tooltip with its words."""
    draw, ground, between = ImageDraw.Draw(layer), colour(random), random.uniform
    if random.random() < 0.5:
        radius = between(0.7, 1.3) * SIZE
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), ground)
        icon = symbol(random.choice("FMS"), ground, random).resize((round(radius * 0.8),) * 2)
        layer.paste(icon, (round(x - radius * 0.4), round(y - radius * 0.4)), icon)
        return
    face = font(any_face(random), random.choice([22, 30, 44, 64, 90]))
    words = "".join(random.choices("abcdeghimnoprstuwyGAMEOVR 0123456789%", k=random.randint(4, 9)))
    left, top, right, bottom = draw.textbbox((x, y), words, face)
    if random.random() < 0.7:
        draw.rectangle((left - 12, top - 12, right + 12, bottom + 12), ground, "grey", 2)
    draw.text((x, y), words, shifted(ground, 150 if sum(ground) < 380 else -150), face)


def blemishes(size: tuple[int, int], random: Random) -> Image.Image:
    """Draw some things that lie over a board, with a clear background."""
    layer = Image.new("RGBA", size)
    for draw in random.choices([pointer, pen, paint, button], [6, 3, 3, 1], k=random.randint(3, 9)):
        draw(layer, random.uniform(0, size[0]), random.uniform(0, size[1]), random)
    return layer


def worn(picture: Image.Image, cell: float, random: Random) -> Image.Image:
    """Shrink a picture to cells of some pixels; perhaps blur, photograph and compress it."""
    side, how = round(picture.width / SIZE * cell), Image.Resampling
    picture = picture.resize((side, side), random.choice([how.BICUBIC, how.BOX, how.BOX]))
    if random.random() < 0.2:
        picture = picture.filter(ImageFilter.GaussianBlur(random.uniform(0.01, 0.04) * cell))
    if random.random() < 0.12:
        picture = photographed(picture, random)
    if random.random() < 0.06:
        picture = picture.quantize(random.choice([32, 128]), Image.Quantize.FASTOCTREE)
    elif random.random() < 0.4:
        picture.save(file := io.BytesIO(), "JPEG", quality=random.randint(40, 92))
        picture = Image.open(file)
    return picture.convert("RGB")


def photographed(picture: Image.Image, random: Random) -> Image.Image:
    """Add a camera's grain, and the bands that it makes of a screen's pixels."""
    between, (ys, xs) = random.uniform, np.indices(picture.size)
    bands = between(0, 0.07) * np.sin(xs * between(-1.2, 1.2) + ys * between(-1.2, 1.2))
    grain = np.random.default_rng(random.getrandbits(32)).normal(0, between(1, 6), (*xs.shape, 3))
    levels = np.asarray(picture) * (between(0.6, 1) + bands[..., None]) + between(0, 40) + grain
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))
