"""Whether this run is in English, which may store its labels and show names in place of them."""

from gamerack.language import ENGLISH, PSEUDO, run_language

IS_ENGLISH = run_language().partition("_")[0] == ENGLISH and run_language() != PSEUDO


def english_or(english: str, translated: str) -> str:
    """Choose between a text that only English can use, such as a stored name, and its label."""
    return english if IS_ENGLISH else translated
