"""What a named mistake costs, which must not depend on the style of the code around it.

How many cases a mistake spoils is partly luck. An undeclared variable spoils only the counts of
one program, and nearly every value of the next. So a mistake is priced on a model that has it.
"""

from collections.abc import Iterator, Mapping, Sequence

from pysearch.grading.assignment import CHANCE, Assignment
from pysearch.grading.bugs.diagnosis import Diagnosis
from pysearch.grading.bugs.evidence import UNIFORM_DEPTH, is_level
from pysearch.grading.judge.calls import Answer, Mark
from pysearch.grading.judge.cases import Case
from pysearch.grading.judge.scoring import Score, percent, score

LEEWAY = 0.05  # how far above its price a solution may score
SELDOM_REACHED = 0.85  # a slip that leaves so much lies in code that few trees need
UNSEEN = 0.005  # a change that would be shown as 0%

SAME_COST = "since one mistake costs the same in every style"
LUCK = f"for lucky hits, {SAME_COST}"
SLIP = "since it would score {} but for one slip, which leaves it {} of that"


def priced(
    assignment: Assignment, cases: Sequence[Case], marks: Mapping[int, Mark], found: Diagnosis
) -> Score:
    """The score of these marks, brought to the price of the mistakes that were found."""
    earned = score(assignment, cases, marks)
    if not (found.mended or found.theory or UNIFORM_DEPTH in found.findings):
        return earned
    kept, model = zip(*_model(assignment, cases, marks, found), strict=True)
    price = score(assignment, kept, dict(enumerate(model))).total
    if found.mended:
        return with_slip(assignment, earned, price)
    return _within(earned, price, price + LEEWAY, SAME_COST)


def with_slip(assignment: Assignment, earned: Score, mended: float) -> Score:
    """The score of a solution, given what it would score without its slip."""
    share = 1 - assignment.slip_penalty
    most = share + LEEWAY if share and earned.total < SELDOM_REACHED else 1
    return _within(earned, share * mended, most, SLIP.format(percent(mended), percent(share)))


def _within(earned: Score, least: float, most: float, reason: str) -> Score:
    """Right values keep their part of the score, whatever else is wrong."""
    if earned.total < least - UNSEEN:
        return earned.adjusted(reason, least - earned.total)
    most = max(most, earned.value_share * (earned.values == 1))
    return earned.adjusted(LUCK, most - earned.total) if earned.total > most + UNSEEN else earned


def _model(
    assignment: Assignment, cases: Sequence[Case], marks: Mapping[int, Mark], found: Diagnosis
) -> Iterator[tuple[Case, Mark]]:
    """The marks with a slip mended, no lucky values, and the counts of the usual style."""
    usual = found.theory.usual() if found.theory else None
    allowed = usual.without_faults(assignment) if usual else None
    for index, case in enumerate(cases):
        call, (value, count) = case.call, case.expected
        blank = Mark(call, case.expected, Answer(None, None))
        mark = found.mended.get(call) if found.mended else marks[index]
        if call.function == CHANCE:
            mark = marks.get(index, blank)
        elif UNIFORM_DEPTH in found.findings and not is_level(call):
            mark = blank
        elif mark and mark.right_value and usual and allowed:
            count = allowed.count(call) if allowed.mistakes or allowed.asked else count
            mark = Mark(call, (value, count), Answer(value, usual.count(call)))
        if mark:
            yield case, mark
