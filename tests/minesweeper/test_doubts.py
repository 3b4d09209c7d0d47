"""What is said of a position whose cells or sides are in doubt, and of a lost game."""

import json

import pytest

from gamerack.api import Context, Refused
from gamerack_minesweeper.coach.analysis.comment import comment
from gamerack_minesweeper.coach.analysis.doubts import usual_total
from gamerack_minesweeper.coach.analysis.findings import findings_of, hint_of
from gamerack_minesweeper.modes.dispatch import mode_of
from gamerack_minesweeper.pictures.checking import checked
from gamerack_minesweeper.pictures.reading import read_picture
from gamerack_minesweeper.rules import editor
from support.command import call, play
from support.photos import HalfPlayed, drawn, saved, typed

ONES = ["HHHHHHHH", "11111111", "00000000"]


@pytest.fixture
def note(start_run):
    context = Context(random=None, preferences={}, memory=lambda: start_run().memory)
    return lambda state: comment(state, context)


@pytest.fixture
def analyze(tmp_path):
    def run(image, *options):
        (path := tmp_path / "shot.png").write_bytes(saved(image))
        return json.loads(call("minesweeper", "analyze", path, "--json", *options).out)

    return run


def answered(state, note, label):
    [button] = (one for one in note(state).suggestions if one.label == label)
    return editor.apply(state, editor.interpret(state, editor.parse_word(button.argument)))


def test_what_rests_on_an_unsure_cell_is_a_question_until_it_is_answered(note):
    state = editor.start("position 0 HHHHH 12121 unsure=280 alike=280")
    assert not findings_of(state.seen).safe and not note(state).overlay.safe
    assert "Does B2 show the number 2? If so, A2 is safe." in note(state).text
    assert note(answered(state, note, "Yes")).overlay.safe == {1, 3}
    denied = answered(state, note, "No")
    assert editor.marks_of(denied.seen) == ["HHHHH", "1H1H1"] and not note(denied).suggestions
    assert "B2 and B4 are unsure" in note(denied).text


def test_an_unsure_cell_is_never_the_answer():
    for total in (0, 2):
        seen = editor.start(f"position {total} HHHHHH 111111 unsure=4").seen
        findings = findings_of(seen)
        assert findings.safe == 0b101001 and 2 not in hint_of(findings).reply.overlay.safe
    seen = editor.start("position 1 HH 1H unsure=2").seen
    assert hint_of(findings_of(seen)).found.cell == 0


def test_the_one_side_that_settles_it_is_asked_about(note):
    state = editor.start("position 0 HHHHHH 111111 open=left,right doubtful=left")
    assert "Is this the board's left edge? If so, A3 is safe." in note(state).text
    assert note(answered(state, note, "Yes")).overlay.safe == {2, 5}
    denied = note(answered(state, note, "No"))
    assert not (denied.overlay.safe or denied.suggestions)


def test_a_plain_margin_is_no_wall_but_a_frame_is(analyze):
    plain, framed = (analyze(drawn(ONES, frame=frame)) for frame in (False, True))
    assert (
        plain["walls"] == plain["safe"] == []
        and plain["question"] == "Is this the board's left edge?"
    )
    assert plain["likely_safe"] == framed["safe"] == ["A3", "A6"]
    told = analyze(drawn(ONES, frame=False), "--open", "none")
    assert told["safe"] == ["A3", "A6"] and told["question"] is None


def test_the_console_says_what_to_type_for_each_answer(tmp_path):
    (path := tmp_path / "shot.png").write_bytes(saved(drawn(ONES, frame=False)))
    for options in ([], ["--spoken"]):
        said = " ".join(play(f"analyze {path}", "edge=left", options=options).out.split())
        asked, settled = said.split("Yes: type edge=left.")
        assert "left edge? If so, A3 is safe." in asked and "Taken for walls: left." in settled


def test_walls_are_doubted_before_numbers():
    seen = editor.start("position 0 HHH100001 111100001 000000001").seen
    doubted = checked(seen, lambda: None)
    assert len(doubted.open) == 4 and not findings_of(doubted).safe & 0b1


def test_when_much_is_unsure_there_is_no_answer_until_it_is_accepted(note):
    state = editor.start(f"position 0 {'H' * 20} {'1' * 20} unsure={0xFFF << 29:x}")
    assert "Too many cells are unsure" in note(state).text and not findings_of(state.seen).safe
    assert note(editor.apply(state, "sure")).overlay.safe


def test_one_click_gives_a_well_known_board_its_walls_and_its_total(note):
    seen = read_picture(saved(drawn(HalfPlayed(6, 9, 9, 10).rows[:4] + ["H" * 9] * 5, frame=False)))
    state = editor.start(
        "position 0 1HHHHHHHH" + " HHHHHHHHH" * 8 + " open=all doubtful=all photo=AAAA"
    )
    whole = answered(state, note, "Yes, with 10 bombs")
    assert whole.position.bomb_total == 10 and note(whole).overlay.best is not None
    assert editor.start(editor.setup_of(seen)).seen == seen


def test_correcting_one_misread_sign_corrects_all_like_it():
    rows = ["HHHHHHHH", "HH2112HH", "HH1001HH", "HH2112HH", "HHHHHHHH"]
    seen = read_picture(saved(typed(rows, hidden="·", blank="0")))
    assert editor.marks_of(seen) == rows
    state = editor.apply(editor.EditorState(seen), "put A1 0")
    assert editor.marks_of(state.seen) == [row.replace("H", "0") for row in rows]
    played = editor.apply(editor.EditorState(seen), "put A1 2")
    assert editor.marks_of(played.seen) == ["2HHHHHHH", *rows[1:]]


def test_a_lost_game_is_judged_by_what_could_be_known_before_the_last_click(analyze):
    careless = analyze(drawn(["MHHMHHMH", *ONES[1:]]))
    assert careless["lost"] == {"avoidable": True, "safe": ["A3", "A6"]}
    unlucky = drawn(["M10001F1", "H1000111"])
    assert analyze(unlucky)["lost"] == {"avoidable": None, "safe": []}
    assert analyze(unlucky, "--bombs", "2")["lost"] == {"avoidable": False, "safe": []}
    assert analyze(drawn(ONES))["lost"] is None


def test_there_are_no_odds_while_a_revealed_cell_is_unsure(note):
    state = editor.start("position 3 HHHHH 12121 unsure=7c0 photo=AAAA")
    assert findings_of(state.seen).odds is None and "%" not in note(state).text
    assert "read for sure" in note(state).text and "If so" in note(state).text


def test_a_click_makes_up_no_number_in_a_picture(tmp_path):
    (path := tmp_path / "shot.png").write_bytes(saved(drawn(ONES, frame=True)))
    clicked, typed_in = (play(f"analyze {path}", word) for word in ("A3", "A3=1"))
    assert "Only your own game can reveal A3." in clicked.out + clicked.err
    assert "Moves: 0" in clicked.counters and "Moves: 1" in typed_in.counters


def test_correcting_a_second_cell_keeps_the_first_correction():
    state = editor.start("position 0 HHHHH 33033 unsure=6c0 alike=6c0")
    for word in ("B1=2", "B5=3"):
        state = editor.apply(state, editor.interpret(state, editor.parse_word(word)))
    assert editor.marks_of(state.seen)[1] == "22023"


def test_the_first_proof_keeps_to_cells_in_sight():
    for seed in range(8):
        rows = " ".join(HalfPlayed(seed, 14, 11, 28, clicks=5).rows).replace("F", "H")
        steps = hint_of(findings_of(editor.start(f"position 0 {rows} open=top").seen)).reply.steps
        assert "cell above" not in str([one.text for one in steps])


def test_a_picture_of_the_same_game_keeps_its_walls_and_its_total(tmp_path):
    def after(*pictures):
        lines = []
        for at, rows in enumerate(pictures):
            (path := tmp_path / f"{at}.png").write_bytes(saved(drawn(rows, frame=False)))
            lines += [f"analyze {path}", *["analyze 3"] * (not at)]
        ran = play(*lines)
        return ran.counters.split()[-1], "All four sides" in ran.out.split("Moves: 0")[-1]

    assert after(ONES, ["HH1HHHHH", *ONES[1:]]) == ("0/3", True)
    assert after(ONES, ["HHHHHHHH", "11211211", "00000000"]) == ("0/?", False)


def test_a_usual_total_that_the_numbers_disprove_is_not_offered(note):
    for sides in ("", "open=all doubtful=all"):
        offers = []
        for rows in (["1HHHHHHHH"] + ["H" * 9] * 8, ["HHHHHHHHH", "H8HH8HHHH"] + ["H" * 9] * 7):
            state = editor.start(f"position 0 {' '.join(rows)} {sides} photo=AAAA")
            offers.append(any("10 bombs" in one.label for one in note(state).suggestions))
        assert offers == [True, False]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("2 H1001M10 H1001110", "lost on A6, which the numbers showed to be a bomb."),
        ("2 M1001H10 H1001110", "The chance of a bomb was 50% at A1, and 50% at the safest"),
        ("2 M1001M10 H1001110", "so you had to guess."),
    ],
)
def test_a_loss_is_never_put_down_to_luck_unseen(note, rows, words):
    text = note(editor.start(f"position {rows} photo=AAAA")).text
    assert words in text and "luck" not in text


def test_an_unsure_bomb_is_asked_about_before_all_else(note):
    state = editor.start("position 0 MHHHH 11111 unsure=1 open=left doubtful=left photo=AAAA")
    assert "Does A1 show a bomb?" in note(state).text
    assert "This game looks lost" in note(answered(state, note, "Yes")).text


def test_a_click_makes_up_no_number_in_an_unsure_cell_either():
    state = editor.start("position 3 HHHHH 12121 unsure=1 photo=AAAA")
    with pytest.raises(Refused, match="To correct a cell"):
        mode_of(state).interpret("play A1", Context(random=None, preferences={}))


def test_unsure_cells_are_not_all_called_bombs(note):
    state = editor.start("position 1 HH 11 unsure=3")
    assert "Only bombs" not in note(state).text and "read for sure" in note(state).text


@pytest.mark.parametrize(("numbers", "usual"), [("H4HHH5HHH", 0), ("H1HHH2HHH", 10)])
def test_a_usual_total_that_the_numbers_all_but_use_up_is_not_offered(numbers, usual):
    rows = ["H" * 9, numbers, *["H" * 9] * 7]
    seen = editor.start(f"position 0 {' '.join(rows)}").seen._replace(photo=b"photo")
    assert usual_total(seen) == usual


def test_the_cell_that_is_asked_about_is_ringed(note):
    state = editor.start("position 0 HHHHH 12121 unsure=280 alike=280")
    assert state.grid.name(note(state).overlay.played) == "B2"


def test_a_picture_with_many_unlike_doubts_asks_for_another_and_not_about_each(note):
    state = editor.start(f"position 0 {' '.join(['1H' + 'M' * 13, *['H' * 15] * 4])} photo=AAAA")
    for count, is_asked in ((3, True), (13, False)):
        bombs = state.seen.shown_bombs & (1 << count + 2) - 1
        told = note(state._replace(seen=state.seen._replace(shown_bombs=bombs, unsure=bombs))).text
        assert ("show a bomb?" in told) == is_asked != ("Take a new one" in told)


def test_a_guess_has_its_reasons_and_so_has_a_loss_on_a_certain_bomb(start_run):
    context = Context(
        random=None, preferences={}, has_cursor=True, memory=lambda: start_run().memory
    )
    guess = comment(editor.start("position 2 H1001H10 H1001110 photo=AAAA"), context)
    assert "50% put one there" in guess.steps[0].text and len(guess.steps) == 2
    lost = comment(editor.start("position 2 H1001M10 H1001110 photo=AAAA"), context)
    assert lost.steps[-1].text.endswith("So A6 is a bomb.")


def test_a_picture_that_gives_no_answer_leads_to_another_and_is_not_thrown_away(note):
    misread = editor.start(f"position 0 {'H' * 20} {'1' * 20} unsure={0xFFF << 29:x} photo=AAAA")
    cropped = editor.start("position 0 HHH H1H HHH open=left,top,right,bottom photo=AAAA")
    for state in (misread, cropped):
        assert note(state).suggestions[0].word == "paste" and "whole board" in note(state).text
        assert "new" not in [one.argument for one in editor.status(state).suggestions]


def test_a_lost_picture_owns_to_its_advice(note):
    told = note(editor.start("position 2 M1001H10 H1001110 photo=AAAA"))
    other = note(editor.start("position 2 H1001H10 M1001110 photo=AAAA"))
    assert ["a hint would advise" in one.text for one in (told, other)].count(True) == 1


def test_a_picture_that_was_taken_for_a_crop_can_be_called_whole(note):
    state = editor.start("position 0 H1001H10 H1001110 open=left,top photo=AAAA")
    offered = [one.label for one in note(state).suggestions]
    assert offered == ["Paste a screenshot", "This is the whole board"]
