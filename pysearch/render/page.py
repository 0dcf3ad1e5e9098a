"""Searches as one self-contained web page, whose script only replays the steps given here."""

import json
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from lisp.tree import UNKNOWN
from pysearch.render import narration, views
from pysearch.render.figure import Figure, typeset
from pysearch.render.replay import Step, replay
from pysearch.render.shapes import COLOURS, Text
from pysearch.render.svg import DEFAULTS, element
from pysearch.trees.record import Node, Record

WEB = Path(__file__).with_name("web")
SCRIPTS = "storage", "viewport", "drawing", "replay", "answers", "practice", "panel"
MARGIN = 16


def page(records: Sequence[Record], blank: bool = False, practice: bool = False) -> str:
    """A blank page can be filled in and handed in, but holds no answers.

    One for practice opens as blank, but can check itself.
    """
    title = narration.title(records[0]) if len(records) == 1 else "Exercises"
    trees = [panel_data(record, blank and not practice) for record in records]
    mode = "practise" if blank or practice else "watch"
    sheet = {"id": _digest([mode, *(tree["id"] for tree in trees)]), "trees": trees, "mode": mode}
    return Template(_read("page.html")).substitute(
        title=escape(title or "Alpha-beta search"),
        style=panel_style(),
        panel=panel_template(),
        sheet=embedded(sheet),
        script=panel_script() + _read("page.js"),
    )


def panel_template() -> str:
    """The markup of a panel: one tree with its controls. The playground shows panels too."""
    return _read("panel.html")


def panel_script() -> str:
    return "".join(_read(f"{name}.js") + "\n" for name in SCRIPTS)


def panel_style() -> str:
    """The style sheet, with the rules by which a picture's colours follow dark mode."""
    return _read("page.css") + "".join(
        f':where([{paint}="#{colour}"]) {{ {paint}: var(--{name}, #{colour}); }}\n'
        for name, colour in COLOURS.items()
        for paint in ("fill", "stroke")
    )


def embedded(data: object) -> str:
    """JSON in which no text can end the script element that holds it."""
    return json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")


def panel_data(record: Record, blank: bool = False) -> dict[str, object]:
    """What a panel shows. A student's work is kept under `id`, which depends on the task alone."""
    view = views.blank(record)
    # A picture names the players in its margin, but a panel has none.
    movers = (node for node in record.nodes.values() if node.children and node.kind == "player")
    view.notes.update((node, [f"P{node.player + 1}"]) for node in movers)
    figure = Figure(record, blank=True, shown=[view])
    figure.move(MARGIN, MARGIN)
    ids = {node: number for number, node in enumerate(record.nodes.values())}
    title, setting = narration.title(record), narration.setting(record)
    outline = [
        [node.path, node.kind, node.name, narration.branch(node), figure.labels.get(node, "")]
        for node in ids
    ]
    tree: dict[str, object] = {
        "id": _digest([title, setting, outline]),
        "title": title or "Alpha-beta search",
        "setting": typeset(setting),
        "task": typeset(narration.task(record, windows=False).removeprefix(setting).strip()),
        "description": f"A game tree with {narration.counted(record.root.size)}",
        "unknown": any(node.value == UNKNOWN for node in ids),
        "svg": _svg(figure, ids),
        "nodes": [_node(figure, node, ids) for node in ids],
    }
    if blank:
        return tree
    return tree | {
        "steps": [_step(step, ids) for step in replay(record)],
        "principal": [ids[node] for node in ids if node.principal],
        "outcome": typeset(narration.outcome(record)),
        "size": record.root.size,
        "averaged": record.has_chance,
        "folded": record.folded,
    }


def _read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def _digest(data: object) -> str:
    return sha256(json.dumps(data).encode()).hexdigest()[:16]


def _node(figure: Figure, node: Node, ids: dict[Node, int]) -> dict[str, object]:
    """`edge` is the stretch of the branch above it that no other branch shares."""
    edge = figure.slope(node) if node.path else ()
    return {
        "name": narration.name(node),
        "label": figure.labels.get(node, ""),
        "parent": ids[figure.parents[node]] if node.path else None,
        "at": [round(length) for length in figure.at[node]],
        "edge": [round(length, 1) for point in edge for length in point] or None,
    }


def _svg(figure: Figure, ids: dict[Node, int]) -> str:
    """The blank figure, with each node's shapes and each edge's in a group for the script."""
    width, height = round(figure.width + 2 * MARGIN), round(figure.height + 2 * MARGIN)
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    parts = [f'<svg {size} {DEFAULTS}><g class="branches">']
    for node in figure.parents:
        shapes = map(element, [figure.edge(node), *figure.strike(node)])
        parts += [f'<g data-branch="{ids[node]}">', *shapes, "</g>"]
    parts.append("</g>")
    for node in ids:
        parts += [f'<g data-node="{ids[node]}">', *map(element, figure.node(node, live=True))]
        if node.children:
            box = figure.answer(node)
            parts.append(element(Text("value", box.x, box.y + 16, "")))
        parts.append("</g>")
    return "".join([*parts, "</svg>"])


def _step(step: Step, ids: dict[Node, int]) -> dict[str, object]:
    """A step for the script, without the fields that it has no use for."""
    fields = {
        "event": step.event,
        "node": ids[step.node],
        "text": typeset(step.text),
        "why": step.why and typeset(step.why),
        "label": step.label and typeset(step.label),
        "window": step.window and [typeset(bound) for bound in step.window],
        "skipped": [ids[node] for node in step.skipped] or None,
        "cause": step.cause and ids[step.cause],
    }
    return {name: value for name, value in fields.items() if value is not None}
