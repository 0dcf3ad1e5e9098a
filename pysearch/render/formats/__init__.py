"""Searches as files, in the format that a file's name asks for."""

import json
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from lisp.reader.source import printable
from pysearch.errors import Error
from pysearch.render import narration, svg
from pysearch.render.figure import MAX_DRAWN
from pysearch.render.formats import data, source, text, tikz
from pysearch.render.formats.paper import paginated
from pysearch.render.page import page
from pysearch.render.picture import frames, picture
from pysearch.render.shapes import Picture
from pysearch.trees.record import Record
from pysearch.trees.unknown import Cases

SOURCE = (".lsp", ".lisp")
DRAWN = (".svg", ".tex", ".html")
TYPESET = (".png", ".pdf")
WRITTEN = (*DRAWN, ".txt", ".json")  # these are text
EXPLAINED = (*TYPESET, *WRITTEN)

Search: TypeAlias = Record | Cases


@dataclass(frozen=True)
class Look:
    """How searches are shown."""

    blank: bool = False  # for a student to fill in; as text, it is Lisp source
    sheet: bool = False  # to be printed on paper
    practice: bool = False  # a blank page that can check itself
    steps: bool = False
    intervals: bool = False
    caption: bool = True


SOLVED = Look()


def format_of(path: Path, formats: Sequence[str] = EXPLAINED) -> str:
    """A file's suffix, which must be one of these."""
    if path.suffix.lower() not in formats:
        choices = f"{', '.join(formats[:-1])} or {formats[-1]}"
        raise Error(f"cannot tell what format {printable(str(path))} is; end its name in {choices}")
    return path.suffix.lower()


def files(
    searches: Sequence[Search],
    path: Path,
    look: Look,
    watch: Callable[[str], None] = lambda _: None,
) -> dict[Path, str | bytes]:
    """The file with this name and, where a format holds one page, the files for the rest.

    Further pages are `name-page-2.svg` and so on, and frames are `name-step-01.svg` and so on.
    `watch` is told how slow work is going.
    """
    suffix = path.suffix.lower()
    if suffix == ".pdf":
        watch("Typesetting")
        return {path: pdf([searches], look)}
    if suffix not in (".svg", ".png"):
        return {path: render(searches, suffix, look)}
    first, *others = paginated(_pictures(searches, replace(look, steps=False)))
    pages = {path: first}
    pages |= {path.with_stem(f"{path.stem}-page-{n}"): shown for n, shown in enumerate(others, 2)}
    steps = _pictures(searches, look) if look.steps else []
    for number, frame in enumerate(steps, 1):
        pages[path.with_stem(f"{path.stem}-step-{number:0{len(str(len(steps)))}}")] = [frame]
    if suffix == ".svg":
        return {name: svg.svg(pictures) for name, pictures in pages.items()}
    from pysearch.render.formats.typesetting import png  # which a browser cannot load

    images: dict[Path, str | bytes] = {}
    for name, pictures in pages.items():
        watch(f"Drawing: {len(images):,} of {len(pages):,}")
        images[name] = png(pictures)
    return images


def pdf(sheets: Sequence[Sequence[Search]], look: Look) -> bytes:
    """One document, in which each sheet starts a page."""
    from pysearch.render.formats import typesetting

    pages: list[list[Picture]] = []
    for pictures in (_pictures(searches, look) for searches in sheets):
        pages += paginated(pictures) if look.sheet else [[shown] for shown in pictures]
    return typesetting.pdf(pages, look.sheet)


def render(searches: Sequence[Search], suffix: str, look: Look = SOLVED) -> str:
    """The text of one file."""
    match suffix:
        case ".svg":
            return svg.svg(_pictures(searches, look))
        case ".tex":
            return tikz.tikz(_pictures(searches, look, tikz.MAX_DRAWN), look.sheet)
        case ".html":
            return page(
                records(searches, look.blank and not look.practice), look.blank, look.practice
            )
        case ".json":
            return "".join(json.dumps(data.data(search)) + "\n" for search in searches)
    if look.blank or suffix in SOURCE:
        questions = zip(records(searches, blank=True), searches, strict=True)
        return "\n".join(
            source.source(record, _comment(search, look)) for record, search in questions
        )
    return "\n\n\n".join(_text(search, look) for search in searches) + "\n"


def records(searches: Sequence[Search], blank: bool) -> list[Record]:
    """A tree with an unknown leaf is one question, and has an answer for each range."""
    found = []
    for search in searches:
        if isinstance(search, Record):
            found.append(search)
        else:
            found += [search.question] if blank else search.examples
    return found


def _pictures(searches: Sequence[Search], look: Look, limit: int = MAX_DRAWN) -> list[Picture]:
    pictures = []
    for record in records(searches, look.blank):
        if look.steps:
            pictures += frames(record, limit, intervals=look.intervals, caption=look.caption)
        else:
            drawn = picture(
                record, look.blank, limit, intervals=look.intervals, caption=look.caption
            )
            pictures.append(drawn)
    return pictures


def _text(search: Search, look: Look) -> str:
    if isinstance(search, Cases):
        return text.cases_text(search, look.steps)
    return text.text(search, look.steps, look.intervals, look.caption)


def _comment(search: Search, look: Look) -> str:
    """What stands above a tree's source: the answer, a sheet's task, or only the setting."""
    if not look.blank:
        return _text(search, look)
    [record] = records([search], blank=True)
    heading = [narration.title(record)] * (record.title != record.name)
    task = textwrap.wrap(narration.task(record), 77) if look.sheet else [narration.setting(record)]
    hint = [f"The innermost lists are payoffs: --players {record.players}"] * bool(record.players)
    return "\n".join(heading + task + hint)
