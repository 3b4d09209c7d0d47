"""Turn a picture's bytes into pixels, the same way for the reader and for the window."""

import io
import struct
import warnings
from contextlib import suppress

from PIL import ExifTags, Image

from gamerack.api import Refused
from gamerack_minesweeper.language import plural, tr

MAX_PIXELS = 36_000_000  # an 8K screen has 33 million
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "AVIF")
_BEHIND = (128, 128, 128, 255)  # what shows where a picture is clear
_FAULTS = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, TypeError, struct.error)
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def opened(data: bytes) -> Image.Image:
    """Give the picture upright and in RGB, or raise Refused. Of several frames, it is the first."""
    too_large = Refused(
        plural(
            "the picture is over the limit of {count} pixel",
            "the picture is over the limit of {count} pixels",
            MAX_PIXELS,
        )
    )
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's own limit is above ours
            image: Image.Image = Image.open(io.BytesIO(data), formats=_formats_for(data))
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            image.load()
            image = _upright(image)
        if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip
            image = image.convert("I").point(lambda level: level / 256)
        if image.has_transparency_data:
            behind = Image.new("RGBA", image.size, _BEHIND)
            image = Image.alpha_composite(behind, image.convert("RGBA"))
        return image if image.mode == "RGB" else image.convert("RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except _FAULTS:
        raise Refused(tr("the picture is damaged or cut short")) from None


def _formats_for(data: bytes) -> tuple[str, ...]:
    if data[4:8] != b"ftyp" or data[8:11] == b"avi":
        return _FORMATS
    try:
        from pi_heif import register_heif_opener
    except ImportError:  # it has no wheel for Windows on Arm
        raise Refused(
            tr("HEIC needs the package pi-heif; without it, save the picture as a JPEG")
        ) from None
    register_heif_opener()
    return (*_FORMATS, "HEIF")


def _upright(image: Image.Image) -> Image.Image:
    """Turn a picture as its EXIF says. Pillow's own way also rewrites that, and fails on junk."""
    turn = None
    with suppress(*_FAULTS):
        turn = _TO_UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return image if turn is None else image.transpose(turn)
