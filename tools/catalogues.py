"""Bring every package's gettext catalogues up to date with its source, and compile them.

python tools/catalogues.py             after changing a sentence or a translation
python tools/catalogues.py --add CODE  to begin a new language
"""

import argparse
import gettext
import io
import re
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = [ROOT / "host/src/gamerack", *sorted(ROOT.glob("plugins/*/src/gamerack_*"))]
KEYWORDS = {"tr": None, "tr_in": ((1, "c"), 2), "plural": (1, 2)}
_CONTEXTS = {  # a note for every message of the context
    "assisted by": 'a noun phrase that fills "Assisted by {reason}".',
    "argument": "in the help, it stands for what is typed after a command. One word.",
    "switch": "the state of any switch in the preferences, such as Sound.",
    "rescued": 'a label before a number, as in "Rescued from it: games: 3".',
    "menu bar": "keep & before the same Latin letter, or leave it out: the Alt key still works.",
    "key hint": "it follows a key's name on one crowded line, so keep it short.",
}
_ARGPARSE = (
    "usage: ",
    "positional arguments",
    "options",
    "show this help message and exit",
    "argument %(argument_name)s: %(message)s",
    "unrecognized arguments: %s",
    "the following arguments are required: %s",
    "not allowed with argument %s",
    "ignored explicit argument %r",
    "expected one argument",
    "expected at least one argument",
    "invalid %(type)s value: %(value)r",
    "invalid choice: %(value)r (choose from %(choices)s)",
)
_CAUSE = r"(its?|the (file|section)|an entry|a (game|key)|another Gamerack) "
_TYPED = (
    r"\b[Tt]ype (level|pause|recent|restore|resume|review"
    r"|daily|hint|next|practise|puzzle|race|share|watch)\b"  # the second line is Minesweeper's
)
_IN_LESSONS = {  # what a lesson's values are like, on a screen and in the console
    "[a-dA-D]": '"the orange 1" or "the 1 at B2"',
    "[Gg]roup": '"the outlined cells" or "C1 and C2"',
    "[Ss]tripes": '"the striped cells" or "C1 and C2"',
    "safe": '"the ticked cell", "the ticked cells" or "C3", as the English shows',
    "bombs": '"the cell marked red", "the cells marked red" or "B4", as the English shows',
}
_CAPITALISED = ("{A}", "{B}", "{C}", "{D}", "{Group}", "{Stripes}")
_HEADER = "# The English sentences of {name}, from which each translation starts."


def extracted(package: Path) -> Catalog:
    """Collect the messages in a package's source, with the notes for translators."""
    header = _HEADER.format(name=package.name)
    template = Catalog(project=package.name, header_comment=header, fuzzy=False)
    found = extract_from_dir(
        package, keywords=KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True
    )
    for file, _, message, notes, context in found:
        place = (Path(file).as_posix(), 0)
        notes += _usual_notes(message if isinstance(message, str) else message[0], context, file)
        template.add(message, locations=[place], auto_comments=notes, context=context)
    for message in _ARGPARSE if package == PACKAGES[0] else ():
        template.add(message, auto_comments=["argparse's: keep each % value as it is."])
    for message in template:
        message.flags.discard("python-format")  # a % is only ever a per cent sign
    return template


def _usual_notes(text: str, context: str | None, file: str) -> list[str]:
    """Give the notes that hold for a whole kind of message, and so are not in the source."""
    notes = [_CONTEXTS[context]] if context in _CONTEXTS else []
    for name, like in _IN_LESSONS.items() if Path(file).parent.name == "lessons" else ():
        if values := dict.fromkeys(re.findall(rf"\{{{name}\}}", text)):
            notes.append(f"{', '.join(values)}: like {like}. Build around it, uninflected.")
    notes += ["leave out {an}."] if "{an}" in text else []
    notes += ['"it took" is what solving it needed.'] if "it took" in text.lower() else []
    if not context and re.match(_CAUSE, text):
        notes.append("a clause, which may follow a colon or stand in brackets.")
    return notes + [f'"{word}" is typed, so it stays English.' for word in re.findall(_TYPED, text)]


def translations(package: Path) -> list[Path]:
    return sorted(package.glob("locale/*/LC_MESSAGES/messages.po"))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def untranslated(catalogue: Catalog) -> list[Message]:
    def is_done(message: Message) -> bool:
        return (
            all(message.string if message.pluralizable else [message.string]) and not message.fuzzy
        )

    return [message for message in catalogue if message.id and not is_done(message)]


def wrong_values(catalogue: Catalog, message: Message) -> bool:
    """Say whether a translation has lost a `{value}` or a command, or has a stray value."""
    ids, texts = ([one] if isinstance(one, str) else one for one in (message.id, message.string))
    offered = _values("".join(ids)) | ({"{count}"} if message.pluralizable else set())
    form_of = gettext.c2py(catalogue.plural_expr)
    for form, text in enumerate(texts or ()):
        is_for_one = all(form_of(count) != form for count in range(2, 200))
        needed = _values(ids[0 if is_for_one else -1])
        has_stray_braces = re.search("[{}]", re.sub(r"\{\w+\}", "", text))
        if text and any(word not in text for word in re.findall(_TYPED, ids[0])):
            return True
        if text and (has_stray_braces or not needed <= _values(text) <= offered or "{an}" in text):
            return True
    return False


def _values(text: str) -> set[str]:
    """Find a text's values. `{an}` is English's own article, and lessons have `{A}` for `{a}`."""
    found = re.findall(r"\{\w+\}|%(?:\(\w+\))?[sr](?![a-z])", text)
    return {one.lower() if one in _CAPITALISED else one for one in found} - {"{an}"}


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def _write(path: Path, catalogue: Catalog) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)


def update(package: Path, new_language: str | None) -> None:
    template, path = extracted(package), package / "locale/messages.pot"
    if path.exists():  # so that a run which finds nothing new changes nothing
        template.creation_date = read(path).creation_date
    _write(path, template)
    new = package / f"locale/{new_language}/LC_MESSAGES/messages.po"
    if new_language and not new.exists():
        _write(new, Catalog(new_language, project=package.name, header_comment="#", fuzzy=False))
    for path in translations(package):
        catalogue = read(path)
        catalogue.update(template, no_fuzzy_matching=True)
        for message in catalogue:
            message.flags.discard("python-format")
        _write(path, catalogue)
        path.with_suffix(".mo").write_bytes(compiled(read(path)))
        if missing := untranslated(catalogue):
            print(f"{path.relative_to(ROOT)}: {len(missing)} to translate")
        for message in catalogue:
            if message.id and wrong_values(catalogue, message):
                print(f"{path.relative_to(ROOT)}: check the values of {message.id!r}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--add", metavar="CODE", help="begin a language, such as de or pt_BR")
    code = parser.parse_args().add
    for one in PACKAGES:
        update(one, code)
