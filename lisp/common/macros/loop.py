"""LOOP."""

from lisp.common.macros.loop_drivers import Driver, Words, destructured, driver
from lisp.common.runtime.data import MISSING, Sketch, Symbol, T, Value
from lisp.common.runtime.errors import ProgramError
from lisp.common.runtime.operators import macro
from lisp.common.runtime.printer import brief

_FINISH = ("RETURN-FROM", "%LOOP-BODY")
_GATHERINGS = {
    **dict.fromkeys(["COLLECT", "COLLECTING"], "COLLECT"),
    **dict.fromkeys(["APPEND", "APPENDING"], "APPEND"),
    **dict.fromkeys(["NCONC", "NCONCING"], "NCONC"),
    **dict.fromkeys(["SUM", "SUMMING"], "SUM"),
    **dict.fromkeys(["COUNT", "COUNTING"], "COUNT"),
    **dict.fromkeys(["MAXIMIZE", "MAXIMIZING"], "%MAX"),
    **dict.fromkeys(["MINIMIZE", "MINIMIZING"], "%MIN"),
}

macro("LOOP-FINISH")(lambda: _FINISH)


@macro("LOOP")
def loop(*forms: Value) -> Sketch:
    if all(type(form) is list for form in forms):
        return ("BLOCK", None, ("%WHILE", T, *forms))
    return _Loop(Words(forms)).expansion()


class _Loop:
    """Gathers what each clause adds before, within and after the turns of a loop."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.name = words.form() if words.take("NAMED") else None
        self.is_first, self.looks_back = Symbol("FIRST"), False
        self.groups: list[list[Sketch]] = []  # of bindings, each group made in parallel
        self.before: list[Sketch] = []
        self.body: list[Sketch] = []
        self.steps: list[Sketch] = []
        self.after: list[Sketch] = []
        self.result: Sketch = None
        self.totals: dict[Value, tuple[str, Symbol, Symbol]] = {}  # by the name after INTO

    def expansion(self) -> Sketch:
        while self.words.left:
            self._clause()
        if self.looks_back:
            self.groups.append([(self.is_first, T)])
            self.steps.append(("SETQ", self.is_first, None))
        turns = ("BLOCK", _FINISH[1], ("%WHILE", T, *self.body, *self.steps))
        form: Sketch = ("PROGN", *self.before, turns, *self.after, self.result)
        for group in reversed(self.groups):
            form = ("LET", (*group,), form)
        return ("BLOCK", self.name, form)

    def _clause(self) -> None:
        words = self.words
        if words.take("FOR", "AS"):
            drivers = [driver(words, self.is_first)]
            while words.take("AND"):
                words.take("FOR", "AS")
                drivers.append(driver(words, self.is_first))
            self._drive(drivers)
        elif words.take("REPEAT"):
            left = Symbol("LEFT")
            step = (left, ("%1-", left))
            self.groups.append([(left, words.form())])
            self.body += [("IF", ("%<=", left, 0), _FINISH), ("SETQ", *step)]
        elif words.take("WITH"):
            self._with()
        elif word := words.take("INITIALLY", "FINALLY"):
            words.take("DO", "DOING")
            forms = [self._leave(words.form())] if words.take("RETURN") else words.forms()
            (self.before if word == "INITIALLY" else self.after).extend(forms)
        else:
            self.body.append(self._action())

    def _drive(self, drivers: list[Driver]) -> None:
        """As in CLISP, variables step after the body, unless a THEN needs their old values."""
        self.looks_back |= any(d.looks_back for d in drivers)
        names = [name for d in drivers for name, _ in destructured(d.pattern, None)]
        self.groups.append([binding for d in drivers for binding in d.bindings] + names)
        values: list[tuple[Value, Sketch]] = []
        late_tests = []
        for d in drivers:
            if d.step and d.value is MISSING and self.looks_back:
                values.append((d.step[0], ("IF", self.is_first, *d.step)))
                late_tests.append(("IF", d.is_done, _FINISH))
                continue
            self.body.append(("IF", d.is_done, _FINISH))
            values += [] if d.value is MISSING else [(d.pattern, d.value)]
            self.steps += [("SETQ", *d.step)] if d.step else []
        held = [(Symbol("VALUE"), pattern, form) for pattern, form in values]
        stores = [
            ("SETQ", *pair) for new, pattern, _ in held for pair in destructured(pattern, new)
        ]
        self.body += [("LET", (*[(new, form) for new, _, form in held],), *stores), *late_tests]

    def _with(self) -> None:
        wholes: list[Sketch] = []
        parts: list[Sketch] = []
        while not wholes or self.words.take("AND"):
            pattern, whole = self.words.form(), Symbol("WHOLE")
            zero = self.words.skip_type()
            wholes.append((whole, self.words.form() if self.words.take("=") else zero))
            parts += destructured(pattern, whole)
        self.groups += wholes, parts

    def _leave(self, form: Sketch) -> Sketch:
        return ("RETURN-FROM", self.name, form)

    def _action(self, it: Symbol | None = None) -> Sketch:
        """A clause of the body. `it` holds the value of the test that it comes straight after."""
        words = self.words

        def form() -> Value:
            return it if it and words.take("IT") else words.form()

        if word := words.take(*_GATHERINGS):
            return self._gather(_GATHERINGS[word], form())
        if word := words.take("IF", "WHEN", "UNLESS"):
            return self._conditional(word)
        if words.take("DO", "DOING"):
            return ("PROGN", *words.forms())
        if words.take("RETURN"):
            return self._leave(form())
        if word := words.take("WHILE", "UNTIL"):
            return ("%UNLESS" if word == "WHILE" else "%WHEN", words.form(), _FINISH)
        if word := words.take("ALWAYS", "NEVER"):
            self.result = T
            return ("%UNLESS" if word == "ALWAYS" else "%WHEN", words.form(), self._leave(None))
        if words.take("THEREIS"):
            found = Symbol("FOUND")
            return ("LET", ((found, words.form()),), ("IF", found, self._leave(found)))
        stray = words.form()
        hint = "; is a DO missing?" if type(stray) is list else ""
        raise ProgramError(f"LOOP: {brief(stray)} does not start a clause{hint}")

    def _conditional(self, word: str) -> Sketch:
        it, test = Symbol("IT"), self.words.form()

        def branch() -> Sketch:
            actions = [self._action(it)]
            while self.words.take("AND"):
                actions.append(self._action())
            return ("PROGN", *actions)

        branches = [branch(), branch() if self.words.take("ELSE") else None]
        self.words.take("END")
        return ("LET", ((it, test),), ("IF", it, *branches[:: -1 if word == "UNLESS" else 1]))

    def _gather(self, how: str, form: Value) -> Sketch:
        into = self.words.form() if self.words.take("INTO") else None
        self.words.skip_type()
        kind = "list" if how in ("COLLECT", "APPEND", "NCONC") else "number"
        if type(into) not in (Symbol, type(None)):
            raise ProgramError(f"LOOP: {brief(into)} cannot be the name of a variable")
        if into not in self.totals:
            total, last = into or Symbol("TOTAL"), Symbol("LAST")
            self.totals[into] = kind, total, last
            self.groups.append([(total, 0 if how in ("SUM", "COUNT") else None), last])
            self.result = self.result if into else total
        known, total, last = self.totals[into]
        if known != kind:
            raise ProgramError("LOOP: one result cannot be both a list and a number")
        if how == "SUM":
            return ("%INCF", total, form)
        if how == "COUNT":
            return ("IF", form, ("%INCF", total))
        new = Symbol("NEW")
        if kind == "number":
            return ("LET", ((new, form),), ("SETQ", total, (how, ("OR", total, new), new)))
        more = {"COLLECT": ("%LIST", form), "APPEND": ("%COPY-LIST", form), "NCONC": form}[how]
        link = ("IF", last, ("%SETF", ("%CDR", last), new), ("SETQ", total, new))
        move = ("SETQ", last, new if how == "COLLECT" else ("OR", ("%LAST", new), last))
        return ("LET", ((new, more),), link, move)
