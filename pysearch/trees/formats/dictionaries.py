"""The trees that JSON and Python write as dictionaries.

{"children": [{"value": 4}, {"value": 9}]}            a dictionary for each node
{"A": ["B", "C"], "B": 4, "C": 9}                     a key for each node
{"root": "MAX", "tree": [4, 9]}                       a tree, and who moves first
"""

import warnings
from dataclasses import replace

from lisp.errors import Notice, TreeError
from lisp.notation import KINDS, NotATreeError, rich, with_odds
from lisp.reader.forms import Form, List
from lisp.reader.source import Place, printable
from lisp.tree import Kind, Leaf, RichTree
from pysearch.trees.formats.graphs import unfolded
from pysearch.trees.formats.reading import Reading

Entry = tuple[Form, Place]

EXAMPLE = '{"A": ["B", "C"], "B": [3, 12], "C": [2, 4]} or {"children": [{"value": 3}, …]}'
_KEYS = {  # what each part of a node may be called
    "children": ("children",),
    "value": ("value", "utility", "score"),
    "name": ("name", "id", "label"),
    "kind": ("type", "kind", "player", "first", "root"),
    "move": ("move", "action"),
    "odds": ("p", "prob", "probability"),
}


class Dictionary(dict[str, Entry]):
    """A dictionary whose values have places."""

    is_numbered = False  # its keys are integers, so that an integer may be a node's name

    @property
    def is_table(self) -> bool:
        return "value" not in self and all(isinstance(data, Leaf) for data, _ in self.values())

    def part(self, name: str) -> Entry | None:
        found = (self[key] for key in _KEYS[name] if key in self and self[key][0] is not None)
        return next(found, None)


def trees_of(entry: Entry, leaves: Dictionary, reading: Reading) -> dict[str, RichTree]:
    """The tree that a literal is, under the name "", or the several that a dictionary holds."""
    data, place = entry
    if not isinstance(data, Dictionary) or _is_node(data):
        return {"": _tree(entry, reading)}
    if "tree" not in data:
        return _graph(data, place, leaves, reading)
    _note_unknown_keys(data, {"tree", "name", "seed", *_KEYS["kind"]})
    inner, root = data["tree"], data.part("kind")
    if root and isinstance(inner[0], Dictionary) and str(root[0]) in inner[0]:
        return _graph(inner[0], place, leaves, reading, str(root[0]))
    trees = trees_of(inner, leaves, reading)
    name = str(data["name"][0]) if "name" in data else ""
    return {
        key or name: replace(tree, kind=_kind(root)) if root and tree.kind is None else tree
        for key, tree in trees.items()
    }


def _is_node(data: Dictionary) -> bool:
    return "children" in data or (data.part("value") is not None and "tree" not in data)


def _tree(entry: Entry, reading: Reading) -> RichTree:
    """A list, a node's dictionary, or a dictionary of children by their names."""
    data, place = entry
    if isinstance(data, List):
        items = List(
            _tree(item, reading) if isinstance(item[0], List | Dictionary) and is_child else item[0]
            for item, is_child in zip(_entries(data, place), _are_children(data), strict=True)
        )
        items.starts = data.starts
        tree = rich(items, place)
        [only, *others] = tree.children or [tree]
        is_pair = isinstance(data[0], str) and len(data) == 2 and not (others or reading.players)
        if is_pair and only.children and not only.name and only.kind is None:
            message = 'this may be one child or a list of them; write ["A", 3, 12], with the '
            raise TreeError(message + "children straight after the name", only.place)
        return tree
    if not isinstance(data, Dictionary):
        return rich(data, place)
    if _is_node(data):
        return _node(data, place, reading)
    if not data:
        raise NotATreeError(f"this is empty; a tree looks like {EXAMPLE}", place)
    children = [replace(_tree(child, reading), name=name) for name, child in data.items()]
    return RichTree(tuple(children), place=place)


def _entries(data: List, place: Place) -> list[Entry]:
    return [(item, Place(place.source, at)) for item, at in zip(data, data.starts, strict=True)]


def _are_children(data: List) -> list[bool]:
    """The list after a keyword, such as ":p", is not a child."""
    return [not (isinstance(before, str) and before.startswith(":")) for before in [0, *data][:-1]]


def _node(data: Dictionary, place: Place, reading: Reading) -> RichTree:
    _note_unknown_keys(data, {key for keys in _KEYS.values() for key in keys})
    name, move = (str(part[0]) if part else "" for part in map(data.part, ("name", "move")))
    below, at = data.part("children") or (List(), place)
    if not isinstance(below, List | Dictionary):
        raise NotATreeError(f"children are a list, as in {EXAMPLE}", at)
    if not below:
        if not (value := data.part("value")):
            raise NotATreeError(
                f"this node has neither children nor a value, as in {EXAMPLE}", place
            )
        return replace(rich(*value), name=name, move=move)
    entries = _entries(below, at) if isinstance(below, List) else list(below.values())
    children = [_tree(entry, reading) for entry in entries]
    if isinstance(below, Dictionary):
        children = [replace(child, move=key) for key, child in zip(below, children, strict=True)]
    kind = _kind(stated) if (stated := data.part("kind")) else None
    if odds := [p for d, _ in entries if isinstance(d, Dictionary) and (p := d.part("odds"))]:
        if kind not in (None, "chance"):
            raise TreeError("only the children of a chance node have odds", odds[0][1])
        numbers = [rich(*entry).value for entry in odds]
        kind = "chance"
        children = with_odds(children, [p for p in numbers if isinstance(p, Leaf)], place)
    return RichTree(tuple(children), None, name, kind, move, place=place)


def _kind(entry: Entry) -> Kind:
    if (word := str(entry[0]).lower()) not in KINDS:
        raise TreeError('who moves is "max", "min" or "chance"', entry[1])
    return KINDS[word]


def _note_unknown_keys(data: Dictionary, known: set[str]) -> None:
    for key in data.keys() - known:
        name = printable(data[key][1].source.name)
        warnings.warn(Notice(f"{name}: passed over the key {printable(key)}"), stacklevel=2)


def _graph(
    data: Dictionary, place: Place, leaves: Dictionary, reading: Reading, start: str | None = None
) -> dict[str, RichTree]:
    """A key for each node. The root is the one that is no other's child."""

    def is_name(item: Form) -> bool:
        is_numbered = data.is_numbered and type(item) is int
        return is_numbered or (isinstance(item, str) and item != "?" and not _is_ratio(item))

    def node(name: str, entry: Entry) -> RichTree:
        below, at = entry
        if isinstance(below, List) and not below and name in leaves:
            return rich(*leaves[name])
        if isinstance(below, Dictionary) and below and all(is_name(e[0]) for e in below.values()):
            labelled = list(below.items())
        elif isinstance(below, List) and any(map(is_name, below)):
            labelled = [("", item) for item in _entries(below, at)]
        else:
            return _tree(entry, reading)
        children = [
            RichTree(name=str(item[0]), move=move, place=item[1])
            if is_name(item[0])
            else _tree(item, reading)
            for move, item in labelled
        ]
        return RichTree(tuple(children), place=at)

    def look_up(wanted: RichTree, depth: int) -> RichTree:
        if wanted.name in nodes:
            return nodes[wanted.name]
        if wanted.name in leaves:
            return rich(*leaves[wanted.name])
        message = (
            f"{printable(wanted.name)} has no children or value; give it a key, as in {EXAMPLE}"
        )
        raise TreeError(message, wanted.place)

    if data.is_table:
        raise NotATreeError(f"this has no node with children; a tree looks like {EXAMPLE}", place)
    nodes = {name: node(name, entry) for name, entry in data.items()}
    children = {
        child.name
        for parent in nodes.values()
        for child in parent.children
        if not child.children and child.value is None
    }
    roots = [start] if start else [name for name in nodes if name not in children]
    if len(roots) > 1 and not children:
        return nodes
    if len(roots) > 1:
        message = f"{printable(' and '.join(roots[:2]))} are both nobody's child, but a tree has "
        raise TreeError(message + "one root", data[roots[1]][1])
    tree = unfolded(RichTree(name=(roots or [*nodes])[0], place=place), look_up)
    if not start:
        for name in nodes.keys() - {inner.name for inner in tree.nodes()}:
            unfolded(RichTree(name=name, place=data[name][1]), look_up)  # it leads to a cycle
    return {"": tree}


def _is_ratio(text: str) -> bool:
    return text.lstrip("+-").replace("/", "", 1).isdigit() and "/" in text
