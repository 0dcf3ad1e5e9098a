"""What a tree is: a number, or a non-empty list of trees. A rich tree says more about each node."""

import math
import numbers
import reprlib
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import wraps
from types import FunctionType
from typing import Any, Literal, TypeAlias, TypeVar, cast

from lisp.errors import TreeError
from lisp.reader.atoms import number
from lisp.reader.printer import show
from lisp.reader.source import Place

Leaf: TypeAlias = int | Fraction | float
Tree: TypeAlias = Leaf | Sequence["Tree"]
Payoffs: TypeAlias = tuple[Leaf, ...]
Kind: TypeAlias = Literal["max", "min", "chance"] | int  # an integer is a player, counted from 0
Search = TypeVar("Search", bound=Callable[..., Any])

MAX_DEPTH = 400
TOO_DEEP = f"the tree is nested past the limit of {MAX_DEPTH} levels"
NODE = (list, tuple)
UNKNOWN: Literal["?"] = "?"


@dataclass(frozen=True, slots=True)
class RichTree:
    """A node of a tree with names, chance or payoffs. It is a leaf if it has no children."""

    children: tuple["RichTree", ...] = ()
    value: Leaf | Payoffs | Literal["?"] | None = None
    name: str = ""
    kind: Kind | None = None  # None leaves it to the order of turns
    move: str = ""  # the label on the branch above
    odds: Leaf | None = None  # the probability of that branch; None if all are equally likely
    place: Place | None = field(default=None, compare=False, repr=False)
    position: object = field(default=None, compare=False, repr=False)  # in a game's own tree

    def nodes(self) -> Iterator["RichTree"]:
        """This node and all below it, each before its children, from the left."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children)


AnyTree: TypeAlias = Tree | RichTree


def is_from_hy(value: object, model: str) -> bool:
    """Whether this is one of Hy's models, such as a Symbol. Asking does not import Hy."""
    return isinstance(value, getattr(sys.modules.get("hy.models"), model, ()))


def is_position(value: object) -> bool:
    return hasattr(value, "play") and hasattr(value, "moves")


def refuse_position(value: object) -> None:
    """A position is often a named tuple, whose fields would pass for leaves."""
    if is_position(value):
        raise TreeError(
            f"a {type(value).__name__} is a game's position, and not a tree; search it with "
            "pysearch.analyze(position), or draw it with pysearch.explain(position, depth=2)"
        )


def leaf(value: Any, role: str = "a leaf") -> Leaf:
    """The plain Python number that a leaf stands for."""
    if type(value) is int:
        return value
    if is_from_hy(value, "Symbol"):  # Hy takes 1/3 for a name
        spelt = number(str(value))
        value = str(value) if spelt is None else spelt
    if isinstance(value, float):
        if value != value:
            raise TreeError(f"{role} is NaN, which is neither more nor less than any number")
        return float(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        refuse_position(value)
        raise TreeError(f"{role} is not a number: {reprlib.repr(value)}")
    if isinstance(value, numbers.Integral):
        return int(value)
    return value if isinstance(value, Fraction) else leaf(float(value), role)


def children(node: Sequence[Tree]) -> Sequence[Tree]:
    """A node's children, of which there must be some."""
    if type(node) not in NODE:
        refuse_position(node)
    if not node:
        raise TreeError("the tree has an empty list, which has no value")
    return node


def window(alpha: Any, beta: Any) -> tuple[Leaf, Leaf]:
    """Alpha and beta as plain numbers, with room between them."""
    alpha, beta = leaf(alpha, "alpha"), leaf(beta, "beta")
    if alpha >= beta:
        raise TreeError(f"alpha must be less than beta, but {show(alpha)} >= {show(beta)}")
    return alpha, beta


def checked(tree: Any, levels: int = MAX_DEPTH) -> Tree:
    """A whole tree, validated, as plain lists and numbers."""
    if not isinstance(tree, NODE):
        return plain(tree) if isinstance(tree, RichTree) and levels == MAX_DEPTH else leaf(tree)
    if levels == 0:
        raise TreeError(TOO_DEEP)
    return [child if type(child) is int else checked(child, levels - 1) for child in children(tree)]


def plain(tree: RichTree, maximizing: bool = True) -> Tree:
    """A plain tree with the same value and the same cuts, for the pair to search."""
    if tree.kind == "chance":
        raise TreeError("this tree has chance, so it needs expectiminimax", tree.place)
    if isinstance(tree.value, tuple) or isinstance(tree.kind, int):
        raise TreeError("this tree has a payoff for each player, so it needs max-n", tree.place)
    if not tree.children:
        return leaf(tree.value)
    mover = maximizing if tree.kind is None else tree.kind == "max"
    node = [plain(child, not mover) for child in tree.children]
    return node if mover == maximizing else [node]  # the other player passes


def leaves(tree: Any) -> list[Leaf]:
    """A plain tree's leaves, from the left."""
    if not isinstance(tree, NODE):
        return [tree]
    found: list[Leaf] = []
    for child in tree:
        found += leaves(child) if isinstance(child, NODE) else (child,)
    return found


def size(tree: AnyTree) -> int:
    """The number of leaves."""
    count, pending = 0, [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, NODE):
            pending += node
        elif isinstance(node, RichTree) and node.children:
            pending += node.children
        else:
            count += 1
    return count


def entry(search: Search) -> Search:
    """Check the window once, as a caller enters a pair of mutually recursive searches.

    The searches run in a copy of their module's namespace in which their names mean the bare
    functions, so the recursion does not come back through here.
    """
    module = search.__globals__
    namespace = module.setdefault("_bare", dict(module))
    bare = namespace[search.__name__] = FunctionType(search.__code__, namespace)

    @wraps(search)
    def enter(tree: AnyTree, alpha: Leaf = -math.inf, beta: Leaf = math.inf) -> Any:
        try:
            if isinstance(tree, RichTree):
                tree = plain(tree, search.__name__ == "maximin")
            return bare(tree, *window(alpha, beta))
        except RecursionError:
            raise TreeError(TOO_DEEP) from None

    return cast(Search, enter)
