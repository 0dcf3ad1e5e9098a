"""Plain alpha-beta on one of the compiler's test games, for PyPy. It prints seconds a node.

pypy3 tests/benchmarks/plain_search.py FILE CLASS SECONDS
"""

import runpy
import sys
import time

nodes = 0


def alphabeta(position, depth, alpha, beta):
    global nodes
    nodes += 1
    moves = position.moves()
    if not moves:
        return position.result()
    if not depth:
        return position.estimate() if hasattr(position, "estimate") else 0
    maximising = position.turn() == 0
    for move in moves:
        value = alphabeta(position.play(move), depth - 1, alpha, beta)
        alpha, beta = (max(alpha, value), beta) if maximising else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if maximising else beta


def seconds_a_node(position, depth):
    global nodes
    nodes, start = 0, time.process_time()
    alphabeta(position, depth, float("-inf"), float("inf"))
    return time.process_time() - start, (time.process_time() - start) / nodes


def main(file, name, seconds):
    position = runpy.run_path(file)[name]()
    depth = next((d for d in range(1, 30) if seconds_a_node(position, d)[0] > seconds / 8), 30)
    times, end = [], time.process_time() + seconds
    while len(times) < 3 or time.process_time() < end:  # the best of these is warm
        times.append(seconds_a_node(position, depth)[1])
    print(min(times))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], float(sys.argv[3]))
