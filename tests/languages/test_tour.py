"""The tour of everything, in the pseudo-language and in each real one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from gamerack.language import PSEUDO, VARIABLE

pytest.importorskip("PySide6.QtWidgets")


@pytest.mark.long
@pytest.mark.parametrize("language", [PSEUDO, "es", "ru", "zh_CN"])
def test_nothing_is_untranslated_or_cut_off(language, tmp_path):
    tour = Path(__file__).with_name("tour.py")
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-qq",
        "-p",
        "no:cacheprovider",
        f"--basetemp={tmp_path}",
        tour,
    ]
    ran = subprocess.run(
        command,
        env=os.environ | {VARIABLE: language, "PYTHONUTF8": "1"},
        capture_output=True,
        timeout=900,
    )
    assert ran.returncode == 0, ran.stdout.decode(errors="replace")[-6000:]
