"""From a failure to the smallest one like it."""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache

from lisp.tree import Leaf, leaves
from pysearch.grading.assignment import CHANCE
from pysearch.grading.faults import Fault
from pysearch.grading.judge.calls import OPPONENT, Call, Mark
from pysearch.grading.judge.cases import BOUND, LARGE, fair, has_full_window, traits
from pysearch.grading.judge.shapes import Node, Tree, fill, magnitude, nodes, relabel

STARTS = 3  # one descent can stick at a tree that no single step improves
TRIES = 2000  # from each start; only an instructor's large tree comes near it


@lru_cache(maxsize=4096)
def size(call: Call) -> tuple[Leaf, ...]:
    """What shrinking lessens, in order. A full window is first, since that is how students test.

    Ties and leaves below 1 count against a tree, so those that stay have a part in the failure.
    """
    values = leaves(call.tree)
    return (
        not has_full_window(call) or magnitude(call.tree) >= call.beta,
        call.beta > BOUND,
        len(values),
        sum(1 for _ in nodes(call.tree)),
        len(values) - len(set(values)) + sum(value < 1 for value in values),
        call.beta - call.alpha,
        sum(max(value, -value) for value in values),
    )


def shrink(mark: Callable[[Call], Mark], failures: list[Mark], skip: Collection[str]) -> Mark:
    """The smallest call to be found that fails as these all do, and keeps off skipped subjects."""
    tried: dict[Call, Mark] = {}

    def descend(best: Mark) -> Mark:
        pending, limit = simpler(best.call), size(best.call)
        avoided = {*skip} - traits(best.call)  # which an instructor's tree may have
        for _ in range(TRIES):
            if (call := next(pending, None)) is None:
                break
            if size(call) >= limit or not fair(call, avoided):
                continue
            if call not in tried:
                tried[call] = mark(call)
            result = tried[call]
            if result.flaw == best.flaw:
                best, pending, limit = result, simpler(call), size(call)
            elif isinstance(result.outcome, Fault) and result.outcome.trouble.final:
                break
        return best

    starts = sorted(failures, key=lambda failure: size(failure.call))[:STARTS]
    if starts[0].call.function == CHANCE:
        return starts[0]
    starts = [start for start in starts if start.call.function != CHANCE]
    return min(map(descend, starts), key=lambda failure: size(failure.call))


def simpler(call: Call) -> Iterator[Call]:
    """Calls one step from this one, boldest first. A root stays a list, and no list is emptied."""
    assert isinstance(call.tree, tuple)
    values = leaves(call.tree)
    for bound in BOUND, LARGE:
        if magnitude(call.tree) < bound:
            yield call._replace(alpha=-bound, beta=bound)
    for child in call.tree:
        if isinstance(child, tuple):
            yield call._replace(function=OPPONENT[call.function], tree=child)
            yield call._replace(tree=child)
    for tree in edits(call.tree):
        yield call._replace(tree=tree)
    # Ranks keep every comparison as it was, so they bring in no tie that would mislead.
    bounds = [] if has_full_window(call) else [call.alpha, call.beta]
    ranks = {value: rank for rank, value in enumerate(sorted({*values, *bounds}), 1)}
    alpha, beta = (ranks[call.alpha], ranks[call.beta]) if bounds else (-BOUND, BOUND)
    yield Call(call.function, relabel(call.tree, ranks.__getitem__), alpha, beta)
    for index, value in enumerate(values):
        for nearer in toward_zero(value):
            yield call._replace(
                tree=fill(call.tree, [*values[:index], nearer, *values[index + 1 :]])
            )


def edits(node: Node) -> Iterator[Tree]:
    """A node with one part of it dropped, or replaced by something inside that part."""
    if len(node) > 4:
        yield from (node[: len(node) // 2], node[len(node) // 2 :])
    if len(node) > 1:
        yield from (node[:i] + node[i + 1 :] for i in reversed(range(len(node))))
    for i, child in enumerate(node):
        if isinstance(child, tuple):
            inner = [part for part, depth in nodes(child) if depth in (1, 2)]
            for part in [*leaves(child)[:8], *inner[:8]]:
                yield (*node[:i], part, *node[i + 1 :])
    for i, child in enumerate(node):
        if isinstance(child, tuple):
            yield from ((*node[:i], edited, *node[i + 1 :]) for edited in edits(child))


def toward_zero(value: Leaf) -> Iterator[int]:
    """Small positive numbers, then round ones between zero and a value."""
    yield from (1, 2, 3)
    for rounded in (digit * 10**power for power in range(9) for digit in (1, 2, 5)):
        if rounded < abs(value):
            yield rounded if value > 0 else -rounded
