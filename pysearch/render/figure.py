"""The shapes of one tree: solved, or blank for a student or the page's script to fill in."""

import re
from math import hypot, inf

from pysearch.render import narration
from pysearch.render.layout import ROW, Reach, lay_out
from pysearch.render.shapes import Box, Line, Point, Shape, Text, text_width
from pysearch.trees.record import Node, Record, TooLargeError

MAX_DRAWN = 5_000
HALF = 18  # half a triangle's base
LEAF = 24  # a leaf's height


def typeset(text: str) -> str:
    """A label with true minus signs."""
    return re.sub(r"(?<![\w])-(?=[\d∞])", "−", text)


def triangle(role: str, x: float, y: float, up: bool, scale: float = 1) -> Line:
    half, bottom = HALF * scale, y + ROW * scale
    apex, base = (y, bottom) if up else (bottom, y)
    return Line(role, [(x, apex), (x + half, base), (x - half, base)], closed=True)


def strike(start: Point, end: Point, back: float) -> list[Line]:
    """Two strokes across an edge, some way back from its end."""
    length = hypot(end[0] - start[0], end[1] - start[1])
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    across = 1.6 * dx + 5.5 * dy, 1.6 * dy - 5.5 * dx
    centres = [(end[0] - dx * along, end[1] - dy * along) for along in (back - 2.2, back + 2.2)]
    return [
        Line("strike", [(x - across[0], y - across[1]), (x + across[0], y + across[1])])
        for x, y in centres
    ]


class Figure:
    """A tree laid out. Nothing in a blank one, not even its spacing, depends on the search."""

    def __init__(self, record: Record, blank: bool = False, limit: int = MAX_DRAWN) -> None:
        if len(record.nodes) > limit:
            raise TooLargeError(
                f"the picture would have {len(record.nodes):,} nodes, and the limit is {limit:,}; "
                "draw one subtree or a smaller tree, or explain it as text or JSON"
            )
        self.record, self.blank = record, blank
        self.parents = {child: node for node in record.nodes.values() for child in node.children}
        values = [n.value for n in self.parents if not n.children and n.value is not None]
        values += [bound for bound in record.window if abs(bound) != inf]
        numbers = {typeset(narration.number(value)) for value in values}
        # A blank has room for any number that could go in it.
        self._answer_width = max((text_width("value", f"≤{n}") for n in numbers), default=0) + 4
        self._bound_width = max(text_width("window", f"α={n}") for n in {*numbers, "−∞"})
        self.at, self.stacks, self.width, self.height = lay_out(record.root, self._reach)

    def move(self, dx: float, dy: float) -> None:
        self.at = {node: (x + dx, y + dy) for node, (x, y) in self.at.items()}

    def shapes(self) -> list[Shape]:
        """The whole tree. Where edges share a stretch, the more important is on top."""
        edges = sorted(self.parents, key=lambda n: () if self.blank else (n.visited, n.principal))
        struck = [node for node in self.parents if node.struck and not self.blank]
        return [
            *map(self.edge, edges),
            *(line for node in struck for line in self.strike(node)),
            *(shape for node in self.record.nodes.values() for shape in self.node(node)),
        ]

    def edge(self, node: Node) -> Line:
        """The edge above a node."""
        parent = self.parents[node]
        (x0, y0), (x, y) = self.at[parent], self.at[node]
        if parent in self.stacks:
            rest = [(x0, y + LEAF / 2), (x - self._half(node), y + LEAF / 2)]
        else:
            rest = [(x, y)]
        return Line(f"edge{self._state(node)}", [(x0, y0 + ROW), *rest])

    def strike(self, node: Node) -> list[Line]:
        start, end = self.edge(node).points[-2:]
        length = hypot(end[0] - start[0], end[1] - start[1])
        return strike(start, end, length / 2 if length < 20 else length * 0.36)

    def node(self, node: Node, live: bool = False) -> list[Shape]:
        """A leaf's box, or an inner node's triangle, name, value and window.

        A live window, whose text will change, is anchored at the end that is next to its node.
        """
        (x, y), state = self.at[node], self._state(node)
        unread = state == " unread"
        if not node.children:
            half = self._half(node)
            return [
                Box("unread" if unread else f"leaf{state}", x - half, y, 2 * half, LEAF),
                Text(f"number{state}", x, y + 16.7, typeset(narration.label(node)), "middle"),
            ]
        role = "unread" if unread else "max" if node.maximizing else "min"
        scale = min(1, 18 / text_width("name", node.name))
        baseline = y + (ROW - 5 if node.maximizing else 4.5 + 8.5 * scale)
        shapes: list[Shape] = [
            triangle(role, x, y, node.maximizing),
            Text("name unread" if unread else "name", x, baseline, node.name, "middle", scale),
        ]
        if self.blank:
            shapes.append(self.answer(node))
        elif node.visited:
            box = self.answer(node)
            shapes.append(Text("value", box.x, box.y + 16, typeset(narration.label(node))))
        for line, bound in enumerate(self._window(node)):
            if node in self.stacks:
                shapes.append(Text("window", x + 7, y + ROW + 39 + 13 * line, bound))
            elif live:
                shapes.append(Text("window", x - HALF - 4, y + 13 + 13 * line, bound, "end"))
            else:
                left = x - HALF - 4 - self._window_width(node)
                shapes.append(Text("window", left, y + 13 + 13 * line, bound))
        return shapes

    def answer(self, node: Node) -> Box:
        """Where an inner node's value goes."""
        x, y = self.at[node]
        corner = (x + 7, y + ROW + 4) if node in self.stacks else (x + HALF + 2, y + 4)
        return Box("answer", *corner, self._value_width(node), LEAF - 1)

    def _state(self, node: Node) -> str:
        if self.blank:
            return ""
        return " principal" if node.principal else "" if node.visited else " unread"

    def _window(self, node: Node) -> list[str]:
        if not self.record.conventions.pruning:
            return []
        if self.blank:
            return ["α=", "β="]
        return typeset(narration.window(*node.window)).split() if node.window else []

    def _half(self, leaf: Node) -> float:
        return max(13, text_width("number", typeset(narration.label(leaf))) / 2 + 4)

    def _value_width(self, node: Node) -> float:
        if self.blank:
            return max(30, self._answer_width)
        return text_width("value", typeset(narration.label(node)))

    def _window_width(self, node: Node) -> float:
        if self.blank and self.record.conventions.pruning:
            return self._bound_width
        return max((text_width("window", line) for line in self._window(node)), default=0)

    def _reach(self, node: Node, stacked: bool) -> Reach:
        if not node.children:
            return -self._half(node), self._half(node)
        if stacked:
            return -HALF, 7 + max(self._value_width(node), self._window_width(node))
        return -HALF - 10 - self._window_width(node), HALF + 6 + self._value_width(node)
