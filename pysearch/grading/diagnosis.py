"""Naming a solution's bug, when its behaviour over all the cases fits one known bug and no other.

Values are explained first, then counts, on the cases that a bug in the values cannot have touched.
"""

from collections.abc import Callable, Iterator

from pysearch.grading.answers import Answer, Fault, Mark, Solution, mark
from pysearch.grading.count_bugs import count_bugs
from pysearch.grading.evidence import Finding
from pysearch.grading.shapes import Tree
from pysearch.grading.value_bugs import value_bugs

LEAST_EVIDENCE = 20  # cases


def diagnose(solution: Solution, marks: list[Mark]) -> list[Finding]:
    """What can be said of a failed solution, given its marks in the order they were made."""
    if all(isinstance(each.outcome, Fault) for each in marks):
        return list(_without_window(solution, marks))
    findings = []
    turned = [Mark(m.call, m.expected, Answer(m.leaves, m.raw_value)) for m in marks]
    if all(each.right_value for each in turned):
        findings.append(
            Finding("the wrong shape of result: (leaves value), back to front", "shape")
        )
        marks = turned
    elif odd := [each for each in marks if each.is_misshapen]:
        findings.append(_shape(odd))
        if all(each.value is None for each in odd):
            return findings

    if all(each.right_value for each in marks):
        findings.insert(0, Finding("all values right"))
    elif finding := _only(value_bugs, solution, marks):
        findings.append(finding)
        marks = [each for each in marks if finding.spares(each.call)]
    else:
        returned = any(each.flaw == "value" for each in marks)
        return findings + [Finding("some values are wrong, and no known bug fits")] * returned

    if all(each.leaves is not None for each in marks) and not all(m.right_count for m in marks):
        unknown = Finding("some counts are wrong, and no known bug fits")
        findings.append(_only(count_bugs, solution, marks) or unknown)
    return findings


def _only(
    bugs: Callable[[Solution, list[Mark]], Iterator[Finding]], solution: Solution, marks: list[Mark]
) -> Finding | None:
    """The bug that fits, unless the cases are so few that it could be chance, or others fit too."""
    found = list(bugs(solution, marks)) if len(marks) >= LEAST_EVIDENCE else []
    return found[0] if len({finding.bug for finding in found}) == 1 else None


def _without_window(solution: Solution, marks: list[Mark]) -> Iterator[Finding]:
    """Plain minimax, the first stage of the work, often takes the tree and nothing else."""

    def bare(function: str, tree: Tree, *_: int) -> Answer | Fault:
        return solution(function, tree)

    if all(mark(bare, each.call).right_value for each in marks):
        text = "all values right when called with the tree alone, but it must take alpha and beta"
        yield Finding(text, "no-window")


def _shape(odd: list[Mark]) -> Finding:
    functions = {each.call.function for each in odd}
    where = f", in {functions.pop().upper()} alone" if len(functions) == 1 else ""
    if all(each.value is not None and each.leaves is None for each in odd):
        wanted = "a value with no count yet, where a list (value leaves) is wanted"
    else:
        wanted = f"{odd[0].outcome}, where a list of two numbers (value leaves) is wanted"
    return Finding(f"the wrong shape of result{where}: {wanted}", "shape")
