"""What changes a list."""

from ...primitives import (
    Value,
    has_method,
    inline,
    item,
    machine,
    methods,
    resize,
    set_item,
    shared,
    size,
    trap,
    truncate,
)
from ..objects import integer
from .sequences import clamped, place, repeated, start_of, steps, stop_of, stride_of, whole
from .sorting import sort


def make_room(items: Value, start: int, stop: int, count: int) -> None:
    """Put `count` cells, which are yet to be set, in place of those from `start` to `stop`."""
    length, growth = size(items), count - (stop - start)
    if growth > 0:
        resize(items, length + growth)
        for i in range(length - 1, stop - 1, -1):
            set_item(items, i + growth, item(items, i))
    elif growth < 0:
        for i in range(stop, length):
            set_item(items, i + growth, item(items, i))
        resize(items, length + growth)


def take(items: Value, at: int) -> Value:
    """Remove an item, and return it."""
    taken = item(items, at)
    for i in range(at + 1, size(items)):
        set_item(items, i - 1, item(items, i))
    truncate(items, size(items) - 1)
    return taken


def append_cells(items: Value, more: Value) -> None:
    length, count = size(items), size(more)
    resize(items, length + count)
    for i in range(count):
        set_item(items, length + i, item(more, i))


def assign_slice(items: Value, cut: Value, new: Value) -> None:
    stride = stride_of(cut)
    start = start_of(cut, size(items), stride)
    count = steps(start, stop_of(cut, size(items), stride), stride)
    if stride == 1:
        make_room(items, start, start + count, size(new))
    elif count != size(new):
        raise ValueError
    for i in range(size(new)):
        set_item(items, start + i * stride, item(new, i))


@shared
def delete_slice(items: Value, cut: Value) -> None:
    doomed: Value = range(size(items))[cut]
    kept = 0
    for i in range(size(items)):
        if i not in doomed:
            set_item(items, kept, item(items, i))
            kept += 1
    resize(items, kept)


@methods(list)
class List:
    def __setitem__(self, index: Value, value: Value) -> None:
        if type(index) is slice:
            assign_slice(self, index, list(value))
        else:
            set_item(self, place(index, size(self)), value)

    def __delitem__(self, index: Value) -> None:
        if type(index) is slice:
            delete_slice(self, index)
        else:
            take(self, place(index, size(self)))

    def __iadd__(self, more: Value) -> Value:
        if has_method(more, "__radd__") and not isinstance(more, (list, tuple, str)):
            trap("adds a number or an array to a list in place")
        self.extend(more)
        return self

    def __imul__(self, times: Value) -> Value:
        append_cells(self, repeated(self, integer(times) - 1))
        if times <= 0:
            resize(self, 0)
        return self

    def append(self, value: Value, /) -> None:
        resize(self, size(self) + 1)
        set_item(self, size(self) - 1, value)

    def __append_if__(self, value: Value, test: Value, /) -> None:
        """For `[x for x in … if test]`. Such a test is hard to predict, so there is no branch."""
        length = machine("add", size(self), 1 if test else 0)
        self.append(value)
        truncate(self, length)

    @inline
    def extend(self: Value, more: Value, /) -> None:
        if type(more) is list or type(more) is tuple:
            append_cells(self, more)
        else:
            for each in more:
                self.append(each)

    def insert(self, index: Value, value: Value, /) -> None:
        at = clamped(index, size(self), 0, size(self))
        make_room(self, at, at, 1)
        set_item(self, at, value)

    def pop(self, index: Value = -1, /) -> Value:
        return take(self, place(index, size(self)))

    def remove(self: Value, value: Value, /) -> None:
        take(self, self.index(value))

    def clear(self) -> None:
        resize(self, 0)

    def copy(self) -> Value:
        return whole(list, self)

    def reverse(self) -> None:
        last = size(self) - 1
        for i in range(size(self) // 2):
            first = item(self, i)
            set_item(self, i, item(self, last - i))
            set_item(self, last - i, first)

    def sort(self, *, key: Value = None, reverse: Value = False) -> None:
        items = self.copy()
        resize(self, 0)  # as in CPython, a key function finds the list empty
        try:
            sort(items, items if key is None else [key(each) for each in items], reverse)
        except Exception:
            trap("leaves a list half sorted")
        if size(self):
            trap("changes a list while sorting it")
        append_cells(self, items)
