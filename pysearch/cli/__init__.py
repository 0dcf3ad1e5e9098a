"""The `pysearch` command. Each subcommand is the `command` of its module in `commands`."""

import atexit
import gc
import io
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from lisp.errors import LispError
from pysearch.cli.console import notice
from pysearch.errors import Error

GROUPS = {
    "For students": ["search", "explain", "run", "repl", "check"],
    "For instructors": ["exercise", "autograder", "site"],
    "For players and programmers": ["play", "analyze", "solve", "match", "tabulate", "uci"],
}
COMMANDS = [name for names in GROUPS.values() for name in names]


class Commands(click.Group):
    """Imports only the command that runs, and ends every command in the same way."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands by who uses them."""
        width = max(map(len, COMMANDS))
        for users, names in GROUPS.items():
            rows = [(name.ljust(width), _command(name).get_short_help_str(80)) for name in names]
            with formatter.section(users):
                formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(10_000)  # a search makes many objects and few cycles
        atexit.register(gc.freeze)
        sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # a closed one is an empty one
        for stream in sys.stdin, sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        sys.set_int_max_str_digits(0)  # JSON prints leaves of any size
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_: notice(str(message))
                return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(130)
        except MemoryError:
            click.echo("error: there is no memory left", err=True)
            ctx.exit(1)
        except BrokenPipeError:
            raise  # click ends quietly
        except (Error, OSError, UnicodeEncodeError) as error:
            click.echo(f"error: {describe(error)}", err=True)
            ctx.exit(1 if isinstance(error, LispError) else 2)


def _command(name: str) -> click.Command:
    command: click.Command = import_module(f"{__name__}.commands.{name}").command
    return command


def describe(error: Exception) -> str:
    """An error's message, without the number that the operating system gives its own."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, UnicodeEncodeError) and error.encoding != "utf-8":
        return f"{error.object!a} has letters that {error.encoding} lacks; set PYTHONUTF8=1"
    return str(error)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Example: pysearch search '((1 2) (3 4))'",
)
@click.version_option(package_name="pysearch")
def main() -> None:
    """Minimax with alpha-beta pruning, for Lisp coursework and for real games."""
    gc.freeze()  # the command is now imported, and all of that stays for good
    gc.enable()
