"""Lists as sets and tables, and substitution in trees."""

from collections.abc import Callable
from functools import partial

from lisp.common.data import Value, expect, from_items, items, truth
from lisp.common.library.equality import Predicate, comparer, eql, family, keyer, matcher
from lisp.common.library.lists import a_list
from lisp.common.operators import function
from lisp.common.world import World


@family("MEMBER")
def member(
    env: World,
    item: Value,
    cell: Value,
    *,
    test: Value = None,
    test_not: Value = None,
    key: Value = None,
) -> Value:
    matches = matcher(env, item, test, test_not, key)
    while type(cell) is list:
        x = cell[0]
        if matches(x) is not None if matches else x == item and type(x) is type(item):
            return cell
        cell = cell[1]
    return None if cell is None else a_list(cell)


def _define_lookup(name: str, side: int) -> None:
    @family(name)
    def lookup(
        env: World,
        item: Value,
        cell: Value,
        *,
        test: Value = None,
        test_not: Value = None,
        key: Value = None,
    ) -> Value:
        matches = matcher(env, item, test, test_not, key)
        while type(cell) is list:
            pair, cell = cell
            if type(pair) is not list:
                a_list(pair)
                continue
            x = pair[side]
            if matches(x) is not None if matches else x == item and type(x) is type(item):
                return pair
        return a_list(cell)


_define_lookup("ASSOC", 0)
_define_lookup("RASSOC", 1)

# What each operation makes of two lists, given `among(these, those, wanted)`: the items of `these`
# that are, or are not, in `those`.
_OPERATIONS: dict[str, Callable[[Callable[..., list[Value]], Value, Value], Value]] = {
    "ADJOIN": lambda among, item, b: from_items(among([item, None], b, False), b),
    "UNION NUNION": lambda among, a, b: from_items(among(a, b, False), b),
    "INTERSECTION NINTERSECTION": lambda among, a, b: from_items(among(a, b, True)),
    "SET-DIFFERENCE NSET-DIFFERENCE": lambda among, a, b: from_items(among(a, b, False)),
    "SET-EXCLUSIVE-OR": lambda among, a, b: from_items(among(a, b, False) + among(b, a, False)),
    "SUBSETP": lambda among, a, b: truth(not among(a, b, False)),
}


def _define_operation(names: str) -> None:
    @function(names)
    def operation(
        env: World,
        a: Value,
        b: Value,
        *,
        test: Value = None,
        test_not: Value = None,
        key: Value = None,
    ) -> Value:
        part = keyer(env, key)

        def among(these: Value, those: Value, wanted: bool) -> list[Value]:
            return [
                x
                for x in items(these)
                if bool(member(env, part(x), those, test=test, test_not=test_not, key=key))
                == wanted
            ]

        return _OPERATIONS[names](among, a, a_list(b))


for _names in _OPERATIONS:
    _define_operation(_names)


def _rewritten(tree: Value, replacement: Predicate) -> Value:
    """A copy of a tree. `replacement` gives NIL, or a cons of a subtree and its stand-in."""
    parts = []
    while not (found := replacement(tree)) and type(tree) is list:
        parts.append(_rewritten(tree[0], replacement))
        tree = tree[1]
    return from_items(parts, found[1] if found else tree)


@family("SUBST")
def subst(
    env: World,
    new: Value,
    old: Value,
    tree: Value,
    *,
    test: Value = None,
    test_not: Value = None,
    key: Value = None,
) -> Value:
    matches = matcher(env, old, test, test_not, key) or partial(eql, old)
    return _rewritten(tree, lambda x: None if matches(x) is None else [x, new])


@function("SUBLIS")
def sublis(
    env: World, pairs: Value, tree: Value, *, test: Value = None, key: Value = None
) -> Value:
    part, same = keyer(env, key), comparer(env, test)
    table = [expect(pair, list, "a cons") for pair in items(pairs)]

    def replacement(subtree: Value) -> Value:
        for pair in table:
            if same(part(subtree), pair[0]) is not None:
                return pair
        return None

    return _rewritten(tree, replacement)
