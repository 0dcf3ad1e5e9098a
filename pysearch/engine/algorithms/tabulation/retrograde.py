"""Retrograde analysis, which settles the nodes in *waves*, backwards from the ends of the game.

A wave is one margin and one number of plies: the widest margin first, and then the fewest plies.
So a node is settled by the first of its moves to be found winning, which is its best win, or by the
last to be found losing, which is its least bad loss. What no wave reaches is a draw.
"""

from ...backends.graphs import interface as at
from ...backends.graphs.interface import Graph, GraphRules
from ...backends.interface import INDEX_BITS, P
from .exploration import add_distinct, claim, node_at


def inform(graph: Graph, node: int, loses: int) -> None:
    """Tell a node that one of its moves wins, or loses, in this wave."""
    states, counters = graph.column(at.STATES), graph.counters()
    if loses and states[node] < -1:
        states[node] += 1
    elif states[node] < 0:
        states[node] = counters[at.ENTRY] + loses
        graph.column(at.QUEUE)[counters[at.QUEUED]] = node
        counters[at.QUEUED] += 1


def seed(graph: Graph) -> None:
    """Inform a run of nodes whose exit falls in this wave."""
    run = graph.counters()[at.RUN]
    node, loses = graph.column(at.RUN_HEADS)[run], int(graph.reals(at.RUN_VALUES)[run] < 0)
    while node >= 0:
        inform(graph, node, loses)
        node = graph.column(at.LINKS)[node]


def follow_edges(graph: Graph) -> None:
    """Inform the parents of the last wave's nodes, by the stored edges."""
    first, sources = graph.column(at.BACK_FIRST), graph.column(at.SOURCES)
    queue, end = graph.column(at.QUEUE), graph.counters()[at.END]
    for place in range(graph.counters()[at.NEXT], end):
        if graph.interrupted(0):
            return
        if place + 2 * at.AHEAD < end:
            graph.prefetch(at.BACK_FIRST, queue[place + 2 * at.AHEAD])
            graph.prefetch(at.STATES, queue[place + 2 * at.AHEAD])
            graph.prefetch(at.SOURCES, first[queue[place + at.AHEAD]])
        node = queue[place]
        loses = graph.column(at.STATES)[node] & 1
        for slot in range(first[node], first[node + 1]):
            inform(graph, sources[slot] >> 1, (sources[slot] & 1) ^ loses)


def follow_rules(graph: Graph, rules: GraphRules[P]) -> None:
    """The same, by the game's own list of moves backwards. Threads share this."""
    states, pending = graph.column(at.STATES), graph.pending()
    endgame, checkpoint = graph.counters()[at.ENDGAME], rules.checkpoint()
    while True:
        start, end = claim(graph, at.END)
        if start == end or graph.interrupted(end - start):
            return
        slots = 0
        for queued in range(start, end):
            node, row = graph.column(at.QUEUE)[queued], slots
            _, position = rules.numbered(endgame << INDEX_BITS | node)
            turn = rules.turn(position)
            for index in range(rules.offer_predecessors(position, row)):
                parent = rules.predecessor(index)
                place = rules.place(parent)
                if place >> INDEX_BITS == endgame and states[node_at(graph, place)] < 0:
                    loses = (states[node] & 1) ^ int(rules.turn(parent) != turn)
                    slots = add_distinct(graph, 2 * node_at(graph, place) + loses, row, slots)
            rules.rewind(checkpoint)
        graph.lock()
        for slot in range(slots):
            inform(graph, pending[slot] >> 1, pending[slot] & 1)
        graph.unlock()


def reverse(graph: Graph) -> None:
    """Sort the edges by the node that they lead to, by counting."""
    first, degrees = graph.column(at.FIRST), graph.column(at.DEGREES)
    targets, sources = graph.column(at.TARGETS), graph.column(at.SOURCES)
    ends, nodes = graph.column(at.BACK_FIRST), graph.counters()[at.NODES]
    for slot in range(graph.counters()[at.EDGES]):
        ends[targets[slot] >> 1] += 1
    for node in range(nodes):
        ends[node + 1] += ends[node]
    for node in range(nodes):  # each end moves back, until it is the start
        if graph.interrupted(0):
            return
        for slot in range(first[node], first[node] + degrees[node]):
            edge = targets[slot]
            ends[edge >> 1] -= 1
            sources[ends[edge >> 1]] = 2 * node + (edge & 1)


def finish(graph: Graph) -> None:
    """Call the rest draws, and count the nodes that have each entry."""
    states, totals = graph.column(at.STATES), graph.column(at.TOTALS)
    for node in range(graph.counters()[at.NODES]):
        if states[node] < 0:
            states[node] = at.DRAW
        if not totals[states[node]]:
            graph.column(at.EXAMPLES)[states[node]] = node
        totals[states[node]] += 1
