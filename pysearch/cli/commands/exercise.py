"""`pysearch exercise`: fresh trees to set, with their key apart."""

import random
from pathlib import Path
from typing import Any, Literal

import click

from lisp.reader.source import printable
from pysearch.cli.commands.explain import FILE, choice, convention_options
from pysearch.cli.console import json_option, notice, print_json
from pysearch.errors import Error
from pysearch.render.formats import DRAWN, SOURCE, WRITTEN, format_of, render
from pysearch.trees.exercises import Request, exercises
from pysearch.trees.record import Record
from pysearch.trees.stepper import Conventions


@click.command(
    "exercise",
    epilog="Example: pysearch exercise --branching 3 --depth 3 --tie -o sheet.svg --key key.svg",
)
@click.option("--branching", type=int, required=True, metavar="B", help="Children of each node.")
@click.option("--depth", type=int, required=True, metavar="D", help="Moves from root to leaf.")
@click.option("--ragged", is_flag=True, help="Let some nodes be narrower, and branches shorter.")
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many trees.")
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same sheet.")
@click.option("--cuts", type=click.IntRange(0), metavar="N", help="At least this many cuts.")
@click.option("--deep-cut", is_flag=True, help="Make the leaf count depend on a deep cut.")
@click.option("--tie", is_flag=True, help="Make the leaf count depend on a tie.")
@choice("ordering", ("random", "best", "worst"), "Best prunes most, and worst prunes nothing.")
@convention_options
@click.option("-o", "--output", type=FILE, help="Write the sheet: .lsp, .svg, .tex or .html.")
@click.option("--key", type=FILE, help="Write the answers: any of those, .txt or .json.")
@json_option
def command(
    branching: int,
    depth: int,
    ragged: bool,
    count: int,
    seed: int | None,
    cuts: int | None,
    deep_cut: bool,
    tie: bool,
    ordering: Literal["random", "best", "worst"],
    first: str,
    no_deep_cuts: bool,
    output: Path | None,
    key: Path | None,
    as_json: bool,
    **rules: Any,
) -> None:
    """Make trees worth setting as exercises.

    They are printed as defconstant source or, with -o, written as a blank sheet.
    """
    sheet_format = format_of(output, (*SOURCE, ".txt", *DRAWN)) if output else ""
    key_format = format_of(key, (*SOURCE, *WRITTEN)) if key else ""
    if output and key and output.resolve() == key.resolve():
        raise Error("the sheet and the key need different files")
    if seed is None:
        seed = random.randrange(100_000)
        notice(f"--seed {seed} makes this sheet again")
    maximizing, conventions = first == "max", Conventions(**rules, deep_cuts=not no_deep_cuts)
    request = Request(
        branching, depth, ragged, cuts, deep_cut, tie, ordering, maximizing, conventions
    )
    records = [
        Record(tree, maximizing, conventions=conventions, name=f"exercise{number}", fold=False)
        for number, tree in enumerate(exercises(request, count, seed), 1)
    ]
    # Both are made before either is written, so that a refusal leaves no half of a pair.
    files = {}
    if key:
        files[key] = render(records, key_format, sheet=True)
    if output:
        files[output] = render(records, sheet_format, sheet=True, blank=True)
    for path, text in files.items():
        path.write_text(text, encoding="utf-8")
        notice(f"wrote {printable(str(path))}")
    if as_json:
        for record in records:
            print_json({"name": record.name, "tree": record.tree, "first": first, "seed": seed})
    elif not output:
        click.echo(render(records, SOURCE[0], blank=True), nl=False)
