"""How many of the wrong solutions in `struggling.txt` are named rightly. To see each one:

python -m tests.grading.struggling
"""

from collections import Counter
from pathlib import Path

from pysearch.grading import check_text


def solutions():
    """Each one's name, its text, and the sets of bugs that would name it rightly."""
    for block in Path(__file__).with_suffix(".txt").read_text().split("\n=== ")[1:]:
        heading, _, text = block.partition("\n")
        name, _, bugs = heading.split(" | ")
        yield name, text, [set(choice.split()) for choice in bugs.split(" or ")]


def judged(report, right):
    found = set(report.bugs)
    if found in right:
        return "right"
    if not found:
        return "unnamed"
    return "in part" if any(found < each for each in right) else "wrong"


if __name__ == "__main__":
    totals = Counter()
    for name, text, right in solutions():
        report = check_text(text, name)
        totals[verdict := judged(report, right)] += 1
        print(f"{name:7}{verdict:8}{report.percent:>4}  {report.diagnosis}")
    print(dict(totals))
