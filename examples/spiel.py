"""Three of OpenSpiel's games, with a piece count. Try `pysearch play examples/spiel.py:chess`."""

import pyspiel

from pysearch.adapters import from_openspiel

# What each piece is worth to player 0. In chess that is Black, whose pieces are in lower case.
CHESS = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "P": -1, "N": -3, "B": -3, "R": -5, "Q": -9}
CHECKERS = {"o": 2, "8": 3, "+": -2, "*": -3}
OTHELLO = {"x": 1, "o": -1}


def count(board, worths):
    return sum([worth * board.count(piece) for piece, worth in worths.items()])


def start(name, estimate):
    return from_openspiel(pyspiel.load_game(name).new_initial_state(), estimate)


def chess():  # the board is the first word of the FEN
    return start("chess", lambda state: count(str(state).partition(" ")[0], CHESS))


def checkers():  # the first character is the label of rank 8, and no king
    return start("checkers", lambda state: count(str(state)[1:], CHECKERS))


def othello():  # a disc in a corner can never be turned, so it counts for more
    def estimate(state):
        rows = str(state).splitlines()[2:10]
        corners = rows[0][2] + rows[0][16] + rows[7][2] + rows[7][16]
        return count("".join(rows) + 15 * corners, OTHELLO)

    return start("othello", estimate)
