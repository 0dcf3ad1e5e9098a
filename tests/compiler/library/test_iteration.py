import pytest

from tests.compiler.library.tables import faults, table

ITERABLES = [
    [],
    [0],
    [3, 1, 0, 3, 3],
    (2, 5),
    "abba",
    range(1, 5),
    {4: 1, 0: 2},
    [[1], [], [2, 3]],
    None,
]
NUMBERS = [
    [],
    [1],
    [3, -1, 2, -3],
    [0.1] * 10,
    [1e16, 1.0, -1e16],
    [1, 0.1, 2, 0.2, True],
    [1, 1.0],
    [1, "a"],
]
COUNTS = [0, 1, 2, 3, 6, -1]

BUILTIN_TABLES = [
    *table(
        """
        any(a), all(a), any(x == 3 for x in a), all(x != 0 for x in a)
        list(enumerate(a)), list(enumerate(a, start=-1))
        list(filter(None, a)), list(filter(lambda x: x != 3, a)), list(map(lambda x: [x], a))
        list(reversed(a))
        x = iter(a); next(x), next(x, 7), list(x), next(x, 8), iter(x) is x
        x = enumerate(a); next(x, 0), list(x), list(x)
        x = iter(a); list(zip(x, x))
        next(iter(a) if len(a) == 1 else a)
        next(x for x in a if x)
        [x for x in a if x], [x for _ in range(9) for x in a if x != 3 if x], [a for x in a if x]
        x = list(a); list(iter(x.pop, 1))
        list(zip()), list(zip(a)), list(zip(*a))
        min(a), max(a)
        min(a, default=7), max(a, default=None), max((x for x in a), default=7)
        sum(a, [])
        functools.reduce(operator.add, a)
        functools.reduce(lambda x, y: (x, y), a, None)
        operator.itemgetter(0)(a), operator.itemgetter(0, -1)(a), operator.getitem(a, 0)
        operator.contains(a, 3), operator.countOf(a, 3)
        operator.is_(a, None), operator.is_not(a, a)
        operator.concat(a[:], a[:])
        operator.setitem(a, 0, 9), typing.cast(list, a)
        functools.partial(max, 2)(len(a)), functools.partial(divmod, 7, 2)()
        random.shuffle(x := list(range(len(a)))); sorted(x)
        """,
        ITERABLES,
    ),
    *table(
        """
        list(zip(a, b)), list(zip(a, b, a)), dict(zip(b, a))
        list(zip(a, b, strict=True))
        list(zip(a, a, b, strict=True))
        list(map(operator.eq, a, b)), list(map(lambda x, y, z: (z, y), a, b, a))
        x = iter(a); list(zip(x, b)), list(x)
        """,
        ITERABLES,
        ITERABLES,
    ),
    *table(
        """
        sum(a), sum(a, 10), sum((x for x in a), start=0.5), math.prod(a), math.prod(a, start=2)
        min(a), max(a), min(a, key=abs), max(a, key=abs)
        min(*a), max(*a), min(*a, key=abs), max(0, 1, *a)
        """,
        NUMBERS,
    ),
]

ITERTOOLS_TABLES = [
    *table(
        """
        list(itertools.chain(a, b, a)), list(itertools.chain.from_iterable([a, b]))
        list(itertools.product(a, b)), list(itertools.product())
        list(itertools.zip_longest(a, b)), list(itertools.zip_longest(a, b, a, fillvalue=0))
        list(itertools.compress(a, b)), list(itertools.starmap(operator.eq, zip(a, b)))
        """,
        ITERABLES,
        ITERABLES,
    ),
    *table(
        """
        list(itertools.product(a, repeat=min(b, 3)))
        list(itertools.combinations(a, b)), list(itertools.combinations_with_replacement(a, b))
        list(itertools.permutations(a, b)), list(itertools.permutations(a))
        x = iter(a); list(itertools.islice(x, b)), list(x)
        x = iter(a); list(itertools.islice(x, b, 2)), list(x)
        list(itertools.islice(a, 1, None, b)), list(itertools.islice(itertools.cycle(a), b))
        list(zip(a, itertools.count(b), itertools.count(0.5, b), itertools.repeat(b)))
        list(itertools.repeat(a, b))
        [list(x) for x in itertools.tee(a, b)]
        """,
        ITERABLES[:-1],
        COUNTS,
    ),
    *table(
        """
        list(itertools.takewhile(bool, a)), list(itertools.dropwhile(bool, a))
        list(itertools.filterfalse(None, a)), list(itertools.pairwise(a))
        list(itertools.accumulate(a)), list(itertools.accumulate(a, max))
        list(itertools.accumulate(a, initial=5))
        [(key, list(run)) for key, run in itertools.groupby(a)]
        [(key, next(run)) for key, run in itertools.groupby(a, key=bool)]
        [(key, list(run)) for key, run in list(itertools.groupby(a))]
        """,
        ITERABLES,
    ),
]

CLASSES = """
import enum
from collections import namedtuple

Pair = namedtuple("Pair", "x y")

class Side(enum.Enum):
    LEFT = 0

class Node:
    def __init__(self, value):
        self.value, self.itself, self.side = value, self, Side.LEFT

class Shallow:
    def __init__(self, value):
        self.value = value
    def __copy__(self):
        return Shallow(None)
    def __deepcopy__(self, memo):
        result = memo[id(self)] = Shallow(self.value)
        result.other = copy.deepcopy(self.value, memo)
        return result
"""
NESTED = [1, "ab", None, [], [[1], [2, [3]]], (1, 2), ([1], 2), {1: [2], (3,): {4}}, {1, 2}]
COPYING_TABLES = table(
    """
    copy.copy(a), copy.deepcopy(a), copy.deepcopy(Pair(a, 1))
    x = [a]; y = copy.copy(x); y is x, y[0] is x[0]
    x = [a]; y = copy.deepcopy([x, x, (x,), {0: x}]); y[0] is y[1] is y[2][0] is y[3][0], y[0] is x
    y = copy.deepcopy([[a] for _ in range(900)] * 2); all(map(operator.is_, y, y[900:]))
    x = [a]; x.append(x); y = copy.deepcopy(x); y[1] is y, y[0]
    x = Node([a]); y = copy.deepcopy(x); y.itself is y, y.value is x.value, y.side is x.side
    x = Node([a]); y = copy.copy(x); y.itself is x, y.value is x.value
    x = Node(a); y = copy.deepcopy([x, {x: 1}, {x}]); y[1][y[0]], y[0] in y[2], x in y[2]
    x = Shallow([a]); y = copy.deepcopy([x, x, x.value]); y[0] is y[1], y[0].other is y[2]
    copy.copy(Shallow(a))
    """,
    NESTED,
)


@pytest.mark.parametrize("rows", [BUILTIN_TABLES, ITERTOOLS_TABLES], ids=["builtins", "itertools"])
def test_iteration_agrees_with_cpython(rows):
    assert faults(rows) == []


def test_copies_share_what_cpython_shares():
    assert faults(COPYING_TABLES, CLASSES) == []
