"""Every rule, by its key. To add one, write its file and list it here."""

from gamerack_variants.rules import (
    connected,
    cross,
    heavy,
    hexagons,
    knight,
    liar,
    lines,
    no_three,
    plain,
    quad,
    wrap,
)

_FILES = plain, hexagons, wrap, knight, cross, liar, heavy, quad, no_three, connected, lines
RULES = {file.RULE.key: file.RULE for file in _FILES}
