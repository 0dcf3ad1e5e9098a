"""`pysearch exercise`: trees to set, fresh or the instructor's own, with their key apart."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any, Literal

import click

from lisp.notation import write
from lisp.reader.source import Source
from lisp.tree import AnyTree, RichTree, size
from pysearch.cli.console import json_option, notice, print_json
from pysearch.cli.drawings import write_files
from pysearch.cli.outputs import force_option
from pysearch.cli.sources import trees_in
from pysearch.cli.status import Status
from pysearch.cli.tree_options import FILE, first_option, intervals_option, tree_options
from pysearch.errors import Error
from pysearch.render import formats
from pysearch.render.explanation import searched
from pysearch.render.formats import DRAWN, EXPLAINED, SOURCE, TYPESET, Look, Search, format_of
from pysearch.trees.exercises.hill_climbing import MAX_TOTAL, Request, exercises
from pysearch.trees.exercises.roster import Student, read_roster
from pysearch.trees.formats.reading import Reading
from pysearch.trees.loading import select
from pysearch.trees.record import Record
from pysearch.trees.reordering import Goal
from pysearch.trees.stepper import Conventions

MAX_CLASS_TOTAL = 10 * MAX_TOTAL  # leaves, in all of a roster's sheets
ORDERINGS = ("best", "worst", "random")  # of --ordering, which is --reorder by another name
ANYONE = Student("", "")

Sheets = dict[Student, list[Search]]


@click.command(
    "exercise",
    epilog="Example: pysearch exercise --branching 3 --depth 3 --tie -o sheet.pdf --key key.pdf",
)
@click.argument("source", required=False, type=click.Path())
@click.option("--tree", "names", metavar="NAME", multiple=True, help="Only this tree of SOURCE.")
@click.option("-d", "--depth", type=int, metavar="D", help="Moves from root to leaf.")
@click.option("--ragged", is_flag=True, help="Let some nodes be narrower, and branches shorter.")
@click.option("--count", type=click.IntRange(1), metavar="N", help="How many trees on a sheet.")
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same sheet.")
@click.option("--cuts", type=click.IntRange(0), metavar="N", help="At least this many cuts.")
@click.option("--leaves-read", type=click.IntRange(1), metavar="N", help="Read exactly N leaves.")
@click.option("--deep-cut", is_flag=True, help="Make the leaf count depend on a deep cut.")
@click.option("--tie", is_flag=True, help="Make the leaf count depend on a tie.")
@click.option("--ordering", type=click.Choice(ORDERINGS, case_sensitive=False), hidden=True)
@first_option
@tree_options
@click.option("--roster", type=click.Path(), metavar="FILE", help="A CSV: one sheet a student.")
@click.option(
    "-o", "--output", type=FILE, help="Write the sheet: .pdf, .png, .svg, .tex, .html or .lsp."
)
@click.option("--key", type=FILE, help="Write the answers: any of those, .txt or .json.")
@click.option("--practice", is_flag=True, help="Let an .html sheet check itself.")
@intervals_option
@force_option
@json_option
def command(
    source: str | None,
    names: tuple[str, ...],
    count: int | None,
    seed: int | None,
    first: str,
    reading: Reading,
    conventions: Conventions,
    reorder: Goal | None,
    ordering: Goal | Literal["random"] | None,
    roster: str | None,
    output: Path | None,
    key: Path | None,
    practice: bool,
    intervals: bool,
    force: bool,
    as_json: bool,
    **wishes: Any,
) -> None:
    """Make trees worth setting as exercises, or set those in SOURCE.

    They are printed as defconstant source or, with -o, written as a blank sheet.
    """
    _check_names(output, key, practice)
    students = read_roster(Source.open(roster)) if roster else [ANYONE]
    reorder = reorder or (None if ordering == "random" else ordering)
    if source:
        _refuse_wishes(wishes | {"count": count, "seed": seed})
        own = select(trees_in(source, reading), names)
        own = {name: reading.shaped(tree) for name, tree in own.items()}
        _check_total(sum(map(size, own.values())), len(students))
    else:
        request = _request(reading, conventions, first, wishes, names, reorder)
        _check_total((count or 1) * request.branching ** min(request.depth, 20), len(students))
        if seed is None:
            seed = random.randrange(100_000)
            notice(f"--seed {seed} makes {'these sheets' if roster else 'this sheet'} again")

    def sheet(student: Student) -> Iterator[Search]:
        if source:
            trees = own
        else:
            made = exercises(request, count or 1, f"{seed} {student.identity}".strip())
            trees = {f"exercise{number}": tree for number, tree in enumerate(made, 1)}
        for name, tree in trees.items():
            title = f"{student.heading}: {name}" if roster else ""
            name = f"{name}-{student.slug}" if roster else name
            search = first == "max", -inf, inf, conventions, reorder if source else None
            yield searched(tree, *search, name=name, title=title, fold=False)

    with Status() as status:
        coming = status.track("Making trees", students, len(students))
        sheets = {student: list(sheet(student)) for student in coming}
        everyones = [search for searches in sheets.values() for search in searches]
        groups = []
        if key:
            look = Look(sheet=True, intervals=intervals)
            groups.append(formats.files(everyones, key, look, status.show))
        if output:
            groups += _blanks(
                sheets, output, Look(blank=True, sheet=True, practice=practice), status
            )
    write_files(groups, filter(None, [source, roster]), force)
    if as_json:
        for student, searches in sheets.items():
            for record in formats.records(searches, blank=True):
                who = {"student": student.name, "id": student.id or None} if roster else {}
                print_json({**_described(record), "first": first, "seed": seed, **who})
    elif not output:
        click.echo(formats.render(everyones, SOURCE[0], Look(blank=True)), nl=False)


def _check_names(output: Path | None, key: Path | None, practice: bool) -> None:
    suffix = format_of(output, (*SOURCE, ".txt", *TYPESET, *DRAWN)) if output else ""
    if key:
        format_of(key, (*SOURCE, *EXPLAINED))
    if output and key and output.resolve() == key.resolve():
        raise Error("the sheet and the key need different files")
    if practice and suffix != ".html":
        raise Error("only a page can check itself; give --practice with -o sheet.html")


def _refuse_wishes(wishes: dict[str, object]) -> None:
    for name, wish in wishes.items():
        if wish is not None and wish is not False:
            raise Error(f"--{name.replace('_', '-')} is for fresh trees, and not for a SOURCE's")


def _request(
    reading: Reading,
    conventions: Conventions,
    first: str,
    wishes: dict[str, Any],
    names: Sequence[str],
    reorder: Goal | None,
) -> Request:
    if reading.branching is None or wishes["depth"] is None:
        raise click.UsageError("Give --branching and --depth, or a SOURCE with trees of your own.")
    if names:
        raise Error("--tree picks among the trees of a SOURCE")
    request = Request(
        reading.branching, ordering=reorder or "random", maximizing=first == "max", **wishes
    )
    return replace(
        request, conventions=conventions, levels=tuple(reading.levels), players=reading.players
    )


def _check_total(leaves: int, students: int) -> None:
    if students > 1 and leaves * students > MAX_CLASS_TOTAL:
        raise Error(f"that is over the limit of {MAX_CLASS_TOTAL:,} leaves in a roster's sheets")


def _blanks(
    sheets: Sheets, output: Path, look: Look, status: Status
) -> list[dict[Path, str | bytes]]:
    """The sheet, or one for each student. As PDF, those come in one file too, for printing."""
    if ANYONE in sheets:
        return [formats.files(sheets[ANYONE], output, look, status.show)]
    separate: dict[Path, str | bytes] = {}
    for student in status.track("Drawing sheets", sheets, len(sheets)):
        own = formats.files(
            sheets[student], output.with_stem(f"{output.stem}-{student.slug}"), look
        )
        if clash := own.keys() & separate.keys():
            raise Error(f"two students' sheets would both be {clash.pop()}; give each an ID")
        separate |= own
    if output.suffix.lower() != ".pdf":
        return [separate]
    status.show("Typesetting")
    return [separate, {output: formats.pdf(list(sheets.values()), look)}]


def _described(record: Record) -> dict[str, AnyTree | str]:
    """A rich tree is given as its Lisp text."""
    tree = record.tree
    return {"name": record.name, "tree": write(tree) if isinstance(tree, RichTree) else tree}
