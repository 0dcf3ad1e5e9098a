"""Stable sorting, and the searches and heaps that keep a list in order."""

import bisect
import heapq

from ...primitives import Value, implements, inline, item, set_item, shared, size, trap
from ..objects import integer
from .sequences import part

SHORT = 64  # CPython sorts fewer items than this by binary insertion alone


def move(items: Value, keys: Value, source: int, target: int) -> None:
    """Move an item and its key to an earlier place."""
    moved, key = item(items, source), item(keys, source)
    for i in range(source, target, -1):
        set_item(items, i, item(items, i - 1))
        set_item(keys, i, item(keys, i - 1))
    set_item(items, target, moved)
    set_item(keys, target, key)


def insertion_sort(items: Value, keys: Value, start: int, stop: int) -> None:
    for i in range(start + 1, stop):
        key, low, high = item(keys, i), start, i
        if type(key) is int and type(item(keys, i - 1)) is int and item(keys, i - 1) <= key:
            continue  # a list of pieces is nearly in order after a move
        while low < high:
            middle = (low + high) >> 1
            if key < item(keys, middle):
                high = middle
            else:
                low = middle + 1
        move(items, keys, i, low)


@shared
def merge(items: Value, keys: Value, start: int, middle: int, stop: int) -> None:
    count = middle - start
    first_items, first_keys = part(list, items, start, count), part(list, keys, start, count)
    left, right = 0, middle
    while left < count:
        target = start + left + right - middle
        if right < stop and item(keys, right) < item(first_keys, left):
            set_item(items, target, item(items, right))
            set_item(keys, target, item(keys, right))
            right += 1
        else:
            set_item(items, target, item(first_items, left))
            set_item(keys, target, item(first_keys, left))
            left += 1


def check_order(keys: Value) -> None:
    """Trap unless `<` is a strict order here, for else the result depends on the algorithm."""
    for i in range(size(keys)):
        key = item(keys, i)
        if type(key) is int or type(key) is str:
            continue
        if isinstance(key, (set, frozenset)) or (isinstance(key, float) and key != key):
            trap("sorts sets or NaNs, which have no order")
        if i and (key < item(keys, i - 1) or key < key):
            trap("sorts by a comparison that is not an order")


def sort(items: Value, keys: Value, reverse: Value) -> None:
    """Sort a list by a list of keys, which may be the same list."""
    length = size(items)
    if integer(reverse):
        items.reverse()
        if keys is not items:
            keys.reverse()
    for start in range(0, length, SHORT):
        insertion_sort(items, keys, start, start + SHORT if start + SHORT < length else length)
    width = SHORT
    while width < length:
        for start in range(0, length - width, 2 * width):
            stop = start + 2 * width
            merge(items, keys, start, start + width, stop if stop < length else length)
        width *= 2
    check_order(keys)
    if reverse:
        items.reverse()


@implements(sorted)
@inline
def sorted_(iterable: Value, /, *, key: Value = None, reverse: Value = False) -> Value:
    items = list(iterable)
    sort(items, items if key is None else [key(each) for each in items], reverse)
    return items


def bisection(a: Value, x: Value, low: int, high: Value, key: Value, right: bool) -> int:
    if low < 0:
        raise ValueError
    if high is None or high == -1:
        high = len(a)
    while low < high:
        middle = (low + high) // 2
        found = a[middle] if key is None else key(a[middle])
        if x < found if right else not found < x:
            high = middle
        else:
            low = middle + 1
    return low


@implements(bisect.bisect_left)
def bisect_left(a: Value, x: Value, lo: int = 0, hi: Value = None, *, key: Value = None) -> int:
    return bisection(a, x, integer(lo), hi, key, False)


@implements(bisect.bisect_right)
def bisect_right(a: Value, x: Value, lo: int = 0, hi: Value = None, *, key: Value = None) -> int:
    return bisection(a, x, integer(lo), hi, key, True)


@implements(bisect.insort_right)
def insort(a: Value, x: Value, lo: int = 0, hi: Value = None, *, key: Value = None) -> None:
    a.insert(bisect_right(a, x if key is None else key(x), lo, hi, key=key), x)


def rise(heap: Value, top: int, at: int) -> None:
    """Move an item up the heap to its place, but not above `top`."""
    while at > top and heap[at] < heap[(at - 1) >> 1]:
        parent = (at - 1) >> 1
        heap[at], heap[parent] = heap[parent], heap[at]
        at = parent


def sink(heap: Value, top: int) -> None:
    """Move an item down to a leaf, and then up to its place, which leaves ties as CPython does."""
    at = top
    while (child := 2 * at + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[at], heap[child] = heap[child], heap[at]
        at = child
    rise(heap, top, at)


@implements(heapq.heappush)
def heappush(heap: Value, value: Value, /) -> None:
    heap.append(value)
    rise(heap, 0, len(heap) - 1)


@implements(heapq.heapreplace)
def heapreplace(heap: Value, value: Value, /) -> Value:
    least, heap[0] = heap[0], value
    sink(heap, 0)
    return least


@implements(heapq.heappop)
def heappop(heap: Value, /) -> Value:
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


@implements(heapq.heapify)
def heapify(heap: Value, /) -> None:
    for top in range(len(heap) // 2 - 1, -1, -1):
        sink(heap, top)
