"""FORMAT, and its directives for layout, choice and repetition."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from lisp.common.library.arithmetic import integer
from lisp.common.library.characters import letter, recased
from lisp.common.library.directives import Clause, Directive, parse
from lisp.common.library.fields import FIELDS, SPACE
from lisp.common.library.output import out, put, shown
from lisp.common.library.strings import capitalized
from lisp.common.runtime.data import T, Value, contents, items, size, string
from lisp.common.runtime.errors import ProgramError, unsupported
from lisp.common.runtime.operators import function
from lisp.common.runtime.streams import OutputStream, StringOutputStream
from lisp.common.runtime.world import World


class _NoMore(Exception):
    """A ~^ found no arguments left."""


class _Formatter:
    """Runs directives over one list of arguments."""

    def __init__(self, env: World, stream: OutputStream, arguments: Sequence[Value]) -> None:
        self.env, self.stream, self.arguments, self.used = env, stream, arguments, 0

    @property
    def left(self) -> int:
        return len(self.arguments) - self.used

    def take(self) -> Value:
        if not self.left:
            raise ProgramError("FORMAT: there are more directives than arguments")
        self.used += 1
        return self.arguments[self.used - 1]

    def finish(self, clause: Clause) -> None:
        with suppress(_NoMore):
            self.run(clause)

    def run(self, clause: Clause) -> None:
        for piece in clause:
            if isinstance(piece, str):
                self.stream.write(piece)
            elif piece.name in FIELDS:
                self._field(piece)
            elif piece.name in _CONTROLS:
                _CONTROLS[piece.name](self, piece, *self._parameters(piece, _CONTROLS[piece.name]))
            elif piece.name in "EGI_/|":
                raise unsupported(f"FORMAT's ~{piece.name}")
            else:
                raise ProgramError(f"FORMAT: ~{piece.name} is not a directive")

    def _field(self, d: Directive) -> None:
        parameters = self._parameters(d, FIELDS[d.name]) if d.parameters != [None] else []
        if d.name == "P" and d.colon:
            self._move(self.used - 1)
        value, escape = self.take(), d.name in "SW"
        if d.name in "ASW" and value is None and d.colon:
            value = "()"
        elif d.name in "ASW" or (d.name in "BODX" and type(value) is not int):
            if not parameters:
                return put(self.env, self.stream, value, escape)
            value = shown(self.env, value, escape)
        return self.stream.write(FIELDS[d.name](d, value, *parameters))

    def _parameters(self, d: Directive, handler: Any) -> list[Value]:
        """A directive's parameters, with its handler's defaults for those that were left out."""
        given = [self.take() if p == "V" else self.left if p == "#" else p for p in d.parameters]
        defaults = handler.__defaults__ or ()
        if any(value is not None for value in given[len(defaults) :]):
            raise ProgramError(f"FORMAT: ~{d.name} has too many parameters")
        return [usual if x is None else x for x, usual in zip(given, defaults, strict=False)]

    def _move(self, index: int) -> None:
        if not 0 <= index <= len(self.arguments):
            raise ProgramError("FORMAT: a directive moves outside the arguments")
        self.used = index

    def repeat_mark(self, d: Directive, count: int = 1) -> None:
        self.stream.write(("\n" if d.name == "%" else "~") * size(count))

    def fresh_line(self, d: Directive, count: int = 1) -> None:
        if size(count):
            self.stream.fresh_line()
            self.stream.write("\n" * (count - 1))

    def tabulate(self, d: Directive, column: int = 1, step: int = 1) -> None:
        short = size(column) if d.at else size(column) - self.stream.column
        if d.at and step:
            short += -(self.stream.column + short) % size(step)
        elif short <= 0:
            short = step - -short % size(step) if step else 0
        self.stream.write(" " * short)

    def skip(self, d: Directive, count: int | None = None) -> None:
        count = int(not d.at) if count is None else integer(count)
        self._move(count if d.at else self.used + (-count if d.colon else count))

    def stop(self, d: Directive, left: int | None = None) -> None:
        if d.colon:
            raise unsupported("FORMAT's ~:^")
        if (self.left if left is None else left) == 0:
            raise _NoMore

    def include(self, d: Directive) -> None:
        clause = parse(contents(self.take()))
        (self if d.at else _Formatter(self.env, self.stream, items(self.take()))).finish(clause)

    def choose(self, d: Directive, index: int | None = None) -> None:
        if d.at:
            if self.take() is not None:
                self.used -= 1
                self.run(d.clauses[0])
            return
        if index is None:
            index = int(self.take() is not None) if d.colon else self.take()
        if 0 <= integer(index) < len(d.clauses):
            self.run(d.clauses[index])
        elif d.dividers[-2:-1] and d.dividers[-2].colon:
            self.run(d.clauses[-1])

    def iterate(self, d: Directive, most: int | None = None) -> None:
        body = d.clauses[0] or parse(contents(self.take()))
        source = self if d.at else _Formatter(self.env, self.stream, items(self.take()))
        turns = 0
        with suppress(_NoMore):
            while turns != most and (source.left or (d.dividers[0].colon and not turns)):
                turns, before = turns + 1, source.used
                if d.colon:
                    _Formatter(self.env, self.stream, items(source.take())).finish(body)
                else:
                    source.run(body)
                if source.used <= before and source.left and most is None:
                    raise ProgramError("FORMAT: a ~{ uses no argument, so it would never end")

    def justify(
        self, d: Directive, width: int = 0, step: int = 1, least: int = 0, pad: Value = SPACE
    ) -> None:
        if any(divider.colon for divider in d.dividers):
            raise unsupported("FORMAT's ~:; and ~:>")
        stream, texts = self.stream, []
        with suppress(_NoMore):
            try:
                for clause in d.clauses:
                    self.stream = inner = StringOutputStream()
                    self.run(clause)
                    texts.append(inner.take())
            finally:
                self.stream = stream
        texts = [""] * (d.colon or (len(texts) < 2 and not d.at)) + (texts or [""]) + [""] * d.at
        gaps = len(texts) - 1
        needed = sum(map(len, texts)) + gaps * size(least)
        spare = size(width) - needed
        spare = (spare if spare >= 0 else spare % size(step)) + gaps * least
        for index, text in enumerate(texts[:-1]):
            spare -= (gap := -(-spare // (gaps - index)))
            stream.write(text + letter(pad) * gap)
        stream.write(texts[-1])

    def recase(self, d: Directive) -> None:
        stream, self.stream = self.stream, (inner := StringOutputStream())
        inner.column = stream.column
        try:
            self.run(d.clauses[0])
        finally:
            self.stream, text = stream, inner.take()
            if d.colon == d.at:
                stream.write(recased(text, str.upper if d.at else str.lower))
            else:
                stream.write(capitalized(text, words=int(d.at)))


_CONTROLS: dict[str, Callable[..., None]] = {
    **dict.fromkeys("%~", _Formatter.repeat_mark),
    "&": _Formatter.fresh_line,
    "T": _Formatter.tabulate,
    "*": _Formatter.skip,
    "^": _Formatter.stop,
    "?": _Formatter.include,
    "[": _Formatter.choose,
    "{": _Formatter.iterate,
    "(": _Formatter.recase,
    "<": _Formatter.justify,
}


def _write(env: World, stream: OutputStream, control: Value, arguments: Sequence[Value]) -> None:
    _Formatter(env, stream, arguments).finish(parse(contents(control)))


def formatted(env: World, control: Value, arguments: Sequence[Value]) -> str:
    _write(env, stream := StringOutputStream(), control, arguments)
    return stream.take()


@function("FORMAT")
def format_(env: World, stream: Value, control: Value, *arguments: Value) -> Value:
    if stream is None:
        return string(formatted(env, control, arguments))
    _write(env, out(env, None if stream is T else stream), control, arguments)
    return None
