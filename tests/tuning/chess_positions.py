"""Positions to fit the chess estimate to: `python -m tests.tuning.chess_positions GAMES > FILE`.

Stockfish plays itself at a low depth, with some moves made at random so that lopsided positions
occur too. A line is a quiet position's FEN, a semicolon, and its score for White in centipawns.
"""

import subprocess
import sys
from random import Random

import chess

DEPTH = 6


def search(stockfish, board):
    """The best move, and its score for the player to move, which is None for a mate."""
    stockfish.stdin.write(f"position fen {board.fen()}\ngo depth {DEPTH}\n")
    stockfish.stdin.flush()
    score = None
    while (words := stockfish.stdout.readline().split())[:1] != ["bestmove"]:
        if "score" in words:
            score = int(words[words.index("cp") + 1]) if "cp" in words else None
    return chess.Move.from_uci(words[1]), score


def game(stockfish, random):
    board = chess.Board()
    while not board.is_game_over() and board.halfmove_clock < 20:
        move, score = search(stockfish, board)
        if score is None or abs(score) > 1000:
            return
        if not (board.is_check() or board.is_capture(move) or move.promotion):
            yield f"{board.fen()};{score if board.turn else -score}"
        if random.random() < (0.5 if board.ply() < 8 else 0.05):
            move = random.choice([*board.legal_moves])
        board.push(move)


if __name__ == "__main__":
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["stockfish"], **pipes) as stockfish:
        for seed in range(int(sys.argv[1])):
            for line in game(stockfish, Random(seed)):
                print(line)
