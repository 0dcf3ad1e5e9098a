"""A graph of named nodes, unfolded into the tree of its paths."""

from collections.abc import Callable
from dataclasses import replace

from lisp.errors import TreeError
from lisp.notation import MAX_RICH_DEPTH, MAX_RICH_NODES, TOO_DEEP, TOO_LARGE
from lisp.reader.source import printable
from lisp.tree import RichTree


def unfolded(start: RichTree, look_up: Callable[[RichTree, int], RichTree]) -> RichTree:
    """Replace each reference by what `look_up` gives for it at that depth.

    A reference is a node that is only a name, with neither children nor a value.
    """
    known: dict[tuple[str, int], tuple[RichTree, int]] = {}

    def unfold(node: RichTree, path: tuple[str, ...], depth: int) -> tuple[RichTree, int]:
        """A subtree and its number of nodes. One that recurs is built once."""
        if not node.children and node.value is None:
            if node.name in path:
                cycle = printable(" → ".join([*path[path.index(node.name) :], node.name]))
                message = f"this makes a cycle, which a tree cannot have: {cycle}"
                raise TreeError(message, node.place)
            if (key := (node.name, depth)) not in known:
                known[key] = unfold(look_up(node, depth), (*path, node.name), depth)
            found, count = known[key]
            return replace(found, name=node.name, move=node.move, odds=node.odds), count
        if node.children and depth == MAX_RICH_DEPTH:
            raise TreeError(TOO_DEEP, node.place)
        parts = [unfold(child, path, depth + 1) for child in node.children]
        if (count := 1 + sum(count for _, count in parts)) > MAX_RICH_NODES:
            raise TreeError(TOO_LARGE, node.place)
        return replace(node, children=tuple(child for child, _ in parts)), count

    return unfold(start, (), 0)[0]
