"""The `gamerack` command: its arguments, its subcommands, and the choice of front end."""
