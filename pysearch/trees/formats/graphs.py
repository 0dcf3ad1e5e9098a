"""A graph of named nodes, unfolded into the tree of its paths."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from lisp.errors import TreeError
from lisp.reader.notation import MAX_RICH_DEPTH, MAX_RICH_NODES, TOO_DEEP, TOO_LARGE
from lisp.reader.source import printable
from lisp.tree import RichTree


def unfolded(start: RichTree, look_up: Callable[[RichTree, int], RichTree]) -> RichTree:
    """Replace each reference by what `look_up` gives for it at that depth.

    A reference is a node that is only a name, with neither children nor a value.
    """
    made = count(1)

    def unfold(node: RichTree, path: tuple[str, ...], depth: int) -> RichTree:
        if next(made) > MAX_RICH_NODES:
            raise TreeError(TOO_LARGE, start.place)
        if not node.children and node.value is None:
            if node.name in path:
                cycle = printable(" → ".join([*path[path.index(node.name) :], node.name]))
                raise TreeError(
                    f"this makes a cycle, which a tree cannot have: {cycle}", node.place
                )
            path = (*path, node.name)
            found = look_up(node, depth)
            node = replace(found, name=node.name, move=node.move, odds=node.odds)
        if node.children and depth == MAX_RICH_DEPTH:
            raise TreeError(TOO_DEEP, node.place)
        children = tuple([unfold(child, path, depth + 1) for child in node.children])
        return replace(node, children=children) if children else node

    return unfold(start, (), 0)
