"""Value iteration, for a game with chance: recompute each value from its children until none moves.

It works on one *component* at a time, which is a largest set of nodes that can all reach each
other, and only after all those that the component leads to. Most are small, and settle quickly.
"""

from ...backends.graphs import interface as at
from ...backends.graphs.interface import Graph
from ...backends.interface import NO_AVERAGE

TOLERANCE = 1e-12  # for values up to 1, and in proportion for larger ones
TIE = 1e-10  # moves this close count as equally good
SOLVED = (1 << 31) - 1  # a rank above all others


def iterate(graph: Graph) -> None:
    """Find the components by Tarjan's depth-first search, and solve each as it is completed."""
    first, degrees = graph.column(at.FIRST), graph.column(at.DEGREES)
    ranks, finished = graph.column(at.RANKS), graph.column(at.QUEUE)
    path, cursors = graph.column(at.PATH), graph.column(at.CURSORS)
    entered = graph.column(at.ENTERED)
    # A node's rank is the earliest visit that it is known to lead back to.
    depth, top, visits = 0, 0, 1
    ranks[0] = entered[0] = visits
    while depth >= 0:
        node = path[depth]
        if cursors[depth] < degrees[node]:
            child = graph.column(at.TARGETS)[first[node] + cursors[depth]] >> 1
            if ranks[child]:
                ranks[node] = min(ranks[node], ranks[child])
                cursors[depth] += 1
            else:
                depth, visits = depth + 1, visits + 1
                path[depth], cursors[depth] = child, 0
                ranks[child] = entered[depth] = visits
            continue
        finished[top] = node
        top += 1
        if ranks[node] == entered[depth]:
            end = top
            while top and ranks[finished[top - 1]] >= entered[depth]:
                top -= 1
                ranks[finished[top]] = SOLVED
            while sweep(graph, top, end) or reset_groundless(graph, top, end):
                if graph.interrupted(end - top):
                    return
        depth -= 1


def sweep(graph: Graph, start: int, end: int) -> bool:
    """Recompute a component's values, children first, and say whether any has moved."""
    first, degrees = graph.column(at.FIRST), graph.column(at.DEGREES)
    values, odds, has_moved = graph.reals(at.VALUES), graph.reals(at.ODDS), False
    for place in range(start, end):
        node = graph.column(at.QUEUE)[place]
        if not degrees[node]:
            continue
        row, after = first[node], first[node] + degrees[node]
        if graph.column(at.STATES)[node] == at.CHANCE_NODE:
            value = 0.0
            for slot in range(row, after):
                value += odds[slot] * worth(graph, slot)
            if value != value:
                graph.fail(NO_AVERAGE)
                return True
        else:
            value = worth(graph, row)
            for slot in range(row + 1, after):
                value = max(value, worth(graph, slot))
        has_moved |= value != values[node] and not is_near(value, values[node], TOLERANCE)
        values[node] = value
    return has_moved


def reset_groundless(graph: Graph, start: int, end: int) -> bool:
    """Set to 0 the values that only hold each other up, and say whether there were any.

    Play that goes round for ever is worth 0, but a cycle keeps any value that has once got into it.
    """
    nodes, grounded = graph.column(at.QUEUE), graph.column(at.GROUNDED)
    for place in range(start, end):
        grounded[nodes[place]] = 0
    left, before = end - start, -1
    while left and left != before and not graph.interrupted(0):
        before = left
        for place in range(start, end):
            if not grounded[nodes[place]] and is_grounded(graph, nodes[place]):
                grounded[nodes[place]] = 1
                left -= 1
    for place in range(start, end if left else start):
        if not grounded[nodes[place]]:
            graph.reals(at.VALUES)[nodes[place]] = 0.0
    return left > 0


def is_grounded(graph: Graph, node: int) -> bool:
    """Whether the player who is ahead can force a chance of progress, and give nothing up."""
    value, row = graph.reals(at.VALUES)[node], graph.column(at.FIRST)[node]
    is_chance, options, sound = graph.column(at.STATES)[node] == at.CHANCE_NODE, 0, 0
    for slot in range(row, row + graph.column(at.DEGREES)[node]):
        if is_chance or worth(graph, slot) == value or is_near(worth(graph, slot), value, TIE):
            options += 1
            sound += graph.column(at.GROUNDED)[graph.column(at.TARGETS)[slot] >> 1]
    return sound == options or abs(value) <= TIE or (sound > 0 and (is_chance or value > 0))


def worth(graph: Graph, slot: int) -> float:
    """What an edge is worth to the node that it starts from."""
    edge = graph.column(at.TARGETS)[slot]
    return graph.reals(at.VALUES)[edge >> 1] * (1 - 2 * (edge & 1))


def is_near(first: float, second: float, tolerance: float) -> bool:
    return abs(first - second) <= tolerance * max(1.0, min(abs(first), abs(second)))
