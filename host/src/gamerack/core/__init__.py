"""One run of a game. All that is decided is decided here; front ends only show and ask."""
