"""JSON and Python, parsed by Python's own `ast` and never run. JSON is all but a part of Python."""

import ast
import json
import re
import warnings
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import inf

from lisp.errors import ReadError, TreeError
from lisp.notation import MAX_RICH_DEPTH, MAX_RICH_NODES, TOO_DEEP, TOO_LARGE, NotATreeError
from lisp.reader.forms import Form, List
from lisp.reader.layout import plain_typography
from lisp.reader.source import Place, Source, printable
from lisp.tree import AnyTree, Leaf, plain
from pysearch.trees.formats.bindings import Bindings
from pysearch.trees.formats.dictionaries import Dictionary, Entry, trees_of
from pysearch.trees.formats.python_effects import effects_of
from pysearch.trees.formats.reading import Reading

MAX_CHARACTERS = 1_000_000  # Python's parser takes some hundreds of bytes for each
TOO_NESTED = "JSON and Python may nest brackets 200 deep, and this is past that limit"
EXAMPLE = 'tree = [[3, 12], [2, 4]], or ["A", ["B", 3, 12], ["C", 2, 4]] with names'

_CONSTANTS = {"true": True, "false": False, "null": None}
_INFINITIES = {"inf", "Infinity", "math.inf", "np.inf", "float('inf')", "float('infinity')"}


def literal_trees(source: Source, reading: Reading) -> dict[str, AnyTree]:
    """The trees that are assigned to names, or that stand alone."""
    if len(source.text) > MAX_CHARACTERS:
        limit = f"{MAX_CHARACTERS:,} characters"
        raise ReadError(f"{printable(source.name)} is over the limit of {limit} for JSON or Python")
    text, statements = _parsed(source)
    script = _Script(source, text, reading)
    for statement in _top_level(statements):
        script.take(statement)
    return script.finish()


def _parsed(source: Source) -> tuple[str, list[ast.stmt]]:
    """The text as it was parsed, a character for a character, and its statements.

    Typeset marks are straightened only if need be, since a string may mean to hold them.
    """
    for text in source.text, plain_typography(source.text):
        text = re.sub(r"[\ud800-\udfff]", "?", re.sub(r"[\x1a\f\r]", " ", text))
        margin = len(text) - len(text.lstrip(" \t"))
        try:
            with warnings.catch_warnings(action="ignore"):
                return text, ast.parse(
                    "\f" * margin + text[margin:]
                ).body  # a form feed is no indent
        except SyntaxError as error:
            before = source.text.split("\n")[: (error.lineno or 1) - 1]
            at = sum(map(len, before)) + len(before) + max((error.offset or 1) - 1, 0)
            fault = error.msg.split(". ")[0], min(at, len(source.text))
            if error.msg == "too many nested parentheses":
                raise ReadError(TOO_NESTED, Place(source, fault[1])) from None
        except (RecursionError, MemoryError):
            fault = "this is nested too deeply", 0
    message = f"this is neither JSON nor Python: {printable(fault[0])}; a tree looks like {EXAMPLE}"
    raise ReadError(message, Place(source, fault[1]))


def _top_level(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        match statement:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), body):
                yield from body
            case _:
                yield statement


class _Script(Bindings):
    """The names that a Python file has given values so far. JSON is a file of bare values."""

    def __init__(self, source: Source, text: str, reading: Reading) -> None:
        super().__init__(source)
        self._reading = reading
        self._values: dict[str, Entry] = {}
        self._shapes: dict[str, tuple[int, int]] = {}  # each name's items and depth
        self._size = self._depth = 0  # and those of the statement being read
        self._bare: list[Entry] = []
        self._parsed, self._lines = text, text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._bytes: dict[int, Sequence[int]] = {}  # where each character of a line starts

    def take(self, statement: ast.stmt) -> None:
        self._size = self._depth = 0
        match statement:
            case ast.Expr(ast.List() | ast.Tuple() | ast.Dict() as value):
                self._bare.append((self._data(value), self._place(value)))
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if (
                value
            ):
                self._assign(name, value)
            case ast.FunctionDef(name) | ast.ClassDef(name):
                self.functions[name] = effects_of(statement)
            case _:
                self.run(effects_of(statement), self._place(statement).offset)

    def finish(self) -> dict[str, AnyTree]:
        """A dictionary of numbers alone gives the values of another's leaves."""
        named = {name: entry for name, entry in self._values.items() if name in self.trees}
        tables = {
            name: data
            for name, (data, _) in named.items()
            if isinstance(data, Dictionary) and data.is_table
        }
        leaves = Dictionary({key: e for table in tables.values() for key, e in table.items()})
        trees: dict[str, AnyTree] = {}
        bare = [(f"tree{number}", entry) for number, entry in enumerate(self._bare, 1)]
        for name, entry in [*bare, *named.items()]:
            try:
                found = {} if name in tables else trees_of(entry, leaves, self._reading)
            except NotATreeError as error:
                if name not in named or len(named) - len(tables) == 1:
                    raise
                self.notice(entry[1].offset, f"skipped {name}: {error.message}")
                continue
            for key, tree in found.items():
                key = printable((key or name).lower())
                if key in trees:
                    self.notice(entry[1].offset, f"this {key} replaces the earlier one")
                is_plain = all(
                    not (node.name or node.move or node.value == "?") and node.kind is None
                    for node in tree.nodes()
                )
                trees[key] = plain(tree) if is_plain and not self._reading.placed else tree
        return trees

    def _assign(self, name: str, value: ast.expr) -> None:
        place, was_tree = self._place(value), name in self.trees
        try:
            data = self._data(value)
        except NotATreeError as error:
            if was_tree or isinstance(value, ast.List | ast.Tuple | ast.Dict | ast.ListComp):
                self.notice((error.place or place).offset, f"skipped {name}: {error.message}")
            self.trees.pop(name, None)
            self.numbers.pop(name, None)
            self.bind(name, self.run(effects_of(value), place.offset))
            return
        self.bind(name, effects_of(value).mentioned)
        if data in ([], {}):
            self.empty.add(name)
        self._values[name], self._shapes[name] = (data, place), (self._size, self._depth)
        is_tree = isinstance(data, List | Dictionary) and bool(data)
        (self.numbers if is_tree else self.trees).pop(name, None)
        (self.trees if is_tree else self.numbers)[name] = 0  # `finish` makes the trees
        if was_tree:
            self.notice(place.offset, f"this {name} replaces the earlier one")

    def _data(self, node: ast.expr, level: int = 0) -> Form:
        """A literal as the reader's forms would have it, with the place of every item."""
        size, depth = self._shapes.get(node.id, (1, 0)) if isinstance(node, ast.Name) else (1, 0)
        self._size, self._depth = self._size + size, max(self._depth, level + depth)
        if self._size > MAX_RICH_NODES or self._depth > MAX_RICH_DEPTH:
            raise TreeError(
                TOO_DEEP if self._depth > MAX_RICH_DEPTH else TOO_LARGE, self._place(node)
            )
        match node:
            case ast.List(items) | ast.Tuple(items):
                data = List([self._data(item, level + 1) for item in items])
                data.starts = [self._place(item).offset for item in items]
                return data
            case ast.Dict():
                return self._dictionary(node, level)
            case ast.Constant(str(text)):
                with suppress(ValueError):  # JSON has escapes that Python has not
                    return json.loads(self._text(node))
                return text
            case ast.Constant(0) if self._text(node).startswith("00"):
                raise ReadError("a comma separates items, so write 1000", self._place(node))
            case ast.Constant(value):
                return value
            case ast.Name(name) if name in self.trees or name in self.numbers:
                return self._values[name][0]
            case ast.Name(name) if name in _CONSTANTS:
                return _CONSTANTS[name]
        return self._number(node)

    def _number(self, node: ast.expr) -> Leaf:
        match node:
            case ast.Constant(int(value) | float(value)) if not isinstance(value, bool):
                return value
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand) if not isinstance(
                operand, ast.UnaryOp
            ):
                return (
                    -self._number(operand) if isinstance(sign, ast.USub) else self._number(operand)
                )
            case ast.BinOp(top, ast.Div(), bottom) | ast.Call(ast.Name("Fraction"), [top, bottom]):
                if not isinstance(top, ast.BinOp):
                    numerator, denominator = self._number(top), self._number(bottom)
                    if isinstance(numerator, int) and isinstance(denominator, int) and denominator:
                        return Fraction(numerator, denominator)
        spelt = self._text(node).replace('"', "'")
        if spelt.replace("'-", "'") in _INFINITIES:
            return -inf if "-" in spelt else inf
        message = f"only running this would give its value; a tree looks like {EXAMPLE}"
        raise NotATreeError(message, self._place(node))

    def _dictionary(self, node: ast.Dict, level: int) -> Dictionary:
        entries = Dictionary()
        for key, value in zip(node.keys, node.values, strict=True):
            name = self._data(key) if key else None
            if not isinstance(name, str | int):
                raise NotATreeError(
                    "a key is a string or a whole number", self._place(key or value)
                )
            if str(name) in entries:
                raise TreeError(f"{printable(str(name))} is given twice", self._place(key or value))
            entries[str(name)] = self._data(value, level + 1), self._place(value)
            entries.is_numbered |= isinstance(name, int)
        return entries

    def _place(self, node: ast.expr | ast.stmt) -> Place:
        return Place(self.source, self._offset(node.lineno, node.col_offset))

    def _text(self, node: ast.expr) -> str:
        end = self._offset(node.end_lineno or 1, node.end_col_offset or 0)
        return self._parsed[self._place(node).offset : end]

    def _offset(self, line: int, column: int) -> int:
        """Python counts a line's columns in bytes."""
        if line not in self._bytes:
            text = self._lines[line - 1]
            widths = (len(char.encode()) for char in text)
            self._bytes[line] = range(len(text) + 1) if text.isascii() else [0, *accumulate(widths)]
        return self._starts[line - 1] + bisect_left(self._bytes[line], column)
