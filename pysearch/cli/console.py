"""How every command speaks: results on standard output, and notices on standard error."""

import json
from collections.abc import Mapping

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def notice(message: str) -> None:
    """Say something that is not a result."""
    click.echo(f"note: {message}", err=True)


def print_json(record: Mapping[str, object]) -> None:
    """Print one object on one line, at once. A ratio becomes a string, such as "1/3"."""
    click.echo(json.dumps(record, default=str))
