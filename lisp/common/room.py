"""The room that Lisp programs need from Python: deep recursion, and conses by the million."""

import gc
import sys
import threading

FRAMES_PER_CALL = 4  # a call made through MAPCAR and a LAMBDA, say, takes several Python frames
_SPARE_FRAMES = 10_000  # for the compiler, and whatever called Lisp
_YOUNG_OBJECTS = 200_000


class Room:
    """Raises Python's limits, which the whole process shares, while any Lisp is running."""

    _lock = threading.Lock()
    _users = 0
    _saved = (sys.getrecursionlimit(), gc.get_threshold())

    def __init__(self, depth: int) -> None:
        self._frames = depth * FRAMES_PER_CALL + _SPARE_FRAMES

    def __enter__(self) -> None:
        with Room._lock:
            if not Room._users:
                Room._saved = sys.getrecursionlimit(), gc.get_threshold()
                gc.set_threshold(_YOUNG_OBJECTS if gc.get_threshold()[0] else 0)
            Room._users += 1
            sys.setrecursionlimit(max(self._frames, sys.getrecursionlimit()))

    def __exit__(self, *_: object) -> None:
        with Room._lock:
            Room._users -= 1
            if not Room._users:
                sys.setrecursionlimit(Room._saved[0])
                gc.set_threshold(*Room._saved[1])
