"""Where each node goes.

Nodes and their labels keep to rows, and edges to the space between rows, so no edge crosses a
label. Subtrees sit as close as their outlines allow, after Reingold and Tilford. In a wide tree,
a node whose children are all leaves hangs them in a stack beneath itself.
"""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple, TypeAlias

from pysearch.render.shapes import Point
from pysearch.trees.record import Node

ROW = 32  # the height of a node
DROP = 46, 130  # the least and the most space between rows
SIBLINGS, COUSINS = 6, 12  # the space between neighbours
STACK_ABOVE = 1700  # the width past which leaves are stacked
STACKABLE = range(2, 13)
STACK_TOP, STACK_STEP, STACK_INDENT = ROW + 60, 28, 15

# How far something reaches to the left (a negative number) and to the right of a node's centre.
Reach: TypeAlias = tuple[float, float]


class Layout(NamedTuple):
    """`at` has the middle of each node's top, with the picture's left edge at 0."""

    at: dict[Node, Point]
    stacks: set[Node]
    width: float
    height: float


def lay_out(root: Node, reach: Callable[[Node, bool], Reach], heads: list[float]) -> Layout:
    """Place a tree, given each node's reach, which may depend on whether it heads a stack.

    `heads` has the height of what stands above the nodes of each level, such as their moves.
    """
    flat = _lay_out(root, reach, heads, stacking=False)
    if flat.width <= STACK_ABOVE or any(heads):
        return flat
    stacked = _lay_out(root, reach, heads, stacking=True)
    return stacked if stacked.width < 0.8 * flat.width else flat


def _lay_out(
    root: Node, reach: Callable[[Node, bool], Reach], heads: list[float], stacking: bool
) -> Layout:
    offsets: dict[Node, float] = {}  # from the parent
    stacks: set[Node] = set()

    def outline(node: Node) -> list[Reach]:
        """The subtree's reach in each row."""
        children = node.children
        if not children:
            return [reach(node, False)]
        if stacking and len(children) in STACKABLE and not any(c.children for c in children):
            stacks.add(node)
            halves = [reach(child, False)[1] for child in children]
            offsets.update((c, STACK_INDENT + h) for c, h in zip(children, halves, strict=True))
            left, right = reach(node, True)
            below = (-2, max(right, STACK_INDENT + 2 * max(halves)))
            rows = ceil((STACK_TOP + STACK_STEP * len(children)) / (ROW + DROP[0]))
            return [(left, -left), *[below] * rows]
        outlines = [outline(child) for child in children]
        shifts = _spread(outlines)
        offsets.update(zip(children, shifts, strict=True))
        merged: list[Reach] = []
        for shift, rows_below in zip(shifts, outlines, strict=True):
            for row, (left, right) in enumerate(rows_below):
                if row == len(merged):
                    merged.append((left + shift, right + shift))
                else:
                    merged[row] = merged[row][0], right + shift
        return [reach(node, False), *merged]

    lefts, rights = zip(*outline(root), strict=True)
    at: dict[Node, Point] = {root: (-min(lefts), heads[0])}
    level, top = [root], heads[0]
    for head in [*heads[1:], 0]:
        for node in stacks.intersection(level):
            for i, leaf in enumerate(node.children):
                at[leaf] = at[node][0] + offsets[leaf], top + STACK_TOP + STACK_STEP * i
        edges = [(node, child) for node in level if node not in stacks for child in node.children]
        # Edges that reach far get more height, so that those of one fan can be told apart.
        span = max((abs(offsets[child]) for _, child in edges), default=0)
        top += ROW + head + min(max(DROP[0], span * 0.24), DROP[1])
        at.update((child, (at[node][0] + offsets[child], top)) for node, child in edges)
        level = [child for _, child in edges]
    return Layout(at, stacks, max(rights) - min(lefts), max(y for _, y in at.values()) + ROW)


def _spread(outlines: list[list[Reach]]) -> list[float]:
    """Where siblings go, around 0: midway between packing them leftwards and rightwards."""
    flipped = [[(-right, -left) for left, right in rows] for rows in reversed(outlines)]
    both = zip(_pack(outlines), reversed(_pack(flipped)), strict=True)
    return [(leftwards - rightwards) / 2 for leftwards, rightwards in both]


def _pack(outlines: list[list[Reach]]) -> list[float]:
    """Put each subtree as far left as those before it allow."""
    shifts: list[float] = []
    edge: list[float] = []
    for rows in outlines:
        pairs = enumerate(zip(edge, rows, strict=False))
        needs = (end - left + (COUSINS if row else SIBLINGS) for row, (end, (left, _)) in pairs)
        shifts.append(max(needs, default=0))
        edge[: len(rows)] = [right + shifts[-1] for _, right in rows]
    return shifts
