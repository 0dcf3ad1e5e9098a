"""Searches as one self-contained web page, whose script only replays the steps given here."""

import json
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template

from lisp.tree import Leaf
from pysearch.render import narration
from pysearch.render.figure import Figure, typeset
from pysearch.render.shapes import Line, Text
from pysearch.render.svg import DEFAULTS, element
from pysearch.trees.record import Node, Record
from pysearch.trees.stepper import Cut, Enter, Improve, Read, Return

WEB = Path(__file__).with_name("web")
SCRIPTS = "view.js", "drawing.js", "replay.js", "practice.js", "page.js"
MARGIN = 16


def page(records: Sequence[Record], blank: bool = False) -> str:
    """A blank page can be marked and filled in, but holds no answers."""
    title = narration.title(records[0]) if len(records) == 1 else "Exercises"
    trees = json.dumps([_tree(record, blank) for record in records], separators=(",", ":"))
    return Template(_read("page.html")).substitute(
        title=escape(title or "Alpha-beta search"),
        style=_read("page.css"),
        trees=trees.replace("<", r"\u003c"),  # so that no name can end the script element
        script="\n".join(map(_read, SCRIPTS)),
    )


def _read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def _tree(record: Record, blank: bool) -> dict[str, object]:
    figure = Figure(record, blank=True)
    figure.move(MARGIN, MARGIN)
    ids = {node: number for number, node in enumerate(record.nodes.values())}
    tree: dict[str, object] = {
        "title": narration.title(record) or "Alpha-beta search",
        "setting": typeset(narration.setting(record)),
        "svg": _svg(figure, ids),
        "nodes": [
            {
                "name": node.name,
                "label": "" if node.children else typeset(narration.label(node)),
                "parent": ids[figure.parents[node]] if node.path else None,
                "at": [round(length) for length in figure.at[node]],
            }
            for node in ids
        ],
    }
    if blank:
        return tree
    return tree | {
        "steps": list(_steps(record, ids)),
        "principal": [ids[node] for node in ids if node.principal],
        "outcome": typeset(narration.outcome(record)),
        "size": record.root.size,
        "folded": record.folded,
    }


def _svg(figure: Figure, ids: dict[Node, int]) -> str:
    """The blank figure, with each node's shapes and each edge's in a group for the script."""
    width, height = round(figure.width + 2 * MARGIN), round(figure.height + 2 * MARGIN)
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    parts = [f'<svg {size} {DEFAULTS}><g class="branches">']
    for node in figure.parents:
        edge = figure.edge(node)
        # The edges of a fan or a stack overlap near the parent, so a click counts further down.
        (x0, y0), (x, y) = edge.points[-2:]
        target = Line("target", [(x0 + (x - x0) / 3, y0 + (y - y0) / 3), (x, y)])
        shapes = map(element, [edge, *figure.strike(node), target])
        parts += [f'<g data-branch="{ids[node]}">', *shapes, "</g>"]
    parts.append("</g>")
    for node in ids:
        parts += [f'<g data-node="{ids[node]}">', *map(element, figure.node(node, live=True))]
        if node.children:
            box = figure.answer(node)
            parts.append(element(Text("value", box.x, box.y + 16, "")))
        parts.append("</g>")
    return "".join([*parts, "</svg>"])


def _steps(record: Record, ids: dict[Node, int]) -> Iterator[dict[str, object]]:
    """Each event, with the words and the labels that the page shows for it."""
    best: dict[Node, Leaf] = {}
    for event, sentence in narration.walk(record):
        node = record.nodes[event.path]
        step: dict[str, object] = {
            "event": type(event).__name__.lower(),
            "node": ids[node],
            "text": typeset(sentence),
        }
        if isinstance(event, Enter | Read) and event.path:
            parent = record.nodes[event.path[:-1]]
            step["why"] = typeset(narration.reprieve(record, parent, best.get(parent)))
        if isinstance(event, Enter | Improve) and record.conventions.pruning:
            step["window"] = [typeset(narration.number(x)) for x in (event.alpha, event.beta)]
        match event:
            case Improve(_, value):
                best[node] = value
                step["label"] = typeset(narration.number(value))
            case Cut(cause=cause):
                step["skipped"] = [ids[child] for child in record.skipped(event)]
                step["cause"] = None if cause is None else ids[record.nodes[cause]]
            case Return():
                step["label"] = typeset(narration.label(node))
        yield step
