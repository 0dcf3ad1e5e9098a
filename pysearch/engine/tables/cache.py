"""The numbered endgames that pysearch keeps on disk by itself. Any fault here costs only time."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import platformdirs

from ..backends.graphs.workspace import Part
from . import container
from .errors import TableError

MAX_BYTES = 1 << 30


def folder() -> Path:
    return platformdirs.user_cache_path("pysearch") / "tables"


def _stem(kind: type) -> str:
    return sha256(kind.__qualname__.encode()).hexdigest()[:8]


def candidates(kind: type) -> set[int]:
    """The endgames that a game of this name has files for, which needs no compiling."""
    numbers = (path.name.split("-")[1] for path in folder().glob(f"{_stem(kind)}-*-*"))
    return {int(number) for number in numbers if number.isdecimal()}


def fetch(kind: type, digest: str, endgame: int) -> Part | None:
    """An endgame that was built by the rules with a digest."""
    path = folder() / f"{_stem(kind)}-{endgame}-{digest[:32]}"
    with suppress(TableError, KeyError):
        part = container.read(path).parts[endgame]
        with suppress(OSError):
            path.touch()  # pruning goes by the time of last use
        return part
    return None


def keep(kind: type, digest: str, endgame: int, part: Part) -> None:
    """Store an endgame, and drop those that have gone unused for longest."""
    from pysearch.compiler.cache import prune

    with suppress(OSError, TableError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        prune(folder(), MAX_BYTES - part.entries.nbytes)
        contents = container.Contents({"game": kind.__qualname__}, {endgame: part}, b"")
        container.write(folder() / f"{_stem(kind)}-{endgame}-{digest[:32]}", contents)
