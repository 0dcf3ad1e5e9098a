"""The trees in a text, whatever form they are written in. None of the text is run."""

import os
import re
from collections.abc import Iterable, Sequence

from lisp.errors import TreeError
from lisp.literal import parse_tree
from lisp.reader.layout import plain_typography
from lisp.reader.source import Source, printable
from lisp.tree import AnyTree
from pysearch.trees.formats.definitions import lisp_trees
from pysearch.trees.formats.reading import PLAIN, Reading

FORMS = (
    "one looks like ((1 2) (3 4)), (A (B 1 2) (C 3 4)), (defconstant a '((1 2) (3 4))) "
    "or tree = [[1, 2], [3, 4]]"
)

_DEFINITION = re.compile(r"\(\s*(?:cl:)?(?:def(?:constant|parameter|var|un)|set[qf])\s", re.I)
_ASIDE = re.compile(
    r"^[ \t]*(?:```|//).*", re.MULTILINE
)  # Markdown's fences; JavaScript's comments
_CS188 = re.compile(r'^[ \t]*(?:successors|start_state)[ \t]*:[ \t]*"', re.MULTILINE)
_NUMBERS = r"[-+\s\d.,/eE?]"
_BRACKETED = re.compile(rf"\s*+(?:\[(?:{_NUMBERS}|[][()])*+|[-+]?[\d.][\d./eE+-]*+\s*+)")
_WITH_COMMAS = re.compile(rf"\s*+\([-+\s\d./eE?()]*+,(?:{_NUMBERS}|[][()])*+")
_FLAT = re.compile(rf"{_NUMBERS}++")
_LITERAL = re.compile(
    r"""\A(?:\s|\#[^|\n]*+\n)*+ (?: \{ | \[\s*(?:[-+\d\[({"'\#]|\w+\s*,) | \([\s(]*(["'])\w*\1\s*,)
      | ^[ \t]* \w+ [ \t]* (?::[^=\n]++)? = [ \t]* [\[({]""",
    re.MULTILINE | re.VERBOSE,
)


def load_trees(
    path: str | os.PathLike[str],
    *,
    branching: int | None = None,
    levels: Sequence[str] = (),
    players: int | None = None,
) -> dict[str, AnyTree]:
    """The trees in a file, by lower-case name, in the file's order. A plain one is nested lists.

    Whatever is passed over that its owner might miss is named in a `lisp.Notice` warning.
    """
    return read_trees(Source.open(path), Reading(branching, levels, players))


def read_trees(source: Source, reading: Reading = PLAIN) -> dict[str, AnyTree]:
    """The trees in a text. Those without names are `tree1`, `tree2` and so on."""
    return {name: reading.shaped(tree) for name, tree in unshaped(source, reading).items()}


def unshaped(source: Source, reading: Reading, is_typed: bool = False) -> dict[str, AnyTree]:
    """The trees as they are written. A typed text with no definition is exactly one tree."""
    if _DEFINITION.search(source.text):
        return lisp_trees(source, reading.placed)
    source = Source(_ASIDE.sub(lambda line: " " * len(line[0]), source.text), source.name)
    text = plain_typography(source.text)
    if reading.branching and _FLAT.fullmatch(text):
        return {"tree1": parse_tree(Source(f"[{text}]", source.name), reading.placed)}
    if _BRACKETED.fullmatch(text) or _WITH_COMMAS.fullmatch(text):
        return {"tree1": parse_tree(source, reading.placed)}
    if _CS188.search(text):
        from pysearch.trees.formats.cs188 import cs188_tree

        return {"tree1": cs188_tree(Source(text, source.name))}
    if _LITERAL.search(text):
        from pysearch.trees.formats.literals import literal_trees

        return literal_trees(source, reading)
    if is_typed:
        return {"tree1": parse_tree(source, reading.placed)}
    return lisp_trees(source, reading.placed)


def select(trees: dict[str, AnyTree], names: Iterable[str]) -> dict[str, AnyTree]:
    """The named trees, in any letter case, or all of them if none is named."""
    wanted = [name.lower() for name in names]
    for name in wanted:
        if name not in trees:
            from difflib import get_close_matches

            near = [*trees] if len(trees) <= 20 else get_close_matches(name, trees, 5, cutoff=0)
            raise TreeError(f"there is no tree named {printable(name)}; try {', '.join(near)}")
    return {name: trees[name] for name in wanted} or trees
