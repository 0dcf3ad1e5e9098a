"""The compiled table by itself. A search is too slow between probes to catch a write half done."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from numba import from_dtype, njit
from pysearch.engine.native import table
from pysearch.engine.native.running import Block
from pysearch.engine.native.translating import Translator
from pysearch.engine.native.worker import worker_layout


@pytest.mark.parametrize("key_words", [1, 2])
def test_threads_never_read_an_entry_half_written(key_words):
    layout = table.bucket_layout(key_words)
    sizes = {"BUCKET_BYTES": layout.itemsize, "WAYS": layout["notes"].shape[0], "WORDS": key_words}
    translator = Translator(tuple, {"BUCKET": from_dtype(layout), **sizes})
    remember, recall = translator.copy(table.remember), translator.copy(table.recall)
    translator.finish()

    @njit(nogil=True)
    def hammer(worker, random):
        """Write and read 16 keys, each of which is its own score and move."""
        found = torn = 0
        for _ in range(2_000_000):
            random = random * 48271 % 2147483647
            written, read = random & 15, random >> 4 & 15
            remember(worker, 0, (written, written), (written, 1, 0, written), 0)
            score, kind, _, move = recall(worker, 0, (read, read))
            found += kind
            torn += kind and not score == move == read
        return found, torn

    buckets = Block(2 * layout.itemsize)
    memory = Block(worker_layout(1).itemsize)
    worker = memory.bytes.view(worker_layout(1))[0]
    worker["tables"], worker["table_bits"] = buckets.address, 1
    with ThreadPoolExecutor(2) as pool:
        for found, torn in pool.map(hammer, [worker] * 2, [1, 2]):
            assert found > 1000
            assert torn == 0
