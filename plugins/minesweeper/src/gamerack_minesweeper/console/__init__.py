"""Minesweeper's grid in the console."""
