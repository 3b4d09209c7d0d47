"""The lettered menu, and preferences.ini as people save it."""

import configparser

import pytest

from gamerack.cli.options import data_root
from gamerack.core.run.run import Launch, Run
from gamerack.plugins import discovery
from support.command import play, run
from support.headless import CONSOLE
from support.plugins import tally

MENU = """\
[Board Size]
(a) SMALL = 8  (b) medium = 10  (c) large = 12
[Difficulty]
(d) EASY = 8  (e) moderate = 6  (f) hard = 4
[Standard Board]
(g) NONE  (h) beginner = 8x8x10  (i) intermediate = 16x16x40  (j) expert = 30x16x99  \
(k) custom = 20x20x65
[Deal]
(l) OPENING  (m) no-guess  (n) safe  (o) blind
[Win By]
(p) CLEARING  (q) flags
[Guesses]
(r) CHANCE  (s) fair  (t) strict
[Logic]
(u) ANY  (v) simple  (w) tricky  (x) deep
Your choice?
"""
CLEAN = """\
[Board Size]
tiny = 5
géant 100% = 20
[Difficulty]
easy = 8
[Selected]
Board Size = géant 100%
Deal = safe
"""


def hall(*lines):
    """The stored name of the hall that a game is for, after these lines."""
    play(*lines)
    return Run(Launch(discovery.find("minesweeper"), data_root(None)), CONSOLE).hall


def test_the_menu_is_as_documented():
    assert MENU in play("7").out


def test_three_sections_fall_back_to_their_first_option_and_two_keep_their_choice():
    assert hall("7", "B, f n q") == "10x10x25, safe deal, win by flags"
    assert hall() == "10x10x25, safe deal, win by flags"
    assert hall("7", "cj") == "30x16x99, safe deal, win by flags"
    assert hall("7", "e") == "8x8x10, safe deal, win by flags"


@pytest.mark.parametrize("lines", [["cancel"], [], ["k"], ["k", "cancel"], ["z", "ab"]])
def test_cancelling_or_the_end_of_input_changes_nothing(lines, board):
    play("7", "b")
    assert play("B2", "7", *lines, options=board()).rows[1] == "-1--"
    assert hall().startswith("10x10x12")


def test_bad_answers_get_a_message_and_the_question_again():
    ran = play("7", "z", "ab", "k", "5x5x99", "five", "5 X 5 x 24")
    for message in ('"z" is not an option', "second letter", "1 to 24 bombs", "columns x rows"):
        assert message in ran.out
    assert ran.out.count("Your choice?") == 3 and "(k) CUSTOM = 5 X 5 x 24" in play("7").out


def test_the_first_play_writes_a_plain_ini_file(data):
    play("7", "b")
    parser = configparser.ConfigParser(allow_no_value=True)
    parser.read(data / "minesweeper/preferences.ini")
    assert parser["Selected"]["Board Size"] == "medium" and parser["Board Size"]["large"] == "12"
    assert list(parser["Win By"]) == ["clearing", "flags"] and parser["File"]["version"] == "2"


def test_the_players_options_and_comments_survive_our_writes(write_preferences):
    mine = "# mine\n[Board Size]\nbig = 20 ; best\nsmall = 6\n\n[Difficulty]\nmad = 2\n"
    path = write_preferences(f"{mine}[Selected]\nBoard Size = big  # always\n")
    assert "(a) BIG = 20  (b) small = 6\n[Difficulty]\n(c) MAD = 2" in play("7").out
    assert hall("7", "h", "4x3x2").startswith("4x3x2") and hall().startswith("4x3x2")
    assert hall("7", "b").startswith("6x6x18")
    assert path.read_text().startswith(f"{mine}[Selected]\nBoard Size = small  # always\n")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.upper(),
        CLEAN.replace("= géant", "= ge\u0301ant").replace("= safe", "= \uff53afe."),
        CLEAN.lower(),
        CLEAN.replace(" =", ":"),
        CLEAN.replace("= 20", '= "20"').replace("= safe", "= 'safe'").replace("tiny", '"tiny"'),
        CLEAN.replace("= 20", "= \u201c20\u201d"),
        CLEAN.replace("\n", "  # why not\n"),
        CLEAN.replace("\n", " ; why not\n"),
        CLEAN.replace("\n", "\n\n \t"),
        CLEAN.replace("tiny", "tiny = 4\ntiny").replace("Deal", "Deal = blind\n[Selected]\nDeal"),
        f"My settings: do not touch\n{CLEAN}".rstrip(),
    ],
    ids=range(17),
)
def test_the_file_reads_the_same_however_it_is_saved(write_preferences, saved):
    write_preferences(CLEAN)
    expected = play("7")
    assert "(b) GÉANT 100% = 20" in expected.out and expected.counters.endswith("0/50")
    write_preferences(saved)
    assert play("7") == expected and not expected.err
    assert hall("7", "a") == hall() == "5x5x3, safe deal, win by clearing"


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("huge = abc", '"huge = abc": not a size from 2 to 255'),
        ("huge = 256", "not a size"),
        ("huge", "needs a value"),
        ("[Colours]", "no section [colours]"),
        ("= 7", "needs a value"),
        pytest.param("x" * 5000 + " = 7", "at most 60", id="long name"),
        pytest.param("x = " + "9" * 5000, "at most 60", id="long value"),
    ],
)
def test_one_bad_line_is_skipped_by_its_number(write_preferences, line, warning):
    path = write_preferences(CLEAN.replace("[Difficulty]", f"{line}\n[Difficulty]"))
    ran = play("7", "b")
    assert ran.err.startswith("preferences.ini line 4: ") and warning in ran.err
    assert ran.counters.endswith("0/50") and line in path.read_text()


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("[Selected]\nBoard Size = gone", 'no option "gone"'),
        ("[Board Size]\nwee = 2\nsmall = 8", "makes no game"),
        ("[Board Size]\nwee = 2", "makes no game"),
    ],
)
def test_a_choice_that_cannot_be_played_falls_back_with_a_warning(
    write_preferences, content, warning
):
    path = write_preferences(content)
    ran = play()
    assert warning in ran.err and ran.screens and path.read_text().startswith(content)


@pytest.mark.parametrize("content", ["[Selected]\nDeal = gone", "[Board Size]\nwee = 2\nok = 8"])
def test_choosing_again_ends_the_warning(write_preferences, content):
    write_preferences(content)
    assert play("7", "b").err and not play().err


def test_a_setting_changed_and_changed_back_is_stored(start_run):
    run = start_run()
    settings = run.run.settings
    theme = settings.choices.section("Theme")
    for option, new_game in ((theme.options[2], False), (theme.options[0], True)):
        run.controller.choose(settings.choices.choose({"Theme": option}), new_game)
    assert start_run().run.settings.values()["Theme"] == "system"


@pytest.mark.parametrize("count", [12, 30])
def test_set_reaches_the_sections_that_are_past_z(write_preferences, count):
    write_preferences("[Board Size]\n" + "".join(f"s{at} = {at}\n" for at in range(8, 8 + count)))
    ran = play("7", "cancel", "set", "set board size s19", "set logic simple")
    assert "Guesses or Logic: use set." in ran.out and '"set logic deep"' in ran.out
    assert not ran.err and hall().startswith("19x19x45") and "simple" in hall()


def test_any_schema_is_rendered_and_names_its_hall(install):
    schema = """
fields["preferences"] = [
    Section(name="Pace: fast?", options=[Option(name="1"), Option(name="C# = x")]),
    Section(name="Bell", options=[Option(name="on"), Option(name="off")],
            display=True, in_console=True),
]"""
    install("tally", tally(schema))
    ran = play("7", "b", "set", "set bell off", game="tally")
    assert "[Pace: fast?]\n(a) 1 (current)  (b) c# = x\nYour choice?" in ran.out
    again = play("3", "set", game="tally")
    assert "Pace: fast? C# = x" in again.out and "Bell is off" in again.out and not again.err


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("мои настройки", "cp1251"),
        ("да", "cp1251"),
        ("我的设置", "gbk"),
        ("大", "gbk"),
        ("tamaño pequeño", "cp1252"),
        ("μικρό", "cp1253"),
        ("мои 设置", "utf-16"),
    ],
)
def test_a_comment_survives_in_any_alphabet(write_preferences, comment, encoding):
    path = write_preferences(f"[Board Size]\n# {comment}\nsmall = 8\nbig = 20\n".encode(encoding))
    assert not play("7", "b").err and play().counters.endswith("0/50")
    assert f"# {comment}\n" in path.read_bytes().decode(encoding)


def sizes(*names):
    options = ", ".join(f"Option(name={name!r})" for name in names)
    levels = ", ".join(f"Level(name={n!r}, label='', choices={{'Size': {n!r}}})" for n in names)
    section = f"Section(name='Size', options=[{options}])"
    return tally(f"fields.update(preferences=[{section}], levels=[{levels}])")


def test_an_option_that_a_game_adds_reaches_its_players_and_a_removed_one_stays_removed(
    install, data, tmp_path
):
    def menu_with(*names):
        [module] = (tmp_path / "site").glob("*.py")
        module.write_text(sizes(*names))
        ran = run("tally", "--console", lines=["level", "7"], env={"PYTHONDONTWRITEBYTECODE": "1"})
        assert not ran.err
        return ran.out

    install("tally", "")
    menu_with("small", "big, bold", "odd")
    path = data / "tally/preferences.ini"
    path.write_text(path.read_text().replace("odd\n", "# no odd\n", 1))
    later = ("wee", "small", "medium", "big, bold", "odd", "vast")
    for _ in range(2):
        said = menu_with(*later)
        assert "(a) wee  (b) SMALL  (c) medium  (d) big, bold  (e) vast\n" in said
        assert "\n  vast " in said and "odd" not in said
    path.write_text(path.read_text().replace("\nvast\n", "\n"))
    assert "vast" not in menu_with(*later) and "# no odd" in path.read_text()


@pytest.mark.parametrize(
    ("line", "encoding", "name"),
    [
        ("огромное = 14", "cp1251", "огромное"),
        ("超大 = 14", "gbk", "超大"),
        ("größe = 14", "cp1252", "größe"),
        ("huge\uff1a14 \uff03 注释", "utf-8", "huge"),
        ("huge \uff1d 14", "gbk", "huge"),
    ],
)
def test_one_short_line_in_another_alphabet_is_read(data, line, encoding, name):
    play()
    path = data / "minesweeper/preferences.ini"
    path.write_bytes(path.read_text().replace("large = 12", line).encode(encoding))
    ran = play("7")
    assert f"(c) {name} = 14" in ran.out and not ran.err


@pytest.mark.parametrize(
    ("typed", "code"), [("zh", "zh_CN"), ("zh-Hans", "zh_CN"), ("ru-RU", "ru"), ("Русский", "ru")]
)
def test_a_language_is_set_by_any_of_its_names(data, write_preferences, start_run, typed, code):
    assert f"Language is {code}. For all games, from the next" in play(f"set language {typed}").out
    play("set language es")
    write_preferences(f"[Selected]\nLanguage = {typed}\n")
    assert not play().err and typed not in (data / "minesweeper/preferences.ini").read_text("utf-8")
    assert start_run("2048").run.settings.values()["Language"] == code


def test_set_takes_a_label_and_answers_a_wrong_value_with_that_setting_alone(start_run):
    run = start_run()
    assert run.type("set first click safe").startswith("First click: Safe")
    assert run.type("set cell size 32") == "Cell size: 32 px"
    assert run.type("set sound yes") == 'Sound is off. Type "set sound off" or "set sound on".'
