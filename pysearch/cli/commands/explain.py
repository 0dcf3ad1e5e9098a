"""`pysearch explain`: a search, with the reason for every cut."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from lisp.reader.source import printable
from lisp.tree import Leaf, Tree, window
from pysearch.cli.console import json_option, notice, print_json
from pysearch.cli.sources import Command, is_typed, select, trees_in, window_options
from pysearch.errors import Error
from pysearch.render.data import data
from pysearch.render.formats import format_of, render
from pysearch.render.text import for_console, text
from pysearch.trees.record import Record
from pysearch.trees.stepper import CHOICES, Conventions

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


def choice(name: str, choices: tuple[str, ...], meaning: str) -> Callable[[Command], Command]:
    """An option that takes one of some words, the first by default."""
    words = click.Choice(choices, case_sensitive=False)
    return click.option(
        f"--{name}", type=words, default=choices[0], show_default=True, help=meaning
    )


def convention_options(command: Command) -> Command:
    """Add --first, and the conventions that explanations and exercises share."""
    options: list[Callable[[Command], Command]] = [
        choice("first", ("max", "min"), "Who moves first."),
        choice("ties", CHOICES["ties"], "Whether a value that only equals a bound cuts."),
        choice("fail", CHOICES["fail"], "Whether a node may return a value outside its window."),
        choice("order", CHOICES["order"], "The side from which children are searched."),
        click.option("--no-deep-cuts", is_flag=True, help="Cut by the parent's bound alone."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command(
    "explain", epilog="Example: pysearch explain '((3 12 8) (2 4 6) (14 5 2))' -o t.html"
)
@click.argument("source", type=click.Path())
@click.option("--tree", "name", metavar="NAME", help="Which tree, if the source has several.")
@window_options
@convention_options
@click.option("--no-pruning", is_flag=True, help="Plain minimax: read every leaf.")
@click.option("--steps", is_flag=True, help="Print the whole walk, and not just the cuts.")
@click.option("-o", "--output", type=FILE, help="Write a .svg, .tex, .html, .txt or .json file.")
@json_option
def command(
    source: str,
    name: str | None,
    alpha: Leaf,
    beta: Leaf,
    first: str,
    no_deep_cuts: bool,
    no_pruning: bool,
    steps: bool,
    output: Path | None,
    as_json: bool,
    **rules: Any,
) -> None:
    """Show a search, and why each cut is made.

    SOURCE is a Lisp file or a saved handout, - for standard input, or a tree typed out. The result
    is text or, with -o, a picture (.svg), TikZ (.tex), or a page to step through and practise on
    (.html).
    """
    alpha, beta = window(alpha, beta)
    suffix = format_of(output) if output else ""
    if output and output.exists() and os.path.exists(source) and output.samefile(source):
        raise Error(f"{printable(source)} is the source; choose another name for the output")
    name, tree = _choose(source, name)
    conventions = Conventions(**rules, deep_cuts=not no_deep_cuts, pruning=not no_pruning)
    record = Record(tree, first == "max", alpha, beta, conventions, name=name)
    if output:
        output.write_text(render([record], suffix, steps=steps), encoding="utf-8")
        notice(f"wrote {printable(str(output))}")
    if as_json:
        print_json(data(record))
    elif not output or (steps and suffix != ".txt"):
        click.echo(for_console(text(record, steps)))


def _choose(source: str, name: str | None) -> tuple[str, Tree]:
    """The one tree that is meant. A tree typed out has no name worth showing."""
    trees = select(trees_in(source), [] if name is None else [name])
    if len(trees) > 1:
        names = printable(", ".join(trees))
        raise Error(f"there are {len(trees)} trees; choose one with --tree: {names}")
    [(name, tree)] = trees.items()
    return ("" if is_typed(source) and name == "tree1" else name), tree
