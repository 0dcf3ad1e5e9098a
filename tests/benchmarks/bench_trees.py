"""Reading trees against sexpdata, starting the command, and the Hy pair against its mirror."""

import random
import sys
import tempfile
from functools import partial
from pathlib import Path

import sexpdata

import lisp.search
import pysearch
from tests.benchmarks.timing import Fact, Row, process_seconds, search_seconds, seconds


def written(branching, depth, indented, generator, margin=1):
    """A random tree's text. Indented, each node above the leaves starts a line."""
    if depth == 0:
        return str(generator.randint(-999, 999))
    gap = "\n" + " " * margin if indented and depth > 1 else " "
    parts = (
        written(branching, depth - 1, indented, generator, margin + 1) for _ in range(branching)
    )
    return f"({gap.join(parts)})"


def run():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "tree.lsp"
        load = partial(pysearch.load_trees, path)
        for branching, depth in (2, 20), (10, 6):
            for indented in False, True:
                tree = written(branching, depth, indented, random.Random(1))
                path.write_text(f"(defconstant big '{tree})")
                ours, theirs = seconds(load), seconds(lambda: sexpdata.loads(path.read_text()), 2)
                layout = "indented" if indented else "one line"
                yield Row(f"load_trees, {branching}-way, {layout}", ours, "sexpdata", theirs, 2)
        tree = load()["big"]
        path.write_text(f"(defconstant small '{written(10, 5, True, random.Random(1))})")
        yield Fact("load_trees, ten times the leaves", f"{ours / seconds(load):.1f}× the time")

    bare = process_seconds([sys.executable, "-c", "import hy, lark"])
    yield Row("search the handout", search_seconds(), "1.5 × imports + 50 ms", 1.5 * bare + 0.05, 1)
    hy, python = (seconds(partial(pair.maximin, tree), 5) for pair in (lisp.search, pysearch))
    yield Row("the Hy pair, a million leaves", hy, "the mirror", python, 1 / 1.2)
