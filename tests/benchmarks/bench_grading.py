"""`check` on one solution and on a class, beside `search` and beside one CLISP for each student."""

import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

from lisp.reader.printer import show
from pysearch.grading import Assignment
from pysearch.grading.judge.cases import cases
from tests.benchmarks.timing import PYSEARCH, ROOT, Row, process_seconds, search_seconds, seconds
from tests.grading import struggling
from tests.grading.samples import RIGHT, SOLUTIONS, WRONG

STUDENTS = 200
SEARCH = "pysearch search"


def enrol(folder):
    """The samples, right and wrong, in turn. Every third student pastes in the handout's trees."""
    trees = (ROOT / "fixtures/cs161.lsp").read_text()
    for number, sample in enumerate(islice(cycle(RIGHT + WRONG), STUDENTS)):
        pasted = trees if number // len(RIGHT + WRONG) % 3 == 0 else ""
        (folder / f"{number:03}.lsp").write_text(f"; {number}\n{pasted}{sample.read_text()}")


def enrol_struggling(folder, suffix):
    """Three right solutions to each one of a struggling student's."""
    right = RIGHT if suffix == ".lsp" else [SOLUTIONS / "python/right.py"]
    wrong = cycle(text for name, text, _ in struggling.solutions() if name.endswith(suffix))
    for number, sample in enumerate(islice(cycle(right), STUDENTS)):
        text = sample.read_text() if number % 4 else next(wrong)
        (folder / f"{number:03}{suffix}").write_text(text)


def write_driver(path):
    """A CLISP script that loads a solution and prints its answer to each of the same cases."""
    calls = "\n".join(show(case.call) for case in cases(Assignment()))
    path.write_text(f"""
        (let ((*standard-output* (make-broadcast-stream)))
          (load (first ext:*args*))
          (loop for (function . arguments) in '({calls})
                do (print (apply function arguments) *error-output*)))""")


def run():
    search = search_seconds()
    for name in "right/fail-soft", "right/recurses-twice", "wrong/ties":
        command = [*PYSEARCH, "check", SOLUTIONS / f"{name}.lsp"]
        ours = process_seconds(command, repeat=5, check=name.startswith("right"))
        yield Row(f"check {name}", ours, SEARCH, search, 1 / 5, f"({ours / search:.1f} searches)")

    for suffix in ".lsp", ".py":
        with tempfile.TemporaryDirectory() as scratch:
            enrol_struggling(Path(scratch), suffix)
            command = [*PYSEARCH, "check", scratch, "--jobs=2", "--trust"]
            ours = process_seconds(command, repeat=1, check=False)
            work = f"check {STUDENTS} {suffix} files, a quarter of them wrong"
            yield Row(work, ours, SEARCH, search, note=f"({ours / search:.0f} searches)")

    with tempfile.TemporaryDirectory() as scratch:
        folder, driver = Path(scratch, "class"), Path(scratch, "driver.lsp")
        folder.mkdir()
        enrol(folder)
        work = f"check a class of {STUDENTS} on two cores"
        ours = process_seconds([*PYSEARCH, "check", folder, "--jobs=2"], repeat=2, check=False)
        yield Row(work, ours, SEARCH, search, 1 / 100, f"({ours / search:.0f} searches)")
        if not shutil.which("clisp"):
            return
        write_driver(driver)

        def clisp(file):
            subprocess.run(["clisp", "-norc", driver, file], check=True, capture_output=True)

        with ThreadPoolExecutor(2) as pool:
            theirs = seconds(lambda: list(pool.map(clisp, folder.iterdir())), repeat=1)
        note = "(which only runs the cases: no limits, shrinking or diagnosis)"
        yield Row(work, ours, "one clisp for each student, two at once", theirs, note=note)
