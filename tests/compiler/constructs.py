"""A function for each construct of the language. Each takes a small int."""

import abc
import copy
import enum
import functools
from collections import namedtuple
from dataclasses import InitVar, dataclass, field, replace
from typing import NamedTuple

CONSTRUCTS = []


def construct(function):
    CONSTRUCTS.append(function)
    return function


class Shape(abc.ABC):
    sides = 0

    def __init__(self, size, *, name="shape"):
        self.__size, self.name = size, name

    @property
    def size(self):
        return self.__size

    @size.setter
    def size(self, value):
        self.__size = max(value, 0)

    @abc.abstractmethod
    def area(self): ...

    @classmethod
    def unit(cls):
        return cls(1)

    @staticmethod
    def double(n):
        return 2 * n

    def __add__(self, other):
        return type(self)(self.size + other) if isinstance(other, int) else NotImplemented

    __radd__ = __add__

    def __lt__(self, other):
        return self.area() < other.area()


class Square(Shape):
    sides = 4

    def __init__(self, *arguments, **keywords):
        super().__init__(*arguments, **keywords)
        self.marks = []

    def area(self):
        return self.size**2

    @functools.cached_property
    def corners(self):
        self.marks.append("counted")
        return self.sides


class Cube(Square):
    def area(self):
        return 6 * super().area()


class Slotted:
    __slots__ = ("a", "b")

    def __getitem__(self, index):
        return (self.a, self.b)[index]

    def __len__(self):
        return self.a

    def __call__(self, n):
        return self.b + n


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        if self.n <= 0:
            raise StopIteration
        self.n -= 1
        return self.n


class Cloned:
    def __init__(self, n):
        self.n, self.rows = n, [[n]]

    def __deepcopy__(self, memo):
        twin = type(self).__new__(type(self))
        for name, value in self.__dict__.items():
            setattr(twin, name, copy.deepcopy(value, memo))
        return twin

    def twin(self):
        twin = object.__new__(Cloned)
        twin.__dict__.update(self.__dict__)
        return twin


@dataclass(frozen=True, order=True)
class Point:
    x: int
    y: int = 2


@dataclass
class Bag:
    scale: InitVar[int]
    items: list = field(default_factory=list)
    total: int = field(init=False, default=0)
    label: str = field(kw_only=True, default="bag", compare=False)

    def __post_init__(self, scale):
        self.total = scale * len(self.items)


class Fields(NamedTuple):
    stones: int
    player: int = 0


class Clamped(Fields):
    def __new__(cls, stones=10, player=0):
        return super().__new__(cls, max(stones, 0), player)


Pair = namedtuple("Pair", "left right")


class Colour(enum.Enum):
    WHITE, BLACK = 1, -1

    @property
    def other(self):
        return Colour(-self.value)


class Rank(enum.IntEnum):
    NONE, LOW, HIGH = range(3)


class Mark(enum.StrEnum):
    X, EMPTY = "X", " "


class Illegal(ValueError):
    pass


@construct
def classes(n):
    square, cube = Square(n, name="s"), Cube.unit()
    square.size -= 2
    return square.area(), (n + cube).area(), cube.sides, square.name, square > cube, cube.double(n)


@construct
def abstract_class(n):
    return Shape(n)


@construct
def cached_property(n):
    square = Square(n)
    return square.corners + square.corners, square.marks


@construct
def slots_and_special_methods(n):
    slotted = Slotted()
    slotted.a = n
    if n != 2:
        slotted.b = 5
    return list(slotted), bool(slotted), slotted(1), 5 in slotted


@construct
def attributes_come_and_go(n):
    thing = Countdown(n)
    if n > 0:
        thing.extra = n
    if n > 2:
        del thing.n
    return hasattr(thing, "extra"), getattr(thing, "n", None), thing.n


@construct
def own_iterator(n):
    first, *rest = Countdown(n)
    return first, rest


@construct
def instance_dict(n):
    original = Cloned(n)
    deep, shallow = copy.deepcopy(original), original.twin()
    original.rows[0].append(1)
    return deep.rows, shallow.rows, vars(deep) == vars(shallow)


@construct
def dataclasses(n):
    point, bag = Point(n), Bag(3, [1] * n, label="mine")
    return replace(point, y=n), point < Point(1, 3), {point: 1}.get(Point(1)), bag, bag == Bag(0)


@construct
def named_tuples(n):
    clamped, pair = Clamped(n - 2), Pair._make([n, 1])
    return clamped, clamped._replace(player=1), pair.right, Pair(*pair) == (n, 1), pair._asdict()


@construct
def enumerations(n):
    colour = Colour.WHITE if n else Colour["BLACK"]
    rank = Rank(n % 3)
    return colour.other.name, [c.value for c in Colour], rank + 1, "abc"[rank], not rank, 1 < rank  # noqa: SIM300


@construct
def string_enumerations(n):
    mark = Mark.X if n % 2 else Mark.EMPTY
    return mark == "X", "X" != mark, mark.lower(), mark in ("X", "O")  # noqa: SIM300


def takes_all(a, /, b=2, *rest, c, d=4, **more):
    return a, b, rest, c, d, more


@construct
def arguments(n):
    return takes_all(*range(n), c=1), takes_all(0, **{"c": n, "e": 5})  # noqa: PIE804


@construct
def closures(n):
    total = 0

    def add(amount=n):
        nonlocal total
        total += amount
        return total

    late = [lambda: i for i in range(n)]  # noqa: B023
    add(), add(10)
    return total, [each() for each in late]


@construct
def closures_within_closures(n):
    def outer(k):
        return sum(n * i for i in range(k)), (lambda: n + k)()

    return outer(3)


@construct
def inner_recursion(n):
    def depth(k):
        return 0 if k <= 0 else 1 + depth(k - 1)

    return depth(100 * n)


def evens(limit, log):
    for i in range(limit):
        log.append(i)
        if i % 2 == 0:
            yield i
    yield from (-1, -2)


@construct
def generators_are_lazy(n):
    log = []
    kept = evens(n + 3, log)
    return next(kept), len(log), any(i > 1 for i in evens(9, log)), list(kept), list(kept), log


@construct
def a_fused_generator_sees_changes(n):
    items, seen = [n], []
    for each in (x + len(seen) for x in items):
        seen.append(each)
        if len(items) < 4:
            items.append(each)
    return seen


@construct
def exceptions(n):
    log = []
    for i in range(3):
        try:
            try:
                if i == n:
                    raise Illegal(f"no {i}")
                log.append([1, 2][i] // (n - 4))
                continue
            except IndexError:
                log.append("index")
                raise
            finally:
                log.append("finally")
        except (ValueError, LookupError):
            log.append("caught")
        else:
            log.append("never")
    return log


@construct
def finally_overrides(n):
    try:
        return 1 // n
    finally:
        if n == 0:
            return "saved"  # noqa: B012


@construct
def unbound_local(n):
    if n:
        bound = n
    return bound


@construct
def loops_with_else(n):
    for i in range(n, 0, -2):
        if i == 2:
            break
    else:
        i = None
    while (n := n - 1) > 0:
        if n == 3:
            break
    else:
        n = "done"
    return i, n


@construct
def matching(n):
    match [Point(n), (n, 1, 2), {"k": n}, None, "text", Colour.BLACK][n]:
        case Point(0, y=y) | [y] if y > 1:
            return y
        case [first, *rest]:
            return first, rest
        case {"k": int(value)}:
            return value
        case None | Colour.BLACK:
            return "nothing"
        case str() as text:
            return text


@construct
def wide_integers(n):
    top = 1 << 63 | n
    return top.bit_count(), -top >> 3, top * top // top if n > 9 else top << 40, ~top & 255, 2**-n


@construct
def huge_ints_beside_floats(n):
    huge = (1 << 62) + n
    return min(huge, float("inf")), -huge < 0.5 * n, n == 2.0


@construct
def aliasing(n):
    rows = [[0] * 2] * 2
    twin = copy.deepcopy(rows)
    twin[0][0] = rows[1][1] = n
    return rows, twin


@functools.cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@construct
def functions_as_values(n):
    from operator import mul

    found = []
    add = found.append
    for function in fibonacci, Square.double, abs, lambda k: mul(k, k):
        add(function(n + 5))
    return found
