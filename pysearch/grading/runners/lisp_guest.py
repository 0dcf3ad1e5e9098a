"""A submission in Common Lisp. This is the only file of the grader that uses `lisp.common`."""

import gc
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from types import FrameType
from typing import Any

from lisp.common import (
    DepthError,
    Environment,
    InMemory,
    Quit,
    UnsupportedError,
    operator_names,
    place_of,
)
from lisp.errors import Error, LispError, ReadError
from lisp.reader.forms import Form
from lisp.reader.printer import show
from lisp.reader.source import Place, Source
from pysearch.grading.runners.guest.base import Failure, Guest, Reply, number
from pysearch.grading.runners.guest.limits import Limits, Spot
from pysearch.grading.submissions.solutions import Solution

TROUBLES = {UnsupportedError: "UNGRADED", DepthError: "RECURSION", ReadError: "UNREADABLE"}
# A value and a count in a dotted pair or a vector.
_TWO_INTEGERS = re.compile(r"#?\((-?\d{1,18}) (?:\. )?(-?\d{1,18})\)")


class LispGuest(Guest):
    """A program in a Lisp with no input, and with no files but the submission's own."""

    def __init__(self, solution: Solution, limits: Limits) -> None:
        super().__init__(limits)
        self._solution = solution
        self._lisp = Environment(
            output=self.sink,
            errors=self.sink,
            input=None,
            pair=False,
            find=self._find,
            write=InMemory(),
            seed=0,
            sleep=lambda seconds: None,
            depth=limits.depth,
            around=self._around,
        )

    def load_files(self) -> None:
        """Only a file that holds the pair has to parse."""
        for source in self._solution.helpers:
            self.top_level(partial(self._lisp.load, source), None)
        for source in self._solution.main:
            self._lisp.load(source)

    def names(self) -> tuple[list[str], list[str]]:
        variables = self._lisp.variables()
        return self._lisp.functions(), [name for name in variables if self._is_integer(name)]

    def _is_integer(self, name: str) -> bool:
        return bool(self._lisp.call("eval", [self._symbol("integerp"), self._symbol(name)]))

    def _symbol(self, name: str) -> object:
        package = ["KEYWORD"] if name.startswith(":") else []
        return self._lisp.call("intern", name.lstrip(":").upper(), *package)

    def _with_symbols(self, tree: Any) -> Any:
        """A string in a tree stands for a symbol."""
        if isinstance(tree, tuple):
            return [child if type(child) is int else self._with_symbols(child) for child in tree]
        return self._symbol(tree) if isinstance(tree, str) else tree

    def apply(self, function: str, arguments: Sequence[Any]) -> Reply:
        if "'" in repr(arguments):  # the quickest way to see that there is a string, which is rare
            arguments = [*map(self._with_symbols, arguments)]
        values = self._lisp.call_values(function, *arguments)
        result = values[0] if values else []
        if type(result) is list and len(result) == 2 and all(map(_is_small, result)):
            return Reply(result, "list", f"({result[0]} {result[1]})")  # the usual case
        text = _text(result)
        if isinstance(result, list) and result:
            return Reply([number(item) for item in result[:3]], "list", text)
        if len(values) > 1:
            return Reply([*map(number, values[:3])], "several", f"(values {_text(values)[1:]}")
        if found := _TWO_INTEGERS.fullmatch(text):
            return Reply([*map(int, found.groups())], "several", text)
        return Reply([number(result)], "single", text)

    def exchange(self, variable: str, value: Any) -> Any:
        before = self._lisp.call("symbol-value", self._symbol(variable))
        self._lisp.call("set", self._symbol(variable), value)
        return before

    def define(self, file: str, text: str) -> None:
        self._lisp.load(Source(text, file))

    def locate(self, frame: FrameType) -> Spot | None:
        return _spot(place_of(frame))

    def explain(self, error: BaseException) -> Failure:
        if isinstance(error, Quit):
            return Failure("QUIT", "it quits Lisp", self.spot_of(error))
        if isinstance(error, Error):
            return Failure(trouble_of(error), error.message[:1000], _spot(error.place))
        return Failure("UNGRADED", f"pysearch failed on it with {error!r}", self.spot_of(error))

    def _find(self, name: str, loader: Source | None) -> Source:
        if source := self._solution.find(name, loader.name if loader else ""):
            return source
        raise LispError(f"cannot find {name}: a submission can read only its own files")

    def _around(self, place: Place, form: Form, run: Callable[[], object]) -> None:
        line = place.source.text[place.offset : place.offset + 200].partition("\n")[0]
        self.top_level(run, _spot(place), line)


def trouble_of(error: Error) -> str:
    return next((TROUBLES[kind] for kind in TROUBLES if isinstance(error, kind)), "ERROR")


def _spot(place: Place | None) -> Spot | None:
    return place and (place.source.name, place.offset)


def _is_small(value: object) -> bool:
    return type(value) is int and value.bit_length() < 64


def _text(value: Any) -> str:
    """The start of a result, as Lisp prints it."""

    def pieces(value: Any) -> Iterator[str]:
        if isinstance(value, list) and value:
            for index, item in enumerate(value):
                yield " " if index else "("
                yield from pieces(item)
            yield ")"
        elif isinstance(value, str):
            yield f'"{value}"'
        else:
            yield "T" if value is True else "NIL" if value == [] else show(value)

    text = "".join(islice(pieces(value), 100))
    return text if len(text) <= 80 else f"{text[:77]}..."


def warm_up() -> None:
    """Do once, before any fork, what each submission's first call would have to."""
    text = "(defun maximin (tree) (dolist (x tree) (let* ((y x)) (when y (setf y (cond (y 1)))))))"
    guest = LispGuest(Solution.of(Source(text, "warm-up.lsp")), Limits())
    operator_names()  # which loads every topic of the library
    guest.load_files()
    guest.apply("maximin", [(1,)])
    gc.freeze()  # or a child's first collection would copy every page
