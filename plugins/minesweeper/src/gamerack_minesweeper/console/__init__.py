"""Minesweeper in the console: as a grid, and in sentences."""
