"""Files written by other programs. They are not ours to ship, so tests skip without them."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = Path(os.environ.get("GAMERACK_SAMPLES", ROOT.parent / "shared" / "samples"))

needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="no outside sample files")
