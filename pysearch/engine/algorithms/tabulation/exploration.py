"""The forward pass, which finds each node's edges and its *exit*: the best outcome that it can
reach without one, by being over or by a move to a smaller endgame. Threads share it in batches."""

from ...backends.graphs import interface as at
from ...backends.graphs.interface import Graph, GraphRules
from ...backends.interface import INDEX_BITS, UNEVEN_ODDS, P
from ...protocol import CHANCE


def explore(graph: Graph, rules: GraphRules[P]) -> None:
    """Number the positions that can be reached, breadth first, until there is no work to claim."""
    counters, pending, checkpoint = graph.counters(), graph.pending(), rules.checkpoint()
    while counters[at.NODES] < counters[at.PAUSE]:
        start, end = claim(graph, at.NODES)
        if start == end or graph.interrupted(end - start):
            return
        slots = 0
        for node in range(start, end):
            slots = expand(graph, rules, node, slots)
        for slot in range(slots):
            rules.seek(slot)
        graph.lock()
        for slot in range(slots):
            pending[slot] += 2 * rules.number(slot)
        graph.unlock()
        store_edges(graph, start, end, slots)
        rules.rewind(checkpoint)


def expand(graph: Graph, rules: GraphRules[P], node: int, row: int) -> int:
    """Hold a node's children in the slots from a row on, and give the next free slot."""
    position, pending, odds = rules.position(node), graph.pending(), graph.pending_odds()
    turn, count = rules.turn(position), rules.offer(position, row)
    is_chance, total, slot = turn == CHANCE and count > 0, 0.0, row
    if is_chance:
        if rules.list_odds(position, row) != count:
            graph.fail(UNEVEN_ODDS)
        for index in range(count):
            total += odds[row + index]
    for index in range(count):
        if is_chance and odds[row + index] == 0:
            continue
        child = rules.play_offered(position, index)
        pending[slot] = int((rules.turn(child) == 1) != (turn == 1))
        odds[slot] = odds[row + index] / total if is_chance else 0.0
        rules.hold(slot, child)
        slot += 1
    graph.column(at.FIRST)[node], graph.column(at.DEGREES)[node] = row, slot - row

    value = 0.0 if count else final_value(rules, position)
    if graph.counters()[at.HAS_ODDS]:
        graph.column(at.STATES)[node] = at.CHANCE_NODE if is_chance else 0
        graph.reals(at.VALUES)[node] = value
    else:
        graph.column(at.STATES)[node] = -max(count, 1)
        if value:
            add_exit(graph, node, value, 0 if rules.decisive(position) else at.UNDECIDED)
    return slot


def classify(graph: Graph, rules: GraphRules[P]) -> None:
    """Go through the positions that a game numbers in one endgame."""
    counters, checkpoint = graph.counters(), rules.checkpoint()
    keeps_edges = not counters[at.HAS_PREDECESSORS]
    while True:
        start, end = claim(graph, at.NODES)
        if start == end or graph.interrupted(end - start):
            return
        slots = 0
        for node in range(start, end):
            exists, position = rules.numbered(counters[at.ENDGAME] << INDEX_BITS | node)
            degree = survey(graph, rules, node, position, slots) if exists else 0
            if keeps_edges:
                graph.column(at.FIRST)[node], graph.column(at.DEGREES)[node] = slots, degree
                slots += degree
            rules.rewind(checkpoint)
        if keeps_edges:
            store_edges(graph, start, end, slots)


def survey(graph: Graph, rules: GraphRules[P], node: int, position: P, row: int) -> int:
    """Note a numbered position's exit, make a row of its distinct edges, and give its length."""
    turn, count, slot = rules.turn(position), rules.offer(position, row), row
    has_exit, best, best_plies = count == 0, 0.0 if count else final_value(rules, position), 0
    for index in range(count):
        child = rules.play_offered(position, index)
        place, flips = rules.place(child), rules.turn(child) != turn
        if place >> INDEX_BITS == graph.counters()[at.ENDGAME]:
            slot = add_distinct(graph, 2 * node_at(graph, place) + int(flips), row, slot)
            continue
        value, plies = (final_value(rules, child), 0) if rules.over(child) else graph.known(place)
        value, plies = -value if flips else value, plies + 1
        is_sooner = (plies < best_plies) == (value > 0)
        if not has_exit or value > best or (value == best and is_sooner):
            has_exit, best, best_plies = True, value, plies
    graph.column(at.STATES)[node] = -(slot - row + int(has_exit))
    if best:
        add_exit(graph, node, best, best_plies)
    return slot - row


def claim(graph: Graph, limit: int) -> tuple[int, int]:
    """Take the next batch of the work that ends at a counter."""
    counters = graph.counters()
    graph.lock()
    start = counters[at.NEXT]
    counters[at.NEXT] = end = min(start + at.BATCH, counters[limit])
    graph.unlock()
    return start, end


def final_value(rules: GraphRules[P], position: P) -> float:
    result = rules.result(position)
    return -result if rules.turn(position) == 1 else result


def node_at(graph: Graph, place: int) -> int:
    node = place & (1 << INDEX_BITS) - 1
    if node >= graph.counters()[at.NODES]:
        graph.fail(at.UNNUMBERED)
        return 0
    return node


def add_distinct(graph: Graph, edge: int, row: int, slot: int) -> int:
    """Add an edge to a row that lacks it, and give the row's end.

    Where mirror images share a number, only distinct edges are as many backwards as forwards.
    """
    pending, is_new = graph.pending(), True
    for earlier in range(row, slot):
        is_new &= pending[earlier] != edge
    pending[slot] = edge
    return slot + int(is_new)


def store_edges(graph: Graph, start: int, end: int, slots: int) -> None:
    """Move a batch's pending edges into the graph."""
    counters, pending, targets = graph.counters(), graph.pending(), graph.column(at.TARGETS)
    graph.lock()
    base = counters[at.EDGES]
    counters[at.EDGES] += slots
    counters[at.BYTES] += slots * at.EDGE_BYTES * (1 + counters[at.HAS_ODDS])
    is_full = counters[at.BYTES] > counters[at.MOST_BYTES]
    graph.unlock()
    if is_full:
        graph.fail(at.FULL)
        return
    for node in range(start, end):
        graph.column(at.FIRST)[node] += base
    for slot in range(slots):
        targets[base + slot] = pending[slot]
    for slot in range(slots if counters[at.HAS_ODDS] else 0):
        graph.reals(at.ODDS)[base + slot] = graph.pending_odds()[slot]


def add_exit(graph: Graph, node: int, value: float, plies: int) -> None:
    """Put a node in a run of this thread's own, which needs no lock unless the run is new."""
    values, lengths = graph.reals(at.RUN_VALUES), graph.column(at.RUN_PLIES)
    bucket = (int(max(-1e9, min(value, 1e9)) * 257) + plies) % at.RECENT
    run, heads = graph.recent()[bucket], graph.column(at.RUN_HEADS)
    if values[run] != value or lengths[run] != plies:  # run 0 is never used, and has no value
        graph.lock()
        graph.counters()[at.RUNS] += 1
        graph.recent()[bucket] = run = graph.counters()[at.RUNS]
        graph.unlock()
        values[run], lengths[run], heads[run] = value, plies, -1
    graph.column(at.LINKS)[node], heads[run] = heads[run], node
