"""Undoing what a browser, a printer or a word processor did to Lisp text.

Every repair puts one character in place of one, so offsets still point into the original.
"""

import re
import warnings
from itertools import accumulate, pairwise

from lisp.errors import Notice, ReadError
from lisp.reader.source import Place, Source, printable

_TYPOGRAPHY = {
    "'": "‘’′´\udc91\udc92",  # the surrogates are Windows-1252's bytes for the same marks
    '"': "“”\udc93\udc94",
    "-": "−–‐‑\udc96",
    " ": "\xa0\u2002\u2003\u2007\u2009\u202f\u2028\u3000\ufeff\v\udca0",
}

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_FURNITURE = rf"""
      (?:https?|ftp|file):// | \bwww\.\w
    | \b \d\d? ([/.-]) \d\d? \1 \d\d(?:\d\d)? \b | \b \d{{4}} ([/.-]) \d\d? \2 \d\d? \b
    | \b (?:{_MONTH} \s {_DAY} ,? \s | {_DAY} [.\s-]+ {_MONTH} [,\s-]+) \d{{4}} \b
    | \b page \s+ \d+ \s* (?:of|/) \s* \d+ \b
"""
# A block comment, which is left alone, or a line with no parenthesis that is more than numbers.
_CANDIDATE = re.compile(
    r"[\n\f][ \t]*+(?:#\|(?s:.*?)(?:\|#|\Z)"
    r"|(?![()])(?!(?>(?:-?\d++\.?\d*+[ \t]*+(?<![^ \t])|-?\d++\.?\d*+(?=\n))*)\n)"
    r"(?P<line>[^()\n\f]++)(?=[\n\f]))"
)
_LONE_NUMBER = re.compile(r"\d+(?:/\d+)?|- ?\d+ ?-")
_WORDED = r"-[ ]?\d+[ ]?- | page[ ]\d+ | \d+[ ](?:of|/)[ ]\d+"  # which no tree could hold
# Beside a header or footer, now a form feed: a page number in words, or any between two of them.
_PAGE_NUMBER = re.compile(
    rf"""(?<=\f) \s*\n[ \t]* (?P<after> \d+(?:/\d+)? (?=[ \t]*\n\s*\f) | {_WORDED}) [ \t]*$
       | ^[ \t]* (?P<before> {_WORDED}) (?=[ \t]*\n\s*\f)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def plain_typography(text: str) -> str:
    """Straight quotes, hyphens and spaces, for their typeset look-alikes."""
    if not text.isascii():
        for plain, typeset in _TYPOGRAPHY.items():
            for mark in typeset:
                text = text.replace(mark, plain)
    return text


def without_furniture(source: Source) -> Source:
    """Blank out page headers, footers and numbers, with a notice that names their lines.

    Each leaves a form feed, so that `refuse_page_numbers` can see where a page ended.
    """
    spans = [
        (match.start("line") - 1, match.end("line") - 1)
        for match in _CANDIDATE.finditer(f"\n{source.text}\n")
        if match["line"] and _is_furniture(match["line"])
    ]
    if not spans:
        return source
    marked = _blanked(source.text.replace("\f", " "), spans)  # a real form feed proves less
    spans += [match.span(match.lastgroup or 0) for match in _PAGE_NUMBER.finditer(marked)]
    spans.sort()
    starts = [0, *(start for start, _ in spans)]
    gaps = (source.text.count("\n", *pair) for pair in pairwise(starts))
    lines = [str(line + 1) for line in accumulate(gaps)]
    where = f"line{'s' * (len(lines) > 1)} {', '.join(lines)}"
    message = f"{printable(source.name)}: skipped page headers and footers, on {where}"
    warnings.warn(Notice(message), stacklevel=2)
    return Source(_blanked(source.text, spans), source.name)


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], "\f".ljust(end - start)]
        done = end
    return "".join([*pieces, text[done:]])


def _is_furniture(line: str) -> bool:
    """A URL or date in a comment or a string is part of the Lisp, as is the line that ends one."""
    code = re.split(r';|"|#\|', line, maxsplit=1)[0]
    if "|#" in line or line.count('"') % 2:
        return False
    return bool(re.search(_FURNITURE, code, re.IGNORECASE | re.VERBOSE))


def refuse_page_numbers(source: Source, start: int, end: int) -> None:
    """Refuse a number alone on its line beside a page break: it may be a leaf, or the page's."""
    pages = source.text[start:end].split("\f") if source.text.find("\f", start, end) >= 0 else []
    for index, page in enumerate(pages):
        first, last = page.lstrip().partition("\n")[0], page.rstrip().rpartition("\n")[2]
        for line, offset, beside_feed in (
            (first, page.find(first), index > 0),
            (last, page.rfind(last.strip()), index < len(pages) - 1),
        ):
            if beside_feed and _LONE_NUMBER.fullmatch(line.strip()):
                raise ReadError(
                    "a lone number beside a page's header, footer or form feed may be a leaf or "
                    "a page number; delete it, or move it to a line with the rest of the tree",
                    Place(source, start + offset),
                )
        start += len(page) + 1
