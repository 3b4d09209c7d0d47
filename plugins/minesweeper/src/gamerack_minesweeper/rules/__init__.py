"""The rules of Minesweeper: states, and the moves between them."""
