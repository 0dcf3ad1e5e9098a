"""What Lisp programs need of Python's limits: deep recursion, and conses by the million."""

import gc
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

FRAMES_PER_CALL = 4  # a call made through MAPCAR and a LAMBDA, say, takes several Python frames
_SPARE_FRAMES = 10_000  # for the compiler, and whatever called Lisp
YOUNG_OBJECTS = 1_000_000

Result = TypeVar("Result")


def on_a_long_stack(run: Callable[[], Result]) -> Result:
    """Call a function with megabytes of Python's frame stack in one piece.

    That stack grows in 16 KB chunks, each asked of the system and handed straight back, which can
    make a recursion that keeps crossing the edge of one take four times as long. A frame just over
    a power of two in size gets a chunk twice as large, and the calls that it makes use the rest.
    A test fails when Python no longer needs this.
    """
    return run()


on_a_long_stack.__code__ = on_a_long_stack.__code__.replace(co_stacksize=1 << 19)


class RecursionLimit:
    """Raises Python's limits, which the whole process shares, while any Lisp is running."""

    _lock = threading.Lock()
    _users = 0
    _saved = (sys.getrecursionlimit(), gc.get_threshold())

    def __init__(self, depth: int) -> None:
        self._frames = depth * FRAMES_PER_CALL + _SPARE_FRAMES

    def __enter__(self) -> None:
        with RecursionLimit._lock:
            if not RecursionLimit._users:
                RecursionLimit._saved = sys.getrecursionlimit(), gc.get_threshold()
                gc.set_threshold(YOUNG_OBJECTS if gc.get_threshold()[0] else 0)
            RecursionLimit._users += 1
            sys.setrecursionlimit(max(self._frames, sys.getrecursionlimit()))

    def __exit__(self, *_: object) -> None:
        with RecursionLimit._lock:
            RecursionLimit._users -= 1
            if not RecursionLimit._users:
                sys.setrecursionlimit(RecursionLimit._saved[0])
                gc.set_threshold(*RecursionLimit._saved[1])
