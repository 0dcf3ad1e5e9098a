"""A submission in a Lisp of its own: loading it, and calling its pair."""

import gc
import re
import textwrap
from collections.abc import Callable, Iterator
from itertools import islice
from traceback import walk_tb
from typing import Any

from lisp.common import DepthError, Environment, Quit, UnsupportedError, place_of
from lisp.errors import Error, LispError, ReadError
from lisp.reader.document import operator
from lisp.reader.forms import Form
from lisp.reader.printer import show
from lisp.reader.source import Place, Source, printable
from pysearch.grading.answers import FUNCTIONS, Fault, Outcome, Trouble, answer
from pysearch.grading.shapes import Tree
from pysearch.grading.submissions import Program

FLOOD = 100_000_000  # characters
MAX_WARNINGS = 100

# A value and a count in the wrong container: a dotted pair or a vector.
_TWO_INTEGERS = re.compile(r"#?\((-?\d{1,18}) (?:\. )?(-?\d{1,18})\)")

Statement = tuple[str, int]  # a top-level form: its file and its offset


class FloodError(Exception):
    """A program has printed more than anyone could mean to."""


class Sink:
    """An output stream that only counts."""

    total = 0
    recent = 0

    def write(self, text: str) -> None:
        self.total += len(text)
        self.recent += len(text)
        if self.total > FLOOD:
            raise FloodError

    def flush(self) -> None:
        pass


def located(trouble: Trouble, message: str, place: Place | None) -> Fault:
    """A fault whose text, which may be a student's, is one short and harmless line."""
    message = printable(textwrap.shorten(message[:1000], 300, placeholder=" ..."))
    if place is None:
        return Fault(trouble, message)
    file = printable(place.source.name)
    return Fault(trouble, message, file, place.line, place.column, place.excerpt())


def fault_of(error: Exception) -> Fault:
    """What an exception from a Lisp program means for its grade."""
    if isinstance(error, Error):
        kinds = {
            UnsupportedError: Trouble.UNGRADED,
            DepthError: Trouble.RECURSION,
            ReadError: Trouble.UNREADABLE,
        }
        trouble = next((kinds[kind] for kind in kinds if isinstance(error, kind)), Trouble.ERROR)
        return located(trouble, error.message, error.place)
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    place = place_of(frames[-1]) if frames else None
    if isinstance(error, Quit):
        return located(Trouble.ERROR, "it quits Lisp", place)
    if isinstance(error, MemoryError):
        return located(Trouble.MEMORY, "it asks for more memory than there is", place)
    if isinstance(error, FloodError):
        return located(Trouble.OUTPUT, f"it floods its output: over {FLOOD:,} characters", place)
    return located(Trouble.UNGRADED, f"pysearch failed on it with {error!r}", place)


def _fault_near(error: Exception, place: Place | None) -> Fault:
    """An error with no place of its own, such as too many arguments, takes this one."""
    fault = fault_of(error)
    return fault if fault.file else located(fault.trouble, fault.message, place)


class Guest:
    """A program in a fresh Lisp, which tells the grader of each top-level form that it starts."""

    def __init__(
        self, program: Program, depth: int, left_out: set[Statement], tell: Callable[[object], None]
    ) -> None:
        self.sink = Sink()
        self.place: Place | None = None  # of the top-level form, or the function, that is running
        self._definitions: dict[str, Place] = {}
        self._program = program
        self._left_out = left_out
        self._tell = tell
        self._warnings = 0
        self._lisp = Environment(
            output=self.sink,
            errors=self.sink,
            input=None,
            pair=False,
            find=self._find,
            seed=0,
            sleep=lambda seconds: None,
            depth=depth,
            around=self._around,
        )

    def load(self) -> Fault | None:
        """Load each file in turn. Only one that holds the pair has to parse."""
        for source in self._program.helpers:
            self._attempt(lambda source=source: self._lisp.load(source), None)  # type: ignore[misc]
        try:
            for source in self._program.solution:
                self._lisp.load(source)
        except Exception as error:
            return fault_of(error)
        self.sink.total = 0
        return None

    def call(self, function: str, tree: Tree, *window: int) -> Outcome:
        if not self._lisp.defines(function):
            return self._missing()
        self.sink.recent, self.place = 0, self._definitions.get(function)
        try:
            values = self._lisp.call_values(function, tree, *window)
        except Exception as error:
            return _fault_near(error, self.place)
        result = values[0] if values else []
        if isinstance(result, list):
            return answer(result[:3], True, lambda: _text(result))
        if len(values) > 1:
            return answer(values, False, lambda: f"(values {_text(values)[1:]}")
        text = _text(result)
        found = _TWO_INTEGERS.fullmatch(text)
        return answer([*map(int, found.groups())] if found else [result], False, lambda: text)

    def _missing(self) -> Fault:
        missing = [name for name in FUNCTIONS if not self._lisp.defines(name)]
        if place := self._definitions.get(missing[0]):
            why = "is malformed, or lies inside another for want of a )"
            return located(Trouble.MISSING, f"the DEFUN of {missing[0].upper()} {why}", place)
        message = f"there is no {' and no '.join(map(str.upper, missing))}"
        if others := [name.upper() for name in self._lisp.functions()]:
            message += f", only {', '.join(others)}"
        return located(Trouble.MISSING, message, None)

    def _find(self, name: str, loader: Source | None) -> Source:
        if source := self._program.find(name, loader.name if loader else ""):
            return source
        raise LispError(
            f"cannot load {name}: a submission can load only the files in its own folder"
        )

    def _around(self, place: Place, form: Form, run: Callable[[], object]) -> None:
        statement, self.place = (place.source.name, place.offset), place
        if operator(form) == "DEFUN":
            for inner in _calls(form):
                if operator(inner) == "DEFUN" and (name := operator(inner[1:])):
                    self._definitions[name.lower()] = Place(place.source, inner.start)
        if not (self._left_out and self._is_left_out(statement, form)):
            self._tell(("running", statement))
            self._attempt(run, place)

    def _is_left_out(self, statement: Statement, form: Form) -> bool:
        """Is this a form that had to be stopped, or a test call like it?"""
        called = {(operator(call) or "").lower() for call in _calls(form)}
        if called & {"defun", "defmacro"}:
            return False
        is_test = all(map(self._lisp.defines, FUNCTIONS)) and any(map(self._lisp.defines, called))
        return is_test or statement in self._left_out

    def _attempt(self, run: Callable[[], object], place: Place | None) -> None:
        """Turn an error into a warning."""
        self.sink.total = self.sink.recent = 0
        try:
            run()
        except Quit:
            pass
        except Exception as error:
            self._warnings += 1
            if self._warnings <= MAX_WARNINGS or isinstance(error, UnsupportedError):
                self._tell(("warning", _fault_near(error, place)))


def _calls(form: Form) -> Iterator[Form]:
    """Every list in a form, itself included."""
    pending = [form]
    while pending:
        if isinstance(form := pending.pop(), list):
            yield form
            pending += form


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
    return printable(text if len(text) <= 80 else f"{text[:77]}...")


def warm_up() -> None:
    """Do once, before any fork, what each submission's first call would have to."""
    text = "(defun maximin (tree) (dolist (x tree) (let* ((y x)) (when y (setf y (cond (y 1)))))))"
    guest = Guest(Program([], [Source(text)], {}), 10, set(), lambda message: None)
    guest.load()
    guest.call("maximin", (1,))
    gc.freeze()  # or a child's first collection would copy every page
