"""Finding the installed games, and saying why one cannot run."""
