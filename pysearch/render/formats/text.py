"""A search for the terminal: the tree as an outline, then its cuts or its whole walk."""

import sys
from collections.abc import Iterator
from itertools import groupby

from pysearch.render import narration, reasons, views
from pysearch.render.narration import label, number
from pysearch.trees.record import Node, Record
from pysearch.trees.unknown import Cases, condition, formula

INLINE = 12  # the most leaves that share their parent's line
WIDEST = 48  # a column is not padded to suit an entry wider than this
UNREAD = "[unread: {}]"

# For a console that lacks these characters.
ASCII = str.maketrans(
    dict(zip("│├└─", "|+`-", strict=True))
    | {"≤": "<=", "≥": ">=", "α": "alpha", "β": "beta", "∞": "inf", "…": "...", "×": "*"}
)


def text(record: Record, steps: bool = False, intervals: bool = False, caption: bool = True) -> str:
    """The caption is all that follows the outline, but for the steps."""
    parts = [[_heading(record)], _aligned(list(_rows(record, views.solved(record, intervals))))]
    if steps:
        parts.append(_walk(record))
    elif caption:
        parts.append(reasons.cuts_and_averages(record) + ["Nothing is cut."] * (not record.cuts))
    if caption:
        parts.append([narration.outcome(record)])
        line = [node for node in record.nodes.values() if node.principal]
        if len(line) > 1:
            names = ", ".join(narration.name(node) or label(node) for node in line)
            moves = ", ".join(narration.shortened(node.move) for node in line if node.move)
            parts[-1].append(f"The principal variation is {names}{moves and f', by {moves}'}.")
    return "\n\n".join("\n".join(lines) for lines in parts)


def cases_text(cases: Cases, steps: bool = False) -> str:
    """A line for each range of an unknown leaf and then, with `steps`, the walk of each example."""
    rows = [("if", "the value is", "leaves read", "unread")]
    for case, example in zip(cases.cases, cases.examples, strict=True):
        cuts = [
            f"{_leaves(_ends(cases.question, example.skipped(cut)), False)} under "
            f"{narration.name(example.nodes[cut.path])}"
            for cut in example.cuts
        ]
        read = f"{example.leaves} of {example.root.size}"
        rows.append((condition(case), formula(case), read, "; ".join(cuts) or "none"))
    widths = [max(map(len, column)) + 3 for column in zip(*rows, strict=True)]
    table = ["".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    outline = _aligned(list(_rows(cases.question, None)))
    parts = [_heading(cases.question), "\n".join(outline), "\n".join(table)]
    return "\n\n".join(parts + [text(example, steps) for example in cases.examples if steps])


def for_console(text: str) -> str:
    """The text, in characters that standard output can take."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return text.translate(ASCII).encode(encoding, "replace").decode(encoding)
    return text


def _heading(record: Record) -> str:
    return ": ".join(filter(None, [narration.title(record), narration.setting(record)]))


def _rows(record: Record, view: views.View | None) -> Iterator[tuple[str, str, str]]:
    """For each line of the outline: the node, its window or interval, and its leaves.

    With no view, it is the tree alone.
    """
    pending = [(record.root, "", "")]
    while pending:
        node, stem, margin = pending.pop()
        if not node.children:
            is_unread = view and not node.visited
            yield stem + (UNREAD.format(_leaf(node)) if is_unread else _leaf(node)), "", ""
            continue
        entry = f"{stem}{_branch(node)}{narration.mover(node).upper()} {narration.name(node)}"
        if view and node.value is None:
            entry += " [unread]"
        elif view and node.value is not None:
            is_bare = isinstance(node.value, tuple)  # its label has the sign inside
            sign = "=" if is_bare else narration.SIGNS[node.relation]
            entry += f" {sign} {label(node) if is_bare else number(node.value)}"
        note = " ".join(view.notes.get(node, ())) if view and not record.players else ""
        if len(node.children) <= INLINE and not any(child.children for child in node.children):
            leaves = _leaves(node.children, bool(view))
            if len(leaves) <= 80 or not node.children[0].move:
                yield entry, note, leaves
                continue
        yield entry, note, ""
        *others, last = node.children
        pending.append((last, f"{margin}└─ ", f"{margin}   "))
        pending += [(child, f"{margin}├─ ", f"{margin}│  ") for child in reversed(others)]


def _branch(node: Node) -> str:
    return f"{branch}: " if (branch := narration.branch(node)) else ""


def _leaves(nodes: list[Node], marks_unread: bool) -> str:
    gap = ", " if any(node.name or _branch(node) for node in nodes) else " "
    runs = groupby(nodes, lambda node: marks_unread and not node.visited)
    form = {False: "{}", True: UNREAD}
    return gap.join(form[unread].format(gap.join(map(_leaf, run))) for unread, run in runs)


def _leaf(node: Node) -> str:
    return f"{_branch(node)}{node.name and narration.name(node) + ' = '}{label(node)}"


def _ends(record: Record, nodes: list[Node]) -> list[Node]:
    """The leaves under some nodes, as another record of the same shape has them."""
    return [
        leaf
        for node in nodes
        for leaf in (_ends(record, node.children) if node.children else [record.nodes[node.path]])
    ]


def _aligned(rows: list[tuple[str, str, str]]) -> list[str]:
    first, second = (
        max((len(row[i]) + 3 for row in rows if 0 < len(row[i]) <= WIDEST), default=0)
        for i in (0, 1)
    )
    return [
        f"{entry + '  ':{first}}{window and window + '  ':{second}}{leaves}".rstrip()
        for entry, window, leaves in rows
    ]


def _walk(record: Record) -> list[str]:
    digits = len(str(len(record.events)))
    return [
        f"{step:{digits}}. {'  ' * len(event.path)}{sentence}"
        for step, (event, sentence) in enumerate(reasons.walk(record), 1)
    ]
