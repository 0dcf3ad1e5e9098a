import io
import warnings

import pytest

import pysearch
from lisp.reader.source import Source
from pysearch.trees.exercises.roster import MAX_STUDENTS, read_roster

CLEAN = "Name,ID\nZoë Vega,17\nLi Wei,204\n"
STUDENTS = [("Zoë Vega", "17"), ("Li Wei", "204")]


def students(saved):
    saved = saved.encode() if isinstance(saved, str) else saved
    return read_roster(Source.read(io.BytesIO(saved), "class.csv"))


@pytest.mark.parametrize(
    "saved",
    [
        *[CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")],
        *[CLEAN.replace(",", mark) for mark in (";", "\t", ", ", " , ")],
        *[CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n", "\n,\n")],
        CLEAN.replace("17", "17.0"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "AI, autumn\nSection 2,,\n\n" + CLEAN,
        CLEAN.replace("ë", "e\u0308").replace(" ", "\xa0"),
        CLEAN.replace("Li", "Name,ID\nLi"),
        "Student,ID,SIS User ID,Section\n"
        '  Points Possible,,,\nZoë Vega,5,17,A\nLi Wei,6,204,A\n"Student, Test",9,,A',
        '"First name",Surname,"ID number","Email address"\nZoë,Vega,17,z@example.edu\nLi,Wei,204,',
        "Last Name\tFirst Name\tUsername\tStudent ID\nVega\tZoë\tzv\t17\nWei\tLi\tlw\t204",
        "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#17,Vega,Zoë,#\n#204,Wei,Li,#",
    ],
)
def test_rosters_as_they_are_saved(saved):
    assert students(saved) == STUDENTS


def test_a_bare_list_of_names():
    with pytest.warns(UserWarning, match="each line is one student"):
        assert students("Vega, Zoë\nLi Wei\n") == [("Vega, Zoë", ""), ("Li Wei", "")]


def test_a_name_cannot_leave_its_folder_and_an_id_keeps_its_seed():
    [student] = students("Name,ID\n../../x y,0017")
    assert (student.slug, student.identity) == ("x-y-0017", students(CLEAN)[0].identity)


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("Name\nLi Wei\nli wei", "3:1: li wei is on line 2 too"),
        ("Name,ID\nA,1\nB,1", r"B \(1\) is on line 2 too"),
        (CLEAN.encode("cp1252"), "2:1: .*CSV UTF-8"),
        ("Name,ID\nVega, Zoë,17", "more cells than the header"),
        ('Name,ID\n"Vega,17\nLi,204\n', "never closed"),
        ("Name,ID\nA,1.23E+11", "rounded this ID"),
        ("Nom;Numéro\nA;1", "found no header"),
        ("Name,ID\n", "no students"),
        ("", "no students"),
        ("ID\n" + "".join(f"{n + 1}\n" for n in range(MAX_STUDENTS + 1)), "limit of 2,000"),
    ],
    ids=range(10),
)
def test_what_is_refused(saved, message):
    with pytest.raises(pysearch.Error, match=message), warnings.catch_warnings(action="ignore"):
        students(saved)
