"""What a tree is: a number, or a non-empty list of trees."""

import math
import numbers
import reprlib
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import wraps
from types import FunctionType
from typing import Any, TypeAlias, TypeVar, cast

from hy import models

from lisp.errors import TreeError
from lisp.reader.atoms import number
from lisp.reader.printer import show

Leaf: TypeAlias = int | Fraction | float
Tree: TypeAlias = Leaf | Sequence["Tree"]
Search = TypeVar("Search", bound=Callable[..., Any])

MAX_DEPTH = 400
TOO_DEEP = f"the tree is nested past the limit of {MAX_DEPTH} levels"
NODE = (list, tuple)


def leaf(value: Any, role: str = "a leaf") -> Leaf:
    """The plain Python number that a leaf stands for."""
    if type(value) is int:
        return value
    if isinstance(value, models.Symbol):  # Hy takes 1/3 for a name
        spelt = number(str(value))
        value = str(value) if spelt is None else spelt
    if isinstance(value, float):
        if value != value:
            raise TreeError(f"{role} is NaN, which is neither more nor less than any number")
        return float(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TreeError(f"{role} is not a number: {reprlib.repr(value)}")
    if isinstance(value, numbers.Integral):
        return int(value)
    return value if isinstance(value, Fraction) else leaf(float(value), role)


def children(node: Sequence[Tree]) -> Sequence[Tree]:
    """A node's children, of which there must be some."""
    if not node:
        raise TreeError("the tree has an empty list, which has no value")
    return node


def window(alpha: Any, beta: Any) -> tuple[Leaf, Leaf]:
    """Alpha and beta as plain numbers, with room between them."""
    alpha, beta = leaf(alpha, "alpha"), leaf(beta, "beta")
    if alpha >= beta:
        raise TreeError(f"alpha must be less than beta, but {show(alpha)} >= {show(beta)}")
    return alpha, beta


def checked(tree: Any, room: int = MAX_DEPTH) -> Tree:
    """A whole tree, validated, as plain lists and numbers."""
    if not isinstance(tree, NODE):
        return leaf(tree)
    if room == 0:
        raise TreeError(TOO_DEEP)
    return [child if type(child) is int else checked(child, room - 1) for child in children(tree)]


def size(tree: Tree) -> int:
    """The number of leaves."""
    count, pending = 0, [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, NODE):
            pending += node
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
    def enter(tree: Tree, alpha: Leaf = -math.inf, beta: Leaf = math.inf) -> Any:
        try:
            return bare(tree, *window(alpha, beta))
        except RecursionError:
            raise TreeError(TOO_DEEP) from None

    return cast(Search, enter)
