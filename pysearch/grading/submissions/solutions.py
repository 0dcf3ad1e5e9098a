"""Choosing, among a student's files, those to load."""

import os
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import PurePath, PureWindowsPath
from typing import NamedTuple

from lisp.errors import ReadError
from lisp.reader.source import Place, Source
from pysearch.grading.faults import UngradableError
from pysearch.grading.submissions.contents import nothing_but
from pysearch.grading.submissions.syntax import (
    LISP_SUFFIXES,
    Language,
    code_of,
    definitions,
    language_of,
    plain_name,
    words,
)

MAX_VERSIONS = 5

_LOAD = re.compile(r"\(\s*load\s([^)]*)", re.IGNORECASE)
_COPY = re.compile(r"-(\d{1,4})(?=\.[^./]*$|$)")  # Canvas numbers a name that is sent again


class Solution(NamedTuple):
    """The files that hold the functions, those to load first, and all that the program may read."""

    language: Language
    main: list[Source]
    helpers: list[Source]
    files: Mapping[str, Source]

    @classmethod
    def of(cls, source: Source) -> "Solution":
        return cls(language_of(source.name) or "lisp", [source], [], {source.name: source})

    def amended(self, source: Source) -> "Solution":
        """The same with a new text for one of its files."""
        files = {**self.files, source.name: source}
        main, helpers = ([files[each.name] for each in some] for some in (self.main, self.helpers))
        return Solution(self.language, main, helpers, files)

    def find(self, name: str, loader: str) -> Source | None:
        """The file that a `load` means. Its folders may be those of the student's own machine."""
        wanted = PureWindowsPath(name)  # which takes either slash, and ignores case
        names = [wanted.name.lower() + suffix for suffix in ("", *LISP_SUFFIXES)]
        meant = PureWindowsPath(os.path.normpath(PureWindowsPath(loader).parent / wanted)).parent
        for spell in str, lambda path: _COPY.sub("", path):
            found = [f for f in self.files if PureWindowsPath(spell(f)).name.lower() in names]
            if found:
                return self.files[min(found, key=lambda f: PureWindowsPath(f).parent != meant)]
        return None

    def definition(self, name: str) -> Place | None:
        """Where a name is last defined."""
        found = [
            Place(source, each.start)
            for source in (*self.helpers, *self.main)
            for each in definitions(source, self.language)
            if plain_name(each.name) == plain_name(name)
        ]
        return found[-1] if found else None

    def texts(self) -> tuple[dict[str, str], list[str]]:
        """The files and the main ones' names, as plain data."""
        texts = {name: source.text for name, source in self.files.items()}
        if self.language == "python":  # `Source` makes a Lisp comment of a script's first line
            texts = {name: re.sub(r"^;!", "#!", text) for name, text in texts.items()}
        return texts, [source.name for source in self.main]


def defines(name: str, data: bytes, wanted: Collection[str]) -> set[str]:
    """Which of these functions a file defines."""
    with suppress(ReadError):
        return _defined(Source.read(BytesIO(data), name)) & {*map(plain_name, wanted)}
    return set()


def solutions(
    files: Mapping[str, bytes], wanted: Collection[str], numbered: bool = False
) -> list[Solution]:
    """What to load. There are several where the files hold rival versions of the functions.

    With `numbered`, `hw5-2.lsp` is a later upload of `hw5.lsp`, and so no rival to it.
    """
    sources, unreadable = _sources(files)
    names = {*map(plain_name, wanted)}
    held = {name: _defined(source) & names for name, source in sources.items()}
    code = [name for name in sources if language_of(name)]
    if not any(held[name] for name in code):  # it may be saved as `hw5.txt`, or plain `hw5`
        code += [name for name in sources if held[name]]
        if unreadable and not any(held.values()):
            raise unreadable[0]
    if not code:
        raise UngradableError(nothing_but([*files]))
    distinct = {sources[name].text: name for name in reversed(code) if held[name]}
    holders = sorted(distinct.values(), key=_upload_order)
    if numbered:
        holders = [*{(_COPY.sub("", n), *sorted(held[n])): n for n in holders}.values()]
    most = max((len(held[name]) for name in holders), default=0)
    whole = [name for name in holders if len(held[name]) == most >= min(2, len(names))]
    parts = [name for name in holders if name not in whole]
    if len(whole) + bool(parts) > MAX_VERSIONS or len(parts) > len(names):
        raise UngradableError(
            f"{len(holders)} files here define the pair; is this a class's folder?"
        )
    if whole and not any(held[part] & held[name] for part in parts for name in whole):
        versions = [[*parts, name] for name in whole]  # a third function in a file of its own
    else:
        versions = [[name] for name in whole] + [parts] * bool(parts)
    rest = [name for name in code if not held[name]]
    return [_solution(version, rest, sources) for version in versions or [code]]


def _solution(main: list[str], rest: list[str], sources: dict[str, Source]) -> Solution:
    language = _language(sources[main[0]])
    main = [name for name in main if _language(sources[name]) == language]
    others = {name: sources[name] for name in main + rest if _language(sources[name]) == language}
    helpers = _needed(main, others) if language == "lisp" else []  # Python imports its own
    return Solution(language, [sources[name] for name in main], helpers, sources)


def _sources(files: Mapping[str, bytes]) -> tuple[dict[str, Source], list[ReadError]]:
    """The files that are text, and the complaints about code that is not."""
    sources, unreadable = {}, []
    for name, data in files.items():
        try:
            sources[name] = Source.read(BytesIO(data), name)
        except ReadError as error:
            unreadable += [error] * bool(language_of(name))
    return sources, unreadable


def _upload_order(name: str) -> tuple[str, int]:
    found = _COPY.search(name)
    return _COPY.sub("", name), int(found[1]) if found else 0


def _language(source: Source) -> Language:
    looks_like_python = re.search(r"(?m)^def \w+\(", source.text)
    return language_of(source.name) or ("python" if looks_like_python else "lisp")


def _defined(source: Source) -> set[str]:
    return {plain_name(each.name) for each in definitions(source, _language(source))}


def _needed(main: list[str], sources: dict[str, Source]) -> list[Source]:
    """The other files that define what these mention, since students load helpers by hand."""
    chosen = list(main)
    defined = {name: _defined(source) for name, source in sources.items()}
    known = {word for name in main for word in defined[name]}
    for name in chosen:  # which grows
        wanted = {plain_name(word[0]) for word in words(code_of(sources[name], "lisp"), "lisp")}
        loaded = " ".join(_LOAD.findall(sources[name].text)).lower()
        for other in sorted(sources, key=lambda other: _stem(other) not in loaded):
            if defined[other] & (wanted - known):
                chosen.append(other)
                known |= defined[other]
    return [sources[name] for name in reversed(chosen[len(main) :])]


def _stem(name: str) -> str:
    return PurePath(_COPY.sub("", name)).stem.lower()
