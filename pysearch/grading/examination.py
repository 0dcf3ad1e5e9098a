"""Examining a loaded solution: mark it on the cases, look into what failed, and score it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pysearch.grading.assignment import CHANCE, Assignment
from pysearch.grading.bugs import diagnosis
from pysearch.grading.bugs.count_bugs import Theory
from pysearch.grading.bugs.diagnosis import Diagnosis
from pysearch.grading.bugs.evidence import Finding
from pysearch.grading.bugs.interface_bugs import interface_bugs
from pysearch.grading.bugs.repairs import repaired
from pysearch.grading.faults import Fault, Trouble
from pysearch.grading.judge.calls import Answer, Call, Expected, Mark
from pysearch.grading.judge.cases import Case, avoided, fair
from pysearch.grading.judge.interface import recognised
from pysearch.grading.judge.marking import Judge
from pysearch.grading.judge.scoring import Score, score, tally
from pysearch.grading.judge.shrinking import shrink, size
from pysearch.grading.reports.report import Counterexample, Report
from pysearch.grading.runners.runner import Runner
from pysearch.grading.submissions.solutions import Solution
from pysearch.grading.submissions.syntax import Language

# Which failure to show, of several kinds. Endless recursion is slow, so it can use up the time.
GRAVITY = [Trouble.UNGRADED, Trouble.MISSING, Trouble.RECURSION, *(t for t in Trouble if t.final)]
FLAWS = [*GRAVITY, Trouble.ERROR, "value", "shape", "count", "interface"]

SAME_COST = "since one mistake costs the same in every style"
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
        if found.theory:
            self._mark_by(found.theory.without_faults(self.assignment))
        interface = list(interface_bugs(self.judge, list(self.marks.values()), self.spell))
        report = Report(tally(self.cases, self.marks), self._score(found.theory, interface))
        if not (failures := self._gravest()):
            return _with(report, self._praise(interface) + interface if interface else [])

        smallest = min(failures, key=lambda each: size(each.call))
        if fault := smallest.fault:
            if fault.trouble is Trouble.UNGRADED:
                return Report.ungraded(fault)
            if fault.trouble is Trouble.MISSING:
                fault = self._missing()
                missing = Finding(f"a function is missing: {fault}", "missing")
                return _with(replace(report, fault=fault), [missing, *found.findings, *interface])
            if fault.trouble.final:  # with no line, not even the call is known
                shown = self._counterexample(smallest) if fault.line else None
                return replace(report, diagnosis=str(fault), counterexample=shown, fault=fault)

        example = shrink(self.judge.mark, failures, avoided(self.assignment))
        report = replace(report, counterexample=self._counterexample(example), fault=example.fault)
        if self._is_unsteady(example) and "no-reset" not in [each.bug for each in found.findings]:
            report.warnings.append(UNSTEADY)
        return _with(report, self._praise(interface) + self._findings(found, interface, example))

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

    def _score(self, theory: Theory | None, interface: list[Finding]) -> Score:
        marks = score(self.assignment, self.cases, self.marks)
        if theory and any(mistake.pruning for mistake in theory.mistakes):
            gain = score(self.assignment, self.cases, self._restyled(theory)).total - marks.total
            marks = marks.adjusted(SAME_COST, gain if gain >= 0.005 else 0)
        if any(finding.is_penalised for finding in interface):
            marks = marks.adjusted(INTERFACE, -self.assignment.interface_penalty)
        return marks

    def _restyled(self, theory: Theory) -> dict[int, Mark]:
        """The marks that the same mistakes would get in the style where they cost least."""
        mildest = theory.mildest()
        allowed = mildest.without_faults(self.assignment)

        def restyled(mark: Mark) -> Mark:
            call, (value, count) = mark.call, mark.expected
            if not mark.right_value or call.function == CHANCE:
                return mark
            count = allowed.count(call) if allowed.mistakes or allowed.asked else count
            return Mark(call, (value, count), Answer(value, mildest.count(call)))

        return {index: restyled(each) for index, each in self.marks.items()}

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

    def _praise(self, interface: list[Finding]) -> list[Finding]:
        if sum(each.right_value for each in self.marks.values()) < len(self.cases):
            return []
        is_alone = any(finding.bug == "no-window" for finding in interface)
        return [Finding("all values right" + " when called with the tree alone" * is_alone)]

    def _findings(self, found: Diagnosis, interface: list[Finding], example: Mark) -> list[Finding]:
        """All that is wrong. This may change the solution, so it comes last."""
        findings = list(found.findings)
        if not found.complete and len(self.marks) >= diagnosis.LEAST_EVIDENCE:
            if mended := self._repaired():  # which explains a misshapen result too
                findings = mended
                interface = [each for each in interface if each.bug not in ("shape", "no-return")]
            elif example.fault:
                findings += diagnosis.from_error(example.fault)
        with_chance = [each for each in self.marks.values() if each.call.function == CHANCE]
        if any(each.flaw in ("value", "count") for each in with_chance):
            findings.append(Finding("some answers on trees with chance are wrong"))
        findings += interface
        if example.fault:
            findings.append(Finding(str(example.fault)))
        unknown = diagnosis.UNKNOWN_COUNTS if example.right_value else diagnosis.UNKNOWN_VALUES
        return findings or [unknown]

    def _repaired(self) -> list[Finding]:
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


def _with(report: Report, findings: list[Finding]) -> Report:
    text = "; ".join(finding.text for finding in findings) or None
    return replace(report, diagnosis=text, bugs=tuple(f.bug for f in findings if f.bug))
