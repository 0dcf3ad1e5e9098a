"""A Common Lisp prompt."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

import click

from lisp.common import Environment, Program, Quit, operator_names
from lisp.errors import ReadError, UnfinishedError
from lisp.reader.parser import read
from lisp.reader.source import Source
from pysearch.cli import describe
from pysearch.cli.prompts.line_reader import line_reader
from pysearch.cli.prompts.lisp_commands import COMMANDS, provide_commands
from pysearch.cli.prompts.session import print_values
from pysearch.errors import Error


def listen(env: Environment, files: Iterable[str]) -> None:
    """Load the files, then read, evaluate and print. No error ends it."""
    provide_commands(env)
    Program(env)["*trace-indent*"] = True
    read_line = line_reader("lisp", partial(_names, env), is_unfinished)
    try:
        for file in files:
            _attempt(env, partial(env.load_file, file))
        if sys.stdin.isatty():
            click.echo("Common Lisp. (help) says what you can do here, and (quit) ends.")
        while True:
            _attempt(env, lambda: print_values(env, _entry(read_line)))
    except EOFError:
        return
    except Quit as stop:
        sys.exit(stop.status)


def _names(env: Environment) -> set[str]:
    standard = [name for names in operator_names().values() for name in names]
    known = [*standard, *COMMANDS, "maximin", "minimax", *env.functions(), *env.variables()]
    return {*map(str.lower, known), *map(str.upper, known)}


def _attempt(env: Environment, action: Callable[[], None]) -> None:
    complaint = None
    try:
        action()
    except KeyboardInterrupt:
        complaint = "interrupted"
    except BrokenPipeError:
        raise
    except Quit:
        raise
    except (Error, OSError) as error:
        complaint = f"error: {describe(error)}"
    finally:
        env.output.fresh_line()
        env.output.flush()
    if complaint:
        click.echo(complaint, err=True)


def _entry(read_line: Callable[[str], str]) -> Source:
    """Lines, until they hold whole forms."""
    text = read_line("lisp> ")
    with suppress(EOFError):  # the reader will say what was left unfinished
        while is_unfinished(text):
            text += "\n" + read_line("  ... ")
    return Source(text, "<input>")


def is_unfinished(text: str) -> bool:
    try:
        list(read(Source(text)))
    except ReadError as error:
        return isinstance(error, UnfinishedError)
    return False
