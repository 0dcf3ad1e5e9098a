"""A search for the terminal: the tree as an outline, then its cuts or its whole walk."""

import sys
from collections.abc import Iterator
from itertools import groupby

from pysearch.render import narration
from pysearch.render.narration import label, number
from pysearch.trees.record import Node, Record

INLINE = 12  # the most leaves that share their parent's line
WIDEST = 48  # a column is not padded to suit an entry wider than this

# For a console that lacks these characters.
ASCII = str.maketrans(
    dict(zip("│├└─", "|+`-", strict=True))
    | {"≤": "<=", "≥": ">=", "α": "alpha", "β": "beta", "∞": "inf", "…": "..."}
)


def text(record: Record, steps: bool = False) -> str:
    heading = ": ".join(filter(None, [narration.title(record), narration.setting(record)]))
    if steps:
        story = _walk(record)
    else:
        story = [narration.reason(record, cut) for cut in record.cuts] or ["Nothing is cut."]
    ending = [narration.outcome(record)]
    if record.root.principal and record.root.children:
        line = [node.name or label(node) for node in record.nodes.values() if node.principal]
        ending.append(f"The principal variation is {', '.join(line)}.")
    outline = _aligned(list(_rows(record)))
    return "\n\n".join("\n".join(lines) for lines in ([heading], outline, story, ending))


def for_console(text: str) -> str:
    """The text, in characters that standard output can take."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return text.translate(ASCII).encode(encoding, "replace").decode(encoding)
    return text


def _rows(record: Record) -> Iterator[tuple[str, str, str]]:
    """For each line of the outline: the node, its window on entry, and its leaves."""
    pending = [(record.root, "", "")]
    while pending:
        node, branch, margin = pending.pop()
        if not node.children:
            yield branch + _leaves([node]), "", ""
            continue
        entry = f"{branch}{narration.player(node.maximizing)} {node.name}"
        if node.value is None:
            entry += " [unread]"
        else:
            entry += f" {narration.SIGNS[node.relation]} {number(node.value)}"
        window = (
            narration.window(*node.window) if node.window and record.conventions.pruning else ""
        )
        if len(node.children) <= INLINE and not any(child.children for child in node.children):
            yield entry, window, _leaves(node.children)
            continue
        yield entry, window, ""
        *others, last = node.children
        pending.append((last, f"{margin}└─ ", f"{margin}   "))
        pending += [(child, f"{margin}├─ ", f"{margin}│  ") for child in reversed(others)]


def _leaves(nodes: list[Node]) -> str:
    runs = groupby(nodes, lambda node: node.visited)
    form = {True: "{}", False: "[unread: {}]"}
    return " ".join(form[read].format(" ".join(map(label, run))) for read, run in runs)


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
        for step, (event, sentence) in enumerate(narration.walk(record), 1)
    ]
