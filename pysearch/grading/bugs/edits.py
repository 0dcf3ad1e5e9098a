"""A program's functions as text, and small changes to them."""

import re
from collections.abc import Collection, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from lisp.reader.source import Place, Source, printable
from pysearch.grading.submissions.solutions import Solution
from pysearch.grading.submissions.syntax import Language, code_of, definitions, plain_name, words

MAX_FUNCTIONS = 12
MAX_LENGTH = 10_000  # characters in a function

_PARAMETERS = re.compile(r"[(\[]([^()\[\]]*)")


class Function(NamedTuple):
    """A top-level function. `code` is its text without comments or the insides of strings."""

    name: str
    source: Source
    start: int
    code: str
    parameters: tuple[str, ...]
    body: int  # the offset just past them
    maximizing: bool  # as far as its name shows

    @property
    def tree(self) -> str:
        return self.parameters[0]

    @property
    def bound(self) -> str:
        """The name of the bound that it narrows, if it has a window."""
        return self.parameters[2 - self.maximizing] if len(self.parameters) >= 3 else ""

    def text(self, changes: Collection["Change"] = ()) -> str:
        text = self.source.text[self.start : self.start + len(self.code)]
        for _, start, stop, new in sorted(changes, key=lambda change: -change.start):
            text = text[:start] + new + text[stop:]
        return text


class Change(NamedTuple):
    function: Function
    start: int
    stop: int
    new: str

    @property
    def line(self) -> str:
        place = Place(self.function.source, self.function.start + self.start)
        return f"{printable(place.source.name)}:{place.line}"


class Edit(NamedTuple):
    """A guess at a bug: its name, its description, and the changes that would mend it."""

    bug: str
    text: str
    changes: Sequence[Change]


def searching_functions(solution: Solution, pair: Sequence[str]) -> list[Function]:
    """MAX's and MIN's functions, and those that they mention, at any remove."""
    language, found = solution.language, {}
    for source in *solution.helpers, *solution.main:
        code = code_of(source, language)
        for name, start, is_function in definitions(source, language):
            if not is_function:
                continue
            text = code[start : start + _length(code[start : start + MAX_LENGTH], language)]
            header = _PARAMETERS.search(text, text.find(name) + len(name))
            if header and (parameters := re.sub(r"[:=][^,]*|,", " ", header[1]).split()):
                key = plain_name(name)
                is_max = key == plain_name(pair[0]) or (key != plain_name(pair[1]) and "max" in key)
                body = items(text, header.start(1), language)[-1][1] + 1
                found[key] = Function(name, source, start, text, (*parameters,), body, is_max)
    used = [name for name in map(plain_name, pair) if name in found]
    for name in used:  # which grows
        mentioned = (plain_name(word[0]) for word in words(found[name].code, language))
        used += [
            other for other in dict.fromkeys(mentioned) if other in found and other not in used
        ]
    return [found[name] for name in used[:MAX_FUNCTIONS]]


def _length(code: str, language: Language) -> int:
    if language == "python":
        following = re.search(r"\n(?=[^\s)])", code)
        return following.start() if following else len(code)
    return items(code, 1, language)[-1][1] + 1


def items(code: str, start: int, language: Language) -> list[tuple[int, int]]:
    """The spans of the items of a list whose inside begins here, and last the place of its end."""
    spans, depth, began = [], 0, start
    for index in range(start, len(code)):
        character = code[index]
        depth += (character in "([") - (character in ")]")
        is_gap = character == "," if language == "python" else character.isspace()
        if depth < 0 or (is_gap and depth == 0):
            if item := code[began:index].strip():
                spans.append((first := code.index(item, began), first + len(item)))
            began = index + 1
        if depth < 0:
            return [*spans, (index, index)]
    return [*spans, (len(code), len(code))]


def groups(places: list[list[Change]]) -> list[tuple[Change, ...]]:
    """The ways to make a change that could be made at these places in each function.

    It is made at one place, throughout a line or throughout a function; and either in one function
    or in two that mirror each other.
    """
    singles: list[list[tuple[Change, ...]]] = [
        [(change,) for change in changes] for changes in places
    ]
    lines = [[(*same,) for _, same in groupby(each, lambda c: (c.line, c.new))] for each in places]
    found: list[tuple[Change, ...]] = []
    whole = [[(*changes,)] for changes in places if changes]
    for runs in singles, lines, whole:
        found += [run for function in runs for run in function]
        for one, other in combinations(runs, 2):
            found += map(tuple.__add__, one, other) if len(one) == len(other) else ()
    return [*dict.fromkeys(found)]
