# ruff: noqa: RUF001
"""The catalogues are current, complete and compiled, and the source can be translated."""

import ast
import gettext
import importlib.util
import io
import re

import pytest
from babel.messages.catalog import Catalog, Message

from gamerack.api._tiles import width_of
from gamerack.core.pages.text import wrapped
from gamerack.core.wording import plain_lines
from gamerack.language import ENGLISH, HOST, NAMES, VARIABLE, Catalogue
from support.samples import ROOT

spec = importlib.util.spec_from_file_location("catalogues", ROOT / "tools" / "catalogues.py")
spec.loader.exec_module(tool := importlib.util.module_from_spec(spec))

each_package = pytest.mark.parametrize("package", tool.PACKAGES, ids=lambda path: path.name)
SHIPPED = sorted(NAMES.keys() - {ENGLISH})
STALE = "run python tools/catalogues.py"


def keys(catalogue):
    return {(one.context, one.id) for one in catalogue if one.id}


@each_package
def test_the_catalogues_are_current_and_compiled(package):
    found = keys(tool.extracted(package))
    assert keys(tool.read(package / "locale" / "messages.pot")) == found, STALE
    for path in tool.translations(package):
        catalogue = tool.read(path)
        assert keys(catalogue) == found, STALE
        stored, fresh = (
            gettext.GNUTranslations(io.BytesIO(data))._catalog
            for data in (path.with_suffix(".mo").read_bytes(), tool.compiled(catalogue))
        )
        assert stored | {"": ""} == fresh | {"": ""}, STALE


@each_package
@pytest.mark.parametrize("language", SHIPPED)
def test_a_shipped_language_is_complete_and_says_who_made_it(package, language):
    catalogue = tool.read(package / "locale" / language / "LC_MESSAGES" / "messages.po")
    assert [one.id for one in tool.untranslated(catalogue)] == []
    assert "model-translated" in catalogue.header_comment.lower()


@each_package
def test_no_translation_loses_or_invents_a_value(package):
    for path in tool.translations(package):
        catalogue = tool.read(path)
        assert [one.id for one in catalogue if one.id and tool.wrong_values(catalogue, one)] == []


@pytest.mark.parametrize(
    ("forms", "is_wrong"),
    [
        (("{count} в {cell}",) * 3, False),
        (("одна в {cell}", "{count} в {cell}", "{count} в {cell}"), True),  # it serves 21 too
        (("{count} в {клетка}",) * 3, True),
        (("{count} в {cell}}",) * 3, True),
    ],
)
def test_a_lost_value_is_found(forms, is_wrong):
    message = Message(("one at {cell}", "{count} at {cell}"), forms)
    assert tool.wrong_values(Catalog("ru"), message) == is_wrong


HAN = r"[\u3001\u3002\u4e00-\u9fff\uff01-\uff1f]"
SLIPS = {
    "es": [
        r"[Aa]puesta|[Aa]justes?\b",  # a bet; a second name for the preferences
        r"\by [Ii]|\bo [Oo8]",
        r"[Uu]na o(\.| señala)",
    ],
    "ru": [r"[Оо]пци|[Сс] помощью(?! \w)", r"её \{count\}", r"\(&"],
    # Three spaces part the columns of a line of keys.
    "zh_CN": [rf"^(?!.*   ).*({HAN} \{{|\}} {HAN})", r"。 ", "存档|偏好"],
}


@each_package
@pytest.mark.parametrize("language", SLIPS)
def test_no_translation_has_a_known_kind_of_slip(package, language):
    catalogue = tool.read(package / "locale" / language / "LC_MESSAGES" / "messages.po")
    forms = (one.string if one.pluralizable else [one.string] for one in catalogue if one.id)
    slip = "|".join(SLIPS[language])
    assert [text for texts in forms for text in texts if re.search(slip, text)] == []


@each_package
def test_english_has_a_form_for_one(package):
    ones = [one.id[0] for one in tool.read(package / "locale/messages.pot") if one.pluralizable]
    several = r"\{count\} (more |hex |other )?(?!is|was|needs)[a-z]+(?<!s)s\b"
    assert [one for one in ones if re.search(several, one)] == []


@pytest.mark.parametrize("path", tool.translations(tool.PACKAGES[0]))
def test_a_menu_keeps_its_own_alt_key_or_has_none(path):
    for one in tool.read(path):
        if one.context == "menu bar":
            assert re.findall("&.", one.string.lower()) in ([], re.findall("&.", one.id.lower()))


@pytest.mark.parametrize(
    ("last", "both", "either"),
    [("I4", "e", "o"), ("O4", "y", "u"), ("8", "y", "u"), ("110", "y", "o"), ("H4", "y", "o")],
)
def test_spanish_joins_by_the_next_sound(monkeypatch, last, both, either):
    monkeypatch.setenv(VARIABLE, "es_MX")
    words = Catalogue(tool.PACKAGES[1] / "locale")
    assert words.listed(["A1", "B2", last]) == f"A1, B2 {both} {last}"
    assert words.listed(["A1", last], either=True) == f"A1 {either} {last}"
    assert words.tr("{a} y {b} o {b}", a="tú y Inés", b=last) == (
        f"tú y Inés {both} {last} {either} {last}"
    )


def test_chinese_sentences_are_joined_and_wrapped_without_spaces(monkeypatch):
    monkeypatch.setattr(HOST, "language", "zh_CN")
    assert plain_lines("是雷。 所以。  列") == "是雷。所以。  列"
    for width in range(8, 30):
        lines = wrapped("所以这一格是安全的E10是雷。 所以“高级”也是。", width)
        assert "".join(lines) == "所以这一格是安全的E10是雷。所以“高级”也是。"
        assert any("E10" in line for line in lines) and max(map(width_of, lines)) <= width
        assert not any(line[0] in "。”" or line[-1] == "“" for line in lines)
        assert all(width_of(line) > width - 6 for line in lines[:-1])


def calls(package):
    for path in package.rglob("*.py"):
        if "conformance" in path.parts or path.name in ("testing.py", "requirements.py"):
            continue  # these speak to a plugin's author
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
                yield f"{path.parent.name}/{path.name}:{node.lineno}", name, node


@each_package
def test_every_message_is_a_literal_and_is_given_its_values(package):
    for where, name, call in calls(package):
        if name in tool.KEYWORDS:
            messages = call.args[: 1 if name == "tr" else 2]
            assert all(isinstance(one, ast.Constant) for one in messages), where
            given = {one.arg for one in call.keywords} | ({"count"} if name == "plural" else set())
            wanted = set(re.findall(r"\{([^{}]*)\}", "".join(one.value for one in messages)))
            is_a_slide = "lessons/" in where  # which is filled in as it is drawn
            assert None in given or wanted <= given or is_a_slide, where


@each_package
def test_no_error_or_label_is_left_in_english(package):
    """The tour cannot meet every error, so this reads the source for them."""
    saying = {"Refused", "ArgumentTypeError", "ImpossibleError", "notice", "say", "announce"}
    fields = {"label", "message", "summary", "title", "help", "spoken", "warning", "assisted_by"}
    left = []
    for where, name, call in calls(package):
        if where.startswith("gamerack_lights/"):  # the authors' starter, which is theirs to word
            continue
        shown = [one.value for one in call.keywords if one.arg in fields]
        for node in shown + (call.args if name in saying else []):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            text = " ".join(str(one.value) for one in parts if isinstance(one, ast.Constant))
            left += [where] if re.search(r"[a-z]{3}", text) else []
    assert left == []
