"""The five verdicts, against enumeration, and the odds that follow a game."""

from collections import Counter
from random import Random

import pytest

from gamerack_minesweeper.board.grid import cells_of, counts_by_cell, first_cell
from gamerack_minesweeper.board.position import position_of
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.scatter import scatter
from gamerack_minesweeper.solver.explaining.verdicts import Judge, Kind
from gamerack_minesweeper.solver.odds import layouts
from gamerack_minesweeper.solver.odds.chances import odds
from gamerack_minesweeper.solver.reasoning import survey
from gamerack_minesweeper.solver.reasoning.waiting import DeadEnd
from support.hinted import hinted_games, opened
from support.layouts import all_layouts, drawn, small_positions


def judged(position, *cells):
    return Judge(position).verdict(cells, set(cells_of(position.flags)), lambda: position)


def verdict_on(total, picture, *names):
    position = drawn(total, picture)
    return judged(position, *map(position.grid.parse, names))


def lucky_game(shape, seed, care=0.0):
    """Each position, a cell that is safe, and a judge that has followed the game so far."""
    random, grid, revealed = Random(seed), shape.grid, 0
    bombs = scatter(shape, 0, random)
    judge = Judge(position_of(grid, bombs, 0))
    while safe := list(cells_of(grid.full & ~bombs & ~revealed)):
        sure = sorted(judge.reasoner.safe) if random.random() < care else []
        cell = random.choice(sure or safe)
        yield position_of(grid, bombs, revealed), cell, judge
        more = opened(grid, bombs, 1 << cell) & ~revealed
        judge.reasoner.reveal(counts_by_cell(grid.counts(bombs), more))
        revealed |= more


@pytest.mark.parametrize(
    ("total", "picture", "cell", "kind"),
    [
        (3, "----- ----- 111--", "B3", Kind.CERTAIN),
        (2, "1--- ----", "A2", Kind.SOUND),
        (2, "1----- ------", "A2", Kind.POOR),
        (3, "@1------ 11------", "A4", Kind.NEEDLESS),
        (2, "-1-- 11--", "A1", Kind.BLUNDER),
    ],
)
def test_the_five_verdicts(total, picture, cell, kind):
    assert verdict_on(total, picture, cell).kind is kind


def test_a_chord_is_judged_by_its_riskiest_cell():
    verdict = verdict_on(2, "-1-- 11--", "A3", "A1")
    assert (verdict.kind, verdict.cell, verdict.risk) == (Kind.BLUNDER, 0, 1.0)


def test_a_fifty_fifty_is_sound_though_other_cells_are_safe():
    verdict = verdict_on(6, "--@---0 14@---- 03@---- 02@----", "A1")
    assert (verdict.kind, verdict.dead_end) == (Kind.SOUND, DeadEnd.FIFTY_FIFTY)


def risk_after_waiting(position, fitting, cell, part):
    """The chances that `cell` could come to have, once every safe cell outside `part` is shown."""
    seen = {}
    for layout in fitting:
        shown = position.hidden & ~layout & ~part
        numbers = position_of(position.grid, layout, shown).numbers
        seen.setdefault((shown, numbers), []).append(layout >> cell & 1)
    return {sum(bombs) / len(bombs) for bombs in seen.values()}


def test_verdicts_match_enumeration():
    random, found = Random(0), Counter()
    for position in small_positions(1500, most_hidden=11):
        fitting, cells = all_layouts(position), list(cells_of(position.hidden))
        chances = {c: sum(layout >> c & 1 for layout in fitting) / len(fitting) for c in cells}
        cell, lowest = random.choice(cells), min(chances.values())
        verdict = judged(position, cell)
        found[verdict.kind, verdict.dead_end] += 1
        assert verdict.risk == chances[cell]
        assert (verdict.kind is Kind.CERTAIN) == (verdict.risk == 0)
        assert (verdict.kind is Kind.BLUNDER) == (verdict.risk == 1)
        if verdict.kind is Kind.NEEDLESS:
            assert {chances[one] for one in verdict.proof.safe} == {0}
        elif verdict.kind is Kind.POOR:
            assert 0 < lowest == chances[verdict.better] < verdict.risk - 0.1
        elif verdict.kind is Kind.SOUND and not verdict.dead_end:
            assert lowest > 0 and (verdict.advised or verdict.risk <= lowest + 0.1 + 1e-9)
        elif verdict.dead_end:
            doubtful = sum(1 << one for one in cells if 0 < chances[one] < 1)
            assert risk_after_waiting(position, fitting, cell, doubtful) == {verdict.risk}
    assert len(found) == 7


def test_a_pair_is_a_fifty_fifty_exactly_when_no_number_could_tell_its_cells_apart():
    found = Counter()
    for position in small_positions(1500, most_hidden=9):
        fitting = all_layouts(position)
        for one in cells_of(position.hidden):
            for other in (one + 1, one + position.grid.stride):
                pair = 1 << one | 1 << other
                if {(layout & pair).bit_count() for layout in fitting} == {
                    1
                } and pair & position.hidden == pair:
                    blind = risk_after_waiting(position, fitting, one, pair) == {0.5}
                    assert not blind or judged(position, one).dead_end
                    found[blind] += 1
    assert min(found.values()) > 30


def test_no_move_that_a_hint_advises_is_faulted():
    risky = 0
    for position, given in hinted_games(Shape(9, 9, 20), range(60), flagging=False):
        verdict = judged(position, position.grid.parse((given["safe"] or [given.get("best")])[0]))
        assert verdict.kind is (Kind.CERTAIN if given["safe"] else Kind.SOUND)
        risky += verdict.advised
    assert risky


def test_knowledge_carried_along_a_game_changes_no_verdict():
    for seed in range(25):
        for position, cell, judge in lucky_game(Shape(7, 7, 9), seed, care=0.5):
            carried = judge.verdict([cell], (), lambda position=position: position)
            assert carried[:5] == judged(position, cell)[:5]


def test_on_a_vast_board_the_odds_are_close_and_the_proofs_are_all_found():
    compared = 0
    for position, cell, judge in lucky_game(Shape(80, 80, 1300), 1, care=0.5):
        if judge.verdict([cell], (), lambda position=position: position).kind is Kind.CERTAIN:
            continue
        if not judge.survey.exact and (found := odds(position)).exact:
            assert judge.reasoner.safe == set(cells_of(found.safe))
            assert (
                max(abs(judge.survey.risk(one) - found.chances[one]) for one in found.chances)
                < 0.01
            )
            compared += 1
            if compared == 10:
                break
    assert compared == 10


def test_simple_reveals_need_no_odds(monkeypatch):
    monkeypatch.delattr(survey.Survey, "refresh")
    assert verdict_on(3, "----- ----- 111--", "B3").kind is Kind.CERTAIN


def test_a_position_too_tangled_to_count_gets_the_benefit_of_the_doubt(monkeypatch):
    monkeypatch.setattr(layouts, "SWEEP_STEPS", 0)
    verdict = verdict_on(2, "1----- ------", "A2")
    assert verdict.kind is Kind.SOUND and not verdict.exact


def test_judging_can_be_cancelled():
    def cancel():
        raise InterruptedError

    position = drawn(2, "1--- ----")
    with pytest.raises(InterruptedError):
        Judge(position, cancel).verdict([first_cell(position.hidden)], (), lambda: position)
