"""An instance's `__dict__`, as a view of its fields. Compiled, never run."""

from ..primitives import MISSING, Value, identical, size, trap
from .reflection import field_at, field_names, set_field_at


def number_of(instance: Value, name: Value) -> int:
    """Which field has a name, or -1."""
    names = field_names(instance)
    for n in range(size(names)):
        if identical(names[n], name) or names[n] == name:
            return n
    return -1


def get_named(instance: Value, name: Value) -> Value:
    """`getattr` with a name that is known only at run time."""
    value = Namespace(instance).get(name, MISSING)
    if value is MISSING:
        trap("reads a class attribute or a missing one by a name that is not a constant")
    return value


def set_named(instance: Value, name: Value, value: Value) -> None:
    number = number_of(instance, name)
    if number < 0:
        trap("gives an object a new attribute by a name that is not a constant")
    set_field_at(instance, number, value)


def replace_all(instance: Value, attributes: Value) -> None:
    if type(attributes) is not dict:
        trap("makes two objects share one `__dict__`")
    for n in range(size(field_names(instance))):
        set_field_at(instance, n, MISSING)
    Namespace(instance).update(attributes)


class Namespace:
    __slots__ = ("owner",)

    def __init__(self, owner: Value) -> None:
        self.owner = owner

    def get(self, name: Value, default: Value = None) -> Value:
        number = number_of(self.owner, name)
        value = MISSING if number < 0 else field_at(self.owner, number)
        return default if value is MISSING else value

    def __getitem__(self, name: Value) -> Value:
        if name not in self:
            raise KeyError
        return self.get(name)

    def __contains__(self, name: Value) -> bool:
        return self.get(name, MISSING) is not MISSING

    def __setitem__(self, name: Value, value: Value) -> None:
        set_named(self.owner, name, value)

    def items(self) -> Value:
        names = field_names(self.owner)
        pairs = [(names[n], field_at(self.owner, n)) for n in range(size(names))]
        return [pair for pair in pairs if pair[1] is not MISSING]

    def keys(self) -> Value:
        return [name for name, _ in self.items()]

    def values(self) -> Value:
        return [value for _, value in self.items()]

    def __iter__(self) -> Value:
        return iter(self.keys())

    def __len__(self) -> int:
        return len(self.items())

    def __eq__(self, other: Value) -> Value:
        return self.copy() == (other.copy() if type(other) is Namespace else other)

    def copy(self) -> Value:
        return dict(self.items())

    __copy__ = copy

    def __deepcopy__(self, memo: Value) -> Value:
        return memo.copied(self.copy())

    def update(self, other: Value) -> None:
        for name, value in other.items():
            self[name] = value

    def __getattr__(self, name: Value) -> Value:
        trap("uses a `__dict__` in a way that is not compiled")
