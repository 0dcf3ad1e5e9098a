"""How Canvas, Moodle and Gradescope say whose a file is."""

import re
from typing import Any, NamedTuple

from lisp.reader.source import printable
from pysearch.errors import Error
from pysearch.grading.submissions.folders import File

METADATA = "submission_metadata.yml"
MAX_METADATA = 200 << 20  # bytes; it holds the results of every attempt

# A name is folded to lower case, and is left out where grading is anonymous.
_CANVAS = re.compile(
    r"(?:(?P<name>(?!LATE_anon_)\w*?)_(?P<late>LATE_)?(?P<id>[1-9]\d*)"
    r"|(?P<late_anon>LATE_)?(?P<anon>anon_[A-Za-z0-9]{5}))"
    r"_(?:[1-9]\d*_(?P<file>.+)|(?P<page>(?:text|link)\.html))",
    re.DOTALL,
)
# A folder, or the start of a file's name.
_MOODLE = re.compile(
    r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL
)
GRADESCOPE = re.compile(r"submission_\d+")


class Student(NamedTuple):
    """A name as the download spells it, and an id that means something to that site."""

    name: str
    id: str | None = None
    site: str | None = None
    email: str | None = None
    late: bool = False


def owner(name: str) -> tuple[Student, str] | None:
    """Whose a file or folder of Canvas's or Moodle's is, and the name that they gave it."""
    if found := _MOODLE.fullmatch(name):
        return Student(found["name"], found["id"], "moodle"), found["file"] or ""
    if found := _CANVAS.fullmatch(name):
        late = bool(found["late"] or found["late_anon"])
        student = Student(found["anon"] or found["name"], found["id"], "canvas", late=late)
        return student, found["file"] or found["page"]
    return None


def submitters(metadata: File) -> dict[str, list[Student]]:
    """The students of each of Gradescope's folders. The file is Ruby's, so keys begin with `:`."""
    import yaml

    # The base loader leaves every value as text, and so keeps the zeros at the start of an id.
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    try:
        document: Any = yaml.load(metadata.read(MAX_METADATA), loader) or {}
        return {
            str(folder): [
                Student(
                    str(each[":name"]), _text(each, ":sid"), "gradescope", _text(each, ":email")
                )
                for each in record.get(":submitters") or ()
            ]
            for folder, record in document.items()
        }
    except (yaml.YAMLError, AttributeError, LookupError, TypeError) as error:
        detail = " ".join(str(error).split()) if isinstance(error, yaml.YAMLError) else repr(error)
        raise Error(f"{METADATA} is not as Gradescope writes it: {printable(detail)}") from None


def _text(record: dict[str, Any], key: str) -> str | None:
    return str(record.get(key) or "").strip() or None
