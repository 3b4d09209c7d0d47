"""What the host keeps for each game. A failure here is a notice, never the end of play."""
