"""The `.test` files of Berkeley's CS188, which list a tree's edges and its states' values."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from math import isnan

from lisp.errors import Notice, ReadError, TreeError
from lisp.reader.source import Place, Source, printable
from lisp.tree import Kind, Leaf, RichTree
from pysearch.trees.formats.graphs import unfolded

_FIELD = re.compile(
    r'^[ \t]*(\w+)[ \t]*:[ \t]*(?:"""[ \t]*$(?P<lines>(?s:.*?))^[ \t]*"""|"(?P<line>[^"\n]*)")',
    re.MULTILINE,
)


def cs188_tree(source: Source) -> RichTree:
    """The tree that the test's agent would search: `depth` rounds, of a ply for each agent."""
    fields = {
        match[1]: (match[match.lastgroup or 0], match.start(match.lastgroup or 0))
        for match in _FIELD.finditer(source.text)
    }

    def field(name: str, example: str) -> tuple[str, Place]:
        if name not in fields:
            raise ReadError(
                f'this test has no {name}, such as {name}: "{example}"', Place(source, 0)
            )
        return fields[name][0].strip(), Place(source, fields[name][1])

    def whole_number(name: str) -> int:
        text, place = field(name, "2")
        if not re.fullmatch(r"[1-9][0-9]{0,5}", text):
            raise ReadError(f'{name} is a whole number from 1, such as "2"', place)
        return int(text)

    def rows(name: str, example: str) -> Iterator[tuple[list[str], Place]]:
        field(name, example)
        text, start = fields[name]
        for line in re.finditer(r"\S.*", text):
            place = Place(source, start + line.start())
            if len(line[0].split()) != len(example.split()):
                raise ReadError(f"a line of {name} looks like this: {example}", place)
            yield line[0].split(), place

    agents, rounds = whole_number("num_agents"), whole_number("depth")
    ends = {s for name in ("win_states", "lose_states") for s in fields.get(name, [""])[0].split()}
    values = {row[0]: (_number(row[1], at), at) for row, at in rows("evaluation", "b 4.0")}
    successors: dict[str, list[RichTree]] = defaultdict(list)
    for (state, move, child), place in rows("successors", "a Left b"):
        successors[state].append(RichTree(name=child, move=move, place=place))
    ghosts: Kind = "chance" if fields.get("alg", [""])[0] == "ExpectimaxAgent" else "min"
    if ghosts == "chance":
        message = "the test is for ExpectimaxAgent, so every agent but the first moves by chance"
        warnings.warn(Notice(f"{printable(source.name)}: {message}"), stacklevel=2)

    def look_up(state: RichTree, ply: int) -> RichTree:
        name = state.name
        if ply < rounds * agents and name not in ends and name in successors:
            kind = ghosts if ply % agents else "max"
            return RichTree(tuple(successors[name]), kind=kind, place=state.place)
        if name not in values:
            message = f"the search stops at {printable(name)}, which has no evaluation"
            raise TreeError(message, state.place)
        return RichTree(value=values[name][0], place=values[name][1])

    start, place = field("start_state", "a")
    return unfolded(RichTree(name=start, place=place), look_up)


def _number(text: str, place: Place) -> Leaf:
    """Every value is written as a float, and most are whole."""
    try:
        value = float(text)
    except ValueError:
        value = float("nan")
    if isnan(value):
        raise ReadError("an evaluation is a number, as in: b 4.0", place)
    return int(value) if value.is_integer() else value
