"""Finding the mistakes in a game's rules and hooks, by playing it at random."""

from .faults import Fault
from .playing import check_game

__all__ = ["Fault", "check_game"]
