"""The small changes to a program's text that would put a common mistake right."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from lisp.reader.source import Place, Source, printable
from pysearch.grading.bugs import indentation
from pysearch.grading.runners.guest.base import plain_name
from pysearch.grading.submissions.solutions import Solution
from pysearch.grading.submissions.syntax import Language, code_of, definitions, words

MAX_FUNCTIONS = 12
MAX_LENGTH = 10_000  # characters in a function

# Words that are easily written for each other, by the bug's name.
CONFUSIONS = {
    "wrong-extreme": [
        ("max", "min"),
        ("most-negative-fixnum", "most-positive-fixnum"),
        ("most-negative-double-float", "most-positive-double-float"),
    ],
    "wrong-comparison": [(">=", "<="), (">", "<")],
    "wrong-part": [("first", "second"), ("car", "cadr"), ("cdr", "cadr"), ("rest", "second")],
}


class Function(NamedTuple):
    """A top-level function. `code` is its text without comments or the insides of strings."""

    name: str
    source: Source
    start: int
    code: str
    parameters: tuple[str, ...]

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


def searching_functions(solution: Solution, names: Collection[str]) -> list[Function]:
    """The named functions, and those that they mention, at any remove."""
    language, found = solution.language, {}
    for source in *solution.helpers, *solution.main:
        code = code_of(source, language)
        for name, start, is_function in definitions(source, language):
            if is_function:
                text = code[start : start + _length(code[start : start + MAX_LENGTH], language)]
                header = re.compile(r"[(\[]([^()\[\]]*)").search(text, text.find(name) + len(name))
                parameters = re.sub(r"[:=][^,]*|,", " ", header[1]).split() if header else []
                found[plain_name(name)] = Function(name, source, start, text, (*parameters,))
    used = [name for name in map(plain_name, names) if name in found]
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
    return _arguments(code, 1, language)[-1][1] + 1


def _arguments(code: str, start: int, language: Language) -> list[tuple[int, int]]:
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


def structural(functions: list[Function], language: Language) -> Iterator[Edit]:
    """Edits that mend one well-known misunderstanding, wherever it occurs."""
    if language == "lisp":
        yield from _parentheses(functions)
        text = "ATOM is true of NIL too, so the end of a list is taken for a leaf: test NULL first"
        if any(re.search(r"(?i)\((null|endp)\s", function.code) for function in functions):
            yield Edit("atom-before-null", text, _everywhere(functions, "atom", "numberp"))
        text = "a variable of a LET cannot see the others: use LET*"
        yield Edit("parallel-let", text, _everywhere(functions, "let", "let*"))
    yield from _swapped_windows(functions, language)
    yield from _shared_variables(functions, language)


def _everywhere(functions: list[Function], old: str, new: str) -> list[Change]:
    pattern = re.compile(rf"(?i)(?<=\(){old}(?=[\s(])")
    return [Change(f, *found.span(), new) for f in functions for found in pattern.finditer(f.code)]


def _parentheses(functions: list[Function]) -> Iterator[Edit]:
    changes, advice, is_clause = [], "", False
    for function in functions:
        for ending in indentation.misplaced(function.code):
            gap = function.code[ending.start : ending.stop].replace(")", "")
            changes.append(Change(function, ending.start, ending.stop, ")" * ending.implied + gap))
            if not advice:
                advice = ending.advice().replace("this line", changes[0].line)
                opens_clause = re.match(r"(?i)\s*\((t\s|\()", function.code[ending.stop :])
                is_clause = ending.written < ending.implied and bool(opens_clause)
    if is_clause:
        text = f"a COND clause is swallowed by the one before it: by its indentation, {advice}"
        yield Edit("swallowed-clause", text, changes)
    else:
        yield Edit("misplaced-parenthesis", f"by its indentation, {advice}", changes)


def _swapped_windows(functions: list[Function], language: Language) -> Iterator[Edit]:
    names = "|".join(re.escape(function.name) for function in functions)
    call = rf"(?<!def )\b({names})\(" if language == "python" else rf"(?i)\(({names})\s"
    swaps: dict[tuple[str, bool], list[Change]] = {}
    for function in functions:
        for found in re.finditer(call, function.code):
            if len(spans := _arguments(function.code, found.end(), language)) > 3:
                one, other = (function.code[slice(*span)] for span in spans[1:3])
                changes = [Change(function, *spans[1], other), Change(function, *spans[2], one)]
                is_own = found[1].lower() == function.name.lower()
                swaps.setdefault((function.name, is_own), []).extend(changes)
    choices = [[*swaps], *([key for key in swaps if key[1] is own] for own in (False, True))]
    for keys in dict.fromkeys(map(tuple, [*choices, *([key] for key in swaps)])):
        if changes := [change for key in keys for change in swaps[key]]:
            text = f"alpha and beta are swapped in a call, at {_lines(changes)}"
            yield Edit("swapped-window", text, changes)


def _shared_variables(functions: list[Function], language: Language) -> Iterator[Edit]:
    """Make variables local: all that are assigned, or all but one, which may be a counter."""
    assigned: dict[Function, list[str]] = {}
    for function in functions:
        code = function.code
        if language == "python":
            found = re.findall(r"\w+", " ".join(re.findall(r"\bglobal (.*)", code)))
        else:
            setters = re.finditer(r"(?i)\(set[qf]\s", code) if language == "lisp" else ()
            spans = [span for s in setters for span in _arguments(code, s.end(), language)[:-1:2]]
            found = [code[slice(*span)].lower() for span in spans]
            found = [name for name in found if "(" not in name and not _is_bound(name, function)]
        assigned[function] = [*dict.fromkeys(found)]
    every = [*dict.fromkeys(name for names in assigned.values() for name in names)]
    for spared in [None, *every[:6]]:
        changes = []
        for function, names in assigned.items():
            local = [name for name in names if name != spared]
            if local and language == "python":
                kept = f"global {spared}" if spared in names else "pass"
                statements = re.finditer(r"\bglobal .*", function.code)
                changes += [Change(function, *found.span(), kept) for found in statements]
            elif local:
                end = function.code.find(")")
                changes.append(Change(function, end, end, f" &aux {' '.join(local)}"))
        shared = printable(", ".join(name for name in every if name != spared))
        advice = "bind with LET" if language == "lisp" else "make local"
        text = f"variables are global, so each recursive call overwrites them: {advice} {shared}"
        yield Edit("shared-variables", text, changes)


def _is_bound(name: str, function: Function) -> bool:
    binding = re.search(rf"(?i)\({re.escape(name)}[\s)]", function.code)
    return bool(binding) or name in map(str.lower, function.parameters)


def one_word(functions: list[Function], language: Language, pair: Sequence[str]) -> Iterator[Edit]:
    """Edits of one word: in one place, or in the matching places of two mirrored functions."""
    for bug, confusions in CONFUSIONS.items():
        yield from _confusions(functions, language, bug, confusions)
    yield from _confusions(functions, language, "wrong-function", [(pair[0], pair[1])])
    bounds = {tuple(f.parameters[1:3]) for f in functions if len(f.parameters) >= 3}
    yield from _confusions(functions, language, "wrong-bound", [(a, b) for a, b in sorted(bounds)])


def _confusions(
    functions: list[Function], language: Language, bug: str, pairs: list[tuple[str, str]]
) -> Iterator[Edit]:
    for one, other in pairs:
        opposite = {one.lower(): other, other.lower(): one}
        places = []
        for function in functions:
            body = function.code.find(
                ":" if language == "python" else "]" if language == "hy" else ")"
            )
            found = [w for w in words(function.code, language) if w.start() > body]
            places.append(
                [
                    Change(function, *w.span(), opposite[w[0].lower()])
                    for w in found
                    if w[0].lower() in opposite
                ]
            )
        groups = [[change] for changes in places for change in changes]
        groups += [changes for changes in places if len(changes) > 1 and bug != "wrong-bound"]
        for index, changes in enumerate(places):
            for mirrored in places[index + 1 :]:
                if len(changes) == len(mirrored):
                    groups += map(list, zip(changes, mirrored, strict=True))
        for group in groups:
            yield Edit(bug, "; ".join(dict.fromkeys(map(_described, group))), group)


def _described(change: Change) -> str:
    old = change.function.code[change.start : change.stop]
    return printable(f"{change.line} has {old} where {change.new} is needed")


def _lines(changes: Sequence[Change]) -> str:
    return " and ".join(dict.fromkeys(change.line for change in changes))
