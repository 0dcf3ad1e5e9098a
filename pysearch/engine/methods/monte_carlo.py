"""Monte Carlo search: growing a forest, and reading from its roots what each move is worth."""

import math
from collections.abc import Hashable
from contextlib import suppress
from typing import Any, NamedTuple

from pysearch.compiler.keys import move_key

from ..algorithms.mcts import EXPANDED_AFTER, mcts, merit_of
from ..backends import hooks
from ..backends.interface import Expired, Task
from ..backends.trees import (
    COUNT,
    DECIDED,
    END,
    FIRST,
    LEAST_BYTES,
    OPEN,
    OPPOSED,
    ROOT,
    SETTLED,
    VALUES,
    VISITS,
    Forest,
    Tree,
)
from ..errors import LimitError
from ..protocol import CHANCE
from ..results import Analysis, Progress, by_move, detailed
from ..searcher import Searcher
from .request import Request, line_to
from .tactics import prudent_move

MEMORY_SHARE = 4  # the trees together may take one part in this many of the engine's memory


class Tally(NamedTuple):
    """What the trees know of one move."""

    move: object
    visits: int
    value: float  # a mean, unless the move is closed
    end: int  # as in a tree, but the plies include the move itself


class Growth:
    """One search, whose values are for the player to move, or else for player 0."""

    def __init__(self, searcher: Searcher, request: Request, is_thorough: bool) -> None:
        if request.seconds == math.inf and not request.simulations and not searcher.clock.stop:
            raise LimitError("Monte Carlo search needs a finite time, or simulations, or a stop")
        self.searcher, self.request, self.position = searcher, request, searcher.position
        self.moves, self.traits = list(self.position.moves()), searcher.game.traits
        self.turn = hooks.turn_of(self.traits)(self.position)
        self.node_size = VALUES + max(self.traits.players, 1)
        size = searcher.memory.lend(searcher, searcher.memory.limit // MEMORY_SHARE)
        least = max(LEAST_BYTES, 8 * (ROOT + self.node_size * (1 + len(self.moves))))
        if least > max(size, LEAST_BYTES):
            raise LimitError(
                f"the engine's memory has no room for a tree of {len(self.moves):,} moves"
            )
        sizes = max(size, least), least
        self.forest = Forest(sizes, request.seed or 0, request.simulations, is_thorough)

    def run(self) -> None:
        clock, watch = self.searcher.clock, self.searcher.clock.watch

        def report(progress: Progress) -> None:
            leader = self.ranked()[0]
            if watch:
                move = None if self.turn == CHANCE else leader.move
                watch(Progress(0, move, self.value(), None, False, *progress[-2:]))

        clock.limit, clock.watch = self.request.seconds or math.inf, watch and report
        try:
            with suppress(Expired):
                line = line_to(self.position, self.request.history)
                self.searcher.run(mcts, Task(line, forest=self.forest))
        finally:
            clock.watch = watch

    def children(self, tree: Tree, node: int) -> range:
        first, count = tree.words[node + FIRST], tree.words[node + COUNT]
        return range(first, first + count * self.node_size, self.node_size)

    def tally(self, move: object, nodes: list[tuple[Tree, int]], turn: int) -> Tally:
        """One move's nodes in all the trees, put together."""
        place = VALUES + (max(turn, 0) if self.traits.players else 0)
        sign = -1 if turn == 1 and not self.traits.players else 1
        visits = sum(tree.words[node + VISITS] for tree, node in nodes)
        found = [(sign * t.reals[node + place] + 0.0, t.words[node + END]) for t, node in nodes]
        if closed := [(value, end) for value, end in found if end != OPEN]:
            value, end = max(closed, key=lambda each: merit_of(*each))
            return Tally(move, visits, value, end + (end >= DECIDED))
        return Tally(move, visits, sum(total for total, _ in found) / max(visits, 1), OPEN)

    def root_nodes(self) -> list[list[tuple[Tree, int]]]:
        """For each move, its node in each tree. Machine code's moves are copies."""
        indexes: dict[Hashable, int] = {move_key(move): i for i, move in enumerate(self.moves)}
        nodes: list[list[tuple[Tree, int]]] = [[] for _ in self.moves]
        for tree in self.forest.trees:
            for place, (node, move) in enumerate(
                zip(self.children(tree, ROOT), tree.moves, strict=False)
            ):
                nodes[indexes.get(move_key(move), place)].append((tree, node))
        return nodes

    def tallies(self) -> list[Tally]:
        pairs = zip(self.moves, self.root_nodes(), strict=True)
        return [self.tally(move, nodes, self.turn) for move, nodes in pairs]

    def is_opposed(self) -> bool:
        return any(tree.words[OPPOSED] for tree in self.forest.trees)

    def ranked(self, tallies: list[Tally] | None = None) -> list[Tally]:
        """The best first. Visits tell the best open move, and its mean is set against the rest."""
        tallies, is_opposed = tallies or self.tallies(), self.is_opposed()
        unsure = [each for each in tallies if each.end == OPEN]
        unsure.sort(key=lambda each: (each.visits, each.value), reverse=True)
        sure = [each for each in tallies if each.end != OPEN]
        sure.sort(key=lambda each: merit_of(each.value, each.end), reverse=True)

        def beats_unsure(each: Tally) -> bool:
            if each.end >= DECIDED and is_opposed:
                return each.value > 0
            return not unsure or each.value >= unsure[0].value

        ahead = sum(map(beats_unsure, sure))
        return [*sure[:ahead], *unsure, *sure[ahead:]]

    def value(self) -> float:
        if self.turn == CHANCE:
            return self.tally(None, [(tree, ROOT) for tree in self.forest.trees], CHANCE).value
        return self.ranked()[0].value

    def nodes_of(self, move: object) -> list[tuple[Tree, int]]:
        return self.root_nodes()[next(i for i, each in enumerate(self.moves) if each is move)]

    def has_seen_replies(self, leader: Tally) -> bool:
        """Whether the trees would have proved a win in one, or a loss in one after this move."""
        if self.traits.has_odds or self.traits.players:
            return False
        return leader.end != OPEN or any(
            tree.words[node + COUNT] and tree.words[node + VISITS] > EXPANDED_AFTER
            for tree, node in self.nodes_of(leader.move)
        )

    def variation(self, move: object) -> list[object]:
        """The best line in the first tree, for as long as its nodes can be matched with moves."""
        line, position = [move], self.position.play(move)
        for tree, node in self.nodes_of(move)[:1]:
            while (children := self.children(tree, node)) and position.turn() != CHANCE:
                moves = list(position.moves())
                if len(moves) != len(children) or move_key(moves) != move_key([*position.moves()]):
                    break
                turn = position.turn()
                tallies = [self.tally(i, [(tree, child)], turn) for i, child in enumerate(children)]
                index: Any = self.ranked(tallies)[0].move
                line.append(moves[index])
                node, position = children[index], position.play(moves[index])
        return line


def best_move(searcher: Searcher, request: Request) -> object:
    growth = Growth(searcher, request, is_thorough=False)
    if len(growth.moves) == 1:
        return growth.moves[0]
    growth.run()
    ranked = growth.ranked()
    if growth.has_seen_replies(ranked[0]):
        return ranked[0].move
    choices = [(each.move, each.value) for each in ranked]
    return prudent_move(
        searcher.position, choices, not growth.traits.players and growth.is_opposed()
    )


def analyze(searcher: Searcher, request: Request) -> Analysis[Any]:
    growth, clock = Growth(searcher, request, is_thorough=True), searcher.clock
    growth.run()
    tallies, is_chance = growth.tallies(), growth.turn == CHANCE
    best = growth.ranked(tallies)[0]
    # A proof may not be of the soonest or widest win.
    solved = [each.move for each in tallies if each.end in (SETTLED, DECIDED + 1)]
    equals = [each for each in tallies if each is best or (best.end and each[2:] == best[2:])]
    line = [] if is_chance else growth.variation(best.move)
    analysis = Analysis(
        move=None if is_chance else best.move,
        value=growth.value(),
        best=[] if is_chance else [each.move for each in equals],
        values=by_move([(each.move, each.value) for each in tallies]),
        plies=by_move([(each.move, each.end - DECIDED) for each in tallies if each.end > DECIDED]),
        solved=solved,
        line=line,
        depth=len(line),
        exact=len(solved) == len(tallies),
        nodes=clock.nodes,
        seconds=clock.elapsed(),
    )
    visits = by_move([(each.move, each.visits) for each in tallies])
    return detailed(analysis, compiled=searcher.ran_compiled, method="mcts", visits=visits)
