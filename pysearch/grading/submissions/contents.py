"""Reading one student's files, within limits."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from lisp.reader.source import printable
from pysearch.grading.faults import UngradableError
from pysearch.grading.submissions.folders import File, Folder, from_zip, walk
from pysearch.grading.submissions.syntax import language_of

MAX_BYTES = 2 << 20  # of one file
MAX_FILES = 200  # of code
MAX_TEXT = 20 << 20  # bytes in all of a student's code and other text
MAX_ZIPPED = 100 << 20  # bytes in all of a student's archives
MAX_ENTRIES = 10_000  # files in them
MAX_NESTING = 2  # of archives

# These are no program, even if they quote one.
DOCUMENT = re.compile(
    r".*\.(md|rtf|html?|pdf|tex|log|out|docx?|odt|pages|ipynb|png|jpe?g|gif|heic)", re.I | re.DOTALL
)
BACKUP = re.compile(r"#.*#|.*~|.*\.bak", re.IGNORECASE | re.DOTALL)
ARCHIVE = re.compile(r".*\.(tar|gz|tgz|7z|rar|bz2|xz)", re.IGNORECASE | re.DOTALL)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def contents(folder: Folder) -> dict[str, bytes]:
    """The files that could be code, or data for it, by their paths. Zips are looked into."""
    files: dict[str, bytes] = {}
    others: list[str] = []
    troubles: list[UngradableError] = []
    code = size = 0
    for path, file in _unzipped(folder, troubles):
        name = PurePath(path).name
        language = language_of(name) or ""
        if DOCUMENT.fullmatch(name) or BACKUP.fullmatch(name) or ARCHIVE.fullmatch(name):
            others.append(name)
            continue
        if (code := code + bool(language)) > MAX_FILES:
            raise UngradableError(f"there are over {MAX_FILES} {language.title()} files here")
        try:
            data = file.read(MAX_BYTES)
        except UngradableError as error:
            if language:
                raise
            troubles.append(error)
            continue
        if (size := size + len(data)) > MAX_TEXT:
            raise UngradableError(f"the files here are over the limit of {MAX_TEXT >> 20} MB")
        files[path] = data
    if troubles and not any(map(language_of, files)):
        raise troubles[0]
    if not files:
        raise UngradableError(nothing_but(others))
    return files


def nothing_but(names: list[str]) -> str:
    """Why there is nothing to grade among these files."""
    if not names:
        return "there are no files here"
    if archive := next(filter(ARCHIVE.fullmatch, names), None):
        return f"{printable(archive)} is an archive, but not a zip; unpack it into a folder"
    if backup := next(filter(BACKUP.fullmatch, names), None):
        return f"there is no code here but {printable(backup)}, which is an editor's backup"
    others = ", and there is none beside it" * (len(names) > 1)
    return f"{printable(names[0])} is not a Lisp file, or a Python or Hy one{others}"


def _unzipped(root: Folder, troubles: list[UngradableError]) -> Iterator[tuple[str, File]]:
    """Every file, with an archive's in place of the archive."""
    pending = [("", root, 0)]
    zipped = entries = 0
    for prefix, folder, nesting in pending:  # which grows
        for path, file in walk(folder, prefix):
            if (entries := entries + 1) > MAX_ENTRIES:
                raise UngradableError(f"there are over {MAX_ENTRIES:,} files here")
            if not is_zip(path):
                yield path, file
                continue
            try:
                if nesting == MAX_NESTING:
                    raise UngradableError(f"archives are nested over {MAX_NESTING} deep here")
                if (zipped := zipped + file.size) > MAX_ZIPPED:
                    raise UngradableError(f"the archives here are over {MAX_ZIPPED >> 20} MB")
                pending.append((f"{path}/", from_zip(path, file.read(MAX_ZIPPED)), nesting + 1))
            except UngradableError as error:
                troubles.append(error)
