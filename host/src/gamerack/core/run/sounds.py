"""Short, quiet sounds, handed to the system's own player.

No audio library is loaded, and where there is no player or no device there is only silence.
"""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Semaphore, Thread

FOLDER = Path(__file__).parents[2] / "sounds"
_LONGEST_PLAY_SECONDS = 3
_PLAYERS = (("pw-play",), ("paplay",), ("aplay", "-q"), ("afplay",))
_voices = Semaphore(3)  # a fast player's clicks must not pile up


def play(name: str) -> None:
    """Start playing a sound, and return at once."""
    if _voices.acquire(blocking=False):
        Thread(target=_play, args=(str(FOLDER / f"{name}.wav"),), daemon=True).start()


def _play(file: str) -> None:
    with suppress(OSError, RuntimeError, subprocess.SubprocessError):
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(file, winsound.SND_FILENAME | winsound.SND_NODEFAULT)
        else:
            any(shutil.which(player[0]) and _plays([*player, file]) for player in _PLAYERS)
    _voices.release()


def _plays(command: list[str]) -> bool:
    done = subprocess.run(command, input=b"", capture_output=True, timeout=_LONGEST_PLAY_SECONDS)
    return done.returncode == 0
