"""Other libraries' games as positions. None of those libraries is imported here."""

from .aima import from_aima
from .chess import from_chess
from .easyai import from_easyai
from .mutable import from_mutable
from .openspiel import UnsupportedGameError, from_openspiel

__all__ = [
    "UnsupportedGameError",
    "from_aima",
    "from_chess",
    "from_easyai",
    "from_mutable",
    "from_openspiel",
]
