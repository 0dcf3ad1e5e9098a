"""Calling a function on each element of some lists or sequences."""

from collections.abc import Callable, Sequence

from lisp.common.library.lists import a_list, nconc
from lisp.common.library.sequences import bounds, elements, of_type, overwrite
from lisp.common.runtime.calls import Function, spread
from lisp.common.runtime.data import MISSING, T, Value, from_items, items
from lisp.common.runtime.operators import function
from lisp.common.runtime.world import World


@function("MAPCAR")
def mapcar(env: World, f: Value, a: Value, b: Value = MISSING, *others: Value) -> Value:
    f = f if callable(f) else env.function(f)
    if others:
        return spread(maplist, (env, _of_heads(f), a, b, *others))
    last: Value = [None, None]
    start = last
    if b is MISSING:
        b = None
        while type(a) is list:
            last[1] = last = [f(a[0]), None]
            a = a[1]
    while type(a) is type(b) is list:
        last[1] = last = [f(a[0], b[0]), None]
        a, b = a[1], b[1]
    if a is not None or b is not None:
        a_list(a), a_list(b)
    return start[1]


def _of_heads(f: Callable[..., Value]) -> Callable[..., Value]:
    return lambda *cells: spread(f, [cell[0] for cell in cells])


@function("MAPLIST")
def maplist(env: World, f: Value, first: Value, *others: Value) -> Value:
    f, lists, results = env.function(f), [first, *others], []
    while all(map(a_list, lists)):
        results.append(spread(f, lists))
        lists = [cell[1] for cell in lists]
    return from_items(results)


def _define_mapping(joining: str, dropping: str, listing: Callable[..., Value]) -> None:
    """From the function that lists the results, define those that join them and drop them."""

    @function(joining)
    def joined(env: World, f: Value, first: Value, *others: Value) -> Value:
        return nconc(*items(spread(listing, (env, f, first, *others))))

    @function(dropping)
    def dropped(env: World, f: Value, first: Value, *others: Value) -> Value:
        spread(listing, (env, f, first, *others))
        return first


_define_mapping("MAPCAN", "MAPC", mapcar)
_define_mapping("MAPCON", "MAPL", maplist)


def _rows(*sequences: Value) -> Sequence[Sequence[Value]]:
    return [*zip(*map(elements, sequences), strict=False)]


@function("MAP")
def map_(env: World, kind: Value, f: Value, first: Value, *others: Value) -> Value:
    f = env.function(f)
    results = [spread(f, row) for row in _rows(first, *others)]
    return None if kind is None else of_type(kind, results)


@function("MAP-INTO")
def map_into(env: World, target: Value, f: Value, *sources: Value) -> Value:
    f = env.function(f)
    return overwrite(target, [spread(f, row[1:]) for row in _rows(target, *sources)])


def _define_quantifier(name: str, stop_at_nil: bool, stopped: Value, finished: Value) -> None:
    @function(name)
    def quantifier(env: World, f: Value, first: Value, *others: Value) -> Value:
        f = env.function(f)
        if type(first) is list and not others:  # the usual call, which may stop long before the end
            while type(first) is list:
                item, first = first
                if ((result := f(item)) is None) is stop_at_nil:
                    return result if stopped is MISSING else stopped
        for row in () if first is None and not others else _rows(first, *others):
            if ((result := spread(f, row)) is None) is stop_at_nil:
                return result if stopped is MISSING else stopped
        return finished


_define_quantifier("SOME", stop_at_nil=False, stopped=MISSING, finished=None)
_define_quantifier("EVERY", stop_at_nil=True, stopped=None, finished=T)
_define_quantifier("NOTANY", stop_at_nil=False, stopped=None, finished=T)
_define_quantifier("NOTEVERY", stop_at_nil=True, stopped=T, finished=None)


def _mapped(f: Function, values: list[Value]) -> list[Value]:
    return [f(value) for value in values]


@function("REDUCE")
def reduce(
    env: World,
    f: Value,
    sequence: Value,
    *,
    key: Value = None,
    from_end: Value = None,
    start: Value = 0,
    end: Value = None,
    initial_value: Value = MISSING,
) -> Value:
    f, values = env.function(f), elements(sequence)
    values = values[bounds(values, start, end)]
    if key is not None:
        values = _mapped(env.function(key), values)
    if from_end is not None:
        values.reverse()
    if initial_value is not MISSING:
        values.insert(0, initial_value)
    total = values[0] if values else f()
    for value in values[1:]:
        total = f(total, value) if from_end is None else f(value, total)
    return total
