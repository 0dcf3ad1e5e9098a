"""Wins and losses in one move, which a choice made by averages must not overlook."""

from ..backends import hooks
from ..backends.hooks import AnyPosition
from ..protocol import CHANCE
from ..traits import has
from .players import payoff, winner


def prudent_move(
    position: AnyPosition, choices: list[tuple[object, float]], is_duel: bool
) -> object:
    """A win in one, or else the first of some moves that does not lose in one.

    Each move comes with its likely value. Except in a duel, to win is only to have the most. So a
    win is passed up for a greater value, and a loss is accepted if nothing else is worth as much.
    """
    turn, (first, likely) = position.turn(), choices[0]
    if wins := [(payoff(end.result(), turn), move) for move, end in wins_in_one(position)]:
        value, move = max(wins, key=lambda win: win[0])
        if is_duel or value >= likely:
            return move
    for place, (move, _) in enumerate(choices):
        losses = [payoff(end.result(), turn) for end in losses_at(position.play(move), turn)]
        later = [value for _, value in choices[place + 1 :]]
        if not losses or (not is_duel and later and min(losses) > max(later)):
            return move
    return first


def wins_in_one(position: AnyPosition) -> list[tuple[object, AnyPosition]]:
    """The moves with which the player to move wins at once, and the positions that they reach."""
    turn, children = position.turn(), [(move, position.play(move)) for move in position.moves()]
    return [
        (move, child)
        for move, child in children
        if is_over(child) and winner(child.result()) == turn
    ]


def losses_at(position: AnyPosition, player: int) -> list[AnyPosition]:
    """The ends in which another player has won, that are here or are that player's to choose."""
    if is_over(position):
        return [] if winner(position.result()) in (None, player) else [position]
    return [] if position.turn() in (CHANCE, player) else [end for _, end in wins_in_one(position)]


def is_over(position: AnyPosition) -> bool:
    return hooks.over(position) if has(type(position), "over") else hooks.no_moves(position)
