"""The zip archive that Gradescope takes as an autograder."""

import io
import re
from collections.abc import Iterator
from importlib.metadata import requires
from pathlib import Path
from sysconfig import get_python_version
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import lisp
import pysearch
from pysearch.grading.assignment import Assignment

HERE = Path(__file__).parent
UNNEEDED = re.compile(r"(numba|llvmlite|typst)\b|.*\bextra ==")  # for games and pictures


def autograder(assignment: Assignment, options: list[str]) -> bytes:
    """`options` are for `pysearch check`. This copy of pysearch goes in, so that grades match."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in _files(assignment, options):
            entry = ZipInfo(name)  # with no date, so that the same request gives the same bytes
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return buffer.getvalue()


def _files(assignment: Assignment, options: list[str]) -> Iterator[tuple[str, bytes]]:
    for name in "setup.sh", "run_autograder":
        script = (HERE / name).read_text(encoding="utf-8")
        script = script.replace("@PYTHON@", get_python_version())
        yield name, script.replace("@OPTIONS@", " ".join(options)).encode()
    yield "assignment.toml", assignment.toml().encode()
    needed = [line for line in requires("pysearch") or () if not UNNEEDED.match(line)]
    yield "requirements.txt", "".join(f"{line}\n" for line in needed).encode()
    for package in lisp, pysearch:
        folder = Path(package.__path__[0])
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield path.relative_to(folder.parent).as_posix(), path.read_bytes()
