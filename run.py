"""Set up a virtual environment in .venv, then play or test.

python3 run.py [ARGUMENTS for gamerack]
python3 run.py test [ARGUMENTS for pytest]
"""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def is_usable() -> bool:
    """Return whether the environment's Python still runs, as the version that it was made with."""
    try:
        said = subprocess.run([PYTHON, "--version"], capture_output=True).stdout
        settings = (HOME / "pyvenv.cfg").read_bytes()
    except OSError:
        return False
    made_with = re.search(rb"(?m)^version\w* = (\d+\.\d+)", settings)
    return made_with is not None and said.startswith(b"Python %s." % made_with[1])


def set_up(testing: bool) -> None:
    """Does nothing if this pyproject.toml is installed already."""
    import tomllib
    import venv

    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    stamp = HOME / ("installed-for-tests" if testing else "installed-for-play")
    usable = is_usable()
    if usable and stamp.exists() and stamp.read_text("utf-8") == f"{ROOT}\n{project}":
        return
    print(f"Setting up {HOME}; this takes a minute, once.", file=sys.stderr)
    if not usable:  # what was installed for another Python is of no use to this one
        venv.create(HOME, clear=True, symlinks=sys.platform != "win32")
    tools = tomllib.loads(project)["dependency-groups"]["dev"] if testing else []
    # Debian's Python cannot give a new environment its own pip, but may have one outside.
    if subprocess.run([PYTHON, "-m", "ensurepip"], capture_output=True).returncode == 0:
        pip = [str(PYTHON), "-m", "pip"]
    else:
        pip = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    command = [*pip, "install", "--quiet", "--editable", str(ROOT), *tools]
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("Setting up failed. It needs a network, and pip (on Debian: python3-venv).")
    stamp.write_text(f"{ROOT}\n{project}", encoding="utf-8")


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the file that an old Python meets
        sys.exit("Gamerack needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    set_up(testing)
    if testing:
        os.chdir(ROOT)
        # Where Python is told to cache no bytecode, each process that a test starts would
        # compile the project anew.
        subprocess.call([PYTHON, "-m", "compileall", "-q", "host", "plugins"])
        in_parallel = ["--numprocesses=auto", "--dist=worksteal"]
        command = [str(PYTHON), "-m", "pytest", *in_parallel, *arguments[1:]]
    else:
        command = [str(PYTHON), "-m", "gamerack", *arguments]
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
