"""What takes over the window at each place: the board, a page, a replay or the picker."""
