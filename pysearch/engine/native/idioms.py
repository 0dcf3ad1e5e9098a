"""Everyday Python that Numba refuses: `return []`, `any`, `all`, `reversed`, and generators."""

import ast
import linecache
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from numba import njit, types
from numba.core import ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions, mk_unique_var
from numba.core.untyped_passes import InlineClosureLikes
from numba.extending import overload


@njit(forceinline=True)
def no_integers() -> list[int]:
    return [0 for _ in range(0)]


@register_pass(mutates_CFG=False, analysis_only=False)
class TypeEmptyLists(FunctionPass):  # type: ignore[misc]
    """Numba types `[]` by what is added to it. If nothing ever is, it is a list of integers."""

    _name = "type_empty_lists"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        blocks = state.func_ir.blocks.values()
        assignments = [each for block in blocks for each in block.find_insts(ir.Assign)]
        for block in blocks:
            for assignment in list(block.find_insts(ir.Assign)):
                value, place = assignment.value, assignment.loc
                empty = getattr(value, "op", None) == "build_list" and not value.items
                if empty and not grows(assignment.target.name, assignments):
                    maker = ir.Var(block.scope, mk_unique_var("$no_integers"), place)
                    loading = ir.Assign(ir.Global("no_integers", no_integers, place), maker, place)
                    block.body.insert(block.body.index(assignment), loading)
                    assignment.value = ir.Expr.call(maker, (), (), place)
        state.func_ir._definitions = build_definitions(state.func_ir.blocks)
        return True


def grows(name: str, assignments: list[Any]) -> bool:
    """Whether a method of a list is used, under any of the list's names."""
    names, known = {name}, 0
    while known < len(names):
        known = len(names)
        names |= {
            each.target.name
            for each in assignments
            if isinstance(each.value, ir.Var) and each.value.name in names
        }
    return any(
        getattr(each.value, "op", None) == "getattr" and each.value.value.name in names
        for each in assignments
    )


class Pipeline(CompilerBase):  # type: ignore[misc]
    """Numba's usual passes, and the one above."""

    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(TypeEmptyLists, InlineClosureLikes)
        passes.finalize()
        return [passes]


def any_of(items: Any) -> bool:
    for item in items:  # noqa: SIM110 (this is what `any` becomes)
        if item:
            return True
    return False


def all_of(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def reversed_range(items: Any) -> range:
    return range(items.start + (len(items) - 1) * items.step, items.start - items.step, -items.step)


@overload(reversed, strict=False)
def backwards(items: Any) -> Any:
    return reversed_range if isinstance(items, types.RangeType) else lambda items: items[::-1]


overload(any, strict=False)(lambda items: any_of)
overload(all, strict=False)(lambda items: all_of)


class Listing(ast.NodeTransformer):
    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        self.generic_visit(node)
        return ast.copy_location(ast.ListComp(node.elt, node.generators), node)


def without_generators(function: FunctionType) -> CodeType:
    """A function's code with lists for generator expressions, if its source is still at hand."""
    code = function.__code__
    if not any(part.co_name == "<genexpr>" for part in parts_of(code)):
        return code
    file = code.co_filename
    try:
        tree = ast.parse("".join(linecache.getlines(file, function.__globals__)))
    except SyntaxError:
        return code
    old, new = (
        [part for part in parts_of(whole) if part.co_qualname == code.co_qualname]
        for whole in (compile(tree, file, "exec"), compile(Listing().visit(tree), file, "exec"))
    )
    for before, after in zip(old, new, strict=False):
        if essence(before) == essence(code) and after.co_freevars == code.co_freevars:
            return after
    return code


def parts_of(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from parts_of(constant)


def essence(code: CodeType) -> Any:
    """What code does, so that a file edited since it was imported is not taken for its source."""
    constants = [essence(each) if isinstance(each, CodeType) else each for each in code.co_consts]
    return code.co_code, code.co_names, constants
