"""A figure made into a picture: a heading above it, and a legend and its reasons below."""

from collections.abc import Callable, Iterator

from pysearch.render import narration
from pysearch.render.figure import MAX_DRAWN, Figure, strike, typeset
from pysearch.render.shapes import Box, Line, Picture, Shape, Text, text_width
from pysearch.trees.record import Record

MARGIN = 22
GUTTER = 44  # for the players' names
NARROWEST = 560
LEADING = 19
MOST_REASONS = 6  # more would crowd the tree out


def picture(record: Record, blank: bool = False, limit: int = MAX_DRAWN) -> Picture:
    figure = Figure(record, blank, limit)
    title = narration.title(record)
    summary = f"{narration.setting(record)} {narration.outcome(record)}"
    if blank:
        summary = narration.task(record)
    reasons = []
    if not blank and len(record.cuts) <= MOST_REASONS:
        reasons = [narration.reason(record, cut) for cut in record.cuts]
    longest = max(text_width("note", word) for word in " ".join([summary, *reasons]).split())
    width = max(NARROWEST, GUTTER + figure.width, text_width("title", title), longest * 1.1)

    shapes: list[Shape] = [Text("title", MARGIN, MARGIN + 14, title)] if title else []
    y: float = MARGIN + (18 if title else -6)
    for line in _wrapped(summary, width):
        shapes.append(Text("note", MARGIN, y := y + LEADING, line))
    figure.move(MARGIN + (GUTTER + width - figure.width) / 2, y + 22)
    levels = {figure.at[n][1]: n.maximizing for n in record.nodes.values() if n.children}
    shapes += [Text("level", MARGIN, top + 20, narration.player(up)) for top, up in levels.items()]
    shapes += figure.shapes()
    y += 22 + figure.height - 8
    if not blank:
        shapes += _legend(record, y := y + 36)
        y += 8 * bool(reasons)
    for line in (line for reason in reasons for line in _wrapped(reason, width)):
        shapes.append(Text("note", MARGIN, y := y + LEADING, line))
    size = round(width + 2 * MARGIN), round(y + MARGIN)
    description = f"{title}: {summary}" if title else summary
    return Picture(*size, description, shapes)


def _wrapped(sentence: str, width: float) -> Iterator[str]:
    line, *words = typeset(sentence).split()
    for word in words:
        if text_width("note", f"{line} {word}") > width:
            yield line
            line = word
        else:
            line += f" {word}"
    yield line


def _legend(record: Record, y: float) -> list[Shape]:
    """The marks that this picture uses, on one line."""

    def edge(role: str, x: float) -> Line:
        return Line(role, [(x, y - 4), (x + 22, y - 4)])

    def cut(x: float) -> list[Shape]:
        return [edge("edge unread", x), *strike((x, y - 4), (x + 22, y - 4), 11)]

    entries: list[tuple[object, str, Callable[[float], list[Shape]]]] = [
        (record.root.principal, "principal variation", lambda x: [edge("edge principal", x)]),
        (record.cuts, "cut", cut),
        (record.cuts, "unread", lambda x: [Box("unread", x + 3, y - 12, 19, 16)]),
        (
            record.conventions.pruning,
            "window on entry",
            lambda x: [Text("window", x + 3, y, "α β")],
        ),
    ]
    shapes: list[Shape] = []
    x: float = MARGIN
    for used, meaning, mark in entries:
        if used and record.root.children:
            shapes += [*mark(x), Text("note", x + 29, y, meaning)]
            x += 29 + text_width("note", meaning) + 14
    return shapes
