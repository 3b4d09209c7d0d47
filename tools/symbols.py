"""Draw what stands on a cell, in many hands, for the picture reader to learn from."""

import math
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

FONTS = Path("/usr/share/fonts")
FAMILIES = (
    *("DejaVuS", "Liberation", "Roboto", "Nimbus", "URWGothic", "URWBookman", "C059", "P052"),
    *("OpenSans", "FiraCode", "Inconsolata", "ComicNeue"),
)
SIZE = 64  # of a cell, as it is first drawn

Colour = tuple[int, ...]
# Strokes on a square of ten units, for the blocky digits that no font has.
STROKES = {
    "0": ["10 90 a2 a8 9a 1a 08 02 10", "00 a0 aa 0a 00", "20 80 a2 a8 8a 2a 08 02 20|18 92"],
    "1": ["23 50 5a", "23 50 5a|2a 8a", "50 5a", "30 50 5a|1a 9a", "13 50 5a|0a aa"],
    "2": ["02 10 90 a2 a4 07 0a aa", "00 a0 a5 05 0a aa", "02 30 70 a2 94 0a aa"],
    "3": ["00 90 a2 95 35|95 a7 9a 0a", "00 a0 aa 0a|25 a5", "01 30 80 a2 75 45|75 a7 8a 3a 09"],
    "4": ["30 05 a5|80 8a", "7a 70 07 a7", "00 05 a5|a0 aa", "30 14 a4|80 8a", "20 16 a6|63 6a"],
    "5": ["a0 00 04 94 a6 a8 9a 0a", "a0 00 05 a5 aa 0a", "90 10 14 74 a6 a8 7a 2a 09"],
    "6": ["90 10 02 08 1a 9a a8 a6 94 04", "a0 00 0a aa a5 05", "70 31 05 08 3a 7a a8 a6 74 05"],
    "7": ["00 a0 a2 5a", "00 a0 aa", "00 a0 3a"],
    "8": ["10 90 a2 95 15 02 10|15 08 1a 9a a8 95", "00 a0 aa 0a 00|05 a5"],
    "?": ["12 30 70 92 74 55 57|59 5a"],
}
# For the kinds that are not digits: the letters, signs and emoji that programs use for them.
LETTERS = {"F": "FFFP!", "M": "***BM@", "W": "Xx", "?": "?", ".": "..-_~", "S": "##+=%&HU$"}
SIGNS = {
    "F": "⚑⚑⚐🚩🏴🏳🏁►▶⛳",
    "M": "💣💣💥✱✳✸✹✺☀☼⚙●⬤☠💀",
    "W": "✖✗✘❌",
    "S": "■□▢▣▒░▓◆◇✓✔☐♥♦🙂",
}
EMOJI = {
    "F": "🚩🚩🚩🚩🏴🏁⛳📍",
    "M": "💣💣💣💣💥💥💀🔥",
    "W": "❌",
    "?": "❓❔",
    "S": "🙂😀😵🌸🌊🌲🍀🐱🍎🧱🌼💎🐟🍩",
}
USUAL_INKS = {
    "1": (10, 30, 240),
    "2": (10, 130, 20),
    "3": (235, 20, 20),
    "4": (20, 10, 130),
    "5": (130, 10, 10),
    "6": (0, 130, 130),
    "M": (15, 15, 15),
    "W": (230, 20, 20),
}


@cache
def fonts(slanted: bool = False) -> list[Path]:
    found = (path for path in FONTS.rglob("*.[ot]tf") if path.name.startswith(FAMILIES))
    return sorted(
        path
        for path in found
        if not ("Thin" in path.name or "ExtraLight" in path.name)
        and ("Ital" in path.name or "Obli" in path.name) == slanted
    )


@cache
def font(path: Path, size: int = SIZE) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


@cache
def _named(name: str) -> Path:
    return next(FONTS.rglob(name))


def colour(random: Random) -> Colour:
    level, spread = random.uniform(0, 265), random.choice([0, 10, 40, 130])
    return tuple(min(max(round(level + random.uniform(-spread, spread)), 0), 255) for _ in range(3))


def shifted(base: Colour, by: float) -> Colour:
    return tuple(min(max(round(one + by), 0), 255) for one in base)


def ink_on(ground: Colour, random: Random, usual: Colour | None = None) -> Colour:
    """Choose a colour that can be seen on a ground: often the usual one, if there is one."""
    while True:
        ink = random.choice([colour(random), tuple(random.choice([0, 128, 255]) for _ in range(3))])
        if usual and random.random() < 0.45:
            ink = shifted(usual, random.choice([0, random.uniform(-20, 90)]))
        apart = [a - b for a, b in zip(ink, ground, strict=True)]
        if abs(sum(apart)) > 90 or max(map(abs, apart)) > 110:
            return ink


@cache
def _printed(text: str, path: Path, boldness: int = 0) -> Image.Image:
    mask = Image.new("L", (2 * SIZE, 2 * SIZE))
    ImageDraw.Draw(mask).text((30, 10), text, 255, font(path), stroke_width=boldness)
    return mask.crop(mask.getbbox())


@cache
def _emoji(text: str) -> Image.Image:
    picture, face = Image.new("RGBA", (140, 130)), font(_named("NotoColorEmoji.ttf"), 109)
    ImageDraw.Draw(picture).text((0, 0), text, font=face, embedded_color=True)
    return picture.crop(picture.getbbox()).reduce(2)


def lettering(text: str, random: Random) -> Image.Image:
    """Draw a character, from a font or from strokes, as a mask that is cut to its edges."""
    if text not in STROKES or random.random() > 0.35:
        path = random.choice(fonts(slanted=random.random() < 0.05))
        return _printed(text, path, random.choice([0, 0, 0, 0, 1, 2, 3]))
    mask = Image.new("L", (2 * SIZE, 2 * SIZE))
    draw, width, wide = ImageDraw.Draw(mask), random.randint(5, 17), random.uniform(2.6, 5)
    for stroke in random.choice(STROKES[text]).split("|"):
        points = [(30 + int(x, 16) * wide, 30 + int(y, 16) * 5) for x, y in stroke.split()]
        draw.line(points, 255, width, joint="curve")
        for x, y in points[:1] + points[-1:]:
            draw.rectangle((x - width / 2, y - width / 2, x + width / 2, y + width / 2), 255)
    return mask.crop(mask.getbbox())


def inked(mask: Image.Image, ink: Colour) -> Image.Image:
    picture = Image.new("RGBA", mask.size, ink)
    picture.putalpha(mask)
    return picture


def symbol(kind: str, ground: Colour, random: Random) -> Image.Image:
    """Draw something of a kind, with a clear background."""
    way, ink = random.random(), ink_on(ground, random, USUAL_INKS.get(kind))
    if kind in "FMW" and way < 0.62:
        return {"F": flag, "M": bomb, "W": crossed}[kind](ground, random)
    if kind == "S" and way > 0.8:  # as a solver writes a cell's odds on it
        return inked(lettering(str(random.randint(10, 99)), random), ink)
    if kind in EMOJI and 0.62 < way < 0.76:
        picture = _emoji(random.choice(EMOJI[kind]))
        return picture.rotate(random.choice([0, 0, 0, 15, -15]), Image.Resampling.BILINEAR)
    if kind in SIGNS and (0.76 < way < 0.88 or (kind == "S" and way < 0.3)):
        return inked(_printed(random.choice(SIGNS[kind]), _named("Symbola*.ttf")), ink)
    return inked(lettering(random.choice(LETTERS.get(kind, kind)), random), ink)


def flag(ground: Colour, random: Random) -> Image.Image:
    picture = Image.new("RGBA", (160, 120))
    draw, pole, between = ImageDraw.Draw(picture), ink_on(ground, random, (0, 0, 0)), random.uniform
    cloth = random.choice([pole, (230, 20, 20), (230, 20, 20), ink_on(ground, random)])
    reach, drop = between(35, 75) * random.choice([1, 1, -1]), between(38, 70)
    tip, half, low = 80 + reach, 80 + reach / 2, 8 + drop
    wave = [(80 + reach * at / 8, 12 + 5 * math.sin(at * 0.8)) for at in range(9)]
    shapes = [
        [(80, 8), (tip, 8 + drop * between(0.3, 0.7)), (80, low)],
        [(80, 8), (tip, low), (80, low)],
        [(80, 8), (tip, 8), (tip - reach * between(0, 0.35), 8 + drop / 2), (tip, low), (80, low)],
        [
            *((80, 8), (half, 8), (half, 18), (tip, 18)),
            *((tip, low + 10), (half, low + 10), (half, low), (80, low)),
        ],
        [*wave, *((x, y + drop) for x, y in reversed(wave))],
    ]
    draw.line((80, 8, 80, 105), pole, round(between(3, 13)))
    outline = random.choice([None, None, None, pole])
    is_hollow = outline and random.random() < 0.3
    draw.polygon(random.choice(shapes[:1] + shapes), None if is_hollow else cloth, outline, 6)
    if (foot := random.choice([0, 0, between(10, 22), between(25, 42)])) > 0:
        if random.random() < 0.3:
            draw.pieslice((80 - foot, 88, 80 + foot, 128), 180, 360, pole)
        else:
            draw.rectangle((80 - foot, 105 - between(6, 20), 80 + foot, 108), pole)
            draw.rectangle((80 - foot / 2, 105 - between(8, 30), 80 + foot / 2, 108), pole)
    if foot < 25 and random.random() < 0.3:
        picture = picture.rotate(between(-25, 25), Image.Resampling.BILINEAR)
    return picture.crop(picture.getbbox())


def bomb(ground: Colour, random: Random) -> Image.Image:
    picture, ink = Image.new("RGBA", (120, 120)), ink_on(ground, random, USUAL_INKS["M"])
    draw, radius, spike = ImageDraw.Draw(picture), random.uniform(26, 44), random.uniform(44, 58)
    thick, spikes = random.randint(4, 16), random.choice([0, 0, 4, 6, 8, 8, 8, 12])
    is_pointed, turn = random.random() < 0.3, random.choice([0, 0, 0.5])
    for at in range(spikes):
        angle = 2 * math.pi * (at + turn) / spikes
        x, y = math.cos(angle), math.sin(angle)
        end = 60 + x * spike, 60 + y * spike
        if is_pointed:
            draw.polygon([end, (60 - y * 24, 60 + x * 24), (60 + y * 24, 60 - x * 24)], ink)
        else:
            draw.line((60, 60, *end), ink, thick)
    body = shifted(ink, random.choice([0, 0, random.uniform(20, 90)]))
    draw.ellipse((60 - radius, 60 - radius, 60 + radius, 60 + radius), body, ink, 5)
    if random.random() < (0.1 if spikes else 0.6):
        x = random.choice([100, 100, 60, 20])
        draw.line((60, 60, x, 12), ink, thick)
        draw.ellipse((x - 9, 3, x + 9, 21), random.choice([ink, (255, 170, 20), (240, 40, 20)]))
    if random.random() < 0.6:
        at = random.choice([40, 40, 52])
        draw.ellipse((at, at, at + 16, at + 16), shifted(ink, random.uniform(100, 250)))
    return picture.crop(picture.getbbox())


def crossed(ground: Colour, random: Random) -> Image.Image:
    """Draw a bomb or a flag that is struck out, as a lost game shows a wrong flag."""
    picture = random.choice([bomb, bomb, flag])(ground, random).resize((90, 90))
    draw, thick = ImageDraw.Draw(picture), random.randint(7, 15)
    ink = random.choice([(240, 10, 10), (240, 10, 10), (240, 10, 10), ink_on(ground, random)])
    draw.line((0, 0, 90, 90), ink, thick)
    draw.line((0, 90, 90, 0), ink, thick)
    return picture
