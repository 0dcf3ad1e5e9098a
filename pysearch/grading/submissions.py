"""Finding the submissions in a class's folder, and the files to load in each."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from lisp.errors import ReadError
from lisp.reader.source import Source, printable
from pysearch.errors import Error
from pysearch.grading.answers import FUNCTIONS

SUFFIXES = (".lsp", ".lisp", ".cl", ".l")
ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".7z", ".rar")
MAX_BYTES = 2 * 2**20  # of one file
MAX_FILES = 200  # of Lisp, in one submission
MAX_VERSIONS = 5

# What operating systems, editors, compilers and course sites leave beside people's work.
_CLUTTER = re.compile(
    r"\..*|#.*#|.*~|~\$.*|.*\.(bak|fas|fasl|lib)|Icon\r|__MACOSX|Thumbs\.db|desktop\.ini"
    r"|submission_metadata\.yml|index\.html",
    re.IGNORECASE | re.DOTALL,
)
_COMMENT = re.compile(r";.*|#\|(?s:.*?)(?:\|#|\Z)")
_DEFINITION = re.compile(r"\(\s*def[\w-]*[\s(]+([^\s()]+)")
_LOAD = re.compile(r"\(\s*load\s([^)]*)")
_WORD = re.compile(r"[^\s()'`,#]+")


class UngradableError(Error):
    """A submission in which there is nothing, or no one thing, to grade."""


class Program(NamedTuple):
    """The files to load first, those that hold the pair, and all that `load` may find."""

    helpers: list[Source]
    solution: list[Source]
    library: dict[str, Source]

    def find(self, name: str, loader: str) -> Source | None:
        """The file that a `load` means. Its folders may be those of the student's own machine."""
        wanted = PureWindowsPath(name)  # which takes either slash, and ignores case
        names = [wanted.name.lower() + suffix for suffix in ("", *SUFFIXES)]
        found = [path for path in self.library if PureWindowsPath(path).name.lower() in names]
        meant = PureWindowsPath(os.path.normpath(PureWindowsPath(loader).parent / wanted)).parent
        found.sort(key=lambda path: PureWindowsPath(path).parent != meant)
        return self.library[found[0]] if found else None


def find_submissions(paths: Iterable[Path], ignore: Collection[Path] = ()) -> list[Path]:
    """Each file named, and each file or subfolder of each folder named, once."""
    found: list[Path] = []
    ours = {os.path.realpath(path) for path in ignore}
    for path in paths:
        if not path.is_dir():
            found.append(path)
            continue
        entries = [entry for entry in _entries(path) if os.path.realpath(entry) not in ours]
        if not entries:
            raise Error(f"there are no submissions in {printable(str(path))}")
        found += entries
    return list(dict.fromkeys(found))


def programs(submission: Path) -> list[Program]:
    """What to load. There are several where a folder holds rival versions of the pair."""
    if not submission.is_dir():
        return [Program([], [_single(submission)], {})]
    library = _library(submission)
    names = {name: _defined(source) for name, source in library.items()}
    distinct = {source.text: name for name, source in reversed(library.items())}
    holders = {
        function: sorted(name for name in distinct.values() if function in names[name])
        for function in FUNCTIONS
    }
    both = [[name] for name in holders["maximin"] if name in holders["minimax"]]
    halves = sorted({*holders["maximin"]} ^ {*holders["minimax"]})
    versions = [*both, halves] if halves else both
    if len(versions) > MAX_VERSIONS or len(halves) > 2:
        count = len(both) + len(halves)
        raise UngradableError(f"{count} files here define the pair; is this a class's folder?")
    versions = versions or [list(library)]
    return [
        Program(_needed(files, library), [library[name] for name in files], library)
        for files in versions
    ]


def _entries(folder: Path) -> list[Path]:
    entries = [entry for entry in folder.iterdir() if not _CLUTTER.fullmatch(entry.name)]
    return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name))


def _read(path: Path, name: str) -> Source:
    if path.stat().st_size > MAX_BYTES:
        raise UngradableError(f"{printable(name)} is over the limit of {MAX_BYTES >> 20} MB")
    with open(path, "rb") as file:
        return Source.read(file, name)


def is_lisp(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _disguised(path: Path, name: str) -> Source | None:
    """A solution saved as `hw5.txt`, `hw5.lsp.txt` or plain `hw5`, if this is one."""
    if path.suffix.lower() in (".md", ".rtf", ".html", ".htm", ".pdf", ".tex", ".log", ".out"):
        return None  # these may quote the code, among other things
    try:
        source = _read(path, name)
    except (ReadError, UngradableError):
        return None
    return source if _defined(source) & {*FUNCTIONS} else None


def _single(path: Path) -> Source:
    if not path.is_file():
        raise UngradableError("this is not a regular file")
    if is_lisp(path):
        return _read(path, path.name)
    if source := _disguised(path, path.name):
        return source
    if path.suffix.lower() in ARCHIVES:
        raise UngradableError("this is an archive; unpack it into a folder")
    raise UngradableError("this is not a Lisp file")


def _files(folder: Path) -> Iterator[Path]:
    for entry in _entries(folder):
        if entry.is_symlink():  # it could lead to another student's work, or the instructor's
            continue
        if entry.is_dir():
            yield from _files(entry)
        elif entry.is_file():
            yield entry


def _library(folder: Path) -> dict[str, Source]:
    """A folder's Lisp files, by their paths within it."""
    files = {path.relative_to(folder).as_posix(): path for path in _files(folder)}
    lisp = {name: path for name, path in files.items() if is_lisp(path)}
    if len(lisp) > MAX_FILES:
        raise UngradableError(f"there are over {MAX_FILES} Lisp files here")
    library = {name: _read(path, name) for name, path in lisp.items()}
    if not any(_defined(source) & {*FUNCTIONS} for source in library.values()):
        others = (_disguised(path, name) for name, path in files.items() if name not in lisp)
        library |= {source.name: source for source in others if source}
    if not library:
        packed = any(path.suffix.lower() in ARCHIVES for path in files.values())
        raise UngradableError(f"there is no Lisp file here{'; unpack the archive' * packed}")
    return library


def _code(source: Source) -> str:
    # Patterns and not the reader, so that a file that does not parse can still be chosen.
    return _COMMENT.sub(" ", source.text).lower()


def _defined(source: Source) -> set[str]:
    return set(_DEFINITION.findall(_code(source)))


def _needed(files: list[str], library: dict[str, Source]) -> list[Source]:
    """The other files that define what these mention, since students load helpers by hand."""
    chosen = list(files)
    defined = {name: _defined(source) for name, source in library.items()}
    known = {word for name in files for word in defined[name]}
    for name in chosen:  # which grows
        wanted = set(_WORD.findall(code := _code(library[name])))
        loaded = " ".join(_LOAD.findall(code))
        for other in sorted(library, key=lambda other: Path(other).stem.lower() not in loaded):
            if defined[other] & (wanted - known) and not defined[other] & {*FUNCTIONS}:
                chosen.append(other)
                known |= defined[other]
    return [library[name] for name in reversed(chosen[len(files) :])]
