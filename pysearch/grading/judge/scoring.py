"""From marks to a score."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pysearch.grading.assignment import Assignment
from pysearch.grading.judge.calls import Mark
from pysearch.grading.judge.cases import Case

DIGITS = 9  # so that eighths and thirds add up to exactly 1


class Tally(NamedTuple):
    """Of a group's cases: how many passed, and how many had the right value and the right count."""

    cases: int
    passed: int = 0
    values: int = 0
    counts: int = 0

    @property
    def rate(self) -> float:
        return self.passed / self.cases


class Credit(NamedTuple):
    """A group's share of the score, and how much of it values and counts earned, from 0 to 1."""

    share: float
    values: float
    counts: float


class Score(NamedTuple):
    """What each group earned, and then what was added or taken off, by its reason."""

    groups: Mapping[str, Credit]
    value_share: float  # counts have the rest
    adjustments: Mapping[str, float] = {}

    @property
    def values(self) -> float:
        return round(sum(each.share * each.values for each in self.groups.values()), DIGITS)

    @property
    def counts(self) -> float:
        return round(sum(each.share * each.counts for each in self.groups.values()), DIGITS)

    @property
    def total(self) -> float:
        earned = sum(each.share * self.earned(name) for name, each in self.groups.items())
        return abs(round(earned + sum(self.adjustments.values()), DIGITS))

    def earned(self, group: str) -> float:
        """How much of its share a group earned."""
        _, values, counts = self.groups[group]
        return self.value_share * values + (1 - self.value_share) * counts

    def adjusted(self, reason: str, change: float) -> "Score":
        """A penalty takes no more than there is."""
        if change := round(max(change, -self.total), DIGITS):
            return self._replace(adjustments={**self.adjustments, reason: change})
        return self


def percent(share: float) -> str:
    """Only the whole shows as 100%."""
    return f"{share if share > 1 - 1e-9 else min(share, 0.99):.0%}"


def tally(cases: Sequence[Case], marks: Mapping[int, Mark]) -> dict[str, Tally]:
    """A case that was never reached is failed."""
    rows: dict[str, list[tuple[bool, ...]]] = {}
    for index, case in enumerate(cases):
        each = marks.get(index)
        value, count = (each.right_value, each.right_count) if each else (False, False)
        rows.setdefault(case.group, []).append((True, value and count, value, count))
    return {group: Tally(*map(sum, zip(*found, strict=True))) for group, found in rows.items()}


def score(assignment: Assignment, cases: Sequence[Case], marks: Mapping[int, Mark]) -> Score:
    """A count earns only beside a right value, and a wrong value cancels a right answer.

    Any guess is right on many small trees, and this is the usual correction for guessing. A call
    that gives no value is no guess, so it cancels nothing.
    """
    tallies = tally(cases, marks)
    wrong = dict.fromkeys(tallies, 0)
    for index, each in marks.items():
        wrong[cases[index].group] += each.flaw == "value"
    whole = sum(map(assignment.weight, tallies))
    credits = {
        name: Credit(
            assignment.weight(name) / whole,
            max(group.values - wrong[name], 0) / group.cases,
            max(group.passed - wrong[name], 0) / group.cases,
        )
        for name, group in tallies.items()
    }
    weights = assignment.value_weight + assignment.count_weight * assignment.counts
    return Score(credits, assignment.value_weight / weights)
