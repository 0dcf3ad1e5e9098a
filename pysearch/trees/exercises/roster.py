"""The students in a CSV file, as a spreadsheet or a course site saves it."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lisp.errors import Notice, ReadError
from lisp.reader.source import Place, Source, printable

MAX_STUDENTS = 2_000
HEADER_WITHIN = 20  # rows; a title may come first

_HEADINGS = {  # in lower case and without spaces or marks, the most preferred first
    "first": ("firstname", "givenname", "first", "forename", "studentfirstname"),
    "last": ("lastname", "surname", "familyname", "last", "studentlastname"),
    "name": ("name", "fullname", "studentname", "student", "students", "names", "sortablename"),
    "id": (
        *("sisuserid", "studentid", "sid", "uid", "idnumber", "studentnumber", "orgdefinedid"),
        *("id", "netid", "username", "loginid", "sisloginid", "email", "emailaddress"),
    ),
}
_NOT_STUDENTS = {"pointspossible", "studenttest", "teststudent"}  # Canvas adds these rows
_DECORATION = re.compile(r"^#|(?<=\d)\.0$")  # of an ID, by Brightspace or by a column of floats

Row = tuple[list[str], Place]


class Student(NamedTuple):
    name: str
    id: str

    @property
    def heading(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id

    @property
    def slug(self) -> str:
        """For a file's name, and a Lisp constant's."""
        parts = (re.sub(r"[\W_]+", "-", part.casefold()).strip("-")[:30] for part in self)
        return "-".join(filter(None, parts))

    @property
    def identity(self) -> str:
        """What a sheet is seeded by. A spreadsheet drops the zeros that begin an ID."""
        return self.id.casefold().lstrip("0") or self.name.casefold()


def read_roster(source: Source) -> list[Student]:
    """The students, in the file's order."""
    students: dict[str, Student] = {}
    lines: dict[str, Place] = {}
    for student, place in _students(source):
        if re.search(r"[\udc80-\udcff]", student.heading):
            raise ReadError('this name is not in UTF-8; save the roster as "CSV UTF-8"', place)
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id):
            raise ReadError("a spreadsheet has rounded this ID; format its column as text", place)
        for key in f"is {student.identity}", f"file {student.slug}":
            if lines.setdefault(key, place) != place:
                who, line = printable(student.heading), lines[key].line
                message = f"{who} is on line {line} too; give each student one row and their own ID"
                raise ReadError(message, place)
        students[student.identity] = student
        if len(students) > MAX_STUDENTS:
            raise ReadError(f"the roster is over the limit of {MAX_STUDENTS:,} students", place)
    if not students:
        raise ReadError(f"found no students in {printable(source.name)}")
    return list(students.values())


def _students(source: Source) -> Iterator[tuple[Student, Place]]:
    found = [
        (len(columns), -number, delimiter, columns)
        for delimiter in ",;\t|"
        for number, (cells, _) in enumerate(islice(_rows(source, delimiter), HEADER_WITHIN))
        if (columns := _columns(cells))
    ]
    if not found:
        yield from _bare_names(source)
        return
    _, above, delimiter, columns = max(found, key=lambda header: header[:2])
    header, *rows = islice(_rows(source, delimiter), -above, 2 * MAX_STUDENTS)
    for cells, place in rows:
        if any(cells[len(header[0]) :]):
            message = "this row has more cells than the header; put a name with a comma in quotes"
            raise ReadError(message, place)
        cells += [""] * len(header[0])
        part = {
            role: next(filter(None, (cells[i] for i in at)), "") for role, at in columns.items()
        }
        whole = part.get("name", "") if not (part.get("first") and part.get("last")) else ""
        name = " ".join(filter(None, [part.get("first"), whole, part.get("last")]))
        student = Student(name, _DECORATION.sub("", part.get("id", "")))
        if student.slug and _plain(name) not in _NOT_STUDENTS and _columns(cells) != columns:
            yield student, place


def _bare_names(source: Source) -> Iterator[tuple[Student, Place]]:
    for cells, place in islice(_rows(source, ","), 2 * MAX_STUDENTS):
        name = ", ".join(filter(None, cells))
        if (
            len(cells) > 2
            or re.search(r"[;\t]", name)
            or (len(cells) > 1 and re.search(r"[\d@]", name))
        ):
            message = "found no header; the first row should name the columns, as in Name,ID"
            raise ReadError(message, place)
        yield Student(name, ""), place
    message = f"{printable(source.name)} has no header such as Name, so each line is one student"
    warnings.warn(Notice(message), stacklevel=2)


def _rows(source: Source, delimiter: str) -> Iterator[Row]:
    """The rows that are not empty, with their cells tidied."""
    text = io.StringIO(source.text.removesuffix("\x1a"))
    reader, start = csv.reader(text, delimiter=delimiter, skipinitialspace=True), 0
    try:
        for row in reader:
            cells = [re.sub(r"[^\S\t]+", " ", unicodedata.normalize("NFC", c)).strip() for c in row]
            if any("\n" in cell and delimiter in cell for cell in row[:3]) and len(row) < 3:
                raise csv.Error("a quotation mark is never closed")
            if any(cells):
                yield cells, Place(source, start)
            start = text.tell()
    except csv.Error as error:
        raise ReadError(f"this is not a row of a CSV file: {error}", Place(source, start)) from None


def _columns(cells: list[str]) -> dict[str, list[int]]:
    """The columns that may hold each part of a student, if this row is a header."""
    headings = [_plain(cell) for cell in cells]
    found = {
        role: [headings.index(word) for word in words if word in headings]
        for role, words in _HEADINGS.items()
    }
    return {role: columns for role, columns in found.items() if columns}


def _plain(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())
