"""Edits that put one word for another."""

from collections.abc import Iterator, Sequence
from itertools import product

from lisp.reader.source import printable
from pysearch.grading.bugs.edits import Change, Edit, Function, groups
from pysearch.grading.submissions.syntax import Language, words

# Words that are easily written for each other, by the bug's name.
CONFUSIONS = {
    "wrong-extreme": [("max", "min")],
    "wrong-comparison": [(">=", "<="), (">", "<")],
    "wrong-part": [("first", "second"), ("car", "cadr"), ("car", "cdr"), ("first", "rest")],
    "wrong-test": [("and", "or"), ("when", "unless"), ("while", "until"), ("break", "continue")],
    "wrong-constant": [("0", "1"), ("True", "False"), ("t", "nil")],
}
# The first of each of these is written for the second, but seldom the second for the first.
ONE_WAY = {
    "wrong-comparison": [*product(["=", "=="], [">=", "<="]), (">", "<="), ("<", ">=")],
    "wrong-part": [("cdr", "cadr"), ("rest", "second"), ("cons", "list"), ("append", "list")],
}


def typos(functions: list[Function], language: Language, pair: Sequence[str]) -> Iterator[Edit]:
    """The likeliest kinds come first."""
    bounds = {f.parameters[1:3] for f in functions if len(f.parameters) >= 3}
    kinds = [*CONFUSIONS.items()]
    kinds[2:2] = [("wrong-function", [(pair[0], pair[1])])]
    kinds[4:4] = [("wrong-bound", [(one, other) for one, other in sorted(bounds)])]
    for bug, confusions in kinds:
        swaps = [{one.lower(): other, other.lower(): one} for one, other in confusions]
        for swap in swaps + [{old: new} for old, new in ONE_WAY.get(bug, [])]:
            places = [_places(function, language, swap) for function in functions]
            for group in groups(places):
                yield Edit(bug, "; ".join(dict.fromkeys(map(_described, group))), group)


def _places(function: Function, language: Language, swap: dict[str, str]) -> list[Change]:
    return [
        Change(function, *word.span(), swap[word[0].lower()])
        for word in words(function.code, language)
        if word.start() >= function.body and word[0].lower() in swap
    ]


def _described(change: Change) -> str:
    old = change.function.code[change.start : change.stop]
    return printable(f"{change.line} has {old} where {change.new} is needed")
