"""What can be on the board: a game, a drill, or a position being edited. Each is one class."""
