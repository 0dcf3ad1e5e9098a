"""What the commands for games share: finding a game, drawing it, and playing it."""
