"""A host for games. `gamerack.api` and `gamerack.testing` are public; the rest is internal."""

__version__ = "2.0.0"
