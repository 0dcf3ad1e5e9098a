"""Edits that mend one well-known misunderstanding, wherever in a program it occurs."""

import re
from collections.abc import Iterable, Iterator

from lisp.reader.source import printable
from pysearch.grading.bugs import indentation
from pysearch.grading.bugs.edits import Change, Edit, Function, groups, items
from pysearch.grading.submissions.syntax import Language

# How each language makes a result, how one begins, and how it takes a list's first item.
_RESULT = {"lisp": "(list {} {})", "hy": "[{} {}]", "python": "{}, {}"}
_RESULT_START = {
    "lisp": r"(?i)\(list ",
    "hy": r"(?<!setv )(?<!for )(?<!let )(?:\[|#\()",
    "python": r"return [(\[]?",
}
_FIRST = {"lisp": "(car {})", "hy": "(get {} 0)", "python": "{}[0]"}
_NEGATIVE = {"lisp": "(- {})", "hy": "(- {})", "python": "-{}"}
# A float made from a string, a name such as `math.inf`, or a large number.
_INFINITY = re.compile(
    r"(?i)float\(\$+\)|\(float \$+\)|(?<![\w.*+-])[\w.*+-]*(inf|most-|\d{3}|\de\d)[\w.*+-]*"
)


def misconceptions(functions: list[Function], language: Language) -> Iterator[Edit]:
    yield from _early_returns(functions) if language == "python" else _parentheses(functions)
    if language == "lisp":
        text = "ATOM is true of NIL too, so the end of a list is taken for a leaf: test NULL first"
        if any(re.search(r"(?i)\((null|endp)\s", function.code) for function in functions):
            yield Edit("atom-before-null", text, _everywhere(functions, "atom", "numberp"))
        text = "a variable of a LET cannot see the others: use LET*"
        yield Edit("parallel-let", text, _everywhere(functions, "let", "let*"))
    yield from _swapped_windows(functions, language)
    yield from _shared_variables(functions, language)
    yield from _bare_leaves(functions, language)
    yield from _base_cases(functions, language)
    yield from _last_values(functions, language)
    yield from _misdirected_calls(functions, language)
    yield from _reversed_results(functions, language)
    yield from _wrong_ends(functions, language)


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


def _early_returns(functions: list[Function]) -> Iterator[Edit]:
    """A function's last line is a return, and is indented further than its first."""
    pattern = re.compile(r"\n([ \t]+)\S(?s:.*)\n\1([ \t]+)return\b.*\s*\Z")
    changes = [
        Change(f, *found.span(2), "")
        for f in functions
        if (found := pattern.match(f.code, f.code.find("\n", f.body)))
    ]
    for some in [changes, *([change] for change in changes if changes[1:])]:
        yield Edit("early-return", f"a return is indented too far, at {_lines(some)}", some)


def _swapped_windows(functions: list[Function], language: Language) -> Iterator[Edit]:
    swaps: dict[tuple[str, bool], list[Change]] = {}
    for function, name, spans in _calls(functions, language):
        one, other = (function.code[slice(*span)] for span in spans[1:3])
        changes = [Change(function, *spans[1], other), Change(function, *spans[2], one)]
        swaps.setdefault((function.name, name == function.name.lower()), []).extend(changes)
    choices = [[*swaps], *([key for key in swaps if key[1] is own] for own in (False, True))]
    for keys in dict.fromkeys(map(tuple, [*choices, *([key] for key in swaps)])):
        if changes := [change for key in keys for change in swaps[key]]:
            text = f"alpha and beta are swapped in a call, at {_lines(changes)}"
            yield Edit("swapped-window", text, changes)
    for function in functions:
        if function.parameters[1:3] in (("beta", "alpha"), ("b", "a")):
            header = re.search(r"\b(b|beta)([\s,]+)(a|alpha)\b", function.code)
            changes = [Change(function, *header.span(), header.expand(r"\3\2\1"))] if header else []
            text = f"alpha and beta are swapped in the parameters, at {_lines(changes)}"
            yield Edit("swapped-window", text, changes)


def _shared_variables(functions: list[Function], language: Language) -> Iterator[Edit]:
    """Make variables local: all that are assigned, or all but one, which may be a counter."""
    declaration = re.compile(r"\(global ([^)]*)\)" if language == "hy" else r"\bglobal (.*)")
    assigned: dict[Function, list[str]] = {}
    for function in functions:
        code = function.code
        if language == "lisp":
            setters = re.finditer(r"(?i)\(set[qf]\s", code)
            spans = [span for s in setters for span in items(code, s.end(), language)[:-1:2]]
            found = [code[slice(*span)].lower() for span in spans]
            found = [name for name in found if "(" not in name and not _is_bound(name, function)]
        else:
            found = " ".join(declaration.findall(code)).replace(",", " ").split()
        assigned[function] = [*dict.fromkeys(found)]
    every = [*dict.fromkeys(name for names in assigned.values() for name in names)]
    for spared in [None, *every[:6]]:
        changes = []
        for function, names in assigned.items():
            local = [name for name in names if name != spared]
            if local and language == "lisp":
                end = function.body - 1
                changes.append(Change(function, end, end, f" &aux {' '.join(local)}"))
            elif local:
                kept = f"(global {spared})" if language == "hy" else f"global {spared}"
                kept = kept if spared in names else "None"
                declarations = declaration.finditer(function.code)
                changes += [Change(function, *found.span(), kept) for found in declarations]
        shared = printable(", ".join(name for name in every if name != spared))
        advice = "bind with LET" if language == "lisp" else "make local"
        text = f"variables are global, so each recursive call overwrites them: {advice} {shared}"
        yield Edit("shared-variables", text, changes)


def _is_bound(name: str, function: Function) -> bool:
    binding = re.search(rf"(?i)\({re.escape(name)}[\s)]", function.code)
    return bool(binding) or name in map(str.lower, function.parameters)


def _bare_leaves(functions: list[Function], language: Language) -> Iterator[Edit]:
    """A leaf's result is its value alone, or is written without LIST."""
    bare, quoted = [], []
    for function in functions:
        tree = re.escape(function.tree)
        result = _RESULT[language].format(function.tree, 1)
        test = rf"(?:atom|numberp|integerp|listp|isinstance) {tree}(?: \w+)?\)+\s+"
        for found in re.finditer(
            rf"(?im)(?:{test}|return )({tree})(?=\s*\)|\s+[(\[]| *$)", function.code
        ):
            bare.append(Change(function, *found.span(1), result))
        for found in re.finditer(rf"(?i)'?\({tree} 1\)", function.code):
            quoted.append(Change(function, *found.span(), result))
    text = f"a leaf gives its value alone, and needs a count of 1 too, at {_lines(bare)}"
    yield Edit("bare-leaf", text, bare)
    text = f"a result that holds a variable's value must be made with LIST, at {_lines(quoted)}"
    yield Edit("quoted-result", text, quoted)


def _base_cases(functions: list[Function], language: Language) -> Iterator[Edit]:
    """Stop at the end of the children, in each function that calls itself on the rest of them."""
    changes = []
    for f in functions:
        is_lisp = language == "lisp" and re.search(r"(?i)\((cdr|rest)\s", f.code)
        if f.bound and is_lisp and not re.search(r"(?i)\((null|endp)\s", f.code):
            test = f" (when (null {f.tree}) (return-from {f.name} (list {f.bound} 0)))"
            changes.append(Change(f, f.body, f.body, test))
        elif f.bound and language == "hy" and f"(cut {f.tree} 1" in f.code:
            test = f" (when (= {f.tree} []) (return [{f.bound} 0]))"
            changes.append(Change(f, f.body, f.body, test))
        elif f.bound and (indent := re.search(r"\n[ \t]+(?=\S)", f.code)) and "[1:]" in f.code:
            test = f"{indent[0]}if {f.tree} == []: return {f.bound}, 0"
            changes.append(Change(f, indent.start(), indent.start(), test))
    yield Edit("no-base-case", "there is no case for the end of the list of children", changes)


def _last_values(functions: list[Function], language: Language) -> Iterator[Edit]:
    """Return the bound, or what else keeps the best value, in place of another variable."""
    pattern = _RESULT_START[language] + r"([\w*-]+)[, ]"
    keepers = {f: re.findall(r"(?i)([\w*-]+) (?:= |\()(?:max|min)[ (]", f.code) for f in functions}
    for bests in {f: f.bound for f in functions}, {f: k[0] for f, k in keepers.items() if k}:
        changes = [
            Change(function, *found.span(1), best)
            for function, best in bests.items()
            for found in re.finditer(pattern, function.code)
            if best and found[1] not in (best, *function.parameters[:3])
        ]
        text = f"the value returned is not the best of the children's, at {_lines(changes)}"
        yield Edit("last-value", text, changes)


def _misdirected_calls(functions: list[Function], language: Language) -> Iterator[Edit]:
    """A call is given the whole tree for its first child, or negamax is given its own window."""
    whole, windows = [], []
    negative = _NEGATIVE[language]
    for function, name, spans in _calls(functions, language):
        given = tuple(function.code[slice(*span)] for span in spans)
        if given[0] == function.tree:
            whole.append(Change(function, *spans[0], _FIRST[language].format(function.tree)))
        if name == function.name.lower() and given[1:3] == function.parameters[1:3]:
            windows.append(Change(function, *spans[1], negative.format(given[2])))
            windows.append(Change(function, *spans[2], negative.format(given[1])))
    for changes in [whole, *([change] for change in whole if whole[1:])]:
        text = f"the whole list is passed where its first child is meant, at {_lines(changes)}"
        yield Edit("missing-car", text, changes)
    text = f"negamax must hand its child the window from -beta to -alpha, at {_lines(windows)}"
    yield Edit("window-not-negated", text, windows)


def _reversed_results(functions: list[Function], language: Language) -> Iterator[Edit]:
    """One of the results is made back to front."""
    pattern = _RESULT_START[language] + r"([\w*-]+)([, ]+)([\w*-]+)(?=[\])]|\s*\n|\Z)"
    places = [
        [Change(f, m.start(1), m.end(3), m.expand(r"\3\2\1")) for m in re.finditer(pattern, f.code)]
        for f in functions
    ]
    for changes in groups(places):
        text = f"a value and its count are in the wrong order, at {_lines(changes)}"
        yield Edit("wrong-order", text, changes)


def _wrong_ends(functions: list[Function], language: Language) -> Iterator[Edit]:
    """What stands for infinity has the wrong sign."""
    places = [
        [
            Change(f, *found.span(), _NEGATIVE[language].format(f.text()[slice(*found.span())]))
            for found in _INFINITY.finditer(f.code)
        ]
        for f in functions
    ]
    for changes in groups(places):
        text = f"the search starts from the wrong end: the sign is wrong at {_lines(changes)}"
        yield Edit("wrong-extreme", text, changes)


def _calls(
    functions: list[Function], language: Language
) -> Iterator[tuple[Function, str, list[tuple[int, int]]]]:
    """Each call with a window that one of them makes to one of them, and its arguments' spans."""
    names = "|".join(re.escape(function.name) for function in functions)
    call = rf"(?<!def )\b({names})\(" if language == "python" else rf"(?i)\(({names})\s"
    for function in functions:
        for found in re.finditer(call, function.code):
            if len(spans := items(function.code, found.end(), language)[:-1]) >= 3:
                yield function, found[1].lower(), spans


def _lines(changes: Iterable[Change]) -> str:
    return " and ".join(dict.fromkeys(change.line for change in changes))
