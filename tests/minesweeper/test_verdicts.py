from collections.abc import Iterator
from random import Random

import pytest

from gamerack_minesweeper.board.grid import cells_of, mask_of
from gamerack_minesweeper.board.position import Position, position_of
from gamerack_minesweeper.board.shape import Shape
from gamerack_minesweeper.dealing.scatter import scatter
from gamerack_minesweeper.solver.explaining import verdicts
from gamerack_minesweeper.solver.explaining.verdicts import Verdict, VerdictKind, judge
from gamerack_minesweeper.solver.odds import layouts
from support.hinted import opened, proven_by
from support.layouts import all_layouts, drawn, small_positions


def verdict_on(total: int, picture: str, *names: str) -> tuple[Verdict, str]:
    """The verdict on revealing `names`, and the name of the cell that it judged."""
    position = drawn(total, picture)
    [verdict] = judge([(position, mask_of(map(position.grid.parse, names)))])
    return verdict, position.grid.name(verdict.cell)


def lucky_game(shape: Shape, seed: int) -> Iterator[tuple[Position, int]]:
    """Reveals of safe cells in any order, the first of them blind."""
    random, grid, revealed = Random(seed), shape.grid, 0
    bombs = scatter(shape, 0, random)
    while safe := list(cells_of(grid.full & ~bombs & ~revealed)):
        asked = 1 << safe[int(random.random() * len(safe))]
        yield position_of(grid, bombs, revealed), asked
        revealed |= opened(grid, bombs, asked)


def test_a_provably_safe_cell_is_certain() -> None:
    assert verdict_on(3, "----- ----- 111--", "B3")[0].kind is VerdictKind.CERTAIN


def test_a_forced_guess_is_set_beside_the_best_odds() -> None:
    verdict, _ = verdict_on(2, "1--- ----", "A2")
    assert (verdict.kind, verdict.reason) == (VerdictKind.FORCED, "")
    assert (verdict.chance, verdict.alternative_chance) == (1 / 3, 1 / 4)


def test_a_guess_at_the_best_odds_is_its_own_alternative() -> None:
    verdict, _ = verdict_on(1, "--- ---", "B2")
    assert (verdict.chance, verdict.alternative) == (1 / 6, verdict.cell)


def test_a_needless_guess_is_told_the_safe_cell_and_the_bomb_that_it_leans_on() -> None:
    verdict, _ = verdict_on(2, "@1-- 11--", "A4")
    assert verdict.kind is VerdictKind.NEEDLESS
    assert verdict.reason == (
        "A1 is a bomb: the 1 at B1 touches no other hidden cell. "
        "A3 and B3 are safe: the 1 at A2 already touches a bomb, at A1."
    )


def test_a_chord_is_judged_by_its_riskiest_cell() -> None:
    verdict, name = verdict_on(2, "-1-- 11--", "A3", "A1")
    assert (name, verdict.chance) == ("A1", 1.0)
    assert verdict.reason == "A1 is a bomb: the 1 at B1 touches no other hidden cell."


def test_verdicts_match_enumeration_and_their_numbers_prove_them() -> None:
    random, kinds = Random(0), set()
    positions = list(small_positions(400))
    hidden = [list(cells_of(position.hidden)) for position in positions]
    asked = [1 << cells[int(random.random() * len(cells))] for cells in hidden]
    reveals = zip(positions, asked, strict=True)
    for position, cells, verdict in zip(positions, hidden, judge(reveals), strict=True):
        fitting = all_layouts(position)
        chances = {c: sum(layout >> c & 1 for layout in fitting) / len(fitting) for c in cells}
        kinds.add((verdict.kind, verdict.chance == 1))
        assert verdict.chance == chances[verdict.cell]
        assert (verdict.kind is VerdictKind.CERTAIN) == (verdict.chance == 0)
        if verdict.alternative is None:
            continue
        assert verdict.alternative_chance == chances[verdict.alternative] == min(chances.values())
        assert (verdict.kind is VerdictKind.NEEDLESS) == (verdict.alternative_chance == 0)
        safe, bombs = proven_by(position, verdict.evidence, 0, with_total=True)
        if verdict.chance == 1:
            assert bombs >> verdict.cell & 1
            assert position.grid.name(verdict.cell) in verdict.reason
        elif verdict.kind is VerdictKind.NEEDLESS:
            assert safe >> verdict.alternative & 1
            assert position.grid.name(verdict.alternative) in verdict.reason
    assert len(kinds) == 5


def test_knowledge_carried_along_games_changes_no_verdict() -> None:
    reveals = [reveal for seed in range(12) for reveal in lucky_game(Shape(6, 6, 7), seed)]
    reveals += reveals[::-7]  # as after an undo
    assert list(judge(reveals)) == [next(judge([reveal])) for reveal in reveals]


def test_simple_reveals_need_no_odds(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delattr(verdicts, "reasoned_odds")
    assert verdict_on(3, "----- ----- 111--", "B3")[0].kind is VerdictKind.CERTAIN


def test_estimated_odds_are_marked(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(layouts, "SWEEP_STEPS", 0)
    assert not verdict_on(2, "1--- ----", "A2")[0].exact


def test_judging_can_be_cancelled() -> None:
    def cancel() -> None:
        raise InterruptedError

    with pytest.raises(InterruptedError):
        next(judge(lucky_game(Shape(6, 6, 7), 0), cancel))
