"""The commonest library functions as Python to be written in line.

A template is only a fast path. Where its arguments are wrong it raises one of Python's errors, and
`backtrace` then gives the same arguments to the library's function, for the message.

Each row has the names of some functions, what `inference` must know of each operand (`?` is
nothing), and the Python. The first row that fits is used. A capital evaluates an operand, a small
letter uses its value again, and `F` is the library's function. A unary + rejects a cons, which
Python would otherwise add, repeat or compare, and `None` as an index rejects a negative one.
"""

import ast
from collections.abc import Sequence
from functools import cache
from itertools import product
from types import FunctionType
from typing import NamedTuple

from lisp.common.runtime import data
from lisp.common.runtime.data import MISSING, Value
from lisp.common.runtime.numeric import NUMBERS

_VALUES = """
CONS       ; ? ?               ; [A, B]
LIST       ; ?                 ; [A, None]
LIST       ; ? ?               ; [A, [B, None]]
LIST       ; ? ? ?             ; [A, [B, [C, None]]]
LIST       ; ? ? ? ?           ; [A, [B, [C, [D, None]]]]
HEAD       ; ?                 ; A[0]
TAIL       ; ?                 ; A[1]
+          ; number ?          ; A + B
+          ; ? number          ; A + B
+          ; ? ?               ; A + +B
-          ; ?                 ; -A
-          ; ? ?               ; A - B
*          ; number number     ; A * B
*          ; number ?          ; A * +B
*          ; ? number          ; +A * B
*          ; ? ?               ; +A * +B
1+         ; ?                 ; A + 1
1-         ; ?                 ; A - 1
ABS        ; ?                 ; -a if A < 0 else a
MAX        ; ? number          ; a if A >= B else b
MAX        ; ? ?               ; a if A >= +B else b
MIN        ; ? number          ; a if A <= B else b
MIN        ; ? ?               ; a if A <= +B else b
MOD        ; integer integer   ; A % B
MOD        ; ? literal         ; a % b if type(A) is int else F(a, b)
MOD        ; ? ?               ; a % b if type(A) is type(B) is int else F(a, b)
REM        ; ? ?               ; a % b if type(A) is type(B) is int and a >= 0 < b else F(a, b)
FLOOR      ; integer integer   ; A // B
FLOOR      ; ? literal         ; a // b if type(A) is int else F(a, b)
FLOOR      ; ? ?               ; a // b if type(A) is type(B) is int else F(a, b)
TRUNCATE   ; ? ?               ; a // b if type(A) is type(B) is int and a >= 0 < b else F(a, b)
/          ; ? ?               ; a // b if type(A) is type(B) is int and not a % b else F(a, b)
LOGAND     ; ? ?               ; A & B
LOGIOR     ; ? ?               ; A | B
LOGXOR     ; ? ?               ; A ^ B
AREF SVREF ; ? natural         ; A.cells[B]
AREF SVREF ; ? ?               ; A.cells[b if B >= 0 else None]
AREF       ; ? natural natural ; A.matrix[B][C]
AREF       ; ? natural ?       ; A.matrix[B][c if C >= 0 else None]
AREF       ; ? ? natural       ; A.matrix[b if B >= 0 else None][C]
AREF       ; ? ? ?             ; A.matrix[b if B >= 0 else None][c if C >= 0 else None]
CHAR SCHAR ; ? ?               ; a.cells[b if B >= 0 else None] if type(A) is String else F(a, 0)
LENGTH     ; ?                 ; \
    F(a) if type(A) not in Vectors else len(a.cells) if a.fill is None else a.fill
ELT        ; ? natural         ; \
    a.cells[b] if (type(A) in Vectors) & (B >= 0) and a.fill is None else F(a, b)
LETTER-OF-NAME ; ? natural     ; Letter(a.name[b]) if (type(A) is Symbol) & (B >= 0) else F(a, b)
AMONG      ; ? ?               ; B.get(a) if type(A) is Symbol else None
SLOT       ; ? slot            ; A.slot
CALLABLE   ; ?                 ; a if type(A) is Closure else Function(a)
COMPILED   ; ? ?               ; a if type(A) is Closure else Function(B)
GETHASH    ; ? ?               ; \
    b.entries.get(a if type(a) in Atoms else b.fingerprint(a), (None, None))[1] \
    if A is not B else F(a, b)
GETHASH    ; ? ? ?             ; \
    b.entries.get(a if type(a) in Atoms else b.fingerprint(a), (None, c))[1] \
    if (A is not B) | (C is None) else F(a, b, c)
"""
_TESTS = """
NOT NULL   ; ?         ; A is None
ATOM       ; ?         ; type(A) is not list
CONSP      ; ?         ; type(A) is list
LISTP      ; ?         ; A is None or type(a) is list
ENDP       ; ?         ; A is None or type(a) is not list and F(a)
SYMBOLP    ; ?         ; A is None or type(a) is Symbol
NUMBERP    ; ?         ; type(A) in Numbers
INTEGERP   ; ?         ; type(A) is int
STRINGP    ; ?         ; type(A) is String
SUPPLIED   ; ?         ; A is not Missing
ZEROP      ; ?         ; +A == 0
PLUSP      ; ?         ; A > 0
MINUSP     ; ?         ; A < 0
EVENP      ; ?         ; not A & 1
ODDP       ; ?         ; A & 1
CHAR=      ; ? ?       ; a is b if type(A) is type(B) is Character else F(a, b)
EQ EQL EQUAL ; unique ?      ; A is B
EQ EQL EQUAL ; ? unique      ; A is B
EQL EQUAL  ; integer integer ; A == B
EQL EQUAL  ; ? integer ; A == B and type(a) is int
EQL EQUAL  ; integer ? ; A == B and type(b) is int
EQ         ; ? ?       ; A is B or type(a) is int and a == b and F(a, b) is not None
EQL        ; ? ?       ; A is B or type(a) in Numbers and a == b and type(a) is type(b)
EQUAL      ; ? ?       ; A is B or \
    (a == b and type(b) is int if type(a) is int else type(a) is not Symbol and F(a, b) is not None)
"""
# A setter is a statement whose operands are all in variables. Its value is the first of them.
_SETTERS = """
CAR FIRST  ; ? ?       ; b[0] = a
CDR REST   ; ? ?       ; b[1] = a
SLOT       ; ? ? slot  ; b.slot = a
AREF SVREF ; ? ? natural ; if type(b) is Vector: b.cells[c] = a\\nelse: F(a, b, c)
AREF SVREF ; ? ? ?     ; if type(b) is Vector and c >= 0: b.cells[c] = a\\nelse: F(a, b, c)
AREF       ; ? ? natural natural ; b.matrix[c][d] = a
AREF       ; ? ? ? ?   ; b.matrix[c if c >= 0 else None][d if d >= 0 else None] = a
"""


def _accessor(cell: str, path: str) -> str:
    """A composition of CAR and CDR, whose letters apply from the right, of what is not NIL."""
    part = f"{cell}[{'AD'.index(path[-1])}]"
    return f"None if (z := {part}) is None else {_accessor('z', path[:-1])}" if path[1:] else part


for _name, _sign in ("=", "=="), ("/=", "!="):
    _TESTS += f"""{_name} ; number number ; A {_sign} B
        {_name} ; ? number ; +A {_sign} B
        {_name} ; number ? ; A {_sign} +B
        {_name} ; ? ?      ; +A {_sign} +B\n"""
for _sign in "<", ">", "<=", ">=":
    _TESTS += f"""{_sign} ; number ? ; A {_sign} B
        {_sign} ; ? number ; A {_sign} B
        {_sign} ; ? ?      ; A {_sign} +B
        {_sign} ; ? ? ?    ; (A {_sign} +B) & (b {_sign} C)\n"""
_ORDINALS = {"A": "FIRST", "D": "REST", "AD": "SECOND", "ADD": "THIRD", "ADDD": "FOURTH"}
for _path in ["".join(letters) for n in (1, 2, 3, 4) for letters in product("AD", repeat=n)]:
    _names = f"C{_path}R {_ORDINALS.get(_path, '')}"
    _VALUES += f"{_names} ; true ; {_accessor('A', _path)}\n"
    _VALUES += f"{_names} ; ? ; None if A is None else {_accessor('a', _path)}\n"

GLOBALS: dict[str, Value] = {
    **{x.__name__: x for x in (len, type, list, int)},
    **{x.__name__: x for x in (data.Symbol, data.Character, data.String, data.Vector)},
    "Numbers": NUMBERS,
    "Atoms": frozenset({int, data.Symbol}),
    "Vectors": frozenset({data.Vector, data.String}),
    "Letter": data.character,
    "Missing": MISSING,
    "Closure": FunctionType,
}


class Template(NamedTuple):
    name: str
    tree: ast.AST
    is_test: bool
    names: set[str]  # that it mentions

    @property
    def is_setter(self) -> bool:
        return self.name.startswith("(SETF")

    @property
    def is_pure(self) -> bool:
        return self.name not in ("COMPILED", "CALLABLE")

    @property
    def can_fail(self) -> bool:
        return self.name not in ("CONS", "LIST", "ATOM", "CONSP", "NUMBERP", "INTEGERP", "SYMBOLP")


@cache
def _rows() -> dict[tuple[str, int], list[tuple[list[str], str, bool]]]:
    rows: dict[tuple[str, int], list[tuple[list[str], str, bool]]] = {}
    for table in _VALUES, _TESTS, _SETTERS:
        for line in table.strip().splitlines():
            names, needs, source = line.split(";")
            for name in names.split():
                key = f"(SETF {name})" if table is _SETTERS else name, len(needs.split())
                rows.setdefault(key, []).append((needs.split(), source, table is _TESTS))
    return rows


def has_template(name: str, count: int) -> bool:
    return (name, count) in _rows()


def template(name: str, facts: Sequence[set[str]]) -> Template | None:
    """The template for a call of a standard function, given what is known of each operand."""
    for needs, source, is_test in _rows().get((name, len(facts)), ()):
        if all(map(set.__contains__, facts, needs)):
            return _parsed(name, source, is_test)
    return None


@cache
def _parsed(name: str, source: str, is_test: bool) -> Template:
    statement = ast.parse(source.strip().replace("\\n", "\n")).body[0]
    tree = statement.value if isinstance(statement, ast.Expr) else statement
    names = {node.id for node in ast.walk(tree) if type(node) is ast.Name}
    return Template(name, tree, is_test, names)
