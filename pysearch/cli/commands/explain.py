"""`pysearch explain`: a search, with the reason for every cut."""

from pathlib import Path

import click

from lisp.notation import write
from lisp.reader.source import printable
from lisp.tree import AnyTree, Leaf, window
from pysearch.cli.console import json_option, notice, print_json
from pysearch.cli.drawings import write_files
from pysearch.cli.outputs import force_option
from pysearch.cli.sources import is_typed, trees_in
from pysearch.cli.status import Status
from pysearch.cli.tree_options import (
    FILE,
    first_option,
    intervals_option,
    tree_options,
    window_options,
)
from pysearch.errors import Error
from pysearch.render.explanation import searched
from pysearch.render.formats import Look, files, format_of, render
from pysearch.render.formats.data import data
from pysearch.render.formats.text import for_console
from pysearch.trees.formats.reading import Reading
from pysearch.trees.loading import select
from pysearch.trees.record import Record
from pysearch.trees.reordering import Goal
from pysearch.trees.stepper import Conventions


@click.command(
    "explain", epilog="Example: pysearch explain '((3 12 8) (2 4 6) (14 5 2))' -o t.html"
)
@click.argument("source", type=click.Path())
@click.option("--tree", "name", metavar="NAME", help="Which tree, if the source has several.")
@first_option
@window_options
@tree_options
@click.option("--steps", is_flag=True, help="Print the whole walk; draw a frame for each step.")
@intervals_option
@click.option("--no-caption", is_flag=True, help="Leave out the sentences that give the answer.")
@click.option(
    "-o", "--output", type=FILE, help="Write .svg, .png, .pdf, .tex, .html, .txt or .json."
)
@force_option
@json_option
def command(
    source: str,
    name: str | None,
    first: str,
    alpha: Leaf,
    beta: Leaf,
    reading: Reading,
    conventions: Conventions,
    reorder: Goal | None,
    steps: bool,
    intervals: bool,
    no_caption: bool,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Show a search, and why each cut is made.

    SOURCE is any file that `search` reads, - for standard input, or a tree typed out. A leaf
    written ? is unknown, and each range of it is explained. The result is text or, with -o, a
    picture, or a page to step through and practise on (.html).
    """
    bounds = window(alpha, beta)
    suffix = format_of(output) if output else ""
    name, tree = _choose(source, name, reading)
    search = searched(tree, first == "max", *bounds, conventions, reorder, name=name)
    look = Look(steps=steps, intervals=intervals, caption=not no_caption)
    if output:
        with Status() as status:
            drawn = files([search], output, look, status.show)
        write_files([drawn], [source], force)
    rearranged = {"tree": write(search.tree)} if reorder and isinstance(search, Record) else {}
    if as_json:
        print_json(data(search) | rearranged)
    elif not output or (steps and suffix != ".txt"):
        click.echo(for_console(render([search], ".txt", look)), nl=False)
    if rearranged and not as_json:
        notice(f"in that order, the tree is {printable(rearranged['tree'])}")


def _choose(source: str, name: str | None, reading: Reading) -> tuple[str, AnyTree]:
    """The one tree that is meant. A tree typed out has no name worth showing."""
    trees = select(trees_in(source, reading), [] if name is None else [name])
    if len(trees) > 1:
        names = printable(", ".join(trees))
        raise Error(f"there are {len(trees)} trees; choose one with --tree: {names}")
    [(name, tree)] = trees.items()
    return ("" if is_typed(source) and name == "tree1" else name), reading.shaped(tree)
