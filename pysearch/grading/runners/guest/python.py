"""A submission in Python or Hy. Its files stay in memory, and import each other from there."""

import __future__

import ast
import io
import os
import re
import reprlib
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from importlib.machinery import ModuleSpec
from itertools import accumulate
from types import FrameType, FunctionType, ModuleType
from typing import Any

from .base import Failure, Guest, Reply, number
from .limits import Limits, Spot

FORBIDDEN = ("pysearch", "lisp")  # which hold a solution
OWN_FRAMES = 200


def as_lists(value: Any) -> Any:
    """A fresh copy of an argument, so that a solution may spoil it."""
    if isinstance(value, tuple | list):
        return [item if type(item) is int else as_lists(item) for item in value]
    return value


def reply_to(result: Any) -> Reply:
    """What a Python function's result holds."""
    result = result.tolist() if hasattr(result, "tolist") else result  # NumPy's
    text = reprlib.repr(result)
    if isinstance(result, list | tuple):
        return Reply([number(item) for item in result[:3]], "list", text)
    if isinstance(result, dict) and len(result) == 2:
        return Reply([number(item) for item in result.values()], "several", text)
    return Reply([number(result)], "single", text)


def failure_of(error: BaseException, spot: Spot | None) -> Failure:
    if isinstance(error, RecursionError):
        return Failure("RECURSION", "it recurses without end", spot)
    return Failure("ERROR", f"{type(error).__name__}: {str(error)[:1000]}", spot)


class PythonGuest(Guest):
    """`files` holds every file's text by its name, and `main` names those to load."""

    def __init__(self, files: Mapping[str, str], main: Sequence[str], limits: Limits) -> None:
        super().__init__(limits)
        self._files, self._main = files, main
        self._modules: dict[str, ModuleType] = {}
        self._lines: dict[str, list[int]] = {}

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Give the program its own input, output, imports and depth, and then restore Python's."""
        saved = sys.stdin, time.sleep, sys.getrecursionlimit()
        sys.stdin, time.sleep = io.StringIO(), lambda seconds: None
        sys.setrecursionlimit(self.limits.depth + OWN_FRAMES)
        sys.meta_path.insert(0, self)
        sink: Any = self.sink
        try:
            with redirect_stdout(sink), redirect_stderr(sink), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                yield
        finally:
            sys.meta_path.remove(self)
            sys.stdin, time.sleep = saved[:2]
            sys.setrecursionlimit(saved[2])
            for module in self._modules.values():
                sys.modules.pop(module.__name__, None)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        """Python's hook for imports. `helpers-1.py` is Canvas's name for a second `helpers.py`."""
        package = name.partition(".")[0]
        if package in FORBIDDEN or package in sys.stdlib_module_names or path:
            return None
        loader: Any = self
        tail = re.escape(name.replace(".", "/"))
        for ending in r"\.[ph]y", r"-\d+\.[ph]y", r"/__init__\.[ph]y":
            for file in sorted(self._files, key=len):
                if re.fullmatch(f"(.*/)?{tail}{ending}", file):
                    return ModuleSpec(name, loader, origin=file, is_package="/" in ending)
        is_folder = any(re.match(f"(.*/)?{tail}/", file) for file in self._files)
        return ModuleSpec(name, None, is_package=True) if is_folder else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        self._run_file(module.__spec__.origin, module)

    def load_files(self) -> None:
        for index, file in enumerate(self._main):
            name = os.path.splitext(os.path.basename(file))[0]
            if name in sys.stdlib_module_names or name in sys.modules:
                name = f"submission{index}"
            if file not in self._modules:
                module = sys.modules[name] = ModuleType(name)
                self._run_file(file, module)

    def _run_file(self, file: str, module: ModuleType) -> None:
        """Run a statement at a time, so that a failed test call does not end the loading."""
        self._modules[file], module.__file__ = module, file
        text = self._files[file]
        lines = text.split("\n")
        self._lines[file] = [0, *accumulate(len(line) + 1 for line in lines)]
        for line, run in self._statements(text, file, module):
            self.top_level(run, self._spot(file, line), lines[line - 1])

    def _statements(
        self, text: str, file: str, module: ModuleType
    ) -> Iterator[tuple[int, Callable[[], None]]]:
        # Bytes that were not UTF-8 are nearly always in a comment, where Python need not see them.
        text = text.encode(errors="replace").decode()
        if file.lower().endswith(".hy"):
            import hy

            self.timer.start(self.limits.seconds)  # Hy's own start is not the student's to pay for
            for form in hy.read_many(text, file):
                yield form.start_line, partial(_run_hy, form, file, module)
            return
        tree = ast.parse(text, file)
        flags = compile(tree, file, "exec").co_flags & __future__.annotations.compiler_flag
        for statement in tree.body:
            code = compile(ast.Module([statement], []), file, "exec", flags)
            yield statement.lineno, partial(exec, code, vars(module))

    def _globals(self) -> dict[str, ModuleType]:
        """The module that holds each global name. A main file's names come before a helper's."""
        files = sorted(self._modules, key=lambda file: file in self._main)
        modules = [self._modules[file] for file in files]
        return {name: module for module in modules for name in vars(module) if name[:2] != "__"}

    def names(self) -> tuple[list[str], list[str]]:
        self._homes = {_unmangled(name): (home, name) for name, home in self._globals().items()}
        found = {name: getattr(*home) for name, home in self._homes.items()}
        return (
            [name for name, value in found.items() if self._is_own_function(value)],
            [name for name, value in found.items() if type(value) is int],
        )

    def _is_own_function(self, value: object) -> bool:
        if isinstance(value, FunctionType) and not hasattr(value, "__wrapped__"):
            return value.__code__.co_filename in self._files
        is_borrowed = str(getattr(value, "__module__", "")).partition(".")[0] in FORBIDDEN
        return callable(value) and not isinstance(value, type) and not is_borrowed

    def apply(self, function: str, arguments: Sequence[Any]) -> Reply:
        return reply_to(getattr(*self._homes[function])(*as_lists(arguments)))

    def exchange(self, variable: str, value: Any) -> Any:
        before = getattr(*self._homes[variable])
        setattr(*self._homes[variable], value)
        return before

    def define(self, file: str, text: str) -> None:
        for _, run in self._statements(text, file, self._modules[file]):
            run()

    def locate(self, frame: FrameType) -> Spot | None:
        return self._spot(frame.f_code.co_filename, frame.f_lineno)

    def _spot(self, file: str | None, line: int | None, column: int | None = None) -> Spot | None:
        """A column of a line, by default that of its first word."""
        if not (file and line and line < len(self._lines.get(file, ()))):
            return None
        start, end = self._lines[file][line - 1 : line + 1]
        text = self._files[file][start : end - 1]
        indent = len(text) - len(text.lstrip())
        return file, start + (min(column - 1, len(text)) if column else indent)

    def explain(self, error: BaseException) -> Failure:
        if isinstance(error, SyntaxError) and error.filename in self._files:
            spot = self._spot(error.filename, error.lineno, error.offset)
            return Failure("UNREADABLE", error.msg, spot)
        spot = self.spot_of(error)
        if isinstance(error, SystemExit):
            return Failure("QUIT", "it exits", spot)
        if isinstance(error, ModuleNotFoundError) and error.name not in FORBIDDEN:
            message = f"it imports {error.name}, which is not among its files or the grader's"
            return Failure("UNGRADED", message, spot)
        return failure_of(error, spot)


def _run_hy(form: object, file: str, module: ModuleType) -> None:
    from hy.compiler import hy_compile

    exec(compile(hy_compile(form, module, filename=file), file, "exec"), vars(module))


def _unmangled(name: str) -> str:
    """Hy spells `*count*` as `hyx_XasteriskXcountXasteriskX`."""
    hy = sys.modules.get("hy")
    return str(hy.unmangle(name)) if hy and name.startswith("hyx_") else name
