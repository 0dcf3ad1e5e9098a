"""Monte Carlo search: growing a forest, and reading from its roots what each move is worth."""

import math
from collections.abc import Hashable
from contextlib import suppress
from typing import Any, NamedTuple

from pysearch.compiler.keys import move_key

from ..algorithms.mcts import mcts, merit_of
from ..backends import hooks
from ..backends.hooks import AnyPosition
from ..backends.interface import Expired, Task
from ..backends.trees import (
    COUNT,
    DECIDED,
    END,
    FIRST,
    OPEN,
    OPPOSED,
    ROOT,
    VALUES,
    VISITS,
    Forest,
    Tree,
)
from ..errors import LimitError
from ..protocol import CHANCE
from ..results import Analysis, Progress, by_move, detailed
from ..searcher import Searcher
from ..traits import has
from .players import payoff
from .request import Request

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
        size = searcher.memory.limit // MEMORY_SHARE
        self.forest = Forest(size, request.seed or 0, request.simulations, is_thorough)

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
                self.searcher.run(mcts, Task((self.position,), forest=self.forest))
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

    def variation(self, move: object) -> list[object]:
        """The best line in the first tree, for as long as its nodes can be matched with moves."""
        line, position = [move], self.position.play(move)
        nodes = self.root_nodes()[next(i for i, each in enumerate(self.moves) if each is move)]
        for tree, node in nodes[:1]:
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
    """However little the trees have seen, this takes a win in one and avoids a loss in one."""
    growth, position = Growth(searcher, request, is_thorough=False), searcher.position
    if len(growth.moves) == 1:
        return growth.moves[0]
    growth.run()
    ranked, turn = growth.ranked(), growth.turn
    leader, is_duel = ranked[0], not growth.traits.players and growth.is_opposed()
    if leader.end != OPEN and (leader.end < DECIDED or leader.value < 0):
        return leader.move
    wins = [(payoff(end.result(), turn), move) for move, end in wins_in_one(position)]
    if wins:
        value, move = max(wins, key=lambda win: win[0])
        if value >= leader.value or (is_duel and leader.end == OPEN):
            return move
    for each in ranked:
        child = position.play(each.move)
        if len(child.moves()):
            ends = [end for _, end in wins_in_one(child)] if child.turn() != turn else []
        else:
            ends = [child] if winner(child) not in (None, turn) else []
        # Where payoffs are not all or nothing, to let another win may still be the best there is.
        worst = min((payoff(end.result(), turn) for end in ends), default=math.inf)
        if not ends or (
            not is_duel and all(worst > other.value for other in ranked if other is not each)
        ):
            return each.move
    return leader.move


def wins_in_one(position: AnyPosition) -> list[tuple[object, AnyPosition]]:
    """The moves with which the player to move wins at once, and the positions that they reach."""
    if (turn := position.turn()) == CHANCE:
        return []
    children = [(move, position.play(move)) for move in position.moves()]
    is_over = hooks.over if has(type(position), "over") else hooks.no_moves
    return [(move, child) for move, child in children if is_over(child) and winner(child) == turn]


def winner(end: AnyPosition) -> int | None:
    """Who has more than anyone else at the end of a game."""
    result: Any = end.result()
    payoffs = list(result) if isinstance(result, tuple | list) else [result, -result]
    return payoffs.index(max(payoffs)) if payoffs.count(max(payoffs)) == 1 else None


def analyze(searcher: Searcher, request: Request) -> Analysis[Any]:
    growth, clock = Growth(searcher, request, is_thorough=True), searcher.clock
    growth.run()
    tallies, is_chance = growth.tallies(), growth.turn == CHANCE
    best = growth.ranked(tallies)[0]
    # A proof may not be of the soonest or widest win, and it takes no account of repetition.
    solved = [
        each.move
        for each in tallies
        if each.end == DECIDED + 1
        or (OPEN < each.end < DECIDED and not growth.traits.has_repetition_limit)
    ]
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
