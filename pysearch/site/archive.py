"""The Python that the browser runs, as one zip: the tree side of pysearch, and what it needs."""

from collections.abc import Iterator
from importlib.metadata import files
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

ROOT = Path(__file__).parents[2]
OWN = [
    "lisp",
    "pysearch/__init__.py",
    "pysearch/__init__.pyi",
    "pysearch/errors.py",
    "pysearch/grading",
    "pysearch/render",
    "pysearch/site/__init__.py",
    "pysearch/site/browser",
    "pysearch/trees",
]
LIBRARIES = "funcparserlib", "hy", "lark", "lazy_loader", "webencodings"  # all are pure Python
SUFFIXES = {".py", ".pyi", ".hy", ".lark", ".txt"}
LEFT_OUT = {"autograder", "tests", "tools", "__pyinstaller"}  # folders


def archive() -> bytes:
    """The same installation always gives the same bytes."""
    zipped = BytesIO()
    with ZipFile(zipped, "w") as zip_file:
        for name, data in sorted(_contents()):
            zip_file.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return zipped.getvalue()


def _contents() -> Iterator[tuple[str, bytes]]:
    for part in OWN:
        yield from _sources(ROOT, part)
    for library in LIBRARIES:
        spec = find_spec(library)
        assert spec and spec.origin
        yield from _sources(Path(spec.origin).parents[1], library)
        for file in files(library) or []:
            if file.name.startswith("LICEN"):
                yield file.as_posix(), file.read_binary()


def _sources(root: Path, part: str) -> Iterator[tuple[str, bytes]]:
    for path in [root / part, *(root / part).rglob("*")]:
        name = path.relative_to(root)
        if path.suffix in SUFFIXES and LEFT_OUT.isdisjoint(name.parts):
            yield name.as_posix(), path.read_bytes()
