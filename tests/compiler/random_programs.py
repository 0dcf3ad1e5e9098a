"""A seeded generator of random programs in the subset that compiles.

A program is a function of two integers, a list and a string. It is grown from templates, whose
holes name the type of expression that fills them. Types are kept to only roughly, so that some
programs raise. Every program ends, and none depends on the order of a set.
"""

import random
import re
import textwrap

PRELUDE = """
import copy, enum, functools, itertools, math, operator
from collections import namedtuple
from dataclasses import dataclass

TABLE = [3, -1, 4, 1, -5, 9, 2, 6]
NAMES = {0: "zero", 1: "one", -1: "less"}
Pair = namedtuple("Pair", "x y")

class Side(enum.Enum):
    LEFT = 0
    RIGHT = 1

class Box:
    scale = 2
    def __init__(self, n, items=None):
        self.n = n
        self.items = [] if items is None else items
    def bump(self, by=1):
        self.n += by
        return self.n
    @property
    def size(self):
        return len(self.items) * self.scale

class Crate(Box):
    scale = 3
    def bump(self, by=2):
        push(self.items, by)
        return super().bump(by) + 1

@dataclass(frozen=True, order=True)
class Point:
    x: int
    y: int = 0

def total(*numbers, start=0):
    return start + total(*numbers[1:], start=numbers[0]) if numbers else start

def countdown(n):
    while n > 0:
        yield n
        n -= 2

def push(items, item):
    if len(items) < 12:  # so that a loop over the same list ends
        items.append(item)
    return len(items)
"""

EDGES = [
    sign * 2**bits + off for bits in (7, 31, 53, 62, 63, 64) for sign in (1, -1) for off in (0, -1)
]

VARIABLES = {
    "int": ["a", "b", "c"],
    "float": ["f"],
    "str": ["s"],
    "list": ["xs", "ys"],
    "grid": ["g"],
    "tuple": ["t"],
    "dict": ["d"],
    "set": ["u"],
    "box": ["o"],
    "any": ["v"],
}
OPENING = """\
c, f, v, t, fuel = a % 5, b / 4, None, (a, b, 1), 40
xs, ys = list(xs), [1, 2, 3]
g, d, u, o = [[0, 1, 2], ys, [a, b, c]], {0: a, 1: b}, {1, c}, Box(b)
"""
CLOSING = "return a, b, c, f, s, xs, ys, g, t, d, sorted(u), o.n, o.items, v\n"

# `<int:k>` is an integer expression in which the new variable `k` may appear.
EXPRESSIONS = {
    "int": """
        (<int> + <int>) ; (<int> - <int>) ; (<int> * <int>) ; (<int> // (<int> or 3))
        (<int> % (<int> or 7)) ; (<int> // <int>) ; (<int> & <int>) ; (<int> | <int>)
        (<int> ^ <int>) ; (<int> << <int> % 50) ; (<int> >> <int> % 130) ; (-<int>) ; (~<int>)
        (<int> ** (<int> % 3)) ; abs(<int>) ; (<int>).bit_count() ; (<int>).bit_length()
        min(<int>, <int>) ; max(<ints>, default=<int>) ; min(<list>, key=lambda k: <int:k>)
        sum(<ints>) ; len(<sized>) ; <list>[<index>] ; <tuple>[<index>] ; TABLE[<int> % 8]
        <grid>[<index>][<index>] ; <dict>.get(<int>, <int>) ; <dict>[<index>] ; int(<float>)
        round(<float>) ; math.floor(<float>) ; (<int> if <bool> else <int>) ; (<int> and <int>)
        (<int> or <int>) ; (<bool> + <bool>) ; <list>.count(<int>) ; <str>.find(<str>)
        <str>.count(<str>) ; <box>.n ; <box>.size ; <box>.bump() ; <box>.bump(by=<int>)
        total(*<list>) ; total(<int>, <int>, start=<int>) ; push(<list>, <int>) ; <list>.pop()
        divmod(<int>, 7)[<int> % 2] ; Pair(<int>, y=<int>).y ; Point(<int>).x
        Side(<int> % 2).value ; next(iter(<ints>), <int>) ; (lambda k, j=<int>: <int:k> - j)(<int>)
        functools.reduce(operator.xor, <ints>, <int>) ; int(str(<int>))""",
    "test": """
        (type(p) is int) ; (type(q) is not str) ; isinstance(p, (list, tuple)) ; (q is None)
        isinstance(q, (int, float)) ; (p is not None) ; (not p) ; q""",
    "index": "0 ; 1 ; -1 ; (<int> % 3) ; (<int> % 3 - 2) ; <bool>",
    "bound": " ; <index> ; (<int> % 9 - 4)",
    "bool": """
        (<int> < <int>) ; (<int> == <int>) ; (<int> >= <float>) ; (<int> <= <int> < <int>)
        (<float> != <int>) ; (not <any>) ; (<bool> and <bool>) ; (<bool> or <bool>)
        (<any> == <any>) ; (<any> is None) ; (<int> in <ints>) ; (<int> not in <set>)
        (<int> in <dict>) ; (<str> in <str>) ; (<list> < <list>) ; (<tuple> >= <tuple>)
        (<str> <= <str>) ; (<set> <= <set>) ; (<list> is <list>) ; any(<ints>) ; bool(<any>)
        all(<bool:k> for k in <ints>) ; isinstance(<any>, (int, str)) ; isinstance(<box>, Crate)
        (Point(<int>, <int>) < Point(<int>)) ; <str>.startswith(<str>) ; (<bool> ^ <bool>)""",
    "float": """
        (<float> + <int>) ; (<int> - <float>) ; (<float> * <float>) ; (<int> / (<int> or 2))
        (<float> / <float>) ; (<float> // 0.75) ; (<float> % -1.5) ; float(<int>) ; abs(<float>)
        (-<float>) ; max(<float>, <float>) ; math.sqrt(abs(<float>))""",
    "str": """
        (<str> + <str>)[:20] ; <str>[<index>] ; <str>[<bound>:<bound>] ; <str>[::-1] ; str(<int>)
        (<str> * (<int> % 3))[:20] ; <str>.upper() ; <str>.strip('x') ; NAMES.get(<int>, <str>)
        <str>.replace(<str>, 'ab')[:20] ; '-'.join(map(str, <ints>)) ; chr(97 + <int> % 26)
        '{}:{:>3}'.format(<int>, <str>) ; f'{a}{s}{c:02d}'[:20] ; Side(<int> % 2).name""",
    "list": """
        [<int>, <int>, <int>] ; list(<ints>) ; [<int:k> for k in <ints>] ; <list>[<bound>:<bound>]
        [<int:k> for k in <ints> if <bool:k>] ; [j + k for j in <tuple> for k in <tuple>][:9]
        (<list> + <list>)[:9] ; ([<int>] * (<int> % 4)) ; <list>.copy() ; <list>[<bound>::-2]
        sorted(<set>) ; sorted(<ints>, key=lambda k: <int:k>, reverse=<bool>) ; <box>.items
        <grid>[<index>] ; [*<tuple>, <int>]""",
    "grid": """
        [<list>, <list>, <list>] ; ([<list>] * 3) ; copy.deepcopy(<grid>) ; <grid>[::-1]
        [row[:] for row in <grid>] ; list(map(list, zip(*<grid>)))""",
    "tuple": """
        (<int>, <int>, <int>) ; tuple(<ints>) ; (<tuple> + <tuple>)[:6] ; <tuple>[<bound>:]
        Pair(<int>, <int>) ; divmod(<int>, 3)""",
    "dict": """
        {<int>: <int>, 1: <int>} ; {k: <int:k> for k in <ints>} ; dict(enumerate(<ints>))
        <dict>.copy() ; (<dict> | <dict>) ; {**<dict>, 0: <int>}""",
    "set": """
        {<int> + 0, <int> + 0} ; {+k for k in <ints>} ; (<set> | <set>) ; (<set> & <set>)
        (<set> - <set>) ; (<set> ^ <set>)""",
    "box": """
        Box(<int>) ; Crate(<int>, <list>) ; Box(items=<list>, n=<int>) ; copy.copy(<box>)
        copy.deepcopy(<box>)""",
    "ints": """
        <list> ; <tuple> ; range(<int> % 5) ; range(<index>, <int> % 7, 2) ; range(3, <index>, -1)
        reversed(<list>) ; <dict> ; <dict>.values() ; countdown(<int> % 7)
        (<int:k> for k in <tuple>) ; map(abs, <ints>) ; filter(None, <ints>)
        (j * k for j, k in zip(<ints>, <ints>)) ; (j - k for j, k in enumerate(<ints>))
        itertools.chain(<ints>, <ints>) ; itertools.islice(<ints>, 2)""",
    "sized": "<list> ; <tuple> ; <str> ; <dict> ; <set> ; <grid>",
    "any": "<int> ; <bool> ; <float> ; <str> ; <list> ; <tuple> ; <dict> ; None ; (<any> or <any>)",
}
SIMPLE_STATEMENTS = """
    a = <int> ; b = <int> ; c = <int> ; f = <float> ; s = <str> ; xs = <list> ; ys = <list>
    g = <grid> ; t = <tuple> ; d = <dict> ; u = <set> ; o = <box> ; v = <any> ; a += <int>
    b ^= <int> ; c -= <int> ; f *= <float> ; xs += <tuple> ; u |= <set> ; a, b = b, <int>
    a, *ys = <ints> ; a, b, c = (*<tuple>, 1, 2)[:3] ; xs[<index>] = <int>
    g[<index>][<index>] += <int>
    xs[<index>], ys[<index>] = <int>, <int> ; ys[<bound>:<bound>] = <tuple> ; d[<int>] = <int>
    o.n = <int> ; o.items = ys = <list> ; del xs[<index>] ; d.pop(<int>, None) ; ys.sort()
    <list>.append(<int>) ; <list>.insert(<index>, <int>) ; <list>.reverse() ; xs.remove(<int>)
    u.add(+<int>) ; u.discard(<int>) ; d.setdefault(<int>, <int>) ; assert <bool> or <bool>
    b = (c := <int>) + <int> ; late = <int> ; a = late if <bool> else a ; a = (v or 0) + 1"""
COMPOUND_STATEMENTS = [
    "if <bool>:\n<block>",
    "if <any>:\n<block>\nelif <bool>:\n<block>\nelse:\n<block>",
    "for c in <ints>:\n<loop>",
    "for b, c in enumerate(<ints>):\n<loop>\nelse:\n<block>",
    "while <bool>:\n<loop>",
    "try:\n<block>\nexcept (IndexError, KeyError):\n<block>",
    "try:\n<block>\nexcept ZeroDivisionError:\n<block>\nelse:\n<block>\nfinally:\n    fuel -= 1",
    "if <bool> and <bool>:\n    return <any>",
    "if <bool> and <bool> and <bool>:\n    raise ValueError(s)",
    "def inner(k):\n    nonlocal a\n    a += k\n    return <int:k>\nb = inner(<int>) + inner(1)",
    "def sort_of(p, q):\n    if <test> and <test>:\n        return 0\n"
    "    r = p if <test> else q\n    return [r] if <test> or p == q else (p, q, r)\n"
    "v = [sort_of(p, <any>) for p in (<any>, <any>, v)]",
    "later = (k + a for k in <list>)\n<statement>\nc = sum(later)",
    "match <any>:\n    case 0 | None:\n        a = <int>\n    case [b, *_]:\n        c = <int>\n"
    "    case str() if <bool>:\n        s = <str>\n    case _:\n        v = <any>",
]
HOLE = re.compile(r"<([a-z]+)(?::([a-z]))?>")


def alternatives(templates):
    return [each.strip() for each in re.split("[;\n]", templates.lstrip("\n"))]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def function(self, name, statements=6):
        """The source of one function, which needs `PRELUDE`."""
        body = "".join(self.statement(2, looping=False) + "\n" for _ in range(statements))
        return f"def {name}(a, b, xs, s):\n" + textwrap.indent(OPENING + body + CLOSING, "    ")

    def arguments(self):
        items = [self.integer() for _ in range(self.random.randint(2, 5))]
        return self.integer(), self.integer(), items, self.string()

    def integer(self):
        return self.random.choice(EDGES if self.random.random() < 0.06 else range(-4, 10))

    def string(self):
        return "".join(self.random.choices("xxo. A1", k=self.random.randint(1, 4)))

    def statement(self, depth, looping):
        def fill(hole):
            if hole[1] == "statement":
                return self.statement(0, looping)
            if hole[1] not in ("block", "loop"):
                return self.expression(hole[1], self.random.randint(1, 2), hole[2])
            lines = ["if (fuel := fuel - 1) < 0:\n    break"] if hole[1] == "loop" else []
            for _ in range(self.random.randint(1, 2)):
                lines.append(self.statement(depth - 1, looping or hole[1] == "loop"))
            return textwrap.indent("\n".join(lines), "    ")

        if looping and self.random.random() < 0.2:
            template = "if <bool>:\n    " + self.random.choice(["break", "continue"])
        elif depth and self.random.random() < 0.4:
            template = self.random.choice(COMPOUND_STATEMENTS)
        else:
            template = self.random.choice(alternatives(SIMPLE_STATEMENTS))
        return HOLE.sub(fill, template)

    def expression(self, kind, depth, bound=None):
        if depth <= 0 or (kind in VARIABLES and self.random.random() < 0.2):
            return self.atom(kind, bound)
        template = self.random.choice(alternatives(EXPRESSIONS[kind]))
        return HOLE.sub(
            lambda hole: self.expression(hole[1], depth - 1, hole[2] or bound), template
        )

    def atom(self, kind, bound):
        choose = self.random.choice
        match kind:
            case "int":
                return choose([*VARIABLES[kind], f"({self.integer()})", *[bound or "a"] * 2])
            case "float":
                return choose(["f", "f", "0.5", "(-2.25)", "1e17"])
            case "str":
                return choose(["s", repr(self.string())])
            case "bool":
                return f"({self.atom('int', bound)} {choose(['<', '!=', '>='])} c)"
            case "test":
                return self.expression(kind, 1)
            case "index" | "bound":
                return choose(["0", "1", "-1"])
            case "ints" | "sized":
                return choose(["xs", "ys", "t"])
        return choose(VARIABLES[kind])
