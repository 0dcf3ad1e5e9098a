"""What a `go` command asks for."""

import math
import re
from itertools import pairwise
from typing import NamedTuple, Self

MOVES_TO_GO = 25  # that the time left is shared among, if the GUI does not say
SHORTEST = 0.001  # seconds


class Limits(NamedTuple):
    """A search ends at the first limit that it reaches."""

    seconds: float
    depth: float
    nodes: float
    mate: float  # in moves
    waits: bool  # for `stop` or `ponderhit`, even if it has finished
    ponders: bool
    only: list[str]  # the moves to choose among, or none for all

    @classmethod
    def read(cls, words: list[str], player: int, overhead: float) -> Self:
        """The limits in a command's words. `overhead` is the time that a move loses on its way."""
        pairs = [pair for pair in pairwise(words) if re.fullmatch(r"-?[0-9]{1,15}", pair[1])]
        given: dict[str, float] = {name: int(number) for name, number in pairs}
        seconds = given.get("movetime", math.inf) / 1000
        if (clock := "wb"[player] + "time") in given:
            left = given[clock] / 1000 - overhead
            moves = min(max(given.get("movestogo", 0), 0) or MOVES_TO_GO, MOVES_TO_GO)
            share = left / moves + 0.8 * given.get("wb"[player] + "inc", 0) / 1000
            seconds = min(seconds, share - overhead, 0.7 * left)
        depth, nodes = given.get("depth", math.inf), given.get("nodes", math.inf)
        only = [word for word in words if re.fullmatch(r"([a-h][1-8]){2}[nbrq]?", word)]
        waits, ponders = "infinite" in words or "ponder" in words, "ponder" in words
        seconds = math.inf if "infinite" in words else max(seconds, SHORTEST)
        return cls(seconds, depth, nodes, given.get("mate", 0), waits, ponders, only)
