"""One game, in memory: its record, timeline, clock and choices."""
