"""A real X server, for what the offscreen platform cannot show."""

import os
import shutil
import subprocess
from contextlib import contextmanager

HAS_X = bool(shutil.which("Xvfb") and shutil.which("xdotool"))


@contextmanager
def x_display(*options, size="1920x1080"):
    """The environment for programs on a new virtual screen."""
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-noreset",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        f"{size}x24",
    ]
    with subprocess.Popen(
        [*command, *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            number = int(server.stdout.readline())
            yield os.environ | {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


def xdotool(env, *words):
    return subprocess.check_output(["xdotool", *map(str, words)], env=env, text=True, timeout=60)
