"""A whole search kept for telling: its events, and what became of each node."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby, product
from math import inf
from string import ascii_uppercase
from typing import Literal, TypeAlias, cast

from lisp.preparation import has_chance, player_count, with_turns
from lisp.reader.source import printable
from lisp.tree import NODE, AnyTree, Leaf, Payoffs, RichTree, size
from pysearch.errors import Error
from pysearch.trees import maxn_stepper, stepper
from pysearch.trees.conventions import refuse_mismatch
from pysearch.trees.stepper import Conventions, Cut, Enter, Path, Read, Relation, Return, Roll

MAX_VISITED = 100_000
FOLD_ABOVE = 256  # leaves

Event: TypeAlias = stepper.Event | maxn_stepper.Event
Kind: TypeAlias = Literal["max", "min", "chance", "player"]


class TooLargeError(Error, ValueError):
    """A tree with more in it than anyone could follow."""


@dataclass(eq=False, slots=True)
class Node:
    """An inner node, a leaf, or a fold: one stand-in for all the children that a cut skipped."""

    path: Path
    kind: Kind = "max"
    size: int = 1
    children: list["Node"] = field(default_factory=list)
    name: str = ""
    value: Leaf | Payoffs | Literal["?"] | None = None
    relation: Relation = "="
    window: tuple[Leaf, Leaf] | None = None
    visited: bool = False
    struck: bool = False  # a cut fell on the edge above it
    principal: bool = False
    folded: bool = False
    player: int = 0  # who moves in max-n, counted from 0
    move: str = ""  # the label on the edge above it
    odds: Leaf | None = None  # and that edge's probability
    position: object = None  # in a game's own tree

    @property
    def maximizing(self) -> bool:
        return self.kind == "max"


class Record:
    """The search that a valid tree calls for. `nodes` maps paths to nodes, level by level."""

    def __init__(
        self,
        tree: AnyTree,
        maximizing: bool = True,
        alpha: Leaf = -inf,
        beta: Leaf = inf,
        conventions: Conventions = stepper.DEFAULT,
        *,
        name: str = "",
        title: str = "",
        fold: bool = True,
    ) -> None:
        self.tree, self.name, self.conventions = tree, name, conventions
        self.title = title or name  # the heading, where the name is one that Lisp must read
        self.window = alpha, beta
        self.players, self.has_chance = player_count(tree), has_chance(tree)
        self.has_windows = conventions.pruning and not self.players
        refuse_mismatch(tree, self.window, conventions)
        self.events: list[Event] = []
        visited: set[Path] = set()
        for event in maxn_stepper.any_steps(tree, maximizing, alpha, beta, conventions):
            self.events.append(event)
            visited.add(event.path)
            if len(visited) > MAX_VISITED:
                raise TooLargeError(
                    f"the search visits more than {MAX_VISITED:,} nodes, the most that can be "
                    "explained; explain one subtree, or use `pysearch search` for the answer alone"
                )
        self.value = cast(Read[Leaf] | Read[Payoffs], self.events[-1]).value
        self.cuts = [event for event in self.events if type(event) is Cut]
        self.leaves = sum(type(event) is Read for event in self.events)
        self.folded = fold and bool(self.cuts) and size(tree) > FOLD_ABOVE
        if isinstance(tree, RichTree):
            sides = (0, 1) if self.players else ("max", "min")
            tree = with_turns(tree, cast(Literal["max", "min"] | int, sides[not maximizing]))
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

    def _outline(self, tree: AnyTree, path: Path, maximizing: bool, visited: set[Path]) -> Node:
        node = Node(path, "max" if maximizing else "min", visited=path in visited)
        children: Sequence[AnyTree]
        if isinstance(tree, NODE):
            children = tree
        elif not isinstance(tree, RichTree):
            node.value = cast(Leaf, tree)
            return node
        else:
            children, node.position, node.value = tree.children, tree.position, tree.value
            node.name, node.move, node.odds = printable(tree.name), printable(tree.move), tree.odds
            if isinstance(tree.kind, int):
                node.kind, node.player = "player", tree.kind
            elif tree.kind:
                node.kind = tree.kind
        for seen, run in groupby(range(len(children)), lambda index: (*path, index) in visited):
            indexes = list(run)
            if self.folded and not seen and (leaves := sum(size(children[i]) for i in indexes)) > 1:
                node.children.append(Node((*path, indexes[0]), size=leaves, folded=True))
                continue
            for i in indexes:
                node.children.append(
                    self._outline(children[i], (*path, i), not maximizing, visited)
                )
        node.size = sum(child.size for child in node.children) or 1
        return node

    def _annotate(self) -> None:
        taken = {node.name.upper() for node in self.nodes.values()}
        nameless = [node for node in self.nodes.values() if node.children and not node.name]
        for node, name in zip(nameless, (n for n in _names() if n not in taken), strict=False):
            node.name = name
        for event in self.events:
            if type(event) is Enter or type(event) is Roll:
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
        """The line of best play as far as the first chance node, or nothing for a bound."""
        line: list[Node] = []
        choices = [self.root]
        while choices:
            exact = [n for n in choices if n.visited and (n.relation, n.value) == ("=", self.value)]
            if not exact:
                return []
            line.append(exact[0 if self.conventions.order == "left" else -1])
            choices = [] if line[-1].kind == "chance" else line[-1].children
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
