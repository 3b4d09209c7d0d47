"""Share work among child processes, which are started once and reused.

They use more cores, and they keep ms_toollib apart, since it aborts its process on some bad files.
The standard library's pools will not do: they hang, or fail as a whole, when one process dies.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Timer
from typing import Any, TypeVar

from gamerack.api import Refused

Argument = TypeVar("Argument")
Result = TypeVar("Result")

JOBS = min(os.cpu_count() or 1, 4)
_AHEAD = 16  # tasks for each worker, so that one slow task leaves no other worker idle


def results_of(
    task: Callable[[Argument], Result],
    arguments: Iterable[Argument],
    jobs: int = 1,
    seconds: float | None = None,
    check: Callable[[], None] = lambda: None,
) -> Generator[Result | Refused | None, None, None]:
    """Yield the task's result for each argument, in order. Closing the generator ends the workers.

    A task that raises Refused gives that error. One whose process dies, cannot start or takes over
    `seconds` gives None. Tasks, arguments and results must pickle, and paths must be absolute.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:  # for ms_toollib's crash.log
        workers = [_Worker(scratch) for _ in range(jobs)]
        idle, threads = SimpleQueue[_Worker](), ThreadPoolExecutor(jobs)
        for worker in workers:
            idle.put(worker)

        def run(argument: Argument) -> Any:
            try:
                return (worker := idle.get()).ask((task, argument), seconds)
            finally:
                idle.put(worker)

        try:
            to_come = (threads.submit(run, argument) for argument in arguments)
            answers: deque[Future[Any]] = deque(islice(to_come, _AHEAD * jobs))
            while answers:
                check()
                if wait([answers[0]], timeout=0.05).done:
                    answers.extend(islice(to_come, 1))
                    yield answers.popleft().result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            for worker in workers:
                worker.dismiss()
            threads.shutdown()
            for worker in workers:
                worker.close()


class _Worker:
    """One process, which is started when it is first asked, and again after a task has ended it."""

    def __init__(self, scratch: str) -> None:
        self._scratch, self._is_dismissed = scratch, False
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, question: object, seconds: float | None) -> Any:
        try:
            self._process = process = self._process or subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=self._scratch,
            )
        except OSError:
            return None
        assert process.stdin and process.stdout
        limit = Timer(seconds or 0, process.kill)
        if self._is_dismissed:  # while it was starting
            process.kill()
        elif seconds:
            limit.start()
        try:
            pickle.dump(question, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            return None
        finally:
            limit.cancel()

    def dismiss(self) -> None:
        """Stop the process, from any thread."""
        self._is_dismissed = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _serve() -> None:
    """Do tasks, until a pipe fails because the parent has gone."""
    gc.set_threshold(100_000)  # tasks make many small objects, and hardly any cycles
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get into an answer
    while True:
        task, argument = pickle.load(sys.stdin.buffer)
        try:
            answer = task(argument)
        except Refused as error:
            answer = Refused(str(error))
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
