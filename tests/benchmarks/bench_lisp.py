"""Whole Lisp programs beside CLISP, and how soon a file starts."""

import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from tests.benchmarks.timing import (
    PYSEARCH,
    Fact,
    Row,
    best_in_turns,
    process_seconds,
    search_seconds,
)
from tests.lisp.common import books
from tests.lisp.common.corpus import FOLDER, SLOW

ROUNDS = 2
# Work for the books' code: the file of PAIP or the system of AIMA to load, and what to run.
# Each is sized to take CLISP a few seconds, as the other programs do.
# Nothing has been tuned on those in UNTUNED.
UNTUNED = {"syntax1", "student", "cmacsyma", "uncertainty"}
PAIP = {
    "othello": """(print (othello (alpha-beta-searcher 4 #'weighted-squares)
                                  (alpha-beta-searcher 3 #'count-difference) nil))""",
    "prolog": """(<- (pick ?x (?x . ?r) ?r)) (<- (pick ?x (?y . ?r) (?y . ?s)) (pick ?x ?r ?s))
        (<- (order () ())) (<- (order ?l (?x . ?p)) (pick ?x ?l ?r) (order ?r ?p))
        (dotimes (i 4) (?- (order (a b c d e f) ?p) (pick z ?p ?q)))""",
    "gps": """(use (make-block-ops '(a b c d e)))
        (dotimes (i 3000)
          (gps '((c on a) (a on table) (b on table) (d on table) (e on d) (space on c)
                 (space on b) (space on e) (space on table))
               '((e on table) (c on table) (b on c) (a on b) (d on a))))""",
    "macsymar": """(dotimes (i 200) (simp '(d ((a * x ^ 3 + b * x + c) / (x + 1)) / d x))
                                    (simp '(log (x + x) - log x + sin (2 * x) ^ 2)))""",
    "syntax1": """(use *grammar4*) (dotimes (i 2000)
        (parser '(the man hit the table with the ball on the table in the ball)))""",
    "student": """(dotimes (i 2000)
        (student '(if the number of marbles is twice the square of 20 % of the number of cards |,|
                   and the number of cards is 45 |,| then what is the number of marbles ?)))""",
    "cmacsyma": "(dotimes (i 120) (canon '((1 + x + y + z) ^ 12)))",
}
AIMA = {
    "uncertainty": "(dotimes (i 250) (value-iteration *4x3-mdp*))",
    "search": """(solve (make-nqueens-problem :n 16) 'csp-forward-checking-search)
        (dotimes (i 4)
          (run-game (make-ttt-game) :agents '(alpha-beta-ttt-agent alpha-beta-ttt-agent)))""",
    "logic": """(dotimes (i 80) (print (validity
        "((A => B) ^ (B => C) ^ (C => D) ^ (D => E) ^ (F | G | H | I | J | K)) => (A => E)")))""",
}


def book_programs(folder):
    if not books.FOLDER.is_dir():
        return
    texts = {f"paip-{name}": books.paip_program(name) + work for name, work in PAIP.items()}
    texts |= {f"aima-{name}": books.aima_program(name, folder) + AIMA[name] for name in AIMA}
    for name, text in texts.items():
        (program := Path(folder, f"{name}.lsp")).write_text(text)
        yield program


def two_hundred_lines():
    """Three programs of the corpus as one file."""
    return "\n".join(
        (FOLDER / name).read_text() for name in ("lists.lsp", "unify.lsp", "a-star.lsp")
    )


def run():
    ratios, runners = {}, [[*PYSEARCH, "run"], ["clisp", "-q", "-norc"]]
    with chdir(SLOW[0].parent), tempfile.TemporaryDirectory() as folder:
        programs = [*SLOW, *book_programs(folder)]
        commands = [[*runner, program] for program in programs for runner in runners]
        times = best_in_turns([partial(process_seconds, each, 1) for each in commands], ROUNDS)
        for program, ours, theirs in zip(programs, times[::2], times[1::2], strict=True):
            ratios[program.stem] = theirs / ours
            yield Row(program.stem, ours, "CLISP", theirs, 1)
        untuned = [ratios[name] for name in ratios if name.partition("-")[2] in UNTUNED]
        yield Fact(
            f"geometric mean of all {len(ratios)}", f"{geometric_mean(ratios.values()):.2f}×"
        )
        if untuned:
            yield Fact(f"of the {len(untuned)} not tuned on", f"{geometric_mean(untuned):.2f}×")
        file = Path(folder, "homework.lsp")
        file.write_text(text := two_hundred_lines())
        ours = process_seconds([*PYSEARCH, "run", file])
        yield Row(f"run {text.count(chr(10))} lines", ours, "search", search_seconds(), 1 / 3)
