"""Examining a loaded solution: mark it on the cases, look into what failed, and score it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pysearch.grading.assignment import CHANCE, Assignment
from pysearch.grading.bugs import diagnosis
from pysearch.grading.bugs.count_bugs import Theory
from pysearch.grading.bugs.diagnosis import UNKNOWN_COUNTS, UNKNOWN_VALUES, Diagnosis
from pysearch.grading.bugs.evidence import Finding
from pysearch.grading.bugs.interface_bugs import interface_bugs
from pysearch.grading.bugs.prices import priced
from pysearch.grading.bugs.repairs import repaired
from pysearch.grading.faults import Fault, Trouble
from pysearch.grading.judge.calls import Answer, Call, Expected, Mark
from pysearch.grading.judge.cases import Case, avoided, fair
from pysearch.grading.judge.interface import recognised
from pysearch.grading.judge.marking import Judge
from pysearch.grading.judge.scoring import tally
from pysearch.grading.judge.shrinking import shrink, size
from pysearch.grading.reports.report import Counterexample, Report
from pysearch.grading.runners.runner import Runner
from pysearch.grading.submissions.solutions import Solution
from pysearch.grading.submissions.syntax import Language

# Which failure to show, of several kinds. Endless recursion is slow, so it can use up the time.
GRAVITY = [Trouble.UNGRADED, Trouble.MISSING, Trouble.RECURSION, *(t for t in Trouble if t.final)]
FLAWS = [*GRAVITY, Trouble.ERROR, "value", "shape", "count", "interface"]

INTERFACE = "for an interface that is not the one asked for"
UNSTEADY = "the same call gives different answers at different times"


class Examination:
    """One solution's marks, which are revised as its interface and its style come to light."""

    def __init__(
        self,
        runner: Runner,
        assignment: Assignment,
        cases: Sequence[Case],
        source: Solution | None = None,
        notation: Language = "python",
    ) -> None:
        self.assignment, self.cases, self.source = assignment, cases, source
        self.language: Language = source.language if source else notation
        self.spell: Callable[[str], str] = str.upper if self.language == "lisp" else str
        self.judge = Judge(runner, assignment)
        self.marks: dict[int, Mark] = {}  # by the case's index

    def report(self) -> Report:
        self._mark()
        found = self._diagnosis()
        if found.theory and not found.mended:
            self._mark_by(found.theory.without_faults(self.assignment))
        if not (failures := self._gravest()):
            return self._report(found)

        smallest = min(failures, key=lambda each: size(each.call))
        if fault := smallest.fault:
            if fault.trouble is Trouble.UNGRADED:
                return Report.ungraded(fault)
            if fault.trouble is Trouble.MISSING:
                fault = self._missing()
                missing = Finding(f"a function is missing: {fault}", "missing")
                found = found._replace(findings=[missing, *found.findings])
                return replace(self._report(found), fault=fault)
            if fault.trouble.final:  # with no line, not even the call is known
                shown = self._counterexample(smallest) if fault.line else None
                report = replace(self._report(found), bugs=(), counterexample=shown)
                return replace(report, diagnosis=str(fault), fault=fault)

        example = shrink(self.judge.mark, failures, avoided(self.assignment))
        shown, is_unsteady = self._counterexample(example), self._is_unsteady(example)
        report = self._report(self._completed(found, example), example)
        warnings = [UNSTEADY] * (is_unsteady and "no-reset" not in report.bugs)
        return replace(report, counterexample=shown, fault=example.fault, warnings=warnings)

    def _mark(self) -> None:
        """A solution that does badly is tried again, if it turns out to have another interface."""
        judge = self.judge
        self.marks = judge.examine(self.cases)
        passed = sum(each.right_value and each.right_count for each in self.marks.values())
        if 2 * passed <= len(self.cases) and not self._was_stopped():
            judge.interface = recognised(judge.runner, judge.asked)
            if judge.interface != judge.asked:
                self.marks = judge.examine(self.cases)

    def _was_stopped(self) -> bool:
        return any(each.fault and each.fault.trouble.final for each in self.marks.values())

    def _diagnosis(self) -> Diagnosis:
        has_run = len(self.marks) == len(self.cases) and not self._was_stopped()
        if not has_run or {*self.judge.missing()} - {CHANCE}:
            return Diagnosis([], complete=False)
        marks = [each for each in self.marks.values() if each.call.function != CHANCE]
        return diagnosis.diagnose(self.judge, marks)

    def _mark_by(self, theory: Theory) -> None:
        """Take as right the counts of a search that the assignment allows as well as its own."""
        if not theory.mistakes and not theory.asked:
            return
        usual, subjects = self.judge.key, avoided(self.assignment)

        def key(call: Call) -> Expected:
            value, count = usual(call)
            is_exempt = call.function == CHANCE or not fair(call, subjects)  # an instructor's tree
            return value, count if is_exempt else theory.count(call)

        self.judge.key = key
        self.marks = {i: self.judge.marked(m.call, m.outcome) for i, m in self.marks.items()}

    def _gravest(self) -> list[Mark]:
        """The failures of the gravest kind."""
        flaws = {each.flaw for each in self.marks.values() if each.flaw}
        flaw = min(flaws, key=FLAWS.index, default="")
        return [each for each in self.marks.values() if each.flaw == flaw]

    def _counterexample(self, mark: Mark) -> Counterexample:
        is_count = mark.flaw == "count" and mark.call.function != CHANCE
        uncut = diagnosis.uncut_leaves(self.judge, mark) if is_count else []
        return Counterexample.of(mark, self.judge, self.language, uncut)

    def _is_unsteady(self, example: Mark) -> bool:
        again = example if example.fault else self.judge.mark(example.call)
        return not again.fault and again.outcome != example.outcome

    def _completed(self, found: Diagnosis, example: Mark) -> Diagnosis:
        """With what an edit or an error shows. This changes the solution, so it comes last."""
        if found.complete or len(self.marks) < diagnosis.LEAST_EVIDENCE:
            return found
        hints = diagnosis.from_error(example.fault) if example.fault else []
        return self._repaired() or found._replace(findings=found.findings + hints)

    def _report(self, found: Diagnosis, example: Mark | None = None) -> Report:
        """A result that is misshapen only by a slip is no fault of the interface."""
        marks = [*(found.mended or self.marks).values()]
        interface = [*interface_bugs(self.judge, marks, self.spell)]
        score = priced(self.assignment, self.cases, self.marks, found)
        if any(finding.is_penalised for finding in interface):
            score = score.adjusted(INTERFACE, -self.assignment.interface_penalty)
        findings = [*found.findings, *interface]
        with_chance = [each for each in self.marks.values() if each.call.function == CHANCE]
        if any(each.flaw in ("value", "count") for each in with_chance):
            findings.append(Finding("some answers on trees with chance are wrong"))
        if example and example.fault:
            findings.append(Finding(str(example.fault)))
        elif example and not findings:
            findings = [UNKNOWN_COUNTS if example.right_value else UNKNOWN_VALUES]
        if findings and sum(each.right_value for each in self.marks.values()) == len(self.cases):
            is_alone = any(finding.bug == "no-window" for finding in interface)
            findings.insert(
                0, Finding("all values right" + " when called with the tree alone" * is_alone)
            )
        text = "; ".join(finding.text for finding in findings) or None
        bugs = tuple(finding.bug for finding in findings if finding.bug)
        return Report(tally(self.cases, self.marks), score, text, bugs)

    def _repaired(self) -> Diagnosis | None:
        """Cases that were never reached count as failed, so that a repair must pass those too."""
        marks = [
            self.marks.get(index) or Mark(case.call, case.expected, Answer(None, None))
            for index, case in sorted(enumerate(self.cases), key=lambda each: each[1].size)
            if case.call.function != CHANCE
        ]
        return repaired(self.judge, marks)

    def _missing(self) -> Fault:
        missing = [self.spell(self.judge.interface.names[role]) for role in self.judge.missing()]
        if (
            self.source
            and self.language == "lisp"
            and (place := self.source.definition(missing[0]))
        ):
            why = "is malformed, or lies inside another for want of a )"
            return Fault.at(place, Trouble.MISSING, f"the DEFUN of {missing[0]} {why}")
        message = f"there is no {' and no '.join(missing)}"
        if others := self.judge.runner.functions:
            message += f", only {', '.join(map(self.spell, others))}"
        return Fault.at(None, Trouble.MISSING, message)
