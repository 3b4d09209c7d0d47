"""Real terminals: tmux for what is on the screen, and a bare one for how a program leaves it."""

import os
import select
import shlex
import shutil
import subprocess
import time
from contextlib import contextmanager, nullcontext, suppress

from support.command import GAMERACK

HAS_TMUX = os.name == "posix" and bool(shutil.which("tmux"))
_PATIENCE_SECONDS = 30


class Tmux:
    def __init__(self, socket):
        self._socket = socket

    def __call__(self, *words):
        command = ["tmux", "-u", "-f", os.devnull, "-S", self._socket, *map(str, words)]
        return subprocess.check_output(command, encoding="utf-8", timeout=_PATIENCE_SECONDS)

    def start(self, *args, until, size=(80, 24)):
        command = shlex.join([GAMERACK, *map(str, args)])
        self("new", "-d", "-x", size[0], "-y", size[1], f"{command}; echo Status $?; sleep 600")
        return self.see(until)

    def press(self, *keys, until):
        for key in keys:
            self("send-keys", key)
            time.sleep(0.1 * (key == "Escape"))  # or it would be Alt with the next key
        return self.see(until)

    def type(self, line, until):
        self("send-keys", "-l", f":{line}\r")
        return self.see(until)

    def click(self, column, line, button, until):
        place = f"{button};{column + 1};{line + 1}"
        self("send-keys", "-l", f"\x1b[<{place}M\x1b[<{place}m")
        return self.see(until)

    def see(self, words):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while words not in (screen := self("capture-pane", "-p")):
            assert time.monotonic() < deadline, f"{words!r} is not on:\n{screen}"
            time.sleep(0.02)
        time.sleep(0.03)  # for the rest of that frame
        return self("capture-pane", "-p")


@contextmanager
def tmux_server(socket):
    try:
        yield (server := Tmux(socket))
    finally:
        with suppress(subprocess.CalledProcessError):
            server("kill-server")


class Bare:
    def __init__(self, process, end, keyboard):
        self.process, self.end, self.keyboard, self.seen = process, end, keyboard, b""

    def press(self, keys, until):
        start, deadline = len(self.seen), time.monotonic() + _PATIENCE_SECONDS
        os.write(self.keyboard.fileno(), keys)
        while until not in self.seen[start:]:
            assert select.select([self.end], [], [], max(deadline - time.monotonic(), 0))[0]
            self.seen += self.end.read(4096)

    def modes(self):
        import termios

        return termios.tcgetattr(self.end)


@contextmanager
def _pseudo_terminal():
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(ours, (24, 80))
    # Theirs is held too, so that the modes outlast the program.
    with os.fdopen(ours, "r+b", buffering=0) as end, os.fdopen(theirs, "rb"):
        yield end, theirs


@contextmanager
def bare_terminal(*args, apart=False, **variables):
    """Run the command on a terminal. If `apart`, its keys come from a second one."""
    import fcntl
    import termios

    with (
        _pseudo_terminal() as (end, screen),
        _pseudo_terminal() if apart else nullcontext((end, screen)) as (keyboard, keys),
        subprocess.Popen(
            [GAMERACK, *map(str, args)],
            stdin=keys,
            stdout=screen,
            stderr=subprocess.PIPE,
            env=os.environ | {"TERM": "xterm"} | variables,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        ) as process,
    ):
        try:
            yield Bare(process, end, keyboard)
        finally:
            process.kill()
