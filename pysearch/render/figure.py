"""The shapes of one tree: solved, part of the way through, or blank for someone to fill in."""

import re
from collections.abc import Sequence
from functools import cache
from math import hypot, inf

from pysearch.render import narration, views
from pysearch.render.boards import board_of
from pysearch.render.layout import ROW, Reach, lay_out
from pysearch.render.shapes import Box, Circle, Line, Point, Shape, Text, text_width
from pysearch.render.views import View
from pysearch.trees.record import Node, Record, TooLargeError

MAX_DRAWN = 5_000
HALF = 18  # half a triangle's base
LEAF = 24  # a leaf's height
LINE = 14  # the height of a move or a name above a node
BOARD_WEIGHT = 4  # a node with a board counts as this many, towards the limit

_MINUS = re.compile(r"(?<!\w)-(?=[\d∞])")


def typeset(text: str) -> str:
    """A label with true minus signs."""
    return _MINUS.sub("−", text) if "-" in text else text


def triangle(role: str, x: float, y: float, up: bool, scale: float = 1) -> Line:
    half, bottom = HALF * scale, y + ROW * scale
    apex, base = (y, bottom) if up else (bottom, y)
    return Line(role, ((x, apex), (x + half, base), (x - half, base)), closed=True)


def strike(start: Point, end: Point, back: float) -> list[Line]:
    """Two strokes across an edge, some way back from its end."""
    length = hypot(end[0] - start[0], end[1] - start[1])
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    across = 1.6 * dx + 5.5 * dy, 1.6 * dy - 5.5 * dx
    centres = [(end[0] - dx * along, end[1] - dy * along) for along in (back - 2.2, back + 2.2)]
    return [
        Line("strike", ((x - across[0], y - across[1]), (x + across[0], y + across[1])))
        for x, y in centres
    ]


def _tag(node: Node) -> str:
    """A name that does not fit inside its node."""
    fits = node.children and text_width("name", node.name) <= 26
    return "" if fits else narration.name(node)


class Figure:
    """A tree laid out, with room for each of some views of it. It draws the one that is `view`.

    Nothing in a blank one, not even its spacing, depends on the search.
    """

    def __init__(
        self,
        record: Record,
        blank: bool = False,
        limit: int = MAX_DRAWN,
        shown: Sequence[View] = (),
    ) -> None:
        limit //= 1 if record.root.position is None else BOARD_WEIGHT
        if len(record.nodes) > limit:
            raise TooLargeError(
                f"the picture would have {len(record.nodes):,} nodes, and the limit is {limit:,}; "
                "draw one subtree or a smaller tree, or explain it as text or JSON"
            )
        self.record, self.blank = record, blank
        self._views = shown or [views.blank(record) if blank else views.solved(record)]
        self.view = self._views[-1]
        nodes = record.nodes.values()
        self.parents = {child: node for node in nodes for child in node.children}
        self._boards = {node: board for node in nodes if (board := board_of(node.position))}
        self.labels = {n: typeset(narration.label(n)) for n in nodes if not n.children}
        self._halves = {n: max(13, text_width("number", t) / 2 + 4) for n, t in self.labels.items()}
        self._tags = {node: _tag(node) for node in nodes}
        self._own_heads = {node: self._head(node) for node in nodes}
        values = [n.value for n in self.parents if not n.children and n.value is not None]
        values += [bound for bound in record.window if abs(bound) != inf]
        # A blank has room for any number that could go in it, and an average is longer than a leaf.
        spare = "0/00" * max(1, record.players) * record.has_chance
        numbers = {typeset(narration.number(value)) + spare for value in values}
        self._answer_width = max((text_width("value", f"≤{n}") for n in numbers), default=0) + 4
        self._bound_width = max(text_width("window", f"α={n}") for n in {*numbers, "−∞"})
        self._value_widths = {node: self._value_width(node) for node in nodes if node.children}
        self._note_widths = {node: self._note_width(node) for node in nodes if node.children}
        self._heads = [0.0] * (1 + max(map(len, record.nodes)))
        for node, head in self._own_heads.items():
            self._heads[len(node.path)] = max(self._heads[len(node.path)], head)
        layout = lay_out(record.root, self._reach, self._heads)
        self.at, self.stacks, self.width, self.height = layout
        self._last: dict[Node, tuple[object, list[Shape]]] = {}
        self._struck = cache(self.strike)

    def move(self, dx: float, dy: float) -> None:
        self._last.clear()
        self._struck.cache_clear()
        self.at = {node: (x + dx, y + dy) for node, (x, y) in self.at.items()}

    def shapes(self) -> list[Shape]:
        """The whole tree. Where edges share a stretch, the more important is on top."""
        view = self.view
        drawn = {node: self._drawn(node) for node in self.record.nodes.values()}
        edges = sorted(self.parents, key=lambda n: (n not in view.unread, n in view.principal))
        return [
            *(drawn[node][0] for node in edges),
            *(line for node in self.parents if node in view.struck for line in self._struck(node)),
            *(shape for node, shapes in drawn.items() for shape in shapes[node in self.parents :]),
        ]

    def _drawn(self, node: Node) -> list[Shape]:
        """A node's edge and then its shapes. From one view to the next, few of them change."""
        view = self.view
        look = self._state(node), view.labels.get(node), view.notes.get(node), node is view.current
        if self._last.get(node, (None,))[0] != look:
            self._last[node] = look, [*([self.edge(node)] if node.path else []), *self.node(node)]
        return self._last[node][1]

    def slope(self, node: Node) -> tuple[Point, Point]:
        """The stretch of the edge above a node that no other edge shares."""
        parent = self.parents[node]
        (x0, y0), (x, y) = self.at[parent], self.at[node]
        if parent in self.stacks:
            return (x0, y + LEAF / 2), (x - self._halves[node], y + LEAF / 2)
        return (x0, y0 + ROW), (x, y - self._heads[len(node.path)])

    def edge(self, node: Node) -> Line:
        """The edge above a node, down to its label if it has one."""
        parent, (x, y) = self.parents[node], self.at[node]
        points = [*self.slope(node)]
        if parent in self.stacks:
            points.insert(0, (self.at[parent][0], self.at[parent][1] + ROW))
        elif self._own_heads[node] < self._heads[len(node.path)]:
            points.append((x, y - self._own_heads[node]))
        return Line(f"edge{self._state(node)}", tuple(points))

    def strike(self, node: Node) -> list[Line]:
        start, end = self.slope(node)
        length = hypot(end[0] - start[0], end[1] - start[1])
        return strike(start, end, length / 2 if length < 20 else length * 0.36)

    def node(self, node: Node, live: bool = False) -> list[Shape]:
        """A leaf's box, or an inner node's outline, name, value and window; then what is above it.

        A live window, whose text will change, is anchored at the end that is next to its node.
        """
        (x, y), state = self.at[node], self._state(node)
        if node.children:
            shapes = [*self._outline(node), *self._beside(node, live)]
        else:
            half = self._halves[node]
            shapes = [
                Box(
                    "unread" if state == " unread" else f"leaf{state}", x - half, y, 2 * half, LEAF
                ),
                Text(f"number{state}", x, y + 16.7, self.labels[node], "middle"),
            ]
        if node is self.view.current:
            half, height = (HALF, ROW) if node.children else (self._halves[node], LEAF)
            shapes.append(Box("current", x - half - 2, y - 2, 2 * half + 4, height + 4))
        return shapes + self._above(node) if self._own_heads[node] else shapes

    def answer(self, node: Node) -> Box:
        """Where an inner node's value goes."""
        x, y = self.at[node]
        corner = (x + 7, y + ROW + 4) if node in self.stacks else (x + HALF + 2, y + 4)
        return Box("answer", *corner, self._value_widths[node], LEAF - 1)

    def _outline(self, node: Node) -> list[Shape]:
        """A triangle for MAX or MIN, a circle for chance, and a square for a player of max-n."""
        (x, y), unread = self.at[node], node in self.view.unread
        role = f"player{node.player % 4 + 1}" if node.kind == "player" else node.kind
        role, name = "unread" if unread else role, "" if self._tags[node] else node.name
        scale = min(1, 18 / text_width("name", name or " "))
        outline: Shape
        if node.kind in ("max", "min"):
            outline = triangle(role, x, y, node.maximizing)
            baseline = y + (ROW - 5 if node.maximizing else 4.5 + 8.5 * scale)
        else:
            half, baseline = ROW / 2, y + ROW / 2 + 4 * scale
            outline = Circle(role, x, y + half, half)
            if node.kind == "player":
                outline = Box(role, x - half, y, ROW, ROW)
        return [outline, Text("name" + " unread" * unread, x, baseline, name, "middle", scale)]

    def _beside(self, node: Node, live: bool) -> list[Shape]:
        (x, y), box = self.at[node], self.answer(node)
        shapes: list[Shape] = [box] if self.blank else []
        if node in self.view.labels:
            shapes.append(Text("value", box.x, box.y + 16, typeset(self.view.labels[node])))
        notes = [typeset(note) for note in self.view.notes.get(node, ())]
        for line, note in enumerate(notes):
            baseline = y + (13 + 13 * line if len(notes) > 1 else 20)
            if node in self.stacks:
                shapes.append(Text("window", x + 7, y + ROW + 39 + 13 * line, note))
            elif live or len(notes) == 1:
                shapes.append(Text("window", x - HALF - 4, baseline, note, "end"))
            else:
                shapes.append(
                    Text("window", x - HALF - 4 - self._note_widths[node], baseline, note)
                )
        return shapes

    def _above(self, node: Node) -> list[Shape]:
        """From the top: the label of its branch, its board, and a name too long to go inside it."""
        (x, y), unread = self.at[node], " unread" * (node in self.view.unread)
        top, shapes = y - self._own_heads[node], list[Shape]()
        if branch := narration.branch(node):
            top += LINE
            shapes.append(Text(f"move{unread}", x, top - 3.5, typeset(branch), "middle"))
        if board := self._boards.get(node):
            shapes += board.shapes(x - board.width / 2, top, bool(unread))
        if tag := self._tags[node]:
            shapes.append(Text(f"tag{unread}", x, y - 3.5, tag, "middle"))
        return shapes

    def _head(self, node: Node) -> float:
        """The height of what stands above a node."""
        board = self._boards[node].height + 3 if node in self._boards else 0
        return board + LINE * (bool(narration.branch(node)) + bool(self._tags[node]))

    def _state(self, node: Node) -> str:
        return (
            " principal" if node in self.view.principal else " unread" * (node in self.view.unread)
        )

    def _value_width(self, node: Node) -> float:
        if self.blank:
            return max(30, self._answer_width)
        labels = {view.labels.get(node, "") for view in self._views}
        return max(text_width("value", typeset(label)) for label in labels)

    def _note_width(self, node: Node) -> float:
        if self.blank and self.record.has_windows:
            return self._bound_width
        notes = {note for view in self._views for note in view.notes.get(node, ())}
        return max((text_width("window", typeset(note)) for note in notes), default=0)

    def _reach(self, node: Node, stacked: bool) -> Reach:
        above = 0.0
        if self._own_heads[node]:
            move = text_width("move", typeset(narration.branch(node)))
            board = self._boards[node].width if node in self._boards else 0
            above = max(move, text_width("tag", self._tags[node]), board) / 2
        if not node.children:
            half = max(above, self._halves[node])
            return -half, half
        if stacked:
            return -HALF, 7 + max(self._value_widths[node], self._note_widths[node])
        left, right = HALF + 10 + self._note_widths[node], HALF + 6 + self._value_widths[node]
        return -max(above, left), max(above, right)
