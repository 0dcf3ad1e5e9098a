"""Explaining tree53 beside `pysearch search`, and how the time grows up to the limits."""

import os
import re
import tempfile
from functools import partial
from pathlib import Path
from random import Random

import pysearch
from lisp.reader.printer import show
from pysearch.trees.exercises.generators import random_tree, relabelled
from tests.benchmarks.timing import (
    HANDOUT,
    PYSEARCH,
    Fact,
    Row,
    best_in_turns,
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


def chapter(folder):
    """Rich trees of a handout's size beside `search`, in turns, and a roster on one core."""
    tree = folder / "tree.lsp"
    tree.write_text(show(relabelled(random_tree(Random(2), 3, 4), lambda leaf: int(leaf * 20))))
    unknown = folder / "unknown.lsp"
    unknown.write_text(re.sub(r"\d+", "?", tree.read_text(), count=1))
    chance = [tree, "--levels", "max,chance,min", "--range", "0", "20"]
    svg = ["-o", folder / "tree.svg"]
    commands = {
        "search with chance": ["search", *chance],
        "search with three players": ["search", tree, "--players", "3", "--sum", "60"],
        "explain chance as SVG": ["explain", *chance, *svg],
        "explain chance as a page": ["explain", *chance, "-o", folder / "tree.html"],
        "explain three players as SVG": ["explain", tree, "--players", "3", "--sum", "60", *svg],
        "explain an unknown leaf": ["explain", unknown],
        "explain in the best order": ["explain", tree, "--reorder", "best"],
        "explain in the worst order": ["explain", tree, "--reorder", "worst"],
        "explain as a frame a step": ["explain", tree, "--steps", "-o", folder / "tree.tex"],
        "explain as PNG": ["explain", tree, "-o", folder / "tree.png"],
        "explain as PDF": ["explain", tree, "-o", folder / "tree.pdf"],
    }
    runs = [["search", HANDOUT], *commands.values()]
    search, *times = best_in_turns([partial(process_seconds, PYSEARCH + run, 1) for run in runs], 7)
    for name, time in zip(commands, times, strict=True):
        yield Row(name, time, "search", search, None if name.endswith(("PNG", "PDF")) else 0.5)
    roster = folder / "class.csv"
    roster.write_text("Name,ID\n" + "".join(f"Student {n},{n}\n" for n in range(1, 301)))
    sheets = ["exercise", "--branching", "3", "--depth", "3", "--leaves-read", "18", "--seed", "1"]
    sheets += ["--roster", roster, "--key", folder / "key.pdf", "-o"]
    for suffix in "pdf", "png":
        before = sum(os.times()[2:4])
        process_seconds([*PYSEARCH, *sheets, folder / f"quiz.{suffix}"], 1)
        time = sum(os.times()[2:4]) - before
        yield Row(f"a roster of 300 as {suffix}, processor time", time, "a minute", 60, 1)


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
        yield from chapter(Path(folder))
    hopeless = ["--branching", "3", "--depth", "4", "--ordering", "best", "--cuts", "20"]
    time = process_seconds([*PYSEARCH, "exercise", *hopeless], repeat=2, check=False)
    yield Fact("exercise giving up on a request", f"{time:.2f} s")
