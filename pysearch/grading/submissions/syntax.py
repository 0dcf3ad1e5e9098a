"""Finding definitions and calls by patterns, so that a file need not parse."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePath
from typing import Literal, NamedTuple, TypeAlias

from lisp.reader.source import Source

Language: TypeAlias = Literal["lisp", "python", "hy"]

LISP_SUFFIXES = (".lsp", ".lisp", ".cl", ".l")
LANGUAGES: dict[str, Language] = dict.fromkeys(LISP_SUFFIXES, "lisp")
LANGUAGES |= {".py": "python", ".hy": "hy"}

_STRING = r'"(?:\\.|[^"\\])*+"'
_NOT_CODE = {
    "lisp": re.compile(rf";[^\n]*|#\|.*?(?:\|#|\Z)|#\\.|{_STRING}", re.DOTALL),
    "hy": re.compile(rf";[^\n]*|{_STRING}", re.DOTALL),
    "python": re.compile(
        r"""#[^\n]*|('''|\"\"\").*?(?:\1|\Z)|(['"])(?:\\.|[^\n\\])*?\2""", re.DOTALL
    ),
}
_LISP_DEFINITION = re.compile(r"\(\s*(def[\w-]*|setv)[\s(]+([^\s()]+)", re.IGNORECASE)
_PYTHON_DEFINITION = re.compile(r"^(?:(def)[ \t]+|(?=\w+[ \t]*=))(\w+)", re.MULTILINE)
_WORDS = {"python": re.compile(r"[\w.]+|[<>=!]=|[<>]")}
_LISP_WORD = re.compile(r"[^\s()\[\]'`,#]+")


class Definition(NamedTuple):
    """A name, as the file spells it, and where the form that defines it begins."""

    name: str
    start: int
    is_function: bool


def plain_name(name: str) -> str:
    """A name as Lisp, Hy and Python can all spell it: `*Leaf-Count*` is `leaf_count`."""
    return name.lower().replace("-", "_").strip("*")


def language_of(name: str) -> Language | None:
    """The language that a file's name shows. In `hw5.py.txt` the last suffix is an editor's."""
    return LANGUAGES.get(PurePath(name.lower().removesuffix(".txt")).suffix)


@lru_cache(maxsize=256)
def code_of(source: Source, language: Language) -> str:
    """The text with each comment blanked and each string filled, so that offsets still hold."""

    def blank(found: re.Match[str]) -> str:
        is_comment = found[0].startswith("#" if language == "python" else (";", "#|"))
        return re.sub(".", " " if is_comment else "$", found[0])

    return _NOT_CODE[language].sub(blank, source.text)


def definitions(source: Source, language: Language) -> Iterator[Definition]:
    pattern = _PYTHON_DEFINITION if language == "python" else _LISP_DEFINITION
    for found in pattern.finditer(code_of(source, language)):
        is_function = (found[1] or "").lower() in ("defun", "defn", "def")
        yield Definition(found[2], found.start(), is_function)


def words(code: str, language: Language) -> Iterator[re.Match[str]]:
    """The names, numbers and comparisons in some code."""
    return _WORDS.get(language, _LISP_WORD).finditer(code)
