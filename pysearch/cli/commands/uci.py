"""`pysearch uci`: a chess engine for any GUI."""

import sys

import click


@click.command("uci", epilog="Example: give a chess GUI the engine command pysearch uci")
def command() -> None:
    """Be a chess engine, by the Universal Chess Interface.

    It reads commands from standard input. Its options are Threads, Hash and Move Overhead.
    """
    from pysearch.cli.uci.session import Session

    Session(click.echo).serve(sys.stdin)
