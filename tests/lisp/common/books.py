"""The code of Norvig's PAIP and of AIMA, run here and in CLISP.

PYSEARCH_BOOKS names a folder that holds checkouts of `paip-lisp` and `aima-lisp`.
`python -m tests.lisp.common.books` reports how much of them prints the same in both.
"""

import io
import os
import re
from pathlib import Path

import pytest

from lisp.common import Environment, UnsupportedError
from lisp.errors import Error
from lisp.reader.source import Source
from tests.lisp.common import clisp

FOLDER = Path(os.environ.get("PYSEARCH_BOOKS", "no books")).resolve()
PAIP, AIMA = FOLDER / "paip-lisp" / "lisp", FOLDER / "aima-lisp"
needed = pytest.mark.skipif(not FOLDER.is_dir(), reason="PYSEARCH_BOOKS is not set")

CHAPTERS = range(1, 24)
_FENCE, _FAILED = "\x1e", "\x1f"
# CLISP draws random numbers for its own purposes, so both give the books a generator of their own.
_OWN_RANDOM = """(shadow "RANDOM") (defvar *own-state* (make-random-state))
    (defun random (limit) (cl:random limit *own-state*))"""


def paip_program(*files):
    """Forms that load some of PAIP, as its instructions say to."""
    names = " ".join(f'"{name}"' for name in files)
    return f'(load "{(PAIP / "auxfns.lisp").as_posix()}") (requires {names})'


def aima_program(system, scratch):
    """Forms that load some of AIMA, from a copy of its first file with the root path set."""
    text = (AIMA / "aima.lisp").read_text(encoding="latin-1")
    copy = Path(scratch, "aima.lisp")
    copy.write_text(text.replace("~/public_html/code/", f"{AIMA.as_posix()}/"), encoding="latin-1")
    return f"""(load "{copy.as_posix()}") (aima-load '{system})"""


def _fenced(form):
    """CLISP goes on past a locked package, as it does in any script, and then past an error."""
    failure = f"(error () (princ (code-char {ord(_FAILED)})))"
    guarded = f"#-pysearch (handler-case (ext:appease-cerrors {form}) {failure}) #+pysearch {form}"
    return f"{guarded} (princ (code-char {ord(_FENCE)})) (terpri)"


def _ours(forms):
    """What some forms print. One that is refused has failed, and the rest still run."""
    env = Environment(output=(printed := io.StringIO()), errors=io.StringIO(), open=True)
    for form in forms:
        try:
            env.load(Source(form))
        except Error as error:
            kind = "refused" if isinstance(error, UnsupportedError) else "failed"
            env.output.write(f"{_FAILED}{kind}: {error.message}{_FENCE}\n")
    return printed.getvalue()


def compare(setup, forms):
    """For each form that CLISP runs, what it prints there and here."""
    steps = [f"{_OWN_RANDOM} (setq *gensym-counter* 3000) {setup}", *map(_fenced, forms)]
    outputs = clisp.run("\n".join(steps)), _ours(steps)
    theirs, ours = [output.split(_FENCE)[: len(forms)] for output in outputs]
    rows = zip(forms, theirs, ours, strict=True)
    return [row for row in rows if _FAILED not in row[1]]


def paip_examples(chapter):
    """Each example of a chapter, but for the strings and headings among them."""
    setup = paip_program("examples")
    examples = f"(chapter-examples (find-chapter {chapter}))"
    runs = "(and (consp example) (not (eq (first example) :section)))"
    listing = f"(loop for example in {examples} for n from 0 when {runs} do (print n))"
    indexes = _ours([setup, listing]).split()
    return compare(setup, [f"(do-example (nth {n} {examples}) *standard-output*)" for n in indexes])


def paip_file(name):
    return compare(paip_program(), [f'(princ (length (requires "{name}")))'])


def aima_tests(system, scratch):
    return compare(aima_program(system, scratch), [f"(test '{system})"])


def differing(rows):
    return [row for row in rows if _steady(row[1]) != _steady(row[2])]


def _steady(text):
    """Text without what changes from run to run: addresses, clocks, and the numbers of gensyms."""
    names = {}
    text = re.sub(r"#x[0-9A-F]{16}|\b\d\d:\d\d\b", "#", text)
    return re.sub(r"(?<=[A-Z?])\d{4}\b", lambda at: str(names.setdefault(at[0], len(names))), text)


def report():
    names = sorted(path.stem for path in PAIP.glob("*.lisp"))
    for what, rows in (
        ("files that load", [row for name in names for row in paip_file(name)]),
        ("examples", [row for chapter in CHAPTERS for row in paip_examples(chapter)]),
    ):
        for form, theirs, ours in differing(rows):
            print(f"{form}\n--- CLISP\n{theirs[:2000]}\n--- pysearch\n{ours[:2000]}")
        print(
            f"PAIP's {what} in CLISP: {len(rows)}, of which {len(differing(rows))} differ here",
            flush=True,
        )


if __name__ == "__main__":
    report()
