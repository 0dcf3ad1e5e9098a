"""The compiled table by itself. A search is too slow between probes to catch a write half done."""

import subprocess
import sys
from pathlib import Path

# This compiles with the toolchain, which only a process of its own may import.
SCRIPT = """
from concurrent.futures import ThreadPoolExecutor
from numba import njit
from pysearch.engine.backends.native.inlined import FixedKey
from pysearch.engine.backends.native.structs import Block, size_of
from pysearch.engine.backends.native.table import Table
from pysearch.engine.backends.native.toolchain import frontend, intrinsics

@intrinsics.intrinsic
def table_at(_, address):
    return intrinsics.pointer(frontend.StructType(Table)(address))

@njit(nogil=True)
def hammer(address, random, zeros):
    '''Write and read 16 keys, each of which is its own score and move.

    It counts hits and not tries, since every try misses while a paused thread holds the bucket.
    '''
    table, found, torn = table_at(address), 0, 0
    while found < 500_000:
        random = random * 48271 % 2147483647
        written, read = random & 15, random >> 4 & 15
        table.store(FixedKey((written,) + zeros, random >> 40), (written, 1, 0, written), 0)
        score, kind, _, move = table.probe(FixedKey((read,) + zeros, random >> 40))
        found += kind
        torn += kind and not score == move == read
    return torn

for zeros in (), (0,):
    memory, buckets = Block(size_of(Table)), Block(128)
    table = Table.at(memory.address)
    table.shared, table.shared_bits = buckets.address, 1
    with ThreadPoolExecutor(2) as pool:
        torn = list(pool.map(hammer, [memory.address] * 2, [1, 2], [zeros] * 2))
    assert torn == [0, 0], torn
"""


def test_threads_never_read_an_entry_half_written():
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-c", SCRIPT], check=True, cwd=root, timeout=120)
