"""The order of the steps that fill one part of a table."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from typing import Any

from ..backends.graphs import interface as at
from ..backends.graphs.hooks import MOST_INDICES
from ..backends.graphs.workspace import Full, Part, Workspace
from ..searcher import Searcher
from ..traits import has
from .table import Outcome

FORWARDS = at.FIRST, at.DEGREES
BACKWARDS = at.STATES, at.QUEUE, at.LINKS, at.RUN_HEADS, at.RUN_PLIES, at.RUN_VALUES
ITERATION = at.QUEUE, at.RANKS, at.PATH, at.CURSORS, at.ENTERED, at.GROUNDED
NUMBERED_BYTES, EDGED_BYTES = 14, 26  # for each index while it is built; and if it keeps edges
BRIEF = 100_000  # edges, which take less time to reverse than to hand to another thread


class Builder:
    def __init__(self, space: Workspace, searcher: Searcher) -> None:
        self.space, self.searcher, self.counters = space, searcher, space.counters

    def run(self, step: int, threads: int) -> None:
        self.space.run(step, self.searcher.clock, self.searcher.pool, threads)

    def listed(self, root: Any) -> Part:
        """Every position that one leads to."""
        space, counters, has_odds = self.space, self.counters, self.searcher.game.traits.has_odds
        most_nodes = counters[at.MOST_BYTES] // at.NODE_BYTES
        counters[at.HAS_ODDS] = has_odds
        space.reserve([at.STARTS, *FORWARDS], most_nodes)
        space.reserve([at.STATES, at.VALUES] if has_odds else BACKWARDS, most_nodes)
        space.reserve([at.TARGETS, *[at.ODDS] * has_odds], counters[at.MOST_BYTES] // at.EDGE_BYTES)
        space.begin_listing(root)
        while counters[at.NEXT] < counters[at.NODES]:
            space.make_room()
            self.run(at.EXPLORE, self.searcher.threads)
        if has_odds:
            space.reserve(ITERATION, counters[at.NODES])
            self.run(at.ITERATE, 1)
            part = Part(space.columns[at.VALUES][: counters[at.NODES]], [], [], [])
        else:
            part = self._settled()
        for which in set(space.columns) - {at.STARTS}:
            del space.columns[which]
        return part

    def endgame(self, example: Any, endgame: int, smaller: Mapping[int, Part]) -> Part:
        """Every position that the game numbers in an endgame."""
        space, counters, size = self.space, self.counters, int(example.endgame_size(endgame))
        goes_back = has(type(example), "predecessors")
        counters[at.BYTES] = size * (NUMBERED_BYTES if goes_back else EDGED_BYTES)
        if counters[at.BYTES] > counters[at.MOST_BYTES] or size > MOST_INDICES:
            raise Full(0)
        counters[at.NODES], counters[at.ENDGAME] = size, endgame
        counters[at.HAS_PREDECESSORS] = goes_back
        space.reserve(BACKWARDS, size)
        if not goes_back:
            space.reserve(FORWARDS, size)
            space.reserve([at.TARGETS], counters[at.MOST_BYTES] // at.EDGE_BYTES)
        space.begin_endgame(example, smaller)
        self.run(at.CLASSIFY, self.searcher.threads)
        return self._settled()

    def _settled(self) -> Part:
        """Send the waves backwards through a graph whose exits are known."""
        space, counters = self.space, self.counters
        if not counters[at.HAS_PREDECESSORS]:
            space.reserve([at.BACK_FIRST], counters[at.NODES])
            space.reserve([at.SOURCES], counters[at.EDGES])
            self.run(at.REVERSE, int(counters[at.EDGES] > BRIEF))
        outcomes: list[Outcome] = [(0, None), (0, None)]  # for NO_POSITION and DRAW
        for (_, margin), exits in sorted(self._exits().items(), reverse=True):
            for plies in count(min(exits)):
                start, end = counters[at.END], counters[at.QUEUED]
                if start == end and not exits:
                    break
                counters[at.NEXT], counters[at.END], counters[at.ENTRY] = start, end, len(outcomes)
                if start < end and counters[at.HAS_PREDECESSORS]:
                    self.run(at.FOLLOW_RULES, self.searcher.threads)
                elif start < end:
                    self.run(at.FOLLOW_EDGES, 0)
                for counters[at.RUN] in exits.pop(plies, ()):
                    self.run(at.SEED, 0)
                if counters[at.QUEUED] > end:
                    outcomes += [(margin, plies), (-margin, plies)]
        space.reserve([at.TOTALS, at.EXAMPLES], len(outcomes))
        self.run(at.FINISH, 0)
        entries = narrowed(space.columns[at.STATES][: counters[at.NODES]], len(outcomes))
        totals, examples = (space.columns[each][:-1].tolist() for each in (at.TOTALS, at.EXAMPLES))
        return Part(entries, outcomes, totals, examples)

    def _exits(self) -> dict[tuple[bool, float], dict[int, list[int]]]:
        """The runs, by whether they name a winner and by what margin, and then by their plies."""
        exits: dict[tuple[bool, float], dict[int, list[int]]] = defaultdict(dict)
        values, lengths = self.space.columns[at.RUN_VALUES], self.space.columns[at.RUN_PLIES]
        for run in range(1, self.counters[at.RUNS] + 1):
            level = exits[lengths[run] < at.UNDECIDED, abs(values[run])]
            level.setdefault(lengths[run], []).append(run)
        return exits


def narrowed(entries: memoryview, kinds: int) -> memoryview:
    """A copy of 32-bit entries, in as few of their low bytes as will hold them."""
    code: Any = "B" if kinds <= 1 << 8 else "H" if kinds <= 1 << 16 else "I"
    pieces = entries.cast("B").cast(code)
    copy: memoryview = memoryview(pieces[:: 4 // pieces.itemsize].tobytes()).cast(code)
    return copy
