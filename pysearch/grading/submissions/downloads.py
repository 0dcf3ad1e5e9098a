"""From what an instructor names on the command line to one submission for each student."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from lisp.reader.source import printable
from pysearch.errors import Error
from pysearch.grading.faults import UngradableError
from pysearch.grading.submissions import sites
from pysearch.grading.submissions.contents import BACKUP, DOCUMENT, contents, is_zip
from pysearch.grading.submissions.folders import File, Folder, from_disk, from_zip, ordered
from pysearch.grading.submissions.sites import Student
from pysearch.grading.submissions.solutions import defines
from pysearch.grading.submissions.syntax import language_of

MAX_CLASS = 500 << 20  # bytes of code and other text

# What an instructor or a course site keeps beside the submissions.
_NOT_A_STUDENT = re.compile(r".*\.(csv|json|toml|xlsx)|index\.html|submission_metadata\.yml", re.I)


class Submission(NamedTuple):
    """A student's files, or else the reason that there are none to grade.

    `paths` are where they were found. One that goes on past a zip archive is inside that.
    """

    student: Student
    paths: list[Path]
    files: Mapping[str, bytes]
    problem: str | None = None


class _Entry(NamedTuple):
    path: Path
    content: Folder | File
    is_named: bool = False  # on the command line


class _Work(NamedTuple):
    student: Student
    paths: list[Path]
    folder: Folder


def find_submissions(
    paths: Collection[Path],
    wanted: Collection[str],
    single: bool = False,
    ignore: Iterable[Path] = (),
) -> list[Submission]:
    """Each student's work. `wanted` are the functions that a whole solution defines.

    A folder is a class, unless it is said to be `single`. A zip archive is whichever it looks like.
    """
    ours = {os.path.realpath(path) for path in ignore}
    entries: list[_Entry] = []
    for path in dict.fromkeys(paths):
        content = from_disk(path, is_class=not single)
        if isinstance(content, File) and is_zip(path.name) and not sites.owner(path.name):
            try:
                content = from_zip(path.name, path)
            except UngradableError:
                if len(paths) == 1 and not single:  # or else its row will say what is wrong
                    raise
        entry = _Entry(path, content, is_named=True)
        if single:
            if sum(bool(work.student.site) for work in _students([entry])) > 1:
                raise Error(f"{printable(str(path))} holds a whole class, so leave out --single")
            entries.append(entry)
        elif isinstance(content, dict) and (path.is_dir() or _is_class(entry, wanted)):
            found = [
                each for each in _members(entry, wanted) if os.path.realpath(each.path) not in ours
            ]
            if not any(True for _ in _students(found)):
                raise Error(f"there are no submissions in {printable(str(path))}")
            entries += found
        else:
            entries.append(entry)
    unique = {entry.path: entry for entry in entries}.values()
    works = map(_alone, unique) if single else _students(unique)
    return list(_read(works))


def _read(works: Iterable[_Work]) -> Iterator[Submission]:
    size = 0
    for student, paths, folder in works:
        try:
            files = contents(folder)
        except UngradableError as error:
            yield Submission(student, paths, {}, str(error))
            continue
        if (size := size + sum(map(len, files.values()))) > MAX_CLASS:
            raise Error(f"the class's code and text is over the limit of {MAX_CLASS >> 20} MB")
        yield Submission(student, paths, files)


def _children(entry: _Entry) -> list[_Entry]:
    folder = entry.content if isinstance(entry.content, dict) else {}
    return [_Entry(entry.path / name, content) for name, content in ordered(folder)]


def _members(entry: _Entry, wanted: Collection[str]) -> list[_Entry]:
    """A class's entries, which may lie in a folder or an archive that only wraps them."""
    children = _children(entry)
    rest = [child for child in children if not _is_paper(child)]
    if (
        len(rest) == 1
        and not _is_from_site(entry, 0)
        and _is_class(inner := _opened(rest[0]), wanted)
    ):
        return _members(inner, wanted)
    return children


def _is_paper(entry: _Entry) -> bool:
    name = entry.path.name
    return isinstance(entry.content, File) and bool(
        _NOT_A_STUDENT.fullmatch(name) or DOCUMENT.fullmatch(name)
    )


def _opened(entry: _Entry) -> _Entry:
    """A zip archive on disk, as a folder."""
    if isinstance(entry.content, File) and is_zip(entry.path.name) and entry.path.is_file():
        with suppress(UngradableError):
            return entry._replace(content=from_zip(entry.path.name, entry.path))
    return entry


def _is_class(entry: _Entry, wanted: Collection[str]) -> bool:
    """Is it a site's download, or does it hold several whole solutions side by side?"""
    if _is_from_site(entry):
        return True
    holders = [child for child in _children(entry) if _holds(child, wanted)]
    return len(holders) > 1 or any(_is_class(holder, wanted) for holder in holders)


def _holds(entry: _Entry, wanted: Collection[str]) -> bool:
    with suppress(UngradableError):
        files = contents(_alone(entry).folder)
        found = {name for each in files.items() for name in defines(*each, wanted)}
        return len(found) >= min(2, len(wanted))
    return False


def _is_from_site(entry: _Entry, levels: int = 3) -> bool:
    """Is it a course site's download, or does it hold one within so many levels?

    A name such as `run_1_2_a.txt` looks like Canvas's, so those must be most of a folder, with
    some code among them.
    """
    children = _children(entry)
    owned = [child for child in children if sites.owner(child.path.name)]
    if 2 * len(owned) > len(children) and any(map(_could_be_code, owned)):
        return True
    return any(
        child.path.name == sites.METADATA
        or (sites.GRADESCOPE.fullmatch(child.path.name) and isinstance(child.content, dict))
        or (levels and _is_from_site(child, levels - 1))
        for child in children
    )


def _could_be_code(entry: _Entry) -> bool:
    name = entry.path.name
    return isinstance(entry.content, dict) or is_zip(name) or bool(language_of(name))


def _alone(entry: _Entry) -> _Work:
    path, content, _ = entry
    if isinstance(content, File):
        return _Work(Student(_stem(path.name)), [path], {path.name: content})
    name = os.path.basename(os.path.abspath(path))
    return _Work(Student(_stem(name) if is_zip(name) else name), [path], content)


def _stem(name: str) -> str:
    """`ada`, for `ada.lsp`, `ada.lsp.txt` or `#ada.lsp#`."""
    name = re.sub(r"(?i)(\.txt|\.bak|[~#])$", "", name).lstrip("#")
    return PurePath(name).stem if name else name


def _students(entries: Iterable[_Entry]) -> Iterator[_Work]:
    """Gather entries by student. A download among them stands for all of its students."""
    entries = list(entries)
    rosters = {
        entry.path.parent: sites.submitters(entry.content)
        for entry in entries
        if entry.path.name == sites.METADATA and isinstance(entry.content, File)
    }
    works: dict[object, list[_Work]] = {}
    for entry in entries:
        path, content, is_named = entry
        if students := rosters.get(path.parent, {}).pop(path.name, None):
            works[path] = [_alone(entry)._replace(student=student) for student in students]
        elif owned := sites.owner(path.name):
            student, name = owned
            key = (path.parent, student.site, student.id or student.name)
            [work] = works.setdefault(key, [_Work(student, [], {})])
            work.paths.append(path)
            files = (
                content if isinstance(content, dict) and not name else {name or path.name: content}
            )
            for name, each in files.items():  # two uploads may have one name
                work.folder[f"{len(work.paths)}/{name}" if name in work.folder else name] = each
        elif not sites.GRADESCOPE.fullmatch(path.name) and _is_from_site(inner := _opened(entry)):
            works[path] = list(_students(_children(inner)))
        elif is_named or isinstance(content, dict) or not _NOT_A_STUDENT.fullmatch(path.name):
            works[path] = [_alone(entry)]
    for folder, roster in rosters.items():  # those whose folders are not there
        for name, students in roster.items():
            works[folder / name] = [_Work(student, [folder / name], {}) for student in students]
    yield from _without_attachments([work for found in works.values() for work in found])


def _without_attachments(works: list[_Work]) -> Iterator[_Work]:
    """A file that is not code gets no row if it is named after another, as `ada-report.pdf` is."""

    def is_paper(work: _Work) -> bool:
        name = work.paths[0].name
        is_file = not work.student.site and [*work.folder] == [name]
        return (
            is_file
            and not language_of(name)
            and bool(DOCUMENT.fullmatch(name) or BACKUP.fullmatch(name))
        )

    known = {(w.paths[0].parent, w.student.name.casefold()) for w in works if not is_paper(w)}
    for work in works:
        name, folder = work.student.name.casefold(), work.paths[0].parent
        starts = [name[: found.start()] for found in re.finditer(r"[\W_]|$", name)]
        if not (is_paper(work) and any((folder, start) in known for start in starts)):
            known.add((folder, name))
            yield work
