"""Finds the syntax tree of a function, and makes sure that it is the code that Python runs."""

import __future__

import ast
import copy
import inspect
import linecache
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType
from typing import NamedTuple

Definition = ast.FunctionDef | ast.Lambda


class Found(NamedTuple):
    node: Definition
    class_name: str  # of the class whose body it stands in, for private names; or ""


def find(function: FunctionType, trusted: bool) -> Found | None:
    """The definition of a function, unless its source is lost or has been edited since."""
    code = function.__code__
    for text in _texts(function):
        module = _parse(text, code.co_filename, function.__module__)
        if module is None:
            continue
        candidates = module.definitions.get((code.co_name, code.co_firstlineno), [])
        if len(candidates) > 1:
            candidates = _around(code, candidates)
        if len(candidates) == 1:
            found, statement = candidates[0]
            if trusted or _compiles_to(code, module.tree, statement):
                return found
    return None


def _texts(function: FunctionType) -> Iterator[str]:
    """The texts from which a function may have come, the likeliest first."""
    name = function.__code__.co_filename
    yield "".join(linecache.getlines(name, function.__globals__))
    linecache.checkcache(name)  # the file may have been edited and loaded again
    yield "".join(linecache.getlines(name, function.__globals__))
    with suppress(OSError, TypeError):  # the REPL's, from Python 3.13
        yield "".join(inspect.findsource(function.__code__)[0])
    if name == "<string>" and "-c" in sys.orig_argv[:-1]:
        yield sys.orig_argv[sys.orig_argv.index("-c") + 1]


Candidate = tuple[Found, ast.stmt]  # with the statement at the top level that holds it


class Module(NamedTuple):
    tree: ast.Module
    definitions: dict[tuple[str, int], list[Candidate]]  # by name and first line


@lru_cache(maxsize=64)
def _parse(text: str, filename: str, module_name: str) -> Module | None:
    try:
        tree = (
            _parse_hy(text, filename, module_name) if filename.endswith(".hy") else ast.parse(text)
        )
    except (SyntaxError, ValueError):
        return None
    definitions: dict[tuple[str, int], list[Candidate]] = {}
    pending: list[tuple[ast.AST, str, ast.stmt]] = [(top, "", top) for top in tree.body]
    while pending:
        node, class_name, top = pending.pop()
        if isinstance(node, ast.FunctionDef):
            key = node.name, (node.decorator_list[0] if node.decorator_list else node).lineno
            definitions.setdefault(key, []).append((Found(node, class_name), top))
        elif isinstance(node, ast.Lambda):
            key = "<lambda>", node.lineno
            definitions.setdefault(key, []).append((Found(node, class_name), top))
        elif isinstance(node, ast.ClassDef):
            class_name = node.name
        pending += [(child, class_name, top) for child in ast.iter_child_nodes(node)]
    return Module(tree, definitions)


def _parse_hy(text: str, filename: str, module_name: str) -> ast.Module:
    import hy
    from hy.compiler import hy_compile

    forms = hy.read_many(text, filename, skip_shebang=True)
    module = sys.modules.get(module_name) or type(sys)(module_name)
    tree: ast.Module = hy_compile(forms, module, filename=filename, source=text)
    return tree


def _around(code: CodeType, candidates: list[Candidate]) -> list[Candidate]:
    """Of several definitions on one line, the innermost that holds all of the code."""
    spans = [
        ((line, column), (end_line, end_column))
        for line, end_line, column, end_column in code.co_positions()
        if line and end_line and column is not None and end_column
    ]

    def holds(node: Definition) -> bool:
        inner = node.body if isinstance(node, ast.Lambda) else node
        start, end = (inner.lineno, inner.col_offset), (inner.end_lineno, inner.end_col_offset)
        return all(start <= first and last <= end for first, last in spans)

    holding = [each for each in candidates if spans and holds(each[0].node)]
    return sorted(holding, key=lambda each: each[0].node.col_offset)[-1:]


def _compiles_to(code: CodeType, tree: ast.Module, statement: ast.stmt) -> bool:
    """Whether compiling the source gives this code. A notebook compiles each statement alone."""
    flags = code.co_flags & __future__.annotations.compiler_flag
    wanted = code.co_firstlineno, _meaning(code)
    return wanted in _meanings(tree, flags) or wanted in _meanings(statement, flags)


@lru_cache(maxsize=64)
def _meanings(tree: ast.Module | ast.stmt, flags: int) -> set[tuple[int, object]]:
    module = tree if isinstance(tree, ast.Module) else ast.Module([copy.copy(tree)], [])
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    try:
        with warnings.catch_warnings(action="ignore"):
            pending = [compile(module, "<rules>", "exec", flags, dont_inherit=True)]
    except SyntaxError:
        return set()
    for code in pending:
        pending += [each for each in code.co_consts if isinstance(each, CodeType)]
    return {(code.co_firstlineno, _meaning(code)) for code in pending}


def _meaning(value: object) -> object:
    """What a code object does, without where it came from."""
    if isinstance(value, CodeType):
        names = value.co_names, value.co_varnames, value.co_freevars
        counts = value.co_argcount, value.co_posonlyargcount, value.co_kwonlyargcount
        return value.co_name, value.co_code, names, counts, tuple(map(_meaning, value.co_consts))
    return frozenset(map(repr, value)) if isinstance(value, frozenset) else repr(value)
