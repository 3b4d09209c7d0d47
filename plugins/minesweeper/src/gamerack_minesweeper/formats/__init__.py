"""The board, position and replay files that Minesweeper reads and writes."""
