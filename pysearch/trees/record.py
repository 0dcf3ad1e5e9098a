"""A whole search kept for telling: its events, and what became of each node."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, groupby, product
from math import inf
from string import ascii_uppercase
from typing import cast

from lisp.tree import NODE, Leaf, Tree, size
from pysearch.errors import Error
from pysearch.trees import stepper
from pysearch.trees.stepper import Conventions, Cut, Enter, Event, Path, Read, Relation, Return

MAX_VISITED = 100_000
FOLD_ABOVE = 256  # leaves


class TooLargeError(Error, ValueError):
    """A tree with more in it than anyone could follow."""


@dataclass(eq=False, slots=True)
class Node:
    """An inner node, a leaf, or a fold: one stand-in for all the children that a cut skipped."""

    path: Path
    maximizing: bool
    size: int = 1
    children: list["Node"] = field(default_factory=list)
    name: str = ""
    value: Leaf | None = None
    relation: Relation = "="
    window: tuple[Leaf, Leaf] | None = None
    visited: bool = False
    struck: bool = False  # a cut fell on the edge above it
    principal: bool = False
    folded: bool = False


class Record:
    """The search of a plain, valid tree. `nodes` maps paths to nodes, level by level."""

    def __init__(
        self,
        tree: Tree,
        maximizing: bool = True,
        alpha: Leaf = -inf,
        beta: Leaf = inf,
        conventions: Conventions = stepper.DEFAULT,
        *,
        name: str = "",
        fold: bool = True,
    ) -> None:
        self.tree, self.name, self.conventions = tree, name, conventions
        self.window = alpha, beta
        self.events: list[Event] = []
        visited: set[Path] = set()
        for event in stepper.steps(tree, maximizing, alpha, beta, conventions):
            self.events.append(event)
            visited.add(event.path)
            if len(visited) > MAX_VISITED:
                raise TooLargeError(
                    f"the search visits more than {MAX_VISITED:,} nodes, the most that can be "
                    "explained; explain one subtree, or use `pysearch search` for the answer alone"
                )
        self.value = cast(Read | Return, self.events[-1]).value
        self.cuts = [event for event in self.events if type(event) is Cut]
        self.leaves = sum(type(event) is Read for event in self.events)
        self.folded = fold and bool(self.cuts) and size(tree) > FOLD_ABOVE
        self.root = self._outline(tree, (), maximizing, visited)
        self.nodes = {node.path: node for node in _by_level(self.root)}
        self._annotate()

    def pruned(self) -> list[int]:
        """The unread leaves, counted from 0 at the left."""
        unread: list[int] = []
        start, pending = 0, [self.root]
        while pending:
            node = pending.pop()
            if node.visited and node.children:
                pending += reversed(node.children)
                continue
            if not node.visited:
                unread += range(start, start + node.size)
            start += node.size
        return unread

    def skipped(self, cut: Cut) -> list[Node]:
        """The nodes that a cut leaves unread."""
        return [child for child in self.nodes[cut.path].children if not child.visited]

    def _outline(self, tree: Tree, path: Path, maximizing: bool, visited: set[Path]) -> Node:
        node = Node(path, maximizing, visited=path in visited)
        if not isinstance(tree, NODE):
            node.value = cast(Leaf, tree)
            return node
        for seen, run in groupby(range(len(tree)), lambda index: (*path, index) in visited):
            indexes = list(run)
            if self.folded and not seen and (leaves := size([tree[i] for i in indexes])) > 1:
                node.children.append(Node((*path, indexes[0]), not maximizing, leaves, folded=True))
                continue
            for i in indexes:
                node.children.append(self._outline(tree[i], (*path, i), not maximizing, visited))
        node.size = sum(child.size for child in node.children)
        return node

    def _annotate(self) -> None:
        inner = (node for node in self.nodes.values() if node.children)
        for node, name in zip(inner, _names(), strict=False):
            node.name = name
        for event in self.events:
            if type(event) is Enter:
                self.nodes[event.path].window = event.alpha, event.beta
            elif type(event) is Return:
                node = self.nodes[event.path]
                node.value, node.relation = event.value, event.relation
            elif type(event) is Cut:
                for node in self.skipped(event):
                    node.struck = True
        for node in self._principal_variation():
            node.principal = True

    def _principal_variation(self) -> list[Node]:
        """The line of best play, or nothing if the search has only found a bound."""
        line: list[Node] = []
        choices = [self.root]
        while choices:
            exact = [n for n in choices if n.visited and (n.relation, n.value) == ("=", self.value)]
            if not exact:
                return []
            line.append(exact[0 if self.conventions.order == "left" else -1])
            choices = line[-1].children
        return line


def _by_level(root: Node) -> Iterator[Node]:
    level = [root]
    while level:
        yield from level
        level = [child for node in level for child in node.children]


def _names() -> Iterator[str]:
    """A to Z, then AA, AB and so on."""
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))
