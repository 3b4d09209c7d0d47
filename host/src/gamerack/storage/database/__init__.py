"""hall-of-fame.sqlite3: its tables, its rows, and getting at them whatever state it is in."""
