"""`pysearch search`: each tree's value and leaf count."""

import click

import lisp.search
from lisp.reader.printer import show
from lisp.reader.source import printable
from lisp.tree import Leaf, size, window
from pysearch.cli.console import json_option, notice, print_json, print_table
from pysearch.cli.sources import is_typed, select, trees_in, window_options
from pysearch.trees import mirror

FUNCTIONS = {"max": ["maximin"], "min": ["minimax"], "both": ["maximin", "minimax"]}


@click.command("search", epilog="Example: pysearch search assignment5.txt --tree tree34")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path())
@click.option("--tree", "names", metavar="NAME", multiple=True, help="Only this tree. May repeat.")
@click.option(
    "--first",
    type=click.Choice(list(FUNCTIONS), case_sensitive=False),
    default="both",
    show_default=True,
    help="Who moves first.",
)
@window_options
@click.option("--cross-check", is_flag=True, help="Run the Python mirror too; fail if it differs.")
@json_option
def command(
    sources: tuple[str, ...],
    names: tuple[str, ...],
    first: str,
    alpha: Leaf,
    beta: Leaf,
    cross_check: bool,
    as_json: bool,
) -> None:
    """Give each tree's value and the number of leaves examined.

    A SOURCE is a Lisp file or a saved handout, - for standard input, or a tree typed out, such as
    '((1 2) (3 4))' or '[[1, 2], [3, 4]]'.
    """
    window(alpha, beta)
    found = [(source, name, tree) for source in sources for name, tree in trees_in(source).items()]
    chosen = select({name: tree for _, name, tree in found}, names)
    rows: list[list[str | int]] = []
    differences = []
    for source, name, tree in (entry for entry in found if entry[1] in chosen):
        answers = {f: getattr(lisp.search, f)(tree, alpha, beta) for f in FUNCTIONS[first]}
        for function, answer in answers.items():
            if cross_check and (other := [*getattr(mirror, function)(tree, alpha, beta)]) != answer:
                differences.append(f"{function} of {name}: Hy {show(answer)}, Python {show(other)}")
        if as_json:
            print_json({"name": name, "size": size(tree), **answers})
        else:
            label = _label(source, name) if len(sources) > 1 else name
            rows.append([label, size(tree), *map(show, answers.values())])
    if rows:
        print_table(["tree", "size", *map(str.upper, FUNCTIONS[first])], rows)
    if differences:
        click.echo("\n".join(f"error: the pairs differ on {d}" for d in differences), err=True)
        raise click.exceptions.Exit(1)
    if cross_check:
        notice("the Hy pair and the Python mirror agree")


def _label(source: str, name: str) -> str:
    """A name that tells a tree from those of the other sources."""
    if is_typed(source):
        return printable(source if len(source) <= 40 else f"{source[:37]}...")
    return f"{printable(source)}:{name}"
