"""What an instructor asks for, and the TOML file that says it."""

import json
import math
import os
import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from lisp.errors import Error as PlacedError
from lisp.literal import parse_tree
from lisp.reader.printer import show
from lisp.reader.source import Place, Source, printable
from lisp.tree import Tree, checked
from pysearch.errors import Error
from pysearch.trees.loading import load_trees
from pysearch.trees.stepper import Conventions

VERSION = 1
PAIR = ("maximin", "minimax")
CHANCE = "expectiminimax"
OWN = "own"  # the group of the instructor's trees
GROUPS = ("handout", "ties", "deep-cuts", "ragged", "negative", "large", "windows", "random")
ARGUMENTS = ("tree", "alpha", "beta")
ORDERS = [ARGUMENTS, ("tree",), ("alpha", "beta", "tree"), ("tree", "beta", "alpha")]
RESULT = ("value", "leaves")

KEYS = {
    "": ["version", "title", "points", "trees", "tree_files"],
    "functions": ["max", "min", "chance", "arguments", "returns", "counter"],
    "search": ["pruning", "chance", "ties", "fail", "order", "deep_cuts"],
    "groups": [*GROUPS, "chance", OWN],
    "weights": ["values", "counts"],
    "penalties": ["slip", "interface", "late"],
}


class AssignmentError(PlacedError, ValueError):
    """An assignment file that cannot be used."""


@dataclass(frozen=True)
class Assignment:
    """The functions to write, the rules of their search, and how they are scored.

    The defaults are those of the CS161 handout. `docs/assignments.md` describes every field.
    """

    title: str = ""
    points: float = 100
    names: Mapping[str, str] = field(default_factory=lambda: {name: name for name in PAIR})
    arguments: tuple[str, ...] = ARGUMENTS
    returns: tuple[str, ...] = RESULT
    counter: str | None = None
    conventions: Conventions = field(default_factory=Conventions)
    fail: str = "either"
    groups: Mapping[str, float] = field(default_factory=dict)  # weights, where they are not 1
    trees: tuple[Tree, ...] = ()
    value_weight: float = 1
    count_weight: float = 1
    slip_penalty: float = 0.55
    interface_penalty: float = 0.1
    late_penalty: float = 0
    files: tuple[Path, ...] = field(default=(), compare=False)  # that it was read from

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Assignment":
        """Read an assignment file."""
        assignment = _read(_Fields(Source.open(path)), Path(path).parent)
        return replace(assignment, files=(Path(path), *assignment.files))

    @classmethod
    def parse(cls, text: str) -> "Assignment":
        """Read the text of an assignment file."""
        return _read(_Fields(Source(text, "<assignment>")), Path())

    @property
    def counts(self) -> bool:
        """Whether leaves are to be counted."""
        return "leaves" in self.returns or self.counter is not None

    @property
    def skipped(self) -> frozenset[str]:
        """The groups whose subjects are not graded."""
        return frozenset(name for name in KEYS["groups"] if self.weight(name) == 0)

    def weight(self, group: str) -> float:
        """A group's weight. One that is about something not asked for has none."""
        asked = {
            "ties": self.conventions.pruning,
            "deep-cuts": self.conventions.pruning,
            "windows": self.conventions.pruning and "alpha" in self.arguments,
            "chance": CHANCE in self.names,
            OWN: bool(self.trees),
        }
        return self.groups.get(group, 1) if asked.get(group, True) else 0

    def amended(self, skip: Collection[str] = (), trees: Iterable[Tree] = ()) -> "Assignment":
        """The same with some groups left out, and more trees of one's own."""
        known = KEYS["groups"] if CHANCE in self.names or self.trees else GROUPS
        if unknown := sorted({*skip} - {*known}):
            name = printable(unknown[0])
            raise Error(f"there is no group named {name}; the groups are {', '.join(known)}")
        groups = {**self.groups, **dict.fromkeys(skip, 0)}
        return replace(self, groups=groups, trees=(*self.trees, *map(checked, trees)))

    def public(self) -> "Assignment":
        """The same without the instructor's own trees, which students are not to see."""
        return replace(self, trees=(), files=())

    def toml(self) -> str:
        """The text of a file that holds all of this, trees included."""
        names = {key: self.names.get(role) for key, role in _ROLES.items()}
        rules = self.conventions
        search: dict[str, object] = {"pruning": rules.pruning, "chance": CHANCE in self.names}
        if rules.pruning:
            search |= {"ties": rules.ties, "fail": self.fail, "order": rules.order}
            search |= {"deep_cuts": rules.deep_cuts}
        top = {"version": VERSION, "title": self.title, "points": self.points}
        tables: dict[str, Mapping[str, object]] = {
            "": top | {"trees": [*map(show, self.trees)]},
            "[functions]": names
            | {"arguments": self.arguments, "returns": self.returns, "counter": self.counter},
            "[search]": search,
            "[groups]": self.groups,
            "[weights]": {"values": self.value_weight, "counts": self.count_weight},
            "[penalties]": {key: getattr(self, f"{key}_penalty") for key in KEYS["penalties"]},
        }
        lines = []
        for heading, table in tables.items():
            # JSON spells these strings, numbers and arrays as TOML does.
            spelt = {key: json.dumps(value, ensure_ascii=False) for key, value in table.items()}
            lines += [heading, *(f"{k} = {v}" for k, v in spelt.items() if v != "null"), ""]
        return "\n".join(lines).lstrip()


_ROLES = {"max": "maximin", "min": "minimax", "chance": CHANCE}


class _Fields:
    """A file's values by their dotted names. Each complaint points at its line."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.values: dict[str, Any] = {}
        try:
            document = tomllib.loads(source.text.encode(errors="replace").decode())
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise self._syntax_error(str(error)) from None
        for key, value in document.items():
            is_table = isinstance(value, dict) and key in KEYS and key
            self.values |= {f"{key}.{k}": v for k, v in value.items()} if is_table else {key: value}

    def _syntax_error(self, text: str) -> AssignmentError:
        offset = len(self.source.text.rstrip())
        if found := re.search(r"line (\d+), column (\d+)", text):
            above = self.source.text.split("\n")[: int(found[1]) - 1]
            offset = sum(len(line) + 1 for line in above) + int(found[2]) - 1
        message = f"this is not valid TOML: {printable(text.partition(' (at')[0])}"
        return AssignmentError(message, Place(self.source, offset))

    def refuse(self, name: str, complaint: str) -> NoReturn:
        table, _, key = name.rpartition(".")
        start = max(self.source.text.find(f"[{table}]"), 0)
        found = re.compile(rf"(?m)^[ \t\[]*({re.escape(key)})\b").search(self.source.text, start)
        place = Place(self.source, found.start(1) if found else start)
        raise AssignmentError(printable(f"{name} {complaint}"), place)

    def refuse_unknown(self) -> None:
        known = [f"{table}.{key}".lstrip(".") for table, keys in KEYS.items() for key in keys]
        for name in self.values:
            if name not in known:
                moved = [each for each in known if each.split(".")[-1] == name.split(".")[-1]]
                near = moved or get_close_matches(name, [*known, *KEYS], 1)
                self.refuse(name, f"is not a setting{f'; is {near[0]} meant?' if near else ''}")

    def get(self, name: str, default: Any, is_valid: Callable[[Any], object], wanted: str) -> Any:
        if name in self.values and not is_valid(self.values[name]):
            self.refuse(name, f"must be {wanted}")
        return self.values.get(name, default)

    def choice(self, name: str, *choices: object) -> Any:
        """The first choice is the default."""
        spelt = [json.dumps(choice) for choice in choices]
        wanted = f"{', '.join(spelt[:-1])} or {spelt[-1]}"
        return self.get(name, choices[0], lambda v: json.dumps(v, default=str) in spelt, wanted)

    def number(self, name: str, default: float, most: float = 1_000_000) -> float:
        def is_valid(value: Any) -> bool:
            return type(value) in (int, float) and 0 <= value <= most

        found: float = self.get(name, default, is_valid, f"a number from 0 to {most:,}")
        return found

    def name(self, name: str, default: str | None) -> Any:
        def is_valid(value: Any) -> object:
            return isinstance(value, str) and re.fullmatch(r"[\w*+/<>=!?%-]{1,100}", value)

        return self.get(name, default, is_valid, "a name, in quotes")

    def texts(self, name: str) -> list[str]:
        def is_valid(value: Any) -> bool:
            return isinstance(value, list) and all(isinstance(item, str) for item in value)

        return list(self.get(name, [], is_valid, "a list of texts, each in quotes"))


def _read(fields: _Fields, folder: Path) -> Assignment:
    if fields.number("version", VERSION) != VERSION:
        fields.refuse("version", f"is not {VERSION}, so this file needs a later pysearch")
    fields.refuse_unknown()
    names = {role: fields.name(f"functions.{key}", role) for key, role in _ROLES.items()}
    if not fields.choice("search.chance", False, True):
        del names[CHANCE]
        _refuse_any(fields, ["functions.chance", "groups.chance"], "needs search.chance = true")
    returns = tuple(fields.choice("functions.returns", RESULT, RESULT[::-1], ("value",)))
    if counter := fields.name("functions.counter", None):
        returns = tuple(fields.values.get("functions.returns", ["value"]))
        if "leaves" in returns:
            fields.refuse("functions.counter", 'holds the count, so returns must be ["value"]')
    if len({name.lower() for name in names.values()}) < len(names):
        fields.refuse("functions.min", "and the other functions must have different names")
    assignment = Assignment(
        title=printable(fields.get("title", "", lambda v: isinstance(v, str), "a text, in quotes")),
        points=fields.number("points", 100),
        names=names,
        arguments=tuple(fields.choice("functions.arguments", *ORDERS)),
        returns=returns,
        counter=counter,
        conventions=_conventions(fields, counts="leaves" in returns or bool(counter)),
        fail=fields.choice("search.fail", "either", "soft", "hard"),
        groups={
            name: fields.number(f"groups.{name}", 1)
            for name in KEYS["groups"]
            if f"groups.{name}" in fields.values
        },
        trees=_trees(fields, folder),
        value_weight=fields.number("weights.values", 1),
        count_weight=fields.number("weights.counts", 1),
        slip_penalty=fields.number("penalties.slip", 0.55, most=1),
        interface_penalty=fields.number("penalties.interface", 0.1, most=1),
        late_penalty=fields.number("penalties.late", 0, most=1),
        files=tuple(folder / name for name in fields.texts("tree_files")),
    )
    if math.isclose(assignment.value_weight + assignment.count_weight * assignment.counts, 0):
        fields.refuse("weights.values", "and weights.counts leave nothing to score")
    return assignment


def _refuse_any(fields: _Fields, names: Iterable[str], complaint: str) -> None:
    for name in names:
        if name in fields.values:
            fields.refuse(name, complaint)


def _conventions(fields: _Fields, counts: bool) -> Conventions:
    """Pruning shows only in the count, so a rule of pruning without one would go unchecked."""
    pruning = fields.choice("search.pruning", counts, not counts)
    uncounted = 'can be checked only by a count: return "leaves", or name a counter'
    if pruning and not counts:
        fields.refuse("search.pruning", uncounted)
    if not pruning:
        rules = [f"search.{name}" for name in ("ties", "fail", "order", "deep_cuts")]
        _refuse_any(fields, rules, "has no meaning without pruning" if counts else uncounted)
    return Conventions(
        ties=fields.choice("search.ties", "cut", "keep"),
        order=fields.choice("search.order", "left", "right"),
        deep_cuts=fields.choice("search.deep_cuts", True, False),
        pruning=pruning,
    )


def _trees(fields: _Fields, folder: Path) -> tuple[Tree, ...]:
    trees: list[Any] = []
    for number, text in enumerate(fields.texts("trees"), 1):
        try:
            trees.append(checked(parse_tree(Source(text, "trees"))))
        except PlacedError as error:
            fields.refuse("trees", f"has a fault in tree {number}: {error.message}")
    for name in fields.texts("tree_files"):
        if not os.path.isfile(folder / name):
            fields.refuse("tree_files", f"names {name}, which is not a file beside this one")
        if not (found := [*map(checked, load_trees(folder / name).values())]):
            fields.refuse("tree_files", f"names {name}, which holds no trees")
        trees += [tree for tree in found if isinstance(tree, list)]
    return tuple(trees)
