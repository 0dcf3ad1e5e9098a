"""A folder on disk or a zip archive, as nested dicts. Nothing is ever unpacked to disk."""

import os
import re
import stat
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lisp.reader.source import printable
from pysearch.grading.faults import UngradableError

MAX_ENTRIES = 100_000  # in a folder or an archive
MAX_LEVELS = 30

# What operating systems, editors, compilers and tools leave beside people's work.
_CLUTTER = re.compile(
    r"\..*|~\$.*|.*\.(fas|fasl|lib|pyc)|Icon\r|__MACOSX|Thumbs\.db|desktop\.ini"
    r"|__pycache__|venv|site-packages|node_modules",
    re.IGNORECASE | re.DOTALL,
)
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class File(NamedTuple):
    """A file that has not been read yet."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]

    def read(self, limit: int) -> bytes:
        """An archive may understate a size, so the limit is kept by the reading too."""
        name = printable(self.name)
        try:
            if self.size <= limit:
                with self.open() as file:
                    if len(data := file.read(limit + 1)) <= limit:
                        return data
        except OSError as error:
            raise UngradableError(f"{name} cannot be read: {error.strerror or error}") from None
        except _DAMAGE as error:
            raise UngradableError(printable(f"{name} is damaged: {error}")) from None
        raise UngradableError(f"{name} is over the limit of {limit >> 20} MB")


Folder: TypeAlias = dict[str, "Folder | File"]


def from_disk(path: Path, is_class: bool) -> Folder | File:
    """Links are followed only at the top of a class's folder. A student's could lead anywhere."""
    entries = 0

    def scan(path: Path, level: int) -> Folder | File:
        nonlocal entries
        if (entries := entries + 1) > MAX_ENTRIES:
            raise UngradableError(f"there are over {MAX_ENTRIES:,} files here")
        try:
            status = path.stat()
            if stat.S_ISREG(status.st_mode):
                return File(path.name, status.st_size, lambda: open(path, "rb"))
            if not stat.S_ISDIR(status.st_mode):
                return _refused(path.name, "is not a regular file")
            names = [name for name in os.listdir(path) if not _CLUTTER.fullmatch(name)]
        except OSError as error:
            return _refused(path.name, f"cannot be read: {error.strerror}")
        follow = is_class and level == 0
        names = [name for name in names if follow or not (path / name).is_symlink()]
        return {name: scan(path / name, level + 1) for name in names if level < MAX_LEVELS}

    return scan(path, 0)


def from_zip(name: str, file: Path | bytes) -> Folder:
    """An entry that is a link, or whose name leads outside the archive, is passed over."""
    try:
        archive = ZipFile(BytesIO(file) if isinstance(file, bytes) else file)
    except _DAMAGE:
        raise UngradableError(f"{printable(name)} is damaged, so it will not unpack") from None
    if len(archive.infolist()) > MAX_ENTRIES:
        raise UngradableError(f"{printable(name)} holds over {MAX_ENTRIES:,} files")
    root: Folder = {}
    for entry in archive.infolist():
        *parents, last = [part for part in re.split(r"[/\\]", _name(entry)) if part != "."] or [""]
        is_link = stat.S_ISLNK(entry.external_attr >> 16)
        if is_link or len(parents) > MAX_LEVELS or ".." in parents or "" in parents[:1]:
            continue
        folder: Folder | File | None = root
        for part in filter(None, parents):
            is_wanted = isinstance(folder, dict) and not _CLUTTER.fullmatch(part)
            folder = folder.setdefault(part, {}) if is_wanted else None  # type: ignore[union-attr]
        if isinstance(folder, dict) and last and not _CLUTTER.fullmatch(last):
            folder.setdefault(last, _member(archive, entry, last))
    return root


def _name(entry: ZipInfo) -> str:
    """Canvas and macOS write UTF-8 names without the flag that says so."""
    try:
        return (
            entry.filename if entry.flag_bits & 0x800 else entry.filename.encode("cp437").decode()
        )
    except UnicodeError:
        return entry.filename


def _member(archive: ZipFile, entry: ZipInfo, name: str) -> File:
    if entry.flag_bits & 1:
        return _refused(name, "is encrypted")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a limit
        return _refused(name, "is compressed in an unusual way; unpack its archive yourself")
    return File(name, entry.file_size, partial(archive.open, entry))


def _refused(name: str, reason: str) -> File:
    def refuse() -> IO[bytes]:
        raise UngradableError(printable(f"{name} {reason}"))

    return File(name, 0, refuse)


def ordered(folder: Folder) -> list[tuple[str, "Folder | File"]]:
    return sorted(folder.items(), key=lambda item: (item[0].casefold(), item[0]))


def walk(folder: Folder, prefix: str = "") -> Iterator[tuple[str, File]]:
    """Every file, with its path."""
    for name, entry in ordered(folder):
        if isinstance(entry, File):
            yield prefix + name, entry
        else:
            yield from walk(entry, f"{prefix}{name}/")
