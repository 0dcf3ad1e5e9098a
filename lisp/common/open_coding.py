"""Writing the commonest library functions in line, in the Python that Hy produces.

A template is only a fast path. Where its arguments are wrong it raises one of Python's errors, and
`backtrace` then gives the same arguments to the library's function, for the message.
"""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from operator import setitem
from types import FunctionType
from typing import TYPE_CHECKING, Any

from lisp.common import data
from lisp.common.data import MISSING, Symbol
from lisp.common.nodes import Call, Constant, Node
from lisp.common.numeric import NUMBERS
from lisp.common.operators import FUNCTIONS, find, standard_name

if TYPE_CHECKING:
    from lisp.common.world import World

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
    "AREF/2": "A.cells[b if B >= 0 else None]",
    "SVREF/2": "A.cells[b if B >= 0 else None]",
    "AREF/3": "A.flat[b * a.width + c if B >= 0 and C >= 0 and c < a.width else None]",
    "CHAR/2": "a.cells[b if B >= 0 else None] if type(A) is String else F(a, 0)",
    "CALLABLE/1": "a if type(A) is Closure else F(a)",
    "COMPILED/2": "a if type(A) is Closure else F(a, B)",
    "GETHASH/2": "b.entries.get(a if type(a) in Atoms else b.fingerprint(a), (None, None))[1]"
    " if A is not B else F(a, b)",
    # SETF gives these nothing but variables, so the order of evaluation is no concern.
    "(SETF CAR)/2": "Put(B, 0, A) or a",
    "(SETF CDR)/2": "Put(B, 1, A) or a",
    "(SETF AREF)/3": "Put(b.cells, c if C >= 0 else None, A) or a"
    " if type(B) is Vector else F(a, b, c)",
    "(SETF AREF)/4": "Put(B.flat, c * b.width + d if C >= 0 <= D < b.width else None, A) or a",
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
    "EQ/2": "A is B or type(a) is type(b) is not list and a == b",
    "EQL/2": "A is B or type(a) is type(b) is not list and a == b",
    "EQUAL/2": "A is B or (a == b and type(b) is int if type(a) is int else F(a, b) is not None)",
}
_SYNONYMS = {"FIRST": "CAR", "REST": "CDR", "SECOND": "CADR", "THIRD": "CADDR", "FOURTH": "CADDDR"}
_ARITHMETIC = {"+", "-", "*", "1+", "1-", "ABS", "MAX", "MIN", "MOD", "LENGTH"}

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

    @property
    def is_negation(self) -> bool:
        return self.name in ("NOT", "NULL")

    @property
    def drops_values(self) -> bool:
        return self.name in ("FLOOR", "GETHASH")


_templates: list[Template] = []


def template(symbol: Symbol, arguments: Sequence[Node]) -> Template | None:
    """The template for a call of a standard function, simplified for what its operands must be."""
    name = standard_name(symbol)
    if not find(FUNCTIONS, symbol):
        return None
    key = f"{_SYNONYMS.get(name, name)}/{len(arguments)}"
    source = _VALUES.get(key) or _TESTS.get(key)
    if source is None:
        return None
    if name in ("EQ", "EQL", "EQUAL") and any(map(_is_unique, arguments)):
        source = "A is B"
    numeric = [_is_numeric(argument) for argument in arguments]
    for letter, known in zip("ABC", numeric, strict=False):
        if known or (any(numeric) and name not in ("*", "=", "/=")):
            source = source.replace(f"+{letter}", letter)
    return _parsed(name, source, key in _TESTS)


@cache
def _parsed(name: str, source: str, is_test: bool) -> Template:
    _templates.append(Template(name, ast.parse(source, mode="eval").body, len(_templates), is_test))
    return _templates[-1]


def _is_unique(node: Node) -> bool:
    return type(node) is Constant and (node.value is None or type(node.value) in _UNIQUE)


_UNIQUE = (Symbol, data.Character)


def _is_numeric(node: Node) -> bool:
    if type(node) is Call:
        return standard_name(node.function) in _ARITHMETIC
    return type(node) is Constant and type(node.value) is int


def globals_for_templates() -> dict[str, Any]:
    names = {"Numbers": NUMBERS, "Atoms": frozenset({int, Symbol}), "Missing": MISSING}
    kinds = type, list, int, Symbol, data.Character, data.String, data.Vector
    return (
        {kind.__name__: kind for kind in kinds} | names | {"Closure": FunctionType, "Put": setitem}
    )


def finish(node: Any, env: "World", line: int = 1) -> Any:
    """Fill in the templates, and give every node the line of the site that it is in."""
    if hasattr(node, "lineno"):
        line = node.lineno if node.lineno > 1 else line
        node.lineno = node.end_lineno = line
        node.col_offset = node.end_col_offset = 0
    for name in node._fields:
        child = getattr(node, name, None)
        if type(child) is list:
            parts = [finish(x, env, line) if isinstance(x, ast.AST) else x for x in child]
            if name in ("body", "orelse", "finalbody") and parts:
                idle = [ast.copy_location(ast.Pass(), parts[0])] if name != "orelse" else []
                parts = [statement for statement in parts if not _is_idle(statement)] or idle
            setattr(node, name, parts)
        elif isinstance(child, ast.AST) and child._fields:
            setattr(node, name, finish(child, env, line))
    if type(node) is ast.Call and type(node.func) is ast.Name and node.func.id[0] == "p":
        return _filled(_templates[int(node.func.id[1:])], node.args, env, line)
    return node


def _is_idle(statement: ast.stmt) -> bool:
    """Hy keeps the value of every `if` and `try` in a variable, which nothing here reads."""
    match statement:
        case ast.Assign([ast.Name(target)], value) if target.startswith("_hy"):
            return _is_idle(ast.Expr(value))
        case ast.Expr(ast.Name(name)):
            return name[0] != "v"
        case ast.Expr(ast.Constant()):
            return True
    return False


def _filled(template: Template, operands: list[Any], env: "World", line: int) -> Any:
    at: Any = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
    meanings = {"F": ast.Name(env.link(data.code(f"%{template.name}")), ast.Load(), **at)}
    kept = []
    for letter, operand in zip("ABCD", operands, strict=False):
        again = operand
        if not (
            type(operand) is ast.Constant or (type(operand) is ast.Name and operand.id[0] in "xk")
        ):
            again = ast.Name(f"x{next(env.serials)}", ast.Load(), **at)
            operand = ast.NamedExpr(ast.Name(again.id, ast.Store(), **at), operand, **at)
        meanings[letter], meanings[letter.lower()] = operand, again
        kept.append(again.value if type(again) is ast.Constant else again.id)
    function = FUNCTIONS.get(template.name) or FUNCTIONS[f"%{template.name}"]
    env.replays[line] = function, kept

    def copy(node: Any) -> Any:
        if type(node) is list:
            return [copy(item) for item in node]
        if type(node) is ast.Name and node.id in meanings:
            return meanings[node.id]
        if not isinstance(node, ast.expr):
            return node
        return type(node)(*[copy(getattr(node, name)) for name in node._fields], **at)

    return copy(template.tree)
