"""A tree's children rearranged, for the most pruning or the least."""

import warnings
from dataclasses import replace
from functools import cache
from itertools import count
from math import inf
from typing import Any, Literal, TypeAlias

from lisp.errors import Notice
from lisp.tree import AnyTree, Leaf, RichTree, size
from pysearch.trees.maxn_stepper import any_steps
from pysearch.trees.record import Node, Record
from pysearch.trees.stepper import DEFAULT, Conventions, Path, Read

MAX_STATES = 150_000  # of the search for the very best order
WIDEST = 12  # children, past which that search is not begun
EFFORT = 60_000  # the leaves tried in improving a sorted order

Goal: TypeAlias = Literal["best", "worst"]
Orders: TypeAlias = dict[Path, list[int]]  # each node's children, in the order of the search
_Plan: TypeAlias = tuple[int, tuple[tuple[Node, "_Plan"], ...]]  # leaves read; children read


class _TooManyOrders(Exception):
    pass


def reordered(
    tree: AnyTree,
    goal: Goal,
    maximizing: bool = True,
    alpha: Leaf = -inf,
    beta: Leaf = inf,
    conventions: Conventions = DEFAULT,
) -> AnyTree:
    """The same tree in the order in which the search reads the fewest leaves, or the most."""
    whole = Record(tree, maximizing, conventions=Conventions(pruning=False))
    orders = _sorted(whole, goal)

    def arranged(orders: Orders) -> AnyTree:
        return _arranged(tree, (), orders, conventions.order == "right")

    def cost(orders: Orders) -> int:
        events = any_steps(arranged(orders), maximizing, alpha, beta, conventions)
        return sum(type(event) is Read for event in events) * (1 if goal == "best" else -1)

    is_narrow = all(len(order) <= WIDEST for order in orders.values())
    if is_narrow and not (whole.players or whole.has_chance):
        try:
            return arranged(orders | _optimal(whole, orders, goal, alpha, beta, conventions))
        except (_TooManyOrders, RecursionError):
            pass
    least, tries, is_improving = cost(orders), EFFORT // size(tree), True
    while is_improving:
        is_improving = False
        moves = ((path, i, j) for path, order in orders.items() for i in order for j in order)
        for path, i, j in moves:
            if i != j and (tries := tries - 1) > 0:
                order = [*orders[path]]
                order.insert(j, order.pop(i))
                if (new := cost(orders | {path: order})) < least:
                    least, orders[path], is_improving = new, order, True
            elif tries <= 0:
                break
    warnings.warn(Notice(f"this is the {goal} order found, of too many to try"), stacklevel=2)
    return arranged(orders)


def sorted_by_value(tree: AnyTree, goal: Goal, maximizing: bool) -> AnyTree:
    """Each player's best move first, and the likeliest outcome; or the reverse."""
    whole = Record(tree, maximizing, conventions=Conventions(pruning=False))
    return _arranged(tree, (), _sorted(whole, goal), False)


def _sorted(whole: Record, goal: Goal) -> Orders:
    def merit(parent: Node, child: Node) -> Any:
        value: Any = child.value
        if parent.kind in ("chance", "player"):
            return child.odds if parent.kind == "chance" else value[parent.player]
        return value if parent.maximizing else -value

    return {
        path: [
            child.path[-1]
            for child in sorted(node.children, key=lambda c: merit(node, c), reverse=goal == "best")
        ]
        for path, node in whole.nodes.items()
        if node.children
    }


def _optimal(
    whole: Record, start: Orders, goal: Goal, alpha: Leaf, beta: Leaf, rules: Conventions
) -> Orders:
    """Try every order, by dynamic programming.

    Sorting is not enough where subtrees differ in size. But what a child costs depends only on
    its window, and that only on which of its siblings came before it.
    """
    states = count()

    @cache
    def plan(node: Node, left: tuple[int, ...], best: Leaf, alpha: Leaf, beta: Leaf) -> _Plan:
        if next(states) > MAX_STATES:
            raise _TooManyOrders
        if not left or rules.cuts(node.maximizing, best, alpha, beta):
            return 0, ()
        below, plans = rules.window(node.maximizing, best, alpha, beta), []
        is_row = not any(child.children for child in node.children)  # which sorting settles
        for index in left[:1] if is_row else left:
            child = node.children[index]
            value: Any = child.value
            if child.children:
                value = rules.returned(child.maximizing, value, *below)
            value = max(best, value) if node.maximizing else min(best, value)
            window = (max(alpha, value), beta) if node.maximizing else (alpha, min(beta, value))
            own = begin(child, *below)
            cost, others = plan(node, tuple(i for i in left if i != index), value, *window)
            plans.append((own[0] + cost, ((child, own), *others)))
        return (min if goal == "best" else max)(plans, key=lambda found: found[0])

    def begin(node: Node, alpha: Leaf, beta: Leaf) -> _Plan:
        if not node.children:
            return 1, ()
        return plan(node, tuple(start[node.path]), -inf if node.maximizing else inf, alpha, beta)

    orders: Orders = {}
    pending = [(whole.root, begin(whole.root, alpha, beta))]
    while pending:
        node, (_, children) = pending.pop()
        read = [child.path[-1] for child, _ in children]
        orders[node.path] = [*dict.fromkeys(read + start.get(node.path, []))]
        pending += children
    return orders


def _arranged(tree: AnyTree, path: Path, orders: Orders, backwards: bool) -> AnyTree:
    if not orders.get(path):
        return tree
    children: Any = tree.children if isinstance(tree, RichTree) else tree
    order = orders[path][:: -1 if backwards else 1]
    moved: list[Any] = [_arranged(children[i], (*path, i), orders, backwards) for i in order]
    return replace(tree, children=tuple(moved)) if isinstance(tree, RichTree) else moved
