"""What is kept of games: saving, endings, halls, statistics and replays."""
