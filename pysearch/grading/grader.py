"""Grading one solution: mark it on the cases, look into what failed, and score it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pysearch.grading.assignment import CHANCE, Assignment
from pysearch.grading.bugs import diagnosis
from pysearch.grading.bugs.count_bugs import Theory
from pysearch.grading.bugs.evidence import Finding
from pysearch.grading.bugs.indentation import unbalanced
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
from pysearch.grading.runners.guest.limits import Limits
from pysearch.grading.runners.runner import Channel, GuestRunner, Runner
from pysearch.grading.submissions.solutions import Solution
from pysearch.grading.submissions.syntax import Language

# Which failure to show, of several kinds. Endless recursion is slow, so it can use up the time.
GRAVITY = [Trouble.UNGRADED, Trouble.MISSING, Trouble.RECURSION, *(t for t in Trouble if t.final)]
FLAWS = [*GRAVITY, Trouble.ERROR, "value", "shape", "count", "interface"]
ALL_RIGHT = Finding("all answers right")
RESULTS = ("shape", "no-return")  # which a repair has explained better
SAME_COST = "since one mistake costs the same in every style"
INTERFACE = "for an interface that is not the one asked for"


def with_depth_for(cases: Sequence[Case], limits: Limits) -> Limits:
    """A right solution may go several calls deeper for each leaf."""
    return limits._replace(depth=limits.depth + 4 * max(case.size for case in cases))


def grade_solution(
    solution: Solution, channel: Channel, assignment: Assignment, cases: Sequence[Case]
) -> Report:
    """Load a solution into the guest at the end of a channel, and grade it."""
    runner = GuestRunner(solution, channel)
    if fault := runner.load():
        if fault.trouble is Trouble.UNREADABLE and solution.language == "lisp":
            fault = unbalanced(solution.files.get(fault.file or "", solution.main[-1]), fault)
        report = unloaded(fault, assignment, cases)
    else:
        report = _Examination(runner, assignment, cases, solution).report()
    lacking = [fault for fault in runner.warnings if fault.trouble is Trouble.UNGRADED]
    if lacking and report.graded and not report.passed:  # the form passed over may be the cause
        report = Report.ungraded(lacking[0])
    warnings = [str(fault) for fault in runner.warnings if fault != report.fault]
    return replace(report, warnings=[*dict.fromkeys(warnings), *report.warnings])


def grade_functions(runner: Runner, assignment: Assignment, cases: Sequence[Case]) -> Report:
    """Grade functions whose source is not at hand."""
    return _Examination(runner, assignment, cases, None).report()


def unloaded(fault: Fault, assignment: Assignment, cases: Sequence[Case]) -> Report:
    """The report on a solution that cannot be called at all."""
    if fault.trouble is Trouble.UNGRADED:
        return Report.ungraded(fault)
    return Report(tally(cases, {}), score(assignment, cases, {}), str(fault), fault=fault)


class _Examination:
    """One solution's marks, which are revised as its interface and its style come to light."""

    def __init__(
        self, runner: Runner, assignment: Assignment, cases: Sequence[Case], source: Solution | None
    ) -> None:
        self.assignment, self.cases, self.source = assignment, cases, source
        self.language: Language = source.language if source else "python"
        self.spell: Callable[[str], str] = str.upper if self.language == "lisp" else str
        self.judge = judge = Judge(runner, assignment)
        self.marks = judge.examine(cases)
        is_poor = 2 * sum(
            each.right_value and each.right_count for each in self.marks.values()
        ) <= len(cases)
        if is_poor and not any(_is_final(each) for each in self.marks.values()):
            judge.interface = recognised(runner, judge.asked)
            if judge.interface != judge.asked:
                self.marks = judge.examine(cases)

    @property
    def pair_marks(self) -> list[Mark]:
        return [each for each in self.marks.values() if each.call.function != CHANCE]

    def report(self) -> Report:
        judge = self.judge
        found = diagnosis.Diagnosis([])
        has_run = len(self.marks) == len(self.cases) and not any(
            map(_is_final, self.marks.values())
        )
        if has_run and {*judge.missing()} <= {CHANCE}:
            found = diagnosis.diagnose(judge, self.pair_marks)
        if found.theory:
            self._mark_by(found.theory.without_faults(self.assignment))
        interface = list(interface_bugs(judge, list(self.marks.values()), self.spell))
        marks = self._score(found.theory, interface)
        report = Report(tally(self.cases, self.marks), marks)
        if not (failures := self._gravest()):
            return self._with(report, [ALL_RIGHT, *interface] if interface else [])
        example = min(failures, key=lambda each: size(each.call))
        fault = example.outcome if isinstance(example.outcome, Fault) else None
        if fault and fault.trouble is Trouble.UNGRADED:
            return Report.ungraded(fault)
        if fault and fault.trouble is Trouble.MISSING:
            fault = self._missing()
            missing = Finding(f"a function is missing: {fault}", "missing")
            return replace(self._with(report, [missing, *found.findings, *interface]), fault=fault)
        if fault and fault.trouble.final:  # with no line, not even the call is known
            shown = self._counterexample(example) if fault.line else None
            return replace(report, diagnosis=str(fault), counterexample=shown, fault=fault)
        found = found if has_run else found._replace(complete=False)
        return self._explained(
            report, shrink(judge.mark, failures, avoided(self.assignment)), found, interface
        )

    def _explained(
        self, report: Report, example: Mark, found: diagnosis.Diagnosis, interface: list[Finding]
    ) -> Report:
        fault = example.outcome if isinstance(example.outcome, Fault) else None
        report = replace(report, counterexample=self._counterexample(example), fault=fault)
        findings = found.findings
        if not fault and not any(finding.bug == "no-reset" for finding in findings):
            again = self.judge.mark(example.call).outcome
            if not isinstance(again, Fault) and again != example.outcome:
                report.warnings.append("the same call gives different answers at different times")
        if not found.complete and len(self.marks) >= diagnosis.LEAST_EVIDENCE:
            if mended := self._repaired():
                findings, interface = (
                    mended,
                    [each for each in interface if each.bug not in RESULTS],
                )
            elif fault:
                findings = findings + diagnosis.from_error(fault)
        if any(
            m.flaw in ("value", "count") for m in self.marks.values() if m.call.function == CHANCE
        ):
            findings = [*findings, Finding("some answers on trees with chance are wrong")]
        findings = [*findings, *interface, *([Finding(str(fault))] if fault else [])]
        if len(self.marks) == len(self.cases) and all(m.right_value for m in self.marks.values()):
            alone = " when called with the tree alone" * any(
                f.bug == "no-window" for f in interface
            )
            findings.insert(0, Finding(f"all values right{alone}"))
        return self._with(report, findings or [diagnosis.UNKNOWN_COUNTS])

    def _repaired(self) -> list[Finding]:
        """Cases that were never reached count as failed, so that a repair must pass those too."""
        unreached = [case for index, case in enumerate(self.cases) if index not in self.marks]
        blank = [Mark(case.call, case.expected, Answer(None, None)) for case in unreached]
        marks = [each for each in self.pair_marks + blank if each.call.function != CHANCE]

        def count_findings(after: list[Mark]) -> list[Finding]:
            counted = [each for each in after if each.leaves is not None]
            return diagnosis.diagnose_counts(self.judge, counted).findings

        return repaired(self.judge, marks, count_findings)

    def _with(self, report: Report, findings: list[Finding]) -> Report:
        text = "; ".join(finding.text for finding in findings) or None
        return replace(report, diagnosis=text, bugs=tuple(f.bug for f in findings if f.bug))

    def _gravest(self) -> list[Mark]:
        """The failures of the gravest kind."""
        flaws = {each.flaw for each in self.marks.values() if each.flaw}
        flaw = min(flaws, key=FLAWS.index, default="")
        return [each for each in self.marks.values() if each.flaw == flaw]

    def _counterexample(self, mark: Mark) -> Counterexample:
        is_count = mark.flaw == "count" and mark.call.function != CHANCE
        uncut = diagnosis.uncut_leaves(self.judge, mark) if is_count else []
        return Counterexample.of(mark, self.judge, self.language, uncut)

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

    def _missing(self) -> Fault:
        missing = [self.judge.interface.names[role] for role in self.judge.missing()]
        spell = self.spell
        if (
            self.source
            and (place := self.source.definition(missing[0]))
            and self.language == "lisp"
        ):
            why = "is malformed, or lies inside another for want of a )"
            return Fault.at(place, Trouble.MISSING, f"the DEFUN of {spell(missing[0])} {why}")
        message = f"there is no {' and no '.join(map(spell, missing))}"
        if others := self.judge.runner.functions:
            message += f", only {', '.join(map(spell, others))}"
        return Fault.at(None, Trouble.MISSING, message)


def _is_final(mark: Mark) -> bool:
    return isinstance(mark.outcome, Fault) and mark.outcome.trouble.final
