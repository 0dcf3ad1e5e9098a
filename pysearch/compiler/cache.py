"""Machine code kept on disk, in the user's cache folder. Any fault there costs only time."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

import platformdirs

from .jit import target_name

MAX_BYTES = 128 << 20
CHECKSUM_BYTES = 32


def folder() -> Path:
    return platformdirs.user_cache_path("pysearch") / "code"


def fetch(name: str) -> bytes | None:
    """What was kept under a name for this kind of processor, unless it is missing or damaged."""
    path = _path(name)
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, data = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
    if checksum != _checksum(path, data):
        return None
    with suppress(OSError):
        path.touch()  # pruning goes by the time of last use
    return data


def keep(name: str, data: bytes) -> None:
    """Store data whole or not at all, and drop what has gone unused for longest."""
    path = _path(name)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        prune(folder(), MAX_BYTES - len(data))
        draft = NamedTemporaryFile(dir=path.parent, delete=False)  # noqa: SIM115
        try:
            with draft:
                draft.write(_checksum(path, data) + data)
            os.replace(draft.name, path)
        finally:
            Path(draft.name).unlink(missing_ok=True)


def _path(name: str) -> Path:
    return folder() / sha256(f"{name}\0{target_name()}".encode()).hexdigest()[:32]


def _checksum(path: Path, data: bytes) -> bytes:
    return sha256(path.name.encode() + data).digest()


def prune(cache: Path, room: int) -> None:
    """Drop the files that have gone unused for longest, until the rest fit in some bytes."""
    files = []
    for path in cache.iterdir():
        with suppress(OSError):  # another process may be pruning too
            status = path.stat()
            files.append((status.st_mtime, status.st_size, path))
    for _, size, path in sorted(files, reverse=True):
        room -= size
        if room < 0:
            path.unlink(missing_ok=True)
