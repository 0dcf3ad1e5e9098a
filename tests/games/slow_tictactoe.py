"""Tic-tac-toe stated slowly and obviously, with no bitboards, as a referee for the real one.

A board is a string of "X", "O" and ".", row by row from a1.
"""

from functools import cache
from itertools import product
from math import isqrt

from pysearch.games import TicTacToe


@cache
def straights(size, length):
    found = []
    for row, column, (up, across) in product(
        range(size), range(size), [(0, 1), (1, 0), (1, 1), (1, -1)]
    ):
        cells = [(row + up * step, column + across * step) for step in range(length)]
        if all(0 <= r < size and 0 <= c < size for r, c in cells):
            found.append([r * size + c for r, c in cells])
    return found


def owned(board, mark, length):
    lines = straights(isqrt(len(board)), length)
    return sum(all(board[cell] == mark for cell in line) for line in lines)


def result(board):
    """For X, or None while the game goes on."""
    size = isqrt(len(board))
    for mark, value in ("X", 100), ("O", -100):
        if owned(board, mark, size):
            return value
    if "." in board:
        return None
    return owned(board, "X", 4) - owned(board, "O", 4) if size >= 5 else 0


def mover(board):
    return "X" if board.count("X") == board.count("O") else "O"


def children(board):
    """Each legal move, numbered as the real game does, and the board after it."""
    if result(board) is not None:
        return {}
    size, mark = isqrt(len(board)), mover(board)
    return {
        8 * (cell // size) + cell % size: board[:cell] + mark + board[cell + 1 :]
        for cell, content in enumerate(board)
        if content == "."
    }


def rank(outcome):
    """Wider first, then a sooner win or a later loss."""
    value, plies = outcome
    return value, -plies if value > 0 else plies if value < 0 else 0


@cache
def outcome(board):
    """The value for the player to move, and the plies to it, by plain minimax."""
    if (value := result(board)) is not None:
        return value if mover(board) == "X" else -value, 0
    return max(outcomes(board).values(), key=rank)


def outcomes(board):
    after = {move: outcome(child) for move, child in children(board).items()}
    return {move: (-value, plies + 1) for move, (value, plies) in after.items()}


def board_of(position):
    cells = product(range(position.size), repeat=2)
    return "".join({0: "X", 1: "O", None: "."}[position.owner(c, r)] for r, c in cells)


def random_game(size, random):
    """The positions of a game in which each side favours some lines, so that lines get filled."""
    lines = [[8 * (c // size) + c % size for c in line] for line in straights(size, size)]
    favoured = [
        {c for line in random.sample(lines, random.randrange(4)) for c in line} for _ in "XO"
    ]
    game = [TicTacToe(size)]
    while moves := game[-1].moves():
        mine, theirs = favoured[game[-1].turn()], favoured[1 - game[-1].turn()]
        weights = [2 if move in mine else 0.1 if move in theirs else 1 for move in moves]
        game.append(game[-1].play(random.choices(moves, weights)[0]))
    return game


def endings(size, empty, count, random):
    """Unfinished positions with this many empty squares, or one fewer."""
    while count:
        game, ply = random_game(size, random), size * size - empty + count % 2
        if ply < len(game) - 1:
            count -= 1
            yield game[ply]


def every_3x3_position():
    seen, frontier = set(), {TicTacToe()}
    while frontier:
        seen |= frontier
        frontier = {position.play(move) for position in frontier for move in position.moves()}
    return sorted(seen)
