"""Explaining tree53 beside `pysearch search`, and how the time grows up to the limits."""

import tempfile
from pathlib import Path
from random import Random

import pysearch
from pysearch.trees.generators import random_tree, relabelled
from tests.benchmarks.timing import (
    HANDOUT,
    PYSEARCH,
    Fact,
    Row,
    process_seconds,
    search_seconds,
    seconds,
)

# Branchings of a tree of depth 3 that come to about a tenth of each format's limit, and near it.
SIZES = {"txt": (21, 46), "json": (21, 46), "svg": (7, 16), "html": (7, 16), "tex": (5, 12)}


def per_node(branching, file):
    tree = relabelled(random_tree(Random(1), branching, 3), lambda leaf: int(leaf * 1000))
    nodes = sum(branching**level for level in range(4))
    time = seconds(lambda: pysearch.explain(tree, pruning=False).save(file))
    return f"{time / nodes * 1e6:.0f} µs a node at {nodes:,} nodes"


def run():
    with tempfile.TemporaryDirectory() as folder:
        files = {suffix: Path(folder, f"tree.{suffix}") for suffix in SIZES}
        formats = {"text": [], "steps": ["--steps"], "JSON": ["--json"]}
        formats |= {suffix: ["-o", files[suffix]] for suffix in ("svg", "tex", "html")}
        for name, options in formats.items():
            ours = process_seconds([*PYSEARCH, "explain", HANDOUT, "--tree", "tree53", *options])
            yield Row(f"explain tree53 as {name}", ours, "search", search_seconds(), target=0.5)
        for suffix, branchings in SIZES.items():
            yield Fact(
                f"growth of {suffix}", "; ".join(per_node(b, files[suffix]) for b in branchings)
            )
    hopeless = ["--branching", "3", "--depth", "4", "--ordering", "best", "--cuts", "20"]
    time = process_seconds([*PYSEARCH, "exercise", *hopeless], repeat=2, check=False)
    yield Fact("exercise giving up on a request", f"{time:.2f} s")
