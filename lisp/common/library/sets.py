"""Lists as sets and tables, and substitution in trees."""

from collections.abc import Callable
from functools import partial

from lisp.common.library.equality import (
    EQUAL,
    Predicate,
    comparer,
    eql,
    equal,
    family,
    keyer,
    matcher,
    same_when_equal,
)
from lisp.common.library.lists import a_list
from lisp.common.runtime.data import MISSING, Symbol, Value, expect, from_items, items, split, truth
from lisp.common.runtime.numeric import NUMBERS
from lisp.common.runtime.operators import function
from lisp.common.runtime.world import World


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
    if key is None and test_not is None and (test is None or test is EQUAL):
        return (member_eql if test is None else member_equal)(item, cell)
    matches = matcher(env, item, test, test_not, key)
    if not matches:
        return member_eql(item, cell)
    while type(cell) is list:
        if matches(cell[0]) is not None:
            return cell
        cell = cell[1]
    return None if cell is None else a_list(cell)


@function("%MEMBER-EQL")
def member_eql(item: Value, cell: Value) -> Value:
    try:
        if type(item) in NUMBERS:
            while cell is not None:
                if cell[0] == item and type(cell[0]) is type(item):
                    break
                cell = cell[1]
        else:
            while cell is not None and cell[0] is not item:
                cell = cell[1]
    except TypeError:
        a_list(cell)
    return cell


@function("%MEMBER-EQUAL")
def member_equal(item: Value, cell: Value) -> Value:
    if type(item) is not list and same_when_equal(item, EQUAL):
        return member_eql(item, cell)
    first = item[0] if type(item) is list else MISSING
    if type(first) is int or type(first) is Symbol:  # which tells most lists apart with no call
        while type(cell) is list:
            x, rest = cell
            if type(x) is list and x[0] == first and equal(item, x):
                return cell
            cell = rest
    while type(cell) is list:
        if equal(item, cell[0]):
            return cell
        cell = cell[1]
    return None if cell is None else a_list(cell)


@function("%ASSOC-EQL")
def assoc_eql(item: Value, cell: Value) -> Value:
    rest = cell
    if type(item) not in NUMBERS:
        try:
            while rest is not None:
                pair, rest = rest
                if pair[0] is item:
                    return pair
            return None
        except TypeError:  # a NIL is allowed among the pairs, and anything else is an error
            pass
    while type(cell) is list:
        pair, cell = cell
        if type(pair) is not list:
            a_list(pair)
        elif pair[0] is item or (type(item) in NUMBERS and pair[0] == item and eql(pair[0], item)):
            return pair
    return a_list(cell)


@function("%ASSOC-EQUAL")
def assoc_equal(item: Value, cell: Value) -> Value:
    if type(item) is not list and same_when_equal(item, EQUAL):
        return assoc_eql(item, cell)
    first = item[0] if type(item) is list else MISSING
    is_telling = type(first) is int or type(first) is Symbol  # as in `member_equal`
    while type(cell) is list:
        pair, cell = cell
        if type(pair) is not list:
            a_list(pair)
        elif (not is_telling or (type(x := pair[0]) is list and x[0] == first)) and equal(
            item, pair[0]
        ):
            return pair
    return a_list(cell)


@function("%AMONG")
def among(item: Value, tails: Value) -> Value:
    """MEMBER of a constant list of symbols, which is given as a table of its tails."""
    return expect(tails, dict, "a table").get(item) if type(item) is Symbol else None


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


def _among(
    env: World, these: Value, those: Value, wanted: bool, test: Value, test_not: Value, key: Value
) -> list[Value]:
    """The items of `these` that are, or are not, in `those`."""
    if key is test_not is None and (test is None or test is EQUAL):
        find = member_eql if test is None else member_equal
        return [x for x in items(these) if (find(x, those) is not None) is wanted]
    found, part = [], key and env.function(key)
    for x in items(these):
        cell = member(env, part(x) if part else x, those, test=test, test_not=test_not, key=key)
        if (cell is not None) is wanted:
            found.append(x)
    return found


@function("ADJOIN")
def adjoin(
    env: World,
    item: Value,
    cell: Value,
    *,
    test: Value = None,
    test_not: Value = None,
    key: Value = None,
) -> Value:
    wanted = item if key is None else env.function(key)(item)
    return (
        cell if member(env, wanted, cell, test=test, test_not=test_not, key=key) else [item, cell]
    )


@function("%ADJOIN-EQL")
def adjoin_eql(item: Value, cell: Value) -> Value:
    return [item, cell] if member_eql(item, cell) is None else cell


# What each operation makes of two lists, given `_among` with its tests filled in.
_OPERATIONS: dict[str, Callable[[Callable[..., list[Value]], Value, Value], Value]] = {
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
        def among(these: Value, those: Value, wanted: bool) -> list[Value]:
            return _among(env, these, those, wanted, test, test_not, key)

        return _OPERATIONS[names](among, a, a_list(b))


for _names in _OPERATIONS:
    _define_operation(_names)


def _renamed(tree: Value, table: dict[Symbol, Value]) -> Value:
    """`_rewritten` for the usual case, in which only symbols are replaced."""
    start = last = [None, tree]
    shared = cell = tree
    while type(cell) is list:
        x, rest = cell
        if (new := _renamed(x, table) if type(x) is list else table.get(x, x)) is not x:
            while shared is not cell:
                x, shared = shared
                last[1] = last = [x, None]
            last[1] = last = [new, shared := rest]
        cell = rest
    if cell in table:  # a symbol after a dot
        last[1] = from_items(split(shared)[0], table[cell])
    return start[1]


def _rewritten(tree: Value, replacement: Predicate, in_place: bool) -> Value:
    """A changed tree. `replacement` gives NIL, or a cons of a subtree and its stand-in.

    As in CLISP, a part in which nothing changes is shared.
    """
    cells = []
    while not (found := replacement(tree)) and type(tree) is list:
        cells.append((tree, _rewritten(tree[0], replacement, in_place)))
        tree = tree[1]
    tail = found[1] if found else tree
    for cell, head in reversed(cells):
        if in_place:
            cell[:] = head, tail
        tail = cell if cell[0] is head and cell[1] is tail else [head, tail]
    return tail


@family("SUBST", in_place=False)
@family("NSUBST", in_place=True)
def subst(
    env: World,
    new: Value,
    old: Value,
    tree: Value,
    *,
    test: Value = None,
    test_not: Value = None,
    key: Value = None,
    in_place: bool = False,
) -> Value:
    matches = matcher(env, old, test, test_not, key) or partial(eql, old)
    return _rewritten(tree, lambda x: None if matches(x) is None else [x, new], in_place)


@function("SUBLIS", in_place=False)
@function("NSUBLIS", in_place=True)
def sublis(
    env: World,
    pairs: Value,
    tree: Value,
    *,
    test: Value = None,
    key: Value = None,
    in_place: bool = False,
) -> Value:
    if test is key is None and type(tree) is list and not in_place:
        symbols: dict[Symbol, Value] = {}
        rest = pairs
        while type(rest) is list and type(pair := rest[0]) is list and type(pair[0]) is Symbol:
            if pair[0] not in symbols:
                symbols[pair[0]] = pair[1]
            rest = rest[1]
        if rest is None:
            return _renamed(tree, symbols)
    return _sublis(items(pairs), tree, keyer(env, key), comparer(env, test), in_place)


def _sublis(
    pairs: list[Value], tree: Value, part: Predicate, same: Predicate, in_place: bool
) -> Value:
    table = [expect(pair, list, "a cons") for pair in pairs]

    def replacement(subtree: Value) -> Value:
        for pair in table:
            if same(part(subtree), pair[0]) is not None:
                return pair
        return None

    return _rewritten(tree, replacement, in_place)
