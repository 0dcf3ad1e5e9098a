"""Each kind of guard fails, and each of the language's traps is sprung, on several threads."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.compiler.calling import compile_function
from tests.compiler.comparing import module_from, outcome, with_own_arena

SOURCE = """
import copy, enum, re
SHARED, LOCK = [0], re.compile("x")
Side = enum.Enum("Side", "LEFT RIGHT")

class Cat:
    def legs(self): return 4
class Hen:
    def legs(self): return 2

def endless(n): return endless(n) + 1
def echo():
    x = yield 1
def count():
    global counter
    counter = 1
def closed():
    with LOCK: pass
def caught(x):
    try: return [][x]
    except IndexError: return -1
def bump(items, x):
    items[0] += 1
    items.append(1)
    return items, x + 1

class Pet(Cat):
    def kept(self):
        legs = super().legs
        return legs
class Reduced:
    def __reduce_ex__(self, protocol): return Reduced, ()
class Field:
    def __get__(self, instance, owner): return 1
    def __set__(self, instance, value): pass
class Described:
    size = Field()
class Long:
    def __len__(self): return 0.5
KINDS = [Cat, Hen]
ERRORS = [IndexError, KeyError]
NAMES = ["legs", "paws"]
exec("def sourceless(): return 1")

def resize(): Described().size = 2
def unsize():
    pet = Described()
    del pet.size
def rest(x):
    match {1: x}:
        case {1: _, **others}: return others
def matched(x):
    kind = KINDS[x]
    match Hen():
        case kind(): return 1
def deleted(x):
    items = [1, 2]
    del (items[0], items[0])
def imported():
    import pydoc_data.topics
def reraised(): raise
def used(x):
    try: return [][x]
    except IndexError as error: return error.args
def rekept(x):
    raise x
def varied(x):
    try: return [][x]
    except ERRORS[x - 1]: return 0
def shared():
    one, other = Cat(), Cat()
    one.__dict__ = other.__dict__
def twice(a): return a
"""

# An expression, what the profile sees, and what then breaks the assumption made from it.
GUARDS = {
    "the type of an argument": ("x + 1", 1, 0.5),
    "the type of an item": ("x[0] * 2", [1], ["ab"]),
    "a sum's width": ("x + x", 1, 2**62),
    "a product's width": ("x * x", 1, 2**40),
    "a shift's width": ("1 << x", 1, 100),
    "a bitboard's sign": ("x - 2**40", 2**63, 1),
    "a list's length": ("x.count(1), list(x)", [1, 2], [1, 1, 1]),
    "the number of arguments": ("max(*x)", (1, 2), (1, 5, 2)),
    "a character": ("x.upper()", "a", "ab"),
    "a branch in the library": ("x[:2]", [1, 2, 3], [1]),
    "a path never taken": ("x if x > 0 else str(x)", 1, -1),
    "a class": ("(Cat if x else Hen)().legs()", 1, 0),
    "a function": ("(abs, str)[x](-1)", 0, 1),
    "one of several types": ("x[0].count(x[1])", ([1, None], 1), ([1, 2], 1.0)),
    "a guard after a change to an argument": ("bump(*x)", ([1], 1), ([1], 0.5)),
    "a guard inside `try`": ("caught(x)", 0, True),
    "a guard inside a generator": ("next(iter([y + 1 for y in (z for z in x)]))", [1], [0.5]),
}
TRAPS = {
    "more than 117 bits": "x << 117",
    "recurses too deeply": "endless(x)",
    "needs more memory": "len([x] * 10**8)",
    "changes a global": "SHARED.append(x)",
    "changes the variable `counter`": "count()",
    "calls print": "print(x)",
    "cannot look into": "LOCK.match('x')",
    "`with` statement": "closed()",
    "the value of a `yield`": "list(echo())",
    "no member of its enumeration": "Side(x + 5)",
    "a name that no member": "Side['UP'[:x]]",
    "something other than its members": "x in Side",
    "something other than a class": "isinstance(x, 5)",
    "whose source is lost": "sourceless()",
    "keeps a method of super()": "Pet().kept()",
    "which has its own `__reduce_ex__`": "copy.deepcopy(Reduced())",
    "reads Described.size": "Described().size",
    "assigns Described.size": "resize()",
    "deletes `size`": "unsize()",
    "the rest of a mapping": "rest(x)",
    "matches a class that is not a constant": "matched(x)",
    "deletes a tuple of targets": "deleted(x)",
    "has not been imported before": "imported()",
    "nothing to raise": "reraised()",
    "an exception that it has caught": "used(x)",
    "an exception that it has kept": "rekept(x)",
    "catches a class that is not a constant": "varied(x)",
    "share one `__dict__`": "shared()",
    "a length that is not an int": "len(Long())",
    "may give an argument twice": "twice(1, **{'a': x})",
    "a missing one by a name that is not a constant": "getattr(Cat(), NAMES[x - 1])",
    "a new attribute by a name that is not a constant": "setattr(Cat(), NAMES[x], 1)",
    "uses a class as a container": "len(KINDS[x])",
}


@pytest.fixture(scope="module")
def built():
    rows = [row[0] for row in GUARDS.values()] + list(TRAPS.values())
    functions = "".join(f"def row_{n}(x): return {text}\n" for n, text in enumerate(rows))
    choice = "".join(f"    if row == {n}: return row_{n}(box[0])\n" for n in range(len(rows)))
    module = module_from(f"{SOURCE}{functions}def run(row, box):\n{choice}")
    samples = [(n, [row[1]]) for n, row in enumerate(GUARDS.values())] * 30
    return module.run, compile_function(module.run, samples=samples)


def on_threads(compiled, calls):
    def work(_):
        own = with_own_arena(compiled)
        return [outcome(own, call) for call in calls * 20]

    with ThreadPoolExecutor(4) as threads:
        return [each for ends in threads.map(work, range(4)) for each in ends]


@pytest.mark.parametrize("guard", GUARDS)
def test_a_failed_guard_still_gives_pythons_answer(built, guard):
    run, compiled = built
    row, (_, usual, unusual) = list(GUARDS).index(guard), GUARDS[guard]
    calls = [(row, [usual]), (row, [unusual])]
    compiled.builds.retries[:] = 0
    assert on_threads(compiled, calls) == [outcome(run, call) for call in calls] * 80
    assert compiled.builds.retries.sum() == 80  # for each unusual call, and no other


@pytest.mark.parametrize("reason", TRAPS)
def test_a_trap_names_its_reason_and_spoils_nothing(built, reason):
    trapping = len(GUARDS) + list(TRAPS).index(reason), [1]
    ends = on_threads(built[1], [trapping, (0, [1])])
    assert all(end == "traps" and reason in why for end, why in ends[::2]), ends[0]
    assert set(ends[1::2]) == {("returns", "2")}
