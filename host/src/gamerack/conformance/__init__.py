"""The checks behind `gamerack.testing`."""
