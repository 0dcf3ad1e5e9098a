import pytest

from tests.compiler.library.tables import faults, table

ASCII = [
    "",
    "x",
    "O",
    " ",
    "7",
    "xxo.xx",
    "Hello, wORLD 9a",
    "Ab Cd",
    " a  b\tc\n",
    "-12",
    "A_1",
    "a\nb\n\n",
]
TEXTS = [*ASCII, "●", "é○●"]
PARTS = ["", "x", "xx", " ", "o.", "●", "b", 1]
BOUNDS = [None, 0, 1, 2, 6, 7, -1, -3, -20]
WIDTHS = [-1, 0, 1, 2, 5, 8]
INTS = [0, 7, -7, 10, 255, -1234567, 2**64, True]
FLOATS = [
    0.0,
    -0.0,
    0.5,
    2.5,
    -1.25,
    0.1,
    2.675,
    1234567.891,
    100.0,
    1e-4,
    float("inf"),
    float("nan"),
]
SPECS = ["", "5", "<5", "*^8", "05", "+", " ", "=+7"]
NUMERALS = [
    "0",
    "7",
    "-12",
    "+3",
    " 42\n",
    "007",
    "",
    "-",
    "x",
    "1.5",
    "ff",
    "0x1F",
    "0b11",
    "1 2",
    "9" * 25,
]

STRING_TABLES = [
    *table(
        "len(a), bool(a), list(a), tuple(a), a[::-1], a.isascii(), {a: 1}[a + ''] \n ord(a)", TEXTS
    ),
    *table("a[b] \n a * b, b * a", TEXTS, [0, 1, -1, 5, -7, True, None]),
    *table("a[b:c], a[b:c:2], a[b:c:-1]", TEXTS, BOUNDS, BOUNDS),
    *table("a + b \n a == b, a != b \n a < b, a <= b, a > b, a >= b", TEXTS, [*TEXTS, 1]),
    *table(
        """
        b in a, a.find(b), a.rfind(b), a.count(b), a.startswith(b), a.endswith(b)
        a.index(b), a.rindex(b)
        a.startswith((b, "H")), a.endswith(("a", b))
        a.removeprefix(b), a.removesuffix(b)
        a.split(b), a.rsplit(b), a.partition(b), a.rpartition(b)
        a.strip(b), a.lstrip(b), a.rstrip(b)
        a.replace(b, ""), a.replace(b, "-"), a.replace(b, "<>")
        a.join([b]), a.join([b, "y", b]), a.join([]), a.join(x for x in "pq")
        """,
        TEXTS,
        PARTS,
    ),
    *table(
        """
        a.find(b, c), a.rfind(b, c), a.count(b, c), a.startswith(b, c), a.endswith(b, c)
        a.find(b, 1, c), a.rfind(b, 1, c)
        a.count(b, 1, c), a.startswith(b, 1, c), a.endswith(b, 1, c)
        a.replace(b, "-", c)
        a.split(b, c), a.rsplit(b, maxsplit=c)
        """,
        ["", "x", "xxo.xx"],
        PARTS,
        BOUNDS,
    ),
    *table(
        """
        a.upper(), a.lower(), a.swapcase(), a.casefold(), a.title(), a.capitalize()
        a.isupper(), a.islower(), a.istitle(), a.isalpha(), a.isalnum(), a.isspace()
        a.isdigit(), a.isdecimal(), a.isnumeric(), a.isprintable(), a.isidentifier()
        a.split(), a.rsplit(), a.strip(), a.lstrip(), a.rstrip(), a.splitlines(), a.splitlines(True)
        a.translate(str.maketrans("xo", "ox", "."))
        a.translate(str.maketrans({"x": "yy", 79: None}))
        list(map(str.upper, a)), str.lower(a)
        """,
        ASCII + [chr(point) for point in range(32, 127)],
    ),
    *table("~ a.upper() \n ~ a.isalpha() \n ~ a.strip()", [*TEXTS, "ß", "\xa0"]),
    *table(
        """
        a.ljust(b), a.rjust(b, "*"), a.center(b), a.center(b, "*"), a.zfill(b), a.expandtabs(b)
        a.split(None, b), a.rsplit(None, b)
        """,
        ASCII,
        WIDTHS,
    ),
    *table("chr(a)", [0, 97, 0x25CF, 0x10FFFF, 0x110000, -1, True, 1.0]),
]

FORMATTING_TABLES = [
    *table(
        "str(a), repr(a), f'{a}', f'<{a!r}>', format(a)", [*INTS, *FLOATS, None, "", "x", "a b"]
    ),
    *table("str(a)", [[], [1, "a", None], (), (1,), ([0.5], (True, 2)), {}, {1: "a", "b": [2]}]),
    *table("~ repr(a)", ["a", "it's", "\n", "é", 1e20, 1e-7, 1 / 3, 0.1 + 0.2, {1}, range(2)]),
    *table("bin(a), oct(a), hex(a)", [*INTS, 1.0]),
    *table("format(a, b + c)", INTS, [*SPECS, "#06"], ["", "d", "b", "o", "x", "X"]),
    *table("format(a, b + c)", FLOATS + INTS[:6], SPECS, ["f", ".0f", ".2f", ".1%"]),
    *table("format(a, b)", FLOATS, SPECS),
    *table("format(a, b)", [1234567, -999, 1000.25], [",", "12_", ",.1f"]),
    *table("format(a, b)", ["", "x", "hello", None], [*SPECS, "s", ".2", ">4.1s"]),
    *table(
        "~ format(a, b)",
        [1, 1234, 0.5],
        ["e", "g", ".3", "c", "08,", "n", "z.1f", "", "5.", "x<05"],
    ),
    *table("f'{a:>{b}}|{b:02d}'", ["x", 12], WIDTHS[1:]),
    *table(
        "a.format(b, 'y', name=3)",
        [
            "",
            "{}",
            "{}{}",
            "{1}-{0}",
            "{{{}}}",
            "{!r:>5}",
            "{name}",
            "{}{}{}",
            "{z}",
            "{",
            "}",
            "{0}{}",
        ],
        [7, "x"],
    ),
    *table("'{x}!'.format_map(a)", [{"x": 1}, {}]),
    *table(
        "a % b",
        ["%s", "%r|", "%d%%", "%5d", "%-5d|", "%05d", "%+d", "%.2f", "%4s", "%", ""],
        [7, -2.5, "x", (3,), ()],
    ),
    *table("'%s,%x' % (a, b)", [None, [1]], INTS),
    *table("int(a) \n int(a, 16) \n int(a, base=2)", NUMERALS),
    *table("~ int(a) \n ~ int(a, 0) if a else 0", ["1_0", "٣", "\x0b1", "5", ""]),
    *table(
        "float(a)",
        ["0", "-0", "1.5", " 2.", ".1", "-3.25", "inf", "-Infinity", "nan", "", ".", "x", "1.2.3"],
    ),
    *table("~ float(a)", ["1e3", "1_0", "0.30000000000000004", "9" * 25, "7"]),
]


@pytest.mark.parametrize("rows", [STRING_TABLES, FORMATTING_TABLES], ids=["strings", "formatting"])
def test_text_agrees_with_cpython(rows):
    assert faults(rows) == []
