"""Draw what stands on a cell, in many hands, for the picture reader to learn from."""

import math
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont, ImageOps

FONTS = Path("/usr/share/fonts")
# How the files of each family begin. The first are in most programs, so they are drawn as often
# as all the others.
USUAL_FAMILIES = ("DejaVuS", "Liberation", "Roboto", "Nimbus", "OpenSans", "Carlito", "Px_")
OTHER_FAMILIES = (
    *("URWGothic", "URWBookman", "C059", "P052", "FiraCode", "Inconsolata", "ComicNeue", "Jura"),
    *("BebasNeue-B", "Cantarell", "Comfortaa", "Humor", "JetBrainsMono", "Kaushan", "Leckerli"),
    *("LeagueSpartan", "lobster", "Play-", "ProggyTiny", "Quicksand", "RocknRoll", "StayPuft"),
)
SIZE = 64  # of a cell, as it is first drawn

Colour = tuple[int, ...]
# Strokes on a square of ten units, for the blocky digits that no font has.
STROKES = {
    "0": ["10 90 a2 a8 9a 1a 08 02 10", "00 a0 aa 0a 00", "20 80 a2 a8 8a 2a 08 02 20|18 92"],
    "1": ["23 50 5a", "23 50 5a|2a 8a", "50 5a", "30 50 5a|1a 9a", "13 50 5a|0a aa"],
    "2": ["02 10 90 a2 a4 07 0a aa", "00 a0 a5 05 0a aa", "02 30 70 a2 94 0a aa"],
    "3": [
        *("00 90 a2 95 35|95 a7 9a 0a", "00 a0 aa 0a|25 a5", "01 30 80 a2 75 45|75 a7 8a 3a 09"),
        *("00 a0 44 84 a6 a8 7a 2a 09", "02 00 a0 aa 0a 08|45 a5"),
    ],
    "4": ["30 05 a5|80 8a", "7a 70 07 a7", "00 05 a5|a0 aa", "30 14 a4|80 8a", "20 16 a6|63 6a"],
    "5": ["a0 00 04 94 a6 a8 9a 0a", "a0 00 05 a5 aa 0a", "90 10 14 74 a6 a8 7a 2a 09"],
    "6": ["90 10 02 08 1a 9a a8 a6 94 04", "a0 00 0a aa a5 05", "70 31 05 08 3a 7a a8 a6 74 05"],
    "7": ["00 a0 a2 5a", "00 a0 aa", "00 a0 3a", "02 00 a0 a4 46 4a"],
    "8": ["10 90 a2 95 15 02 10|15 08 1a 9a a8 95", "00 a0 aa 0a 00|05 a5"],
    "?": ["12 30 70 92 74 55 57|59 5a"],
}
# For the kinds that are not digits: the letters, signs and emoji that programs use for them.
LETTERS = {"F": "FFFP!", "M": "***BM@", "W": "Xx", "?": "?", ".": "..-_~", "S": "##+=%&HU$"}
SIGNS = {
    "F": "⚑⚑⚐🚩🏴🏳🏁►▶⛳",
    "M": "💣💣💣💥✱✳✸✹✺☀☼⚙●⬤☠💀☢☣◉⨀✪❋❂",
    "W": "✖✗✘❌",
    "S": "■□▢▣▒░▓◆◇✓✔☐♥♦🙂",
}
# The icon fonts of web pages and phones, and the code points of their flags and bombs.
ICONS = {
    "F": {
        "fontawesome-webfont.ttf": "\uf024\uf024\uf11d\uf11e",
        "materialdesignicons-webfont.ttf": "\uf23b\uf23c\uf23d\uf23e\uf23f\uf240",
        "MaterialIcons-Regular.ttf": "\ue153\ue16e\uea1a\uef75\ueb45",
    },
    "M": {
        "fontawesome-webfont.ttf": "\uf1e2\uf1e2\uf1e2\uf1e2\uf069\uf0a3\uf185",
        "MaterialIcons-Regular.ttf": "\ue3e4\ue3ac\uf221\ue430\ue8b8",
    },
}
EMOJI = {
    "F": "🚩🚩🚩🚩🏴🏁⛳📍",
    "M": "💣💣💣💣💥💥💀🔥",
    "W": "❌",
    "?": "❓❔",
    "S": "🙂😀😵🌸🌊🌲🍀🐱🍎🧱🌼💎🐟🍩💦🚧🚫🌱🥕🐶",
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
def _faces(family: str) -> list[Path]:
    unwanted = ("Thin", "ExtraLight", "Ital", "Obli")
    found = FONTS.rglob(f"{family}*.[ot]tf")
    return sorted(path for path in found if not any(word in path.name for word in unwanted))


def any_face(random: Random) -> Path:
    return random.choice(_faces(random.choice(random.choice([USUAL_FAMILIES, OTHER_FAMILIES]))))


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
    if text not in STROKES or random.random() > 0.3:
        return _printed(text, any_face(random), random.choice([0, 0, 0, 0, 1, 2, 3]))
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
    if kind in "FMW" and way < 0.5:
        picture = {"F": flag, "M": bomb, "W": crossed}[kind](ground, random)
    elif kind in ICONS and way < 0.62:
        name, icons = random.choice(list(ICONS[kind].items()))
        picture = inked(_printed(random.choice(icons), _named(name), random.randrange(2)), ink)
    elif kind in EMOJI and 0.62 < way < 0.76:
        picture = _emoji(random.choice(EMOJI[kind]))
    elif kind in SIGNS and (0.76 < way < 0.88 or (kind == "S" and way < 0.3)):
        picture = inked(_printed(random.choice(SIGNS[kind]), _named("Symbola*.ttf")), ink)
    else:  # a solver writes a cell's odds on it
        is_odds = kind == "S" and way > 0.8
        text = str(random.randint(10, 99)) if is_odds else random.choice(LETTERS.get(kind, kind))
        mask = lettering(text, random)
        return inked(mask if kind == "." else _bent(mask, random), ink)
    if kind in "FM" and random.random() < 0.2:
        picture = ImageOps.mirror(picture)
    if random.random() < 0.25:
        turn = random.uniform(-1, 1) * (60 if kind == "M" else 20)
        picture = picture.rotate(turn, Image.Resampling.BILINEAR, expand=True)
    return picture.crop(picture.getbbox())


def _bent(mask: Image.Image, random: Random) -> Image.Image:
    """Sometimes slant a character or pull at its corners, to make a font that nobody has."""
    if (way := random.random()) > 0.35:
        return mask
    (width, height), reach = mask.size, 0.2 * mask.height
    left, top, right, bottom = -2 * reach, -reach, width + 2 * reach, height + reach
    if way < 0.08:
        slant = random.uniform(0.5, 1.6) * reach
        pulls = [-slant, 0, slant, 0, slant, 0, -slant, 0]
    else:
        pulls = [random.uniform(-reach, reach) * 0.8 for _ in range(8)]
    corners = left, top, left, bottom, right, bottom, right, top
    quad = [corner + pull for corner, pull in zip(corners, pulls, strict=True)]
    size = round(right - left), round(bottom - top)
    bent = mask.transform(size, Image.Transform.QUAD, quad, Image.Resampling.BILINEAR)
    return bent.crop(bent.getbbox())


def flag(ground: Colour, random: Random) -> Image.Image:
    picture = Image.new("RGBA", (160, 120))
    draw, pole, between = ImageDraw.Draw(picture), ink_on(ground, random, (0, 0, 0)), random.uniform
    cloth = random.choice([pole, (230, 20, 20), (230, 20, 20), ink_on(ground, random)])
    reach, drop = between(25, 75) * random.choice([1, 1, -1]), between(38, 70)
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
        if (style := random.random()) < 0.2:
            draw.pieslice((80 - foot, 88, 80 + foot, 128), 180, 360, pole)
        elif style < 0.35:
            draw.ellipse((80 - foot, 110 - between(18, 40), 80 + foot, 114), pole)
        elif style < 0.5:
            draw.polygon([(80, between(70, 92)), (80 - foot, 108), (80 + foot, 108)], pole)
        else:
            draw.rectangle((80 - foot, 105 - between(6, 20), 80 + foot, 108), pole)
            draw.rectangle((80 - foot / 2, 105 - between(8, 30), 80 + foot / 2, 108), pole)
    return picture.crop(picture.getbbox())


def bomb(ground: Colour, random: Random) -> Image.Image:
    """Draw a sea mine with its spikes, or a round bomb with its fuse."""
    picture, ink = Image.new("RGBA", (220, 220)), ink_on(ground, random, USUAL_INKS["M"])
    draw, radius, spike = ImageDraw.Draw(picture), random.uniform(24, 44), random.uniform(44, 58)
    thick, spikes = random.randint(4, 16), random.choice([0, 0, 0, 0, 4, 6, 8, 8, 8, 8, 12])
    is_pointed, turn = random.random() < 0.3, random.choice([0, 0, 0.5])
    knob = random.choice([0, 0, 0, thick * 0.8])
    for at in range(spikes):
        angle = 2 * math.pi * (at + turn) / spikes
        x, y = math.cos(angle), math.sin(angle)
        end = 110 + x * spike, 110 + y * spike
        if is_pointed:
            draw.polygon([end, (110 - y * 24, 110 + x * 24), (110 + y * 24, 110 - x * 24)], ink)
        else:
            draw.line((110, 110, *end), ink, thick)
            draw.circle(end, knob, ink)
    if random.random() < (0.05 if spikes else 0.85):
        _fuse(draw, radius, ink, random)
    body = shifted(ink, random.choice([0, 0, random.uniform(20, 90)]))
    is_hollow = random.random() < 0.1
    draw.circle((110, 110), radius, (0, 0, 0, 0) if is_hollow else body, ink, random.randint(4, 9))
    if random.random() < 0.6:
        at = random.choice([98, 98, 110])
        glint = random.choice([shifted(ink, random.uniform(100, 250))] * 3 + [(240, 30, 20)])
        draw.circle((at, at), random.uniform(5, 13), glint)
    return picture.crop(picture.getbbox())


def _fuse(draw: ImageDraw.ImageDraw, radius: float, ink: Colour, random: Random) -> None:
    angle, bend = random.choice([-0.8, -0.8, -1.1, -1.57]), random.uniform(-0.15, 0.5)
    reach = radius + random.uniform(4, 12)
    x, y = 110 + reach * math.cos(angle), 110 + reach * math.sin(angle)
    draw.line((110, 110, x, y), ink, random.randint(12, 26))
    points = [(x, y)]
    for _ in range(random.randint(2, 7)):
        angle += bend
        points.append((x := x + 6 * math.cos(angle), y := y + 6 * math.sin(angle)))
    draw.line(points, random.choice([ink, ink, (190, 150, 90)]), random.randint(3, 8), "curve")
    spark, size = random.choice([ink, (255, 170, 20), (240, 40, 20)]), random.uniform(-6, 20)
    for ray in range(8 * (size > 0)):
        end = x + size * math.cos(ray * 0.785), y + size * math.sin(ray * 0.785)
        draw.line((x, y, *end), spark, 5)


def crossed(ground: Colour, random: Random) -> Image.Image:
    """Draw a bomb or a flag that is struck out, as a lost game shows a wrong flag."""
    picture = random.choice([bomb, bomb, flag])(ground, random).resize((90, 90))
    draw, thick = ImageDraw.Draw(picture), random.randint(7, 15)
    ink = random.choice([(240, 10, 10), (240, 10, 10), (240, 10, 10), ink_on(ground, random)])
    draw.line((0, 0, 90, 90), ink, thick)
    draw.line((0, 90, 90, 0), ink, thick)
    return picture
