"""A real Orca, on a desktop of its own, with a log of what it says."""

import os
import re
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from support.command import GAMERACK
from support.display import HAS_X, running, x_display, xdotool

ORCA = os.environ.get("GAMERACK_ORCA", "orca")
HAS_ORCA = HAS_X and all(map(shutil.which, (ORCA, "openbox", "dbus-daemon")))
_QUIET_SECONDS = 0.9


class Listener:
    def __init__(self, env, log, stack):
        self.env, self._log, self._stack, self._heard = env, log, stack, 0

    def start(self, *args, until):
        self._stack.enter_context(running([GAMERACK, *map(str, args)], self.env))
        return self.hear(until)

    def press(self, *keys, until):
        xdotool(self.env, "key", "--delay", 150, *keys)
        return self.hear(until)

    def hear(self, until):
        """All that is said from now, up to these words and a silence after them."""
        deadline, last, since = time.monotonic() + 30, None, 0
        while True:
            text = self._log.read_text(errors="replace") if self._log.exists() else ""
            lines = re.findall(r"SPEECH OUTPUT: '(.*?)' ?(?:\{|voice=|$)", text, re.MULTILINE)
            said = " | ".join(lines[self._heard :])
            if said != last:
                last, since = said, time.monotonic()
            if until in said and time.monotonic() - since > _QUIET_SECONDS:
                self._heard = len(lines)
                return said
            assert time.monotonic() < deadline, f"{until!r} was not in: {said}"
            time.sleep(0.05)


@contextmanager
def listening(home):
    settings = home / ".local/share/orca"
    settings.mkdir(parents=True)
    # Orca buffers its log otherwise.
    (settings / "orca-customizations.py").write_text(
        "import orca.debug; orca.debug.debugFile.reconfigure(line_buffering=True)"
    )
    with ExitStack() as stack:
        import fcntl  # Orca will not start while the same user has another running

        turn = stack.enter_context(Path(__file__).open())
        fcntl.flock(turn, fcntl.LOCK_EX)
        env = stack.enter_context(x_display()) | {
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home),
            "GSETTINGS_BACKEND": "memory",
            "SPEECHD_CMD": "/bin/false",
            "PATH": f"/usr/bin:{os.environ['PATH']}",  # Orca needs the system's own Python
        }
        env.pop("XDG_DATA_HOME", None)
        daemon = ["dbus-daemon", "--session", "--nofork", "--print-address"]
        bus = stack.enter_context(running(daemon, env, stdout=subprocess.PIPE, text=True))
        env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        stack.enter_context(running(["openbox"], env))
        log = home / "speech.log"
        stack.enter_context(running([ORCA, "--disable", "braille", "--debug-file", log], env))
        listener = Listener(env, log, stack)
        listener.hear("Screen reader on")
        yield listener
