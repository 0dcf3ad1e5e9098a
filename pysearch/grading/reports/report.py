"""What grading found, as data and as text."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lisp.reader.printer import show
from lisp.reader.source import printable
from lisp.tree import Leaf, leaves
from pysearch.grading.assignment import CHANCE
from pysearch.grading.faults import Fault, Trouble
from pysearch.grading.judge.calls import Mark
from pysearch.grading.judge.marking import Judge
from pysearch.grading.judge.scoring import Score, Tally, percent
from pysearch.grading.judge.shapes import written
from pysearch.grading.runners.guest.python import as_lists
from pysearch.grading.submissions.syntax import Language
from pysearch.trees.stepper import DEFAULT

SHOWN_WARNINGS = 8
GUESSES = "a count earns only beside a right value, and each wrong value cancels a right answer"


class Counterexample(NamedTuple):
    """A call that goes wrong. `got` is text where it is not what the assignment asks for."""

    function: str
    tree: Any
    alpha: int
    beta: int
    expected: list[Leaf]
    got: list[Leaf] | str
    options: Mapping[str, Any]  # for `pysearch.explain`, to draw the right search
    lines: Mapping[str, str]  # the call and its answers, in the solution's own language

    @classmethod
    def of(cls, mark: Mark, judge: Judge, language: Language, uncut: list[int]) -> "Counterexample":
        call, outcome, asked = mark.call, mark.outcome, judge.asked
        notation = repr if language == "python" else show

        def told(value: Leaf | None, count: Leaf | None) -> str:
            if len(asked.returns) == 2:
                return notation([value, count][:: 1 if asked.returns[0] == "value" else -1])
            return notation(value) + (f", with {asked.counter} at {count}" if asked.counter else "")

        got: list[Leaf] | str
        if isinstance(outcome, Fault):
            got = shown = f"no answer ({outcome.trouble})"
        elif outcome.misshapen or mark.flaw == "shape":
            got = shown = outcome.text
        else:
            got = [part for part in (outcome.value, outcome.leaves) if part is not None]
            shown = told(outcome.value, outcome.leaves)
        name = judge.interface.names[call.function]
        arguments = as_lists(judge.interface.arguments_of(call))
        lines = {"call": _call(name, arguments, language), "expected": told(*mark.expected)}
        lines["got"] = shown
        values = leaves(call.tree)
        if read := ", ".join(f"{index + 1} (the {show(values[index])})" for index in uncut):
            lines["it read"] = f"{'leaves' if uncut[1:] else 'leaf'} {read}, which should be cut"
        options = {
            "first": "max" if call.maximizing else "min",
            "alpha": call.alpha,
            "beta": call.beta,
        }
        for rule in ("ties", "order", "deep_cuts", "pruning") if call.function != CHANCE else ():
            if (choice := getattr(judge.assignment.conventions, rule)) != getattr(DEFAULT, rule):
                options[rule] = choice
        options |= {"fail": "hard"} if judge.assignment.fail == "hard" else {}
        options |= {"pruning": False} if call.function == CHANCE else {}
        expected = [part for part in mark.expected if part is not None]
        tree = as_lists(written(call.tree))
        return cls(name, tree, call.alpha, call.beta, expected, got, options, lines)

    @property
    def call(self) -> str:
        return self.lines["call"]

    @property
    def command(self) -> str:
        """The command that draws the right search of this tree."""
        quote = '"' if os.name == "nt" else "'"
        options = [
            f"--no-{name.replace('_', '-')}" if value is False else f"--{name} {value}"
            for name, value in self.options.items()
        ]
        return f"pysearch explain {quote}{show(self.tree)}{quote} {' '.join(options)}"

    def as_json(self) -> dict[str, Any]:
        return dict(zip(self._fields[:6], self, strict=False)) | {"tree": show(self.tree)}


def _call(name: str, arguments: list[Any], language: Language) -> str:
    if language == "python":
        return f"{name}({', '.join(map(repr, arguments))})"
    texts = ["'" * isinstance(each, list) + show(each) for each in arguments]
    if language == "hy":
        texts = [text.lstrip("'").translate(str.maketrans("()", "[]")) for text in texts]
    return f"({printable(name)} {' '.join(texts)})"


@dataclass(frozen=True, repr=False)
class Report:
    """One solution's grade. It is true if the solution passed, and prints as `check` does."""

    groups: dict[str, Tally]
    marks: Score | None = None
    diagnosis: str | None = None
    bugs: tuple[str, ...] = ()
    counterexample: Counterexample | None = None
    fault: Fault | None = None
    warnings: list[str] = field(default_factory=list)
    file: str | None = None
    student: str | None = None
    id: str | None = None
    late: bool = False

    @classmethod
    def ungraded(cls, fault: Fault | str) -> "Report":
        if isinstance(fault, str):
            fault = Fault(Trouble.UNGRADED, fault)
        return cls({}, None, f"not graded: {fault}", fault=fault._replace(trouble=Trouble.UNGRADED))

    @property
    def graded(self) -> bool:
        return self.marks is not None

    @property
    def passed(self) -> bool:
        return self.graded and self.diagnosis is None

    @property
    def score(self) -> float | None:
        """From 0 to 1, or None for a solution that was not graded."""
        return None if self.marks is None else self.marks.total

    @property
    def verdict(self) -> str:
        """ "passed", "failed", or what kept the solution from answering."""
        return "passed" if self.passed else str(self.fault.trouble) if self.fault else "failed"

    @property
    def percent(self) -> str:
        """The score for display."""
        return "" if self.score is None else percent(self.score)

    @property
    def counted(self) -> bool:
        """Whether counts have a part in the score."""
        return self.marks is not None and self.marks.value_share < 1

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:  # pytest shows this, so it is short and says what to mend
        example = self.counterexample
        details = [self.diagnosis, example and f"try {example.call}"]
        return f"<{'; '.join(filter(None, [f'Report: {self.verdict}', *details]))}>"

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def as_json(self) -> dict[str, Any]:
        example, marks = self.counterexample, self.marks
        return {
            "file": self.file,
            "student": self.student,
            "id": self.id,
            "late": self.late,
            "passed": self.passed,
            "verdict": self.verdict,
            "score": self.score,
            "values": marks.values if marks else None,
            "counts": marks.counts if marks and self.counted else None,
            "adjustments": dict(marks.adjustments) if marks else {},
            "groups": {name: tally._asdict() for name, tally in self.groups.items()},
            "diagnosis": self.diagnosis,
            "bugs": list(self.bugs),
            "line": self.fault.line if self.fault else None,
            "counterexample": example and example.as_json(),
            "explain": example and dict(example.options),
            "warnings": self.warnings,
        }

    def table(self) -> list[list[str]]:
        """A heading, and for each group what was right and how much of its share that earned."""
        if self.marks is None:
            return []
        rows = [["group", "values", "counts", "earns"]]
        for name, (cases, _, values, counts) in self.groups.items():
            rows.append(
                [name, f"{values}/{cases}", f"{counts}/{cases}", percent(self.marks.earned(name))]
            )
        return rows if self.counted else [[*row[:2], row[3]] for row in rows]

    def reckoning(self) -> Iterator[str]:
        """How the table comes to the score."""
        if (marks := self.marks) is None:
            return
        if self.counted:
            share = marks.value_share
            weights = "each is half" if share == 0.5 else f"values are {share:.0%}"
            earned = f"values earn {percent(marks.values)} and counts {percent(marks.counts)}"
            yield f"{earned}; {weights} of the score"
        for name, tally in self.groups.items():
            _, values, counts = marks.groups[name]
            is_counted_down = self.counted and counts < tally.counts / tally.cases
            if values < tally.values / tally.cases or is_counted_down:
                yield GUESSES if self.counted else GUESSES.partition("and ")[2]
                break
        for reason, change in marks.adjustments.items():
            yield f"{change:+.0%} {reason}"

    def _lines(self) -> Iterator[str]:
        cases = sum(tally.cases for tally in self.groups.values())
        name = f"{printable(self.file)}: " if self.file else ""
        if self.passed:
            late = f", but late: score {self.percent}" if self.score != 1 else ""
            yield f"{name}passed all {cases} cases{late}"
        elif self.graded:
            yield f"{name}{self.verdict}, score {self.percent}"
            yield f"  {self.diagnosis}"
        else:
            yield f"{name}{self.diagnosis}"
        if self.fault and self.fault.excerpt:
            yield self.fault.excerpt
        if not self.passed and (self.score or any(each.values for each in self.groups.values())):
            yield ""
            for group, *cells in self.table():
                yield f"  {group:10}{''.join(f'{cell:>9}' for cell in cells)}"
            yield from (f"  {line}" for line in self.reckoning())
        if example := self.counterexample:
            yield ""
            for label, text in {**example.lines, "draw it": example.command}.items():
                yield f"  {label:10}{text}"
        if self.warnings and not self.passed:
            yield ""
        yield from (f"  warning: {warning}" for warning in self.warnings[:SHOWN_WARNINGS])
        if len(self.warnings) > SHOWN_WARNINGS:
            yield f"  and {len(self.warnings) - SHOWN_WARNINGS} more warnings"
