"""Filling in one column of a gradebook that Canvas or Moodle has exported."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn

from lisp.reader.source import Source, printable
from pysearch.errors import Error
from pysearch.grading.reports.report import Report
from pysearch.grading.submissions.sites import Student

# Headings, in lower case, of the columns that say who a row is.
NAMES = ["student", "full name", "lastname", "last name", "surname", "firstname", "first name"]
IDS = {"canvas": ["id"], "moodle": ["identifier"], "gradescope": ["sis user id", "id number"]}
LOGINS = ["email address", "sis login id", "username"]

_CANVAS_COLUMN = re.compile(r"(.*) \(\d+\)", re.DOTALL)
_MOODLE_COLUMN = re.compile(r"(?!.* total \()(?:[\w ]+: )?(.*) \(Real\)", re.DOTALL)


class Filled(NamedTuple):
    """The new file, how many grades went into it, and what the instructor must know of the rest."""

    data: bytes
    grades: int
    remarks: list[str]


class Gradebook:
    """Canvas's export, Moodle's export, or Moodle's grading worksheet for one assignment."""

    def __init__(self, path: Path, column: str | None, title: str = "") -> None:
        """The column to fill is the one named, the assignment's `title`, or the only one."""
        self.name = printable(str(path))
        text = Source.open(path).text
        with open(path, "rb") as file:
            self._has_mark = file.read(3) == codecs.BOM_UTF8
        self._read(text)
        self.column = self._choose(column, title)
        self._students = [row for row in self._rows[1:] if self._is_student(row)]

    def _refuse(self, complaint: str) -> NoReturn:
        raise Error(f"{self.name} {printable(complaint)}")

    def _read(self, text: str) -> None:
        """Whatever a spreadsheet has put above the headings is left out, since no site takes it."""
        for self._delimiter in ",;\t":
            reader = csv.reader(io.StringIO(text), delimiter=self._delimiter)
            try:
                rows = [row for row in reader if any(cell.strip() for cell in row)]
            except csv.Error as error:
                self._refuse(f"is not CSV, at line {reader.line_num}: {error}")
            for start, row in enumerate(rows[:10]):
                self._headings = [*map(_folded, row)]
                if len(row) > 2 and {*NAMES} & {*self._headings}:
                    self._rows = [each + [""] * (len(row) - len(each)) for each in rows[start:]]
                    return
        self._refuse("is not a gradebook that Canvas or Moodle has exported in English, as CSV")

    def _choose(self, column: str | None, title: str) -> int:
        spelt = [*map(_plain, self._rows[0])]
        if column is None and {"identifier", "grade"} <= {*self._headings}:
            return self._headings.index("grade")
        titles = {
            index: found[1]
            for index, heading in enumerate(spelt)
            if (found := _CANVAS_COLUMN.fullmatch(heading) or _MOODLE_COLUMN.fullmatch(heading))
        }
        wanted = _folded(title if column is None else column)
        chosen = [index for index, each in enumerate(spelt) if wanted == each.casefold() != ""]
        chosen = chosen or [index for index in titles if titles[index].casefold() == wanted]
        if column is None and not chosen:
            chosen = [*titles]
        if len(chosen) != 1 or self._headings[chosen[0]] in (*NAMES, *LOGINS, "id", "identifier"):
            choices = "; ".join(spelt[index] for index in titles) or "none is an assignment's"
            if column is None:
                self._refuse(
                    f"does not show which column to fill; name one with --column: {choices}"
                )
            self._refuse(f"has no one column named {column}; it has these: {choices}")
        return chosen[0]

    @property
    def heading(self) -> str:
        return printable(self._rows[0][self.column])

    def _cells(self, row: list[str], headings: Sequence[str]) -> list[str]:
        cells = (row[self._headings.index(each)] for each in headings if each in self._headings)
        return [cell.strip() for cell in cells if cell.strip()]

    def _is_student(self, row: list[str]) -> bool:
        return bool(self._cells(row, NAMES + IDS["moodle"])) and not _holds_full_marks(row)

    def points(self) -> float | None:
        """Full marks, where the gradebook says what they are."""
        cells = [row[self.column] for row in self._rows if _holds_full_marks(row)]
        cells += [
            cell for row in self._students[:1] for cell in self._cells(row, ["maximum grade"])
        ]
        if not cells or not cells[0].strip():
            if _CANVAS_COLUMN.fullmatch(self._headings[self.column]):
                self._refuse(f"gives {self.heading} no Points Possible; state them with --points")
            return None
        found = re.fullmatch(
            r"(\d+|\d{1,3}(?:[.,\s]\d{3})+(?=[.,]))(?:[.,](\d{1,2}))?", cells[0].strip()
        )
        if not found:
            self._refuse(
                f"gives {self.heading} the full marks {cells[0]!r}, which is no number of points"
            )
        return float(f"{re.sub(r'[^0-9]', '', found[1])}.{found[2] or 0}") or None

    def fill(self, graded: Sequence[tuple[Student, Report]], points: float) -> Filled:
        """A cell is changed only where one graded student is known to be that row."""
        keys: dict[tuple[str, str], list[int]] = {}
        for index, row in enumerate(self._students):
            for key in dict.fromkeys(self._keys(row)):
                keys.setdefault(key, []).append(index)
        places = [self._find(student, keys) for student, _ in graded]
        claims = Counter(found[0] for found in places if len(found) == 1)
        remarks, count = [], 0
        for (student, report), found in zip(graded, places, strict=True):
            who = printable(student.name + (f" ({student.id})" if student.id else ""))
            row = self._students[found[0]] if found else []
            if not found:
                remarks.append(
                    f"{who} is not in the gradebook ({report.percent or report.verdict})"
                )
            elif len(found) > 1 or claims[found[0]] > 1:
                remarks.append(
                    f"{who} cannot be told from another ({report.percent or report.verdict})"
                )
            elif report.score is None:
                remarks.append(f"{who} is {report.diagnosis}")
            elif row[self.column].strip().upper() == "EX":
                remarks.append(f"{who} is excused, and stays so ({report.percent})")
            else:
                before, count = row[self.column].strip(), count + 1
                row[self.column] = self._spelt(report.score * points)
                if before not in ("", "-", row[self.column]):
                    remarks.append(f"{who} had {printable(before)}, and now has {row[self.column]}")
        claimed = {index for found in places for index in found}
        for index, row in enumerate(self._students):
            if index not in claimed:
                name = " ".join(self._cells(row, NAMES) or self._cells(row, IDS["moodle"]))
                remarks.append(f"{printable(name)} has no submission")
        return Filled(self._data(), count, remarks)

    def _keys(self, row: list[str]) -> Iterator[tuple[str, str]]:
        for site, headings in IDS.items():
            for cell in self._cells(row, headings):
                yield site, _id(cell.removeprefix("Participant"))
        for cell in self._cells(row, LOGINS):
            yield "login", cell.casefold()
            yield "name", _letters(cell.partition("@")[0])
        parts = " ".join(self._cells(row, NAMES))
        last, _, first = parts.partition(",")
        names = self._cells(row, NAMES)
        for name in parts, f"{first} {last}", " ".join(names[::-1]):
            yield "name", _letters(name)

    def _find(self, student: Student, keys: dict[tuple[str, str], list[int]]) -> list[int]:
        """By the site's id, then by address, and by name only where an id is of no use."""
        site = student.site or ""
        has_ids = bool(student.id) and any(kind == site for kind, _ in keys)
        found = keys.get((site, _id(student.id or "")), []) if has_ids else []
        found = found or keys.get(("login", (student.email or "").casefold()), [])
        if found or has_ids:
            return found
        by_id = [] if site else keys.get(("gradescope", _id(student.name)), [])
        return by_id or keys.get(("name", _letters(student.name) or "?"), [])

    def _spelt(self, grade: float) -> str:
        """With a decimal comma, if the gradebook's numbers have one."""
        has_commas = any(re.fullmatch(r"\d+,\d\d", cell) for row in self._rows[:50] for cell in row)
        return f"{grade:.2f}".replace(".", "," if has_commas else ".")

    def _data(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self._delimiter).writerows(self._rows)
        return codecs.BOM_UTF8 * self._has_mark + text.getvalue().encode(errors="surrogateescape")


def _plain(text: str) -> str:
    """Text with ordinary letters, brackets and single spaces, however it was typed or pasted."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _folded(text: str) -> str:
    return _plain(text).casefold()


def _holds_full_marks(row: list[str]) -> bool:
    return "points possible" in map(_folded, row)


def _id(text: str) -> str:
    """A spreadsheet may have dropped the zeros at its start, or added `.0`."""
    return text.strip().casefold().lstrip("0").removesuffix(".0")


def _letters(name: str) -> str:
    """A name without its case, accents, spaces and punctuation, as Canvas puts it in a file's."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))
