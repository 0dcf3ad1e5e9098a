"""Undoing what a browser, a printer or a word processor did to Lisp text.

Every repair puts one character in place of one, so offsets still point into the original.
"""

import re
import warnings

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


def plain_typography(text: str) -> str:
    """Straight quotes, hyphens and spaces, for their typeset look-alikes."""
    if not text.isascii():
        for plain, typeset in _TYPOGRAPHY.items():
            for mark in typeset:
                text = text.replace(mark, plain)
    return text


def without_furniture(source: Source) -> Source:
    """Blank out page headers and footers, with a notice that names their lines."""
    text = source.text
    pieces, lines, done, line = [], [], 0, 1
    for match in _CANDIDATE.finditer(f"\n{text}\n"):
        if match["line"] and _is_furniture(match["line"]):
            start, end = match.start("line") - 1, match.end("line") - 1
            line += text.count("\n", done, start)
            lines.append(str(line))
            pieces += [text[done:start], " " * (end - start)]
            done = end
    if not lines:
        return source
    where = f"line{'s' * (len(lines) > 1)} {', '.join(lines)}"
    message = f"{printable(source.name)}: skipped page headers and footers, on {where}"
    warnings.warn(Notice(message), stacklevel=2)
    return Source("".join([*pieces, text[done:]]), source.name)


def _is_furniture(line: str) -> bool:
    """A URL or date in a comment or a string is part of the Lisp, as is the line that ends one."""
    code = re.split(r';|"|#\|', line, maxsplit=1)[0]
    if "|#" in line or line.count('"') % 2:
        return False
    return bool(re.search(_FURNITURE, code, re.IGNORECASE | re.VERBOSE))


def refuse_page_numbers(source: Source, start: int, end: int) -> None:
    """Refuse a number alone on its line beside a form feed: it may be a leaf, or the page's."""
    pages = source.text[start:end].split("\f") if source.text.find("\f", start, end) >= 0 else []
    for index, page in enumerate(pages):
        first, last = page.lstrip().partition("\n")[0], page.rstrip().rpartition("\n")[2]
        for line, offset, beside_feed in (
            (first, page.find(first), index > 0),
            (last, page.rfind(last.strip()), index < len(pages) - 1),
        ):
            if beside_feed and _LONE_NUMBER.fullmatch(line.strip()):
                raise ReadError(
                    "a lone number beside a form feed may be a leaf or a page number; "
                    "delete it, or delete the form feed",
                    Place(source, start + offset),
                )
        start += len(page) + 1
