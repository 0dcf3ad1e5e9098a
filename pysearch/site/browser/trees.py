"""The Tree tab's requests: reading a text, and drawing one of its trees."""

import warnings
from collections.abc import Mapping
from io import BytesIO
from typing import NamedTuple, TypedDict

from lisp.notation import rich, write
from lisp.reader.printer import show
from lisp.reader.source import Source
from lisp.tree import AnyTree, RichTree
from pysearch.errors import Error
from pysearch.render import narration
from pysearch.render.figure import typeset
from pysearch.render.page import panel_data
from pysearch.site.browser import complaint
from pysearch.site.browser.options import Options, conventions, maximizing, reading, starting_window
from pysearch.trees.loading import FORMS, read_trees, unshaped
from pysearch.trees.record import Record, TooLargeError
from pysearch.trees.unknown import Cases, has_unknown

WIDTH = 32  # characters in a line of the page's editor
UNNAMED = "tree1"  # what the reader calls a tree with no name


class Draft(TypedDict):
    """A tree as the page keeps it, and as a link carries it."""

    text: str
    title: str
    options: dict[str, str]


class Drawn(TypedDict, total=False):
    names: list[str]
    name: str
    notices: list[str]
    answer: str
    panels: list[dict[str, object]]
    shared: Draft
    error: dict[str, object]


class Chosen(NamedTuple):
    """A text's trees, and the name of the one that is shown."""

    trees: Mapping[str, AnyTree]
    name: str

    @property
    def tree(self) -> AnyTree:
        return self.trees[self.name]

    @property
    def is_named(self) -> bool:
        return list(self.trees) != [UNNAMED]


def decode(name: str, data: list[int]) -> dict[str, str]:
    return {"text": Source.read(BytesIO(bytes(data)), name).text}


def draw(text: str, options: Options, name: str = "", title: str = "") -> Drawn:
    """A panel for the tree or, if it has an unknown leaf, one for each range of that leaf."""
    with warnings.catch_warnings(record=True, action="always") as notices:
        try:
            chosen = read(text, options, name)
        except Error as error:
            return Drawn(notices=_told(notices), error=complaint(error))
    drawn = Drawn(names=list(chosen.trees), name=chosen.name, notices=_told(notices))
    title = chosen.name if chosen.is_named else title
    try:
        records = search(chosen.tree, options, title)
        if len(records) == 1:
            drawn["answer"] = typeset(narration.outcome(records[0]))
        drawn["panels"] = [panel_data(each) | _outline(chosen.tree, each) for each in records]
        drawn["shared"] = draft_of(chosen.tree, title)
    except TooLargeError as error:
        drawn["error"] = complaint(error)
    return drawn


def picture(text: str, options: Options, name: str, title: str, case: int) -> dict[str, str]:
    from pysearch.render import picture, svg  # most visits save none

    chosen = read(text, options, name)
    records = search(chosen.tree, options, chosen.name if chosen.is_named else title)
    return {"svg": svg.svg([picture.picture(records[case])])}


def read(text: str, options: Options, name: str = "") -> Chosen:
    source, how = Source(text), reading(options)
    trees = read_trees(source, how)
    if not trees and text.strip():
        trees = unshaped(source, how, is_typed=True)  # which says what is wrong, and where
    if not trees:
        raise Error(f"there is no tree here yet; {FORMS}")
    return Chosen(trees, name if name in trees else next(iter(trees)))


def search(tree: AnyTree, options: Options, title: str = "") -> list[Record]:
    rules = maximizing(options), *starting_window(options), conventions(options)
    if has_unknown(tree):
        return list(Cases(tree, *rules, title=title).examples)
    return [Record(tree, *rules, title=title)]


def draft_of(tree: AnyTree, title: str) -> Draft:
    """The tree alone, without the prose or the code that stood around it."""
    value = next(node.value for node in rich(tree).nodes() if not node.children)
    options = {"players": str(len(value))} if isinstance(value, tuple) else {}
    return Draft(text=write(tree, WIDTH), title=title, options=options)


def subtree(tree: RichTree, path: tuple[int, ...]) -> RichTree:
    return subtree(tree.children[path[0]], path[1:]) if path else tree


def _told(notices: list[warnings.WarningMessage] | None) -> list[str]:
    return [str(notice.message).replace("<text>:", "line ", 1) for notice in notices or []]


def _outline(tree: AnyTree, record: Record) -> dict[str, object]:
    """What editing needs to know of each node. A folded picture lacks some, so it has none."""
    if record.folded:
        return {}
    whole = rich(tree)
    return {
        "outline": [
            {"path": path, "kind": node.kind if node.kind != "player" else None, "value": ""}
            if node.children
            else {"path": path, "kind": None, "value": show(subtree(whole, path).value)}
            for path, node in record.nodes.items()
        ]
    }
