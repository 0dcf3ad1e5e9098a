"""A function's source is found wherever Python keeps it, and only if it is what Python runs."""

import ast
import linecache
import runpy

import hy
import pytest

from pysearch.compiler.frontend.source import find
from tests.compiler.calling import compile_function


def found(function):
    result = find(function, trusted=False)
    return result and ast.unparse(result.node)


def test_lambdas_on_one_line_are_told_apart():
    first, second = lambda x: x + 1, lambda x: lambda y: x * y
    assert [*map(found, (first, second, second(1)))] == [
        "lambda x: x + 1",
        "lambda x: lambda y: x * y",
        "lambda y: x * y",
    ]


def test_a_notebook_compiles_each_statement_of_a_cell_alone(monkeypatch):
    text, name = "import math\ndef root(x):\n    return math.sqrt(x)\n", "<cell 1>"
    monkeypatch.setitem(linecache.cache, name, (len(text), None, text.splitlines(True), name))
    namespace = {}
    for statement in ast.parse(text).body:
        exec(compile(ast.Module([statement], []), name, "exec"), namespace)
    assert found(namespace["root"]) == "def root(x):\n    return math.sqrt(x)"


@pytest.mark.parametrize(
    ("name", "text"),
    [("game.py", "def f(x):\n    return x + {}"), ("game.hy", "(defn f [x] (+ x {}))")],
)
def test_an_edited_file_is_not_taken_for_the_code_that_was_loaded(tmp_path, name, text):
    path = tmp_path / name
    path.write_text(text.format(1))
    old = runpy.run_path(str(path))["f"]
    assert found(old).endswith("return x + 1")
    path.write_text(text.format(1.0))
    assert found(runpy.run_path(str(path))["f"]).endswith("return x + 1.0")
    assert found(old) is None


def test_what_has_no_source_is_not_found():
    assert found(eval("lambda: 1")) is None


def test_a_keyword_of_hy_is_a_literal(tmp_path):
    (path := tmp_path / "game.hy").write_text("(defn f [x] (get {:left :a :right :b} x))")
    compiled = compile_function(runpy.run_path(str(path))["f"], [(hy.models.Keyword("left"),)])
    assert compiled(hy.models.Keyword("right")) == hy.models.Keyword("b")
