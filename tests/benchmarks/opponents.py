"""Other programs' Connect 4, and matches. A player turns the moves so far into a move."""

import os
from collections import Counter
from functools import reduce

FULL = "PYSEARCH_FULL" in os.environ  # the sizes that the docs report, which take many minutes


def after(start, moves):
    return reduce(lambda position, move: position.play(move), moves, start)


def easyai_game(moves):
    from easyAI import Human_Player
    from easyAI.games import ConnectFour

    game = ConnectFour([Human_Player(), Human_Player()])
    for move in moves:
        game.play_move(move - 1)
    return game


def openspiel_state(moves):
    import pyspiel

    state = pyspiel.load_game("connect_four").new_initial_state()
    for move in moves:
        state.apply_action(move - 1)
    return state


def match(start, ours, theirs, games):
    """Our score, with colours alternating. Each side makes its player from the game's number."""
    tally = Counter()
    for number in range(games):
        position, moves, side = start, [], number % 2
        players = {side: ours(number), 1 - side: theirs(number)}
        while position.moves():
            moves.append(players[position.turn()](moves))
            position = position.play(moves[-1])
        result = -position.result() if side else position.result()
        tally[(result > 0) - (result < 0)] += 1
    share = (tally[1] + tally[0] / 2) / games
    return f"{share:.1%} of {games} games ({tally[1]} won, {tally[0]} drawn, {tally[-1]} lost)"
