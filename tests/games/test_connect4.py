"""Connect 4's rules, against a grid of letters, and its solved values, against published ones."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pysearch
from pysearch.games import Connect4
from pysearch.games.connect4 import score

FOURS = [
    [(column + across * step, row + up * step) for step in range(4)]
    for column in range(7)
    for row in range(6)
    for across, up in [(0, 1), (1, 0), (1, 1), (1, -1)]
    if column + 3 * across < 7 and 0 <= row + 3 * up < 6
]


@given(st.randoms(use_true_random=True))
def test_the_rules_agree_with_a_grid(random):
    position, grid, text = Connect4(), {}, ""
    while True:
        owners = [{grid.get(cell) for cell in four} for four in FOURS]
        result = ({0} in owners) - ({1} in owners)
        moves = [] if result else [move for move in range(1, 8) if (move - 1, 5) not in grid]
        assert (position.moves(), position.over()) == (moves, not moves)
        assert position.turn() == len(grid) % 2
        assert position == Connect4.parse(text)
        if not moves:
            break
        move = random.choice(moves)
        grid[move - 1, text.count(str(move))] = len(grid) % 2
        position, text = position.play(move), f"{text}{move}"
    assert position.result() == result
    assert all(position.owner(c, r) == grid.get((c, r)) for c in range(7) for r in range(6))


def test_the_positions_after_each_ply_are_as_many_as_published():
    level, counts = {Connect4()}, [1]
    for _ in range(8):
        level = {position.play(move) for position in level for move in position.moves()}
        counts.append(len(level))
    assert counts == [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275]


def solved_score(position, **options):
    """A position's score, once its move is seen to achieve it."""
    solution = pysearch.solve(position, **options)
    found = score(position, solution.value, solution.plies)
    child = position.play(solution.move)
    reply = pysearch.solve(child, **options)
    assert score(child, reply.value, reply.plies) == -found
    return found


def test_the_first_player_wins_on_ply_41_by_starting_in_the_middle():
    assert pysearch.solve(Connect4())[:3] == (1, 4, 41)


@pytest.mark.parametrize(("moves", "value"), [("45461667", 1), ("35333571", -1), ("13333111", 0)])
def test_the_fhourstones_positions(moves, value):
    assert pysearch.solve(Connect4.parse(moves)).value == value


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("end-easy", 1),
        ("middle-easy", 1),
        ("begin-easy", 1),
        ("middle-medium", 1),
        ("begin-medium", 20),
        ("begin-hard", 170),
    ],
)
def test_pascal_ponss_scores(data, name, step, threads):
    pysearch.engine.forget()
    for line in (data / f"connect4/{name}.txt").read_text().splitlines()[threads::step]:
        moves, right = line.split()
        assert solved_score(Connect4.parse(moves), threads=threads) == int(right), moves


def test_every_moves_score_agrees_with_bitbully():
    bitbully = pytest.importorskip("bitbully")
    referee, random = bitbully.BitBully(opening_book=None), Random(0)
    for _ in range(100):
        position, columns = Connect4(), []
        while len(columns) < 20 and (safe := position.moves()):
            move = random.choice([m for m in safe if position.candidates() >> m & 1])
            position, columns = position.play(move), [*columns, move - 1]
        if position.moves():
            found = pysearch.analyze(position, seconds=60)
            scores = {
                m - 1: score(position, v, found.plies.get(m)) for m, v in found.values.items()
            }
            assert scores == referee.score_all_moves(bitbully.Board(columns))


@pytest.mark.parametrize("interpret", [False, True])
def test_a_timed_search_hands_over_to_the_solver(interpret):
    analysis = pysearch.analyze(
        Connect4.parse("44444433333355555"), seconds=60, interpret=interpret
    )
    assert analysis.exact


def test_the_estimate_is_the_same_in_a_mirror_and_likes_the_centre():
    assert Connect4.parse("1223").estimate() == Connect4.parse("7665").estimate()
    assert Connect4.parse("41").estimate() > 0 > Connect4.parse("14").estimate()
