"""(help), (check) and (explain tree), which the Lisp prompt adds to the language."""

import io
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial

import pysearch
from lisp.common import Environment
from lisp.errors import LispError
from lisp.literal import parse_tree
from lisp.reader.printer import show
from lisp.reader.source import Source
from lisp.tree import leaf

COMMANDS = ("help", "check", "explain")
HELP = """\
(load "hw5.lsp")          Load a file, or the trees of a handout.
(check)                   Grade the MAXIMIN and MINIMAX that you have defined.
(explain tree)            Show MAX's search of a tree, and why each branch is cut.
(explain tree alpha beta) The same, within a window.
(trace maximin minimax)   Print each call and its result, until (untrace).
*  **  ***                The last three values.
(quit)                    End. So does Ctrl-D, and Ctrl-C stops an evaluation.
Tab completes a name, and the up arrow recalls an entry."""

EDITS = "\n`pysearch check FILE` also tries small edits, so it may name the bug and score more."


def provide_commands(env: Environment) -> None:
    for name, command in zip(COMMANDS, (_help, _check, _explain), strict=True):
        env.provide(name, partial(command, env))


def _say(env: Environment, text: str) -> None:
    env.output.fresh_line()
    env.output.write(text.rstrip("\n") + "\n")


def _help(env: Environment, *_: object) -> bool:
    _say(env, HELP)
    return True


def _check(env: Environment, *arguments: object) -> bool:
    if arguments:
        raise LispError("CHECK takes no arguments: it grades what has been loaded or typed")
    pair = [
        partial(env.call, name) if env.defines(name) else None for name in ("maximin", "minimax")
    ]
    if env.pair is None or not any(pair):
        raise LispError('CHECK: define MAXIMIN and MINIMAX first, or (load "your file")')
    column = env.output.column
    with redirect_stdout(io.StringIO()):  # whatever they print, 500 times over
        report = pysearch.check(pair[0], pair[1], notation="lisp")
    env.output.column, env.output.owes_newline = column, False
    _say(env, str(report))
    if not report and not report.bugs:
        _say(env, EDITS)
    return bool(report)


def _explain(env: Environment, *arguments: object) -> Sequence[object]:
    if len(arguments) not in (1, 3):
        raise LispError("EXPLAIN takes a tree, or a tree with alpha and beta")
    tree = parse_tree(Source(_written(arguments[0]), "<tree>"))
    explanation = pysearch.explain(tree, *map(leaf, arguments[1:]))
    _say(env, explanation.text())
    return [] if explanation.cases else [explanation.value, explanation.leaves]


def _written(tree: object) -> str:
    """A tree as text, so that its names and chance nodes are read as they are in a file."""
    return f"({' '.join(map(_written, tree))})" if isinstance(tree, list) else show(tree)
