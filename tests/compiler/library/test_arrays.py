import numpy as np
import pytest

from tests.compiler.library.tables import faults, table

GRID = np.array([[3, -1, 0, 2], [0, 5, -7, 1], [4, 0, 0, -2]])
TABLES = [GRID, GRID.astype(np.int8) * 18, GRID / 4, GRID > 0, GRID[:, :3].astype(np.uint8)]
VECTORS = [np.array([2, 0, -1, 2]), np.array([0.5, -2.0, 0.0]), np.array([True, False])]
CUBE = np.arange(24).reshape(2, 3, 4)
NUMERIC = [*TABLES, *VECTORS, CUBE]
OTHERS = [np.array([["x", " "], ["o", "x"]]), np.array([[None, 1], ["ab", None]], dtype=object)]
ARRAYS = NUMERIC + OTHERS
SCALARS = [
    np.True_,
    np.int8(-128),
    np.int8(100),
    np.uint8(200),
    np.int16(-3),
    np.uint16(65535),
    np.int32(7),
]
SCALARS += [
    np.uint32(2),
    np.int64(2**62),
    np.int64(0),
    np.uint64(2**64 - 1),
    np.float32(0.1),
    np.float64(-2.5),
]
PLAIN = [0, 3, -2, 300, True, 0.1, 2.0]
S = np.s_
INDICES = [
    0,
    -1,
    3,
    np.int8(1),
    (1, 1),
    (-1, 0),
    (0, 9),
    (1, 0, 1),
    S[:],
    S[1:],
    S[::-1],
    S[:, 1],
    S[5:],
    None,
]
INDICES += [
    S[1, ::2],
    S[:2, 1:3],
    S[::-1, ::-2],
    S[:, None],
    [1, 0],
    [],
    ([0, 1], [1, 0]),
    S[:, [0, -1]],
]
INDICES += [([[0], [1]], [0, 1]), S[[1, 0], 1:], S[0, :, [1, 2]], range(2), [5]]
OPERATORS = ["+", "-", "*", "/", "//", "%", "**", "&", "|", "^", "<<", ">>"]

SCALAR_TABLES = [
    *table("\n".join(f"~ a {each} b, b {each} a" for each in OPERATORS), SCALARS, SCALARS + PLAIN),
    *table("a + b, a - b, b * a", SCALARS[1:], [*SCALARS, 3, True, 0.1]),
    *table("a == b, a != b, a < b, a <= b, b < a, b <= a", SCALARS, SCALARS + PLAIN),
    *table("a == b, a != b", SCALARS, [None, "x"]),
    *table(
        """
        -a, +a, np.sign(a), np.square(a)
        ~ (~a)
        abs(a), bool(a), int(a), float(a), hash(a), a.item(), a.any(), isinstance(a, (int, float))
        round(a)
        [5, 6, 7][a % 3], list(range(a % 3)), {2: 1}.get(a)
        ~ str(a), f"{a}"
        ~ np.int8(a), a.astype(np.uint16)
        ~ np.float32(a)
        np.float64(a), np.bool_(a), a.astype(float)
        """,
        SCALARS,
    ),
    *table("np.int8(a) \n np.uint64(a) \n np.float32(a)", PLAIN),
]

ARRAY_TABLES = [
    *table("a[b] \n a[b] = a.flatten()[1]; a", ARRAYS, INDICES),
    *table("a[b] += a[b]; a \n x = a[b]; x *= x; x \n a[b] = a[::-1][b]; a", NUMERIC, INDICES),
    *table(
        "~ a[0] = b; a", ARRAYS, [1, -1, 300, 2.7, True, "o", "long", None, [1, 2, 3, 4], [1, 2]]
    ),
    *table(
        """
        a.shape, a.ndim, a.size, len(a), list(a), a.tolist(), a.item(1), list(a.flat)
        a.copy(), np.copy(a), copy.copy(a), copy.deepcopy(a), np.array(a), np.asarray(a) is a
        a.T, a.transpose(), np.transpose(a), a.flatten()
        a.ravel(), a.T.ravel(), np.flip(a), np.flipud(a)
        a.reshape(-1), a.reshape(1, -1), np.reshape(a, (-1, 1))
        a.T.reshape(-1), np.shape(a), np.size(a)
        a.reshape(2, 2)
        a.item(1, 0), a.item((0, 1)), a[:1, :1].item()
        np.fliplr(a), np.flip(a, 1), a.swapaxes(0, 1), [np.rot90(a, k) for k in range(-1, 4)]
        ~ [(a.diagonal(k), np.diag(a, k), np.diagonal(a[::-1], k)) for k in range(-4, 5)]
        x = a.reshape(-1); x[0] = x[1]; a
        x = np.rot90(a); x[0, 0] = x[1, 1]; a
        x = a.copy(); x.fill(a.flat[1]); a.flat[0] = a.flat[-1]; x
        a == a[0], a != a[::-1], a == "x", a == None, a.flatten()[0] in a, np.array_equal(a, a.T)
        a[a == a.flat[0]], np.where(a == a.flat[0])
        np.argwhere(a != a.flat[0]), np.count_nonzero(a)
        list(np.ndenumerate(a)), list(np.ndindex(a.shape)), np.unravel_index(1, a.shape)
        np.concatenate([a, a]), np.concatenate((a, a), axis=-1)
        np.hstack([a, a]), np.vstack([a, a])
        np.stack([a, a]), np.stack([a, a], axis=-1)
        np.append(a, a), np.roll(a, 1), np.roll(a, -1, 0)
        bool(a.flatten()[:1]), a.dtype == np.int8, a.dtype == a.dtype
        """,
        ARRAYS,
    ),
    *table(
        "np.array(a)",
        [
            [],
            [1, 2],
            [1, 2.5],
            [True],
            [[1], [2]],
            (range(2), [3, True]),
            ["x", "o"],
            [None, 1],
            [GRID, GRID],
        ],
    ),
    *table("np.array(list(a), b)", ["0190", "1x"], [np.uint8, int, float]),
    *table(
        """
        np.zeros(a, b), np.ones(a, dtype=b), np.full(a, 3, b), np.empty(a, b).shape
        np.eye(2, dtype=b), np.identity(3, b), np.array([[1, 0]], dtype=b), np.arange(2, dtype=b)
        x = np.full(a, 2); np.zeros_like(x), np.ones_like(x, b), np.full_like(x, 7), x.astype(b)
        """,
        [0, 3, (2, 3), [1, 2, 2]],
        [None, int, float, bool, np.int8, np.uint64, np.float32, "int8", "float"],
    ),
    *table(
        "np.arange(a), np.arange(1, a), np.arange(a, -3, -2), np.full(2, 'x'), np.full(2, None)",
        [0, 5],
    ),
]

UFUNCS = """multiply divide floor_divide remainder power left_shift right_shift subtract bitwise_and
bitwise_or bitwise_xor equal not_equal less less_equal greater greater_equal matmul"""

ARITHMETIC_TABLES = [
    *table("\n".join(f"np.{name}(a, b)" for name in UFUNCS.split()), [GRID], [np.arange(1, 5)]),
    *table("np.absolute(a), np.negative(a), np.positive(a), np.invert(a), np.amax(a)", [GRID]),
    *table(
        "\n".join(f"~ a {each} b" for each in OPERATORS), NUMERIC, NUMERIC + PLAIN + SCALARS[:4]
    ),
    *table("\n".join(f"~ a {each}= b; a" for each in OPERATORS), NUMERIC, NUMERIC + PLAIN),
    *table(
        """
        a + b, b * a, a < b, b <= a, a == b, np.maximum(a, b), np.minimum(a, b), np.add(a, b)
        np.logical_and(a, b), np.logical_or(a, b), np.logical_xor(a, b), np.where(a > 0, a, b)
        """,
        NUMERIC,
        [*NUMERIC, 3, 0.5, True, [1, 2, 3, 4]],
    ),
    *table("~ a @ b, np.dot(a, b)", TABLES + VECTORS, [*[each.T for each in TABLES], *VECTORS]),
    *table(
        """
        -a, np.sign(a), np.square(a)
        ~ (~a)
        abs(a), np.abs(a), np.logical_not(a), np.isnan(a), np.where(a, 1, -1), np.nonzero(a)
        a[a > 0] = 1; np.flatnonzero(a), a.cumsum(), a.clip(0, 2), np.clip(a, 0, 1)
        np.unique(a), np.unique(a, return_counts=True), np.sort(a.flatten())
        ~ a.trace(), np.trace(a, 1)
        ~ np.sqrt(abs(a)), np.floor(a / 3), np.ceil(a / 3)
        sum(a), max(a.flatten()), sorted(a.flatten()), any(a.flatten()), set(a.flatten())
        """,
        NUMERIC,
    ),
    *table(
        """
        a.sum(b), a.max(axis=b), a.min(b), a.any(b), a.all(b), a.argmax(b), a.argmin(b), a.mean(b)
        np.sum(a.T, b), np.max(a, b), np.amin(a, b), np.any(a, b), np.all(a, b), np.argmax(a, b)
        np.count_nonzero(a, axis=b), np.argmin(a, b), np.mean(a, b)
        ~ a.prod(b), np.prod(a, b)
        """,
        NUMERIC,
        [None, 0, 1, -1],
    ),
    *table(
        "a.sum(), a[::-1].sum(), a.mean()",
        [np.sqrt(np.arange(n)) * 0.1 for n in (3, 8, 21, 128, 300)],
    ),
    *table(
        "~ a.sum() \n ~ a.T.sum(0) if a.ndim > 1 else 0",
        [np.sqrt(CUBE), np.sqrt(CUBE).T, VECTORS[0]],
    ),
]


@pytest.mark.skipif(np.__version__ < "2", reason="NumPy 1 has other rules, and more traps")
@pytest.mark.parametrize(
    "rows",
    [SCALAR_TABLES, ARRAY_TABLES, ARITHMETIC_TABLES],
    ids=["scalars", "arrays", "arithmetic"],
)
def test_arrays_agree_with_numpy(rows):
    assert faults(rows) == []
