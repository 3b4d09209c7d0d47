"""Logic over what a player sees: odds, hints, guesses, and boards that need none."""
