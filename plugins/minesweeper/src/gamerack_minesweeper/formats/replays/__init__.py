"""Other programs' replays."""
