"""How LOAD finds a file. It is a Lisp program's only way to the file system."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from lisp.reader.source import Source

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
    return _find(name, [Path(), Path(loader.name if loader else "").parent], lambda path: True)


def within(folder: str | os.PathLike[str]) -> Finder:
    """Look only in one folder. No `..`, absolute path or link leads out of it."""
    root = Path(os.path.realpath(folder))

    def allowed(path: Path) -> bool:
        # The first test touches nothing, and keeps Windows from opening a path on the network.
        resolvers: list[Callable[[Path], str]] = [os.path.abspath, os.path.realpath]
        return all(Path(resolve(path)).is_relative_to(root) for resolve in resolvers)

    def find(name: str, loader: Source | None) -> Source | None:
        beside = Path(os.path.realpath(loader.name)).parent if loader else root
        return _find(name, [root, beside], allowed)

    return find


def is_document(path: str | os.PathLike[str]) -> bool:
    """Is this a handout, of which only the definitions are wanted?"""
    name = Path(path).name.lower()
    return name.endswith(".txt") and not name.removesuffix(".txt").endswith(SUFFIXES)
