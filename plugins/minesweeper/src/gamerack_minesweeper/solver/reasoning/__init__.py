"""What is certain, how risky the rest is, and whether a guess is forced, as a game goes on."""
