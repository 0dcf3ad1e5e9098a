"""The tables leave out no method of a type, and no function of the library."""

import re
from collections import Counter, defaultdict, deque
from pathlib import Path

import pytest

from pysearch.compiler import library, primitives  # noqa: F401  (the library registers itself)

TYPES = [
    list,
    tuple,
    str,
    dict,
    set,
    frozenset,
    range,
    slice,
    int,
    float,
    deque,
    Counter,
    defaultdict,
]
LEFT_TO_PYTHON = {"encode", "to_bytes", "from_bytes", "hex", "fromhex", "from_number"}
TABLES = [file for file in Path(__file__).parent.glob("test_*.py") if file.stem != "test_traps"]
TEXT = "".join(file.read_text("utf-8") for file in TABLES)


def untried(names, before):
    return sorted(name for name in names if not re.search(rf"{before}{name}\b", TEXT))


@pytest.mark.parametrize("cls", TYPES)
def test_every_method_has_a_row(cls):
    assert untried({name for name in dir(cls) if name[0] != "_"} - LEFT_TO_PYTHON, r"\.") == []


def test_every_function_has_a_row():
    assert untried({each.__name__ for each in primitives._originals}, r"\b") == []
