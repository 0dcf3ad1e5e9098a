"""How every command speaks: results on standard output, and notices on standard error."""

import json
from collections.abc import Mapping, Sequence

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def notice(message: str) -> None:
    """Say something that is not a result."""
    click.echo(f"note: {message}", err=True)


def print_json(record: Mapping[str, object]) -> None:
    """Print one object on one line, at once. A ratio becomes a string, such as "1/3"."""
    click.echo(json.dumps(record, default=str))


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str | int]]) -> None:
    """Print aligned columns, with numbers to the right."""
    lines = [headings, *rows]
    widths = [max(len(str(cell)) for cell in column) for column in zip(*lines, strict=True)]
    sides = [">" if isinstance(cell, int) else "<" for cell in rows[0]]
    for line in lines:
        cells = zip(line, sides, widths, strict=True)
        click.echo("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells).rstrip())
