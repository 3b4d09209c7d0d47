import json
import operator
import os
import signal
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from functools import partial
from typing import Any

import pytest

from gamerack.api import Refused
from gamerack_minesweeper.commands import autoplay
from gamerack_minesweeper.workers import results_of

Capture = pytest.CaptureFixture[str]

ENDLESS = """
import sys
from gamerack_minesweeper.workers import results_of
results = results_of(abs, range(10**9), 2)
try:
    next(results), next(results)
    print("started", flush=True)
    sum(results)
except KeyboardInterrupt:
    results.close()
    sys.exit(130)
"""


def run(words: str, seed: int | None = 1) -> int:
    parser = ArgumentParser()
    autoplay.configure(parser)
    return autoplay.run(parser.parse_args(words.split(), Namespace(seed=seed)))


def result(capsys: Capture, words: str, seed: int | None = 1) -> dict[str, Any]:
    assert run(f"{words} --json", seed) == 0
    found: dict[str, Any] = json.loads(capsys.readouterr().out)
    return found


def test_a_seed_gives_the_same_result_for_any_number_of_jobs(capsys: Capture) -> None:
    alone = result(capsys, "6x6x8 --deal safe --first A1 --games 50")
    assert 0 < alone["wins"] < alone["games"] == 50
    assert result(capsys, "6x6x8 --deal safe --first A1 --games 50 --jobs 3") == alone


def test_a_run_without_a_seed_reports_one_that_repeats_it(capsys: Capture) -> None:
    first = result(capsys, "3x3x2 --deal blind --games 30", seed=None)
    assert result(capsys, "3x3x2 --deal blind --games 30", first["seed"]) == first


def test_every_no_guess_board_is_won(capsys: Capture) -> None:
    assert run("intermediate --deal no-guess --games 20") == 0
    assert capsys.readouterr().out.splitlines() == [
        "16x16x40, no-guess deal, first reveal I9, seed 1",
        "Won 20 of 20: 100.0% (95% interval 83.9% to 100.0%)",
    ]


def test_a_blind_first_reveal_can_lose(capsys: Capture) -> None:
    low, high = result(capsys, "2x2x3 --deal blind --games 400")["interval"]
    assert 0.15 < low < 0.25 < high < 0.35


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_deal_that_cannot_be_met_is_refused(jobs: int) -> None:
    with pytest.raises(Refused, match="Try"):
        run(f"5x5x22 --deal no-guess --jobs {jobs}")


def test_a_worker_that_dies_is_reported(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(autoplay, "_play", os.getpid)  # which fails, as it takes no arguments
    with pytest.raises(Refused, match="ended early"):
        run("beginner --jobs 2")


def test_a_worker_is_reused_until_a_task_ends_it_and_is_then_replaced() -> None:
    tasks = [os.getpid, os.getpid, partial(os._exit, 1), os.getpid]
    first, again, ended, replaced = results_of(operator.call, tasks)
    assert first == again != os.getpid() and ended is None and replaced not in (None, first)


def test_a_task_that_never_ends_is_stopped() -> None:
    assert list(results_of(time.sleep, [10**6], seconds=0.01)) == [None]


def test_what_a_task_prints_does_not_spoil_its_result() -> None:
    assert list(results_of(partial(os.write, 1), [b"noise"])) == [5]


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("ctrl_c", [True, False], ids=["ctrl-c", "killed"])
def test_workers_end_quietly_with_their_parent(ctrl_c: bool) -> None:
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as parent:
        assert parent.stdout and parent.stdout.readline()
        if ctrl_c:
            os.killpg(parent.pid, signal.SIGINT)
        else:
            parent.kill()
        # The pipes reach their end only once every worker has exited.
        assert parent.communicate(timeout=60) == (b"", b"")
    assert parent.returncode == (130 if ctrl_c else -signal.SIGKILL)
