"""The best cell to reveal when none is certain."""
