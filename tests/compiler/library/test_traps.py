"""Each trap in the library is forced, on several threads at once."""

import ast
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from pysearch.compiler import library
from tests.compiler.calling import compile_function
from tests.compiler.comparing import module_from, outcome, with_own_arena
from tests.compiler.library.tables import IMPORTS, source, table

DEFINITIONS = """
import enum

NAN, Level = float("nan"), enum.IntEnum("Level", "LOW HIGH")
A = np.arange(12).reshape(3, 4)

class Below:
    def __lt__(self, other):
        return True
"""

# The start of a reason, and what gives it.
TRAPS = """
adds a number or an array  ->  x = [1]; x += A; x
adds floats in an order  ->  (A / 7).sum(0)
asks for a character whose  ->  chr(2**40)
asks for the case  ->  "é".upper()
asks np.array not  ->  np.array(A, copy=False)
asks whether an empty  ->  bool(A[:0])
assigns an array to one  ->  x = A.copy(); x[0] = A[:1]; x
assigns an unusual  ->  x = A.copy(); x[0] = deque([1]); x
calls a function of `math`  ->  math.exp(1000)
calls arange in an  ->  np.arange(1, 2, 0)
calls arange with  ->  np.arange(0.5)
calls divmod  ->  divmod(None, 1)
changes a deque  ->  x = deque([1]); [x.append(y) for y in x]
changes a dict or set  ->  x = {1}; [x.add(y + 1) for y in x]
changes a dict while  ->  x = {1: 1}; [x.pop(y) for y in reversed(x)]
changes a list while  ->  x = [1]; x.sort(key=lambda y: x.append(y) or 0)
combines a Counter  ->  Counter() | {}
combines arrays whose  ->  A + A.T
compares a NaN  ->  NAN in [NAN]
compares an array's  ->  A.flat == 1
concatenates what is not a list  ->  operator.concat(1, 2)
concatenates what is not a sequence  ->  np.concatenate([])
converts a NumPy scalar  ->  A[0, 0].astype(object)
copies a bound method  ->  copy.deepcopy([(y for y in A)])
does arithmetic that  ->  A // 0
fills a template  ->  "{0[0]}".format([1])
flips an array  ->  np.flip(A, (0, 1))
formats a value  ->  format(0.5, "e")
gives an array an unusual  ->  A.reshape(-2)
gives deepcopy  ->  copy.deepcopy([], {})
hashes a NaN  ->  hash(NAN)
hashes a range  ->  hash(range(2))
indexes an array with a mask  ->  A[[True]]
indexes an array with lists  ->  A[[0, 1], [0, 1, 2]]
indexes an array with something  ->  A[True]
leaves a list half  ->  [1, "a"].sort()
makes a table  ->  str.maketrans({"ab": 1})
makes an array of an unusual  ->  np.zeros(())
makes an array of arrays  ->  np.array([A[:0]])
makes an array of objects  ->  np.empty(2, object)
makes an array of rows  ->  np.array([[1], []])
makes an array of the members  ->  np.array([Level.LOW])
makes an array of what  ->  np.array(1)
merges a dict  ->  {} | Counter()
mixes narrow types  ->  np.int8(1) + 1
mixes numbers and strings  ->  np.array([1, "a"])
names an axis  ->  A.sum(2)
names an unusual  ->  np.zeros(2, "c8")
puts a number into  ->  np.full(2, 300, np.int8)
puts a sequence  ->  x = np.full(2, None); x[0] = [1]; x
puts what is not a character  ->  x = np.full(2, "a"); x[0] = "ab"; x
puts what is not a number  ->  np.full(2, "12", int)
reads a number  ->  int(f"1_{row}")
reduces an array  ->  A.sum((0, 1))
repeats a sequence  ->  [] * 2**40
reshapes an array that  ->  (A.T + 1).ravel()
reshapes an array whose  ->  A.T.reshape(2, 6)
rolls an array  ->  np.roll(A, (1, 1), (0, 1))
rounds a NumPy float  ->  round(np.float64(0.25), 1)
rounds a float  ->  round(12.5, -1)
rounds a huge  ->  np.float32(2**60)
searches bytes  ->  b"a" in b"ab"
shuffles what  ->  random.shuffle(deque())
slices bytes  ->  b"ab"[:1]
sorts by a comparison  ->  sorted([Below(), Below()])
sorts sets or NaNs  ->  sorted([1.0, NAN])
splits lines  ->  "a\\rb".splitlines()
sums floats with  ->  sum([0.5, 2**40])
takes a distance  ->  math.hypot(0.1, 0.2)
takes a power  ->  (-1) ** 0.5
takes an unusual modular  ->  pow(3, -1, 7)
takes the diagonal  ->  np.diag(A[0])
takes the id  ->  id(1)
unravels what  ->  np.unravel_index([1], (2, 2))
uses NumPy's default  ->  np.zeros(2, int)
uses an unusual dtype  ->  np.zeros(2, str)
writes a float that  ->  str(1 / 3)
writes a float32  ->  str(np.float32(1))
writes the repr of a NumPy  ->  repr(A[0, 0])
writes the repr of a string  ->  repr("'")
writes the repr of an object  ->  repr(Below())
"""
FORCED = dict(line.split("  ->  ") for line in TRAPS.strip().splitlines())
APPLIES = {
    "mixes narrow types": np.__version__ < "2",
    "sums floats with": sys.version_info >= (3, 12),
    "uses NumPy's default": np.dtype(int) != np.int64,
}


def test_every_trap_in_the_library_is_listed():
    text = "".join(file.read_text("utf-8") for file in Path(library.__file__).parent.rglob("*.py"))
    reasons = {ast.literal_eval(quoted) for quoted in re.findall(r'\btrap\(\s*(".*?")', text)}
    assert len(reasons) == len(FORCED)
    assert [reason for reason in reasons if not reason.startswith(tuple(FORCED))] == []


def test_every_trap_is_sprung_on_several_threads():
    forced = {reason: text for reason, text in FORCED.items() if APPLIES.get(reason, True)}
    run = module_from(IMPORTS + DEFINITIONS + source(table("\n".join(forced.values())))).run
    compiled = compile_function(run, examples=[(0, None, None, None)])

    def missed(_):
        own = with_own_arena(compiled)
        ends = [outcome(own, (row, None, None, None)) for row in range(len(forced))]
        pairs = zip(forced, ends, strict=True)
        return [(reason, end) for reason, end in pairs if end[0] != "traps" or reason not in end[1]]

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(missed, range(4))) == [[]] * 4
