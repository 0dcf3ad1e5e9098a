"""A Lisp program's only ways to the file system: a finder to read with, and a store to write to."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from lisp.common.runtime.errors import AccessError
from lisp.reader.source import Source, printable

# Takes the name given to LOAD and the source that is being loaded, if any.
Finder: TypeAlias = Callable[[str, Source | None], Source | None]

SUFFIXES = (".lsp", ".lisp", ".cl")


def _find(name: str, folders: list[Path], allowed: Callable[[Path], bool]) -> Source | None:
    for folder in folders:
        for spelling in name, name.lower():  # (load 'hw2.lsp) asks in upper case
            for suffix in "", *SUFFIXES:
                path = folder / (spelling + suffix)
                if "\0" not in name and allowed(path) and os.path.isfile(path):
                    return Source.open(path)
    return None


def anywhere(name: str, loader: Source | None) -> Source | None:
    """Look in the working directory, and then beside the file that is loading."""
    folders = [Path(), Path(loader.name if loader else "").parent]
    return _find(os.path.expanduser(name) if "\0" not in name else name, folders, lambda path: True)


def _is_inside(path: Path, folder: Path) -> bool:
    # The first test touches nothing, and keeps Windows from opening a path on the network.
    roots = folder, Path(os.path.realpath(folder))
    if not any(map(Path(os.path.abspath(path)).is_relative_to, roots)):
        return False
    return Path(os.path.realpath(path)).is_relative_to(roots[1])


def within(folder: str | os.PathLike[str]) -> Finder:
    """Look only in one folder. No `..`, absolute path or link leads out of it."""
    root = Path(os.path.abspath(folder))

    def find(name: str, loader: Source | None) -> Source | None:
        beside = Path(os.path.realpath(loader.name)).parent if loader else root
        return _find(name, [root, beside], lambda path: _is_inside(path, root))

    return find


def is_document(path: str | os.PathLike[str]) -> bool:
    """Is this a handout, of which only the definitions are wanted?"""
    name = Path(path).name.lower()
    return name.endswith(".txt") and not name.removesuffix(".txt").endswith(SUFFIXES)


class Store:
    """Where the files go that a program writes. This one takes none."""

    def check(self, name: str) -> None:
        """Refuse a file that may not be written."""
        raise AccessError(
            f"{printable(name)} is not written, since no folder has been given for that;"
            " name one with --write DIR (in Python, write=DIR)"
        )

    def save(self, name: str, text: str, append: bool) -> None:
        self.check(name)

    def delete(self, name: str) -> None:
        self.check(name)

    def make_folder(self, name: str) -> None:
        self.check(name)

    def has(self, name: str) -> bool:
        return self.kept(name) is not None

    def kept(self, name: str) -> Source | None:
        """A file that was written where no finder would see it."""
        return None


class InMemory(Store):
    """Files that the program can read back, and that never reach the disk."""

    def __init__(self) -> None:
        self.files: dict[str, list[str]] = {}

    def check(self, name: str) -> None:
        pass

    def save(self, name: str, text: str, append: bool) -> None:
        pieces = self.files.setdefault(os.path.normpath(name), [])
        pieces[len(pieces) if append else 0 :] = [text]

    def delete(self, name: str) -> None:
        self.files.pop(os.path.normpath(name), None)

    def kept(self, name: str) -> Source | None:
        pieces = self.files.get(os.path.normpath(name))
        return None if pieces is None else Source("".join(pieces), name)


class Folder(Store):
    """Files inside one folder. `protect` is shown each that was there before, and may refuse it."""

    def __init__(
        self, folder: str | os.PathLike[str], protect: Callable[[Path], object] = bool
    ) -> None:
        self._root, self._protect = Path(os.path.abspath(folder)), protect
        self._own: set[Path] = set()

    def _inside(self, name: str) -> Path:
        if "\0" in name or not _is_inside(Path(name), self._root):
            raise AccessError(
                f"{printable(name)} is not written, since it is outside"
                f" {printable(str(self._root))}, the folder given with --write"
            )
        return Path(os.path.realpath(name))

    def check(self, name: str) -> None:
        if (path := self._inside(name)).exists() and path not in self._own:
            if not path.is_file() or path.stat().st_nlink > 1:  # its other name may be outside
                raise AccessError(
                    f"{printable(name)} is not written: it is a link or no plain file"
                )
            self._protect(path)

    def save(self, name: str, text: str, append: bool) -> None:
        self.check(name)
        data = text.encode("utf-8", "surrogateescape")
        with self._inside(name).open("ab" if append else "wb") as file:
            file.write(data)
        self._own.add(self._inside(name))

    def delete(self, name: str) -> None:
        self.check(name)
        self._inside(os.path.dirname(name) or ".")
        Path(name).unlink()

    def has(self, name: str) -> bool:
        return self._inside(name).exists()

    def make_folder(self, name: str) -> None:
        self._inside(name).mkdir(parents=True, exist_ok=True)
