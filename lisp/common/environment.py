"""A Lisp for Python programs to embed: what it may reach, and the ways in."""

import math
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any, TextIO, TypeAlias, TypeVar

from lisp.common import backtrace, conversion, files, numeric, watchdog
from lisp.common.calls import receive, spread, transparent
from lisp.common.data import Symbol, Value, intern
from lisp.common.errors import ProgramError
from lisp.common.library.output import SETTINGS, shown
from lisp.common.reading import Origin, to_data
from lisp.common.room import Room, on_a_long_stack
from lisp.common.streams import InputStream, OutputStream, Writer
from lisp.common.world import World
from lisp.reader.document import read_document
from lisp.reader.forms import Form
from lisp.reader.parser import read
from lisp.reader.source import Place, Source

Result = TypeVar("Result")
Around: TypeAlias = Callable[[Place, Form, Callable[[], object]], object]

DEPTH = 100_000
MAX_NESTED_LOADS = 50


def _stream(writer: Callable[[], Writer]) -> OutputStream:
    """The writer is looked up each time, so that a redirection of `sys.stdout` is followed."""
    return OutputStream(
        lambda text: writer().write(text), lambda: getattr(writer(), "flush", bool)()
    )


class Environment(World):
    """One Lisp image, sharing nothing with any other.

    - `output` and `errors` take what it writes, and `input` is what it reads, if anything.
    - `pair` predefines MAXIMIN and MINIMAX.
    - `find` finds the files for LOAD: `anywhere`, `within(folder)`, or None for none.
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
        pair: bool = True,
        find: files.Finder | None = files.anywhere,
        seed: int | None = None,
        sleep: Callable[[float], object] = time.sleep,
        depth: int = DEPTH,
        around: Around = lambda place, form, run: run(),
    ) -> None:
        super().__init__()
        self.find, self.sleep = find, sleep
        self._around, self._room = around, Room(depth)
        self._needs_watching = depth > watchdog.VERY_DEEP
        self.output = _stream(lambda: output or sys.stdout)
        self.errors = _stream(lambda: errors or sys.stderr)
        self.entropy.seed(seed)
        self.loading: list[Source] = []
        self.traced: dict[Symbol, Any] = {}
        self.trace_level = 0
        self._predefine(InputStream(next_line=input.readline) if input else InputStream())
        if pair:
            for name in "maximin", "minimax":
                self.globals[intern(name.upper()).function_id] = conversion.searcher(name)

    def _predefine(self, input: InputStream) -> None:
        variables = {
            **dict.fromkeys(["*STANDARD-OUTPUT*", "*TRACE-OUTPUT*"], self.output),
            **dict.fromkeys(["*TERMINAL-IO*", "*QUERY-IO*", "*DEBUG-IO*"], self.output),
            **dict.fromkeys(["*PRINT-PRETTY*", "*LOAD-VERBOSE*", "*PRINT-RIGHT-MARGIN*"]),
            **{symbol.name: usual for symbol, usual in SETTINGS.items()},
            "*ERROR-OUTPUT*": self.errors,
            "*STANDARD-INPUT*": input,
            "*RANDOM-STATE*": Random(self.entropy.getrandbits(64)),
            "*GENSYM-COUNTER*": 1,
            "PI": numeric.Double(math.pi),  # a variable in CLISP, which beginners often define
        }
        for name, value in (variables | numeric.CONSTANTS).items():
            self.globals[intern(name).value_id] = value
            (self.specials if name in variables else self.constants).add(intern(name))

    def enter(self, run: Callable[[], Result], place: Place | None = None) -> Result:
        """Run some Lisp, with room to recurse, and with its errors put in Lisp's terms."""
        with self._room:
            try:
                return watchdog.watched(run) if self._needs_watching else run()
            except backtrace.FAULTS as error:
                failure = backtrace.explained(error, self, place)
        raise failure

    def load(self, source: Source, document: bool = False) -> None:
        """Evaluate each form of a source, or just the definitions of a `document` with prose."""
        if len(self.loading) >= MAX_NESTED_LOADS:
            raise ProgramError("LOAD is nested too deeply; does a file load itself?")
        self.loading.append(source)
        try:
            for form, start, _ in read_document(source) if document else read(source):
                place = Place(source, start)
                self._around(place, form, partial(self._run, form, place))
        finally:
            self.loading.pop()

    def load_file(self, path: str | os.PathLike[str]) -> None:
        """Load a Lisp file, or the definitions in a handout."""
        self.load(Source.open(path), files.is_document(path))

    def _run(self, form: Form, place: Place) -> Sequence[Value]:
        @transparent
        def evaluate() -> Value:
            return self.evaluate(to_data(form, place.source, self.origins), Origin(place))

        return self.enter(lambda: on_a_long_stack(lambda: receive(evaluate)), place)

    def answers(self, source: Source) -> Iterator[list[str]]:
        """Evaluate each form as a listener does, and give its values as PRIN1 would."""
        for form, start, _ in read(source):
            results = self._run(form, place := Place(source, start))
            self.globals[intern("*").value_id] = results[0] if results else None
            yield [self.enter(partial(shown, self, value), place) for value in results]

    def call(self, name: str, *arguments: Any) -> Any:
        """Call a function by name, with Python's data in and out."""
        return (self.call_values(name, *arguments) or [[]])[0]

    def call_values(self, name: str, *arguments: Any) -> list[Any]:
        """The same as `call`, for all of the function's values."""
        return self.apply(intern(name.upper()), arguments)

    def apply(self, function: Value, arguments: Sequence[Any]) -> list[Any]:
        with self._room:
            converted = [conversion.to_lisp(argument, self) for argument in arguments]

        @transparent
        def call() -> Value:
            return spread(self.function(function), converted)

        return self.enter(lambda: [conversion.to_python(value, self) for value in receive(call)])

    def defines(self, name: str) -> bool:
        """Has the program defined a function of this name?"""
        return intern(name.upper()) in self.defined

    def functions(self) -> list[str]:
        """The names of the program's own functions, in lower case."""
        return [symbol.name.lower() for symbol in self.defined if symbol.package is None]

    def variables(self) -> list[str]:
        """The names of the global variables and constants that the program has set."""
        own = [symbol for symbol in self.assigned if symbol.package is None]
        return sorted(symbol.name.lower() for symbol in own if self.is_bound(symbol))
