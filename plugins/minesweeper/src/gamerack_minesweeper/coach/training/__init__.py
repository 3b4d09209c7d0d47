"""Lessons, puzzles, and what a player's games say that they should practise."""
