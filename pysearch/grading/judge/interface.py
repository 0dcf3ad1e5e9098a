"""How a solution is called, and how its result is read: as was asked, or as it turns out."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from pysearch.grading.assignment import ARGUMENTS, CHANCE, ORDERS, PAIR, RESULT, Assignment
from pysearch.grading.faults import Fault
from pysearch.grading.judge.calls import Answer, Call, Outcome
from pysearch.grading.judge.shapes import Tree, written
from pysearch.grading.runners.guest.base import Reply, Request
from pysearch.grading.runners.runner import Runner
from pysearch.grading.submissions.syntax import plain_name

MAX_CANDIDATES = 30  # functions or variables

# No search cuts any of these, and no leaf is as small as a count.
_ROWS: list[Tree] = [(41, 73, 58), (67, 29), (35, 82, 17, 54)]
_DEEPER: dict[str, list[Tree]] = {
    "maximin": [((22, 31), (46, 59)), ((24, 13, 37), (68, 91, 45)), ((19, 27), (52, 43), (88, 76))],
    "minimax": [((59, 46), (31, 22)), ((68, 91, 45), (24, 13, 37)), ((88, 76), (52, 43), (19, 27))],
}
PROBES = {role: [Call(role, tree, -999, 999) for tree in _ROWS + _DEEPER[role]] for role in PAIR}

ALL_VALUES = sum(map(len, PROBES.values()))  # the hits of a solution whose values are right


class Interface(NamedTuple):
    """The functions' names, their arguments, their result, and the global that counts, if any."""

    names: Mapping[str, str]
    arguments: tuple[str, ...]
    returns: tuple[str, ...]
    counter: str | None

    @classmethod
    def asked(cls, assignment: Assignment, runner: Runner) -> "Interface":
        """The assignment's, spelt as the solution's language spells it."""
        names = {role: _spelt(name, runner.functions) for role, name in assignment.names.items()}
        counter = assignment.counter and _spelt(assignment.counter, runner.variables)
        return cls(names, assignment.arguments, assignment.returns, counter)

    def arguments_of(self, call: Call) -> tuple[object, ...]:
        if call.function == CHANCE:
            return (written(call.tree),)
        if self.arguments == ARGUMENTS:
            return call[1:]
        return tuple(getattr(call, argument) for argument in self.arguments)

    def ask(self, runner: Runner, calls: Sequence[Call]) -> Iterator[Reply | Fault]:
        counter = self.counter if self.counter in runner.variables else None
        requests = [Request(self.names[c.function], self.arguments_of(c), counter) for c in calls]
        return runner.run(requests)

    def read(self, reply: Reply | Fault, asked: "Interface") -> Outcome:
        """Find what can be found of a value and a count."""
        if isinstance(reply, Fault):
            return reply
        items = dict(zip(self.returns, reply.items, strict=False))
        if len(reply.items) == 1:
            items = {"value": reply.items[0]}
        value, leaves = items.get("value"), reply.counted if self.counter else items.get("leaves")
        if len(asked.returns) == 1:  # Lisp passes over any further values
            is_as_asked = reply.shape == "single" or reply.text.startswith("(values")
        else:
            wanted = [value if part == "value" else leaves for part in asked.returns]
            is_as_asked = reply.shape == "list" and reply.items == wanted
        return Answer(value, leaves, reply.text, not is_as_asked)


def _spelt(name: str, defined: Sequence[str]) -> str:
    same = [other for other in defined if plain_name(other) == plain_name(name)]
    return name if name in same or not same else same[0]


def recognised(runner: Runner, asked: Interface) -> Interface:
    """The interface under which a solution does best on a few easy trees.

    That is the one asked for, unless another is plainly better. Names are settled last, since a
    function shows whose it is only once its result can be read.
    """
    others = [name for name in runner.functions if name not in asked.names.values()]
    candidates = {
        role: [name] if name in runner.functions else _likeliest(name, others)
        for role, name in asked.names.items()
        if role in PAIR
    }
    most, best = ALL_VALUES // 2 - 1, asked
    for arguments in dict.fromkeys([asked.arguments, *ORDERS]):
        hits, interface = _Trial(runner, asked._replace(arguments=arguments), candidates).best()
        # Some calls come out right with the bounds exchanged, so other arguments must do well.
        if hits > most and (arguments == asked.arguments or _has_all_values(runner, interface)):
            most, best = hits, interface
        if most >= ALL_VALUES:
            break
    return best


def _has_all_values(runner: Runner, interface: Interface) -> bool:
    calls = [
        call for role in PAIR for call in PROBES[role] if interface.names[role] in runner.functions
    ]
    answers = (interface.read(reply, interface) for reply in interface.ask(runner, calls))
    return all(
        isinstance(answer, Answer) and answer.value == call.expected()[0]
        for call, answer in zip(calls, answers, strict=True)
    )


def _likeliest(name: str, others: list[str]) -> list[str]:
    def distance(other: str) -> float:
        return -SequenceMatcher(None, name, other).ratio()

    return sorted(others, key=distance)[:MAX_CANDIDATES]


class _Trial:
    """What each candidate for each role makes of the probes, with one order of arguments."""

    def __init__(self, runner: Runner, base: Interface, candidates: dict[str, list[str]]) -> None:
        self._runner, self._base = runner, base
        tried = [(role, name) for role, names in candidates.items() for name in names]
        self._replies = {each: self._ask(*each, base.counter) for each in tried}
        self._replies = {
            each: replies
            for each, replies in self._replies.items()
            if any(isinstance(reply, Reply) and any(reply.items) for reply in replies)
        }
        is_named = {role: names == [base.names[role]] for role, names in candidates.items()}
        # A helper may answer by chance, so under another name a function must get most right.
        self._least = {
            role: 0 if named else len(PROBES[role]) - 1 for role, named in is_named.items()
        }

    def _ask(self, role: str, name: str, counter: str | None) -> list[Reply | Fault]:
        interface = self._base._replace(names={role: name}, counter=counter)
        return list(interface.ask(self._runner, PROBES[role]))

    def best(self) -> tuple[int, Interface]:
        """The reading that finds the most right values and counts, with their number."""
        base = self._base
        counters = [None, *self._runner.variables[:MAX_CANDIDATES]]
        readings = [(base.returns, base.counter), (RESULT, None), (RESULT[::-1], None)]
        if any(
            isinstance(r, Reply) and r.shape == "single"
            for rs in self._replies.values()
            for r in rs
        ):
            readings += product([("value",)], counters)
        found = [self._cast(base._replace(returns=r, counter=c)) for r, c in readings]
        return max(found, key=lambda each: each[0])

    def _cast(self, reading: Interface) -> tuple[int, Interface]:
        """Give each role to the function that is most often right when read in this way."""
        names, best = dict(reading.names), dict.fromkeys(PAIR, 0)
        for (role, name), replies in self._replies.items():
            if reading.counter not in (None, self._base.counter):
                replies = self._ask(role, name, reading.counter)
            answers = [reading.read(reply, reading) for reply in replies]
            values, counts = (
                sum(
                    isinstance(answer, Answer) and answer[part] == call.expected()[part]
                    for call, answer in zip(PROBES[role], answers, strict=True)
                )
                for part in (0, 1)
            )
            if values >= self._least[role] and values + counts > best[role]:
                names[role], best[role] = name, values + counts
        return sum(best.values()), reading._replace(names=names)
