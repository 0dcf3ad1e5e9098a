"""Python has one recursion limit, which searches and compiles on several threads must share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_claims: list[tuple[int, int]] = []  # the user's own limit, and the frames wanted on top of it
_counting = Lock()


@contextmanager
def extra_frames(frames: int) -> Iterator[None]:
    """Allow more calls for a while. The last to finish puts the limit back."""
    with _counting:
        usual = _claims[0][0] if _claims else sys.getrecursionlimit()
        _claims.append((usual, frames))
        sys.setrecursionlimit(sum(max(_claims)))
    try:
        yield
    finally:
        with _counting:
            _claims.remove((usual, frames))
            sys.setrecursionlimit(sum(max(_claims, default=(usual, 0))))
