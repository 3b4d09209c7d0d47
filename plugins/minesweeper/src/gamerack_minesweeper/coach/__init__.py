"""Telling a player what the board shows, what follows from it, and how they played."""
