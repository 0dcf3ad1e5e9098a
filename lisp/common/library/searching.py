"""Finding, counting, removing and replacing the elements of any sequence."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from lisp.common.library.equality import Predicate, comparer, eql, family, keyer, matcher
from lisp.common.library.hash_tables import fingerprinter
from lisp.common.library.lists import a_list, nthcdr
from lisp.common.library.sequences import bounds, elements, like, overwrite
from lisp.common.runtime.data import Value, Vector, WrongType, expect
from lisp.common.runtime.operators import function
from lisp.common.runtime.world import World

# Takes a sequence, its elements and the indexes of those that matched.
Outcome: TypeAlias = Callable[[Value, list[Value], list[int]], Value]


def _matching(
    matches: Callable[[Value], Value],
    values: list[Value],
    start: Value,
    end: Value,
    from_end: Value,
    count: Value,
) -> list[int]:
    """The indexes of the first `count` elements that match, or of them all."""
    indexes = range(len(values))[bounds(values, start, end)][:: 1 if from_end is None else -1]
    if count is None:
        return [index for index in indexes if matches(values[index]) is not None]
    found: list[int] = []
    for index in indexes if expect(count, int, "an integer") > 0 else ():
        if matches(values[index]) is not None:
            found.append(index)
            if len(found) == count:
                break
    return found


def _define_search(
    name: str, outcome: Outcome, quick: Predicate | None = None, **fixed: Value
) -> None:
    """`quick` does the usual case, which is the whole of a list from its start."""

    @family(name, **fixed)
    def search(
        env: World,
        item: Value,
        sequence: Value,
        *,
        test: Value = None,
        test_not: Value = None,
        key: Value = None,
        start: Value = 0,
        end: Value = None,
        from_end: Value = None,
        count: Value = None,
    ) -> Value:
        matches = matcher(env, item, test, test_not, key)
        is_usual = end is None and from_end is None and start == 0 and (count is None or fixed)
        if is_usual and quick and type(sequence) is list:
            return quick(sequence, item, matches)
        values, matches = elements(sequence), matches or partial(eql, item)
        return outcome(sequence, values, _matching(matches, values, start, end, from_end, count))


def _without(sequence: Value, values: list[Value], found: list[int]) -> Value:
    if not found:
        return sequence
    gone = set(found)
    return like(sequence, [value for index, value in enumerate(values) if index not in gone])


def _deleted(sequence: Value, values: list[Value], found: list[int]) -> Value:
    """Unlink the conses, which is what a program that ignores DELETE's value relies on."""
    if isinstance(sequence, Vector):
        kept = _without(sequence, values, found)
        if sequence.fill is None:
            return kept
        sequence.fill = len(kept.active)
        return overwrite(sequence, kept.active)
    start = before = [None, sequence]
    passed = 0
    for index in sorted(found):
        before, passed = nthcdr(index - passed, before), index + 1
        before[1] = before[1][1]
    return start[1]


def _first(cell: Value, item: Value, matches: Predicate | None) -> tuple[Value, Value]:
    """The first match in a list and its index, with no look at what follows it."""
    index = 0
    while type(cell) is list:
        x, cell = cell
        if matches(x) is not None if matches else x == item and type(x) is type(item):
            return x, index
        index += 1
    return a_list(cell), None


def _others(whole: Value, item: Value, matches: Predicate | None, wanted: bool = False) -> Value:
    """A list without its matches, or with only those that are `wanted`.

    As in CLISP, it shares what follows the last item that is left out.
    """
    shared = cell = whole
    start: Value = None
    last: Value
    while type(cell) is list:
        x, rest = cell
        if (matches(x) is None) is wanted if matches else x == item and type(x) is type(item):
            if start is None:
                start = last = [None, None]
            while shared is not cell:
                last[1] = last = [shared[0], None]
                shared = shared[1]
            last[1] = shared = rest
        cell = rest
    if cell is not None:
        raise WrongType(whole, "a proper list")
    return start[1] if start else whole


@function("%REMOVE-EQL")
def remove_eql(item: Value, sequence: Value) -> Value:
    if type(sequence) is list and type(item) is not list:
        cell = sequence
        while type(cell) is list and cell[0] != item:  # most lists that are asked do not have it
            cell = cell[1]
        return sequence if cell is None else _others(sequence, item, None)
    values = elements(sequence)
    return _without(sequence, values, _where(partial(eql, item), values, False))


@function("%FILTER")
def filter_(env: World, f: Value, sequence: Value, keeps: Value) -> Value:
    """REMOVE-IF, or with `keeps` REMOVE-IF-NOT, of a whole sequence."""
    f, wanted = f if callable(f) else env.function(f), keeps is not None
    if type(sequence) is list:
        return _others(sequence, None, f, wanted)
    values = elements(sequence)
    return _without(sequence, values, _where(f, values, wanted))


def _where(f: Predicate, values: list[Value], is_nil: bool) -> list[int]:
    return [index for index, x in enumerate(values) if (f(x) is None) is is_nil]


_define_search(
    "FIND",
    lambda _, values, found: values[found[0]] if found else None,
    lambda cell, item, matches: _first(cell, item, matches)[0],
    count=1,
)
_define_search(
    "POSITION",
    lambda _, values, found: found[0] if found else None,
    lambda cell, item, matches: _first(cell, item, matches)[1],
    count=1,
)
_define_search("COUNT", lambda _, values, found: len(found), count=None)
_define_search("REMOVE", _without, _others)
_define_search("DELETE", _deleted)


def _define_substitution(name: str, result: Callable[[Value, list[Value]], Value]) -> None:
    @family(name)
    def substitute(
        env: World,
        new: Value,
        old: Value,
        sequence: Value,
        *,
        test: Value = None,
        test_not: Value = None,
        key: Value = None,
        start: Value = 0,
        end: Value = None,
        from_end: Value = None,
        count: Value = None,
    ) -> Value:
        values = elements(sequence)
        matches = matcher(env, old, test, test_not, key) or partial(eql, old)
        found = _matching(matches, values, start, end, from_end, count)
        for index in found:
            values[index] = new
        return result(sequence, values) if found else sequence


_define_substitution("SUBSTITUTE", like)
_define_substitution("NSUBSTITUTE", overwrite)


def _define_weeding(name: str, outcome: Outcome) -> None:
    @function(name)
    def weed(
        env: World,
        sequence: Value,
        *,
        test: Value = None,
        key: Value = None,
        from_end: Value = None,
    ) -> Value:
        values, part, same = elements(sequence), keyer(env, key), comparer(env, test)
        keys = [part(value) for value in values]
        order = range(len(keys))[:: -1 if from_end is None else 1]
        if fingerprint := fingerprinter(env, test):
            prints = [fingerprint(key) for key in keys]
            kept = {prints[index]: index for index in reversed(order)}
            return outcome(sequence, values, [i for i in order if kept[prints[i]] != i])
        repeats = []
        for rank, index in enumerate(order):
            for other in order[:rank]:
                if same(keys[min(index, other)], keys[max(index, other)]) is not None:
                    repeats.append(index)
                    break
        return outcome(sequence, values, repeats)


_define_weeding("REMOVE-DUPLICATES", _without)
_define_weeding("DELETE-DUPLICATES", _deleted)


def _agreeing(same: Callable[..., Value], these: list[Value], those: list[Value]) -> int:
    """How many elements at the start of two runs are the same."""
    for index, (a, b) in enumerate(zip(these, those, strict=False)):
        if same(a, b) is None:
            return index
    return min(len(these), len(those))


@function("MISMATCH")
def mismatch(env: World, a: Value, b: Value, *, test: Value = None) -> Value:
    these, those = elements(a), elements(b)
    index = _agreeing(comparer(env, test), these, those)
    return None if index == len(these) == len(those) else index


@function("SEARCH")
def search(
    env: World,
    pattern: Value,
    sequence: Value,
    *,
    test: Value = None,
    from_end: Value = None,
    start2: Value = 0,
    end2: Value = None,
) -> Value:
    wanted, values, same = elements(pattern), elements(sequence), comparer(env, test)
    starts = range(start2, bounds(values, start2, end2).stop - len(wanted) + 1)
    for index in starts if from_end is None else reversed(starts):
        if _agreeing(same, wanted, values[index : index + len(wanted)]) == len(wanted):
            return index
    return None
