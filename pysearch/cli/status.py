"""One line on a terminal that shows how long work is going, and is wiped when it ends."""

import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Self, TypeVar

if TYPE_CHECKING:
    from pysearch.engine import Progress

Item = TypeVar("Item")

PATIENCE = 0.3  # seconds before the line first shows
INTERVAL = 0.1  # and between its changes


class Status:
    """It has no thread of its own, so it never writes in the middle of a result."""

    def __init__(self, patience: float = PATIENCE) -> None:
        self.visible = sys.stderr.isatty()
        self._due = time.monotonic() + patience
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def show(self, text: str) -> None:
        """Replace the line, unless it has only just changed."""
        if self.visible and time.monotonic() >= self._due:
            text = text[: shutil.get_terminal_size().columns - 1]
            self._write(f"\r{text:{self._width}}")
            self._width, self._due = len(text), time.monotonic() + INTERVAL

    def watch(self, activity: str, progress: "Progress") -> None:
        """Show how far a search has got."""
        depth = f"depth {progress.depth}, " if progress.depth else ""
        self.show(f"{activity}: {depth}{progress.nodes:,} nodes, {progress.seconds:.1f} s")

    def track(self, activity: str, items: Iterable[Item], total: int) -> Iterator[Item]:
        """Show how many of the items are done."""
        self.show(f"{activity}: 0 of {total:,}")
        for done, item in enumerate(items, 1):
            yield item
            self.show(f"{activity}: {done:,} of {total:,}")

    def clear(self) -> None:
        """Make way for other output."""
        if self._width:
            self._write(f"\r{'':{self._width}}\r")
            self._width, self._due = 0, 0  # so that the line can come straight back

    def _write(self, text: str) -> None:
        sys.stderr.write(text)
        sys.stderr.flush()
