"""Pathnames, which are the names of files in parts. Nothing here touches a file."""

import os

from lisp.common.runtime.data import (
    MISSING,
    Printable,
    String,
    Symbol,
    Value,
    WrongType,
    contents,
    expect,
    from_items,
    intern,
    items,
    keyword,
    name_of,
    string,
    text_of,
)
from lisp.common.runtime.operators import function, given
from lisp.common.runtime.printer import quoted
from lisp.common.runtime.world import World

DEFAULTS = intern("*DEFAULT-PATHNAME-DEFAULTS*")


class Pathname(Printable):
    """Its `directory` is empty, or ends with a slash."""

    kind = "PATHNAME"

    def __init__(
        self, directory: str = "", name: str | None = None, type: str | None = None
    ) -> None:
        self.directory, self.name, self.type = directory, name, type

    @classmethod
    def parse(cls, text: str) -> "Pathname":
        directory, slash, file = text.replace(os.sep, "/").rpartition("/")
        name, _, suffix = file.rpartition(".")
        if file in (".", ".."):
            return cls(text + "/")
        return cls(directory + slash, *((name, suffix) if name else (file or None, None)))

    @property
    def file(self) -> str:
        return (self.name or "") + ("" if self.type is None else f".{self.type}")

    @property
    def text(self) -> str:
        return self.directory + self.file

    def printed(self, escape: bool) -> str:
        return f"#P{quoted(self.text)}" if escape else self.text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pathname) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


@function("PATHNAME PARSE-NAMESTRING")
def pathname(value: Value) -> Pathname:
    if isinstance(found := getattr(value, "pathname", value), Pathname):  # a file's stream has one
        return found
    return Pathname.parse(text_of(expect(value, (String, Symbol), "the name of a file")))


def _text(part: str | None) -> Value:
    return None if part is None else string(part)


function("NAMESTRING")(lambda value: string(pathname(value).text))
function("FILE-NAMESTRING")(lambda value: string(pathname(value).file))
function("DIRECTORY-NAMESTRING")(lambda value: string(pathname(value).directory or "./"))
function("PATHNAME-NAME")(lambda value: _text(pathname(value).name))
function("PATHNAME-TYPE")(lambda value: _text(pathname(value).type))


@function("PATHNAME-DIRECTORY")
def pathname_directory(value: Value) -> Value:
    if not (directory := pathname(value).directory):
        return None
    steps = [step for step in directory.split("/") if step not in ("", ".")]
    start = keyword("ABSOLUTE" if directory[0] == "/" else "RELATIVE")
    return from_items([start, *[keyword("UP") if x == ".." else string(x) for x in steps]])


def _directory(value: Value) -> str:
    if type(value) is not list:
        return "" if value is None else f"/{contents(value).strip('/')}/"
    start, *steps = items(value)
    if name_of(start) not in ("ABSOLUTE", "RELATIVE"):
        raise WrongType(value, "a directory, which starts with :ABSOLUTE or :RELATIVE")
    path = "".join([f"{'..' if name_of(x) in ('UP', 'BACK') else contents(x)}/" for x in steps])
    is_rooted = start.name == "ABSOLUTE"
    return "/" * is_rooted + path or "./"


def _under(directory: str, default: str) -> str:
    return (
        directory
        if os.path.isabs(directory) or directory[:1] in ("/", "~")
        else default + (directory.removeprefix("./") if default else directory)
    )


@function("MAKE-PATHNAME")
def make_pathname(
    *,
    directory: Value = MISSING,
    name: Value = MISSING,
    type: Value = MISSING,
    defaults: Value = None,
    host: Value = None,
    device: Value = None,
    version: Value = None,
) -> Value:
    usual = Pathname() if defaults is None else pathname(defaults)
    return Pathname(
        usual.directory if directory is MISSING else _directory(directory),
        usual.name if name is MISSING else name and text_of(name),
        usual.type if type is MISSING else type and text_of(type),
    )


@function("MERGE-PATHNAMES")
def merge_pathnames(env: World, value: Value, defaults: Value = MISSING) -> Pathname:
    own, usual = pathname(value), pathname(given(defaults, env.value(DEFAULTS)))
    suffix = usual.type if own.type is None else own.type
    return Pathname(_under(own.directory, usual.directory), own.name or usual.name, suffix)


@function("ENOUGH-NAMESTRING")
def enough_namestring(env: World, value: Value, defaults: Value = MISSING) -> Value:
    usual = pathname(given(defaults, env.value(DEFAULTS)))
    return string(pathname(value).text.removeprefix(usual.directory))
