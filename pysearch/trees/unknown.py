"""A tree with one leaf written `?`: the search for each range of that leaf.

The stepper runs as usual, on a number that stands for the leaf. That number notes each value at
which one of its comparisons would go the other way, and those values divide the ranges.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import total_ordering
from itertools import pairwise
from math import ceil, floor, inf
from typing import Any, NamedTuple

from lisp.errors import TreeError
from lisp.preparation import as_written, exact
from lisp.tree import UNKNOWN, AnyTree, Leaf, RichTree, size
from pysearch.trees.record import Record
from pysearch.trees.stepper import DEFAULT, IN_WORDS, Conventions, Path, Read, Relation, steps

MAX_LEAVES = 256


class Case(NamedTuple):
    """For `?` from low to high, the root's value is `constant + slope × ?`, with the same cuts."""

    low: Leaf
    high: Leaf
    has_low: bool  # whether that end is itself in the range
    has_high: bool
    constant: Leaf
    slope: Leaf
    relation: Relation
    read: frozenset[Path]


def has_unknown(tree: AnyTree) -> bool:
    return isinstance(tree, RichTree) and any(node.value == UNKNOWN for node in tree.nodes())


class Cases:
    """Each range in order, with an example of its search. `question` shows the leaf as `?`."""

    def __init__(
        self,
        tree: AnyTree,
        maximizing: bool = True,
        alpha: Leaf = -inf,
        beta: Leaf = inf,
        conventions: Conventions = DEFAULT,
        *,
        name: str = "",
        title: str = "",
    ) -> None:
        assert isinstance(tree, RichTree)
        _, *others = (node for node in tree.nodes() if node.value == UNKNOWN)
        if others:
            raise TreeError("only one leaf can be unknown; give this a value", others[0].place)
        if size(tree) > MAX_LEAVES:
            raise TreeError(f"a tree with an unknown leaf has at most {MAX_LEAVES} leaves")
        self._tree, self._search = tree, (maximizing, alpha, beta, conventions)
        numbers = [alpha, beta, *(n for node in tree.nodes() for n in (node.value, node.odds))]
        self._has_floats = any(isinstance(n, float) and abs(n) != inf for n in numbers)
        self.cases = [
            Case._make(map(self._shown, case))
            for case in _merged(self._pieces(*map(exact, conventions.range or (-inf, inf))))
        ]
        self.examples = []
        for case in self.cases:
            value = self._shown(_inside(exact(case.low), exact(case.high)))
            answer = f"for {condition(case)}, the value is {formula(case)}"
            heading = f"{title or name}: {answer}" if title or name else f"F{answer[1:]}"
            heading += f" (here ? = {value})" * (case.low != case.high)
            example = _filled(tree, value, UNKNOWN)
            self.examples.append(Record(example, *self._search, name=name, title=heading))
        self.question = Record(_filled(tree, value), *self._search, name=name, title=title)
        self.question.tree = tree
        self.question.nodes[_path_of_unknown(tree)].value = UNKNOWN

    def _pieces(self, low: Leaf, high: Leaf) -> list[Case]:
        """The points at which anything changes, and the open ranges between them."""
        pieces = [self._probe(end, end)[0] for end in (low, high) if abs(end) != inf]
        pending = [(low, high)]
        while pending:
            case, crossings = self._probe(*pending.pop())
            points = sorted(point for point in crossings if case.low < point < case.high)
            pieces += [self._probe(point, point)[0] for point in points] or [case]
            if points:
                pending += pairwise([case.low, *points, case.high])
        return sorted(pieces)

    def _probe(self, low: Leaf, high: Leaf) -> tuple[Case, set[Fraction]]:
        leaf = _Linear(Fraction(0), Fraction(1), Fraction(_inside(low, high)), set())
        events: list[Any] = list(steps(_filled(self._tree, leaf), *self._search))
        read = frozenset(event.path for event in events if type(event) is Read)
        value = events[-1].value
        relation: Relation = getattr(events[-1], "relation", "=")
        constant, slope = (
            (value.constant, value.slope) if isinstance(value, _Linear) else (exact(value), 0)
        )
        return Case(
            low, high, low == high, low == high, constant, slope, relation, read
        ), leaf.crossings

    def _shown(self, number: Any) -> Any:
        """A ratio as the tree would write it. Anything else stays as it is."""
        is_whole = isinstance(number, Fraction) and number.denominator == 1
        return as_written(number, self._has_floats and not is_whole)


def condition(case: Case) -> str:
    """A range in symbols: `3 < ? ≤ 5`."""
    if case.low == case.high:
        return f"? = {case.low}"
    if case.high == inf:
        return "any ?" if case.low == -inf else f"? {'≥' if case.has_low else '>'} {case.low}"
    start = f"{case.low} {'≤' if case.has_low else '<'} " * (case.low != -inf)
    return f"{start}? {'≤' if case.has_high else '<'} {case.high}"


def formula(case: Case) -> str:
    """The root's value in terms of the leaf: `3`, `?`, `1/2 × ? + 1`."""
    text = str(case.constant)
    if case.slope:
        text = f"{case.slope} × " * (case.slope != 1) + UNKNOWN
        if case.constant:
            text += f" {'+' if case.constant > 0 else '-'} {abs(case.constant)}"
    return IN_WORDS[case.relation] + text


def _merged(pieces: list[Case]) -> Iterator[Case]:
    """Join neighbours with the same cuts and the same value. A point may fit either formula."""
    last, *rest = pieces
    for piece in rest:
        point, other = (piece, last) if piece.low == piece.high else (last, piece)
        gap = (point.constant, point.slope) != (other.constant, other.slope)
        if gap and point.low == point.high:
            gap = (
                point.constant + point.slope * point.low != other.constant + other.slope * point.low
            )
        if gap or (last.read, last.relation) != (piece.read, piece.relation):
            yield _settled(last)
            last = piece
        else:
            ends = {"low": last.low, "has_low": last.has_low, "high": piece.high}
            last = other._replace(**ends, has_high=piece.has_high)  # type: ignore[arg-type]
    yield _settled(last)


def _settled(case: Case) -> Case:
    """At a single point, the value is a number."""
    if case.low != case.high:
        return case
    return case._replace(constant=case.constant + case.slope * case.low, slope=0)


def _inside(low: Leaf, high: Leaf) -> Leaf:
    """A simple number between two others."""
    if low == -inf:
        return 0 if high == inf else ceil(high) - 1
    if high == inf:
        return floor(low) + 1
    middle = Fraction(low + high) / 2
    return round(middle) if low < round(middle) < high else middle


def _filled(tree: RichTree, value: Any, name: str = "") -> RichTree:
    if tree.children:
        return replace(tree, children=tuple([_filled(c, value, name) for c in tree.children]))
    return replace(tree, value=value, name=tree.name or name) if tree.value == UNKNOWN else tree


def _path_of_unknown(tree: RichTree) -> Path:
    for index, child in enumerate(tree.children):
        if has_unknown(child):
            return index, *_path_of_unknown(child)
    return ()


@total_ordering
@dataclass(frozen=True, eq=False)
class _Linear:
    """The number `constant + slope × ?`, which compares as it does where `?` is the sample."""

    constant: Fraction
    slope: Fraction
    sample: Fraction
    crossings: set[Fraction]

    def __add__(self, other: Any) -> "_Linear":
        constant, slope = (other.constant, other.slope) if type(other) is _Linear else (other, 0)
        return replace(
            self, constant=self.constant + Fraction(exact(constant)), slope=self.slope + slope
        )

    def __mul__(self, factor: int | Fraction) -> "_Linear":
        return replace(self, constant=self.constant * factor, slope=self.slope * factor)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Any) -> "_Linear":
        return self.__add__(other * -1)

    def __rsub__(self, other: Leaf) -> "_Linear":
        return self * -1 + other

    def __truediv__(self, divisor: Fraction) -> "_Linear":
        return self * (1 / divisor)

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, _Linear | Leaf) and self._excess(other) == 0

    def __lt__(self, other: Any) -> bool:
        return self._excess(other) < 0

    def _excess(self, other: Any) -> Leaf:
        if isinstance(other, float) and abs(other) == inf:
            return -other
        difference = self.__sub__(other)
        if difference.slope:
            self.crossings.add(-difference.constant / difference.slope)
        return difference.constant + difference.slope * self.sample
