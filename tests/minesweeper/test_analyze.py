import io
import json
from pathlib import Path
from typing import Any

import pytest

from gamerack.cli.arguments import main
from gamerack_minesweeper.board.words import percent
from gamerack_minesweeper.formats.odds_table import odds_table
from gamerack_minesweeper.formats.positions import MAX_POSITION_BYTES
from gamerack_minesweeper.solver.odds.chances import odds
from support.command import call
from support.layouts import lattice
from support.samples import SAMPLES, needs_samples

Capture = pytest.CaptureFixture[str]
MINE = "4x2x2\n1H1H\nHHHH\n"


def run(*words: object) -> int:
    return main(["minesweeper", "analyze", *map(str, words)])


def saved(folder: Path, text: str, name: str = "stuck.mine", encoding: str = "utf-8") -> Path:
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def results(capsys: Capture) -> list[dict[str, Any]]:
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_text_shows_the_table_the_proofs_and_the_best_cell(tmp_path: Path, capsys: Capture) -> None:
    assert run(saved(tmp_path, "4x3x2\n01HH\n12HH\nHHHH\n")) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Chance of a bomb (ok: proven safe; B: proven bomb):",
        "      1   2   3   4",
        " A:       1 50%  ok",
        " B:   1   2 50%  ok",
        " C: 50% 50%  ok  ok",
        "Safe: A4 B4 C3 C4",
        "Bombs: none proven",
        "Best: A4 (safe)",
        "All four sides are taken for walls.",
    ]


def test_json_has_every_hidden_cell(tmp_path: Path, capsys: Capture) -> None:
    path = saved(tmp_path, "3x2x1\nF10\nH10\n")
    assert run(path, "--json") == 0
    assert results(capsys) == [
        {
            "file": str(path),
            "probabilities": {"A1": 0.5, "B1": 0.5},
            "safe": [],
            "bombs": [],
            "best": "A1",
            "exact": True,
            "walls": ["left", "top", "right", "bottom"],
        }
    ]


def test_odds_only_names_no_best_cell(tmp_path: Path, capsys: Capture) -> None:
    run(saved(tmp_path, MINE), "--json", "--odds-only")
    assert results(capsys)[0]["best"] is None


def test_a_cleared_board_has_no_best_cell(tmp_path: Path, capsys: Capture) -> None:
    assert run(saved(tmp_path, "2x2x1\nF1\n11\n"), "--json") == 0
    [result] = results(capsys)
    assert (result["bombs"], result["best"]) == (["A1"], None)


def test_a_shown_bomb_is_evidence(tmp_path: Path, capsys: Capture) -> None:
    run(saved(tmp_path, "3x2x1\nM10\nH10\n"), "--json")
    assert results(capsys)[0]["safe"] == ["B1"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends_make_no_difference(
    tmp_path: Path, capsys: Capture, encoding: str
) -> None:
    windows = ("Café\n" + MINE).replace("\n", "\r\n")
    run(saved(tmp_path, MINE), saved(tmp_path, windows, "ход 2.txt", encoding), "--json")
    plain, other = results(capsys)
    assert plain["probabilities"] == other["probabilities"]


def test_a_dash_reads_standard_input(monkeypatch: pytest.MonkeyPatch, capsys: Capture) -> None:
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(MINE.encode())))
    assert run("-", "--json") == 0
    assert results(capsys)[0]["exact"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2x2x3\n4H\nHH\n", "the position is impossible: the 4 at A1"),
        ("2x2x1\nHH\nH\n", "line 3"),
        ("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        ("", "empty"),
        ("\n" * (MAX_POSITION_BYTES + 1), "over the limit"),
    ],
    ids=["impossible", "ragged", "binary", "empty", "huge"],
)
def test_a_bad_file_is_reported_and_the_rest_are_analysed(
    tmp_path: Path, capsys: Capture, text: str, message: str
) -> None:
    files = saved(tmp_path, text, "bad.mine"), saved(tmp_path, MINE)
    assert run(*files, "--json") == 1
    bad, good = results(capsys)
    assert "bad.mine" in bad["error"] and message in bad["error"] and good["exact"]
    assert run(*files) == 1
    out, err = capsys.readouterr()
    assert message in err and "stuck.mine" in out and "bad.mine" not in out


def test_an_estimate_is_marked_as_not_exact() -> None:
    position, _ = lattice(61)
    assert "not exact" in odds_table(position, odds(position)).splitlines()[0]


def test_an_uncertain_cell_never_rounds_to_certain() -> None:
    assert [percent(chance) for chance in (0.001, 0.456, 0.999)] == ["1%", "46%", "99%"]


@needs_samples
@pytest.mark.parametrize("name", ["beginner", "expert", "dense"])
def test_odds_match_the_samples(name: str, capsys: Capture) -> None:
    expected = json.loads((SAMPLES / "positions" / f"{name}.json").read_text())
    assert run(SAMPLES / "positions" / f"{name}.mine", "--json") == 0
    [result] = results(capsys)
    assert result["exact"]
    assert result["probabilities"] == pytest.approx(expected["probabilities"], abs=1e-11)


def test_the_hint_is_added_on_request_and_reads_the_flags(tmp_path):
    path = tmp_path / "position.mine"
    path.write_text("4x2x2\nF1HH\n11HH\n")
    assert "hint" not in json.loads(call("minesweeper", "analyze", path, "--json").out)
    given = json.loads(call("minesweeper", "analyze", path, "--json", "--hint").out)["hint"]
    assert (given["pattern"], given["safe"], given["bombs"]) == ("satisfied", ["A3", "B3"], [])
    assert [step["numbers"] for step in given["steps"]] == [["A2"]]
    assert (
        "Hint: A3 and B3 are safe.\n  The 1 at A2"
        in call("minesweeper", "analyze", path, "--hint").out
    )


@pytest.mark.parametrize(
    ("rows", "pattern"), [("3x2x1\nH1H\nHHH", "guess"), ("2x2x1\nH1\n11", None)]
)
def test_the_hint_for_a_guess_and_for_nothing_but_bombs(tmp_path, rows, pattern):
    (tmp_path / "position.mine").write_text(rows)
    found = json.loads(
        call("minesweeper", "analyze", tmp_path / "position.mine", "--json", "--hint").out
    )
    given = found["hint"] or {}
    assert (given.get("pattern"), given.get("best")) == (pattern, found["best"])
