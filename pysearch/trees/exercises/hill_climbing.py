"""Trees worth setting: random ones, changed a little at a time until they meet a request.

While a tree is being found its leaves are random floats, so that no tie arises by accident.
Only their order matters, and at the end they become small integers in the same order. With
chance or payoffs their sizes matter too, so there each float stands for a leaf's own integers.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice, pairwise
from math import inf
from random import Random
from typing import Literal

from lisp.notation import write
from lisp.tree import AnyTree, Leaf, Tree, leaves, size
from pysearch.errors import Error
from pysearch.trees.conventions import refuse_mismatch
from pysearch.trees.exercises import generators
from pysearch.trees.formats.reading import Reading
from pysearch.trees.maxn_stepper import any_steps
from pysearch.trees.reordering import sorted_by_value
from pysearch.trees.stepper import DEFAULT, Conventions, Cut, Read, steps

MAX_LEAVES = 4_096  # in one tree
MAX_TOTAL = 100_000  # in one sheet
EFFORT = 600_000  # the leaves tried, over all candidates, before giving up on one tree
FIRST_EFFORT = 40_000  # the part of that before trees built for cuts are tried too
RICH_WEIGHT = 5  # a leaf of a rich tree costs this much more to try
PATIENCE = 30  # the tries without progress, for each leaf, before starting afresh


class UnmetError(Error, ValueError):
    """A request for exercises that cannot be met."""


@dataclass(frozen=True)
class Request:
    """What each tree must be like. If `cuts` is None, it has a cut wherever it can have one."""

    branching: int
    depth: int
    ragged: bool = False
    cuts: int | None = None
    deep_cut: bool = False
    tie: bool = False
    ordering: Literal["random", "best", "worst"] = "random"
    maximizing: bool = True
    conventions: Conventions = DEFAULT
    leaves_read: int | None = None
    levels: tuple[str, ...] = ()
    players: int | None = None

    @property
    def is_rich(self) -> bool:
        return bool(self.levels or self.players or self.conventions.range)


def exercises(request: Request, count: int, seed: int | str) -> list[AnyTree]:
    """Different trees that meet a request. A larger count with the same seed only adds to them."""
    _refuse_the_impossible(request, count)
    if request.cuts is None:
        none_needed = request.ordering == "worst" or request.depth == 1 or request.tie
        none_needed = none_needed or request.leaves_read is not None or not _can_cut(request)
        request = replace(request, cuts=0 if none_needed else 1)
    # Trees are found for a search from the left, and turned round for one from the right.
    leftward = replace(request, conventions=replace(request.conventions, order="left"))
    random = Random(str(seed))  # an integer seed would lose its sign
    found: dict[str, AnyTree] = {}
    while len(found) < count:
        trees = (
            _enriched(tree, leftward) if request.is_rich else _in_integers(tree, random)
            for tree in _climb(leftward, random)
        )
        tree = next((tree for tree in trees if write(tree) not in found), None)
        if tree is None:
            raise UnmetError(
                f"found only {len(found)} such trees; ask for fewer, or for larger ones"
                if found
                else "found no such tree in many tries; ask for less, or for a larger tree"
            )
        found[write(tree)] = tree
    if request.conventions.order == "right":
        return [generators.mirrored(tree) for tree in found.values()]
    return list(found.values())


def most_cuts(branching: int, depth: int, deep: bool = True) -> int:
    """The most cuts in any tree of this branching and depth, with or without deep ones."""
    levels = range(depth - 2, -1, -2)[: None if deep else 1]
    return (branching - 1) * sum(int(branching**level) for level in levels)


def _refuse_the_impossible(request: Request, count: int) -> None:
    branching, depth, cuts = request.branching, request.depth, request.cuts or 0
    if branching < 2 or depth < 1:
        raise UnmetError("an exercise needs a branching of at least 2 and a depth of at least 1")
    if depth > MAX_LEAVES.bit_length() or branching**depth > MAX_LEAVES:
        raise UnmetError(f"that is over the limit of {MAX_LEAVES:,} leaves in one exercise")
    if count * branching**depth > MAX_TOTAL:
        raise UnmetError(f"that is over the limit of {MAX_TOTAL:,} leaves in one sheet")
    if request.ordering == "worst" and (cuts or request.deep_cut or request.tie):
        raise UnmetError(
            "nothing is cut in the worst ordering, so it cannot have the cuts asked for"
        )
    if request.deep_cut and depth < 4:
        raise UnmetError("a deep cut needs a depth of at least 4")
    if (request.tie or request.ragged) and depth < 2:
        raise UnmetError(f"a {'tie' if request.tie else 'ragged tree'} needs a depth of at least 2")
    _refuse_the_count(request)
    if request.is_rich:
        Reading(levels=request.levels)
        refuse_mismatch(_enriched(0.5, request), (-inf, inf), request.conventions)
        if request.players and request.deep_cut:
            raise UnmetError("max-n makes no deep cuts")
        return
    refuse_mismatch(0, (-inf, inf), request.conventions)
    # A fail-hard search that keeps ties cuts only just above the leaves, and so can cut more often.
    lenient = (request.conventions.fail, request.conventions.ties) == ("hard", "keep")
    if cuts > (most := most_cuts(branching, depth, request.conventions.deep_cuts)) and not lenient:
        shape = f"branching {branching} and depth {depth}"
        raise UnmetError(f"no tree of {shape} has {cuts} cuts; the most is {most}")


def _refuse_the_count(request: Request) -> None:
    """Refuse cuts where there can be none, and a number of leaves that no search reads."""
    branching, depth, wanted = request.branching, request.depth, request.leaves_read
    most = branching**depth
    needs_cuts = request.cuts or request.deep_cut or request.tie
    if not _can_cut(request) and (needs_cuts or (wanted and wanted < most and not request.ragged)):
        rules = request.conventions
        lack = "the payoffs' sum" if request.players else "the leaves' range"
        raise UnmetError(f"nothing is cut without {lack if rules.pruning else 'pruning'}")
    fewest = branching ** (depth // 2) + branching ** ((depth + 1) // 2) - 1  # Knuth and Moore
    fewest = 1 if request.ragged or request.is_rich else fewest
    if wanted is not None and not fewest <= wanted <= most:
        shape = f"branching {branching} and depth {depth}"
        raise UnmetError(f"a search of a tree of {shape} reads from {fewest} to {most} leaves")


def _can_cut(request: Request) -> bool:
    rules = request.conventions
    if request.players:
        return rules.pruning and rules.sum is not None
    kinds = list(islice(cycle(request.levels or ("max", "min")), request.depth))
    has_rivals = not request.levels or ("max", "min") in map(tuple, map(sorted, pairwise(kinds)))
    return rules.pruning and (has_rivals or rules.range is not None)


def _climb(request: Request, random: Random) -> Iterator[Tree]:
    """Yield the trees that meet the request, keeping any change that is no step backwards."""
    effort, weight = EFFORT, RICH_WEIGHT if request.is_rich else 1
    while effort > 0:
        is_first = effort > EFFORT - FIRST_EFFORT
        tree = _arranged(_start(request, random, by_chance=is_first), request)
        shortfall, stale = _shortfall(tree, request), 0
        reserve = EFFORT - FIRST_EFFORT if is_first else 0
        effort -= weight * (size(tree) + 10)
        while shortfall and effort > reserve and stale < PATIENCE * size(tree):
            changed = _arranged(_changed(tree, request, request.depth, random), request)
            new = _shortfall(changed, request)
            stale = 0 if new < shortfall else stale + 1
            effort -= weight * (size(changed) + 10)
            if new <= shortfall:
                tree, shortfall = changed, new
        if not shortfall:
            yield tree


def _start(request: Request, random: Random, by_chance: bool) -> Tree:
    """A tree to climb from. In a large one, chance alone comes nowhere near the most cuts."""
    shape = request.branching, request.depth, request.ragged
    if by_chance or request.is_rich or request.ordering != "random" or (request.cuts or 0) < 2:
        return generators.random_tree(random, *shape)
    return generators.most_cut(random, *shape, request.maximizing, request.conventions.deep_cuts)


def _arranged(tree: Tree, request: Request) -> Tree:
    """The tree with what need not be left to chance: its ordering, and its tie."""
    if request.is_rich:
        return tree
    if request.ordering == "best":
        tree = generators.best_ordered(tree, request.maximizing)
    elif request.ordering == "worst":
        tree = generators.worst_ordered(tree, request.maximizing)
    return _tied(tree, request) if request.tie else tree


def _enriched(tree: Tree, request: Request) -> AnyTree:
    """The tree with its levels, its odds and its payoffs."""
    rules = request.conventions
    found = generators.enriched(tree, request.levels, request.players, rules.range, rules.sum)
    if request.ordering == "random":
        return found
    return sorted_by_value(found, request.ordering, request.maximizing)


def _tied(tree: Tree, request: Request) -> Tree:
    """Make the closest cut a tie. The values between join it, so no two leaves change places."""
    rules = replace(request.conventions, ties="cut", fail="soft")
    cuts = [e for e in steps(tree, request.maximizing, conventions=rules) if type(e) is Cut]
    if not cuts:
        return tree
    closest = min(cuts, key=lambda cut: max(cut.value - cut.bound, cut.bound - cut.value))
    low, high = sorted([closest.value, closest.bound])
    return generators.relabelled(tree, lambda leaf: low if low < leaf <= high else leaf)


def _changed(tree: Tree, request: Request, depth: int, random: Random) -> Tree:
    """A copy with one subtree grown anew, or moved among its siblings."""
    if isinstance(tree, Leaf) or random.random() < 0.1:
        return generators.random_tree(random, request.branching, depth, request.ragged)
    children = list(tree)
    index = random.randrange(len(children))
    if random.random() < 0.25:
        children.insert(random.randrange(len(children)), children.pop(index))
    else:
        children[index] = _changed(children[index], request, depth - 1, random)
    return children


def _shortfall(tree: Tree, request: Request) -> int:
    """How far a tree is from meeting the request: 0 if it does."""
    searched = _enriched(tree, request) if request.is_rich else tree

    def tally(conventions: Conventions) -> tuple[int, int]:
        kinds = [*map(type, any_steps(searched, request.maximizing, conventions=conventions))]
        return kinds.count(Read), kinds.count(Cut)

    rules = request.conventions
    read, cuts = tally(rules)
    missing = max(0, (request.cuts or 0) - cuts)
    if request.leaves_read is not None:
        missing += abs(read - request.leaves_read)
    if request.deep_cut:
        missing += tally(replace(rules, deep_cuts=not rules.deep_cuts))[0] == read
    if request.tie:
        missing += tally(replace(rules, ties="keep" if rules.ties == "cut" else "cut"))[0] == read
    if request.ragged:
        depths, widths = _shape(tree)
        missing += len(depths) == 1 and len(widths) == 1
        missing += (request.depth not in depths) + (request.branching not in widths)
    return missing


def _shape(tree: Tree) -> tuple[set[int], set[int]]:
    """The depths at which there are leaves, and the numbers of children that nodes have."""
    if isinstance(tree, Leaf):
        return {0}, set()
    depths, widths = zip(*map(_shape, tree), strict=True)
    return {depth + 1 for depth in set().union(*depths)}, {len(tree)}.union(*widths)


def _in_integers(tree: Tree, random: Random) -> Tree:
    values = sorted(set(leaves(tree)))
    top = next(top for top in (20, 99, 999, 9999) if top >= len(values) * 1.2)
    integers = sorted(random.sample(range(1, top + 1), len(values)))
    return generators.relabelled(tree, dict(zip(values, integers, strict=True)).__getitem__)
