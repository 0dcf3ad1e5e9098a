"""LOOP's words, and its FOR clauses, which step variables."""

from collections.abc import Sequence
from typing import NamedTuple

from lisp.common.library.lists import car, cdr
from lisp.common.runtime.data import MISSING, Sketch, Symbol, Value, name_of
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.numeric import single
from lisp.common.runtime.printer import brief

_STARTS = ("FROM", "UPFROM", "DOWNFROM")
_LIMITS = {"TO": "%>", "UPTO": "%>", "BELOW": "%>=", "DOWNTO": "%<", "ABOVE": "%<="}
_ZEROS = {**dict.fromkeys(["FIXNUM", "INTEGER", "NUMBER"], 0), "FLOAT": single(0)}
_TYPES = ("FIXNUM", "FLOAT", "T", "NIL")


class Words:
    """What is left of a LOOP form. Its keywords are known by name, in any package."""

    def __init__(self, forms: Sequence[Value]) -> None:
        self.left = [*reversed(forms)]

    def take(self, *words: str) -> str | None:
        """The next word, if it is one of these."""
        return name_of(self.left.pop()) if self.left and name_of(self.left[-1]) in words else None

    def need(self, *words: str) -> str:
        if not (word := self.take(*words)):
            found = brief(self.left[-1]) if self.left else "the end"
            raise ProgramError(f"LOOP: expected {' or '.join(words[:4])}, but found {found}")
        return word

    def form(self) -> Value:
        if not self.left:
            raise ProgramError("LOOP: a form is missing at the end")
        return self.left.pop()

    def forms(self) -> list[Value]:
        found = [self.form()]
        while self.left and type(self.left[-1]) is list:
            found.append(self.form())
        return found

    def skip_type(self) -> Value:
        """Pass over a variable's type, if it has one, and give the value that it starts with."""
        name = self.take(*_TYPES) or (name_of(self.form()) if self.take("OF-TYPE") else None)
        return _ZEROS.get(name or "")


def destructured(pattern: Value, form: Sketch) -> list[tuple[Value, Sketch]]:
    """Each variable of a pattern, with the part of a form's value that it gets."""
    if type(pattern) is not list:
        return [] if pattern is None else [(pattern, form)]
    return destructured(pattern[0], ("%CAR", form)) + destructured(pattern[1], ("%CDR", form))


class Driver(NamedTuple):
    """On each turn: stop if `is_done`, set the pattern to `value`, run the body, and `step`."""

    pattern: Value
    bindings: list[Sketch]
    is_done: Sketch = None
    value: Sketch = MISSING
    step: tuple[Value, Sketch] | None = None
    looks_back: bool = False  # its value may depend on other variables' values of the last turn


def driver(words: Words, is_first: Symbol) -> Driver:
    """Read one FOR clause."""
    pattern = words.form()
    words.skip_type()
    if words.take("="):
        first = words.form()
        if words.take("THEN"):
            return Driver(pattern, [], value=("IF", is_first, first, words.form()), looks_back=True)
        return Driver(pattern, [], value=first)
    if word := words.take("IN", "ON"):
        return _over_list(words, pattern, word)
    if words.take("ACROSS"):
        vector, index = Symbol("VECTOR"), Symbol("INDEX")
        is_done, step = ("%>=", index, ("%LENGTH", vector)), (index, ("%1+", index))
        bindings = [(vector, words.form()), (index, 0)]
        return Driver(pattern, bindings, is_done, ("%AREF", vector, index), step)
    return _over_table(words, pattern) if words.take("BEING") else _over_numbers(words, pattern)


def _over_list(words: Words, pattern: Value, word: str) -> Driver:
    rest, by = Symbol("REST"), Symbol("BY")
    bindings: list[Sketch] = [(rest, words.form())]
    following: Sketch = ("%TAIL", rest)
    if words.take("BY"):
        bindings.append((by, words.form()))
        following = ("%FUNCALL", by, rest)
    if word == "ON":
        return Driver(pattern, bindings, ("%ATOM", rest), rest, (rest, following))
    return Driver(pattern, bindings, ("%NULL", rest), ("%HEAD", rest), (rest, following))


def _over_table(words: Words, pattern: Value) -> Driver:
    words.need("THE", "EACH")
    wants_keys = "KEY" in words.need("HASH-KEYS", "HASH-VALUES", "HASH-KEY", "HASH-VALUE")
    words.need("OF", "IN")
    entries = Words([("%ENTRIES", words.form())])
    other = car(cdr(words.form())) if words.take("USING") else None
    return _over_list(entries, [pattern, other] if wants_keys else [other, pattern], "IN")


def _over_numbers(words: Words, name: Value) -> Driver:
    name = Symbol("NUMBER") if name is None else name
    limit, by = Symbol("LIMIT"), Symbol("BY")
    bindings: dict[Value, Value] = {}
    seen = [words.need("IN", "FROM", "=", "ACROSS", *_STARTS, *_LIMITS, "BY")]
    while seen[-1]:
        bindings[name if seen[-1] in _STARTS else by if seen[-1] == "BY" else limit] = words.form()
        seen.append(words.take(*_STARTS, *_LIMITS, "BY") or "")
    bindings.setdefault(name, 0)
    down = bool({"DOWNFROM", "DOWNTO", "ABOVE"} & {*seen})
    tests = ["%<" if down and word == "TO" else _LIMITS[word] for word in seen if word in _LIMITS]
    step = (name, ("%-" if down else "%+", name, by if by in bindings else 1))
    return Driver(None, [*bindings.items()], (tests[0], name, limit) if tests else None, step=step)
