"""Write the table of the API's fields. Run: python docs/fields.py"""

import dataclasses
import re
from enum import Enum
from pathlib import Path

from gamerack import api

RELEASED = Path(__file__).parents[1] / "tests/acceptance/plugins/version-1/public_api.txt"
HEAD = """\
# Plugin fields

The type and the default of every field, and the API version that brought it. `docs/fields.py`
writes this page; the [reference](plugin-reference.md) says what each field means.
"""


def first_version() -> set[tuple[str, str]]:
    found, owner = set(), ""
    for line in RELEASED.read_text().splitlines():
        if line.startswith("class "):
            owner = line.removeprefix("class ")
        elif field := re.match(r"  (\w+):", line):
            found.add((owner, field[1]))
    return found


def default_text(default: object) -> str:
    if default is dataclasses.MISSING:
        return "required"
    if isinstance(default, Enum):
        return f"`{type(default).__name__}.{default.name}`"
    return "the host's" if callable(default) else f"`{default!r}`".replace("'", '"')


def page() -> str:
    first, parts = first_version(), [HEAD]
    for name in api.__all__:
        if dataclasses.is_dataclass(kind := getattr(api, name)):
            parts.append(f"## `{name}`\n\n| Field | Type | Default | Since |\n|---|---|---|---|")
            for field in dataclasses.fields(kind):
                type_ = str(field.type).replace("|", "\\|")
                since = 1 if (name, field.name) in first else 2
                parts.append(
                    f"| `{field.name}` | `{type_}` | {default_text(field.default)} | {since} |"
                )
            parts.append("")
    return "\n".join(parts)


if __name__ == "__main__":
    Path(__file__).with_name("plugin-fields.md").write_text(page(), encoding="utf-8")
