"""A figure made into a picture: a heading above it, and a legend and its reasons below."""

from collections.abc import Callable, Iterator, Sequence

from pysearch.render import narration, views
from pysearch.render.figure import MAX_DRAWN, Figure, strike, typeset
from pysearch.render.reasons import cuts_and_averages
from pysearch.render.shapes import Box, Line, Picture, Shape, Text, text_width
from pysearch.render.views import View
from pysearch.trees.record import Record, TooLargeError

MARGIN = 22
GUTTER = 44  # for the players' names, or more for long ones
NARROWEST = 560
LEADING = 19
MOST_REASONS = 6  # more would crowd the tree out
MAX_FRAMES = 1_000
INTERVALS = "possible values"


def picture(
    record: Record,
    blank: bool = False,
    limit: int = MAX_DRAWN,
    *,
    intervals: bool = False,
    caption: bool = True,
) -> Picture:
    """The finished search, or a blank sheet. The caption gives the answer and the reasons."""
    if blank:
        return _composed(Figure(record, True, limit), narration.task(record), [[]], "")[0]
    view = views.solved(record, intervals)
    summary, reasons = narration.setting(record), cuts_and_averages(record) if caption else []
    summary += f" {narration.outcome(record)}" * caption
    reasons = reasons if len(reasons) <= MOST_REASONS else []
    notes = INTERVALS if intervals else "window on entry"
    return _composed(Figure(record, False, limit, [view]), summary, [reasons], notes, [view])[0]


def frames(
    record: Record, limit: int = MAX_DRAWN, *, intervals: bool = False, caption: bool = True
) -> list[Picture]:
    """A picture for each step, all of one size, with every node in one place."""
    if len(record.events) > MAX_FRAMES:
        raise TooLargeError(
            f"the search has {len(record.events):,} steps, and the limit is {MAX_FRAMES:,} frames; "
            "draw a smaller tree, or step through it in an .html page"
        )
    shown, sentences = zip(*views.steps(record, intervals), strict=True)
    captions = [[f"{n} of {len(shown)}. {text}"] * caption for n, text in enumerate(sentences, 1)]
    captions[-1] += [narration.outcome(record)] * caption
    notes = INTERVALS if intervals else "window so far"
    figure = Figure(record, False, limit, shown)
    return _composed(figure, narration.setting(record), captions, notes, shown)


def _composed(
    figure: Figure, summary: str, captions: list[list[str]], notes: str, shown: Sequence[View] = ()
) -> list[Picture]:
    """A picture for each view, with its caption. With no views, it is the one blank."""
    record, title = figure.record, typeset(narration.title(figure.record))
    movers = {level: mover.upper() for level, mover in views.movers(record).items()}
    gutter = max([GUTTER, *(text_width("level", m) + 4 for m in movers.values() if len(m) > 3)])
    words = {word for text in [[summary], *captions] for word in " ".join(text).split()}
    longest = max(text_width("note", word) for word in words)
    width = max(NARROWEST, gutter + figure.width, text_width("title", title), longest * 1.1)

    above: list[Shape] = [Text("title", MARGIN, MARGIN + 14, title)] if title else []
    y: float = MARGIN + (18 if title else -6)
    for line in _wrapped(summary, width):
        above.append(Text("note", MARGIN, y := y + LEADING, line))
    figure.move(MARGIN + (gutter + width - figure.width) / 2, y + 22)
    tops = {len(node.path): at[1] for node, at in figure.at.items() if node.children}
    above += [Text("level", MARGIN, tops[level] + 20, mover) for level, mover in movers.items()]
    y += 22 + figure.height - 8
    legend = _legend(record, y := y + 36, notes) if shown else []
    y += 8 * any(captions)
    wrapped = [[line for text in texts for line in _wrapped(text, width)] for texts in captions]
    size = round(width + 2 * MARGIN), round(y + LEADING * max(map(len, wrapped)) + MARGIN)
    description = f"{title}: {summary}" if title else summary
    pictures = []
    for view, lines in zip(shown or [figure.view], wrapped, strict=True):
        figure.view = view
        below = [Text("note", MARGIN, y + LEADING * n, line) for n, line in enumerate(lines, 1)]
        pictures.append(Picture(*size, description, [*above, *figure.shapes(), *legend, *below]))
    return pictures


def _wrapped(sentence: str, width: float) -> Iterator[str]:
    line, *words = typeset(sentence).split()
    used = text_width("note", line)
    for word in words:
        if (used := used + text_width("note", f" {word}")) > width:
            yield line
            line, used = word, text_width("note", word)
        else:
            line += f" {word}"
    yield line


def _legend(record: Record, y: float, notes: str) -> list[Shape]:
    """The marks that this picture uses, on one line."""

    def edge(role: str, x: float) -> Line:
        return Line(role, ((x, y - 4), (x + 22, y - 4)))

    def cut(x: float) -> list[Shape]:
        return [edge("edge unread", x), *strike((x, y - 4), (x + 22, y - 4), 11)]

    has_line = any(child.principal for child in record.root.children)
    is_interval = notes == INTERVALS
    sample = "[ , ]" if is_interval else "α β"
    entries: list[tuple[object, str, Callable[[float], list[Shape]]]] = [
        (has_line, "principal variation", lambda x: [edge("edge principal", x)]),
        (record.cuts, "cut", cut),
        (record.cuts, "unread", lambda x: [Box("unread", x + 3, y - 12, 19, 16)]),
        (is_interval or record.has_windows, notes, lambda x: [Text("window", x + 3, y, sample)]),
    ]
    shapes: list[Shape] = []
    x: float = MARGIN
    for used, meaning, mark in entries:
        if used and record.root.children:
            shapes += [*mark(x), Text("note", x + 29, y, meaning)]
            x += 29 + text_width("note", meaning) + 14
    return shapes
