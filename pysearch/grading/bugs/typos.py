"""Edits that put one word for another."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby

from lisp.reader.source import printable
from pysearch.grading.bugs.edits import Change, Edit, Function
from pysearch.grading.submissions.syntax import Language, words

# Words that are easily written for each other, by the bug's name.
CONFUSIONS = {
    "wrong-extreme": [
        ("max", "min"),
        ("most-negative-fixnum", "most-positive-fixnum"),
        ("most-negative-double-float", "most-positive-double-float"),
    ],
    "wrong-comparison": [(">=", "<="), (">", "<")],
    "wrong-part": [
        ("first", "second"),
        ("car", "cadr"),
        ("cdr", "cadr"),
        ("rest", "second"),
        ("cons", "list"),
    ],
    "wrong-test": [("and", "or"), ("when", "unless"), ("while", "until"), ("break", "continue")],
    "wrong-constant": [("0", "1"), ("True", "False"), ("t", "nil")],
}


def typos(functions: list[Function], language: Language, pair: Sequence[str]) -> Iterator[Edit]:
    """The likeliest kinds come first."""
    bounds = {f.parameters[1:3] for f in functions if len(f.parameters) >= 3}
    kinds = [*CONFUSIONS.items()]
    kinds[2:2] = [("wrong-function", [(pair[0], pair[1])])]
    kinds[4:4] = [("wrong-bound", [(one, other) for one, other in sorted(bounds)])]
    for bug, confusions in kinds:
        for one, other in confusions:
            places = [_places(function, language, one, other) for function in functions]
            for group in dict.fromkeys(map(tuple, _groups(places))):
                yield Edit(bug, "; ".join(dict.fromkeys(map(_described, group))), group)


def _places(function: Function, language: Language, one: str, other: str) -> list[Change]:
    opposite = {one.lower(): other, other.lower(): one}
    return [
        Change(function, *word.span(), opposite[word[0].lower()])
        for word in words(function.code, language)
        if word.start() >= function.body and word[0].lower() in opposite
    ]


def _groups(places: list[list[Change]]) -> Iterator[list[Change]]:
    """One place; one word throughout a line or a function; and the same in two mirrored functions."""
    singles = [[[change] for change in changes] for changes in places]
    lines = [[[*same] for _, same in groupby(each, lambda c: (c.line, c.new))] for each in places]
    for runs in singles, lines, [[changes] for changes in places if changes]:
        for function in runs:
            yield from function
        for one, other in combinations(runs, 2):
            if len(one) == len(other):
                yield from map(list.__add__, one, other)


def _described(change: Change) -> str:
    old = change.function.code[change.start : change.stop]
    return printable(f"{change.line} has {old} where {change.new} is needed")
