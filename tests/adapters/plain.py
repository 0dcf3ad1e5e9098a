"""Expectiminimax and max-n over positions, with no pruning and no table."""

from math import inf

from pysearch.engine import CHANCE


def expected(position, depth=inf):
    """For player 0. A chance node uses no depth, but is estimated when none is left."""
    moves = position.moves()
    if not (moves and depth):
        return position.estimate() if moves else position.result()
    if position.turn() == CHANCE:
        pairs = zip(moves, position.odds(), strict=True)
        return sum(odds * expected(position.play(move), depth) for move, odds in pairs)
    choose = min if position.turn() else max
    return choose(expected(position.play(move), depth - 1) for move in moves)


def max_n(position, depth=inf):
    moves = position.moves()
    if not (moves and depth):
        return position.estimate() if moves else position.result()
    if position.turn() == CHANCE:
        pairs = zip(moves, position.odds(), strict=True)
        shares = [[odds * x for x in max_n(position.play(move), depth)] for move, odds in pairs]
        return tuple(map(sum, zip(*shares, strict=True)))
    ends = [max_n(position.play(move), depth - 1) for move in moves]
    return max(ends, key=lambda payoffs: payoffs[position.turn()])
