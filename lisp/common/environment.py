"""A Lisp for Python programs to embed: what it may reach, and the ways in."""

import math
import os
import re
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any, TextIO, TypeAlias, TypeVar

from lisp.common import conversion
from lisp.common.compiler import backtrace
from lisp.common.compiler.errors import FAULTS
from lisp.common.compiler.evaluation import evaluate
from lisp.common.compiler.image import Image
from lisp.common.compiler.nodes import Origin
from lisp.common.library.output import shown
from lisp.common.library.pathnames import Pathname
from lisp.common.library.random_numbers import RandomState
from lisp.common.library.reading import READTABLE, Features, Readtable, readtable, to_data
from lisp.common.runtime import files, numeric, watchdog
from lisp.common.runtime.calls import Function, named
from lisp.common.runtime.data import Symbol, T, Value, from_items, intern, keyword, string
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.recursion_limit import RecursionLimit, on_a_long_stack
from lisp.common.runtime.streams import InputStream, OutputStream, Writer
from lisp.common.runtime.world import PACKAGE, Definition
from lisp.errors import ReadError
from lisp.reader.document import operator, read_document
from lisp.reader.forms import Form
from lisp.reader.parser import FEATURES, Read, read
from lisp.reader.source import Place, Source

Result = TypeVar("Result")
Around: TypeAlias = Callable[[Place, Form, Callable[[], object]], object]

DEPTH = 100_000
MAX_NESTED_LOADS = 50
PAIR = ("maximin", "minimax")
NO_PAIR = (
    "; pysearch's own MAXIMIN and MINIMAX are left out, so as not to answer for yours"
    " (--pair, or pair=True in Python, brings them back)"
)
_DEFINES_FUNCTION = re.compile(r"\(\s*def(un|method|generic)\s", re.IGNORECASE)


def _stream(writer: Callable[[], Writer]) -> OutputStream:
    """The writer is looked up each time, so that a redirection of `sys.stdout` is followed."""
    return OutputStream(
        lambda text: writer().write(text), lambda: getattr(writer(), "flush", bool)()
    )


class Environment(Image):
    """One Lisp image, sharing nothing with any other.

    - `output` and `errors` take what it writes, and `input` is what it reads, if anything.
    - `pair` predefines MAXIMIN and MINIMAX. By default they are there until a file defines a
      function, or anything defines one of the two.
    - `find` finds the files that it reads: `anywhere`, `within(folder)`, or None for none.
    - `open` lets it open streams on those. So does `write`, which is where it may write files: a
      folder, or `InMemory()`.
    - `arguments` are the strings in *ARGS*.
    - `seed` starts RANDOM, and `sleep` stands for SLEEP.
    - Recursion can go at least `depth` calls deep.
    - `around(place, form, run)` is given each top-level form of a file, to run or not.
    """

    def __init__(
        self,
        *,
        output: Writer | None = None,
        errors: Writer | None = None,
        input: TextIO | None = None,
        pair: bool | None = None,
        find: files.Finder | None = files.anywhere,
        open: bool = False,
        write: str | os.PathLike[str] | files.Store | None = None,
        arguments: Sequence[str] = (),
        seed: int | None = None,
        sleep: Callable[[float], object] = time.sleep,
        depth: int = DEPTH,
        around: Around = lambda place, form, run: run(),
    ) -> None:
        super().__init__()
        self.find, self.sleep, self.seed = find, sleep, seed
        if write is not None:
            self.store = write if isinstance(write, files.Store) else files.Folder(write)
        elif open:
            self.store = files.Store()
        self._around, self._limit = around, RecursionLimit(depth)
        self._watchdog = watchdog.Watchdog(self.globals) if depth > watchdog.VERY_DEEP else None
        self.output = _stream(lambda: output or sys.stdout)
        self.errors = _stream(lambda: errors or sys.stderr)
        self._predefine(
            InputStream(next_line=input.readline) if input else InputStream(), arguments
        )
        self.loaded: set[str] = set()  # the names of the sources
        self.pair = pair
        for name in PAIR if pair is not False else ():
            self.globals[intern(name.upper()).function_id] = conversion.searcher(name)

    def _predefine(self, input: InputStream, arguments: Sequence[str]) -> None:
        unset = """*PRINT-PRETTY* *PRINT-RIGHT-MARGIN* *PRINT-CIRCLE* *PRINT-LENGTH* *PRINT-LEVEL*
            *LOAD-VERBOSE* *LOAD-PATHNAME* *LOAD-TRUENAME* *COMPILE-FILE-PATHNAME*
            *COMPILE-FILE-TRUENAME* *TRACE-INDENT* * ** ***"""
        variables = {
            **dict.fromkeys(unset.split()),
            **dict.fromkeys(["*STANDARD-OUTPUT*", "*TRACE-OUTPUT*"], self.output),
            **dict.fromkeys(["*TERMINAL-IO*", "*QUERY-IO*", "*DEBUG-IO*"], self.output),
            "*ERROR-OUTPUT*": self.errors,
            "*STANDARD-INPUT*": input,
            "*PRINT-BASE*": 10,
            "*PRINT-CASE*": keyword("UPCASE"),
            "*PRINT-ESCAPE*": T,
            "*PACKAGE*": self.packages.user,
            "*FEATURES*": from_items([*map(keyword, FEATURES)]),
            "*READTABLE*": Readtable(),
            "*DEFAULT-PATHNAME-DEFAULTS*": Pathname(),
            "*ARGS*": from_items([*map(string, arguments)]),
            "*RANDOM-STATE*": RandomState(self.seed or 0),
            "*GENSYM-COUNTER*": 1,
            "PI": numeric.Double(math.pi),  # a variable in CLISP, which beginners often define
        }
        for name, value in (variables | numeric.CONSTANTS).items():
            self.globals[intern(name).value_id] = value
            (self.specials if name in variables else self.constants).add(intern(name))

    # The predefined pair

    def define(self, symbol: Symbol, meaning: Definition | Function) -> None:
        is_traced = meaning in self.table("traced").get(symbol, ())
        if (self.loading or symbol.name.lower() in PAIR) and not is_traced:
            self.drop_pair()
        super().define(symbol, meaning)

    def drop_pair(self) -> None:
        """Take away the predefined pair, unless it was asked for."""
        if self.pair is None:
            self.pair = False
            for symbol in [intern(name.upper()) for name in PAIR]:
                self.undefine(symbol)
                self.absences[symbol] = NO_PAIR

    def _look_ahead(self, source: Source, document: bool) -> None:
        """Drop the pair before a file runs, if it is going to define a function."""
        if self.pair is None and _DEFINES_FUNCTION.search(source.text):
            try:
                with warnings.catch_warnings(action="ignore"):
                    kinds = {operator(found.form) for found in self._forms(source, document)}
            except ReadError:
                kinds = {"DEFUN"}
            if kinds & {"DEFUN", "DEFMETHOD", "DEFGENERIC"}:
                self.drop_pair()

    # Running

    def enter(self, run: Callable[[], Result], place: Place | None = None) -> Result:
        """Run some Lisp, with room to recurse, and with its errors put in Lisp's terms."""
        with self._limit, self._watchdog.watching() if self._watchdog else nullcontext():
            try:
                try:
                    return run()
                finally:
                    for stream in [*self.unsaved] if not self.loading else ():
                        stream.flush()
            except FAULTS as error:
                failure = backtrace.explained(error, self, place)
        raise failure

    def _forms(self, source: Source, document: bool) -> Iterable[Read]:
        return read_document(source) if document else read(source, features=Features(self))

    def load(self, source: Source, document: bool = False) -> None:
        """Evaluate each form of a source, or just the definitions of a `document` with prose."""
        if len(self.loading) >= MAX_NESTED_LOADS:
            raise ProgramError("LOAD is nested too deeply; does a file load itself?")
        self._look_ahead(source, document)
        self.loaded.add(source.name)

        def run_forms() -> None:
            self.loading.append(source)
            try:
                for found in self._forms(source, document):
                    place = Place(source, found.start)
                    self._around(place, found.form, partial(self._run, found, place))
            finally:
                self.last_loaded = self.loading.pop()

        bindings = {name: self.value(name) for name in (PACKAGE, READTABLE)}
        bindings[intern("*LOAD-PATHNAME*")] = Pathname.parse(source.name)
        bindings[intern("*LOAD-TRUENAME*")] = Pathname.parse(os.path.realpath(source.name))
        try:
            self.call_with(bindings, run_forms)
        finally:
            if self.unsaved:
                self.enter(bool)

    def load_all(self, sources: Sequence[tuple[Source, bool]]) -> None:
        """Load some sources in order, each with whether it is a document."""
        for source, document in sources:
            self._look_ahead(source, document)
        for source, document in sources:
            self.load(source, document)

    def load_file(self, path: str | os.PathLike[str]) -> None:
        """Load a Lisp file, or the definitions in a handout."""
        self.load(Source.open(path), files.is_document(path))

    def _run(self, found: Read, place: Place) -> Sequence[Value]:
        def run() -> Value:
            readtable(self).check(place.source.text[found.start : found.end])
            form = to_data(self, found.form, place.source, self.origins)
            return evaluate(self, form, Origin(place))

        return self.enter(lambda: on_a_long_stack(lambda: self.receive(run)), place)

    def answers(self, source: Source) -> Iterator[list[str]]:
        """Evaluate each form as a listener does, and give its values as PRIN1 would."""
        for found in self._forms(source, document=False):
            results = self._run(found, place := Place(source, found.start))
            recent = results[0] if results else None
            for name in "*", "**", "***":
                recent = self.bind(intern(name).value_id, recent)
            yield [self.enter(partial(shown, self, value), place) for value in results]

    # Calling, with Python's data

    def call(self, name: str, *arguments: Any) -> Any:
        """Call a function by name, with Python's data in and out."""
        return (self.call_values(name, *arguments) or [[]])[0]

    def call_values(self, name: str, *arguments: Any) -> list[Any]:
        """The same as `call`, for all of the function's values."""
        return self.apply(self.symbol(name.upper()), arguments)

    def apply(self, function: Value, arguments: Sequence[object]) -> list[Any]:
        with self._limit:
            converted = [conversion.to_lisp(argument, self) for argument in arguments]

        def call() -> list[Any]:
            results = self.receive(self.function(function), converted)
            return [conversion.to_python(value, self) for value in results]

        return self.enter(call)

    def provide(self, name: str, f: Callable[..., object]) -> None:
        """Let programs call a Python function, until they define one of the same name."""
        symbol = self.package.intern(name.upper())
        self.globals[symbol.function_id] = named(symbol.name, conversion.to_lisp(f, self))

    def defines(self, name: str) -> bool:
        """Has the program defined a function of this name?"""
        return self.symbol(name.upper()) in self.defined

    def functions(self) -> list[str]:
        """The names of the program's own functions, in lower case."""
        return [symbol.name.lower() for symbol in self.defined if _has_name(symbol)]

    def variables(self) -> list[str]:
        """The names of the global variables and constants that the program has set."""
        own = [symbol for symbol in self.assigned if _has_name(symbol)]
        return sorted(symbol.name.lower() for symbol in own if self.is_bound(symbol))


def _has_name(symbol: Symbol) -> bool:
    return symbol.package not in ("#", "SYSTEM")
