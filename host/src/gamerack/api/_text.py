"""Text from outside, made safe to read and to show."""

import re

from gamerack.api._rules import Refused
from gamerack.language import HOST, tr

# What our players' systems save text in. Offering fewer makes the guess better on short texts.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1252", "cp1251", "gb18030")
_BINARY = r"[\x00-\x08\x0e-\x19\x1c-\x1f]"
_LINE_BREAK = r"(?<!\r)\r+\n|[\r\x0b\x0c\u2028\u2029]"
# Controls, line breaks, direction overrides, and the surrogates that stand for undecodable bytes.
_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def decode_text(data: bytes) -> str:
    """Decode a text file, however it was saved, and give it plain newlines. Refuses binary."""
    encoding = encoding_of(data)
    if not encoding or re.search(_BINARY, text := data.decode(encoding, errors="replace")):
        raise Refused(tr("it is not a text file"))
    # A BOM turns up inside files that were joined; Ctrl-Z ends a DOS file.
    text = text.replace("\ufeff", "").replace("\xa0", " ").rstrip("\x1a")
    return re.sub(_LINE_BREAK, "\n", text)


def encoding_of(data: bytes) -> str | None:
    """Name the encoding of some text. None if it is not text."""
    if data.isascii() and 0 not in data:  # the library would add a quarter to every launch
        return "utf-8"
    import chardet

    # A few words in another alphabet would be outweighed by the English around them.
    telling = (line for line in data.splitlines(keepends=True) if not line.isascii())
    data = data if 0 in data else b"".join(telling)
    return chardet.detect(data, include_encodings=_UNICODE + _CODE_PAGES)["encoding"]


def printable(text: str) -> str:
    """Put text on one line, with a space for whatever could steer a terminal."""
    if HOST.language == "zh_CN":  # the code joins sentences with a space, which Chinese has not
        text = re.sub(r"(?<=[。\uff01\uff1f]) (?=\S)", "", text)
    return text if text.isprintable() else re.sub(_UNPRINTABLE, " ", text)
