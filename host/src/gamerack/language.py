"""Sentences, numbers, lists and dates in the player's language.

The language is settled before any module with a sentence among its constants is imported, and holds
for the whole run. It is kept in the environment, where child processes find it too. Babel is
imported only for another language than English.
"""

import gettext
import os
import re
import sys
from collections.abc import Iterable
from datetime import date
from pathlib import Path

VARIABLE = "GAMERACK_RUN_LANGUAGE"
ENGLISH, SYSTEM = "en", "system"
# Each in its own words, so that a player finds theirs whatever the present one is.
NAMES = {ENGLISH: "English", "es": "Español", "ru": "Русский", "zh_CN": "简体中文"}
PSEUDO = "en_XA"  # English with accents, 40% longer: it shows what is not translated or is cut off
DOMAIN = "messages"
HOST_FOLDER = Path(__file__).with_name("locale")

_ACCENTS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ",
)
_NOT_PROSE = r"(\{\w*\}|%(?:\(\w+\))?[sr]|&\w)"
_TAG = r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?(?:(?:[.@]|-u-).*)?"
# Spanish changes "y" before the sound of i, and "o" before that of o: "e I4", "u O4", "u 8".
_CLASH = r" y ([Ii]|[Hh]i(?![aeo]))| o ([Oo8]|[Hh]o|11\b)"
# Not NFKC, which would read "A²" as a cell, and leaves the ideographic full stop as it is.
_WIDE = "".join(map(chr, range(0xFF01, 0xFF5F))) + "\u3000。、【】"
_NARROW = str.maketrans(_WIDE, "".join(map(chr, range(0x21, 0x7F))) + " .,[]")


def narrowed(typed: str) -> str:
    """Read what a Chinese input method typed as ASCII. It is not for a name, or a file's name."""
    return typed.translate(_NARROW)


def language_code(text: str) -> str:
    """Write `es-419`, `zh-Hans` or `ru_RU.UTF-8` as gettext does. Empty if that is no code."""
    if not (match := re.fullmatch(_TAG, text.lower())):
        return ""
    language, script, region = match.groups("")
    if language == "zh" and (script == "hans" or region not in ("tw", "hk", "mo")):
        region = "tw" if script == "hant" else "cn"  # a catalogue is for one script
    return f"{language}_{region.upper()}" if region else language


def system_language() -> str:
    wanted = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        import ctypes
        import locale

        wanted.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage()))
    elif sys.platform == "darwin" and not any(wanted):  # Finder sets none of them
        with os.popen("defaults read -g AppleLanguages 2>/dev/null") as tags:
            wanted.append(re.sub(r"[^\w-]+", ":", tags.read()))
    codes = [
        code for one in next(filter(None, wanted), "").split(":") if (code := language_code(one))
    ]
    known = (code for code in codes if code in NAMES or code.partition("_")[0] in NAMES)
    return next(known, codes[0] if codes else ENGLISH)


def settle_language(code: str) -> None:
    os.environ[VARIABLE] = code
    HOST._load()


def run_language() -> str:
    return os.environ.get(VARIABLE) or ENGLISH


class Catalogue:
    """A package's translations, from `FOLDER/LANGUAGE/LC_MESSAGES/messages.mo`.

    Where there is none for the player's language, everything that it gives is English.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._load()

    def _load(self) -> None:
        folder, wanted = self._folder, run_language()
        self._texts = gettext.NullTranslations()
        self.language: str = ENGLISH
        if wanted == PSEUDO:
            self._texts = _Pseudo()
        elif wanted != ENGLISH and (found := gettext.find(DOMAIN, folder, [wanted])):
            self._texts = gettext.translation(DOMAIN, folder, [wanted])
            from babel import Locale, localedata

            self.language = Path(found).parents[1].name
            self._locale = Locale.parse(wanted if localedata.exists(wanted) else self.language)

    def tr(self, message: str, /, **values: object) -> str:
        """Translate a message, and fill in its `{named}` values."""
        return _filled(self._texts.gettext(message), message, values)

    def tr_in(self, context: str, message: str, /, **values: object) -> str:
        """Translate a message that has several meanings in English, such as "Flag"."""
        return _filled(self._texts.pgettext(context, message), message, values)

    def plural(self, one: str, several: str, number: int, /, **values: object) -> str:
        """Translate the form that suits a number, which fills `{count}` unless that is given."""
        english = one if number == 1 else several
        values.setdefault("count", self.number(number))
        return _filled(self._texts.ngettext(one, several, number), english, values)

    def number(self, value: float, decimals: int = 0, *, grouped: bool = True) -> str:
        """Write a number with this many decimals, such as 1,234.5."""
        text = f"{value:{',' * grouped}.{decimals}f}"
        if self.language == ENGLISH or text.isdigit():
            return text
        signs = self._locale.number_symbols["latn"]
        return text.translate(str.maketrans({",": signs["group"], ".": signs["decimal"]}))

    def percent(self, share: float, decimals: int = 0) -> str:
        """Write a share of 1 as a percentage."""
        if self.language == ENGLISH:
            return f"{share:.{decimals}%}"
        pattern = self._locale.percent_formats[None]
        figure = self.number(100 * share, decimals, grouped=False)
        return f"{pattern.prefix[0]}{figure}{pattern.suffix[0]}"

    def listed(self, items: Iterable[str], *, either: bool = False) -> str:
        """Write "A, B and C"; or with `either`, "A, B or C"."""
        words = list(items)
        if len(words) < 2:
            return "".join(words)
        if self.language != ENGLISH:
            from babel.lists import format_list

            text = format_list(words, "or" if either else "standard", self._locale)
            before, last, after = text.rpartition(words[-1] or " ")
            return _eased(before, last) + last + after
        joiner = self._texts.gettext("or" if either else "and")
        return f"{', '.join(words[:-1])} {joiner} {words[-1]}"

    def day(self, when: date, english: str = "%Y-%m-%d", skeleton: str = "yMd") -> str:
        """Write a date: by a `strftime` format in English, and else by a CLDR skeleton."""
        if self.language == ENGLISH:
            text = when.strftime(english.replace("%-d", str(when.day)))  # Windows has no %-d
            return text.translate(_ACCENTS) if isinstance(self._texts, _Pseudo) else text
        from babel.dates import format_skeleton

        return format_skeleton(skeleton, when, locale=self._locale)


def _eased(before: str, value: object) -> str:
    """Give the text before a value, with its last word "y" or "o" changed if Spanish needs that."""
    clash = run_language().partition("_")[0] == "es" and re.match(_CLASH, f"{before[-3:]}{value}")
    return before[:-2] + ("e " if clash[1] else "u ") if clash else before


def _filled(translated: str, english: str, values: dict[str, object]) -> str:
    if not values:
        return translated
    try:
        eased = re.sub(r" [yo] (?=\{(\w+))", lambda at: _eased(at[0], values[at[1]]), translated)
        return eased.format(**values)
    except (LookupError, ValueError, AttributeError):  # a translator's slip must not end a game
        return english.format(**values)


class _Pseudo(gettext.NullTranslations):
    def gettext(self, message: str) -> str:
        def stretched(word: re.Match[str]) -> str:
            return (word[0] + "e" * round(len(word[0]) / 2)).translate(_ACCENTS)

        parts = re.split(_NOT_PROSE, message)
        parts[::2] = [re.sub("[A-Za-z]+", stretched, part) for part in parts[::2]]
        return "".join(parts)

    def pgettext(self, context: str, message: str) -> str:
        return self.gettext(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(msgid1 if n == 1 else msgid2)


HOST = Catalogue(HOST_FOLDER)
tr, tr_in, plural = HOST.tr, HOST.tr_in, HOST.plural
number, percent, listed, day = HOST.number, HOST.percent, HOST.listed, HOST.day
