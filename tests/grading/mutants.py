"""Mechanical mutants of the right solutions, and a referee that shares nothing with `check`.

The referee runs a file under CLISP on random cases of its own, some forty times as many as `check`
has, with answers from `students.py`. The tests take a sample of the mutants. For all of them:

    python -m tests.grading.mutants
"""

import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from random import Random

from tests.grading.samples import RIGHT
from tests.grading.students import student

TOKEN = re.compile(r';.*|#\|(?s:.*?)\|#|"[^"]*"|[()]|[^\s()\'`,#]+')
FAMILIES = [
    [">", ">=", "<", "<=", "="],
    ["max", "min"],
    ["alpha", "beta"],
    ["maximin", "minimax"],
    ["+", "-"],
    ["and", "or"],
    ["when", "unless"],
    ["while", "until"],
    ["first", "second"],
    ["car", "cadr"],
    ["t", "nil"],
]
CHANGES = {word: [*({*family} - {word})] for family in FAMILIES for word in family}
CHANGES |= {"0": ["1", "-1"], "1": ["0", "2"], "-1": ["0", "1"], "1e30": ["0", "999", "1e8"]}
CHANGES |= {"most-negative-fixnum": ["0", "-1", "-999", "-99999999", "alpha"]}
CHANGES |= {"most-positive-fixnum": ["0", "100", "10000", "999999999", "beta"]}


def mutants(text):
    """Each text that is one changed word, two swapped arguments or one dropped term away."""
    found, stack = [], [(0, [])]
    for token in TOKEN.finditer(text):
        word, (start, end) = token[0].lower(), token.span()
        if word == "(":
            stack.append((start, []))
        elif word == ")":
            opened, items = stack.pop()
            stack[-1][1].append((opened, end))
            for (a, b), (c, d) in pairwise(items[1:]):
                found.append(text[:a] + text[c:d] + text[b:c] + text[a:b] + text[d:])
            found += [text[:a] + text[b:] for a, b in items[1:]]
        elif not word.startswith((";", "#|")):
            stack[-1][1].append((start, end))
            found += [text[:start] + other + text[end:] for other in sorted(CHANGES.get(word, []))]
    return [mutant for mutant in dict.fromkeys(found) if mutant != text]


def lisp(tree):
    return json.dumps(tree).translate(str.maketrans("[],", "() "))


def write_cases(path, number):
    """Random calls with their answers, on trees deeper and wider than those of `check`."""
    random, pair = Random(2718), student()

    def grow(depth, size, low):
        if depth == 0:
            return random.randint(low, size)
        width = random.choice([1, 2, 2, 2, 3, 3, 4] if depth > 1 else range(1, 7))
        depths = [random.choice([depth - 1, random.randrange(depth)]) for _ in range(width)]
        return [grow(below, size, low) for below in depths]

    with open(path, "w") as file:
        for _ in range(number):
            size = random.choice([2, 5, 20, 998, 10**5, 10**9])
            low = random.choice([-size, -size, 0, size - 2])
            tree = grow(random.randint(1, 5), size, low)
            narrow = sorted(random.sample(range(low, size + 1), 2))
            alpha, beta = random.choice([narrow, (-(10**9), 10**9)])
            first = random.randrange(2)
            value, leaves = pair[first](tree, alpha, beta)
            print(lisp([first, tree, alpha, beta, min(max(value, alpha), beta), leaves]), file=file)


def is_right(file, cases):
    """CLISP's verdict on a file."""
    command = ["clisp", "-norc", Path(__file__).with_name("referee.lsp"), file, cases]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=600)
    return done.returncode == 42


def trial(folder, every=1, number=20_000):
    """Grade every nth mutant. Return the reports, and the passed ones that the referee fails."""
    (folder / "class").mkdir()
    for path in RIGHT:
        for index, text in list(enumerate(mutants(path.read_text())))[::every]:
            (folder / "class" / f"{path.stem}-{index}.lsp").write_text(text)
    command = [sys.executable, "-m", "pysearch", "check", folder / "class", "--json", "--seconds=2"]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    reports = [json.loads(line) for line in output.splitlines()]
    write_cases(folder / "cases", number)
    write_cases(folder / "fewer", number // 10)  # for the exponentially slow solution
    passed = [report["file"] for report in reports if report["passed"]]
    cases = [folder / ("fewer" if "twice" in Path(file).name else "cases") for file in passed]
    with ThreadPoolExecutor(2) as pool:
        verdicts = pool.map(is_right, passed, cases)
        return reports, [file for file, right in zip(passed, verdicts, strict=True) if not right]


if __name__ == "__main__":
    kept = Path(tempfile.mkdtemp())
    reports, missed = trial(kept)
    passed = sum(report["passed"] for report in reports)
    print(f"{len(reports)} mutants in {kept}: {passed} passed, {len(missed)} of them wrongly")
    print(*missed, sep="\n")
    sys.exit(bool(missed))
