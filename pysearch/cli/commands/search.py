"""`pysearch search`: each tree's value and leaf count."""

from dataclasses import replace
from typing import Literal, NamedTuple

import click

import lisp.search
from lisp.preparation import player_count
from lisp.reader.printer import show
from lisp.reader.source import printable
from lisp.tree import AnyTree, Leaf, RichTree, size, window
from pysearch.cli.console import json_option, notice, print_json, print_table
from pysearch.cli.sources import is_typed, trees_in
from pysearch.cli.tree_options import choice, tree_options, window_options
from pysearch.trees import mirror
from pysearch.trees.conventions import DEFAULT, Conventions, refuse_mismatch
from pysearch.trees.formats.reading import Reading
from pysearch.trees.loading import select

FUNCTIONS = {"max": ["maximin"], "min": ["minimax"], "both": ["maximin", "minimax"]}
PLAYERS = {"maximin": "PLAYER 1 FIRST", "minimax": "PLAYER 2 FIRST"}


@click.command("search", epilog="Example: pysearch search assignment5.txt --tree tree34")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path())
@click.option("--tree", "names", metavar="NAME", multiple=True, help="Only this tree. May repeat.")
@choice("first", ("both", "max", "min"), "Who moves first. In max-n, MIN is player 2.")
@window_options
@tree_options
@click.option("--cross-check", is_flag=True, help="Run the Python version too; fail if it differs.")
@json_option
def command(
    sources: tuple[str, ...],
    names: tuple[str, ...],
    first: str,
    alpha: Leaf,
    beta: Leaf,
    reading: Reading,
    conventions: Conventions,
    reorder: Literal["best", "worst"] | None,
    cross_check: bool,
    as_json: bool,
) -> None:
    """Give each tree's value and the number of leaves examined.

    A SOURCE is a file of Lisp, JSON or Python, a saved handout, - for standard input, or a tree
    typed out, such as '((1 2) (3 4))' or '[[1, 2], [3, 4]]'.
    """
    window(alpha, beta)
    found = [(s, name, tree) for s in sources for name, tree in trees_in(s, reading).items()]
    chosen = select({name: tree for _, name, tree in found}, names)
    functions = FUNCTIONS["max" if (first, reading.players) == ("both", 1) else first]
    rows: list[list[str | int]] = []
    differences = []
    for source, name, written in (entry for entry in found if entry[1] in chosen):
        tree, answers = reading.shaped(written), {}
        refuse_mismatch(tree, (alpha, beta), conventions)
        for function in functions:
            call = Call(tree, function == "maximin", alpha, beta, conventions)
            if reorder:
                from pysearch.trees.reordering import reordered

                call = call._replace(tree=reordered(tree, reorder, *call[1:]))
            usual = call._replace(
                rules=replace(DEFAULT, range=conventions.range, sum=conventions.sum)
            )
            answers[function] = call.in_hy() if call.rules == usual.rules else call.by_steps()
            if cross_check and (ours := usual.in_hy()) != (other := usual.in_python()):
                differences.append(f"{function} of {name}: Hy {show(ours)}, Python {show(other)}")
        if as_json:
            print_json({"name": name, "size": size(tree), **answers})
        else:
            label = _label(source, name) if len(sources) > 1 else name
            rows.append([label, size(tree), *map(show, answers.values())])
    if rows:
        headings = [PLAYERS[f] if reading.players else f.upper() for f in functions]
        print_table(["tree", "size", *headings], rows)
    if differences:
        click.echo("\n".join(f"error: the pairs differ on {d}" for d in differences), err=True)
        raise click.exceptions.Exit(1)
    if cross_check:
        notice("the Hy pair and the Python mirror agree")


class Call(NamedTuple):
    """One search, and the ways to get its value and its leaves."""

    tree: AnyTree
    maximizing: bool
    alpha: Leaf
    beta: Leaf
    rules: Conventions

    def in_hy(self) -> list[object]:
        tree, maximizing, alpha, beta, rules = self
        if player_count(tree):
            from lisp.players import maxn

            return [*maxn(tree, first=1 if maximizing else 2, sum=rules.sum)]
        if isinstance(tree, RichTree):
            from lisp.chance import expectiminimax

            first = "max" if maximizing else "min"
            return [*expectiminimax(tree, alpha, beta, first=first, range=rules.range)]
        return [*(lisp.search.maximin if maximizing else lisp.search.minimax)(tree, alpha, beta)]

    def in_python(self) -> list[object]:
        if isinstance(self.tree, RichTree):
            return self.by_steps()
        search = mirror.maximin if self.maximizing else mirror.minimax
        return [*search(self.tree, self.alpha, self.beta)]

    def by_steps(self) -> list[object]:
        from pysearch.trees.maxn_stepper import any_steps
        from pysearch.trees.stepper import Read

        leaves = 0
        for event in any_steps(*self):
            leaves += type(event) is Read
        return [event._asdict()["value"], leaves]


def _label(source: str, name: str) -> str:
    """A name that tells a tree from those of the other sources."""
    if is_typed(source):
        return printable(source if len(source) <= 40 else f"{source[:37]}...")
    return f"{printable(source)}:{name}"
