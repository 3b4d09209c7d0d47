import re
import subprocess
import sys
from datetime import date, timedelta
from itertools import chain
from random import Random

import pytest

from gamerack.api import Context, Outcome
from gamerack.plugins import discovery
from gamerack.testing import Driver, check_plugin
from gamerack_variants import path, play
from gamerack_variants.command import as_json
from gamerack_variants.hints import Hint
from gamerack_variants.prover import Prover
from gamerack_variants.rules import RULES
from gamerack_variants.shape import AROUND, each, mask
from support.command import call
from variants.checker import Puzzle


def opened(level="plain 5x5 easy", **options):
    return Driver("variants", setup=level, **{"seed": 1} | options)


def worked(key, **options):
    return opened(f"{key} 4x4 easy example", **options)


def win(game):
    for step in as_json(game.state.board)["steps"]:
        game.play(*step["safe"])
    assert game.status.outcome is Outcome.WON


def test_it_keeps_the_plugin_contract():
    state = Driver("variants", seed=1).state
    check_plugin("variants", lines=as_json(state.board)["steps"][0]["safe"], bad_lines=["Z9"])


@pytest.mark.parametrize("key", RULES)
def test_a_board_of_each_rule_is_won_by_spoken_sentences(key):
    game = opened(spoken=True)
    assert RULES[key].sentence in game.play(f"level {key} 5x5 medium", "look")
    for _ in range(25):
        if game.status.over:
            break
        claim = game.play("hint").splitlines()[0].rpartition(". ")[2]
        cells, what = re.search(r"((?:[A-E]\d(?:, | and )?)+) (?:is|are) (.+)\.$", claim).groups()
        cell = cells[-2:]
        said = game.play(cell if what == "safe" else f".{cell}")
        assert f"{cell}: " in said or "cells changed" in said
    assert game.status.outcome is Outcome.WON and not game.state.guesses


@pytest.mark.parametrize("key", RULES)
def test_a_board_of_each_rule_is_won_by_keys_on_the_full_screen(full_screen, key):
    hand = full_screen("variants", seed=2)
    assert RULES[key].name in hand.type(f"level {key} 5x5")
    for _ in range(25):
        if not hand.play.status.over:
            hand.press("H", "H")
            hand.press(" " if hand.controller.explanation.overlay.safe else "f")
    assert hand.play.status.outcome is Outcome.WON and not hand.play.state.guesses


@pytest.mark.parametrize("rules", ["knight", "quad", "hex+connected", "heavy+lines", "liar"])
def test_a_cell_opens_only_if_it_is_proven_and_else_a_true_layout_is_shown(rules):
    state = opened(f"{rules} 5x5 medium").state
    deal, shape = as_json(state.board), state.board.shape
    puzzle, context = Puzzle(deal), Context(random=Random(), preferences={})
    clues = puzzle.in_sight(deal["open"])
    proven = puzzle.proven(deal["open"], clues, set(puzzle.var) - set(deal["open"]))
    for name in shape.names(state.hidden):
        after = play.apply(state, play.interpret(state, name, context))
        if name in proven - set(deal["bombs"]):
            assert name in shape.names(after.revealed) and not after.guesses
            continue
        assert after.doubt.is_certain == (name in proven)
        if name in proven:
            continue
        bombs = shape.names(after.doubt.layout)
        layout = [at if cell in bombs else -at for cell, at in puzzle.var.items()]
        assert name in bombs and not set(bombs) & set(deal["open"])
        assert puzzle.solver.solve([*layout, *map(puzzle.switch.get, clues)])
        assert after.revealed == state.revealed


def test_a_guess_shows_a_layout_until_it_is_cleared():
    game = opened()
    assert "so it stays hidden" in game.play(as_json(game.state.board)["bombs"][0])
    assert "[x ]" in game.screen
    game.play("clear")
    assert "[x ]" not in game.screen and game.status.moves == 0


def test_a_guess_assists_and_a_clean_win_does_not():
    game = opened(seed=None)
    win(game)
    game.play("2")
    game.play(as_json(game.state.board)["bombs"][0], "clear")
    win(game)
    assert [one.assisted for one in game.results] == [False, True]
    assert "Won at Easy, unaided" in game.play("path")


@pytest.mark.parametrize(
    "level",
    [f"{one} 5x5 medium" for one in (*RULES, "hex+liar", "knight+heavy+lines", "cross+quad")]
    + [f"{one} 7x7 hard" for one in ("connected", "no-three", "liar")],
)
def test_each_step_of_a_hints_reasoning_holds_by_the_checker(level):
    state = opened(level).state
    puzzle, shape = Puzzle(as_json(state.board)), state.board.shape
    while not state.is_won:
        hint = Hint(state, Context(random=Random(), preferences={}))
        known = shape.names(state.revealed | state.flags)
        told = set(shape.names(hint.marks.safe | hint.marks.bombs))
        assert puzzle.proven(known, [one.key for one in hint.clues], told) == told
        before = []
        for step in hint.why():
            safe, bombs = (shape.names(cells) for cells in step.overlay.supposed)
            now = [*(-puzzle.var[one] for one in safe), *map(puzzle.var.get, bombs)]
            given = [*map(puzzle.truth.get, known), *before]
            given += [puzzle.switch[one.key] for one in step.overlay.clues]
            fresh = set(now) - set(before)
            if step.text.startswith("Suppose also"):
                otherwise = [*before, -fresh.pop()]
            elif before and fresh:  # a link: its opposite is impossible
                assert not any(puzzle.solver.solve([*given, -one]) for one in fresh), step.text
            elif before and now:  # the clash
                assert not puzzle.solver.solve(given), step.text
            before = otherwise if "would have to be" in step.text else now
        for cell in each(hint.marks.bombs):
            state = play.apply(state, f"flag {shape.name(cell)}")
        state = play.apply(state, " ".join(["open", *shape.names(hint.marks.safe)]))


def test_a_hint_marks_the_clues_before_it_says_the_step():
    game = worked("plain")
    assert "Look at this clue: D1." in (nudge := game.play("nudge")) and "safe" not in nudge
    assert "The 0 at D1 needs no more bombs, so C1, C2 and D2 are safe." in game.play("hint")


def test_clicking_a_certain_bomb_shows_no_other_and_offers_its_proof():
    game = worked("plain")
    game.play("D1")
    assert "The clues prove that D3 is a bomb" in game.play("D3") and game.screen.count("*") == 1
    assert game.play("why d3").splitlines()[0].endswith("so D3 is a bomb.")


def test_a_proof_says_which_cells_count_double_and_what_a_rule_forbids():
    assert "On the dark, a bomb counts as two: " in worked("heavy").play("hint")
    assert re.search(r"cut the bombs? at .* off from the others", worked("connected").play("hint"))


def proofs_of(level, seed):
    """Give each state on the way through a board, with the steps of its hint."""
    state = opened(level, seed=seed).state
    while not state.is_won:
        hint = Hint(state, Context(random=Random(), preferences={}))
        yield state, hint.why()
        state = play.apply(state, " ".join(["open", *state.board.shape.names(hint.marks.safe)]))
        state = state._replace(flags=state.flags | hint.marks.bombs)


@pytest.mark.parametrize("seed", range(4))
def test_a_proof_under_connected_draws_the_safe_cells_that_cut_its_bombs_off(seed):
    breaks = 0
    for state, steps in proofs_of("connected 6x6 medium", seed):
        shape = state.board.shape
        for step in steps:
            assert "break this rule" not in step.text
            if not (named := re.search(r"cut the bombs? at (.*) off", step.text)):
                continue
            wall, (safe, bombs) = step.overlay.area, step.overlay.supposed
            inside = mask(map(state.cell, re.findall(r"[A-Z]\d", named[1])))
            bombs, cut_off = bombs | state.flags, inside
            for _ in range(shape.area):
                inside |= mask(n for one in each(inside) for n in each(shape.near(one, AROUND)))
                inside &= ~wall
            assert not wall & ~(safe | state.revealed) and inside & bombs == cut_off != bombs
            breaks += 1
    assert breaks


@pytest.mark.parametrize("seed", range(4))
def test_no_proof_makes_further_suppositions_that_lead_nowhere(seed):
    for _, steps in proofs_of("connected 7x7 hard", seed):
        told = " ".join(one.text for one in steps)
        assert not ("No way of filling" in told and told.count("Suppose") > 1)


def test_a_hint_passes_over_a_step_that_is_long_to_prove_or_whose_proof_has_a_gap():
    context, saved, gaps = Context(random=Random(), preferences={}), [], []
    for state, steps in proofs_of("connected 7x7 hard", 1):
        fewest = Prover(state.board, context.check).next_step(state.revealed | state.flags, 6)
        cells = fewest.cells & state.board.safe or fewest.cells
        passed = Hint(state, context, cells).why()
        if "No way of filling" in str(passed):
            gaps.append("No way of filling" in str(steps))
        else:
            saved.append(len(passed) - len(steps))
    assert min(saved) == 0 and max(saved) == 6 and not all(gaps)


def test_a_proof_from_many_clues_starts_at_once_and_joins_its_forced_steps():
    proofs = [steps for seed in range(4) for _, steps in proofs_of("knight 7x7 hard", seed)]
    of_many = [steps for steps in proofs if steps and len(steps[-1].overlay.clues) > 2]
    assert of_many and all(steps[0].text.startswith("Suppose") for steps in of_many)
    forced = [(one, re.findall("would then (?:make|put)", one.text)) for one in chain(*proofs)]
    assert max(len(links) for _, links in forced) == 3
    assert all(len(one.overlay.clues) == len(links) for one, links in forced if links)


def test_pencil_marks_that_cut_a_bomb_off_go_against_connected():
    game = opened("connected 5x5 easy")
    state, shape = game.state, game.state.board.shape
    cell = next(each(state.hidden))
    wall = shape.near(cell, AROUND) & state.hidden
    far = next(each(state.hidden & ~wall & ~(1 << cell)))
    game.play(f"bomb {shape.name(cell)} {shape.name(far)}")
    said = game.play(" ".join(["safe", *shape.names(wall)]))
    assert re.search(r"They go against .*Connected", said)


@pytest.mark.parametrize("key", RULES)
def test_no_proof_on_a_worked_board_is_long(key):
    state = worked(key).state
    while not state.is_won:
        hint = Hint(state, Context(random=Random(), preferences={}))
        assert len(hint.why()) <= 5
        opened = state.board.shape.names(hint.marks.safe)
        state = play.apply(state, " ".join(["open", *opened]))
        state = state._replace(flags=state.flags | hint.marks.bombs)


@pytest.mark.parametrize(
    ("rules", "is_said"), [("wrap+connected", True), ("wrap+lines", False), ("quad", False)]
)
def test_it_is_said_that_a_rule_for_bombs_stops_at_the_edges(rules, is_said):
    assert ("not reach across the edges" in opened(f"{rules} 5x5 medium").play("look")) == is_said


def test_a_win_with_guesses_is_praised_too_and_the_daily_names_the_next(today):
    game = opened()
    game.play(*as_json(game.state.board)["bombs"][:2])
    win(game)
    assert game.status.message == "The board is solved. Well done!"
    game.play("daily")
    win(game)
    following = path.daily_level(date.fromisoformat(game.state.day) + timedelta(1)).name
    assert "without a single guess" in game.status.message and following in game.status.message
    assert "this is practice" in game.play("daily")


def test_a_hint_says_that_a_flag_is_wrong_where_the_clues_prove_it():
    game = worked("plain")
    game.play(".C1")
    said = game.play("hint")
    assert "The clues prove C1 safe, so take its flag off." in said and "C [F ]" in said


def test_why_is_about_the_cell_that_was_asked_of_or_says_that_it_is_not():
    context, kinds = Context(random=Random(), preferences={}), set()
    for state, _ in list(proofs_of("liar+connected 6x6 hard", 1))[:6]:
        for cell in each(state.hidden & state.board.bombs):
            hint = Hint(state, context, 1 << cell)
            kinds.add(is_told := bool(hint.marks.bombs >> cell & 1))
            assert is_told != hint.what().startswith("No one step settles")
    assert kinds == {True, False}


def test_a_lying_number_in_a_chain_is_given_with_its_true_counts():
    said = " ".join(one.text for _, steps in proofs_of("liar 6x6 hard", 1) for one in steps)
    assert re.search(r"The 2 at \w+ \(really 1 or 3\) would then", said)


def test_a_wrong_flag_comes_first_in_a_nudge_and_a_zigzag_is_explained():
    game = worked("plain")
    assert game.play(".C1") and "take its flag off. Look at this clue" in game.play("nudge")
    assert "zigzags" in call("variants", "--console", lines=["level hex+lines"]).out


def test_a_hint_does_not_tell_a_lucky_flag_from_a_wrong_one():
    game = worked("liar")
    game.play(".D1 .D4")
    assert game.state.flags & game.state.board.bombs and game.state.flags & game.state.board.safe
    assert "The flags at D1 and D4 are not proven" in game.play("hint")


def test_a_number_with_all_its_flags_reveals_the_rest_and_a_lying_zero_opens_nothing():
    game = worked("plain")
    game.play("D1")
    assert game.state.revealed.bit_count() == 5
    state = worked("liar").state
    assert state.board.numbers[state.cell("C1")] == 0
    assert play.apply(state, "open C1").revealed == state.revealed | 1 << state.cell("C1")


def test_look_names_exactly_the_cells_that_a_number_counts():
    assert "The 0 at D2 counts: B1 hidden, B3 hidden, C4 hidden." in worked("knight").play(
        "look D2"
    )
    assert "It is counted by: D2 (0)." in worked("knight").play("look C4")


def test_pencil_marks_show_what_they_go_against_and_are_no_moves():
    game = worked("plain")
    assert "They go against D1." in game.play("bomb C1") and "0!" in game.screen
    game.play("erase")
    assert "0!" not in game.screen and game.status.moves == 0


def test_the_level_is_kept_for_the_next_game():
    game = opened()
    game.play("level cross+quad", "level hex+liar 7x4 medium", "2")
    assert str(game.state.level) == "hex+liar 7x4 medium"


def test_the_path_goes_from_a_worked_board_to_a_real_one_and_is_remembered(data):
    game = opened(data=data)
    for step in path.STEPS[:2]:
        game.play("next")
        assert (game.state.level.keys, game.state.purpose) == (step.keys, play.EXAMPLE)
        win(game)
        game.play("next")
        assert game.state.level == step
        win(game)
    game.close()
    page = opened(data=data).play("path")
    assert "Next\nCross" in page and page.count("Won at Easy") == 2 and "unaided" not in page


def test_the_daily_board_is_the_same_for_all_and_counts_once(today):
    first, second = opened(seed=None), opened(seed=None)
    first.play("daily"), second.play("daily")
    assert first.state.board == second.state.board
    win(first)
    assert "You have solved it." in (page := first.play("path")) and "Won at Medium" in page
    first.play("daily")
    win(first)
    assert len(first.results) == 1


def test_a_saved_game_resumes_without_the_solver(data):
    game = opened("hex+liar 6x6 medium", data=data)
    game.play(*as_json(game.state.board)["steps"][0]["safe"], ".A1", ".F6")
    screen = game.screen.splitlines()[2:]
    game.close()
    script = (
        "import sys; sys.modules['pysat.solvers'] = None; import gamerack.__main__ as m; m.main()"
    )
    command = [sys.executable, "-c", script, "variants", "--console"]
    ran = subprocess.run(command, input="resume\n", capture_output=True, text=True, check=False)
    assert "\n".join(screen) in ran.stdout


def test_without_the_library_it_is_listed_with_the_reason(monkeypatch):
    monkeypatch.setitem(sys.modules, "pysat", None)
    [broken] = discovery.load_all()[1]
    assert broken.key == "variants" and "Windows on Arm" in broken.reason


def test_frontier_lists_the_clues_that_still_matter():
    game = worked("plain")
    game.play("D1")
    assert game.play("frontier").endswith(": C1 (1), C2 (2), C3 (1), D2 (1).")


def test_a_hint_takes_the_place_of_a_layout():
    game = opened()
    assert "would fit every clue" in game.play(as_json(game.state.board)["bombs"][0])
    assert "Look at" in game.play("nudge") and not game.state.doubt


@pytest.mark.parametrize("moves", [0, 1])
def test_pencil_marks_are_saved_with_the_game_as_they_were_left(data, moves):
    game = opened("hex 6x6 medium", data=data)
    game.play(*as_json(game.state.board)["steps"][0]["safe"][:moves])
    first, second, third, *_ = game.state.board.shape.names(game.state.hidden)
    game.play(f"bomb {third}", "erase", f"bomb {first}", f"safe {second}", f"bomb {third}", "undo")
    board = game.screen.splitlines()[2:]
    game.close()
    game = opened(data=data)
    game.play("resume")
    assert game.screen.splitlines()[2:] == board and "[s " in game.screen
    game.play("undo")
    assert "[s " not in game.screen and "[x " in game.screen and game.status.moves == moves


def test_a_board_with_only_pencil_marks_is_kept_when_another_is_begun():
    game = opened("hex 6x6 medium")
    game.play(f"bomb {game.state.board.shape.names(game.state.hidden)[0]}", "2")
    assert "1. Hexagons, 6x6" in game.play("resume list")


def test_undo_takes_back_marks_and_flags_in_turn_and_costs_no_clean_win():
    game = opened(seed=None)
    first, second, third, *_ = game.state.board.shape.names(game.state.hidden)
    game.play(f".{first}", f".{second}", f".{first}", f"bomb {third}")
    for flags in ([second], [first, second], [first], []):
        game.play("undo")
        assert game.state.board.shape.names(game.state.flags) == flags and "[x" not in game.screen
    assert "Nothing to undo" in game.play("undo") and game.status.moves == 0
    win(game)
    assert not game.results[0].assisted


def test_a_guess_shows_only_the_bombs_that_the_clues_of_its_cell_count():
    game = opened("plain 8x8 medium")
    for name in game.state.board.shape.names(game.state.hidden & game.state.board.bombs):
        game.play(name)
        if not game.state.doubt.is_certain:
            break
    (row, column), layout = game.state.board.shape.place(game.state.doubt.cell), game.state.doubt[1]
    shown = [game.state.board.shape.place(one) for one in each(layout & game.state.doubted)]
    assert all(abs(y - row) <= 2 and abs(x - column) <= 2 for y, x in shown)
    assert game.screen.count("x ") == len(shown) < layout.bit_count()


def test_a_nudge_names_the_rule_whenever_its_step_does():
    game, context = opened("connected 5x5 easy"), Context(random=Random(), preferences={})
    state, named = game.state, []
    while not state.is_won:
        hint, names = Hint(state, context), state.board.shape.names
        named.append("Connected" in hint.what())
        assert ("Connected" in hint.where()[0]) == named[-1]
        for move in (*(f"flag {one}" for one in names(hint.marks.bombs)), "clear"):
            state = play.apply(state, move)
        state = play.apply(state, " ".join(["open", *names(hint.marks.safe)]))
    assert set(named) == {True, False}


def test_a_guess_far_from_the_numbers_promises_no_layout():
    game = opened("plain 8x8 easy")
    counted = mask(
        at for clue in game.state.board.clues_at(game.state.revealed) for at in each(clue.cells)
    )
    said = game.play(game.state.board.shape.names(game.state.hidden & ~counted)[0])
    assert "No number counts it yet" in said and "layout" not in said


def test_a_hint_after_a_click_on_a_certain_bomb_has_the_only_button():
    game = worked("plain")
    game.play("D1", "D3")
    assert game.state.doubt.is_certain
    game.play("nudge")
    assert not game.state.doubt


def test_the_console_prints_the_rules_sheet_once_a_board():
    out = call("variants", "--console", "--seed", "1", lines=["A5", "A3"]).out
    assert "?" in out and out.count("The rules\n") == 1


def test_a_liars_lesson_says_why_one_of_its_two_counts_cannot_be():
    said = Driver("variants").play("learn liar", "hint")
    assert "is really 2 or 4, and its cells allow only 2. So it still needs 2" in said


def test_a_proof_speaks_of_the_bomb_total_as_a_total():
    proofs = [steps for seed in range(4) for _, steps in proofs_of("connected 6x6 hard", seed)]
    told = " ".join(one.text for one in chain(*proofs))
    assert "use up the bomb total" in told or "the total allows only" in told
    assert not re.search("The whole board (would then (make|put)|must count)", told)


def test_a_liars_hint_begins_with_what_its_number_may_be():
    assert "The 3 at A4 is really 2 or 4. " in worked("liar").play("hint")


def test_no_pencil_mark_is_made_unseen_beneath_an_example():
    game = opened("plain 8x8 hard")
    cells = game.state.board.shape.names(game.state.hidden)
    next(one for one in cells if "is not proven safe" in game.play(one))
    name = game.state.board.shape.name(game.state.doubt.cell)
    assert "Hide the example first." in game.play(f"safe {name}")
