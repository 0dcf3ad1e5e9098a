"""Where the parentheses would be, if a Lisp file meant what its indentation shows."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from lisp.reader.source import Place, Source
from pysearch.grading.faults import Fault, Trouble
from pysearch.grading.submissions.syntax import code_of

_LINE = re.compile(r"(?m)^([^\S\n]*)(\S.*?)??([ \t)]*)$")


class Ending(NamedTuple):
    """The run of `)` at the end of a line, and how many the next line's indentation implies."""

    start: int
    stop: int
    written: int
    implied: int

    def advice(self) -> str:
        excess = self.written - self.implied
        many = "a )" if abs(excess) == 1 else f"{abs(excess)} )s"
        return f"this line has {many} too many" if excess > 0 else f"this line lacks {many}"


def endings(code: str) -> Iterator[Ending]:
    """A list stays open for as long as the lines after it are indented past its `(`."""
    lines = [found for found in _LINE.finditer(code) if found[2]]
    opened: list[int] = []  # the columns of the lists that are open
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        for column, character in enumerate((line[1] + line[2]).expandtabs()):
            if character == "(":
                opened.append(column)
            elif character == ")" and opened:
                opened.pop()
        indent = len(following[1].expandtabs()) if following else 0
        closed = 0
        while opened and opened[-1] >= indent:
            opened.pop()
            closed += 1
        # Some put a closing parenthesis on a line of its own.
        stop = following.start() if following else len(code)
        yield Ending(line.end(2), stop, code.count(")", line.end(2), stop), closed)


def misplaced(code: str) -> list[Ending]:
    return [ending for ending in endings(code) if ending.written != ending.implied]


def unbalanced(source: Source) -> tuple[Fault, Source] | None:
    """A fault in a file's parentheses, and the mended file, if its indentation shows just one."""
    code = code_of(source, "lisp")
    starts = [0, *(found.start() for found in re.finditer(r"(?mi)^\(def", code)), len(code)]
    for start, stop in pairwise(starts):
        if excess := code.count(")", start, stop) - code.count("(", start, stop):
            found = misplaced(code[start:stop])
            if len(found) != 1 or found[0].written - found[0].implied != excess:
                break
            at, end, text = start + found[0].start, start + found[0].stop, source.text
            place = Place(source, at + len(code[at:stop].partition("\n")[0].rstrip()) - 1)
            fault = Fault.at(place, Trouble.UNREADABLE, f"by its indentation, {found[0].advice()}")
            gap = code[at:end].replace(")", "")
            return fault, Source(text[:at] + ")" * found[0].implied + gap + text[end:], source.name)
    return None
