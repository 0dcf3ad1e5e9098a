"""What grading found, as data and as text."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from lisp.reader.printer import show
from lisp.reader.source import printable
from lisp.tree import Leaf, Tree, checked
from pysearch.grading.answers import Fault, Mark, Trouble

SHOWN_WARNINGS = 8


class Tally(NamedTuple):
    """Of a group's cases: how many passed, and how many had the right value and the right count."""

    cases: int
    passed: int = 0
    values: int = 0
    counts: int = 0

    @property
    def rate(self) -> float:
        return self.passed / self.cases


class Counterexample(NamedTuple):
    """A call that goes wrong. `got` is text where it is not a value and a count."""

    function: str
    tree: Tree
    alpha: int
    beta: int
    expected: list[Leaf]
    got: list[Leaf] | str

    @classmethod
    def of(cls, mark: Mark) -> "Counterexample":
        outcome = mark.outcome
        got: list[Leaf] | str
        if isinstance(outcome, Fault):
            got = f"no answer ({outcome.trouble})"
        elif outcome.misshapen is not None:
            got = outcome.misshapen
        else:
            got = [part for part in (outcome.value, outcome.leaves) if part is not None]
        function, tree, alpha, beta = mark.call
        return cls(function, checked(tree), alpha, beta, list(mark.expected), got)

    @property
    def call(self) -> str:
        """The call in Lisp."""
        return f"({self.function} '{show(self.tree)} {self.alpha} {self.beta})"

    @property
    def command(self) -> str:
        """The command that draws the right search of this tree."""
        quote = '"' if os.name == "nt" else "'"
        first = "max" if self.function == "maximin" else "min"
        options = f"--first {first} --alpha {self.alpha} --beta {self.beta}"
        return f"pysearch explain {quote}{show(self.tree)}{quote} {options}"


@dataclass(frozen=True, repr=False)
class Report:
    """One solution's grade. It is true if the solution passed, and prints as `check` does."""

    groups: dict[str, Tally]
    diagnosis: str | None = None
    bugs: tuple[str, ...] = ()
    counterexample: Counterexample | None = None
    fault: Fault | None = None
    warnings: list[str] = field(default_factory=list)
    file: str | None = None

    @classmethod
    def ungraded(cls, fault: Fault) -> "Report":
        return cls({}, f"not graded: {fault}", fault=fault._replace(trouble=Trouble.UNGRADED))

    @property
    def graded(self) -> bool:
        return bool(self.groups)

    @property
    def passed(self) -> bool:
        return self.graded and all(tally.passed == tally.cases for tally in self.groups.values())

    @property
    def score(self) -> float | None:
        """The mean of the groups' pass rates, or None for a solution that was not graded."""
        return fmean(tally.rate for tally in self.groups.values()) if self.graded else None

    @property
    def verdict(self) -> str:
        """ "passed", "failed", or what kept the solution from answering."""
        return "passed" if self.passed else str(self.fault.trouble) if self.fault else "failed"

    @property
    def percent(self) -> str:
        """The score for display. Only a pass shows as 100%."""
        return "" if self.score is None else f"{min(self.score, 1 if self.passed else 0.99):.0%}"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:  # pytest shows this, so it is short and says what to mend
        example = self.counterexample
        details = [self.diagnosis, example and f"try {self._call(example)}"]
        return f"<{'; '.join(filter(None, [f'Report: {self.verdict}', *details]))}>"

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def as_json(self) -> dict[str, Any]:
        example = self.counterexample
        return {
            "file": self.file,
            "passed": self.passed,
            "verdict": self.verdict,
            "score": self.score,
            "groups": {name: tally._asdict() for name, tally in self.groups.items()},
            "diagnosis": self.diagnosis,
            "bugs": list(self.bugs),
            "line": self.fault.line if self.fault else None,
            "counterexample": example and {**example._asdict(), "tree": show(example.tree)},
            "warnings": self.warnings,
        }

    def _call(self, example: Counterexample) -> str:
        if self.file:
            return example.call
        return f"{example.function}({example.tree}, {example.alpha}, {example.beta})"

    def _lines(self) -> Iterator[str]:
        cases = sum(tally.cases for tally in self.groups.values())
        name = f"{printable(self.file)}: " if self.file else ""
        if self.passed:
            yield f"{name}passed all {cases} cases"
        elif self.graded:
            yield f"{name}{self.verdict}, score {self.percent}"
            yield f"  {self.diagnosis}"
        else:
            yield f"{name}{self.diagnosis}"
        if self.fault and self.fault.excerpt:
            yield self.fault.excerpt
        if not self.passed and any(tally.values or tally.counts for tally in self.groups.values()):
            yield f"\n  {'group':10}{'values':>9}{'counts':>9}"
            for group, (total, _, values, counts) in self.groups.items():
                yield f"  {group:10}{f'{values}/{total}':>9}{f'{counts}/{total}':>9}"
        if example := self.counterexample:
            notation = show if self.file else lambda pair: json.dumps(pair, default=str)
            got = example.got if isinstance(example.got, str) else notation(example.got)
            yield f"\n  call      {self._call(example)}"
            yield f"  expected  {notation(example.expected)}"
            yield f"  got       {got}"
            yield f"  draw it   {example.command}"
        if self.warnings and not self.passed:
            yield ""
        yield from (f"  warning: {warning}" for warning in self.warnings[:SHOWN_WARNINGS])
        if len(self.warnings) > SHOWN_WARNINGS:
            yield f"  and {len(self.warnings) - SHOWN_WARNINGS} more warnings"
