"""Find the English in text that should be all pseudo-language."""

import re
from functools import cache

from gamerack.plugins import discovery

# What is typed, and so is never translated; and names.
_KEPT = """
    row column level resume list pause undo redo status stats bests figures review recent set help
    quit off new link discord text left top right bottom all none bombs open size cancel flag
    reveal chord replay json csv gamerack english ctrl alt shift home end enter space esc tab del
    return backspace wasd nope nonsense never mine txt mbf png avf daily guessing full satisfied
    chain count guess language system sound spoken start restart cursor side panel wrap
    hide clock fold short ratings clicks travel pauses erase rules
"""
_NAMES = """
    Gamerack English Ctrl Alt Shift Home End Enter Space Esc Tab Del Return PgUp PgDown
    Pause
"""
_NOT_WORDS = r"--[\w-]+|\S*[/\\]\S*|<[^>]*>|&\w+;|\b[A-Z]{2,}\b|\b\d+x\d+:\S*|\S+\.ini|\|\|:\S+"


@cache
def _kept():
    words = _KEPT.split()
    for plugin in discovery.load_all()[0]:
        game = plugin.game
        words += [plugin.key, *(one.word for one in game.actions)]
        words += [one.name for one in (*game.commands, *game.levels, *game.preferences)]
        words += [option.name for section in game.preferences for option in section.options]
    return set(re.findall("[a-z]+", " ".join(words).lower())) | {*_NAMES.split(), "WxHxM"}


def english_in(text):
    """Give each plain English word, with the line that it stands in."""
    for line in text.split("\n"):
        words = re.findall(r"\b[A-Za-z]{3,}\b", re.sub(_NOT_WORDS, " ", line))
        # A typed word is lower case, so with a capital the same word is a label that was missed.
        if found := [one for one in words if one not in _kept()]:
            yield f"{found[0]}: {line.strip()[:100]}"
