"""Search over the positions of any two-player game. The engine knows no game."""
