"""Blocks of memory for graphs and trees, whose final size is not known."""

import mmap
from contextlib import suppress

SMALL_BYTES = 1 << 20  # a small block would spend most of its time on clearing huge pages


def zeros(size: int) -> memoryview:
    """Memory that the system supplies only as it is used: past its start, in huge pages."""
    memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    if size > SMALL_BYTES and hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):  # the kernel has none
            memory.madvise(mmap.MADV_HUGEPAGE, SMALL_BYTES)
    return memoryview(memory)
