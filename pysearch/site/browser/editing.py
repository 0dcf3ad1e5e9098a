"""Edits to the picture, each made as a change to the tree, which is then written out again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from lisp.notation import KINDS, rich, write
from lisp.tree import UNKNOWN, Leaf, Payoffs, RichTree
from pysearch.errors import Error
from pysearch.site.browser.options import Options, numbers
from pysearch.site.browser.trees import WIDTH, draft_of, read, search, subtree
from pysearch.trees.stepper import Path

Operation = Literal["child", "sibling", "remove", "value", "kind"]


def edit(
    text: str,
    options: Options,
    name: str,
    operation: Operation,
    path: Sequence[int],
    value: str = "",
) -> dict[str, object]:
    """The new text, the options that read it, and the path of the node to choose next."""
    chosen = read(text, options, name)
    tree, path = edited(rich(chosen.tree), operation, tuple(path), value, options)
    # The new text says in so many words what these options made of the old.
    options = {key: given for key, given in options.items() if key not in ("branching", "levels")}
    options |= draft_of(tree, "")["options"]
    if chosen.is_named:
        trees = {**chosen.trees, chosen.name: tree}.items()
        text = "\n".join(f"(defconstant {n}\n  '{write(t, WIDTH, 3)})\n" for n, t in trees)
    else:
        text = write(tree, WIDTH)
    search(tree, options)  # refuses a leaf outside the range, say, while there is still a picture
    return {"text": text, "options": options, "chosen": path}


def edited(
    tree: RichTree, operation: Operation, path: Path, value: str, options: Options
) -> tuple[RichTree, Path]:
    match operation:
        case "sibling" | "remove" if not path:
            raise Error("a tree has exactly one root")
        case "child":
            end = len(subtree(tree, path).children)
            return _at(tree, path, lambda node: _with_child(node, end)), path
        case "sibling":
            parent, index = path[:-1], path[-1] + 1
            return _at(tree, parent, lambda node: _with_child(node, index)), (*parent, index)
        case "remove":
            return _at(tree, path[:-1], lambda node: _without_child(node, path[-1])), path[:-1]
        case "value":
            return _at(tree, path, lambda leaf: replace(leaf, value=_value(value, leaf))), path
        case "kind":
            # A kind that the order of turns gives anyway is not stated, so a plain tree stays so.
            unstated = _at(tree, path, lambda node: _of_kind(node, ""))
            node = search(unstated, options)[0].nodes.get(path)
            if node and node.kind == value:
                return unstated, path
            return _at(tree, path, lambda node: _of_kind(node, value)), path


def _at(tree: RichTree, path: Path, change: Callable[[RichTree], RichTree]) -> RichTree:
    if not path:
        return change(tree)
    children = list(tree.children)
    children[path[0]] = _at(children[path[0]], path[1:], change)
    return replace(tree, children=tuple(children))


def _first_value(node: RichTree) -> Leaf | Payoffs | Literal["?"] | None:
    return next(each.value for each in node.nodes() if not each.children)


def _with_child(node: RichTree, index: int) -> RichTree:
    """A leaf hands its value down to its first child. Any other new leaf is zero."""
    if not node.children:
        return replace(node, value=None, children=(RichTree(value=node.value),))
    like = _first_value(node)
    new = RichTree(value=(0,) * len(like) if isinstance(like, tuple) else 0)
    if node.children[0].odds is not None:
        new = replace(new, odds=Fraction(1, len(node.children)))
    return _with_children(node, [*node.children[:index], new, *node.children[index:]])


def _without_child(node: RichTree, index: int) -> RichTree:
    """A node that loses its last child becomes a leaf."""
    if len(node.children) == 1:
        return replace(node, value=_first_value(node), children=(), kind=None)
    return _with_children(node, [*node.children[:index], *node.children[index + 1 :]])


def _with_children(node: RichTree, children: list[RichTree]) -> RichTree:
    """Odds keep their proportions, and sum to 1 again."""
    odds = [Fraction(str(child.odds or 0)) for child in children]
    shares = [p / sum(odds) if any(odds) else None for p in odds]
    shared = (replace(child, odds=p) for child, p in zip(children, shares, strict=True))
    return replace(node, children=tuple(shared))


def _of_kind(node: RichTree, kind: str) -> RichTree:
    if kind == node.kind:
        return node
    children = tuple(replace(child, odds=None) for child in node.children)
    return replace(node, kind=KINDS.get(kind), children=children)


def _value(text: str, leaf: RichTree) -> Leaf | Payoffs | Literal["?"]:
    if isinstance(leaf.value, tuple):
        if len(payoffs := numbers(text)) != len(leaf.value):
            raise Error(f"a leaf has a number for each of the {len(leaf.value)} players")
        return tuple(payoffs)
    if text.strip() == UNKNOWN:
        return UNKNOWN
    if len(found := numbers(text)) != 1:
        raise Error("a leaf is one number, or ? for an unknown one")
    return found[0]
