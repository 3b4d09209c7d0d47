"""INI text, read as people write it and changed without touching their other lines.

configparser gives up on a whole file for one odd line, knows no line numbers and drops comments.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

_QUOTES = {'"': '"', "'": "'", "\u201c": "\u201d", "\u2018": "\u2019"}
_IS, _REMARK = "=:\uff1d\uff1a", "#;\uff03\uff1b"  # also as a Chinese input method types them
_QUOTED_OR_PLAIN = r"""(?:\s*"[^"]*"|\s*'[^']*'|%s)"""
# A comment needs a space before it in a name, which may be "C#", but not in a value.
_NAME = _QUOTED_OR_PLAIN % rf"(?:[^{_IS}{_REMARK}]|(?<=\S)[#;])*"
_VALUE = _QUOTED_OR_PLAIN % rf"[^{_REMARK}]*"
_LINE = rf"({_NAME})\s*+(?:[{_IS}]({_VALUE}))?\s*+([{_REMARK}].*)?"
_HEADING = r"\s*\[([^\]]*)\]\s*(?:[#;].*)?"
MAX_LINE_LENGTH = 1000


class Line(NamedTuple):
    number: int
    section: str  # as a key; empty above the first heading
    name: str  # empty for a heading
    value: str
    comment: str


def key(name: str) -> str:
    name = normalize("NFKC", name)  # macOS parts accents from letters; some keyboards go wide
    return " ".join(name.replace("_", " ").casefold().split()).rstrip(".")


@lru_cache(maxsize=2)  # a launch looks at one text many times
def parse(text: str) -> list[Line]:
    """Read the headings and entries. A line that is neither comes back whole, as a bare name."""
    lines = []
    section = ""
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip()
        if not line or line[0] in _REMARK:
            continue
        line = line[:MAX_LINE_LENGTH]
        if heading := re.fullmatch(_HEADING, line):
            section = key(_unquoted(heading[1])) or "[]"
            lines.append(Line(number, section, "", "", ""))
        elif (entry := re.fullmatch(_LINE, line)) and (name := _unquoted(entry[1])):
            lines.append(Line(number, section, name, _unquoted(entry[2] or ""), entry[3] or ""))
        else:
            lines.append(Line(number, section, line, "", ""))
    return lines


def entry_text(name: str, value: str) -> str:
    return f"{_quoted(name)} = {_quoted(value)}" if value else _quoted(name)


def with_entry(text: str, section: str, name: str, value: str) -> str:
    """Set an entry in some text: in its own line, else at the end of its section."""
    raw = text.rstrip("\n").split("\n")
    inside = [line for line in parse(text) if line.section == key(section)]
    same = [line for line in inside if line.name and key(line.name) == key(name)]
    entry = entry_text(name, value)
    if same:
        raw[same[-1].number - 1] = f"{entry}  {same[-1].comment}".rstrip()
    elif inside:
        raw.insert(inside[-1].number, entry)
    else:
        raw += ["", f"[{section}]", entry]
    return "\n".join(raw).lstrip("\n") + "\n"


def without(text: str, entries: Iterable[Line]) -> str:
    """Take some entries out, but keep their comments."""
    comments = {entry.number: entry.comment for entry in entries}
    raw = enumerate(text.split("\n"), 1)
    return "\n".join(comments.get(at, line) for at, line in raw if comments.get(at) != "")


def _unquoted(text: str) -> str:
    text = text.strip()
    if len(text) > 1 and _QUOTES.get(text[0]) == text[-1]:
        return text[1:-1].strip()
    return text


def _quoted(text: str) -> str:
    if not re.search(rf"""[{_IS}{_REMARK}]|^[\["']""", text):
        return text
    return f"'{text}'" if '"' in text else f'"{text}"'
