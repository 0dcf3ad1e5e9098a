"""Endgame tables: building them, keeping them, saving them, and answering from them."""
