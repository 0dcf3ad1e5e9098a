"""Writing the commonest library functions in line, in the Python that Hy produces.

A template is only a fast path. Where its arguments are wrong it raises one of Python's errors, and
`backtrace` then gives the same arguments to the library's function, for the message.
"""

import ast
from collections.abc import Container
from dataclasses import dataclass
from functools import cache
from itertools import product
from operator import setitem
from types import FunctionType
from typing import Any

from lisp.common import data
from lisp.common.data import MISSING, Symbol
from lisp.common.inference import Kind, kind
from lisp.common.nodes import Call, Constant, Node, Variable
from lisp.common.numeric import NUMBERS
from lisp.common.operators import FUNCTIONS, find, standard_name

# A capital evaluates an operand, and a small letter uses its value again. `F` is the library's
# function. A unary + rejects a cons, which Python would otherwise add, repeat or compare.
_VALUES = {
    "CONS/2": "[A, B]",
    "LIST/1": "[A, None]",
    "LIST/2": "[A, [B, None]]",
    "LIST/3": "[A, [B, [C, None]]]",
    "+/2": "A + +B",
    "-/1": "-A",
    "-/2": "A - B",
    "*/2": "+A * +B",
    "1+/1": "A + 1",
    "1-/1": "A - 1",
    "ABS/1": "-a if A < 0 else a",
    "MAX/2": "a if A >= +B else b",
    "MIN/2": "a if A <= +B else b",
    "MOD/2": "a % b if type(A) is type(B) is int else F(a, b)",
    "REM/2": "a % b if type(A) is type(B) is int and a >= 0 < b else F(a, b)",
    "FLOOR/2": "a // b if type(A) is type(B) is int else F(a, b)",
    "TRUNCATE/2": "a // b if type(A) is type(B) is int and a >= 0 < b else F(a, b)",
    "//2": "a // b if type(A) is type(B) is int and not a % b else F(a, b)",
    "AREF/2": "A.cells[b if B >= 0 else None]",
    "SVREF/2": "A.cells[b if B >= 0 else None]",
    "AREF/3": "A.matrix[b if B >= 0 else None][c if C >= 0 else None]",
    "LENGTH/1": "F(a) if type(A) is not Vector else len(a.cells) if a.fill is None else a.fill",
    "CHAR/2": "a.cells[b if B >= 0 else None] if type(A) is String else F(a, 0)",
    "CALLABLE/1": "a if type(A) is Closure else F(a)",
    "COMPILED/2": "a if type(A) is Closure else F(a, B)",
    "GETHASH/2": "b.entries.get(a if type(a) in Atoms else b.fingerprint(a), (None, None))[1]"
    " if A is not B else F(a, b)",
    "GETHASH/3": "b.entries.get(a if type(a) in Atoms else b.fingerprint(a), (None, c))[1]"
    " if (A is not B) | (C is None) else F(a, b, c)",
    # SETF gives these nothing but variables, so the order of evaluation is no concern.
    "(SETF CAR)/2": "Put(B, 0, A) or a",
    "(SETF CDR)/2": "Put(B, 1, A) or a",
    "(SETF AREF)/3": "Put(b.cells, c if C >= 0 else None, A) or a"
    " if type(B) is Vector else F(a, b, c)",
    "(SETF AREF)/4": "Put(B.matrix[c if C >= 0 else None], d if D >= 0 else None, A) or a",
}
_TESTS = {
    "NOT/1": "A is None",
    "NULL/1": "A is None",
    "ATOM/1": "type(A) is not list",
    "CONSP/1": "type(A) is list",
    "LISTP/1": "A is None or type(a) is list",
    "NUMBERP/1": "type(A) in Numbers",
    "INTEGERP/1": "type(A) is int",
    "SUPPLIED/1": "A is not Missing",
    "ZEROP/1": "+A == 0",
    "PLUSP/1": "A > 0",
    "MINUSP/1": "A < 0",
    "EVENP/1": "not A & 1",
    "ODDP/1": "A & 1",
    "=/2": "+A == +B",
    "/=/2": "+A != +B",
    **{f"{sign}/2": f"A {sign} +B" for sign in ("<", ">", "<=", ">=")},
    **{f"{sign}/3": f"(A {sign} +B) & (b {sign} C)" for sign in ("<", ">", "<=", ">=")},
    "CHAR=/2": "a is b if type(A) is type(B) is Character else F(a, b)",
    "ENDP/1": "A is None or type(a) is not list and F(a)",
    "SYMBOLP/1": "A is None or type(a) is Symbol",
    "EQL/2": "A is B or type(a) in Numbers and a == b and type(a) is type(b)",
    "EQUAL/2": "A is B or (a == b and type(b) is int if type(a) is int else F(a, b) is not None)",
}
_SYNONYMS = {
    "FIRST": "CAR",
    "REST": "CDR",
    "SECOND": "CADR",
    "THIRD": "CADDR",
    "FOURTH": "CADDDR",
    "EQ": "EQL",
    "SCHAR": "CHAR",
}

for _length in range(1, 5):
    for _path in product("AD", repeat=_length):
        *_steps, _last = ["AD".index(letter) for letter in reversed(_path)]
        _empty = "".join(
            f" or (z := {'z' if i else 'a'}[{s}]) is None" for i, s in enumerate(_steps)
        )
        _source = f"None if A is None{_empty} else {'z' if _steps else 'a'}[{_last}]"
        _VALUES[f"C{''.join(_path)}R/1"] = _source


@dataclass(frozen=True)
class Template:
    name: str
    tree: ast.expr
    serial: int
    is_test: bool
    names: set[str]  # that it mentions

    @property
    def is_pure(self) -> bool:
        return not self.name.startswith(("(SETF", "COMPILED", "CALLABLE"))

    @property
    def can_fail(self) -> bool:
        return self.name not in ("CONS", "LIST", "ATOM", "CONSP", "NUMBERP", "INTEGERP")

    @property
    def is_negation(self) -> bool:
        return self.name in ("NOT", "NULL")

    @property
    def drops_values(self) -> bool:
        return self.name in ("FLOOR", "TRUNCATE", "GETHASH")


TEMPLATES: list[Template] = []  # by serial


def template(call: Call, redefined: Container[Symbol]) -> Template | None:
    """The template for a call of a standard function, without the checks that cannot fail."""
    symbol, arguments, site = call
    name = standard_name(symbol)
    if not find(FUNCTIONS, symbol):
        return None
    key = f"{_SYNONYMS.get(name, name)}/{len(arguments)}"
    source = _VALUES.get(key) or _TESTS.get(key)
    if source is None:
        return None
    if name in ("EQ", "EQL", "EQUAL") and any(map(_is_unique, arguments)):
        source = "A is B"
    kinds = [kind(argument, redefined) for argument in arguments]
    for letter, known in zip("ABCD", kinds, strict=False):
        if known or (any(kinds) and name not in ("*", "=", "/=")):
            source = source.replace(f"+{letter}", letter)
        if known is Kind.NATURAL:
            source = source.replace(f"{letter.lower()} if {letter} >= 0 else None", letter)
    if kinds[-1] is Kind.NATURAL and type(arguments[-1]) is Constant:
        source = source.replace(" is type(B) is int", " is int")
    first = arguments[0]
    if type(first) is Variable and not first.assigned and ("not nil", first) in site.names:
        source = source.replace("None if A is None else ", "").replace("if A is None or", "if")
    return _parsed(name, source, key in _TESTS)


@cache
def _parsed(name: str, source: str, is_test: bool) -> Template:
    tree = ast.parse(source, mode="eval").body
    names = {node.id for node in ast.walk(tree) if type(node) is ast.Name}
    TEMPLATES.append(Template(name, tree, len(TEMPLATES), is_test, names))
    return TEMPLATES[-1]


def _is_unique(node: Node) -> bool:
    return type(node) is Constant and (node.value is None or type(node.value) in _UNIQUE)


_UNIQUE = (Symbol, data.Character)


def globals_for_templates() -> dict[str, Any]:
    names = {"Numbers": NUMBERS, "Atoms": frozenset({int, Symbol}), "Missing": MISSING}
    named = len, type, list, int, Symbol, data.Character, data.String, data.Vector
    return {x.__name__: x for x in named} | names | {"Closure": FunctionType, "Put": setitem}
