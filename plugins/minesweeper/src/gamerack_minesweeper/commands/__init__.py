"""The subcommands of `gamerack minesweeper`."""
