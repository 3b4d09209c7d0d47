"""This game's sentences, numbers, lists and dates, in the player's language."""

from pathlib import Path

from gamerack.api import Catalogue, printable

CATALOGUE = Catalogue(Path(__file__).with_name("locale"))
tr, tr_in, plural = CATALOGUE.tr, CATALOGUE.tr_in, CATALOGUE.plural
number, percent = CATALOGUE.number, CATALOGUE.percent
listed, day = CATALOGUE.listed, CATALOGUE.day

_WIDE = "".join(map(chr, range(0xFF01, 0xFF5F))) + "\u3000。、"
_NARROW = str.maketrans(_WIDE, "".join(map(chr, range(0x21, 0x7F))) + " .,")


def narrowed(typed: str) -> str:
    """Read what a Chinese input method typed as ASCII, character for character.

    The host does this for moves. It passes an argument on as it was typed, as that may name a file.
    """
    return typed.translate(_NARROW)


def to_print(text: str) -> str:
    """Make lines printable, which also takes out the space between Chinese sentences."""
    return "\n".join(map(printable, text.split("\n")))


def as_sentence(cause: str) -> str:
    """Let an error's cause, a clause that usually follows a colon, stand by itself."""
    cause = cause[:1].upper() + cause[1:]
    if cause.endswith((".", "\N{IDEOGRAPHIC FULL STOP}")):
        return cause
    # Translators: this ends an error's cause with a full stop
    return tr("{cause}.", cause=cause)
