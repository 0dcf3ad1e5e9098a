"""Printing as the *PRINT-…* variables and a program's own print functions have it."""

from collections.abc import Callable
from types import FunctionType

from lisp.common.library.objects import Instance, lineage
from lisp.common.runtime.calls import spread
from lisp.common.runtime.data import (
    MISSING,
    Array,
    Printable,
    Structure,
    Symbol,
    Value,
    Vector,
    WrongType,
    code,
    intern,
    items,
    keyword,
    natural,
    truth,
)
from lisp.common.runtime.errors import unsupported
from lisp.common.runtime.operators import FUNCTIONS
from lisp.common.runtime.printer import Group, Printer, brief
from lisp.common.runtime.streams import OutputStream, StringOutputStream
from lisp.common.runtime.world import World

ESCAPE, PRETTY, CASE, LENGTH, LEVEL, MARGIN, _BASE, CIRCLE = [
    intern(f"*PRINT-{name}*")
    for name in ("ESCAPE", "PRETTY", "CASE", "LENGTH", "LEVEL", "RIGHT-MARGIN", "BASE", "CIRCLE")
]
_PRINT_OBJECT = intern("PRINT-OBJECT")
_LINE = 79  # columns, as in CLISP when its output is no terminal
_CASES: dict[Value, Callable[[str], str]] = {
    keyword("UPCASE"): str,
    keyword("DOWNCASE"): str.lower,
    keyword("CAPITALIZE"): str.title,
}


class StyledPrinter(Printer):
    plain: Value = MISSING  # an object whose print function is not to be called

    def __init__(self, env: World, escape: bool) -> None:
        self.env, self.escape = env, escape
        setting = env.globals.get
        if setting(_BASE.value_id) != 10:
            raise unsupported(f"printing with *PRINT-BASE* set to {brief(env.value(_BASE))}")
        self.length, self.level = setting(LENGTH.value_id), setting(LEVEL.value_id)
        self.is_pretty = setting(PRETTY.value_id) is not None
        self._column = 0
        self._shared: dict[int, int | None] = {}  # by id, each with its label once it has one

    def put(self, value: Value, stream: OutputStream) -> None:
        """As in CLISP, an object that is laid out on several lines starts on a new one."""
        self._column = 0 if self.is_pretty and not stream.is_inner else stream.column
        text = self.text(value)
        needs_line = self.is_pretty and stream.column and not stream.is_inner and "\n" in text
        stream.write("\n" + text if needs_line else text)

    def text(self, value: Value) -> str:
        if self.env.value(CIRCLE) is not None:
            self._shared = dict.fromkeys(_shared_parts(value))
        return self._laid_out(value, 0, 0, 0) if self.is_pretty else super().text(value)

    def _laid_out(self, value: Value, depth: int, margin: int, trail: int) -> str:
        """An object's lines, if it starts at `margin` and `trail` characters must follow it.

        Parts that take one line are put as many to a line as fit. Any other has its own lines.
        """
        shape = self.shape(value, depth)
        if isinstance(shape, str):
            return shape
        is_whole = margin == 0
        width = natural(self.env.value(MARGIN) or _LINE)
        margin, depth = margin + len(shape.opening), depth + bool(shape.closing)
        pieces, column = [shape.opening], margin + (self._column if is_whole else 0)
        for index, part in enumerate(shape.parts, 1):
            after = trail + len(shape.closing) if index == len(shape.parts) else 0
            text = self._laid_out(part, depth, margin, after)
            if index > 1:
                fits = "\n" not in text + pieces[-1] and column + len(text) + after < width
                pieces.append(" " if fits else "\n" + " " * margin)
                column = column + 1 if fits else margin
            pieces.append(text)
            column += len(text)
        return "".join(pieces) + shape.closing

    def shape(self, value: Value, depth: int) -> str | Group:
        if id(value) not in self._shared:
            return self._unlabelled(value, depth)
        if label := self._shared[id(value)]:
            return f"#{label}#"
        label = self._shared[id(value)] = 1 + sum(map(bool, self._shared.values()))
        return Group(f"#{label}=", [self._unlabelled(value, depth)], "")

    def items(self, cell: Value) -> tuple[list[Value], Value]:
        if not self._shared:
            return super().items(cell)
        found: list[Value] = []
        while type(cell) is list and not (found and id(cell) in self._shared):
            item, cell = cell
            found.append(item)
        return found, cell

    def _unlabelled(self, value: Value, depth: int) -> str | Group:
        if isinstance(value, Structure | Instance):
            own = None if value is self.plain else self._own_text(value, depth)
            if own is not None or (own := self._report(value)) is not None:
                return own
        return super().shape(value, depth)

    def group(self, value: Value) -> Group | None:
        """As in CLISP, a function of the program's shows its source."""
        if type(value) is FunctionType and (
            source := self.env.table("sources").get(value.__name__)
        ):
            return Group("#<", ["FUNCTION", *items(code(source))], ">")
        if isinstance(value, Printable) and (parts := value.parts()):
            return Group("#<", parts, ">")
        return super().group(value)

    def _own_text(self, value: Value, depth: int) -> str | None:
        env = self.env
        printer = isinstance(value, Structure) and value.layout.printer
        if not printer and _PRINT_OBJECT not in env.defined:
            return None
        stream = StringOutputStream()
        stream.column, stream.is_inner = 0 if depth else self._column, True
        f = printer or env.function(_PRINT_OBJECT)
        arguments = [value, stream, depth + 1] if printer else [value, stream]
        env.call_with({ESCAPE: truth(self.escape)}, lambda: spread(f, arguments))
        return stream.take()

    def _report(self, value: Value) -> str | None:
        """What a condition says of itself."""
        if self.escape or not isinstance(value, Instance):
            return None
        for each in lineage(self.env, value.of.name):
            if each.report is not None:
                self.env.function(each.report)(value, stream := StringOutputStream())
                return stream.take()
            if each.name.name == "CONDITION" and value.message is None:
                return f"Condition of type {brief(value.of.name)}."
        return value.message

    def symbol(self, symbol: Symbol) -> str:
        return self._cased(super().symbol(symbol))

    def atom(self, value: Value) -> str:
        if callable(value) and value.__qualname__ in FUNCTIONS:
            return f"#<SYSTEM-FUNCTION {value.__qualname__}>"
        text = super().atom(value)
        return self._cased(text) if value is None or type(value) is str else text

    def _cased(self, text: str) -> str:
        case = self.env.value(CASE)
        if type(case) is not Symbol or case not in _CASES:
            raise WrongType(case, ":UPCASE, :DOWNCASE or :CAPITALIZE")
        return text if text.endswith("|") else _CASES[case](text)

    def prefix(self, symbol: Symbol) -> str:
        return self.env.packages.prefix(symbol, self.env.package)


def _shared_parts(value: Value) -> set[int]:
    """The ids of the objects that are reached more than once, which *PRINT-CIRCLE* labels."""
    seen, shared, pending = set(), set(), [value]
    while pending:
        part = pending.pop()
        if id(part) in seen:
            shared.add(id(part))
        elif (inner := _parts_to_label(part)) is not None:
            seen.add(id(part))
            pending += inner
    return shared


def _parts_to_label(value: Value) -> list[Value] | None:
    """What an object holds, or None if it needs no label however often it appears."""
    match value:
        case list():
            return value
        case Vector(active=parts) | Structure(fields=parts) | Array(flat=parts):
            return parts
    return [] if type(value) is Symbol and value.package == "#" else None
