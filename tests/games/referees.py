"""Counting lines of play, random games, and our moves as OpenSpiel's actions."""

from itertools import pairwise
from random import Random

from pysearch.games.checkers.squares import path


def perft(position, depth):
    moves = position.moves()
    return len(moves) if depth == 1 else sum(perft(position.play(m), depth - 1) for m in moves)


def random_game(position, seed):
    """Each position of a game with the move made in it, which is None for the last."""
    random = Random(seed)
    while moves := position.moves():
        yield position, (move := random.choice(moves))
        position = position.play(move)
    yield position, None


def coordinates(number):
    """A checkers square as OpenSpiel names it, with the first player at the bottom."""
    row, place = divmod(number - 1, 4)
    return "hgfedcba"[2 * place + 1 - row % 2] + str(row + 1)


def actions(state, move):
    """The actions that make one of our moves. In checkers each jump is an action."""
    if state.get_game().get_type().short_name != "checkers":
        return [move]
    found = []
    for hop in pairwise(map(coordinates, path(move))):
        found.append(state.string_to_action("".join(hop)))
        state = state.child(found[-1])
    return found


def whole_turns(state):
    """Every sequence of actions that ends a player's turn."""
    for action in state.legal_actions():
        child = state.child(action)
        if child.current_player() == state.current_player():
            yield from ([action, *rest] for rest in whole_turns(child))
        else:
            yield [action]
