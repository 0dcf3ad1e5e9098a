"""Writing a command's files without destroying anybody's work."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import click

from lisp.reader.source import Source, printable
from pysearch.errors import Error

CODE_SUFFIXES = {".lsp", ".lisp", ".cl", ".l", ".hy", ".py"}
# Code is handed in under any name, so the start of a file is searched for a definition too.
DEFINITION = re.compile(r"(?im)^[ \t]*\(\s*(def[a-z]*|set[qfv]|load)\s|^(def|class) \w+\s*[(:]")
SAMPLE_BYTES = 1 << 20

force_option = click.option(
    "--force", is_flag=True, help="Replace an existing Lisp, Hy or Python file, but never an input."
)


def write_outputs(
    outputs: Mapping[Path, str | bytes], inputs: Iterable[str | Path], force: bool
) -> None:
    """Check every output, and only then write them all."""
    data = {
        path: content.encode() if isinstance(content, str) else content
        for path, content in outputs.items()
    }
    check_outputs(data, inputs, force, data)
    for path, content in data.items():
        path.write_bytes(content)


def check_outputs(
    outputs: Iterable[Path],
    inputs: Iterable[str | Path],
    force: bool,
    contents: Mapping[Path, bytes] | None = None,
) -> None:
    """Refuse outputs that cannot be written, or that would replace an input or somebody's code.

    An input is a file, a folder with all that it holds, or `-` for standard input. Code may be
    replaced with `force`, or by the same `contents`.
    """
    protected = {identity for source in inputs if (identity := _identity(source))}
    seen = set()
    for path in outputs:
        name, target = printable(str(path)), Path(os.path.realpath(path))
        if target in seen:
            raise Error(f"{name} is named for two outputs; give each its own file")
        seen.add(target)
        _check_writable(path, name)
        if not path.is_file():
            continue
        if _identity(path) in protected:
            raise Error(f"{name} is an input, so it is not overwritten; choose another name")
        folders = [*target.parents, *Path(os.path.abspath(path)).parents]
        if protected.intersection(map(_identity, folders)):
            raise Error(f"{name} is inside an input, so it is not overwritten; write it elsewhere")
        if not force and _holds_code(path) and path.read_bytes() != (contents or {}).get(path):
            raise Error(f"{name} holds code; choose another name, or replace it with --force")


def _check_writable(path: Path, name: str) -> None:
    if path.is_dir():
        raise Error(f"{name} is a folder, so no file can be written under that name")
    if not path.parent.is_dir():
        raise Error(f"{name} cannot be written, since its folder does not exist")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise Error(f"{name} cannot be written: permission denied")


def _identity(source: str | Path) -> tuple[int, int] | None:
    """What a file is known by under all its names and links, or None if there is no such file."""
    with suppress(OSError, ValueError):
        status = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
        return status.st_dev, status.st_ino
    return None


def _holds_code(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(SAMPLE_BYTES)
    if path.suffix.lower() in CODE_SUFFIXES:
        return bool(start)
    with suppress(Error):  # it is not text
        return bool(DEFINITION.search(Source.read(BytesIO(start), path.name).text))
    return False
