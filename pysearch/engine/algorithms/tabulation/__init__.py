"""Dynamic programming over a game's whole graph, in steps that `engine.tables` puts together."""

from ...backends.graphs import interface as steps
from ...backends.graphs.interface import Graph, GraphRules
from ...backends.interface import P
from . import exploration, retrograde, value_iteration


def tabulation(graph: Graph, rules: GraphRules[P]) -> int:
    """Do the graph's step."""
    if graph.step == steps.EXPLORE:
        exploration.explore(graph, rules)
    elif graph.step == steps.CLASSIFY:
        exploration.classify(graph, rules)
    elif graph.step == steps.REVERSE:
        retrograde.reverse(graph)
    elif graph.step == steps.SEED:
        retrograde.seed(graph)
    elif graph.step == steps.FOLLOW_EDGES:
        retrograde.follow_edges(graph)
    elif graph.step == steps.FOLLOW_RULES:
        retrograde.follow_rules(graph, rules)
    elif graph.step == steps.FINISH:
        retrograde.finish(graph)
    elif graph.step == steps.ITERATE:
        value_iteration.iterate(graph)
    else:
        return rules.serve(graph.step)
    return 0
