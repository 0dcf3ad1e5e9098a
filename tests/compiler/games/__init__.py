"""Games in many styles of Python, each written as its author might, with no thought for speed.

The compiler is tuned on `TUNING`. Nobody tunes on `HELD_OUT`, which gives the headline figures.
"""

from importlib import import_module

import hy  # noqa: F401  (lets Python import the games written in Hy)

TUNING = [
    "connect_four",
    "gomoku",
    "hex",
    "checkers",
    "noughts",
    "reversi",
    "boxes",
    "pig",
    "chomp",
]
HELD_OUT = [
    "breakthrough",
    "amazons",
    "morris",
    "minichess",
    "ataxx",
    "pentago",
    "domineering",
    "isolation",
]


def start(name):
    """The first position of the game of that name."""
    module = import_module(f".held_out.{name}" if name in HELD_OUT else f".{name}", __name__)
    return getattr(module, name.title().replace("_", ""))()
