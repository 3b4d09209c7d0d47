"""Which language a run speaks, and what is never translated."""

import json
import subprocess
import sys
from datetime import date

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from gamerack.api import Catalogue
from gamerack.cli.options import choose_language
from gamerack.language import HOST_FOLDER, VARIABLE, system_language
from support.command import WIN, play, run

RUSSIAN = {"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "", "LANG": "ru_RU.UTF-8"}


@pytest.fixture
def chosen(monkeypatch):
    """The language for a command line, on a Russian desktop."""
    for name, value in RUSSIAN.items():
        monkeypatch.setenv(name, value)

    def choose(line, terminal=True):
        for stream in ("stdin", "stdout"):
            monkeypatch.setattr(sys, stream, type("Stream", (), {"isatty": lambda _: terminal})())
        try:
            return choose_language(line.split())
        finally:
            monkeypatch.setattr(sys, "stdout", sys.__stdout__)

    return choose


@pytest.mark.parametrize(
    ("line", "terminal", "language"),
    [
        ("", False, "ru_RU"),
        ("minesweeper --seed 3", False, "ru_RU"),
        ("minesweeper replay a.avf", True, "ru_RU"),
        ("--tui minesweeper", True, "ru_RU"),
        ("minesweeper --tui", False, "en"),
        ("minesweeper --console", True, "en"),
        ("minesweeper --spoken", True, "en"),
        ("minesweeper stats", True, "en"),
        ("minesweeper --language ES", True, "es"),
        ("minesweeper --console --language=zh-cn", False, "zh_CN"),
        ("minesweeper stats --json --language es", True, "en"),
        ("minesweeper stats --csv --language es", True, "en"),
        ("minesweeper --seed x --language es", True, "es"),
        ("minesweeper --board stats", False, "ru_RU"),
    ],
)
def test_only_a_screen_follows_the_system(chosen, line, terminal, language):
    assert chosen(line, terminal) == language


def test_the_preference_is_shared_and_does_not_reach_a_pipe(chosen, write_preferences):
    play("set language es")
    assert chosen("2048 --console") == chosen("pairs", terminal=False) == "es"
    assert chosen("minesweeper --console", terminal=False) == "en"
    write_preferences("[Selected]\nLanguage = zh_CN\n".encode("utf-16"))
    assert chosen("minesweeper") == "zh_CN"
    write_preferences("[Selected]\nLanguage = klingon\n")
    assert chosen("minesweeper") == "es"


@pytest.mark.parametrize("line", ["Language: es", 'Language = "es"', "language=ES  # mine"])
@pytest.mark.parametrize("has_played", [False, True])
def test_a_line_for_the_language_counts_however_it_is_written(
    chosen, write_preferences, line, has_played
):
    if has_played:
        play()
    write_preferences(f"[Selected]\n{line}\n" + "[File]\nversion = 2\n" * has_played)
    assert chosen("minesweeper") == "es" and "Language is es" in play("set").out
    assert chosen("minesweeper") == chosen("pairs") == "es"


def test_choosing_the_language_changes_no_file(chosen, write_preferences, data):
    write_preferences("[Selected]\nLanguage = es\n")
    (data / "shared.json").write_text("junk")
    before = sorted(data.rglob("*"))
    assert chosen("minesweeper") == "es" and sorted(data.rglob("*")) == before


def test_nothing_is_translated_before_the_language_is_chosen():
    code = "import gamerack.language as words; words._filled = None; import gamerack.cli.options"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_csv_is_english_whatever_the_language(board):
    play(*WIN, "", options=board())
    english = run("minesweeper", "stats", "--csv", "--figures").out
    assert run("minesweeper", "stats", "--csv", "--figures", "--language", "ru").out == english
    assert "4x4x3, opening deal" in english
    refused = run("minesweeper", "stats", "--csv", "--json", "--language", "ru")
    assert "not allowed with" in refused.err


@pytest.mark.parametrize("slip", ["{celda} es", "{cell", "{} es", "{cell.x} es"])
def test_a_translation_with_a_slip_in_its_values_gives_way_to_english(monkeypatch, tmp_path, slip):
    catalogue = Catalog("es", fuzzy=False)
    catalogue.add("{cell} is lit.", slip)
    (folder := tmp_path / "es/LC_MESSAGES").mkdir(parents=True)
    with (folder / "messages.mo").open("wb") as file:
        write_mo(file, catalogue)
    monkeypatch.setenv(VARIABLE, "es")
    words = Catalogue(tmp_path)
    assert words.language == "es" and words.tr("{cell} is lit.", cell="B2") == "B2 is lit."


def test_the_first_system_language_that_we_have_is_taken(chosen, monkeypatch):
    for wanted, language in (("de:es_MX:ru", "es_MX"), ("en_GB:ru", "en_GB"), ("C", "en")):
        monkeypatch.setenv("LANGUAGE", wanted)
        assert chosen("minesweeper") == language


@pytest.mark.skipif(sys.platform == "win32", reason="a shell script stands in for `defaults`")
@pytest.mark.parametrize(
    ("platform", "lang", "listed", "language"),
    [
        ("darwin", "", '(\n    "es-MX",\n    "en-US"\n)', "es_MX"),
        ("darwin", "", '(\n    "de-DE",\n    ru\n)', "ru"),
        ("darwin", "", '(\n    "zh-Hans-CN"\n)', "zh_CN"),
        ("darwin", "", "", "en"),
        ("darwin", "es_ES.UTF-8", "(ru)", "es_ES"),
        ("linux", "", "(ru)", "en"),
    ],
)
def test_started_from_finder_it_asks_macos(tmp_path, monkeypatch, platform, lang, listed, language):
    (defaults := tmp_path / "defaults").write_text(
        f"#!/bin/sh\necho \"$@\" > '{tmp_path}/asked'\necho '{listed}'\n"
    )
    defaults.chmod(0o755)
    for name, value in (RUSSIAN | {"LANG": lang, "PATH": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "platform", platform)
    assert system_language() == language
    asked = [path.read_text() for path in tmp_path.glob("asked")]
    assert asked == ["read -g AppleLanguages\n"] * (platform == "darwin" and not lang)


@pytest.mark.parametrize(
    ("tags", "code", "catalogue"),
    [
        ("es_419 es-419 ES_419.UTF-8 es-Latn-419", "es_419", "es"),
        ("ES es.UTF-8 es@euro es-u-nu-latn", "es", "es"),
        ("zh zh-Hans zh_Hans_CN zh-hans-hk zh_SG zh_CN.GB18030 zh_ZZ", "zh_CN", "zh_CN"),
        ("zh_TW zh-Hant zh_Hant_CN zh-Hant-TW", "zh_TW", "en"),
        ("zh_HK zh-Hant-HK", "zh_HK", "en"),
    ],
)
def test_any_usual_spelling_of_a_tag_is_read(chosen, monkeypatch, tags, code, catalogue):
    for tag in tags.split():
        assert chosen(f"minesweeper --console --language {tag}") == code
        monkeypatch.setenv("LANG", tag)
        assert chosen("minesweeper") == code
    monkeypatch.setenv(VARIABLE, code)
    assert Catalogue(HOST_FOLDER).language == catalogue


def test_the_preferred_language_takes_the_systems_region(chosen, monkeypatch):
    play("set language es")
    monkeypatch.setenv("LANG", "es_MX.UTF-8")
    assert chosen("minesweeper") == "es_MX" and chosen("minesweeper --language es") == "es"


@pytest.mark.parametrize("language", ["en", "en_GB"])
def test_english_loads_no_babel(language):
    words = ("minesweeper", "--console", "--language", language)
    ran = run(*words, lines=["E5", "hint", "stats", "days"], env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "gamerack.language" in ran.err and "babel" not in ran.err


def test_a_language_that_is_not_there_is_named():
    assert "not translated into de" in run("--list", "--language", "de").err
    assert run("--list", "--language", "1").status == 2


@pytest.mark.parametrize("language", ["es", "ru", "zh_CN"])
def test_what_is_stored_and_exported_is_the_same_in_every_language(tmp_path, board, language):
    def left_by(code):
        options, env = ["--data-dir", tmp_path / code, "--language", code], {"PYTHONUTF8": "1"}
        lines = [*WIN, "level beginner", "lesson 1", "next", "puzzle 1-1", "set sound off"]
        said = run(
            "minesweeper", "--console", "--seed", 1, *board(), *options, lines=lines, env=env
        ).out
        games = map(json.loads, run("minesweeper", "stats", "--json", *options).out.splitlines())
        files = [
            path
            for path in (tmp_path / code).rglob("*")
            if path.suffix in (".ini", ".json", ".gamerack")
        ]
        assert all(path.read_bytes().isascii() for path in files)
        preferences = (tmp_path / code / "minesweeper" / "preferences.ini").read_text()
        return said, [(game["hall"], game["result"]) for game in games], preferences

    (english, *stored), (translated, *also_stored) = left_by("en"), left_by(language)
    assert stored == also_stored and stored[0]
    assert "Moves:" in english and "Moves:" not in translated and " A:  -" in translated


def test_a_plugin_with_no_catalogue_stays_english(monkeypatch, tmp_path):
    monkeypatch.setenv(VARIABLE, "ru")
    words = Catalogue(tmp_path)
    assert words.plural("{count} light", "{count} lights", 1021) == "1,021 lights"
    assert words.listed("ABC") == "A, B and C" and words.language == "en"


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", ["1,234,567.5", "8%", "A, B or C", "2026-12-25"]),
        ("es", ["1.234.567,5", "8\N{NO-BREAK SPACE}%", "A, B o C", "25/12/2026"]),
        ("es_ZZ", ["1.234.567,5", "8\N{NO-BREAK SPACE}%", "A, B o C", "25/12/2026"]),
        ("es_MX", ["1,234,567.5", "8%", "A, B o C", "25/12/2026"]),
        ("es_419", ["1,234,567.5", "8%", "A, B o C", "25/12/2026"]),
        ("es_PR", ["1,234,567.5", "8%", "A, B o C", "12/25/2026"]),
        (
            "ru",
            [
                "1\N{NO-BREAK SPACE}234\N{NO-BREAK SPACE}567,5",
                "8\N{NO-BREAK SPACE}%",
                "A, B или C",
                "25.12.2026",
            ],
        ),
        ("zh_CN", ["1,234,567.5", "8%", "A、B或C", "2026/12/25"]),
    ],
)
def test_numbers_lists_and_dates_follow_the_region(monkeypatch, language, written):
    monkeypatch.setenv(VARIABLE, language)
    words = Catalogue(HOST_FOLDER)
    assert [
        words.number(1234567.5, 1),
        words.percent(0.08),
        words.listed("ABC", either=True),
        words.day(date(2026, 12, 25)),
    ] == written
