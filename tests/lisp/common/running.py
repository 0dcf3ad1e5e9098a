"""Run Lisp here, and report as `clisp` does for the real CLISP."""

import io
import tempfile
from contextlib import chdir

from lisp.common import Environment, UnsupportedError
from lisp.errors import Error
from lisp.reader.source import Source
from tests.lisp.common.tables import outcome

REFUSED = "REFUSED"


def evaluate(text, env=None):
    """The printed values of the last form."""
    return [*(env or Environment()).answers(Source(text, "test.lsp"))][-1]


def outcomes(forms):
    """The outcome of each form, evaluated in turn in one Lisp."""
    printed = io.StringIO()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        env = Environment(output=printed, errors=io.StringIO(), write=scratch)
        return [_outcome(form, env, printed) for form in forms]


def _outcome(form, env, printed):
    printed.seek(0)
    printed.truncate()
    env.output.column, env.output.owes_newline = 0, False
    try:
        values = evaluate(form, env)
    except Error as error:
        values = [REFUSED if isinstance(error, UnsupportedError) else "ERROR"]
    return outcome(printed.getvalue(), *values)
