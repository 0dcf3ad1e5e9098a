from collections import Counter, defaultdict, deque, namedtuple

import pytest

from tests.compiler.library.tables import faults, table

Pair = namedtuple("Pair", "x y")
LISTS = [
    [],
    [1],
    [3, 1, 2, 1],
    [True, 1.0, 0, -2.5],
    ["b", "a", "ab"],
    [(1, 2), (0, 5), None],
    [[1], []],
]
TUPLES = [(), (1,), (3, 1, 2, 1), (3, 1, 5), ("b", "a"), Pair(3, 1)]
SEQUENCES = LISTS + TUPLES
RANGES = [range(0), range(5), range(2, 11, 3), range(7, -4, -2), range(3, 3), range(4, 5, 9)]
ITEMS = [1, 2, 0, True, 1.0, "a", "ab", None, (1, 2), [1]]
INDICES = [0, 1, 3, 4, -1, -4, -5, 99, True, None, "a"]
BOUNDS = [None, 0, 1, 2, 5, -1, -3, -9, 2**70]
SLICES = [slice(a, b, c) for a in BOUNDS for b in BOUNDS for c in (None, 1, 2, -1, -2, 0)]
KEYS = [0, 1, True, 1.0, -1, -2, 2.5, "a", "key", (1, 2), None, 2**61 + 4, frozenset({1}), [1]]
DICTS = [{}, {1: "a"}, {1.0: "a"}, {"a": 1, (1, 2): [], None: 0}, {i - 2: i * i for i in range(30)}]
SETS = [set(), {1}, {1.0, 2}, {1, 2, "a", (1, 2)}, set(range(-2, 30)), {frozenset({1})}]
ANY_SETS = SETS + [frozenset(each) for each in SETS[:4]]
DEQUES = [deque(), deque([1]), deque([3, 1, 2, 1]), deque([1, 2, 3], 3), deque(maxlen=0)]
COUNTERS = [Counter(), Counter("abracadabra"), Counter(a=-1, z=2, b=0), Counter(z=2, a=-1)]
SCRAMBLED = [[i * 37 % 101 for i in range(n)] for n in (0, 1, 2, 9, 64, 65, 300)]

SEQUENCE_TABLES = [
    *table(
        """
        len(a), bool(a), list(a), tuple(a), [*a], list(reversed(a))
        tuple(a) is a, list(a) is a
        """,
        SEQUENCES + RANGES,
    ),
    *table("a[b]", SEQUENCES + RANGES, INDICES),
    *table("~ a[b]", SEQUENCES + RANGES, SLICES),
    *table("b in a, a.count(b) \n a.index(b)", SEQUENCES + RANGES, ITEMS),
    *table("a.index(1, b, c)", SEQUENCES, INDICES, INDICES),
    *table("a + b \n a == b, a != b \n a < b \n a <= b \n a > b \n a >= b", SEQUENCES, SEQUENCES),
    *table("a * b \n b * a \n a *= b; a", SEQUENCES, [-1, 0, 1, 3, True, 1.0]),
    *table("hash(a)", [(), (1,), (-1, 2**64, 0.5), ((1, 2), (True,)), Pair(3, 1), ([],), []]),
    *table("a.start, a.stop, a.step", RANGES + SLICES[::50]),
    *table("a == b", RANGES + SLICES[:3], RANGES + SLICES[:3]),
    *table("~ a.indices(b)", SLICES, [0, 4, -1]),
    *table("a.append(b) \n a.remove(b)", LISTS, ITEMS),
    *table("a.pop(b) \n a.insert(b, 7) \n a[b] = 7; a \n del a[b]; a", LISTS, INDICES),
    *table("a.pop() \n a.clear() \n a.reverse() \n a.copy(), a.copy() is a \n a.extend(a)", LISTS),
    *table("a.extend(b) \n x = a; x += b; x is a", LISTS, [[], [4, 5], (6,), "xy", range(3), None]),
    *table("~ a[b] = c; a", LISTS, SLICES, [[], [8], (8, 9), "xyz"]),
    *table("~ del a[b]; a \n ~ a[b] = a; a", LISTS, SLICES),
    *table("sorted(a) \n sorted(a, reverse=True) \n a.sort()", LISTS + SCRAMBLED),
    *table(
        """
        sorted(a, key=lambda x: x % 7, reverse=b)
        a.sort(key=lambda x: (x % 3, -x // 50), reverse=b)
        a.sort(key=lambda x: a.count(x) * x)
        sorted(a, key=functools.cmp_to_key(lambda x, y: x % 5 - y % 5))
        x = [(n % 4, str(n)) for n in a]; heapq.heapify(x); heapq.heappush(x, (2, "")); x
        heapq.heapify(a); [heapq.heappop(a) for _ in range(len(a) // 2 + 1)]
        heapq.heapreplace(a, 50)
        a.sort(); bisect.bisect_left(a, 37), bisect.bisect_right(a, 37, 1)
        a.sort(); bisect.insort_right(a, 40)
        """,
        SCRAMBLED,
        [False, True],
    ),
    *table("x = b'abc'; len(x), x[a], list(x), 98 in x, x == b'ab'", INDICES),
]

DICT_TABLES = [
    *table(
        """
        a[b]
        b in a, a.get(b), a.get(b, 7)
        b in a.keys(), b in a.values(), (b, "a") in a.items()
        a[b] = 7; a
        del a[b]; a
        a.pop(b)
        a.pop(b, 7), a.setdefault(b), a.setdefault(b, 8)
        {b: 1, 1: 2, "a": 3}, dict.fromkeys([b, 1]), dict.fromkeys(a, b)
        """,
        DICTS,
        KEYS,
    ),
    *table(
        """
        len(a), bool(a), list(a), list(a.keys()), list(a.values()), list(a.items())
        list(reversed(a)), list(reversed(a.items())), len(a.values())
        a.popitem(), a.setdefault(5, 5), a.popitem()
        a.clear(), a.setdefault(1, 2)
        x = a.copy(); x[9] = 9; x, dict(a), dict(a.items()), {**a}
        x = a.keys(); a[77] = 0; list(x)
        [(a.pop(k * 7 % 40, 0), a.setdefault(k * 11 % 50, k)) for k in range(300)]
        ~ [a.setdefault(99 + len(a)) for k in a]
        dict(a, x=1), dict(y=2), a.update(z=3)
        """,
        DICTS,
    ),
    *table("a.update(b) \n dict(b) \n a |= b; a", DICTS, [*DICTS, [(1, 2), "xy"], [(1,)], [1]]),
    *table(
        """
        a == b, a != b, a | b
        a.keys() & b.keys(), a.keys() | b, a.keys() - b, a.keys() ^ b, set(b) - a.keys()
        a.keys() == b.keys(), a.keys() <= set(b), a.items() > b.items(), a.keys().isdisjoint(b)
        """,
        [DICTS[0], DICTS[1], *DICTS[3:]],
        [DICTS[0], DICTS[1], *DICTS[3:]],
    ),
    *table(
        """
        a[b], a.get(5), len(a), a.default_factory
        x = a.copy(); x[b]; x, copy.deepcopy(a)
        x = defaultdict(list); x[b].append(1); x[b].append(2); x
        x = defaultdict(lambda: 5, a); x[b] += 1; dict(x), x == a
        """,
        [defaultdict(int), defaultdict(list, {1: [2]}), defaultdict(None, {1: 2})],
        KEYS,
    ),
    *table(
        """
        a + b, a - b, a | b, a & b, +a, -a
        a == b, a <= b, a < b, a >= b, a > b, a == dict(b)
        a.update(b), a.subtract("az"), a.update("zq"), a.subtract(b)
        a.update(a=2), Counter("ab", b=3)
        a += b; a -= Counter("a"); a |= b; a &= b; a
        del a["a"]; a["q"], a.total(), list(a.elements()), a.copy()
        a.most_common(), a.most_common(1), a.most_common(2), Counter(b), Counter(b.values())
        """,
        COUNTERS,
        COUNTERS,
    ),
]

SET_TABLES = [
    *table("b in a", ANY_SETS, [*KEYS, {1}]),
    *table("a.add(b) \n a.discard(b) \n a.remove(b) \n {b, 1, 2}", SETS, [*KEYS, {1}]),
    *table(
        """
        len(a), bool(a), set(a), frozenset(a), a.copy(), {x for x in a}, a.union(), a.difference()
        x = set(a); {x.pop() for _ in a}, x
        x = set(a); x.pop(); len(x)
        a.clear()
        {frozenset(a): 1}[frozenset(list(a)[::-1])]
        """,
        ANY_SETS,
    ),
    *table("hash(a)", [frozenset(), frozenset(range(-2, 30)), frozenset({(1, 2), 0.5}), {1}]),
    *table(
        """
        a | b, a & b, a - b, a ^ b
        a == b, a != b, a < b, a <= b, a > b, a >= b
        x = a; x |= b; x
        x = a; x &= b; x
        x = a; x -= b; x
        x = a; x ^= b; x
        a -= a; b ^= b; a
        """,
        ANY_SETS,
        [*ANY_SETS, [1]],
    ),
    *table(
        """
        a.union(b), a.union(b, [9]), a.symmetric_difference(b)
        a.intersection(b), a.intersection(b, [1]), a.difference(b), a.difference(b, [1])
        a.issubset(b), a.issuperset(b), a.isdisjoint(b)
        a.update(b, [9])
        a.intersection_update(b)
        a.difference_update(b)
        a.symmetric_difference_update(b)
        """,
        ANY_SETS,
        [*ANY_SETS, [1, 1, 5], "ab", range(3), {2: 3}],
    ),
    *table(
        """
        a.append(b), a.appendleft(b), a.appendleft(9), len(a), list(a), a.maxlen
        a.pop(), a.append(b)
        a.popleft(), a.append(b), a[0], a[-1]
        a[b]
        a[b] = 7; a
        del a[b]; a
        a.insert(b, 7)
        a.rotate(b)
        a.count(b), b in a
        a.index(b), a.remove(b)
        a * b
        deque([1, 2, 3], b)
        """,
        DEQUES,
        INDICES,
    ),
    *table(
        """
        a.extend(b), a.extendleft(b), a.extend(a)
        a == b, a < b, a <= b, a > b, a >= b, a != b, a + b
        a += b; a *= 2; a.reverse(), b.clear(), a.copy(), list(reversed(a)), copy.deepcopy(a)
        """,
        DEQUES,
        DEQUES,
    ),
]


@pytest.mark.parametrize(
    "rows", [SEQUENCE_TABLES, DICT_TABLES, SET_TABLES], ids=["sequences", "dicts", "sets"]
)
def test_containers_agree_with_cpython(rows):
    assert faults(rows, optimised=rows is SEQUENCE_TABLES) == []
